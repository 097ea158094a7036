"""Undo and redo."""

from collections import deque
from collections.abc import Callable
from typing import Generic, TypeVar

State = TypeVar("State")
MOST_STEPS = 500


class History(Generic[State]):
    def __init__(self, first: State) -> None:
        self.present = first
        self._past: deque[State] = deque(maxlen=MOST_STEPS)
        self._future: list[State] = []
        self._topic = ""

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def record(self, state: State, topic: str = "") -> None:
        """Changes in a row that have the same topic, such as the turns of a wheel, are one step."""
        if state == self.present:
            return
        if not topic or topic != self._topic:
            self._past.append(self.present)
        elif state == self._past[-1]:  # The changes have cancelled out.
            self._past.pop()
            topic = ""
        self._future.clear()
        self.present, self._topic = state, topic

    def amend(self, state: State) -> None:
        """Change the present without making a step."""
        self.present = state

    def undo(self) -> State:
        if self._past:
            self._future.append(self.present)
            self.present, self._topic = self._past.pop(), ""
        return self.present

    def redo(self) -> State:
        if self._future:
            self._past.append(self.present)
            self.present, self._topic = self._future.pop(), ""
        return self.present

    def go_back_to(self, wanted: Callable[[State], bool]) -> None:
        """Undo until the present is a wanted state. If there is none in the past, do nothing."""
        if any(map(wanted, (self.present, *self._past))):
            while not wanted(self.present):
                self.undo()
