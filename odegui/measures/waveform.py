"""One quantity along a track: its turns, its extremes and its mean. They are found on the motion, not among samples."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from odegui.arrays import Array, Mask
from odegui.model.runtime.fine_times import Arguments, arguments_of, fine_times, values_along
from odegui.model.runtime.track import Track
from odegui.model.symbolic.calculus import magnitude, rate, spread
from odegui.model.symbolic.expr import Expr, variable
from odegui.numbers import size_of
from odegui.problem import Problem, tr
from odegui.solve.system import instant

_LEAST_PIECES, _SAMPLES_IN_A_STEP = 400, 6
_ZOOM = np.linspace(0, 1, 33)
_ZOOMS, _MOST_CANDIDATES = 5, 300
_NODES = np.array([-1 + 1e-9, -math.sqrt(3 / 7), 0, math.sqrt(3 / 7), 1 - 1e-9])
_WEIGHTS = np.array([9, 49, 64, 49, 9]) / 90
"""Lobatto's rule, which sees a jump however near an end it is. Its ends stay clear of the jump of a reset."""
_MOST_HALVINGS, _MOST_OPEN_PIECES = 30, 20_000
_LEAST_NOISE, _MOST_NOISE, _AT_REST = 1e-7, 0.02, 30
"""A quantity that changes by less than a share of its size shows only the solver's error. At rest, that can be so many
times the tolerance."""
_LEVEL = 1e-14
"""Neighbours that differ by less than this share of their size differ by rounding."""
_ASIDE, _SHEER = 100, 0.01
"""A top that stands by this share of its height above the values so many instants to both sides is a pole."""
_ABOVE_ROUNDING, _OBEYED = 1e-12, 0.02
"""A ripple is real if it has the first share of its size, and follows the equations to the second of its own."""


class NoResult(Problem):
    """The run is sound, but has no such figure. The message says why."""


@dataclass(frozen=True, eq=False)
class Turns:
    """The peaks and troughs among the samples, which alternate."""

    ways: Array
    """1 for a peak, and −1 for a trough."""
    heights: Array
    after: Array
    before: Array
    """Each lies after the one time, and before the other."""

    def __len__(self) -> int:
        return len(self.ways)

    def where(self, chosen: Mask | slice) -> "Turns":
        return Turns(self.ways[chosen], self.heights[chosen], self.after[chosen], self.before[chosen])


