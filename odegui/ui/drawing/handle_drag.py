"""A drag that changes the set-up, on the stage or in a plot."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QCoreApplication, QEvent, QPointF

from odegui.arrays import Array
from odegui.model.model import Handle
from odegui.setup.dragging import WayPoint, dragged
from odegui.ui.drawing.canvas import Canvas
from odegui.ui.drawing.pointer_drag import PointerDrag


class SolvedDrag(PointerDrag):
    """Time waits. Solving and drawing take turns, so that no run goes unseen."""

    def __init__(self, canvas: Canvas[Any], grip: QPointF) -> None:
        """`grip` is from the pointer to what is held, so that nothing jumps when it is picked up."""
        super().__init__(canvas)
        self.has_moved = False
        self.lens, self._grip = canvas.lens(), grip
        self._pending: QPointF | None = None
        self.document.results_changed.connect(self._wait_for_turn)
        self.document.set_dragging(True)
        self.player.hold(True)

    def pixel_at(self, position: QPointF) -> Array:
        """The width and the height of one."""
        return np.abs(self.lens.value_at(position + QPointF(1, 1)) - self.lens.value_at(position))

    def put_at(self, position: QPointF) -> None:
        raise NotImplementedError

    def move(self, pointer: QPointF) -> None:
        self._pending, self.has_moved = pointer + self._grip, True
        self.document.has_had_a_handle_dragged = True
        self._wait_for_turn()

    def _wait_for_turn(self) -> None:
        """Apply the move just before the last run is painted, so that the next is solved meanwhile."""
        QCoreApplication.postEvent(self, QEvent(QEvent.Type.User))

    def customEvent(self, event: QEvent) -> None:
        if not self.document.results.is_catching_up:
            self._apply()

    def _apply(self) -> None:
        if self._pending is not None:
            position, self._pending = self._pending, None
            self.put_at(position)

    def let_go(self) -> None:
        """What a subclass does last, as a part of the same step for Undo."""

    def finish(self, pointer: QPointF) -> None:
        self.document.results_changed.disconnect(self._wait_for_turn)
        self._apply()
        self.let_go()
        self.document.set_dragging(False)
        self.player.hold(False)


class HandleDrag(SolvedDrag):
    """It moves the start."""

    def __init__(self, handle: Handle | WayPoint, canvas: Canvas[Any], grip: QPointF) -> None:
        super().__init__(canvas, grip)
        self.handle = handle
        self.player.rewind()

    def put_at(self, position: QPointF) -> None:
        document, to, pixel = self.document, self.lens.value_at(position), self.pixel_at(position)
        as_offset = document.results.overlay.drags_offsets or document.setup.push is not None
        change = partial(dragged, handle=self.handle, to=to, pixel=pixel, as_offset=as_offset)
        document.edit(self.handle.sets[0] if isinstance(self.handle, Handle) else "path", change, quietly=True)


class PointDrag(SolvedDrag):
    """It moves a point of a graph, such as a pole. The point itself knows what that changes."""

    def __init__(self, on_drag: Callable[[Array, Array], object], canvas: Canvas[Any], grip: QPointF) -> None:
        super().__init__(canvas, grip)
        self._on_drag = on_drag

    def put_at(self, position: QPointF) -> None:
        self._on_drag(self.lens.value_at(position), self.pixel_at(position))

    def let_go(self) -> None:
        if self.has_moved:
            self.player.restart()
