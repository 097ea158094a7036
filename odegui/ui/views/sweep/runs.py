"""A fan of runs that differ in one value, and how one outcome depends on that value."""

import math
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from odegui.arrays import Array
from odegui.model.model import Handle
from odegui.model.runtime.track import Run
from odegui.model.symbolic.expr import ZERO, number
from odegui.numbers import size_of
from odegui.problem import tr
from odegui.tools.sweep.fan import FAN, MOST_STRANDS, FanOfRuns
from odegui.tools.sweep.options import SweepOptions
from odegui.tools.sweep.outcomes import OUTCOMES, PRESENT_OUTCOME, Outcomes, SweptResults
from odegui.tools.sweep.shooting import SHOOTING, Aimed, Hit
from odegui.tools.varying import is_of_solver, present_value, varied_quantity
from odegui.ui.drawing.chart import Chart, Curve, Grip, Named, NamedPoint, time_chart, track_curve
from odegui.ui.drawing.legend import LegendEntry
from odegui.ui.drawing.paint import colour_scale
from odegui.ui.drawing.run_charts import axis_name
from odegui.ui.plot.lens import Scale
from odegui.ui.plot.marks import paint_all
from odegui.ui.views.choices import quantity_names
from odegui.ui.views.sweep.measure_chooser import MeasureChooser
from odegui.ui.views.sweep.page import SweepPage, as_shown, failures_in_words, stated, varied_axis
from odegui.ui.views.view import View
from odegui.ui.widgets.controls import across, boxed, down, label, tool_button
from odegui.ui.widgets.theme import look
from odegui.viewing.overlay import Strand
from odegui.viewing.shown import Shown

_MOST_DOTS = 60
"""An outcome of more runs is only a line."""


