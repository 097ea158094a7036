"""The parts that the form is made of."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QFontMetricsF, QKeyEvent, QKeySequence, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QSlider, QStyle, QWidget

from odegui.lab.setup import Setup
from odegui.problem import tr
from odegui.ui.state.document import Document
from odegui.ui.widgets.controls import Part, across, down, label, set_role, tool_button
from odegui.ui.widgets.icons import IconButton
from odegui.ui.widgets.numbers import round_step, short
from odegui.ui.widgets.theme import look

_BATCH = 20


@dataclass(frozen=True)
class NumberField:
    """A number of the set-up: how it is named, read and changed."""

    key: str
    caption: str
    read: Callable[[Setup], float | None]
    write: Callable[[Setup, str], Setup]
    """Takes the text as it was typed."""
    unit: str = ""
    span: tuple[float, float] | None = None
    """Of the slider, if there is one."""
    whole: bool = False
    placeholder: str = ""
    logarithmic: bool = False


class Slider(QSlider):
    """Goes straight to where it is clicked, and leaves the wheel to the form."""

    held = Signal(bool)

    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        self.held.emit(True)
        along = round(event.position().x() - look.em / 2)
        knob = QStyle.sliderPositionFromValue(self.minimum(), self.maximum(), self.value(), self.width() - look.em)
        if abs(along - knob) >= look.em / 2:
            self.setValue(QStyle.sliderValueFromPosition(self.minimum(), self.maximum(), along, self.width() - look.em))
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if event.button() == Qt.MouseButton.LeftButton:
            self.held.emit(False)

    def leaveEvent(self, event: QEvent) -> None:
        """It comes in mid-drag only if a menu has taken the mouse, and with it the release."""
        self.held.emit(False)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class _Entry(QLineEdit):
    def event(self, event: QEvent) -> bool:
        """Once a value has been entered, Undo belongs to the set-up and not to the text."""
        keys = QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo
        undoing = isinstance(event, QKeyEvent) and any(map(event.matches, keys))
        if undoing and event.type() == QEvent.Type.ShortcutOverride and not self.isModified():
            return False
        return super().event(event)


class NumberRow(QWidget):
    def __init__(self, document: Document, field: NumberField, compact: bool = False, wide: bool = False) -> None:
        """A `compact` row is only a name and a box. Its owner shows the `message`.

        A `wide` one keeps its box beside its name, and not at the far end, where the next row's name may be.
        """
        super().__init__()
        self._document, self.field = document, field
        self.text = _Entry(placeholderText=field.placeholder, alignment=Qt.AlignmentFlag.AlignRight)
        self.text.setAccessibleName(field.caption)
        self.text.setFixedWidth(look.px(5.7))
        self.text.editingFinished.connect(self._typed)
        self.text.returnPressed.connect(self._entered)
        self.message = label(role="alert", wrap=True)
        self.slider = Slider()
        self.slider.setAccessibleName(field.caption)
        caption, unit = label(field.caption, wrap=True), label(field.unit, "muted")
        caption.setMinimumWidth(look.px(3))
        unit.setMinimumWidth(look.px(2.7))
        top = across(caption, self.text, unit, *[None] * wide, gap=0.3, grow=None if wide else caption)
        if wide:
            caption.setWordWrap(False)
            unit.setMinimumWidth(0)
            self.text.setFixedWidth(look.px(4.2))
        self.setLayout(down(top, self.slider, self.message, gap=0.15))
        self.slider.setVisible(field.span is not None)
        if compact:
            caption.setWordWrap(False)
            caption.setMinimumWidth(0)
            self.text.setFixedWidth(look.px(4.2))
            unit.hide()
        self._step = 1.0
        self._shown: object = None
        self.text.textEdited.connect(self._forget_shown)
        if field.span:
            low, high = map(self._along, field.span)
            self._step = round_step(max((high - low) / (120 if field.logarithmic else 250), 1 if field.whole else 0))
            self.slider.setRange(round(low / self._step), round(high / self._step))
            self.slider.valueChanged.connect(self._slid)
            self.slider.held.connect(document.set_dragging)

    def _along(self, value: float) -> float:
        return math.log10(value) if self.field.logarithmic else value

    def _forget_shown(self) -> None:
        self._shown = None

    def _typed(self) -> None:
        if self.text.isModified():
            self.text.setModified(False)
            self._change(self.text.text())

    def _entered(self) -> None:
        """Hand the keys back to playback, unless there is something to mend. Tab goes on from here."""
        self._typed()
        if not self._document.is_refusing:
            self.setFocus()

    def _slid(self, position: int) -> None:
        along = position * self._step
        self._change(f"{10**along:.2g}" if self.field.logarithmic else f"{along:.12g}")

    def _change(self, text: str) -> None:
        self._forget_shown()
        self._document.edit(self.field.key, lambda setup: self.field.write(setup, text))

    def _fitting(self, value: float) -> str:
        """With as many digits as the box has room for, and the minus of the keyboard, which every font has."""
        texts, room = [short(value, digits).replace("−", "-") for digits in (5, 4, 3, 2)], self.text.maximumWidth() - 14
        return next((text for text in texts if QFontMetricsF(look.font()).horizontalAdvance(text) <= room), texts[-1])

    def refresh(self) -> None:
        complaint, value = self._document.complaint, self.field.read(self._document.setup)
        mine = complaint is not None and complaint.field == self.field.key
        shown = value, complaint if mine else None
        if shown == self._shown:
            return
        self._shown = shown
        self.message.setText(complaint.message if complaint and mine else "")
        self.message.setVisible(mine)
        set_role(self.text, "alert" if mine else "")
        refused_text = mine and self._document.is_refusing
        if not refused_text and not (self.text.hasFocus() and self.text.isModified()):
            self.text.setText("" if value is None else self._fitting(value))
            self.text.setCursorPosition(0)
            self.text.setToolTip("" if value is None else repr(value))
        if value is not None and not self.slider.isSliderDown():
            with QSignalBlocker(self.slider):
                position = self._along(value) / self._step
                self.slider.setValue(round(min(max(position, self.slider.minimum()), self.slider.maximum())))


class RowList(QWidget):
    """A long list is made a batch at a time, since hundreds of rows would freeze the window."""

    def __init__(self, document: Document, fields: list[NumberField], rows: dict[str, NumberRow]) -> None:
        """Each row that is made is entered in `rows`."""
        super().__init__()
        self._document, self._waiting, self._rows = document, fields, rows
        self.more = tool_button("", self._add_batch, "flat")
        self._column = down(self.more, gap=0.35)
        self.setLayout(self._column)
        self._add_batch()

    def _add_batch(self) -> None:
        batch, self._waiting = self._waiting[:_BATCH], self._waiting[_BATCH:]
        for field in batch:
            self._rows[field.key] = row = NumberRow(self._document, field)
            self._column.insertWidget(self._column.count() - 1, row)
            row.refresh()
        self.more.setText(tr("Show more, of {count}", count=len(self._waiting)))
        self.more.setVisible(bool(self._waiting))


class Section(QWidget):
    """A heading that folds its rows away."""

    def __init__(self, title: str, *rows: Part, folded: bool = False) -> None:
        super().__init__()
        self.heading = IconButton("open", title, lambda: self.set_folded(not self.folded), "section", 0.9, text=True)
        self.heading.setToolTip("")
        self.heading.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.body = QWidget()
        self.body.setLayout(down(*rows, gap=0.35))
        self.setLayout(down(self.heading, self.body, gap=0.1))
        self.set_folded(folded)

    def set_folded(self, folded: bool) -> None:
        self.folded = folded
        self.body.setVisible(not folded)
        self.heading.show_icon("forward" if folded else "open")
