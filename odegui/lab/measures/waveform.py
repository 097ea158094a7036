"""The extremes, the mean and the period of one quantity. They are found on the motion itself, not among samples."""

import math
from functools import cached_property

import numpy as np

from odegui.model.runtime.track import Track
from odegui.numbers import size_of
from odegui.solve.system import Array, instant

_LEAST_PIECES, _SAMPLES_IN_A_STEP, _MOST_SAMPLES = 400, 6, 200_000
_ZOOM = np.linspace(0, 1, 33)
_ZOOMS, _MOST_CANDIDATES = 5, 300
_NODES = np.array([-1 + 1e-9, -math.sqrt(3 / 7), 0, math.sqrt(3 / 7), 1 - 1e-9])
_WEIGHTS = np.array([9, 49, 64, 49, 9]) / 90
"""Lobatto's rule, which sees a jump however near an end it is. Its ends stay clear of the jump of a reset."""
_MOST_HALVINGS, _MOST_OPEN_PIECES = 30, 20_000
_FLAT = 1e-7
"""A quantity that changes by less than this share of its size shows only the solver's error."""


def _turns(values: Array) -> Array:
    """For each inner sample, −1 at a peak, 1 at a trough, and otherwise 0."""
    with np.errstate(invalid="ignore"):
        rises = np.diff(values)
        turns: Array = 1.0 * ((rises[:-1] < 0) & (rises[1:] >= 0)) - ((rises[:-1] > 0) & (rises[1:] <= 0))
    return turns


class Waveform:
    """A quantity from the time `since` to the end of a track."""

    def __init__(self, track: Track, name: str, since: float) -> None:
        self._track, self._name = track, name
        ends = track.motion.ends
        self._edges = np.union1d(ends[ends > since], np.linspace(since, track.t_end, _LEAST_PIECES))

    def _at(self, times: Array) -> Array:
        return self._track.points((self._name,), times.ravel()).reshape(times.shape)

    @cached_property
    def _samples(self) -> tuple[Array, Array]:
        """Several in each step, and one just after each event."""
        track, edges = self._track, self._edges
        inside = edges[:-1, None] + np.diff(edges)[:, None] * np.arange(_SAMPLES_IN_A_STEP) / _SAMPLES_IN_A_STEP
        after = track.breaks() + 4 * instant(track.t_end, track.t_start)
        times = np.union1d(inside, [*after[(after > edges[0]) & (after < edges[-1])], edges[-1]])
        values = self._at(times)
        # The steps follow the states. A definition may swing much faster, and then needs more samples.
        while (
            len(times) < _MOST_SAMPLES
            and 8 * np.count_nonzero(_turns(values)) > len(times)
            and not self._is_flat(values)
        ):
            times = np.union1d(times, times[:-1, None] + np.diff(times)[:, None] * [0.27, 0.53, 0.76])
            values = self._at(times)
        return times, values

    def _is_flat(self, values: Array) -> bool:
        """Whether these show only the solver's error, against the size that the quantity has had in the whole run."""
        track = self._track
        size = size_of(np.append(values, self._at(np.linspace(track.t_start, self._edges[0], 200))))
        return not np.fmax.reduce(values) - np.fmin.reduce(values) > 2 * _FLAT * size

    @property
    def peaks(self) -> Array:
        """The height of each local maximum. A quantity that has come to rest has that one value."""
        times, values = self._samples
        tops = 1 + np.flatnonzero(_turns(values) < 0)
        if self._is_flat(values) or not len(tops):
            return values[-1:] if self._is_flat(values) else values[:0]
        first, last = times[tops - 1], times[tops + 1]
        for _ in range(_ZOOMS - 2):
            grid = first[:, None] + (last - first)[:, None] * _ZOOM
            heights, rows = self._at(grid), np.arange(len(grid))
            best = np.nan_to_num(heights, nan=-np.inf).argmax(axis=1)
            first, last = (grid[rows, (best + side).clip(0, len(_ZOOM) - 1)] for side in (-1, 1))
        highest: Array = heights[rows, best]
        return highest

    @cached_property
    def largest(self) -> float:
        return self._peak(1)

    @cached_property
    def smallest(self) -> float:
        return -self._peak(-1)

    def _peak(self, sign: int) -> float:
        """Close in on every peak that could still turn out to be the highest."""
        times, values = (each[None] for each in self._samples)
        if np.isnan(values).all():
            return math.nan
        best = -math.inf
        for _ in range(_ZOOMS):
            heights = np.where(np.isnan(values), -np.inf, sign * values)
            best = max(best, float(heights.max()))
            around = np.pad(heights, ((0, 0), (1, 1)), "reflect") if heights.shape[1] > 1 else heights[:, [0, 0, 0]]
            left, right = around[:, :-2], around[:, 2:]
            with np.errstate(invalid="ignore"):
                hopes = np.where(heights >= np.maximum(left, right), 2 * heights - np.minimum(left, right), -np.inf)
            rows, columns = np.nonzero(hopes > best)
            if not len(rows):
                return best
            kept = np.argsort(-hopes[rows, columns])[:_MOST_CANDIDATES]
            first, last = (times[rows, (columns + side).clip(0, times.shape[1] - 1)][kept] for side in (-1, 1))
            times = first[:, None] + (last - first)[:, None] * _ZOOM
            values = self._at(times)
        return float(np.fmax.reduce(sign * values, axis=None, initial=best))

    @property
    def amplitude(self) -> float:
        return (self.largest - self.smallest) / 2

    @property
    def mean(self) -> float:
        """Over time. A piece is halved until its halves agree with it, which closes in on any corner or jump."""
        starts, lengths, span = self._edges[:-1], np.diff(self._edges), float(np.ptp(self._edges))
        if not span:
            return float(self._at(self._edges)[0])
        wholes, total = self._integrals(starts, lengths), 0.0
        tolerance = 1e-12 * np.abs(wholes).sum()
        for _ in range(_MOST_HALVINGS):
            starts, lengths = np.stack([starts, starts + lengths / 2]), np.stack([lengths, lengths]) / 2
            halves = self._integrals(starts, lengths)
            is_open = np.abs(halves.sum(axis=0) - wholes) > tolerance
            total += float(halves[:, ~is_open].sum())
            starts, lengths, wholes = (each[:, is_open].ravel() for each in (starts, lengths, halves))
            if not 0 < len(wholes) < _MOST_OPEN_PIECES:
                break
        return (total + float(wholes.sum())) / span

    def _integrals(self, starts: Array, lengths: Array) -> Array:
        integrals: Array = self._at(starts[..., None] + lengths[..., None] * (_NODES + 1) / 2) @ _WEIGHTS * lengths / 2
        return integrals

    @property
    def period(self) -> float:
        """The mean time between rising crossings of the middle of its range. NaN if there are fewer than two."""
        (times, values), middle = self._samples, (self.largest + self.smallest) / 2
        rises = np.flatnonzero((values[:-1] < middle) & (values[1:] >= middle))
        if len(rises) < 2 or self._is_flat(values):
            return math.nan
        below, above = times[rises[[0, -1]]], times[rises[[0, -1]] + 1]
        for _ in range(_ZOOMS + 2):
            grid = below[:, None] + (above - below)[:, None] * _ZOOM
            first_above = (self._at(grid[:, 1:-1]) < middle).cumprod(axis=1).sum(axis=1) + 1
            below, above = grid[[0, 1], first_above - 1], grid[[0, 1], first_above]
        return float(np.diff(below + above)[0]) / 2 / (len(rises) - 1)
