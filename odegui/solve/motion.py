"""The solution as a function of time: the solver's steps, cut where events interrupted them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.polynomial import polynomial
from numpy.typing import NDArray

from odegui.arrays import Array
from odegui.progress import Pause
from odegui.solve.regime import Regime
from odegui.solve.system import Vector, instants

BYTES_FOR_A_COEFFICIENT = 16
"""Joining the steps at the end of a run needs as much memory again."""
_BATCHES_BETWEEN_PAUSES = 32
"""Joining so many takes a few milliseconds. A fit counts each report as work, so a short run must give none here."""
_STEPS_FOR_A_TIME = 2
"""With more steps than this for each time that is asked for, it does not pay to rearrange them all."""

Indices = NDArray[np.intp]
Reading = Callable[[Regime, Array, Array], Array]
"""A function of a regime, times and states."""


class MotionPoints(NamedTuple):
    steps: Indices
    times: Array
    states: Array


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

    def first_steps(self, count: int) -> "Motion":
        """A copy, which lets go of the others."""
        arrays = self.starts, self.ends, self.lengths, self.coefficients
        starts, ends, lengths, coefficients = (each[: count + 1].copy() for each in arrays)
        return Motion(starts, ends, lengths, coefficients, self.regime_of[: count + 1].copy(), self.regimes)

    def index_at(self, times: Array) -> Indices:
        """The step that holds each time. At an event's instant, to rounding, it is the step before."""
        slack = instants(times, float(self.starts[0]))
        return np.minimum(self.ends.searchsorted(times - slack), self.step_count)

    def states(self, times: Array) -> Array:
        """Indexed by state, then time."""
        return self._states(*self._locate(times))

    def derivative(self, state: int, order: int, times: Array) -> Array:
        """Of one state, from the polynomials of the steps."""
        index, s = self._locate(times)
        coefficients = polynomial.polyder(self.coefficients[index, :, state], order, axis=1)
        values: Array = polynomial.polyval(s, coefficients.T, tensor=False) / self.lengths[index] ** order
        return values

    def evaluate(self, function: Reading, times: Array) -> Array:
        """The times are the result's last axis."""
        return self.read(function, self.points_at(times))

    def points_at(self, times: Array) -> MotionPoints:
        index, s = self._locate(times)
        return MotionPoints(index, times, self._states(index, s))

    def evaluate_in_steps(self, function: Reading, index: Indices, s: Array) -> Array:
        """At fractions of whole steps, so also past the place where an event cut one short."""
        times = self.starts[index] + s * self.lengths[index]
        return self.read(function, MotionPoints(index, times, self._states(index, s)))

    def _locate(self, times: Array) -> tuple[Indices, Array]:
        index = self.index_at(times)
        return index, (np.minimum(times, self.ends[index]) - self.starts[index]) / self.lengths[index]

    def _states(self, index: Indices, s: Array) -> Array:
        if len(index) < len(self.starts) // _STEPS_FOR_A_TIME:
            by_power: Iterable[Array] = self.coefficients[index].transpose(1, 2, 0)[::-1]
        else:
            by_power = (each.take(index, axis=1) for each in self.coefficients.transpose(1, 2, 0)[::-1].copy())
        states = np.zeros((self.coefficients.shape[2], len(index)))
        for coefficients in by_power:
            states *= s
            states += coefficients
        return states

    def read(self, function: Reading, points: MotionPoints) -> Array:
        index, times, states = points
        if len(self.regimes) == 1 or not len(times):
            return function(self.regimes[0], times, states)
        regime_of = self.regime_of[index]
        order = np.argsort(regime_of, kind="stable")
        groups = np.split(order, np.flatnonzero(np.diff(regime_of[order])) + 1)
        parts = [function(self.regimes[regime_of[group[0]]], times[group], states[:, group]) for group in groups]
        return np.concatenate(parts, axis=-1)[..., np.argsort(order)]


