"""The model's equations, typeset, with the numbers of its mass matrix at the current time."""

from functools import partial

import numpy as np

from odegui.model.runtime.track import Run
from odegui.model.typeset.mass_form import MassForm, mass_form
from odegui.model.typeset.sheet import MOST_ROWS, Paragraph, sheet
from odegui.problem import tr
from odegui.progress import Report
from odegui.ui.drawing.formulas import FormulaWidget, NumberMatrix, Piece, typeset
from odegui.ui.state.document import Document
from odegui.ui.state.player import Player
from odegui.ui.state.tasks import Task
from odegui.ui.views.view import View
from odegui.ui.widgets.controls import down, label, scrolling
from odegui.ui.widgets.numbers import reading, short, size_of
from odegui.ui.widgets.theme import look

Typeset = list[tuple[Paragraph, list[list[Piece]]]]


def _typeset_all(paragraphs: list[Paragraph], report: Report) -> Typeset:
    done: Typeset = []
    for paragraph in paragraphs:
        done.append((paragraph, []))
        for line in paragraph.lines:
            report(len(done) / len(paragraphs))
            done[-1][1].append([typeset(piece) for piece in line])
    return done


class EquationsView(View):
    def __init__(self, document: Document, player: Player) -> None:
        super().__init__(document, player)
        model = document.model
        self._form: MassForm | None = mass_form(model) if len(model.states) <= MOST_ROWS else None
        self._size = 1.0
        self.numbers = NumberMatrix(len(self._form.unknowns) if self._form else 1)
        self.formulas: list[FormulaWidget] = []
        self._waiting = label(tr("Typesetting…"), "muted", wrap=True)
        self._column = down(self._waiting, gap=0.45)
        self.setLayout(down(scrolling(self._column)))
        self.task: Task[Typeset] = Task(document.worker, self)
        self.task.changed.connect(self._lay_out)
        self.task.start(partial(_typeset_all, sheet(model, self._form)))

    def _lay_out(self) -> None:
        if self.task.problem:
            self._waiting.setText(self.task.problem.message)
            return
        self._waiting.hide()
        add = self._column.addWidget
        for paragraph, lines in self.task.result or ():
            if paragraph.heading:
                self._column.addSpacing(look.px(0.2))
                add(label(paragraph.heading, "heading", wrap=True))
            for line in lines:
                self.formulas.append(FormulaWidget(line))
                add(self.formulas[-1])
            if paragraph.omitted:
                add(label(tr("… and {count} more.", count=paragraph.omitted), "muted"))
            if paragraph.shows_mass:
                add(label(tr("M at the current time:"), "muted"))
                add(self.numbers)
        self._column.addStretch(1)

    def _mass_at(self, run: Run, times: list[float]) -> np.ndarray:
        assert self._form is not None
        entries = [entry for row in self._form.matrix for entry in row]
        return run.evaluate("mass matrix", lambda: entries, np.array(times))

    def refresh(self, run: Run) -> None:
        if self._form:
            self._size = size_of(self._mass_at(run, np.linspace(run.t_start, run.t_end, 20).tolist()))

    def follow(self, t: float) -> None:
        if self._form and (run := self.document.run):
            values = self._mass_at(run, [t]).reshape(len(self._form.matrix), -1).tolist()
            self.numbers.set_entries(
                [
                    [
                        reading(value, self._size) if entry.varying else short(value, 4)
                        for entry, value in zip(*row, strict=True)
                    ]
                    for row in zip(self._form.matrix, values, strict=True)
                ]
            )
