"""The fields of one table of the file. Each is one key."""

from collections.abc import Callable
from typing import Any, get_args

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QFrame, QGridLayout, QLineEdit, QWidget

from odegui.editing.draft import Draft
from odegui.editing.scene_draft import SceneDraft
from odegui.model.format.shape_kinds import Colour
from odegui.model.model import Model
from odegui.problem import Key, tr
from odegui.ui.widgets.controls import Choice, across, check_box, down, label, set_role
from odegui.ui.widgets.icons import swatch

Store = Draft | SceneDraft
_LINE_END = "↵"


def example(text: str) -> str:
    return tr("such as {text}", text=text)


def text_box(caption: str, text: str = "", placeholder: str = "") -> QLineEdit:
    box = QLineEdit(text, placeholderText=placeholder)
    box.setAccessibleName(caption)
    box.setCursorPosition(0)
    return box


def colour_choice(chosen: Callable[[Colour], object], may_be_left: bool = False) -> Choice:
    """If it `may_be_left` to odegui, its last option is None."""
    names = tr("blue"), tr("orange"), tr("green"), tr("red"), tr("purple")
    others = tr("sky blue"), tr("yellow"), tr("brown"), tr("grey"), tr("ink")
    options = dict(zip(get_args(Colour), (*names, *others), strict=True))
    choice = Choice(tr("Colour"), options | ({None: tr("auto")} if may_be_left else {}), chosen)
    choice.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
    for index, colour in enumerate(get_args(Colour)):
        choice.setItemIcon(index, swatch(colour))
    return choice


class Entry(QFrame):
    edited = Signal()

    def __init__(self, store: Store, key: Key, language: str) -> None:
        super().__init__()
        self.setProperty("role", "entry")
        self.store, self.key, self._language = store, key, language
        self.fields: dict[str, QLineEdit] = {}
        self._grid = QGridLayout()
        self.setLayout(down(self._grid, margin=0.4))

    def get(self, name: str) -> Any:
        return self.store.get(*self.key, name)

    def put(self, name: str, value: object) -> None:
        self.store.set((*self.key, name), value)
        self.edited.emit()

    def field(self, name: str, caption: str, hint: str = "", write: Callable[[str], object] | None = None) -> QLineEdit:
        """A text box for one key. Unless `write` is given, emptying it takes the key out."""
        value = self.get(name)
        text = "" if value is None else ", ".join(value) if isinstance(value, list) else str(value)
        box = text_box(caption, text.strip().replace("\n", _LINE_END), hint)
        store = write or (lambda typed: self.put(name, typed if typed.strip() else None))
        box.textEdited.connect(lambda typed: store(typed.replace(_LINE_END, "\n")))
        self.fields[name] = box
        return box

    def words(self, name: str, caption: str, hint: str = "") -> QLineEdit:
        """A text box for words that may be shown in translation."""
        key = *self.key, name

        def write(text: str) -> None:
            self.store.reword(key, text, self._language)
            self.edited.emit()

        box = self.field(name, caption, hint, write)
        box.setText(self.store.words(key, self._language))
        box.setCursorPosition(0)
        return box

    def switch(self, name: str, caption: str) -> QCheckBox:
        box = check_box(caption)
        box.setChecked(bool(self.get(name)))
        box.toggled.connect(lambda is_on: self.put(name, is_on or None))
        return box

    def add_row(self, widget: QWidget, *beside: QWidget) -> list[QWidget]:
        row, name = self._grid.rowCount(), label(widget.accessibleName(), "muted")
        self._grid.addWidget(name, row, 0)
        self._grid.addLayout(across(widget, *beside, gap=0.3, grow=widget), row, 1)
        return [name, widget, *beside]

    def add_loops(self, model: Model | None, write: Callable[[str], object] | None = None) -> None:
        """The row for the key `for`, where there is a family to repeat over."""
        if self.get("for") is not None or (model and any("[" in name for name in model.quantities)):
            self.add_row(self.field("for", tr("For each"), example("i in 1..N"), write))

    def mark(self, key: Key) -> None:
        """Outline the field of that key alone."""
        wrong = self.fields.get(str(key[-1])) if key and key[:-1] == self.key else None
        for field in self.fields.values():
            set_role(field, "alert" if field is wrong else "")
