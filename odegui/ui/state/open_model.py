"""A model that is open in the window: its text, its file, and the document of its last good version."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from odegui.bundled import built_in_names
from odegui.editing.draft import Draft
from odegui.editing.saved_file import SavedFile
from odegui.files.text import read_text
from odegui.files.writing import write_atomically
from odegui.lab import results
from odegui.lab.loading import advising_on, first_graphs, from_text, path_of
from odegui.lab.paths import shape_of
from odegui.lab.results import Solved
from odegui.lab.setup import Setup
from odegui.lab.setup_tables import TableData, carried_over, table_of, with_what_fits
from odegui.model.model import Model
from odegui.problem import Problem, tr
from odegui.progress import Report
from odegui.ui.handover import go_on_from
from odegui.ui.lesson import set_presets
from odegui.ui.state.document import Document
from odegui.ui.state.player import Player
from odegui.ui.state.tasks import Task
from odegui.ui.state.worker import Worker

_QUICK_RUN = 0.5
"""Seconds. Such a run comes with its edited model, so that the stage does not blink."""


@dataclass(frozen=True)
class Opened:
    draft: Draft
    file: SavedFile | None
    setup: Setup | Problem | None
    """A file with a mistake in its equations can still be opened, to be mended. None has not been read yet."""


def open_text(text: str, name: str | None, file: SavedFile | None, language: str) -> Opened:
    draft = Draft(text, name)
    try:
        return Opened(draft, file, Setup.of(from_text(text, name, language)))
    except Problem as problem:
        return Opened(draft, file, problem)


def open_named(name: str, language: str, encoding: str | None = None) -> Opened:
    path = path_of(name)
    decoded = read_text(path, encoding)
    file = None if name in built_in_names() else SavedFile(path.resolve(), decoded.text, encoding, decoded.guess)
    with advising_on(decoded):
        return open_text(decoded.text, name, file, language)


def _reread(
    text: str, name: str | None, language: str, carry: Callable[[Model], Setup], report: Report
) -> Setup | Solved:
    setup = carry(from_text(text, name, language))
    deadline = time.monotonic() + _QUICK_RUN

    def impatient(share: float) -> None:
        report(0)
        if time.monotonic() > deadline:
            raise TimeoutError

    with suppress(TimeoutError):
        return results.solve(setup, None, impatient)
    return setup


class OpenModel(QObject):
    replaced = Signal()
    """There is a new document."""
    checked = Signal()
    """The text has been read, well or not."""
    changed = Signal()
    """Anything that would be saved."""

    def __init__(self, key: str, opened: Opened, worker: Worker, language: str, parent: QObject) -> None:
        super().__init__(parent)
        self.key, self.draft, self.file, self.language = key, opened.draft, opened.file, language
        self.is_built_in = key in built_in_names()
        self.is_editing = False
        self.problem = opened.setup if isinstance(opened.setup, Problem) else None
        self.player: Player | None = None
        self._worker = worker
        self._first_setup: Setup | None = None
        self._dormant: dict[str, float] = {}
        self._had_own_values = False
        self._read_revision = self._asked_revision = 0
        self.reading: Task[Setup | Solved] = Task(worker, self, urgent=True)
        self.reading.changed.connect(self._read)
        if isinstance(opened.setup, Setup):
            self._adopt(opened.setup)
        self._saved: tuple[int, TableData] | None = (0, self._table())

    @property
    def document(self) -> Document | None:
        return self.player.document if self.player else None

    @property
    def title(self) -> str:
        """A file goes by its own name, which tells it from the model that it was a copy of."""
        return self.file.path.stem if self.file else self.draft.title(self.language) or tr("New model")

    def _table(self) -> TableData:
        return table_of(self.document.setup) if self.document else self.draft.unread_current

    @property
    def has_unsaved_work(self) -> bool:
        """Trying values on a built-in model, or walking through a file's presets, is no work to lose. A path is."""
        if self._saved is None or self._saved[0] != self.draft.revision:
            return True
        has_drawn = (
            self.document is not None and self.document.setup.route is not None and shape_of(self.document.setup) == ""
        )
        return (has_drawn or not self.is_built_in) and self._had_own_values and self._saved[1] != self._table()

    def _setup_changed(self) -> None:
        if (document := self.document) and not document.dragging and document.preset is None:
            self._had_own_values |= document.setup not in (document.standard, self._first_setup)
        self.changed.emit()

    def mark_unsaved(self) -> None:
        self._saved = None
        self.changed.emit()

    def text_to_save(self) -> str:
        return self.draft.saved_text(self._table())

    def save_to(self, path: Path) -> None:
        self._store_graphs()
        table = self._table()
        if self._read_revision != self.draft.revision:  # the set-up may still have a name that the text has lost
            with suppress(Problem):
                table = table_of(self._carrier()(from_text(self.draft.text)))
        text = self.draft.saved_text(table)
        write_atomically(path, text.encode())
        self.file, self._saved = SavedFile(path.resolve(), text), (self.draft.revision, table)
        self._had_own_values = False
        self._first_setup = self.document.setup if self.document else self._first_setup
        self.changed.emit()

    def _store_graphs(self) -> None:
        document = self.document
        if document is None or self._read_revision != self.draft.revision:
            return
        if document.graphs != first_graphs(document.model):
            titles = {
                self.draft.words(("graphs", i, "title"), self.language): each.get("title")
                for i, each in enumerate(self.draft.get("graphs") or ())
            }
            self.draft.set(("graphs",), None)
            for title, names in document.graphs:
                if names:
                    self.draft.append(
                        ("graphs",), {"show": names} | ({"title": titles.get(title, title)} if title else {})
                    )
            self._read_revision = self.draft.revision

    def _carrier(self) -> Callable[[Model], Setup]:
        """What gives the next version of the model its set-up."""
        if self.document is None:
            return partial(with_what_fits, table=self._table())
        self._dormant |= self.document.setup.values
        return partial(carried_over, self.document.setup, dormant=dict(self._dormant))

    def presets_edited(self) -> None:
        """They need no new document, so pins and history stay."""
        if self.document and not self.problem:
            set_presets(self.document, self.draft.presets(self.language))
            self._read_revision = self.draft.revision
        self.changed.emit()

    def reread(self) -> None:
        """After a change of the draft or the language."""
        name, document = self.file.path.name if self.file else tr("New model"), self.document
        if document:
            for task in document.tasks:  # a long run would hold the worker
                task.cancel()
        self._asked_revision = self.draft.revision
        self.reading.start(partial(_reread, self.draft.text, name, self.language, self._carrier()))
        self.changed.emit()

    def _read(self) -> None:
        if self.reading.busy:
            return
        self.problem, found = self.reading.problem, self.reading.result
        if self.problem is None and found is not None:
            is_untouched = self.player is None and not self.has_unsaved_work
            self._adopt(found)
            self._saved = (self.draft.revision, self._table()) if is_untouched else self._saved
            self.replaced.emit()
        elif self.document:
            self.document.solve()
        self.checked.emit()
        self.changed.emit()

    def _adopt(self, found: Setup | Solved) -> None:
        old, setup = self.player, found.setup if isinstance(found, Solved) else found
        document, self._first_setup = Document(setup, self._worker, self), setup
        self.player = Player(document, document)
        document.setup_changed.connect(self._setup_changed)
        if old:
            go_on_from(document, old.document, is_same_text=self._read_revision == self._asked_revision)
            self.player.clock, self.player.hides_future = (
                replace(old.clock, t_start=setup.model.t_start),
                old.hides_future,
            )
            old.document.set_shown(False)
            old.set_shown(False)
            old.document.deleteLater()
        self._read_revision = self._asked_revision
        document.pins_changed.connect(self.changed)
        if isinstance(found, Solved):
            document.live.clear(found)
