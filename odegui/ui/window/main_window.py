"""The main window: wiring only.

It imports nothing heavy, so that it is on screen while SciPy and the first model are still being loaded.
"""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QIcon, QResizeEvent, QScreen
from PySide6.QtWidgets import QMainWindow, QWidget

from odegui.bundled import resource
from odegui.files.table.endings import ARCHIVE_ENDINGS, TABLE_ENDINGS
from odegui.problem import tr
from odegui.ui.state.log import Log
from odegui.ui.state.open_models import OpenModels
from odegui.ui.state.settings import Settings
from odegui.ui.state.tasks import discard
from odegui.ui.state.worker import Worker
from odegui.ui.widgets.banner import Banner
from odegui.ui.widgets.controls import down
from odegui.ui.widgets.theme import look
from odegui.ui.window.application import Application
from odegui.ui.window.display import Display
from odegui.ui.window.file_actions import FileActions
from odegui.ui.window.menus import Menus
from odegui.ui.window.workspace import Workspace

if TYPE_CHECKING:
    from odegui.ui.window.page import Page


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.settings = settings = Settings.load()
        self.display = Display(self, settings)
        self.worker = Worker(self)
        self.worker.start()
        self.installEventFilter(self.worker)
        self.open_models = OpenModels(self.worker, self.display.language, self)
        self.banner, self.log = Banner(self), Log(self)
        self.file_actions = FileActions(self, self.open_models, self.banner, settings)
        self._column = down()
        centre = QWidget(focusPolicy=Qt.FocusPolicy.ClickFocus)
        centre.setLayout(self._column)
        self.setCentralWidget(centre)
        self._build()
        self.display.outdated.connect(self._rebuild)
        self.display.language_changed.connect(self.open_models.speak)
        self.open_models.changed.connect(self._show_title)
        self.open_models.asked.connect(self.banner.end_complaint)
        self.log.failed.connect(self._admit_error, Qt.ConnectionType.QueuedConnection)
        self._refit = QTimer(self, singleShot=True, interval=50)
        self._refit.timeout.connect(self.display.fit_screen)
        for screen in Application.screens():
            self._watch(screen)
        if isinstance(application := Application.instance(), Application):
            application.file_asked_for.connect(self.show_model)
            application.screenAdded.connect(self._watch)
        self.setAcceptDrops(True)
        self.setWindowTitle("odegui")
        self.setWindowIcon(QIcon(str(resource("pictures", "odegui.svg"))))
        if not self.restoreGeometry(QByteArray.fromBase64(settings.geometry.encode(errors="replace"))):
            self.resize((room := self.screen().availableSize()) * 0.94)
            if room.width() < look.px(90):
                self.setWindowState(Qt.WindowState.WindowMaximized)
        QTimer.singleShot(0, self, self.file_actions.offer_recovery)

    @property
    def page(self) -> "Page":
        """There is one only while a model is on show."""
        assert self.workspace.page is not None
        return self.workspace.page

    def show_model(self, name: str) -> None:
        """Show a built-in model or a file."""
        self.open_models.show(name)

    def _build(self) -> None:
        self.workspace = Workspace(self.open_models, self.display, self.file_actions, self.banner)
        edge = 0 if self.display.is_presenting else look.px(0.6)
        self._column.setContentsMargins(edge, edge // 2, edge, edge)
        self._column.addWidget(self.workspace, 1)
        self.menus = Menus(self, self.workspace, self.log)

    def _rebuild(self) -> None:
        """Make all widgets anew. All that must last is in the documents."""
        self.settings.save()
        self.banner.end_news()
        self.banner.end_complaint()
        self.menus.put_away()
        self.workspace.put_away()
        discard(self.workspace, at_once=True)  # Styling it anew would take seconds.
        look.use(look.theme, self.display.em)
        self._build()
        self.workspace.show()
        self.workspace.take_focus()
        self._show_title()

    def _watch(self, screen: QScreen) -> None:
        screen.geometryChanged.connect(self._screen_changed)

    def _screen_changed(self) -> None:
        self._refit.start()

    def showEvent(self, event: object) -> None:
        self.windowHandle().screenChanged.connect(self._screen_changed, Qt.ConnectionType.UniqueConnection)

    def _show_title(self) -> None:
        if model := self.open_models.current:
            title = model.title.replace("[*]", "[ *]")  # To Qt, those three signs are a placeholder.
            self.setWindowTitle(f"{'• ' if model.has_unsaved_work else ''}{title} – odegui")

    def _admit_error(self) -> None:
        if self.banner.isHidden():
            actions = {tr("Show the log"): lambda: self.menus.show_log()}
            self.banner.warn(tr("odegui met an error of its own, and goes on."), actions)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if not self.banner.isHidden():
            self.banner.place()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()) or self._is_a_table(event):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        files = [url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile()]
        tables = [Path(name) for name in files if Path(name).suffix.lower() in TABLE_ENDINGS + ARCHIVE_ENDINGS]
        if models := [name for name in files if Path(name) not in tables]:
            self.open_models.show(*models)
        elif self.workspace.page and (tables or self._is_a_table(event)):
            self.page.show_table(tables[0] if tables else event.mimeData().text())
        else:
            return
        event.acceptProposedAction()

    @staticmethod
    def _is_a_table(event: QDropEvent) -> bool:
        """Whether cells are dragged, from a spreadsheet or a text."""
        return not event.mimeData().hasUrls() and "\n" in event.mimeData().text().strip()

    def shut_down(self) -> None:
        """Stop everything, without asking about unsaved work."""
        if not self.display.is_presenting:
            self.settings.geometry = bytes(self.saveGeometry().toBase64().data()).decode()
        self.settings.save()
        self.file_actions.recovery.close()
        self.open_models.pause_all()
        self.worker.stop()
        self.log.stop()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.worker.isRunning():
            self.workspace.finish_typing()
            if self.file_actions.may_quit():
                self.shut_down()
        event.setAccepted(not self.worker.isRunning())
