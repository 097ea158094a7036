"""The column of bars beside the stage: quantities that add up, and their total."""

from collections.abc import Iterator

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from odegui.model.format.schema import BarsTable
from odegui.model.runtime.track import Track
from odegui.numbers import reading, with_unit
from odegui.problem import tr
from odegui.scene.bars import Bars
from odegui.ui.widgets.theme import look

WIDTH = 9.5
"""In ems."""
_MIDDLE = Qt.AlignmentFlag.AlignVCenter


def bars_title(table: BarsTable) -> str:
    return table.title or tr("Energy")


class BarsPicture:
    def __init__(self, table: BarsTable, track: Track) -> None:
        self._table, self._bars = table, Bars(track)

    def _rows(self, area: QRectF) -> Iterator[tuple[QRectF, QRectF]]:
        """For each part and then the total, where its words go and where its bar goes."""
        count, top = len(self._table.parts) + 1, area.top() + 1.5 * look.em
        height = min((area.bottom() - top) / count, 3 * look.em)
        for index in range(count):
            words = QRectF(area.left(), top + index * height, area.width(), 0.55 * height)
            yield words, QRectF(area.left(), words.bottom(), area.width(), 0.34 * height)

    def paint_still(self, painter: QPainter, area: QRectF) -> None:
        painter.setPen(look.colour("ink"))
        painter.setFont(look.font(0.92, bold=True))
        title = with_unit(bars_title(self._table), self._table.unit)
        title = QFontMetricsF(painter.font()).elidedText(title, Qt.TextElideMode.ElideRight, area.width())
        painter.drawText(QRectF(area.left(), area.top(), area.width(), 1.5 * look.em), _MIDDLE, title)
        painter.setFont(look.font(0.92))
        metrics, names = QFontMetricsF(painter.font()), [*(part.label for part in self._table.parts), tr("total")]
        room = area.width() - max(
            metrics.horizontalAdvance(self._text(x) + " ") for x in (self._bars.low, self._bars.high)
        )
        for name, (words, bar) in zip(names, self._rows(area), strict=True):
            painter.drawText(words, _MIDDLE, metrics.elidedText(name, Qt.TextElideMode.ElideRight, room))
            painter.fillRect(bar, look.colour("grid"))

    def _text(self, value: float) -> str:
        return reading(value, max(self._bars.high, -self._bars.low), 3)

    def _fill(self, painter: QPainter, bar: QRectF, first: float, last: float, colour: str) -> None:
        low, length = self._bars.low, self._bars.high - self._bars.low or 1.0
        left, right = sorted(min(max((each - low) / length, 0), 1) * bar.width() for each in (first, last))
        if right > left:
            painter.fillRect(QRectF(bar.left() + left, bar.top(), right - left, bar.height()), look.colour(colour))

    def paint_moving(self, painter: QPainter, area: QRectF, t: float) -> None:
        """The total is made of its parts' colours, unless one of them counts against the others."""
        values, rows = self._bars.at(t), list(self._rows(area))
        painter.setPen(look.colour("ink"))
        painter.setFont(look.font(0.92))
        for value, (words, _) in zip([*values, sum(values)], rows, strict=True):
            painter.drawText(words, _MIDDLE | Qt.AlignmentFlag.AlignRight, self._text(value))
        is_stacked, so_far = -self._bars.low <= 1e-6 * self._bars.high, 0.0
        for part, value, (_, bar) in zip(self._table.parts, values, rows, strict=False):
            self._fill(painter, bar, 0, value, part.colour)
            if is_stacked:
                self._fill(painter, rows[-1][1], so_far, so_far + value, part.colour)
            so_far += value
        if not is_stacked:
            self._fill(painter, rows[-1][1], 0, so_far, "ink")
