"""Keep a plot where it is from a click in it until the pointer leaves it.

A click changes the run, and with it the sentences, tables and legends round the plot. If they took their room at
once, the next click would land on other values than the one aimed at.
"""

from collections.abc import Iterator

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QLayout, QWidget

_RELEASING = {QEvent.Type.Leave, QEvent.Type.Hide, QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress}


def _widgets_in(layout: QLayout) -> Iterator[QWidget]:
    for item in filter(None, map(layout.itemAt, range(layout.count()))):
        if widget := item.widget():
            yield widget
        elif inner := item.layout():
            yield from _widgets_in(inner)


class Stillness(QObject):
    def __init__(self, plot: QWidget, view: QWidget) -> None:
        """It stops the layouts between the plot and the view that holds it."""
        super().__init__(plot)
        self._plot, self._view = plot, view
        self._stopped: list[QLayout] = []
        for widget in (plot, *plot.findChildren(QWidget)):
            widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if watched is self._view:
            if kind == QEvent.Type.Resize:
                self._release()
        elif kind == QEvent.Type.MouseButtonPress and not self._stopped:
            self._hold()
        elif kind in _RELEASING and self._stopped:
            self._release()
        return False

    def _hold(self) -> None:
        self._view.installEventFilter(self)
        holder = self._plot
        while holder is not self._view and (parent := holder.parentWidget()):
            holder = parent
            if layout := holder.layout():
                layout.setEnabled(False)
                self._stopped.append(layout)
                for widget in _widgets_in(layout):
                    if widget.isHidden():  # If it is shown meanwhile, it must not cover the plot.
                        widget.move(holder.rect().bottomRight() * 2)

    def _release(self) -> None:
        self._view.removeEventFilter(self)
        while self._stopped:
            layout = self._stopped.pop()
            layout.setEnabled(True)
            layout.invalidate()
            layout.activate()
