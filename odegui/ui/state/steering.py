"""Steer one or two inputs while the run plays. Each move of the hand is a change in mid-run."""

from dataclasses import replace

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QApplication, QLineEdit, QPlainTextEdit

from odegui.setup.by_hand import can_go_on, steering_range, usual_steered
from odegui.setup.setup import Setup
from odegui.ui.state.hands import time_of_change
from odegui.ui.state.pinning import pin_as_attempt
from odegui.ui.state.player import Player

_KEY = Qt.Key
_ARROWS: dict[int, tuple[int, int]] = {
    _KEY.Key_Left: (-1, 0),
    _KEY.Key_Right: (1, 0),
    _KEY.Key_Down: (0, -1),
    _KEY.Key_Up: (0, 1),
}


def _arrows_are_needed() -> bool:
    """By a menu, a box or a text."""
    is_typing = isinstance(QApplication.focusWidget(), QLineEdit | QPlainTextEdit | QAbstractItemView)
    window = QApplication.activeWindow()
    return bool(is_typing or QApplication.activePopupWidget() or (window and window.parentWidget()))


class Steering(QObject):
    leaned = Signal()

    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self._player, self._document = player, player.document
        self.lean = 0.0, 0.0
        """To the right and up, from −1 to 1."""
        self._keys: set[int] = set()
        self._has_the_keys = False
        self._attempts = 0
        self._document.leaving_step.connect(self._end_the_attempt)
        self._document.step_begun.connect(self._wait_at_the_start)
        for signal in (player.state_changed, self._document.view_changed):
            signal.connect(self._follow_view)

    @classmethod
    def of(cls, player: Player) -> "Steering":
        """The pages of a model come and go, and share one."""
        return player.findChild(cls) or cls(player)

    @property
    def inputs(self) -> tuple[str, ...]:
        return self._document.steered

    @property
    def _topic(self) -> str:
        """A whole attempt is one step for Undo."""
        return f"attempt {self._attempts}"

    @property
    def _is_tried(self) -> bool:
        """Whether the hand has done more than take the inputs over."""
        changes = self._document.setup.changes.only(self.inputs)
        return len(changes) > 1 or any(values != self._values((0, 0)) for _, values in changes.listed())

    def toggle(self) -> None:
        """Inputs that have not been moved go their own way again."""
        document = self._document
        self._keys.clear()
        self.set_lean(0, 0)
        if (inputs := self.inputs) and not self._is_tried:
            document.edit("changes", lambda it: replace(it, changes=it.changes.other_than(inputs)), topic=self._topic)
        document.look(replace(document.view, steer=() if inputs else usual_steered(document.model)), self._topic)
        if self.inputs and not document.setup.changes.only(self.inputs):
            self._take_over()

    def _end_the_attempt(self) -> None:
        self._attempts += 1
        if self._is_tried and not self._document.preset:
            pin_as_attempt(self._document)

    def _wait_at_the_start(self) -> None:
        if self.inputs:
            self._player.restart()

    def _follow_view(self) -> None:
        """The filter sees every event of the program, so it is there only for as long as it is needed."""
        is_needed, application = bool(self.inputs) and self._player.is_active, QApplication.instance()
        if application and is_needed != self._has_the_keys:
            self._has_the_keys, self.lean = is_needed, (0.0, 0.0)
            self._keys.clear()
            (application.installEventFilter if is_needed else application.removeEventFilter)(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowDeactivate and self._keys:  # The keys will be let go unseen.
            self._keys.clear()
            self.set_lean(0, 0)
        if not isinstance(event, QKeyEvent) or event.key() not in _ARROWS:
            return False
        if event.key() not in self._keys and _arrows_are_needed():
            return False
        if event.type() != QEvent.Type.ShortcutOverride and not event.isAutoRepeat():
            (self._keys.add if event.type() == QEvent.Type.KeyPress else self._keys.discard)(event.key())
            across, up = (sum(_ARROWS[key][axis] for key in self._keys) for axis in (0, 1))
            self.set_lean(across, up)
        event.accept()
        return True

    def set_lean(self, across: float, up: float) -> None:
        """A lean sets playback going, and after the end it begins a new attempt."""
        if (across, up) == self.lean:
            return
        self.lean, player = (across, up), self._player
        self.leaned.emit()
        is_leaning = bool(across or up)
        if player.has_ended and not (player.has_rested() and is_leaning):
            return
        if is_leaning and not player.clock.playing:
            player.toggle()
        self._take_over()

    def _values(self, lean: tuple[float, float]) -> dict[str, float]:
        if (solved := self._document.results.live.result) is None:
            return {}
        values = {}
        shares = lean if len(self.inputs) == 2 else [min(max(sum(lean), -1), 1)]
        for name, share in zip(self.inputs, shares, strict=False):
            low, high = steering_range(solved.nominal, name)
            values[name] = float(f"{(low + high + share * (high - low)) / 2:.4g}")
        return values

    def _take_over(self) -> None:
        document, t, values = self._document, time_of_change(self._document), self._values(self.lean)
        if document.setup.changes.only(self.inputs).times.max(initial=t) > t:
            self._end_the_attempt()

        def steered(setup: Setup) -> Setup:
            """With laps, a later end time leaves the attempt as it is."""
            return (setup.with_lap(setup.lap_length) if can_go_on(setup.model) else setup).with_change(t, values)

        if values:
            document.edit("changes", steered, quietly=True, topic=self._topic)
