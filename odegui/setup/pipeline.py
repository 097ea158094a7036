"""From a set-up to its run: compile, plan, pose and solve."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from odegui.linear.experiment import Experiment
from odegui.linear.feedback import steered
from odegui.model.model import Model
from odegui.model.runtime.bound import Bound
from odegui.model.runtime.changes import NO_CHANGES
from odegui.model.runtime.changing import legs_of, under_changes
from odegui.model.runtime.compiled import Compiled
from odegui.model.runtime.track import Run
from odegui.model.symbolic.noise import SEED
from odegui.progress import Report, unwatched
from odegui.robot.drive import path_drive, routed
from odegui.robot.plan import Plan, plan
from odegui.setup.data.driving import driving_signals
from odegui.setup.methods import check_method
from odegui.setup.noise_cell import with_noise_cell
from odegui.setup.setup import Setup
from odegui.solve.driver import solve
from odegui.solve.task import Earlier, SolverTask


@lru_cache(maxsize=32)
def compile_model(model: Model, has_route: bool = False) -> Compiled:
    drive = path_drive(model, routed(model.path) if has_route else model.path) if model.path else {}
    return Compiled(model, {**model.inputs, **drive})


def _compiled(setup: Setup) -> Compiled:
    return compile_model(setup.model, True) if setup.route else compile_model(setup.model)


def path_plan(setup: Setup) -> Plan:
    """For a model with a path."""
    parameters = tuple({**setup.values, **setup.assumed}.get(name, x) for name, x in setup.model.parameters.items())
    return plan(_compiled(setup), parameters, setup.route, setup.elbow, setup.t_end)


def bind(setup: Setup) -> Bound:
    columns = driving_signals(setup.model, setup.data.shift) if setup.model.file.data else {}
    if not setup.model.path:
        seed = {SEED.key.name: float(setup.solver.seed)} if setup.model.has_noise else {}
        return Bound(_compiled(setup), setup.values, {**columns, **seed})
    planned = path_plan(setup)
    planned.check()
    return Bound(_compiled(setup), setup.values, {**planned.settings, **columns})


class Posed(NamedTuple):
    """A run that is not solved yet."""

    bound: Bound
    task: SolverTask

    def solve(self, report: Report = unwatched, earlier: Earlier | None = None, **edits: Any) -> Run:
        """With any edits of its task."""
        task = replace(self.task, **edits)
        return Run(self.bound, task, solve(task, report, earlier))

    def from_start(self, start: Mapping[str, float], setup: Setup, settings: Mapping[str, float]) -> "Posed":
        """`setup` is the one that it was posed from."""
        bound = Bound(self.bound.compiled, self.bound.parameters | dict(start), {**self.bound.signals, **settings})
        bound = bound.with_changes(setup.changes)
        system, legs = bound.system(setup.events), legs_of(bound, setup.events, setup.lap)
        return Posed(bound, replace(self.task, system=system, x=bound.start, legs=legs))


def pose(setup: Setup, report: Report = unwatched, along: Run | None = None) -> Posed:
    """From the pushed start, under the changed inputs, and with the changes in mid-run.

    Feedback is designed `along` the nominal run, which is solved here if it is needed and not given.
    """
    push, solver, t_end = setup.push, setup.solver, setup.t_end
    check_method(setup)
    if push and push.feedback:
        designed = experiment(replace(setup, linear=push, changes=NO_CHANGES), along or nominal(setup, report), report)
        bound, solver, t_end = designed.closed_loop()
    else:
        bound = along.bound if along and not setup.assumed else bind(setup)
        bound = steered(bound, push, {}) if push and push.changes_the_inputs else bound
    if push:
        starts = {state: bound.starts[state] + push.offset.get(state, 0.0) for state in setup.model.states}
        bound = Bound(bound.compiled, bound.parameters | starts, bound.signals)

    if setup.model.has_white_noise:
        bound = with_noise_cell(bound, setup, solver, report)
    bound = under_changes(bound, setup.changes)
    task = SolverTask(bound.system(setup.events), setup.model.t_start, bound.start, t_end, solver)
    return Posed(bound, replace(task, is_cut_short=t_end < setup.t_end, legs=legs_of(bound, setup.events, setup.lap)))


def run(setup: Setup, report: Report = unwatched, along: Run | None = None, earlier: Earlier | None = None) -> Run:
    """The one run of a set-up: what the stage shows, and what every command and tool works on.

    `along` is its nominal run, if that has been solved already.
    """
    return along if along and setup.is_nominal else pose(setup, report, along).solve(report, earlier)


def nominal(setup: Setup, report: Report = unwatched) -> Run:
    """What the linear models and the feedback are designed along: unpushed, unchanged, and with the assumed values."""
    return run(setup.as_nominal, report)


def experiment(setup: Setup, along: Run, report: Report = unwatched) -> Experiment:
    """The linear models along the set-up's nominal run."""
    actual = bind(setup) if setup.assumed else None
    return Experiment(along, setup.solver, setup.linear, report, actual, setup.changes)
