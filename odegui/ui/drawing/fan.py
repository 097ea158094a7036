"""The lines of a sweep, on the stage or in a graph. Each is painted once, as it arrives."""

from collections.abc import Sequence

import numpy as np

from odegui.scene.staging import Bounds
from odegui.ui.plot.lens import Lens
from odegui.ui.plot.markers import Markers
from odegui.ui.plot.marks import Dots, Mark, Stroke
from odegui.ui.widgets.theme import look
from odegui.viewing.overlay import Strand
from odegui.viewing.shown import Moment

_DOT_TIMES = 2000


def is_start_of(some: Sequence[Strand], all_of_them: Sequence[Strand]) -> bool:
    """Whether a fan has only grown."""
    return len(some) <= len(all_of_them) and all(a.y is b.y for a, b in zip(some, all_of_them, strict=False))


def _strand_mark(lens: Lens, moment: Moment, strand: Strand) -> Mark:
    points, colour = lens.pixels(strand.x, strand.y)[moment.past(strand.t)], look.faded(strand.share, 0.75)
    if strand.is_stepped:
        return Dots(points[lens.are_in_sight(points)], colour, look.em / 4)
    return Stroke(points, colour, look.em / 9)


def strand_marks(lens: Lens, moment: Moment, strands: Sequence[Strand]) -> list[Mark]:
    return [_strand_mark(lens, moment, each) for each in strands]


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
        times = np.floor(self._times) if strands[0].is_stepped else self._times
        places = [[np.interp(times, each.t, axis, right=np.nan) for axis in (each.x, each.y)] for each in strands]
        self._places = np.dstack([self._places, np.reshape(places, (-1, 2, _DOT_TIMES)).T])

    def dots(self, lens: Lens, t: float) -> list[Mark]:
        points = lens.pixels(*self._places[min(int(self._times.searchsorted(t)), _DOT_TIMES - 1)])
        placed = zip(self.strands, points[:, None], strict=True)
        return [Markers(point, "circle", look.colour(strand.share), look.em / 3.5) for strand, point in placed]
