"""A pyqtgraph view that paints its still items once and keeps them, so that a frame costs only what moves."""

from collections.abc import Mapping, Sequence
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtWidgets import QGraphicsScene, QSizePolicy, QStyleOptionGraphicsItem, QWidget

from odegui.ui.plot.box import Box
from odegui.ui.plot.items import sharpness_of
from odegui.ui.plot.lens import Lens, Scale
from odegui.ui.plot.marks import Mark
from odegui.ui.widgets.theme import look

Drawing = Mapping[Box, Sequence[Mark]]
"""The marks in each box, with the hindmost box first."""

# That cleanup is for named views, of which there are none, and with PySide 6.8 it prints a warning.
pg.setConfigOption("exitCleanup", False)


class Board(pg.GraphicsView):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(background=None)
        self._boxes: dict[str, Box] = {}
        self._in_order: list[Box] = []
        self._kept, self._is_kept = QPixmap(), False
        self.is_fleeting = False
        """Whether its still items are about to be replaced, so that they are painted in haste and not kept."""
        self.main = self.box("main")
        self.setCacheMode(self.CacheModeFlag.CacheNone)
        self.setViewportUpdateMode(self.ViewportUpdateMode.NoViewportUpdate)  # Its layers know what has changed.
        self.scene().setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.setInteractive(False)
        self.setAcceptDrops(False)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.viewport().setAutoFillBackground(False)

    def sizeHint(self) -> QSize:
        return QSize(self.minimumSize())

    def box(self, name: str) -> Box:
        if name not in self._boxes:
            self._boxes[name] = Box()
            self.addItem(self._boxes[name])
        return self._boxes[name]

    @property
    def cover(self) -> Box:
        """The box that lies over all the others, from edge to edge."""
        return self.whole_box("cover")

    def whole_box(self, name: str) -> Box:
        box = self.box(name)
        if box.lens.area != (whole := QRectF(self.rect())):
            box.show_lens(Lens(whole, Scale.of((0, whole.width())), Scale.of((0, whole.height()))), clips=False)
        return box

    def show_still(self, drawing: Drawing) -> None:
        self._in_order, self._is_kept = list(drawing), False
        for box in self._boxes.values():
            box.still.show(drawing.get(box, ()), box.placing)

    def add_still(self, drawing: Drawing) -> None:
        """Only these marks are painted, over what has been kept."""
        for box, marks in drawing.items():
            items = box.still.add(marks, box.placing)
            if self._is_kept and items:
                with QPainter(self._kept) as painter:
                    self._paint_items(painter, items, box, self.viewport())

    def show_moving(self, drawing: Drawing) -> QRectF:
        """Returns the pixels that have changed."""
        changed = QRectF()
        for depth, box in enumerate(drawing):
            if box.zValue() != depth:
                box.setZValue(depth)
        for box in self._boxes.values():
            changed |= box.moving.show(drawing.get(box, ()), box.placing)
        return changed & QRectF(self.rect())

    def drawBackground(self, painter: QPainter, exposed: QRectF) -> None:
        self._paint_background(painter, self.viewport())

    def paint_onto(self, painter: QPainter) -> None:
        """All of it, which needs no screen."""
        whole = QRectF(self.rect())
        self._paint_background(painter, None)
        self.scene().render(painter, whole, whole)

    def _paint_background(self, painter: QPainter, screen: QWidget | None) -> None:
        if not (sharpness := sharpness_of(painter)):
            self._paint_still(painter, screen)
            return
        if self.is_fleeting:
            painter.fillRect(self.rect(), look.colour("card"))
            self._paint_still(painter, screen)
            return
        if (self._kept.size(), self._kept.devicePixelRatio()) != (self.size() * sharpness, sharpness):
            self._kept, self._is_kept = QPixmap(self.size() * sharpness), False
            self._kept.setDevicePixelRatio(sharpness)
        if not self._is_kept:
            self._is_kept = True
            self._kept.fill(look.colour("card"))
            with QPainter(self._kept) as own:
                self._paint_still(own, screen)
        painter.drawPixmap(0, 0, self._kept)

    def _paint_still(self, painter: QPainter, screen: QWidget | None) -> None:
        for box in self._in_order:
            self._paint_items(painter, [*(box.axes if box.has_axes else ()), *box.still.items], box, screen)

    def _paint_items(self, painter: QPainter, items: Sequence[Any], box: Box, screen: QWidget | None) -> None:
        option = QStyleOptionGraphicsItem()
        painter.save()
        if box.clips:
            painter.setClipRect(box.lens.area, Qt.ClipOperation.IntersectClip)
        for item in items:
            if item.boundingRect().isNull():  # As a scene does, it asks before it paints.
                continue
            item.is_fleeting = self.is_fleeting
            painter.save()
            painter.setTransform(item.sceneTransform(), True)
            item.paint(painter, option, screen)
            painter.restore()
        painter.restore()
