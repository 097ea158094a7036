"""Where an expression may have a thin hill, a short kick or a sharp step, though it is smooth.

Such a feature is made by a few functions, whose argument is slow even where their result is not. Each gets a
*distance*: a positive function that is least at the feature, and about twice that one width away.
"""

from collections.abc import Sequence

from odegui.model.functions import GROWING, SHARP
from odegui.model.symbolic.calculus import magnitude, rounding
from odegui.model.symbolic.expr import ONE, Expr, Kind, apply, number, walk

_ROUNDINGS = number(1000)
_STEEP_POWER = 8
"""A higher power sharpens a peak more than the stages of a step can be relied on to see."""


def distances(roots: Sequence[Expr]) -> list[Expr]:
    found: list[Expr] = []
    for node in walk(roots, _moves):
        if node.op in SHARP:
            found.append(ONE + magnitude(node.args[0]))
        elif node.op == "div":
            found += _of_divisor(node.args[1])
        elif node.op == "atan2":
            found.append(magnitude(node.args[0]) + magnitude(node.args[1]))
        elif node.op == "pow":
            found += _of_power(*node.args)
    return list(dict.fromkeys(found))


def distances_above_rounding(function: Expr) -> list[Expr]:
    """For a search that closes in until they are smooth, which rounding errors never are."""
    exact = distances([function])
    return [each + _ROUNDINGS * error for each, error in zip(exact, rounding(exact), strict=True)]


def _moves(node: Expr) -> bool:
    return any(each.kind is not Kind.MODE for each in node.varying)


def _of_divisor(divisor: Expr) -> list[Expr]:
    """One that holds an exponential has that function's distance, which does not overflow."""
    if not _moves(divisor) or any(node.op in GROWING for node in walk([divisor], _moves)):
        return []
    return [magnitude(divisor)]


def _of_power(base: Expr, exponent: Expr) -> list[Expr]:
    if not _moves(base):
        return [ONE + magnitude(exponent)]
    if exponent.op == "number" and exponent.key <= _STEEP_POWER:
        return _of_divisor(base) if exponent.key < 0 else []
    # The power is the exponential of this.
    return [ONE + magnitude(exponent * apply("log", magnitude(base)))]
