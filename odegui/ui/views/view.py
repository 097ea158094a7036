"""What every view shares: it redraws from the document, but only while it can be seen."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from odegui.model.model import Model
from odegui.model.runtime.track import Run
from odegui.solve.system import Array
from odegui.ui.drawing.canvas import Canvas
from odegui.ui.drawing.chart import Chart, Marks
from odegui.ui.drawing.legend import Legend, LegendEntry
from odegui.ui.drawing.paint import event_style
from odegui.ui.drawing.plot import Plot
from odegui.ui.state.document import Document
from odegui.ui.state.player import Player
from odegui.ui.widgets.controls import Part, across, down, label
from odegui.ui.widgets.numbers import with_unit

_DRAG_REFRESH_MS = 55


class View(QWidget):
    def __init__(self, document: Document, player: Player) -> None:
        super().__init__()
        self.document, self.player = document, player
        self.details: list[QWidget] = []
        """The parts that a presentation leaves out."""
        self.is_brief = False
        self._stale = True
        self._rest = QTimer(self, interval=_DRAG_REFRESH_MS, singleShot=True)
        self._rest.timeout.connect(self._catch_up)
        self._drawn_run: Run | None = None
        document.live.changed.connect(self._run_changed)
        document.setup_changed.connect(self._dim)
        player.readable.connect(self._moved)

    def refresh(self, run: Run) -> None:
        raise NotImplementedError

    def be_brief(self) -> None:
        """Leave out the details, for a presentation."""
        self.is_brief = True
        for widget in self.details:
            widget.hide()

    def follow(self, t: float) -> None:
        """Called as time moves, for the readings."""

    def invalidate(self) -> None:
        """During a drag the stage goes first, and a view is redrawn only so often."""
        self._stale = True
        if self.isVisible() and (run := self.document.run):
            if self.document.dragging and self._rest.isActive():
                return
            self._stale, self._drawn_run = False, run
            if self.document.dragging:
                self._rest.start()
            self.refresh(run)
            self.follow(self.player.t)

    def _run_changed(self) -> None:
        if self.document.run is not self._drawn_run:
            self.invalidate()

    def _catch_up(self) -> None:
        if self._stale:
            self.invalidate()

    def showEvent(self, event: QShowEvent) -> None:
        self._catch_up()
        self._moved()
        self._dim()

    def _moved(self) -> None:
        if self.isVisible() and not self._stale:
            self.follow(self.player.t)

    def _dim(self) -> None:
        for canvas in self.findChildren(Canvas):
            canvas.set_dimmed(self.document.complaint is not None)


class Figure(QWidget):
    """A plot under its title and legend."""

    def __init__(self, player: Player, title: str, *tools: Part) -> None:
        super().__init__()
        self.title, self.legend, self.plot = label(title, "heading"), Legend(), Plot(player, title)
        heading = across(self.title, self.legend, *tools, gap=0.6, grow=self.legend)
        self.setLayout(down(heading, self.plot, gap=0, grow=self.plot))
        self.title.setVisible(bool(title))

    def show_chart(self, chart: Chart, keys: Sequence[LegendEntry] = ()) -> None:
        self.legend.set_entries(keys)
        self.plot.show_chart(chart)


def time_label(model: Model) -> str:
    return with_unit("t", model.file.time_unit)


def axis_label(model: Model, names: Sequence[str]) -> str:
    quantities = [model.quantities[name] for name in names]
    units = ", ".join(dict.fromkeys(quantity.unit for quantity in quantities if quantity.unit))
    symbols = ", ".join(quantity.symbol for quantity in quantities)
    return with_unit(symbols, units) if len(symbols) + len(units) <= 12 or not units else units


def event_marks(run: Run, x: Array, y: Array) -> list[Marks]:
    """`x` and `y` have an entry for each of the run's events."""
    kinds = np.array([firing.event for firing in run.solution.firings])
    groups = [(kind, np.flatnonzero(kinds == kind)) for kind in np.unique(kinds).tolist()]
    return [Marks(x[numbers], y[numbers], numbers, *event_style(kind)) for kind, numbers in groups]
