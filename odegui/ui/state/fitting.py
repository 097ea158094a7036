"""A fit that the user has asked for, and its result."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from odegui.setup.setup import Setup
from odegui.tools.fit.least_squares import Fit, fit, unstopped
from odegui.ui.state.tasks import Task
from odegui.ui.state.worker import Worker


class Fitting(QObject):
    changed = Signal()

    def __init__(self, worker: Worker, adopt: Callable[[Setup], object], parent: QObject) -> None:
        """`adopt` is given the fitted set-up."""
        super().__init__(parent)
        self._adopt = adopt
        self._asked: Setup | None = None
        self.task: Task[Fit] = Task(worker, self)
        self.task.changed.connect(self._finish)
        self.task.progressed.connect(self.changed)

    def start(self, setup: Setup, free: Sequence[str]) -> None:
        self.task.clear()
        self._asked = setup
        self.task.start(lambda report: fit(setup, free, report))

    @property
    def _fitted(self) -> Setup | None:
        found, asked = self.task.result, self._asked
        return replace(unstopped(asked), values={**asked.values, **found.values}) if found and asked else None

    def _finish(self) -> None:
        if fitted := self._fitted:
            self._adopt(fitted)
        self.changed.emit()

    def result_for(self, setup: Setup) -> Fit | None:
        """The last fit, as long as the set-up is what that made it. So Undo takes it away, and Redo brings it back."""
        return self.task.result if (fitted := self._fitted) and setup.same_run_as(fitted) else None

    def refusal_for(self, setup: Setup) -> str:
        return self.task.problem.message if self.task.problem and setup == self._asked else ""
