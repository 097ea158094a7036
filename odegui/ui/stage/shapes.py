"""How each kind of shape looks."""

import math
from collections.abc import Callable, Sequence

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QLinearGradient, QPainter, QPolygonF, QRadialGradient, QTransform

from odegui.lab.overlay import Dash
from odegui.model.format.shape_kinds import ShapeKind
from odegui.scene.staging import Shape
from odegui.ui.drawing.lens import Lens
from odegui.ui.drawing.lines import distinct, draw_line, draw_segments
from odegui.ui.drawing.paint import (
    draw_marker,
    draw_markers,
    pen,
)
from odegui.ui.widgets.theme import look

_LARGEST = 20_000.0
_SHADED_FROM = 8
_COILS = 8
_ARROWHEAD = QPolygonF([QPointF(0, 0), QPointF(-1.1, 0.6), QPointF(-1.1, -0.6)])
_CRAFT = QPolygonF([QPointF(1.2, 0), QPointF(-0.9, 0.8), QPointF(-0.45, 0), QPointF(-0.9, -0.8)])


def radius_of(shape: Shape, lens: Lens) -> float:
    """In pixels. Nothing gets too small to be seen, and a shape with no size is as large as a letter."""
    if not shape.size:
        return look.em * shape.style.traits.usual_radius
    return min(max(abs(shape.size) * lens.scale, look.em * 0.24), _LARGEST)


def width_of(shape: Shape, lens: Lens) -> float:
    return min(max(abs(shape.size) * lens.scale, look.em / 6), _LARGEST) if shape.size else look.em / 4


def draw_shape(painter: QPainter, lens: Lens, shape: Shape, colour: QColor | None = None) -> None:
    PAINTERS[shape.style.kind](painter, lens, shape, colour or look.colour(shape.style.colour))


def span_of(shape: Shape, lens: Lens) -> QLineF:
    return QLineF(lens.point(shape.x, shape.y), lens.point(shape.to_x, shape.to_y))


def anchor_of(shape: Shape, lens: Lens) -> QPointF:
    """What its label stands beside."""
    if "to" in shape.style.traits.keys:
        return lens.point(shape.to_x, shape.to_y)
    at = lens.point(shape.x, shape.y)
    if shape.outline is None and shape.style.span:
        middle = sum(shape.span) / 2
        return at + QPointF(math.cos(middle), -math.sin(middle)) * radius_of(shape, lens)
    return at


def draw_flat(painter: QPainter, lens: Lens, shapes: Sequence[Shape], colour: QColor, wider: float = 0) -> None:
    """Draw shapes as a silhouette, which is quick. Rods and balls can be so many pixels `wider`."""
    for shape in shapes:
        if shape.style.kind == "rod":
            painter.setPen(pen(colour, width_of(shape, lens) + wider))
            painter.drawLine(span_of(shape, lens))
        elif shape.style.kind == "disc":
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour)
            painter.drawEllipse(lens.point(shape.x, shape.y), *[radius_of(shape, lens) + wider / 2] * 2)
        else:
            draw_shape(painter, lens, shape, colour)


def draw_poses(painter: QPainter, lens: Lens, poses: Sequence[Shape], colour: QColor | None = None) -> None:
    """One shape in many places. Small ones of one size, the usual case, are drawn in bulk."""
    first, places = poses[0], np.array([(each.x, each.y, each.to_x, each.to_y, each.size) for each in poses]).T
    style, points, colour = first.style, lens.pixels(places[0], places[1]), colour or look.colour(first.style.colour)
    is_plain = not np.ptp(places[4]) and not style.dashed
    if is_plain and style.kind == "rod" and (width := width_of(first, lens)) < _SHADED_FROM:
        draw_segments(painter, points, lens.pixels(places[2], places[3]), colour, width)
    elif is_plain and style.kind in ("disc", "square") and (radius := radius_of(first, lens)) < _SHADED_FROM:
        for x, y in points.tolist():
            draw_marker(painter, QPointF(x, y), style.kind, colour, round(2 * radius + 1) / 2)
    else:
        for shape in poses:
            draw_shape(painter, lens, shape, colour)


def draw_halo(painter: QPainter, at: QPointF, radius: float, colour: str) -> None:
    """Draws the eye to something that is small against the scene."""
    glow = QRadialGradient(at, radius)
    glow.setColorAt(0.3, look.colour(colour, 0.4))
    glow.setColorAt(1, look.colour(colour, 0))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(glow)
    painter.drawEllipse(at, radius, radius)


def _use_shading(painter: QPainter, at: QPointF, radius: float, colour: QColor) -> None:
    if radius < _SHADED_FROM:
        painter.setBrush(colour)
        painter.setPen(Qt.PenStyle.NoPen)
    else:
        light = QRadialGradient(at - QPointF(radius, radius) * 0.35, radius * 1.5)
        light.setColorAt(0, colour.lighter(135))
        light.setColorAt(1, colour.darker(112))
        painter.setBrush(light)
        painter.setPen(pen(colour.darker(135), 1))


