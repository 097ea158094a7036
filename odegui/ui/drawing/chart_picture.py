"""A chart in a view, as its plot's settings say."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from odegui.arrays import Array
from odegui.model.format.schema import PlotTable
from odegui.ui.drawing import paint
from odegui.ui.drawing.chart import Chart, Curve, EventPoints, Grip, NamedPoint
from odegui.ui.drawing.chart_marks import curve_marks, guide_marks, in_strokes, step_dots, veil
from odegui.ui.drawing.curve_names import CurveNames
from odegui.ui.drawing.fan import strand_marks
from odegui.ui.drawing.gauges import cursor_marks
from odegui.ui.drawing.landmarks import Landmarks
from odegui.ui.drawing.paint import sketch_marks
from odegui.ui.drawing.picture import Picture
from odegui.ui.drawing.tracing import Trace, Tracer
from odegui.ui.plot.axis import area_inside
from odegui.ui.plot.board import Board, Drawing
from odegui.ui.plot.label_placer import LabelPlacer, room_of
from odegui.ui.plot.lens import Lens, Scale
from odegui.ui.plot.lines import distinct
from odegui.ui.plot.markers import Markers, marker
from odegui.ui.plot.marks import Mark, pen, upright_rule
from odegui.ui.plot.ticks import scale_around, steadied
from odegui.ui.widgets.theme import look
from odegui.viewing.shown import Moment

_MOST_NUMBERS, _CROWD, _MOST_MARKERS = 60, 150, 3000
_ROOM_FOR_NUMBERS = 0.09
"""This share is added below the curves, so that the numbers of bounces stand clear of them."""
_POINT_RADII = {"cross": 0.38, "up": 0.36, "diamond": 0.4, "ring": 0.6, "square": 0.36}
_DOT_RADII = {"ghost": 0.25, "faint": 0.5}
_SLACK = 0.05
"""In a drag, this share of an axis is only its margin, and may fall out of sight."""
_FEW_BEATS = 16
"""A section of a periodic motion has so few distinct points that they can be drawn large."""


def _without_outliers(curve: Curve) -> Array:
    """A few specks that have flown off must not flatten all the others."""
    known = curve.y[np.abs(curve.y) < 1e150]
    if curve.dash != "specks" or len(known) < 50:
        return curve.y
    low, high = np.percentile(known, [3, 97])
    return np.where(np.abs(curve.y - (low + high) / 2) > 3 * (high - low) + abs(high) / 10, np.nan, curve.y)


class ChartPicture(Picture):
    has_legend_on_top = True

    def __init__(self, chart: Chart, settings: PlotTable, earlier: "ChartPicture | None" = None) -> None:
        self.log_x = chart.log_x if settings.log_x is None else settings.log_x
        self.log_y = chart.log_y if settings.log_y is None else settings.log_y
        if self.log_y and chart.carried:
            carried = [replace(it, reading=it.reading and it.reading.for_logarithms()) for it in chart.carried]
            chart = replace(chart, carried=carried)
        self.chart, self.settings, self.legend = chart, settings, chart.legend
        self._names = CurveNames([])
        self._held_names: CurveNames | None = None
        self._tracer: Tracer = Tracer(earlier._tracer if earlier else None)

    @cached_property
    def whole_x(self) -> Scale:
        """The x axis when it is not zoomed."""
        chart = self.chart
        if chart.x_range and not (self.log_x and chart.x_range[0] <= 0):
            first, last = chart.x_range
            return Scale.of(chart.x_range, self.log_x) if first < last else scale_around([np.array([first])], 0, False)
        parts: list[Curve | EventPoints] = [*(curve for curve in chart.curves if curve.role != "aside"), *chart.marks]
        values = [*(each.x for each in parts), self._cloud_reach[0], *([chart.raster.x_edges] if chart.raster else [])]
        return scale_around(values, 0 if chart.against_time else chart.margin, self.log_x)

    @cached_property
    def _cloud_reach(self) -> Array:
        return self.chart.swarm.reach() if self.chart.swarm and not self.chart.swarm.turned_by else np.empty((2, 0))

    @cached_property
    def scales(self) -> tuple[Scale, Scale]:
        """Against time, y fits the part of the curves that is in sight."""
        chart, (own_x, own_y) = self.chart, (self.settings.x, self.settings.y)
        x = Scale.of(own_x, self.log_x) if own_x and (own_x[0] > 0 or not self.log_x) else self.whole_x
        if own_y and (own_y[0] > 0 or not self.log_y):
            return x, Scale.of(own_y, self.log_y)
        if chart.y_range and not (self.log_y and chart.y_range[0] <= 0):
            return x, Scale.of(chart.y_range, self.log_y)
        curves = [curve for curve in chart.curves if curve.role != "aside"]
        others = [(each.x, each.y) for each in chart.marks] + [(each.x, each.y) for each in chart.fan]
        if chart.fits_y_to_sight:
            curves, others = [], others + [(curve.x, _without_outliers(curve)) for curve in curves]
        if own_x and (chart.against_time or chart.fits_y_to_sight):
            curves = [curve.between(*x.span) for curve in curves]
            others = [(at, y[(at >= x.low) & (at <= x.high)]) for at, y in others]
        levels = [*chart.y_includes, *([0] if chart.zero_line else []), *(chart.level[:1] if chart.level else ())]
        heights = [*(curve.y for curve in curves), *(y for _, y in others), np.array(levels), self._cloud_reach[1]]
        heights += [chart.raster.y_edges] if chart.raster else []
        y = scale_around(heights, chart.margin + 0.02, self.log_y)
        has_numbers = chart.numbered and any(not marks.is_beat for marks in chart.marks)
        return x, y.part(-_ROOM_FOR_NUMBERS, 1) if has_numbers else y

    def steady_from(self, earlier: "ChartPicture", lens: Lens) -> None:
        """Be ready for a drag: keep the axes of that lens as far as the curves allow, and draw quickly."""
        x, y = self.scales
        self._held_names = self._names = earlier._names
        self._tracer.is_hasty = not (self.settings.x or self.settings.y)
        self.scales = steadied(lens.x, x, 0 if self.chart.against_time else _SLACK), steadied(lens.y, y, _SLACK)

    def lay_out(self, board: Board) -> None:
        chart, whole, (x, y) = self.chart, QRectF(board.rect()), self.scales
        names = str(chart.x) if chart.names_x else "", str(chart.y) if chart.names_y else ""
        colours, x_unit = chart.raster.key if chart.raster else None, "" if chart.names_x else chart.x.unit
        area = whole if chart.is_bare else area_inside(board.size(), y, names, colours)
        if len(chart.carried) > 1:
            self._names = self._held_names or CurveNames.placed(chart, Lens(area, x, y))
            area.setTop(area.top() + min(self._names.legend_height, area.height() // 2))
        board.main.show_lens(Lens(area, x, y), is_to_scale=chart.is_bare, clips=False)
        board.main.show_axes(names if chart.key and not chart.is_bare else None, whole, colours, x_unit)

    def names(self, lens: Lens, moment: Moment) -> CurveNames:
        if len(self.chart.carried) == 1:
            return CurveNames.at_the_dot(self.chart, lens, moment.t)
        names = self._names if moment.outcome(True, False) else self._names.in_the_corner(lens.area)
        return names.riding(self.chart, lens, moment.t) if moment.is_running else names

    def trace(self, curve: Curve, lens: Lens, moment: Moment) -> Trace:
        """As much of a curve as may be shown. One that is no motion, and no edge of a box, waits for the end."""
        if curve.times is None:
            count = len(curve.x) if self.chart.is_bare or curve.is_given else moment.outcome(len(curve.x), 0)
            return Trace(curve.x[:count], lens.pixels(curve.x[:count], curve.y[:count]))
        if curve.track and curve.sample and len(curve.times):
            return self._tracer.trace(lens, curve.track, curve.sample, curve.times, curve.x, curve.y).past(moment)
        return Trace(curve.times, lens.pixels(curve.x, curve.y)).past(moment)

    def marks(self, moment: Moment) -> list[EventPoints]:
        return [marks.past(moment) for marks in self.chart.marks]

    def mark_pixels(self, marks: EventPoints, lens: Lens) -> Array:
        """The beats of a clock stand on the time axis."""
        points = lens.pixels(marks.x, marks.y)
        if marks.is_beat and self.chart.against_time:
            points[:, 1] = lens.area.bottom() - 0.3 * look.em
        return points

    def points(self, moment: Moment) -> list[NamedPoint]:
        """Those that may be shown."""
        return [each for each in self.chart.points if each.is_axis_name or moment.outcome(True, False)]

    def grip(self, moment: Moment) -> Grip | None:
        grip = self.chart.grip
        return moment.outcome(grip, None) if grip and grip.is_outcome else grip

    def cursor_curve(self) -> Curve | None:
        curves = self.chart.measurable
        return curves[min(self.settings.curve, len(curves)) - 1] if curves else None

    @cached_property
    def cursor_places(self) -> list[float]:
        """Where along its curve each cursor is, and never beyond its ends. NaN if this run lacks its landmark."""
        if not self.settings.cursors or (curve := self.cursor_curve()) is None:
            return []
        landmarks = Landmarks(curve, self.chart.marks)
        places = [landmarks.place(each) if isinstance(each, str) else each for each in self.settings.cursors]
        first, last = curve.along.item(0), curve.along.item(-1)
        return [np.nan if place is None else min(max(place, first), last) for place in places]

    def cursors(self, curve: Curve, moment: Moment) -> list[float]:
        """Those that may be shown."""
        places = np.array(self.cursor_places)
        places = places[np.isfinite(places)]
        shown = moment.outcome(places, places[:0]) if curve.times is None else places[moment.past(places)]
        return [float(place) for place in shown]

    def still(self, board: Board, moment: Moment) -> Drawing:
        board.main.show_colour_bar(moment.outcome(True, False))
        return {board.main: list(self._still_marks(board.main.lens, moment))}

    def _still_marks(self, lens: Lens, moment: Moment) -> Iterator[Mark]:
        chart, placer = self.chart, LabelPlacer(lens.area, is_hasty=self._tracer.is_hasty and bool(self.chart.points))
        placer.taken += map(room_of, self._names.boxes)
        yield from guide_marks(chart, lens, moment)
        yield from sketch_marks(lens, self.settings.sketch)
        yield from strand_marks(lens, moment, chart.fan)
        for alike in in_strokes(chart.curves):
            lines = [self.trace(curve, lens, moment).points for curve in alike]
            yield from curve_marks(alike[0], lens, lines)
            for curve, points in zip(alike, lines, strict=True):
                placer.avoid(points)
                if self.settings.steps and curve.role != "ghost":
                    yield from step_dots(curve, lens, moment)
        if chart.level and lens.sees(at := QPointF(lens.area.left() + 3 * look.em, lens.down(chart.level[0]))):
            yield from placer.beside(at, look.em / 3, chart.level[1], "muted")
        for curve in chart.curves:
            if curve.tag and (t := lens.x.value(0.12)) <= moment.until:
                at = lens.point(*curve.rough_point(t))
                yield from placer.beside(at, look.em / 3, curve.tag, curve.colour, bold=True)
        for marks in self.marks(moment):
            yield from self._event_marks(marks, lens, placer)
        yield from self._point_marks(lens, moment, placer)
        if (grip := self.grip(moment)) and lens.sees(at := lens.point(grip.x, grip.y)):
            yield from paint.grip(at)
        if self.settings.cursors and (measured := self.cursor_curve()):
            yield from cursor_marks(lens, chart, measured, self.cursors(measured, moment), placer)

    def _event_marks(self, marks: EventPoints, lens: Lens, placer: LabelPlacer) -> Iterator[Mark]:
        points, is_tick = self.mark_pixels(marks, lens), marks.is_beat and self.chart.against_time
        is_in_sight = lens.are_in_sight(points)
        points, numbers = points[is_in_sight], marks.numbers[is_in_sight]
        shown = points[distinct(points, 2)[:_MOST_MARKERS]]
        is_small = len(shown) > (_FEW_BEATS if marks.is_beat else _CROWD)
        shape, radius = ("tick", 0.28) if is_tick else (marks.marker, 0.2 if is_small else 0.38)
        yield Markers(shown, shape, look.colour(marks.colour), radius * look.em)
        if self.chart.numbered and not marks.is_beat and (len(points) <= _CROWD or self.chart.against_time):
            for index in distinct(points, look.em)[:_MOST_NUMBERS]:
                yield from placer.beside(QPointF(*points[index]), look.em / 3, str(numbers[index] + 1), marks.colour)

    def _point_marks(self, lens: Lens, moment: Moment, placer: LabelPlacer) -> Iterator[Mark]:
        placed = [(each, at) for each in self.points(moment) if lens.sees(at := lens.point(each.x, each.y))]
        if placed and (grip := self.grip(moment)):
            placer.keep_clear(lens.point(grip.x, grip.y), 0.6 * look.em)
        for each, at in placed:
            if each.on_drag:
                yield from paint.grip(at, is_active=each.marker == "ring")
            if each.marker:
                radius = look.em * _POINT_RADII.get(each.marker, 0.5)
                placer.keep_clear(at, radius)
                yield from marker(at, each.marker, look.colour(each.colour), radius)
            elif each.is_axis_name:
                yield from placer.on(at, each.words, each.colour)
        for each, at in placed:
            if each.words and not each.is_axis_name:
                yield from placer.beside(at, (0.6 if each.marker or self.chart.grip else 0.1) * look.em, each.words)

    def moving(self, board: Board, moment: Moment) -> Drawing:
        return {board.main: list(self._moving_marks(board.main.lens, moment))}

    def _moving_marks(self, lens: Lens, moment: Moment) -> Iterator[Mark]:
        chart, is_zoomed = self.chart, bool(self.settings.x or self.settings.y)
        is_being_drawn = moment.is_running and lens.x.low <= moment.t <= lens.x.high
        is_veiled = (
            is_being_drawn and chart.carried and not (self.settings.cursors or self.settings.sketch or chart.points)
        )
        if is_veiled:
            yield veil(lens, moment.t, is_sheer=len(chart.curves) > len(chart.carried))
        if chart.against_time and chart.curves:
            ink = look.colour("ink", 0.12 if is_veiled else 0.4)
            yield from upright_rule(lens.area, lens.across(moment.t), pen(ink, 1.5))
        if ridden := [curve for curve in chart.curves if curve.has_dot]:
            places = [curve.point(moment.t) if is_zoomed else curve.rough_point(moment.t) for curve in ridden]
            points = lens.pixels(*np.transpose(places))
            points[~lens.are_in_sight(points)] = np.nan
            for curve, point in zip(ridden, points[:, None], strict=True):
                yield Markers(point, "circle", look.colour(curve.colour), look.em * _DOT_RADII.get(curve.role, 0.36))
        yield from self.names(lens, moment).marks(chart.carried, moment.t)
        if chart.swarm:
            yield from paint.cloud(lens, chart.swarm, moment.t)
        if moment.chosen_event is None:
            return
        for marks in chart.marks:
            chosen = self.mark_pixels(marks, lens)[marks.numbers == moment.chosen_event]
            yield from (paint.choice_ring(QPointF(*point)) for point in chosen[lens.are_in_sight(chosen)])
