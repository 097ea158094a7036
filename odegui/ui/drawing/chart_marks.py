"""How a chart's curves and its guiding lines look."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from odegui.arrays import Array, all_in_row
from odegui.ui.drawing.chart import Chart, Curve
from odegui.ui.drawing.paint import GHOST_STRENGTH
from odegui.ui.drawing.raster import raster_marks
from odegui.ui.plot.lens import Lens
from odegui.ui.plot.lines import as_complex, distinct, outline_of, separate, with_gaps_between
from odegui.ui.plot.marks import (
    LEFT,
    RIGHT,
    Dots,
    Label,
    Mark,
    Panel,
    Polygon,
    Stroke,
    level_rule,
    line,
    pen,
    upright_rule,
)
from odegui.ui.widgets.theme import look
from odegui.viewing.shown import Moment

_STRENGTHS = {"ghost": GHOST_STRENGTH, "faint": 0.35}
_MOST_STEP_DOTS = 20_000
_WIDEST_IN_PIECES = 3
_SPECK_SHARES = (120, 2.4), (300, 3.5), (4000, 6)
"""Fewer specks than the first number are an em wide, divided by the second."""
_VEILED = 0.65


def in_strokes(curves: Sequence[Curve]) -> Iterator[list[Curve]]:
    """Orbits that look alike are drawn as one stroke, which is far quicker. Any other curve stands alone."""
    for (is_orbit, *_), alike in groupby(curves, lambda it: (it.has_arrow, it.colour, it.role, it.weight, it.dash)):
        if is_orbit:
            yield list(alike)
        else:
            yield from ([curve] for curve in alike)


def curve_marks(curve: Curve, lens: Lens, lines: Sequence[Array]) -> Iterator[Mark]:
    """Of one or more `lines` that look like that curve."""
    points = with_gaps_between(lines)
    colour = look.faded(curve.colour, _STRENGTHS.get(curve.role, 1))
    if curve.weight > _WIDEST_IN_PIECES:  # An opaque line is drawn in pieces, whose corners would show.
        colour = look.colour(curve.colour, 0.8)
    if curve.dash == "specks":
        yield _specks(points[lens.are_in_sight(points)], colour)
    elif curve.dash == "points":
        yield line(points[lens.are_in_sight(points)], colour, curve.weight * look.em / 5.5, "points")
    else:
        if curve.is_filled:
            yield from _tint_under(points, lens, look.faded(curve.colour, 0.2))
        width = curve.weight * look.em / (9 if curve.role in ("ghost", "aside") else 6)
        stroke = Stroke(points, colour, width, curve.dash, line_count=len(lines))
        yield _in_step(stroke, lens) if curve.role == "guide" and curve.dash != "solid" else stroke
    if curve.has_arrow:
        for each in lines:
            yield from _arrowhead(each, colour, lens)


def _in_step(stroke: Stroke, lens: Lens) -> Stroke:
    """Its dashes count from the left edge. Two level branches in one place would otherwise fill each other's gaps."""
    points = stroke.points[all_in_row(np.isfinite(stroke.points))]
    if not len(points):
        return stroke
    before = max(min(points[0, 0], points[-1, 0]) - lens.area.left(), 0)
    return replace(stroke, points=stroke.points[:: 1 if points[0, 0] <= points[-1, 0] else -1], length_before=before)


def _tint_under(points: Array, lens: Lens, colour: QColor) -> Iterator[Mark]:
    area = lens.area
    points = points[all_in_row(np.isfinite(points))].clip((area.left(), area.top()), (area.right(), area.bottom()))
    if len(points):
        zero = min(lens.down(0), area.bottom()) if lens.y.low <= 0 else area.bottom()
        corners = [(points[0, 0], zero), *points[outline_of(points)].tolist(), (points[-1, 0], zero)]
        yield Polygon([QPointF(*corner) for corner in corners], colour)


def _specks(points: Array, colour: QColor) -> Mark:
    """The points of a diagram. The more of them there are, the finer they are, so that its bands stay apart."""
    points = points[distinct(points, 1)]
    return Dots(points, colour, look.em / next((share for most, share in _SPECK_SHARES if len(points) < most), 10))


