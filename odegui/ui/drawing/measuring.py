"""Find places on a graph's curves: the one under the pointer, and the peaks, zeros and events that cursors snap to."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF

from odegui.arrays import nearest_on_chords
from odegui.model.format.schema import Cursor
from odegui.ui.drawing.chart import Curve
from odegui.ui.drawing.chart_picture import ChartPicture
from odegui.ui.drawing.landmarks import Landmarks
from odegui.ui.plot.lens import Lens
from odegui.ui.plot.lines import as_complex
from odegui.ui.widgets.theme import look
from odegui.viewing.shown import Moment

_SNAP = 0.6
"""Ems within which a cursor snaps."""


@dataclass(frozen=True)
class Spot:
    """A place on a curve."""

    curve: Curve
    along: float
    distance: float
    """From the pointer, in pixels."""


class Measurer:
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
        shares, distances = nearest_on_chords(offsets[:-1], offsets[1:])
        distances[np.isnan(distances)] = math.inf
        index = int(distances.round().argmin())
        first, last = trace.along[index : index + 2].tolist()
        return Spot(curve, first + float(np.nan_to_num(shares[index])) * (last - first), float(distances[index]))

    def snapped(self, curve: Curve, along: float) -> Cursor:
        """A cursor on the nearest event, or else peak, trough or zero, if one is close. Otherwise on the place."""
        landmarks, near = Landmarks(curve, self._picture.chart.marks), []
        for kind, places in landmarks.rough_places.items():
            if count := self._moment.count(places):
                index = int(np.abs(places[:count] - along).argmin())
                away = self._lens.point(*curve.point(places.item(index))) - self._lens.point(*curve.point(along))
                distance = abs(away.x()) if curve.along is curve.x else away.manhattanLength()
                if distance <= _SNAP * look.em:
                    near.append((0 if kind == "event" else distance, f"{kind} {index + 1}"))
        return min(near)[1] if near else along

    def first_cursors(self, curve: Curve) -> tuple[Cursor, ...]:
        """Cursors on the first two peaks in sight, which gives a period at once, or else a third of the way apart."""
        first, last = self._lens.x.span if curve.along is curve.x else (-math.inf, math.inf)
        first, last = max(first, curve.along.item(0)), min(last, curve.along.item(-1))
        peaks = Landmarks(curve, ()).rough_places["peak"]
        in_sight = np.flatnonzero((peaks >= first) & (peaks <= last)).tolist()
        if len(in_sight) > 1:
            return tuple(f"peak {index + 1}" for index in in_sight[:2])
        return tuple(self.snapped(curve, first + share * (last - first)) for share in (1 / 3, 2 / 3))
