"""Fit a scene into an area, and share the stage out among several."""

import math

import numpy as np
from PySide6.QtCore import QMarginsF, QPointF, QRectF, QSizeF

from odegui.model.format.shape_kinds import LAYER_OF, Layer
from odegui.model.model import SceneRule
from odegui.scene.staging import Bounds
from odegui.ui.plot.lens import Lens, Scale
from odegui.ui.plot.marks import RIGHT, Label, Mark, Panel, elided, pen
from odegui.ui.plot.ticks import scale_around
from odegui.ui.stage.arrows import full_length
from odegui.ui.widgets.theme import look


def fitted(bounds: Bounds, area: QRectF, margin: float, grounded: bool = False) -> Lens:
    """The lens that shows all of `bounds` at one scale, with a margin in pixels. A scene with a ground sits low."""
    x, y = Scale.of((bounds.left, bounds.right)), Scale.of((bounds.bottom, bounds.top))
    width, height = x.high - x.low, y.high - y.low
    scale = min(max(area.width() - 2 * margin, 1) / width, max(area.height() - 2 * margin, 1) / height)
    across, up = max(area.width(), 1) / scale / 2, max(area.height(), 1) / scale / 2
    middle_x, middle_y = x.value(0.5), y.value(0.5)
    if grounded:
        middle_y = min(max(middle_y, y.low + up - margin / scale), middle_y + up - height / 2)
    return Lens(area, Scale.of((middle_x - across, middle_x + across)), Scale.of((middle_y - up, middle_y + up)))


def framed(scene: SceneRule, layers: tuple[Layer, ...], bounds: Bounds, area: QRectF) -> Lens:
    """As large as it fits, with room for its scale, and for its vectors to point outwards."""
    grounded, em = any(rule.style.traits.reach == "floor" for rule in scene.shapes), look.em
    margin = min(1.6 * em, 0.07 * min(area.width(), area.height()))
    if any(LAYER_OF[rule.style.kind] in layers for rule in scene.vectors):
        margin = max(margin, 0.6 * full_length(area))
    if not scene.table.axes:
        return fitted(bounds, area, margin, grounded)
    return stretched(bounds, area, QMarginsF(*(max(ems * em, margin) for ems in (4, 2.5, 1.5, 3.5))))


def stretched(bounds: Bounds, area: QRectF, margins: QMarginsF) -> Lens:
    """The lens that shows all of `bounds` with a scale for each axis."""
    spans = (bounds.left, bounds.right), (bounds.bottom, bounds.top)
    x, y = (scale_around([np.array(span)], 0, False) for span in spans)
    whole = Lens(area.marginsRemoved(margins), x, y).spread_over(area)
    return Lens(area, whole.x, whole.y)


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


def frame_marks(area: QRectF, title: str) -> list[Mark]:
    """Outline one of several areas, and name it."""
    font = look.font(0.92, bold=True)
    room = QRectF(area.left(), area.top(), area.width() - 0.4 * look.em, 1.4 * look.em)
    outline = Panel(area.adjusted(0.5, 0.5, -0.5, -0.5), pen=pen(look.colour("line"), 1), rounding=6)
    return [outline, Label(room, elided(title, font, room.width() - 0.4 * look.em), look.colour("muted"), font, RIGHT)]
