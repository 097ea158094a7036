"""A layout that stacks its widgets, in more columns where there is room."""

import math

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtWidgets import QLayoutItem

from odegui.ui.widgets.flow import Flow
from odegui.ui.widgets.theme import look

_LEAST_WIDTH = 15
"""Ems that each of several columns must have. Below twice this and a half, there is only one."""


def holds_columns(width: int) -> bool:
    return width >= look.px(2.5 * _LEAST_WIDTH)


class Tiles(Flow):
    def _shown(self) -> list[QLayoutItem]:
        return [item for item in self._items if not item.isEmpty()]

    def _columns(self, width: int) -> int:
        """Three stand in a row, and other numbers in pairs."""
        count, room = len(self._shown()), width // look.px(_LEAST_WIDTH)
        if not holds_columns(width) or count < 2:
            return 1
        return 3 if count == 3 and room >= 3 else 2

    def heightForWidth(self, width: int) -> int:
        columns, items = self._columns(width), self._shown()
        tallest = max((max(it.heightForWidth(width // columns), it.minimumSize().height()) for it in items), default=0)
        return math.ceil(len(items) / columns) * (tallest + self.gap)

    def sizeHint(self) -> QSize:
        return QSize(look.px(10), look.px(8))

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation.Vertical | Qt.Orientation.Horizontal

    def _boxes_in(self, area: QRect) -> list[tuple[QLayoutItem, QRect]]:
        items, columns = self._shown(), self._columns(area.width())
        width, height = area.width() // columns, area.height() // max(math.ceil(len(items) / columns), 1)
        size = QSize(width - (4 * self.gap if columns > 1 else 0), height - self.gap)
        corners = [QPoint(index % columns * width, index // columns * height) for index in range(len(items))]
        return [(item, QRect(corner, size)) for item, corner in zip(items, corners, strict=True)]
