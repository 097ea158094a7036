"""What a widget needs to lie on a picture, whose colours may be other than the window's."""

from string import Template

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QWidget

from odegui.bundled import resource
from odegui.ui.widgets.icons import IconButton
from odegui.ui.widgets.theme import Theme, look

PRESENTED_TYPE = 0.86
"""The size of a presentation's controls, in ems. They are for the teacher, and the picture is for the class."""
_RADIUS = 10
"""That of a card in the style sheet, in pixels."""


def plate_colour(theme: Theme) -> QColor:
    """Words on it can be read whatever passes behind them."""
    colour = QColor(theme.colours["inset"])
    colour.setAlphaF(0.86)
    return colour


def tint(widget: QWidget, theme: Theme, scale: float) -> None:
    """Give it that theme's colours, and type of that scale. Nothing is restyled unless they are new."""
    plate = plate_colour(theme).name(QColor.NameFormat.HexArgb)
    template = Template(resource("backdrop.qss").read_text(encoding="utf-8"))
    sheet = template.substitute(theme.colours, plate=plate, type=look.px(scale))
    if sheet != widget.styleSheet():
        widget.setStyleSheet(sheet)
        for button in widget.findChildren(IconButton):
            button.use_theme(theme)


class Corner(QWidget):
    """Rounds one corner of a picture that fills a card."""

    def __init__(self, card: QWidget, is_right: bool, is_low: bool) -> None:
        super().__init__(card)
        self._card, self._is_right, self._is_low = card, is_right, is_low
        self.setFixedSize(_RADIUS, _RADIUS)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._outside = QPainterPath()
        self._outside.addRect(QRectF(self.rect()).adjusted(-_RADIUS, -_RADIUS, _RADIUS, _RADIUS))
        self._outside.addEllipse(QPointF(0 if is_right else _RADIUS, 0 if is_low else _RADIUS), _RADIUS, _RADIUS)

    def place(self) -> None:
        right, low = self._card.width() - _RADIUS, self._card.height() - _RADIUS
        self.move(right if self._is_right else 0, low if self._is_low else 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillPath(self._outside, look.colour("window"))
