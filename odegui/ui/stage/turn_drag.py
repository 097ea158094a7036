"""The drag that turns a scene in space."""

from typing import Any

from PySide6.QtCore import QPointF

from odegui.model.camera import Camera
from odegui.ui.drawing.canvas import Canvas
from odegui.ui.drawing.pointer_drag import PointerDrag
from odegui.ui.widgets.theme import look


class TurnDrag(PointerDrag):
    def __init__(self, canvas: Canvas[Any], plot_key: str, camera: Camera, pressed_at: QPointF) -> None:
        super().__init__(canvas)
        self._key, self._camera, self._pressed_at = plot_key, camera, pressed_at

    def move(self, pointer: QPointF) -> None:
        way = (pointer - self._pressed_at) / look.em / 2
        self.document.set_plot(self._key, f"turn {self._key}", camera=self._camera.dragged(way.x(), way.y()))

    def finish(self, pointer: QPointF) -> None:
        """Each move has been kept already."""
