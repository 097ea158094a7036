"""The box of equations, which colours them, completes names and underlines a mistake."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QEvent, QMimeData, QSignalBlocker, QStringListModel, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QAbstractItemView, QCompleter, QPlainTextEdit, QTextEdit

from odegui.editing.equation_text import Span
from odegui.problem import tr
from odegui.ui.editor.syntax import Colouring, completions, qt_length, word_before
from odegui.ui.widgets.theme import look

_UNDOING = QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo


def _length_in_common(one: str, other: str) -> int:
    differences = (place for place, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1])
    return next(differences, min(len(one), len(other)))


def _common_ends(old: str, new: str) -> tuple[int, int]:
    """How much of the head and of the tail has stayed."""
    head = _length_in_common(old, new)
    return head, _length_in_common(old[head:][::-1], new[head:][::-1])


class EquationBox(QPlainTextEdit):
    """It has an Undo of its own only for a new text, until a slider or the document's Undo writes into it.

    Its own would bring back a slider's value as if that had been typed, and so overwrite the model's.
    """

    edited = Signal()
    """The text has changed, other than by `start_with` or `follow`."""

    def __init__(self) -> None:
        super().__init__(tabChangesFocus=True)
        self._known_text = ""
        self.further_names: Callable[[], Iterable[str]] = list
        """Those that the rest of the file gives."""
        self.setAccessibleName(tr("Equations"))
        self.setFont(look.font(1.1))
        self.setAcceptDrops(False)  # A dropped file is opened.
        equation, lagrangian = "theta'' = -g/L sin(theta) - b theta'", "lagrangian = m x'^2/2 - k x^2/2"
        prompt = tr("Type an equation, such as\n{one}\n\nor a Lagrangian:\n{other}", one=equation, other=lagrangian)
        self.setPlaceholderText(prompt)
        self._colouring, self._names = Colouring(self.document()), QStringListModel(self)
        self._completer = QCompleter(self._names, self)
        self._completer.setWidget(self)
        self._completer.activated.connect(self._complete)
        look.changed.connect(self._colouring.rehighlight)
        self.textChanged.connect(self._note_change)

    def _note_change(self) -> None:
        """Qt also signals a change of colours."""
        if self.toPlainText() != self._known_text:
            self._known_text = self.toPlainText()
            self.edited.emit()

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return source.hasText()

    def _selecting(self, first: int, last: int) -> QTextCursor:
        text, cursor = self.toPlainText(), QTextCursor(self.document())
        cursor.setPosition(qt_length(text[:first]))
        cursor.setPosition(qt_length(text[:last]), QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def underline(self, span: Span | None) -> None:
        marks = []
        if span and span[0] < span[1]:
            mark, style = QTextEdit.ExtraSelection(), QTextCharFormat()
            style.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
            style.setUnderlineColor(look.colour("alert"))
            style.setBackground(look.colour("alert", 0.14))
            mark.cursor, mark.format = self._selecting(*span), style
            marks.append(mark)
        self.setExtraSelections(marks)

    def start_with(self, text: str, has_own_undo: bool) -> None:
        """The cursor goes to what has changed."""
        old = self._known_text
        self.setUndoRedoEnabled(has_own_undo)
        if text != old:
            with QSignalBlocker(self):
                self.setPlainText(text)
            self._known_text = text = self.toPlainText()
            end = len(text) - _common_ends(old, text)[1] if old else 0
            self.setTextCursor(self._selecting(end, end))

    def follow(self, text: str) -> None:
        """Change only what differs, so that the cursor stays."""
        old, self._known_text = self._known_text, text
        head, tail = _common_ends(old, text)
        self.setUndoRedoEnabled(False)
        self._selecting(head, len(old) - tail).insertText(text[head : len(text) - tail])

    def event(self, event: QEvent) -> bool:
        is_undoing = isinstance(event, QKeyEvent) and any(map(event.matches, _UNDOING))
        if is_undoing and event.type() == QEvent.Type.ShortcutOverride and not self.isUndoRedoEnabled():
            event.ignore()
            return True
        return super().event(event)

    def replace_all(self, text: str) -> None:
        """As one step that Undo takes back."""
        cursor = self.textCursor()
        cursor.beginEditBlock()
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.insertText(text)
        cursor.endEditBlock()
        self.setTextCursor(cursor)
        self.setFocus()

    def add_line(self, line: str) -> None:
        self.replace_all(f"{self.toPlainText().rstrip()}\n{line}".lstrip("\n"))

    @property
    def popup(self) -> QAbstractItemView:
        """The list of names that the word before the cursor could become."""
        popup = self._completer.popup()
        assert popup is not None
        return popup

    def _word(self) -> str:
        cursor = self.textCursor()
        cursor.movePosition(QTextCursor.MoveOperation.StartOfBlock, QTextCursor.MoveMode.KeepAnchor)
        return word_before(cursor.selectedText())

    def _complete(self, name: str) -> None:
        self.popup.hide()
        self.insertPlainText(name[len(self._word()) :])

    def focusNextPrevChild(self, forwards: bool) -> bool:
        """Tab takes a name while some are on offer."""
        if forwards and self.popup.isVisible():
            self._complete(self._names.stringList()[max(self.popup.currentIndex().row(), 0)])
            return True
        return super().focusNextPrevChild(forwards)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter takes a name only if the arrows have chosen one, since a line may end in a short name."""
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if self.popup.isVisible() and (event.key() == Qt.Key.Key_Escape or (is_enter and self.popup.selectedIndexes())):
            event.ignore()
            return
        super().keyPressEvent(event)
        is_typing = event.text().isalnum() or (event.key() == Qt.Key.Key_Backspace and self.popup.isVisible())
        self._names.setStringList(
            completions(self._word(), self._known_text, self.further_names()) if is_typing else []
        )
        if self._names.rowCount():
            place = self.cursorRect()
            place.setWidth(look.px(9))
            self.popup.setFont(self.font())
            self._completer.complete(place)
        else:
            self.popup.hide()
