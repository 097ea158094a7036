"""The widgets of the Events view, and what they say."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QModelIndex

from odegui.model.model import Model
from odegui.model.runtime.track import Run
from odegui.numbers import short, with_unit
from odegui.problem import tr
from odegui.setup.fields import event_fields
from odegui.tools.events.crossings import MISSED_EVENTS, CloseUp, close_up, shared_gauges
from odegui.tools.events.options import EventsOptions
from odegui.ui.drawing.chart import Chart
from odegui.ui.drawing.figure import Figure
from odegui.ui.panels.event_row import EventRow
from odegui.ui.panels.rows import RowList
from odegui.ui.state.document import Document
from odegui.ui.state.player import Player
from odegui.ui.state.tasks import discard
from odegui.ui.views.events.charts import CLOSE_UP, close_up_chart, function_chart
from odegui.ui.views.view import PageKey, View
from odegui.ui.widgets.controls import boxed, down, label, scrolling, set_role
from odegui.ui.widgets.table_view import TableView
from odegui.viewing.shown import Moment, Shown

_MOST_FUNCTIONS, _MOST_COLUMNS, _MOST_CHANGES, _MOST_ROWS = 12, 30, 6, 4


class EventsView(View[EventsOptions]):
    options_kind = EventsOptions
    analyses = (MISSED_EVENTS,)

    @staticmethod
    def title() -> str:
        return tr("Events")

    @staticmethod
    def applies(model: Model) -> bool:
        return bool(model.events)

    @classmethod
    def pages(cls, document: Document) -> Mapping[PageKey, str]:
        has_functions = any(rule.function is not None for rule in document.model.events) and not document.model.is_map
        charts: dict[PageKey, str] = {"functions": tr("Event function"), "close-up": tr("Close-up")}
        return (charts if has_functions else {}) | {"table": tr("Table of events")}

    def __init__(self, player: Player, is_presented: bool) -> None:
        super().__init__(player, is_presented)
        self.functions: list[Figure] = []
        self._listed: object = None
        self._closed_in_on: object = None
        self.ends_only = self.switch("step_ends_only", tr("Check signs at step ends only"))
        self.ends_only.setToolTip(tr("As most solvers do. The model Beam shows what that can miss."))
        self.verdict, self.story = label(wrap=True), label(wrap=True)
        self.close_up = self.figure("" if is_presented else tr("Close-up"), name=tr("Close-up"))
        self.table = TableView(tr("Events"))
        self.table.selectionModel().currentRowChanged.connect(self._row_chosen)
        self.table.clicked.connect(lambda index: player.go_to_event(index.row()))
        self._function_column = down(gap=0.2)
        functions, near = (
            boxed(self._function_column),
            boxed(down(self.close_up, self.story, gap=0.2, grow=self.close_up)),
        )
        self._charts = down(functions, near, gap=0.2)
        scroller = scrolling(self._charts)
        self.event_rows = RowList(self.document, partial(EventRow, is_one_line=True))
        self._model: Model | None = None
        self.details = [self.event_rows]
        self.setLayout(
            down(self.event_rows, self.ends_only, self.verdict, scroller, self.table, gap=0.3, grow=scroller)
        )
        self.page_parts = {"functions": [functions], "close-up": [near], "table": [self.table]}
        self._scroller = scroller
        player.state_changed.connect(self._note_chosen_event)

    @property
    def _wanted_event(self) -> int:
        return self.options.event - 1

    def _note_chosen_event(self) -> None:
        """Keep the event of the close-up as a choice. The zoom of the one before it would show nothing."""
        chosen, view = self.player.chosen_event, self.document.view
        if view.view == self.name and chosen is not None and chosen != self._wanted_event:
            view = view.with_choice(self.name, "event", chosen + 1).with_plot(CLOSE_UP, x=None, y=None, cursors=())
            self.document.look(view, is_undoable=False)

    def show_options(self) -> None:
        """A model with many events has them only in the form."""
        if (model := self.document.model) is not self._model:
            self._model, count = model, len(model.events)
            self.event_rows.set_fields([event_fields(model, n)[0] for n in range(count) if count <= _MOST_ROWS])
        self.event_rows.refresh()

    def refresh(self, shown: Shown) -> None:
        run = shown.run
        self._listed = self._closed_in_on = None
        gauges = list(shared_gauges(run).items())[:_MOST_FUNCTIONS]
        while len(self.functions) > len(gauges):
            self.figures.remove(self.functions[-1])
            discard(self.functions.pop())
        while len(self.functions) < len(gauges):
            self.functions.append(
                self.figure("" if self.is_presented else tr("Event function"), name=tr("Event function"))
            )
            self._function_column.addWidget(self.functions[-1], 1)
        self._charts.setStretch(0, 2 * len(gauges))
        self._charts.setStretch(1, 3)
        self._scroller.setVisible(not (run.model.is_map or (self.is_presented and self.page == "table")))
        self.ends_only.setVisible(not run.model.is_map)
        for figure, (gauge, events) in zip(self.functions, gauges, strict=True):
            chart = function_chart(shown, gauge, events, self.options.step_ends_only)
            figure.show_chart(replace(chart, names_x=self.is_presented and figure is self.functions[-1]))

    def clear(self) -> None:
        super().clear()
        self.table.fill([], 0, lambda row: ())

    def follow(self, shown: Shown, moment: Moment) -> None:
        count = moment.count(shown.run.event_times)
        all_found = moment.outcome(
            tr("Here that misses no event: no step hides a crossing."), tr("None is missed so far.")
        )
        if (shown, count, all_found) != self._listed:
            self._listed = shown, count, all_found
            self._list_events(shown, count, all_found)
        if moment.chosen_event is None:
            self.table.clearSelection()
        else:
            self.table.selectRow(moment.chosen_event)
        wanted = self._wanted_event if moment.chosen_event is None else moment.chosen_event
        number = min(wanted, count - 1) if count and not shown.run.model.is_map else None
        silence = moment.outcome(tr("No event happens in this run."), tr("No event so far."))
        if (shown, number, silence) != self._closed_in_on:
            self._closed_in_on = shown, number, silence
            near = None if number is None else close_up(shown.run, number)
            self.close_up.setVisible(near is not None)
            self.close_up.show_chart(close_up_chart(shown, number, near) if near and number is not None else Chart())
            self.story.setText(silence if number is None else self._story(shown.run, number, near))

    def _list_events(self, shown: Shown, count: int, all_found: str) -> None:
        model, missed = shown.run.model, sum(number < count for number in shown.overlay.missed)
        self.verdict.setVisible(self.options.step_ends_only)
        set_role(self.verdict, "alert" if missed else "muted")
        if missed:
            self.verdict.setText(tr("That misses {missed} of the {count} events.", missed=missed, count=count))
        else:
            self.verdict.setText(all_found)
        states = [model.quantities[state] for state in model.states[:_MOST_COLUMNS]]
        headers = ["#", with_unit("t", model.file.time_unit), tr("Event")]
        headers += [with_unit(each.symbol, each.shown_unit) for each in states]
        self.table.fill(headers, count, partial(self._cells, shown), shown.overlay.missed.__contains__)
        self.table.fit_rows(None if self.is_presented else 5)

    def _changes(self, run: Run, number: int) -> list[str]:
        """What each state is at an event, and what it becomes."""
        firing = run.solution.firings[number]
        step = max(int(run.motion.index_at(np.array([firing.t]))[0]), 1)
        sizes = np.abs(run.motion.coefficients[step - 1 : step + 1]).max(axis=(0, 1))
        rows = run.model.factors(run.model.states) * [firing.before, firing.after, sizes]
        return [_change(*each) for each in rows.T.tolist()]

    def _cells(self, shown: Shown, number: int) -> list[str]:
        firing = shown.run.solution.firings[number]
        name = shown.run.model.events[firing.event].name
        name = tr("{name} (missed)", name=name) if number in shown.overlay.missed else name
        return [str(number + 1), short(firing.t, 7), name, *self._changes(shown.run, number)[:_MOST_COLUMNS]]

    def _row_chosen(self, index: QModelIndex) -> None:
        if index.isValid() and self.table.hasFocus() and index.row() != self.player.chosen_event:
            self.player.go_to_event(index.row())

    def _story(self, run: Run, number: int, near: CloseUp | None) -> str:
        firing, model = run.solution.firings[number], run.model
        name = model.events[firing.event].name
        story = [tr("Event {n}, “{name}”, at t = {t}.", n=number + 1, name=name, t=short(firing.t, 9))]
        if near is not None:
            begin, end = (short(t, 4) for t in near.step_span)
            story.append(tr("It lies in step {step}, from {a} to {b}.", step=near.step, a=begin, b=end))
        states = zip(model.states, self._changes(run, number), strict=False)
        changes = [f"{model.quantities[state].symbol}: {change}" for state, change in states if "→" in change]
        return " ".join([*story, ", ".join(changes[:_MOST_CHANGES]) or tr("The state stays as it is.")])


def _change(before: float, after: float, size: float) -> str:
    """What is far below the solver's accuracy, for a state of this size just then, is the zero that it stands for."""
    old, new = (short(value if abs(value) > 1e-8 * size else 0.0, 5) for value in (before, after))
    return old if before == after else f"{old} → {new}"
