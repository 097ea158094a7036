"""The models that are open, and which of them is shown."""

from functools import partial
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from odegui.bundled import built_in_names
from odegui.problem import Problem
from odegui.progress import Report
from odegui.ui.state.tasks import Task
from odegui.ui.state.worker import Worker

if TYPE_CHECKING:
    from odegui.editing.saved_file import SavedFile
    from odegui.ui.state.open_model import Opened, OpenModel


class OpenModels(QObject):
    shown = Signal()
    """Another model is current, or the current one has got its document."""
    listed = Signal()
    """A model has come or gone, or may have a new title."""
    changed = Signal()
    asked = Signal()
    """The user has asked for another model."""
    refused = Signal(Problem)
    opened = Signal(object)
    outdated = Signal(str)
    """A file was asked for again, which has changed both here and on disk."""

    def __init__(self, worker: Worker, language: str, parent: QObject) -> None:
        super().__init__(parent)
        self.worker, self.language = worker, language
        self.models: dict[str, OpenModel] = {}
        self.current: OpenModel | None = None
        self.opening: Task[Opened] = Task(worker, self, urgent=True)
        self.opening.changed.connect(self._opened)
        self._name = ""
        self._hides_future = self._is_new_here = False
        self._waiting: list[str] = []
        self._numbers = count(1)

    def show(self, *names: str) -> None:
        """Open built-in models, files, or open models by their keys. The last one stays on show."""
        self.asked.emit()
        self._show_in_turn(*names)

    def _show_in_turn(self, *names: str) -> None:
        name, *self._waiting = names
        model = next((each for each in self.models.values() if name == each.key or _is_file(each, name)), None)
        if model and name != model.key and model.file and model.file.has_changed_elsewhere:
            if model.has_unsaved_work:
                self.outdated.emit(model.file.path.name)
            else:
                model = None  # It is read again, and then takes the old one's place.
        if model:
            self.opening.cancel()
            self._make_current(model)
            self._go_on()
        else:
            self.read(name)

    def read(self, name: str, encoding: str | None = None) -> None:
        """Open a model afresh. It takes the place of an open version that has no unsaved work."""
        self._name = name
        self.pause_all()
        self.opening.start(partial(_open, name, self.language, encoding))

    def pause_all(self) -> None:
        """Stop every model's playback and jobs, so that the worker is free."""
        for each in self.models.values():
            if each.player:
                each.player.set_active(False)

    def _opened(self) -> None:
        if self.opening.busy:
            return
        if self.opening.problem:
            self._make_current(self.current)
            self.refused.emit(self.opening.problem)
        elif self.opening.result:
            model = self.add(self.opening.result, self._name if self._name in built_in_names() else None)
            self._drop_older_versions(model)
            self.opened.emit(model)
        self._go_on()

    def _go_on(self) -> None:
        if self._waiting:
            self._show_in_turn(*self._waiting)

    def add(self, opened: "Opened", key: str | None = None, editing: bool = False) -> "OpenModel":
        from odegui.ui.state.open_model import OpenModel

        model = OpenModel(key or self._new_key(), opened, self.worker, self.language, self)
        model.is_editing = editing or model.problem is not None
        self.models[model.key] = model
        model.ready.connect(self._got_ready)
        model.checked.connect(self.listed)
        model.changed.connect(self.changed)
        self.listed.emit()
        self._make_current(model)
        return model

    def add_text(self, text: str, file: "SavedFile | None" = None) -> "OpenModel":
        """Open a text in the editor. It is read in the background like any edit."""
        from odegui.editing.draft import Draft
        from odegui.ui.state.open_model import Opened

        self.asked.emit()
        self.opening.cancel()
        model = self.add(Opened(Draft(text), file, None), editing=True)
        model.reread()
        return model

    def remove(self, model: "OpenModel") -> None:
        self.pause_all()
        model.reading.cancel()
        del self.models[model.key]
        self.listed.emit()
        self._make_current(self.current if self.current is not model else next(reversed(self.models.values()), None))
        model.deleteLater()
        if self.current is None:
            self.show(built_in_names()[0])

    def adopt_saved(self, model: "OpenModel") -> None:
        """A built-in model that has been saved is now the user's, and the selector offers a fresh one."""
        if model.is_built_in:
            del self.models[model.key]
            model.key, model.is_built_in = self._new_key(), False
            self.models[model.key] = model
        self._drop_older_versions(model)
        self.listed.emit()
        self._make_current(self.current)

    def _drop_older_versions(self, model: "OpenModel") -> None:
        if model.file is None:
            return
        for other in list(self.models.values()):
            if other is not model and _is_file(other, str(model.file.path)) and not other.has_unsaved_work:
                self.remove(other)

    def _new_key(self) -> str:
        return f"<{next(self._numbers)}>"

    def speak(self, language: str) -> None:
        self.language = language
        for model in self.models.values():
            model.language = language
            model.reread()

    def _got_ready(self) -> None:
        if self.sender() is self.current:
            self._make_current(self.current)

    def _make_current(self, model: "OpenModel | None") -> None:
        if model is not self.current:
            self.pause_all()
            if self.current and self.current.player:
                self._hides_future = self.current.player.clock.hides_future
            self._is_new_here = True
        self.current = model
        if model and model.player and self._is_new_here:  # Predict lasts from one model to the next.
            self._is_new_here = False
            if self._hides_future or model.player.clock.hides_future:
                model.player.hide_future(self._hides_future)
        self.shown.emit()
        if model and model.player:
            model.player.set_active(True)
        self.changed.emit()


def _is_file(model: "OpenModel", name: str) -> bool:
    return model.file is not None and name not in built_in_names() and model.file.path == Path(name).resolve()


def _open(name: str, language: str, encoding: str | None, report: Report) -> "Opened":
    from odegui.ui.state.open_model import open_named  # SciPy is loaded here, off the window's thread.

    return open_named(name, language, encoding)
