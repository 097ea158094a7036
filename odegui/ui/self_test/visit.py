"""What all parts of the self-test share."""

import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar

from odegui.solve.outcome import Outcome
from odegui.tools.analysis import Analysis
from odegui.tools.phase.options import PhaseOptions
from odegui.tools.sweep.options import SweepOptions
from odegui.ui.state.tasks import Task, any_busy, pause
from odegui.ui.window.main_window import MainWindow
from odegui.ui.window.model_page import ModelPage

_PATIENCE = 120.0
_POLL_MS = 5

Answer = TypeVar("Answer")
Check = tuple[str, Callable[[], object]]


class _Failure(Exception):
    pass


def require(holds: object, what: str) -> None:
    if not holds:
        raise _Failure(what)


def wait_until(holds: Callable[[], object], what: str) -> None:
    deadline = time.perf_counter() + _PATIENCE
    while not holds():
        require(time.perf_counter() < deadline, what)
        pause(_POLL_MS)


class Visit:
    """A subclass lists its `checks`, and the window settles after each."""

    def __init__(self, window: MainWindow, folder: Path) -> None:
        self.window, self.folder = window, folder

    @property
    def page(self) -> ModelPage:
        page = self.window.page
        assert isinstance(page, ModelPage)
        return page

    def checks(self) -> Iterator[Check]:
        raise NotImplementedError

    def go_to(self, step: str) -> None:
        document = self.page.document
        document.use_preset([each.name for each in document.now.presets].index(step), as_lesson=True)

    def lesson_answer(self, model: str, step: str, analysis: Analysis[Any, Answer]) -> Answer:
        """What a step of a lesson works out, with few runs."""
        self.window.show_model(model)
        self.settle()
        document = self.page.document
        self.go_to(step)
        document.choose(SweepOptions, diagram_runs=10, map_size=4)
        document.choose(PhaseOptions, count=30)
        self.settle()
        answer = document.results.answer(analysis)
        require(answer is not None, "it has no result")
        assert answer is not None
        return answer

    def settle(self) -> None:
        pause(_POLL_MS)
        owners = self.window.open_models, self.window  # The models are asked first, since a search of all is slow.
        wait_until(lambda: not any(map(any_busy, owners)), "the solver never answered")
        self.window.repaint()
        require(self.window.open_models.opening.problem is None, str(self.window.open_models.opening.problem))
        page = self.window.page
        for task in page.document.findChildren(Task):
            require(task.problem is None, str(task.problem))
        run = page.document.run
        require(run is not None and run.outcome is not Outcome.FAILED, page.document.status())
