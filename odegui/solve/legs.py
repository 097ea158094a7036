"""Solve a run that has changes or laps, one leg after another.

Each leg is solved to the end of its lap, and is then cut at the next change. So no leg depends on what comes after it.
The past stays as it is, to the last bit, and a run has the same numbers however it was arrived at.
"""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from odegui.solve import outcome
from odegui.solve.firings import Firings
from odegui.solve.motion import BYTES_FOR_A_COEFFICIENT, Motion, joined_motions
from odegui.solve.options import MAX_BYTES, MAX_EVENTS, MAX_STEPS
from odegui.solve.outcome import Ending, Outcome
from odegui.solve.seams import Cut, cut_at, seam_after
from odegui.solve.system import Vector, instant
from odegui.solve.task import Earlier, Legs, Seam, Solution, SolverTask

_SAME_LAP = 1e-9
"""A time that misses the end of a lap by this share of one is at that end."""
_OVERLAP = 0.0381966
"""The next lap takes over this share of one before its end. Events love round times, and this is none."""


def end_of_lap(t: float, t_start: float, lap: float) -> float:
    """Of the lap that goes on from the time `t`."""
    return t_start + lap * (math.floor((t - t_start) / lap + _SAME_LAP) + 1)


class Relay:
    def __init__(self, task: SolverTask, legs: Legs, solve_leg: Callable[[SolverTask], Solution]) -> None:
        self._task, self._legs, self._solve_leg = task, legs, solve_leg
        self._seams: list[Seam] = []
        self._kept: list[tuple[Motion, Firings]] = []
        self._first: Solution | None = None
        """It tells how the run began."""
        self._yields = 0

    def keep(self, earlier: Earlier) -> None:
        """Take over the legs that both runs have in common."""
        solution, task, until = earlier.solution, self._task, earlier.differs_from
        if earlier.t_end != task.t_end:  # The last lap is not handed over, and may not have been solved to its end.
            until = min(until, min(earlier.t_end, task.t_end) - (1 + _OVERLAP) * (self._legs.lap or math.inf))
        if count := bisect_left(solution.seams, until, key=lambda seam: seam.past.t):
            self._seams, self._first, last = list(solution.seams[:count]), solution, solution.seams[count - 1]
            self._kept = [(solution.motion.first_steps(last.steps), Firings(solution.firings.rows[: last.firings]))]

    def _horizon(self, t: float) -> float:
        """How far the leg that begins at that time is solved."""
        task, lap = self._task, self._legs.lap
        horizon = end_of_lap(t + _OVERLAP * lap, task.t_start, lap) if lap else task.t_end
        return horizon if self._legs.holds_past_the_end else min(horizon, task.t_end)

    def _end_of(self, leg: Solution, horizon: float) -> float:
        """The next change, the time at which the next lap takes over, or the end of the run."""
        task, changes, lap = self._task, self._legs.changes, self._legs.lap
        upcoming = bisect_right(changes, self._seams[-1].past.t) if self._seams else 0
        until = min([*changes[upcoming : upcoming + 1], task.t_end])
        if not lap or horizon >= task.t_end - _SAME_LAP * lap:
            return until
        handover, starts = horizon - _OVERLAP * lap, leg.motion.starts
        if task.options.fixed_step:  # No step is split.
            handover = min([*starts[starts >= handover][:1].tolist(), horizon])
        return min(until, handover)

    def solve(self) -> Solution:
        task = self._task
        while True:
            seam = self._seams[-1] if self._seams else None
            t, x, past = (seam.past.t, seam.x, seam.past) if seam else (task.t_start, task.x, None)
            system, horizon = self._legs.system_after(t if seam else -math.inf), self._horizon(t)
            own = replace(task, system=system, x=x, t_end=horizon, legs=None, is_leg=True, past=past)
            leg = self._solve_leg(replace(own, earlier_legs=tuple(self._kept)) if system.lags else own)
            self._first, self._yields = self._first or leg, self._yields + leg.yields
            until = self._end_of(leg, horizon)
            slack = instant(until, task.t_start)
            if leg.ending.outcome is not Outcome.FINISHED and leg.ending.t <= until + slack:
                self._kept.append((leg.motion, leg.firings))
                return self._whole(leg, leg.ending, leg.final_state)
            is_last = until >= task.t_end - slack
            cut = cut_at(leg, system, task.t_end if is_last else until, task.t_start)
            self._kept.append((cut.motion, cut.firings))
            if is_last:
                return self._whole(leg, outcome.finished(task.t_end), cut.x)
            if (after := self._legs.state_after(until, cut.x)) is None:
                return self._whole(leg, outcome.no_state_after_change(until), cut.x)
            seam = seam_after(cut, after, system, seam)
            if ending := self._limit_passed(seam, cut):
                return self._whole(leg, ending, cut.x)
            self._seams.append(seam)

    def _limit_passed(self, seam: Seam, cut: Cut) -> Ending | None:
        if seam.steps > MAX_STEPS:
            return outcome.too_many_steps(cut.t, self._task.options)
        if seam.steps * cut.motion.coefficients[0].size * BYTES_FOR_A_COEFFICIENT > MAX_BYTES:
            return outcome.too_much_memory(cut.t)
        return outcome.too_many_events(cut.t) if seam.firings > MAX_EVENTS else None

    def _whole(self, last: Solution, ending: Ending, x: Vector) -> Solution:
        first = self._first or last
        return Solution(
            joined_motions([motion for motion, _ in self._kept], ending.t),
            Firings(np.concatenate([firings.rows for _, firings in self._kept])),
            ending,
            x,
            last.evaluations + (self._seams[-1].evaluations if self._seams else 0),
            first.true_at_start,
            first.zero_at_start,
            self._yields,
            last.undecided,
            tuple(self._seams),
        )
