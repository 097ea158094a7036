"""A linear system with delays. Its frequency response is exact, and its poles come from Padé's approximation."""

import math
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from scipy.linalg import block_diag, matrix_balance

from odegui.arrays import Array, Mask
from odegui.control.exact import Roots
from odegui.control.state_space import StateSpace
from odegui.numbers import in_order
from odegui.problem import Problem, tr

_LEAST_ORDER, _ORDER_FOR_A_RADIAN, _HIGHEST_ORDER = 12, 0.7, 140
"""An approximation of order n holds for a lag of almost 2 n radians."""
_FINER = 1.5
_SAME, _CONVERGED, _ON_THE_AXIS = 1e-9, 1e-6, 1e-9
_FELT = 0.5
"""No pole can grow at a frequency at which the ways through the delays have less gain than this."""


@cache
def _pade(order: int) -> Array:
    """[[A, B], [C, D]] of exp(−s) − 1, from the continued fraction of tanh(s/2), whose matrix is well conditioned."""
    ladder = np.eye(order, k=1) - np.eye(order, k=-1)
    ladder[0, 0] = 1
    inverse = np.linalg.inv(ladder)
    rates = inverse * (4 * np.arange(order) + 2)
    return np.block([[-rates, inverse[:, :1]], [2 * rates[:1], -2 * inverse[:1, :1]]])


