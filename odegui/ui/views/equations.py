"""The model's equations, typeset, with the numbers of its mass matrix at the current time."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtWidgets import QWidget

from odegui.arrays import Array
from odegui.model.model import Model
from odegui.model.runtime.track import Run
from odegui.model.typeset.mass_form import MassForm, mass_form
from odegui.model.typeset.sheet import MOST_ROWS, Paragraph, sheet
from odegui.numbers import reading, short, size_of
from odegui.problem import tr
from odegui.progress import Report
from odegui.setup.idle_factors import idle_factors
from odegui.tools.analysis import Analysis, Situation
from odegui.tools.equations.options import EquationsOptions
from odegui.ui.drawing.formulas import FormulaWidget, NumberMatrix, Piece, typeset
from odegui.ui.state.document import Document
from odegui.ui.state.player import Player
from odegui.ui.state.tasks import discard
from odegui.ui.views.view import PageKey, View
from odegui.ui.widgets.controls import boxed, down, label, scrolling
from odegui.ui.widgets.theme import look
from odegui.viewing.shown import Moment, Shown


@dataclass(frozen=True, eq=False)
class Sheet:
    form: MassForm | None
    paragraphs: list[tuple[Paragraph, list[list[Piece]]]]
    """Each with its lines, typeset."""


Question = tuple[Model, frozenset[str]]
"""A model, and the factors to leave out of its equations."""


class TypesetSheet(Analysis[Question, Sheet]):
    def question(self, situation: Situation) -> Question:
        return situation.solved.setup.model, idle_factors(situation.solved.setup)

    def work(self, question: Question, earlier: Sheet | None, report: Report) -> Sheet:
        model, ones = question
        form = mass_form(model) if len(model.states) <= MOST_ROWS and not model.is_map else None
        paragraphs, done = sheet(model, form, ones), Sheet(form, [])
        for index, paragraph in enumerate(paragraphs):
            lines = []
            for line in paragraph.lines:
                report(index / len(paragraphs))
                lines.append([typeset(piece) for piece in line])
            done.paragraphs.append((paragraph, lines))
        return done


TYPESETTING = TypesetSheet()


def _mass_at(run: Run, form: MassForm, times: Array) -> Array:
    entries = [entry for row in form.matrix for entry in row]
    return run.evaluate("mass matrix", lambda: entries, times)


def _note(text: str) -> QWidget:
    """The room after it shows that it belongs to the line above."""
    note = label(text, "muted", wrap=True)
    note.setContentsMargins(0, 0, 0, look.px(0.8))
    return note


class EquationsView(View[EquationsOptions]):
    options_kind = EquationsOptions
    analyses = (TYPESETTING,)

    @staticmethod
    def title() -> str:
        return tr("Equations")

    @classmethod
    def pages(cls, document: Document) -> Mapping[PageKey, str]:
        has_matrix = len(document.model.states) <= MOST_ROWS
        return {"all": cls.title(), "mass": tr("Mass matrix")} if has_matrix else {"all": cls.title()}

    def __init__(self, player: Player, is_presented: bool) -> None:
        super().__init__(player, is_presented)
        self._sheet: Sheet | None = None
        self._size = 1.0
        self.numbers: list[tuple[Sequence[int], NumberMatrix]] = []
        """Each with the rows and columns of M that it shows."""
        self._contents: QWidget = label(tr("Typesetting…"), "muted")
        self._column = down(self._contents, None)
        self.setLayout(down(scrolling(self._column)))

    def _lay_out(self, typeset_sheet: Sheet) -> None:
        """The page of the mass matrix has only the first paragraph that shows it."""
        boxes: list[QWidget] = []
        self.numbers, self.page_parts = [], {"all": boxes}
        for paragraph, lines in typeset_sheet.paragraphs:
            parts: list[QWidget] = [*map(_note, paragraph.strays)]
            for place, line in enumerate(lines):
                parts += [FormulaWidget(line), *map(_note, paragraph.notes.get(place, ()))]
            column = down(*parts, gap=0.45)
            if paragraph.heading:
                column.insertWidget(0, label(paragraph.heading, "heading", wrap=True))
            if paragraph.omitted:
                column.addWidget(label(tr("… and {count} more.", count=paragraph.omitted), "muted"))
            boxes.append(boxed(column))
            if paragraph.mass_rows:
                self.numbers.append((paragraph.mass_rows, NumberMatrix()))
                column.addWidget(label(tr("M at the current time:"), "muted"))
                column.addWidget(self.numbers[-1][1])
                self.page_parts.setdefault("mass", boxes[-1:])
        discard(self._contents)
        self._contents = boxed(down(*boxes, gap=0.65))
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

        def text(row: int, column: int) -> str:
            value = values[row][column]
            return reading(value, self._size) if form.matrix[row][column].varying else short(value, 4)

        for rows, matrix in self.numbers:
            matrix.set_entries([[text(row, column) for column in rows] for row in rows])


VIEW = EquationsView
