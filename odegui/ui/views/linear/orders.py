"""Log-log plots of the error against what causes it, with their slopes and floors."""

from functools import partial

import numpy as np
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QProgressBar

from odegui.lab.analyses.orders import Orders, Series, study, without_other_causes
from odegui.model.runtime.track import Run
from odegui.problem import tr
from odegui.ui.drawing.chart import Chart, Curve
from odegui.ui.drawing.legend import LegendEntry
from odegui.ui.state.document import Document
from odegui.ui.state.player import Player
from odegui.ui.state.tasks import Task
from odegui.ui.views.linear.curves import error_names
from odegui.ui.views.view import Figure, View
from odegui.ui.widgets.controls import Choice, across, check_box, down, label, scrolling
from odegui.ui.widgets.numbers import size_of, with_unit


class OrdersPage(View):
    def __init__(self, document: Document, player: Player) -> None:
        super().__init__(document, player)
        model = document.model
        self._errors = error_names(model)
        self.error_name, self.state = next(iter(self._errors)), ""
        self._asked: object = None
        self.measure = Choice(tr("Error in"), [(text, name) for name, (text, _) in self._errors.items()], self._measure)
        self.pushed = Choice(tr("Offset in"), [(model.quantities[x].caption, x) for x in model.states], self._push)
        self.figures = [Figure(player, "") for _ in range(3)]
        self.progress = QProgressBar(textVisible=False, maximum=1000)
        self.progress.setAccessibleName(tr("Progress"))
        self.note = label(role="muted", wrap=True)
        column = down(gap=0.2)
        for choice in (self.measure, self.pushed):
            column.addLayout(across(label(choice.accessibleName(), "heading"), choice, grow=choice))
        self.as_set = check_box(tr("Add the other causes"))
        self.as_set.toggled.connect(self.invalidate)
        column.addWidget(self.as_set)
        for figure in self.figures:
            column.addWidget(figure, 1)
        scroller = scrolling(column)
        self.setLayout(down(scroller, across(self.note, self.progress, grow=self.note), gap=0.2, grow=scroller))
        self.task: Task[Orders] = Task(document.worker, self)
        self.task.changed.connect(self._show_orders)
        self.task.progressed.connect(self._show_progress)
        document.linear.changed.connect(self.invalidate)

    def _measure(self, name: object) -> None:
        self.error_name = str(name)
        self._show_orders()

    def _push(self, state: object) -> None:
        self.state = str(state)
        self.invalidate()

    def hideEvent(self, event: QHideEvent) -> None:
        if self.task.busy:
            self.task.cancel()
            self._asked = None
            self.invalidate()

    def refresh(self, run: Run) -> None:
        solved, compared = self.document.live.result, self.document.linear.result
        if solved is None or compared is None or self.document.dragging or self.document.linear.busy:
            self.task.cancel()
            self._asked = None
            return
        if not self.state:  # an offset in a state that A does not depend on would show nothing
            A = compared.comparison.snapshots.A
            felt = (np.ptp(A, axis=0) > 1e-9 * np.abs(A).max(axis=(0, 2))[:, None]).any(axis=0)
            self.state = next(iter(solved.setup.linear.offset), run.model.states[int(felt.argmax())])
        self.pushed.show_value(self.state)
        setup = solved.setup if self.as_set.isChecked() else without_other_causes(solved.setup)
        if self._asked != (setup, self.state):
            self._asked = setup, self.state
            self.task.start(partial(study, setup, solved.run, self.state))

    def _show_progress(self) -> None:
        self.progress.setVisible(self.task.busy)
        self.progress.setValue(round(1000 * (self.task.share or 0)))
        floors = tr("A curve levels off where another cause is larger: the offset, or too few snapshots.")
        alone = tr("Each plot has one cause of error alone, down to the solver's own.")
        self.note.setText(tr("Solving…") if self.task.busy else floors if self.as_set.isChecked() else alone)

    def _show_orders(self) -> None:
        orders, model = self.task.result, self.document.model
        if self.task.problem or orders is None:
            self.note.setText(self.task.problem.message if self.task.problem else "")
            return
        self._show_progress()
        if not size_of(orders.offset.of(self.state) / orders.offset.x) > 1e-6:
            self.note.setText(tr("This motion is linear already, so the LTV model has only the solver's error."))
        state, (linear, cubic) = model.quantities[self.state], orders.snapshots.values()
        offset = with_unit(tr("Offset of {name}", name=state.symbol), state.unit)
        plots = [
            (offset, [(orders.offset, tr("LTV"), "red", 2)]),
            (tr("Snapshots"), [(linear, tr("linear"), "red", -2), (cubic, tr("cubic"), "purple", -4)]),
            (with_unit(tr("Sample time"), model.file.time_unit), [(orders.sample_time, tr("Discrete LTV"), "sky", 2)]),
        ]
        y_label = with_unit(tr("Error"), self._errors[self.error_name][1])
        for figure, (x_label, lines) in zip(self.figures, plots, strict=True):
            curves, keys = [], []
            for series, text, colour, slope in lines:
                curves += self._curves(series, colour, slope)
                guide = tr("slope {n}", n=f"{slope}".replace("-", "−"))
                keys += [LegendEntry(text, colour), LegendEntry(guide, "grey", "dot" if slope == -4 else "dash")]
            figure.show_chart(Chart(curves, (), x_label, y_label, None, False, True, logarithmic_x=True), keys)

    def _curves(self, series: Series, colour: str, slope: int) -> list[Curve]:
        """With a straight guide through the stretch whose slope is nearest to the one that theory gives."""
        x, y = np.log10(series.x), series.of(self.error_name)
        with np.errstate(all="ignore"):
            misfits = np.nan_to_num(np.abs(np.diff(np.log10(y)) / np.diff(x) - slope), nan=np.inf)
        nearest = misfits.argmin()
        guide = y[nearest] * (series.x / series.x[nearest]) ** slope
        guides = [Curve(x, guide, "grey", "dot" if slope == -4 else "dash", is_aside=True)] * bool(misfits.min() < 1)
        return [*guides, Curve(x, y, colour), Curve(x, y, colour, "points")]
