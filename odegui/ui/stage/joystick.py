"""Steer with the pointer, and show how the hand leans."""

from typing import Any

from PySide6.QtCore import QPointF, QRectF, QTimer

from odegui.problem import tr
from odegui.ui.drawing.canvas import Canvas
from odegui.ui.drawing.paint import prompt
from odegui.ui.drawing.pointer_drag import PointerDrag
from odegui.ui.plot.marks import Circle, Mark, pen
from odegui.ui.state.steering import Steering
from odegui.ui.widgets.theme import look

_THROW = 4.0
"""The ems from where the pointer was pressed to a full lean."""
_NOTCHES, _PAUSE_MS = 10, 100
"""A lean has so many steps to each side, and waits so long for the next, since each is a change that is kept."""


def stick_marks(area: QRectF, steering: Steering, is_playing: bool) -> list[Mark]:
    """A knob in a corner shows the lean. While time stands still, a sentence says what to do."""
    em, (across, up) = look.em, steering.lean
    middle, accent = QPointF(area.right() - 3 * em, area.bottom() - 5.5 * em), look.colour("accent")
    knob = middle + QPointF(across, -up) * 1.1 * em
    marks: list[Mark] = [
        Circle(middle, 1.9 * em, look.colour("inset", 0.6), pen(accent, em / 8)),
        Circle(knob, 0.7 * em, accent),
    ]
    return marks if is_playing else [*marks, *prompt(area, tr("Steer with the arrow keys, or drag here"))]


class Joystick(PointerDrag):
    def __init__(self, canvas: Canvas[Any], steering: Steering, pressed_at: QPointF) -> None:
        super().__init__(canvas)
        self._steering, self._middle, self._pointer = steering, pressed_at, pressed_at
        self._pause = QTimer(self, interval=_PAUSE_MS, singleShot=True)
        self._pause.timeout.connect(self._lean)

    def move(self, pointer: QPointF) -> None:
        self._pointer = pointer
        if not self._pause.isActive():
            self._lean()

    def _lean(self) -> None:
        away = (self._pointer - self._middle) / (_THROW * look.em)
        across, up = (round(min(max(each, -1), 1) * _NOTCHES) / _NOTCHES for each in (away.x(), -away.y()))
        if len(self._steering.inputs) == 1:  # Either axis serves, and the lesser is only a slip of the hand.
            across, up = (across, 0) if abs(across) >= abs(up) else (0, up)
        if (across, up) != self._steering.lean:
            self._steering.set_lean(across, up)
            self._pause.start()

    def finish(self, pointer: QPointF) -> None:
        self._pause.stop()
        self._steering.set_lean(0, 0)
