"""A ruler on the stage, which is dragged by its ends or by its middle."""

import math
from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from odegui.numbers import round_step, short
from odegui.problem import tr
from odegui.solve.system import Array
from odegui.ui.drawing.lens import Lens
from odegui.ui.drawing.paint import draw_grip, nearest, pen
from odegui.ui.widgets.theme import look

Ends = tuple[float, float, float, float]
"""The x and y of one end, and then of the other."""
Frame = tuple[Lens, str]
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


def ruler_text(ends: Ends, unit: str) -> str:
    across, up = ends[2] - ends[0], ends[3] - ends[1]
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


def paint_ruler(painter: QPainter, frames: Sequence[Frame], ends: Ends) -> None:
    main, em = frames[0][0], look.em
    line, (lens, text) = QLineF(main.point(*ends[:2]), main.point(*ends[2:])), measured(frames, ends)
    step = round_step(0.5 * em / lens.scale) * lens.scale
    painter.save()
    painter.setClipRect(lens.area)
    painter.translate(line.p1())
    painter.rotate(-line.angle())
    painter.setPen(pen(look.colour("ink"), 1))
    painter.setBrush(look.colour("yellow", 0.55))
    painter.drawRect(QRectF(0, 0, line.length(), em))
    for tick in range(min(int(line.length() / step) + 1, _MOST_TICKS)):
        painter.drawLine(QLineF(tick * step, 0, tick * step, (0.35 if tick % 5 else 0.7) * em))
    painter.restore()
    for end in (line.p1(), line.p2()):
        draw_grip(painter, end, active=False)
    box = QRectF(QPointF(), QFontMetricsF(look.font(bold=True)).size(0, text)).adjusted(-4, 0, 4, 0)
    turn = math.radians(line.angle())
    box.moveCenter(
        line.center() - QPointF(math.sin(turn) * (box.width() + em), math.cos(turn) * (box.height() + em)) / 2
    )
    painter.fillRect(box, look.colour("card", 0.9))
    painter.setFont(look.font(bold=True))
    painter.setPen(look.colour("ink"))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
