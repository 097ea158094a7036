"""Bring a state onto a system's constraints."""

import math

from odegui.solve.system import Formula, Vector, all_finite

_MOST_ROUNDS, _SETTLED = 200, 1e-10
_NUDGE, _NEAR_ENOUGH = 1e-5, 1e-6


def _is_settled(x: Vector, earlier: Vector, share: float) -> bool:
    least = 1e-3 * max(map(abs, x))
    return all(abs(a - b) <= share * max(abs(a), least) for a, b in zip(x, earlier, strict=True))


def onto_constraints(projection: Formula, t: float, x: Vector) -> Vector | None:
    """By Newton's method. None if that finds no such state."""
    for _ in range(_MOST_ROUNDS):
        earlier, x = x, projection.at(t, x, ())
        if not all_finite(x):
            return None
        if _is_settled(x, earlier, _SETTLED):
            return x
    return None


def nearest_on_constraints(projection: Formula, t: float, wanted: Vector) -> Vector | None:
    """Newton's method may land to one side of the nearest state, so the result is then drawn toward `wanted`."""
    x, pull, last_move = onto_constraints(projection, t, wanted), 0.5, math.inf
    if x is None:
        return None
    for _ in range(_MOST_ROUNDS):
        # A tiny move toward `wanted`, taken back onto the constraints, shows the way along them.
        nudged = onto_constraints(projection, t, [a + _NUDGE * (b - a) for a, b in zip(x, wanted, strict=True)]) or x
        further = [a + pull * (b - a) / _NUDGE for a, b in zip(x, nudged, strict=True)]
        if _is_settled(further, x, _NEAR_ENOUGH) or (nearer := onto_constraints(projection, t, further)) is None:
            break
        move = math.dist(nearer, x)
        x, pull, last_move = nearer, pull if move < last_move else pull / 2, move
    return x
