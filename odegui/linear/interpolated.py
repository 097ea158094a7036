"""Matrices and vectors that are known at some times, and interpolated between them."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from scipy.interpolate import make_interp_spline

from odegui.arrays import Array
from odegui.model.symbolic.signals import Signal, pieces_of


def _lines(times: Array, rows: Array) -> Signal:
    """The usual case, which a spline would take ten times as long over."""
    return Signal(times[:-1], np.array([np.diff(rows, axis=0) / np.diff(times)[:, None], rows[:-1]]))


def _splines(times: Array, flat: Array, degree: int, jumps: Sequence[int]) -> Signal:
    starts, pieces = [], []
    for first, last in pairwise([0, *jumps, len(times)]):
        spline = make_interp_spline(times[first:last], flat[first:last], k=min(degree, last - first - 1))
        own_starts = np.unique(spline.t)[:-1] if spline.k else times[first:last].copy()
        if first:  # The jump itself lies midway between the snapshots on its two sides.
            own_starts[0] = times[first - 1 : first + 1].mean()
        coefficients = pieces_of(spline, own_starts) if spline.k else flat[None, first:last]
        starts.append(own_starts)
        pieces.append(np.pad(coefficients, [(degree - spline.k, 0), (0, 0), (0, 0)]))
    return Signal(np.concatenate(starts), np.concatenate(pieces, axis=1))


class Interpolated:
    """Arrays that are indexed by time first, each interpolated by itself."""

    def __init__(self, times: Array, arrays: list[Array], interpolation: str, jumps: Sequence[int] = ()) -> None:
        """`jumps` are the places in `times` at which the interpolation begins afresh."""
        flat = np.hstack([array.reshape(len(times), array[0].size) for array in arrays])
        degree = 3 if interpolation == "cubic" else 1
        is_plain = degree == 1 and len(times) > 1 and not jumps
        self.signal = _lines(times, flat) if is_plain else _splines(times, flat, degree, jumps)
        """Its columns are the entries of one array after the other, row by row."""
        ends = np.cumsum([array[0].size for array in arrays]).tolist()
        self._parts = [(slice(end - each[0].size, end), each.shape[1:]) for each, end in zip(arrays, ends, strict=True)]

    def at(self, t: float) -> list[Array]:
        return [each[0] for each in self.over(np.array([t]))]

    def over(self, times: Array) -> list[Array]:
        rows = self.signal.over(times)
        return [rows[:, columns].reshape(len(times), *shape) for columns, shape in self._parts]
