"""Small pictures inside the stage: a second scene, or the gaps between compared tracks, magnified."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from odegui.lab.overlay import StyledTrack
from odegui.lab.shown import Moment
from odegui.numbers import round_step, short, size_of
from odegui.problem import tr
from odegui.scene.staging import Staging
from odegui.ui.drawing.label_placer import LabelPlacer, box_of
from odegui.ui.drawing.lens import Lens, Scale
from odegui.ui.drawing.lines import draw_line
from odegui.ui.drawing.paint import (
    draw_marker,
    pen,
)
from odegui.ui.stage.framing import fitted
from odegui.ui.stage.scene_picture import ScenePicture
from odegui.ui.widgets.theme import look

_VISIBLE_GAP = 0.8
"""In ems."""


class Inset(Protocol):
    def paint_still(self, painter: QPainter, area: QRectF, moment: Moment) -> None: ...

    def paint_moving(self, painter: QPainter, t: float) -> None: ...


def _paint_frame(painter: QPainter, area: QRectF, caption: str) -> QRectF:
    """Paint an inset's frame and caption, and return the room above the caption."""
    painter.setPen(pen(look.colour("line"), 1))
    painter.setBrush(look.colour("card"))
    painter.drawRoundedRect(area, 8, 8)
    fits = (area.width() - 6) / max(QFontMetricsF(look.font()).horizontalAdvance(caption), 1)
    painter.setFont(look.font(max(min(0.88, fits), 0.6)))
    painter.setPen(look.colour("muted"))
    painter.drawText(area.adjusted(0, 0, 0, -2), Qt.AlignmentFlag.AlignBottom | Qt.AlignmentFlag.AlignHCenter, caption)
    return area.adjusted(0, 0, 0, -look.em)


class SceneInset:
    def __init__(self, picture: ScenePicture) -> None:
        self._picture = picture
        picture.is_labelled = False

    def paint_still(self, painter: QPainter, area: QRectF, moment: Moment) -> None:
        staging = self._picture.staging
        self._lens = fitted(staging.bounds, _paint_frame(painter, area, staging.scene.title), 2)
        self._picture.paint_still(painter, self._lens, moment)

    def paint_moving(self, painter: QPainter, t: float) -> None:
        self._picture.paint_moving(painter, self._lens, t)


class Magnifier:
    """It rides on the main track's leading point, and shows where the others' points are."""

    def __init__(self, main: Staging, others: Sequence[tuple[StyledTrack, Staging]], stage: Lens) -> None:
        self._main, self._stage = main, stage
        self._gaps = []
        for styled, staging in others:
            times = staging.track.plot_times[main.track.covers(staging.track.plot_times)]
            gap = staging.leading_point(times) - main.leading_point(times)
            if size_of(np.hypot(*gap)) * stage.scale < _VISIBLE_GAP * look.em:
                self._gaps.append((styled, times, gap))
        self._largest = max((size_of(np.hypot(*gap)) for _, _, gap in self._gaps), default=0.0)

    @property
    def is_needed(self) -> bool:
        """A gap that is only the solver's error is not worth showing."""
        return self._largest > 1e-7 * self._main.bounds.size

    def paint_still(self, painter: QPainter, area: QRectF, moment: Moment) -> None:
        fits = (area.height() / 2 - 1.1 * look.em) / (self._largest * self._stage.scale)
        self.factor = max(2.0, round_step(max(fits, 1) / 2.5))
        room = _paint_frame(painter, area, tr("Magnified {factor:,.0f}×", factor=self.factor))
        across, up = (side / 2 / (self.factor * self._stage.scale) for side in (room.width(), room.height()))
        self._lens = lens = Lens(room, Scale.of((-across, across)), Scale.of((-up, up)))
        for styled, times, gap in self._gaps:
            draw_line(painter, lens.pixels(*gap[:, moment.past(times)]), look.faded(styled.colour, 0.3), look.em / 10)
        painter.setPen(pen(look.colour("ink"), 1.5))
        for arm in (QPointF(0.6 * look.em, 0), QPointF(0, 0.6 * look.em)):
            painter.drawLine(room.center() - arm, room.center() + arm)
        length, corner = round_step(across / 4), room.topLeft() + QPointF(0.5, 1.4) * look.em
        painter.drawLine(corner, corner + QPointF(length * lens.scale, 0))
        painter.drawText(corner - QPointF(0, 4), f"{short(length)} {self._main.scene.unit}")

    def paint_moving(self, painter: QPainter, t: float) -> None:
        painter.setPen(pen(look.colour("muted"), 1.5))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(self._stage.point(*self._main.leading_point(np.array([t]))[:, 0]), look.em, look.em)
        for (styled, times, gap), marker in zip(self._gaps, ("circle", "square", "diamond"), strict=False):
            at = self._lens.point(*(float(np.nan_to_num(np.interp(t, times, axis))) for axis in gap))
            painter.setPen(pen(look.colour(styled.colour), look.em / 7))
            painter.drawLine(self._lens.area.center(), at)
            draw_marker(painter, at, marker, look.colour(styled.colour), 0.36 * look.em)


def emptiest_corner(area: QRectF, placer: LabelPlacer) -> QRectF:
    """Where an inset hides the least. It shrinks if that lets it hide nothing."""
    room = area.adjusted(2.6 * look.em, 0.5 * look.em, -0.5 * look.em, -1.6 * look.em)
    boxes = []
    for share in (0.38, 0.33, 0.29, 0.25):
        side = share * min(area.width(), area.height())
        for across, down in ((0.5, 1), (1, 0), (0, 0), (1, 1), (0, 1), (0.5, 0)):
            corner = room.topLeft() + QPointF(across * (room.width() - side), down * (room.height() - side))
            boxes.append(QRectF(corner.x(), corner.y(), side, side))
    return min(boxes, key=lambda box: placer.covered(box_of(box.adjusted(-8, -8, 8, 8))))
