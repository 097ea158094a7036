"""Drive the playback clock by the wall clock, and keep track of the chosen event."""

import math
import time
from itertools import count

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from odegui.lab.playback import Playback, natural_rate
from odegui.ui.state.document import Document

_FRAME_MS = 16
_FRAMES_PER_READING = 4


class Player(QObject):
    moved = Signal()
    readable = Signal()
    """Like `moved`, but during playback only as often as changing numbers can be read."""
    state_changed = Signal()
    """Playing, speed, looping or the chosen event."""
    future_toggled = Signal()

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self.document = document
        start = document.model.t_start
        self.clock = Playback(start, start, start)
        self.chosen_event: int | None = None
        self.hides_future = False
        self._shown = False
        self._held = False
        self._last_tick = 0.0
        self._frames = count()
        self._timer = QTimer(self, interval=_FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        document.live.changed.connect(self._new_run)
        for signal in (document.pins_changed, document.linear.changed, document.sweep.changed):
            signal.connect(self._new_end)

    @property
    def t(self) -> float:
        return self.clock.t

    @property
    def horizon(self) -> float:
        """What happens after this time is not to be shown."""
        last = max(self.clock.t_end, self.document.run.t_end if self.document.run else math.inf)
        return self.t if self.hides_future and self.t < last else math.inf

    def hide_future(self, hidden: bool) -> None:
        self.hides_future = hidden
        self.future_toggled.emit()
        if hidden:
            self.restart()
        self._update()

    def restart(self) -> None:
        """While the future is hidden, it waits at the start for the class's guess."""
        self.clock.playing = not self.hides_future
        self.rewind()

    def _new_end(self) -> None:
        if self.clock.t_end != self.document.t_last:
            self._new_run()

    def _new_run(self) -> None:
        if (solved := self.document.live.result) is None:
            return
        run, clock = solved.run, self.clock
        clock.t_end = self.document.t_last
        clock.rate = natural_rate(solved.setup.t_end - run.t_start, run.model.file.time_unit)
        if self.chosen_event is not None and self.chosen_event >= len(run.event_times):
            self.chosen_event = None
        clock.seek(clock.t if self.chosen_event is None or clock.playing else float(run.event_times[self.chosen_event]))
        self._update()

    def _update(self) -> None:
        running = self.clock.playing and self._shown and not self._held and self.document.run is not None
        if running and not self._timer.isActive():
            self._last_tick = time.monotonic()
            self._timer.start()
        elif not running:
            self._timer.stop()
        self.state_changed.emit()
        self.moved.emit()
        self.readable.emit()

    def _tick(self) -> None:
        now = time.monotonic()
        self.clock.advance(now - self._last_tick)
        self._last_tick = now
        self.clock.playing &= not (self.hides_future and self.t >= self.clock.t_end)  # what is revealed stays
        if self.clock.playing:
            self.moved.emit()
            if next(self._frames) % _FRAMES_PER_READING == 0:
                self.readable.emit()
        else:
            self._update()

    def set_shown(self, shown: bool) -> None:
        self._shown = shown
        self._update()

    def hold(self, held: bool) -> None:
        """Time stands still while something is being dragged."""
        self._held = held
        self._update()

    def toggle(self) -> None:
        if self.clock.playing:
            self.clock.playing = False
        else:
            self.clock.play()
        self._update()

    def seek(self, t: float) -> None:
        self.clock.seek(t)
        self.chosen_event = None
        self._update()

    def rewind(self) -> None:
        self.seek(self.clock.t_start)

    def step(self, frames: int) -> None:
        self.clock.step(frames)
        self.seek(self.t)

    def set_speed(self, speed: float) -> None:
        self.clock.speed = speed
        self._update()

    def set_looping(self, looping: bool) -> None:
        self.clock.looping = looping
        self._update()

    def go_to_event(self, number: int) -> None:
        if run := self.document.run:
            self.clock.playing, self.chosen_event = False, number
            self.clock.seek(float(run.event_times[number]))
            self._update()

    def jump(self, way: int) -> None:
        """To the next event (1) or the previous one (-1). Past the last, to the end of the run."""
        if (run := self.document.run) is None:
            return
        times, chosen = run.event_times, self.chosen_event
        if chosen is not None and times[chosen] == self.t:
            number = chosen + way
        else:
            number = int(times.searchsorted(self.t, "right") if way > 0 else times.searchsorted(self.t) - 1)
        if 0 <= number < len(times):
            self.go_to_event(number)
        else:
            self.clock.playing = False
            self.seek(self.clock.t_end if way > 0 else run.t_start)
