"""Ask which steps go into a page for students, and tell for each how much of it is live there."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from odegui.page.steps import PageStep, page_step
from odegui.problem import tr
from odegui.setup.setup import Setup
from odegui.ui.state.tasks import Task
from odegui.ui.state.worker import Worker
from odegui.ui.widgets.controls import across, down, label
from odegui.ui.widgets.dialogs import BareDialog, push_button


class StepChooser(BareDialog):
    def __init__(
        self, parent: QWidget, setup: Setup, worker: Worker | None, accept: Callable[[list[int]], None]
    ) -> None:
        """The `worker` tries one step after the other. A worksheet, which has nothing live, needs none."""
        super().__init__(parent, tr("Steps for the students"))
        self._setup, self._tried = setup, 0
        self.table = QTreeWidget(columnCount=2 if worker else 1)
        self.table.setHeaderHidden(True)
        self.table.setRootIsDecorated(False)
        self.table.setAccessibleName(self.windowTitle())
        self.table.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.table.header().setStretchLastSection(False)
        self.table.setSelectionMode(QTreeWidget.SelectionMode.NoSelection)
        names = [f"{number}. {each.name}" for number, each in enumerate(setup.model.file.presets, start=1)]
        self.rows = [
            QTreeWidgetItem(self.table, [f"{name}   ", "…"]) for name in (tr("Opening: what is on show now"), *names)
        ]
        for row in self.rows:
            row.setCheckState(0, Qt.CheckState.Checked)
        self.rows[0].setFlags(Qt.ItemFlag.ItemIsEnabled)  # Every page opens with it.
        self.accepted.connect(lambda: accept(self._chosen()))
        words = tr(
            "In a live step, students move the sliders and handles, and the page solves the motion again. "
            "A recording only plays. A slider in notches has a few fixed positions."
        )
        self.export = push_button(tr("Export…"), self.accept, is_default=True)
        buttons = across(None, self.export, push_button(tr("Cancel"), self.reject))
        heading = label(words if worker else tr("Tick the steps that go in."), wrap=True)
        self.setLayout(down(heading, self.table, buttons, gap=0.8, margin=1, grow=self.table))
        self.resize_in_ems(76 if worker else 30, 28)
        if worker:
            self._trial: Task[PageStep] = Task(worker, self)
            self._trial.changed.connect(self._show_trial)
            self._try_next()

    def _chosen(self) -> list[int]:
        return [number for number, row in enumerate(self.rows) if row.checkState(0) == Qt.CheckState.Checked]

    def _try_next(self) -> None:
        if self._tried < len(self.rows):
            self._trial.start(partial(page_step, self._setup, self._tried))

    def _show_trial(self) -> None:
        row, step, problem = self.rows[self._tried], self._trial.result, self._trial.problem
        row.setData(1, Qt.ItemDataRole.DisplayRole, problem.message if problem else step.in_words() if step else "")
        if problem and self._tried:
            row.setCheckState(0, Qt.CheckState.Unchecked)
        self._tried += 1
        self._try_next()
