"""New, open, save and close: everything that could lose work, and the questions that prevent it."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from odegui.editing.saved_file import SavedFile
from odegui.files.text import guess_warning
from odegui.problem import Problem, joined, tr
from odegui.ui.state.open_models import OpenModels
from odegui.ui.state.recovery import Copy, Recovery
from odegui.ui.state.settings import Settings
from odegui.ui.widgets import dialogs
from odegui.ui.widgets.banner import Actions, Banner

if TYPE_CHECKING:
    from odegui.ui.state.open_model import OpenModel


def _kinds() -> dict[str, str]:
    return {".toml": tr("Models")}


def _encodings() -> dict[str, str]:
    return {
        tr("Western European (Windows-1252)"): "cp1252",
        tr("Central European (Windows-1250)"): "cp1250",
        tr("Cyrillic (Windows-1251)"): "cp1251",
        tr("Greek (Windows-1253)"): "cp1253",
        tr("Turkish (Windows-1254)"): "cp1254",
        tr("Western European (Mac OS Roman)"): "mac_roman",
        tr("Japanese (Shift-JIS)"): "cp932",
        tr("Japanese (EUC-JP)"): "euc_jp",
        tr("Simplified Chinese (GB 18030)"): "gb18030",
        tr("Traditional Chinese (Big5)"): "cp950",
        tr("Korean (Windows-949)"): "cp949",
    }


def _doubt_about(file: SavedFile) -> str:
    """Why saving over this file needs asking first. Empty if it does not."""
    if file.has_changed_elsewhere:
        return _changed_elsewhere(file.path.name)
    if file.guess:
        facts = {"name": file.path.name, "guess": file.guess}
        return tr("{name} was read as {guess}, which is a guess. Any wrong letters would stay wrong for good.", **facts)
    return ""


def _changed_elsewhere(name: str) -> str:
    return tr("{name} has been changed elsewhere since you opened or saved it.", name=name)


class FileActions:
    def __init__(self, parent: QWidget, open_models: OpenModels, banner: Banner, settings: Settings) -> None:
        self._parent, self._open_models, self._banner, self._settings = parent, open_models, banner, settings
        self.recovery = Recovery(open_models, parent)
        self._said_of_a_file = ""
        self.recovery.failed.connect(self._tell_no_copy)
        open_models.asked.connect(lambda: banner.withdraw(self._said_of_a_file))
        open_models.refused.connect(lambda problem: self._warn_of_a_file(str(problem)))
        open_models.outdated.connect(self._tell_outdated)
        open_models.opened.connect(self._opened)

    def _warn_of_a_file(self, text: str, actions: Actions | None = None) -> None:
        """The warning goes away when another model is asked for."""
        self._said_of_a_file = text
        self._banner.warn(text, actions)

    def _tell_no_copy(self, reason: str) -> None:
        words = tr("No copy of your unsaved work could be kept against a crash. odegui keeps trying; save it soon.")
        self._banner.warn(joined(words, reason))

    def _opened(self, model: "OpenModel") -> None:
        if model.file:
            self._settings.note_recent(model.file.path)
            dialogs.begin_beside(model.file.path)
        if model.file and model.file.guess:
            warning = guess_warning(model.file.guess)
            self._warn_of_a_file(warning, {tr("Choose the encoding…"): partial(self.reopen, model.file.path)})

    def reopen(self, path: Path | None = None) -> None:
        """Open a file, or any that the user picks, in an encoding that the user chooses."""
        path = path or dialogs.file_to_open(self._parent, tr("Open a model"), _kinds())
        if path is None:
            return
        question = tr("In which encoding was {name} saved?", name=path.name)
        if encoding := dialogs.choose(self._parent, question, _encodings()):
            self._open_models.read(str(path), encoding)

    def _tell_outdated(self, name: str) -> None:
        self._warn_of_a_file(joined(_changed_elsewhere(name), tr("Close this version first, to open that one.")))

    def new(self) -> None:
        from odegui.editing.draft import NEW_MODEL

        current = self._open_models.current
        if not (current and current.is_editing and current.draft.text == NEW_MODEL):
            self._open_models.add_text(NEW_MODEL)

    def copy_of(self, model: "OpenModel") -> "OpenModel":
        copy = self._open_models.add_text(model.text_to_save())
        if model.has_unsaved_work:
            copy.mark_unsaved()
        return copy

    def open(self) -> None:
        if path := dialogs.file_to_open(self._parent, tr("Open a model"), _kinds()):
            self._open_models.show(str(path))

    def save(self, model: "OpenModel") -> bool:
        """Save the model, and say whether that was done."""
        if model.file is None:
            return self.save_as(model)
        if question := _doubt_about(model.file):
            answer = dialogs.ask(self._parent, question, [tr("Save as…"), tr("Overwrite"), tr("Cancel")])
            if answer != 1:
                return answer == 0 and self.save_as(model)
        return self._write(model, model.file.path)

    def save_as(self, model: "OpenModel") -> bool:
        path = dialogs.file_to_write(self._parent, tr("Save the model"), _kinds(), model.title)
        return path is not None and self._write(model, path)

    def _write(self, model: "OpenModel", path: Path) -> bool:
        try:
            model.save_to(path)
        except Problem as problem:
            words = joined(str(problem), tr("Nothing was saved, and your work is still here."))
            again = {tr("Save as…"): lambda: model in self._open_models.models.values() and self.save_as(model)}
            self._banner.warn(words, again)
            return False
        self._open_models.adopt_saved(model)
        self._settings.note_recent(path.resolve())
        self.recovery.keep()
        self._banner.tell(tr("Saved {name}.", name=path.name))
        return True

    def _may_drop(self, model: "OpenModel") -> bool:
        if not model.has_unsaved_work:
            return True
        self._open_models.show(model.key)
        question = tr("Save the changes to “{title}”?", title=model.title[:80])
        answer = dialogs.ask(self._parent, question, [tr("Save"), tr("Discard"), tr("Cancel")])
        return self.save(model) if answer == 0 else answer == 1

    def close(self, model: "OpenModel") -> None:
        if self._may_drop(model):
            self._open_models.remove(model)

    def may_quit(self) -> bool:
        return all(self._may_drop(model) for model in list(self._open_models.models.values()))

    def offer_recovery(self) -> None:
        if copies := self.recovery.abandoned():
            titles = ", ".join(copy.title for copy in copies)
            actions = {tr("Restore"): lambda: self._restore(copies), tr("Discard"): self.recovery.forget_abandoned}
            words = tr("odegui did not close properly, and has kept your work on: {titles}.", titles=titles)
            self._banner.ask(words, actions)
        else:
            self.recovery.forget_abandoned()

    def _restore(self, copies: list[Copy]) -> None:
        for copy in copies:
            file = SavedFile(Path(copy.path), copy.text_on_disk, copy.encoding, copy.guess) if copy.path else None
            self._open_models.add_text(copy.text, file).mark_unsaved()
        if self.recovery.keep():
            self.recovery.forget_abandoned()
