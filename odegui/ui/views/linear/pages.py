"""The Linear view: a row of pages, and what has to be said about the comparison."""

from PySide6.QtWidgets import QStackedWidget

from odegui.lab.exports import export
from odegui.model.runtime.track import Run
from odegui.problem import Problem, tr
from odegui.ui.state.document import Document
from odegui.ui.state.player import Player
from odegui.ui.views.linear.curves import CurvesPage
from odegui.ui.views.linear.matrices import MatricesPage
from odegui.ui.views.linear.orders import OrdersPage
from odegui.ui.views.view import View
from odegui.ui.widgets import dialogs
from odegui.ui.widgets.controls import down, label, tab_buttons, tool_button, wrapping


class LinearView(View):
    def __init__(self, document: Document, player: Player) -> None:
        super().__init__(document, player)
        self.pages = self.curves, self.orders, self.matrices = (
            CurvesPage(document, player),
            OrdersPage(document, player),
            MatricesPage(document, player),
        )
        stack = QStackedWidget()
        for page in self.pages:
            stack.addWidget(page)
        self.buttons = tab_buttons(
            self, [tr("Curves"), tr("Why they differ"), tr("Matrices")], stack.setCurrentIndex, "chip"
        )
        self.save = tool_button(
            tr("Save .mat…"), self._save, "flat", tr("The linear models, for MATLAB, Octave or Python")
        )
        self.note = label(role="muted", wrap=True)
        top = wrapping(*self.buttons, self.save)
        self.setLayout(down(top, self.note, stack, gap=0.3, grow=stack))
        self.details = [top, *(widget for page in self.pages for widget in page.details)]
        for signal in (document.linear.changed, player.future_toggled):
            signal.connect(self.invalidate)

    def _say(self, text: str) -> None:
        self.note.setText(text)
        self.note.setVisible(bool(text))

    def refresh(self, run: Run) -> None:
        task = self.document.linear
        notes = [*task.result.comparison.notes, task.result.comparison.failure or ""] if task.result else []
        notes = [] if self.player.hides_future else notes
        if task.result and task.result.comparison.options.feedback and not self.is_brief:
            notes.append(tr("The feedback acts at once, also on the discrete model: nothing is held for a sample."))
        self._say(task.problem.message if task.problem else " ".join(notes).strip())
        self.save.setEnabled(task.result is not None)

    def _save(self) -> None:
        compared = self.document.linear.result
        path = dialogs.file_to_write(self, tr("Save the linear models"), {".mat": "MATLAB"}, self.document.model.title)
        if path and compared:
            try:
                export(compared.comparison, path)
                self._say(tr("Saved {name}.", name=path.name))
            except Problem as problem:
                self._say(str(problem))
