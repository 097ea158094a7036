"""The timeline: a scrubber that shows the events, the changes, and from where the run cannot be trusted."""

from collections.abc import Iterator

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QBrush, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPixmap, QWheelEvent
from PySide6.QtWidgets import QSizePolicy, QSlider

from odegui.arrays import Array
from odegui.numbers import round_step, short
from odegui.problem import tr
from odegui.ui.drawing.paint import choice_ring
from odegui.ui.panels.change_marks import change_markers, change_menu, change_pixels
from odegui.ui.plot.lens import Lens, Scale
from odegui.ui.plot.lines import distinct, nearest
from odegui.ui.plot.markers import Markers
from odegui.ui.plot.marks import Circle, Label, Line, Mark, Panel, paint_all, pen, text_size
from odegui.ui.state.hands import remove_changes
from odegui.ui.state.pace import Pace
from odegui.ui.state.player import Player
from odegui.ui.widgets.theme import Theme, look
from odegui.viewing.markers import event_style
from odegui.viewing.shown import Shown
from odegui.viewing.view_state import TIME_AXIS

_TRACK = 0.47
"""Its height, as a share of the whole. Events are marked above it."""


class Timeline(QSlider):
    """To a screen reader it is a slider, whose value is a percentage and whose description is the time."""

    def __init__(self, player: Player, ground: str) -> None:
        """`ground` names the colour of what it lies on."""
        super().__init__(Qt.Orientation.Horizontal)
        self.setMaximum(100)
        self._document, self._player = player.document, player
        self._scrubbing = False
        self._ground = ground
        self.theme: Theme | None = None
        """In place of the window's."""
        self._still: QPixmap | None = None
        self._still_of: object = None
        self._pace = Pace(self)
        self._pace.due.connect(self._redraw)
        self.setAccessibleName(tr("Timeline"))
        self.setMinimumSize(look.px(6), look.px(1.8))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        player.moved.connect(self.update)
        player.document.changed.connect(self._follow_document)
        look.changed.connect(self._redraw)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self.valueChanged.connect(lambda percent: player.seek(self.lens().x.value(percent / 100)))
        player.state_changed.connect(self._tell_the_time)
        player.readable.connect(self._tell_the_time)

    def sizeHint(self) -> QSize:
        return QSize(look.px(6), look.px(2.7))

    def _follow_document(self) -> None:
        """Under a hand the stage goes first, and the markers are redrawn only so often."""
        self._pace.ask(may_wait=self._document.dragging or bool(self._document.steered))

    def _redraw(self) -> None:
        self._still = None
        self.update()

    def _tell_the_time(self) -> None:
        t = self._player.t
        self.setAccessibleDescription(f"t = {short(t, 4)} {self._document.model.file.time_unit}".strip())
        with QSignalBlocker(self):
            self.setValue(round(100 * self.lens().x.share(t)))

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
            heights[group.numbers] = 0.79
        return self.lens().pixels(times, heights)[: self._player.moment.count(times)]

    def _still_marks(self, shown: Shown) -> Iterator[Mark]:
        points, lens, em = self.marker_pixels(), self.lens(), look.em
        (start, end), run, moment = lens.x.span, shown.run, self._player.moment
        if zoom := self._document.view.plot(TIME_AXIS).x:
            box = QRectF(lens.point(zoom[0], 0.98), lens.point(zoom[1], 0.3)).adjusted(-1, 0, 1, 0)
            yield Panel(box, look.colour("shade", 0.45))
        if (doubt := shown.overlay.untrusted_from) is not None and moment.count(np.array([doubt])):
            box = QRectF(lens.point(doubt, 0.72), lens.point(run.t_end, 0.22))
            yield Panel(box, look.colour("alert", 0.18))
            yield Panel(box, QBrush(look.colour("alert", 0.7), Qt.BrushStyle.BDiagPattern))
        for until, width in ((end, 1.5), (moment.outcome(run.t_end, end), em / 3)):
            yield Line([lens.point(start, _TRACK), lens.point(until, _TRACK)], pen(look.colour("line"), width))
        yield from self._contact_marks(lens, shown)
        yield change_markers(change_pixels(self._document, lens, moment))
        snapshots = np.array(shown.overlay.snapshots if "snapshots" in shown.layers else ())
        ticks = lens.pixels(snapshots, np.full(len(snapshots), 0.76))
        yield Markers(ticks[distinct(ticks, 2)], "tick", look.colour("red"), 0.22 * em)
        for group in shown.marked_events:
            shape, colour = event_style(group.event, group.is_missed)
            shape, radius = ("tick", 0.25 * em) if group.is_beat else (shape, 0.36 * em)
            own = points[group.numbers[group.numbers < len(points)]]
            yield Markers(own[distinct(own, 4)], shape, look.colour(colour), radius)

    def _contact_marks(self, lens: Lens, shown: Shown) -> Iterator[Mark]:
        """A band in its event's colour lies above the track for as long as a barrier holds."""
        run, words = shown.run, tr("in contact")
        reached = min(self._player.moment.until, run.t_end)
        for lane, (event, spans) in enumerate(run.contacts.items()):
            top, bottom = (0.98 - 0.3 * each / len(run.contacts) for each in (lane, lane + 1))
            for first, last in (span for span in spans if span[0] < reached):
                box = QRectF(lens.point(first, top), lens.point(min(last, reached), bottom))
                yield Panel(box, look.colour(event_style(event, False)[1], 0.45))
                if len(run.contacts) == 1 and box.width() > text_size(words, 0.75).width() + 2 * look.em:
                    yield Label(box, words, look.colour("ink"), look.font(0.75))

    def paintEvent(self, event: QPaintEvent) -> None:
        with look.painting_in(self.theme or look.theme):
            self._paint()

    def _paint(self) -> None:
        lens, shown, sharpness = self.lens(), self._document.shown, self.devicePixelRatioF()
        still_of = self.size(), self._player.moment.until, look.theme, sharpness
        if self._still is None or still_of != self._still_of:
            self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)  # Each change of the style takes this back.
            self._still, self._still_of = QPixmap(self.size() * sharpness), still_of
            self._still.setDevicePixelRatio(sharpness)
            self._still.fill(look.colour(self._ground))
            with QPainter(self._still) as painter:
                paint_all(painter, self._still_marks(shown) if shown else ())
        now = lens.point(self._player.t, _TRACK)
        played = Line([lens.point(lens.x.low, _TRACK), now], pen(look.colour("accent"), look.em / 3))
        colour = look.colour("ink" if self.hasFocus() else "accent")
        knob = Circle(now, 0.55 * look.em, colour, pen(look.colour("card"), 1))
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._still)
            paint_all(painter, [*([choice_ring(now)] if self.hasFocus() else []), played, knob])

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def _change_at(self, position: QPointF) -> int | None:
        lens = self.lens()
        is_below_the_track = position.y() > lens.point(0, 0.3).y()
        return (
            nearest(change_pixels(self._document, lens, self._player.moment), position) if is_below_the_track else None
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        above_the_track = event.position().y() < self.lens().point(0, 0.64).y()
        number = nearest(self.marker_pixels(), event.position()) if above_the_track else None
        if number is not None:
            self._player.go_to_event(number)
            return
        if (number := self._change_at(event.position())) is not None:
            menu = change_menu(self, self._document, number)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            menu.popup(event.globalPosition().toPoint())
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
        elif event.key() == Qt.Key.Key_Delete:
            times = self._document.setup.changes.times
            if count := int(times.searchsorted(self._player.t, "right")):
                remove_changes(self._document, times.item(count - 1))
        else:
            event.ignore()
