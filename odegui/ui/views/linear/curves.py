"""The nonlinear model against the linear ones, as curves and as errors."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QSize
from PySide6.QtWidgets import QWidget

from odegui.lab.analyses.comparison import POINT, Compared, gap_at, point_of, track_looks
from odegui.lab.fields.linear import threshold_field
from odegui.lab.shown import Moment
from odegui.linear.options import TRACKS
from odegui.model.language.tokens import plain_name
from odegui.model.model import Model
from odegui.numbers import short, size_of
from odegui.problem import tr
from odegui.solve.system import Array
from odegui.ui.drawing.chart import Chart, Curve, Named, sampled, time_chart, time_curve, track_curve
from odegui.ui.drawing.legend import LegendEntry
from odegui.ui.drawing.paint import line_icon
from odegui.ui.drawing.run_charts import axis_name
from odegui.ui.panels.rows import NumberRow
from odegui.ui.views.choices import quantity_names
from odegui.ui.views.view import View
from odegui.ui.widgets.controls import across, boxed, check_box, down, label, scrolling, wrapping
from odegui.ui.widgets.table_view import TableView
from odegui.ui.widgets.theme import look

_MOST_SNAPSHOT_DOTS = 200


def error_names(model: Model) -> dict[str, str]:
    """What an error can be measured in."""
    point = {POINT: tr("Tip position") if model.path else tr("Position")} if point_of(model) else {}
    return point | quantity_names(model)


def _curve_names(model: Model) -> dict[str, str]:
    """What the first graph can show: the quantities that the model wants together, or any one."""
    names = [plain_name(name) for name in model.file.linear.curves]
    together = {",".join(names): ", ".join(model.quantities[name].symbol for name in names)} if names else {}
    return together | quantity_names(model)


def error_unit(model: Model, name: str) -> str:
    return model.quantities[point_of(model)[0] if name == POINT else name].unit


class CurvesPage(QWidget):
    def __init__(self, view: View) -> None:
        super().__init__()
        self._view, self._document = view, view.document
        self._rows: list[list[str]] = []
        self.switches = {key: check_box(text) for key, (text, _, _) in track_looks().items()}
        for key, switch in self.switches.items():
            switch.setIconSize(QSize(look.px(1.8), look.px(0.9)))
            switch.clicked.connect(partial(self._switch, key))
        self.quantity = view.picker("quantity", tr("Quantity"), _curve_names)
        self.measure = view.picker("error_in", tr("Error in"), error_names, self._usual_measure)
        self.threshold = NumberRow(view.document, threshold_field(), "compact")
        self.curves, self.errors = view.figure(name=tr("Curves")), view.figure(name=tr("Error"))
        self.table = TableView(tr("Largest errors"))
        self.table.be_read_only()
        self.table.fit_rows(len(TRACKS))
        column = down(switches := wrapping(*self.switches.values(), gap=0.6), gap=0.25)
        view.details.append(switches)
        for title, picker, figure in (
            (tr("Show"), self.quantity, self.curves),
            (tr("Error in"), self.measure, self.errors),
        ):
            row = boxed(across(label(title, "heading"), picker, grow=picker))
            figure.set_controls(row, are_shown=not view.is_presented)
            view.details.append(row)
            picker.activated.connect(lambda _, figure=figure: view.turn_to(figure))
            column.addWidget(figure, 1)
        summary = boxed(down(across(self.threshold, None), self.threshold.message, self.table, None, gap=0.25))
        column.addWidget(summary)
        self.setLayout(down(scrolling(column)))
        view.page_parts |= {"error": [self.errors], "curves": [self.curves], "table": [summary]}
        look.changed.connect(self._show_swatches)
        self._show_swatches()

    def _usual_measure(self) -> str:
        return POINT if point_of(self._document.model) else self.quantity.value.split(",")[0]

    def _switch(self, key: str) -> None:
        show = tuple(each for each in TRACKS if self.switches[each].isChecked())
        self._document.edit(f"show {key}", lambda setup: setup.with_linear(show=show))

    def _show_swatches(self) -> None:
        for key, (_, colour, dash) in track_looks().items():
            self.switches[key].setIcon(line_icon(colour, dash))

    def show_options(self) -> None:
        self.threshold.refresh()
        for key, switch in self.switches.items():
            switch.setChecked(key in self._document.setup.linear.show)

    def refresh(self, compared: Compared) -> None:
        self.curves.show_chart(self._curves_chart(compared))
        self.errors.show_chart(self._errors_chart(compared))

    def _curves_chart(self, compared: Compared) -> Chart:
        """The classic figure: the linear models lie over the nonlinear one, and dots mark the snapshots."""
        model, names, tracks = self._document.model, self.quantity.value.split(","), compared.tracks
        curves, snapshots = [], compared.comparison.snapshots.t
        legend = [LegendEntry(each.label, each.colour, each.dash) for each in tracks.values()]
        for name in names:
            own = [track_curve(each.track, "t", name, each.colour, each.dash, each.label) for each in tracks.values()]
            room = 3 * _swing(own[0].y) if own else 0  # A model that runs away is let go.
            own = [replace(curve, role="aside") if _swing(curve.y) > room else curve for curve in own]
            if own and len(names) > 1:
                own[0] = replace(own[0], tag=model.quantities[name].symbol)
            curves += own
        if "ltv" in tracks and len(snapshots) <= _MOST_SNAPSHOT_DOTS:
            heights = compared.nominal.shown_points(tuple(names), snapshots)
            curves = [*(time_curve(snapshots, y, "grey", "points") for y in heights), *curves]
            legend.append(LegendEntry(tr("snapshots"), "grey", "points"))
        chart = time_chart(f"linear curves {','.join(names)}", model, (model.t_start, compared.t_last))
        return replace(chart, curves=curves, legend=legend, y=axis_name(model, names), names_x=self._view.is_presented)

    def _errors_chart(self, compared: Compared) -> Chart:
        model, name, threshold = self._document.model, self.measure.value, compared.comparison.options.threshold
        least = min([threshold, *(size_of(gaps[name]) for _, gaps in compared.errors.values())])
        floor, unit = 1e-3 * max(least, 1e-5 * threshold), error_unit(model, name)

        def curve(key: str) -> Curve:
            (times, gaps), style = compared.errors[key], compared.tracks[key]

            def at(times: Array) -> Array:
                return np.maximum(gap_at(style.track, compared.comparison.nonlinear, name, times), floor)

            known = time_curve(
                times, np.maximum(np.abs(gaps[name]), floor), style.colour, style.dash, Named(style.label, unit)
            )
            return known if style.dash == "points" else replace(sampled(known, style.track, at), has_dot=True)

        styles = [compared.tracks[key] for key in compared.errors]
        return replace(
            time_chart(f"linear error {name}", model, (model.t_start, compared.t_last)),
            curves=[curve(key) for key in compared.errors],
            legend=[LegendEntry(each.label, each.colour, each.dash) for each in styles],
            y=Named(tr("Error"), unit),
            log_y=True,
            level=(threshold, tr("Threshold")),
        )

    def follow(self, compared: Compared | None, moment: Moment) -> None:
        rows = [self._row(compared, key, moment) for key in compared.errors] if compared else []
        if rows != self._rows:
            self._rows = rows
            self.table.fill([tr("Model"), tr("Largest"), tr("Past the threshold")], len(rows), rows.__getitem__)
            self.table.fit_rows(len(TRACKS))

    def _row(self, compared: Compared, key: str, moment: Moment) -> list[str]:
        model, name, limit = self._document.model, self.measure.value, compared.comparison.options.threshold
        times, gaps = compared.errors[key]
        sizes = np.abs(gaps[name][moment.past(times)])
        when = moment.outcome(tr("never"), tr("not yet"))
        if len(beyond := np.flatnonzero(sizes > limit)):
            pair = slice(max(beyond[0] - 1, 0), beyond[0] + 1)
            when = f"t = {short(float(np.interp(limit, sizes[pair], times[pair])), 3)} {model.file.time_unit}"
        return [
            compared.tracks[key].label,
            f"{short(size_of(sizes), 2)} {error_unit(model, name)}".strip(),
            when.strip(),
        ]


def _swing(values: Array) -> float:
    """How far a curve gets from its start."""
    with np.errstate(all="ignore"):
        return size_of(values - values[0])
