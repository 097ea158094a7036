"""Pass on a change at once, or in a drag only so often."""

import math
import time

from PySide6.QtCore import QObject, QTimer, Signal

READABLE_MS = 80
"""Numbers that change more often than this cannot be read."""


class Pace(QObject):
    """A change that has to wait goes with a later one, and so shares its frame. The last goes once no more come."""

    due = Signal()

    def __init__(self, parent: QObject, rest_ms: int = READABLE_MS) -> None:
        super().__init__(parent)
        self._rests_until = -math.inf
        self._lull = QTimer(self, interval=rest_ms, singleShot=True)
        self._lull.timeout.connect(self.due)

    def ask(self, may_wait: bool) -> None:
        now = time.perf_counter()
        if may_wait and now < self._rests_until:
            self._lull.start()
            return
        self._rests_until = now + self._lull.interval() / 1000 if may_wait else -math.inf
        self._lull.stop()
        self.due.emit()
