"""The column of models, each with its picture: the demonstrations, the gallery by subject, and the user's own."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtWidgets import QButtonGroup, QMenu, QSizePolicy, QToolButton, QWidget

from odegui.bundled import resource
from odegui.problem import tr
from odegui.ui.state.tasks import discard
from odegui.ui.widgets.controls import (
    add_submenu,
    boxed,
    down,
    literal,
    menu_button,
    picture_button,
    scrolling,
    tip,
    tool_button,
)
from odegui.ui.widgets.theme import look

_DEMONSTRATIONS = 4
"""So many built-in models come first, and the others are the gallery."""
_OWN_SHARE = 0.28
"""The most of the height that the user's own models take."""
_HEADING_ROOM = 5.9
"""In ems, beside the arrow."""
_LAYOUT_MS = 50
"""Time for the column to be laid out, before it is scrolled."""
PICTURE = 5, 2.9
"""The width and the height of a model's picture, in ems."""


class Group(QWidget):
    """Models under a heading that folds them away."""

    def __init__(self, title: str, tiles: Mapping[str, QToolButton], clicked: Callable[["Group"], object]) -> None:
        super().__init__()
        self.title, self.keys, self.is_open = title, list(tiles), False
        self.heading = _as_heading(tool_button(title, lambda: clicked(self), "group", title))
        self._tiles = boxed(down(*tiles.values(), gap=0.1))
        self.setLayout(down(self.heading, self._tiles, gap=0.1))
        self.set_open(False)

    def set_open(self, is_open: bool) -> None:
        self.is_open = is_open
        self._tiles.setVisible(is_open)
        title = self.heading.fontMetrics().elidedText(self.title, Qt.TextElideMode.ElideRight, look.px(_HEADING_ROOM))
        self.heading.setText(literal(f"{title} {'▾' if is_open else '▸'}"))


def _as_heading(button: QToolButton) -> QToolButton:
    button.setFont(look.font(0.9, bold=True))
    button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    button.setMinimumHeight(look.px(1.9))
    return button


class Selector(QWidget):
    chosen = Signal(str)

    def __init__(self, built_in: Mapping[str, tuple[str, str]], new: Callable[[], object]) -> None:
        """`built_in` gives each model's caption and subject, by the name that loads it."""
        super().__init__()
        self.buttons: dict[str, QToolButton] = {}
        self._group = QButtonGroup(self)
        self._own: list[str] = []
        self._subjects: Mapping[str, str] = {}
        self._closed_files: Sequence[str] = ()
        tiles: dict[str, dict[str, QToolButton]] = {}
        for index, (name, (caption, subject)) in enumerate(built_in.items()):
            self._add(name, resource("pictures", "models", f"{name}.svg"))
            self._name(name, caption)
            tiles.setdefault(tr("Demos") if index < _DEMONSTRATIONS else subject, {})[name] = self.buttons[name]
        self.groups = [Group(title, own, self._toggle) for title, own in tiles.items()]
        self.groups[0].set_open(True)
        self.own_heading = _as_heading(menu_button(tr("Yours ▾"), self._list_own, "group"))
        self._scroller, self._own_column = scrolling(down(*self.groups, None, gap=0.1)), down(gap=0.1)
        self._own_scroller = scrolling(self._own_column)
        self._own_part = boxed(down(self.own_heading, self._own_scroller, gap=0.1))
        self._own_part.setProperty("role", "ruled")
        self._own_part.hide()
        self.new = tool_button(tr("+ New"), new, hint=tr("Type your own equations"))
        self.new.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setLayout(down(self._scroller, self._own_part, self.new, grow=self._scroller))
        self.setFixedWidth(look.px(7.7))

    def _toggle(self, group: Group) -> None:
        if group.is_open:
            group.set_open(False)
        else:
            self._open(group)
            QTimer.singleShot(_LAYOUT_MS, group, partial(self._scroll_to, group))

    def _open(self, group: Group) -> None:
        """One subject is open at a time, so that the column stays short however many models there are."""
        if group is not self.groups[0]:
            for other in self.groups[1:]:
                other.set_open(False)
        group.set_open(True)

    def _scroll_to(self, group: Group) -> None:
        """Show as much of it as fits under its heading."""
        for y in (group.geometry().bottom(), group.y()):
            self._scroller.ensureVisible(0, y, 0, 0)

    def _list_own(self, menu: QMenu) -> None:
        """Those that name a subject are in a submenu for it. Recent files that are not open come last."""
        menus = {"": menu}
        for key in self._own:
            button, subject = self.buttons[key], self._subjects.get(key, "")
            if subject not in menus:
                menus[subject] = add_submenu(menu, literal(subject[:80]))
            text = literal(button.accessibleName()[:80])
            menus[subject].addAction(button.icon(), text, partial(self.chosen.emit, key))
        for path in self._closed_files:
            menu.addAction(literal(Path(path).stem[:80]), partial(self.chosen.emit, path))

    def _add(self, key: str, picture: Path) -> None:
        button = picture_button("", picture, QSize(*map(look.px, PICTURE)), partial(self.chosen.emit, key))
        button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        button.setCheckable(True)
        self._group.addButton(button)
        self.buttons[key] = button

    def _name(self, key: str, caption: str, number: str = "") -> None:
        button, metrics = self.buttons[key], self.fontMetrics()
        room = look.px(6.4) - metrics.horizontalAdvance(number)
        shown = metrics.elidedText(caption, Qt.TextElideMode.ElideRight, room)
        button.setText(literal(shown + number))
        button.setAccessibleName(caption + number)
        button.setToolTip(tip("" if shown == caption else caption + number))

    def show_own(self, captions: dict[str, str], subjects: Mapping[str, str], closed_files: Sequence[str]) -> None:
        """Models that share a title are numbered. Recent files that are not open are listed under the heading."""
        self._subjects, self._closed_files = subjects, closed_files
        for key in set(self._own) - set(captions):
            discard(self.buttons.pop(key))
        self._own, seen = list(captions), Counter[str]()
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
        for group in self.groups:
            if key in group.keys and not group.is_open:
                self._open(group)
        QTimer.singleShot(_LAYOUT_MS, button, lambda: scroller.ensureWidgetVisible(button, 0, look.px(2)))

    def neighbour(self, key: str, way: int) -> str:
        keys = [*(name for group in self.groups for name in group.keys), *self._own]
        return keys[(keys.index(key) + way) % len(keys)]
