"""The value at which a quantity comes to rest, if the run shows that it stays near one.

Where the equations tell what comes after the run, they are asked. Otherwise its last third must show it.
"""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.linalg import expm, matrix_balance

from odegui.arrays import Array, Complexes
from odegui.measures.waveform import NoResult, Waveform
from odegui.model.runtime.track import Run
from odegui.model.symbolic.calculus import jacobian, rounding
from odegui.model.symbolic.expr import TIME, Expr
from odegui.problem import Problem
from odegui.solve.outcome import at_rest_for_ever
from odegui.steady.poles import ROUNDING, SPARE, roots_of

_TAIL = 1 / 3
_NEUTRAL = 1e-12
"""An eigenvalue below this share of both the fastest one and one over the run's length stands for a conserved total."""
_FOLDINGS = 30
"""After so many time constants, nothing is left of a motion."""
_MOST_LEAPS, _ARRIVED = 60, 1e-9
"""A leap that moves no state by this share of its range has arrived. A rest like that of x′ = −x³ takes many."""
_ANGLE, _DOUBLINGS, _COARSER = 0.1, 7, 4
"""What is to come is sampled 2⁷ times in steps that turn the fastest mode by this angle, then in longer ones."""
_SAMPLES, _MEANS_IN_A_PART = 2000, 10
"""The tail has three parts. A running mean is as long as one."""
_ORDERS, _FAINT = (3, 5), 1e-5
"""The numbers of exponentials that are fitted. One that is fainter than this share of the strongest is noise."""
_KNOWN = 1e-4
"""A final value is known once it is sure to this share of the whole change. The band is 200 times that."""
_STILL, _GROWING = 1e-7, 1.05
"""A ripple above this share of the change is unstable, if it grows by this factor from part to part of the tail."""
_LEAK = 1e-3
"""Up to this share of a ripple is left in a running mean."""


@dataclass(frozen=True)
class Rest:
    value: float
    lowest: float
    highest: float
    """What it still reaches after the run."""


def rest_of(run: Run, waveform: Waveform) -> Rest | None:
    tail = waveform.until - _TAIL * (waveform.until - waveform.since)
    if not run.model.is_ordinary:
        return _shown_by_the_tail(waveform, tail)
    future = _Future(run, waveform.name)
    if future.stands_still:
        value = waveform.samples[1].item(-1)
        return Rest(value, value, value)
    rest = None
    if future.follows_from_the_equations(tail):
        if future.is_unstable:
            return None
        if (rest := future.rest()) and not future.is_driven:
            return rest
    shown = _shown_by_the_tail(waveform, tail)
    if rest and shown:
        # The time is in the quantity alone, so the equations tell its future but for the ripple.
        allowed = shown.highest - shown.lowest + _KNOWN * abs(shown.value - waveform.samples[1][0])
        if max(rest.highest - shown.value, shown.value - rest.lowest) > allowed:
            return None
    return shown


