"""Paint a chart, as its plot's settings say."""

from functools import cached_property

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter

from odegui.lab.shown import Moment
from odegui.model.format.schema import PlotTable
from odegui.solve.system import Array
from odegui.ui.drawing.axes import lens_inside, lens_of_one_scale, paint_axes, scale_around, steadied
from odegui.ui.drawing.chart import Chart, Curve, Grip, Marks, NamedPoint
from odegui.ui.drawing.fan import paint_strands
from odegui.ui.drawing.gauges import paint_cursors
from odegui.ui.drawing.label_placer import LabelPlacer
from odegui.ui.drawing.landmarks import Landmarks
from odegui.ui.drawing.lens import Lens, Scale
from odegui.ui.drawing.lines import distinct, draw_arrowhead, draw_dots, draw_line, draw_segments, draw_specks
from odegui.ui.drawing.paint import GHOST_STRENGTH, draw_choice, draw_grip, draw_marker, draw_markers, pen
from odegui.ui.drawing.picture import Picture
from odegui.ui.drawing.raster import paint_raster
from odegui.ui.drawing.swarm import paint_swarm
from odegui.ui.drawing.tracing import Trace, Tracer
from odegui.ui.widgets.theme import look

_MOST_NUMBERS, _CROWD, _MOST_MARKERS, _MOST_STEP_DOTS = 60, 150, 3000, 20_000
_ROOM_FOR_NUMBERS = 0.09
"""This share is added below the curves, so that the numbers of bounces stand clear of them."""
_STRENGTHS = {"ghost": GHOST_STRENGTH, "faint": 0.35}
_POINT_RADII = {"cross": 0.38, "up": 0.36, "diamond": 0.4, "ring": 0.6, "square": 0.36}
_DOT_RADII = {"ghost": 0.25, "faint": 0.5}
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
        self.chart, self.settings = chart, settings
        self.legend = chart.legend
        self.axis_names = str(chart.x) if chart.names_x else "", str(chart.y)
        self.log_x = chart.log_x if settings.log_x is None else settings.log_x
        self.log_y = chart.log_y if settings.log_y is None else settings.log_y
        self._tracer: Tracer = Tracer(earlier._tracer if earlier else None)

    @cached_property
    def whole_x(self) -> Scale:
        """The x axis when it is not zoomed."""
        chart = self.chart
        if chart.x_range and not (self.log_x and chart.x_range[0] <= 0):
            first, last = chart.x_range
            return Scale.of(chart.x_range, self.log_x) if first < last else scale_around([np.array([first])], 0, False)
        parts: list[Curve | Marks] = [*(curve for curve in chart.curves if curve.role != "aside"), *chart.marks]
        values = [*(each.x for each in parts), self._cloud_reach[0]]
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
        y = scale_around(heights, chart.margin + 0.02, self.log_y)
        has_numbers = chart.numbered and any(not marks.is_beat for marks in chart.marks)
        return x, y.part(-_ROOM_FOR_NUMBERS, 1) if has_numbers else y

    def steady_from(self, lens: Lens) -> None:
        """Be ready for a drag: keep the axes of that lens as far as the curves allow, and draw quickly."""
        x, y = self.scales
        self._tracer.is_hasty = not (self.settings.x or self.settings.y)
        self.scales = steadied(lens.x, x), steadied(lens.y, y, slack=0.05)

    def lens(self, size: QSize) -> Lens:
        if self.chart.is_bare:
            return lens_of_one_scale(size, *self.scales)
        return lens_inside(size, *self.scales, names_x=bool(self.axis_names[0]))

    def trace(self, curve: Curve, lens: Lens, moment: Moment) -> Trace:
        """As much of a curve as may be shown. One that is no motion, and no edge of a box, waits for the end."""
        if curve.times is None:
            count = len(curve.x) if self.chart.is_bare else moment.outcome(len(curve.x), 0)
            return Trace(curve.x[:count], lens.pixels(curve.x[:count], curve.y[:count]))
        if curve.track and curve.sample and len(curve.times):
            return self._tracer.trace(lens, curve.track, curve.sample, curve.times, curve.x, curve.y).past(moment)
        return Trace(curve.times, lens.pixels(curve.x, curve.y)).past(moment)

    def marks(self, moment: Moment) -> list[Marks]:
        return [marks.past(moment) for marks in self.chart.marks]

    def mark_pixels(self, marks: Marks, lens: Lens) -> Array:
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

    def paint_backdrop(self, painter: QPainter, lens: Lens, size: QSize) -> None:
        if self.chart.key and not self.chart.is_bare:
            paint_axes(painter, lens, size, *self.axis_names)

    def paint_still(self, painter: QPainter, lens: Lens, moment: Moment) -> None:
        chart, area, placer = (
            self.chart,
            lens.area,
            LabelPlacer(lens.area, is_hasty=self._tracer.is_hasty and bool(self.chart.points)),
        )
        painter.setClipRect(area)
        self._paint_guides(painter, lens, moment)
        paint_strands(painter, lens, moment, chart.fan)
        for curve in chart.curves:
            points = self.trace(curve, lens, moment).points
            self._paint_curve(painter, lens, curve, points)
            placer.avoid(points)
            if self.settings.steps and curve.role != "ghost":
                self._paint_steps(painter, lens, moment, curve)
        for curve in chart.curves:
            if curve.tag:
                placer.draw(painter, lens.point(*curve.rough_point(lens.x.value(0.12))), look.em / 3, curve.tag)
        painter.setClipRect(area.adjusted(-look.em, -look.em, look.em, look.em))
        self._paint_marks(painter, lens, moment, placer)
        self._paint_points(painter, lens, moment, placer)
        if grip := self.grip(moment):
            draw_grip(painter, lens.point(grip.x, grip.y), active=False)
        if self.settings.cursors and (measured := self.cursor_curve()):
            paint_cursors(painter, lens, chart, measured, self.cursors(measured, moment), placer)

    def _paint_curve(self, painter: QPainter, lens: Lens, curve: Curve, points: Array) -> None:
        colour = look.faded(curve.colour, _STRENGTHS.get(curve.role, 1))
        if curve.dash == "specks":
            draw_specks(painter, points, colour, lens, look.em)
            return
        width = look.em / (5.5 if curve.dash == "points" else 9 if curve.role in ("ghost", "aside") else 6)
        draw_line(painter, points, colour, width, curve.dash)
        if curve.has_arrow:
            draw_arrowhead(painter, points, colour, lens, look.em / 2)

    def _paint_points(self, painter: QPainter, lens: Lens, moment: Moment, placer: LabelPlacer) -> None:
        placed = [(each, lens.point(each.x, each.y)) for each in self.points(moment)]
        placed = [(each, at) for each, at in placed if lens.area.adjusted(-1, -1, 1, 1).contains(at)]
        if placed and (grip := self.grip(moment)):
            placer.keep_clear(lens.point(grip.x, grip.y), 0.6 * look.em)
        for each, at in placed:
            if each.marker:
                radius = look.em * _POINT_RADII.get(each.marker, 0.5)
                draw_marker(painter, at, each.marker, look.colour(each.colour), radius)
                placer.keep_clear(at, radius)
            elif each.is_axis_name:
                placer.draw_on(painter, at, each.words, each.colour)
        for each, at in placed:
            if each.words and not each.is_axis_name:
                placer.draw(painter, at, (0.6 if each.marker or self.chart.grip else 0.1) * look.em, each.words)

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

    def _paint_guides(self, painter: QPainter, lens: Lens, moment: Moment) -> None:
        chart, area = self.chart, lens.area
        if raster := moment.outcome(chart.raster, None):
            paint_raster(painter, lens, raster)
        if chart.upright is not None:
            self._paint_upright(painter, lens, *chart.upright)
        if moment.outcome(chart.field, None):
            self._paint_field(painter, lens)
        if chart.shaded:
            left, right = map(lens.across, chart.shaded)
            painter.fillRect(QRectF(left, area.top(), right - left, area.height()), look.colour("shade", 0.35))
        if chart.zero_line:
            painter.setPen(pen(look.colour("muted"), 1.2))
            painter.drawLine(QLineF(area.left(), lens.down(0), area.right(), lens.down(0)))
        if chart.level is not None:
            height, name = lens.down(chart.level[0]), chart.level[1]
            painter.setPen(pen(look.colour("muted"), 1.3, "dash"))
            painter.drawLine(QLineF(area.left(), height, area.right(), height))
            painter.setFont(look.font(0.88))
            is_near_top = height - area.top() < 1.3 * look.em
            painter.drawText(QPointF(area.left() + look.em / 3, height + (1 if is_near_top else -0.33) * look.em), name)

    def _paint_upright(self, painter: QPainter, lens: Lens, x: float, name: str) -> None:
        area, across = lens.area, lens.across(x)
        painter.setPen(pen(look.colour("accent"), look.em / 9))
        painter.drawLine(QLineF(across, area.top(), across, area.bottom()))
        is_on_the_right = across > area.center().x()
        room = QRectF(across + (-20.3 if is_on_the_right else 0.3) * look.em, area.top(), 20 * look.em, 1.4 * look.em)
        painter.setFont(look.font(bold=True))
        painter.drawText(room, Qt.AlignmentFlag.AlignRight if is_on_the_right else Qt.AlignmentFlag.AlignLeft, name)

    def _paint_field(self, painter: QPainter, lens: Lens) -> None:
        assert self.chart.field is not None
        counts = (max(round(side / (2.2 * look.em)), 2) for side in (lens.area.width(), lens.area.height()))
        axes = [
            [scale.value((k + 0.5) / n) for k in range(n)] for scale, n in zip((lens.x, lens.y), counts, strict=True)
        ]
        x, y = (each.ravel() for each in np.meshgrid(*axes))
        with np.errstate(all="ignore"):
            across, up = self.chart.field(x, y)
            ways = lens.area.width() * lens.x.slopes(x) * across - 1j * lens.area.height() * lens.y.slopes(y) * up
            ways *= 0.6 * look.em / np.abs(ways)
        middles = lens.pixels(x, y) @ [1, 1j]
        middles, ways = middles[np.isfinite(ways)], ways[np.isfinite(ways)]
        tips = np.tile(middles + ways, 3)
        ends = tips - np.concatenate([2 * ways, (0.6 + 0.35j) * ways, (0.6 - 0.35j) * ways])
        first, second = (np.column_stack([z.real, z.imag]) for z in (tips, ends))
        draw_segments(painter, first, second, look.faded("grey", 0.75), 1.2)

    def _paint_steps(self, painter: QPainter, lens: Lens, moment: Moment, curve: Curve) -> None:
        if curve.track is None or curve.sample is None:
            return
        ends = curve.track.motion.ends
        ends = ends[moment.past(ends) & (ends >= curve.along[0]) & (ends <= curve.along[-1])]
        if self.chart.against_time:
            ends = ends[(ends >= lens.x.low) & (ends <= lens.x.high)]
        points = lens.pixels(*curve.sample(ends[:: 1 + len(ends) // _MOST_STEP_DOTS]))
        draw_dots(painter, points, look.colour("ink"), look.em / 2.4)

    def _paint_marks(self, painter: QPainter, lens: Lens, moment: Moment, placer: LabelPlacer) -> None:
        area, in_sight = lens.area.adjusted(-1, -1, 1, 1), []
        for marks in self.marks(moment):
            points = self.mark_pixels(marks, lens)
            inside = ((points >= [area.left(), area.top()]) & (points <= [area.right(), area.bottom()])).all(axis=1)
            in_sight.append((marks, points[inside], marks.numbers[inside]))
        for marks, points, numbers in in_sight:
            is_tick = marks.is_beat and self.chart.against_time
            shown = points[distinct(points, 2)[:_MOST_MARKERS]].tolist()
            is_small = len(shown) > (_FEW_BEATS if marks.is_beat else _CROWD)
            marker, radius = "tick" if is_tick else marks.marker, 0.28 if is_tick else 0.2 if is_small else 0.38
            draw_markers(painter, shown, marker, look.colour(marks.colour), radius * look.em)
            is_numbered = (
                self.chart.numbered and not marks.is_beat and (len(points) <= _CROWD or self.chart.against_time)
            )
            for index in distinct(points, look.em)[:_MOST_NUMBERS] if is_numbered else ():
                placer.draw(painter, QPointF(*points[index]), look.em / 3, str(numbers[index] + 1), marks.colour)

    def paint_moving(self, painter: QPainter, lens: Lens, moment: Moment) -> None:
        chart, area = self.chart, lens.area
        painter.setClipRect(area.adjusted(-8, -6, 8, 6))
        if chart.against_time and chart.curves:
            line = QRectF(lens.across(moment.t) - 0.75, area.top(), 1.5, area.height())
            painter.fillRect(line, look.colour("ink", 0.55))
        is_zoomed = bool(self.settings.x or self.settings.y)
        for curve in chart.curves:
            if curve.has_dot:
                at = lens.point(*(curve.point(moment.t) if is_zoomed else curve.rough_point(moment.t)))
                draw_marker(
                    painter, at, "circle", look.colour(curve.colour), look.em * _DOT_RADII.get(curve.role, 0.36)
                )
        if chart.swarm:
            paint_swarm(painter, lens, chart.swarm, moment.t)
        for marks in chart.marks if moment.chosen_event is not None else ():
            chosen = self.mark_pixels(marks, lens)[marks.numbers == moment.chosen_event]
            for index in distinct(chosen, 1):
                draw_choice(painter, QPointF(*chosen[index]))
