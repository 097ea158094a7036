"""Solve a system, in one go or in legs."""

import math
from dataclasses import replace
from functools import partial

import numpy as np

from odegui.problem import Place, Problem, tr
from odegui.progress import Report, unwatched
from odegui.solve import outcome
from odegui.solve.course import Course
from odegui.solve.firings import FiringLog
from odegui.solve.header import C
from odegui.solve.iteration import iterated
from odegui.solve.legs import Relay
from odegui.solve.memory import remembering
from odegui.solve.motion import MotionRecorder
from odegui.solve.native import engine
from odegui.solve.native.job import formulas_of
from odegui.solve.native.machine import Machine, borrowed
from odegui.solve.options import IMPLICIT_METHODS, MAX_STEPS, SolverOptions
from odegui.solve.outcome import Ending, Outcome
from odegui.solve.second_looks import SecondLooks
from odegui.solve.stretch import Record
from odegui.solve.task import ROUGH_RTOL, Earlier, Legs, Solution, SolverTask
from odegui.solve.tolerance import Tolerance

_SCOUTING_STEPS, _SCOUTING_RTOL = 2000, 1e-6
"""A scout only has to show whether a run ends early, at a small share of the cost of MAX_STEPS."""
_SAME_STEP = 1e-9
"""A step may pass a delay by this share, which rounding explains."""


def solve(task: SolverTask, report: Report = unwatched, earlier: Earlier | None = None) -> Solution:
    """`report` is often called with the share of the time span that is done. It can cancel the run by raising.

    A run in legs does not solve again what it has in common with an `earlier` one.
    """
    if task.system.following:
        return iterated(task, report)
    if task.legs:
        return _in_legs(task, task.legs, report, earlier)
    span = task.t_end - task.t_start
    with borrowed() as machine, np.errstate(all="ignore"):
        is_hopeless = task.may_run_out_of_steps and (
            bool(task.system.lags) or _lasts_that_long(machine, task, lambda _: report(0.0))
        )
        return _Driver(machine, task, lambda t: report((t - task.t_start) / span)).solve(is_hopeless)


def _in_legs(task: SolverTask, legs: Legs, report: Report, earlier: Earlier | None) -> Solution:
    def solve_leg(leg: SolverTask) -> Solution:
        reach = (leg.t_end - task.t_start) / (task.t_end - task.t_start)
        return solve(leg, lambda share: report(share * reach))

    relay = Relay(task, legs, solve_leg)
    if earlier:
        relay.keep(earlier)
    with np.errstate(all="ignore"):
        solution = relay.solve()
    # A state may sink or come to rest in one leg, and grow in another.
    looks = SecondLooks(task, solution, partial(solve, report=report))
    if not (looks.are_wanted and solution.seams):
        return solution
    with np.errstate(all="ignore"):
        again = (looks.through_the_dips() if solution.seams[-1].has_sunk else None) or looks.from_the_rest()
    return replace(again, seams=()) if again else solution  # Its legs are those of another task.


def _lasts_that_long(machine: Machine, task: SolverTask, report: Report) -> bool:
    """Whether quick runs show that nothing would end the run before it is out of steps."""
    options, reach = task.options, MAX_STEPS * task.options.longest_step
    coarse = replace(options, step=reach / _SCOUTING_STEPS, max_step=reach / _SCOUTING_STEPS)
    for scout in [coarse, SolverOptions("LSODA", rtol=_SCOUTING_RTOL)] if options.fixed_step else [coarse]:
        driver = _Driver(machine, replace(task, t_end=task.t_start + reach, options=scout), report)
        if driver.solve().ending.outcome is not Outcome.FINISHED:
            return False
    return True


