"""The editor's page for the equations: the box, kept in step with the sliders, and what was understood of it."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from odegui.editing.equation_text import EquationText, Span, text_of
from odegui.editing.quick_fixes import shapes_in, understood
from odegui.editing.slider_values import SliderValues
from odegui.model.typeset.mathml import Typesetter
from odegui.problem import Problem, tr
from odegui.progress import Report
from odegui.setup.setup import Setup
from odegui.ui.drawing.formulas import FormulaWidget, Piece, typeset
from odegui.ui.editor.equation_box import EquationBox
from odegui.ui.editor.syntax import examples
from odegui.ui.state.open_model import OpenModel
from odegui.ui.state.tasks import Task, discard
from odegui.ui.widgets.controls import across, down, label, menu_button, scrolling

_MOST_LINES, _MOST_PIECES = 24, 40


def _typeset_board(board: EquationText, report: Report) -> list[list[Piece]]:
    statements = understood(board)
    lines, typesetter = [], Typesetter({}, vectors=shapes_in(statements))
    for statement in statements[:_MOST_LINES]:
        report(0)
        lines.append([typeset(piece) for piece in typesetter.statement(statement)[:_MOST_PIECES]])
    return lines


class EquationsTab(QWidget):
    edited = Signal()

    def __init__(self, model: OpenModel) -> None:
        super().__init__()
        self._model, self._values = model, SliderValues()
        self._followed: Setup | None = None
        self.box = EquationBox()
        self.box.further_names = model.draft.names_beyond_the_box
        self.box.edited.connect(self.write)
        self.help = menu_button(tr("What can I type? ▾"), self._fill_help, "flat")
        self.formulas: list[FormulaWidget] = []
        self._sheet, self.column = down(None, gap=0.3), down()
        self.column.addWidget(self.box, 5)
        self.column.addLayout(across(label(tr("Understood as"), "muted"), None, self.help))
        self.column.addWidget(scrolling(self._sheet), 4)
        self.setLayout(self.column)
        self._typesetting: Task[list[list[Piece]]] = Task(model.worker, self)
        self._typesetting.changed.connect(self._show_sheet)
        model.changed.connect(self._follow_sliders)
        self.show_text()

    @property
    def board(self) -> EquationText:
        return EquationText(self.box.toPlainText())

    def show_text(self) -> None:
        """Show the draft afresh."""
        text, document = text_of(self._model.draft), self._model.document
        self._values, self._followed = SliderValues(), None
        self.box.start_with(self._values.shown(text, document.setup) if document else text, has_own_undo=not document)
        self.typeset()

    def _follow_sliders(self) -> None:
        document = self._model.document
        if document and document.setup is not self._followed and self._model.is_read:
            self._followed, box = document.setup, self.box.toPlainText()
            if (shown := self._values.shown(self._values.written(box), document.setup)) != box:
                self.box.follow(shown)
                self.typeset()

    def write(self) -> None:
        """Put the box into the draft. A value that has been typed over goes before its slider's."""
        box = self.box.toPlainText()
        self._model.retyped |= self._values.forget_retyped(box)
        EquationText(self._values.written(box)).write_to(self._model.draft)
        self.edited.emit()

    def underline(self, problem: Problem | None) -> Span | None:
        """Returns None if the problem lies outside the box."""
        box = self.box.toPlainText()
        span = EquationText(self._values.written(box)).locate(problem) if problem else None
        self.box.underline(span and self._values.span_in(box, span))
        return span

    def typeset(self) -> None:
        self._typesetting.start(partial(_typeset_board, self.board))

    def _show_sheet(self) -> None:
        discard(*self.formulas)
        self.formulas = [FormulaWidget(line, size=1.25) for line in self._typesetting.result or ()]
        for place, formula in enumerate(self.formulas):
            self._sheet.insertWidget(place, formula)

    def _fill_help(self, menu: QMenu) -> None:
        for what, line in examples().items():
            menu.addAction(f"{what}\t{line}", partial(self.box.add_line, line))
