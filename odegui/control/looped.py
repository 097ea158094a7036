"""The responses of a system whose delay lies inside a loop, so that no ratio of polynomials describes it."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.linalg import expm

from odegui.arrays import Array
from odegui.control.dead_time import DelayedSystem
from odegui.control.exact import Roots
from odegui.control.step import SETTLED, StepFigures, figures_of
from odegui.control.transfer import Transfer, round_the_delay
from odegui.problem import Problem, tr

_ORDERS = 32, 48
_POINTS, _FOLDINGS = 8192, (10, 20, 40)
_AGREES = 5e-3
"""Two approximations of a step response must agree to this share of its size. They differ most at its kinks."""


@dataclass(frozen=True, eq=False)
class LoopedTransfer:
    """It has the members of a `Transfer`, but lists only the slower poles, and no zeros."""

    system: DelayedSystem
    undelayed: Transfer
    factor = 1.0
    zeros = cancelled = np.empty(0, dtype=complex)

    @property
    def poles(self) -> Roots:
        return self.system.poles

    @property
    def is_stable(self) -> bool:
        return bool((self.poles.real < 0).all())

    @cached_property
    def gain(self) -> float | None:
        """A delay can change it where it stands beside an integrator, as in (1 − exp(−s))/s."""
        slowest = np.abs(self.poles[self.poles != 0]).min(initial=1 / self.system.lags.max())
        near, nearer = self._at(slowest * np.array([1e-5, 1e-7]))
        if abs(nearer) > 10 * abs(near) or abs(near) > 10 * abs(nearer):
            return None if abs(nearer) > abs(near) else 0.0
        plain = self.undelayed.gain
        return plain if plain and math.isclose(plain, nearer.real, rel_tol=1e-6) else float(nearer.real)

    def _at(self, w: Array) -> Roots:
        return self.system.response_and_return(w.astype(complex) * 1j)[0]

    @np.errstate(all="ignore")
    def log_magnitude(self, w: Array) -> Array:
        return np.log(np.abs(self._at(w)))

    def frequencies(self, beyond: float = 1.0) -> Array:
        own = Transfer(1.0, self.zeros, self.poles[np.abs(self.poles).argsort()[:8]], self.cancelled)
        return round_the_delay(
            np.union1d(self.undelayed.frequencies(beyond), own.frequencies()), self.system.lags.sum()
        )

    def phase(self, w: Array) -> Array:
        """It is followed from the lowest frequency on, where it is that without the delays."""
        top = w.max(initial=0.0)
        known = np.union1d(self._known, np.linspace(self._known[-1], max(top, self._known[-1]), 2000))
        followed = np.degrees(np.unwrap(np.angle(self._at(known)))) if top > self._known[-1] else self._followed
        known = known if top > self._known[-1] else self._known
        followed = followed + 360 * np.round((self.undelayed.phase(known[:1]) - followed[0]) / 360).clip(-9, 9)
        own = np.degrees(np.angle(self._at(w)))
        phases: Array = own + 360 * np.round((np.interp(w, known, np.nan_to_num(followed)) - own) / 360)
        return phases

    @cached_property
    def _known(self) -> Array:
        return self.frequencies(beyond=2)

    @cached_property
    def _followed(self) -> Array:
        return np.degrees(np.unwrap(np.angle(self._at(self._known))))


class LoopedResponse:
    """To a unit step, as a `StepResponse` gives it."""

    def __init__(self, transfer: LoopedTransfer) -> None:
        self._transfer = transfer

    def _of_order(self, order: int, until: float, count: int) -> Array:
        whole = self._transfer.system.balanced_approximation(order)
        states = np.eye(len(whole))[:, -1:]
        leap = expm(np.vstack([whole[:-1], np.zeros(len(whole))]) * until / (count - 1))
        while states.shape[1] < count:
            states, leap = np.hstack([states, leap @ states]), leap @ leap
        return np.asarray(whole[-1] @ states)

    @np.errstate(all="ignore")
    def evenly(self, until: float, count: int) -> tuple[Array, Array]:
        count, least = 1 << (count - 1).bit_length(), self._transfer.system.order
        rough, fine = (self._of_order(max(order, least * order // _ORDERS[0]), until, count) for order in _ORDERS)
        if not np.abs(fine - rough).max() <= _AGREES * np.abs(fine).max():
            raise Problem(tr("The delays give the step response jumps or sharp corners. Read it from the run itself."))
        return np.linspace(0, until, count), fine

    def figures(self) -> StepFigures | None:
        transfer, gain = self._transfer, self._transfer.gain
        if not transfer.is_stable or gain is None:
            return None
        if not gain:
            return StepFigures(None, None, None, None)
        slowest = 1 / (-transfer.poles.real).min(initial=math.inf)
        for foldings in _FOLDINGS:
            times, values = self.evenly(foldings * slowest + 2 * transfer.system.lags.sum(), _POINTS)
            if np.abs(values[times > 0.8 * times[-1]] / gain - 1).max() < SETTLED / 10:
                break
        return figures_of(times, values / gain, lambda t: float(np.interp(t, times, values)) / gain)


AnyTransfer = Transfer | LoopedTransfer
