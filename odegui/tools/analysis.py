"""What every analysis has in common. A view lists its analyses, and they run only while it is open."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from odegui.progress import Report
from odegui.setup.setup import Setup
from odegui.setup.solving import Solved
from odegui.tools.options import ToolOptions
from odegui.viewing.overlay import Overlay
from odegui.viewing.view_state import ViewState

Question = TypeVar("Question")
Answer = TypeVar("Answer")
Own = TypeVar("Own", bound=ToolOptions)


@dataclass(frozen=True)
class Situation:
    """All that a question can depend on."""

    solved: Solved
    view: ViewState
    pins: tuple[Setup, ...]
    """The set-ups of the pinned runs."""
    cursor: float
    """The time of playback, as far as the open view has told it."""
    is_dragging: bool
    answers: Mapping["Analysis[Any, Any]", Any]
    """The answers that are up to date, of the analyses that the view lists before this one."""

    def options(self, kind: type[Own]) -> Own:
        return kind.of(self.solved.setup.model, self.view)


class Analysis(ABC, Generic[Question, Answer]):
    """A subclass says what it needs to know, and works that out. The window does the threads and progress."""

    follows_drags = False
    """Whether a drag waits for each answer, so that the picture follows the hand."""
    comes_in_parts = False
    """Whether `work` returns early with part of the answer, and is called again until `is_complete`."""
    builds_on_earlier = False
    """Whether an answer that comes in parts stays on show, and is handed to `work`, when the question changes."""

    def is_wanted(self, situation: Situation) -> bool:
        """While it is not, as when its tool is switched off, it is not asked and has no answer."""
        return True

    @abstractmethod
    def question(self, situation: Situation) -> Question | None:
        """The work is done again whenever this changes. None asks for nothing now, and keeps the last answer."""

    @abstractmethod
    def work(self, question: Question, earlier: Answer | None, report: Report) -> Answer:
        """Runs on the worker. `earlier` is the last answer, which may be to another question."""

    def is_complete(self, answer: Answer) -> bool:
        return True

    def overlay(self, answer: Answer, overlay: Overlay) -> Overlay:
        """Add to what the stage and the timeline show."""
        return overlay
