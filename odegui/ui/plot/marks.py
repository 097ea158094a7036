"""Marks: all that a picture is made of, in pixels. An `ItemPool` hands each to the item that draws it."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Protocol

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QBrush, QColor, QFont, QFontMetricsF, QGradient, QPainter, QPen, QPolygonF

from odegui.arrays import Array
from odegui.ui.plot.lens import FAR
from odegui.ui.plot.lines import as_complex, cut_to, distinct, outline_of
from odegui.ui.widgets.theme import look
from odegui.viewing.overlay import Dash

Fill = QColor | QGradient | QBrush | Qt.BrushStyle
NO_FILL, NO_PEN = Qt.BrushStyle.NoBrush, QPen(Qt.PenStyle.NoPen)
CENTRED = Qt.AlignmentFlag.AlignCenter
LEFT, RIGHT = (Qt.AlignmentFlag.AlignVCenter | it for it in (Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight))
_UNCLIPPED = int(Qt.TextFlag.TextDontClip)
_PATTERNS = {"dash": [3.0, 2.2], "dot": [0.1, 2.0], "dashdot": [4.5, 2.0, 0.1, 2.0]}
_LEAST_ROUND_DOT = 2.5
"""Pixels. A smaller dot looks the same as a square, which Qt draws many times faster."""


class Mark(Protocol):
    def bounds(self) -> QRectF: ...

    def paint(self, painter: QPainter) -> None: ...


def paint_all(painter: QPainter, marks: Iterable[Mark]) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for mark in marks:
        mark.paint(painter)


def pen(colour: QColor, width: float, dash: Dash = "solid") -> QPen:
    """A round pen. It is shared, so it must not be changed."""
    return _pen(colour.rgba(), width, dash)


@lru_cache(maxsize=2000)
def _pen(rgba: int, width: float, dash: Dash) -> QPen:
    made = QPen(QColor.fromRgba(rgba), width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)
    if dash in _PATTERNS:
        made.setDashPattern(_PATTERNS[dash])
    return made


def text_size(text: str, scale: float = 1.0, bold: bool = False) -> QSizeF:
    return _text_size(text, scale, bold, look.em)


@lru_cache(maxsize=2000)
def _text_size(text: str, scale: float, bold: bool, em: int) -> QSizeF:
    return QFontMetricsF(look.font(scale, bold)).size(0, text)


def elided(text: str, font: QFont, width: float) -> str:
    return QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, width)


def _grown(box: QRectF, reach: float) -> QRectF:
    return box.adjusted(-reach, -reach, reach, reach)


def _reach_of(edge: QPen | None) -> float:
    return 1 + edge.widthF() if edge else 1


def bounds_of(points: Array, reach: float) -> QRectF:
    """Of those that have a place, and so many pixels all round."""
    left, top = np.fmin.reduce(points, initial=FAR).tolist()
    right, bottom = np.fmax.reduce(points, initial=-FAR).tolist()
    return _grown(QRectF(left, top, right - left, bottom - top), reach) if left <= right else QRectF()


@dataclass(eq=False)
class Line:
    """Through a few points. A `Stroke` is for many."""

    points: Sequence[QPointF]
    pen: QPen

    def bounds(self) -> QRectF:
        return _grown(QPolygonF(self.points).boundingRect(), self.pen.widthF() + 1)

    def paint(self, painter: QPainter) -> None:
        painter.setPen(self.pen)
        painter.drawPolyline(self.points)


class Rule(Line):
    """A level or upright line across a whole view."""


def upright_rule(area: QRectF, x: float, style: QPen) -> list[Mark]:
    """None if it is out of sight."""
    is_in_sight = area.left() - 1 <= x <= area.right() + 1
    return [Rule([QPointF(x, area.top()), QPointF(x, area.bottom())], style)] if is_in_sight else []


def level_rule(area: QRectF, y: float, style: QPen) -> list[Mark]:
    is_in_sight = area.top() - 1 <= y <= area.bottom() + 1
    return [Rule([QPointF(area.left(), y), QPointF(area.right(), y)], style)] if is_in_sight else []


@dataclass(eq=False)
class Stroke:
    """A line through any number of points, which may lie far out of sight. It has a gap at each NaN."""

    points: Array
    colour: QColor
    width: float
    dash: Dash = "solid"
    length_before: float = 0.0
    """That of the line which it continues, so that its dashes fall in step."""
    line_count: int = 1
    """How many lines it stands for."""
    is_lean: bool = False
    """Whether all of it is known to be in sight, with no point to spare."""

    def part_in(self, sight: QRectF) -> Array:
        """The few points that draw what can be seen of it."""
        return self.points if self.is_lean else cut_to(self.points[outline_of(self.points)], sight)

    @property
    def pen(self) -> QPen:
        own = QPen(pen(self.colour, self.width, self.dash))
        if self.dash != "solid":
            own.setDashOffset(self.length_before / self.width)
        return own

    def bounds(self) -> QRectF:
        return bounds_of(self.points, self.width + 1)

    def paint(self, painter: QPainter) -> None:
        points = self.part_in(_grown(QRectF(painter.window()), look.em))
        painter.strokePath(pg.arrayToQPath(*points.T, connect="finite"), self.pen)


@dataclass(eq=False)
class Polygon:
    points: Sequence[QPointF]
    fill: Fill
    pen: QPen | None = None

    def bounds(self) -> QRectF:
        return _grown(QPolygonF(self.points).boundingRect(), _reach_of(self.pen))

    def paint(self, painter: QPainter) -> None:
        painter.setPen(self.pen or NO_PEN)
        painter.setBrush(self.fill)
        painter.drawPolygon(self.points)


@dataclass(eq=False)
class Circle:
    at: QPointF
    radius: float
    fill: Fill = NO_FILL
    pen: QPen | None = None
    span: tuple[float, float] | None = None
    """Makes it a wedge: the angle at which that starts, and how far it turns anticlockwise."""

    def bounds(self) -> QRectF:
        return _grown(QRectF(self.at, self.at), self.radius + _reach_of(self.pen))

    def paint(self, painter: QPainter) -> None:
        painter.setBrush(self.fill)
        painter.setPen(NO_PEN if self.span else self.pen or NO_PEN)
        if self.span is None:
            painter.drawEllipse(self.at, self.radius, self.radius)
            return
        box, angles = _grown(QRectF(self.at, self.at), self.radius), [round(16 * math.degrees(x)) for x in self.span]
        painter.drawPie(box, *angles)
        painter.setPen(self.pen or NO_PEN)
        painter.drawArc(box, *angles)


@dataclass(eq=False)
class Panel:
    box: QRectF
    fill: Fill = NO_FILL
    pen: QPen | None = None
    rounding: float = 0.0

    def bounds(self) -> QRectF:
        return _grown(self.box.normalized(), _reach_of(self.pen))

    def paint(self, painter: QPainter) -> None:
        if not (self.pen or self.rounding):  # Whole pixels are filled many times faster.
            painter.fillRect(self.box.toRect(), self.fill)
            return
        painter.setPen(self.pen or NO_PEN)
        painter.setBrush(self.fill)
        painter.drawRoundedRect(self.box, self.rounding, self.rounding)


@dataclass(eq=False)
class Label:
    box: QRectF
    text: str
    colour: QColor
    font: QFont
    flags: int = CENTRED
    backing: QColor | None = None

    def bounds(self) -> QRectF:
        return _grown(self.box, 3)

    def paint(self, painter: QPainter) -> None:
        if self.backing:
            painter.fillRect(self.box.toRect(), self.backing)
        painter.setFont(self.font)
        painter.setPen(self.colour)
        painter.drawText(self.box, int(self.flags) | _UNCLIPPED, self.text)


@dataclass(eq=False)
class Dots:
    """Up to a million plain dots, which must lie in or near the picture."""

    points: Array
    colour: QColor
    size: float
    is_smooth: bool = True
    """Without that, round dots are drawn three times as fast."""

    def bounds(self) -> QRectF:
        return bounds_of(self.points, self.size)

    def paint(self, painter: QPainter) -> None:
        if not len(self.points):
            return
        is_round = self.size >= _LEAST_ROUND_DOT
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, is_round and self.is_smooth)
        painter.setPen(pen(self.colour, self.size) if is_round else QPen(self.colour, round(self.size)))
        painter.drawPoints(pg.functions.arrayToQPolygonF(*self.points.T))  # drawPointsNp crashes PySide 6.8.
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)


def line(points: Array, colour: QColor, width: float, dash: Dash = "solid") -> Mark:
    """A stroke, or else only its points. Crowded ones are smaller, so that they do not run into a thick line."""
    if dash != "points":
        return Stroke(points, colour, width, dash)
    spacing = np.abs(np.diff(as_complex(points[np.isfinite(points).all(axis=1)])))
    size = float(np.clip(0.75 * np.median(spacing), 0.9 * width, 2.2 * width)) if len(spacing) else 2.2 * width
    return Dots(points[distinct(points, size / 3)], colour, size)
