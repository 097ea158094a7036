"""Lines, markers and labels in pixels, shared by the stage, the graphs and the timeline."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from pyqtgraph.functions import create_qpolygonf, ndarray_from_qpolygonf
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QPaintEngine, QPainter, QPen, QPixmap, QPolygonF
from PySide6.QtWidgets import QWidget

from odegui.solve.system import Array
from odegui.ui.widgets.theme import Theme, look

Dash = Literal["solid", "dash", "dot", "dashdot", "points"]
DASHES: tuple[Dash, ...] = ("solid", "dash", "dashdot", "dot")
_PATTERNS = {"dash": [3.0, 2.2], "dot": [0.1, 2.0], "dashdot": [4.5, 2.0, 0.1, 2.0]}
_FAR = 1e5
_LONGEST_THICK_LINE = 60_000
"""In pixels. A longer scribble is drawn one pixel thin, which Qt does a hundred times faster."""

_OUTLINES = {
    "diamond": [(0, -1.25), (1.1, 0), (0, 1.25), (-1.1, 0)],
    "square": [(-0.85, -0.85), (0.85, -0.85), (0.85, 0.85), (-0.85, 0.85)],
    "up": [(0, -1.25), (1.15, 0.85), (-1.15, 0.85)],
    "down": [(0, 1.25), (1.15, -0.85), (-1.15, -0.85)],
}
_EVENT_STYLES = (("diamond", "red"), ("square", "green"), ("circle", "purple"), ("up", "brown"), ("down", "sky"))


@dataclass(frozen=True)
class Lens:
    """From the coordinates of the data to those of a widget."""

    area: QRectF
    x_range: tuple[float, float]
    y_range: tuple[float, float]

    @cached_property
    def _map(self) -> tuple[float, float, float, float]:
        (left, right), (bottom, top), area = self.x_range, self.y_range, self.area
        return area.left(), area.width() / (right - left), area.top(), area.height() / (top - bottom)

    @property
    def scale(self) -> float:
        return self._map[1]

    def pixels(self, x: Array, y: Array) -> Array:
        """Indexed by point, then axis."""
        left, scale, top, rise = self._map
        points = np.empty((len(x), 2))
        with np.errstate(all="ignore"):
            points[:, 0] = left + (x - self.x_range[0]) * scale
            points[:, 1] = top + (self.y_range[1] - y) * rise
        return points.clip(-_FAR, _FAR, out=points)

    def point(self, x: float, y: float) -> QPointF:
        left, scale, top, rise = self._map
        across, down = left + (x - self.x_range[0]) * scale, top + (self.y_range[1] - y) * rise
        return QPointF(min(max(across, -_FAR), _FAR), min(max(down, -_FAR), _FAR))

    def value_at(self, position: QPointF) -> Array:
        bottom, top = self.y_range
        up = top - (position.y() - self.area.top()) / self.area.height() * (top - bottom)
        return np.array([self.x_at(position.x()), up])

    def x_at(self, across: float) -> float:
        return self.x_range[0] + (across - self.area.left()) / self.scale


def blank_picture(widget: QWidget, colour: QColor | None = None) -> QPixmap:
    """As large and as sharp as the widget."""
    ratio = widget.devicePixelRatioF()
    picture = QPixmap(widget.size() * ratio)
    picture.setDevicePixelRatio(ratio)
    picture.fill(colour or Qt.GlobalColor.transparent)
    return picture


def line_icon(colour: str, dash: Dash) -> QIcon:
    picture = QPixmap(96, 48)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(pen(look.colour(colour), 10, dash))
        painter.drawLine(6, 24, 90, 24)
    return QIcon(picture)


def event_style(index: int, missed: bool = False) -> tuple[str, str]:
    """The marker and colour of a model's event."""
    return ("cross", "alert") if missed else _EVENT_STYLES[index % len(_EVENT_STYLES)]


def pen(colour: QColor, width: float, dash: Dash = "solid") -> QPen:
    """Shared, so it must not be changed."""
    return _pen(colour.rgba(), width, dash)


@lru_cache(maxsize=2000)
def _pen(rgba: int, width: float, dash: Dash) -> QPen:
    made = QPen(QColor.fromRgba(rgba), width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)
    if dash in _PATTERNS:
        made.setDashPattern(_PATTERNS[dash])
    return made


def _polygon(points: Array) -> QPolygonF:
    polygon: QPolygonF = create_qpolygonf(len(points))
    if len(points):
        ndarray_from_qpolygonf(polygon)[:] = points
    return polygon


def distinct(points: Array, spacing: float) -> NDArray[np.intp]:
    """Indices of one drawable point in each square of that size, in their own order."""
    drawable = np.flatnonzero((np.abs(points) < _FAR).all(axis=1))
    cells = np.floor(points[drawable] / spacing)
    return drawable[np.sort(np.unique(cells[:, 0] * 1e6 + cells[:, 1], return_index=True)[1])]


def _firsts(counts: Array) -> NDArray[np.bool_]:
    """Where a rising count reaches a new whole number."""
    whole = np.floor(counts)
    return np.concatenate([[True], whole[1:] != whole[:-1]])


