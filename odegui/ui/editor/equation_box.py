"""The box of equations, which underlines a mistake."""

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit

from odegui.editing.equation_text import Span
from odegui.problem import tr
from odegui.ui.widgets.theme import look


def _units(text: str) -> int:
    """Qt counts a letter such as 𝑥 as two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


class EquationBox(QPlainTextEdit):
    def __init__(self, text: str) -> None:
        super().__init__(text, tabChangesFocus=True)
        self.setAccessibleName(tr("Equations"))
        self.setFont(look.font(1.1))
        self.setAcceptDrops(False)  # a dropped file is opened
        examples = "theta'' = -g/L sin(theta) - b theta'", "lagrangian = m x'^2/2 - k x^2/2"
        self.setPlaceholderText(
            tr("Type an equation, such as\n{one}\n\nor a Lagrangian:\n{other}", one=examples[0], other=examples[1])
        )

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return source.hasText()

    @property
    def underlined(self) -> str:
        return "".join(each.cursor.selectedText() for each in self.extraSelections())

    def underline(self, span: Span | None) -> None:
        marks = []
        if span and span[0] < span[1]:
            text, mark, cursor = self.toPlainText(), QTextEdit.ExtraSelection(), QTextCursor(self.document())
            cursor.setPosition(_units(text[: span[0]]))
            cursor.setPosition(_units(text[: span[1]]), QTextCursor.MoveMode.KeepAnchor)
            style = QTextCharFormat()
            style.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
            style.setUnderlineColor(look.colour("alert"))
            style.setBackground(look.colour("alert", 0.14))
            mark.cursor, mark.format = cursor, style
            marks.append(mark)
        self.setExtraSelections(marks)

    def replace_all(self, text: str) -> None:
        """As one step that Undo takes back."""
        cursor = self.textCursor()
        cursor.beginEditBlock()
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.insertText(text)
        cursor.endEditBlock()
        self.setTextCursor(cursor)
        self.setFocus()
