"""Where an expression may have a thin hill, a short kick or a sharp step, though it is smooth.

Such a feature is made by a few functions, whose argument is slow even where their result is not. Each gets a
*distance*: a positive function that is least at the feature, and about twice that one width away.
"""

import math
from collections.abc import Sequence

from odegui.model.functions import GROWING, SHARP
from odegui.model.symbolic.calculus import magnitude, rounding
from odegui.model.symbolic.expr import ONE, ZERO, Expr, Kind, apply, number, total, walk

_ROUNDINGS = number(1000)
_STEEP_POWER = 8
"""A higher power sharpens a peak more than the stages of a step can be relied on to see."""
_MILD_MASS = 2
"""The highest degree of a mild mass matrix's determinant. Where that is nearly zero, the peak has wide flanks."""


def distances(roots: Sequence[Expr]) -> list[Expr]:
    found: list[Expr] = []
    for node in walk(roots, _moves):
        if node.op in SHARP:
            found.append(ONE + magnitude(node.args[0]))
        elif node.op == "div":
            found += _of_divisor(node.args[1])
        elif node.op in ("sqrt", "log"):
            found += _of_rounded_corner(node.args[0])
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

    They may stand behind a mass matrix as plain as a double pendulum's.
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
        case "solve" if _degree_of_determinant(node.key, of_args) <= _MILD_MASS:
            return max(of_args)
        case "mul":
            return sum(of_args)
        case "pow" if _is_small_and_whole(node.args[1]):
            return float(of_args[0] * node.args[1].key)
    return math.inf


def _degree_of_determinant(size: int, of_entries: list[float]) -> float:
    return sum(max(of_entries[row * size : (row + 1) * size]) for row in range(size))


def _moves(node: Expr) -> bool:
    return any(each.kind is not Kind.MODE for each in node.varying)


def _of_divisor(divisor: Expr) -> list[Expr]:
    """One that holds an exponential has that function's distance, which does not overflow."""
    if not _moves(divisor) or any(node.op in GROWING for node in walk([divisor], _moves)):
        return []
    return [magnitude(divisor)]


def _of_rounded_corner(inside: Expr) -> list[Expr]:
    """A root or a logarithm of u² + c bends sharply at u = 0. Where its argument can reach zero it has no thin feature
    but an edge, which steps must not be led onto."""
    terms, waiting = [], [inside]
    while waiting:
        term = waiting.pop()
        if term.op == "add":
            waiting += term.args
        else:
            terms.append(term)
    offset = total(term for term in terms if not _moves(term))
    if offset is ZERO or not all(_is_square(term) for term in terms if _moves(term)):
        return []
    return [apply("select", apply("positive", offset), each, ONE) for each in _of_divisor(inside)]


def _is_square(term: Expr) -> bool:
    """Or any even power, times or over a constant."""
    while term.op in ("mul", "div"):
        first, second = term.args
        if not _moves(second):
            term = first
        elif term.op == "mul" and not _moves(first):
            term = second
        else:
            break
    is_even_power = term.op == "pow" and term.args[1].op == "number" and term.args[1].key % 2 == 0
    return is_even_power or (term.op == "mul" and term.args[0] is term.args[1])


def _is_small_and_whole(exponent: Expr) -> bool:
    return exponent.op == "number" and exponent.key.is_integer() and 0 <= exponent.key <= _STEEP_POWER


def _of_power(base: Expr, exponent: Expr) -> list[Expr]:
    if not _moves(base):
        return [ONE + magnitude(exponent)]
    if exponent.op == "number" and exponent.key <= _STEEP_POWER:
        if exponent.key < 0:
            return _of_divisor(base)
        return [] if _is_small_and_whole(exponent) else _of_rounded_corner(base)
    # The power is the exponential of this.
    return [ONE + magnitude(exponent * apply("log", magnitude(base)))]
