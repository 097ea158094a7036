"""The window's side of a background job: asking, waiting, progress and cancelling."""

from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar, cast

from PySide6.QtCore import QCoreApplication, QEvent, QEventLoop, QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from odegui.problem import Problem
from odegui.progress import Report
from odegui.ui.state.worker import Job, Worker

Result = TypeVar("Result")


class Task(QObject, Generic[Result]):
    """Keeps the last good `result` of one purpose, and the `problem` if the newest request had one."""

    changed = Signal()
    progressed = Signal()

    def __init__(self, worker: Worker, parent: QObject, urgent: bool = False) -> None:
        super().__init__(parent)
        self._worker = worker
        self._urgent = urgent
        self._newest: Job | None = None
        self._purpose = object()
        self.destroyed.connect(partial(worker.cancel, self._purpose))  # A job ends with whatever asked for it.
        self.result: Result | None = None
        self.problem: Problem | None = None
        self.share: float | None = None
        """How much is done, once the job has proved to be a long one."""

    @property
    def busy(self) -> bool:
        return self._newest is not None

    def start(self, work: Callable[[Report], Result]) -> None:
        self._newest = Job(self._purpose, work, self._deliver, self._progress, self._urgent)
        self.progressed.emit()
        self._worker.submit(self._newest)

    def cancel(self) -> None:
        if self._newest:
            self._worker.cancel(self._purpose)
            self._finish()

    def clear(self, result: Result | None = None) -> None:
        """Stop, and put `result` in the place of whatever there was. Nothing is signalled."""
        self.cancel()
        self.result, self.problem = result, None

    def _finish(self) -> None:
        self._newest = self.share = None
        self.progressed.emit()

    def _deliver(self, job: Job, result: object) -> None:
        if not self.busy:
            return
        if job is self._newest:
            self._finish()
        if isinstance(result, Problem):
            self.problem = result
        else:
            self.result, self.problem = cast(Result, result), None
        self.changed.emit()

    def _progress(self, job: Job, share: float) -> None:
        if job is self._newest:
            self.share = share
            self.progressed.emit()


def any_busy(owner: QObject) -> bool:
    return any(task.busy for task in owner.findChildren(Task))


def pause(milliseconds: int) -> None:
    """Wait, while the window and its jobs go on."""
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def wait_for_tasks(owner: QObject, milliseconds: int = 20) -> None:
    """Pause that long, and again for as long as any of the owner's tasks is busy."""
    pause(milliseconds)
    while any_busy(owner):
        pause(milliseconds)


def discard(*widgets: QWidget | None, at_once: bool = False) -> None:
    """Delete widgets, and the jobs that would answer to them. Not `at_once` from within one of their own signals."""
    for widget in filter(None, widgets):
        widget.hide()
        for task in widget.findChildren(Task):
            task.cancel()
        widget.deleteLater()
        if at_once:
            QCoreApplication.sendPostedEvents(widget, QEvent.Type.DeferredDelete)
