"""The guesses that a class has sketched, which stay with the steps of the lesson."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec

from odegui.model.format.schema import PresetTable, Sketch
from odegui.viewing.view_state import ViewState

Sketches = Mapping[str, Sketch]
"""By the keys of their plots."""


def _name(step: PresetTable | None) -> str:
    return step.name if step else ""


def _filed(step: PresetTable | None) -> Sketches:
    return ViewState(plots=step.plots if step else {}).sketches


@dataclass(frozen=True)
class StepSketches:
    """What each step had on show when it was left. None stands for the standard set-up."""

    _left: Mapping[str, Sketches]

    def leaving(self, step: PresetTable | None, view: ViewState) -> "StepSketches":
        return StepSketches({**self._left, _name(step): view.sketches})

    def on(self, step: PresetTable | None) -> Sketches:
        """One that has not been on show has those of its file."""
        return self._left.get(_name(step), _filed(step))

    def following(self, old: Sequence[PresetTable], new: Sequence[PresetTable]) -> "StepSketches":
        """A step that has another name in the same place has been renamed or translated.

        One whose sketches the file has changed, or that has gone, is forgotten.
        """
        was_filed = {step.name: _filed(step) for step in old}
        pairs = zip(old, new, strict=True) if len(old) == len(new) else ()
        renamed = {before.name: after.name for before, after in pairs if after.name not in was_filed}
        kept = {"", *renamed, *(step.name for step in new if was_filed.get(step.name) == _filed(step))}
        return StepSketches({renamed.get(name, name): own for name, own in self._left.items() if name in kept})

    def changed_plots(self, steps: Sequence[PresetTable]) -> dict[int, dict[str, Any]]:
        """By its place, the `plots` table of each step whose sketches are no longer those of its file."""
        return {
            place: msgspec.to_builtins(ViewState(plots=step.plots).with_sketches(self.on(step)).plots)
            for place, step in enumerate(steps)
            if self.on(step) != _filed(step)
        }


NO_SKETCHES = StepSketches({})
