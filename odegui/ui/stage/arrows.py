"""Draw the vectors of a scene, each with its name and its size."""

import math
from collections.abc import Iterator
from itertools import chain, pairwise

from PySide6.QtCore import QLineF, QPointF, QRectF

from odegui.model.format.shape_kinds import LAYER_OF, Layer
from odegui.numbers import reading, short
from odegui.scene.staging import Shape, Staging
from odegui.scene.vectors import Vector
from odegui.ui.plot.label_placer import Room, overlap, room_of
from odegui.ui.plot.lens import Lens
from odegui.ui.plot.marks import Label, Line, Mark, pen, text_size
from odegui.ui.stage.shapes import arrow, radius_of, span_of
from odegui.ui.widgets.theme import look

_LONGEST = 1.5
"""In full lengths. A longer arrow is cut to this, and gets a break in its shaft."""
_NONE = 1e-5
"""A vector below this share of its scale has no label."""
_PARTS = 4
_MOST_PLACED = 20
"""Further labels would find no free place, and the search would slow each frame."""
_JUMP_SHOWN = 0.04
"""For this share of the run after a reset, the velocities before and after it stay on show."""


def above_the_scale(lens: Lens) -> QRectF:
    return lens.clear.adjusted(0, 0, 0, -1.2 * look.em)


def full_length(area: QRectF) -> float:
    """The pixels of a vector that is as large as the scale of its kind."""
    return max(0.24 * min(area.width(), area.height()), 2.5 * look.em)


def vector_marks(
    lens: Lens, staging: Staging, layers: tuple[Layer, ...], t: float, shapes: list[Shape], taken: list[Room]
) -> Iterator[Mark]:
    """Their labels keep off what is `taken`, to which the arrows and their labels are then added."""
    if not any(LAYER_OF[rule.style.kind] in layers for rule in staging.scene.vectors):
        return
    vectors, track = staging.vectors, staging.track
    if "velocity" in layers:
        for before, after in vectors.last_jump(t, _JUMP_SHOWN * (track.t_end - track.t_start)):
            yield from _jump(lens, before, after, vectors.scales["velocity"])
    shown = [each for each in vectors.at(t) if LAYER_OF[each.style.kind] in layers]
    lines = [line_of(each, lens, vectors.scales[each.style.kind]) for each in shown]
    for vector, line in zip(shown, lines, strict=True):
        yield from _arrow_of(vector, line, vectors.scales[vector.style.kind])
    shafts = [_boxes_along(line) for line in lines]
    rods = [box for each in shapes if each.style.kind == "rod" for box in _boxes_along(span_of(each, lens))]
    boxes: list[Room] = []
    area = above_the_scale(lens)
    for index, (vector, line) in enumerate(zip(shown, lines, strict=True)):
        style, size = vector.style, vector.size
        if style.label and size > _NONE * vectors.scales[style.kind] and lens.area.contains(line.p1()):
            text = f"{style.label} {_size_text(size, vectors.scales[style.kind])} {style.unit}".strip()
            text = style.label if staging.scene.table.axes else text  # Its two parts then have different units.
            box, others = _text_box(text), chain(boxes, *shafts[:index], *shafts[index + 1 :])
            is_level = not any(each.up for each in shown if (each.x, each.y) == (vector.x, vector.y))
            places = (is_level and _above_body(box, vector, lens, shapes)) or _near_tip(box, line, area)
            scenery = [*taken, *rods, *shafts[index][:-1]]
            place = _best(places, area, list(others), scenery) if len(boxes) < _MOST_PLACED else places[0]
            boxes.append(room_of(place))
            colour, font = look.as_text(vector.colour), look.font(0.92, bold=True)
            yield Label(place, text, colour, font, backing=look.colour("card", 0.6))
    taken += [*boxes, *chain(*shafts)]


def _boxes_along(line: QLineF) -> list[Room]:
    """One box round a slanted line would take far too much room."""
    points = [line.pointAt(part / _PARTS) for part in range(_PARTS + 1)]
    return [room_of(QRectF(one, other).normalized().adjusted(-1, -1, 1, 1)) for one, other in pairwise(points)]


