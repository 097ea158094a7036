"""The timeline: a scrubber that shows the events, and from where the run cannot be trusted."""

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from odegui.lab.shown import Shown
from odegui.lab.view_state import TIME_AXIS
from odegui.numbers import round_step, short
from odegui.problem import tr
from odegui.solve.system import Array
from odegui.ui.drawing.lens import Lens, Scale
from odegui.ui.drawing.lines import distinct
from odegui.ui.drawing.paint import (
    blank_picture,
    draw_choice,
    draw_marker,
    draw_markers,
    event_style,
    nearest,
    pen,
    square_pen,
)
from odegui.ui.state.player import Player
from odegui.ui.widgets.theme import look


class Timeline(QWidget):
    def __init__(self, player: Player) -> None:
        super().__init__()
        self._document, self._player = player.document, player
        self._scrubbing = False
        self._still: QPixmap | None = None
        self._still_of: object = None
        self.setAccessibleName(tr("Timeline"))
        self.setMinimumSize(look.px(6), look.px(3.3))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        for signal in (player.moved, player.document.results_changed, player.document.plots_changed, look.changed):
            signal.connect(self.update)

    def lens(self) -> Lens:
        """It spans the whole time span, so that a run which an event ends is seen to stop short."""
        document, start = self._document, self._document.model.t_start
        solved, area = document.results.live.result, QRectF(self.rect()).adjusted(look.em, 0, -look.em, 0)
        end = solved.setup.t_end if solved else document.setup.t_end
        reached = document.shown.t_last if document.shown else end
        if reached > start:
            end = min(max(end, reached), start + round_step(2.5 * (reached - start)))
        return Lens(area, Scale.of((start, end)), Scale(0, 1))

    def marker_pixels(self) -> Array:
        """Where each event that has happened is marked, in the order of the run. NaN for one that is not."""
        if (shown := self._document.shown) is None:
            return np.empty((0, 2))
        times = shown.run.event_times
        heights = np.full(len(times), np.nan)
        for group in shown.marked_events:
            heights[group.numbers] = 0.83
        return self.lens().pixels(times, heights)[: self._player.moment.count(times)]

    def _still_picture(self, shown: Shown) -> QPixmap:
        picture, points, lens, em = blank_picture(self, look.colour("card")), self.marker_pixels(), self.lens(), look.em
        (start, end), run, moment = lens.x.span, shown.run, self._player.moment
        with QPainter(picture) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if zoom := self._document.view.plot(TIME_AXIS).x:
                box = QRectF(lens.point(zoom[0], 0.98), lens.point(zoom[1], 0.36)).adjusted(-1, 0, 1, 0)
                painter.fillRect(box, look.colour("shade", 0.45))
            if (doubt := shown.overlay.untrusted_from) is not None and moment.count(np.array([doubt])):
                box = QRectF(lens.point(doubt, 0.72), lens.point(run.t_end, 0.32))
                painter.fillRect(box, look.colour("alert", 0.18))
                painter.fillRect(box, QBrush(look.colour("alert", 0.7), Qt.BrushStyle.BDiagPattern))
            grey = look.colour("line")
            thin, thick = square_pen(grey.rgba(), 1.5), pen(grey, em / 2.4)
            for until, line in ((end, thin), (moment.outcome(run.t_end, end), thick)):
                painter.setPen(line)
                painter.drawLine(lens.point(start, 0.52), lens.point(until, 0.52))
            self._paint_contacts(painter, lens, shown)
            ticks = lens.pixels(snapshots := np.array(shown.overlay.snapshots), np.full(len(snapshots), 0.76))
            draw_markers(painter, ticks[distinct(ticks, 2)].tolist(), "tick", look.colour("red"), 0.22 * em)
            for group in shown.marked_events:
                marker, colour = event_style(group.event, group.is_missed)
                marker, radius = ("tick", 0.25 * em) if group.is_beat else (marker, 0.36 * em)
                own = points[group.numbers[group.numbers < len(points)]]
                draw_markers(painter, own[distinct(own, 4)].tolist(), marker, look.colour(colour), radius)
            painter.setFont(look.font(0.88))
            painter.setPen(look.colour("muted"))
            below, unit = QRectF(self.rect()).adjusted(em / 2, 0, -em / 2, 0), run.model.file.time_unit
            for t, side in ((start, Qt.AlignmentFlag.AlignLeft), (end, Qt.AlignmentFlag.AlignRight)):
                painter.drawText(below, side | Qt.AlignmentFlag.AlignBottom, f"{short(t, 4)} {unit}".strip())
        return picture

    def _paint_contacts(self, painter: QPainter, lens: Lens, shown: Shown) -> None:
        """A band in its event's colour lies above the track for as long as a barrier holds."""
        run = shown.run
        reached = min(self._player.moment.until, run.t_end)
        for lane, (event, spans) in enumerate(run.contacts.items()):
            top, bottom = (0.98 - 0.3 * each / len(run.contacts) for each in (lane, lane + 1))
            colour = look.colour(event_style(event, False)[1], 0.45)
            for first, last in (span for span in spans if span[0] < reached):
                box = QRectF(lens.point(first, top), lens.point(min(last, reached), bottom))
                painter.fillRect(box, colour)
                words = tr("in contact")
                painter.setFont(look.font(0.75))
                if (
                    len(run.contacts) == 1
                    and box.width() > painter.fontMetrics().horizontalAdvance(words) + 2 * look.em
                ):
                    painter.setPen(look.colour("ink"))
                    painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, words)

    def paintEvent(self, event: QPaintEvent) -> None:
        lens, shown = self.lens(), self._document.shown
        still_of = lens, shown, self._player.moment.until, self._document.view.plot(TIME_AXIS), look.theme
        if self._still is None or still_of != self._still_of:
            self._still_of = still_of
            self._still = self._still_picture(shown) if shown else blank_picture(self, look.colour("card"))
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._still)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            now = lens.point(self._player.t, 0.52)
            if self.hasFocus():
                draw_choice(painter, now)
            painter.setPen(pen(look.colour("accent"), look.em / 2.4))
            painter.drawLine(lens.point(lens.x.low, 0.52), now)
            draw_marker(painter, now, "circle", look.colour("ink" if self.hasFocus() else "accent"), 0.62 * look.em)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        above_the_track = event.position().y() < self.lens().point(0, 0.66).y()
        number = nearest(self.marker_pixels(), event.position()) if above_the_track else None
        if number is not None:
            self._player.go_to_event(number)
            return
        self._scrubbing = True
        self._player.hold(True)
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._scrubbing:
            self._player.seek(self.lens().x_at(event.position().x()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._scrubbing = False
        self._player.hold(False)

    def leaveEvent(self, event: object) -> None:
        """End the scrub. The pointer leaves in mid-drag only if a menu has taken the mouse, and with it the release."""
        if self._scrubbing:
            self._scrubbing = False
            self._player.hold(False)

    def hideEvent(self, event: object) -> None:
        self.leaveEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self._player.step(1 if event.key() == Qt.Key.Key_Right else -1)
        else:
            super().keyPressEvent(event)
