"""The editor: it solves as you type, typesets what it understood, and offers to mend a mistake."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSignalBlocker, QTimer
from PySide6.QtWidgets import QLineEdit, QStackedWidget, QToolButton, QWidget

from odegui.editing.equation_text import EquationText, text_of
from odegui.editing.quick_fixes import offers, understood
from odegui.model.typeset.mathml import Typesetter
from odegui.problem import Key, joined, tr
from odegui.progress import Report
from odegui.ui.drawing.formulas import FormulaWidget, Piece, typeset
from odegui.ui.editor.equation_box import EquationBox
from odegui.ui.editor.forms import EventsForm, SceneForm
from odegui.ui.state.open_model import OpenModel
from odegui.ui.state.tasks import Task, discard
from odegui.ui.state.worker import Worker
from odegui.ui.widgets.controls import Card, across, down, label, scrolling, tab_buttons, tool_button
from odegui.ui.widgets.flow import Flow
from odegui.ui.widgets.theme import look

_PAUSE_MS = 300
_MOST_LINES, _MOST_PIECES = 24, 40
_ITEMISED = ("events", "graphs", "quantities", "parameters")
_SCENE_LISTS = ("shapes", "handles", "include", "vectors")


def _typeset_board(board: EquationText, report: Report) -> list[list[Piece]]:
    lines, typesetter = [], Typesetter({})
    for statement in understood(board)[:_MOST_LINES]:
        report(0)
        lines.append([typeset(piece) for piece in typesetter.statement(statement)[:_MOST_PIECES]])
    return lines


def _leftover(key: Key) -> Key:
    """The part of the file to take out, for a problem in what the editor does not ask for."""
    if key[0] == "scenes":
        return key[:4] if key[2:3] and key[2] in _SCENE_LISTS else key[:3]
    if key[0] == "presets":
        return key
    return key[:2] if key[0] in _ITEMISED or key in (("linear", "point"), ("linear", "curves")) else key[:1]


class Editor(Card):
    def __init__(
        self, model: OpenModel, worker: Worker, save: Callable[[], object], done: Callable[[], object]
    ) -> None:
        super().__init__()
        self.model, self._is_pruning = model, False
        self._before_pruning: str | None = None
        self.title = QLineEdit(model.draft.title(model.language), placeholderText=tr("Title"))
        self.title.setAccessibleName(tr("Title"))
        self.title.textEdited.connect(self._retitle)
        self.box = EquationBox(text_of(model.draft))
        self.box.textChanged.connect(self._typed)
        self.events, self.scene = EventsForm(model), SceneForm(model)
        self.formulas: list[FormulaWidget] = []
        self._sheet = down(None, gap=0.3)
        equations, column = QWidget(), down()
        column.addWidget(self.box, 5)
        column.addWidget(label(tr("Understood as"), "muted"))
        column.addWidget(scrolling(self._sheet), 4)
        equations.setLayout(column)
        self._stack = QStackedWidget()
        for page in (equations, self.events, self.scene):
            self._stack.addWidget(page)
        self.tabs = tab_buttons(self, [tr("Equations"), tr("Events"), tr("Scene")], self._stack.setCurrentIndex)
        self.message = label(role="alert", wrap=True)
        self.offers: list[QToolButton] = []
        self._offer_row = QWidget()
        self._offer_row.setLayout(Flow(gap=0.3))
        self._advice = QWidget()
        self._advice.setLayout(down(self.message, self._offer_row, gap=0.3))
        self.save, self.done = tool_button(tr("Save"), save), tool_button(tr("Done"), done)
        top = across(self.title, self.save, self.done, grow=self.title)
        self._column = down(top, across(*self.tabs, None), self._stack, margin=0.6, grow=self._stack)
        self.setLayout(self._column)
        self.setFixedWidth(look.px(27))
        self._stack.currentChanged.connect(self._place_advice)
        self._equation_column = column
        self._place_advice()
        self.pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self.pause.timeout.connect(self._read)
        self._typesetting: Task[list[list[Piece]]] = Task(worker, self)
        self._typesetting.changed.connect(self._show_sheet)
        for form in (self.events, self.scene):
            form.edited.connect(self._form_edited)
        model.checked.connect(self._show_problem)
        model.changed.connect(self._follow_scene)
        model.text_restored.connect(self._show_text)
        self._typeset()
        if key := model.problem.place.key if model.problem else ():
            for tab, listed in zip(self.tabs[1:], (self.events, self.scene), strict=True):
                if listed.mark(key):
                    tab.click()
        self._show_problem()

    def finish_typing(self) -> None:
        """Read what was typed last, without waiting for the pause."""
        if self.pause.isActive():
            self._read()

    def put_away(self) -> None:
        self.model.checked.disconnect(self._show_problem)
        self.model.changed.disconnect(self._follow_scene)
        self.model.text_restored.disconnect(self._show_text)
        self.finish_typing()

    def _show_text(self) -> None:
        """Show the draft afresh, after Undo or Redo."""
        self.title.setText(self.model.draft.title(self.model.language))
        with QSignalBlocker(self.box):
            self.box.setPlainText(text_of(self.model.draft))
        self._before_pruning = None
        self._show_lists()
        self._typeset()

    def _place_advice(self) -> None:
        if self._stack.currentIndex():
            self._column.addWidget(self._advice)
        else:
            self._equation_column.insertWidget(1, self._advice)

    def _follow_scene(self) -> None:
        self.scene.show_scene(self.model.document.scene if self.model.document else 0)

    def _retitle(self, text: str) -> None:
        self.model.draft.reword(("title",), text, self.model.language)
        self._form_edited()

    def _typed(self) -> None:
        EquationText(self.box.toPlainText()).write_to(self.model.draft)
        self._edited()

    def _form_edited(self) -> None:
        self._before_pruning = None
        self._edited()

    def _edited(self) -> None:
        self._is_pruning = False
        self._offer_row.setEnabled(False)  # They would put back the text that they were made for.
        self.pause.start()
        self.model.changed.emit()

    def _read(self) -> None:
        self.pause.stop()
        self.model.reread()
        self._typeset()

    def _typeset(self) -> None:
        self._typesetting.start(partial(_typeset_board, EquationText(self.box.toPlainText())))

    def _show_sheet(self) -> None:
        for formula in self.formulas:
            discard(formula)
        self.formulas = [FormulaWidget(line, size=1.25) for line in self._typesetting.result or ()]
        for place, formula in enumerate(self.formulas):
            self._sheet.insertWidget(place, formula)

    def _show_problem(self) -> None:
        if self.pause.isActive():
            return
        board = EquationText(self.box.toPlainText())
        problem = self.model.problem if board.text.strip() or self.model.document else None
        span = board.locate(problem) if problem else None
        key = problem.place.key if problem else ()
        event, shape = self.events.mark(key), self.scene.mark(key)
        is_leftover = bool(problem and span is None) and not self._stack.currentIndex()
        is_leftover = is_leftover and (key[0] == "current" or self.model.draft.get(*_leftover(key)) is not None)
        self.box.underline(span)
        if is_leftover and self._is_pruning:
            self._prune(key)
            return
        self._is_pruning = False
        mends = offers(board, problem)
        cause = joined(self._where(key, event, shape) if span is None else "", problem.message) if problem else ""
        self.message.setText(joined(mends[0].why if mends else "", cause))
        self.message.setVisible(bool(self.message.text()))
        actions: dict[str, Callable[[], None]] = {each.label: partial(self._accept, each.text) for each in mends}
        if is_leftover:
            actions[tr("Remove what no longer fits")] = partial(self._prune, key)
        if self._before_pruning:
            actions[tr("Put back what was removed")] = partial(self._put_back, self._before_pruning)
        self._offer(actions)
        self._advice.setVisible(bool(problem or actions))

    def _show_lists(self) -> None:
        self.events.show_list()
        self.scene.show_list()

    def _put_back(self, text: str) -> None:
        self.model.draft.restore(text)
        self._before_pruning = None
        self._show_lists()
        self._typed()

    @staticmethod
    def _where(key: Key, event: int | None, shape: int | None) -> str:
        if event or shape:
            return tr("In event {number}:", number=event) if event else tr("In shape {number}:", number=shape)
        parts = {"scenes": tr("In a scene:"), "graphs": tr("In a graph:"), "presets": tr("In a preset:")}
        return parts.get(str(key[0]), tr("In the model's other settings:")) if key else ""

    def _offer(self, actions: dict[str, Callable[[], None]]) -> None:
        for button in self.offers:
            discard(button)
        self.offers = [tool_button(text, action, "offer") for text, action in actions.items()]
        layout = self._offer_row.layout()
        assert layout is not None
        for button in self.offers:
            layout.addWidget(button)
        self._offer_row.setEnabled(True)

    def _accept(self, text: str) -> None:
        self.box.replace_all(text)
        self._read()

    def _prune(self, key: Key) -> None:
        """Remove one part after another, until the model can be read or a problem needs the teacher."""
        self._before_pruning = self._before_pruning or self.model.draft.text
        self.model.draft.set(_leftover(key), None)
        self._show_lists()
        self._offer_row.setEnabled(False)
        self._is_pruning = True
        self.model.reread()
