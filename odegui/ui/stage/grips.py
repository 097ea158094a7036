"""How the handles of a scene look."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF
from PySide6.QtGui import QPainter

from odegui.scene.staging import Staging
from odegui.ui.drawing.label_placer import Box, LabelPlacer
from odegui.ui.drawing.lens import Lens
from odegui.ui.drawing.paint import (
    draw_grip,
    nearest,
    pen,
)
from odegui.ui.stage.shapes import draw_arrow, draw_shape
from odegui.ui.widgets.theme import look

_REACH = 1.6
"""In ems: a generous target for a pointer on a projector."""


def grip_at(staging: Staging, lens: Lens, position: QPointF, t: float) -> int | None:
    """Of handles that lie on each other the later one is taken, so that an arrow of no length can be pulled out.

    A handle on a plain line can also be taken by that line, even where it has moved to by now: an arm by its link.
    """
    from_the_end = nearest(lens.pixels(*staging.handles[::-1, 0].T), position, _REACH)
    if from_the_end is not None:
        return len(staging.handles) - 1 - from_the_end
    for lines in (staging.handles, staging.handles_at(t)):
        for index, (handle, (at, origin)) in enumerate(zip(staging.scene.handles, lines, strict=True)):
            along = lens.pixels(*np.linspace(origin, at, 60).T)
            if handle.origin and not handle.arrow and nearest(along, position) is not None:
                return index
    return None


def paint_grips(painter: QPainter, lens: Lens, staging: Staging, active: int | None, taken: list[Box]) -> None:
    """With a faint copy of the start, which is what they move."""
    painter.setOpacity(0.45)
    for shape in staging.bodies_at(staging.track.t_start):
        draw_shape(painter, lens, shape)
    painter.setOpacity(1)
    lines = [QLineF(lens.point(*origin), lens.point(*at)) for at, origin in staging.handles.tolist()]
    placer = LabelPlacer(lens.area, taken)
    for handle, line in zip(staging.scene.handles, lines, strict=True):
        placer.keep_clear(line.p2(), 0.6 * look.em)
        if handle.arrow:
            draw_arrow(painter, line, look.em / 5, look.colour("accent"))
        elif handle.origin:
            painter.setPen(pen(look.colour("accent"), 1.5, "dash"))
            painter.drawLine(line)
    for index, line in enumerate(lines):
        draw_grip(painter, line.p2(), index == active)
    for handle, line in zip(staging.scene.handles, lines, strict=True):
        if handle.label:
            placer.draw(painter, line.p2(), 0.9 * look.em, handle.label, "accent")
