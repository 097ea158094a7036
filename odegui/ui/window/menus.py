"""The menu bar. Its keys also work while it is hidden, and are listed under Help."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QActionGroup, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QApplication, QDialog, QMainWindow, QMenu, QWidget

from odegui.problem import tr
from odegui.ui.state.language import LANGUAGES
from odegui.ui.state.log import Log
from odegui.ui.widgets.controls import Action, add_submenu, fill_as_it_opens, literal
from odegui.ui.widgets.theme import DARK, look
from odegui.ui.window.help import About, LogView, Shortcuts
from odegui.ui.window.manual.dialog import Manual
from odegui.ui.window.workspace import Workspace

if TYPE_CHECKING:  # These need SciPy, which is loaded after the window is on screen.
    from odegui.ui.state.open_model import OpenModel
    from odegui.ui.window.page import Page

OnPage = Callable[["Page"], object]


def _next_scene(page: "Page") -> None:
    page.document.show_scene(page.document.scene + 1)


class Menus(QObject):
    def __init__(self, window: QMainWindow, workspace: Workspace, log: Log) -> None:
        super().__init__(window)
        self._window, self._workspace, self._log = window, workspace, log
        self._display, self._open_models = workspace.display, workspace.open_models
        self._conditions: dict[QAction, Action] = {}
        titles = tr("&File"), tr("&Edit"), tr("&View"), tr("&Lesson"), tr("&Help")
        self.menus = [add_submenu(window.menuBar(), title) for title in titles]
        for fill, menu in zip((self._file, self._edit, self._view, self._lesson, self._help), self.menus, strict=True):
            fill(menu)
        workspace.changed.connect(self._refresh)
        self._refresh()

    def put_away(self) -> None:
        self._workspace.changed.disconnect(self._refresh)
        self._window.menuBar().clear()
        for manual in self._window.findChildren(Manual):  # Its words and sizes are those of the old widgets.
            manual.close()
        for action in self._conditions:
            self._window.removeAction(action)
        for menu in self.menus:
            menu.deleteLater()
        self.deleteLater()

    def _action(self, menu: QMenu, text: str, keys: str, act: Action, possible: Action = lambda: True) -> QAction:
        def run() -> None:
            self._workspace.finish_typing()
            act()

        action = menu.addAction(text, run)
        action.setShortcuts([QKeySequence(key) for key in keys.split()])
        self._window.addAction(action)
        self._conditions[action] = possible
        return action

    def _on_model(self, menu: QMenu, text: str, keys: str, act: Callable[["OpenModel"], object]) -> QAction:
        models = self._open_models
        return self._action(menu, text, keys, lambda: models.current and act(models.current), lambda: models.current)

    def _on_page(self, menu: QMenu, text: str, keys: str, act: OnPage, possible: OnPage = bool) -> QAction:
        def with_page(function: OnPage) -> object:
            return self._workspace.page and function(self._workspace.page)

        return self._action(menu, text, keys, partial(with_page, act), partial(with_page, possible))

    def _file(self, menu: QMenu) -> None:
        files = self._workspace.file_actions
        self.new = self._action(menu, tr("&New model"), "Ctrl+N", files.new, lambda: not self._display.is_presenting)
        self.open = self._action(menu, tr("&Open…"), "Ctrl+O", files.open)
        self.reopen = self._action(menu, tr("Open in another e&ncoding…"), "", files.reopen)
        self.recent = add_submenu(menu, tr("Open &recent"))
        fill_as_it_opens(self.recent, self._list_recent)
        menu.addSeparator()
        self.save = self._on_model(menu, tr("&Save"), "Ctrl+S", files.save)
        self.save_as = self._on_model(menu, tr("Save &as…"), "Ctrl+Shift+S", files.save_as)
        self.close = self._on_model(menu, tr("&Close model"), "Ctrl+W", files.close)
        menu.addSeparator()
        self.add_table = self._on_page(menu, tr("Add &measurements…"), "Ctrl+M", lambda page: page.add_table())
        self.export = add_submenu(menu, tr("&Export"))
        fill_as_it_opens(self.export, self._list_exports)
        menu.addSeparator()
        self._action(menu, tr("&Quit"), "Ctrl+Q", self._window.close)

    def _list_recent(self, menu: QMenu) -> None:
        for path in self._display.settings.recent:
            text = literal(f"{Path(path).name}   ({Path(path).parent})")
            menu.addAction(text, partial(self._workspace.show_model, path))

    def _list_exports(self, menu: QMenu) -> None:
        from odegui.ui.window.export_menu import fill_export_menu

        if page := self._workspace.page:
            self._workspace.finish_typing()
            fill_export_menu(menu, page)

    def _edit(self, menu: QMenu) -> None:
        workspace, add = self._workspace, partial(self._on_page, menu)
        self.undo = add(tr("&Undo"), "Ctrl+Z", lambda it: it.document.undo(), lambda it: it.document.can_undo)
        self.redo = add(
            tr("&Redo"), "Ctrl+Y Ctrl+Shift+Z", lambda it: it.document.redo(), lambda it: it.document.history.can_redo
        )
        menu.addSeparator()
        self.paste = add(tr("Paste a &table"), "Ctrl+V", lambda it: it.show_table(QGuiApplication.clipboard().text()))
        self.pin = add(tr("&Pin this run"), "P", lambda it: it.pin_run(), lambda it: it.can_pin)
        self.unpin = add(tr("Remove &all pins"), "Shift+P", lambda it: it.unpin_all(), lambda it: it.document.now.pins)
        menu.addSeparator()
        self.card = add(tr("&Label, unit and range…"), "Ctrl+I", lambda it: it.show_card())
        self.edit = self._action(
            menu,
            tr("Open or close the &editor"),
            "Ctrl+E",
            lambda: workspace.set_editing(workspace.editor is None),
            lambda: self._open_models.current and not self._display.is_presenting,
        )

    def _view(self, menu: QMenu) -> None:
        display, workspace = self._display, self._workspace

        def neighbour(way: int, model: "OpenModel") -> None:
            workspace.show_model(workspace.selector.neighbour(model.key, way))

        self._on_model(menu, tr("Next &model"), "Ctrl+PgDown", partial(neighbour, 1))
        self._on_model(menu, tr("Previous model"), "Ctrl+PgUp", partial(neighbour, -1))
        self._on_page(menu, tr("Next &view"), "V", lambda it: it.tabs.show_next())
        self._on_page(menu, tr("Previous view"), "Shift+V", lambda it: it.tabs.show_next(-1))
        self._on_page(menu, tr("Next &scene"), "S", _next_scene, lambda it: it.document.model.scenes[1:])
        menu.addSeparator()
        add = partial(self._on_page, menu, possible=lambda _: not display.is_presenting)
        add(tr("Show or hide the models"), "F9", lambda it: it.fold("shows_selector"))
        add(tr("Show or hide the form"), "F10", lambda it: it.fold("shows_form"))
        menu.addSeparator()
        self._action(menu, tr("&Larger text"), "Ctrl++ Ctrl+= Ctrl+;", partial(display.zoom_text, 1))
        self._action(menu, tr("Smaller &text"), "Ctrl+-", partial(display.zoom_text, -1))
        self._action(menu, tr("&Usual text size"), "Ctrl+0", partial(display.zoom_text, 0))
        self.dark = self._action(menu, tr("&Dark theme"), "Ctrl+D", lambda: None)
        self.dark.setCheckable(True)
        self.dark.setChecked(look.theme is DARK)
        self.dark.toggled.connect(display.use_dark_theme)
        languages, group = add_submenu(menu, "Language / 言語"), QActionGroup(self)
        self.languages: dict[str | None, QAction] = {}
        for code, name in ((None, tr("As the system")), *LANGUAGES.items()):
            self.languages[code] = action = self._action(languages, name, "", partial(display.speak, code))
            action.setCheckable(True)
            action.setChecked(code == display.settings.language)
            group.addAction(action)

    def _lesson(self, menu: QMenu) -> None:
        add = partial(self._on_page, menu)
        self.present = add(tr("&Present"), "F5 Shift+F5", lambda _: self._display.present(True))
        self._action(menu, tr("&Leave the presentation, or the filled window"), "Esc", self._escape, self._can_escape)
        self.predict = add(tr("P&redict: hide the future"), "H", lambda it: it.player.toggle_future())
        add(tr("Sliders act from n&ow on, or from the start"), "N", lambda it: it.document.toggle_from_now_on())
        menu.addSeparator()
        add(tr("&Next step"), "PgDown", lambda it: it.step(1), lambda it: it.document.now.presets)
        add(tr("Previous step"), "PgUp", lambda it: it.step(-1), lambda it: it.document.now.presets)
        self.presets = add(tr("&Edit the steps…"), "Ctrl+L", lambda it: it.edit_presets())

    def _help(self, menu: QMenu) -> None:
        window, add = self._window, partial(self._action, menu)
        self.manual = add(tr("&Manual"), "F1", self._show_manual)
        if isinstance(application := QApplication.instance(), QApplication):
            application.focusChanged.connect(self._lend_manual)
        self.keys = add(tr("&Keys and mouse"), "Shift+F1", lambda: Shortcuts(window, list(self._conditions)).open())
        self.log = add(tr("Show the &log"), "", self.show_log)
        self.about = add(tr("&About odegui"), "", lambda: About(window).open())

    def _lend_manual(self, _: QWidget | None, focused: QWidget | None) -> None:
        """The window's keys do not reach its boxes, so each gets this one."""
        box = focused.window() if focused else None
        above = box.parentWidget() if isinstance(box, QDialog) and not isinstance(box, Manual) else None
        if box and above and above.window() is self._window:
            box.addAction(self.manual)

    def _show_manual(self) -> None:
        """Over a modal box the manual belongs to that box, since it could not be used otherwise."""
        from odegui.ui.window.manual.topics import topic_of  # It needs the tools, which are slow to import.

        topic = topic_of(self._workspace, QApplication.activeWindow())
        owner = QApplication.activeModalWidget() or self._window
        own = [each for each in self._window.findChildren(Manual) if each.isVisible() and each.parent() is owner]
        (own[0] if own else Manual(owner, self._display.language == "en")).open_at(topic)

    def show_log(self) -> None:
        LogView(self._window, self._log).open()

    def _can_escape(self) -> bool:
        return self._display.is_presenting or bool(self._workspace.page and self._workspace.page.is_filled)

    def _escape(self) -> None:
        """A presentation is left as it is. Otherwise what fills the window gives it back."""
        if self._display.is_presenting:
            self._display.present(False)
        elif page := self._workspace.page:
            page.document.fill_window("")

    def _refresh(self) -> None:
        for action, possible in self._conditions.items():
            action.setEnabled(bool(possible()))
        page = self._workspace.page
        self.export.setEnabled(bool(page and page.document.run))
        self.recent.setEnabled(bool(self._display.settings.recent))
