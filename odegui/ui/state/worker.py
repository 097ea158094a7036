"""One background thread that does all the solving. Of the requests for one purpose, only the newest waits."""

import logging
import sys
import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QThread, Signal

from odegui.cores import keep_to, present_core
from odegui.problem import Problem, tr
from odegui.progress import Report

_GRACE = 0.4
"""Seconds that an overtaken job may still take. While a slider moves, quick runs are finished and shown."""
_PROGRESS_AFTER, _PROGRESS_EVERY = 0.3, 0.1
_LONGEST_FRAME, _LEAST_TURN = 0.05, 0.001
_HEAD_START = 0.1
"""Seconds for which an urgent job does not wait for frames."""
_QUICK = 0.02
"""Seconds after which a job is likely to be mostly machine code, and so is better off on a core of its own."""
_SHORT_TURNS, _LONG_TURNS = 0.0002, 0.005
"""Seconds for which a thread may keep the interpreter from the other. The window asks for it many times a frame, and
must not wait long each time. But in a drag it is waiting for the job anyway, and each change of turns slows both."""
_STACK_BYTES = 16 * 2**20
"""What Python gives its own threads on macOS. Qt's get 512 KB there, which LAPACK overruns at some 120 states."""


class _Abandoned(Exception):
    pass


@dataclass(eq=False)
class Job:
    purpose: Hashable
    work: Callable[[Report], object]
    """Runs on the worker, so it must not touch Qt."""
    deliver: Callable[["Job", object], None]
    """Called on the window's thread with the result or a Problem."""
    progress: Callable[["Job", float], None]
    urgent: bool = False
    overtaken: bool = False
    cancelled: bool = False
    began: float = field(default=0.0, init=False)


class Worker(QThread):
    _done = Signal(object, object)
    _progressed = Signal(object, float)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.setStackSize(_STACK_BYTES)
        self._shared_core: int | None = None
        self._own_core: int | None = None
        self.set_dragging(False)
        self._lock = threading.Condition()
        self._waiting: dict[Hashable, Job] = {}
        self._running: Job | None = None
        self._undelivered: set[Job] = set()
        """The running job, and those whose answers are on their way to the window's thread."""
        self._stopping = False
        self._reported = 0.0
        self._window_idle = threading.Event()
        self._window_idle.set()
        self._gave_way = 0.0
        self._done.connect(self._deliver)
        self._progressed.connect(self._show_progress)

    def set_dragging(self, is_dragging: bool) -> None:
        """In a drag, the window and its quick jobs hand the same data to and fro. One core's cache then serves both."""
        sys.setswitchinterval(_LONG_TURNS if is_dragging else _SHORT_TURNS)
        self._shared_core = present_core() if is_dragging else None
        keep_to(self._shared_core)

    @contextmanager
    def _giving_way(self) -> Iterator[None]:
        """Two threads that share the interpreter slow each other by more than half, so work waits out each frame."""
        self._window_idle.clear()
        try:
            yield
        finally:
            self._window_idle.set()

    def eventFilter(self, window: QObject, event: QEvent) -> bool:
        """Give way to each frame. Sent on from here, Qt's own part of it leaves the interpreter to an urgent job."""
        if event.type() != QEvent.Type.UpdateRequest or not self._window_idle.is_set():
            return False
        with self._giving_way():
            QCoreApplication.sendEvent(window, event)
        return True

    def submit(self, job: Job) -> None:
        with self._lock:
            if self._running and self._running.purpose == job.purpose:
                self._running.overtaken = True
            self._waiting[job.purpose] = job
            self._lock.notify()

    def cancel(self, purpose: Hashable) -> None:
        with self._lock:
            self._waiting.pop(purpose, None)
            for job in self._undelivered:
                job.cancelled |= job.purpose == purpose

    def stop(self) -> None:
        """Abandon all work and wait for the thread. Qt aborts the process if a running thread is destroyed."""
        with self._lock:
            self._stopping = True
            self._lock.notify()
        self.wait()

    def run(self) -> None:
        while job := self._next():
            self._move_to(self._shared_core if job.urgent else None)
            try:
                result = job.work(self._report)
            except _Abandoned:
                job.cancelled, result = True, None
            except Problem as problem:
                result = problem
            except Exception as error:  # A fault of ours must not take the worker, and the lesson, with it.
                logging.getLogger(__name__).exception("%r in the background", error)
                result = Problem(tr("odegui met an error of its own: {error!r}", error=error))
            self._done.emit(job, result)
            del job, result  # An idle worker must not keep the last run of a closed model in memory.

    def _move_to(self, core: int | None) -> None:
        if core != self._own_core:
            self._own_core = core
            keep_to(core)

    def _next(self) -> Job | None:
        with self._lock:
            self._running = None
            self._lock.wait_for(lambda: self._waiting or self._stopping)
            if not self._stopping:
                jobs = list(self._waiting.values())
                first = next((job for job in jobs if job.urgent), jobs[0])
                self._running = self._waiting.pop(first.purpose)
                self._undelivered.add(self._running)
                self._running.began = time.perf_counter()
            return self._running

    def _report(self, share: float) -> None:
        job, now = self._running, time.perf_counter()
        assert job is not None
        if self._stopping or job.cancelled or (job.overtaken and now - job.began > _GRACE):
            raise _Abandoned
        if now - job.began > _QUICK:
            self._move_to(None)
        has_priority = job.urgent and now - job.began < _HEAD_START
        if not has_priority and now - self._gave_way > _LEAST_TURN and not self._window_idle.is_set():
            self._window_idle.wait(_LONGEST_FRAME)
            self._gave_way = time.perf_counter()
        if now - job.began > _PROGRESS_AFTER and now - self._reported > _PROGRESS_EVERY:
            self._reported = now
            self._progressed.emit(job, share)

    def _deliver(self, job: Job, result: object) -> None:
        with self._lock:
            self._undelivered.discard(job)
        if not job.cancelled and not self._stopping:
            with self._giving_way():
                job.deliver(job, result)

    def _show_progress(self, job: Job, share: float) -> None:
        if not job.cancelled:
            job.progress(job, share)
