"""The run of one open model and the answers of its analyses, kept up to date on the worker."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Signal

from odegui.problem import Problem
from odegui.progress import Report
from odegui.setup.setup import Setup
from odegui.setup.solving import Solved, solve
from odegui.tools.analysis import Analysis, Situation
from odegui.ui.state.pinned_runs import PinnedRuns
from odegui.ui.state.tasks import Task
from odegui.ui.state.worker import Worker
from odegui.viewing.overlay import Overlay
from odegui.viewing.pins import Pin
from odegui.viewing.view_state import ViewState

Answer = TypeVar("Answer")
AnyAnalysis = Analysis[Any, Any]


@dataclass(frozen=True, eq=False)
class _Answered:
    question: object
    answer: Any


class _Inquiry(Task[_Answered]):
    """The work on one analysis."""

    def __init__(self, analysis: AnyAnalysis, worker: Worker, parent: QObject) -> None:
        super().__init__(worker, parent, urgent=analysis.follows_drags and not analysis.comes_in_parts)
        self.analysis = analysis
        self._asked: object = None
        self.changed.connect(self._drop_what_has_failed)

    def _drop_what_has_failed(self) -> None:
        """An old answer in parts would pass for the answer to the question that has failed."""
        if self.problem and self.analysis.builds_on_earlier and not self.is_up_to_date:
            self.result = None

    @property
    def answer(self) -> Any:
        return self.result.answer if self.result else None

    @property
    def is_up_to_date(self) -> bool:
        return self.result is not None and self.result.question == self._asked

    @property
    def is_following(self) -> bool:
        """Whether a drag lets its present job finish. Of an answer in parts, that holds for the first only."""
        return self.analysis.follows_drags and not self.is_up_to_date

    def ask(self, question: object, is_dragging: bool) -> None:
        is_new, self._asked = question != self._asked, question
        if question is None or (self.is_up_to_date and self.analysis.is_complete(self.answer)):
            self.clear(self.result)
        elif is_new or not (self.busy or self.problem):
            starts_over = self.analysis.comes_in_parts and not self.analysis.builds_on_earlier
            if starts_over and not self.is_up_to_date and not is_dragging:
                self.clear()  # In a drag the old answer stays, so that the picture does not flicker.
            self.start(partial(self._work, question, self.answer))

    def _work(self, question: object, earlier: object, report: Report) -> _Answered:
        return _Answered(question, self.analysis.work(question, earlier, report))


class Results(QObject):
    """Its methods signal no change: the document that calls them does."""

    delivered = Signal()
    progressed = Signal()

    def __init__(self, worker: Worker, parent: QObject) -> None:
        super().__init__(parent)
        self._worker = worker
        self.live: Task[Solved] = Task(worker, self, urgent=True)
        self.exact: Solved | None = None
        """The last run that was no preview."""
        self.pinned = PinnedRuns(worker, self)
        self.deliveries = 0
        """It rises with every answer, so that a view can tell whether it has seen them all."""
        self.is_halted = False
        """Whether the user has cancelled. Nothing is asked until the next change."""
        self._inquiries: dict[AnyAnalysis, _Inquiry] = {}
        self._plain_overlay = Overlay()
        self.live.changed.connect(self._run_delivered)
        self.pinned.delivered.connect(self.delivered)
        for task in (self.live, self.pinned.task):
            task.progressed.connect(self.progressed)

    def answer(self, analysis: Analysis[Any, Answer]) -> Answer | None:
        """The last one, which stays on show while the next is being worked out."""
        return self._inquiries[analysis].answer if analysis in self._inquiries else None

    def task(self, analysis: AnyAnalysis) -> Task[Any] | None:
        return self._inquiries.get(analysis)

    @property
    def overlay(self) -> Overlay:
        overlay = self._plain_overlay
        for analysis, inquiry in self._inquiries.items():
            if inquiry.result:
                overlay = analysis.overlay(inquiry.answer, overlay)
        return overlay

    @property
    def analysis_problem(self) -> Problem | None:
        return next((each.problem for each in self._inquiries.values() if each.problem), None)

    @property
    def share(self) -> float | None:
        """How far a long job has got. An answer that comes in parts shows its progress by itself."""
        shares = [each.share for each in self._inquiries.values() if not each.analysis.comes_in_parts]
        return next((share for share in (self.live.share, *shares, self.pinned.task.share) if share is not None), None)

    @property
    def is_catching_up(self) -> bool:
        """Whether a drag should wait for an answer. It does not wait for a long one."""
        tasks: list[Task[Any]] = [self.live, *(each for each in self._inquiries.values() if each.is_following)]
        return any(task.busy and task.share is None for task in tasks)

    @property
    def is_waiting_for_followers(self) -> bool:
        """Whether a drag's run, or an answer that is to be drawn together with it, is still on its way."""
        has_followers = any(each.analysis.follows_drags and each.result for each in self._inquiries.values())
        return has_followers and self.is_catching_up

    def use(self, analyses: Sequence[AnyAnalysis], overlay: Overlay) -> None:
        """Work on these analyses from now on, and forget all others."""
        kept, self._inquiries, self._plain_overlay = self._inquiries, {}, overlay
        for analysis in analyses:
            self._inquiries[analysis] = kept.pop(analysis) if analysis in kept else self._new_inquiry(analysis)
        for inquiry in kept.values():
            inquiry.cancel()
            inquiry.deleteLater()
        self.deliveries += 1

    def _new_inquiry(self, analysis: AnyAnalysis) -> _Inquiry:
        inquiry = _Inquiry(analysis, self._worker, self)
        inquiry.changed.connect(self._answer_delivered)
        inquiry.progressed.connect(self.progressed)
        return inquiry

    def solve(self, setup: Setup, is_dragging: bool) -> None:
        """The pins make way for the run, and so do the analyses, except those that have to follow a drag."""
        self.is_halted = False
        self.pinned.task.cancel()
        for inquiry in self._inquiries.values():
            if not (is_dragging and inquiry.is_following):
                inquiry.cancel()
        self.live.start(partial(solve, setup, self.live.result, is_dragging=is_dragging))

    def ask(self, view: ViewState, pins: Sequence[Pin], cursor: float, is_dragging: bool) -> None:
        """Start each analysis whose answer is not up to date, and then on the pins that have no run."""
        solved = self.live.result
        if solved is None or self.is_halted or (self.live.busy and not is_dragging):
            return
        answers: dict[AnyAnalysis, object] = {}
        pinned = tuple(pin.setup for pin in self.pinned.runs)
        for analysis, inquiry in self._inquiries.items():
            situation = Situation(solved, view, pinned, cursor, is_dragging, answers)
            if not analysis.is_wanted(situation):
                self.deliveries += inquiry.result is not None
                inquiry.clear()
                continue
            inquiry.ask(analysis.question(situation), is_dragging)
            if inquiry.is_up_to_date:
                answers[analysis] = inquiry.answer
        if not is_dragging:
            self.pinned.solve_next(pins, solved)

    def stop(self) -> None:
        """Free the worker. What is unfinished is taken up again after the next `solve`."""
        self.live.cancel()
        self.pinned.task.cancel()
        for inquiry in self._inquiries.values():
            inquiry.cancel()

    def halt(self) -> None:
        """Go back to the last exact run, and keep only the answers that are up to date."""
        if self.live.busy and self.exact:
            self.live.clear(self.exact)
        self.stop()
        for inquiry in self._inquiries.values():
            inquiry.clear(inquiry.result if inquiry.is_up_to_date else None)
        self.is_halted = True
        self.deliveries += 1

    def start_over(self, solved: Solved | None) -> None:
        """Forget everything, because the model has changed."""
        self.live.clear(solved)
        self.exact = solved
        for inquiry in self._inquiries.values():
            inquiry.clear()
        self.deliveries += 1

    def _run_delivered(self) -> None:
        if self.live.result and not self.live.result.is_preview:
            self.exact = self.live.result
        self.delivered.emit()

    def _answer_delivered(self) -> None:
        self.deliveries += 1
        self.delivered.emit()