def _disc(painter: QPainter, lens: Lens, shape: Shape, colour: QColor) -> None:
    at, radius = lens.point(shape.x, shape.y), radius_of(shape, lens)
    _use_shading(painter, at, radius, colour)
    painter.drawEllipse(at, radius, radius)


def _square(painter: QPainter, lens: Lens, shape: Shape, colour: QColor) -> None:
    at, radius = lens.point(shape.x, shape.y), radius_of(shape, lens)
    _use_shading(painter, at, radius, colour)
    corner = QPointF(radius, radius)
    painter.drawRoundedRect(QRectF(at - corner, at + corner), radius / 5, radius / 5)


def _block(painter: QPainter, lens: Lens, shape: Shape, colour: QColor) -> None:
    half_length, angle = radius_of(shape, lens) / 2, math.degrees(math.remainder(shape.angle, math.tau))
    corner = QPointF(half_length, min(max(abs(shape.height) * lens.scale / 2, 1), _LARGEST))
    painter.save()
    painter.translate(lens.point(shape.x, shape.y))
    painter.rotate(-angle)
    _use_shading(painter, QPointF(), half_length, colour)
    painter.drawRoundedRect(QRectF(-corner, corner), corner.y() / 5, corner.y() / 5)
    painter.restore()


def _wall(painter: QPainter, lens: Lens, shape: Shape, colour: QColor) -> None:
    """A line with hatching on its right, as one walks from `at` to `to`."""
    line = span_of(shape, lens)
    start, way = complex(line.x1(), line.y1()), complex(line.dx(), line.dy()) / max(line.length(), 1e-9)
    feet = start + way * np.linspace(0, line.length(), min(2 + int(line.length() / (0.6 * look.em)), 2000))[1:]
    heads = feet + way * (-0.55 + 0.55j) * look.em
    starts, ends = (np.column_stack([z.real, z.imag]) for z in (feet, heads))
    draw_segments(painter, starts, ends, colour, look.em / 10)
    painter.setPen(pen(colour, look.em / 5))
    painter.drawLine(line)


def _arc(painter: QPainter, lens: Lens, shape: Shape, colour: QColor) -> None:
    """A wedge from the first angle to the second, anticlockwise from the x axis."""
    at, corner = lens.point(shape.x, shape.y), QPointF(1, 1) * radius_of(shape, lens)
    first, last = shape.span
    sweep = last - first if abs(last - first) <= math.tau else math.fmod(last - first, math.tau)
    first = math.remainder(first, math.tau)
    box, angles = QRectF(at - corner, at + corner), [round(16 * math.degrees(each)) for each in (first, sweep)]
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(_thinned(colour, 0.18))
    painter.drawPie(box, *angles)
    painter.setPen(pen(colour, look.em / 8))
    painter.drawArc(box, *angles)


def _thinned(colour: QColor, opacity: float) -> QColor:
    return QColor(colour.red(), colour.green(), colour.blue(), round(opacity * colour.alpha()))


def _curve(painter: QPainter, lens: Lens, shape: Shape, colour: QColor) -> None:
    assert shape.outline is not None
    width = width_of(shape, lens) if shape.size else look.em / 6
    draw_line(painter, lens.pixels(*shape.outline), colour, width, "dash" if shape.style.dashed else "solid")


def _profile(painter: QPainter, lens: Lens, shape: Shape, colour: QColor) -> None:
    """A line through the members, with a dot on each that has room for one."""
    assert shape.outline is not None
    points = lens.pixels(*shape.outline)
    draw_line(painter, points, colour, look.em / 7, "dash" if shape.style.dashed else "solid")
    room = abs(points[-1, 0] - points[0, 0]) / len(points)
    radius = radius_of(shape, lens) if shape.size else min(0.45 * look.em, 0.4 * room)
    if look.em / 7 < radius < 3 * look.em:
        draw_markers(painter, points[distinct(points, 1)].tolist(), "circle", colour, round(radius, 1))


def _polygon(painter: QPainter, lens: Lens, shape: Shape, colour: QColor) -> None:
    assert shape.outline is not None
    painter.setPen(pen(colour, look.em / 8, "dash" if shape.style.dashed else "solid"))
    painter.setBrush(_thinned(colour, 0.35))
    painter.drawPolygon([lens.point(x, y) for x, y in shape.outline.T.tolist()])


def _ring(painter: QPainter, lens: Lens, shape: Shape, colour: QColor) -> None:
    radius = radius_of(shape, lens)
    is_dashed = shape.style.dashed and radius < 3000  # Qt takes seconds over the dashes of a larger one.
    painter.setPen(pen(look.faded(shape.style.colour, 0.5), 1.5, "dash" if is_dashed else "solid"))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawEllipse(lens.point(shape.x, shape.y), radius, radius)


