"""Other tracks on the stage: pinned runs behind the live one, and compared ones in front of it."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QPainter

from odegui.scene.staging import Shape, Staging
from odegui.ui.drawing.label_placer import LabelPlacer
from odegui.ui.drawing.paint import Lens, draw_line, square_pen
from odegui.ui.stage.shapes import draw_ghosts, draw_shape, radius_of, width_of
from odegui.ui.tracks import GHOST_STRENGTH, Styled
from odegui.ui.widgets.theme import look


class Ghosts:
    def __init__(self, others: Sequence[tuple[Styled, Staging]]) -> None:
        self.pinned = [(styled, staging) for styled, staging in others if styled.is_ghost]
        self.compared = [(styled, staging) for styled, staging in others if not styled.is_ghost]

    def paint_trails(self, painter: QPainter, lens: Lens, placer: LabelPlacer, pinned: bool, until: float) -> None:
        for styled, staging in self.pinned if pinned else self.compared:
            if trail := staging.leading_trail:
                points = lens.pixels(trail.x, trail.y)[trail.t <= until]
                placer.avoid(points)
                colour = look.faded(styled.colour, GHOST_STRENGTH if pinned else 1)
                draw_line(painter, points, colour, look.em / 7, styled.dash)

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
            colour = look.faded(styled.colour, GHOST_STRENGTH)
            for shape in staging.rough_bodies_at(t):
                at = lens.point(shape.x, shape.y)
                if shape.style.kind == "rod":
                    painter.setPen(square_pen(colour.rgba(), min(width_of(shape, lens), 0.36 * look.em)))
                    painter.drawLine(QLineF(at, lens.point(shape.to_x, shape.to_y)))
                elif shape.style.kind == "disc":
                    painter.setPen(Qt.PenStyle.NoPen)
                    painter.setBrush(colour)
                    painter.drawEllipse(at, *[radius_of(shape, lens)] * 2)
                else:
                    draw_shape(painter, lens, shape, colour)

    def paint_compared(self, painter: QPainter, lens: Lens, t: float) -> None:
        shapes: list[tuple[Shape, Styled]] = [
            (shape, styled) for styled, staging in self.compared for shape in staging.bodies_at(t)
        ]
        draw_ghosts(painter, lens, [(shape, styled.colour, styled.dash) for shape, styled in shapes])
