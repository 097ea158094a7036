"""Drive the playback clock by the wall clock, and keep track of the chosen event."""

import math
import time
from itertools import count

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from odegui.model.runtime.track import Run
from odegui.problem import Problem
from odegui.setup.by_hand import can_go_on, uncounted, with_room_after
from odegui.solve.outcome import Outcome
from odegui.ui.state.document import Document
from odegui.viewing.playback import Playback, natural_rate
from odegui.viewing.shown import Moment

_FRAME_MS = 16
_FRAMES_PER_READING = 4
_REST = 1.0
"""Seconds after the end of an attempt in which a key does not begin the next."""
_PATIENCE = 0.1
"""Seconds for which playback waits for the next run of a drag, or of steering."""


class Player(QObject):
    moved = Signal()
    readable = Signal()
    """Like `moved`, but during playback only as often as changing numbers can be read."""
    state_changed = Signal()
    """Playing, speed, looping, Predict or the chosen event."""

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self.document = document
        start = document.model.t_start
        self.clock = Playback(start, start, start)
        self.chosen_event: int | None = None
        self._followed: tuple[Run, float] | None = None
        self.is_active = False
        self._held = False
        self._last_tick = self._last_frame = 0.0
        self._frames = count()
        self._timer = QTimer(self, interval=_FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self.has_pen = True
        """Whether a drag sketches while the future is hidden."""
        self._disturbed_at = -math.inf
        document.results_changed.connect(self._follow_run)
        document.change_made.connect(self.seek)
        for signal in (document.view_changed, document.dragging_changed):
            signal.connect(self._update)
        self.clock.playing = not document.steered

    @property
    def t(self) -> float:
        return self.clock.t

    @property
    def moment(self) -> Moment:
        moment, run, chosen = self.clock.moment(self.clock.t), self.document.run, self.chosen_event
        has_happened = run is not None and chosen is not None and chosen < moment.count(run.event_times)
        is_running = self.clock.playing and not (self._held or self.document.dragging)
        return Moment(moment.t, moment.until, chosen if has_happened else None, is_running)

    def hide_future(self, hidden: bool) -> None:
        """Switch Predict on or off."""
        self.clock.hides_future = hidden
        if hidden:
            self.restart()
        self._update()

    def toggle_future(self) -> None:
        self.hide_future(not self.clock.hides_future)

    def restart(self) -> None:
        """While the future is hidden, it waits at the start for the class's guess, and so it does to be steered."""
        self.clock.playing = not (self.clock.hides_future or self.document.steered)
        self.rewind()

    def _follow_run(self) -> None:
        shown, solved, clock = self.document.shown, self.document.results.live.result, self.clock
        if shown is None or solved is None or self._followed == (shown.run, shown.t_last):
            return
        run, self._followed = shown.run, (shown.run, shown.t_last)
        self._last_frame, before = time.perf_counter(), self.moment
        clock.t_start, clock.t_end, clock.run_end = run.t_start, shown.t_last, run.t_end
        clock.rate = natural_rate(solved.setup.lap_length, run.model.file.time_unit)
        if self.chosen_event is not None and self.chosen_event >= len(run.event_times):
            self.chosen_event = None
        clock.seek(clock.t if self.chosen_event is None or clock.playing else float(run.event_times[self.chosen_event]))
        if self.document.dragging and self.moment == before:
            return  # The end of the drag emits these signals.
        if self._timer.isActive():  # The new pictures bring their own frame, so the old ones need not be moved.
            self.state_changed.emit()
        else:
            self._update()

    def _update(self) -> None:
        document = self.document
        is_held = self._held or (document.dragging and document.view.from_now_on)
        running = self.clock.playing and self.is_active and not is_held and document.run is not None
        self.clock.may_loop = not (self._keeps_going or document.steered)
        document.follow_playback(self.t)
        if running and not self._timer.isActive():
            self._last_tick = time.perf_counter()
            self._timer.start()
        elif not running:
            self._timer.stop()
        self.state_changed.emit()
        self.moved.emit()
        self.readable.emit()

    def _tick(self) -> None:
        now = time.perf_counter()
        self._keep_going()
        self.clock.advance(now - self._last_tick)
        self._last_tick = self._disturbed_at = now
        self.document.follow_playback(self.t)
        document, results = self.document, self.document.results
        is_next_run_due = (
            results.is_waiting_for_followers if document.dragging else document.steered and results.live.busy
        )
        if self.clock.playing and is_next_run_due and now - self._last_frame < _PATIENCE:
            return  # That run brings its own frame, and one before it would only delay it.
        if self.clock.playing:
            self._last_frame = now
            self.moved.emit()
            if next(self._frames) % _FRAMES_PER_READING == 0:
                self.readable.emit()
        else:
            self._update()

    @property
    def _keeps_going(self) -> bool:
        return self.document.view.keeps_going and can_go_on(self.document.model)

    def _keep_going(self) -> None:
        """Ask for the next lap in good time. Once it is prepared, a run goes on past a rest or a counted stop."""
        document, clock, solved = self.document, self.clock, self.document.results.exact
        clock.expects_more = False
        if not (self._keeps_going and solved) or document.complaint or document.results.is_halted:
            return
        run, setup = solved.run, solved.setup
        is_prepared = setup.lap and uncounted(setup).events == setup.events
        clock.expects_more = (run.outcome is Outcome.FINISHED or not is_prepared) and clock.t_end >= run.t_end
        if not clock.expects_more or document.results.live.busy:
            return
        try:
            if (longer := with_room_after(document.setup, clock.t)) != document.setup:
                document.amend(longer)
        except Problem as problem:
            if clock.t >= run.t_end:
                document.refuse(problem, "t_end")

    @property
    def has_ended(self) -> bool:
        return self.t >= self.clock.t_end and not self.clock.expects_more

    def has_rested(self) -> bool:
        """Whether it has stood, and has not been asked, for so long that a key is no late try to save an attempt."""
        now = time.perf_counter()
        since, self._disturbed_at = now - self._disturbed_at, now
        return not self.clock.playing and since > _REST

    @property
    def is_sketching(self) -> bool:
        return self.has_pen and self.moment.outcome(False, True)

    def toggle_pen(self) -> None:
        self.has_pen = not self.has_pen
        self._update()

    def set_active(self, is_active: bool) -> None:
        """A model that is out of sight neither plays nor solves."""
        self.is_active = is_active
        self.document.set_active(is_active)
        self._update()

    def hold(self, held: bool) -> None:
        """Time stands still while something is being dragged."""
        self._held = held
        self._update()

    def toggle(self) -> None:
        if self.clock.playing:
            self.clock.playing = False
        else:
            self._keep_going()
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
        if (run := self.document.run) and number < len(run.event_times):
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
