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

    def _boxes(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        boxes: list[tuple[QLayoutItem, QRect]] = []
        line: list[QRect] = []
        for item in self._items:
            wide = min(cast(Wrapping, item.widget()).whole_width, width)
            box = QRect(0, 0, wide, item.heightForWidth(wide)) if wide else QRect(0, 0, width, 0)
            boxes.append((item, box))
            if box.isEmpty():
                continue
            if line and line[-1].right() + self._gap + wide < width:
                box.moveCenter(line[-1].center())
                box.moveLeft(line[-1].right() + self._gap)
            elif line:
                box.moveTop(max(each.bottom() for each in line) + look.px(0.25))
                line = []
            line.append(box)
        return boxes
