"""A drag that has a canvas's mouse to itself."""

from typing import Any

from PySide6.QtCore import QEvent, QObject, QPointF, Qt, Signal
from PySide6.QtGui import QMouseEvent

from odegui.ui.drawing.canvas import Canvas
from odegui.ui.plot.lens import Lens
from odegui.ui.plot.marks import Mark

OFF_THE_CANVAS = QPointF(-1, -1)


class PointerDrag(QObject):
    """It lasts until the release, or until the canvas is hidden or pinched."""

    ended = Signal(QPointF)

    def __init__(self, canvas: Canvas[Any]) -> None:
        super().__init__(canvas.player)
        self.canvas, self.player, self.document = canvas, canvas.player, canvas.document
        self.seconds = 0.0
        """When the last event happened, by the system's own clock, which a slow frame does not hold up."""
        canvas.viewport().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Hide, QEvent.Type.Gesture):
            self.release(OFF_THE_CANVAS)
        if not isinstance(event, QMouseEvent):
            return event.type() in (QEvent.Type.Wheel, QEvent.Type.Leave, QEvent.Type.ContextMenu)
        self.seconds = event.timestamp() / 1000
        # The release itself is lost if a menu opens meanwhile, so any event without the button counts as one.
        if Qt.MouseButton.LeftButton not in event.buttons():
            self.release(event.position())
        elif event.type() == QEvent.Type.MouseMove:
            self.move(event.position())
        return True

    def move(self, pointer: QPointF) -> None:
        raise NotImplementedError

    def finish(self, pointer: QPointF) -> None:
        """`pointer` is OFF_THE_CANVAS if the drag has been broken off."""
        raise NotImplementedError

    def marks(self, lens: Lens) -> list[Mark]:
        return []

    def release(self, pointer: QPointF) -> None:
        self.canvas.viewport().removeEventFilter(self)
        self.finish(pointer)
        self.ended.emit(pointer)
        self.deleteLater()
