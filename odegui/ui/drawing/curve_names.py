"""The names and present values that curves carry, in place of a legend."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from odegui.arrays import Array
from odegui.ui.drawing.chart import Chart
from odegui.ui.drawing.legend import LegendEntry, LegendLayout
from odegui.ui.plot.lens import Lens
from odegui.ui.plot.marks import LEFT, Label, Mark, text_size
from odegui.ui.widgets.theme import look

_COLUMNS = 120
"""The curves are looked at in so many columns of the graph."""
_LINE_HEIGHT, _GAP = 1.3, 0.45
"""In ems."""
_LIKED, _PULL = 0.62, 3
"""A name goes where its curve is level, near this share of the width. A whole width away counts as so many ems."""


def _width_of(entry: LegendEntry) -> float:
    return text_size(f"{entry.text} {entry.reading.widest if entry.reading else ''}", bold=True).width()


def _extents(lens: Lens, chart: Chart) -> Array:
    """Indexed by curve, then its top and its bottom, then column. NaN where it has no point."""
    edges = np.array([lens.x.value(share) for share in np.linspace(0, 1, _COLUMNS + 1).tolist()])
    extents = np.full((len(chart.curves), 2, _COLUMNS), np.nan)
    for own, curve in zip(extents, chart.curves, strict=True):
        if len(curve.x):
            x = np.union1d(curve.x[(curve.x > edges[0]) & (curve.x < edges[-1])], edges)
            heights = lens.pixels(x, np.interp(x, curve.x, curve.y, left=np.nan, right=np.nan))[:, 1]
            cuts = np.minimum(x.searchsorted(edges), len(x) - 1)
            own[:] = [pick(pick.reduceat(heights, cuts[:-1]), heights[cuts[1:]]) for pick in (np.fmin, np.fmax)]
    return extents


def _beside(own: Array, extents: Array, width: float, area: QRectF, taken: list[QRectF]) -> QRectF | None:
    """A place just above or below a curve that no curve passes through."""
    column, height, gap = area.width() / _COLUMNS, _LINE_HEIGHT * look.em, _GAP * look.em
    if (span := int(width / column) + 2) > _COLUMNS:
        return None
    windows, own_windows = (np.lib.stride_tricks.sliding_window_view(it, span, axis=-1) for it in (extents, own))
    highest, lowest = np.fmin.reduce(own_windows[0], axis=-1), np.fmax.reduce(own_windows[1], axis=-1)
    starts = np.arange(len(highest))
    choices: list[tuple[float, int, float]] = []
    floor = np.fmax.reduce(windows[:, 1], axis=(0, 2)) + gap
    for tops in (highest - gap - height, lowest + gap, *(floor + row * height for row in range(len(taken) + 1))):
        is_crossed = ((windows[:, 0] < tops[:, None] + height) & (windows[:, 1] > tops[:, None])).any(axis=(0, 2))
        is_free = ~is_crossed & (tops >= area.top() - look.em / 2) & (tops + height <= area.bottom())
        away = np.fmax(highest - tops - height, tops - lowest)
        costs = (lowest - highest + 2 * away) / look.em + _PULL * np.abs((starts + span / 2) / _COLUMNS - _LIKED)
        choices += zip(costs[is_free].tolist(), starts[is_free].tolist(), tops[is_free].tolist(), strict=True)
    boxes = (QRectF(area.left() + (start + 1) * column, top, width, height) for _, start, top in sorted(choices))
    free = (box for box in boxes if not any(map(box.adjusted(-look.em, 0, look.em, 0).intersects, taken)))
    return next(free, None)


def _right_of(dot: QPointF, width: float, area: QRectF) -> float:
    """The left edge of a name that rides beside a dot, and stays in the graph."""
    return min(dot.x() + 0.6 * look.em, area.right() + look.em / 2 - width)


@dataclass(frozen=True)
class CurveNames:
    """Where each stands. If one has no room, or named points need it, all stand in a legend above the axes."""

    boxes: list[QRectF]
    legend_height: int = 0

    @classmethod
    def placed(cls, chart: Chart, lens: Lens) -> "CurveNames":
        extents, boxes = _extents(lens, chart), list[QRectF]()
        carriers = [own for own, curve in zip(extents, chart.curves, strict=True) if curve.role == "main"]
        for own, entry in zip(carriers, chart.carried, strict=False):
            if chart.points or (box := _beside(own, extents, _width_of(entry), lens.area, boxes)) is None:
                layout, row = LegendLayout(chart.carried), QRectF(lens.area.left(), 0, lens.area.width(), 0)
                return cls(layout.boxes(row), layout.height(row.width()))
            boxes.append(box)
        return cls(boxes)

    @classmethod
    def at_the_dot(cls, chart: Chart, lens: Lens, t: float) -> "CurveNames":
        """For a curve that is alone, whose value would be taken for that of the place where it stood."""
        [entry], area, em = chart.carried, lens.area, look.em
        curve = next(each for each in chart.curves if each.role == "main")
        at, width = lens.point(*curve.point(min(t, curve.x.item(-1)))), _width_of(entry)
        if not lens.x.low <= t <= lens.x.high:
            return cls([])
        if not lens.sees(at):
            return cls([QRectF(area.left() + em / 2, area.top(), width, _LINE_HEIGHT * em)])
        top = at.y() - 1.6 * em if at.y() - 1.6 * em > area.top() - em / 2 else at.y() + 0.4 * em
        return cls([QRectF(_right_of(at, width, area), top, width, _LINE_HEIGHT * em)])

    def riding(self, chart: Chart, lens: Lens, t: float) -> "CurveNames":
        """For two curves while they are drawn: the upper one's name is above its dot, and the other's below."""
        dots, em = [lens.point(*each.rough_point(t)) for each in chart.curves if each.role == "main"], look.em
        if self.legend_height or len(dots) != 2 or len(self.boxes) != 2 or not all(map(lens.sees, dots)):
            return self
        height, (high, low) = _LINE_HEIGHT * em, sorted(dot.y() for dot in dots)
        upper = min(max(high - height, lens.area.top() - em / 2), lens.area.bottom() - 2 * height)
        tops = upper, min(max(low, upper + height), lens.area.bottom() - height)
        left = _right_of(dots[0], max(box.width() for box in self.boxes), lens.area)
        placed = zip(tops if dots[0].y() <= dots[1].y() else tops[::-1], self.boxes, strict=True)
        return CurveNames([QRectF(left, top, box.width(), height) for top, box in placed])

    def in_the_corner(self, area: QRectF) -> "CurveNames":
        """For Predict, since a name would tell where its curve will go."""
        if self.legend_height:
            return self
        corners = [area.topLeft() + QPointF(look.em / 2, n * _LINE_HEIGHT * look.em) for n in range(len(self.boxes))]
        return CurveNames([QRectF(at, box.size()) for at, box in zip(corners, self.boxes, strict=True)])

    def marks(self, entries: Sequence[LegendEntry], t: float) -> Iterator[Mark]:
        for entry, box in zip(entries, self.boxes, strict=False):
            if self.legend_height or entry.reading is None:
                yield from entry.marks(box, t)
            else:
                text, colour = f"{entry.text} {entry.reading.text(t)}", look.as_text(entry.colour or "ink")
                yield Label(box, text, colour, look.font(bold=True), LEFT, look.colour("card", 0.9))
