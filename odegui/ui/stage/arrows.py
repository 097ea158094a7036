"""Draw the vectors of a scene, each with its name and its size."""

import math
from itertools import chain, pairwise

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from odegui.model.format.shape_kinds import LAYER_OF, VECTOR_COLOURS, Layer
from odegui.numbers import reading, short
from odegui.scene.staging import Shape, Staging
from odegui.scene.vectors import Vector
from odegui.ui.drawing.label_placer import Box, box_of, overlap
from odegui.ui.drawing.lens import Lens
from odegui.ui.drawing.paint import pen
from odegui.ui.stage.shapes import draw_arrow, radius_of, span_of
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
    return lens.area.adjusted(0, 0, 0, -1.2 * look.em)


def full_length(area: QRectF) -> float:
    """The pixels of a vector that is as large as the scale of its kind."""
    return max(0.24 * min(area.width(), area.height()), 2.5 * look.em)


def paint_vectors(
    painter: QPainter,
    lens: Lens,
    staging: Staging,
    layers: tuple[Layer, ...],
    t: float,
    shapes: list[Shape],
    taken: list[Box],
) -> list[Box]:
    """Their labels keep off what is `taken`. Returns the room that the arrows and their labels take."""
    if not any(LAYER_OF[rule.style.kind] in layers for rule in staging.scene.vectors):
        return []
    vectors, track = staging.vectors, staging.track
    if "velocity" in layers:
        for before, after in vectors.last_jump(t, _JUMP_SHOWN * (track.t_end - track.t_start)):
            _paint_jump(painter, lens, before, after, vectors.scales["velocity"])
    shown = [each for each in vectors.at(t) if LAYER_OF[each.style.kind] in layers]
    lines = [_paint_arrow(painter, lens, each, vectors.scales[each.style.kind]) for each in shown]
    shafts = [_boxes_along(line) for line in lines]
    rods = [box for each in shapes if each.style.kind == "rod" for box in _boxes_along(span_of(each, lens))]
    boxes: list[Box] = []
    area = above_the_scale(lens)
    for index, (vector, line) in enumerate(zip(shown, lines, strict=True)):
        style, size = vector.style, math.hypot(vector.across, vector.up)
        if style.label and size > _NONE * vectors.scales[style.kind] and lens.area.contains(line.p1()):
            text = f"{style.label} {_size_text(size, vectors.scales[style.kind])} {style.unit}".strip()
            box, others = _box_of(text), chain(boxes, *shafts[:index], *shafts[index + 1 :])
            places = _above_body(box, vector, lens, shapes) or _near_tip(box, line, area)
            place = (
                _best(places, area, list(others), [*taken, *rods, *shafts[index][:-1]])
                if len(boxes) < _MOST_PLACED
                else places[0]
            )
            boxes.append(box_of(place))
            _paint_label(painter, place, text, VECTOR_COLOURS[style.kind])
    return [*boxes, *chain(*shafts)]


def _boxes_along(line: QLineF) -> list[Box]:
    """One box round a slanted line would take far too much room."""
    points = [line.pointAt(part / _PARTS) for part in range(_PARTS + 1)]
    return [box_of(QRectF(one, other).normalized().adjusted(-1, -1, 1, 1)) for one, other in pairwise(points)]


def _best(places: list[QRectF], area: QRectF, arrows: list[Box], scenery: list[Box]) -> QRectF:
    """The first that is free, or else the first that is at least off the other arrows and their labels."""
    for obstacles in ([*arrows, *scenery], arrows):
        for place in places:
            box = box_of(place)
            if area.contains(place) and not any(overlap(box, each, 0) for each in obstacles):
                return place
    return places[0]


def _size_text(size: float, scale: float) -> str:
    """A small force is not shown as none."""
    return short(size, 1) if size < 0.005 * scale else reading(size, scale, 3)


def line_of(vector: Vector, lens: Lens, scale: float) -> QLineF:
    start, size = lens.point(vector.x, vector.y), math.hypot(vector.across, vector.up)
    length = full_length(lens.area) * min(size / scale, _LONGEST)
    return QLineF(start, start + QPointF(vector.across / size, -vector.up / size) * length if size else start)


def _paint_arrow(painter: QPainter, lens: Lens, vector: Vector, scale: float) -> QLineF:
    line, width = line_of(vector, lens, scale), look.em / 4.2
    draw_arrow(painter, line, width, look.colour(VECTOR_COLOURS[vector.style.kind]))
    if math.hypot(vector.across, vector.up) > _LONGEST * scale:
        painter.setPen(pen(look.colour("card"), width * 0.8))
        slash = QPointF(line.dx() - 2 * line.dy(), line.dy() + 2 * line.dx()) * 0.6 * width / line.length()
        for share in (0.58, 0.66):
            painter.drawLine(line.pointAt(share) - slash, line.pointAt(share) + slash)
    return line


def _paint_jump(painter: QPainter, lens: Lens, before: Vector, after: Vector, scale: float) -> None:
    """The old velocity arrives at the place of the reset, and the new one leaves it, side by side."""
    arriving, leaving = line_of(before, lens, scale), line_of(after, lens, scale)
    arriving.translate(arriving.p1() - arriving.p2())
    for line, side in ((arriving, -1), (leaving, 1)):
        draw_arrow(painter, line.translated(side * 0.6 * look.em, 0), look.em / 5, look.faded("green", 0.45))


def _box_of(text: str) -> QRectF:
    return QRectF(QPointF(), QFontMetricsF(look.font(0.92, bold=True)).size(0, text)).adjusted(-2, 0, 2, 0)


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
    """For a level arrow on a body, whose tip is among the springs and the neighbours. Otherwise there are none."""
    bodies = [] if vector.up else [each for each in shapes if each.style.traits.is_body]
    radii = [radius_of(each, lens) for each in bodies if (each.x, each.y) == (vector.x, vector.y)]
    centre = lens.point(vector.x, vector.y) - QPointF(0, max(radii, default=0) + 0.7 * box.height())
    return _stacked(box, centre, lens.area, (0, -1, -2, -3)) if radii else []


def _paint_label(painter: QPainter, box: QRectF, text: str, colour: str) -> None:
    painter.fillRect(box.toRect(), look.colour("card", 0.8))
    painter.setFont(look.font(0.92, bold=True))
    painter.setPen(look.colour(colour))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
