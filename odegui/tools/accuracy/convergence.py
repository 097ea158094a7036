"""The error of the fixed-step methods against their step."""

from dataclasses import dataclass, replace

import numpy as np

from odegui.arrays import Array
from odegui.model.runtime.track import Run
from odegui.progress import Report
from odegui.setup import pipeline
from odegui.setup.setup import Setup
from odegui.solve.options import FIXED_STEP_METHODS, SolverOptions
from odegui.solve.outcome import Outcome
from odegui.solve.system import System
from odegui.tools.accuracy.assessment import assess, reference_run
from odegui.tools.accuracy.options import AccuracyOptions
from odegui.tools.analysis import Analysis, Situation
from odegui.tools.varying import without_varied

_STEP_COUNTS = 2 ** np.arange(5, 14)
_EXTRA_EVENTS = 500
_USUAL_METHODS = ("Euler", "BackwardEuler", "Heun", "RK4")
_ROUNDING, _LOST = 1e-10, 0.2
"""Only errors between these two, as shares of a state's range, show a method's order."""
_BEND = 0.3
"""Slopes that differ by less are those of one line. A smaller slope is the level floor of some other error."""


@dataclass(frozen=True, eq=False)
class Converging:
    question: tuple[Setup, tuple[str, ...]]
    reference: Run
    steps: Array
    errors: dict[str, Array]
    """For each method that is done, its largest error at each step. NaN where the run failed."""

    @property
    def is_all_lost(self) -> bool:
        has_run = self.reference.t_end > self.reference.t_start
        return has_run and not any((errors < _LOST).any() for errors in self.errors.values())

    def slope(self, method: str) -> float | None:
        """Over the three smallest steps in a row whose errors show it, and lie on a line. None if there are none."""
        errors = self.errors[method]
        usable = np.where((errors > _ROUNDING) & (errors < _LOST), errors, np.nan)
        slopes = np.diff(np.log(usable)) / np.diff(np.log(self.steps))
        straight = np.flatnonzero((np.abs(np.diff(slopes)) < _BEND) & (slopes[1:] > _BEND))
        return float(slopes[straight[-1] :][:2].mean()) if len(straight) else None


def _largest_error(setup: Setup, reference: Run, report: Report) -> float:
    """NaN for a run that fails. One that blows up can pass events without end, so it is given up at far too many."""
    posed = pipeline.pose(setup, report)
    if any(0 < lag < setup.solver.longest_step for lag in posed.task.system.lags):
        return np.nan
    most_events = _EXTRA_EVENTS + 2 * len(reference.event_times)

    def giving_up(system: System) -> System:
        return replace(system, events=[replace(event, stop=event.stop or most_events) for event in system.events])

    run = posed._replace(task=posed.task.with_systems(giving_up)).solve(report)
    if run.outcome is Outcome.FAILED or len(run.event_times) >= most_events:
        return np.nan
    return assess(setup.solver.method, run, reference).largest_error


class Convergence(Analysis[tuple[Setup, tuple[str, ...]], Converging]):
    comes_in_parts = True

    def is_wanted(self, situation: Situation) -> bool:
        return situation.options(AccuracyOptions).page == "convergence"

    def question(self, situation: Situation) -> tuple[Setup, tuple[str, ...]] | None:
        """The fixed-step methods that are in use, or else the usual ones."""
        setup = situation.solved.setup
        used = {setup.solver.method, *situation.options(AccuracyOptions).compare_with}
        methods = tuple(each for each in FIXED_STEP_METHODS if each in used) or _USUAL_METHODS
        solver = SolverOptions() if setup.solver.fixed_step else replace(setup.solver, step=None)
        return None if situation.is_dragging else (replace(without_varied(setup), solver=solver), methods)

    def work(self, question: tuple[Setup, tuple[str, ...]], earlier: Converging | None, report: Report) -> Converging:
        setup, methods = question
        if earlier is None or earlier.question != question:
            reference = reference_run(setup, lambda _: report(0))
            earlier = Converging(question, reference, (reference.t_end - reference.t_start) / _STEP_COUNTS, {})
        method, errors = methods[len(earlier.errors)], np.full(len(earlier.steps), np.nan)
        reference, share = earlier.reference, len(earlier.errors) / len(methods)
        for index, step in enumerate(earlier.steps.tolist() if reference.t_end > reference.t_start else ()):
            own = replace(setup, solver=SolverOptions(method, step=step), t_end=reference.t_end)
            errors[index] = _largest_error(own, reference, lambda _: report(share))
        return replace(earlier, errors={**earlier.errors, method: errors})

    def is_complete(self, answer: Converging) -> bool:
        return len(answer.errors) == len(answer.question[1])


CONVERGENCE = Convergence()
