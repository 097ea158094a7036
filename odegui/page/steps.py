"""Decide for each step of a lesson how much of it is live, and gather what the page needs for that."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import product
from typing import Literal, cast

from odegui.model.format.schema import PresetTable, StateTable
from odegui.model.runtime.fine_times import TooFast
from odegui.page.cases import can_be_drawn_with, case_of
from odegui.page.controls import Notched, free_control, notched, set_all
from odegui.page.free_values import may_be_free
from odegui.page.shelf import Json, Shelf
from odegui.page.showing import Showing
from odegui.page.stage import names_set_by, scenes_on_show
from odegui.page.tabs import needs_a_picture
from odegui.page.trial import PageTrial
from odegui.problem import Problem, tr
from odegui.progress import Report
from odegui.setup.field_kinds import NumberField
from odegui.setup.setup import Setup
from odegui.setup.solving import solve
from odegui.tools.fields import all_fields
from odegui.tools.phase.options import PhaseOptions
from odegui.tools.plant.options import PlantOptions
from odegui.viewing.pins import styled_pins, with_tables_pinned
from odegui.viewing.view_state import STAGE, WHOLE_VIEW, ViewState

StepKind = Literal["live", "partly live", "recording", "picture"]
_MOST_LIVE_CASES, _MOST_RECORDINGS = 40, 12
_NOTCH_COUNTS = 5, 3
_MOST_BYTES, _MOST_BYTES_FOR_NOTCHES = 600_000, 220_000
"""A step whose own case needs more than the first is only a picture. Past the second, it gets fewer notches."""
_MOST_HANDLED = 12
"""So many of the values that handles set are tried."""


@dataclass(frozen=True)
class PageStep:
    kind: StepKind
    data: Json = field(default_factory=dict)
    shelf: Shelf = field(default_factory=Shelf)
    left_out: Sequence[str] = ()
    """The captions of the sliders that the page cannot offer."""
    notched: Sequence[str] = ()
    has_fixed_cases: bool = False
    """Whether some notches take the free sliders or the handles away."""
    reason: str = ""
    """Why it is only a recording."""

    def in_words(self) -> str:
        """For the teacher."""
        kinds = {
            "live": tr("Live"),
            "partly live": tr("Live, with a still picture"),
            "recording": tr("A recording"),
            "picture": tr("A still picture"),
        }
        details = [self.reason] if self.reason else []
        details += [tr("in notches: {names}", names=", ".join(self.notched))] if self.notched else []
        details += [tr("left out: {names}", names=", ".join(self.left_out))] if self.left_out else []
        details += [tr("at some notches, nothing else can be moved")] if self.has_fixed_cases else []
        return kinds[self.kind] + (f" ({'; '.join(details)})" if details else "")


class _Step:
    def __init__(self, setup: Setup, table: StateTable, report: Report) -> None:
        model, view = setup.model, ViewState().with_table(table, setup.model.file.view)
        self._own, self._view = Showing.of(setup, view, report), view
        fields = all_fields(model, view)
        self._sliders = [fields[key] for key in view.sliders_in(model) if key in fields]
        pins = with_tables_pinned((), Setup.standard(model), table.pins)
        self._pins = styled_pins({pin: solve(pin.setup, None, report) for pin in pins}, self._own.solved)
        self._trial = PageTrial(self._own)
        self._is_live = all(self._trial.live_runs([]))
        self._free = self._free_values() if self._is_live else []

    def _free_values(self) -> list[str]:
        """Those of the sliders and of the handles that pass their trials."""
        model, possible = self._own.setup.model, may_be_free(self._own)
        handled = [*self._handled, *PhaseOptions.of(model, self._view).all_axes[:2]]
        sliders = [each.key for each in self._sliders]
        wanted = [*sliders, *[name for name in dict.fromkeys(handled) if name not in sliders][:_MOST_HANDLED]]
        passed = [name for name in wanted if name in possible and self._trial.passes_alone(name)]
        choices = passed, [name for name in passed if name in sliders]
        return next((names for names in choices if self._trial.pass_together(names)), [])

    def _ways_to_notch(self) -> Iterator[list[Notched]]:
        """The most generous comes first, and the last has no notches at all."""
        fields = [each for each in self._sliders if each.key not in self._free]
        most, tried = _MOST_LIVE_CASES if self._is_live else _MOST_RECORDINGS, list[list[Notched]]()
        for kept, count in product(range(len(fields), -1, -1), _NOTCH_COUNTS):
            controls = [each for field in fields[:kept] if (each := notched(field, self._own, count, self._is_live))]
            if math.prod(len(each.notches) for each in controls) <= most and controls not in tried:
                tried.append(controls)
                yield controls

    def _case(self, setup: Setup, shelf: Shelf) -> Json:
        if setup == self._own.setup:
            showing, trial, free = self._own, self._trial, self._free
        else:
            showing = Showing.of(setup, self._view, self._own.report)
            trial = PageTrial(showing)
            free = [name for name in self._free if name in may_be_free(showing)]
            free = free if all(trial.live_runs([])) and trial.pass_together(free) else []
        idle = [each.key for each in self._sliders if not (each.is_of_view or each.applies(setup))]
        return case_of(showing, trial.live_runs(free), self._pins, idle, shelf)

    def _cases(self, controls: Sequence[Notched], shelf: Shelf, room: int) -> list[str] | None:
        """In the order in which a counter goes through the notches. None if they take too much room."""
        cases = []
        for notches in product(*(each.notches for each in controls)):
            try:
                case = self._case(set_all(controls, notches, self._own.setup), shelf)
            except TooFast:
                return None
            except Problem as problem:
                case = {"refusal": problem.message}
            cases.append(shelf.put(case))
            if shelf.byte_count > room:
                return None
        return cases

    @property
    def _handled(self) -> list[str]:
        handles = [handle for scene in scenes_on_show(self._own) for handle in scene.handles]
        return [name for handle in handles for name in names_set_by(handle, self._own)]

    @property
    def _has_lost_a_handle(self) -> bool:
        return not set(self._handled) <= set(self._free)

    def _has_fixed(self, cases: list[str], shelf: Shelf) -> bool:
        own = (cast(Json, shelf[name]) for name in cases)
        return bool(self._free) and any(not case["free"] for case in own if "refusal" not in case)

    def _described(self, controls: Sequence[Notched], cases: list[str], shelf: Shelf) -> PageStep:
        setup, view, has_picture = self._own.setup, self._view, needs_a_picture(self._own)
        offered = {each.field.key: each.described() for each in controls}
        offered |= {each.key: free_control(each, setup) for each in self._sliders if each.key in self._free}
        data = {
            "controls": [offered[each.key] for each in self._sliders if each.key in offered],
            "cases": cases,
            "freeCount": len(self._free),
            "layers": view.layers,
            "hasPicture": has_picture,
            "opensEquations": view.view == "equations" and not has_picture,
            "isSteered": bool(view.steered_in(setup.model)),
            "showsTabs": view.filled != STAGE,
            "showsStage": has_picture or view.filled in ("", STAGE, WHOLE_VIEW),
        }
        kind: StepKind = "recording" if not self._is_live else "partly live" if has_picture else "live"
        left_out = [each.caption for each in self._sliders if each.key not in offered]
        left_out += [tr("handles")] if self._has_lost_a_handle else []
        left_out += [pin.label for pin in self._pins if not can_be_drawn_with(pin, self._own)]
        left_out += [tr("Steer")] if view.steered_in(setup.model) else []
        numbers = [each.field.caption for each in controls if isinstance(each.field, NumberField)]
        reason = "" if self._is_live else self._trial.obstacle()
        return PageStep(kind, data, shelf, left_out, numbers, self._has_fixed(cases, shelf), reason)

    def prepared(self) -> PageStep:
        scenes, run = scenes_on_show(self._own), self._own.main
        has_formulas = any(rule.style.over or rule.style.traits.is_at_rest for it in scenes for rule in it.shapes)
        if has_formulas and run.bound.is_changing and run.bound.changes.only(run.model.parameters):
            return PageStep("picture")  # The page would draw them with the parameters of the start.
        plant = PlantOptions.of(run.model, self._view)
        if self._view.view == "plant" and plant.page == "gain" and (plant.place or plant.observer != "none"):
            return PageStep("picture")  # The stage shows a controller that is no part of the model yet.
        if self._cases([], own := Shelf(), _MOST_BYTES) is None:
            return PageStep("picture")
        for controls in self._ways_to_notch():
            if (cases := self._cases(controls, shelf := Shelf(), own.byte_count + _MOST_BYTES_FOR_NOTCHES)) is not None:
                return self._described(controls, cases, shelf)
        return PageStep("picture")


@contextmanager
def naming_the_step(number: int, preset: PresetTable) -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        words = tr("Step {number}, “{name}”: {reason}", number=number, name=preset.name, reason=problem.message)
        raise Problem(words) from None


def page_step(setup: Setup, number: int, report: Report) -> PageStep:
    """Step 0 is the set-up itself, and the others are its model's presets."""
    file = setup.model.file
    if number == 0:
        return _Step(setup, file.current, report).prepared()
    with naming_the_step(number, preset := file.presets[number - 1]):
        return _Step(Setup.standard(setup.model).with_table(preset), preset, report).prepared()
