"""What an axis spans, and the round values along it."""

import math
from collections.abc import Sequence

import numpy as np

from odegui.arrays import Array
from odegui.numbers import round_step, short
from odegui.ui.plot.lens import Scale

_LEAST_DECADES = 2.2


def scale_around(arrays: Sequence[Array], margin: float, is_log: bool) -> Scale:
    """An axis that holds all these values, with that share of room at each end."""
    values = np.concatenate([np.empty(0), *arrays])
    values = values[np.abs(values) < 1e150]
    if is_log:
        return _log_scale_around(values, margin)
    low, high = (float(values.min()), float(values.max())) if len(values) else (0.0, 1.0)
    if high - low <= 1e-7 * max(abs(low), abs(high)):  # It is constant, but for the solver's error.
        reach = abs(high) / 10 or 1.0
        return Scale.of((low - reach, high + reach))
    return Scale.of((low, high)).part(-margin, 1 + margin)


def _log_scale_around(values: Array, margin: float) -> Scale:
    positive = values[values > 0]
    if not len(positive):
        return Scale(0.1, 10, True)
    # Near a zero the values are as small as chance makes them, so the very smallest are left out.
    low, high = float(np.percentile(positive, 2, method="lower")), float(positive.max())
    widening = 10 ** max((_LEAST_DECADES - math.log10(high) + math.log10(low)) / 2, 0)
    return Scale.of((low / widening, high * widening), True).part(-margin, 1 + margin)


def steadied(now: Scale, wanted: Scale, slack: float = 0.0) -> Scale:
    """While something is dragged an axis holds still, and grows in strides if a curve would leave it."""
    if now.is_log != wanted.is_log:
        return wanted
    low = now.low if wanted.value(slack) >= now.low else wanted.value(-0.25)
    return Scale.of((low, now.high if wanted.value(1 - slack) <= now.high else wanted.value(1.25)), now.is_log)


def multiples(step: float, low: float, high: float) -> list[float]:
    return [k * step for k in range(math.ceil(low / step), math.floor(high / step) + 1)]


def ticks_of(scale: Scale, room: float) -> dict[float, str]:
    """A few round values and their labels. `room` is how many would fit."""
    count = min(max(room, 2.5), 8)
    if scale.is_log and scale.high > 5 * scale.low:
        first, last = math.log10(scale.low), math.log10(scale.high)
        powers = multiples(round_step(max((last - first) / count, 1)), first, last)
        if len(powers) > 1:
            return {10.0**power: short(10.0**power) if abs(power) <= 3 else f"1e{short(power)}" for power in powers}
        if last - first < 3:
            values = [each * 10.0**power for power in multiples(1, first - 1, last) for each in (1, 2, 5)]
            return {value: short(value) for value in values if scale.low <= value <= scale.high}
        return {10.0**power: f"1e{short(power)}" for power in multiples(round_step((last - first) / 5), first, last)}
    step = round_step((scale.high - scale.low) / count)
    if len(multiples(step, *scale.span)) < 2:  # One tick alone gives no scale.
        step = round_step(step / 2.5)
    return {value: tick_label(value, step) for value in multiples(step, *scale.span)}


def tick_label(value: float, step: float) -> str:
    """With enough digits to tell it from its neighbours."""
    return short(value, max(6, math.ceil(math.log10(max(abs(value) / step, 1))) + 1))
