"""A path in pixels, whose recent past is drawn strong in each frame."""

import numpy as np
from PySide6.QtGui import QPainter

from odegui.scene.staging import bracket
from odegui.ui.drawing.lines import draw_line, draw_segments, outline_of
from odegui.ui.drawing.tracing import Trace
from odegui.ui.widgets.theme import look

FAINT = 0.46
_SHARE, _SHADES, _MOST_POINTS = 0.25, 4, 120


class Trail:
    def __init__(self, colour: str, trace: Trace) -> None:
        self._colour, self._trace = colour, trace
        self._has_gaps = not np.isfinite(trace.points).all()
        self._kept = outline_of(trace.points)

    def paint_whole(self, painter: QPainter) -> None:
        draw_line(painter, self._trace.points, look.faded(self._colour, FAINT), look.em / 5)

    def paint_recent(self, painter: QPainter, t: float) -> None:
        """The last quarter of the run grows stronger toward the present, in a few shades."""
        times, points, kept = self._trace.along, self._trace.points, self._kept
        before, after, share = bracket(times, t)
        now = points[before] + share * (points[after] - points[before])
        oldest = times[kept[max(int(kept.searchsorted(before)) - _MOST_POINTS, 0)]]
        since = max(times[after] - _SHARE * (times[-1] - times[0]), oldest)
        cuts = np.minimum(times.searchsorted(since + (times[after] - since) / _SHADES * np.arange(_SHADES + 1)), before)
        inner = kept.searchsorted(cuts).tolist()
        for shade in range(_SHADES):
            piece = points[[cuts[shade], *kept[inner[shade] : inner[shade + 1]], cuts[shade + 1]]]
            piece = np.vstack([piece, now]) if shade == _SHADES - 1 else piece
            colour = look.faded(self._colour, FAINT + (1 - FAINT) * (shade + 1) / _SHADES)
            if self._has_gaps:
                draw_line(painter, piece, colour, look.em / 4.5)
            else:
                draw_segments(painter, piece[:-1], piece[1:], colour, look.em / 4.5)
