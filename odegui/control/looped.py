"""The responses of a system whose delay lies inside a loop, so that no ratio of polynomials describes it."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.linalg import expm

from odegui.arrays import Array, Complexes
from odegui.control.dead_time import DelayedSystem
from odegui.control.step import StepFigures, figures_of
from odegui.control.transfer import Transfer, round_the_delay
from odegui.problem import Problem, tr

_ORDERS = 32, 48
_POINTS, _FOLDINGS, _FIRST_SWINGS, _FINER, _MOST_GRIDS = 8192, 15, 30, 8, 12
_POINTS_IN_A_RADIAN, _MOST_FOLLOWED = 2, 50_000
_WITHIN, _ON_THE_CIRCLE = 0.3, 32
"""The circle's radius as a share of the slowest pole's size, and its points."""
_HIGHEST_POWER, _NOTHING, _MOST_CORNERS = 4, 1e-9, 8
_AGREES = 5e-3
"""Two approximations of a step response must agree to this share of its size. They differ most at its kinks."""


@dataclass(frozen=True, eq=False)
class LoopedTransfer:
    """It has the members of a `Transfer`, but lists only the slower poles, and no zeros."""

    system: DelayedSystem
    undelayed: Transfer
    factor = 1.0
    zeros = np.empty(0, dtype=complex)

    @cached_property
    def _at_zero(self) -> tuple[int, float]:
        """The power of s with which it begins, and that term's factor, from its values on a circle round zero.

        A delay can cancel an integrator, as in (1 − exp(−s))/s, and its value at zero itself is then 0/0.
        """
        all_poles = self.system.poles
        radius = _WITHIN * np.abs(all_poles[all_poles != 0]).min(initial=1 / self.system.lags.max())
        turns = np.exp(2j * np.pi * (np.arange(_ON_THE_CIRCLE) + 0.5) / _ON_THE_CIRCLE)
        values, most = self.system.response_and_return(radius * turns)[0], int(np.count_nonzero(all_poles == 0))
        for power in range(-most, _HIGHEST_POWER):
            if abs(term := (values / turns**power).mean().real) > _NOTHING * np.abs(values).max():
                return power, float(term / radius**power)
        return _HIGHEST_POWER, 0.0

    @property
    def cancelled(self) -> Complexes:
        count = np.count_nonzero(self.system.poles == 0) - max(-self._at_zero[0], 0)
        return np.zeros(count, dtype=complex)

    @cached_property
    def poles(self) -> Complexes:
        poles = self.system.poles
        return np.delete(poles, np.flatnonzero(poles == 0)[: len(self.cancelled)])

    @property
    def is_stable(self) -> bool:
        return bool((self.poles.real < 0).all())

    @property
    def gain(self) -> float | None:
        power, factor = self._at_zero
        return None if power < 0 else 0.0 if power else float(f"{factor:.11g}")

    def _at(self, w: Array) -> Complexes:
        return self.system.response_and_return(w.astype(complex) * 1j)[0]

    @np.errstate(all="ignore")
    def log_magnitude(self, w: Array) -> Array:
        return np.log(np.abs(self._at(w)))

    def frequencies(self, beyond: float = 1.0) -> Array:
        """Far below its poles, cancelled integrators would leave only rounding."""
        power, factor = self._at_zero
        slowest = self.poles[np.abs(self.poles).argsort()[:_MOST_CORNERS]]
        own = Transfer(1.0, self.zeros, slowest[slowest != 0], self.zeros, self.system.lags.max()).frequencies()
        at_one = [abs(factor) ** (-1 / power) / 10] if power < 0 else []
        w = np.union1d(self.undelayed.frequencies(beyond), np.geomspace(min([own[0], *at_one]), own[-1], len(own)))
        return round_the_delay(np.union1d(own, w[w >= min([own[0] / 10, *at_one])]), self.system.lags.max())

    def angle(self, w: Array) -> Array:
        """The phase without its whole turns."""
        return np.degrees(np.angle(self._at(w)))

    def phase(self, w: Array) -> Array:
        """It is followed through every turn of the delay, from that of its first term on."""
        (power, factor), top = self._at_zero, w.max(initial=0.0)
        count = min(top * self.system.lags.sum() * _POINTS_IN_A_RADIAN, _MOST_FOLLOWED)
        known = np.union1d(self.frequencies(), np.linspace(0, top, math.ceil(count) + 1)[1:])
        angles = self.angle(known)
        known, followed = known[np.isfinite(angles)], np.unwrap(angles[np.isfinite(angles)], period=360)
        followed += 360 * round((90 * power - 180 * (factor < 0) - followed[0]) / 360)
        own = self.angle(w)
        phases: Array = own + 360 * np.round((np.interp(w, known, followed) - own) / 360)
        return phases


class LoopedResponse:
    """To a unit step, as a `StepResponse` gives it."""

    def __init__(self, transfer: LoopedTransfer) -> None:
        self._transfer = transfer
        self._approximations = {order: transfer.system.balanced_approximation(order) for order in _ORDERS}

    def _of_order(self, order: int, until: float, count: int) -> Array:
        whole = self._approximations[order]
        states = np.eye(len(whole))[:, -1:]
        leap = expm(np.vstack([whole[:-1], np.zeros(len(whole))]) * until / (count - 1))
        while states.shape[1] < count:
            states, leap = np.hstack([states, leap @ states]), leap @ leap
        return np.asarray(whole[-1] @ states)

    @np.errstate(all="ignore")
    def evenly(self, until: float, count: int) -> tuple[Array, Array]:
        count = 1 << (count - 1).bit_length()
        rough, fine = (self._of_order(order, until, count) for order in _ORDERS)
        if not np.abs(fine - rough).max() <= _AGREES * max(np.abs(fine).max(), abs(self._transfer.gain or 0)):
            raise Problem(tr("The delays give the step response jumps or sharp corners. Read it from the run itself."))
        return np.linspace(0, until, count), fine

    def figures(self) -> StepFigures | None:
        """From a grid for each time scale, since a slow tail must not hide a quick rise."""
        transfer, gain = self._transfer, self._transfer.gain
        if not transfer.is_stable or gain is None:
            return None
        if not gain:
            return StepFigures(None, None, None, None)
        lags, slowest = transfer.system.lags, 1 / (-transfer.poles.real).min(initial=math.inf)
        until, grids = _FOLDINGS * slowest + 2 * lags.sum(), list[tuple[Array, Array]]()
        quickest = max(1 / np.abs(transfer.undelayed.poles).max(initial=1 / lags.max()), lags.max())
        while not grids or (until > _FIRST_SWINGS * quickest / _FINER and len(grids) < _MOST_GRIDS):
            grids.append(self.evenly(until, _POINTS))
            until /= _FINER
        times, order = np.unique(np.concatenate([t for t, _ in grids]), return_index=True)
        shares = np.concatenate([values for _, values in grids])[order] / gain
        return figures_of(times, shares, lambda t: float(np.interp(t, times, shares)))


AnyTransfer = Transfer | LoopedTransfer
