"""The column of bars beside the stage: quantities that add up, and their total."""

from collections.abc import Iterator

from PySide6.QtCore import QRectF

from odegui.model.format.schema import BarsTable
from odegui.model.runtime.track import Track
from odegui.numbers import reading, with_unit
from odegui.problem import tr
from odegui.scene.bars import Bars
from odegui.ui.plot.marks import LEFT, RIGHT, Label, Mark, Panel, elided, text_size
from odegui.ui.widgets.theme import look

WIDTH = 9.5
"""In ems."""


def bars_title(table: BarsTable) -> str:
    return table.title or tr("Energy")


class BarsPicture:
    def __init__(self, table: BarsTable, track: Track) -> None:
        self._table, self._bars = table, Bars(track)
        self._names = [*(part.label for part in table.parts), tr("total")]
        self._names += [tr("hand")] if self._bars.has_added else []

    def _rows(self, area: QRectF) -> Iterator[tuple[QRectF, QRectF]]:
        """For each part, the total and what the hand has added, where its words go and where its bar goes."""
        count, top = len(self._names), area.top() + 1.5 * look.em
        height = min((area.bottom() - top) / count, 3 * look.em)
        for index in range(count):
            words = QRectF(area.left(), top + index * height, area.width(), 0.55 * height)
            yield words, QRectF(area.left(), words.bottom(), area.width(), 0.34 * height)

    def still(self, area: QRectF) -> Iterator[Mark]:
        ink, font, bold = look.colour("ink"), look.font(0.92), look.font(0.92, bold=True)
        title = elided(with_unit(bars_title(self._table), self._table.unit), bold, area.width())
        yield Label(QRectF(area.left(), area.top(), area.width(), 1.5 * look.em), title, ink, bold, LEFT)
        widest = max(text_size(self._text(x) + " ", 0.92).width() for x in (self._bars.low, self._bars.high))
        for name, (words, bar) in zip(self._names, self._rows(area), strict=True):
            yield Label(words, elided(name, font, area.width() - widest), ink, font, LEFT)
            yield Panel(bar, look.colour("ink", 0.08))

    def _text(self, value: float) -> str:
        return reading(value, max(self._bars.high, -self._bars.low), 3)

    def _fill(self, bar: QRectF, first: float, last: float, colour: str) -> Iterator[Mark]:
        low, length = self._bars.low, self._bars.high - self._bars.low or 1.0
        left, right = sorted(min(max((each - low) / length, 0), 1) * bar.width() for each in (first, last))
        if right > left:
            yield Panel(QRectF(bar.left() + left, bar.top(), right - left, bar.height()), look.colour(colour))

    def moving(self, area: QRectF, t: float) -> Iterator[Mark]:
        """The total is made of its parts' colours, unless one of them counts against the others."""
        values, rows = self._bars.at(t), list(self._rows(area))
        for value, (words, _) in zip([*values, sum(values), self._bars.added(t)], rows, strict=False):
            yield Label(words, self._text(value), look.colour("ink"), look.font(0.92), RIGHT)
        is_stacked, so_far = not self._bars.has_negative_part, 0.0
        total = rows[len(values)][1]
        for part, value, (_, bar) in zip(self._table.parts, values, rows, strict=False):
            yield from self._fill(bar, 0, value, part.colour)
            if is_stacked:
                yield from self._fill(total, so_far, so_far + value, part.colour)
            so_far += value
        if not is_stacked:
            yield from self._fill(total, 0, so_far, "ink")
        if self._bars.has_added:
            yield from self._fill(rows[-1][1], 0, abs(added := self._bars.added(t)), "purple" if added > 0 else "grey")
