"""The bifurcation diagram: values of the runs, and branches of equilibria, against the swept value."""

from dataclasses import replace
from itertools import groupby

import numpy as np

from odegui.model.model import Model
from odegui.numbers import short
from odegui.problem import tr
from odegui.steady.changes import BifurcationKind
from odegui.steady.kinds import digits_to_tell_apart
from odegui.tools.sweep.diagram import BRANCHES, DIAGRAM, Diagram, DrawnBranches, can_have_branches
from odegui.tools.sweep.options import SweepOptions
from odegui.tools.varying import present_value, varied_quantity
from odegui.ui.drawing.chart import Chart, Curve, Named, NamedPoint
from odegui.ui.drawing.legend import LegendEntry
from odegui.ui.drawing.run_charts import axis_name
from odegui.ui.plot.lens import Scale
from odegui.ui.views.sweep.measure_chooser import MeasureChooser
from odegui.ui.views.sweep.page import SweepPage, failures_in_words, stated, varied_axis
from odegui.ui.views.view import View
from odegui.ui.widgets.controls import WrappingRow, down
from odegui.viewing.overlay import Dash
from odegui.viewing.shown import Shown

_MARKERS: dict[BifurcationKind, str] = {
    "fold": "up",
    "branch": "square",
    "hopf": "diamond",
    "flip": "circle",
    "torus": "diamond",
}
_STYLES: dict[str, tuple[str, Dash]] = {
    "stable": ("ink", "solid"),
    "marginal": ("green", "solid"),
    "unstable": ("red", "dash"),
}


def _branch_curves(model: Model, drawn: DrawnBranches) -> tuple[list[Curve], list[LegendEntry]]:
    """A curve for each stretch of one stability."""
    words = {"stable": tr("stable"), "marginal": tr("marginal"), "unstable": tr("unstable")}
    quantity, factor = model.quantities[drawn.quantity], model.quantities[drawn.vary].factor
    curves, seen = [], set()
    for branch, heights in zip(drawn.branching.branches, drawn.branch_heights, strict=True):
        values = np.multiply(branch.values, factor)
        for stability, stretch in groupby(range(len(values)), key=branch.stability.__getitem__):
            places = list(stretch)
            if np.ptp(values[places]) > 1e-6 * np.ptp(values) or len(places) > 4:  # Else it is a bifurcation itself.
                part, named = (
                    slice(places[0], places[-1] + 2),
                    Named(f"{quantity.symbol} [{words[stability]}]", quantity.shown_unit),
                )
                curves.append(Curve(values[part], heights[part], *_STYLES[stability], named=named, role="guide"))
                seen.add(stability)
    return curves, [LegendEntry(words[each], *style) for each, style in _STYLES.items() if each in seen]


class DiagramPage(SweepPage):
    def __init__(self, view: View[SweepOptions]) -> None:
        super().__init__(view)
        self.measure = MeasureChooser(self.document, "diagram", lambda: self.view.options.diagram_measure)
        self.runs = view.chip("shows_runs", tr("Values of the runs"))
        self.branches = view.chip("shows_branches", tr("Equilibria"))
        self.figure = view.figure(name=tr("Diagram"))
        self._chips = WrappingRow(self.runs, self.branches)
        self.setLayout(down(self.measure, self.figure, self._chips, gap=0.3, grow=self.figure))
        view.details.append(self.measure)

    def refresh(self, shown: Shown) -> None:
        options, model, axis = self.view.options, shown.run.model, self.view.options.across
        self.measure.refresh()
        solved = self.document.results.live.result
        self._chips.setVisible(bool(solved and can_have_branches(solved, axis.vary)) or not options.shows_runs)
        factor = varied_quantity(model, axis.vary).factor
        first, last = sorted((axis.first * factor, axis.last * factor))
        now = present_value(self.document.setup, shown.run, axis.vary)
        chart = Chart(
            options.diagram_key,
            x=varied_axis(model, axis.vary),
            y=axis_name(model, [options.diagram_measure.quantity]),
            x_range=Scale.of((first, last), axis.is_logarithmic).part(-0.01, 1.01).span,
            log_x=axis.is_logarithmic,
            upright=(now * factor, stated(model, axis.vary, now)),
            fits_y_to_sight=True,
            on_click=lambda at, _: self.play_at({axis.vary: at}),
        )
        diagram, drawn = self.view.answer(DIAGRAM), self.view.answer(BRANCHES)
        if diagram and (diagram.series.probing.vary, diagram.series.probing.measure) == (
            axis.vary,
            options.diagram_measure,
        ):
            chart = self._with_runs(chart, diagram)
        if drawn and (drawn.vary, drawn.quantity) == (axis.vary, options.diagram_measure.quantity):
            chart = self._with_branches(chart, drawn)
        self.figure.show_chart(chart)

    def _with_runs(self, chart: Chart, diagram: Diagram) -> Chart:
        probing, model, (values, results) = diagram.series.probing, self.document.model, diagram.series.points()
        x, y = values * varied_quantity(model, probing.vary).factor, results * probing.measure.factor(model)
        specks = Curve(x, y, "blue", "specks", named=replace(chart.y, name=probing.measure.label(model)), role="guide")
        return replace(
            chart, curves=[specks], legend=[LegendEntry(probing.measure.label(model), "blue", marker="circle")]
        )

    def _with_branches(self, chart: Chart, drawn: DrawnBranches) -> Chart:
        model = self.document.model
        (curves, legend), factor = _branch_curves(model, drawn), model.quantities[drawn.vary].factor
        words: dict[BifurcationKind, str] = {"fold": tr("fold"), "branch": tr("branch point"), "hopf": tr("Hopf")}
        words |= {"flip": tr("flip at"), "torus": tr("torus at")}
        digits = digits_to_tell_apart([it.value * factor for it in drawn.branching.bifurcations])
        points = [
            NamedPoint(
                it.value * factor,
                height,
                _MARKERS[it.kind],
                "orange",
                f"{words[it.kind]} {short(it.value * factor, digits)}",
            )
            for it, height in zip(drawn.branching.bifurcations, drawn.bifurcation_heights, strict=True)
        ]
        return replace(chart, curves=[*chart.curves, *curves], legend=[*chart.legend, *legend], points=points)

    def state(self) -> tuple[float, list[str], list[str]]:
        diagram, drawn, options = self.view.answer(DIAGRAM), self.view.answer(BRANCHES), self.view.options
        notes = drawn.notes if drawn else []
        if diagram is None:
            return 0.0 if options.shows_runs else 1.0, notes, []
        done, count, probing = diagram.done, len(diagram.values), diagram.series.probing
        if probing.skip is None:
            tally = tr("{done} of {count} runs, the second half of each.", done=done, count=count)
        else:
            tally = tr("{done} of {count} runs, from t = {t:.6g} on.", done=done, count=count, t=probing.skip)
        return (
            done / count,
            [tally, *notes],
            failures_in_words(self.document.model, probing.vary, diagram.series.failures),
        )
