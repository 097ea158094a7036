"""An arm's path on the stage: its reach, its way points, and the stretches that it cannot follow."""

from collections.abc import Iterator

import numpy as np
from PySide6.QtCore import QPointF

from odegui.scene.staging import Bounds
from odegui.setup import paths, pipeline
from odegui.setup.setup import Setup
from odegui.ui.drawing.paint import grip
from odegui.ui.plot.label_placer import LabelPlacer
from odegui.ui.plot.lens import FAR, Lens
from odegui.ui.plot.lines import nearest
from odegui.ui.plot.markers import marker
from odegui.ui.plot.marks import Circle, Mark, Stroke, pen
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
        self.points = np.array(route.points)[:, 1:] if self.is_editable else np.empty((0, 2))

    @property
    def bounds(self) -> Bounds:
        reach = Bounds(0, 0, 0, 0).grown(self._plan.far)
        return reach | (Bounds.around(self._plan.x, self._plan.y) & reach.grown(3 * self._plan.far))

    def point_at(self, lens: Lens, position: QPointF) -> int | None:
        return nearest(lens.pixels(*self.points.T), position, 1.2)

    def reach_marks(self, lens: Lens) -> list[Mark]:
        base, (near, far) = lens.point(0, 0), (min(it * lens.scale, FAR) for it in (self._plan.near, self._plan.far))
        edge = pen(look.faded("green", 0.6), 1.5)
        return [Circle(base, far, look.colour("green", 0.09), edge), Circle(base, near, look.colour("card"), edge)]

    def marks(self, lens: Lens) -> Iterator[Mark]:
        plan, placer = self._plan, LabelPlacer(lens.area)
        line, grips = lens.pixels(plan.x, plan.y), [lens.point(*at) for at in self.points]
        yield Stroke(line, look.colour("accent"), look.em / 7)
        placer.avoid(line)
        stretches = [line[(plan.t >= fault.first) & (plan.t <= fault.last)] for fault in plan.faults]
        yield from (Stroke(stretch, look.colour("alert"), look.em / 2.6) for stretch in stretches)
        for index, at in enumerate(grips):
            yield from grip(at, index == self.active)
            placer.keep_clear(at, 0.6 * look.em)
        for fault, stretch in zip(plan.faults[:20], stretches, strict=False):
            if len(stretch) and np.isfinite(middle := stretch[len(stretch) // 2]).all():
                yield from marker(QPointF(*middle), "cross", look.colour("alert"), 0.45 * look.em)
                yield from placer.beside(QPointF(*middle), look.em, fault.label, "alert")
        for number, at in enumerate(grips, start=1):
            yield from placer.beside(at, 0.6 * look.em, str(number), "accent")
