"""Gains that put the poles where they are wanted: those of a state feedback, and those of an observer."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from odegui.arrays import Array, Complexes
from odegui.control.lqr import poles_under, steady_gain
from odegui.problem import Problem, tr

Rationals = NDArray[Any]
MOST_PLACED = 16
_AGREES = 1e-6
"""The coefficients of the closed loop's polynomial must be right to this share of their natural size."""


def placing_gain(A: Array, B: Array, poles: Sequence[complex]) -> Array:
    """K, for u = −K x."""
    if (K := _placed(A, B, poles)) is None:
        raise Problem(tr("The poles cannot be placed, because the input does not reach every motion."))
    return K


def observer_gain(A: Array, C: Array, poles: Sequence[complex]) -> Array:
    """L, by which the estimate is corrected for what the output differs from its estimate."""
    if (L := _placed(A.T, C, poles)) is None:
        raise Problem(tr("There is no observer, because the output does not show every motion."))
    return L


def kalman_gain(A: Array, B: Array, C: Array, ratio: float) -> Array:
    """For white noise at the input that is `ratio` times as strong as the sensor's."""
    try:
        return steady_gain(A.T, C[:, None], np.outer(B, B) * ratio**2, 1.0).ravel()
    except Problem:
        raise Problem(tr("There is no Kalman gain: the output or the noise misses a lasting motion.")) from None


def _placed(A: Array, B: Array, poles: Sequence[complex]) -> Array | None:
    """By Ackermann's formula, in exact fractions, so that units and repeated poles do no harm."""
    _check(poles, len(A))
    exact, columns = _rationals(A), [_rationals(B)]
    while len(columns) < len(A):
        columns.append(exact @ columns[-1])
    if (row := _solved(np.array(columns), _rationals(np.eye(len(A))[-1]))) is None:
        return None
    for pole in (each for each in poles if each.imag >= 0):
        real, imaginary, moved = Fraction(pole.real), Fraction(pole.imag), row @ exact
        row = moved @ exact - 2 * real * moved + (real**2 + imaginary**2) * row if imaginary else moved - real * row
    gain = np.array(row.clip(-1e150, 1e150), dtype=float)
    if not are_alike(poles_under(A, B[:, None], gain[None]), np.array(poles, dtype=complex), A):
        raise Problem(
            tr("Rounding would spoil this gain. A motion is almost out of reach, or a pole is asked to go too far.")
        )
    return gain


def _check(poles: Sequence[complex], size: int) -> None:
    if size > MOST_PLACED:
        raise Problem(tr("Poles can be placed for at most {limit} states.", limit=MOST_PLACED))
    if len(poles) != size:
        raise Problem(tr("Give {wanted} poles, one for each state, and not {given}.", wanted=size, given=len(poles)))
    if Counter(poles) != Counter(each.conjugate() for each in poles):
        raise Problem(tr("A complex pole needs its mirror image, as in -2+1i, -2-1i."))


def _rationals(matrix: Array) -> Rationals:
    return np.asarray(np.frompyfunc(Fraction, 1, 1)(matrix))


def _solved(matrix: Rationals, right: Rationals) -> Rationals | None:
    rows = np.column_stack([matrix, right])
    for index in range(len(rows)):
        if not len(candidates := index + np.flatnonzero(rows[index:, index])):
            return None
        rows[[index, candidates[0]]] = rows[[candidates[0], index]]
        pivot = rows[index] / rows[index, index]
        rows -= np.outer(rows[:, index], pivot)
        rows[index] = pivot
    return rows[:, -1]


def are_alike(found: Complexes, wanted: Complexes, A: Array, share: float = _AGREES) -> bool:
    """As polynomials, since the least rounding moves a repeated pole far."""
    unit = np.abs(wanted).max() or np.abs(np.linalg.eigvals(A)).max() or 1.0
    sizes = np.poly(-np.where(wanted == 0, 1.0, np.abs(wanted / unit)))
    return bool((np.abs(np.poly(found / unit) - np.poly(wanted / unit)) <= share * sizes).all())
