"""The axes of a graph and the colour bar of a map, with a few round ticks in readable type."""

from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPen

from odegui.ui.plot.items import colour_map
from odegui.ui.plot.lens import Scale
from odegui.ui.plot.marks import Label, elided, text_size
from odegui.ui.plot.ticks import ticks_of
from odegui.ui.widgets.theme import look

_TICK_FONT, _NAME_FONT = 0.88, 0.92
_USUAL_LEFT = 3.3
"""Ems. Most graphs need no more, so their time axes line up."""


def _widest(ticks: dict[float, str]) -> float:
    return max((text_size(text, _TICK_FONT).width() for text in ticks.values()), default=0.0)


def _upright_ticks(scale: Scale, height: float) -> dict[float, str]:
    return ticks_of(scale, height / (2 * look.em))


def _level_ticks(scale: Scale, width: float) -> dict[float, str]:
    usual = ticks_of(scale, width / (3.6 * look.em))
    room = width / (_widest(usual) + look.em)
    return usual if room >= len(usual) else ticks_of(scale, room - 1)


def area_inside(size: QSize, y: Scale, names: tuple[str, str], colours: Scale | None) -> QRectF:
    """What the axes leave of a graph of that size, and the bar of its `colours`."""
    em = look.em
    top, height = round(0.5 * em), max(size.height() - round((3.2 if names[0] else 1.9) * em), 1)
    left = round(max(_USUAL_LEFT * em, _widest(_upright_ticks(y, height)) + 0.5 * em) + (1.3 * em if names[1] else 0))
    right = round(0.7 * em + (_widest(_upright_ticks(colours, height)) + 1.6 * em if colours else 0))
    return QRectF(left, top, max(size.width() - left - right, 1), height)


def _style(axis: pg.AxisItem) -> None:
    axis.setStyle(tickFont=look.font(_TICK_FONT), tickTextOffset=look.px(0.3), tickLength=0, tickAlpha=255)
    axis.setPen(QPen(look.colour("grey"), 1))
    axis.setTickPen(QPen(look.colour("grid"), 1))
    axis.setTextPen(look.colour("muted"))


class Axis(pg.AxisItem):  # type: ignore[misc]
    """Its ticks run across the view as a grid, but for those of a plain time axis."""

    def __init__(self, side: str, view: pg.ViewBox) -> None:
        self._whole = QRectF()
        super().__init__(side, linkView=view)
        self._name, self._texts, self._scale = "", list[str](), Scale(0, 1)
        self._styled_for: object = None
        self.last_unit = ""
        """It is written after the last tick, where the axis has no name."""
        self.enableAutoSIPrefix(False)
        self.setStyle(autoExpandTextSpace=False)

    def show_scale(self, scale: Scale, name: str, area: QRectF, whole: QRectF) -> None:
        """`area` is its view's, and `whole` that of the picture."""
        if (look.theme, look.em) != self._styled_for:
            self._styled_for = look.theme, look.em
            _style(self)
        self._scale, self._name, self._whole = scale, name, whole
        self.setLogMode(scale.is_log)
        if self.grid != (grid := 255 if name or self.orientation == "left" else False):
            self.setGrid(grid)
        if self.orientation == "left":
            self.setWidth(area.left())
            self.setGeometry(0, area.top(), area.left(), area.height())
        else:
            self.setHeight(whole.bottom() - area.bottom())
            self.setGeometry(area.left(), area.bottom(), area.width(), whole.bottom() - area.bottom())

    def boundingRect(self) -> QRectF:
        """The library leaves out a label that lies beyond this."""
        return self._whole.translated(-self.pos()).adjusted(-self._whole.width(), -look.em, self._whole.width(), 0)

    def tickValues(self, low: float, high: float, length: float) -> list[tuple[None, list[float]]]:
        ticks = (_upright_ticks if self.orientation == "left" else _level_ticks)(self._scale, length)
        self._texts = list(ticks.values())
        return [(None, [min(max(low + (high - low) * self._scale.share(value), low), high) for value in ticks])]

    def tickStrings(self, values: list[float], scale: float, spacing: None) -> list[str]:
        return [*self._texts[:-1], *(f"{text} {self.last_unit}".strip() for text in self._texts[-1:])]

    def drawPicture(self, painter: QPainter, line: Any, ticks: Any, texts: list[tuple[QRectF, Any, str]]) -> None:
        whole, own = self._whole.translated(-self.pos()), self.rect()
        for box, _, _ in texts:
            box.moveRight(min(box.right(), whole.right() - 1))
        super().drawPicture(painter, line, ticks, texts)
        if self.orientation == "left":
            painter.rotate(-90)
            self._write_name(painter, QRectF(-whole.bottom(), 0, whole.height(), 1.4 * look.em), -own.center().y())
        else:
            band = QRectF(whole.left(), whole.bottom() - 1.4 * look.em, whole.width(), 1.4 * look.em)
            self._write_name(painter, band, own.center().x())

    def _write_name(self, painter: QPainter, band: QRectF, middle: float) -> None:
        """It is plain text. One that is too long is set smaller, and only then cut short."""
        needed = text_size(self._name, _NAME_FONT).width()
        size = _NAME_FONT * min(max(0.92 * band.width() / max(needed, 1), 0.75), 1)
        name = elided(self._name, look.font(size), band.width())
        width = text_size(name, size).width()
        left = max(min(middle - width / 2, band.right() - width), band.left())
        box = QRectF(left, band.top(), width, band.height())
        Label(box, name, look.colour("muted"), look.font(size)).paint(painter)


class ColourBar(pg.ColorBarItem):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(values=(0, 1), width=look.px(0.9), interactive=False, colorMapMenu=False)
        self.layout.setContentsMargins(0, 0, 0, 0)
        for side in ("left", "top", "bottom"):
            self.hideAxis(side)

    def show_scale(self, scale: Scale, area: QRectF, whole: QRectF) -> None:
        """It stands to the right of `area`."""
        axis, left = self.getAxis("right"), area.right() + look.px(0.6)
        _style(axis)
        axis.setPen(QPen(Qt.PenStyle.NoPen))
        axis.setWidth(whole.right() - left - look.px(0.9))
        axis.setTicks([[(scale.share(value), text) for value, text in _upright_ticks(scale, area.height()).items()]])
        self.setColorMap(colour_map(look.theme))
        self.setGeometry(QRectF(left, area.top(), whole.right() - left, area.height()))
        self.layout.activate()
