"""Pens, markers and grips, shared by the stage, the graphs and the timeline."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QLinearGradient, QPaintEngine, QPainter, QPen, QPixmap
from PySide6.QtWidgets import QWidget

from odegui.lab.overlay import Dash
from odegui.solve.system import Array, Vector
from odegui.steady.search import Equilibrium
from odegui.ui.drawing.lens import FAR, Lens
from odegui.ui.widgets.theme import Theme, look

GHOST_STRENGTH = 0.6
"""How much of its colour a pinned run keeps."""
_PATTERNS = {"dash": [3.0, 2.2], "dot": [0.1, 2.0], "dashdot": [4.5, 2.0, 0.1, 2.0]}
_OUTLINES = {
    "diamond": [(0, -1.25), (1.1, 0), (0, 1.25), (-1.1, 0)],
    "square": [(-0.85, -0.85), (0.85, -0.85), (0.85, 0.85), (-0.85, 0.85)],
    "up": [(0, -1.25), (1.15, 0.85), (-1.15, 0.85)],
    "down": [(0, 1.25), (1.15, -0.85), (-1.15, -0.85)],
}
_RINGS = ("ring", "hollow", "half", "dotted")
_EVENT_STYLES = (("diamond", "red"), ("square", "green"), ("circle", "purple"), ("up", "brown"), ("down", "sky"))


def blank_picture(widget: QWidget, colour: QColor | None = None) -> QPixmap:
    """An empty picture that is as large and as sharp as the widget."""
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
        painter.setPen(pen(look.colour(colour), 16, "dot") if dash == "points" else pen(look.colour(colour), 10, dash))
        painter.drawLine(6, 24, 90, 24)
    return QIcon(picture)


def event_style(index: int, missed: bool = False) -> tuple[str, str]:
    """The marker and colour of a model's event."""
    return ("cross", "alert") if missed else _EVENT_STYLES[index % len(_EVENT_STYLES)]


def equilibrium_marker(equilibrium: Equilibrium) -> str:
    """Full if it attracts, and hollow if it repels. A saddle is half of each, and any other has a dot in its ring."""
    if equilibrium.kind == "saddle":
        return "half"
    return {"stable": "circle", "unstable": "hollow", "marginal": "dotted"}[equilibrium.stability]


def pen(colour: QColor, width: float, dash: Dash = "solid") -> QPen:
    """A round pen. It is shared, so it must not be changed."""
    return _pen(colour.rgba(), width, dash)


@lru_cache(maxsize=2000)
def _pen(rgba: int, width: float, dash: Dash) -> QPen:
    made = QPen(QColor.fromRgba(rgba), width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)
    if dash in _PATTERNS:
        made.setDashPattern(_PATTERNS[dash])
    return made


@lru_cache(maxsize=2000)
def square_pen(rgba: int, width: float) -> QPen:
    return QPen(QColor.fromRgba(rgba), width)


def draw_grid_lines(painter: QPainter, lens: Lens, xs: Sequence[float], ys: Sequence[float]) -> None:
    area, colour = lens.area.toRect(), look.colour("grid")
    for x in xs:
        painter.fillRect(round(lens.across(x)), area.top(), 1, area.height(), colour)
    for y in ys:
        painter.fillRect(area.left(), round(lens.down(y)), area.width(), 1, colour)


def draw_marker(painter: QPainter, at: QPointF, shape: str, colour: QColor, radius: float) -> None:
    if abs(at.x()) + abs(at.y()) < FAR:
        draw_markers(painter, [(at.x(), at.y())], shape, colour, radius)


def draw_markers(painter: QPainter, points: Iterable[Vector], shape: str, colour: QColor, radius: float) -> None:
    """The points must lie in or near the picture."""
    if painter.paintEngine().type() != QPaintEngine.Type.Raster:
        for x, y in points:
            _outline_marker(painter, QPointF(x, y), shape, colour, radius)
        return
    reach = math.ceil(1.3 * radius + 2)
    stamp = _stamp(shape, colour.rgba(), radius, reach, painter.deviceTransform().m11(), look.theme)
    for x, y in points:
        painter.drawPixmap(QPointF(x - reach, y - reach), stamp)


