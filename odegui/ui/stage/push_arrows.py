"""Draw the pushes that a set-up has."""

import numpy as np
from PySide6.QtCore import QLineF
from PySide6.QtGui import QPainter

from odegui.lab.shown import Moment
from odegui.linear.pushes import drag_of
from odegui.model.format.schema import PushTable
from odegui.scene.staging import Staging
from odegui.solve.system import Array
from odegui.ui.drawing.lens import Lens
from odegui.ui.stage.shapes import draw_arrow
from odegui.ui.widgets.theme import look

Arrow = tuple[float, Array, Array]
"""A push's time, where the scene's leading point then is, and where its drag ends."""


def push_arrows(staging: Staging, pushes: tuple[PushTable, ...]) -> list[Arrow]:
    point, track, arrows = staging.leading_place, staging.track, []
    for push in pushes:
        if point and track.t_start <= push.t <= track.t_end:
            at = staging.leading_point(np.array([push.t]))[:, 0]
            arrows.append((push.t, at, at + drag_of(track, point, push)))
    return arrows


def paint_pushes(painter: QPainter, lens: Lens, arrows: list[Arrow], moment: Moment) -> None:
    """One that is still to come is faint."""
    for t, at, to in arrows:
        colour = look.faded("red", 1 if moment.t >= t else 0.4)
        draw_arrow(painter, QLineF(lens.point(*at), lens.point(*to)), look.em / 3, colour)
