"""The rows that show the fields of a set-up, in the form, in a view or in a presentation."""

import math
from collections.abc import Callable, Sequence
from typing import Any, Generic, Literal, TypeVar

from PySide6.QtCore import QEvent, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QFontMetricsF, QKeyEvent, QKeySequence, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QGridLayout, QLineEdit, QSlider, QStyle, QWidget

from odegui.numbers import round_step, short
from odegui.problem import tr
from odegui.setup.field_kinds import ChoiceField, ComponentsField, Field, NumberField, SwitchField
from odegui.ui.state.document import Document
from odegui.ui.state.hands import read_field, write_field
from odegui.ui.state.tasks import discard
from odegui.ui.widgets.controls import Choice, Link, across, check_box, down, label, literal, set_role, tool_button
from odegui.ui.widgets.theme import look

_BATCH = 20

Kind = TypeVar("Kind", bound=Field)
Style = Literal["form", "compact", "wide", "cell"]
"""A compact row is only a name and a box, and its owner shows its `message`.

A wide one keeps its box beside its name, and not at the far end, where the next row's name may be. A cell is a box
and a slider under the name of its vector, whose row shows its `message`.
"""


class Slider(QSlider):
    """Goes straight to where it is clicked, and leaves the wheel to the form."""

    held = Signal(bool)

    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._is_held = False
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def _hold(self, is_held: bool) -> None:
        if is_held != self._is_held:
            self._is_held = is_held
            self.held.emit(is_held)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        self._hold(True)
        along = round(event.position().x() - look.em / 2)
        knob = QStyle.sliderPositionFromValue(self.minimum(), self.maximum(), self.value(), self.width() - look.em)
        if abs(along - knob) >= look.em / 2:
            self.setValue(QStyle.sliderValueFromPosition(self.minimum(), self.maximum(), along, self.width() - look.em))
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if event.button() == Qt.MouseButton.LeftButton:
            self._hold(False)

    def leaveEvent(self, event: QEvent) -> None:
        """End the drag. The pointer leaves in mid-drag only if a menu has taken the mouse, and with it the release."""
        self._hold(False)

    def hideEvent(self, event: QEvent) -> None:
        self._hold(False)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class _NumberBox(QLineEdit):
    def event(self, event: QEvent) -> bool:
        """Once a value has been entered, Undo belongs to the document and not to the text."""
        keys = QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo
        undoing = isinstance(event, QKeyEvent) and any(map(event.matches, keys))
        if undoing and event.type() == QEvent.Type.ShortcutOverride and not self.isModified():
            return False
        return super().event(event)


class Row(QWidget, Generic[Kind]):
    """A subclass shows a field in `set_field`, and its value in `refresh`. Its owner calls both."""

    field: Kind

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document

    def set_field(self, field: Kind) -> None:
        self.field = field

    def refresh(self) -> None:
        raise NotImplementedError

    def write(self, value: object) -> None:
        write_field(self.document, self.field, value)

    @property
    def cells(self) -> dict[str, "Row[Any]"]:
        """The rows that take its values, by the keys of their fields."""
        return {self.field.key: self}


