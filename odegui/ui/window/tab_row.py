"""A row of tabs that never wraps. What has no tab, or no room, is behind More."""

from collections.abc import Callable, Collection, Mapping
from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QToolButton, QWidget

from odegui.model.format.schema import ViewName
from odegui.problem import tr
from odegui.ui.state.tasks import discard
from odegui.ui.widgets.controls import across, menu_button, toggle_button


class TabRow(QWidget):
    def __init__(self, chosen: Callable[[ViewName], object], add_commands: Callable[[QMenu], object]) -> None:
        super().__init__()
        self._chosen, self._add_commands = chosen, add_commands
        self._titles: Mapping[ViewName, str] = {}
        self._current: ViewName = "graphs"
        self.buttons: dict[ViewName, QToolButton] = {}
        self.more = menu_button(tr("More ▾"), self._list_the_rest, "tab")
        self.more.setCheckable(True)
        self._row = across(self.more, None, gap=0.1)
        self.setLayout(self._row)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def set_views(self, titles: Mapping[ViewName, str], tabs: Collection[ViewName]) -> None:
        self._titles, wanted = titles, [name for name in titles if name in tabs]
        if wanted == list(self.buttons):
            return
        discard(*self.buttons.values())
        self.buttons = {name: toggle_button(titles[name], partial(self._choose, name), "tab") for name in wanted}
        for place, button in enumerate(self.buttons.values()):
            self._row.insertWidget(place, button)

    def _choose(self, name: ViewName) -> None:
        self._chosen(name)
        self.show_current(self._current)

    def _list_the_rest(self, menu: QMenu) -> None:
        for name, title in self._titles.items():
            if name not in self.buttons or self.buttons[name].isHidden():
                menu.addAction(title, partial(self._choose, name))
        menu.addSeparator()
        self._add_commands(menu)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.show_current(self._current)

    def show_current(self, current: ViewName) -> None:
        """While the open view is behind More, that button bears its name."""
        self._current, fitting = current, list(self.buttons)
        while True:
            self.more.setText(tr("More ▾") if current in fitting else f"{self._titles.get(current, '')} ▾")
            shown = [*(self.buttons[name] for name in fitting), self.more]
            if not fitting or sum(each.sizeHint().width() + self._row.spacing() for each in shown) <= self.width():
                break
            fitting.pop()
        for name, button in self.buttons.items():
            button.setVisible(name in fitting)
            button.setChecked(name == current)
        self.more.setChecked(current not in fitting)
