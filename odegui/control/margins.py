"""The margins of a loop. Each is read off the frequency response, and then tried on the poles of the closed loop."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache

import numpy as np
from scipy.optimize import brentq, minimize_scalar

from odegui.arrays import Array
from odegui.control.dead_time import DelayedSystem
from odegui.control.looped import AnyTransfer
from odegui.control.state_space import StateSpace
from odegui.control.transfer import Transfer
from odegui.problem import Problem, tr
from odegui.steady.poles import SPARE

_ASIDE = 1e-3
"""The loop is tried with this share more and less than its margin."""
_MOST_LAGGED = 15
"""A lag doubles the states whose poles are wanted, and those of more would take seconds."""
_FAR = 1e4
"""A loop without a gain margin is tried with so many times more and less gain."""
_SAME = 1e-9
"""Logarithms of gains that differ by less than this belong to one crossing."""
_LARGEST_LOG = 200
"""A gain beyond this power of e would overflow in the closed loop."""
_LARGEST_BESIDE_A_NOTCH = 16
"""Two delays that cancel leave only rounding, whose phase means nothing."""
_TURNS, _LOW, _MOST_TRIED = 6, 10, 40
_BEYOND = 5
"""Decades past the outermost corners in which crossings are looked for."""
_BESIDE_A_SHARP_PEAK = np.outer([-1, 1], 10.0 ** np.arange(-11, -2.5, 0.5)).ravel()
"""Further frequencies round a root that is hardly damped, as shares of its own."""
_ON_ZERO, _AT_ZERO = 1e-12, 1e-6
"""A curve lies on zero while it is within the first. Where it jumps, it stays further off than the second."""


@dataclass(frozen=True)
class Margins:
    """Public: `gain`, `phase` and `stable`. A margin is None where no such change alters the loop's stability."""

    gain: float | None
    """The factor on the loop's gain at which the closed loop loses its stability, or gains it."""
    phase: float | None
    """The same for a lag, in degrees."""
    stable: bool
    """Whether the closed loop is stable as it is."""
    gain_at: float | None = field(default=None, repr=False)
    phase_at: float | None = field(default=None, repr=False)
    """The frequencies at which they are read. The first may be zero or infinite."""


def margins_of(system: StateSpace, loop: Transfer) -> Margins:
    """Of the closed loop 1 + L = 0, where `loop` is the transfer function of `system`."""
    system = system.part(system.is_between)
    drifts = np.count_nonzero(loop.cancelled.real == 0)  # No gain moves these, and they do not grow.

    def unrest(log_gain: float) -> tuple[int, int]:
        """How many poles of the closed loop grow, and how many lie on the edge."""
        if (gain := math.exp(log_gain)) * system.D == -1:
            return 0, 1
        poles = system.closed_poles(gain)
        return int(np.count_nonzero(poles.real > 0)), max(int(np.count_nonzero(poles.real == 0) - drifts), 0)

    growing, on_edge = unrest(0.0)
    is_stable = not (growing or on_edge)
    if not len(loop.poles):  # A plain factor has no poles to try. At −1, the closed loop has no solution.
        gain = -1 / loop.factor if loop.factor < 0 and not growing else None
        return Margins(gain, None, is_stable, gain_at=0.0)
    roots = np.concatenate([loop.poles, loop.zeros])
    sharp = roots.imag[_BESIDE_A_SHARP_PEAK.max() * roots.imag > np.abs(roots.real)]
    w = np.union1d(loop.frequencies(beyond=_BEYOND), np.outer(sharp, 1 + _BESIDE_A_SHARP_PEAK))
    gain, gain_at = _gain_margin(loop, w, lambda log_gain: not any(unrest(log_gain)), is_stable)
    far_off = (unrest(way * math.log(_FAR)) for way in (-1, 1))
    if gain is None and any((is_stable and far[0]) or (growing and not any(far)) for far in far_off):
        raise _in_doubt()
    phase, phase_at = _phase_margin(loop, w, growing)
    if phase is not None and phase_at is not None:
        _check_phase_margin(system, phase, phase_at, is_stable)
    return Margins(gain, phase, is_stable, gain_at, phase_at)


def delayed_margins(system: DelayedSystem, loop: AnyTransfer) -> Margins:
    """The same for a loop with delays."""
    system = system.between

    @cache
    def growth(log_gain: float) -> Array:
        return system.closed(math.exp(log_gain)).poles.real

    drifts = np.count_nonzero(loop.cancelled.real == 0)
    growing, is_stable = int(np.count_nonzero(growth(0.0) > 0)), bool(np.count_nonzero(growth(0.0) >= 0) <= drifts)
    w = loop.frequencies(beyond=_BEYOND)
    felt = w[loop.log_magnitude(w) > -math.log(_FAR)].max(initial=0.0)
    # The phase crosses −180° in each of its endless turns. Only the first, and those of a high gain, can matter.
    peak = w[loop.log_magnitude(w).argmax()]
    turn = math.tau / system.lags.max()
    highest = max(w[loop.log_magnitude(w) > -math.log(_LOW)].max(initial=0.0), peak)
    turns = w[w <= min(felt, highest + _TURNS * turn) + 2 * turn]
    gain, gain_at = _gain_margin(loop, turns, lambda log: np.count_nonzero(growth(log) >= 0) <= drifts, is_stable)
    if gain is None and is_stable and (growth(math.log(_FAR)) > 0).any():
        raise _in_doubt()
    phase, phase_at = _phase_margin(loop, w, growing)
    if phase is not None and phase_at is not None:
        [response], _ = system.response_and_return(np.array([1j * phase_at]))
        if abs(1 + response * np.exp(-1j * math.radians(phase))) > _ASIDE:
            raise _in_doubt()
    return Margins(gain, phase, is_stable, gain_at, phase_at)


