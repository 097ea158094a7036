"""The items that show a list of marks. They are used again and again, since a new one is slow to make."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QGraphicsItem

from odegui.ui.plot.items import ITEMS, Figures, MarkItem, Placing
from odegui.ui.plot.markers import Markers
from odegui.ui.plot.marks import Mark


def _kind_of(mark: Mark) -> tuple[type[MarkItem], object]:
    """Marks that follow each other share an item if this is equal: all figures, and single markers."""
    kind = ITEMS.get(type(mark), Figures)
    is_shared = kind is Figures or (isinstance(mark, Markers) and len(mark.points) == 1)
    return kind, None if is_shared else mark


class ItemPool:
    def __init__(self, view: pg.ViewBox, is_still: bool) -> None:
        """The scene passes over the items of a still layer, which their `Board` paints once and keeps."""
        self._view, self._is_still = view, is_still
        self.items: list[Any] = []
        """Those in use, from the back to the front."""
        self._spares: dict[type[MarkItem], list[Any]] = defaultdict(list)

    def show(self, marks: Sequence[Mark], placing: Placing) -> QRectF:
        """Returns the pixels that have changed, for a layer that moves."""
        old, self.items = self.items, []
        rooms = {item: (item.marks, item.room) for item in old} if not self._is_still else {}
        for item in reversed(old):
            self._spares[type(item)].append(item)
        self.add(marks, placing)
        for item in set(old).difference(self.items):
            item.hide()
        changed = QRectF()
        if self._is_still:
            return changed
        for item in {*old, *self.items}:
            marks_before, room_before = rooms.get(item, (None, QRectF()))
            if item.marks is not marks_before or not item.isVisible():
                changed |= room_before | item.room
        return changed

    def add(self, marks: Sequence[Mark], placing: Placing) -> list[Any]:
        """Returns the items that show them."""
        count = len(self.items)
        for (kind, _), run in groupby(marks, _kind_of):
            own = list(run)
            item = self._spares[kind].pop() if self._spares[kind] else self._new(kind)
            if own != item.marks or placing is not item.placing:
                item.show_marks(own, placing)
            if item.zValue() != len(self.items):
                item.setZValue(len(self.items))
            if not item.isVisible():
                item.show()
            self.items.append(item)
        return self.items[count:]

    def _new(self, kind: type[MarkItem]) -> Any:
        item: Any = kind()
        item.is_still = self._is_still
        item.setFlag(QGraphicsItem.GraphicsItemFlag.ItemHasNoContents, self._is_still)
        self._view.addItem(item, ignoreBounds=True)
        return item
