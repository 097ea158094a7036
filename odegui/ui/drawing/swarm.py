"""Paint a cloud, on the stage or in a graph."""

import numpy as np
from PySide6.QtGui import QPainter

from odegui.lab.swarm import Swarm
from odegui.ui.drawing.lens import Lens
from odegui.ui.drawing.lines import draw_line
from odegui.ui.drawing.paint import draw_beads
from odegui.ui.widgets.theme import look

_COLOURS = 8


def paint_swarm(painter: QPainter, lens: Lens, swarm: Swarm, t: float) -> None:
    """The colours tell where in the cloud each member began, so that a fold can be seen."""
    points = lens.pixels(*swarm.members_at(t))
    is_inside = lens.are_in_sight(points)
    colours = [look.colour(share) for share in np.linspace(0, 1, _COLOURS).tolist()]
    shades = (swarm.shares[is_inside] * _COLOURS).astype(int).clip(0, _COLOURS - 1)
    draw_beads(painter, points[is_inside], colours, shades, look.em / (5.5 if len(points) > 300 else 4.2))
    if (ellipse := swarm.ellipse_at(t)) is not None:
        outline = lens.pixels(*ellipse)
        draw_line(painter, outline, look.colour("card"), look.em / 4)
        draw_line(painter, outline, look.colour("ink"), look.em / 6)
