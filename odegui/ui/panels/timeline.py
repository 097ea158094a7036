"""The timeline: a scrubber that shows the events, and from where the run cannot be trusted."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from odegui.model.runtime.track import Run
from odegui.problem import tr
from odegui.solve.system import Array
from odegui.ui.drawing.paint import (
    Lens,
    blank_picture,
    distinct,
    draw_choice,
    draw_marker,
    event_style,
    nearest,
    pen,
    square_pen,
)
from odegui.ui.state.document import Document
from odegui.ui.state.player import Player
from odegui.ui.widgets.numbers import round_step, short
from odegui.ui.widgets.theme import look


class Timeline(QWidget):
    def __init__(self, document: Document, player: Player) -> None:
        super().__init__()
        self._document, self._player = document, player
        self._scrubbing = False
        self._still: QPixmap | None = None
        self.setAccessibleName(tr("Timeline"))
        self.setMinimumSize(look.px(6), look.px(3.3))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._events_shown = 0
        player.moved.connect(self._time_moved)
        document.accuracy.changed.connect(self._redraw)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        for signal in (
            document.live.changed,
            document.pins_changed,
            player.future_toggled,
            document.missed_changed,
            document.sweep.changed,
            document.linear.changed,
            look.changed,
        ):
            signal.connect(self._redraw)

    @property
    def untrusted_from(self) -> float | None:
        assessed = self._document.accuracy.result
        return assessed.assessments[0].trusted_until if assessed else None

    def lens(self) -> Lens:
        """It spans the whole time span, so that a run which an event ends is seen to stop short."""
        solved, start = self._document.live.result, self._document.model.t_start
        area = QRectF(self.rect()).adjusted(look.em, 0, -look.em, 0)
        end = solved.setup.t_end if solved else self._document.setup.t_end
        reached = self._document.t_last if solved else end
        if reached > start:
            end = min(max(end, reached), start + round_step(2.5 * (reached - start)))
        return Lens(area, (start, end), (0, 1))

    def marker_pixels(self) -> Array:
        times = self._document.run.event_times if self._document.run else np.empty(0)
        times = times[times <= self._player.horizon]
        return self.lens().pixels(times, np.full(len(times), 0.83))

    def _time_moved(self) -> None:
        run = self._document.run
        shown = int(run.event_times.searchsorted(self._player.horizon, "right")) if run else 0
        if shown != self._events_shown or self._player.hides_future:
            self._events_shown, self._still = shown, None
        self.update()

    def _redraw(self) -> None:
        self._still = None
        self.update()

    def resizeEvent(self, event: object) -> None:
        self._redraw()

    def _still_picture(self, run: Run) -> QPixmap:
        picture, points, lens, em = blank_picture(self, look.colour("card")), self.marker_pixels(), self.lens(), look.em
        start, end = lens.x_range
        with QPainter(picture) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if (doubt := self.untrusted_from) is not None and doubt <= self._player.horizon:
                box = QRectF(lens.point(doubt, 0.72), lens.point(run.t_end, 0.32))
                painter.fillRect(box, look.colour("alert", 0.18))
                painter.fillRect(box, QBrush(look.colour("alert", 0.7), Qt.BrushStyle.BDiagPattern))
            grey = look.colour("line")
            for until, line in (
                (end, square_pen(grey.rgba(), 1.5)),
                (run.t_end if self._player.horizon >= run.t_end else end, pen(grey, em / 2.4)),
            ):
                painter.setPen(line)
                painter.drawLine(lens.point(start, 0.52), lens.point(until, 0.52))
            for number in distinct(points, 4):
                marker, colour = event_style(run.solution.firings[number].event, number in self._document.missed)
                draw_marker(painter, QPointF(*points[number]), marker, look.colour(colour), 0.36 * em)
            painter.setFont(look.font(0.88))
            painter.setPen(look.colour("muted"))
            below, unit = QRectF(self.rect()).adjusted(em / 2, 0, -em / 2, 0), run.model.file.time_unit
            for t, side in ((start, Qt.AlignmentFlag.AlignLeft), (end, Qt.AlignmentFlag.AlignRight)):
                painter.drawText(below, side | Qt.AlignmentFlag.AlignBottom, f"{short(t, 4)} {unit}".strip())
        return picture

    def paintEvent(self, event: QPaintEvent) -> None:
        lens, run = self.lens(), self._document.run
        if self._still is None:
            self._still = self._still_picture(run) if run else blank_picture(self, look.colour("card"))
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._still)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            now = lens.point(self._player.t, 0.52)
            if self.hasFocus():
                draw_choice(painter, now)
            painter.setPen(pen(look.colour("accent"), look.em / 2.4))
            painter.drawLine(lens.point(lens.x_range[0], 0.52), now)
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
        """It comes in mid-drag only if a menu has taken the mouse, and with it the release."""
        if self._scrubbing:
            self._scrubbing = False
            self._player.hold(False)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self._player.step(1 if event.key() == Qt.Key.Key_Right else -1)
        else:
            super().keyPressEvent(event)
