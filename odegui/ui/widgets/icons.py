"""The few icons of the controls, drawn in the theme's colours."""

from collections.abc import Callable

from PySide6.QtCore import QByteArray, QSize, Qt
from PySide6.QtGui import QIcon, QKeySequence, QPainter, QPixmap, QShortcut
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QToolButton

from odegui.ui.widgets.theme import look

_SOLID = {
    "play": "M7 4 20 12 7 20Z",
    "pause": "M6 5h3.5v14H6ZM14.5 5H18v14h-3.5Z",
    "pin": "M8 3h8v1.5l-1.5 1v5l3 3V15h-5v4.5L12 22l-.5-2.5V15h-5v-1.5l3-3v-5L8 4.5Z",
    "rewind": "M5 5h1v14H5ZM19 5 9 12l10 7Z",
    "previous event": "M16.5 7.5 21 12l-4.5 4.5L12 12ZM8 7.5 2.5 12 8 16.5Z",
    "next event": "M7.5 7.5 12 12l-4.5 4.5L3 12ZM16 7.5l5.5 4.5-5.5 4.5Z",
}
_LINES = {
    "back": "M15 5 8 12l7 7",
    "forward": "M9 5l7 7-7 7",
    "open": "M5 9l7 7 7-7",
    "loop": "M4 12V10a3 3 0 0 1 3-3h12M16 3.5 19.5 7 16 10.5M20 12v2a3 3 0 0 1-3 3H5M8 13.5 4.5 17 8 20.5",
    "plus": "M12 5v14M5 12h14",
    "minus": "M5 12h14",
    "close": "M6 6l12 12M18 6 6 18",
    "eye": "M2.5 12Q12 1 21.5 12 12 23 2.5 12ZM4.5 20 19.5 4",
    "edit": "M4 20l1-5L16 4l4 4L9 19Z",
    "screen": "M3 5h18v11H3ZM12 16v4M8 20h8",
    "fill": "M14 4h6v6M20 4l-6.5 6.5M10 20H4v-6M4 20l6.5-6.5",
    "unfill": "M14 4v6h6M14 10l6.5-6.5M10 20v-6H4M10 14l-6.5 6.5",
    "ruler": "M2.5 16 16 2.5 21.5 8 8 21.5ZM7 11.5l2.5 2.5M11.5 7 14 9.5",
    "left panel": "M3 5h18v14H3ZM9 5v14",
    "right panel": "M3 5h18v14H3ZM15 5v14",
    "up": "M5 15l7-7 7 7",
    "copy": "M9 9h11v11H9ZM5 15H4V4h11v1",
    "bin": "M4 7h16M9 7V4h6v3M6.5 7l1 13h9l1-13",
    "link": "M10 14a4 4 0 0 0 6 0l3.5-3.5a4 4 0 0 0-6-6L12 6M14 10a4 4 0 0 0-6 0l-3.5 3.5a4 4 0 0 0 6 6L12 18",
    "more": "M5 11.5v1M12 11.5v1M19 11.5v1",
    "fit": "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5M12 10.5a1.5 1.5 0 1 0 0.1 0",
}


def _set_icon(button: QToolButton, name: str, colour: str = "ink", size: float = 1.3) -> None:
    ink = look.theme.colours[colour]
    paint = f'fill="{ink}" stroke-width="1.2"' if name in _SOLID else 'fill="none" stroke-width="2.3"'
    path = (
        f'<path d="{(_SOLID | _LINES)[name]}" stroke="{ink}" {paint} stroke-linecap="round" stroke-linejoin="round"/>'
    )
    picture = QPixmap(96, 96)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        QSvgRenderer(QByteArray(f'<svg viewBox="0 0 24 24">{path}</svg>'.encode())).render(painter)
    button.setIcon(QIcon(picture))
    button.setIconSize(QSize(look.px(size), look.px(size)))


def swatch(colour: str) -> QIcon:
    picture = QPixmap(48, 48)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(look.colour(colour))
        painter.drawEllipse(6, 6, 36, 36)
    icon = QIcon(picture)
    icon.addPixmap(picture, QIcon.Mode.Selected)  # Qt would tint it.
    return icon


class IconButton(QToolButton):
    def __init__(
        self,
        icon: str,
        name: str,
        action: Callable[[], object],
        role: str = "flat",
        size: float = 1.3,
        text: bool = False,
    ) -> None:
        super().__init__()
        if text:
            self.setText(name)
            self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self._icon, self._size = icon, size
        self._colour = "on_accent" if role == "primary" else "ink"
        self.setProperty("role", role)
        self.setAccessibleName(name)
        self.setToolTip(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(lambda: action())
        self._repaint_icon()
        look.changed.connect(self._repaint_icon)

    def bind(self, key: str, action: Callable[[], object] | None = None) -> None:
        """A key that works wherever the focus is, while the button can be seen."""
        self.setProperty("key", key)
        self.setToolTip(f"{self.accessibleName()}   ( {key} )")
        QShortcut(QKeySequence(Qt.Key.Key_Comma) if key == "," else QKeySequence(key), self, action or self.click)

    def show_icon(self, icon: str) -> None:
        if icon != self._icon:
            self._icon = icon
            self._repaint_icon()

    def _repaint_icon(self) -> None:
        _set_icon(self, self._icon, self._colour, self._size)
