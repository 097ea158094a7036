"""A row of names and readings that wraps. It stands outside the picture, so it never covers anything."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFontMetricsF, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from odegui.ui.drawing.readings import Readout
from odegui.ui.plot.markers import marker
from odegui.ui.plot.marks import LEFT, Dots, Label, Line, Mark, paint_all, pen, text_size
from odegui.ui.widgets.theme import Paint, look
from odegui.viewing.overlay import Dash

_LINE_HEIGHT, _LINE_WIDTH, _MARKER_WIDTH = 1.4, 1.9, 1.1
"""In ems."""


@dataclass(frozen=True)
class LegendEntry:
    text: str
    colour: Paint | None = None
    dash: Dash = "solid"
    marker: str | None = None
    reading: Readout | None = None
    weight: float = 1.0
    more_colours: tuple[Paint, ...] = ()
    """For an entry that stands for several curves. Each gets a part of the swatch."""

    @property
    def widths(self) -> tuple[float, float, float]:
        """Those of its swatch, its text and its reading."""
        swatch = 0 if self.colour is None else look.px(_MARKER_WIDTH if self.marker else _LINE_WIDTH)
        reading = text_size(f" {self.reading.widest}", bold=True).width() if self.reading else 0
        return swatch, text_size(self.text).width(), reading

    def marks(self, box: QRectF, t: float) -> Iterator[Mark]:
        (swatch, text, reading), middle, ink = self.widths, box.center().y(), look.colour("ink")
        if self.colour is not None and self.marker:
            at = QPointF(box.left() + swatch / 2.4, middle)
            yield from marker(at, self.marker, look.colour(self.colour), look.em / 2.6)
        elif self.colour is not None:
            colours, width = (self.colour, *self.more_colours), self.weight * look.em / 6
            left, right = box.left() + max(3, width / 2), box.left() + swatch - look.em / 1.8
            for paint, (start, end) in zip(colours, pairwise(np.linspace(left, right, len(colours) + 1)), strict=True):
                if self.dash == "points":
                    yield Dots(np.linspace((start, middle), (end, middle), 3), look.colour(paint), look.em / 3)
                else:
                    ends = [QPointF(start, middle), QPointF(end, middle)]
                    yield Line(ends, pen(look.colour(paint), width, self.dash))
        name, room = self.text, max(box.width() - swatch - reading, 0)
        if text > room + 1:  # The reading matters more than the whole of its name.
            name = QFontMetricsF(look.font()).elidedText(name, Qt.TextElideMode.ElideMiddle, room)
        yield Label(box.adjusted(swatch, 0, 0, 0), name, ink, look.font(), LEFT)
        if self.reading:
            rest = box.adjusted(swatch + room, 0, 0, 0)
            yield Label(rest, f" {self.reading.text(t)}", ink, look.font(bold=True), LEFT)


class LegendLayout:
    """Places the entries, on a widget or in an exported picture."""

    def __init__(self, entries: Sequence[LegendEntry]) -> None:
        self.entries, self.widths = entries, [sum(entry.widths) for entry in entries]

    def _from_the_top(self, width: float) -> list[QRectF]:
        boxes, x, y = [], 0.0, 0.0
        for own in self.widths:
            if x and x + own > width:
                x, y = 0.0, y + look.px(_LINE_HEIGHT)
            boxes.append(QRectF(x, y, min(own, width), look.px(_LINE_HEIGHT)))
            x += own + look.px(1)
        return boxes

    def height(self, width: float) -> int:
        return math.ceil(self._from_the_top(width)[-1].bottom()) if self.entries else 0

    def boxes(self, area: QRectF) -> list[QRectF]:
        lift = max(0, (area.height() - self.height(area.width())) // 2)
        return [box.translated(area.left(), area.top() + lift) for box in self._from_the_top(area.width())]

    def marks(self, area: QRectF, t: float) -> Iterator[Mark]:
        for entry, box in zip(self.entries, self.boxes(area), strict=True):
            yield from entry.marks(box, t)


class Legend(QWidget):
    quantity_clicked = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._t = 0.0
        self._layout = LegendLayout(())
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.setMouseTracking(True)

    @property
    def entries(self) -> Sequence[LegendEntry]:
        return self._layout.entries

    @property
    def whole_width(self) -> int:
        """What it needs to stand on one line."""
        return math.ceil(sum(self._layout.widths)) + look.px(1) * max(len(self.entries) - 1, 0)

    def set_entries(self, entries: Sequence[LegendEntry]) -> None:
        old, self._layout = self._layout, LegendLayout(entries)
        if self._layout.widths != old.widths:
            self.updateGeometry()
        if entries != old.entries:
            self.setAccessibleDescription(", ".join(entry.text for entry in entries))
            self.update()

    def show_time(self, t: float) -> None:
        if t != self._t and any(entry.reading for entry in self.entries):
            self.update()
        self._t = t

    def _quantity_at(self, position: QPointF) -> str:
        placed = zip(self.entries, self._layout.boxes(QRectF(self.rect())), strict=True)
        return next((entry.reading.name for entry, box in placed if entry.reading and box.contains(position)), "")

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        name = self._quantity_at(event.position())
        self.setCursor(Qt.CursorShape.PointingHandCursor if name else Qt.CursorShape.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (name := self._quantity_at(event.position())):
            self.quantity_clicked.emit(name)
        else:
            event.ignore()

    def heightForWidth(self, width: int) -> int:
        return self._layout.height(width)

    def sizeHint(self) -> QSize:
        return QSize(look.px(20), look.px(_LINE_HEIGHT) if self.entries else 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), look.colour("card"))
            paint_all(painter, self._layout.marks(QRectF(self.rect()), self._t))
