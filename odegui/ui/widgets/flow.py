"""A row of widgets that wraps, like words."""

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtWidgets import QLayout, QLayoutItem

from odegui.ui.widgets.theme import look

_ENDLESS = 1 << 20


class Flow(QLayout):
    def __init__(self, gap: float) -> None:
        super().__init__()
        self._items: list[QLayoutItem] = []
        self.gap = look.px(gap)
        self.setContentsMargins(0, 0, 0, 0)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation(0)

    def hasHeightForWidth(self) -> bool:
        return True

    def _boxes(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        shown = [(item, item.sizeHint()) for item in self._items if not item.isEmpty()]
        height = max((size.height() for _, size in shown), default=0)
        boxes, x, y = [], 0, 0
        for item, size in shown:
            if x and x + size.width() > width:
                x, y = 0, y + height + min(self.gap, look.px(0.25))
            boxes.append((item, QRect(QPoint(x, y), QSize(min(size.width(), width), height))))
            x += size.width() + self.gap
        return boxes

    @property
    def whole_width(self) -> int:
        """What it needs to stand on one line."""
        return max((box.right() + 1 for _, box in self._boxes(_ENDLESS)), default=0)

    def heightForWidth(self, width: int) -> int:
        return max((box.bottom() + 1 for _, box in self._boxes(width)), default=0)

    def sizeHint(self) -> QSize:
        return QSize(look.px(6), self.heightForWidth(_ENDLESS))

    def minimumSize(self) -> QSize:
        return self.sizeHint()

    def _boxes_in(self, area: QRect) -> list[tuple[QLayoutItem, QRect]]:
        return self._boxes(area.width())

    def setGeometry(self, area: QRect) -> None:
        super().setGeometry(area)
        for item, box in self._boxes_in(area):
            item.setGeometry(box.translated(area.topLeft()))
