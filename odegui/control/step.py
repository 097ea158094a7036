"""The four figures that sum up a step response."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
from scipy.optimize import brentq, minimize_scalar

from odegui.arrays import Array

SETTLED = 0.02
_RISE = 0.1, 0.9
_NO_OVERSHOOT = 1e-7
_NEARLY, _MOST_TRIED = 0.99, 20
"""A sampled peak at this share of the band may have left it between the samples. So many of them are tried."""


@dataclass(frozen=True)
class StepFigures:
    """The first four are public. The times count from the step. What a response does not have is None."""

    overshoot: float | None
    """In percent."""
    peak_time: float | None
    rise_time: float | None
    """From 10% to 90%."""
    settling_time: float | None
    """From then on it stays within 2%."""
    rise_ends: float | None = field(default=None, repr=False)
    """When it passes 90%."""

    @property
    def public(self) -> dict[str, float | None]:
        return {key: getattr(self, key) for key in ("overshoot", "peak_time", "rise_time", "settling_time")}

    def later_by(self, lag: float) -> "StepFigures":
        peak, settling, risen = (
            None if t is None else t + lag for t in (self.peak_time, self.settling_time, self.rise_ends)
        )
        return StepFigures(self.overshoot, peak, self.rise_time, settling, risen)


def figures_of(times: Array, shares: Array, share_at: Callable[[float], float]) -> StepFigures:
    """Of a response as a share of its whole change. It is known at these times, and `share_at` gives any other."""
    times, shares = _with_last_excursion(times, shares, share_at)

    def crossing(index: int, level: float) -> float:
        """Between that sample and the one before it."""
        if index == 0:
            return 0.0
        first, last = times[index - 1 : index + 1].tolist()
        if (share_at(first) - level) * (share_at(last) - level) >= 0:
            return float(last - times[0])
        return float(brentq(lambda t: share_at(t) - level, first, last, xtol=1e-12 * (last - first)) - times[0])

    rise = [crossing(int((shares >= level).argmax()), level) for level in _RISE if (shares >= level).any()]
    outside, settling = np.flatnonzero(~(np.abs(shares - 1) <= SETTLED)), None
    if not len(outside):
        settling = 0.0
    elif outside[-1] < len(times) - 1:
        settling = crossing(int(outside[-1]) + 1, 1 + math.copysign(SETTLED, shares[outside[-1]] - 1))
    peak_time, peak = _highest(times, shares, share_at)
    overshoot, peak_at = (100 * (peak - 1), float(peak_time - times[0])) if peak > 1 + _NO_OVERSHOOT else (0.0, None)
    rise_time, rise_ends = (rise[1] - rise[0], rise[1]) if len(rise) == 2 else (None, None)
    return StepFigures(overshoot, peak_at, rise_time, settling, rise_ends)


def _highest(times: Array, shares: Array, share_at: Callable[[float], float]) -> tuple[float, float]:
    """The first peak that is nearly the highest among the samples is tried too, since they may have missed its top."""
    known = np.nan_to_num(shares, nan=-np.inf)
    is_peak = np.append(known[1:] <= known[:-1], True) & (known >= known.max() - 2e-3 * abs(known.max() - 1))
    found = []
    for index in {int(known.argmax()), int(is_peak.argmax())}:
        found += [_top(times, index, share_at), (float(times[index]), float(known[index]))]
    return max(found, key=lambda pair: (pair[1], -pair[0]))


def _top(times: Array, index: int, height_at: Callable[[float], float]) -> tuple[float, float]:
    """The time and the height of the peak that lies between the neighbours of that sample."""
    first, last = times[max(index - 1, 0)], times[min(index + 1, len(times) - 1)]

    def depth(share: float) -> float:
        return -height_at(first + share * (last - first))

    best = minimize_scalar(depth, bounds=(0, 1), method="bounded", options={"xatol": 1e-7})
    return float(first + best.x * (last - first)), -float(best.fun)


def _with_last_excursion(times: Array, shares: Array, share_at: Callable[[float], float]) -> tuple[Array, Array]:
    """With one more sample, if a late peak leaves the band only between the others."""
    off = np.abs(shares - 1)
    peaks = 1 + np.flatnonzero((off[1:-1] > _NEARLY * SETTLED) & (off[1:-1] >= off[:-2]) & (off[1:-1] >= off[2:]))
    late = peaks[peaks > np.flatnonzero(~(off <= SETTLED)).max(initial=0)]
    for index in late[:_MOST_TRIED][::-1].tolist():
        t, height = _top(times, index, lambda t: abs(share_at(t) - 1))
        if height > SETTLED:
            place = int(times.searchsorted(t))
            return np.insert(times, place, t), np.insert(shares, place, share_at(t))
    return times, shares
