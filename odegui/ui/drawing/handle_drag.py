"""A handle in the hand, on the stage or in a plot."""

from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QCoreApplication, QEvent, QObject, QPointF, Qt, Signal
from PySide6.QtGui import QMouseEvent

from odegui.lab.dragging import WayPoint, dragged
from odegui.model.model import Handle
from odegui.ui.drawing.canvas import Canvas
from odegui.ui.state.player import Player


class HandleDrag(QObject):
    """Takes the canvas's mouse until the release. Solving and drawing take turns, so that no run goes unseen."""

    ended = Signal(QPointF)

    def __init__(self, player: Player, handle: Handle | WayPoint, canvas: Canvas[Any], grip: QPointF) -> None:
        """`grip` is from the pointer to the handle, so that nothing jumps when it is picked up."""
        super().__init__(player)
        self.handle = handle
        self.has_moved = False
        self._player, self._lens, self._grip, self._canvas = player, canvas.lens(), grip, canvas
        self._pending: QPointF | None = None
        self._canvas.installEventFilter(self)
        player.document.results_changed.connect(self._wait_for_turn)
        player.document.set_dragging(True)
        player.hold(True)
        player.rewind()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Hide:
            self.release(QPointF(-1, -1))
        if not isinstance(event, QMouseEvent):
            return event.type() in (QEvent.Type.Wheel, QEvent.Type.Leave, QEvent.Type.ContextMenu)
        # The release itself is lost if a menu opens meanwhile, so any event without the button counts as one.
        if Qt.MouseButton.LeftButton not in event.buttons():
            self.release(event.position())
        elif event.type() == QEvent.Type.MouseMove:
            self.move(event.position())
        return True

    def move(self, pointer: QPointF) -> None:
        self._pending, self.has_moved = pointer + self._grip, True
        self._wait_for_turn()

    def _wait_for_turn(self) -> None:
        """Apply the move just before the last run is painted, so that the next is solved meanwhile."""
        QCoreApplication.postEvent(self, QEvent(QEvent.Type.User))

    def customEvent(self, event: QEvent) -> None:
        if not self._player.document.results.is_catching_up:
            self._apply()

    def _apply(self) -> None:
        if self._pending is None:
            return
        document, lens, position, self._pending = self._player.document, self._lens, self._pending, None
        to = lens.value_at(position)
        pixel = np.abs(lens.value_at(position + QPointF(1, 1)) - to)
        as_offset = document.results.overlay.drags_offsets or document.setup.push is not None
        change = partial(dragged, handle=self.handle, to=to, pixel=pixel, as_offset=as_offset)
        document.edit(self.handle.sets[0] if isinstance(self.handle, Handle) else "path", change, quietly=True)

    def release(self, pointer: QPointF) -> None:
        self._canvas.removeEventFilter(self)
        self._player.document.results_changed.disconnect(self._wait_for_turn)
        self._apply()
        self._player.document.set_dragging(False)
        self._player.hold(False)
        self.ended.emit(pointer)
        self.deleteLater()
