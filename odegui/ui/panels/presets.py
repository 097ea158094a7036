"""Add, caption, reorder and remove a model's presets, which makes it a lesson."""

from functools import partial
from itertools import pairwise

from PySide6.QtWidgets import QLineEdit, QListWidget, QWidget

from odegui.lab.setup_tables import TableData, table_of
from odegui.problem import tr
from odegui.ui.state.open_model import OpenModel
from odegui.ui.widgets.controls import across, down, label, tool_button, wrapping
from odegui.ui.widgets.dialogs import Dialog

_KEPT = ("name", "caption")


class PresetsDialog(Dialog):
    def __init__(self, parent: QWidget, model: OpenModel) -> None:
        listing, entries = QListWidget(), {key: QLineEdit() for key in _KEPT}
        listing.setAccessibleName(tr("Presets"))
        column = down(listing, grow=listing)
        hint = tr(
            "A preset holds the values, the view and the scene. Page Down walks through them, and Save keeps them."
        )
        super().__init__(parent, tr("Presets"), label(hint, "muted", wrap=True), column, size=(40, 26))
        self._model, self.list, self.entries = model, listing, entries
        self.add = tool_button(tr("Add what is shown"), self._add)
        self.replace = tool_button(tr("Replace by what is shown"), self._replace)
        self.up, self.down = (
            tool_button(tr("Move up"), partial(self._move, -1)),
            tool_button(tr("Move down"), partial(self._move, 1)),
        )
        self.remove = tool_button(tr("Remove"), self._remove)
        self.undo = tool_button(tr("Undo"), self._undo)
        self._earlier: list[str] = []
        buttons = self.add, self.replace, self.up, self.down, self.remove, self.undo
        column.addWidget(wrapping(*buttons))
        for (key, entry), name in zip(entries.items(), (tr("Name"), tr("Caption")), strict=True):
            entry.setAccessibleName(name)
            entry.textEdited.connect(partial(self._reword, key))
            column.addLayout(across(label(name, "heading"), entry, grow=entry))
        for one, following in pairwise((listing, *buttons, *entries.values())):
            self.setTabOrder(one, following)
        model.checked.connect(self.close)  # its Undo would take back the edit as well
        listing.currentRowChanged.connect(self._show_chosen)
        self._list(max(model.document.step, 0) if model.document else 0)

    def _shown(self) -> TableData:
        document = self._model.document
        assert document is not None
        sight = {"view": document.view, "scene": document.scene + 1, "graph": document.graph + 1}
        return table_of(document.setup) | {key: value for key, value in sight.items() if value != 1}

    def _list(self, row: int) -> None:
        presets = self._model.draft.presets(self._model.language)
        self.list.clear()
        self.list.addItems([f"{number}  {preset.name}" for number, preset in enumerate(presets, start=1)])
        self.list.setCurrentRow(min(row, len(presets) - 1))
        self._show_chosen()

    def _show_chosen(self) -> None:
        row, presets = self.list.currentRow(), self._model.draft.presets(self._model.language)
        row = row if row < len(presets) else -1
        for key, entry in self.entries.items():
            entry.setText(getattr(presets[row], key) if row >= 0 else "")
            entry.setCursorPosition(0)
        for widget in (self.replace, self.remove, *self.entries.values()):
            widget.setEnabled(row >= 0)
        self.undo.setEnabled(bool(self._earlier))
        self.up.setEnabled(row > 0)
        self.down.setEnabled(0 <= row < len(presets) - 1)

    def _changed(self, row: int) -> None:
        self._model.presets_edited()
        self._list(row)

    def _remember(self) -> None:
        self._earlier.append(self._model.draft.text)

    def _undo(self) -> None:
        self._model.draft.restore(self._earlier.pop())
        self._changed(max(self.list.currentRow(), 0))

    def _add(self) -> None:
        self._remember()
        row = self.list.count()
        self._model.draft.append(("presets",), {"name": tr("Step {number}", number=row + 1), **self._shown()})
        self._changed(row)
        self.entries["name"].setFocus()
        self.entries["name"].selectAll()

    def _replace(self) -> None:
        self._remember()
        row, draft, shown = self.list.currentRow(), self._model.draft, self._shown()
        kept = {key: text for key, text in draft.get("presets", row).items() if key in _KEPT}
        draft.replace(("presets", row), kept | shown)
        self._changed(row)

    def _move(self, way: int) -> None:
        self._remember()
        row = self.list.currentRow()
        self._model.draft.move(("presets", row), row + way)
        self._changed(row + way)

    def _remove(self) -> None:
        self._remember()
        self._model.draft.set(("presets", self.list.currentRow()), None)
        self._changed(self.list.currentRow())

    def _reword(self, key: str, text: str) -> None:
        row = self.list.currentRow()
        self._model.draft.reword(("presets", row, key), text, self._model.language)
        self._model.presets_edited()
        self.list.item(row).setText(f"{row + 1}  {self.entries['name'].text()}")
