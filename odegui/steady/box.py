"""The ranges that are searched, and starts that are spread over them at every scale."""

from dataclasses import dataclass, replace
from functools import cache, cached_property

import numpy as np

from odegui.arrays import Array, Mask, all_in_row

_DECADES = 10
"""How far below a usual size the starts round a point reach."""


@dataclass(frozen=True, eq=False)
class SearchBox:
    """The range of each unknown. One whose ends are equal is not changed."""

    low: Array
    high: Array
    usual: Array | float = np.inf
    """The size that each unknown usually has. A run that flies off can make its range far wider."""

    @cached_property
    def widths(self) -> Array:
        return self.high - self.low

    @cached_property
    def sizes(self) -> Array:
        """What the last resorts, such as the shortest step, are shares of."""
        return np.minimum(self.widths, self.usual)

    def holds(self, points: Array, slack: Array | float = 0.0) -> Mask:
        return all_in_row((points >= self.low - slack) & (points <= self.high + slack))

    def holding(self, unknown: int, value: float) -> "SearchBox":
        low, high = self.low.copy(), self.high.copy()
        low[unknown] = high[unknown] = value
        return replace(self, low=low, high=high)

    def scatter(self, first: int, count: int) -> Array:
        return self.low + self.widths * evenly_scattered(first, count, len(self.low))

    def scatter_on_axes(self, first: int, count: int) -> Array:
        """With some unknowns at zero, as where a species has died out."""
        is_zero = np.random.default_rng(first).random((count, len(self.low))) < 0.5
        return np.where(is_zero, np.clip(0.0, self.low, self.high), self.scatter(first, count))

    def centres(self, hints: Array) -> Array:
        """Where small features are likeliest: the hints, zero, and the low ends, which often stand for none."""
        return np.vstack([hints, np.zeros(len(self.low)), self.low]).clip(self.low, self.high)

    def scatter_round(self, centres: Array, first: int, count: int) -> Array:
        """As many in each decade of distance. Half of them take another decade for each unknown."""
        size = len(self.low)
        shares = evenly_scattered(first, count, 2 * size + 1)
        depths = np.where(np.arange(count)[:, None] % 2, shares[:, :size], shares[:, -1:])
        decades = _DECADES + np.log10(self.widths.clip(1e-300) / self.sizes.clip(1e-300))
        offsets = self.widths * 10 ** (-decades * depths**1.5) * (2 * shares[:, size:-1] - 1)
        centres = centres[np.arange(count) // 2 % len(centres)].clip(self.low, self.high)
        is_outside = (centres + offsets < self.low) | (centres + offsets > self.high)
        starts: Array = np.clip(centres + np.where(is_outside, -offsets, offsets), self.low, self.high)
        return starts


def evenly_scattered(first: int, count: int, dimension: int) -> Array:
    """Points in the unit cube, of which any stretch covers it evenly (M. Roberts's additive recurrence, 2018)."""
    places = 0.5 + np.arange(first, first + count)[:, None] * _strides(dimension)
    return np.asarray(places - np.floor(places))


@cache
def _strides(dimension: int) -> Array:
    ratio = 2.0
    for _ in range(40):
        ratio = (1 + ratio) ** (1 / (dimension + 1))
    return np.asarray(ratio ** -np.arange(1.0, dimension + 1))
