"""An arm's path on the stage: its reach, its way points, and the stretches that it cannot follow."""

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter, QPainterPath

from odegui.lab import paths, pipeline
from odegui.lab.setup import Setup
from odegui.scene.staging import Bounds
from odegui.ui.drawing.label_placer import LabelPlacer
from odegui.ui.drawing.lens import Lens
from odegui.ui.drawing.lines import draw_line
from odegui.ui.drawing.paint import (
    draw_grip,
    draw_marker,
    nearest,
    pen,
)
from odegui.ui.widgets.theme import look

MOST_GRIPS = 60
"""More way points than this come from a table, and are not moved by hand."""


class RoutePicture:
    def __init__(self, setup: Setup, editable: bool) -> None:
        """Raises Problem if no path can be made of the way points."""
        self._plan, route = pipeline.path_plan(setup), paths.route_of(setup)
        self.is_editable = editable and len(route.points) <= MOST_GRIPS
        self.active: int | None = None
        """The way point that is drawn larger."""
        self.points = np.array(route.points)[: len(route.points) * self.is_editable, 1:]

    @property
    def bounds(self) -> Bounds:
        reach = Bounds(0, 0, 0, 0).grown(self._plan.far)
        return reach | (Bounds.around(self._plan.x, self._plan.y) & reach.grown(3 * self._plan.far))

    def point_at(self, lens: Lens, position: QPointF) -> int | None:
        return nearest(lens.pixels(*self.points.T), position, 1.2)

    def paint_reach(self, painter: QPainter, lens: Lens) -> None:
        ring = QPainterPath()
        for radius in (self._plan.near, self._plan.far):
            ring.addEllipse(lens.point(0, 0), *[min(radius * lens.scale, 1e5)] * 2)
        painter.setPen(pen(look.faded("green", 0.6), 1.5))
        painter.setBrush(look.colour("green", 0.09))
        painter.drawPath(ring)

    def paint(self, painter: QPainter, lens: Lens) -> None:
        plan, placer = self._plan, LabelPlacer(lens.area)
        line, grips = lens.pixels(plan.x, plan.y), [lens.point(*at) for at in self.points]
        draw_line(painter, line, look.colour("accent"), look.em / 7)
        placer.avoid(line)
        stretches = [line[(plan.t >= fault.first) & (plan.t <= fault.last)] for fault in plan.faults]
        for stretch in stretches:
            draw_line(painter, stretch, look.colour("alert"), look.em / 2.6)
        for index, at in enumerate(grips):
            draw_grip(painter, at, index == self.active)
            placer.keep_clear(at, 0.6 * look.em)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for fault, stretch in zip(plan.faults[:20], stretches, strict=False):
            if len(stretch) and np.isfinite(middle := stretch[len(stretch) // 2]).all():
                draw_marker(painter, QPointF(*middle), "cross", look.colour("alert"), 0.45 * look.em)
                placer.draw(painter, QPointF(*middle), look.em, fault.label, "alert")
        for number, at in enumerate(grips, start=1):
            placer.draw(painter, at, 0.6 * look.em, str(number), "accent")
