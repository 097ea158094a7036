"""Rests on jumps of the rates, such as a thermostat's or those of dry friction."""

from itertools import combinations, islice

import numpy as np

from odegui.arrays import Array, Complexes
from odegui.model.symbolic.expr import Expr
from odegui.solve.system import HAIR
from odegui.steady.balance import Balance, Misses
from odegui.steady.box import SearchBox
from odegui.steady.eigenvalues import real_noise, rough_eigenvalues
from odegui.steady.newton import are_zero, inverses, roots_from
from odegui.steady.terms import switches_of

_TRIALS = 16
"""At how many points of a switch its two sides are compared."""
_BESIDE = 1e-9
"""A slope that doubles within this share of a point's size is zero but for rounding."""
_MOST_MEETINGS = 10
"""Of two jumps or three that are searched together."""
_FAST, _STEEPER = 1e3, 100.0
"""A ramp stands for a jump if it makes a motion so many times faster than any other. It is then made steeper still."""
_GAINS = _STEEPER ** np.arange(-15, 16)


def with_shares(balance: Balance, points: Array, share: float) -> Array:
    """Points or ends of a box that lack the shares of this balance's jumps, with them put in."""
    return np.insert(points, [len(balance.names)] * len(balance.jumps), share, axis=-1)


def with_fitting_shares(balance: Balance, points: Array) -> Array:
    """With the shares that come nearest to making each point a rest, so that one that is a rest stays where it is."""
    points, widths = with_shares(balance, points, 0.5), with_shares(balance, np.zeros(points.shape[1]), 1.0)
    misses = balance.misses(points)
    steps = (inverses(misses.slopes, widths)[0] @ misses.values[..., None])[..., 0]
    fitted: Array = points - np.nan_to_num(steps).clip(-0.5, 0.5)
    return fitted


def box_with_shares(balance: Balance, box: SearchBox) -> SearchBox:
    parts = zip((box.low, box.high, np.broadcast_to(box.usual, box.low.shape)), (0.0, 1.0, 1.0), strict=True)
    return SearchBox(*(with_shares(balance, part, share) for part, share in parts))


def balances_on_jumps(balance: Balance, box: SearchBox) -> list[Balance]:
    """One for each jump, and for the places where several meet. Friction, which jumps at every rest, is in them all."""
    always: list[Expr] = []
    others: list[Expr] = []
    # A map steps over a jump, and cannot rest on one.
    for switch in [] if balance.bound.model.is_map else switches_of(balance.bound.compiled):
        on_it = balance.on((switch,))
        with np.errstate(all="ignore"):
            points, is_everywhere = _points_on(on_it, box_with_shares(on_it, box))
            if len(points) and _is_a_jump(on_it, points):
                (always if is_everywhere else others).append(switch)
    meetings = islice((each for count in (2, 3) for each in combinations(others, count)), _MOST_MEETINGS)
    sets = dict.fromkeys([(), *((each,) for each in others), *meetings, tuple(others)])
    return [balance.on((*always, *each)) for each in reversed(sets) if always or each]


def _points_on(balance: Balance, box: SearchBox) -> tuple[Array, bool]:
    """Some points on the one jump of this balance, and whether all points are on it."""

    def off_the_jump(points: Array) -> Misses:
        return Misses(*(part[:, -1:] for part in balance.misses(points)))

    starts = np.vstack([box.scatter(0, _TRIALS), box.scatter_round(0 * box.low[None], 0, _TRIALS)])
    if are_zero(off_the_jump(starts)).all():
        return starts, True
    points = roots_from(off_the_jump, box, starts, lambda: None)
    # No ramp can stand for a switch whose slope vanishes, as that of sign(x^3) does.
    here, beside = (np.abs(off_the_jump(points * it).slopes * box.sizes).max(axis=(1, 2)) for it in (1, 1 + _BESIDE))
    return points[beside < 2 * here], False


def _is_a_jump(balance: Balance, points: Array) -> bool:
    """At a mere corner, both sides have the same rates."""
    below, above, share = points.copy(), points.copy(), len(balance.names)
    below[:, share], above[:, share] = 0.0, 1.0
    one, other = balance.misses(below), balance.misses(above)
    return bool((np.abs(one.values - other.values) > 100 * (one.roundings + other.roundings)).any())


def growth_on_jumps(balance: Balance, point: Array) -> tuple[Complexes, bool]:
    """The eigenvalues with ramps for the jumps, and whether a jump pushes away on both sides, so that nothing rests.

    A real part that dwindles as the ramps get steeper is zero. Of an eigenvalue that grows with them, only the signs
    are given.
    """

    def values_with(gains: Array) -> Complexes:
        return rough_eigenvalues(balance.linear_model(point, HAIR, gains)[1])

    def gain_for(chosen: Array) -> float:
        fast = (gain for gain in _GAINS.tolist() if np.abs(values_with(gain * chosen)).max(initial=0.0) > least)
        return next(fast, 0.0)

    count, model = len(balance.jumps), balance.bound.model
    least = _FAST * np.abs(values_with(np.zeros(count))).max(initial=1 / (model.t_end - model.t_start))
    gains = np.array([gain_for(each) for each in np.eye(count)])
    if not gains.all():  # Such a jump acts only through another.
        gains[gains == 0] = gain_for(1.0 * (gains == 0))
    steep, steeper = (np.sort(values_with(factor * gains)) for factor in (1, _STEEPER))
    is_zero = (np.abs(steeper.real) < np.abs(steep.real) / 3) | (np.abs(steeper.real) <= real_noise(steeper))
    values, is_fast = np.where(is_zero, 0.0, steeper.real) + 1j * steeper.imag, np.abs(steeper) > 2 * np.abs(steep)
    repels = is_fast & (values.imag == 0) & (values.real > 0)
    return np.where(is_fast, np.sign(values.real) + 1j * np.sign(values.imag), values), bool(repels.any())
