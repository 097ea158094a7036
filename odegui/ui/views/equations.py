"""The model's equations, typeset, with the numbers of its mass matrix at the current time."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtWidgets import QWidget

from odegui.lab.analyses.analysis import Analysis, Situation
from odegui.lab.shown import Moment, Shown
from odegui.model.model import Model
from odegui.model.runtime.track import Run
from odegui.model.typeset.mass_form import MassForm, mass_form
from odegui.model.typeset.sheet import MOST_ROWS, Paragraph, sheet
from odegui.numbers import reading, short, size_of
from odegui.problem import tr
from odegui.progress import Report
from odegui.solve.system import Array
from odegui.ui.drawing.formulas import FormulaWidget, NumberMatrix, Piece, typeset
from odegui.ui.state.player import Player
from odegui.ui.state.tasks import discard
from odegui.ui.views.view import View
from odegui.ui.widgets.controls import boxed, down, label, scrolling
from odegui.ui.widgets.theme import look


@dataclass(frozen=True, eq=False)
class Sheet:
    form: MassForm | None
    paragraphs: list[tuple[Paragraph, list[list[Piece]]]]
    """Each with its lines, typeset."""


class Typesetting(Analysis[Model, Sheet]):
    def question(self, situation: Situation) -> Model:
        return situation.solved.setup.model

    def work(self, question: Model, earlier: Sheet | None, report: Report) -> Sheet:
        form = mass_form(question) if len(question.states) <= MOST_ROWS else None
        paragraphs, done = sheet(question, form), Sheet(form, [])
        for index, paragraph in enumerate(paragraphs):
            lines = []
            for line in paragraph.lines:
                report(index / len(paragraphs))
                lines.append([typeset(piece) for piece in line])
            done.paragraphs.append((paragraph, lines))
        return done


TYPESETTING = Typesetting()


def _mass_at(run: Run, form: MassForm, times: Array) -> Array:
    entries = [entry for row in form.matrix for entry in row]
    return run.evaluate("mass matrix", lambda: entries, times)


class EquationsView(View):
    name = "equations"
    analyses = (TYPESETTING,)

    @staticmethod
    def title() -> str:
        return tr("Equations")

    def __init__(self, player: Player, is_presented: bool) -> None:
        super().__init__(player, is_presented)
        self._sheet: Sheet | None = None
        self._size = 1.0
        self.numbers = NumberMatrix()
        self._contents: QWidget = label(tr("Typesetting…"), "muted")
        self._column = down(self._contents, None)
        self.setLayout(down(scrolling(self._column)))

    def _lay_out(self, typeset_sheet: Sheet) -> None:
        column, self.numbers = down(gap=0.45), NumberMatrix()
        for paragraph, lines in typeset_sheet.paragraphs:
            if paragraph.heading:
                column.addSpacing(look.px(0.2))
                column.addWidget(label(paragraph.heading, "heading", wrap=True))
            for line in lines:
                column.addWidget(FormulaWidget(line))
            if paragraph.omitted:
                column.addWidget(label(tr("… and {count} more.", count=paragraph.omitted), "muted"))
            if paragraph.shows_mass:
                column.addWidget(label(tr("M at the current time:"), "muted"))
                column.addWidget(self.numbers)
        discard(self._contents)
        self._contents = boxed(column)
        self._column.insertWidget(0, self._contents)

    def refresh(self, shown: Shown) -> None:
        answer, run = self.answer(TYPESETTING), shown.run
        if answer and answer is not self._sheet:
            self._lay_out(answer)
        self._sheet = answer
        if answer and answer.form:
            self._size = size_of(_mass_at(run, answer.form, np.linspace(run.t_start, run.t_end, 20)))

    def follow(self, shown: Shown, moment: Moment) -> None:
        if self._sheet is None or self._sheet is not self.answer(TYPESETTING) or (form := self._sheet.form) is None:
            return
        values = _mass_at(shown.run, form, np.array([moment.t])).reshape(len(form.matrix), -1).tolist()
        texts = []
        for entries, row in zip(form.matrix, values, strict=True):
            pairs = zip(entries, row, strict=True)
            texts.append([reading(value, self._size) if entry.varying else short(value, 4) for entry, value in pairs])
        self.numbers.set_entries(texts)


VIEW = EquationsView
