"""Find places on a graph's curves: the one under the pointer, and the peaks, zeros and events that cursors snap to."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF
from scipy.optimize import brentq, minimize_scalar

from odegui.lab.shown import Moment
from odegui.solve.system import Array
from odegui.ui.drawing.chart import Curve
from odegui.ui.drawing.chart_picture import ChartPicture
from odegui.ui.drawing.lens import Lens
from odegui.ui.drawing.lines import as_complex
from odegui.ui.widgets.theme import look

_SNAP = 0.6
"""Ems within which a cursor snaps."""


@dataclass(frozen=True)
class Spot:
    """A place on a curve."""

    curve: Curve
    along: float
    distance: float
    """From the pointer, in pixels."""


class Ruler:
    """Measures one picture as it is seen through one lens."""

    def __init__(self, picture: ChartPicture, lens: Lens, moment: Moment) -> None:
        self._picture, self._lens, self._moment = picture, lens, moment

    def nearest_spot(self, position: QPointF) -> Spot | None:
        spots = [self.spot_on(curve, position) for curve in self._picture.chart.measurable]
        return min(filter(None, spots), key=lambda spot: round(spot.distance), default=None)

    def spot_on(self, curve: Curve, position: QPointF) -> Spot | None:
        """Straight above or below the pointer if the curve is a function of x, and otherwise nearest to it."""
        trace = self._picture.trace(curve, self._lens, self._moment)
        if len(trace.along) < 2:
            return None
        if curve.along is curve.x:
            along = min(max(self._lens.x_at(position.x()), trace.along.item(0)), trace.along.item(-1))
            away = self._lens.point(*curve.point(along)) - position
            return Spot(curve, along, math.hypot(away.x(), away.y()))
        offsets = as_complex(trace.points) - complex(position.x(), position.y())
        chords = np.diff(offsets)
        shares = (-(offsets[:-1] * chords.conj()).real / (np.abs(chords) ** 2 + 1e-30)).clip(0, 1)
        distances = np.nan_to_num(np.abs(offsets[:-1] + shares * chords), nan=math.inf)
        index = int(distances.round().argmin())
        first, last = trace.along[index : index + 2].tolist()
        return Spot(curve, first + float(np.nan_to_num(shares[index])) * (last - first), float(distances[index]))

    def snapped(self, curve: Curve, along: float) -> float:
        """The nearest event, or else peak or zero, if one is close. Otherwise the place itself."""
        times = np.concatenate([np.empty(0), *(marks.times for marks in self._picture.marks(self._moment))])
        if (event := self._closest(curve, times, along)) is not None:
            return float(times[event])
        places, heights = self._heights(curve)
        rises = np.sign(np.diff(heights))
        turns = 1 + np.flatnonzero((rises[:-1] != 0) & (rises[:-1] * rises[1:] <= 0))
        zeros = np.flatnonzero((heights[:-1] != 0) & (np.sign(heights[:-1]) * np.sign(heights[1:]) <= 0))
        to_zero = np.abs(heights[zeros]) / (np.abs(heights[zeros]) + np.abs(heights[zeros + 1]))
        rough_zeros = places[zeros] + to_zero * (places[zeros + 1] - places[zeros])
        index = self._closest(curve, np.concatenate([places[turns], rough_zeros]), along)
        if index is None:
            return along
        if index < len(turns):
            return _peak(curve, places, heights, int(turns[index]))
        return _zero(curve, places, int(zeros[index - len(turns)]))

    def first_cursors(self, curve: Curve) -> tuple[float, ...]:
        """On the first two peaks in sight, which gives a period at once. Without such, a third of the way apart."""
        places, heights = self._heights(curve)
        if curve.along is curve.x:
            in_sight = (places >= self._lens.x.low) & (places <= self._lens.x.high)
            places, heights = places[in_sight], heights[in_sight]
        if len(places) < 2:
            return self._lens.x.value(1 / 3), self._lens.x.value(2 / 3)
        peaks = 1 + np.flatnonzero((heights[1:-1] > heights[:-2]) & (heights[1:-1] >= heights[2:]))
        if len(peaks) > 1:
            return tuple(_peak(curve, places, heights, int(index)) for index in peaks[:2])
        return tuple(self.snapped(curve, float(each)) for each in np.linspace(places[0], places[-1], 4)[1:3])

    def _heights(self, curve: Curve) -> tuple[Array, Array]:
        places = np.unique(self._picture.trace(curve, self._lens, self._moment).along)
        if curve.sample and len(places):
            return places, curve.sample(places)[1]
        return places, np.interp(places, curve.along, curve.y)

    def _closest(self, curve: Curve, places: Array, along: float) -> int | None:
        if not len(places):
            return None
        index = int(np.abs(places - along).argmin())
        away = self._lens.point(*curve.point(places.item(index))) - self._lens.point(*curve.point(along))
        distance = abs(away.x()) if curve.along is curve.x else away.manhattanLength()
        return index if distance <= _SNAP * look.em else None


def _peak(curve: Curve, places: Array, heights: Array, index: int) -> float:
    """Where the curve turns, between the neighbours of that point."""
    first, middle, last = places[index - 1 : index + 2].tolist()
    way = 1 if heights[index] < heights[index - 1] else -1

    def depth(share: float) -> float:
        return way * curve.point(first + float(share) * (last - first))[1]

    with np.errstate(all="ignore"):
        best = minimize_scalar(depth, bounds=(0, 1), method="bounded", options={"xatol": 1e-9})
    return first + float(best.x) * (last - first) if best.fun < way * heights[index] else float(middle)


def _zero(curve: Curve, places: Array, index: int) -> float:
    first, last = places[index : index + 2].tolist()
    try:
        share = brentq(lambda share: curve.point(first + share * (last - first))[1], 0, 1, xtol=1e-14, disp=False)
    except ValueError:  # The zero is on the end, or the curve has no value on the way.
        share = 1.0
    return float(first + share * (last - first))
