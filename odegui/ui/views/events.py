"""The event functions with their crossings, a close-up of the chosen event, and the table of all."""

from functools import partial

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QModelIndex
from PySide6.QtGui import QShowEvent

from odegui.lab.analyses.crossings import close_up, event_function, missed_at_step_ends, shared_gauges
from odegui.model.runtime.track import Run
from odegui.problem import tr
from odegui.solve.system import Gauge
from odegui.ui.drawing.chart import Chart, Curve, Marks
from odegui.ui.drawing.legend import LegendEntry
from odegui.ui.drawing.paint import event_style
from odegui.ui.state.document import Document
from odegui.ui.state.player import Player
from odegui.ui.views.view import Figure, View, time_label
from odegui.ui.widgets.controls import check_box, down, label, scrolling, set_role
from odegui.ui.widgets.numbers import short, size_of, with_unit
from odegui.ui.widgets.table_view import TableView

_MOST_FUNCTIONS = 12
_MOST_STEP_DOTS = 20_000


class EventsView(View):
    def __init__(self, document: Document, player: Player) -> None:
        super().__init__(document, player)
        self.functions: list[Figure] = []
        self._missed: NDArray[np.bool_] = np.zeros(0, dtype=bool)
        self._sizes: list[float] = []
        self._close_up_of: int | None = None
        self.ends_only = check_box(tr("Check signs at step ends only"))
        self.ends_only.toggled.connect(self.invalidate)
        self.ends_only.setToolTip(tr("As most solvers do. The model Beam shows what that can miss."))
        self.verdict = label(wrap=True)
        self.close_up = Figure(player, tr("Close-up"))
        self.story = label(wrap=True)
        self.table = TableView(tr("Events"))
        self.table.selectionModel().currentRowChanged.connect(self._row_chosen)
        self.table.clicked.connect(self._row_clicked)
        self._column = down(self.close_up, self.story, gap=0.2, grow=self.close_up)
        scroller = scrolling(self._column)
        self.setLayout(down(self.ends_only, self.verdict, scroller, self.table, gap=0.3, grow=scroller))
        self.details = [self.table, self.story, self.close_up]
        self._count = 0
        player.state_changed.connect(self._follow_choice)

    def _happened(self, run: Run) -> int:
        return int(run.event_times.searchsorted(self.player.horizon, "right"))

    def follow(self, t: float) -> None:
        if (run := self.document.run) and self._happened(run) != self._count:
            self.invalidate()

    def refresh(self, run: Run) -> None:
        count, checking = len(run.event_times), self.ends_only.isChecked()
        self._missed = missed_at_step_ends(run) if checking else np.zeros(count, dtype=bool)
        self._sizes = [size_of(run.curves[state]) for state in run.model.states]
        self._count = count = self._happened(run)
        missed = int(self._missed[:count].sum())
        self._share_missed()
        self.verdict.setVisible(checking)
        set_role(self.verdict, "alert" if missed else "muted")
        if missed:
            self.verdict.setText(tr("That misses {missed} of the {count} events.", missed=missed, count=count))
        else:
            self.verdict.setText(tr("Here that misses no event: no step hides a crossing."))
        for index, (gauge, events) in enumerate(list(shared_gauges(run).items())[:_MOST_FUNCTIONS]):
            if index == len(self.functions):
                self.functions.append(Figure(self.player, tr("Event function")))
                self._column.insertWidget(index, self.functions[-1], 1)
            self._show_function(self.functions[index], run, gauge, events)
        quantities = [run.model.quantities[state] for state in run.model.states]
        headers = ["#", time_label(run.model), tr("Event"), *(with_unit(each.symbol, each.unit) for each in quantities)]
        self.table.fill(headers, count, partial(self._cells, run), lambda row: bool(self._missed[row]))
        self.table.fit_rows(5)
        self._close_up_of = -1
        self._follow_choice()

    def _share_missed(self) -> None:
        self.document.show_missed(frozenset(np.flatnonzero(self._missed).tolist()))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._share_missed()

    def _marks(self, run: Run, numbers: NDArray[np.intp]) -> dict[LegendEntry, Marks]:
        """Crossings, grouped by their event and direction."""
        groups: dict[LegendEntry, list[int]] = {}
        looks: dict[tuple[int, int, bool], LegendEntry] = {}
        for number in numbers.tolist():
            firing = run.solution.firings[number]
            kind = firing.event, firing.direction, bool(self._missed[number])
            if kind not in looks:
                looks[kind] = _crossing_key(run, *kind)
            groups.setdefault(looks[kind], []).append(number)
        return {
            key: Marks(run.event_times[own], np.zeros(len(own)), np.array(own), key.marker or "", key.colour or "")
            for key, own in groups.items()
        }

    def _show_function(self, figure: Figure, run: Run, gauge: Gauge, events: list[int]) -> None:
        kinds = np.array([firing.event for firing in run.solution.firings])
        marks = self._marks(run, np.flatnonzero(np.isin(kinds, events)))
        times = np.union1d(run.plot_times, np.linspace(run.t_start, run.t_end, min(20 * len(kinds), 20_000)))
        curves = [Curve(times, event_function(run, gauge, times), "blue", times=times)]
        keys = list(marks) or [
            LegendEntry(tr("{name}: no crossing", name=run.model.events[index].name)) for index in events
        ]
        if self.ends_only.isChecked():
            ends = run.motion.ends[:_MOST_STEP_DOTS]
            values = event_function(run, gauge, ends)
            curves = [
                Curve(times, curves[0].y, "line"),
                Curve(ends, values, "ink", "dash"),
                Curve(ends, values, "ink", "points"),
            ]
            keys.append(LegendEntry(tr("step ends"), "ink", "points"))
        span = run.t_start, run.t_end
        figure.show_chart(
            Chart(
                curves, list(marks.values()), time_label(run.model) * self.is_brief, tr("Value"), span, zero_line=True
            ),
            keys,
        )

    def _cells(self, run: Run, number: int) -> list[str]:
        firing = run.solution.firings[number]
        name = run.model.events[firing.event].name
        states = zip(firing.before, firing.after, self._sizes, strict=True)
        return [
            str(number + 1),
            short(firing.t, 7),
            tr("{name} (missed)", name=name) if self._missed[number] else name,
            *(_change(before, after, size) for before, after, size in states),
        ]

    def _row_chosen(self, index: QModelIndex) -> None:
        if index.isValid() and self.table.hasFocus() and index.row() != self.player.chosen_event:
            self.player.go_to_event(index.row())

    def _row_clicked(self, index: QModelIndex) -> None:
        self.player.go_to_event(index.row())

    def _follow_choice(self) -> None:
        run, chosen = self.document.run, self.player.chosen_event
        if run is None or len(self._missed) != len(run.event_times):
            return
        if chosen is None:
            self.table.clearSelection()
        else:
            self.table.selectRow(chosen)
        number = min(chosen or 0, self._count - 1) if self._count else None
        if number != self._close_up_of:
            self._close_up_of = number
            self._show_close_up(run, number)

    def _show_close_up(self, run: Run, number: int | None) -> None:
        near = None if number is None else close_up(run, number)
        self.close_up.setVisible(near is not None and not self.is_brief)
        if number is None:
            self.story.setText(
                tr("No event so far.") if self.player.horizon < run.t_end else tr("No event happens in this run.")
            )
            return
        firing, model = run.solution.firings[number], run.model
        story = [
            tr(
                "Event {n}, “{name}”, at t = {t}.",
                n=number + 1,
                name=model.events[firing.event].name,
                t=short(firing.t, 9),
            )
        ]
        if near is not None:
            begin, end = (short(t, 4) for t in near.step_span)
            story.append(tr("It lies in step {step}, from {a} to {b}.", step=near.step, a=begin, b=end))
            curves = [Curve(*near.curve, "blue"), Curve(*near.step_ends, "ink", "points")]
            keys = [
                LegendEntry(tr("step ends"), "ink", "points"),
                LegendEntry(tr("its step"), "shade", marker="square"),
            ]
            if len(near.discarded[0]):
                curves.insert(0, Curve(*near.discarded, "grey", "dash"))
                keys.append(LegendEntry(tr("thrown away"), "grey", "dash"))
            span = float(near.curve[0][0]), float(np.append(near.curve[0], near.discarded[0]).max())
            own = np.array([each.event == firing.event for each in run.solution.firings])
            inside = own & (run.event_times >= span[0]) & (run.event_times <= span[1])
            marks = list(self._marks(run, np.flatnonzero(inside)).values())
            chart = Chart(curves, marks, time_label(model), tr("Value"), span, zero_line=True, shaded=near.step_span)
            self.close_up.show_chart(chart, keys)
        states = zip(model.states, firing.before, firing.after, self._sizes, strict=True)
        changes = [
            f"{model.quantities[name].symbol}: {_change(*values)}" for name, *values in states if values[0] != values[1]
        ]
        story.append(", ".join(changes[:6]) or tr("The state stays as it is."))
        self.story.setText(" ".join(story))


def _crossing_key(run: Run, event: int, direction: int, missed: bool) -> LegendEntry:
    name = run.model.events[event].name
    if missed:
        return LegendEntry(tr("{name}, missed", name=name), "alert", marker="cross")
    text = tr("{name}, rising", name=name) if direction > 0 else tr("{name}, falling", name=name)
    return LegendEntry(text, event_style(event)[1], marker="up" if direction > 0 else "down")


def _change(before: float, after: float, size: float) -> str:
    """What is far below the solver's accuracy is shown as the zero that it stands for."""
    old, new = (short(value if abs(value) > 1e-8 * size else 0.0, 5) for value in (before, after))
    return old if before == after else f"{old} → {new}"