def outline_of(points: Array) -> NDArray[np.intp]:
    """Indices of the few points that draw the same line to a fraction of a pixel. Qt's cost goes by their number."""
    if len(points) < 4:
        return np.arange(len(points))
    z = points[:, 0] + 1j * points[:, 1]
    lengths = np.abs(z[1:] - z[:-1])
    apart = _firsts(np.concatenate([[0.0], lengths.cumsum()]) / 1.5)
    apart[:-1] |= lengths > 1.5
    apart[-1] = True
    kept = np.flatnonzero(apart)
    moves = z[kept[1:]] - z[kept[:-1]]
    sizes, turns = np.abs(moves), np.abs(np.angle(moves[1:] * moves[:-1].conj()))
    # A chord of length L over a turn of a strays by L a / 8.
    bends = np.sqrt(turns * (sizes[1:] + sizes[:-1]) / 2)
    needed = _firsts(np.concatenate([[0.0], bends.cumsum()]) / 1.1) | np.append(False, turns > 0.3)
    return np.append(kept[:-1][needed], kept[-1])


def draw_segments(painter: QPainter, starts: Array, ends: Array, colour: QColor, width: float) -> None:
    """Qt draws separate square-capped lines ten times faster than a thick polyline. The colour must be opaque."""
    lines = PrimitiveArray(QLineF, 4)
    lines.resize(len(starts))
    if len(starts):
        numbers = lines.ndarray()
        numbers[:, :2], numbers[:, 2:] = starts, ends
        painter.setPen(square_pen(colour.rgba(), width))
        painter.drawLines(*lines.drawargs())


@lru_cache(maxsize=2000)
def square_pen(rgba: int, width: float) -> QPen:
    return QPen(QColor.fromRgba(rgba), width)


def draw_line(painter: QPainter, points: Array, colour: QColor, width: float, dash: Dash = "solid") -> None:
    """With gaps where there is no value."""
    if dash == "points":
        painter.setPen(pen(colour, 2.2 * width))
        painter.drawPoints(_polygon(points[distinct(points, width)]))
        return
    defined = np.isfinite(points[:, 0] + points[:, 1])
    runs = (
        [points] if defined.all() else np.split(points, np.flatnonzero(np.diff(defined)) + 1)[int(not defined[0]) :: 2]
    )
    runs = [run[outline_of(run)] for run in runs]
    crowded = sum(np.minimum(np.abs(run[1:] - run[:-1]), 3000).sum() for run in runs) > _LONGEST_THICK_LINE
    for run in runs:
        if crowded or dash != "solid":
            painter.setPen(pen(colour, 0) if crowded else pen(colour, width, dash))
            painter.drawPolyline(_polygon(run))
        else:
            draw_segments(painter, run[:-1], run[1:], colour, width)


def draw_grid_lines(painter: QPainter, lens: Lens, xs: list[float], ys: list[float]) -> None:
    area, colour = lens.area.toRect(), look.colour("grid")
    for x in xs:
        painter.fillRect(round(lens.point(x, 0).x()), area.top(), 1, area.height(), colour)
    for y in ys:
        painter.fillRect(area.left(), round(lens.point(0, y).y()), area.width(), 1, colour)


def draw_marker(painter: QPainter, at: QPointF, shape: str, colour: QColor, radius: float) -> None:
    if painter.paintEngine().type() == QPaintEngine.Type.Raster:
        reach = math.ceil(1.3 * radius + 2)
        stamp = _stamp(shape, colour.rgba(), radius, reach, painter.deviceTransform().m11(), look.theme)
        painter.drawPixmap(at - QPointF(reach, reach), stamp)
    else:
        _outline_marker(painter, at, shape, colour, radius)


@lru_cache(maxsize=500)
def _stamp(shape: str, rgba: int, radius: float, reach: int, sharpness: float, theme: Theme) -> QPixmap:
    picture = QPixmap(QSize(2 * reach, 2 * reach) * sharpness)
    picture.setDevicePixelRatio(sharpness)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        _outline_marker(painter, QPointF(reach, reach), shape, QColor.fromRgba(rgba), radius)
    return picture


def _outline_marker(painter: QPainter, at: QPointF, shape: str, colour: QColor, radius: float) -> None:
    if shape == "cross":
        for line in (pen(look.colour("card"), radius * 0.95), pen(colour, radius * 0.5)):
            painter.setPen(line)
            for way in (QPointF(radius, radius), QPointF(radius, -radius)):
                painter.drawLine(at - way, at + way)
        return
    painter.setPen(pen(look.colour("card"), 1.2))
    painter.setBrush(colour)
    if shape in _OUTLINES:
        painter.drawPolygon([at + QPointF(x, y) * radius for x, y in _OUTLINES[shape]])
    else:
        painter.drawEllipse(at, radius, radius)


def draw_choice(painter: QPainter, at: QPointF) -> None:
    """The ring round the chosen event."""
    painter.setPen(pen(look.colour("ink"), 2))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawEllipse(at, 0.8 * look.em, 0.8 * look.em)


def draw_grip(painter: QPainter, at: QPointF, active: bool) -> None:
    """What marks a thing that can be dragged."""
    radius = look.em * (0.8 if active else 0.6)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(pen(look.colour("card"), 5))
    painter.drawEllipse(at, radius, radius)
    painter.setBrush(look.colour("accent", 0.45 if active else 0.15))
    painter.setPen(pen(look.colour("accent"), 2.5))
    painter.drawEllipse(at, radius, radius)


def nearest(points: Array, position: QPointF, reach: float = 0.8) -> int | None:
    """The point that a click there means, if any is within `reach` ems."""
    gaps = np.nan_to_num(np.hypot(points[:, 0] - position.x(), points[:, 1] - position.y()), nan=math.inf)
    return int(gaps.argmin()) if len(gaps) and gaps.min() <= reach * look.em else None
