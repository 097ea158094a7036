"""A row of keys and readings that wraps. It stands outside the picture, so it never covers anything."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QSizePolicy, QWidget

from odegui.ui.drawing.paint import Dash, blank_picture, draw_line, draw_marker
from odegui.ui.widgets.theme import look


@dataclass(frozen=True)
class LegendEntry:
    text: str
    colour: str | None = None
    dash: Dash = "solid"
    marker: str | None = None
    widest_value: str = ""
    """Room is kept for a reading as wide as this."""


class Legend(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.keys: Sequence[LegendEntry] = ()
        self.values: Sequence[str] = ()
        self._widths: list[tuple[float, float, float]] = []
        self._names: QPixmap | None = None
        self._slots: list[QPointF] = []
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        look.changed.connect(self._forget_names)
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def set_entries(self, keys: Sequence[LegendEntry]) -> None:
        if keys == self.keys:
            return
        self.keys, self.values = keys, [""] * len(keys)
        plain, bold = QFontMetricsF(look.font()), QFontMetricsF(look.font(bold=True))
        self._widths = [
            (
                look.px(1.1 if key.marker else 1.9) if key.colour else 0,
                plain.horizontalAdvance(key.text),
                bold.horizontalAdvance(f" {key.widest_value}") if key.widest_value else 0,
            )
            for key in keys
        ]
        self.setAccessibleDescription(", ".join(key.text for key in keys))
        self.updateGeometry()
        self._forget_names()

    def set_values(self, values: Sequence[str]) -> None:
        if values != self.values:
            self.values = values
            self.update()

    def _places(self, width: int) -> list[QPointF]:
        places, x, y = [], 0.0, 0.0
        for widths in self._widths:
            if x and x + sum(widths) > width:
                x, y = 0.0, y + look.px(1.4)
            places.append(QPointF(x, y))
            x += sum(widths) + look.px(1)
        return places

    def heightForWidth(self, width: int) -> int:
        return math.ceil(self._places(width)[-1].y()) + look.px(1.4) if self.keys else 0

    def sizeHint(self) -> QSize:
        return QSize(look.px(20), look.px(1.4) * bool(self.keys))

    def _forget_names(self) -> None:
        self._names = None
        self.update()

    def resizeEvent(self, event: object) -> None:
        self._forget_names()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._names is None:
            self._names = blank_picture(self, look.colour("card"))
            with QPainter(self._names) as painter:
                self._slots = self._paint_names(painter, self.width(), self.height())
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._names)
            self._paint_values(painter, self._slots)

    def whole_height(self, width: int) -> int:
        return self.heightForWidth(width - look.em)

    def paint_whole(self, painter: QPainter, width: int) -> None:
        """For an export."""
        painter.translate(look.em / 2, 0)
        self._paint_values(painter, self._paint_names(painter, width - look.em, 0))

    def _paint_values(self, painter: QPainter, slots: list[QPointF]) -> None:
        painter.setFont(look.font(bold=True))
        painter.setPen(look.colour("ink"))
        for slot, value in zip(slots, self.values, strict=False):
            painter.drawText(slot, f" {value}")

    def _paint_names(self, painter: QPainter, width: int, height: int) -> list[QPointF]:
        """Returns where each reading goes."""
        metrics, slots = QFontMetricsF(look.font()), []
        lift = max(0, (height - self.heightForWidth(width)) / 2) + look.px(1.4) / 2
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(look.font())
        for key, at, (swatch, text, room) in zip(self.keys, self._places(width), self._widths, strict=True):
            x, middle, name = at.x(), at.y() + lift, key.text
            if key.colour and key.marker:
                draw_marker(
                    painter, QPointF(x + swatch / 2.4, middle), key.marker, look.colour(key.colour), look.em / 3
                )
            elif key.colour:
                along = np.linspace(x + 3, x + swatch - look.em / 1.8, 3)
                draw_line(
                    painter, np.column_stack([along, [middle] * 3]), look.colour(key.colour), look.em / 6, key.dash
                )
            if swatch + text + room > width:  # the reading matters more than the whole of its name
                text = max(width - swatch - room, 0)
                name = metrics.elidedText(name, Qt.TextElideMode.ElideMiddle, text)
            baseline = round(middle + (metrics.ascent() - metrics.descent()) / 2)
            painter.setPen(look.colour("ink"))
            painter.drawText(QPointF(x + swatch, baseline), name)
            slots.append(QPointF(x + swatch + text, baseline))
        return slots
