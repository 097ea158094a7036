"""A graph: pyqtgraph's axes, with curves, event markers and a cursor that follows playback."""

import html
import math
from dataclasses import replace
from functools import partial

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QWheelEvent

from odegui.ui.drawing.canvas import Canvas
from odegui.ui.drawing.chart import Chart, steadied
from odegui.ui.drawing.fan import Fan, Strand
from odegui.ui.drawing.handle_drag import HandleDrag
from odegui.ui.drawing.label_placer import LabelPlacer
from odegui.ui.drawing.paint import (
    Lens,
    distinct,
    draw_choice,
    draw_grid_lines,
    draw_grip,
    draw_line,
    draw_marker,
    draw_segments,
    nearest,
    pen,
)
from odegui.ui.state.player import Player
from odegui.ui.tracks import GHOST_STRENGTH
from odegui.ui.views.axis import Axis
from odegui.ui.widgets.numbers import with_unit
from odegui.ui.widgets.theme import look

_MOST_NUMBERS, _CROWD = 60, 150


class Plot(Canvas):
    def __init__(self, player: Player, name: str) -> None:
        self._axes = {side: Axis(side, maxTickLength=0) for side in ("left", "bottom")}
        box = pg.ViewBox(enableMouse=False, enableMenu=False, defaultPadding=0)
        super().__init__(box)
        self._player = player
        self.chart = Chart()
        self.fan: Fan | None = None
        self._cursor: tuple[int | None, int] = None, 0
        """The chosen event and the cursor's place, as they were last drawn."""
        self._scrubbing = False
        self._drag: HandleDrag | None = None
        self._is_named = bool(name)
        self._item = pg.PlotItem(viewBox=box, axisItems=self._axes, enableMenu=False)
        self._item.hideButtons()
        self._item.layout.setContentsMargins(0, look.px(0.5), look.px(0.7), 0)
        self.setCentralItem(self._item)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMinimumHeight(look.px(6.2))
        box.disableAutoRange()
        player.moved.connect(self._time_moved)
        player.future_toggled.connect(self.redraw)
        player.document.dragging_changed.connect(self._set_ranges)
        look.changed.connect(self._style_axes)
        self._style_axes()

    def sizeHint(self) -> object:
        return self.minimumSize()

    def _time_moved(self) -> None:
        if not self.isVisible():
            return
        if self._player.hides_future:
            self.redraw()
            return
        chosen, across = self._player.chosen_event, round(self.lens().point(self._player.t, 0).x())
        if self.chart.against_time and chosen == self._cursor[0]:
            for x in (self._cursor[1], across):  # nothing changes away from the cursor
                self.viewport().update(x - look.em, 0, 2 * look.em, self.height())
        elif chosen != self._cursor[0] or any(curve.times is not None for curve in self.chart.curves):
            self.next_frame()

    def show_chart(self, chart: Chart) -> None:
        old, self.chart = self.chart, chart
        if not self._is_named:
            self.setAccessibleName(chart.x_label if chart.logarithmic_x else chart.y_label)
        self._axes["left"].logarithmic, self._axes["bottom"].logarithmic = chart.logarithmic, chart.logarithmic_x
        if (old.x_label, old.y_label, old.logarithmic) != (chart.x_label, chart.y_label, chart.logarithmic):
            self._style_axes()
        self.viewport().setCursor(Qt.CursorShape.CrossCursor if chart.grip else Qt.CursorShape.ArrowCursor)
        self._set_ranges()
        self.redraw()

    def shown_chart(self) -> Chart:
        run, until = self._player.document.run, self._player.horizon
        if run is None or until == math.inf:
            return self.chart
        return self.chart.until(until, int(run.event_times.searchsorted(until, "right")))

    def grow_fan(self, strands: list[Strand]) -> None:
        assert self.fan is not None
        drawn = len(self.fan.strands)
        self.fan.add(strands)
        low, high = self.lens().y_range
        if any((strand.y < low).any() or (strand.y > high).any() for strand in strands):
            self._set_ranges()
        self.add_to_still(partial(self.fan.paint_lines, first=drawn, until=self._player.horizon))

    def _set_ranges(self) -> None:
        if self._drag is not None:
            return
        x_range, y_range = self.chart.ranges([strand.y for strand in self.fan.strands] if self.fan else ())
        now = self.lens()
        if self._player.document.dragging:
            x_range, y_range = steadied(now.x_range, x_range), steadied(now.y_range, y_range, slack=0.05)
        if (x_range, y_range) != (now.x_range, now.y_range):
            self.box.setRange(xRange=x_range, yRange=y_range, padding=0)

    def _style_axes(self) -> None:
        for axis, text in zip(self._axes.values(), (self.chart.y_label, self.chart.x_label), strict=True):
            axis.enableAutoSIPrefix(False)
            axis.setPen(look.colour("grey"))
            axis.setTextPen(look.colour("muted"))
            axis.setStyle(tickFont=look.font(0.88), maxTickLevel=0, hideOverlappingLabels=False)
            axis.setLabel(html.escape(text), color=look.theme.colours["muted"], **{"font-size": f"{look.px(0.92)}px"})
        self._axes["left"].setWidth(look.px(4.9))
        self._axes["bottom"].setHeight(look.px(2.7 if self.chart.x_label else 1.4))
        self.redraw_all()

    def paint_whole(self, painter: QPainter, width: int) -> None:
        """On its own, a graph needs the name of its time axis, which on screen only the lowest one has."""
        chart = self.chart
        named = chart.x_label or with_unit("t", self._player.document.model.file.time_unit) * chart.against_time
        self.show_chart(replace(chart, x_label=named))
        self._item.layout.activate()
        super().paint_whole(painter, width)
        self.show_chart(chart)

    def paint_backdrop(self, painter: QPainter, lens: Lens) -> None:
        whole = QRectF(self.viewport().rect())
        self.scene().render(painter, whole, whole)
        draw_grid_lines(
            painter, lens, self._axes["bottom"].ticks(*lens.x_range), self._axes["left"].ticks(*lens.y_range)
        )

    def _paint_field(self, painter: QPainter, lens: Lens) -> None:
        assert self.chart.field is not None
        counts = (max(round(side / (2.2 * look.em)), 2) for side in (lens.area.width(), lens.area.height()))
        axes = (
            np.linspace(*span, 2 * n + 1)[1::2] for span, n in zip((lens.x_range, lens.y_range), counts, strict=True)
        )
        x, y = (each.ravel() for each in np.meshgrid(*axes))
        with np.errstate(all="ignore"):
            across, up = self.chart.field(x, y)
            ways = across * lens.scale - 1j * up * lens.area.height() / (lens.y_range[1] - lens.y_range[0])
            ways *= 0.6 * look.em / np.abs(ways)
        middles = lens.pixels(x, y) @ [1, 1j]
        middles, ways = middles[np.isfinite(ways)], ways[np.isfinite(ways)]
        tips = np.tile(middles + ways, 3)
        ends = tips - np.concatenate([2 * ways, (0.6 + 0.35j) * ways, (0.6 - 0.35j) * ways])
        first, second = (np.column_stack([z.real, z.imag]) for z in (tips, ends))
        draw_segments(painter, first, second, look.faded("grey", 0.75), 1.2)

    def paint_still(self, painter: QPainter, lens: Lens) -> None:
        chart, area = self.shown_chart(), lens.area
        painter.setClipRect(area)
        if chart.field:
            self._paint_field(painter, lens)
        if chart.shaded:
            left, right = (lens.point(x, 0).x() for x in chart.shaded)
            painter.fillRect(QRectF(left, area.top(), right - left, area.height()), look.colour("shade", 0.35))
        if chart.zero_line:
            painter.setPen(pen(look.colour("muted"), 1.2))
            painter.drawLine(lens.point(lens.x_range[0], 0), lens.point(lens.x_range[1], 0))
        if chart.level is not None:
            height = float(chart.heights(np.array([chart.level]))[0])
            painter.setPen(pen(look.colour("alert"), 1.3, "dash"))
            painter.drawLine(lens.point(lens.x_range[0], height), lens.point(lens.x_range[1], height))
        if self.fan:
            self.fan.paint_lines(painter, lens, self._player.horizon)
        placer = LabelPlacer(area)
        for curve in chart.curves:
            points = lens.pixels(curve.x, chart.heights(curve.y))
            width = look.em / (4.5 if curve.dash == "points" else 9 if curve.is_ghost or curve.is_aside else 6)
            draw_line(
                painter,
                points,
                look.faded(curve.colour, 0.35 if curve.is_trace else GHOST_STRENGTH if curve.is_ghost else 1),
                width,
                curve.dash,
            )
            placer.avoid(points)
        painter.setClipRect(area.adjusted(-look.em, -look.em, look.em, look.em))
        for marks in chart.marks:
            points = lens.pixels(marks.x, chart.heights(marks.y))
            radius = look.em * (0.2 if len(points) > _CROWD else 0.38)
            for index in distinct(points, 2)[:3000]:
                draw_marker(painter, QPointF(*points[index]), marks.marker, look.colour(marks.colour), radius)
            for index in distinct(points, look.em)[: _MOST_NUMBERS * chart.numbered]:
                placer.draw(painter, QPointF(*points[index]), look.em / 3, str(marks.numbers[index] + 1), marks.colour)
        if chart.grip and math.isfinite(chart.grip.y):
            draw_grip(painter, lens.point(chart.grip.x, chart.grip.y), self._drag is not None)

    def paint_moving(self, painter: QPainter, lens: Lens) -> None:
        chart, t = self.chart, self._player.t
        self._cursor = self._player.chosen_event, round(lens.point(t, 0).x())
        painter.setClipRect(lens.area.adjusted(-8, -6, 8, 6))
        if chart.against_time and chart.curves:
            painter.fillRect(
                QRectF(lens.point(t, 0).x() - 0.75, lens.area.top(), 1.5, lens.area.height()), look.colour("ink", 0.55)
            )
        for curve in chart.curves:
            x, y = curve.point_at(t)
            y = y if not chart.logarithmic else math.log10(y) if y > 0 else math.nan
            if not math.isfinite(x + y):
                continue
            radius = look.em * (0.25 if curve.is_ghost else 0.5 if curve.is_trace else 0.36)
            draw_marker(painter, lens.point(x, y), "circle", look.colour(curve.colour), radius)
        for marks in chart.marks if self._player.chosen_event is not None else ():
            chosen = marks.numbers == self._player.chosen_event
            for at in lens.pixels(marks.x[chosen], chart.heights(marks.y[chosen])):
                draw_choice(painter, QPointF(*at))

    def _event_at(self, position: QPointF) -> int | None:
        for marks in self.shown_chart().marks:
            index = nearest(self.lens().pixels(marks.x, self.chart.heights(marks.y)), position)
            if index is not None:
                return int(marks.numbers[index])
        return None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        lens, grip, position = self.lens(), self.chart.grip, event.position()
        away = lens.point(grip.x, grip.y) - position if grip else QPointF(math.inf, 0)
        on_grip = away.manhattanLength() < 1.2 * look.em
        if not on_grip and (number := self._event_at(position)) is not None:
            self._player.go_to_event(number)
        elif grip and (on_grip or lens.area.contains(position)):
            self._drag = HandleDrag(self._player, grip.handle, self, away if on_grip else QPointF())
            self._drag.ended.connect(self._let_go)
            if not on_grip:
                self._drag.move(position)
        elif self.chart.against_time:
            self._player.hold(True)
            self._scrubbing = True
            self.mouseMoveEvent(event)

    def _let_go(self) -> None:
        self._drag = None
        self.show_chart(self.chart)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if Qt.MouseButton.LeftButton not in event.buttons():
            self.mouseReleaseEvent(event)
        elif self._scrubbing:
            self._player.seek(self.lens().x_at(event.position().x()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._scrubbing and Qt.MouseButton.LeftButton not in event.buttons():
            self._scrubbing = False
            self._player.hold(False)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()
