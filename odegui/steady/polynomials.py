"""The polynomials of a small linear system in whole numbers, and their roots to the last digit.

A float is a whole number times a power of two, so nothing is rounded here. A pole is therefore as exact beside one
that is twenty decades faster as it is alone. A coefficient counts as zero only if the entries' errors could explain it.
"""

import math
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from odegui.arrays import Array, Complexes
from odegui.problem import Problem, tr

Whole = NDArray[Any]
"""Of Python's integers, which have no limit."""

MOST_STATES, MOST_STATES_IF_NEED_BE = 30, 80
"""The work grows with the fourth power of their number. The first take a moment, and the second some seconds."""
_MOST_ROUNDS = 600
"""A root that is repeated thirty times gains a digit in about forty rounds."""
_FOUND = 1e-15
"""A root is found when a round moves it by less than this share of its size."""
_TURN = 0.7
"""Radians by which the first guesses are turned off the real axis, which they could otherwise never leave."""


@dataclass(frozen=True)
class Polynomial:
    """In the variable s 2^shift, by falling powers."""

    coefficients: list[int]
    shift: int

    @classmethod
    def known_to(cls, coefficients: Whole, errors: Whole, shift: int) -> "Polynomial":
        """Those at either end that are within their errors of zero are taken to be zero."""
        known = np.flatnonzero(np.abs(coefficients) > errors)
        if not len(known):
            return cls([], shift)
        return cls([*coefficients[known[0] : known[-1] + 1], *[0] * (len(coefficients) - 1 - known[-1])], shift)

    def roots(self) -> Complexes:
        """By the method of Aberth and Ehrlich, with the polynomial evaluated exactly."""
        coefficients = np.trim_zeros(self.coefficients, "b")
        roots = self._guesses(coefficients)
        moving = list(range(len(roots)))
        for _ in range(_MOST_ROUNDS):
            moving = [index for index in moving if self._improve(coefficients, roots, index)]
            if not moving:
                return np.array([*roots, *[0] * (len(self.coefficients) - len(coefficients))], dtype=complex)
        raise beyond_reach()

    def _guesses(self, coefficients: list[int]) -> list[complex]:
        """On circles, whose radii are the slopes of the upper hull of the coefficients' logarithms (Bini, 1996)."""
        hull: list[tuple[int, float]] = []
        for index, height in ((n, math.log2(abs(each))) for n, each in enumerate(coefficients) if each):
            while len(hull) > 1 and _slope(hull[-2], hull[-1]) <= _slope(hull[-1], (index, height)):
                hull.pop()
            hull.append((index, height))
        guesses: list[complex] = []
        for first, last in pairwise(hull):
            count, power = last[0] - first[0], _slope(first, last) - self.shift
            if abs(power) > np.finfo(float).maxexp / 2:
                raise beyond_reach()
            guesses += (2**power * np.exp(1j * (math.tau * np.arange(count) / count + _TURN + first[0]))).tolist()
        return guesses

    def _improve(self, coefficients: list[int], roots: list[complex], index: int) -> bool:
        """Move one root. Say whether it is still on its way."""
        root = roots[index]
        if (share := self._newton_step(coefficients, root)) == 0:
            return False
        share /= 1 - share * sum(root / (root - other) for other in roots if other != root)
        roots[index] = root * (1 - share)
        return abs(share) > _FOUND

    def _newton_step(self, coefficients: list[int], root: complex) -> complex:
        """As a share of the root: p/(s p')."""
        power = math.frexp(abs(root))[1] - 60
        x, y = (round(math.ldexp(part, -power)) for part in (root.real, root.imag))
        up, down = max(power + self.shift, 0), max(-power - self.shift, 0)
        x, y = x << up, y << up
        a = b = c = d = 0  # p is a + bi, and s p' is c + di.
        for index, coefficient in enumerate(coefficients):
            c, d = (c + a) * x - (d + b) * y, (c + a) * y + (d + b) * x
            a, b = a * x - b * y + (coefficient << down * index), a * y + b * x
        drop = max(max(each.bit_length() for each in (a, b, c, d)) - 200, 0)
        return complex(a >> drop, b >> drop) / (complex(c >> drop, d >> drop) or 1)


def beyond_reach() -> Problem:
    return Problem(tr("The poles and zeros cannot be found reliably: the model's scales lie too far apart."))


def _slope(first: tuple[int, float], last: tuple[int, float]) -> float:
    return (last[1] - first[1]) / (last[0] - first[0])


def in_whole_numbers(matrix: Array, errors: Array) -> tuple[Whole, Whole, int]:
    """Both times 2^shift, and the shift. An error keeps eight bits below the last one of the smallest entry."""
    shift = max(61 - int(np.frexp(matrix[matrix != 0])[1].min(initial=61)), 0)

    def scaled(value: float) -> int:
        above, below = value.as_integer_ratio()
        return (above << shift) // below

    convert = np.frompyfunc(scaled, 1, 1)
    return np.asarray(convert(matrix)), np.asarray(convert(errors)), shift


def expanded(A: Whole) -> tuple[Whole, Whole]:
    """det(sI − A), and the adjugate of sI − A, by falling powers from sⁿ on (Faddeev and LeVerrier)."""
    size = len(A)
    identity, used = np.eye(size, dtype=object), [np.flatnonzero(row) for row in A]
    coefficients, adjugate = np.ones(size + 1, dtype=object), np.zeros((size + 1, size, size), dtype=object)
    product = adjugate[0]
    for power in range(1, size + 1):
        adjugate[power] = product + coefficients[power - 1] * identity
        product = np.array([row[own] @ adjugate[power, own] for row, own in zip(A, used, strict=True)], dtype=object)
        coefficients[power] = -product.trace() // power
    return coefficients, adjugate


def effect_of(adjugate: Whole, errors: Whole) -> Whole:
    """How far errors in a matrix can move each coefficient of its determinant, whose slopes are the adjugate."""
    rows, columns = np.nonzero(errors)
    effect: Whole = np.abs(adjugate[:, columns, rows]) @ errors[rows, columns]
    return effect


def characteristic(matrix: Array, errors: Array) -> Polynomial:
    A, A_errors, shift = in_whole_numbers(matrix, errors)
    coefficients, adjugate = expanded(A)
    return Polynomial.known_to(coefficients, effect_of(adjugate, A_errors), shift)
