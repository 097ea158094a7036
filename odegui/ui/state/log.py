"""An unexpected error goes to a file, and the window stays open."""

import logging
import sys
from collections import deque
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from odegui.ui.state.settings import home

_FORMAT = logging.Formatter("%(asctime)s %(levelname)s %(message)s")


class _Relay(logging.Handler):
    def __init__(self, log: "Log") -> None:
        super().__init__()
        self._log = log

    def emit(self, record: logging.LogRecord) -> None:
        self._log.latest.append(_FORMAT.format(record))
        if record.levelno >= logging.ERROR:
            self._log.failed.emit()


class Log(QObject):
    failed = Signal()
    """It may come from the worker."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.path: Path = home() / "odegui.log"
        self.latest: deque[str] = deque(maxlen=50)
        """For when the file cannot be written."""
        self._handlers: list[logging.Handler] = []

    def start(self) -> None:
        self._handlers = [_Relay(self)]
        with suppress(OSError):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._handlers.append(RotatingFileHandler(self.path, "a", 200_000, 1, "utf-8", errors="replace"))
        for handler in self._handlers:
            handler.setFormatter(_FORMAT)
            logging.getLogger().addHandler(handler)
        sys.excepthook = lambda *error: logging.getLogger("odegui").error("Unexpected error", exc_info=error)

    def stop(self) -> None:
        if self._handlers:
            sys.excepthook = sys.__excepthook__
        while self._handlers:
            logging.getLogger().removeHandler(handler := self._handlers.pop())
            handler.close()

    def text(self) -> str:
        with suppress(OSError):
            if written := self.path.read_text(encoding="utf-8", errors="replace"):
                return written
        return "\n".join(self.latest)
