"""Tell which step of a lesson a set-up is on."""

from collections.abc import Sequence

from odegui.lab.setup import Setup
from odegui.lab.view_state import ViewState
from odegui.model.format.schema import StateTable


def has_values_of(step: StateTable, setup: Setup, start: Setup) -> bool:
    """`start` is the set-up that the steps start from."""
    return start.with_table(step).with_tools_of(setup) == setup


def step_on_show(steps: Sequence[StateTable], setup: Setup, start: Setup, view: ViewState) -> int:
    """The step that a file was saved on, as far as its values and its view tell. -1 if there is none."""
    if has_values_of(StateTable(), setup, start):
        return -1
    alike = [number for number, step in enumerate(steps) if has_values_of(step, setup, start)]
    for number in alike:
        own = view.with_table(steps[number], setup.model.file.view)
        if (own.view, own.scene) == (view.view, view.scene):
            return number
    return alike[0] if alike else -1