def _arrowhead(points: Array, colour: QColor, lens: Lens) -> Iterator[Mark]:
    """On a line, early in its part that is in sight, to show which way it runs."""
    seen, is_in_sight, size = as_complex(points), lens.are_in_sight(points), look.em / 2
    chords = np.where(is_in_sight[1:] & is_in_sight[:-1], seen[1:] - seen[:-1], 0)
    lengths = np.abs(chords).cumsum()
    if len(lengths) and lengths[-1] > 4 * size:
        index = int(lengths.searchsorted(min(lengths[-1] / 2, 12 * size)))
        corners = seen[index] + chords[index] / abs(chords[index]) * size * np.array([0.8, -0.6 + 0.6j, -0.6 - 0.6j])
        yield Polygon([QPointF(each.real, each.imag) for each in corners], colour)


def veil(lens: Lens, t: float, is_sheer: bool) -> Mark:
    """It lies over the future while a run plays, so that the curves are drawn as they happen.

    A sheer one lets pinned runs and measurements show through.
    """
    whole = lens.area.adjusted(0, -look.em / 2, look.em / 2, -1)
    whole.setLeft(min(max(round(lens.across(t)), whole.left()), whole.right()))
    return Panel(whole, look.colour("card", _VEILED if is_sheer else 1))


def step_dots(curve: Curve, lens: Lens, moment: Moment) -> Iterator[Mark]:
    if curve.track is None or curve.sample is None:
        return
    ends = curve.track.motion.ends
    ends = ends[moment.past(ends) & (ends >= curve.along[0]) & (ends <= curve.along[-1])]
    if curve.along is curve.x:
        ends = ends[(ends >= lens.x.low) & (ends <= lens.x.high)]
    points, size = lens.pixels(*curve.sample(ends[:: 1 + len(ends) // _MOST_STEP_DOTS])), look.em / 2.4
    points = points[lens.are_in_sight(points)]
    yield Dots(points[distinct(points, size / 3)], look.colour("ink"), size)


def guide_marks(chart: Chart, lens: Lens, moment: Moment) -> Iterator[Mark]:
    """All that lies behind the curves."""
    area, muted = lens.area, look.colour("muted")
    if raster := moment.outcome(chart.raster, None):
        yield from raster_marks(lens, raster)
    if chart.upright is not None:
        yield from _named_upright(area, lens.across(chart.upright[0]), chart.upright[1])
    if moment.outcome(chart.field, None):
        yield _direction_field(chart, lens)
    if chart.shaded:
        left, right = map(lens.across, chart.shaded)
        yield Panel(QRectF(left, area.top(), right - left, area.height()) & area, look.colour("shade", 0.35))
    if chart.zero_line:
        yield from level_rule(area, lens.down(0), pen(muted, 1.2))
    if chart.level:
        yield from level_rule(area, lens.down(chart.level[0]), pen(muted, 1.3, "dash"))


def _named_upright(area: QRectF, x: float, name: str) -> list[Mark]:
    em, colour, is_on_the_right = look.em, look.colour("accent"), x > area.center().x()
    room = QRectF(x + (-20.3 if is_on_the_right else 0.3) * em, area.top(), 20 * em, 1.4 * em)
    rule = upright_rule(area, x, pen(colour, em / 9))
    return rule and [*rule, Label(room, name, colour, look.font(bold=True), RIGHT if is_on_the_right else LEFT)]


def _direction_field(chart: Chart, lens: Lens) -> Mark:
    assert chart.field is not None
    counts = (max(round(side / (2.2 * look.em)), 2) for side in (lens.area.width(), lens.area.height()))
    axes = [[scale.value((k + 0.5) / n) for k in range(n)] for scale, n in zip((lens.x, lens.y), counts, strict=True)]
    x, y = (each.ravel() for each in np.meshgrid(*axes))
    with np.errstate(all="ignore"):
        across, up = chart.field(x, y)
        ways = lens.area.width() * lens.x.slopes(x) * across - 1j * lens.area.height() * lens.y.slopes(y) * up
        ways *= 0.6 * look.em / np.abs(ways)
    middles, ways = as_complex(lens.pixels(x, y))[np.isfinite(ways)], ways[np.isfinite(ways)]
    tips = np.tile(middles + ways, 3)
    ends = tips - np.concatenate([2 * ways, (0.6 + 0.35j) * ways, (0.6 - 0.35j) * ways])
    # Qt draws any wider line far more slowly.
    return Stroke(separate(tips, ends), look.faded("grey", 0.9), 1, is_lean=True)