@dataclass(frozen=True, eq=False)
class DelayedSystem:
    """A system without its delays, to which each adds (exp(−lag s) − 1) times what enters it."""

    whole: Array
    """[[A, B], [C, D]] with the input and the output first, and then one more of each for every delay."""
    errors: Array
    lags: Array

    @property
    def _size(self) -> int:
        return len(self.whole) - 1 - len(self.lags)

    @cached_property
    def undelayed(self) -> StateSpace:
        own = slice(self._size + 1)
        return StateSpace.of(self.whole[own, own], self.errors[own, own])

    def part(self, is_kept: Mask) -> "DelayedSystem":
        kept = np.ix_(*[np.append(is_kept, [True] * (1 + len(self.lags)))] * 2)
        return DelayedSystem(self.whole[kept], self.errors[kept], self.lags)

    @cached_property
    def _links(self) -> StateSpace:
        """With each delay as one more state."""
        order = [*range(self._size), *range(self._size + 1, len(self.whole)), self._size]
        return StateSpace.of(self.whole[np.ix_(order, order)])

    @property
    def is_between(self) -> Mask:
        return self._links.is_between[: self._size]

    @property
    def is_connected(self) -> bool:
        return self._links.is_connected

    @cached_property
    def between(self) -> "DelayedSystem":
        """Without the states that the input cannot move, or that the output cannot show."""
        return self.part(self.is_between)

    @cached_property
    def _trial_points(self) -> Roots:
        longest = self.lags.max()
        return np.asarray((0.3 + 1j * np.array([0.7, 2.3, *(1.1 * longest * np.abs(self.undelayed.poles))])) / longest)

    @cached_property
    def has_no_loop_of_delays(self) -> bool:
        """If so, it has the poles that it would have without them."""
        return not len(self.lags) or np.allclose(self.response_and_return(self._trial_points)[1], 1, rtol=0, atol=_SAME)

    @np.errstate(all="ignore")
    def _channels(self, s: Roots) -> Roots:
        """For each s, the responses from the input and the probes to the output and to what enters the delays."""
        size, whole = self._size, self.whole
        shifted = s[:, None, None] * np.eye(size) - whole[:size, :size]
        try:
            states = np.linalg.solve(shifted, whole[None, :size, size:])
        except np.linalg.LinAlgError:  # One of them is a pole, and a hair beside it is not.
            return self._channels(s * (1 + 1e-14) + 1e-150)
        return np.asarray(whole[size:, size:] + whole[size:, :size] @ states, dtype=complex)

    @np.errstate(all="ignore")
    def response_and_return(self, s: Roots) -> tuple[Roots, Roots]:
        """The second is the determinant of the loops that pass through delays. It is 1 if there is none."""
        channels, shares = self._channels(s), np.expm1(-s[:, None] * self.lags)
        loops = np.eye(len(self.lags)) - shares[:, :, None] * channels[:, 1:, 1:]
        probes = np.linalg.solve(loops, (shares * channels[:, 1:, 0])[..., None])[..., 0]
        return channels[:, 0, 0] + (channels[:, 0, 1:] * probes).sum(axis=1), np.linalg.det(loops)

    @cached_property
    @np.errstate(all="ignore")
    def dead_time(self) -> float | None:
        """If all that the delays do is to hold the whole response back, by how much."""
        if not (longest := self.lags.max(initial=0.0)):
            return 0.0
        s = self._trial_points
        delayed, plain = self.response_and_return(s)[0], self._channels(s)[:, 0, 0]
        lag = max(-math.log(abs(delayed[0] / plain[0])) / s[0].real, 0.0) if plain[0] and delayed[0] else 0.0
        misses = np.abs(delayed - plain * np.exp(-lag * s)) - _SAME * np.abs(plain) * (1 + lag * np.abs(s))
        if (misses > 0).any() or not self.has_no_loop_of_delays:
            return None
        return float(f"{lag:.12g}") if lag > _SAME * longest else 0.0

    def approximated(self, order: int) -> Array:
        """[[A, B], [C, D]] of the input and the output, with `order` more states for each delay."""
        size, whole, pade, lags = self._size + 1, self.whole, _pade(order), self.lags
        parts = [(pade[:-1, :-1] / lag, pade[:-1, -1:] / lag, pade[-1:, :-1], pade[-1:, -1:]) for lag in lags]
        A, B, C, D = (block_diag(*each) for each in zip(*parts, strict=True))
        # Each is a matrix over the states, the input and then the approximation's states.
        entering = np.pad(whole[size:, :size], ((0, 0), (0, len(A))))
        own = np.pad(C, ((0, 0), (size, 0)))
        probes = np.linalg.solve(np.eye(len(lags)) - D @ whole[size:, size:], D @ entering + own)
        joined = block_diag(whole[:size, :size], A)
        joined += np.vstack([whole[:size, size:] @ probes, B @ (entering + whole[size:, size:] @ probes)])
        order_of_all = [*range(size - 1), *range(size, len(joined)), size - 1]
        return np.asarray(joined[np.ix_(order_of_all, order_of_all)])

    def closed(self, gain: float) -> "DelayedSystem":
        """Under the feedback u = v − gain y."""
        at = self._size
        share = gain / (1 + gain * self.whole[at, at])
        return DelayedSystem(self.whole - share * np.outer(self.whole[:, at], self.whole[at]), self.errors, self.lags)

    def rough_poles(self, order: int) -> Roots:
        return np.linalg.eigvals(self.approximated(order)[:-1, :-1]).astype(complex)

    @cached_property
    def order(self) -> int:
        """One that holds at every frequency at which a pole could grow."""
        own, longest = np.linalg.eigvals(self.whole[: self._size, : self._size]), self.lags.max()
        w = np.union1d(np.abs(own.imag), np.geomspace(1, 2 * _HIGHEST_ORDER, 40) / longest)
        through = self._channels(1e-9 / longest + 1j * w)[:, 1:, 1:]
        with np.errstate(all="ignore"):
            gains = np.abs(np.linalg.eigvals(np.nan_to_num(through @ np.linalg.pinv(np.eye(len(self.lags)) + through))))
        fastest = w[gains.max(axis=1) >= _FELT].max(initial=0.0)
        return min(_LEAST_ORDER + math.ceil(_ORDER_FOR_A_RADIAN * fastest * longest), _HIGHEST_ORDER)

    @cached_property
    def poles(self) -> Roots:
        """The slower of its endless poles, with all that grow: those on which two approximations agree."""
        rough, fine = self.rough_poles(self.order), self.rough_poles(round(_FINER * self.order))
        noise = _ON_THE_AXIS * np.maximum(np.abs(fine), 1e-3 / self.lags.max())
        fine = np.where(np.abs(fine) <= noise, 0, np.where(np.abs(fine.real) <= noise, 1j * fine.imag, fine))
        # Rounding splits a repeated pole of the system's own, in another way each time.
        gaps = np.abs(fine[:, None] - rough).min(axis=1)
        is_repeated = np.sort(np.abs(fine[:, None] - fine), axis=1)[:, 1] < 10 * gaps
        is_true = gaps <= noise + np.abs(fine) * np.where(is_repeated, math.sqrt(_CONVERGED), _CONVERGED)
        if (fine.real > 0).any() and not (fine[is_true].real > 0).any():
            raise Problem(tr("The loop is so quick beside its delay that its poles cannot be found reliably."))
        return in_order(fine[is_true])

    def balanced_approximation(self, order: int) -> Array:
        return np.asarray(matrix_balance(self.approximated(order), permute=False)[0])