class _Future:
    """The motion after the run, of those states that the quantity depends on."""

    def __init__(self, run: Run, name: str) -> None:
        self._run, compiled = run, run.bound.compiled
        self._quantity = compiled.resolve([compiled.named(name)])[0]
        needed, count = set(self._quantity.varying), -1
        while len(needed) > count:
            count = len(needed)
            self._own = [index for index, state in enumerate(compiled.states) if state in needed]
            needed = needed.union(*(compiled.live_rates[index].varying for index in self._own))
        self._end = np.array(run.solution.final_state, dtype=float)
        self._ranges = np.ptp(np.vstack([run.motion.coefficients[:, 0], self._end]), axis=0)[self._own]
        regime = run.motion.regimes[run.motion.regime_of[-1]]
        self._is_held = regime.is_held
        self._is_forced = any(TIME.key in compiled.rates[index].varying for index in self._own)
        self.is_driven = self._is_forced or TIME.key in compiled.frozen([self._quantity])[0].varying

    @property
    def stands_still(self) -> bool:
        """Whether a barrier or friction holds it fast, with no drive that could set it free."""
        run = self._run
        moves = np.abs(run.motion.coefficients[-1, 1:, :]).sum(axis=0)[self._own] / run.motion.lengths[-1]
        is_stuck = self._is_held and (moves * (run.t_end - run.t_start) <= _ARRIVED * self._ranges).all()
        return not self.is_driven and bool(is_stuck or run.solution.ending == at_rest_for_ever(run.t_end))

    def follows_from_the_equations(self, tail: float) -> bool:
        """Not if the time drives the states, a barrier or a constraint holds them, or resets or switches still act."""
        run, firings = self._run, self._run.solution.firings
        if not self._own or self._is_held or run.model.dynamics.invariants or self._is_forced:
            return False
        is_reset = (firings.before != firings.after)[:, self._own].any(axis=1)
        return not (
            (firings.times[is_reset] > tail).any() or (run.switchings > tail).any() or (run.change_times > tail).any()
        )

    def _linear_at(self, x: Array) -> "_Linear | None":
        """None where a rate or a slope has no value."""
        run, own, compiled = self._run, self._own, self._run.bound.compiled

        def build() -> list[Expr]:
            laws = [*(compiled.live_rates[index] for index in own), self._quantity]
            slopes = jacobian(laws, [compiled.states[index] for index in own])
            return [*laws, *slopes, *rounding(slopes)]

        numbers = np.array(run.bound.function(("rest", self._quantity), build).at(run.t_end, x.tolist(), ()))
        values, (slopes, errors) = numbers[: len(own) + 1], numbers[len(own) + 1 :].reshape(2, -1, len(own))
        if not (np.isfinite(values).all() and np.isfinite(slopes).all()):
            return None
        errors = np.maximum(SPARE * np.abs(np.nan_to_num(errors, posinf=0, neginf=0)), ROUNDING * np.abs(slopes))
        try:
            poles = roots_of(slopes[:-1], errors[:-1])
        except Problem as problem:
            raise NoResult(problem.message) from problem
        least = _NEUTRAL * min(np.abs(poles).max(), 1 / (run.t_end - run.t_start))
        return _Linear(values, slopes, poles[np.abs(poles) > least])

    @property
    @np.errstate(all="ignore")
    def is_unstable(self) -> bool:
        """However slow the growth is. Beside a line of equilibria, though, one may fade with the rest of the motion."""
        if not (here := self._linear_at(self._end)) or not here.growth:
            return False
        if not 0 < here.growth * here.horizon < 1:
            return True
        x = self._end.copy()
        x[self._own] += here.leap()
        later = self._linear_at(x)
        return not later or later.growth > here.growth / 2

    @np.errstate(all="ignore")
    def rest(self) -> Rest | None:
        """Leap to where the linear model ends, again and again. Unlike Newton's step, that conserves totals."""
        x, own = self._end.copy(), self._own
        for _ in range(_MOST_LEAPS):
            if not (here := self._linear_at(x)) or not len(here.poles) or here.poles.real.max() >= 0:
                return None
            leap = here.leap()
            if (np.abs(leap) <= _ARRIVED * self._ranges + np.spacing(np.abs(x[own])) * _FOLDINGS).all():
                (matrix, units), step = here.balanced, _ANGLE / np.abs(here.poles).max()
                offsets = _along(matrix, (self._end - x)[own] / units, step, here.horizon)
                to_come = here.values[-1] + (here.slopes[-1] * units) @ offsets
                return Rest(float(here.values[-1]), float(to_come.min()), float(to_come.max()))
            x[own] += leap
        return None


