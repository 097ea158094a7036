"""Controls that come when the pointer moves, a finger touches or Tab is pressed, and then go again."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QWidget

_LINGER_MS = 3000


class Attention(QObject):
    refreshed = Signal(bool)

    def __init__(self, page: QWidget, controls: Callable[[], Iterable[QWidget]]) -> None:
        """The controls keep their room while they are away, so nothing moves."""
        super().__init__(page)
        self._page, self._controls = page, controls
        self.is_awake = False
        self.linger = QTimer(self, singleShot=True, interval=_LINGER_MS)
        self.linger.timeout.connect(self._doze)

    def watch(self) -> None:
        """The window's own handle sees every move, whichever widget it is for."""
        if handle := self._page.window().windowHandle():
            handle.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        is_pointing = kind == QEvent.Type.MouseMove and isinstance(event, QMouseEvent) and not event.buttons()
        is_tab = isinstance(event, QKeyEvent) and event.key() in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab)
        # They come as a finger is lifted, so that the touch which calls them presses none of them.
        if is_pointing or is_tab or kind in (QEvent.Type.MouseButtonRelease, QEvent.Type.TouchEnd):
            self.wake()
        return False

    def wake(self) -> None:
        self.linger.start()
        if not self.is_awake:
            self.is_awake = True
            self.refresh()

    def _doze(self) -> None:
        focus = QApplication.focusWidget()
        in_use = [it for it in self._controls() if it.underMouse() or (focus and it.isAncestorOf(focus))]
        if in_use or QApplication.activePopupWidget():
            self.linger.start()
        else:
            self.is_awake = False
            self.refresh()

    def refresh(self) -> None:
        """Also for controls that are new."""
        for control in self._controls():
            if not (policy := control.sizePolicy()).retainSizeWhenHidden():
                policy.setRetainSizeWhenHidden(True)
                control.setSizePolicy(policy)
            control.setVisible(self.is_awake)
        self.refreshed.emit(self.is_awake)
