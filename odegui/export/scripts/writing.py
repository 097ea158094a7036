"""Write a script, once it has proved to give odegui's own run."""

from dataclasses import dataclass, replace

from odegui.export.scripts import matlab, python
from odegui.export.scripts.judging import Judge
from odegui.export.scripts.limits import check_run, check_setup
from odegui.export.scripts.recipe import Recipe
from odegui.export.scripts.stepping import Stepping, careful_stepping, usual_stepping
from odegui.export.scripts.trial import PATIENCE, Trial, try_script
from odegui.problem import Problem, joined, tr
from odegui.progress import Report, unwatched
from odegui.setup import pipeline
from odegui.setup.setup import Setup
from odegui.solve.options import IMPLICIT_METHODS, SolverOptions

_LANGUAGES = {".py": python.script, ".m": matlab.script}
_AT_THE_END = 0.01
"""A run that is sensitive only in this last share of its span, as in a collision, needs no remark."""


@dataclass(frozen=True)
class Script:
    text: str
    warning: str
    """Empty unless only a part of the run was checked."""


def checked_script(setup: Setup, ending: str, report: Report = unwatched, patience: int = PATIENCE) -> Script:
    """Raises Problem, with the cause, if a script cannot give the same run. Both languages follow one recipe."""
    check_setup(setup)
    solver, span = _adaptive(setup.solver), setup.t_end - setup.model.t_start
    bound, task = pipeline.pose(replace(setup, solver=_exact(solver), lap=None), report)
    run = pipeline.Posed(bound, task).solve(report)
    check_run(run, span)
    recipe, judge = Recipe(setup, run), Judge(run, task, solver.rtol, report)

    usual, exact = (usual_stepping(run, each, span) for each in (solver, task.options))
    tries, causes = list(dict.fromkeys([usual, exact, careful_stepping(run, exact, span)])), list[str]()
    for stepping in tries:
        try:
            trial = try_script(python.script(recipe, stepping, []), report, patience)
            judge.check(trial)
        except Problem as problem:
            causes.append(problem.message)
            continue
        if trial.is_halted and causes:  # It may not have come as far as the place where the last one went wrong.
            break
        remarks = [*_on_the_solver(setup.solver, stepping), *_on_trust(judge, trial, span)]
        partly = tr("The script is slow, so it was checked only until t = {t:.3g}.", t=trial.t[-1])
        return Script(_LANGUAGES[ending](recipe, stepping, remarks), partly if trial.is_halted else "")
    raise Problem(joined(tr("A script cannot follow this run."), causes[-1]))


def _on_trust(judge: Judge, trial: Trial, span: float) -> list[str]:
    if judge.horizon < trial.t[-1] - _AT_THE_END * span:
        return [f"From about t = {judge.horizon:.3g} the run is so sensitive that solvers part ways."]
    if trial.is_halted:
        return [f"This script is slow, so it was held against odegui only until t = {trial.t[-1]:.3g}."]
    return []


def _adaptive(solver: SolverOptions) -> SolverOptions:
    """A script chooses its own steps."""
    if not solver.fixed_step:
        return solver
    return replace(solver, method="Radau" if solver.method in IMPLICIT_METHODS else "DOP853")


def _exact(solver: SolverOptions) -> SolverOptions:
    """Two rough runs differ though neither is at fault, so a script is held against a run that is not rough."""
    return replace(solver, rtol=min(solver.rtol, SolverOptions.rtol), atol=None)


def _on_the_solver(own: SolverOptions, stepping: Stepping) -> list[str]:
    if own.fixed_step:
        return [f"odegui used {own.method} with a fixed step. This script chooses its steps, and is more exact."]
    if stepping.rtol < own.rtol:
        return [f"odegui used {own.method} with rtol = {own.rtol:g}. This script needs more care to follow the motion."]
    return []
