"""A model that is open in the window: its text, its file, and its document once the text has been read."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial, reduce
from pathlib import Path

import msgspec
from PySide6.QtCore import QObject, Signal

from odegui.bundled import built_in_names
from odegui.editing.draft import Draft
from odegui.editing.remedies import Remedy
from odegui.editing.renaming import Renaming
from odegui.editing.saved_file import SavedFile
from odegui.files.text import advising_on, read_text
from odegui.files.writing import write_atomically
from odegui.loading import from_text, path_of
from odegui.model.format.schema import StateTable
from odegui.model.model import Model
from odegui.model.runtime.changes import NO_CHANGES, Changes
from odegui.problem import Key, Problem, tr
from odegui.progress import Report, impatient
from odegui.setup import solving
from odegui.setup.setup import Setup
from odegui.setup.solving import Solved
from odegui.setup.tables import carried_over, set_values, with_what_fits
from odegui.ui.state.document import Document
from odegui.ui.state.old_names import OldNames
from odegui.ui.state.player import Player
from odegui.ui.state.tasks import Task
from odegui.ui.state.unsaved_work import UnsavedWork
from odegui.ui.state.worker import Worker
from odegui.viewing.view_state import ViewState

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
    read: Callable[[], Model], carry: Callable[[Model], Setup], earlier: Solved | None, report: Report
) -> tuple[Model, Solved | None]:
    """The model, and its run if that is quick, or is the `earlier` one still."""
    model = read()
    if earlier and (kept := solving.in_new_version(earlier, carry(model))):
        return model, kept

    with suppress(TimeoutError):
        return model, solving.solve(carry(model), None, impatient(report, _QUICK_RUN))
    return model, None


class OpenModel(QObject):
    ready = Signal()
    """The text has been read well for the first time, so there is a document now."""
    checked = Signal()
    """The text has been read, well or not."""
    changed = Signal()
    """Anything that would be saved."""
    text_restored = Signal()
    """Another text has been put in the draft, as by Undo."""

    def __init__(self, key: str, opened: Opened, worker: Worker, language: str, parent: QObject) -> None:
        super().__init__(parent)
        self.key, self.draft, self.file, self.language = key, opened.draft, opened.file, language
        self.is_built_in = key in built_in_names()
        self.is_editing = False
        self.problem = opened.setup if isinstance(opened.setup, Problem) else None
        self.player: Player | None = None
        self.worker = worker
        self._work = UnsavedWork(self.draft.text)
        self._dormant: dict[str, tuple[object, float]] = {}
        self._dormant_changes = NO_CHANGES
        """With those of names that have left the model, and may come back."""
        self.retyped: set[str] = set()
        """The names whose sliders give way to the text when it is next read well."""
        self.old_names = OldNames()
        self._read_text = self._asked_text = self.draft.text
        self.reading: Task[tuple[Model, Solved | None]] = Task(worker, self, urgent=True)
        self.reading.changed.connect(self._read)
        if isinstance(opened.setup, Setup):
            self._begin(opened.setup)

    @property
    def document(self) -> Document | None:
        return self.player.document if self.player else None

    @property
    def title(self) -> str:
        """A file goes by its own name, which tells it from the model that it was a copy of."""
        return self.file.path.stem if self.file else self.draft.title(self.language) or tr("New model")

    @property
    def is_read(self) -> bool:
        """Whether the document holds the model that the text now describes."""
        return self._read_text == self.draft.text and not self.reading.busy and self.problem is None

    @property
    def has_unsaved_work(self) -> bool:
        return self._work.exists(self.draft.text, self.document, self.is_built_in)

    def _document_changed(self) -> None:
        assert self.document is not None
        self._work.note_change(self.document)
        self.changed.emit()

    def mark_unsaved(self) -> None:
        self._work.saved_text = None
        self.changed.emit()

    def text_to_save(self, setup: Setup | None = None) -> str:
        if self.document is None:
            return self.draft.saved_text(self.draft.unread_current)
        draft, steps = self.draft, self.document.now.presets
        if (changed := self.document.now.all_sketches.changed_plots(steps)) and draft.count("presets") == len(steps):
            draft = draft.with_values({("presets", place, "plots"): plots or None for place, plots in changed.items()})
        return draft.saved_text(self.document.now.as_table(setup))

    def save_to(self, path: Path) -> None:
        setup = self.document.setup if self.document else None
        if setup and self._read_text != self.draft.text:  # The set-up may still have a name that the text has lost.
            with suppress(Problem):
                setup = self._carrier()(from_text(self.draft.text, table=self.draft.table))
        text = self.text_to_save(setup)
        write_atomically(path, text.encode())
        self.file = SavedFile(path.resolve(), text)
        self._work.note_saved(self.draft.text, setup, self.document.view if self.document else ViewState())
        self.changed.emit()

    def _carrier(self) -> Callable[[Model], Setup]:
        """What gives the next version of the model its set-up."""
        if self.document is None:
            return partial(with_what_fits, table=self.draft.unread_current)
        if self.old_names.is_renaming:
            return self.old_names.carrier(self.document)
        present = self.document.model.quantities
        self._dormant = {name: each for name, each in self._dormant.items() if name not in present}
        self._dormant |= set_values(self.document.setup)
        setup = reduce(Setup.without_value, self.retyped & set(self.document.setup.values), self.document.setup)
        self._dormant_changes = Changes({**self._dormant_changes.other_than(present).lines, **setup.changes.lines})
        setup = replace(setup, changes=self._dormant_changes)
        return partial(carried_over, setup, dormant=dict(self._dormant))

    def presets_edited(self, step: int, topic: str = "") -> None:
        """After a change of the draft's presets alone. `step` is the place of the one that is now in use."""
        assert self.document is not None
        self._read_text = self.draft.text
        self.document.set_presets(self.draft.text, self.draft.presets(self.language), step, topic)
        if self.document.model.warnings and not topic:  # One of them may be about the step that has changed.
            self.reread()

    def reread(self) -> None:
        """After a change of the draft or the language."""
        name = self.file.path.name if self.file else tr("New model")
        self._asked_text = self.draft.text
        if self.document:
            self.document.results.stop()  # A long run would hold the worker.
            self.document.set_text(self._asked_text)
        earlier = self.document.results.exact if self.document else None
        read = partial(from_text, self._asked_text, name, self.language, table=self.draft.table)
        self.reading.start(partial(_reread, read, self._carrier(), earlier))
        self.changed.emit()

    def rename(self, renaming: Renaming, box: str) -> None:
        """Let the draft follow the names in the editor's box. The document follows when that is next read well."""
        self.old_names.rename(renaming, renaming.write_to(self.draft, box))
        self._reread_new_text()

    def remedy(self, remedy: Remedy) -> None:
        assert self.document is not None
        for index in remedy.events:
            own = self.document.model.events[index].direction
            self.document.edit("", partial(Setup.with_event, index=index, direction=own))
        remedy.write_to(self.draft)
        self._reread_new_text()

    def write_entries(self, entries: Mapping[Key, str]) -> None:
        for key, value in entries.items():
            self.draft.set(key, value)
        self._reread_new_text()

    def _reread_new_text(self) -> None:
        self.text_restored.emit()
        self.reread()

    def begin_with(self, text: str) -> None:
        """Put a whole model in the place of an empty one. A title that has been typed stays."""
        title = self.draft.get("title")
        self.draft.restore(text)
        self._work.saved_text = self.draft.text  # Until it is changed, closing it loses nothing.
        self.draft.set(("title",), title or self.draft.get("title"))
        self._reread_new_text()

    def _restore_text(self) -> None:
        assert self.document is not None
        self.draft.restore(self.document.now.text)
        self.retyped, self.old_names = set(), OldNames()
        self._reread_new_text()

    def _read(self) -> None:
        if self.reading.busy:
            return
        self.problem, found = self.reading.problem, self.reading.result
        self.reading.clear()
        if self.problem is None and found is not None:
            self._adopt(*found)
        elif self.document:
            self.document.solve()
        self.checked.emit()
        self.changed.emit()

    def _adopt(self, model: Model, solved: Solved | None) -> None:
        setup = self._carrier()(model)  # A slider may have moved while the text was being read.
        solved = solved if solved and solved.setup == setup else None
        self._read_text, self.retyped = self._asked_text, set()
        self._work.note_read(setup)
        if self.document:
            self.document.set_model(setup, solved, **self.old_names.follow(self.document, model))
            return
        self._begin(setup).results.start_over(solved)
        self.ready.emit()

    def _begin(self, setup: Setup) -> Document:
        """Make the document, with the view that the file was saved with."""
        saved = msgspec.convert(self.draft.unread_current, StateTable)
        view = ViewState().with_table(saved, setup.model.file.view)
        document = Document(self._read_text, setup, view, self.worker, self, saved.pins)
        if not self.has_unsaved_work:
            self._work.note_saved(self.draft.text, setup, view)
        self.player = Player(document, document)
        document.history_changed.connect(self._document_changed)
        document.text_restored.connect(self._restore_text)
        return document
