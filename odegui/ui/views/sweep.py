"""A fan of runs that differ in one value, and how one outcome depends on that value."""

from typing import cast

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QLinearGradient, QPainter, QPaintEvent
from PySide6.QtWidgets import QProgressBar, QWidget

from odegui.lab.analyses.sweep import Swept, measures
from odegui.model.language.tokens import plain_name
from odegui.model.model import Handle
from odegui.model.runtime.track import Run
from odegui.model.symbolic.expr import ZERO
from odegui.problem import tr
from odegui.ui.drawing.chart import Chart, Curve, Grip
from odegui.ui.drawing.fan import Fan, Strand
from odegui.ui.drawing.plot import Plot
from odegui.ui.panels.fields import sweep_fields
from odegui.ui.panels.rows import NumberRow
from odegui.ui.state.document import Document
from odegui.ui.state.player import Player
from odegui.ui.views.view import View, axis_label, time_label
from odegui.ui.widgets.controls import Choice, across, down, label, scrolling, tool_button, wrapping
from odegui.ui.widgets.numbers import short, size_of, with_unit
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


def _spreads(swept: Swept, name: str) -> bool:
    """Whether the two ends of the sweep draw different curves."""
    first, last = swept.members[:2]
    gap = np.interp(first.t, last.t, last.curves[name]) - first.curves[name]
    return size_of(gap) > 1e-3 * size_of(first.curves[name])


