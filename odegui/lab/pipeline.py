"""From a set-up to results: compile, plan, solve, compare."""

from dataclasses import replace
from functools import lru_cache

from odegui.lab.setup import Setup
from odegui.linear.comparison import Comparison, compare
from odegui.linear.experiment import Experiment
from odegui.linear.feedback import steered
from odegui.model.model import Model
from odegui.model.runtime.bound import Bound
from odegui.model.runtime.compiled import Compiled
from odegui.model.runtime.track import Run
from odegui.progress import Report, unwatched
from odegui.robot.drive import path_drive, routed
from odegui.robot.plan import Plan, plan
from odegui.solve.driver import solve


@lru_cache(maxsize=32)
def compile_model(model: Model, has_route: bool = False) -> Compiled:
    drive = path_drive(model, routed(model.path) if has_route else model.path) if model.path else {}
    return Compiled(model, {**model.inputs, **drive})


def _compiled(setup: Setup) -> Compiled:
    return compile_model(setup.model, True) if setup.route else compile_model(setup.model)


def path_plan(setup: Setup) -> Plan:
    """For a model with a path."""
    parameters = tuple(setup.values.get(name, value) for name, value in setup.model.parameters.items())
    return plan(_compiled(setup), parameters, setup.route, setup.elbow, setup.t_end)


def bind(setup: Setup) -> Bound:
    if setup.model.path:
        path_plan(setup).check()
    return Bound(_compiled(setup), setup.values, path_plan(setup).settings if setup.model.path else {})


def _solve(setup: Setup, bound: Bound, report: Report) -> Run:
    system, t_start = bound.system(setup.events), setup.model.t_start
    span = setup.t_end - t_start
    solution = solve(system, t_start, bound.start, setup.t_end, setup.solver, lambda t: report((t - t_start) / span))
    return Run(bound, system, solution, setup.solver)


def run(setup: Setup, report: Report = unwatched) -> Run:
    """The nominal run, which no push or feedback changes."""
    return _solve(setup, bind(setup), report)


def pushed(setup: Setup, nominal: Run, report: Report = unwatched) -> Run:
    """The run as the window shows it: from the pushed start, and under the changed inputs, with all its events."""
    if (push := setup.push) is None:
        return nominal
    bound = steered(nominal.bound, push.input_error, {}) if push.input_error else nominal.bound
    if push.feedback:
        bound, solver, t_end = Experiment(nominal, setup.solver, push, report).closed_loop()
        setup = replace(setup, solver=solver, t_end=t_end)
    starts = {state: bound.starts[state] + push.offset.get(state, 0.0) for state in setup.model.states}
    return _solve(setup, Bound(bound.compiled, bound.parameters | starts, bound.signals), report)


def shown_run(setup: Setup, report: Report = unwatched) -> Run:
    return pushed(setup, run(setup, report), report)


def comparison(setup: Setup, nominal: Run, report: Report = unwatched) -> Comparison:
    return compare(nominal, Experiment(nominal, setup.solver, setup.linear, report), report)
