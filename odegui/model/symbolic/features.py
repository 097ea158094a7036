"""Where an expression may have a thin hill, a short kick or a sharp step, though it is smooth.

Such a feature is made by a few functions, whose argument is slow even where their result is not. Each gets a
*distance*: a positive function that is least at the feature, and about twice that one width away.
"""

import math
from collections.abc import Sequence

from odegui.model.functions import GROWING, SHARP
from odegui.model.symbolic.calculus import magnitude, rounding
from odegui.model.symbolic.expr import ONE, Expr, Kind, apply, number, walk

_ROUNDINGS = number(1000)
_STEEP_POWER = 8
"""A higher power sharpens a peak more than the stages of a step can be relied on to see."""
_MILD_MASS = 2
"""The highest degree in the mass matrix of a usual linkage. Where one is nearly singular, the peak has wide flanks."""


def distances(roots: Sequence[Expr]) -> list[Expr]:
    found: list[Expr] = []
    for node in walk(roots, _moves):
        if node.op in SHARP:
            found.append(ONE + magnitude(node.args[0]))
        elif node.op == "div":
            found += _near_zero(node.args[1])
        elif node.op in ("sqrt", "log"):  # They bend sharply where their argument comes near zero.
            found += _near_zero(node.args[0])
        elif node.op == "atan2":
            found.append(magnitude(node.args[0]) + magnitude(node.args[1]))
        elif node.op == "pow":
            found += _of_power(*node.args)
    return list(dict.fromkeys(found))


def distances_above_rounding(function: Expr) -> list[Expr]:
    """For a search that closes in until they are smooth, which rounding errors never are."""
    exact = distances([function])
    return [each + _ROUNDINGS * error for each, error in zip(exact, rounding(exact), strict=True)]


def is_mild(roots: Sequence[Expr]) -> bool:
    """Whether they are polynomials of a low degree in the states, the time, and sines and cosines.

    They may stand behind a mass matrix of such polynomials.
    """
    degrees: dict[Expr, float] = {}
    for node in walk(roots, _moves):
        degrees[node] = _degree(node, [degrees.get(arg, 0) for arg in node.args])
    return all(degree <= _STEEP_POWER for degree in degrees.values())


def _degree(node: Expr, of_args: list[float]) -> float:
    match node.op:
        case "variable":
            return 1
        case "add" | "sub" | "neg" | "sin" | "cos" | "pick":
            return max(of_args)
        case "select" if not of_args[0]:
            return max(of_args)
        case "div" if not of_args[1]:
            return of_args[0]
        case "solve" if max(of_args[: node.key**2]) <= _MILD_MASS:
            return max(of_args)
        case "mul":
            return sum(of_args)
        case "pow" if _is_small_and_whole(node.args[1]):
            return float(of_args[0] * node.args[1].key)
    return math.inf


def _moves(node: Expr) -> bool:
    return any(each.kind is not Kind.MODE for each in node.varying)


def _near_zero(inside: Expr) -> list[Expr]:
    """Of a divisor, a root or a logarithm. One that holds an exponential has that function's distance, which does not
    overflow."""
    if not _moves(inside) or any(node.op in GROWING for node in walk([inside], _moves)):
        return []
    return [magnitude(inside)]


def _is_small_and_whole(exponent: Expr) -> bool:
    return exponent.op == "number" and exponent.key.is_integer() and 0 <= exponent.key <= _STEEP_POWER


def _of_power(base: Expr, exponent: Expr) -> list[Expr]:
    if not _moves(base):
        return [ONE + magnitude(exponent)]
    if exponent.op == "number" and exponent.key <= _STEEP_POWER:
        return [] if _is_small_and_whole(exponent) else _near_zero(base)
    # The power is the exponential of this.
    return [ONE + magnitude(exponent * apply("log", magnitude(base)))]
