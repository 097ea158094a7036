"""A fan of runs that differ in one value, and how one outcome depends on that value."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QLinearGradient, QPainter, QPaintEvent
from PySide6.QtWidgets import QProgressBar, QWidget

from odegui.lab.analyses.sweep import SWEEP, Swept, measures
from odegui.lab.fields import sweep_fields
from odegui.lab.overlay import Strand
from odegui.lab.shown import Moment, Shown
from odegui.model.model import Handle
from odegui.model.quantities import Quantity
from odegui.model.runtime.track import Run
from odegui.model.symbolic.expr import ZERO, number
from odegui.numbers import short, size_of
from odegui.problem import tr
from odegui.ui.drawing.chart import Chart, Curve, Grip, Named, time_chart, track_curve
from odegui.ui.drawing.legend import LegendEntry
from odegui.ui.drawing.run_charts import axis_name
from odegui.ui.panels.rows import NumberRow, row_for
from odegui.ui.state.document import Document
from odegui.ui.state.player import Player
from odegui.ui.views.choices import quantity_names
from odegui.ui.views.view import PageKey, View
from odegui.ui.widgets.controls import across, boxed, down, label, scrolling, tool_button, wrapping
from odegui.ui.widgets.theme import look


class ColourScale(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setMinimumSize(look.px(3), look.px(1))

    def paintEvent(self, event: QPaintEvent) -> None:
        ramp = QLinearGradient(0, 0, self.width(), 0)
        for share in np.linspace(0, 1, 13).tolist():
            ramp.setColorAt(share, look.faded(share, 0.75))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(ramp)
            painter.drawRoundedRect(QRectF(0, self.height() / 2 - look.em / 3, self.width(), look.em / 1.5), 4, 4)


def _as_shown(quantity: Quantity, value: float) -> str:
    return short(value * quantity.factor, 4) + "°" * quantity.degrees


def _spreads(swept: Swept, name: str) -> bool:
    """Whether the two ends of the sweep, which are solved first, draw different curves."""
    first, last = swept.members[:2]
    gap = np.interp(first.t, last.t, last.curves[name]) - first.curves[name]
    return size_of(gap) > 1e-3 * size_of(first.curves[name])


class SweepView(View):
    name = "sweep"
    analyses = (SWEEP,)

    @staticmethod
    def title() -> str:
        return tr("Sweep")

    @classmethod
    def pages(cls, document: Document) -> Mapping[PageKey, str]:
        return {"fan": tr("Fan of runs"), "outcome": tr("Outcome")}

    def __init__(self, player: Player, is_presented: bool) -> None:
        super().__init__(player, is_presented)
        document = self.document
        self._model = document.model
        self.rows = [row_for(document, field, "compact") for field in sweep_fields(document.model)]
        self.quantity = self.picker("quantity", tr("Quantity"), quantity_names, self._usual_quantity)
        self.measure = self.picker("outcome", tr("Outcome"), lambda it: {each.key: each.label for each in measures(it)})
        self.fan, self.outcome = self.figure(name=tr("Fan of runs")), self.figure(name=tr("Outcome"))
        self._live_chart: tuple[object, Chart] = None, Chart()
        self._ends = label(), label()
        self.status = label(role="muted", wrap=True)
        self.progress = QProgressBar(textVisible=False, maximum=1000)
        self.progress.setAccessibleName(tr("Progress"))
        self.cancel, self.go_on = tool_button(tr("Cancel"), document.cancel), tool_button(tr("Go on"), document.go_on)
        vary, *numbers = self.rows
        messages = [row.message for row in numbers if isinstance(row, NumberRow)]
        options, ramp = boxed(down(vary, wrapping(*numbers, gap=0.6), *messages, gap=0.3)), ColourScale()
        scale = boxed(across(self._ends[0], ramp, self._ends[1], grow=ramp))
        column = down(options, scale, gap=0.3)
        self.details = [options, self.status]
        for title, picker, figure in (
            (tr("Show"), self.quantity, self.fan),
            (tr("Outcome"), self.measure, self.outcome),
        ):
            figure.set_controls(row := boxed(across(label(title, "heading"), picker, grow=picker)), not is_presented)
            picker.activated.connect(lambda _, figure=figure: self.turn_to(figure))
            column.addWidget(figure, 1)
            self.details.append(row)
        self.page_parts = {"fan": [scale, self.fan], "outcome": [self.outcome]}
        scroller = scrolling(column)
        self.status.setMinimumHeight(self.cancel.sizeHint().height())
        bottom = across(self.status, self.progress, self.cancel, self.go_on, grow=self.status)
        self.setLayout(down(scroller, bottom, gap=0.2, grow=scroller))
        document.results.progressed.connect(self._show_progress)

    def _usual_quantity(self) -> str:
        """That of the model's first graph, unless the sweep leaves it as it is."""
        model, swept = self.document.model, self.answer(SWEEP)
        names = [*self.document.view.graphs_in(model)[0][:1], *model.outputs]
        return next((name for name in names if swept and len(swept.members) > 1 and _spreads(swept, name)), names[0])

    def show_options(self) -> None:
        model, options = self.document.model, self.document.setup.sweep
        if model is not self._model:
            self._model = model
            for row, field in zip(self.rows, sweep_fields(model), strict=True):
                row.set_field(field)
        for row in self.rows:
            row.refresh()
        varied = model.quantities[options.vary]
        self._ends[0].setText(f"{varied.symbol} = {_as_shown(varied, options.first)}")
        self._ends[1].setText(_as_shown(varied, options.last))
        self._show_progress()

    def refresh(self, shown: Shown) -> None:
        if (swept := self.answer(SWEEP)) is None:
            self.clear()
        else:
            self.fan.show_chart(self._fan_chart(shown.run, swept))
            self.outcome.show_chart(self._outcome_chart(shown.run, swept))

    def _fan_chart(self, run: Run, swept: Swept) -> Chart:
        """The chart of the live run is kept while the fan grows, so that only the new strands are painted."""
        model, name, options = run.model, self.quantity.value, swept.setup.sweep
        span = model.t_start, max(run.t_end, swept.t_last)
        if (run, name, span) != self._live_chart[0]:
            chart = replace(
                time_chart(f"sweep fan {name}", model, span),
                curves=[track_curve(run, "t", name, "ink")],
                legend=[LegendEntry(model.quantities[name].caption, "ink")],
                y=axis_name(model, [name]),
            )
            self._live_chart = (run, name, span), chart
        varied = model.quantities[options.vary]
        strands = [
            Strand(
                options.share(each.value),
                each.t,
                each.t,
                each.curves[name],
                f"{varied.symbol} = {varied.stated(each.value)}",
            )
            for each in swept.members
        ]
        return replace(self._live_chart[1], fan=strands)

    def _outcome_chart(self, run: Run, swept: Swept) -> Chart:
        name, model = swept.setup.sweep.vary, run.model
        measure = next(each for each in measures(model) if each.key == self.measure.value)
        values, outcomes = swept.outcome(measure.key)
        now = run.bound.values[name]
        own = float(measure.of(run)) if values[0] <= now <= values[-1] else np.nan
        quantity, named = model.quantities[name], Named(measure.label, measure.unit)
        values, now = values * quantity.factor, now * quantity.factor
        along = run.bound.compiled.named(name) * number(quantity.factor)
        return Chart(
            f"sweep outcome {name},{measure.key}",
            curves=[Curve(values, outcomes, "grey", named=named), Curve(values, outcomes, "blue", "points")],
            legend=[LegendEntry(measure.label, "blue", "points")],
            x=Named(
                f"{quantity.caption}({model.t_start:g})" if name in model.states else quantity.caption,
                quantity.shown_unit,
            ),
            y=Named("", measure.unit),
            x_range=(values[0] - 0.03 * np.ptp(values), values[-1] + 0.03 * np.ptp(values)),
            grip=Grip(Handle((along, ZERO), (name,)), now, own, is_outcome=True),
        )

    def follow(self, shown: Shown, moment: Moment) -> None:
        self._show_progress()

    def _show_progress(self) -> None:
        results, swept = self.document.results, self.answer(SWEEP)
        if (task := results.task(SWEEP)) is None:
            return
        done, count = (swept.done, len(swept.values)) if swept else (0, self.document.setup.sweep.runs)
        is_working = done < count and not results.is_halted and task.problem is None
        self.progress.setValue(round(1000 * (task.share or done / count)))
        for widget in (self.progress, self.cancel):
            widget.setVisible(is_working)
        self.go_on.setVisible(done < count and results.is_halted)
        sentences = [tr("{done} of {count} runs.", done=done, count=count)]
        if swept and self.player.moment.outcome(swept.failures, ()):
            value, reason = swept.failures[0]
            varied = swept.setup.model.quantities[swept.setup.sweep.vary]
            example = {"count": len(swept.failures), "name": varied.symbol, "value": _as_shown(varied, value)}
            sentences += [tr("No result for {count}, such as {name} = {value}:", **example), reason]
        self.status.setText(" ".join(sentences))


VIEW = SweepView
