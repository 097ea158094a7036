"""Wait for a job of the worker's, in a box that can cancel it. The window goes on playing meanwhile."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar, cast

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QProgressDialog, QWidget

from odegui.problem import tr
from odegui.progress import Report
from odegui.ui.state.tasks import Task
from odegui.ui.state.worker import Worker

Result = TypeVar("Result")


class Cancelled(Exception):
    """Raised by what makes a file's contents, when the user gives up on it."""


@contextmanager
def progress_box(parent: QWidget, words: str, steps: int = 0) -> Iterator[QProgressDialog]:
    """Without `steps` it shows only that work goes on."""
    box = QProgressDialog(words, tr("Cancel"), 0, steps, parent, minimumDuration=0)
    box.setWindowTitle("odegui")
    box.setWindowModality(Qt.WindowModality.WindowModal)  # Only then does setValue let Cancel be heard.
    try:
        yield box
    finally:
        box.reset()
        box.deleteLater()


def wait_for(work: Callable[[Report], Result], worker: Worker, parent: QWidget, words: str) -> Result:
    """Raises Cancelled, or the work's own Problem."""
    with progress_box(parent, words) as box:
        task: Task[Result] = Task(worker, box, urgent=True)
        task.changed.connect(box.accept)
        task.start(work)
        if not box.exec():
            task.cancel()
            raise Cancelled
        if task.problem:
            raise task.problem
        return cast(Result, task.result)
