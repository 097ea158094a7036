"""The solution as a function of time: the solver's steps, cut where events interrupted them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from odegui.solve.regime import Regime
from odegui.solve.steps import Steps
from odegui.solve.system import Array, Vector, instants

Indices = NDArray[np.intp]
Reading = Callable[[Regime, Array, Array], Array]
"""A function of a regime, times and states."""


@dataclass(frozen=True)
class Motion:
    """Entry 0 is the start itself, with no length, so that a reset at the start has a "before"."""

    starts: Array
    ends: Array
    """Where each step stops being used."""
    lengths: Array
    """As the solver took it, before any cut."""
    coefficients: Array
    regime_of: Indices
    regimes: list[Regime]

    @property
    def step_count(self) -> int:
        return len(self.starts) - 1

    def index_at(self, times: Array) -> Indices:
        """The step that holds each time. At an event's instant, to rounding, it is the step before."""
        slack = instants(times, float(self.starts[0]))
        return np.minimum(self.ends.searchsorted(times - slack), self.step_count)

    def states(self, times: Array) -> Array:
        """Indexed by state, then time."""
        return self._states(*self._locate(times))

    def evaluate(self, function: Reading, times: Array) -> Array:
        """The times are the result's last axis."""
        index, s = self._locate(times)
        return self._by_regime(function, index, times, self._states(index, s))

    def evaluate_in_steps(self, function: Reading, index: Indices, s: Array) -> Array:
        """At fractions of whole steps, so also past the place where an event cut one short."""
        return self._by_regime(function, index, self.starts[index] + s * self.lengths[index], self._states(index, s))

    def _locate(self, times: Array) -> tuple[Indices, Array]:
        index = self.index_at(times)
        return index, (np.minimum(times, self.ends[index]) - self.starts[index]) / self.lengths[index]

    def _states(self, index: Indices, s: Array) -> Array:
        if len(index) < len(self.starts) // 8:  # So few times are not worth rearranging all the steps for.
            by_power: Iterable[Array] = self.coefficients[index].transpose(1, 2, 0)[::-1]
        else:
            by_power = (each.take(index, axis=1) for each in self.coefficients.transpose(1, 2, 0)[::-1].copy())
        states = np.zeros((self.coefficients.shape[2], len(index)))
        for coefficients in by_power:
            states *= s
            states += coefficients
        return states

    def _by_regime(self, function: Reading, index: Indices, times: Array, states: Array) -> Array:
        if len(self.regimes) == 1 or not len(times):
            return function(self.regimes[0], times, states)
        regime_of = self.regime_of[index]
        order = np.argsort(regime_of, kind="stable")
        groups = np.split(order, np.flatnonzero(np.diff(regime_of[order])) + 1)
        parts = [function(self.regimes[regime_of[group[0]]], times[group], states[:, group]) for group in groups]
        return np.concatenate(parts, axis=-1)[..., np.argsort(order)]


class MotionRecorder:
    def __init__(self, t: float, x: Vector) -> None:
        self._start = t, x
        self._batches: list[tuple[Steps, Regime]] = []
        self.step_count = 0
        self.bytes = 0

    def add(self, steps: Steps, regime: Regime) -> None:
        self._batches.append((steps, regime))
        self.step_count += len(steps)
        self.bytes += steps.coefficients.nbytes

    def cut(self, t: float) -> None:
        """Forget the steps that begin at `t` or later."""
        while self._batches and self._batches[-1][0].times[-2] >= t:
            steps, regime = self._batches.pop()
            self.step_count -= len(steps)
            self.bytes -= steps.coefficients.nbytes
            if kept := int(steps.times.searchsorted(t)):
                self.add(steps.before(kept), regime)

    def finish(self, t_end: float, regime: Regime) -> Motion:
        t, x = self._start
        batches = [steps for steps, _ in self._batches]
        first = np.zeros((1, batches[0].coefficients.shape[1] if batches else 1, len(x)))
        first[0, 0] = x
        starts = np.concatenate([[t], *(steps.times[:-1] for steps in batches)])
        numbers: dict[Regime, int] = {}
        of_batch = [numbers.setdefault(each, len(numbers)) for _, each in self._batches]
        return Motion(
            starts=starts,
            ends=np.append(starts[1:], t_end),
            lengths=np.concatenate([[1.0], *(steps.times[1:] - steps.times[:-1] for steps in batches)]),
            coefficients=np.concatenate([first, *(steps.coefficients for steps in batches)]),
            regime_of=np.repeat([0, *of_batch], [1, *map(len, batches)]),
            regimes=list(numbers) or [regime],
        )
