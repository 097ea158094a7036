"""A sentence on what is wrong, and what one click could do about it."""

from collections.abc import Mapping

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QToolButton, QWidget

from odegui.ui.state.tasks import discard
from odegui.ui.widgets.controls import Action, across, boxed, down, label, set_role, tool_button
from odegui.ui.widgets.flow import Flow


class Advice(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.message = label(role="alert", wrap=True)
        self.note = label(role="muted", wrap=True)
        self.offers: list[QToolButton] = []
        self.lead: QToolButton | None = None
        """The offer that stands for several."""
        self._lead_row, self._flow = across(None), Flow(gap=0.3)
        self._buttons = boxed(down(self._lead_row, self._flow, gap=0.3))
        self.setLayout(down(self.message, self._buttons, self.note, gap=0.3))
        for keys in ("Ctrl+Return", "Ctrl+Enter"):
            QShortcut(QKeySequence(keys), self, self._take_first)

    def give(self, message: str, is_mistake: bool, actions: Mapping[str, Action], hints: Mapping[str, str]) -> None:
        """`hints` has the tooltips that say more than their buttons."""
        self.note.hide()
        self.message.setText(message)
        self.message.setVisible(bool(message))
        set_role(self.message, "alert" if is_mistake else "muted")
        discard(self.lead, *self.offers)
        self.lead = None
        self.offers = [tool_button(text, action, "offer", hints.get(text, text)) for text, action in actions.items()]
        for button in self.offers:
            self._flow.addWidget(button)
        self._buttons.setEnabled(True)
        self.setVisible(bool(message or actions))

    def add_note(self, text: str) -> None:
        """Under the buttons, so that they do not move."""
        self.note.setText(text)
        self.note.show()

    def lead_with(self, text: str, steps: str, action: Action) -> None:
        self.lead = tool_button(text, action, "lead", f"{steps}   ( Ctrl+Enter )")
        self._lead_row.insertWidget(0, self.lead)

    def suspend(self) -> None:
        """After an edit, the offers would put back the text that they were made for."""
        self._buttons.setEnabled(False)

    def _take_first(self) -> None:
        if button := next(filter(None, (self.lead, *self.offers)), None):
            button.click()