def _check_phase_margin(system: StateSpace, lag: float, w: float, is_stable: bool) -> None:
    """By the matrices, that lag must put a pole on the edge, and a stable loop must bear a little less."""
    response, error = system.response_at(1j * w)
    if abs(1 + response * np.exp(-1j * math.radians(lag))) > _ASIDE + SPARE * error:
        raise _in_doubt()
    if is_stable and len(system.B) <= _MOST_LAGGED and (system.lagged_poles(lag * (1 - _ASIDE)).real > 0).any():
        raise _in_doubt()


def _gain_margin(
    loop: AnyTransfer, w: Array, is_stable_at: Callable[[float], object], is_stable: bool
) -> tuple[float | None, float | None]:
    """Of the gains at which L passes through −1, the nearest at which the stability changes."""
    if isinstance(loop, Transfer):
        turned = _crossings(lambda at: np.cos(np.radians(loop.phase(at)) / 2), w)
    else:
        turned = _crossings(lambda at: np.sin(np.radians(loop.angle(at))), w)
        turned = turned[np.abs(loop.angle(turned)) > 90]
    turned = np.append(turned, 0.0) if (loop.gain or 0) < 0 else turned
    logs = -loop.log_magnitude(turned)
    if isinstance(loop, Transfer) and len(loop.zeros) == len(loop.poles) and (loop.factor < 0 or loop.dead_time):
        turned, logs = np.append(turned, math.inf), np.append(logs, -math.log(abs(loop.factor)))
    is_in_reach = np.abs(logs) < (_LARGEST_LOG if isinstance(loop, Transfer) else _LARGEST_BESIDE_A_NOTCH)
    turned, logs = turned[is_in_reach], logs[is_in_reach]
    for index in np.abs(logs).round(12).argsort(kind="stable")[:_MOST_TRIED]:
        log, gaps = float(logs[index]), np.abs(logs - logs[index])
        # Under a delay, crossings may crowd together without end.
        nearest = gaps[gaps > _SAME].min(initial=math.inf) if _is_rational(loop) else math.inf
        aside = math.copysign(min(_ASIDE, nearest / 2), log)
        short, past = is_stable_at(log - aside), is_stable_at(log + aside)
        if short != is_stable and abs(log) > _SAME:
            raise _in_doubt()
        if short != past:
            return math.exp(log), float(turned[index])
    return None, None


def _phase_margin(loop: AnyTransfer, w: Array, growing: int) -> tuple[float | None, float | None]:
    """By Nyquist's count, a lag past a crossover where the gain falls adds two growing poles. Any other takes two."""
    at_one = _crossings(loop.log_magnitude, w)
    lags = (loop.phase if isinstance(loop, Transfer) else loop.angle)(at_one) % 360 - 180
    changes = 2 * np.sign(lags) * np.sign(loop.log_magnitude(at_one * (1 - _SAME)) - loop.log_magnitude(at_one))
    for index in np.abs(lags).argsort():
        is_passed = (lags * lags[index] > 0) & (np.abs(lags) <= abs(lags[index]))
        if not growing or (growing + changes[is_passed].sum() == 0 and abs(lags[index]) < 180):
            return float(lags[index]), float(at_one[index])
    return None, None


def _is_rational(loop: AnyTransfer) -> bool:
    return isinstance(loop, Transfer) and not loop.dead_time


def _in_doubt() -> Problem:
    return Problem(tr("No margins are given: the frequency response and the closed loop's poles disagree."))


def _crossings(function: Callable[[Array], Array], w: Array) -> Array:
    """A jump through zero, as at an undamped pole, is none. Nor is rounding along a curve that lies on zero."""

    def at(frequency: float) -> float:
        return float(function(np.array([frequency]))[0].clip(-1e3, 1e3))

    w = np.union1d(w, _turning_points(at, w, function(w)))
    values = function(w)
    w, values = w[np.abs(values) > _ON_ZERO], values[np.abs(values) > _ON_ZERO]
    changes = np.flatnonzero(np.sign(values[:-1]) != np.sign(values[1:]))
    found = [brentq(at, w[n], w[n + 1], xtol=1e-300, rtol=1e-15, disp=False) for n in changes]
    return np.array([each for each in found if abs(at(each)) < _AT_ZERO])


@np.errstate(all="ignore")
def _turning_points(at: Callable[[float], float], w: Array, values: Array) -> list[float]:
    """Where the curve turns back so near to zero that it may have crossed twice between two samples."""
    side = np.sign(values[1:-1])
    here, before, after = side * values[1:-1], side * values[:-2], side * values[2:]
    is_close = (here > _ON_ZERO) & (here <= before) & (here <= after) & (2 * here < np.maximum(before, after))

    def nearest(index: int) -> float:
        first, width = w[index], w[index + 2] - w[index]
        found = minimize_scalar(lambda share: side[index] * at(first + share * width), bounds=(0, 1), method="bounded")
        return float(first + found.x * width)

    return [nearest(index) for index in np.flatnonzero(is_close).tolist()]