def _named_spot(painter: QPainter, lens: Lens, shape: Shape, colour: QColor) -> None:
    painter.setPen(pen(colour, 1.5))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawEllipse(lens.point(shape.x, shape.y), *[2.2 * radius_of(shape, lens)] * 2)


def _target(painter: QPainter, lens: Lens, shape: Shape, colour: QColor) -> None:
    at, radius = lens.point(shape.x, shape.y), radius_of(shape, lens)
    box = QRectF(at - QPointF(radius, radius), at + QPointF(radius, radius))
    painter.setPen(pen(colour, 1.2))
    painter.setBrush(look.colour("card"))
    painter.drawEllipse(box)
    painter.setBrush(colour)
    for quarter in (0, 2):
        painter.drawPie(box, quarter * 90 * 16, 90 * 16)


def _rod(painter: QPainter, lens: Lens, shape: Shape, colour: QColor) -> None:
    line, width = span_of(shape, lens), width_of(shape, lens)
    dash: Dash = "dash" if shape.style.dashed else "solid"
    layers = [pen(colour, width, dash)]
    if width > 7 and dash == "solid":
        layers = [pen(colour.darker(130), width), pen(colour, width - 2.5), pen(colour.lighter(112), width / 2.5)]
    for layer in layers:
        painter.setPen(layer)
        painter.drawLine(line)


def _spring(painter: QPainter, lens: Lens, shape: Shape, colour: QColor) -> None:
    """A coil seen a little from the side, with a straight end on both sides."""
    line, radius = span_of(shape, lens), radius_of(shape, lens)
    turn = np.linspace(0, 2 * math.pi * (_COILS + 0.5), 16 * _COILS)
    loop = min(0.35 * radius, 0.1 * line.length())
    along = 0.08 * line.length() + (0.84 * line.length() - 2 * loop) * turn / turn[-1] + loop * (1 - np.cos(turn))
    coil = np.concatenate([[0], along + 1j * radius * np.sin(turn), [line.length()]])
    coil = complex(line.x1(), line.y1()) + coil * np.exp(-1j * math.radians(line.angle()))
    points = np.column_stack([coil.real, coil.imag])
    draw_segments(painter, points[:-1], points[1:], colour, look.em / 7)


def _turned(at: QPointF, degrees: float, size: float, outline: QPolygonF) -> QPolygonF:
    return QTransform().translate(at.x(), at.y()).rotate(degrees).scale(size, size).map(outline)


def draw_arrow(painter: QPainter, line: QLineF, width: float, colour: QColor) -> None:
    head = min(3.2 * width, line.length())
    if head < 1:
        return
    painter.setPen(pen(colour, width))
    painter.drawLine(line.p1(), line.pointAt(1 - head / line.length()))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawPolygon(_turned(line.p2(), -line.angle(), head, _ARROWHEAD))


def _arrow(painter: QPainter, lens: Lens, shape: Shape, colour: QColor) -> None:
    draw_arrow(painter, span_of(shape, lens), width_of(shape, lens), colour)


def _craft(painter: QPainter, lens: Lens, shape: Shape, colour: QColor) -> None:
    at, radius = lens.point(shape.x, shape.y), radius_of(shape, lens)
    degrees = math.degrees(math.atan2(shape.y - shape.to_y, shape.to_x - shape.x))
    painter.setPen(pen(look.colour("card"), 1.2))
    painter.setBrush(colour)
    painter.drawPolygon(_turned(at, degrees, radius, _CRAFT))


def _ground(painter: QPainter, lens: Lens, shape: Shape, colour: QColor) -> None:
    area, top = lens.area, lens.down(shape.y)
    below = QRectF(QPointF(area.left(), max(top, area.top() - 10)), area.bottomRight() + QPointF(0, 10))
    if below.height() <= 0:
        return
    depth = QLinearGradient(0, top, 0, top + 6 * look.em)
    depth.setColorAt(0, look.faded(shape.style.colour, 0.42))
    depth.setColorAt(1, look.faded(shape.style.colour, 0.16))
    painter.fillRect(below, QBrush(depth))
    painter.setPen(pen(colour, 2.5))
    painter.drawLine(QPointF(area.left(), top + 1), QPointF(area.right(), top + 1))


PAINTERS: dict[ShapeKind, Callable[[QPainter, Lens, Shape, QColor], None]] = {
    "disc": _disc,
    "square": _square,
    "block": _block,
    "rod": _rod,
    "wall": _wall,
    "arc": _arc,
    "curve": _curve,
    "profile": _profile,
    "polygon": _polygon,
    "spring": _spring,
    "arrow": _arrow,
    "ground": _ground,
    "ring": _ring,
    "target": _target,
    "craft": _craft,
    "label": _named_spot,
}
"""One for each kind that is drawn at one place and time."""
