"""The marks that the stage, the graphs and the timeline share."""

from collections.abc import Iterator

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QLinearGradient

from odegui.model.format.schema import Sketch
from odegui.ui.plot.lens import Lens
from odegui.ui.plot.marks import Circle, Dots, Label, Mark, Panel, Stroke, line, pen
from odegui.ui.widgets.theme import look
from odegui.viewing.swarm import Swarm

GHOST_STRENGTH = 0.6
"""How much of its colour a pinned run keeps."""
_CLOUD_COLOURS, _DENSE_CLOUD = 8, 300


def colour_scale(area: QRectF, strength: float) -> Mark:
    ramp = QLinearGradient(area.topLeft(), area.topRight())
    for share in np.linspace(0, 1, 13).tolist():
        ramp.setColorAt(share, look.faded(share, strength))
    return Panel(area, ramp, rounding=4)


def choice_ring(at: QPointF) -> Mark:
    """The ring round the chosen event."""
    return Circle(at, 0.8 * look.em, pen=pen(look.colour("ink"), 2))


def grip(at: QPointF, is_active: bool = False) -> list[Mark]:
    """What marks a thing that can be dragged."""
    radius, inside = look.em * (0.8 if is_active else 0.6), look.colour("accent", 0.45 if is_active else 0.15)
    return [
        Circle(at, radius, pen=pen(look.colour("card"), 5)),
        Circle(at, radius, inside, pen(look.colour("accent"), 2.5)),
    ]


def prompt(area: QRectF, text: str) -> list[Mark]:
    """A sentence along the top of an area, which tells what to do next."""
    flags, font, em = Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap, look.font(bold=True), look.em
    box = QFontMetricsF(font).boundingRect(area.adjusted(em, em / 2, -em, 0), flags, text).adjusted(-1, 0, 1, 0)
    backing = Panel(box.adjusted(-em / 2, -3, em / 2, 3), look.colour("accent"), rounding=6)
    return [backing, Label(box, text, look.colour("on_accent"), font, flags)]


def cloud(lens: Lens, swarm: Swarm, t: float) -> list[Mark]:
    """The colours tell where in the cloud each member began, so that a fold can be seen."""
    points = lens.pixels(*swarm.members_at(t))
    is_in_sight, is_dense = lens.are_in_sight(points), len(points) > _DENSE_CLOUD
    shades = (swarm.shares * _CLOUD_COLOURS).astype(int).clip(0, _CLOUD_COLOURS - 1)
    size = look.em / (2.75 if is_dense else 2.1)
    marks: list[Mark] = [
        Dots(points[is_in_sight & (shades == shade)], look.colour(shade / (_CLOUD_COLOURS - 1)), size, not is_dense)
        for shade in range(_CLOUD_COLOURS)
    ]
    if (ellipse := swarm.ellipse_at(t)) is not None:
        outline = lens.pixels(*ellipse)
        marks += [Stroke(outline, look.colour("card"), look.em / 4), Stroke(outline, look.colour("ink"), look.em / 6)]
    return marks


def sketch_marks(lens: Lens, strokes: Sketch) -> Iterator[Mark]:
    """Broad and pale, as from a marker pen, so that the true curve shows on top of it."""
    colour, width = look.faded("purple", 0.5), 0.3 * look.em
    for stroke in filter(None, strokes):
        points = lens.pixels(*np.transpose(stroke))
        yield line(points, colour, width) if len(stroke) > 1 else Dots(points, colour, 2 * width)
