"""A sentence that floats over the window, with what can be done about it. It never stops the lesson."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QToolButton, QWidget

from odegui.problem import tr
from odegui.ui.widgets.controls import Action, across, label, set_role, tool_button
from odegui.ui.widgets.theme import look

_NEWS_MS = 5000
_LONGEST = 600
Actions = Mapping[str, Action]


class Banner(QFrame):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.text = label(wrap=True)
        self.buttons: dict[str, QToolButton] = {}
        self._complaint = ""
        self._row = across(self.text, margin=0.5, grow=self.text)
        self.setLayout(self._row)
        self._timer = QTimer(self, singleShot=True, interval=_NEWS_MS)
        self._timer.timeout.connect(self.hide)
        self.hide()

    @staticmethod
    def of(widget: QWidget) -> "Banner":
        """The banner of the window that the widget is in."""
        banner = widget.window().findChild(Banner)
        assert banner is not None
        return banner

    def tell(self, news: str) -> None:
        """Show good news, which goes away by itself."""
        self._show(news, {}, "news")
        self._timer.start()

    def end_news(self) -> None:
        if self._timer.isActive():
            self.hide()

    def complain(self, text: str, actions: Actions | None = None) -> None:
        """Warn of something that is of no concern once the teacher has moved on."""
        self.warn(text, actions)
        self._complaint = text

    def end_complaint(self) -> None:
        self.withdraw(self._complaint)

    def withdraw(self, text: str) -> None:
        """Hide that text, unless another has taken its place."""
        if self.text.text() == text[:_LONGEST]:
            self.hide()

    def ask(self, text: str, actions: Actions) -> None:
        self._show(text, actions, "news")

    def warn(self, text: str, actions: Actions | None = None) -> None:
        self._show(text, actions or {}, "warning")

    def _show(self, text: str, actions: Actions, role: str) -> None:
        self._timer.stop()
        for button in self.buttons.values():
            button.hide()
            button.deleteLater()
        every: Actions = {**actions, tr("Close"): self.hide}
        self.buttons = {name: tool_button(name, partial(self._act, action)) for name, action in every.items()}
        for button in self.buttons.values():
            self._row.addWidget(button)
            button.show()
        self.text.setText(text[:_LONGEST])
        set_role(self, role)
        self.show()
        self.place()

    def place(self) -> None:
        """Put it above the transport. It takes no room from the stage, which would jump."""
        room = self.window().rect()
        words = self.text.fontMetrics().horizontalAdvance(self.text.text())
        buttons = sum(button.sizeHint().width() + look.px(0.4) for button in self.buttons.values())
        width = min(words + buttons + look.px(2), look.px(56), room.width() - look.px(2))
        height = self._row.totalHeightForWidth(width)
        self.setGeometry((room.width() - width) // 2, room.height() - height - look.px(5.4), width, height)
        self.raise_()

    def _act(self, action: Action) -> None:
        self.hide()
        action()
