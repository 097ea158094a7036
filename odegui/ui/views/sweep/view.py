"""The Sweep view: what is varied, a row of pages, and how far the work has got."""

from collections.abc import Mapping

from PySide6.QtWidgets import QStackedWidget

from odegui.problem import Problem, tr
from odegui.tools.sweep.diagram import BRANCHES, DIAGRAM
from odegui.tools.sweep.fan import FAN
from odegui.tools.sweep.fields import sweep_fields
from odegui.tools.sweep.measuring import check_skip
from odegui.tools.sweep.options import RUNS_PAGES, SweepOptions
from odegui.tools.sweep.outcomes import OUTCOMES, PRESENT_OUTCOME
from odegui.tools.sweep.shooting import SHOOTING
from odegui.tools.sweep.value_map import MAP
from odegui.ui.panels.rows import NumberRow, row_for
from odegui.ui.state.document import Document
from odegui.ui.state.player import Player
from odegui.ui.views.progress_row import ProgressRow
from odegui.ui.views.sweep.diagram import DiagramPage
from odegui.ui.views.sweep.runs import RunsPage
from odegui.ui.views.sweep.value_map import MapPage
from odegui.ui.views.view import PageKey, View
from odegui.ui.widgets.controls import WrappingRow, across, boxed, down, tab_buttons
from odegui.viewing.shown import Moment, Shown

_FIRST_AXIS = ("sweep vary", "sweep first", "sweep last")
_SECOND_AXIS = ("map vary", "map first", "map last")


class SweepView(View[SweepOptions]):
    options_kind = SweepOptions
    tabs = (RUNS_PAGES, ("diagram",), ("map",))
    analyses = (OUTCOMES, PRESENT_OUTCOME, FAN, SHOOTING, DIAGRAM, BRANCHES, MAP)

    @staticmethod
    def title() -> str:
        return tr("Sweep")

    @classmethod
    def pages(cls, document: Document) -> Mapping[PageKey, str]:
        return {"fan": tr("Fan of runs"), "outcome": tr("Outcome"), "diagram": tr("Diagram"), "map": tr("Map")}

    def __init__(self, player: Player, is_presented: bool) -> None:
        super().__init__(player, is_presented)
        self._model = self.document.model
        self.rows = {field.key: row_for(self.document, field, "compact") for field in sweep_fields(self._model)}
        self.runs, self.diagram, self.map = self._parts = RunsPage(self), DiagramPage(self), MapPage(self)
        self._stack = QStackedWidget()
        for tab in self._parts:
            self._stack.addWidget(tab)
        self.buttons = tab_buttons(self, [tr("Runs"), tr("Diagram"), tr("Map")], self.open_tab, "chip")
        self._state: tuple[float, list[str], list[str]] = 1.0, [], []
        self.progress_row = ProgressRow(self.document, self.analyses, is_presented)
        rows = self.rows
        axes = [across(*(rows[key] for key in keys), grow=rows[keys[0]]) for keys in (_FIRST_AXIS, _SECOND_AXIS)]
        others = [row for key, row in rows.items() if key not in (*_FIRST_AXIS, *_SECOND_AXIS)]
        messages = [row.message for row in rows.values() if isinstance(row, NumberRow)]
        options = boxed(down(WrappingRow(*self.buttons), *axes, WrappingRow(*others, gap=0.6), *messages, gap=0.25))
        self.details.append(options)
        self.setLayout(down(options, self._stack, self.progress_row, gap=0.25, grow=self._stack))

    def show_options(self) -> None:
        if self.document.model is not self._model:
            self._model = self.document.model
            for field in sweep_fields(self._model):
                self.rows[field.key].set_field(field)
        tab, page = self._parts[self.tab], self.page
        for row in self.rows.values():
            row.refresh()
            row.setVisible(row.field.is_on(page))
        self.buttons[self.tab].setChecked(True)
        self._stack.setCurrentWidget(tab)
        tab.show_options()

    def refresh(self, shown: Shown) -> None:
        self._parts[self.tab].refresh(shown)
        self._state = self._parts[self.tab].state()

    def follow(self, shown: Shown, moment: Moment) -> None:
        share, plain, telling = self._state
        try:
            check_skip(self.document.setup, self.options.skip)
        except Problem as problem:
            self.progress_row.show_state(share, [], problem.message)
        else:
            self.progress_row.show_state(share, [*plain, *moment.outcome(telling, [])])
