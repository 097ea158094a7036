"""The nonlinear model against the linear ones, as curves and as errors."""

import math
from functools import partial

import numpy as np
from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QAbstractItemView

from odegui.lab.analyses.orders import POINT, point_of
from odegui.lab.results import Compared
from odegui.linear.options import TRACKS
from odegui.model.model import Model
from odegui.model.runtime.track import Run
from odegui.problem import tr
from odegui.ui.drawing.chart import Chart, Curve
from odegui.ui.drawing.paint import line_icon
from odegui.ui.drawing.plot import Plot
from odegui.ui.panels.linear_form import threshold_field
from odegui.ui.panels.rows import NumberRow
from odegui.ui.state.document import Document
from odegui.ui.state.player import Player
from odegui.ui.tracks import linear_looks, linear_tracks
from odegui.ui.views.view import View, axis_label, time_label
from odegui.ui.widgets.controls import Choice, across, check_box, down, label, scrolling, wrapping
from odegui.ui.widgets.numbers import short, size_of, with_unit
from odegui.ui.widgets.table_view import TableView
from odegui.ui.widgets.theme import look


def error_names(model: Model) -> dict[str, tuple[str, str]]:
    """What an error can be measured in: its caption and unit, by name."""
    point, quantities = point_of(model), model.quantities
    whole = {POINT: (tr("Tip position") if model.path else tr("Position"), quantities[point[0]].unit)} if point else {}
    return whole | {name: (quantities[name].caption, quantities[name].unit) for name in model.outputs}


class CurvesPage(View):
    def __init__(self, document: Document, player: Player) -> None:
        super().__init__(document, player)
        model = document.model
        self._errors = error_names(model)
        self.name, self.error_name = model.states[0], next(iter(self._errors))
        self.switches = {key: check_box(text) for key, (text, _, _) in linear_looks().items()}
        for key, switch in self.switches.items():
            switch.setIconSize(QSize(look.px(1.8), look.px(0.9)))
            switch.clicked.connect(partial(self._switch, key))
        outputs = [(model.quantities[name].caption, name) for name in model.outputs]
        self.quantity = Choice(tr("Quantity"), outputs, self._choose)
        self.measure = Choice(tr("Error in"), [(text, name) for name, (text, _) in self._errors.items()], self._measure)
        self.threshold = NumberRow(document, threshold_field(), compact=True)
        self.curves, self.errors = Plot(player, tr("Curves")), Plot(player, tr("Error"))
        self.table = TableView(tr("Largest errors"))
        self.table.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.table.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        show, measure = label(tr("Show"), "heading"), label(tr("Error in"), "heading")
        column = down(
            wrapping(*self.switches.values(), gap=0.6), across(show, self.quantity, grow=self.quantity), gap=0.25
        )
        column.addWidget(self.curves, 1)
        column.addLayout(across(measure, self.measure, grow=self.measure))
        column.addWidget(self.errors, 1)
        column.addLayout(across(self.threshold, self.threshold.message, None))
        column.addWidget(self.table)
        self.setLayout(down(scrolling(column)))
        self.details = [show, self.quantity, self.curves, self.threshold, self.table]
        for signal in (document.linear.changed, player.future_toggled):
            signal.connect(self.invalidate)
        for signal in (document.setup_changed, look.changed):
            signal.connect(self._show_options)
        self._show_options()

    def _switch(self, key: str) -> None:
        show = tuple(each for each in TRACKS if self.switches[each].isChecked())
        self.document.edit(f"show {key}", lambda setup: setup.with_linear(show=show))

    def _choose(self, name: object) -> None:
        self.name = str(name)
        self.error_name = self.error_name if self.error_name == POINT else self.name
        self.invalidate()

    def _measure(self, name: object) -> None:
        self.error_name = str(name)
        self.invalidate()

    def _show_options(self) -> None:
        self.threshold.refresh()
        if self.document.dragging:
            return
        for key, (_, colour, dash) in linear_looks().items():
            self.switches[key].setChecked(key in self.document.setup.linear.show)
            self.switches[key].setIcon(line_icon(colour, dash))

    def refresh(self, run: Run) -> None:
        self.quantity.show_value(self.name)
        self.measure.show_value(self.error_name)
        compared, tracks, model = self.document.linear.result, linear_tracks(self.document), run.model
        self._fill_table(compared)
        if compared is None:
            for plot in (self.curves, self.errors):
                plot.show_chart(Chart())
            return
        options, span = compared.comparison.options, (run.t_start, float(compared.comparison.snapshots.t[-1]))
        shown = [each for key, each in tracks.items() if key in options.show]
        values = [each.track.curves[self.name] for each in shown]
        room = 3 * size_of(values[0] - values[0][0]) if shown else 0  # a model that runs away is let go
        curves = [
            Curve(times, y, each.colour, each.dash, times, is_aside=size_of(y - y[0]) > room)
            for each, y in zip(shown, values, strict=True)
            for times in [each.track.plot_times]
        ]
        self.curves.show_chart(Chart(curves, y_label=axis_label(model, [self.name]), x_range=span))
        least = min([options.threshold, *(size_of(gaps[self.error_name]) for _, gaps in compared.errors.values())])
        floor = 1e-3 * max(least, 1e-5 * options.threshold)
        errors = [
            Curve(times, np.maximum(np.abs(gaps[self.error_name]), floor), tracks[key].colour, tracks[key].dash, times)
            for key, (times, gaps) in compared.errors.items()
        ]
        y_label = with_unit(tr("Error"), self._errors[self.error_name][1])
        self.errors.show_chart(
            Chart(errors, (), time_label(model), y_label, span, logarithmic=True, level=options.threshold)
        )

    def follow(self, t: float) -> None:
        if self.player.hides_future:
            self._fill_table(self.document.linear.result)

    def _fill_table(self, compared: Compared | None) -> None:
        rows, unit, time_unit = [], self._errors[self.error_name][1], self.document.model.file.time_unit
        for key, (times, gaps) in compared.errors.items() if compared else ():
            sizes = np.abs(gaps[self.error_name][times <= self.player.horizon])
            limit = self.document.setup.linear.threshold
            past = np.flatnonzero(sizes > limit)
            pair = slice(max(past[0] - 1, 0), past[0] + 1) if len(past) else None
            when = (
                f"t = {short(float(np.interp(limit, sizes[pair], times[pair])), 3)} {time_unit}"
                if pair
                else tr("never")
                if self.player.horizon == math.inf
                else tr("not yet")
            )
            rows.append([linear_looks()[key][0], f"{short(size_of(sizes), 2)} {unit}".strip(), when.strip()])
        self.table.fill([tr("Model"), tr("Largest"), tr("Past the threshold")], len(rows), rows.__getitem__)
        self.table.fit_rows(len(TRACKS))
