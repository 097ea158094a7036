"""The lines of a sweep, on the stage or in a graph. Each is painted once, as it arrives."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from odegui.lab.overlay import Strand
from odegui.lab.shown import Moment
from odegui.scene.staging import Bounds
from odegui.ui.drawing.lens import Lens
from odegui.ui.drawing.lines import draw_line
from odegui.ui.drawing.paint import draw_marker
from odegui.ui.widgets.theme import look

_DOT_TIMES = 2000


def is_start_of(some: Sequence[Strand], all_of_them: Sequence[Strand]) -> bool:
    """Whether a fan has only grown."""
    return len(some) <= len(all_of_them) and all(a.y is b.y for a, b in zip(some, all_of_them, strict=False))


def paint_strands(painter: QPainter, lens: Lens, moment: Moment, strands: Sequence[Strand]) -> None:
    painter.setClipRect(lens.area)
    for strand in strands:
        points = lens.pixels(strand.x, strand.y)[moment.past(strand.t)]
        draw_line(painter, points, look.faded(strand.share, 0.75), look.em / 9)


class Fan:
    """A fan on the stage, where a dot rides on each strand."""

    def __init__(self, t_start: float) -> None:
        self.strands: list[Strand] = []
        self.bounds: Bounds | None = None
        self._times = np.full(_DOT_TIMES, t_start)
        self._places = np.empty((_DOT_TIMES, 2, 0))

    def add(self, strands: Sequence[Strand]) -> None:
        if not strands:
            return
        self.strands += strands
        for each in strands:
            own = Bounds.around(each.x, each.y)
            self.bounds = self.bounds | own if self.bounds else own
        if (t_last := max(each.t[-1] for each in strands)) > self._times[-1]:
            self._times, self._places = np.linspace(self._times[0], t_last, _DOT_TIMES), self._places[..., :0]
            strands = self.strands
        places = [[np.interp(self._times, each.t, axis, right=np.nan) for axis in (each.x, each.y)] for each in strands]
        self._places = np.dstack([self._places, np.reshape(places, (-1, 2, _DOT_TIMES)).T])

    def paint_dots(self, painter: QPainter, lens: Lens, t: float) -> None:
        now = self._places[min(int(self._times.searchsorted(t)), _DOT_TIMES - 1)]
        for strand, (x, y) in zip(self.strands, lens.pixels(*now).tolist(), strict=True):
            draw_marker(painter, QPointF(x, y), "circle", look.colour(strand.share), look.em / 3.5)
