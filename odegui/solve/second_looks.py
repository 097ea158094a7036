"""Solve a run once more, if it turns out to have needed finer tolerances."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace

import numpy as np

from odegui.solve import outcome, rests
from odegui.solve.dips import dips_in
from odegui.solve.header import C
from odegui.solve.options import IMPLICIT_METHODS
from odegui.solve.outcome import Outcome
from odegui.solve.task import Solution, SolverTask

_FINEST_RTOL = 3e-14
"""Just above the hundred roundings that a method can keep."""
_CHECKING_RTOL = 10 * _FINEST_RTOL
"""A run with this takes other steps than the finest, so the two differ if rounding decides."""
_SAME_TIME = 1e-6
"""Two runs agree on an event if its times differ by less than this share of the time span."""


@dataclass(frozen=True)
class SecondLooks:
    task: SolverTask
    solution: Solution
    again: Callable[[SolverTask], Solution]

    @property
    def are_wanted(self) -> bool:
        """Whoever has set a step or atol wants to see what that gives."""
        return not self.task.options.fixed_step and self.task.options.atol is None

    def through_the_dips(self) -> Solution | None:
        task = self.task
        is_deep = np.isin(range(len(task.x)), list(task.deep_states))
        dips = dips_in(self.solution.motion, task.system, is_deep, task.options.method in IMPLICIT_METHODS)
        if not dips:
            return None
        if more := {each.state for each in dips} - task.deep_states:
            return self.again(replace(task, deep_states=task.deep_states | more))
        t = min(each.t for each in dips)
        return replace(self.again(replace(task, t_end=t)), ending=outcome.too_deep_a_dip(t))

    def _finer(self, rtol: float = _FINEST_RTOL) -> Solution:
        options = self.task.options
        method = "LSODA" if options.method in IMPLICIT_METHODS else "DOP853"
        return self.again(replace(self.task, options=replace(options, method=method, rtol=rtol), is_finer=True))

    def from_the_rest(self) -> Solution | None:
        task = self.task
        if task.is_finer or task.options.rtol > C.ROUGHEST_RTOL or task.system.projection:
            return None
        if (rest := rests.unstable_rest_in(self.solution.motion, task.system, task.options.attainable_rtol)) is None:
            return None
        finest, check = self._finer(), self._finer(_CHECKING_RTOL)
        if rests.leave_alike(rest, finest.motion, check.motion):
            return finest
        return replace(self.again(replace(task, t_end=rest.t)), ending=outcome.lost_in_rounding(rest.t))

    def deciding_the_faint(self, lingering: Collection[int], grazing: Collection[int]) -> Solution:
        """The run stays as it is unless the finest tolerance gives those events otherwise.

        An event that has fired again and again, and then fades away, is a swing or a bounce that has died.
        """
        task, solution, fired = self.task, self.solution, self.solution.firings.events
        counts = np.bincount(fired, minlength=len(task.system.events)) + (task.past.counts if task.past else 0)
        faint = [each for each in sorted({*lingering, *grazing}) if counts[each] <= 1]
        if not faint or solution.ending.outcome is Outcome.FAILED:
            return solution
        if task.is_finer or task.options.rtol <= _FINEST_RTOL:
            return replace(solution, undecided=[each for each in sorted(lingering) if not counts[each]])
        finer = self._finer()
        if finer.ending.outcome is Outcome.FAILED:
            return solution
        first, second = (each.firings.times[np.isin(each.firings.events, faint)] for each in (solution, finer))
        agree = len(first) == len(second) and (np.abs(first - second) <= _SAME_TIME * (task.t_end - task.t_start)).all()
        return replace(solution, undecided=finer.undecided) if agree else finer
