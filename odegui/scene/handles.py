"""From where a handle is dragged to the values that put it there."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from odegui.arrays import Array
from odegui.model.quantities import Quantity

Miss = Callable[[Array], Array]
"""For some values, how far the handle is from the pointer, in pixels. NaN if the values are not allowed."""

_ROUNDS, _HALVINGS = 12, 8
_CLOSE_ENOUGH = 0.05
_NUDGE, _BLURRED_NUDGE = 1e-7, 1e-6
"""As shares of a value's size. A start is put on its constraints only to about a billionth of that."""
_UNFELT, _BLURRED_UNFELT = 1e-9, 1e-2
"""A way of moving that shifts the handle by less than this share of the best way is only noise."""


def reach_for(miss: Miss, values: Array, quantities: Sequence[Quantity], is_constrained: bool = False) -> list[float]:
    """The least miss, which need not be zero, near the present values. Rounded to what a pixel can tell."""
    nudge, unfelt = (_BLURRED_NUDGE, _BLURRED_UNFELT) if is_constrained else (_NUDGE, _UNFELT)
    lowest = np.array([-math.inf if each.at_least is None else each.at_least for each in quantities])
    gap = miss(values)
    for _ in range(_ROUNDS):  # Gauss-Newton steps stay near, so that an angle keeps its turn.
        slopes = _slopes(miss, values, gap, nudge * _sizes(values, quantities))
        step = np.linalg.lstsq(slopes, -np.nan_to_num(gap), rcond=unfelt)[0]
        tried, tried_gap = values, gap
        for _ in range(_HALVINGS):  # a pointer far from an angle's circle makes the full step overshoot
            candidate = np.maximum(values + step, lowest)
            if np.hypot(*(candidate_gap := miss(candidate))) < np.hypot(*tried_gap):
                tried, tried_gap = candidate, candidate_gap
            elif tried is not values:
                break
            if np.hypot(*(tried_gap - gap - slopes @ step)) < _CLOSE_ENOUGH:
                break
            step /= 2
        moved, values, gap = np.hypot(*(tried_gap - gap)), tried, tried_gap
        if min(moved, np.hypot(*gap)) < _CLOSE_ENOUGH:
            break
    pixels_per_unit = np.hypot(*slopes).tolist()
    return [_rounded(*each) for each in zip(values.tolist(), pixels_per_unit, quantities, strict=True)]


def _sizes(values: Array, quantities: Sequence[Quantity]) -> Array:
    spans = [each.span(value) for each, value in zip(quantities, values, strict=True)]
    return np.maximum(np.abs(values), [high - low for low, high in spans])


def _slopes(miss: Miss, values: Array, here: Array, nudges: Array) -> Array:
    slopes = np.column_stack([miss(values + nudge) - here for nudge in np.diag(nudges)]) / nudges
    return np.where(np.isfinite(slopes), slopes, 0.0)


def _rounded(value: float, pixels_per_unit: float, quantity: Quantity) -> float:
    if not pixels_per_unit:
        return value
    near = float(round(value, 0 if quantity.whole else math.ceil(math.log10(pixels_per_unit))))
    return near + 0.0 if quantity.allows(near) else value