class NumberRow(Row[NumberField]):
    def __init__(self, document: Document, field: NumberField, style: Style = "form") -> None:
        super().__init__(document)
        self._style, self._step, self._first = style, 1.0, 0
        self._shown: object = None
        self._is_slider_ahead = False
        self.text = _NumberBox(alignment=Qt.AlignmentFlag.AlignRight)
        self.text.setFixedWidth(look.px(5.7 if style == "form" else 4.2))
        self.text.editingFinished.connect(self.enter_typed_value)
        self.text.returnPressed.connect(self._entered)
        self.text.textEdited.connect(self._forget_shown)
        self.message = label(role="alert", wrap=True)
        self.slider = Slider()
        self.slider.valueChanged.connect(self._slid)
        self.slider.held.connect(self._hold)
        self.caption, self._unit = Link(wrap=style == "form"), label(role="muted")
        self.caption.clicked.connect(lambda: document.requests.card.emit(self.field.quantity))
        if style == "form":
            self.caption.setMinimumWidth(look.px(3))
            self._unit.setMinimumWidth(look.px(2.7))
            top = across(self.caption, self.text, self._unit, gap=0.3, grow=self.caption)
        else:
            self.caption.setMinimumWidth(look.px(1))
            top = across(self.caption, self.text, self._unit, None, gap=0.3)
        self.setLayout(down(top, self.slider, self.message, gap=0.15))
        self._unit.setVisible(style in ("form", "wide"))
        self.set_field(field)

    def set_field(self, field: NumberField) -> None:
        is_same = field == getattr(self, "field", None)
        self.field = field
        if is_same:
            return
        self._shown = None
        self.caption.setText(field.axis if self._style == "cell" else field.caption)
        self.setProperty("quantity", field.quantity)
        self.caption.set_hint(tr("Click to change its label, unit, range or colour") if field.quantity else "")
        self._unit.setText(field.unit)
        self.text.setPlaceholderText(field.placeholder)
        for control in (self.text, self.slider):
            control.setAccessibleName(field.caption)
        self.slider.setVisible(field.span is not None and self._style != "compact")
        if field.span:
            low, high = map(self._along, field.span)
            self._step = round_step(max((high - low) / (120 if field.logarithmic else 250), 1 if field.whole else 0))
            self._first = round(low / self._step)  # A slider counts from here, since its numbers have 32 bits.
            with QSignalBlocker(self.slider):
                self.slider.setRange(0, max(round(high / self._step) - self._first, 1))

    def _along(self, value: float) -> float:
        return math.log10(max(value, 1e-300)) if self.field.logarithmic else value

    def _forget_shown(self) -> None:
        self._shown = None

    def enter_typed_value(self) -> None:
        if self.text.isModified():
            self.text.setModified(False)
            self._forget_shown()
            self.write(self.text.text())

    def _entered(self) -> None:
        """Hand the keys back to playback, unless there is something to mend. Tab goes on from here."""
        self.enter_typed_value()
        if not self.document.is_refusing:
            self.setFocus()

    def _hold(self, is_held: bool) -> None:
        if is_held:
            self.document.results_changed.connect(self._catch_up, Qt.ConnectionType.QueuedConnection)
        else:
            self.document.results_changed.disconnect(self._catch_up)
            if self._is_slider_ahead:
                self._write_slider()
        self.document.set_dragging(is_held)

    def _catch_up(self) -> None:
        if self._is_slider_ahead:
            self._slid()

    def _slid(self) -> None:
        """In a drag it takes turns with the analyses that follow it, which would otherwise never keep up."""
        self._is_slider_ahead = True
        if not (self.document.dragging and self.document.results.is_waiting_for_followers):
            self._write_slider()

    def _write_slider(self) -> None:
        along, self._is_slider_ahead = (self._first + self.slider.value()) * self._step, False
        self._forget_shown()
        self.write(f"{10**along:.2g}" if self.field.logarithmic else f"{along:.12g}")
        self.refresh()  # The other rows may wait in a drag.

    def _value(self) -> float | None:
        setup, solved = self.document.setup, self.document.results.live.result
        if self.field.is_start and solved and self.field.key not in setup.values:
            return solved.nominal.bound.values[self.field.key] * setup.model.quantities[self.field.key].factor
        value: float | None = read_field(self.document, self.field)
        return value

    def _fitting(self, value: float) -> str:
        """With as many digits as the box has room for, and the minus of the keyboard, which every font has."""
        texts, room = [short(value, digits).replace("−", "-") for digits in (5, 4, 3, 2)], self.text.maximumWidth() - 14
        return next((text for text in texts if QFontMetricsF(look.font()).horizontalAdvance(text) <= room), texts[-1])

    def refresh(self) -> None:
        complaint, value = self.document.complaint, self._value()
        mine = complaint is not None and complaint.field == self.field.key
        shown = value, complaint if mine else None
        if shown == self._shown:
            return
        self._shown = shown
        self.message.setText(complaint.message if complaint and mine else "")
        self.message.setVisible(mine)
        set_role(self.text, "alert" if mine else "")
        refused_text = mine and self.document.is_refusing
        if not refused_text and not (self.text.hasFocus() and self.text.isModified()):
            self.text.setText("" if value is None else self._fitting(value))
            self.text.setCursorPosition(0)
            self.text.setToolTip("" if value is None else repr(value))
        if value is not None and self.field.span and not (self.slider.isSliderDown() or self._is_slider_ahead):
            with QSignalBlocker(self.slider):
                position = self._along(value) / self._step - self._first
                self.slider.setValue(round(min(max(position, 0), self.slider.maximum())))


