"""The runs of a document's pins, solved one after another while the worker has nothing more pressing."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QObject, Signal

from odegui.setup.solving import Solved, solve
from odegui.ui.state.tasks import Task
from odegui.ui.state.worker import Worker
from odegui.viewing.pins import Pin


class PinnedRuns(QObject):
    delivered = Signal()
    failed = Signal(object)
    """That pin has no run."""

    def __init__(self, worker: Worker, parent: QObject) -> None:
        super().__init__(parent)
        self.runs: dict[Pin, Solved] = {}
        """Only of the present pins, so that the undo history keeps no runs in memory."""
        self.task: Task[Solved] = Task(worker, self)
        self.task.changed.connect(self._deliver)
        self._awaited: Pin | None = None

    def keep_only(self, pins: Sequence[Pin]) -> None:
        """Keep the runs of these pins, in their order."""
        self.runs = {pin: self.runs[pin] for pin in pins if pin in self.runs}
        if self._awaited not in pins:
            self.task.cancel()

    def solve_next(self, pins: Sequence[Pin], live: Solved | None) -> None:
        if not self.task.busy and (pin := next((each for each in pins if each not in self.runs), None)):
            self._awaited = pin
            self.task.start(partial(solve, pin.setup, live))

    def _deliver(self) -> None:
        solved = self.task.result
        self.task.clear()
        if solved and self._awaited:
            self.runs[self._awaited] = solved
            self.delivered.emit()
        else:
            self.failed.emit(self._awaited)
