"""Place a shape's primitives in a view, as marks."""

import cmath
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QLineF, QPointF
from PySide6.QtGui import QColor, QLinearGradient, QPen, QRadialGradient

from odegui.model.model import Point
from odegui.scene import primitives
from odegui.scene.meshes import MESHES, Face
from odegui.scene.primitives import Length, Primitive
from odegui.scene.staging import Shape
from odegui.ui.plot.lens import FAR, Lens
from odegui.ui.plot.lines import as_complex, as_points, separate
from odegui.ui.plot.marks import NO_FILL, NO_PEN, Circle, Fill, Line, Mark, Polygon, Stroke, pen
from odegui.ui.widgets.theme import look
from odegui.viewing.overlay import Dash

_LARGEST = 20_000.0
_SHADED_FROM = 8
"""Pixels. A smaller body is flat."""
_MOST_DASHED_RADIUS = 3000
"""Pixels. Qt takes seconds over the dashes of a larger circle."""
_MOST_HATCHES = 2000
_PALER = 0.7


@dataclass(frozen=True)
class Coat:
    """What a shape is drawn in."""

    colour: QColor
    is_flat: bool = False
    """A silhouette is quick to draw."""
    wider: float = 0.0
    """Pixels that are added to its lines and circles."""
    thickness: float = 1.0
    """What they are multiplied by."""


class Placed:
    """A primitive in pixels, as complex numbers."""

    def __init__(self, primitive: Primitive, shape: Shape, lens: Lens) -> None:
        self._values, self._lens = shape.values, lens
        at = self._pixel(primitive.at)
        way = self._pixel(primitive.to) - at if primitive.to else 0j
        self._way = abs(way)
        if primitive.corners and shape.outline is not None:
            self.points: list[complex] = as_complex(lens.pixels(*shape.outline)).tolist()
        else:
            self.points = [at + share * way for share in primitive.shares]
        for length, offsets in primitive.offsets:
            ahead = self.pixels(length) * (way / self._way if way else cmath.exp(-1j * self._values[primitive.angle]))
            self.points = [point + ahead * it.conjugate() for point, it in zip(self.points, offsets, strict=True)]

    def _pixel(self, point: Point) -> complex:
        return complex(self._lens.across(self._values[point[0]]), self._lens.down(self._values[point[1]]))

    def pixels(self, length: Length) -> float:
        size = abs(self._values[length.size]) * self._lens.scale
        own = length.times * (min(max(size, length.least_ems * look.em), _LARGEST) if size else length.ems * look.em)
        return own if length.most_share == math.inf else min(own, length.most_share * self._way)

    @property
    def near_points(self) -> list[QPointF]:
        """Those that have a place, no further out than Qt can draw."""
        known = [z for z in self.points if z == z]
        return [QPointF(min(max(z.real, -3 * FAR), 3 * FAR), min(max(z.imag, -3 * FAR), 3 * FAR)) for z in known]


def radius_of(shape: Shape, lens: Lens) -> float:
    """In pixels."""
    return Placed(Primitive("circle", shape.rule.at), shape, lens).pixels(primitives.radius_of(shape.rule))


def span_of(shape: Shape, lens: Lens) -> QLineF:
    return QLineF(lens.point(shape.x, shape.y), lens.point(*shape.to))


