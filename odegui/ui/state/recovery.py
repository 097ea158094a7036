"""Unsaved work is copied to the home folder as it changes, and offered again after a crash."""

import json
import logging
import shutil
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING
from uuid import uuid4

import msgspec
from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from odegui.files.writing import write_atomically
from odegui.problem import Problem
from odegui.ui.state.open_models import OpenModels
from odegui.ui.state.settings import home

if TYPE_CHECKING:
    from odegui.ui.state.open_model import OpenModel

_DELAY_MS, _RETRY_MS = 700, 10_000


@dataclass(frozen=True)
class Copy:
    title: str
    text: str
    path: str | None
    text_on_disk: str
    """What the file held when it was last read or saved."""
    encoding: str | None = None
    guess: str | None = None


def _copy_of(model: "OpenModel") -> Copy:
    if file := model.file:
        return Copy(model.title, model.text_to_save(), str(file.path), file.text, file.encoding, file.guess)
    return Copy(model.title, model.text_to_save(), None, "")


def _lock(folder: Path) -> QLockFile | None:
    """None while the program that owns the folder is still running."""
    lock = QLockFile(str(folder / "lock"))
    lock.setStaleLockTime(0)
    return lock if lock.tryLock(0) else None


class Recovery(QObject):
    failed = Signal(str)
    """The copies cannot be written, for this reason. It is signalled once, until they can be again."""

    def __init__(self, open_models: OpenModels, parent: QObject) -> None:
        super().__init__(parent)
        self._open_models = open_models
        self._folder = home() / "recovery" / uuid4().hex
        self._own_lock: QLockFile | None = None
        self._kept: list[Copy] = []
        self._abandoned: dict[Path, QLockFile] = {}
        self._is_failing = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.keep)
        for signal in (open_models.changed, open_models.listed):
            signal.connect(self._keep_soon)

    def _keep_soon(self) -> None:
        if not 0 <= self._timer.remainingTime() <= _DELAY_MS:
            self._timer.start(_DELAY_MS)

    def keep(self) -> bool:
        """Whether the copies are safe."""
        try:
            copies = [_copy_of(each) for each in self._open_models.models.values() if each.has_unsaved_work]
            if copies != self._kept:
                self._folder.mkdir(parents=True, exist_ok=True)
                self._own_lock = self._own_lock or _lock(self._folder)
                write_atomically(self._folder / "work.json", json.dumps(msgspec.to_builtins(copies)).encode())
                self._kept = copies
        except (OSError, Problem) as error:
            logging.getLogger(__name__).warning("No copy of unsaved work was kept: %s", error)
            if not self._is_failing:
                self.failed.emit(str(error))
            self._is_failing = True
            self._timer.start(_RETRY_MS)
            return False
        self._is_failing = False
        return True

    def abandoned(self) -> list[Copy]:
        """What programs that did not close properly have left. It stays on disk until `forget_abandoned`."""
        found: list[Copy] = []
        with suppress(OSError):
            for folder in sorted(self._folder.parent.iterdir()):
                if folder != self._folder and (lock := self._abandoned.get(folder) or _lock(folder)):
                    with suppress(OSError, ValueError, msgspec.ValidationError):
                        found += msgspec.convert(json.loads((folder / "work.json").read_bytes()), list[Copy])
                        self._abandoned[folder] = lock
        return found

    def forget_abandoned(self) -> None:
        for folder, lock in self._abandoned.items():
            lock.unlock()
            shutil.rmtree(folder, ignore_errors=True)
        self._abandoned = {}

    def close(self) -> None:
        self._timer.stop()
        for signal in (self._open_models.changed, self._open_models.listed):
            signal.disconnect(self._keep_soon)
        for lock in filter(None, [self._own_lock, *self._abandoned.values()]):
            lock.unlock()
        shutil.rmtree(self._folder, ignore_errors=True)
