"""Bring a state onto a system's constraints. The step of Newton's method is the system's own formula."""

import math
from typing import NamedTuple

from odegui.solve.system import Formula, Vector, all_finite

_MOST_ROUNDS, _MOST_HALVINGS = 1000, 30
"""From far away, a round may only halve the distance. A step that is halved so often is a billionth of itself."""
_NUDGE, _FIRST_PULL, _MOST_PULLS = 1e-5, 0.5, 100
"""A nudge is short enough for the constraints to be flat along it. A whole pull would overshoot where they curve."""
_NEAR_ENOUGH, _BLURRED = 1e-6, 1e-9
"""A pull may end at the first share of the distance left, plus the second of the state, whose rounding it magnifies."""
_ROUNDINGS, _VANISHED = 30.0, 1e-30
"""A constraint is met if it misses by so few rounding errors, or by less than this share of its first miss."""


class _Trial(NamedTuple):
    x: Vector
    following: Vector
    """Where a step of Newton's method leads."""
    misses: Vector
    roundings: Vector

    @classmethod
    def at(cls, newton: Formula, t: float, x: Vector) -> "_Trial":
        numbers = newton.at(t, x, ())
        return cls(x, numbers[: len(x)], [abs(each) for each in numbers[len(x) :: 2]], numbers[len(x) + 1 :: 2])


def onto_constraints(newton: Formula, t: float, x: Vector) -> Vector | None:
    """`newton` is a system's `live_projection`. None if no state that meets the constraints is found."""
    first = trial = _Trial.at(newton, t, x)
    for _ in range(_MOST_ROUNDS):
        allowed = (_ROUNDINGS * abs(a) + _VANISHED * b for a, b in zip(trial.roundings, first.misses, strict=True))
        if all(miss == 0 or miss <= most < math.inf for miss, most in zip(trial.misses, allowed, strict=True)):
            return trial.following if all_finite(trial.following) else trial.x
        if not all_finite(trial.following):
            return None
        trial = _next_trial(newton, t, trial)
    return None


def _next_trial(newton: Formula, t: float, trial: _Trial) -> _Trial:
    """A step that makes matters worse is halved, unless no part of it helps."""
    whole = shorter = _Trial.at(newton, t, trial.following)
    for _ in range(_MOST_HALVINGS):
        if sum(shorter.misses) < sum(trial.misses):
            return shorter
        shorter = _Trial.at(newton, t, [(a + b) / 2 for a, b in zip(trial.x, shorter.x, strict=True)])
    return whole


def nearest_on_constraints(projection: Formula, t: float, wanted: Vector) -> Vector | None:
    """Newton's method may land to one side of the nearest state, so the result is then drawn toward `wanted`."""
    x, pull, last_move = onto_constraints(projection, t, wanted), _FIRST_PULL, math.inf
    if x is None:
        return None
    for _ in range(_MOST_PULLS):
        # A tiny move toward `wanted`, taken back onto the constraints, shows the way along them.
        nudged = onto_constraints(projection, t, [a + _NUDGE * (b - a) for a, b in zip(x, wanted, strict=True)]) or x
        further = [a + pull * (b - a) / _NUDGE for a, b in zip(x, nudged, strict=True)]
        is_settled = math.dist(further, x) <= _NEAR_ENOUGH * math.dist(wanted, x) + _BLURRED * math.hypot(*x)
        if is_settled or (nearer := onto_constraints(projection, t, further)) is None:
            break
        move = math.dist(nearer, x)
        x, pull, last_move = nearer, pull if move < last_move else pull / 2, move
    return x