class _Driver:
    def __init__(self, machine: Machine, task: SolverTask, report: Report) -> None:
        """`report` is called with the time reached."""
        self._machine, self._task, self._report = machine, task, report
        self._least_lag = min(filter(None, task.system.lags), default=math.inf)
        if task.options.fixed_step and task.options.longest_step > self._least_lag * (1 + _SAME_STEP):
            message = tr("The step must be no longer than the delay, {lag:g}.", lag=self._least_lag)
            raise Problem(message, Place(field="step"))
        options = replace(task.options, max_step=min(task.options.max_step, self._least_lag))
        self._tolerance = Tolerance(machine, task.options, (task.t_start, task.t_end), task.x, task.deep_states)
        foresee = self._foresee_long_chain if task.looks_for_chains else None
        recorder, firings = MotionRecorder(task.past.t if task.past else task.t_start, task.x), FiringLog(len(task.x))
        if task.past:
            for extreme in task.past.extremes.tolist():
                self._tolerance.reach(extreme, extreme)
        self._record = Record(options, self._tolerance, recorder, firings, report, foresee)
        self._course = Course(machine, task.system, self._record, ends_at_rest=not (task.is_leg or task.system.lags))

    def solve(self, is_hopeless: bool = False) -> Solution:
        with self._machine.scratch(), remembering(self._machine, self._task) as self._record.memory:
            return self._solved(is_hopeless)

    def _solved(self, is_hopeless: bool) -> Solution:
        task, course, record = self._task, self._course, self._record
        ending, are_true, are_zero = self._first_instant()
        system = task.system.under(course.regime.holds)
        ending = ending or outcome.singular(system, course.regime.modes, course.t, course.x)
        if is_hopeless and ending is None:
            ending = outcome.too_short_steps(course.t, task.options, self._tolerance.span)
        if ending is None and task.t_end - course.t > MAX_STEPS * self._least_lag:
            ending = outcome.too_short_a_delay(course.t, self._least_lag)
        ending = ending or course.follow()
        motion = record.recorder.finish(ending.t, course.regime, lambda: self._report(course.t))
        firings = record.firings.whole()
        solution = Solution(
            motion, firings, ending, list(course.x), record.evaluations, are_true, are_zero, course.yields
        )
        looks = SecondLooks(task, solution, lambda again: _Driver(self._machine, again, self._report).solve())
        if not looks.are_wanted:
            return solution
        is_in_doubt = self._tolerance.fields.needs_second_look or task.options.method in IMPLICIT_METHODS
        again = (looks.through_the_dips() or looks.from_the_rest()) if is_in_doubt else None
        return again or looks.deciding_the_faint(course.lingering, course.grazing)

    def _first_instant(self) -> tuple[Ending | None, list[int], list[int]]:
        """With the comparisons that are true at the start, and the functions of the time that are zero."""
        system, course = self._task.system, self._course
        if past := self._task.past:
            return course.take_up(past), [], []
        if not (system.events or system.switches):
            return None, [], []
        # Another core can compile the model while this one judges its start.
        engine.start_compiling(system.program.listing(formulas_of(system), lambda: self._report(course.t)))
        ending = course.begin()
        silent = {each.index: each for each in course.events if each.event.gauge and not each.fired_at}.values()
        now = course.regime, course.t, course.x
        timed = [each for each in silent if each.gauge.depends_on_time and not each.event.joined]
        are_true = [each.index for each in silent if each.event.is_comparison and each.holds(*now)]
        return ending, are_true, [each.index for each in timed if each.is_at_zero(*now)]

    def _foresee_long_chain(self) -> None:
        task, system = self._task, self._task.system
        # A contact brings back all the model's events, so markers are dropped only from a system without resets.
        if not any(each.reset for each in system.events):
            system = replace(system, events=[each for each in system.events if each.stop])
        loose = replace(task, system=system, options=replace(task.options, rtol=ROUGH_RTOL))
        rough = _Driver(self._machine, loose, lambda _: self._report(task.t_start))
        if rough.solve().ending.outcome is not Outcome.FAILED:
            self._tolerance.foresee(np.where(self._tolerance.depths > C.SHORT_CHAIN, rough._tolerance.peaks, 0.0))
