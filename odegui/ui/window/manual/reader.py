"""One page of the manual, set in the window's type and colours."""

from collections.abc import Iterator

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import (
    QImage,
    QResizeEvent,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFrameFormat,
    QTextLength,
    QTextTable,
)
from PySide6.QtWidgets import QTextBrowser, QTextEdit

from odegui.bundled import MANUAL
from odegui.problem import tr
from odegui.ui.widgets.theme import look
from odegui.ui.window.manual.pages import blocks_of, read_into

_TYPE_SIZE = 1.15
"""In ems. Running text is read for longer than a label."""
_MARGIN = 1.4
_TABLE_WIDTH = 99
"""In percent. At 100, the rounding of its columns can bring a scroll bar."""


class Reader(QTextBrowser):
    """It follows no link itself, so nothing outside the manual is ever opened."""

    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.page = ""
        self._held: int | None = None
        """The character that stays on top as the lines are broken anew, until the user scrolls."""
        self.setAccessibleName(tr("Manual"))
        self.document().setUndoRedoEnabled(False)
        self.setProperty("role", "card")
        # The pictures' width must not hang on whether there is a scroll bar.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().actionTriggered.connect(self._let_go)
        look.changed.connect(self._set_again)

    @property
    def top(self) -> int:
        """The place of the first character in sight."""
        return self.cursorForPosition(self.viewport().rect().topLeft()).position() if self._held is None else self._held

    def show_place(self, page: str, top: int) -> None:
        if page != self.page:
            self.page = page
            self._set()
        self._held, cursor = top, QTextCursor(self.document())
        cursor.setPosition(top)
        self.setTextCursor(cursor)
        self.document().documentLayout().documentSize()  # Qt lays a long page out only when it is asked.
        bar = self.verticalScrollBar()
        bar.setValue(bar.value() + self.cursorRect(cursor).top() - look.px(0.5) if top else 0)

    def mark(self, words: str) -> list[QTextCursor]:
        """Highlight the words wherever the page has them, and return those places."""
        found, marks, cursor = [], [], QTextCursor(self.document())
        paint = QTextCharFormat()
        paint.setBackground(look.faded("yellow", 0.45))
        while not (cursor := self.document().find(words, cursor)).isNull():
            found.append(cursor)
            marks.append(mark := QTextEdit.ExtraSelection())
            mark.cursor, mark.format = cursor, paint
        self.setExtraSelections(marks)
        return found

    def select(self, found: QTextCursor) -> None:
        self._held = None
        self.setTextCursor(found)

    def point_out_row(self) -> None:
        """If the place is a row of a table, select its name, and show what stands above it too."""
        if (cursor := self.textCursor()).currentTable():
            cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
            self.select(cursor)
            bar = self.verticalScrollBar()
            bar.setValue(bar.value() + self.cursorRect().top() - self.viewport().height() // 2)

    def _let_go(self) -> None:
        self._held = None

    def _set_again(self) -> None:
        page, top, self.page = self.page, self.top, ""
        self.show_place(page, top)

    def _set(self) -> None:
        document = self.document()
        self.setExtraSelections([])
        document.setDefaultFont(look.font(_TYPE_SIZE))
        read_into(document, self.page)
        whole = QTextCursor(document)
        whole.beginEditBlock()
        document.setDocumentMargin(look.px(_MARGIN))
        for block in blocks_of(document):
            _style_block(block)
        for frame in document.rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                _style_table(frame)
        whole.endEditBlock()
        self._fit()

    def _fit(self) -> None:
        """Leave room under the page, so that its last heading can stand on top like any other."""
        frame = self.document().rootFrame()
        form = frame.frameFormat()
        form.setBottomMargin(max(self.viewport().height() - look.px(6), 0))
        frame.setFrameFormat(form)
        self._fit_pictures()

    def _fit_pictures(self) -> None:
        """They are scaled here, since Qt's own scaling drops pixels, and with them the strokes of small letters."""
        document, ratio = self.document(), self.devicePixelRatioF()
        room = self.viewport().width() - 2 * look.px(_MARGIN + 0.2)
        for block in blocks_of(document):
            for name in (it.format.toImageFormat().name() for it in block.textFormats() if it.format.isImageFormat()):
                picture = QImage(str(MANUAL / name))
                width = round(ratio * min(picture.width(), room))
                picture = picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
                picture.setDevicePixelRatio(ratio)
                document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), picture)
        document.markContentsDirty(0, document.characterCount())

    def resizeEvent(self, event: QResizeEvent) -> None:
        top = self.top
        super().resizeEvent(event)
        if self.page:
            self._fit()
            self.show_place(self.page, top)


def _pieces(block: QTextBlock) -> Iterator[QTextCursor]:
    """Each run of characters that look the same, selected."""
    for run in block.textFormats():
        piece = QTextCursor(block)
        piece.setPosition(block.position() + run.start)
        piece.setPosition(block.position() + run.start + run.length, QTextCursor.MoveMode.KeepAnchor)
        yield piece


def _style_block(block: QTextBlock) -> None:
    cursor, form = QTextCursor(block), block.blockFormat()
    is_code = form.hasProperty(QTextFormat.Property.BlockCodeLanguage)
    if is_code:
        form.setBackground(look.colour("field"))
        form.setNonBreakableLines(False)
    elif not cursor.currentTable():
        form.setTopMargin(look.px(1.6 if form.headingLevel() else 0.4 if block.textList() else 0.8))
        form.setBottomMargin(look.px(0.4 if block.textList() else 0.8))
    cursor.setBlockFormat(form)
    for piece in _pieces(block):
        own, change = piece.charFormat(), QTextCharFormat()
        if own.isAnchor():
            change.setForeground(look.colour("accent"))
            change.setFontUnderline(True)
        if is_code or own.fontFixedPitch():
            change.setProperty(QTextFormat.Property.FontPixelSize, look.em)
        piece.mergeCharFormat(change)


def _style_table(table: QTextTable) -> None:
    form = table.format()
    form.setBorder(1)
    form.setBorderCollapse(True)
    form.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
    form.setBorderBrush(look.colour("line"))
    form.setCellSpacing(0)
    form.setWidth(QTextLength(QTextLength.Type.PercentageLength, _TABLE_WIDTH))
    form.setTopMargin(look.px(0.8))
    form.setCellPadding(look.px(0.4))
    table.setFormat(form)
    for cell in (table.cellAt(0, column) for column in range(table.columns())):
        heading = cell.format()
        heading.setBackground(look.colour("field"))
        cell.setFormat(heading)
