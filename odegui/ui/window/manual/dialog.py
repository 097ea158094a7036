"""The manual's window: Back, a box to find a word, the list of pages, and the page."""

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QLineEdit, QListWidget, QWidget

from odegui.problem import tr
from odegui.ui.widgets.controls import across, boxed, down, label, tool_button
from odegui.ui.widgets.dialogs import BareDialog
from odegui.ui.widgets.theme import look
from odegui.ui.window.manual.pages import page_names, place_of, sections_with, title_of
from odegui.ui.window.manual.reader import Reader

_SIZE, _LIST_WIDTH = (80, 52), 17
"""In ems."""


class Manual(BareDialog):
    """It is not modal, so that what it says can be tried at once."""

    def __init__(self, parent: QWidget, is_english: bool) -> None:
        super().__init__(parent, tr("Manual"))
        self._visited: list[tuple[str, int]] = []
        self._listed: list[tuple[str, int]] = []
        """Where each row of the list leads."""
        self.back = tool_button("‹ " + tr("Back"), self._go_back)
        self.search = QLineEdit(placeholderText=tr("Find a word"), clearButtonEnabled=True)
        self.search.setAccessibleName(tr("Find a word"))
        self.contents = QListWidget()
        self.contents.setWordWrap(True)
        self.contents.setAccessibleName(tr("Pages"))
        self.contents.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.contents.setSpacing(look.px(0.15))
        self.nothing_found = label(tr("No page has that."), "muted", wrap=True)
        self.language_note = label(tr("The manual is in English only."), "muted")
        self.reader = Reader()
        side = boxed(down(across(self.back, self.search), self.nothing_found, self.contents))
        side.setFixedWidth(look.px(_LIST_WIDTH))
        page = down(self.language_note, self.reader)
        self.setLayout(across(side, page, gap=0.8, margin=0.8, grow=page))
        self.language_note.setHidden(is_english)
        self.search.textChanged.connect(self._list)
        self.search.returnPressed.connect(self._find_next)
        for signal in (self.contents.clicked, self.contents.activated):
            signal.connect(lambda index: self._open_row(index.row()))
        self.reader.anchorClicked.connect(self._follow_link)
        QShortcut(QKeySequence.StandardKey.Back, self, self.back.click)
        QShortcut(QKeySequence.StandardKey.Find, self, self._begin_search)
        self.resize_in_ems(*_SIZE)
        self._list()

    def open_at(self, link: str) -> None:
        self.show()
        self.search.clear()
        self._go(*place_of(link) or (page_names()[0], 0))
        self.reader.point_out_row()
        self.reader.setFocus()
        self.activateWindow()

    @property
    def _words(self) -> str:
        return " ".join(self.search.text().split())

    def _begin_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def _list(self) -> None:
        """The pages, or the sections that have the words."""
        if self._words:
            found = sections_with(self._words)
            rows = {(it.page, it.start): it.heading + (f" ({title_of(it.page)})" if it.start else "") for it in found}
        else:
            rows = {(page, 0): title_of(page) for page in page_names()}
        self._listed = list(rows)
        self.contents.clear()
        self.contents.addItems(list(rows.values()))
        self.nothing_found.setVisible(not rows)
        self._show_state()

    def _open_row(self, row: int) -> None:
        page, start = self._listed[row]
        self._go(page, start)
        if found := [each for each in self.reader.mark(self._words) if each.anchor() >= start]:
            self.reader.select(found[0])

    @property
    def _place(self) -> tuple[str, int]:
        return self.reader.page, self.reader.top

    def _find_next(self) -> None:
        if self._words and self._listed:
            self.contents.setCurrentRow(row := (self.contents.currentRow() + 1) % len(self._listed))
            self._open_row(row)

    def _follow_link(self, url: QUrl) -> None:
        link = url.toString()
        if place := place_of(self.reader.page + link if link.startswith("#") else link):
            self._go(*place)

    def _go(self, page: str, top: int) -> None:
        if self.reader.page and self._place != (page, top):
            self._visited.append(self._place)
        self.reader.show_place(page, top)
        self._show_state()

    def _go_back(self) -> None:
        self.reader.show_place(*self._visited.pop())
        self._show_state()

    def _show_state(self) -> None:
        self.back.setEnabled(bool(self._visited))
        self.reader.mark(self._words)
        if self.reader.page and not self._words:
            self.contents.setCurrentRow(self._listed.index((self.reader.page, 0)))
