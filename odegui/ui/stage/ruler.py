"""A ruler on the stage, which is dragged by its ends or by its middle."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF

from odegui.arrays import Array
from odegui.numbers import round_step, short
from odegui.problem import tr
from odegui.ui.drawing.paint import grip
from odegui.ui.plot.lens import Lens
from odegui.ui.plot.lines import nearest, separate
from odegui.ui.plot.marks import Label, Mark, Polygon, Stroke, pen, text_size
from odegui.ui.widgets.theme import look

Ends = tuple[float, float, float, float]
"""The x and y of one end, and then of the other."""
Frame = tuple[Lens, str | None]
"""A picture on the stage, and its unit."""
_MOST_TICKS = 400


def new_ruler(lens: Lens) -> Ends:
    """Level, across the middle of what is in sight, and of a round length."""
    length, y = round_step((lens.x.high - lens.x.low) / 4), lens.y.value(0.5)
    left = lens.x.value(0.5) - length / 2
    return left, y, left + length, y


def held_ends(ends: Ends, lens: Lens, position: QPointF) -> Array | None:
    """For each of the four numbers, whether a press there takes hold of it. None if it misses the ruler."""
    points = lens.pixels(np.array(ends[::2]), np.array(ends[1::2]))
    if (end := nearest(points, position, 1.0)) is not None:
        return np.repeat(np.arange(2) == end, 2).astype(float)
    return None if nearest(np.linspace(points[0], points[1], 300), position) is None else np.ones(4)


def ruler_text(ends: Ends, unit: str | None) -> str:
    """Axes of separate scales have no unit in common, and so no length."""
    across, up = ends[2] - ends[0], ends[3] - ends[1]
    if unit is None:
        return f"→ {short(across, 3)}   ↑ {short(up, 3)}"
    length, angle = f"{short(math.hypot(across, up), 3)} {unit}".strip(), round(math.degrees(math.atan2(up, across)))
    return f"{length},  {short(angle)}°" if angle % 90 else length


def measured(frames: Sequence[Frame], ends: Ends) -> tuple[Lens, str]:
    """The ends are kept in the first frame's terms. Laid on another picture, the ruler goes by that one's scale."""
    main, unit = frames[0]
    points = main.point(*ends[:2]), main.point(*ends[2:])
    for lens, own_unit in frames[1:]:
        are_inside = [lens.area.contains(each) for each in points]
        if all(are_inside):
            (x1, y1), (x2, y2) = (lens.value_at(each).tolist() for each in points)
            return lens, ruler_text((x1, y1, x2, y2), own_unit)
        if any(are_inside):
            return main, tr("Put both ends in one picture.")
    return main, ruler_text(ends, unit)


def ruler_marks(frames: Sequence[Frame], ends: Ends) -> Iterator[Mark]:
    main, em, ink = frames[0][0], look.em, look.colour("ink")
    line, (lens, text) = QLineF(main.point(*ends[:2]), main.point(*ends[2:])), measured(frames, ends)
    turn, step = math.radians(line.angle()), round_step(0.5 * em / lens.scale) * lens.scale
    side, ahead = QPointF(math.sin(turn), math.cos(turn)), complex(math.cos(turn), -math.sin(turn))
    corners = [line.p1(), line.p2(), line.p2() + side * em, line.p1() + side * em]
    yield Polygon(corners, look.colour("yellow", 0.55), pen(ink, 1))
    ticks = np.arange(0 if frames[0][1] is None else min(int(line.length() / step) + 1, _MOST_TICKS))
    feet = complex(line.x1(), line.y1()) + ahead * step * ticks
    yield Stroke(separate(feet, feet + 1j * ahead * em * np.where(ticks % 5, 0.35, 0.7)), ink, 1)
    yield from (*grip(line.p1()), *grip(line.p2()))
    box = QRectF(QPointF(), text_size(text, bold=True)).adjusted(-4, 0, 4, 0)
    box.moveCenter(line.center() - QPointF(side.x() * (box.width() + em), side.y() * (box.height() + em)) / 2)
    yield Label(box, text, ink, look.font(bold=True), backing=look.colour("card", 0.9))
