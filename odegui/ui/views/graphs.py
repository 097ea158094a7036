"""Graphs against time, each with its own choice of quantities."""

from functools import partial

from PySide6.QtWidgets import QMenu, QToolButton

from odegui.model.runtime.track import Run
from odegui.problem import tr
from odegui.ui.drawing.chart import Chart, Curve
from odegui.ui.drawing.legend import LegendEntry
from odegui.ui.drawing.paint import DASHES
from odegui.ui.drawing.readings import Readings
from odegui.ui.state.document import Document
from odegui.ui.state.player import Player
from odegui.ui.tracks import pinned_tracks
from odegui.ui.views.view import Figure, View, axis_label, event_marks, time_label
from odegui.ui.widgets.controls import across, down, literal, scrolling, tool_button

_MOST_GRAPHS = 8


class Graph(Figure):
    def __init__(self, view: "GraphsView", title: str, names: list[str]) -> None:
        self.chooser = tool_button(tr("Show ▾"), role="flat", hint=tr("Choose the quantities of this graph"))
        super().__init__(view.player, title, self.chooser)
        self._view, self.names = view, names
        self._readings: Readings | None = None
        model = view.document.model
        self.menu = QMenu(self.chooser)
        for name in model.outputs:
            action = self.menu.addAction(literal(model.quantities[name].caption))
            action.setCheckable(True)
            action.setChecked(name in names)
            action.toggled.connect(partial(self._toggle, name))
        self.menu.addSeparator()
        self.menu.addAction(tr("Remove this graph"), partial(view.remove, self))
        self.chooser.setMenu(self.menu)
        self.chooser.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)

    def _toggle(self, name: str, shown: bool) -> None:
        self.names = [each for each in self.names if each != name] + [name] * shown
        self.title.setText("")  # it named the quantities that the model chose
        self._view.invalidate()

    def refresh(self, run: Run, is_last: bool) -> None:
        times, quantities = run.plot_times, [run.model.quantities[name] for name in self.names]
        dashes = [DASHES[index % len(DASHES)] for index in range(len(quantities))]
        styles = list(zip(quantities, dashes, strict=True))
        self._readings = Readings(run, self.names)
        brief = bool(self.title.text()) and len(quantities) > 1
        ghosts = [
            Curve(at, pin.track.curves[each.name], pin.colour, dash, None if index else at, is_ghost=True)
            for pin in pinned_tracks(self._view.document)
            for index, (each, dash) in enumerate(styles)
            for at in [pin.track.plot_times]
        ]
        chart = Chart(
            [*ghosts, *(Curve(times, run.curves[each.name], each.colour, dash, times) for each, dash in styles)],
            event_marks(run, run.event_times, run.sample(run.event_times)[self.names[0]]) if self.names else [],
            x_label=time_label(run.model) if is_last else "",
            y_label=axis_label(run.model, self.names),
            x_range=(run.t_start, self._view.document.t_last),
            numbered=(self._view.is_brief or self is self._view.graphs[0]) and len(run.event_times) <= 60,
        )
        keys = [
            LegendEntry(each.symbol if brief else each.caption, each.colour, dash, widest_value=widest)
            for (each, dash), widest in zip(styles, self._readings.widest(), strict=True)
        ]
        self.show_chart(chart, keys or [LegendEntry(tr("Choose a quantity to show."))])

    def follow(self, t: float) -> None:
        if self._readings and self.names:
            self.legend.set_values(self._readings.texts(t))


class GraphsView(View):
    def __init__(self, document: Document, player: Player) -> None:
        super().__init__(document, player)
        self.graphs: list[Graph] = []
        document.pins_changed.connect(self.invalidate)
        self._column = down(gap=0.2)
        self.add_button = tool_button(tr("+ Add a graph"), self._add_another, "flat")
        scroller = scrolling(self._column)
        self.setLayout(down(scroller, across(self.add_button, None), gap=0, grow=scroller))
        self.details = [self.add_button]
        document.view_changed.connect(self.invalidate)
        for title, names in document.graphs:
            self._add(title, names)

    def _add(self, title: str, names: list[str]) -> None:
        self.graphs.append(Graph(self, title, names))
        self._column.addWidget(self.graphs[-1], 1)
        self.invalidate()

    def _add_another(self) -> None:
        shown = {name for graph in self.graphs for name in graph.names}
        outputs = self.document.model.outputs
        self._add("", [next((name for name in outputs if name not in shown), outputs[0])])

    def remove(self, graph: Graph) -> None:
        self.graphs.remove(graph)
        graph.hide()
        graph.deleteLater()
        self.invalidate()

    def refresh(self, run: Run) -> None:
        self.add_button.setEnabled(len(self.graphs) < _MOST_GRAPHS)
        self.document.graphs = [(graph.title.text(), graph.names) for graph in self.graphs]
        for index, graph in enumerate(self.graphs):
            graph.chooser.setVisible(not self.is_brief)
            graph.title.setVisible(bool(graph.title.text()) and not self.is_brief)
            graph.setVisible(not self.is_brief or index == self.document.graph)
            if not graph.isHidden():
                graph.refresh(run, self.is_brief or graph is self.graphs[-1])

    def follow(self, t: float) -> None:
        for graph in self.graphs:
            graph.follow(t)
