"""Small widgets and layout helpers that the panels and views share."""

import html
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QAction, QFontMetrics, QIcon, QKeySequence, QMouseEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QButtonGroup,
    QCheckBox,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QMenuBar,
    QScrollArea,
    QSizePolicy,
    QStyledItemDelegate,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from odegui.ui.widgets.flow import Flow
from odegui.ui.widgets.theme import look

Part = QWidget | QLayout | None
"""None is stretchable space."""
Action = Callable[[], object]


def set_role(widget: QWidget, role: str) -> None:
    """Choose the widget's entry in the style sheet."""
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    """A label that takes no markup, whatever a model's author wrote."""
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setProperty("role", role)
    return made


def literal(text: str) -> str:
    """Escape a text for a button or a menu, where & marks a shortcut."""
    return text.replace("&", "&&")


def tip(text: str) -> str:
    """Escape a text for a tooltip, which would take markup."""
    return text and f"<nobr>{html.escape(text)}</nobr>"


def check_box(text: str) -> QCheckBox:
    """A check box that takes no focus from a click, so that Space still plays and pauses."""
    box = QCheckBox(text)
    box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return box


def tool_button(text: str, action: Action | None = None, role: str = "", hint: str = "") -> QToolButton:
    button = QToolButton()
    button.setText(literal(text))
    button.setProperty("role", role)
    button.setAccessibleName(text or hint)
    button.setToolTip(tip(hint))
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if action:
        button.clicked.connect(lambda: action())
    return button


def toggle_button(text: str, action: Action | None = None, role: str = "", hint: str = "") -> QToolButton:
    button = tool_button(text, action, role, hint)
    button.setCheckable(True)
    return button


def picture_button(text: str, picture: Path, size: QSize, action: Action) -> QToolButton:
    button = tool_button(text, action, "model")
    button.setIcon(QIcon(str(picture)))
    button.setIconSize(size)
    button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
    return button


def fill_as_it_opens(menu: QMenu, fill: Callable[[QMenu], object]) -> None:
    def refill() -> None:
        for submenu in menu.findChildren(QMenu):
            submenu.deleteLater()
        menu.clear()
        fill(menu)

    menu.aboutToShow.connect(refill)


def menu_button(text: str, fill: Callable[[QMenu], object], role: str = "", hint: str = "") -> QToolButton:
    button = tool_button(text, role=role, hint=hint)
    button.setMenu(menu := QMenu(button))
    fill_as_it_opens(menu, fill)
    button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    return button


def add_submenu(parent: QMenu | QMenuBar, title: str) -> QMenu:
    """Made here and not by Qt, so that PySide learns of its deletion, and lets go of it and its actions."""
    parent.addMenu(menu := QMenu(title, parent))
    return menu


def add_switch(menu: QMenu, text: str, is_on: bool, switch: Callable[[bool], object]) -> None:
    action = menu.addAction(literal(text))
    action.setCheckable(True)
    action.setChecked(is_on)
    action.toggled.connect(switch)


def add_choice(menu: QMenu, text: str, is_chosen: bool, choose: Action) -> None:
    add_switch(menu, text, is_chosen, lambda _: choose())


def key_action(owner: QWidget, name: str, key: str, act: Action) -> QAction:
    """A command whose key works wherever the focus is, while its owner can be seen."""
    action = QAction(name, owner)
    action.setShortcut(QKeySequence(key))
    action.setProperty("key", key)
    action.triggered.connect(lambda: act())
    owner.addAction(action)
    return action


def tab_buttons(
    parent: QWidget, titles: Iterable[str], chosen: Callable[[int], object], role: str = "tab"
) -> list[QToolButton]:
    """Buttons of which one is always down, at first the first."""
    group = QButtonGroup(parent)
    buttons = [toggle_button(title, partial(chosen, index), role) for index, title in enumerate(titles)]
    for button in buttons:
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


def boxed(layout: QLayout) -> QWidget:
    """A widget that holds a layout, so that all of it can be hidden at once."""
    box = QWidget()
    box.setLayout(layout)
    return box


def scrolling(layout: QLayout) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setWidget(boxed(layout))
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return area


class WrappingRow(QWidget):
    def __init__(self, *widgets: QWidget, gap: float = 0.3) -> None:
        super().__init__()
        self.flow = Flow(gap)
        self.setLayout(self.flow)
        self.add(*widgets)

    def add(self, *widgets: QWidget) -> None:
        for widget in widgets:
            self.flow.addWidget(widget)

    @property
    def whole_width(self) -> int:
        return self.flow.whole_width


class Link(QLabel):
    """Plain text that can be clicked."""

    clicked = Signal()

    def __init__(self, wrap: bool) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)

    def set_hint(self, hint: str) -> None:
        """Without a hint of what a click does, it looks like any label."""
        self.setToolTip(tip(hint))
        self.setCursor(Qt.CursorShape.PointingHandCursor if hint else Qt.CursorShape.ArrowCursor)
        set_role(self, "link" if hint else "")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.toolTip():
            self.clicked.emit()
        else:
            event.ignore()


class OneLineLabel(QLabel):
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
    """Plain text in a fixed height, so that nothing below it moves. A long text is set smaller, on more lines."""

    def __init__(self, scale: float, height: float, bold: bool = False) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self._scale, self._bold = scale, bold
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(look.px(height))

    def set_text(self, text: str) -> None:
        if text != self.text():
            self.setText(text)
            fit_font(self, self.size(), self._scale, self._bold)

    def resizeEvent(self, event: QResizeEvent) -> None:
        fit_font(self, self.size(), self._scale, self._bold)


def fit_font(words: QLabel, room: QSize, scale: float, bold: bool = False) -> None:
    """Give a label the largest type, up to that scale, in which its text has room."""
    for share in (1, 0.92, 0.85, 0.78, 0.7, 0.62, 0.55):
        font = look.font(scale * share, bold)
        needed = QFontMetrics(font).boundingRect(0, 0, room.width(), 0, Qt.TextFlag.TextWordWrap, words.text())
        if needed.height() <= room.height() and needed.width() <= room.width():
            break
    # A font that is set directly is lost whenever a parent's style sheet changes.
    words.setStyleSheet(f"font-size: {font.pixelSize()}px; font-weight: {'bold' if bold else 'normal'}")


class Card(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")


class Choice(QComboBox):
    """A drop-down list of values. It leaves the wheel to the form that it stands in."""

    def __init__(self, name: str, options: Mapping[Any, str], chosen: Callable[[Any], object]) -> None:
        """`options` gives the name of each value."""
        super().__init__()
        self._options: list[tuple[Any, str]] = []
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(5)
        self.setMaxVisibleItems(20)
        self.setItemDelegate(QStyledItemDelegate(self))  # Qt would add a delegate at each change of the theme.
        self.set_options(options)
        self.activated.connect(lambda index: chosen(self._options[index][0]))

    def set_options(self, options: Mapping[Any, str]) -> None:
        if list(options.items()) != self._options:
            self._options = list(options.items())
            self.clear()
            self.addItems(list(options.values()))

    def show_value(self, value: object) -> None:
        self.setCurrentIndex(next((index for index, (own, _) in enumerate(self._options) if own == value), -1))

    def showPopup(self) -> None:
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + look.px(2))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()
