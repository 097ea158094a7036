"""One step of a document's undo history, and how the steps of a lesson change it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from odegui.model.format.schema import PresetTable, SetupTable, StateTable
from odegui.setup.setup import Setup
from odegui.setup.tables import TableData, table_of
from odegui.tools.lesson_steps import has_values_of, step_on_show
from odegui.tools.registry import what_fits
from odegui.viewing.pins import Pin, given_to_presets, pin_tables, with_tables_pinned
from odegui.viewing.sketches import NO_SKETCHES, StepSketches
from odegui.viewing.view_state import ViewState


@dataclass(frozen=True)
class DocumentState:
    text: str
    """The model's file. If it has a mistake, the set-up holds the last model that had none."""
    setup: Setup
    view: ViewState
    presets: tuple[PresetTable, ...]
    step: int = -1
    """The place of the preset that was last used."""
    pins: tuple[Pin, ...] = ()
    sketches: StepSketches = NO_SKETCHES
    """Those of the steps that have been left."""

    @classmethod
    def opened(cls, text: str, setup: Setup, view: ViewState, pins: Sequence[SetupTable]) -> Self:
        state = cls(text, setup, view, tuple(setup.model.file.presets))
        pinned = given_to_presets(with_tables_pinned((), state.standard, pins), state.standard, state.presets)
        state = replace(state, pins=pinned, step=step_on_show(state.presets, setup, state.lesson_start, view))
        return replace(state, view=view.with_sketches(view.sketches or NO_SKETCHES.on(state.last_preset)))

    @property
    def standard(self) -> Setup:
        return Setup.standard(self.setup.model)

    @property
    def lesson_start(self) -> Setup:
        """What presets and Reset start from. The shift and the trim belong to the measurements, and stay."""
        return replace(self.standard, data=self.setup.data)

    def _preset_at(self, step: int) -> PresetTable | None:
        return self.presets[step] if 0 <= step < len(self.presets) else None

    @property
    def last_preset(self) -> PresetTable | None:
        """The one that was last gone to, whatever has been changed since."""
        return self._preset_at(self.step)

    def preset_in_use(self) -> PresetTable | None:
        preset = self.last_preset
        return preset if preset and has_values_of(preset, self.setup, self.lesson_start, self.view) else None

    def shows_its_step(self) -> bool:
        """Whether the values, the view and its choices are still those of the last preset."""
        if not (preset := self.preset_in_use()):
            return False
        model = self.setup.model
        own = self.view.with_table(preset, model.file.view)
        return what_fits(own, model).as_step(model) == what_fits(self.view, model).as_step(model)

    @property
    def all_sketches(self) -> StepSketches:
        return self.sketches.leaving(self.last_preset, self.view)

    def at_step(self, step: int, as_lesson: bool) -> Self:
        preset, sketches = self._preset_at(step), self.all_sketches
        view = self.view.after_step(self.last_preset, preset, self.setup.model.file.view if as_lesson else None)
        # Going to the same step again begins it afresh.
        view = view.with_sketches((NO_SKETCHES if step == self.step else sketches).on(preset))
        table, own_pins = preset or StateTable(), [pin for pin in self.pins if not pin.is_from_preset]
        pins = with_tables_pinned(own_pins, self.standard, table.pins, is_from_preset=True)
        setup = self.lesson_start.with_table(table)
        return replace(self, setup=setup, view=view, step=step, pins=pins, sketches=sketches)

    def with_presets(self, presets: Sequence[PresetTable]) -> Self:
        return replace(self, presets=tuple(presets), sketches=self.sketches.following(self.presets, presets))

    def with_edited_presets(self, text: str, presets: Sequence[PresetTable], step: int) -> Self:
        pins = given_to_presets(self.pins, self.standard, presets[step : step + 1])
        state = replace(self.with_presets(presets), text=text, step=step, pins=pins)
        if len(presets) > len(self.presets):  # The new step takes over, so the one on show is being left.
            return replace(state, sketches=self.all_sketches.following(self.presets, presets))
        if len(presets) < len(self.presets):  # The step that takes over from a removed one keeps its own sketch.
            return replace(state, view=self.view.with_sketches(self.all_sketches.on(state.last_preset)))
        return state

    def as_table(self, setup: Setup | None = None) -> TableData:
        """All that a saved file holds of it. `setup` is for a model that it has not been given yet."""
        setup = setup or self.setup
        view = what_fits(self.view, setup.model)
        return table_of(setup) | view.as_table(setup.model) | pin_tables(self.pins, setup.model)

    def as_preset(self) -> TableData:
        model = self.setup.model
        return table_of(self.setup) | what_fits(self.view, model).as_step(model) | pin_tables(self.pins, model)
