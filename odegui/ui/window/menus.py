"""The menu bar. Its keys also work while it is hidden, and are listed under F1."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from odegui.problem import tr
from odegui.ui.state.language import LANGUAGES
from odegui.ui.widgets.controls import literal
from odegui.ui.widgets.theme import DARK, look
from odegui.ui.window.help import About, LogView, Shortcuts

if TYPE_CHECKING:
    from odegui.ui.state.open_model import OpenModel
    from odegui.ui.window.main_window import MainWindow
    from odegui.ui.window.page import Page


class Menus(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window = window
        self._conditions: dict[QAction, Callable[[], object]] = {}
        titles = tr("&File"), tr("&Edit"), tr("&View"), tr("&Lesson"), tr("&Help")
        self.menus = [window.menuBar().addMenu(title) for title in titles]
        for fill, menu in zip((self._file, self._edit, self._view, self._lesson, self._help), self.menus, strict=True):
            fill(menu)
        window.page_changed.connect(self._refresh)
        self._refresh()

    def put_away(self) -> None:
        self._window.page_changed.disconnect(self._refresh)
        self._window.menuBar().clear()
        for action in self._conditions:
            self._window.removeAction(action)
        for menu in self.menus:
            menu.deleteLater()
        self.deleteLater()

    def _action(
        self,
        menu: QMenu,
        text: str,
        keys: str,
        act: Callable[[], object],
        possible: Callable[[], object] = lambda: True,
    ) -> QAction:
        action = menu.addAction(text, lambda: act())
        action.setShortcuts([QKeySequence(key) for key in keys.split()])
        self._window.addAction(action)
        self._conditions[action] = possible
        return action

    def _on_model(self, menu: QMenu, text: str, keys: str, act: Callable[["OpenModel"], object]) -> QAction:
        open_models = self._window.open_models
        return self._action(
            menu, text, keys, lambda: open_models.current and act(open_models.current), lambda: open_models.current
        )

    def _on_page(
        self,
        menu: QMenu,
        text: str,
        keys: str,
        act: Callable[["Page"], object],
        possible: Callable[["Page"], object] = bool,
    ) -> QAction:
        window = self._window
        return self._action(
            menu, text, keys, lambda: act(window.page), lambda: window.workspace.page and possible(window.page)
        )

    def _file(self, menu: QMenu) -> None:
        window, file_actions = self._window, self._window.file_actions
        self.new = self._action(menu, tr("&New model"), "Ctrl+N", file_actions.new, lambda: not window.is_presenting)
        self.open = self._action(menu, tr("&Open…"), "Ctrl+O", file_actions.open)
        self.reopen = self._action(menu, tr("Open in another e&ncoding…"), "", file_actions.reopen)
        self.recent = menu.addMenu(tr("Open &recent"))
        self.recent.aboutToShow.connect(self._list_recent)
        menu.addSeparator()
        self.save = self._on_model(menu, tr("&Save"), "Ctrl+S", file_actions.save)
        self.save_as = self._on_model(menu, tr("Save &as…"), "Ctrl+Shift+S", file_actions.save_as)
        self.close = self._on_model(menu, tr("&Close model"), "Ctrl+W", file_actions.close)
        menu.addSeparator()
        self.export = menu.addMenu(tr("&Export"))
        self.export.aboutToShow.connect(self._list_exports)
        menu.addSeparator()
        self._action(menu, tr("&Quit"), "Ctrl+Q", window.close)

    def _list_recent(self) -> None:
        self.recent.clear()
        for path in self._window.settings.recent:
            self.recent.addAction(
                literal(f"{Path(path).name}   ({Path(path).parent})"), partial(self._window.show_model, path)
            )

    def _list_exports(self) -> None:
        from odegui.ui.window.export_menu import fill_export_menu

        fill_export_menu(self.export, self._window.page, self._window.banner)

    def _edit(self, menu: QMenu) -> None:
        window, add = self._window, partial(self._on_page, menu)
        self.undo = add(tr("&Undo"), "Ctrl+Z", lambda it: it.document.undo(), lambda it: it.document.can_undo)
        self.redo = add(
            tr("&Redo"), "Ctrl+Y Ctrl+Shift+Z", lambda it: it.document.redo(), lambda it: it.document.history.can_redo
        )
        menu.addSeparator()
        self.pin = add(tr("&Pin this run"), "P", lambda it: it.document.pin(), lambda it: it.document.can_pin)
        self.unpin = add(
            tr("Remove &all pins"),
            "Shift+P",
            lambda it: it.document.unpin(*it.document.pins),
            lambda it: it.document.pins,
        )
        menu.addSeparator()
        self.edit = self._action(
            menu,
            tr("Open or close the &editor"),
            "Ctrl+E",
            lambda: window.workspace.set_editing(window.workspace.editor is None),
            lambda: window.open_models.current and not window.is_presenting,
        )

    def _view(self, menu: QMenu) -> None:
        window = self._window

        def neighbour(way: int, model: "OpenModel") -> None:
            window.show_model(window.workspace.selector.neighbour(model.key, way))

        self._on_model(menu, tr("Next &model"), "Ctrl+PgDown", partial(neighbour, 1))
        self._on_model(menu, tr("Previous model"), "Ctrl+PgUp", partial(neighbour, -1))
        self._on_page(menu, tr("Next &view"), "V", lambda it: it.next_view())
        self._on_page(
            menu, tr("Next &scene"), "S", lambda it: it.document.next_scene(), lambda it: it.document.model.scenes[1:]
        )
        menu.addSeparator()
        self._action(menu, tr("&Larger text"), "Ctrl++ Ctrl+= Ctrl+;", partial(window.zoom_text, 1))
        self._action(menu, tr("Smaller &text"), "Ctrl+-", partial(window.zoom_text, -1))
        self._action(menu, tr("&Usual text size"), "Ctrl+0", partial(window.zoom_text, 0))
        self.dark = self._action(menu, tr("&Dark theme"), "Ctrl+D", lambda: None)
        self.dark.setCheckable(True)
        self.dark.setChecked(look.theme is DARK)
        self.dark.toggled.connect(window.use_dark_theme)
        languages, group = menu.addMenu("Language / 言語"), QActionGroup(self)
        self.languages: dict[str | None, QAction] = {}
        for code, name in ((None, tr("As the system")), *LANGUAGES.items()):
            self.languages[code] = action = self._action(languages, name, "", partial(window.speak, code))
            action.setCheckable(True)
            action.setChecked(code == window.settings.language)
            group.addAction(action)

    def _lesson(self, menu: QMenu) -> None:
        window, add = self._window, partial(self._on_page, menu)
        self.present = add(tr("&Present"), "F5 Shift+F5", lambda _: window.present(True))
        self._action(
            menu, tr("&Leave the presentation"), "Esc", partial(window.present, False), lambda: window.is_presenting
        )
        self.predict = add(
            tr("P&redict: hide the future"), "H", lambda it: it.player.hide_future(not it.player.hides_future)
        )
        menu.addSeparator()
        add(tr("&Next preset"), "PgDown", lambda it: it.step(1), lambda it: it.document.presets)
        add(tr("Previous preset"), "PgUp", lambda it: it.step(-1), lambda it: it.document.presets)
        self.presets = add(tr("&Edit presets…"), "Ctrl+L", lambda it: it.edit_presets())

    def _help(self, menu: QMenu) -> None:
        window = self._window
        self.keys = self._action(
            menu, tr("&Keys and mouse"), "F1", lambda: Shortcuts(window, list(self._conditions)).open()
        )
        self.log = self._action(menu, tr("Show the &log"), "", self.show_log)
        self.about = self._action(menu, tr("&About odegui"), "", lambda: About(window).open())

    def show_log(self) -> None:
        LogView(self._window, self._window.log).open()

    def _refresh(self) -> None:
        for action, possible in self._conditions.items():
            action.setEnabled(bool(possible()))
        page, editor, model = (
            self._window.workspace.page,
            self._window.workspace.editor,
            self._window.open_models.current,
        )
        is_changing = (editor and editor.pause.isActive()) or (model and model.reading.busy)  # the page is about to go
        self.export.setEnabled(bool(page and page.document.run and not is_changing))
        self.recent.setEnabled(bool(self._window.settings.recent))
