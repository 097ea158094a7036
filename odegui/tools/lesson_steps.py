"""Tell which step of a lesson a set-up is on."""

from collections.abc import Sequence

from odegui.model.format.schema import StateTable
from odegui.setup.setup import Setup
from odegui.tools.registry import saved_tables
from odegui.viewing.view_state import ViewState


def has_values_of(step: StateTable, setup: Setup, start: Setup, view: ViewState) -> bool:
    """Those of the sweep and the cloud count too. `start` is the set-up that the steps start from."""
    # The first test spares reading a long attempt again at every move.
    if len({each.t for each in step.changes if each.set}) != len(setup.changes) or start.with_table(step) != setup:
        return False
    return saved_tables(ViewState().with_table(step), setup.model) == saved_tables(view, setup.model)


def step_on_show(steps: Sequence[StateTable], setup: Setup, start: Setup, view: ViewState) -> int:
    """The step that a file was saved on, as far as its values and its view tell. -1 if there is none."""
    is_standard, candidates = has_values_of(StateTable(), setup, start, view), list(range(len(steps)))
    if is_standard:  # Only a step that fills the window is then told from the opening.
        candidates = [number for number in candidates if view.filled and steps[number].filled == view.filled]
    alike = [number for number in candidates if has_values_of(steps[number], setup, start, view)]
    for number in alike:
        own = view.with_table(steps[number], setup.model.file.view)
        if (own.view, own.scene) == (view.view, view.scene):
            return number
    return alike[0] if alike and not is_standard else -1
