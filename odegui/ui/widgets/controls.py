"""Small widgets and layout helpers that the panels and views share."""

import html
from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent, QWheelEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QButtonGroup,
    QCheckBox,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QScrollArea,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from odegui.ui.widgets.flow import Flow
from odegui.ui.widgets.theme import look

Part = QWidget | QLayout | None
"""None is stretchable space."""


def set_role(widget: QWidget, role: str) -> None:
    """Choose the widget's entry in the style sheet."""
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    """Plain text, whatever a model's author wrote."""
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setProperty("role", role)
    return made


def literal(text: str) -> str:
    """For buttons and menus, where & marks a shortcut."""
    return text.replace("&", "&&")


def tip(text: str) -> str:
    """For a tooltip, which would take markup."""
    return text and f"<nobr>{html.escape(text)}</nobr>"


def check_box(text: str) -> QCheckBox:
    """A click leaves the keyboard with playback."""
    box = QCheckBox(text)
    box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return box


def tool_button(text: str, action: Callable[[], object] | None = None, role: str = "", hint: str = "") -> QToolButton:
    button = QToolButton()
    button.setText(literal(text))
    button.setProperty("role", role)
    button.setAccessibleName(text or hint)
    button.setToolTip(tip(hint))
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if action:
        button.clicked.connect(lambda: action())
    return button


def tab_buttons(
    parent: QWidget, titles: Iterable[str], chosen: Callable[[int], object], role: str = "tab"
) -> list[QToolButton]:
    """One of them is always down, at first the first."""
    group = QButtonGroup(parent)
    buttons = [tool_button(title, partial(chosen, index), role) for index, title in enumerate(titles)]
    for button in buttons:
        button.setCheckable(True)
        button.setChecked(button is buttons[0])
        button.setParent(parent)
        group.addButton(button)
    return buttons


def _filled(layout: QBoxLayout, parts: Iterable[Part], gap: float, margin: float, grow: Part) -> QBoxLayout:
    layout.setSpacing(look.px(gap))
    layout.setContentsMargins(*[look.px(margin)] * 4)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part, int(part is grow))
        else:
            layout.addWidget(part, int(part is grow))
    return layout


def across(*parts: Part, gap: float = 0.4, margin: float = 0, grow: Part = None) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, gap, margin, grow)


def down(*parts: Part, gap: float = 0.4, margin: float = 0, grow: Part = None) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, gap, margin, grow)


def wrapping(*widgets: QWidget, gap: float = 0.3) -> QWidget:
    row = QWidget()
    row.setLayout(flow := Flow(gap=gap))
    for widget in widgets:
        flow.addWidget(widget)
    return row


def scrolling(layout: QLayout) -> QScrollArea:
    area, inside = QScrollArea(widgetResizable=True), QWidget()
    inside.setLayout(layout)
    area.setWidget(inside)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return area


class Line(QLabel):
    """One line of plain text, cut short where there is no room."""

    def __init__(self, role: str) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.whole_text = ""

    def set_text(self, text: str) -> None:
        self.whole_text = text
        self.setText(self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, self.width()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.set_text(self.whole_text)


class Caption(QLabel):
    """Plain text in a fixed height of two lines, so that nothing below it moves. A long text is set smaller."""

    def __init__(self, scale: float) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self._scale = scale
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(look.px(2.9 * scale))

    def set_text(self, text: str) -> None:
        if text != self.text():
            self.setText(text)
            self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        for share in (1, 0.92, 0.85, 0.78, 0.7):
            self.setFont(look.font(self._scale * share))
            if (
                self.fontMetrics().boundingRect(self.rect(), Qt.TextFlag.TextWordWrap, self.text()).height()
                <= self.height()
            ):
                break


class Card(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")


class Choice(QComboBox):
    """Leaves the wheel to the form that it stands in."""

    def __init__(self, name: str, options: Iterable[tuple[str, object]], chosen: Callable[[object], object]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(5)
        self.setMaxVisibleItems(20)
        self.set_options(options)
        self.activated.connect(lambda index: chosen(self._values[index]))

    def set_options(self, options: Iterable[tuple[str, object]]) -> None:
        self.clear()
        self._values = []
        for text, value in options:
            self.addItem(text)
            self._values.append(value)

    def show_value(self, value: object) -> None:
        self.setCurrentIndex(self._values.index(value) if value in self._values else -1)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + look.px(2))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()