@dataclass(frozen=True, eq=False)
class _Linear:
    """The linear model about one state."""

    values: Array
    """The rates, and then the quantity."""
    slopes: Array
    """A row for each of those."""
    poles: Complexes
    """But for those of conserved totals."""

    @property
    def growth(self) -> float:
        return float(self.poles.real.max(initial=0.0))

    @property
    def horizon(self) -> float:
        """The time in which all that decays is gone. Zero if nothing decays."""
        return _FOLDINGS / -float(self.poles.real[self.poles.real < 0].max(initial=-np.inf))

    @property
    def balanced(self) -> tuple[Array, Array]:
        """The matrix in even units, and those units."""
        _, (units, _) = matrix_balance(self.slopes[:-1], permute=False, separate=True)
        return self.slopes[:-1] * units / units[:, None], units.astype(float)

    def leap(self) -> Array:
        """How far the states move until the horizon."""
        matrix, units = self.balanced
        moves = self.values[:-1] / units * self.horizon
        size = np.abs(moves).max() or 1.0
        joined = np.block([[matrix * self.horizon, moves[:, None] / size], [np.zeros((1, len(units) + 1))]])
        leap: Array = expm(joined)[:-1, -1] * size * units
        return leap


def _along(matrix: Array, offset: Array, step: float, horizon: float) -> Array:
    """What a linear model makes of an offset, at times from zero to the horizon that lie further and further apart."""
    parts: list[Array] = []
    while not parts or step * 2**_DOUBLINGS < _COARSER * horizon:
        offsets, leap = offset[:, None], expm(matrix * step)
        for _ in range(_DOUBLINGS):
            offsets, leap = np.hstack([offsets, leap @ offsets]), leap @ leap
        parts.append(offsets)
        step *= _COARSER
    return np.hstack(parts)


def _shown_by_the_tail(waveform: Waveform, tail: float) -> Rest | None:
    """The ripple must not grow, and a running mean must stay, or close in on a value that two fits agree on."""
    times, values = waveform.samples
    change, ends = abs(values[-1] - values[0]), np.linspace(tail, waveform.until, 4)
    even = waveform.at(np.linspace(tail, waveform.until, 3 * _SAMPLES))
    parts = [
        np.append(row, values[(times > first) & (times < last)])
        for row, first, last in zip(even.reshape(3, -1), ends, ends[1:], strict=False)
    ]
    ripples, noise = [np.ptp(each) for each in parts], _STILL * max(change, waveform.size / 10)
    if ripples[2] > _GROWING * max(ripples[:2]) + noise:
        return None
    window = np.blackman(_SAMPLES)
    means = sliding_window_view(even - even[-1], _SAMPLES)[:: _SAMPLES // _MEANS_IN_A_PART] @ window / window.sum()
    drift = np.ptp(means[-_MEANS_IN_A_PART:])
    is_creeping = drift > _LEAK * ripples[2] and _creep_to_come(means) > _KNOWN * change
    if drift <= noise or (drift <= min(_KNOWN * change, ripples[2] / 10) and not is_creeping):
        value = float(even[-1] + means[-1])
    else:
        limits = [_limit_of(means, order) for order in _ORDERS]
        if not abs(limits[1] - limits[0]) <= _KNOWN * change:
            return None
        value = float(even[-1] + limits[1])
    return Rest(value, min(value, *map(np.min, parts)), max(value, *map(np.max, parts)))


def _creep_to_come(means: Array) -> float:
    """How far a running mean has yet to go, if it keeps to one direction and slows as it did. Zero if it wavers."""
    first, middle, last = means[-_MEANS_IN_A_PART - 1 :: _MEANS_IN_A_PART // 2].tolist()
    changes = np.diff(means[-_MEANS_IN_A_PART - 1 :])
    if not ((changes > 0).all() or (changes < 0).all()):
        return 0.0
    share = (last - middle) / (middle - first)
    return float(abs(last - middle) * share / (1 - share)) if share < 1 else np.inf


def _limit_of(series: Array, order: int) -> float:
    """By Prony's method, which takes its changes for a sum of so many exponentials. NaN if one of those grows."""
    changes = sliding_window_view(np.diff(series), order + 1)
    weights = np.append(-np.linalg.lstsq(changes[:, :-1], changes[:, -1], rcond=_FAINT)[0], 1.0)
    roots = np.roots(weights[::-1])
    if (np.abs(roots) >= np.where(roots.imag, _GROWING ** (1 / _MEANS_IN_A_PART), 1)).any():
        return np.nan
    return float(weights @ series[-order - 1 :] / weights.sum())
