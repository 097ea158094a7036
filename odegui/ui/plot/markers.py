"""Markers, and the outlines that tell their kinds apart without colour."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPainterPath, QPainterPathStroker, QPen, QTransform

from odegui.arrays import Array
from odegui.ui.plot.lens import FAR
from odegui.ui.plot.marks import NO_PEN, bounds_of, pen
from odegui.ui.widgets.theme import look

_SIZE = 3.2
"""The side of a marker's square, in its radii. That leaves room for its tips and its pale edge."""
_CORNERS = {
    "diamond": [(0, -1.25), (1.1, 0), (0, 1.25), (-1.1, 0)],
    "square": [(-0.85, -0.85), (0.85, -0.85), (0.85, 0.85), (-0.85, 0.85)],
    "up": [(0, -1.25), (1.15, 0.85), (-1.15, 0.85)],
    "down": [(0, 1.25), (1.15, -0.85), (-1.15, -0.85)],
}
_BARS = {"tick": [(0, 1)], "cross": [(1, 1), (1, -1)]}
_RINGS = ("ring", "hollow", "half", "dotted")
_WITHOUT_EDGE = ("tick", "bead")


class Style(NamedTuple):
    """As a ScatterPlotItem takes it. That knows a style again by its parts, so these are shared."""

    symbol: QPainterPath
    size: float
    pen: QPen
    brush: QBrush


@lru_cache
def _symbol(shape: str) -> QPainterPath:
    path = QPainterPath()
    if shape in _CORNERS:
        path.addPolygon([QPointF(*corner) for corner in _CORNERS[shape]])
        path.closeSubpath()
    elif shape in _BARS:
        for end in _BARS[shape]:
            path.moveTo(-QPointF(*end))
            path.lineTo(QPointF(*end))
        # Qt outlines a path to within a fraction of one unit, which is too coarse for a small one.
        hundredfold = QTransform.fromScale(100, 100).map(path)
        outline = QPainterPathStroker(pen(QColor(), 70 if shape == "cross" else 50))
        path = QTransform.fromScale(0.01, 0.01).map(outline.createStroke(hundredfold).simplified())
    elif shape in _RINGS:
        path.addEllipse(QPointF(), 1.1, 1.1)
        hole = QRectF(-0.66, -0.66, 1.32, 1.32)
        path.arcMoveTo(hole, 90)
        path.arcTo(hole, 90, -180 if shape == "half" else -360)
        path.closeSubpath()
        if shape == "dotted":
            path.addEllipse(QPointF(), 0.38, 0.38)
    else:
        path.addEllipse(QPointF(), 1, 1)
    return QTransform.fromScale(1 / _SIZE, 1 / _SIZE).map(path)


@lru_cache(maxsize=1000)
def _style(shape: str, rgba: int, radius: float, edge_rgba: int) -> Style:
    size = _SIZE * radius
    edge = QPen(QColor.fromRgba(edge_rgba), 1.1 / size, j=Qt.PenJoinStyle.RoundJoin)
    return Style(_symbol(shape), size, NO_PEN if shape in _WITHOUT_EDGE else edge, QBrush(QColor.fromRgba(rgba)))


@dataclass(eq=False)
class Markers:
    """One shape at any number of points. A point that is NaN has none."""

    points: Array
    shape: str
    colour: QColor
    radius: float

    def __post_init__(self) -> None:
        self.style = _style(self.shape, self.colour.rgba(), self.radius, look.colour("card").rgba())

    def bounds(self) -> QRectF:
        return bounds_of(self.points, self.style.size)

    def paint(self, painter: QPainter) -> None:
        symbol, size, edge, brush = self.style
        painter.setPen(edge)
        painter.setBrush(brush)
        before = painter.transform()
        for x, y in self.points[(np.abs(self.points) < FAR).all(axis=1)].tolist():
            painter.setTransform(QTransform(size, 0, 0, size, x, y) * before)
            painter.drawPath(symbol)
        painter.setTransform(before)


def marker(at: QPointF, shape: str, colour: QColor, radius: float) -> list[Markers]:
    """Only a plain ring lets what is behind it show."""
    points = np.array([at.toTuple()])
    behind = [Markers(points, "bead", look.colour("card"), radius)] if shape in _RINGS[1:] else []
    return [*behind, Markers(points, shape, colour, radius)]
