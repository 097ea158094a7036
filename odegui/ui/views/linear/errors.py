"""The errors in detail: on a logarithmic axis against a threshold, and as a table."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from PySide6.QtWidgets import QWidget

from odegui.arrays import Array
from odegui.linear.comparison import gap_at
from odegui.linear.options import TRACKS
from odegui.model.model import Model
from odegui.numbers import short, size_of
from odegui.problem import tr
from odegui.setup.field_kinds import NumberField
from odegui.tools.linear.comparison import Compared, names_of, point_of
from odegui.tools.linear.fields import declared_fields
from odegui.tools.linear.options import POINT, ComparisonOptions
from odegui.ui.drawing.chart import Chart, Curve, Named, sampled, time_chart, time_curve
from odegui.ui.drawing.legend import LegendEntry
from odegui.ui.panels.rows import NumberRow
from odegui.ui.views.choices import quantity_names
from odegui.ui.views.view import View
from odegui.ui.widgets.controls import across, boxed, down, label
from odegui.ui.widgets.table_view import TableView
from odegui.viewing.shown import Moment


def error_names(model: Model) -> dict[str, str]:
    """What an error can be measured in."""
    point = {POINT: tr("Tip position") if model.path else tr("Position")} if point_of(model) else {}
    return point | quantity_names(model)


def error_unit(model: Model, name: str) -> str:
    return model.quantities[names_of(model, name)[0]].unit


def gap_curve(compared: Compared, key: str, name: str, unit: str, factor: float = 1.0, floor: float = 0.0) -> Curve:
    """The size of one linear model's error, times the `factor`."""
    (times, sizes), style = compared.gap(key, name), compared.tracks[key]
    names = names_of(compared.setup.model, name)

    def at(times: Array) -> Array:
        return np.maximum(factor * gap_at(style.track, compared.comparison.nonlinear, names, times), floor)

    sizes = np.maximum(factor * sizes, floor)
    known = time_curve(times, sizes, style.colour, style.dash, Named(style.label, unit))
    return known if style.dash == "points" else replace(sampled(known, style.track, at), has_dot=True)


class ErrorsPage(QWidget):
    def __init__(self, view: View[ComparisonOptions], usual_measure: Callable[[], str]) -> None:
        super().__init__()
        self._document = view.document
        self._rows: list[list[str]] = []
        self.measure = view.picker("error_in", tr("Error in"), error_names, usual_measure)
        threshold = declared_fields(view.document.model)["threshold"]
        assert isinstance(threshold, NumberField)
        self.threshold = NumberRow(view.document, threshold, "compact")
        self.errors = view.figure(name=tr("Error"))
        self.table = TableView(tr("Largest errors"))
        self.table.be_read_only()
        self.table.fit_rows(len(TRACKS))
        row = boxed(across(label(tr("Error in"), "heading"), self.measure, grow=self.measure))
        self.errors.set_controls(row, are_shown=not view.is_presented)
        view.details.append(row)
        summary = boxed(down(across(self.threshold, None), self.threshold.message, self.table, None, gap=0.25))
        self.setLayout(down(self.errors, summary, gap=0.25, grow=self.errors))
        view.page_parts |= {"error": [self.errors], "table": [summary]}

    def refresh(self, compared: Compared) -> None:
        self.errors.show_chart(self._errors_chart(compared))

    def _errors_chart(self, compared: Compared) -> Chart:
        model, name, threshold = self._document.model, self.measure.value, compared.comparison.options.threshold
        least = min([threshold, *(size_of(compared.gap(key, name)[1]) for key in compared.linear)])
        floor, unit = 1e-3 * max(least, 1e-5 * threshold), error_unit(model, name)
        styles = [compared.tracks[key] for key in compared.linear]
        return replace(
            time_chart(f"linear error {name}", model, (model.t_start, compared.t_last)),
            curves=[gap_curve(compared, key, name, unit, floor=floor) for key in compared.linear],
            legend=[LegendEntry(each.label, each.colour, each.dash) for each in styles],
            y=Named(tr("Error"), unit),
            log_y=True,
            level=(threshold, tr("Threshold")),
        )

    def follow(self, compared: Compared | None, moment: Moment) -> None:
        rows = [self._row(compared, key, moment) for key in compared.linear] if compared else []
        if rows != self._rows:
            self._rows = rows
            self.table.fill([tr("Model"), tr("Largest"), tr("Past the threshold")], len(rows), rows.__getitem__)
            self.table.fit_rows(len(TRACKS))

    def _row(self, compared: Compared, key: str, moment: Moment) -> list[str]:
        model, name, limit = self._document.model, self.measure.value, compared.comparison.options.threshold
        times, sizes = compared.gap(key, name)
        sizes = sizes[moment.past(times)]
        when = moment.outcome(tr("never"), tr("not yet"))
        if len(beyond := np.flatnonzero(sizes > limit)):
            pair = slice(max(beyond[0] - 1, 0), beyond[0] + 1)
            when = f"t = {short(float(np.interp(limit, sizes[pair], times[pair])), 3)} {model.file.time_unit}"
        return [
            compared.tracks[key].label,
            f"{short(size_of(sizes), 2)} {error_unit(model, name)}".strip(),
            when.strip(),
        ]
