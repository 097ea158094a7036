"""Add, caption, reorder and remove a model's presets, which makes it a lesson."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QListWidget, QWidget

from odegui.model.format.schema import MOST_SLIDERS
from odegui.problem import tr
from odegui.ui.panels.sliders import fill_sliders_menu
from odegui.ui.state.document import Document
from odegui.ui.state.open_model import OpenModel
from odegui.ui.widgets.controls import Action, WrappingRow, across, down, label, menu_button, tool_button
from odegui.ui.widgets.dialogs import Dialog

_WORDS = ("name", "caption")


class PresetsDialog(Dialog):
    def __init__(self, parent: QWidget, model: OpenModel, document: Document, enter_typed_value: Action) -> None:
        listing, entries = QListWidget(), {key: QLineEdit() for key in _WORDS}
        listing.setAccessibleName(tr("Presets"))
        column = down(listing, grow=listing)
        hint = tr(
            "A preset holds the values that differ from the model's own, the pins, and the view with its zoom and its "
            "sliders. Page Down walks through them, and Save keeps them."
        )
        super().__init__(parent, tr("Presets"), label(hint, "muted", wrap=True), column, size=(40, 26))
        self._model, self._document, self.list, self.entries = model, document, listing, entries
        self._enter_typed_value = enter_typed_value
        fill = partial(fill_sliders_menu, document, choose=self._choose_sliders)
        hint = tr("Choose up to {count} fields for the presentation", count=MOST_SLIDERS)
        self.sliders = menu_button(tr("Sliders ▾"), fill, hint=hint)
        self.add = tool_button(tr("Add what is shown"), self._add)
        self.replace = tool_button(tr("Replace by what is shown"), self._replace)
        self.up = tool_button(tr("Move up"), partial(self._move, -1))
        self.down = tool_button(tr("Move down"), partial(self._move, 1))
        self.remove, self.undo = tool_button(tr("Remove"), self._remove), tool_button(tr("Undo"), document.undo)
        buttons = self.sliders, self.add, self.replace, self.up, self.down, self.remove, self.undo
        column.addWidget(WrappingRow(*buttons))
        for (key, entry), name in zip(entries.items(), (tr("Name"), tr("Caption")), strict=True):
            entry.setAccessibleName(name)
            entry.textEdited.connect(partial(self._reword, key))
            column.addLayout(across(label(name, "heading"), entry, grow=entry))
        self.order_tabs(listing, *buttons, *entries.values())
        listing.currentRowChanged.connect(self._show_chosen)
        listing.itemActivated.connect(lambda: document.use_preset(listing.currentRow(), as_lesson=True))
        model.changed.connect(self._list)
        self._list()
        listing.setCurrentRow(min(max(document.now.step, 0), listing.count() - 1))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter goes on from the name to the caption, and never closes the dialog."""
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif self.entries["name"].hasFocus():
            self.entries["caption"].setFocus()

    def _choose_sliders(self, keys: tuple[str, ...]) -> None:
        """They go at once to the chosen preset, unless the teacher has gone on to set up another."""
        row, document = self.list.currentRow(), self._document
        is_for_the_step = row == document.now.step and document.now.shows_its_step() and self._model.is_read
        document.show_sliders(keys)
        if is_for_the_step:
            self._model.draft.set(("presets", row, "sliders"), list(keys))
            self._model.presets_edited(row)

    def _list(self) -> None:
        names = [f"{number}  {preset.name}" for number, preset in enumerate(self._document.now.presets, start=1)]
        row = self.list.currentRow()
        if len(names) != self.list.count():
            self.list.clear()
            self.list.addItems(names)
            self.list.setCurrentRow(min(max(row, 0), len(names) - 1))
        for index, name in enumerate(names):
            self.list.item(index).setText(name)
        self._show_chosen()

    def _show_chosen(self) -> None:
        """While the model's text has a mistake or is being read, its presets are not known, and cannot be changed."""
        row, presets = self.list.currentRow(), self._document.now.presets
        is_known = self._model.is_read
        is_chosen = is_known and 0 <= row < len(presets)
        for key, entry in self.entries.items():
            if (text := getattr(presets[row], key) if is_chosen else "") != entry.text():
                entry.setText(text)
                entry.setCursorPosition(0)
        for widget in (self.replace, self.remove, *self.entries.values()):
            widget.setEnabled(is_chosen)
        self.add.setEnabled(is_known)
        self.undo.setEnabled(self._document.can_undo)
        self.up.setEnabled(is_chosen and row > 0)
        self.down.setEnabled(is_chosen and row < len(presets) - 1)

    def _shown(self) -> dict[str, Any]:
        """With a value that has been typed but not yet entered."""
        self._enter_typed_value()
        return self._document.now.as_preset()

    def _add(self) -> None:
        row = self.list.count()
        self._model.draft.append(("presets",), {"name": tr("Step {number}", number=row + 1), **self._shown()})
        self._model.presets_edited(row)
        self.list.setCurrentRow(row)
        self.entries["name"].setFocus()
        self.entries["name"].selectAll()

    def _replace(self) -> None:
        row, draft = self.list.currentRow(), self._model.draft
        words = {key: text for key, text in draft.get("presets", row).items() if key in _WORDS}
        draft.replace(("presets", row), words | self._shown())
        self._model.presets_edited(row)

    def _move(self, way: int) -> None:
        row, step = self.list.currentRow(), self._document.now.step
        self._model.draft.move(("presets", row), row + way)
        self._model.presets_edited({row: row + way, row + way: row}.get(step, step))
        self.list.setCurrentRow(row + way)

    def _remove(self) -> None:
        row, step = self.list.currentRow(), self._document.now.step
        self._model.draft.set(("presets", row), None)
        self._model.presets_edited(step - 1 if step >= row else step)

    def _reword(self, key: str, text: str) -> None:
        row = self.list.currentRow()
        self._model.draft.reword(("presets", row, key), text, self._model.language)
        self._model.presets_edited(self._document.now.step, f"preset {row} {key}")
