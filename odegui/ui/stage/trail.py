"""A path in pixels, which is drawn as it happens."""

from functools import cached_property

import numpy as np

from odegui.arrays import Array
from odegui.scene.staging import bracket
from odegui.ui.drawing.tracing import Trace
from odegui.ui.plot.lens import Lens
from odegui.ui.plot.lines import as_complex
from odegui.ui.plot.marks import Mark, Stroke, line
from odegui.ui.widgets.theme import look
from odegui.viewing.overlay import Dash

_TO_COME, _FADED = 0.3, 0.5
"""How much of its colour the future keeps, and the past of a tangle."""
_TANGLE = 12
"""A path that is longer than so many widths of its picture is a tangle."""
_RECENT = 0.05
"""Of a tangle, only this share of the run is drawn strong."""


class Trail:
    def __init__(self, trace: Trace, lens: Lens, colour: str, width: float, dash: Dash = "solid") -> None:
        self._trace, self._colour, self._width, self._dash = trace, colour, width, dash
        self._lens = lens

    @cached_property
    def _lengths(self) -> Array:
        """How far it has run in sight, up to each point."""
        chords, is_in_sight = np.abs(np.diff(as_complex(self.points))), self._lens.are_in_sight(self.points[1:])
        return np.append(0, np.where(is_in_sight, np.nan_to_num(chords), 0).cumsum())

    def _is_tangle(self, t: float) -> bool:
        has_begun = t > self._trace.along.item(0)
        return has_begun and self._dash == "solid" and self._lengths[-1] > _TANGLE * self._lens.area.width()

    @property
    def points(self) -> Array:
        return self._trace.points

    def whole(self) -> Mark:
        return line(self._trace.points, look.faded(self._colour, _TO_COME), self._width, self._dash)

    def left_behind(self, since: float, until: float) -> list[Mark]:
        return self._piece(since, until, _FADED if self._is_tangle(until) else 1)

    def latest(self, since: float, t: float) -> list[Mark]:
        times = self._trace.along
        return self._piece(min(since, t - _RECENT * (times[-1] - times[0])) if self._is_tangle(t) else since, t, 1)

    def point_at(self, t: float) -> Array:
        points, (before, after, share) = self._trace.points, bracket(self._trace.along, t)
        at: Array = points[before] + max(share, 0) * (points[after] - points[before])
        return at

    def _piece(self, since: float, until: float, strength: float) -> list[Mark]:
        times, colour = self._trace.along, look.faded(self._colour, strength)
        since, until = max(since, times.item(0)), min(until, times.item(-1))
        if since >= until:
            return []
        first, last = times.searchsorted([since, until], "right").tolist()
        if self._dash == "points":
            return [line(self._trace.points[first - 1 : last], colour, self._width, "points")]
        points = np.vstack([self.point_at(since), self._trace.points[first:last], self.point_at(until)])
        before = 0.0 if self._dash == "solid" else float(np.interp(since, times, self._lengths))
        return [Stroke(points, colour, self._width, self._dash, before)]
