"""The axis of a graph."""

import math

import pyqtgraph as pg

from odegui.ui.widgets.numbers import round_step, short
from odegui.ui.widgets.theme import look


class Axis(pg.AxisItem):  # type: ignore[misc]
    """Few, round ticks. On a logarithmic axis the values are powers of ten."""

    logarithmic = False

    def ticks(self, low: float, high: float) -> list[float]:
        box = self.linkedView()
        count = box.height() / (1.35 * look.em) if self.orientation == "left" else box.width() / (3.6 * look.em)
        if not high > low:
            return []
        step = round_step(max((high - low) / min(max(count, 3), 8), 1 if self.logarithmic else 0))
        if math.floor(high / step) <= math.ceil(low / step) and step > (1 if self.logarithmic else 0):
            step = round_step(step / 2.5)  # one tick alone gives no scale
        return [k * step for k in range(math.ceil(low / step), math.floor(high / step) + 1)]

    def tickValues(self, low: float, high: float, size: float) -> list[tuple[float, list[float]]]:
        return [(1.0, self.ticks(low, high))]

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        if self.logarithmic:
            return [short(10.0**value) if -3 <= value <= 3 else f"1e{short(value)}" for value in values]
        return [short(value) for value in values]