class Waveform:
    """A quantity from the time `since` to the end of a track, or to the time `until`."""

    def __init__(self, track: Track, name: str, since: float, until: float | None = None, rtol: float = 0.0) -> None:
        self.noise = min(max(_LEAST_NOISE, _AT_REST * rtol), _MOST_NOISE)
        self.track, self.name, self.since = track, name, since
        self.until = track.t_end if until is None else until
        self.symbol = track.model.quantities[name].symbol
        ends = track.motion.ends
        inside = ends[(ends > since) & (ends < self.until)]
        self._edges = np.union1d(inside, np.linspace(since, self.until, _LEAST_PIECES))

    def at(self, times: Array) -> Array:
        expression = self.track.bound.compiled.named(self.name)
        return values_along(self.track, (expression,), times.ravel()).reshape(times.shape)

    @cached_property
    def _arguments(self) -> Arguments:
        return arguments_of(self.track.bound.compiled, self.name)

    @cached_property
    def samples(self) -> tuple[Array, Array]:
        """Times and values: several in each step, one just after each event, and more where the quantity is fast."""
        track, edges = self.track, self._edges
        inside = edges[:-1, None] + np.diff(edges)[:, None] * np.arange(_SAMPLES_IN_A_STEP) / _SAMPLES_IN_A_STEP
        after = track.breaks() + 4 * instant(track.t_end, track.t_start)
        times = np.union1d(inside, [*after[(after > edges[0]) & (after < edges[-1])], edges[-1]])
        times = fine_times(self.track, self._arguments, times)
        return times, self.at(times)

    @cached_property
    def size(self) -> float:
        """What the solver's error is a share of: the largest that it has been, or the terms that cancel in it."""
        track, compiled = self.track, self.track.bound.compiled

        def build() -> list[Expr]:
            [own] = compiled.resolve([compiled.named(self.name)])
            return [own, spread(own, lambda state: magnitude(variable(*state)))]

        values, terms = track.evaluate(("size", self.name), build, np.linspace(track.t_start, self.until, 201))
        return max(size_of(self.samples[1]), size_of(values), float(np.median(np.nan_to_num(terms, posinf=0))))

    def is_flat(self, values: Array) -> bool:
        """Whether these show only the solver's error."""
        return not np.fmax.reduce(values) - np.fmin.reduce(values) > 2 * self.noise * self.size

    def magnified(self) -> "Waveform":
        """Itself, or its ripple alone if that is slight beside the offset, yet obeys the rates as no error does."""
        times, values = self.samples
        if not self.is_flat(values) or not np.ptp(values) > _ABOVE_ROUNDING * self.size or len(self.turns) < 3:
            return self
        speed = rate(self.track.bound.compiled.named(self.name))
        speeds = values_along(self.track, (speed,), (times[1:] + times[:-1]) / 2)
        rises = np.diff(values)
        is_real = np.abs(rises - speeds.ravel() * np.diff(times)).sum() < _OBEYED * np.abs(rises).sum()
        return _Ripple(self) if is_real else self

    def require_values(self) -> None:
        if not np.isfinite(self.samples[1]).all():
            raise NoResult(tr("{name} has no value at some times.", name=self.symbol))

    @cached_property
    def turns(self) -> Turns:
        times, values = self.samples
        with np.errstate(invalid="ignore"):
            rises = np.diff(values)
            moves = np.flatnonzero(np.abs(rises) > _LEVEL * np.abs(values[1:]))
        ways = np.sign(rises[moves])
        turning = np.flatnonzero(ways[:-1] != ways[1:])
        arriving, leaving = moves[turning], moves[turning + 1]
        return Turns(ways[turning], values[arriving + 1], times[arriving], times[leaving + 1])

    def exactly(self, turns: Turns) -> tuple[Array, Array]:
        """The times and the heights of these turns."""
        first, last, rows = turns.after, turns.before, np.arange(len(turns))
        for _ in range(_ZOOMS - 1):
            grid = first[:, None] + (last - first)[:, None] * _ZOOM
            heights = self.at(grid)
            best = np.nan_to_num(turns.ways[:, None] * heights, nan=-np.inf).argmax(axis=1)
            first, last = (grid[rows, (best + side).clip(0, len(_ZOOM) - 1)] for side in (-1, 1))
        return grid[rows, best], heights[rows, best]

    @property
    def peaks(self) -> Array:
        """The height of each local maximum. A quantity that has come to rest has that one value."""
        values, turns = self.samples[1], self.turns
        if self.is_flat(values):
            return values[-1:]
        swings = np.abs(np.diff(turns.heights, prepend=values[0], append=values[-1]))
        is_real = np.fmin(swings[:-1], swings[1:]) > _LEAST_NOISE * np.abs(turns.heights)
        tops = turns.where((turns.ways > 0) & is_real)
        if not len(tops):
            return values[-1:] if len(turns) and not is_real[-1] else values[:0]
        times, heights = self.exactly(tops)
        return heights[~self._are_poles(times, heights)]

    def _are_poles(self, times: Array, heights: Array) -> Mask:
        are_poles: Mask = np.isinf(heights)
        if not (self._arguments.all and len(times)):
            return are_poles
        aside = _ASIDE * instant(self.track.t_end, self.track.t_start) * np.array([[-1, 1], [-10, 10]])
        near, far = self.at(times[:, None] + aside[:, None])
        with np.errstate(invalid="ignore"):
            drops = np.abs(heights[:, None] - near).min(axis=1) - _LEAST_NOISE * np.abs(heights)
            # A lone value between two jumps stands as sheer, but on level ground.
            is_steep = (drops > 0) & (np.abs(near - far) > _SHEER * np.abs(near)).any(axis=1)
            if is_steep.any():
                are_poles |= is_steep & (drops > _SHEER * np.abs(heights - np.nanmedian(self.at(self._edges))))
        return are_poles

    @cached_property
    def largest(self) -> float:
        return self._extreme(1)

    @cached_property
    def smallest(self) -> float:
        return self._extreme(-1)

    def _extreme(self, way: int) -> float:
        t, height = self._highest(way)
        if math.isinf(height) or self._are_poles(np.array([t]), np.array([way * height]))[0]:
            raise NoResult(tr("{name} grows without bound near t = {t:.6g}.", name=self.symbol, t=t))
        return way * height

    def _highest(self, way: int) -> tuple[float, float]:
        """When the quantity times `way` is highest, and how high. Close in on every peak that could still be that."""
        times, values = (each[None] for each in self.samples)
        if np.isnan(values).all():
            self.require_values()
        best = math.nan, -math.inf
        for zooms_left in range(_ZOOMS, -1, -1):
            heights = np.where(np.isnan(values), -np.inf, way * values)
            if heights.max() > best[1]:
                best = times.item(heights.argmax()), float(heights.max())
            around = np.pad(heights, ((0, 0), (1, 1)), "reflect") if heights.shape[1] > 1 else heights[:, [0, 0, 0]]
            left, right = around[:, :-2], around[:, 2:]
            with np.errstate(invalid="ignore"):
                hopes = np.where(heights >= np.maximum(left, right), 2 * heights - np.minimum(left, right), -np.inf)
            rows, columns = np.nonzero(hopes > best[1])
            if not (len(rows) and zooms_left):
                break
            kept = np.argsort(-hopes[rows, columns])[:_MOST_CANDIDATES]
            first, last = (times[rows, (columns + side).clip(0, times.shape[1] - 1)][kept] for side in (-1, 1))
            times = first[:, None] + (last - first)[:, None] * _ZOOM
            values = self.at(times)
        return best

    @property
    def mean(self) -> float:
        """Over time. A piece is halved until its halves agree with it, which closes in on any corner or jump."""
        if self.since == self.until:
            return self.at(self._edges).item()
        edges = fine_times(self.track, self._arguments, self._edges)
        starts, lengths = edges[:-1], np.diff(edges)
        wholes, total = self.integrals(starts, lengths), 0.0
        if self._arguments.all and np.diff(edges).min() < _ASIDE * instant(self.track.t_end, self.track.t_start):
            self._extreme(1), self._extreme(-1)  # Across a pole there is no mean.
        tolerance = 1e-12 * np.abs(wholes).sum()
        for _ in range(_MOST_HALVINGS):
            starts, lengths = np.stack([starts, starts + lengths / 2]), np.stack([lengths, lengths]) / 2
            halves = self.integrals(starts, lengths)
            is_open = np.abs(halves.sum(axis=0) - wholes) > tolerance
            total += float(halves[:, ~is_open].sum())
            starts, lengths, wholes = (each[:, is_open].ravel() for each in (starts, lengths, halves))
            if not 0 < len(wholes) < _MOST_OPEN_PIECES:
                break
        if math.isnan(total := total + float(wholes.sum())):
            raise NoResult(tr("{name} has no value at some times.", name=self.symbol))
        return total / (self.until - self.since)

    def integrals(self, starts: Array, lengths: Array) -> Array:
        integrals: Array = self.at(starts[..., None] + lengths[..., None] * (_NODES + 1) / 2) @ _WEIGHTS * lengths / 2
        return integrals


class _Ripple(Waveform):
    """A quantity less its offset."""

    def __init__(self, whole: Waveform) -> None:
        super().__init__(whole.track, whole.name, whole.since, whole.until)
        self._offset, self.size = float(np.median(whole.samples[1])), float(np.ptp(whole.samples[1]))
        self.noise = max(whole.noise, _LEVEL * whole.size / self.size)

    def at(self, times: Array) -> Array:
        return super().at(times) - self._offset
