"""The pictures: their items, two fingers, a backdrop, and the timeline as a screen reader finds it."""

from collections.abc import Iterator

import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QAccessible, QNativeGestureEvent, QPointingDevice
from PySide6.QtWidgets import QApplication

from odegui.ui.self_test.visit import Check, Visit, require


class Drawing(Visit):
    def checks(self) -> Iterator[Check]:
        yield "the orbit in space, as pyqtgraph's items", self._items
        yield "a pinch", self._pinch
        yield "the timeline as a slider", self._timeline

    def _items(self) -> None:
        self.window.show_model("orbit")
        self.settle()
        self.page.document.use_preset(-1, as_lesson=True)
        self.page.player.hold(True)
        self.settle()
        stage, graph = self.page.stage_card.stage, self.page.tabs.shown_figures()[0].plot
        picture = stage.grab().toImage()
        require(picture.pixelColor(picture.width() // 2, 20).lightness() < 128, "space is not dark")
        graph.grab()
        for view in (stage, graph):
            kinds = pg.PlotCurveItem, pg.ScatterPlotItem
            require(
                all(any(isinstance(it, kind) for it in view.scene().items()) for kind in kinds), "an item is missing"
            )

    def _pinch(self) -> None:
        stage, fingers = self.page.stage_card.stage, QPointingDevice.primaryPointingDevice()
        before, at = stage.lens().scale, stage.lens().clear.center()
        pinch = QNativeGestureEvent(Qt.NativeGestureType.ZoomNativeGesture, fingers, 2, at, at, at, 1.0, QPointF())
        QApplication.sendEvent(stage.viewport(), pinch)
        require(abs(stage.lens().scale / before - 2) < 0.01, "the stage does not follow the fingers")
        stage.fit()

    def _timeline(self) -> None:
        self.page.player.seek(3.5)
        self.page.player.hold(False)
        told = QAccessible.queryAccessibleInterface(self.page.transport.timeline)
        require(told.role() == QAccessible.Role.Slider, "the timeline has no role")
        require(told.valueInterface().currentValue() == 50, "the timeline tells another time")
