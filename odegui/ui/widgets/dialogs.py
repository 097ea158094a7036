"""The few questions that have to be answered before anything else can happen."""

from collections.abc import Callable, Mapping, Sequence
from html import escape
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QDir, QSize, QStandardPaths, Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QInputDialog, QMessageBox, QPushButton, QWidget

from odegui.problem import tr
from odegui.ui.widgets.controls import Part, across, down
from odegui.ui.widgets.theme import look

Kinds = Mapping[str, str]
"""The name of each kind of file, by its ending."""

_DOCUMENTS = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
_last_folder = [_DOCUMENTS if Path(_DOCUMENTS).is_dir() else QDir.homePath()]


def begin_beside(path: Path) -> None:
    """The next box for a file opens in the folder of that one."""
    _last_folder[0] = str(path.parent)


def _choose(dialog: QFileDialog, kinds: Kinds) -> Path | None:
    labels = QFileDialog.DialogLabel  # Qt's own translation lacks these
    for role, text in ((labels.LookIn, tr("Folder")), (labels.FileName, tr("Name")), (labels.FileType, tr("Kind"))):
        dialog.setLabelText(role, text)
    dialog.setNameFilters(list(_endings(kinds)))
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    if path:
        begin_beside(path)
    return path


def _endings(kinds: Kinds) -> dict[str, str]:
    """By the words under which a dialog lists them."""
    return {f"{name} (*{ending})": ending for ending, name in kinds.items()}


def file_to_open(parent: QWidget, title: str, kinds: Kinds) -> Path | None:
    dialog = QFileDialog(parent, title, _last_folder[0])
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    return _choose(dialog, kinds)


def file_to_write(parent: QWidget, title: str, kinds: Kinds, name: str) -> Path | None:
    """No file is named that exists, unless the user has agreed to replace it.

    The dialog asks about the name as it is typed. Qt would add an ending only after GNOME's dialog has asked, so the
    ending is added here, and the name that it makes is asked about here.
    """
    name = "".join("_" if each in '<>:"/\\|?*.' or not each.isprintable() else each for each in name[:60])
    dialog = QFileDialog(parent, title, _last_folder[0])
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.selectFile(name)
    typed = _choose(dialog, kinds)
    if typed is None or typed.suffix[1:2].isalpha():
        return typed
    path = typed.with_name(typed.name + _endings(kinds).get(dialog.selectedNameFilter(), next(iter(kinds))))
    if not path.exists():
        return path
    question = tr("{name} exists already.", name=path.name)
    answer = ask(parent, question, [tr("Save as…"), tr("Overwrite"), tr("Cancel")])
    return file_to_write(parent, title, kinds, name) if answer == 0 else path if answer == 1 else None


def ask(parent: QWidget, question: str, answers: Sequence[str]) -> int:
    """The first answer is the default. The last is also what Esc means."""
    box = QMessageBox(QMessageBox.Icon.Question, "odegui", question, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    buttons = [box.addButton(answer, QMessageBox.ButtonRole.ActionRole) for answer in answers]
    box.setDefaultButton(buttons[0])
    box.setEscapeButton(buttons[-1])
    box.exec()
    box.deleteLater()
    return next((index for index, button in enumerate(buttons) if button is box.clickedButton()), len(buttons) - 1)


def choose(parent: QWidget, question: str, choices: Mapping[str, str]) -> str | None:
    """The value of the choice whose name the user picks, or None if they cancel."""
    name, is_chosen = QInputDialog.getItem(parent, "odegui", f"<p>{escape(question)}</p>", list(choices), 0, False)
    return choices[name] if is_chosen else None


def push_button(text: str, action: Callable[[], object], is_default: bool = False) -> QPushButton:
    button = QPushButton(text, default=is_default)
    button.clicked.connect(action)
    return button


class BareDialog(QDialog):
    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def resize_in_ems(self, width: int, height: int) -> None:
        """As far as the screen has room."""
        self.resize(QSize(look.px(width), look.px(height)).boundedTo(self.screen().availableSize() * 0.92))


class Dialog(BareDialog):
    """A dialog with one button, which closes it. Its `body` takes the spare room."""

    def __init__(self, parent: QWidget, title: str, top: Part, body: Part, size: tuple[int, int] = (46, 32)) -> None:
        super().__init__(parent, title)
        close = push_button(tr("Close"), self.reject, is_default=True)
        self.setLayout(down(*([] if top is None else [top]), body, across(None, close), gap=0.8, margin=1, grow=body))
        self.resize_in_ems(*size)

    def order_tabs(self, *widgets: QWidget) -> None:
        for one, following in pairwise(widgets):
            self.setTabOrder(one, following)
