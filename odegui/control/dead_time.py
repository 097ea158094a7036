"""A linear system with delays. Its frequency response is exact, and Padé's approximation leads to its poles."""

import math
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from scipy.linalg import block_diag, matrix_balance

from odegui.arrays import Array, Complexes, Mask
from odegui.control.state_space import StateSpace
from odegui.numbers import in_order
from odegui.steady.poles import rough_roots

_LEAST_ORDER, _ORDER_FOR_A_RADIAN, _HIGHEST_ORDER = 12, 0.7, 32
"""An approximation of order n holds for a lag of almost 2 n radians."""
_SAME, _CONVERGED, _ON_THE_AXIS, _ASIDE = 1e-9, 1e-10, 1e-11, 1e-9
_NEAR = 1e-3
"""A pole of the approximation is a true one if Newton's method moves it by less than this share."""
_FEW_ROUNDS, _MANY_ROUNDS, _LONGEST_STEP, _FASTEST = 5, 30, 1.5, 1e4
"""The last two are in radians of the longest delay."""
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
        """`is_kept` has an entry for each state, and then for each delay."""
        kept = np.ix_(*[np.insert(is_kept, self._size, True)] * 2)
        return DelayedSystem(self.whole[kept], self.errors[kept], self.lags[is_kept[self._size :]])

    @cached_property
    def _links(self) -> StateSpace:
        """With each delay as one more state."""
        order = [*range(self._size), *range(self._size + 1, len(self.whole)), self._size]
        return StateSpace.of(self.whole[np.ix_(order, order)])

    @property
    def is_between(self) -> Mask:
        return self._links.is_between

    @property
    def is_connected(self) -> bool:
        return self._links.is_connected

    @cached_property
    def between(self) -> "DelayedSystem":
        """Without the states and delays that the input cannot move, or that the output cannot show."""
        return self.part(self.is_between)

    @cached_property
    def _trial_points(self) -> Complexes:
        longest = self.lags.max()
        return np.asarray((0.3 + 1j * np.array([0.7, 2.3, *(1.1 * longest * np.abs(self.undelayed.poles))])) / longest)

    @cached_property
    def has_no_loop_of_delays(self) -> bool:
        """If so, it has the poles that it would have without them."""
        return not len(self.lags) or np.allclose(self.response_and_return(self._trial_points)[1], 1, rtol=0, atol=_SAME)

    @np.errstate(all="ignore")
    def _channels(self, s: Complexes) -> Complexes:
        """For each s, the responses from the input and the probes to the output and to what enters the delays."""
        size, whole = self._size, self.whole
        shifted = s[:, None, None] * np.eye(size) - whole[:size, :size]
        states = np.full((len(s), size, len(whole) - size), np.nan, dtype=complex)
        is_no_pole = np.isfinite(np.linalg.slogdet(shifted)[1])
        states[is_no_pole] = np.linalg.solve(shifted[is_no_pole], whole[None, :size, size:])
        return np.asarray(whole[size:, size:] + whole[size:, :size] @ states, dtype=complex)

    @np.errstate(all="ignore")
    def response_and_return(self, s: Complexes) -> tuple[Complexes, Complexes]:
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

    @cached_property
    def _felt(self) -> Array:
        """Frequencies at which the ways through the delays have so much gain that a pole could grow."""
        own, longest = np.linalg.eigvals(self.whole[: self._size, : self._size]), self.lags.max()
        swings = own[own.imag > 0]
        near = swings.imag[:, None] + np.abs(swings.real)[:, None] * np.linspace(-3, 3, 7)
        states, delays, whole = slice(self._size), slice(self._size + 1, None), self.whole
        direct = np.linalg.pinv(np.eye(len(self.lags)) + whole[delays, delays])
        cut_open = whole[states, states] - whole[states, delays] @ direct @ whole[delays, states]
        w = np.concatenate([near.ravel(), np.linalg.eigvals(cut_open).imag, np.geomspace(1, _FASTEST, 41) / longest])
        w = np.unique(w[w * longest > _NEAR])
        through = np.nan_to_num(self._channels(_ASIDE / longest + w.astype(complex) * 1j)[:, 1:, 1:])
        with np.errstate(all="ignore"):
            ways = np.nan_to_num(np.abs(through @ np.linalg.pinv(np.eye(len(self.lags)) + through)))
        return np.asarray(w[np.abs(np.linalg.eigvals(ways)).max(axis=1) >= _FELT])

    @property
    def order(self) -> int:
        """Of an approximation that holds for its slower motions."""
        turned = self._felt.max(initial=0.0) * self.lags.max()
        return min(_LEAST_ORDER + math.ceil(_ORDER_FOR_A_RADIAN * turned), _HIGHEST_ORDER)

    @np.errstate(all="ignore")
    def _newtons_steps(self, s: Complexes) -> Complexes:
        """Toward a zero of the exact characteristic function, which is a determinant."""
        size, kept = self._size, np.delete(np.arange(len(self.whole)), self._size)
        whole, is_state = self.whole[np.ix_(kept, kept)], np.arange(len(kept)) < size
        turns = np.exp((-s[:, None] * self.lags).real.clip(max=600) - 1j * s.imag[:, None] * self.lags)
        shares = np.hstack([np.ones((len(s), size)), turns - 1])
        changes = np.hstack([np.zeros((len(s), size)), -self.lags * turns])
        matrices = np.eye(len(kept)) * np.where(is_state, s[:, None], 1)[:, None] - whole * shares[:, None]
        slopes = np.diag(is_state) - whole * changes[:, None]
        is_regular = np.isfinite(np.linalg.slogdet(matrices)[1])
        steps = np.zeros(len(s), dtype=complex)
        steps[is_regular] = -1 / np.trace(np.linalg.solve(matrices[is_regular], slopes[is_regular]), axis1=1, axis2=2)
        return np.where(np.isfinite(steps), steps, np.inf)

    def _polished(self, seeds: Complexes, rounds: int) -> Complexes:
        """NaN where Newton's method does not get there."""
        s, is_moving, longest = seeds.copy(), np.ones(len(seeds), dtype=bool), self.lags.max()
        for _ in range(rounds):
            if not is_moving.any():
                break
            steps = self._newtons_steps(s[is_moving])
            sizes = np.abs(steps)
            with np.errstate(all="ignore"):
                s[is_moving] += np.nan_to_num(steps * np.minimum(1, _LONGEST_STEP / longest / sizes))
            is_moving[is_moving] = sizes > _CONVERGED * np.abs(s[is_moving])
        return np.where(is_moving, np.nan, s)

    @cached_property
    def poles(self) -> Complexes:
        """The slower of its endless poles, and the quick ones that could grow. All solve the exact equation."""
        longest = self.lags.max()
        rough = rough_roots(np.asarray(matrix_balance(self.approximated(self.order)[:-1, :-1], permute=False)[0]))
        rough = rough[rough.imag >= 0]
        fine = np.where(rough == 0, 0, self._polished(rough, _FEW_ROUNDS))
        # Newton's method is slow at a repeated pole, which rounding has split.
        is_repeated = np.isnan(fine) & (np.abs(self._newtons_steps(rough)) <= _NEAR / 10 * np.abs(rough))
        fine = np.where(is_repeated, rough, fine)
        found = fine[np.abs(fine - rough) <= _NEAR * np.abs(rough)].tolist()
        quick = self._felt[self._felt * longest > self.order / 2]
        seeds = (quick[:, None] + np.array([-2, 0, 2]) / longest).ravel().astype(complex) * 1j
        for each in self._polished(seeds, _MANY_ROUNDS).tolist():
            if each.imag > 1 / longest and all(abs(each - other) > _NEAR / longest for other in found):
                found.append(each)
        poles = np.array(found, dtype=complex)
        poles = np.where(np.abs(poles.real) <= _ON_THE_AXIS * np.abs(poles), 1j * poles.imag, poles)
        poles = np.where(np.abs(poles.imag) <= _ON_THE_AXIS * np.abs(poles), poles.real, poles)
        return in_order(np.concatenate([poles, poles[poles.imag != 0].conjugate()]))

    def balanced_approximation(self, order: int) -> Array:
        return np.asarray(matrix_balance(self.approximated(order), permute=False)[0])