def draw_beads(
    painter: QPainter, points: Array, colours: Sequence[QColor], shades: NDArray[np.int_], radius: float
) -> None:
    """Thousands of small discs in one call, each in the colour of its shade. They must lie in or near the picture."""
    if painter.paintEngine().type() != QPaintEngine.Type.Raster:
        painter.setPen(Qt.PenStyle.NoPen)
        for (x, y), shade in zip(points.tolist(), shades.tolist(), strict=True):
            painter.setBrush(colours[shade])
            painter.drawEllipse(QPointF(x, y), radius, radius)
    elif len(points):
        sharpness = painter.deviceTransform().m11()
        sheet = _sheet_of_beads(tuple(each.rgba() for each in colours), radius * sharpness)
        side, fragments = sheet.height(), PrimitiveArray(QPainter.PixmapFragment, 10)
        fragments.resize(len(points))
        # A fragment has its middle, its square on the sheet, its scales, its angle and its opacity.
        numbers = fragments.ndarray()
        numbers[:] = 0, 0, 0, 0, side, side, 1 / sharpness, 1 / sharpness, 0, 1
        numbers[:, :2], numbers[:, 2] = np.round(points * sharpness) / sharpness, shades * side
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.drawPixmapFragments(*fragments.drawargs(), sheet)  # type: ignore[call-arg]
        painter.restore()


@lru_cache(maxsize=16)
def _sheet_of_beads(rgbas: tuple[int, ...], radius: float) -> QPixmap:
    side = 2 * math.ceil(radius + 0.5)
    sheet = QPixmap(side * len(rgbas), side)
    sheet.fill(Qt.GlobalColor.transparent)
    with QPainter(sheet) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        for place, rgba in enumerate(rgbas):
            painter.setBrush(QColor.fromRgba(rgba))
            painter.drawEllipse(QPointF((place + 0.5) * side, side / 2), radius, radius)
    return sheet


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
    if shape == "tick":
        painter.setPen(pen(colour, radius / 2))
        painter.drawLine(at - QPointF(0, radius), at + QPointF(0, radius))
        return
    if shape == "cross":
        for line in (pen(look.colour("card"), radius * 0.95), pen(colour, radius * 0.5)):
            painter.setPen(line)
            for way in (QPointF(radius, radius), QPointF(radius, -radius)):
                painter.drawLine(at - way, at + way)
        return
    if shape in _RINGS:
        _outline_ring(painter, at, shape, colour, radius)
        return
    painter.setPen(pen(look.colour("card"), 1.2))
    painter.setBrush(colour)
    if shape in _OUTLINES:
        painter.drawPolygon([at + QPointF(x, y) * radius for x, y in _OUTLINES[shape]])
    else:
        painter.drawEllipse(at, radius, radius)


def _outline_ring(painter: QPainter, at: QPointF, shape: str, colour: QColor, radius: float) -> None:
    """A plain ring lets what is behind it show, and has a pale edge so that it stands out from any colour."""
    radius *= 0.88
    painter.setBrush(Qt.BrushStyle.NoBrush if shape == "ring" else look.colour("card"))
    for line in (pen(look.colour("card"), 0.7 * radius), pen(colour, 0.33 * radius)):
        painter.setPen(line)
        painter.drawEllipse(at, radius, radius)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    if shape == "half":
        painter.drawPie(QRectF(at - QPointF(radius, radius), at + QPointF(radius, radius)), 90 * 16, 180 * 16)
    elif shape == "dotted":
        painter.drawEllipse(at, 0.35 * radius, 0.35 * radius)


def draw_colour_scale(painter: QPainter, area: QRectF, strength: float = 1.0) -> None:
    ramp = QLinearGradient(area.topLeft(), area.topRight())
    for share in np.linspace(0, 1, 13).tolist():
        ramp.setColorAt(share, look.faded(share, strength))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(ramp)
    painter.drawRoundedRect(area, 4, 4)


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


def draw_note(painter: QPainter, area: QRectF, text: str) -> None:
    """A sentence along the top of an area, which tells what to do next."""
    flags = Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap
    painter.setFont(look.font(bold=True))
    box = painter.boundingRect(area.adjusted(look.em, look.em / 2, -look.em, 0), flags, text)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(look.colour("accent"))
    painter.drawRoundedRect(box.adjusted(-look.em / 2, -3, look.em / 2, 3), 6, 6)
    painter.setPen(look.colour("on_accent"))
    painter.drawText(box, flags, text)
