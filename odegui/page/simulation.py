"""What `odegui.simulate` needs in the page: the opening set-up, with as many free values as pass their trial."""

from contextlib import closing

from odegui.page.columns import Columns
from odegui.page.free_values import limits_of, may_be_free
from odegui.page.live_run import LiveRun
from odegui.page.memory import Memory
from odegui.page.shelf import Json, Shelf
from odegui.page.showing import Showing
from odegui.page.trial import PageTrial
from odegui.progress import Report
from odegui.setup.setup import Setup
from odegui.solve.batch import can_be_batched
from odegui.solve.native.machine import Machine
from odegui.viewing.view_state import ViewState

_MOST_TRIED_IN_TURN = 24


def _free_values(showing: Showing) -> list[str]:
    possible, trial = may_be_free(showing), PageTrial(showing)
    names = [name for name in showing.main.bound.values if name in possible]
    if trial.pass_together(names):
        return names
    passed: list[str] = []
    for name in names[:_MOST_TRIED_IN_TURN]:
        if trial.pass_together([*passed, name]):
            passed.append(name)
    return passed


def simulation_of(setup: Setup, shelf: Shelf, report: Report) -> Json | None:
    """None if the kernel cannot even begin such a run."""
    showing, model = Showing.of(setup, ViewState(layers=()), report), setup.model
    if not can_be_batched(showing.main.task):
        return None
    live = LiveRun(showing.main, showing, _free_values(showing))
    if live.variants({}) is None:
        return None
    with closing(Machine()) as machine:
        memory = Memory(machine, shelf, lambda: report(0.0))
        return {
            "solver": memory.for_solving(live, Columns(model)),
            "image": memory.image(),
            "free": [limits_of(model, name) for name in live.free],
            "states": model.states,
            "starts": [f"{name}({model.t_start:g})" for name in model.states],
            "events": [rule.name for rule in model.events],
        }
