"""The main window: wiring only.

It imports nothing heavy, so that it is on screen while SciPy and the first model are still being loaded.
"""

from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QIcon, QResizeEvent
from PySide6.QtWidgets import QMainWindow, QWidget

from odegui.bundled import resource
from odegui.problem import tr
from odegui.ui import language
from odegui.ui.application import Application
from odegui.ui.banner import Banner
from odegui.ui.desk import Desk
from odegui.ui.filing import Filing
from odegui.ui.log import Log
from odegui.ui.menus import Menus
from odegui.ui.settings import Settings
from odegui.ui.shelf import Shelf
from odegui.ui.tasks import discard
from odegui.ui.theme import DARK, LIGHT, look
from odegui.ui.widgets import down
from odegui.ui.worker import Worker

if TYPE_CHECKING:
    from odegui.ui.page import Page

_ZOOM_STEP = 1.1
_LEAST_ROOM = {False: (66, 42), True: (42, 30)}
"""The ems across and down that the screen must hold, at the desk and in a presentation."""


class Window(QMainWindow):
    page_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.settings = settings = Settings.load()
        self.is_presenting = False
        language.speak(self.language)
        look.use({"light": LIGHT, "dark": DARK}.get(settings.theme or "", look.theme), self._em())
        self.worker = Worker(self)
        self.worker.start()
        self.shelf = Shelf(self.worker, self.language, self)
        self.banner, self.log = Banner(self), Log(self)
        self.filing = Filing(self, self.shelf, self.banner, settings)
        self.desk = Desk(self)
        self._column = down(self.desk, margin=0.6, grow=self.desk)
        centre = QWidget(focusPolicy=Qt.FocusPolicy.ClickFocus)
        centre.setLayout(self._column)
        self.setCentralWidget(centre)
        self.menus = Menus(self)
        self.shelf.changed.connect(self._show_state)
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
        QTimer.singleShot(0, self, self.filing.offer_recovery)

    @property
    def language(self) -> str:
        return self.settings.language or language.system_language()

    @property
    def page(self) -> "Page":
        """Only while a model is on show."""
        assert self.desk.page is not None
        return self.desk.page

    def show_model(self, name: str) -> None:
        """A built-in model or a file."""
        self.shelf.show(name)

    def _show_state(self) -> None:
        if (model := self.shelf.current) and not (model.document and model.document.dragging):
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
        self.desk.keep_pages(1, at_once=True)
        look.use(DARK if dark else LIGHT)

    def speak(self, code: str | None) -> None:
        """None follows the system."""
        self.settings.language = "ja" if code == "ja" else "en" if code else None
        language.speak(self.language)
        self.shelf.speak(self.language)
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
        self.desk.put_away()
        discard(self.desk, at_once=True)  # or it would be styled anew, which takes seconds
        look.use(look.theme, self._em())
        self.desk = Desk(self)
        self._column.addWidget(self.desk, 1)
        self.desk.show()
        self.menus.put_away()
        self.menus = Menus(self)
        self.desk.take_focus()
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
            self.shelf.show(*files)

    def shut_down(self) -> None:
        """Without asking about unsaved work."""
        if not self.is_presenting:
            self.settings.geometry = bytes(self.saveGeometry().toBase64().data()).decode()
        self.settings.save()
        self.filing.recovery.close()
        self.shelf.pause_all()
        self.worker.stop()
        self.log.stop()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.worker.isRunning() and self.filing.may_quit():
            self.shut_down()
        event.setAccepted(not self.worker.isRunning())
