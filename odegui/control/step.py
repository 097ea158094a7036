"""A step response, and the four figures that sum one up."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
from scipy.linalg import expm
from scipy.optimize import brentq, minimize_scalar

from odegui.control.state_space import StateSpace
from odegui.control.transfer import Transfer
from odegui.solve.system import Array

SETTLED = 0.02
_RISE = 0.1, 0.9
_FOLDINGS, _ANGLE = 10, 0.1
"""A pole's motion is followed for so many of its time constants, in steps that turn it by so many radians."""
_MOST_NUMBERS = 2_000_000
_NO_OVERSHOOT = 1e-7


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


def figures_of(times: Array, shares: Array, share_at: Callable[[float], float]) -> StepFigures:
    """Of a response as a share of its whole change. It is known at these times, and `share_at` gives any other."""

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
        first, last = times[max(index - 1, 0)], times[min(index + 1, len(times) - 1)]
        best = minimize_scalar(
            lambda share, first=first, last=last: -share_at(first + share * (last - first)),
            bounds=(0, 1),
            method="bounded",
            options={"xatol": 1e-7},
        )
        found += [
            (float(first + best.x * (last - first)), -float(best.fun)),
            (float(times[index]), float(known[index])),
        ]
    return max(found, key=lambda pair: (pair[1], -pair[0]))


class StepResponse:
    """Of a minimal system, to a unit step from rest. It is exact at any time."""

    def __init__(self, minimal: StateSpace, transfer: Transfer) -> None:
        self._transfer, size = transfer, len(minimal.B)
        # The input joins the states, as one that never changes.
        self._matrix = np.zeros((size + 1, size + 1))
        self._matrix[:size] = np.column_stack([minimal.A, minimal.B])
        self._output = np.append(minimal.C, minimal.D)

    def at(self, t: float) -> float:
        return float(self._output @ expm(self._matrix * t)[:, -1])

    @np.errstate(all="ignore")
    def evenly(self, until: float, count: int) -> tuple[Array, Array]:
        """At `count` times from zero on, or at up to twice as many."""
        count = 1 << (count - 1).bit_length()
        states, leap = np.eye(len(self._output))[:, -1:], expm(self._matrix * until / (count - 1))
        while states.shape[1] < count:
            states, leap = np.hstack([states, leap @ states]), leap @ leap
        return np.linspace(0, until, count), self._output @ states

    def _samples(self, foldings: float) -> tuple[Array, Array]:
        """A grid for each time scale that the poles have, and a fine one for the first swings of each."""
        grids, most = set(), _MOST_NUMBERS // (2 * len(self._output))
        for pole in self._transfer.poles.tolist() or [-1.0]:
            until, step = 2.0 ** math.ceil(math.log2(foldings / -pole.real)), _ANGLE / abs(pole)
            count = 1 << math.ceil(math.log2(min(max(until / step, 256), most)))
            grids |= {(until, count), (min(until, 2.0 ** math.floor(math.log2(1024 * step))), 1024)}
        longest = dict(sorted(grids))
        times, values = np.hstack([self.evenly(*each) for each in longest.items()])
        times, order = np.unique(times, return_index=True)
        return times, values[order]

    def figures(self) -> StepFigures | None:
        """None if it never settles. One that returns to zero has no figures, since they are shares of its change."""
        gain, foldings = self._transfer.gain, _FOLDINGS
        if not self._transfer.is_stable or gain is None:
            return None
        if not gain:
            return StepFigures(None, None, None, None)
        for _ in range(6):
            times, values = self._samples(foldings)
            if np.abs(values[times > 0.8 * times[-1]] / gain - 1).max() < SETTLED / 20:
                break
            foldings *= 2
        return figures_of(times, values / gain, lambda t: self.at(t) / gain)
