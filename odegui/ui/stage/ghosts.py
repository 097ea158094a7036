"""Other tracks on the stage: pinned runs, and those that are compared with the live one."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from odegui.lab.overlay import StyledTrack
from odegui.scene.staging import Staging
from odegui.ui.drawing.label_placer import LabelPlacer
from odegui.ui.drawing.lens import Lens
from odegui.ui.drawing.paint import (
    GHOST_STRENGTH,
)
from odegui.ui.stage.shapes import draw_flat
from odegui.ui.widgets.theme import look

_TRANSLUCENT = 0.42
Others = Sequence[tuple[StyledTrack, Staging]]


class Ghosts:
    def __init__(self, pinned: Others = (), compared: Others = ()) -> None:
        self.pinned, self.compared = pinned, compared

    def paint_labels(self, painter: QPainter, lens: Lens, placer: LabelPlacer, live: Staging) -> None:
        """Each pin is named where its trail strays farthest from the others."""
        stagings = [*(staging for _, staging in self.pinned), live]
        trails = [staging.leading_trail for staging in stagings]
        if not self.pinned or not all(trails):
            return
        spots = [lens.pixels(trail.x, trail.y)[:: 1 + len(trail.x) // 120] for trail in trails if trail]
        inner = lens.area.adjusted(look.em, look.em, -look.em, -look.em)
        for index, (styled, _) in enumerate(self.pinned):
            own, others = spots[index], np.vstack(spots[:index] + spots[index + 1 :])
            gaps = np.nan_to_num(np.abs(own[:, None] - others).max(axis=2), nan=1e9).min(axis=1)
            x, y = own.T
            gaps[~((x > inner.left()) & (x < inner.right()) & (y > inner.top()) & (y < inner.bottom()))] = -1
            if gaps.max() > 2:
                placer.draw(painter, QPointF(*own[gaps.argmax()]), 2, styled.label, styled.colour)

    def paint_pinned(self, painter: QPainter, lens: Lens, t: float) -> None:
        for styled, staging in self.pinned:
            draw_flat(painter, lens, staging.rough_bodies_at(t), look.faded(styled.colour, GHOST_STRENGTH))

    def paint_compared(self, painter: QPainter, lens: Lens, t: float) -> None:
        """Translucent, and each wider than the next, so that all can be seen where they agree."""
        for number, (styled, staging) in reversed(list(enumerate(self.compared, start=1))):
            wider = min(number, 3) * 0.45 * look.em
            draw_flat(painter, lens, staging.bodies_at(t), look.colour(styled.colour, _TRANSLUCENT), wider)
