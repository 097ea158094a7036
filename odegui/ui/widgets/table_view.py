"""A read-only table whose cells are made only as they come into view."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QAbstractItemView, QTableView

from odegui.ui.widgets.theme import look

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_TEXT, _COLOUR = Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ForegroundRole
_ROWS_KEPT = 100
"""Qt asks for each cell on its own, at every repaint."""


class _Rows(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.headers: Sequence[str] = ()
        self.count = 0
        self.cells: Callable[[int], Sequence[str]] = lambda row: ()
        self.alert: Callable[[int], bool] = lambda row: False

    def rowCount(self, parent: Index = _ROOT) -> int:
        return self.count

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.headers)

    def data(self, index: Index, role: int = _TEXT) -> object:
        if role == _COLOUR and self.alert(index.row()):
            return look.colour("alert")
        return self.cells(index.row())[index.column()] if role == _TEXT else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _TEXT) -> object:
        wanted = role == _TEXT and orientation == Qt.Orientation.Horizontal
        return self.headers[section] if wanted and section < len(self.headers) else None


class TableView(QTableView):
    def __init__(self, name: str) -> None:
        super().__init__()
        self._rows = _Rows()
        self.setModel(self._rows)
        self._most_rows: int | None = None
        self.horizontalScrollBar().rangeChanged.connect(self._fit)
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(look.px(1.55))
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setStretchLastSection(True)
        header.setSectionsClickable(False)
        header.setHighlightSections(False)

    def be_read_only(self) -> None:
        """For a table whose rows cannot be chosen."""
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def fill(
        self,
        headers: Sequence[str],
        count: int,
        cells: Callable[[int], Sequence[str]],
        alert: Callable[[int], bool] = lambda row: False,
    ) -> None:
        rows, cells = self._rows, lru_cache(_ROWS_KEPT)(cells)
        rows.beginResetModel()
        rows.headers, rows.count, rows.cells, rows.alert = headers, count, cells, alert
        rows.endResetModel()
        sample = [headers, *map(cells, {*range(min(count, 12)), *range(max(0, count - 2), count)})]
        for column, texts in enumerate(zip(*sample, strict=True)):
            self.setColumnWidth(column, max(map(self.fontMetrics().horizontalAdvance, texts)) + look.px(0.8))

    def fit_rows(self, most: int | None) -> None:
        """Be as tall as the rows, up to that many. With None, take the room that there is."""
        self._most_rows = most
        self._fit()

    def _fit(self) -> None:
        if self._most_rows is None:
            return
        rows = min(self._rows.count, self._most_rows) * self.verticalHeader().defaultSectionSize()
        bar = self.horizontalScrollBar()
        below = bar.sizeHint().height() if bar.maximum() else 0
        self.setFixedHeight(self.horizontalHeader().sizeHint().height() + rows + below + 2)
