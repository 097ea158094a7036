"""A pyqtgraph view whose still picture is kept, so that a frame costs only what moves."""

from collections.abc import Callable

import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QGraphicsView

from odegui.ui.drawing.paint import Lens, blank_picture, pen
from odegui.ui.widgets.theme import look


class Canvas(pg.GraphicsView):  # type: ignore[misc]
    def __init__(self, box: pg.ViewBox) -> None:
        super().__init__(background=None)
        self.box = box
        self.dimmed = False
        self.viewport().setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAcceptDrops(False)  # a dropped file is the window's
        self._still: QPixmap | None = None
        self._backdrop: QPixmap | None = None
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._lens: Lens | None = None
        for signal in (box.sigRangeChanged, box.sigResized, look.changed):
            signal.connect(self.redraw_all)

    def lens(self) -> Lens:
        if self._lens is None or self._still is None:
            (left, right), (bottom, top) = self.box.viewRange()
            area = self.box.mapRectToScene(self.box.rect())
            self._lens = Lens(QRectF(area), (float(left), float(right)), (float(bottom), float(top)))
        return self._lens

    def redraw_all(self) -> None:
        self._backdrop = None
        self.redraw()

    def redraw(self) -> None:
        self._still = None
        self.next_frame()

    def add_to_still(self, paint: Callable[[QPainter, Lens], None]) -> None:
        """Paint onto the kept picture. `paint_still` must paint the same, for when that is made anew."""
        if self._still is not None:
            self._paint_onto(self._still, paint, self.lens())
        self.next_frame()

    def next_frame(self) -> None:
        self.viewport().update()

    def set_dimmed(self, dimmed: bool) -> None:
        if dimmed != self.dimmed:
            self.dimmed = dimmed
            self.next_frame()

    def paint_still(self, painter: QPainter, lens: Lens) -> None:
        raise NotImplementedError

    def paint_moving(self, painter: QPainter, lens: Lens) -> None:
        raise NotImplementedError

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        self._still = self._backdrop = None
        super().resizeEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._still is None:
            self.scene().prepareForPaint()
            self._still = self._still_picture()
        lens = self.lens()
        with QPainter(self.viewport()) as painter:
            painter.drawPixmap(0, 0, self._still)
            if not lens.area.isEmpty():
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                self.paint_moving(painter, lens)
            if self.dimmed:
                painter.setClipping(False)
                painter.fillRect(self.rect(), look.colour("card", 0.55))
            self.paint_on_top(painter, lens)
            if self.hasFocus():
                painter.setClipping(False)
                painter.setPen(pen(look.colour("accent"), 4))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRect(self.rect())

    def whole_height(self, width: int) -> int:
        return int(self.height())

    def paint_whole(self, painter: QPainter, width: int) -> None:
        """For an export: line by line, and not from the kept pictures."""
        self.scene().prepareForPaint()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for paint in (self.paint_backdrop, self.paint_still, self.paint_moving, self.paint_on_top):
            painter.save()
            painter.setClipRect(self.rect())
            paint(painter, self.lens())
            painter.restore()

    def paint_on_top(self, painter: QPainter, lens: Lens) -> None:
        """What is not dimmed with the rest."""

    def paint_backdrop(self, painter: QPainter, lens: Lens) -> None:
        """What depends on the ranges alone, such as axes. It is kept even longer than the still picture."""
        raise NotImplementedError

    def _still_picture(self) -> QPixmap:
        lens = self.lens()
        if self._backdrop is None:
            self._backdrop = blank_picture(self.viewport(), look.colour("card"))
            self._paint_onto(self._backdrop, self.paint_backdrop, lens)
        picture = self._backdrop.copy()
        self._paint_onto(picture, self.paint_still, lens)
        return picture

    @staticmethod
    def _paint_onto(picture: QPixmap, paint: Callable[[QPainter, Lens], None], lens: Lens) -> None:
        if not lens.area.isEmpty():
            with QPainter(picture) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                paint(painter, lens)
