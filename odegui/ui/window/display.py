"""How the window shows things: the language, the theme, the size of text, and whether it is presenting."""

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt, Signal
from PySide6.QtWidgets import QMainWindow

from odegui.ui.state import language
from odegui.ui.state.settings import Settings
from odegui.ui.widgets.theme import DARK, LIGHT, look

_ZOOM_STEP = 1.1
_LEAST_ROOM = {False: (66, 42), True: (42, 30)}
"""The ems across and down that the screen must hold, outside and in a presentation."""


class Display(QObject):
    outdated = Signal()
    """Sizes and words are fixed as widgets are made, so the widgets must now be made anew."""
    language_changed = Signal(str)
    presentation_ended = Signal()
    theme_about_to_change = Signal()

    def __init__(self, window: QMainWindow, settings: Settings) -> None:
        super().__init__(window)
        self._window, self.settings = window, settings
        self.is_presenting = False
        language.speak(self.language)
        look.use({"light": LIGHT, "dark": DARK}.get(settings.theme or "", look.theme), self.em)

    @property
    def language(self) -> str:
        return self.settings.language or language.system_language()

    @property
    def em(self) -> int:
        """The height that text should have, in pixels."""
        screen, (across, down) = self._window.screen().geometry(), _LEAST_ROOM[self.is_presenting]
        presented = min(screen.width() / 57, screen.height() / 38)
        usual = presented if self.is_presenting else min(max(round(screen.height() / 62), 13), 18)
        wanted = usual * (self.settings.present_zoom if self.is_presenting else self.settings.zoom)
        largest = max(min(screen.width() // across, screen.height() // down), 13)
        return max(round(min(wanted, largest)), 10)

    def zoom_text(self, steps: int) -> None:
        """No steps go back to the usual size."""
        key = "present_zoom" if self.is_presenting else "zoom"
        zoom = getattr(self.settings, key)
        setattr(self.settings, key, zoom * _ZOOM_STEP**steps if steps else 1.0)
        if self.em != look.em:
            self.outdated.emit()
        elif steps:  # The screen holds no more.
            setattr(self.settings, key, zoom)

    def use_dark_theme(self, dark: bool) -> None:
        self.settings.theme = "dark" if dark else "light"
        self.settings.save()
        self.theme_about_to_change.emit()
        look.use(DARK if dark else LIGHT)

    def speak(self, code: str | None) -> None:
        """None follows the system."""
        self.settings.language = "ja" if code == "ja" else "en" if code else None
        language.speak(self.language)
        self.language_changed.emit(self.language)
        self.outdated.emit()

    def present(self, presenting: bool) -> None:
        if presenting == self.is_presenting:
            return
        self.is_presenting = presenting
        self._window.menuBar().setVisible(not presenting)
        if not presenting:
            self.presentation_ended.emit()
        self.outdated.emit()
        full, state = Qt.WindowState.WindowFullScreen, self._window.windowState()
        self._window.setWindowState(state | full if presenting else state & ~full)
        if not presenting:
            self.fit_screen()

    def fit_screen(self) -> None:
        """Fit the text and the window to the screen, which changes when a projector comes or goes."""
        window, screen = self._window, self._window.screen()
        if self.em != look.em:
            self.outdated.emit()
        # Until the layouts have been worked out, the window keeps the least size of its old contents.
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        room = screen.geometry() if window.isFullScreen() else screen.availableGeometry()
        if window.width() > room.width() or window.height() > room.height():
            window.setGeometry(room)
