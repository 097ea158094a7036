"""Where a state gets to in a given time, under a run's equations."""

import math
from dataclasses import replace

import numpy as np

from odegui.arrays import Array, Mask
from odegui.model.functions import WAVES
from odegui.model.runtime.track import Run
from odegui.model.symbolic.expr import varying_parts
from odegui.progress import Pause
from odegui.solve.driver import solve
from odegui.solve.options import STIFF_METHODS, SolverOptions
from odegui.solve.outcome import Outcome
from odegui.solve.task import Solution, SolverTask
from odegui.steady.box import evenly_scattered
from odegui.steady.ranges import slider_ranges

_TIGHT, _TIGHT_IF_STIFF = SolverOptions(rtol=1e-12), SolverOptions("LSODA", rtol=1e-11)
_STILL = 1e-9
"""A state that moves by less than this share of its value is at rest."""


class Lost(Exception):
    """The motion has failed, or ended, before its time."""


class Propagator:
    """No event stops it or only marks it, and none fires at its start."""

    def __init__(self, run: Run, pause: Pause) -> None:
        self.run, self.pause = run, pause
        options = _TIGHT_IF_STIFF if run.method in STIFF_METHODS else _TIGHT
        events = [replace(each, stop=0, at_start=each.at_start and bool(each.period)) for each in run.system.events]
        system = replace(run.system, events=events if any(each.reset for each in events) else [])
        self._task = replace(run.task, system=system, options=options, legs=None, may_be_a_chain=False, is_finer=True)
        self.are_angles = self._angles()

    def _angles(self) -> Mask:
        """The states that act, or whose sine is taken, but whose whole turns change nothing."""
        run, size = self.run, len(self.run.model.states)
        t = np.linspace(run.t_start, run.t_end, 16)
        x = run.motion.states(t) + evenly_scattered(1, len(t), size).T

        def changes_the_rates(move: Array) -> bool:
            here, there = (run.system.live_rates.over(t, each, ()) for each in (x, x + move[:, None]))
            return not np.allclose(here, there, rtol=0, atol=1e-9 * np.abs(here).max(axis=1, keepdims=True))

        waves = (node for node in varying_parts(run.model.scope.definitions.values()) if node.op in WAVES)
        in_waves = {each.spelling for node in waves for each in node.varying}
        matter = [
            name in in_waves or changes_the_rates(way) for name, way in zip(run.model.states, np.eye(size), strict=True)
        ]
        return np.logical_and(matter, [not changes_the_rates(2 * math.pi * way) for way in np.eye(size)]).astype(bool)

    def gap(self, to: Array, start: Array) -> Array:
        """The states are the last axis."""
        return np.where(self.are_angles, (to - start + math.pi) % (2 * math.pi) - math.pi, to - start)

    def sizes_of(self, states: Array) -> Array:
        """A scale for each state, from its values along a motion, which are indexed by time first."""
        ranges, usual = np.ptp(states, axis=0), np.ptp(list(slider_ranges(self.run.bound).values()), axis=1)
        sizes: Array = np.where(ranges > _STILL * np.abs(states).max(axis=0), ranges, usual)
        return sizes

    def task(self, x: Array, duration: float) -> SolverTask:
        return replace(self._task, x=x.tolist(), t_end=self._task.t_start + duration)

    def solution(self, x: Array, duration: float) -> Solution:
        solution = solve(self.task(x, duration), lambda _: self.pause())
        if solution.ending.outcome is not Outcome.FINISHED:
            raise Lost
        return solution

    def orbit(self, x: Array, duration: float) -> Run:
        """It has no warnings, since the model's own start is not its own."""
        solution = replace(self.solution(x, duration), true_at_start=[], zero_at_start=[])
        return Run(self.run.bound, self.task(x, duration), solution)

    def end(self, x: Array, duration: float) -> Array:
        return np.array(self.solution(x, duration).final_state)

    def rates(self, x: Array, solution: Solution, is_at_end: bool) -> Array:
        regime = solution.motion.regimes[solution.motion.regime_of[-1 if is_at_end else 0]]
        return np.array(regime.at(self._task.system.under(regime.holds).rates, self._task.t_start, x.tolist()))

    def slopes(self, x: Array, duration: float, nudges: Array) -> Array:
        """Of the end by the start, from central differences."""
        columns = [self.gap(self.end(x + each, duration), self.end(x - each, duration)) for each in np.diag(nudges)]
        slopes: Array = np.transpose(columns) / (2 * nudges)
        return slopes
