"""The ranges of a view as plain numbers, to take whole arrays to pixels and back."""

import math
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from PySide6.QtCore import QMarginsF, QPointF, QRectF

from odegui.arrays import Array, Mask
from odegui.model.format.schema import Range

FAR = 1e5
"""In pixels. Qt is given no coordinate beyond this, and none that is not a number."""
_LARGEST, _FINEST = 1e150, 1e-12
"""The limits of an axis: its ends, and its length as a share of them."""


@dataclass(frozen=True)
class Scale:
    """An axis. Those that `of` makes have a length that floats can divide into pixels."""

    low: float
    high: float
    is_log: bool = False

    @classmethod
    def of(cls, span: Range, is_log: bool = False) -> "Scale":
        least = 1 / _LARGEST if is_log else -_LARGEST
        low, high = (1.0 if math.isnan(end) else min(max(float(end), least), _LARGEST) for end in span)
        shortest = max(_FINEST * max(abs(low), abs(high)), 1e-250)
        if high - low < shortest:
            middle = (low + high) / 2
            low, high = middle - shortest / 2, middle + shortest / 2
        return cls(low, high, is_log)

    @property
    def span(self) -> Range:
        return self.low, self.high

    @cached_property
    def start_and_length(self) -> Range:
        """On a logarithmic axis, these are powers of ten."""
        if self.is_log:
            return math.log10(self.low), math.log10(self.high / self.low)
        return self.low, self.high - self.low

    def share(self, value: float) -> float:
        """How far along the axis a value lies, from 0 to 1. NaN if it has no place."""
        start, length = self.start_and_length
        if self.is_log:
            value = math.log10(value) if value > 0 else math.nan
        return (float(value) - start) / length

    def shares(self, values: Array) -> Array:
        start, length = self.start_and_length
        with np.errstate(all="ignore"):
            along: Array = np.log10(np.where(values > 0, values, np.nan)) if self.is_log else values
            return (along - start) / length

    def slopes(self, values: Array) -> Array:
        """How fast the share changes with the value."""
        length = self.start_and_length[1]
        return 1 / (length * math.log(10) * values) if self.is_log else np.full(len(values), 1 / length)

    def value(self, share: float) -> float:
        start, length = self.start_and_length
        along = start + share * length
        return float(10 ** min(along, 300)) if self.is_log else along

    def part(self, first: float, last: float) -> "Scale":
        """The axis between two shares of this one, which may lie beyond its ends."""
        return Scale.of((self.value(first), self.value(last)), self.is_log)


@dataclass(frozen=True)
class Lens:
    area: QRectF
    x: Scale
    y: Scale
    covered: QMarginsF = field(default_factory=QMarginsF)
    """The edges of its area on which other things lie."""

    @cached_property
    def clear(self) -> QRectF:
        return self.area.marginsRemoved(self.covered)

    @cached_property
    def _box(self) -> tuple[float, float, float, float]:
        area = self.area
        return area.left(), max(area.width(), 1), area.bottom(), max(area.height(), 1)

    @cached_property
    def scale(self) -> float:
        """Pixels to one unit of x."""
        return self._box[1] / (self.x.high - self.x.low)

    @cached_property
    def upright_scale(self) -> float:
        return self._box[3] / (self.y.high - self.y.low)

    def spread_over(self, area: QRectF) -> "Lens":
        """The same picture, with more or less of the plane round it."""
        (left, top), (right, bottom) = self.shares_at(area.topLeft()), self.shares_at(area.bottomRight())
        before, after = self.area.topLeft() - area.topLeft(), area.bottomRight() - self.area.bottomRight()
        margins = QMarginsF(before.x(), before.y(), after.x(), after.y())
        return Lens(area, self.x.part(left, right), self.y.part(bottom, top), margins)

    def pixels(self, x: Array, y: Array) -> Array:
        """Indexed by point, then axis. A point that has no place is NaN."""
        left, width, bottom, height = self._box
        points = np.empty((len(x), 2))
        points[:, 0] = left + width * self.x.shares(x).clip(-1e15, 1e15)
        points[:, 1] = bottom - height * self.y.shares(y).clip(-1e15, 1e15)
        return points

    def are_in_sight(self, pixels: Array) -> Mask:
        area = self.area.adjusted(-1, -1, 1, 1)  # A point at the very start or end is in sight too.
        x, y = pixels[..., 0], pixels[..., 1]
        return (x > area.left()) & (x < area.right()) & (y > area.top()) & (y < area.bottom())

    def sees(self, at: QPointF) -> bool:
        return self.area.adjusted(-1, -1, 1, 1).contains(at)

    def across(self, x: float) -> float:
        return _near(self._box[0] + self._box[1] * self.x.share(x))

    def down(self, y: float) -> float:
        return _near(self._box[2] - self._box[3] * self.y.share(y))

    def point(self, x: float, y: float) -> QPointF:
        """A point that has no place is put far out of sight."""
        return QPointF(self.across(x), self.down(y))

    def shares_at(self, position: QPointF) -> tuple[float, float]:
        left, width, bottom, height = self._box
        return (position.x() - left) / width, (bottom - position.y()) / height

    def value_at(self, position: QPointF) -> Array:
        across, up = self.shares_at(position)
        return np.array([self.x.value(across), self.y.value(up)])

    def rounded_value_at(self, position: QPointF) -> list[float]:
        """With no more digits than a pixel can tell."""
        values = self.value_at(position)
        pixels = np.abs(self.value_at(position + QPointF(1, 1)) - values).clip(1e-300).tolist()
        return [round(x, math.ceil(-math.log10(pixel))) + 0.0 for x, pixel in zip(values.tolist(), pixels, strict=True)]

    def x_at(self, across: float) -> float:
        return self.x.value((across - self._box[0]) / self._box[1])


def _near(pixel: float) -> float:
    return min(pixel, FAR) if pixel > -FAR else -FAR
