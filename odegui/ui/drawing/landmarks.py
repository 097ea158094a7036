"""The places on a curve that a cursor can hold on to, such as "peak 2". It follows them when the run changes."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import brentq, minimize_scalar

from odegui.arrays import Array
from odegui.ui.drawing.chart import Curve, EventPoints

_PROBES, _INSIDE = 300, 0.38196601
"""So many chords are tested, at a share of their length that no periodic motion favours."""
_STRAY, _MOST_STRAYS = 0.25, 0.1
"""A curve must not pass both ends of a chord by the first share of its range, in more than the second of them."""


def _is_faster_than_its_points(curve: Curve) -> bool:
    """If so, the peaks among its points are not its own."""
    if curve.sample is None or len(curve.y) < 2:
        return False
    chords = np.linspace(0, len(curve.y) - 2, _PROBES).astype(int)
    inside = curve.sample(curve.along[chords] + _INSIDE * (curve.along[chords + 1] - curve.along[chords]))[1]
    ends = np.sort([curve.y[chords], curve.y[chords + 1]], axis=0)
    with np.errstate(invalid="ignore"):
        strays = np.maximum(ends[0] - inside, inside - ends[1])
        return bool((strays > _STRAY * (np.fmax.reduce(inside) - np.fmin.reduce(inside))).mean() > _MOST_STRAYS)


class Landmarks:
    def __init__(self, curve: Curve, marks: Sequence[EventPoints]) -> None:
        self._curve = curve
        along, y = curve.along, curve.y[:0] if _is_faster_than_its_points(curve) else curve.y
        with np.errstate(all="ignore"):
            rises, signs = np.sign(np.diff(y)), np.sign(y)
            zeros = np.flatnonzero((signs[:-1] != 0) & (signs[:-1] * signs[1:] <= 0))
            to_zero = y[zeros] / (y[zeros] - y[zeros + 1])
        self._indices: dict[str, NDArray[np.intp]] = {
            "peak": 1 + np.flatnonzero((rises[:-1] > 0) & (rises[1:] <= 0)),
            "trough": 1 + np.flatnonzero((rises[:-1] < 0) & (rises[1:] >= 0)),
            "zero": zeros,
        }
        self.rough_places: dict[str, Array] = {
            "event": np.sort(np.concatenate([np.empty(0), *(each.times for each in marks)])),
            "peak": along[self._indices["peak"]],
            "trough": along[self._indices["trough"]],
            "zero": along[zeros] + np.nan_to_num(to_zero) * (along[zeros + 1] - along[zeros]),
        }
        """Those of each kind, in order."""

    def place(self, name: str) -> float | None:
        """Exactly where a landmark is, if the curve has it."""
        kind, _, number = name.partition(" ")
        if not (number.isdecimal() and 0 < int(number[:9]) <= len(self.rough_places.get(kind, ()))):
            return None
        if kind == "event":
            return float(self.rough_places[kind][int(number) - 1])
        index = int(self._indices[kind][int(number) - 1])
        return self._zero(index) if kind == "zero" else self._turn(index, -1 if kind == "peak" else 1)

    def _turn(self, index: int, way: int) -> float:
        """Where the curve, times `way`, is least between the neighbours of that point."""
        curve = self._curve
        first, middle, last = curve.along[index - 1 : index + 2].tolist()

        def depth(share: float) -> float:
            return way * curve.point(first + float(share) * (last - first))[1]

        with np.errstate(all="ignore"):
            best = minimize_scalar(depth, bounds=(0, 1), method="bounded", options={"xatol": 1e-9})
        return float(first + best.x * (last - first) if best.fun < way * curve.y[index] else middle)

    def _zero(self, index: int) -> float:
        first, last = self._curve.along[index : index + 2].tolist()

        def height(share: float) -> float:
            return self._curve.point(first + share * (last - first))[1]

        try:
            share = brentq(height, 0, 1, xtol=1e-14, disp=False)
        except ValueError:  # The zero is on the end, or the curve has no value on the way.
            share = 1.0
        return float(first + share * (last - first))