def _renumbered(used: Indices, regimes: Sequence[Regime], numbers: dict[Regime, int]) -> Indices:
    """Places among these `regimes`, as places among all the `numbers`, which gain those that are new."""
    number_of = np.zeros(len(regimes), dtype=np.intp)
    for each in np.flatnonzero(np.bincount(used)).tolist():
        number_of[each] = numbers.setdefault(regimes[each], len(numbers))
    return number_of[used]


class MotionRecorder:
    """Gathers the kernel's rows. One has a step's start, its end, the number of its regime, and its coefficients.

    They are those of powers of the step's fraction s. That basis is exact at s = 0 and keeps its relative precision
    near there, which is where the tiny hops of a ball coming to rest are found.
    """

    def __init__(self, t: float, x: Vector) -> None:
        self.start = t, x
        self._batches: list[tuple[Array, Sequence[Regime]]] = []
        self.step_count = 0

    def add(self, rows: Array, regimes: Sequence[Regime]) -> None:
        self._batches.append((rows, regimes))
        self.step_count += len(rows)

    def cut(self, t: float) -> None:
        """Forget the steps that begin at `t` or later."""
        while self._batches and self._batches[-1][0][-1, 0] >= t:
            rows, regimes = self._batches.pop()
            self.step_count -= len(rows)
            if kept := int(rows[:, 0].searchsorted(t)):
                self.add(rows[:kept], regimes)

    def finish(self, t_end: float, regime: Regime, pause: Pause = lambda: None) -> Motion:
        """`regime` serves a run that has taken no step."""
        (t, x), numbers = self.start, dict[Regime, int]()
        width = self._batches[0][0].shape[1] if self._batches else 3 + len(x)
        rows, place = np.zeros((1 + self.step_count, width)), 1
        rows[0, : 3 + len(x)] = t, t, 0, *x
        regime_of = np.zeros(len(rows), dtype=np.intp)
        for count, (own, regimes) in enumerate(self._batches, start=1):
            if count % _BATCHES_BETWEEN_PAUSES == 0:
                pause()
            span, place = slice(place, place + len(own)), place + len(own)
            rows[span] = own
            regime_of[span] = _renumbered(own[:, 2].astype(np.intp), regimes, numbers)
        starts, lengths = rows[:, 0].copy(), rows[:, 1] - rows[:, 0]
        lengths[0] = 1.0
        coefficients = rows[:, 3:].reshape(len(rows), -1, len(x))
        return Motion(starts, np.append(starts[1:], t_end), lengths, coefficients, regime_of, [*numbers] or [regime])


def in_straight_lines(t: Array, x: Array) -> Motion:
    """Through the states `x`, which are indexed by time first."""
    recorder = MotionRecorder(float(t[0]), x[0].tolist())
    if len(t) > 1:
        recorder.add(np.column_stack([t[:-1], t[1:], np.zeros(len(t) - 1), x[:-1], np.diff(x, axis=0)]), [Regime()])
    return recorder.finish(float(t[-1]), Regime())


def joined_motions(parts: Sequence[Motion], t_end: float) -> Motion:
    """The start of the first motion, and then the steps of each."""
    kept = [(motion, slice(1 if place else 0, None)) for place, motion in enumerate(parts)]
    starts = np.concatenate([motion.starts[some] for motion, some in kept])
    lengths = np.concatenate([motion.lengths[some] for motion, some in kept])
    # A leg that had a second look may have polynomials of another degree.
    shapes = [motion.coefficients.shape[1:] for motion, _ in kept]
    coefficients, regime_of = np.zeros((len(starts), *max(shapes))), np.zeros(len(starts), dtype=np.intp)
    numbers, place = dict[Regime, int](), 0
    for motion, some in kept:
        own, used = motion.coefficients[some], motion.regime_of[some]
        span, place = slice(place, place + len(own)), place + len(own)
        coefficients[span, : own.shape[1]], regime_of[span] = own, _renumbered(used, motion.regimes, numbers)
    return Motion(starts, np.append(starts[1:], t_end), lengths, coefficients, regime_of, list(numbers))
