"""The column of models, each with its picture. The user's own have a place of their own, below the others."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtWidgets import QButtonGroup, QMenu, QSizePolicy, QToolButton, QWidget

from odegui.bundled import resource
from odegui.problem import tr
from odegui.ui.widgets.controls import boxed, down, literal, menu_button, picture_button, scrolling, tip, tool_button
from odegui.ui.widgets.theme import look

_DEMONSTRATIONS = 4
"""So many built-in models come first, and the others are the gallery."""
_OWN_SHARE = 0.28
"""The most of the height that the user's own models take."""
PICTURE = 5, 2.9
"""The width and the height of a model's picture, in ems."""


class Selector(QWidget):
    chosen = Signal(str)

    def __init__(self, captions: dict[str, str], new: Callable[[], object]) -> None:
        """`captions` is keyed by the name that loads each model."""
        super().__init__()
        self.buttons: dict[str, QToolButton] = {}
        self._built_in, self._group = list(captions), QButtonGroup(self)
        self._own: list[str] = []
        self._closed_files: Sequence[str] = ()
        first, gallery = self._built_in[:_DEMONSTRATIONS], self._built_in[_DEMONSTRATIONS:]
        self.headings = [
            self._heading(tr("Demos ▾"), first),
            self._heading(tr("Gallery ▾"), gallery),
            self._heading(tr("Yours ▾"), self._own),
        ]
        for name, caption in captions.items():
            self._add(name, resource("pictures", "models", f"{name}.svg"))
            self._name(name, caption)
        tiles = [self.buttons[name] for name in captions]
        tiles.insert(len(first), self.headings[1])
        self._scroller, self._own_column = scrolling(down(self.headings[0], *tiles, None, gap=0.1)), down(gap=0.1)
        self._own_scroller = scrolling(self._own_column)
        self._own_part = boxed(down(self.headings[2], self._own_scroller, gap=0.1))
        self._own_part.setProperty("role", "ruled")
        self._own_part.hide()
        self.new = tool_button(tr("+ New"), new, hint=tr("Type your own equations"))
        self.new.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setLayout(down(self._scroller, self._own_part, self.new, grow=self._scroller))
        self.setFixedWidth(look.px(7.4))

    def _heading(self, title: str, keys: Sequence[str]) -> QToolButton:
        """Its menu lists the group by name."""

        def fill(menu: QMenu) -> None:
            for key in keys:
                button = self.buttons[key]
                menu.addAction(button.icon(), literal(button.accessibleName()[:80]), partial(self.chosen.emit, key))
            for path in self._closed_files if keys is self._own else ():
                menu.addAction(literal(Path(path).stem[:80]), partial(self.chosen.emit, path))

        heading = menu_button(title, fill, "group")
        heading.setFont(look.font(0.9, bold=True))
        heading.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        return heading

    def _add(self, key: str, picture: Path) -> None:
        button = picture_button("", picture, QSize(*map(look.px, PICTURE)), partial(self.chosen.emit, key))
        button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        button.setCheckable(True)
        self._group.addButton(button)
        self.buttons[key] = button

    def _name(self, key: str, caption: str, number: str = "") -> None:
        button, metrics = self.buttons[key], self.fontMetrics()
        room = look.px(6.1) - metrics.horizontalAdvance(number)
        shown = metrics.elidedText(caption, Qt.TextElideMode.ElideRight, room)
        button.setText(literal(shown + number))
        button.setAccessibleName(caption + number)
        button.setToolTip(tip("" if shown == caption else caption + number))

    def show_own(self, captions: dict[str, str], closed_files: Sequence[str]) -> None:
        """Models that share a title are numbered. Recent files that are not open are listed under the heading."""
        self._closed_files = closed_files
        for key in set(self._own) - set(captions):
            self.buttons[key].hide()
            self.buttons.pop(key).deleteLater()
        self._own[:], seen = captions, Counter[str]()
        for key, caption in captions.items():
            if key not in self.buttons:
                self._add(key, resource("pictures", "odegui.svg"))
                self._own_column.addWidget(self.buttons[key])
            seen[caption] += 1
            self._name(key, caption, "" if seen[caption] == 1 else f" {seen[caption]}")
        self._own_part.setVisible(bool(captions or closed_files))
        self._share_height()

    def resizeEvent(self, event: object) -> None:
        self._share_height()

    def _share_height(self) -> None:
        needed = sum(self.buttons[key].sizeHint().height() + self._own_column.spacing() for key in self._own)
        self._own_scroller.setFixedHeight(min(needed, round(_OWN_SHARE * self.height())))

    def show_current(self, key: str) -> None:
        button, scroller = self.buttons[key], self._own_scroller if key in self._own else self._scroller
        button.setChecked(True)
        QTimer.singleShot(50, button, lambda: scroller.ensureWidgetVisible(button, 0, look.px(2)))

    def neighbour(self, key: str, way: int) -> str:
        keys = [*self._built_in, *self._own]
        return keys[(keys.index(key) + way) % len(keys)]
