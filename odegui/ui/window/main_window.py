"""The main window: wiring only.

It imports nothing heavy, so that it is on screen while SciPy and the first model are still being loaded.
"""

from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QIcon, QResizeEvent
from PySide6.QtWidgets import QMainWindow, QWidget

from odegui.bundled import resource
from odegui.problem import tr
from odegui.ui.state import language
from odegui.ui.state.log import Log
from odegui.ui.state.open_models import OpenModels
from odegui.ui.state.settings import Settings
from odegui.ui.state.tasks import discard
from odegui.ui.state.worker import Worker
from odegui.ui.widgets.banner import Banner
from odegui.ui.widgets.controls import down
from odegui.ui.widgets.theme import DARK, LIGHT, look
from odegui.ui.window.application import Application
from odegui.ui.window.file_actions import FileActions
from odegui.ui.window.menus import Menus
from odegui.ui.window.workspace import Workspace

if TYPE_CHECKING:
    from odegui.ui.window.page import Page

_ZOOM_STEP = 1.1
_LEAST_ROOM = {False: (66, 42), True: (42, 30)}
"""The ems across and down that the screen must hold, at the desk and in a presentation."""


class MainWindow(QMainWindow):
    page_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.settings = settings = Settings.load()
        self.is_presenting = False
        language.speak(self.language)
        look.use({"light": LIGHT, "dark": DARK}.get(settings.theme or "", look.theme), self._em())
        self.worker = Worker(self)
        self.worker.start()
        self.open_models = OpenModels(self.worker, self.language, self)
        self.banner, self.log = Banner(self), Log(self)
        self.file_actions = FileActions(self, self.open_models, self.banner, settings)
        self.workspace = Workspace(self)
        self._column = down(self.workspace, margin=0.6, grow=self.workspace)
        centre = QWidget(focusPolicy=Qt.FocusPolicy.ClickFocus)
        centre.setLayout(self._column)
        self.setCentralWidget(centre)
        self.menus = Menus(self)
        self.open_models.changed.connect(self._show_state)
        self.log.failed.connect(self._admit_error, Qt.ConnectionType.QueuedConnection)
        if isinstance(application := Application.instance(), Application):
            application.file_asked_for.connect(self.show_model)
        self.setAcceptDrops(True)
        self.setWindowTitle("odegui")
        self.setWindowIcon(QIcon(str(resource("pictures", "odegui.svg"))))
        if not self.restoreGeometry(QByteArray.fromBase64(settings.geometry.encode(errors="replace"))):
            self.resize((room := self.screen().availableSize()) * 0.94)
            if room.width() < look.px(90):
                self.setWindowState(Qt.WindowState.WindowMaximized)
        QTimer.singleShot(0, self, self.file_actions.offer_recovery)

    @property
    def language(self) -> str:
        return self.settings.language or language.system_language()

    @property
    def page(self) -> "Page":
        """Only while a model is on show."""
        assert self.workspace.page is not None
        return self.workspace.page

    def show_model(self, name: str) -> None:
        """A built-in model or a file."""
        self.open_models.show(name)

    def _show_state(self) -> None:
        if (model := self.open_models.current) and not (model.document and model.document.dragging):
            title = model.title.replace("[*]", "[ *]")  # Qt's placeholder
            self.setWindowTitle(f"{'• ' * model.has_unsaved_work}{title} – odegui")
            self.page_changed.emit()

    def _admit_error(self) -> None:
        if self.banner.isHidden():
            self.banner.warn(
                tr("odegui met an error of its own, and goes on."), {tr("Show the log"): self.menus.show_log}
            )

    def _em(self) -> int:
        screen, (across, down) = self.screen().geometry(), _LEAST_ROOM[self.is_presenting]
        usual = screen.height() / 38 if self.is_presenting else min(max(round(screen.height() / 62), 13), 18)
        wanted = usual * (self.settings.present_zoom if self.is_presenting else self.settings.zoom)
        return max(round(min(wanted, max(min(screen.width() // across, screen.height() // down), 13))), 10)

    def zoom_text(self, steps: int) -> None:
        """0 goes back to the usual size."""
        key, before = "present_zoom" if self.is_presenting else "zoom", look.em
        zoom = getattr(self.settings, key)
        setattr(self.settings, key, zoom * _ZOOM_STEP**steps if steps else 1.0)
        if self._em() != before:
            self._rebuild()
        elif steps:  # the screen holds no more
            setattr(self.settings, key, zoom)

    def use_dark_theme(self, dark: bool) -> None:
        self.settings.theme = "dark" if dark else "light"
        self.settings.save()
        self.workspace.keep_pages(1, at_once=True)
        look.use(DARK if dark else LIGHT)

    def speak(self, code: str | None) -> None:
        """None follows the system."""
        self.settings.language = "ja" if code == "ja" else "en" if code else None
        language.speak(self.language)
        self.open_models.speak(self.language)
        self._rebuild()

    def present(self, presenting: bool) -> None:
        if presenting == self.is_presenting:
            return
        self.is_presenting = presenting
        self.menuBar().setVisible(not presenting)
        self._rebuild()
        full, state = Qt.WindowState.WindowFullScreen, self.windowState()
        self.setWindowState(state | full if presenting else state & ~full)

    def _rebuild(self) -> None:
        """Sizes and words are fixed as widgets are made, and all that must last is in the documents."""
        self.settings.save()
        self.banner.end_news()
        self.workspace.put_away()
        discard(self.workspace, at_once=True)  # or it would be styled anew, which takes seconds
        look.use(look.theme, self._em())
        self.workspace = Workspace(self)
        self._column.addWidget(self.workspace, 1)
        self.workspace.show()
        self.menus.put_away()
        self.menus = Menus(self)
        self.workspace.take_focus()
        self._show_state()

    def event(self, event: QEvent) -> bool:
        if event.type() != QEvent.Type.UpdateRequest:
            return super().event(event)
        with self.worker.giving_way():
            return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if not self.banner.isHidden():
            self.banner.place()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if files := [url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile()]:
            event.acceptProposedAction()
            self.open_models.show(*files)

    def shut_down(self) -> None:
        """Without asking about unsaved work."""
        if not self.is_presenting:
            self.settings.geometry = bytes(self.saveGeometry().toBase64().data()).decode()
        self.settings.save()
        self.file_actions.recovery.close()
        self.open_models.pause_all()
        self.worker.stop()
        self.log.stop()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.worker.isRunning() and self.file_actions.may_quit():
            self.shut_down()
        event.setAccepted(not self.worker.isRunning())