class SweepView(View):
    def __init__(self, document: Document, player: Player) -> None:
        super().__init__(document, player)
        model = document.model
        self._measures = measures(model)
        self._measure = 0
        self._name = plain_name(model.file.graphs[0].show[0]) if model.file.graphs else model.states[0]
        self._is_chosen = False
        self._drawn: Swept | None = None
        settable = [(self._caption(name), name) for name in (*model.parameters, *model.states)]
        self.vary = Choice(tr("Vary"), settable, self._choose_vary)
        self.rows = [NumberRow(document, field, compact=True) for field in sweep_fields()]
        outputs = [(model.quantities[name].caption, name) for name in model.outputs]
        self.quantity = Choice(tr("Quantity"), outputs, self._choose_quantity)
        outcomes = [(each.label, index) for index, each in enumerate(self._measures)]
        self.measure = Choice(tr("Outcome"), outcomes, self._choose_measure)
        self.fan, self.outcome = Plot(player, tr("Fan of runs")), Plot(player, tr("Outcome"))
        self._ends = label(), label()
        self.status = label(role="muted", wrap=True)
        self.progress = QProgressBar(textVisible=False, maximum=1000)
        self.progress.setAccessibleName(tr("Progress"))
        self.cancel = tool_button(tr("Cancel"), document.cancel)
        self.go_on = tool_button(tr("Go on"), document.solve_for_view)
        scale = ColourScale()
        self.details = [
            label(tr("Vary"), "heading"),
            self.vary,
            wrapping(*self.rows, *(row.message for row in self.rows), gap=0.6),
        ]
        column = down(
            across(*self.details[:2], grow=self.vary),
            self.details[2],
            across(self._ends[0], scale, self._ends[1], grow=scale),
            gap=0.3,
        )
        for title, choice, plot in ((tr("Show"), self.quantity, self.fan), (tr("Outcome"), self.measure, self.outcome)):
            column.addLayout(across(heading := label(title, "heading"), choice, grow=choice))
            self.details += [heading, choice]
            column.addWidget(plot, 1)
        self.details += [self.outcome, self.status]
        scroller = scrolling(column)
        self.status.setMinimumHeight(self.cancel.sizeHint().height())
        bottom = across(self.status, self.progress, self.cancel, self.go_on, grow=self.status)
        self.setLayout(down(scroller, bottom, gap=0.2, grow=scroller))
        document.sweep.changed.connect(self._show_sweep)
        document.sweep.progressed.connect(self._show_progress)
        document.setup_changed.connect(self._show_options)
        self._show_options()

    def _caption(self, name: str) -> str:
        model = self.document.model
        caption = model.quantities[name].caption
        return f"{caption}({model.t_start:g})" if name in model.states else caption

    def _choose_vary(self, name: object) -> None:
        self.document.edit("sweep vary", lambda setup: setup.with_sweep(str(name)))

    def _choose_quantity(self, name: object) -> None:
        self._name, self._is_chosen = str(name), True
        self.invalidate()

    def _choose_measure(self, index: object) -> None:
        self._measure = cast(int, index)
        self._show_sweep()

    def _show_options(self) -> None:
        options = self.document.setup.sweep
        self.vary.show_value(options.vary)
        for row in self.rows:
            row.refresh()
        symbol = self.document.model.quantities[options.vary].symbol
        self._ends[0].setText(f"{symbol} = {short(options.first, 4)}")
        self._ends[1].setText(short(options.last, 4))

    def refresh(self, run: Run) -> None:
        self.quantity.show_value(self._name)
        self._drawn = None
        self._show_sweep()

    def _show_sweep(self) -> None:
        swept, run = self.document.sweep.result, self.document.run
        self._show_progress()
        if run is None or swept is None:
            self._drawn = self.fan.fan = None
            for plot in (self.fan, self.outcome):
                plot.show_chart(Chart())
            return
        if not self._is_chosen and len(swept.members) > 1 and not _spreads(swept, self._name):
            self._name = next((name for name in run.model.outputs if _spreads(swept, name)), self._name)
            self.quantity.show_value(self._name)
            self._drawn = None
        self._show_fan(run, swept)
        self._show_outcome(run, swept)

    def _show_fan(self, run: Run, swept: Swept) -> None:
        model, setup = run.model, swept.setup
        drawn = len(self._drawn.members) if self._drawn and self._drawn.setup == setup else 0
        t_last = max(run.t_end, swept.t_last)
        if not drawn:
            self.fan.fan = Fan(model.t_start)
        if not drawn or self.fan.chart.x_range != (model.t_start, t_last):
            live = Curve(run.plot_times, run.curves[self._name], "ink", times=run.plot_times)
            self.fan.show_chart(
                Chart([live], (), time_label(model), axis_label(model, [self._name]), (model.t_start, t_last))
            )
        members = swept.members[drawn:]
        self.fan.grow_fan(
            [Strand(setup.sweep.share(each.value), each.t, each.t, each.curves[self._name]) for each in members]
        )
        self._drawn = swept

    def _show_outcome(self, run: Run, swept: Swept) -> None:
        name, measure, bound = swept.setup.sweep.vary, self._measures[self._measure], run.bound
        values, outcomes = swept.outcome(self._measure)
        now = bound.values[name]
        own = float(measure.of(run)) if values[0] <= now <= values[-1] else np.nan
        chart = Chart(
            [Curve(values, outcomes, "grey"), Curve(values, outcomes, "blue", "points")],
            x_label=with_unit(self._caption(name), run.model.quantities[name].unit),
            y_label=measure.unit,
            x_range=(values[0] - 0.03 * np.ptp(values), values[-1] + 0.03 * np.ptp(values)),
            against_time=False,
            grip=Grip(Handle((bound.compiled.named(name), ZERO), (name,)), now, own),
        )
        self.outcome.show_chart(chart)

    def _show_progress(self) -> None:
        task = self.document.sweep
        swept = task.result
        complete = swept is not None and swept.is_complete
        done, count = (swept.done, len(swept.values)) if swept else (0, self.document.setup.sweep.runs)
        working = task.busy or self.document.live.busy
        self.progress.setValue(round(1000 * (task.share or done / count)))
        for widget in (self.progress, self.cancel):
            widget.setVisible(task.busy)
        self.go_on.setVisible(not working and not complete)
        sentences = [tr("{done} of {count} runs.", done=done, count=count)]
        if swept and swept.failures:
            value, reason = swept.failures[0]
            symbol = self.document.model.quantities[swept.setup.sweep.vary].symbol
            gaps = tr(
                "No result for {count}, such as {name} = {value}:",
                count=len(swept.failures),
                name=symbol,
                value=short(value, 4),
            )
            sentences += [gaps, reason]
        self.status.setText(task.problem.message if task.problem else " ".join(sentences))
