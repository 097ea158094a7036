"""Fit a scene into an area at one scale, and draw the grid that shows that scale."""

import math

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from odegui.numbers import round_step
from odegui.scene.staging import Bounds
from odegui.ui.drawing.axes import multiples, tick_label
from odegui.ui.drawing.lens import Lens, Scale
from odegui.ui.drawing.paint import draw_grid_lines, pen
from odegui.ui.widgets.theme import look


def fitted(bounds: Bounds, area: QRectF, margin: float, grounded: bool = False) -> Lens:
    """The lens that shows all of `bounds` at one scale, with a margin in pixels. A scene with a ground sits low."""
    x, y = Scale.of((bounds.left, bounds.right)), Scale.of((bounds.bottom, bounds.top))
    width, height = x.high - x.low, y.high - y.low
    scale = min(max(area.width() - 2 * margin, 1) / width, max(area.height() - 2 * margin, 1) / height)
    across, up = max(area.width(), 1) / scale / 2, max(area.height(), 1) / scale / 2
    middle_x, middle_y = x.value(0.5), y.value(0.5)
    if grounded:
        middle_y = min(max(middle_y, y.low + up - 1.5 * margin / scale), middle_y + up - height / 2)
    return Lens(area, Scale.of((middle_x - across, middle_x + across)), Scale.of((middle_y - up, middle_y + up)))


def _grid(lens: Lens) -> tuple[float, list[float], list[float]]:
    """The spacing of the lines, and where they are in x and in y."""
    pixel = max(1 / lens.scale, (lens.y.high - lens.y.low) / max(lens.area.height(), 1))
    step = round_step(3.5 * look.em * pixel)
    return step, multiples(step, *lens.x.span), multiples(step, *lens.y.span)


def draw_grid(painter: QPainter, lens: Lens) -> None:
    draw_grid_lines(painter, lens, *_grid(lens)[1:])


def draw_scale(painter: QPainter, lens: Lens, unit: str) -> None:
    """Write the coordinates of the grid lines along the left and the bottom. The last of each has the unit."""
    (step, xs, ys), area, em = _grid(lens), lens.area, look.em
    painter.setFont(look.font(0.88))
    painter.setPen(look.colour("muted"))

    def text(value: float, last: float) -> str:
        return f"{tick_label(value, step)} {unit if value == last else ''}".strip()

    ys = [y for y in ys if area.top() + em < lens.down(y) < area.bottom() - 2 * em]
    for y in ys:
        painter.drawText(QPointF(area.left() + 3, lens.down(y) - 3), text(y, ys[-1]))
    xs = [x for x in xs if area.left() + em < lens.across(x) < area.right() - 2 * em]
    widest = max((QFontMetricsF(painter.font()).horizontalAdvance(text(x, x)) for x in xs), default=0)
    for x in xs[:: -1 - int(widest / (step * lens.scale))]:
        box = QRectF(lens.across(x) - 6 * em, area.bottom() - 1.3 * em, 12 * em, 1.3 * em)
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text(x, xs[-1]))


def tiles(room: QRectF, count: int) -> list[QRectF]:
    """So many equal areas, as nearly square as they can be."""
    if count == 1:
        return [room]

    def tile_size(columns: int) -> QSizeF:
        return QSizeF(room.width() // columns, room.height() // math.ceil(count / columns))

    columns = max(range(1, count + 1), key=lambda each: min(tile_size(each).width(), tile_size(each).height()))
    size = tile_size(columns)
    corners = [QPointF(index % columns * size.width(), index // columns * size.height()) for index in range(count)]
    return [QRectF(room.topLeft() + corner, size).adjusted(0, 0, -3, -3) for corner in corners]


def draw_frame(painter: QPainter, area: QRectF, title: str) -> None:
    """Outline one of several areas, and name it."""
    painter.setPen(pen(look.colour("line"), 1))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(area.adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
    painter.setFont(look.font(0.92, bold=True))
    painter.setPen(look.colour("muted"))
    room = area.adjusted(0.4 * look.em, 2, -0.4 * look.em, 0)
    title = QFontMetricsF(painter.font()).elidedText(title, Qt.TextElideMode.ElideRight, room.width())
    painter.drawText(room, Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignRight, title)
