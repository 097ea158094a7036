"""The editor's table of labels and units, under the sentence that the model teaches."""

from functools import partial
from itertools import pairwise

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from odegui.editing.quantity_entries import relabel, restyle
from odegui.model.language.syntax import family_of
from odegui.model.quantities import Quantity, default_symbol
from odegui.problem import tr
from odegui.ui.editor.entries import Entry, example, text_box
from odegui.ui.state.open_model import OpenModel
from odegui.ui.state.tasks import discard
from odegui.ui.widgets.controls import across, down, label, scrolling
from odegui.ui.widgets.icons import IconButton
from odegui.ui.widgets.theme import look

_MOST_ROWS = 40


class LabelRow(QWidget):
    edited = Signal()

    def __init__(self, model: OpenModel, name: str) -> None:
        super().__init__()
        self._model, self._name, symbol = model, name, default_symbol(family_of(name))
        self.label = text_box(tr("Label of {name}", name=symbol), placeholder=tr("Label"))
        self.unit = text_box(tr("Unit of {name}", name=symbol), placeholder=tr("Unit"))
        self.label.textEdited.connect(self._relabel)
        self.unit.textEdited.connect(self._give_unit)
        self.card = IconButton("more", tr("Range, colour and where it is shown"), self._ask_for_card, size=1)
        self.card.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # Tab runs down the table, and Ctrl+I opens a card.
        self.setProperty("quantity", name)
        heading = label(symbol, "heading")
        heading.setFixedWidth(look.px(4))
        self.unit.setFixedWidth(look.px(5))
        self.setLayout(across(heading, self.label, self.unit, self.card, gap=0.3, grow=self.label))

    def show_quantity(self, quantity: Quantity, is_forced: bool) -> None:
        for box, text in ((self.label, quantity.label), (self.unit, quantity.shown_unit)):
            if box.text() != text and (is_forced or not (box.hasFocus() and box.isModified())):
                box.setText(text)
                box.setSelection(0, len(text) if box.hasFocus() else 0)

    def _relabel(self, text: str) -> None:
        relabel(self._model.draft, self._name, text.strip(), self._model.language)
        self.edited.emit()

    def _give_unit(self, text: str) -> None:
        """Degrees are the one unit that is converted."""
        unit = text.strip()
        head, slash, tail = unit.partition("/")
        in_degrees = head in ("°", "deg", "度")
        unit = f"rad{slash}{tail}" if in_degrees else unit
        restyle(self._model.draft, self._name, unit=unit or None, degrees=in_degrees or None)
        self.edited.emit()

    def _ask_for_card(self) -> None:
        if self._model.document:
            self._model.document.requests.card.emit(self._name)


class LabelsForm(QWidget):
    edited = Signal()

    def __init__(self, model: OpenModel) -> None:
        super().__init__()
        self._model = model
        self.rows: dict[str, LabelRow] = {}
        self.words = Entry(model.draft, (), model.language)
        self.words.add_row(self.words.words("lesson", tr("Lesson"), tr("One sentence on what to look for")))
        self.words.add_row(self.words.field("time_unit", tr("Unit of time"), example("s")))
        self.words.edited.connect(self.edited)
        hint = label(tr("Units are labels. Nothing is converted, except degrees: type deg."), "muted", wrap=True)
        self._column = down(gap=0.2)
        self.setLayout(down(scrolling(down(self.words, self._column, hint, None))))
        model.checked.connect(self._follow_model)

    def showEvent(self, event: object) -> None:
        self.show_list()

    def _follow_model(self) -> None:
        if self.isVisible():
            self.show_list(is_forced=False)

    def show_list(self, is_forced: bool = True) -> None:
        """Unless it is forced, what is being typed stays as it is. A family has one row."""
        model = self._model
        if is_forced:
            self.words.fields["lesson"].setText(model.draft.words(("lesson",), model.language))
            self.words.fields["lesson"].setCursorPosition(0)
            self.words.fields["time_unit"].setText(model.draft.get("time_unit") or "")
        quantities = model.document.model.quantities if model.document else {}
        firsts: dict[str, str] = {}
        for name in quantities:
            firsts.setdefault(family_of(name), name)
        if (names := list(firsts.values())[:_MOST_ROWS]) != list(self.rows):
            self._make_rows(names)
        for name, row in self.rows.items():
            row.show_quantity(quantities[name], is_forced)

    def _make_rows(self, names: list[str]) -> None:
        discard(*self.rows.values())
        self.rows = {name: LabelRow(self._model, name) for name in names}
        last = self.words.fields["time_unit"]
        for row in self.rows.values():
            row.edited.connect(self.edited)
            self._column.addWidget(row)
            for box in (row.label, row.unit):
                self.setTabOrder(last, box)
                last = box
        for row, following in pairwise(self.rows.values()):
            for box in (row.label, row.unit):
                box.returnPressed.connect(partial(following.label.setFocus, Qt.FocusReason.TabFocusReason))
