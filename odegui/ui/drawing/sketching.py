"""The pen with which a class draws its guess, while Predict hides the future."""

from typing import Any

from PySide6.QtCore import QPointF

from odegui.ui.drawing.canvas import Canvas
from odegui.ui.drawing.paint import sketch_marks
from odegui.ui.drawing.pointer_drag import OFF_THE_CANVAS, PointerDrag
from odegui.ui.plot.lens import Lens
from odegui.ui.plot.marks import Mark
from odegui.ui.widgets.theme import look

_SPACING = 0.25
"""The ems between the points of a stroke."""
_MOST_POINTS = 3000
"""In one picture. The pen then runs dry, so that the file can still be saved."""


class PenDrag(PointerDrag):
    def __init__(self, canvas: Canvas[Any], key: str, pressed_at: QPointF) -> None:
        """`key` is that of the canvas in the view state's plots."""
        super().__init__(canvas)
        self._key, self._last = key, pressed_at
        self._room = _MOST_POINTS - sum(map(len, self.document.view.plot(key).sketch))
        self._stroke: list[tuple[float, float]] = []
        self._add(pressed_at)

    def _add(self, pointer: QPointF) -> None:
        if len(self._stroke) < self._room:
            x, y = self.canvas.lens().rounded_value_at(pointer)
            self._stroke.append((x, y))
            self._last = pointer
            self.canvas.renew()

    def move(self, pointer: QPointF) -> None:
        if (pointer - self._last).manhattanLength() > _SPACING * look.em and self.canvas.lens().area.contains(pointer):
            self._add(pointer)

    def marks(self, lens: Lens) -> list[Mark]:
        return list(sketch_marks(lens, (tuple(self._stroke),)))

    def finish(self, pointer: QPointF) -> None:
        if self._stroke and pointer != OFF_THE_CANVAS:
            self.document.set_plot(self._key, sketch=(*self.document.view.plot(self._key).sketch, tuple(self._stroke)))
        self.canvas.renew()
