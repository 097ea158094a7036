"""The column of models, each with its picture."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QButtonGroup, QSizePolicy, QToolButton, QWidget

from odegui.bundled import resource
from odegui.problem import tr
from odegui.ui.widgets.controls import down, literal, scrolling, tip, tool_button
from odegui.ui.widgets.theme import look

_DEMONSTRATIONS = 4
"""So many built-in models stay on top. The user's own come next, and then the gallery."""


class Selector(QWidget):
    chosen = Signal(str)

    def __init__(self, captions: dict[str, str], new: Callable[[], object]) -> None:
        """`captions` is keyed by the name that loads each model."""
        super().__init__()
        self.buttons: dict[str, QToolButton] = {}
        self._built_in = set(captions)
        self._group = QButtonGroup(self)
        self._column = down(None, gap=0.15)
        self._scroller = scrolling(self._column)
        self.new = tool_button(tr("+ New"), new, hint=tr("Type your own equations"))
        self.new.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setLayout(down(self._scroller, self.new))
        self.setFixedWidth(look.px(7.4))
        for place, (name, caption) in enumerate(captions.items()):
            self._add(name, place)
            self._name(name, caption)

    def _add(self, key: str, place: int) -> None:
        button = tool_button("", partial(self.chosen.emit, key), "model")
        picture = (
            resource("pictures", "models", f"{key}.svg")
            if key in self._built_in
            else resource("pictures", "odegui.svg")
        )
        button.setIcon(QIcon(str(picture)))
        button.setIconSize(QSize(look.px(5), look.px(4 if place < _DEMONSTRATIONS else 2.9)))
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        button.setCheckable(True)
        self._group.addButton(button)
        self._column.insertWidget(place, button)
        self.buttons[key] = button

    def _name(self, key: str, caption: str) -> None:
        button = self.buttons[key]
        shown = self.fontMetrics().elidedText(caption, Qt.TextElideMode.ElideRight, look.px(6.1))
        button.setText(literal(shown))
        button.setAccessibleName(caption)
        button.setToolTip(tip("" if shown == caption else caption))

    def show_own(self, captions: dict[str, str]) -> None:
        for key in set(self.buttons) - self._built_in - set(captions):
            self.buttons[key].hide()
            self.buttons.pop(key).deleteLater()
        for key, caption in captions.items():
            if key not in self.buttons:
                self._add(key, _DEMONSTRATIONS)
            self._name(key, caption)

    def show_current(self, key: str) -> None:
        button = self.buttons[key]
        button.setChecked(True)
        QTimer.singleShot(50, button, lambda: self._scroller.ensureWidgetVisible(button, 0, look.px(2)))

    def neighbour(self, key: str, way: int) -> str:
        keys = sorted(self.buttons, key=lambda each: self._column.indexOf(self.buttons[each]))
        return keys[(keys.index(key) + way) % len(keys)]
