"""The row under a tool that solves many runs: a few sentences, its progress, and Cancel or Go on."""

from collections.abc import Sequence

from PySide6.QtWidgets import QProgressBar, QWidget

from odegui.problem import tr
from odegui.ui.state.document import Document
from odegui.ui.state.results import AnyAnalysis
from odegui.ui.widgets.controls import across, label, tool_button
from odegui.ui.widgets.theme import look


class ProgressRow(QWidget):
    def __init__(self, document: Document, analyses: Sequence[AnyAnalysis], is_presented: bool) -> None:
        """In a presentation it says only what is wrong, and takes no room once the work is done."""
        super().__init__()
        self._document, self._analyses, self._is_presented = document, analyses, is_presented
        self._share = 0.0
        self._shown: object = None
        self.status = label(role="muted", wrap=True)
        self.progress = QProgressBar(textVisible=False, maximum=1000)
        self.progress.setAccessibleName(tr("Progress"))
        self.cancel, self.go_on = tool_button(tr("Cancel"), document.cancel), tool_button(tr("Go on"), document.go_on)
        grow = self.progress if is_presented else self.status
        self.setLayout(across(self.status, self.progress, self.cancel, self.go_on, grow=grow))
        self.status.setVisible(not is_presented)
        if not is_presented:
            self.status.setMinimumHeight(self.cancel.sizeHint().height())
            self.progress.setMaximumWidth(look.px(5))
        document.results.progressed.connect(self._follow_work)

    def show_state(self, share: float, sentences: Sequence[str], refusal: str = "") -> None:
        """`share` is how much of the work is done. A `refusal` takes the place of the sentences."""
        if self._is_presented:  # A class is told only that the picture is of values which no longer hold.
            run = self._document.run
            sentences = [each for each in sentences if run and each == run.bound.note_on_changes]
        words = refusal or " ".join(filter(None, sentences))
        state = (
            share,
            words,
            self._document.results.is_halted,
            self._document.results.deliveries,
            self._document.dragging,
        )
        if state == self._shown:  # It is told at every frame.
            return
        self._share, self._shown = share, state
        self.status.setText(words)
        self.status.setVisible(bool(words) or not self._is_presented)
        self._follow_work()

    def _follow_work(self) -> None:
        results = self._document.results
        tasks = [task for analysis in self._analyses if (task := results.task(analysis))]
        is_unfinished = self._share < 1 and not any(task.problem for task in tasks)
        is_working = is_unfinished and not results.is_halted
        self.progress.setValue(round(1000 * self._share))
        for widget in (self.progress, self.cancel):
            widget.setVisible(is_working and not self._document.dragging)
        self.go_on.setVisible(is_unfinished and results.is_halted)
