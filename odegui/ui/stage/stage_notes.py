"""What is written on the stage, above its lower edge: a sentence on the run, the states, and a legend."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QLabel

from odegui.ui.drawing.legend import Legend
from odegui.ui.plot.marks import Panel, paint_all
from odegui.ui.widgets.backdrop import plate_colour
from odegui.ui.widgets.theme import look


class Sentence(QLabel):
    """Its plate is no wider than its words, and a drag goes through it."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True, indent=0)
        self.setContentsMargins(look.px(0.5), look.px(0.15), look.px(0.5), look.px(0.15))
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    @property
    def whole_width(self) -> int:
        return self.fontMetrics().horizontalAdvance(self.text()) + look.px(1.4)


class LegendPlate(Legend):
    def __init__(self) -> None:
        super().__init__()
        self.theme = look.theme
        self._kept: tuple[object, QPixmap] = None, QPixmap()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent, False)

    @property
    def whole_width(self) -> int:
        return super().whole_width + look.px(1) if self.entries else 0

    def heightForWidth(self, width: int) -> int:
        return super().heightForWidth(width - look.px(1)) + look.px(0.2)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Whatever moves behind it has it painted again, so its picture is kept."""
        sharpness, has_readings = self.devicePixelRatioF(), any(entry.reading for entry in self.entries)
        if (made_for := (self._layout, has_readings and self._t, self.size(), self.theme, sharpness)) != self._kept[0]:
            self._kept = made_for, self._picture(sharpness)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._kept[1])

    def _picture(self, sharpness: float) -> QPixmap:
        picture, whole, pad = QPixmap(self.size() * sharpness), QRectF(self.rect()), look.px(1) / 2
        picture.setDevicePixelRatio(sharpness)
        picture.fill(Qt.GlobalColor.transparent)
        with QPainter(picture) as painter, look.painting_in(self.theme):
            plate = Panel(whole, plate_colour(self.theme), rounding=6)
            paint_all(painter, [plate, *self._layout.marks(whole.adjusted(pad, 0, -pad, 0), self._t)])
        return picture