def label_spots(shape: Shape, lens: Lens) -> Iterator[tuple[QPointF, float]]:
    """What its label stands beside, and how far from that it must stay."""
    for primitive in shape.primitives:
        if primitive.kind == "label" and (points := (placed := Placed(primitive, shape, lens)).near_points):
            yield points[len(points) // 2], placed.pixels(primitive.radius)


def shape_marks(shape: Shape, lens: Lens, coat: Coat | None = None) -> Iterator[Mark]:
    return _marks_of(shape.primitives, shape, lens, coat or Coat(look.colour(shape.style.colour)))


def shadow_marks(shapes: Sequence[Shape], lens: Lens) -> Iterator[Mark]:
    """They are translucent, so that the trails behind them stay in sight."""
    for shape in shapes:
        yield from _marks_of(shape.shadows, shape, lens, Coat(look.colour("grey", 0.35), is_flat=True))


def faces_of(primitive: Primitive, shape: Shape, lens: Lens) -> Iterator[tuple[list[QPointF], Face, float]]:
    """Those of a solid that are in sight, each with its corners and its light."""
    mesh, axes = MESHES[primitive.mesh], np.array([[shape.values[part] for part in axis] for axis in primitive.axes])
    if (np.abs(axes) < 1e100).all():
        places = mesh.points @ axes[:, :2] + [shape.values[part] for part in primitive.at]
        points = [QPointF(x, y) for x, y in lens.pixels(*places.T).clip(-3 * FAR, 3 * FAR).tolist()]
        yield from (([points[n] for n in face.corners], face, light) for face, light in mesh.in_sight(axes))


def _solid(primitive: Primitive, shape: Shape, lens: Lens, coat: Coat) -> Iterator[Mark]:
    """An opaque face is edged in its own colour, so that no seam shows."""
    for corners, face, light in faces_of(primitive, shape, lens):
        colour = coat.colour
        if not coat.is_flat:
            paler, brightness = _PALER * face.is_pale, 0.72 + 0.38 * light
            parts = colour.redF(), colour.greenF(), colour.blueF()
            red, green, blue = (min((part + paler * (1 - part)) * brightness, 1) for part in parts)
            colour = QColor.fromRgbF(red, green, blue, colour.alphaF())
        yield Polygon(corners, colour, pen(colour, 1) if colour.alpha() == 255 else NO_PEN)


def _marks_of(own: Sequence[Primitive], shape: Shape, lens: Lens, coat: Coat) -> Iterator[Mark]:
    for primitive in own:
        if primitive.kind == "solid":
            yield from _solid(primitive, shape, lens, coat)
        elif primitive.kind == "line":
            yield from _line(primitive, Placed(primitive, shape, lens), coat)
        elif primitive.kind == "circle":
            yield from _circles(primitive, Placed(primitive, shape, lens), coat, shape)
        elif primitive.kind == "polygon" and (points := (placed := Placed(primitive, shape, lens)).near_points):
            middle = (points[0] + points[len(points) // 2]) / 2
            reach = QLineF(middle, points[0]).length() / math.sqrt(2)
            at = points[0] if primitive.finish == "fading" else middle
            yield Polygon(points, *_fill_and_edge(primitive, placed.pixels(primitive.width), coat, at, reach))


def marks_in(coat: Coat, shapes: Sequence[Shape], lens: Lens) -> list[Mark]:
    return [mark for shape in shapes for mark in shape_marks(shape, lens, coat)]


def _line(primitive: Primitive, placed: Placed, coat: Coat) -> Iterator[Mark]:
    colour, width = coat.colour, placed.pixels(primitive.width) * coat.thickness
    if len(placed.points) > 2:
        yield Stroke(as_points(np.array(placed.points)), colour, width, "dash" if primitive.is_dashed else "solid")
        return
    ends = placed.near_points
    if primitive.finish == "hatched":
        yield _hatching(placed.points[0], placed.points[-1], colour)
    if primitive.finish == "shaded" and width >= _SHADED_FROM and not (coat.is_flat or primitive.is_dashed):
        layers = (colour.darker(130), width), (colour, width - 2.5), (colour.lighter(112), width / 2.5)
        yield from (Line(ends, pen(*layer)) for layer in layers)
    else:
        yield Line(ends, pen(colour, width + coat.wider, "dash" if primitive.is_dashed else "solid"))


def _hatching(start: complex, end: complex, colour: QColor) -> Mark:
    """It lies on the right, as one walks from the start to the end."""
    length = abs(end - start)
    feet = start + (end - start) * np.linspace(0, 1, min(2 + int(length / (0.6 * look.em)), _MOST_HATCHES))[1:]
    slant = (end - start) / max(length, 1e-9) * (-0.55 + 0.55j) * look.em
    return Stroke(separate(feet, feet + slant), colour, look.em / 10)


def _circles(primitive: Primitive, placed: Placed, coat: Coat, shape: Shape) -> Iterator[Mark]:
    radius, span = placed.pixels(primitive.radius) * coat.thickness + coat.wider / 2, None
    if primitive.span:
        first, last = (shape.values[each] for each in primitive.span)
        turn = last - first if abs(last - first) <= math.tau else math.fmod(last - first, math.tau)
        span = math.remainder(first, math.tau), turn
    if radius > placed.pixels(primitive.width) + 1:
        for at in placed.near_points:
            yield Circle(at, radius, *_fill_and_edge(primitive, placed.pixels(primitive.width), coat, at, radius), span)


def _fill_and_edge(primitive: Primitive, width: float, coat: Coat, at: QPointF, radius: float) -> tuple[Fill, QPen]:
    is_dashed = primitive.is_dashed and (primitive.kind != "circle" or radius < _MOST_DASHED_RADIUS)
    colour = coat.colour
    dash: Dash = "dash" if is_dashed else "solid"
    match primitive.finish:
        case "shaded" if radius >= _SHADED_FROM and not coat.is_flat:
            light = QRadialGradient(at - QPointF(radius, radius) * 0.35, radius * 1.5)
            light.setStops([(0, colour.lighter(135)), (1, colour.darker(112))])
            return light, pen(colour.darker(135), 1)
        case "fading" if coat.is_flat:
            return _thinned(colour, 0.68), NO_PEN
        case "fading":
            depth = QLinearGradient(0, at.y(), 0, at.y() + 6 * look.em)
            depth.setStops([(0, _thinned(colour, 0.42)), (1, _thinned(colour, 0.16))])
            return depth, NO_PEN
        case "tinted":
            return _thinned(colour, 0.18 if primitive.span else 0.35), pen(colour, width, dash)
        case "hollow" | "faint":
            edge = _thinned(colour, 0.5) if primitive.finish == "faint" else colour
            return NO_FILL, pen(edge, width, dash)
        case "blank":
            return look.colour("card", colour.alphaF()), pen(colour, width)
        case "rimmed":
            return colour, pen(look.colour("card"), width)
    return colour, NO_PEN


def _thinned(colour: QColor, opacity: float) -> QColor:
    return QColor(colour.red(), colour.green(), colour.blue(), round(opacity * colour.alpha()))


def halo(at: QPointF, radius: float, colour: str) -> Mark:
    """Draws the eye to something that is small against the scene."""
    glow = QRadialGradient(at, radius)
    glow.setStops([(0.3, look.colour(colour, 0.4)), (1, look.colour(colour, 0))])
    return Circle(at, radius, glow)


def arrow(line: QLineF, width: float, colour: QColor) -> list[Mark]:
    """One whose length goes by the screen, such as a force's."""
    if (head := min(3.2 * width, line.length())) < 1:
        return []
    tip, way = complex(line.x2(), line.y2()), complex(line.dx(), line.dy()) / line.length() * head
    neck, *corners = (QPointF(z.real, z.imag) for z in (tip + way * it for it in (-1, *primitives.ARROWHEAD)))
    return [Line([line.p1(), neck], pen(colour, width)), Polygon(corners, colour)]