class ChoiceRow(Row[ChoiceField]):
    def __init__(self, document: Document, field: ChoiceField) -> None:
        super().__init__(document)
        self.caption, self.choice = label(), Choice(field.caption, {}, self.write)
        self.caption.setMinimumWidth(look.px(1))
        self.setLayout(across(self.caption, self.choice, grow=self.choice))
        self.set_field(field)

    def set_field(self, field: ChoiceField) -> None:
        self.field = field
        self.caption.setText(field.caption)
        self.choice.setAccessibleName(field.caption)
        self.choice.set_options(field.options)

    def refresh(self) -> None:
        self.choice.show_value(read_field(self.document, self.field))


class SwitchRow(Row[SwitchField]):
    def __init__(self, document: Document, field: SwitchField) -> None:
        super().__init__(document)
        self.box = check_box("")
        self.box.clicked.connect(lambda: self.write(self.box.isChecked()))
        self.setLayout(across(self.box))
        self.set_field(field)

    def set_field(self, field: SwitchField) -> None:
        self.field = field
        self.box.setText(literal(field.caption))

    def refresh(self) -> None:
        self.box.setChecked(read_field(self.document, self.field))


class VectorRow(Row[ComponentsField]):
    """One name over the components, which stand side by side as they do in a matrix."""

    def __init__(self, document: Document, field: ComponentsField) -> None:
        super().__init__(document)
        self.caption, self._unit, self._grid = label(wrap=True), label(role="muted"), QGridLayout()
        self._grid.setSpacing(look.px(0.25))
        self._cells: list[NumberRow] = []
        self._messages = down(gap=0)
        self.setLayout(down(across(self.caption, self._unit, grow=self.caption), self._grid, self._messages, gap=0.1))
        self.set_field(field)

    @property
    def cells(self) -> dict[str, Row[Any]]:
        return {each.field.key: each for each in self._cells}

    def set_field(self, field: ComponentsField) -> None:
        if list(self.cells) != [part.key for part in field.parts]:
            discard(*self._cells, *(each.message for each in self._cells))
            self._cells = [NumberRow(self.document, part, "cell") for part in field.parts]
            for place, cell in enumerate(self._cells):
                self._grid.addWidget(cell, *divmod(place, field.columns))
                self._messages.addWidget(cell.message)
        self.field, units = field, {part.unit for part in field.parts}
        self.caption.setText(field.caption)
        self._unit.setText(", ".join(part.unit or "1" for part in field.parts) if len(units) > 1 else units.pop())
        for cell, part in zip(self._cells, field.parts, strict=True):
            cell.set_field(part)

    def refresh(self) -> None:
        for cell in self._cells:
            cell.refresh()


def row_for(document: Document, field: Field, style: Style = "form") -> Row[Any]:
    if isinstance(field, ComponentsField):
        return VectorRow(document, field)
    if isinstance(field, NumberField):
        return NumberRow(document, field, style)
    if isinstance(field, ChoiceField):
        return ChoiceRow(document, field)
    assert isinstance(field, SwitchField)
    return SwitchRow(document, field)


class RowList(QWidget):
    """A long list is made a batch at a time, since hundreds of rows would freeze the window."""

    def __init__(self, document: Document, make_row: Callable[[Document, Any], Row[Any]] = row_for) -> None:
        super().__init__()
        self._document, self._make_row = document, make_row
        self._fields: Sequence[Field] = ()
        self._count = _BATCH
        self.rows: dict[str, Row[Any]] = {}
        self.more = tool_button("", self._show_more, "flat")
        self._column = down(self.more, gap=0.35)
        self.setLayout(self._column)

    def set_fields(self, fields: Sequence[Field]) -> None:
        """The row of a field that is still there stays, with its focus and whatever is being typed in it."""
        old, self.rows, self._fields = self.rows, {}, fields
        for place, field in enumerate(fields[: self._count]):
            is_kept = field.key in old and type(old[field.key].field) is type(field)
            row = old.pop(field.key) if is_kept else self._make_row(self._document, field)
            row.set_field(field)
            self.rows[field.key] = row
            if self._column.indexOf(row) != place:
                self._column.insertWidget(place, row)
        discard(*old.values())
        self.more.setText(tr("Show more, of {count}", count=len(fields) - self._count))
        self.more.setVisible(len(fields) > self._count)
        self.refresh()

    @property
    def cells(self) -> dict[str, Row[Any]]:
        return {key: cell for row in self.rows.values() for key, cell in row.cells.items()}

    def _show_more(self) -> None:
        self._count += _BATCH
        self.set_fields(self._fields)

    def refresh(self) -> None:
        for row in self.rows.values():
            row.refresh()
            row.setVisible(row.field.applies(self._document.setup))
