"""A layout for rows that wrap by themselves. They share a line where they fit on it whole."""

from typing import Protocol, cast

from PySide6.QtCore import QRect
from PySide6.QtWidgets import QLayoutItem

from odegui.ui.widgets.flow import Flow
from odegui.ui.widgets.theme import look


class Wrapping(Protocol):
    @property
    def whole_width(self) -> int:
        """What it needs to stand on one line. 0 if it is empty."""


class Shelves(Flow):
    """Each of its widgets is `Wrapping`."""

    def __init__(self, gap: float, keeps_right: bool = False) -> None:
        super().__init__(gap)
        self._keeps_right = keeps_right

    def shown_boxes(self) -> list[QRect]:
        return [box for item in self._items if not (box := item.geometry()).isEmpty() and not item.isEmpty()]

    def _boxes_in(self, area: QRect) -> list[tuple[QLayoutItem, QRect]]:
        spare = max(area.width() - self.whole_width, 0) if self._keeps_right else 0
        return [(item, box.translated(spare, 0)) for item, box in self._boxes(area.width())]

    def _boxes(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        boxes: list[tuple[QLayoutItem, QRect]] = []
        line: list[QRect] = []
        for item in self._items:
            wide = 0 if item.isEmpty() else min(cast(Wrapping, item.widget()).whole_width, width)
            box = QRect(0, 0, wide, item.heightForWidth(wide)) if wide else QRect()
            boxes.append((item, box))
            if box.isEmpty():
                continue
            if line and line[-1].right() + self.gap + wide < width:
                box.moveTo(line[-1].right() + self.gap, line[-1].top())
            elif line:
                box.moveTop(max(each.bottom() for each in line) + look.px(0.25))
                line = []
            line.append(box)
        return boxes
