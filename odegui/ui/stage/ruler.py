"""A ruler on the stage, which is dragged by its ends or by its middle."""

import math

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from odegui.numbers import round_step, short
from odegui.solve.system import Array
from odegui.ui.drawing.lens import Lens
from odegui.ui.drawing.paint import draw_grip, nearest, pen
from odegui.ui.widgets.theme import look

Ends = tuple[float, float, float, float]
"""The x and y of one end, and then of the other."""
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


def paint_ruler(painter: QPainter, lens: Lens, ends: Ends, unit: str) -> None:
    line, em = QLineF(lens.point(*ends[:2]), lens.point(*ends[2:])), look.em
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
    text = ruler_text(ends, unit)
    box = QRectF(QPointF(), QFontMetricsF(look.font(bold=True)).size(0, text)).adjusted(-4, 0, 4, 0)
    turn = math.radians(line.angle())
    box.moveCenter(
        line.center() - QPointF(math.sin(turn) * (box.width() + em), math.cos(turn) * (box.height() + em)) / 2
    )
    painter.fillRect(box, look.colour("card", 0.9))
    painter.setFont(look.font(bold=True))
    painter.setPen(look.colour("ink"))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
