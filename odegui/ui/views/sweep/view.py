"""The Sweep view: what is varied, a row of pages, and how far the work has got."""

from collections.abc import Mapping

from PySide6.QtWidgets import QStackedWidget

from odegui.lab.analyses.diagram import BRANCHES, DIAGRAM
from odegui.lab.analyses.fan import FAN
from odegui.lab.analyses.outcomes import OUTCOMES, PRESENT_OUTCOME
from odegui.lab.analyses.shooting import SHOOTING
from odegui.lab.analyses.value_map import MAP
from odegui.lab.fields.kinds import Field
from odegui.lab.fields.many_runs import survey_fields, sweep_fields
from odegui.lab.measures.runs import check_skip
from odegui.lab.shown import Moment, Shown
from odegui.lab.sweep_choices import SWEEP_TABS
from odegui.model.model import Model
from odegui.problem import Problem, tr
from odegui.ui.panels.rows import NumberRow, row_for
from odegui.ui.state.document import Document
from odegui.ui.state.player import Player
from odegui.ui.views.progress_row import ProgressRow
from odegui.ui.views.sweep.diagram import DiagramPage
from odegui.ui.views.sweep.runs import RunsPage
from odegui.ui.views.sweep.value_map import MapPage
from odegui.ui.views.view import PageKey, View
from odegui.ui.widgets.controls import across, boxed, down, tab_buttons, wrapping

_FIRST_AXIS = ("sweep vary", "sweep first", "sweep last")
_SECOND_AXIS = ("map vary", "map first", "map last")


def _fields(model: Model) -> dict[str, Field]:
    return {field.key: field for field in (*sweep_fields(model), *survey_fields(model))}


class SweepView(View):
    name = "sweep"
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
        self.rows = {key: row_for(self.document, field, "compact") for key, field in _fields(self._model).items()}
        self.runs, self.diagram, self.map = self._tabs = RunsPage(self), DiagramPage(self), MapPage(self)
        self._stack = QStackedWidget()
        for tab in self._tabs:
            self._stack.addWidget(tab)
        self.buttons = tab_buttons(self, [tr("Runs"), tr("Diagram"), tr("Map")], self._open_tab, "chip")
        self._state: tuple[float, list[str], list[str]] = 1.0, [], []
        self.progress_row = ProgressRow(self.document, self.analyses, is_presented)
        rows = self.rows
        axes = [across(*(rows[key] for key in keys), grow=rows[keys[0]]) for keys in (_FIRST_AXIS, _SECOND_AXIS)]
        others = [rows[f"sweep {key}"] for key in ("runs", "diagram_runs", "map_size", "skip", "target")]
        messages = [row.message for row in rows.values() if isinstance(row, NumberRow)]
        options = boxed(down(wrapping(*self.buttons), *axes, wrapping(*others, gap=0.6), *messages, gap=0.25))
        self.details.append(options)
        self.setLayout(down(options, self._stack, self.progress_row, gap=0.25, grow=self._stack))

    @property
    def _tab(self) -> int:
        return next(index for index, pages in enumerate(SWEEP_TABS) if self.page in pages)

    def _open_tab(self, index: int) -> None:
        if index != self._tab:
            self.document.choose(self.name, "page", SWEEP_TABS[index][0])

    def show_options(self) -> None:
        if self.document.model is not self._model:
            self._model = self.document.model
            for key, field in _fields(self._model).items():
                self.rows[key].set_field(field)
        tab = self._tabs[self._tab]
        for key, row in self.rows.items():
            row.refresh()
            row.setVisible(key in (*_FIRST_AXIS, *tab.field_keys))
        self.buttons[self._tab].setChecked(True)
        self._stack.setCurrentWidget(tab)
        tab.show_options()

    def refresh(self, shown: Shown) -> None:
        self._tabs[self._tab].refresh(shown)
        self._state = self._tabs[self._tab].state()

    def follow(self, shown: Shown, moment: Moment) -> None:
        share, plain, telling = self._state
        try:
            check_skip(self.document.setup, self.document.setup.sweep.skip)
        except Problem as problem:
            plain, telling = [problem.message], []
        self.progress_row.show_state(share, [*plain, *moment.outcome(telling, [])])