class ColourScale(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setMinimumSize(look.px(3), look.px(1))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            bar = QRectF(0, self.height() / 2 - look.em / 3, self.width(), look.em / 1.5)
            paint_all(painter, [colour_scale(bar, 0.75)])


def _spreads(fan: FanOfRuns, name: str) -> bool:
    """Whether the two ends of the sweep, which are solved first, draw different curves."""
    first, last = fan.members[:2]
    gap = np.interp(first.t, last.t, last.curves[name]) - first.curves[name]
    return size_of(gap) > 1e-3 * size_of(first.curves[name])


def _shown_points(series: SweptResults) -> tuple[Array, Array]:
    (values, results), probing = series.points(), series.probing
    model = probing.setup.model
    return values * varied_quantity(model, probing.vary).factor, results * probing.measure.factor(model)


class RunsPage(SweepPage):
    def __init__(self, view: View[SweepOptions]) -> None:
        super().__init__(view)
        self.quantity = view.picker("quantity", tr("Quantity"), quantity_names, self._usual_quantity)
        self.measure = MeasureChooser(self.document, "outcome", lambda: self.view.options.outcome_measure)
        self.solve = tool_button(tr("Solve"), self._take_next_hit, "offer", tr("Find the value that meets the target"))
        self.fan, self.outcome = view.figure(name=tr("Fan of runs")), view.figure("", self.solve, name=tr("Outcome"))
        self._live_chart: tuple[object, Chart] = None, Chart()
        self._ends, ramp = (label(), label()), ColourScale()
        scale = boxed(across(self._ends[0], ramp, self._ends[1], grow=ramp))
        shown = boxed(across(label(tr("Show"), "heading"), self.quantity, grow=self.quantity))
        self.fan.set_controls(shown, not view.is_presented)
        self.outcome.set_controls(self.measure, not view.is_presented)
        self.quantity.activated.connect(lambda: view.turn_to(self.fan))
        self.measure.chosen.connect(lambda: view.turn_to(self.outcome))
        self.setLayout(column := down(scale, self.fan, self.outcome, gap=0.3, grow=self.fan))
        column.setStretchFactor(self.outcome, 1)
        view.details += [shown, self.measure]
        view.page_parts |= {"fan": [scale, self.fan], "outcome": [self.outcome]}

    def _usual_quantity(self) -> str:
        """That of the model's first graph, unless the sweep leaves it as it is."""
        model, fan = self.document.model, self.view.answer(FAN)
        names = [*self.document.view.graphs_in(model)[0][:1], *model.outputs]
        return next((name for name in names if fan and len(fan.members) > 1 and _spreads(fan, name)), names[0])

    def show_options(self) -> None:
        model, sweep = self.document.model, self.view.options
        self._ends[0].setText(stated(model, sweep.across.vary, sweep.across.first))
        self._ends[1].setText(as_shown(model, sweep.across.vary, sweep.across.last))
        self.solve.setVisible(sweep.target is not None)
        self.solve.setEnabled(bool(self._aimed and self._aimed.hits))

    @property
    def _aimed(self) -> Aimed | None:
        aimed, outcomes = self.view.answer(SHOOTING), self.view.answer(OUTCOMES)
        is_current = aimed and outcomes and aimed.probing == outcomes.live.probing
        return aimed if aimed and is_current and aimed.target == self.view.options.target else None

    @property
    def _present_hit(self) -> Hit | None:
        aimed, values = self._aimed, self.document.setup.values
        run, setup = self.document.run, self.document.setup
        if aimed is None or run is None:
            return None
        now = values.get(aimed.probing.vary, present_value(setup, run, aimed.probing.vary))
        return next((hit for hit in aimed.hits if hit.value == now), None)

    def _take_next_hit(self) -> None:
        """At first the one nearest to the present value, and then each in turn."""
        if (aimed := self._aimed) and aimed.hits and (run := self.document.run):
            now, hits = present_value(self.document.setup, run, aimed.probing.vary), aimed.hits
            hit = min(hits, key=lambda each: abs(each.value - now))
            hit = hits[(hits.index(hit) + 1) % len(hits)] if hit == self._present_hit else hit
            self.play({aimed.probing.vary: hit.value})
            self.view.turn_to(self.outcome)

    def refresh(self, shown: Shown) -> None:
        fan, outcomes = self.view.answer(FAN), self.view.answer(OUTCOMES)
        self.measure.refresh()
        self.fan.show_chart(self._fan_chart(shown.run, fan) if fan else Chart())
        self.outcome.show_chart(self._outcome_chart(shown, outcomes) if outcomes else Chart())

    def _fan_chart(self, run: Run, fan: FanOfRuns) -> Chart:
        """The chart of the live run is kept while the fan grows, so that only the new strands are painted."""
        model, name, axis = run.model, self.quantity.value, fan.question.axis
        span = model.t_start, max(run.t_end, fan.t_last)
        skip = self.view.options.skip
        if (run, name, span, skip) != self._live_chart[0]:
            chart = replace(
                time_chart(f"sweep fan {name}", model, span),
                curves=[track_curve(run, "t", name, "ink")],
                legend=[LegendEntry(model.quantities[name].caption, "ink")],
                y=axis_name(model, [name]),
                shaded=None if skip is None else (span[0], skip),
            )
            self._live_chart = (run, name, span, skip), chart
        strands = [
            Strand(
                axis.share(it.value), it.t, it.t, it.curves[name], stated(model, axis.vary, it.value, 6), model.is_map
            )
            for it in fan.members
        ]
        return replace(self._live_chart[1], fan=strands)

    def _outcome_chart(self, shown: Shown, outcomes: Outcomes) -> Chart:
        model, axis, measure = shown.run.model, outcomes.axis, outcomes.live.probing.measure
        named, (x, y) = Named(measure.label(model), measure.unit(model)), _shown_points(outcomes.live)
        curves, legend = [], [LegendEntry(named.name, "blue")]
        for place, series in outcomes.pinned.items():
            for pin in shown.pins[place : place + 1]:
                own = replace(named, name=f"{named.name} [{pin.label}]")
                curves.append(Curve(*_shown_points(series), pin.colour, named=own, role="ghost"))
                legend.append(LegendEntry(pin.label, pin.colour))
        curves.append(Curve(x, y, "blue", named=named))
        curves += [Curve(x, y, "blue", "points")] if len(outcomes.values) <= _MOST_DOTS else []
        ends = np.sort([axis.first, axis.last]) * varied_quantity(model, axis.vary).factor
        target = self.view.options.target
        chart = Chart(
            f"sweep outcome {axis.vary},{measure.key}",
            curves=curves,
            legend=legend,
            x=varied_axis(model, axis.vary),
            y=Named("", named.unit),
            x_range=Scale.of((ends[0], ends[1]), axis.is_logarithmic).part(-0.03, 1.03).span,
            log_x=axis.is_logarithmic,
            log_y=measure.traits.is_error,
            zero_line=measure.traits.unit == "rate",
            level=None if target is None else (target, tr("target")),
        )
        return self._with_present_run(chart, shown.run, axis.vary, measure.factor(model))

    def _with_present_run(self, chart: Chart, run: Run, name: str, factor: float) -> Chart:
        """Its outcome has a ring, which can be dragged unless it is the solver that is varied."""
        model, quantity, own = run.model, varied_quantity(run.model, name), self.view.answer(PRESENT_OUTCOME)
        x, y = (
            present_value(self.document.setup, run, name) * quantity.factor,
            math.nan if own is None else own * factor,
        )
        words = stated(model, name, x / quantity.factor, 6) if self._present_hit else ""
        if is_of_solver(model, name):
            points = [NamedPoint(x, y, "ring", "accent", words)]
            return replace(chart, points=points, on_click=lambda at, _: self.play_at({name: at}))
        along = run.bound.compiled.named(name) * number(quantity.factor)
        grip = Grip(Handle((along, ZERO), (name,)), x, y, is_outcome=True)
        return replace(chart, grip=grip, points=[NamedPoint(x, y, "", "ink", words)])

    def state(self) -> tuple[float, list[str], list[str]]:
        fan, outcomes, model = self.view.answer(FAN), self.view.answer(OUTCOMES), self.document.model
        if outcomes is None:
            return 0.0, [], []
        share = min(outcomes.done / outcomes.count, fan.done / len(fan.values) if fan else 0.0)
        plain = [tr("{done} of {count} runs.", done=outcomes.done, count=outcomes.count)]
        plain += [tr("The fan shows {count}.", count=MOST_STRANDS)] if len(outcomes.values) > MOST_STRANDS else []
        return (
            share,
            plain,
            [*self._on_the_target(), *failures_in_words(model, outcomes.axis.vary, outcomes.live.failures)],
        )

    def _on_the_target(self) -> list[str]:
        aimed, hit, model, axis = self._aimed, self._present_hit, self.document.model, self.view.options.across
        if aimed is None:
            return []
        if hit:
            value, count = stated(model, axis.vary, hit.value, 6), len(aimed.hits)
            met = tr("{value} meets the target, after {shots} more shots.", value=value, shots=hit.shots)
            return [met, tr("Solve goes on to the next of {count} solutions.", count=count) if count > 1 else ""]
        if aimed.hits:
            return []
        if aimed.has_jump:
            return [tr("The outcome jumps past the target, and does not meet it.")]
        first, last = (as_shown(model, axis.vary, end) for end in (axis.first, axis.last))
        return [tr("From {first} to {last}, no two runs lie on opposite sides of the target.", first=first, last=last)]
