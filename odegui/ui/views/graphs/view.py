"""Graphs against time or as spectra, each with its own choice of quantities."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QMenu, QToolButton

from odegui.measures.settling import response_of
from odegui.problem import Problem, tr
from odegui.setup.data.matching import matched_in
from odegui.setup.field_kinds import Field
from odegui.tools.graphs.options import GraphsOptions
from odegui.tools.graphs.spectra import SPECTRA, spectrum_graphs
from odegui.tools.option_fields import data_fields
from odegui.ui.drawing.chart import Chart
from odegui.ui.drawing.figure import Figure
from odegui.ui.drawing.measurements import residual_chart
from odegui.ui.drawing.run_charts import graph_chart
from odegui.ui.drawing.spectrum_chart import spectrum_chart
from odegui.ui.drawing.step_figures import with_figures, with_remark
from odegui.ui.state.document import Document
from odegui.ui.state.player import Player
from odegui.ui.state.tasks import discard
from odegui.ui.views.graphs.fit_panel import FitPanel
from odegui.ui.views.view import PageKey, View
from odegui.ui.widgets.controls import across, add_switch, down, menu_button, scrolling, tool_button
from odegui.ui.widgets.theme import look
from odegui.ui.widgets.tiles import Tiles
from odegui.viewing.shown import Shown
from odegui.viewing.view_state import own_graphs

_MOST_ADDED = 8


def _is_measured(document: Document) -> bool:
    matched = matched_in(document.model)
    return bool(matched and matched.compared and document.view.shows_measurements)


class GraphsView(View[GraphsOptions]):
    options_kind = GraphsOptions
    analyses = (SPECTRA,)

    @staticmethod
    def title() -> str:
        return tr("Graphs")

    @classmethod
    def pages(cls, document: Document) -> Mapping[PageKey, str]:
        quantities, titles = document.model.quantities, own_graphs(document.model)

        def title(names: tuple[str, ...]) -> str:
            if len(names) == 1:
                return titles.get(names) or quantities[names[0]].caption
            return titles.get(names) or ", ".join(quantities[name].symbol for name in names) or tr("Graph")

        graphs = document.view.graphs_in(document.model)
        pages: dict[PageKey, str] = {number: title(names) for number, names in enumerate(graphs, start=1)}
        for index in spectrum_graphs(document.view, document.model):
            pages[index + 1] = tr("Spectrum: {name}", name=pages[index + 1])
        if _is_measured(document):
            pages = {"fit": tr("Fit and residuals"), **pages}
        return pages | {"all": tr("All graphs")} if len(graphs) > 1 else pages

    @staticmethod
    def form_fields(document: Document) -> Mapping[str, Sequence[Field]]:
        is_shown = matched_in(document.model) and document.view.shows_measurements
        return {tr("Measurements"): data_fields(document.model)} if is_shown else {}

    def __init__(self, player: Player, is_presented: bool) -> None:
        super().__init__(player, is_presented)
        self.choosers: list[QToolButton] = []
        self._column = Tiles(gap=0.2)
        scroller = scrolling(self._column)
        self.fit_panel = FitPanel(self.document)
        hint = tr("Match the columns, or remove it")
        self.table_button = tool_button(tr("Table…"), self.document.requests.table.emit, "flat", hint)
        self.residuals: Figure | None = None
        buttons = across(None, self.table_button)
        self.setLayout(down(self.fit_panel, scroller, buttons, gap=0, grow=scroller))

    def show_options(self) -> None:
        has_table = self.document.model.file.data is not None
        is_shown = has_table and self.document.view.shows_measurements
        self.fit_panel.setVisible(is_shown and (not self.is_presented or self.page == "fit"))
        self.table_button.setVisible(has_table and not self.is_presented)
        if is_shown:
            self.fit_panel.show_options()

    @property
    def graphs(self) -> list[tuple[str, ...]]:
        return self.document.view.graphs_in(self.document.model)

    def _set_graphs(self, graphs: Sequence[tuple[str, ...]]) -> None:
        self.document.look(replace(self.document.view, graphs=tuple(graphs)))

    def _add_graph(self) -> None:
        shown, outputs = {name for names in self.graphs for name in names}, self.document.model.outputs
        self._set_graphs([*self.graphs, (next((name for name in outputs if name not in shown), outputs[0]),)])

    def _marked(self, key: str) -> set[int]:
        """The indices of the graphs that a choice lists. It counts them from 1."""
        numbers = getattr(self.options, key)
        return {index for index in range(len(self.graphs)) if index + 1 in numbers}

    def _mark(self, key: str, index: int, is_on: bool) -> None:
        marked = self._marked(key) | {index} if is_on else self._marked(key) - {index}
        self.choose(**{key: [each + 1 for each in sorted(marked)]})
        self.turn_to(self.figures[index])

    def _remove_graph(self, index: int) -> None:
        view, graphs = self.document.view, tuple(names for place, names in enumerate(self.graphs) if place != index)
        for key in ("spectra", "figures"):
            if marked := self._marked(key):
                view = view.with_choice(self.name, key, tuple(n + (n < index) for n in sorted(marked - {index})))
        self.document.look(replace(view, graphs=graphs))

    def _switch(self, index: int, name: str, is_on: bool) -> None:
        graphs = self.graphs
        graphs[index] = (*graphs[index], name) if is_on else tuple(each for each in graphs[index] if each != name)
        self._set_graphs(graphs)
        self.turn_to(self.figures[index])

    def _fill_chooser(self, index: int, menu: QMenu) -> None:
        model, names = self.document.model, self.graphs[index]
        if names and not model.is_map:
            for key, text in (("spectra", tr("As a spectrum")), ("figures", tr("Overshoot and settling time"))):
                add_switch(menu, text, index in self._marked(key), partial(self._mark, key, index))
            menu.addSeparator()
        for name in model.outputs:
            add_switch(menu, model.quantities[name].caption, name in names, partial(self._switch, index, name))
        menu.addSeparator()
        if model.file.data is None:
            menu.addAction(tr("Add measurements…"), self.document.requests.new_table.emit)
        if len(self.graphs) < _MOST_ADDED:
            menu.addAction(tr("Add a graph"), self._add_graph)
        if len(self.graphs) > 1:
            menu.addAction(tr("Remove this graph"), partial(self._remove_graph, index))

    def _make_figures(self, count: int) -> None:
        """The residuals have the last one."""
        if self.residuals and (len(self.choosers) != count or not _is_measured(self.document)):
            discard(self.figures.pop())
            self.residuals = None
        while len(self.choosers) > count:
            self.choosers.pop()
            discard(self.figures.pop())
        for index in range(len(self.choosers), count):
            fill, hint = partial(self._fill_chooser, index), tr("Choose the quantities of this graph")
            self.choosers.append(menu_button(tr("Show ▾"), fill, "quiet", hint))
            self._column.addWidget(self.figure("", self.choosers[-1]))
        if self.residuals is None and _is_measured(self.document):
            self.residuals = self.figure(name=tr("Residuals"))
            self._column.addWidget(self.residuals)
        self.details = list(self.choosers)
        self.page_parts = {number: [figure] for number, figure in enumerate(self.figures[:count], start=1)}
        self.page_parts["all"] = list(self.figures)
        if self.residuals and (matched := matched_in(self.document.model)):
            measured = {each.name for each in matched.compared}
            own = [figure for figure, names in zip(self.figures, self.graphs, strict=False) if measured & set(names)]
            if self.is_presented:
                for figure in (*own, self.residuals):  # The fit's words need room above them.
                    figure.plot.setMinimumHeight(look.px(3))
            self.page_parts["fit"] = [*own[:2], self.residuals]

    def refresh(self, shown: Shown) -> None:
        graphs, titles = self.graphs, own_graphs(self.document.model)
        as_spectra = spectrum_graphs(self.document.view, self.document.model)
        self._make_figures(len(graphs))
        for index, (figure, names) in enumerate(zip(self.figures, graphs, strict=False)):
            title = titles.get(names, "")
            figure.set_title(title)
            if index in as_spectra:
                figure.show_chart(self._spectrum_chart(names))
                continue
            chart = graph_chart(shown, names)
            chart = self._with_figures(chart, shown, names) if names and index in self._marked("figures") else chart
            y = replace(chart.y, name=shown.run.model.quantities[names[0]].caption) if len(names) == 1 else chart.y
            is_first, names_x = index == 0 or self.is_presented, not chart.x.unit
            figure.show_chart(replace(chart, y=y, numbered=is_first, names_x=names_x, names_y=False))
        if self.residuals:
            chart = residual_chart(shown)
            self.residuals.show_chart(replace(chart, names_x=not chart.x.unit, names_y=False))

    def _with_figures(self, chart: Chart, shown: Shown, names: tuple[str, ...]) -> Chart:
        """Those of the first quantity. The second, if there is one, is what it should reach."""
        run, wanted = shown.run, names[1] if len(names) > 1 else None
        quantity = run.model.quantities[names[0]]
        try:
            response = response_of(run, names[0], wanted).times(quantity.factor)
        except Problem as problem:
            return with_remark(chart, problem.message)
        return with_figures(chart, response, run.t_end, run.model.file.time_unit, quantity.colour)

    def _spectrum_chart(self, names: tuple[str, ...]) -> Chart:
        spectra = self.answer(SPECTRA)
        is_ready = spectra is not None and {*spectra.by_name, *spectra.too_fast} >= set(names)
        return spectrum_chart(self.document.model, names, spectra) if spectra and is_ready else Chart()
