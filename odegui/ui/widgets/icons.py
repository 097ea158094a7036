"""The few icons of the controls, drawn in the theme's colours."""

from PySide6.QtCore import QByteArray, QPoint, QSize, Qt
from PySide6.QtGui import QIcon, QKeySequence, QPainter, QPixmap, QShortcut
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QToolButton

from odegui.ui.widgets.controls import Action
from odegui.ui.widgets.theme import Theme, look

_SOLID = {
    "play": "M7 4 20 12 7 20Z",
    "pause": "M6 5h3.5v14H6ZM14.5 5H18v14h-3.5Z",
    "rewind": "M5 5h1v14H5ZM19 5 9 12l10 7Z",
}
_LINES = {
    "back": "M15 5 8 12l7 7",
    "forward": "M9 5l7 7-7 7",
    "open": "M5 9l7 7 7-7",
    "plus": "M12 5v14M5 12h14",
    "minus": "M5 12h14",
    "close": "M6 6l12 12M18 6 6 18",
    "edit": "M4 20l1-5L16 4l4 4L9 19Z",
    "unfill": "M14 4v6h6M14 10l6.5-6.5M10 20v-6H4M10 14l-6.5 6.5",
    "up": "M5 15l7-7 7 7",
    "copy": "M9 9h11v11H9ZM5 15H4V4h11v1",
    "bin": "M4 7h16M9 7V4h6v3M6.5 7l1 13h9l1-13",
    "link": "M10 14a4 4 0 0 0 6 0l3.5-3.5a4 4 0 0 0-6-6L12 6M14 10a4 4 0 0 0-6 0l-3.5 3.5a4 4 0 0 0 6 6L12 18",
    "more": "M5 11.5v1M12 11.5v1M19 11.5v1",
    "fit": "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5M12 10.5a1.5 1.5 0 1 0 0.1 0",
}


def _drawn(name: str, ink: str) -> QIcon:
    paint = f'fill="{ink}" stroke-width="1.2"' if name in _SOLID else 'fill="none" stroke-width="2.3"'
    outline = (_SOLID | _LINES)[name]
    path = f'<path d="{outline}" stroke="{ink}" {paint} stroke-linecap="round" stroke-linejoin="round"/>'
    picture = QPixmap(96, 96)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        QSvgRenderer(QByteArray(f'<svg viewBox="0 0 24 24">{path}</svg>'.encode())).render(painter)
    return QIcon(picture)


def swatch(colour: str, radius: int = 18) -> QIcon:
    picture = QPixmap(48, 48)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(look.colour(colour))
        painter.drawEllipse(QPoint(24, 24), radius, radius)
    icon = QIcon(picture)
    icon.addPixmap(picture, QIcon.Mode.Selected)  # Qt would tint it.
    return icon


class IconButton(QToolButton):
    def __init__(self, icon: str, name: str, action: Action, role: str = "flat", size: float = 1.3) -> None:
        super().__init__()
        self._icon, self._size = icon, size
        self._colour = {"primary": "on_accent", "quiet": "muted"}.get(role, "ink")
        self._theme: Theme | None = None
        self.setProperty("role", role)
        self.setAccessibleName(name)
        self.setToolTip(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(lambda: action())
        self._repaint_icon()
        look.changed.connect(self._repaint_icon)

    def bind(self, key: str, action: Action | None = None) -> None:
        """A key that works wherever the focus is, while the button can be seen."""
        self.setProperty("key", key)
        self.setToolTip(f"{self.accessibleName()}   ( {key} )")
        QShortcut(QKeySequence(Qt.Key.Key_Comma) if key == "," else QKeySequence(key), self, action or self.click)

    def show_icon(self, icon: str) -> None:
        if icon != self._icon:
            self._icon = icon
            self._repaint_icon()

    def use_theme(self, theme: Theme) -> None:
        """In place of the window's."""
        self._theme = theme
        self._repaint_icon()

    def _repaint_icon(self) -> None:
        self.setIcon(_drawn(self._icon, (self._theme or look.theme).colours[self._colour]))
        self.setIconSize(QSize(look.px(self._size), look.px(self._size)))