def _best(places: list[QRectF], area: QRectF, arrows: list[Room], scenery: list[Room]) -> QRectF:
    """The first that is free, or else the first that is at least off the other arrows and their labels."""
    for obstacles in ([*arrows, *scenery], arrows):
        for place in places:
            box = room_of(place)
            if area.contains(place) and not any(overlap(box, each, 0) for each in obstacles):
                return place
    return places[0]


def _size_text(size: float, scale: float) -> str:
    """A small force is not shown as none."""
    return short(size, 1) if size < 0.005 * scale else reading(size, scale, 3)


def line_of(vector: Vector, lens: Lens, scale: float) -> QLineF:
    start, size = lens.point(vector.x, vector.y), math.hypot(vector.across, vector.up)
    way = complex(vector.across / size, -vector.up / size * (lens.upright_scale / lens.scale)) if size else 0j
    in_sight = size / vector.size if size else 0.0  # A vector that points at the eye looks shorter.
    way *= full_length(lens.clear) * in_sight * min(vector.size / scale, _LONGEST) / (abs(way) or 1)
    return QLineF(start, start + QPointF(way.real, way.imag))


def _arrow_of(vector: Vector, line: QLineF, scale: float) -> Iterator[Mark]:
    width = look.em / 4.2
    yield from arrow(line, width, look.colour(vector.colour))
    if vector.size > _LONGEST * scale and line.length() > width:
        slash = QPointF(line.dx() - 2 * line.dy(), line.dy() + 2 * line.dx()) * 0.6 * width / line.length()
        for at in map(line.pointAt, (0.58, 0.66)):
            yield Line([at - slash, at + slash], pen(look.colour("card"), width * 0.8))


def _jump(lens: Lens, before: Vector, after: Vector, scale: float) -> Iterator[Mark]:
    """The old velocity arrives at the place of the reset, and the new one leaves it, side by side."""
    arriving, leaving = line_of(before, lens, scale), line_of(after, lens, scale)
    arriving.translate(arriving.p1() - arriving.p2())
    for line, side in ((arriving, -1), (leaving, 1)):
        yield from arrow(line.translated(side * 0.6 * look.em, 0), look.em / 5, look.faded("green", 0.45))


def _text_box(text: str) -> QRectF:
    return QRectF(QPointF(), text_size(text, 0.92, bold=True)).adjusted(-2, 0, 2, 0)


def _stacked(box: QRectF, centre: QPointF, area: QRectF, rows: tuple[int, ...]) -> list[QRectF]:
    box = box.translated(centre - box.center())
    box.moveLeft(max(min(box.left(), area.right() - box.width()), area.left()))
    box.moveTop(max(min(box.top(), area.bottom() - box.height()), area.top()))
    return [box.translated(0, row * box.height()) for row in rows]


def _near_tip(box: QRectF, line: QLineF, area: QRectF) -> list[QRectF]:
    """The places for a label, with the best first."""
    way = QPointF(line.dx(), line.dy()) / line.length() if line.length() > 1 else QPointF(1, 0)
    tip = line.p1() + way * max(line.length(), look.em)
    centre = tip + QPointF(way.x() * (box.width() / 2 + 2), way.y() * (box.height() / 2 + 2))
    sides = [tip + QPointF(side * (box.width() / 2 + 0.6 * look.em), 0) for side in (1, -1)]
    beside = [place for each in sides for place in _stacked(box, each, area, (0,))]
    first, *further = _stacked(box, centre, area, (0, 1, -1, 2, -2, 3, -3))
    return [first, *beside, *further]


def _above_body(box: QRectF, vector: Vector, lens: Lens, shapes: list[Shape]) -> list[QRectF]:
    """For a body whose arrows are all level, with their tips among the springs and the neighbours."""
    bodies = [each for each in shapes if each.style.traits.is_body]
    radii = [radius_of(each, lens) for each in bodies if (each.x, each.y) == (vector.x, vector.y)]
    centre = lens.point(vector.x, vector.y) - QPointF(0, max(radii, default=0) + 0.7 * box.height())
    return _stacked(box, centre, lens.area, (0, -1, -2, -3)) if radii else []
