"""The steady-state gain of a linear-quadratic regulator: u = −K x."""

from contextlib import suppress
from decimal import Decimal, localcontext
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import solve_continuous_are

from odegui.arrays import Array, Complexes
from odegui.numbers import complex_list
from odegui.problem import Place, Problem, tr
from odegui.steady.poles import ROUNDING, roots_of
from odegui.steady.polynomials import MOST_STATES

Decimals = NDArray[Any]
_PLACE = Place(field="feedback")
_SOLVED, _SOLVED_IF_LARGE = 1e-12, 1e-8
"""The share of its own terms that may be left of the Riccati equation. The second way is slow for a large one."""
_LARGE = 12
_DIGITS, _MOST_ROUNDS, _STILL = 120, 100, Decimal("1e-40")
"""Of the second way: its digits, its rounds, and the share by which the last one may still change the result."""
_UNMOVED = 1e-9
"""A pole that feedback moves by less than this share is out of reach."""


def steady_gain(A: Array, B: Array, weights: Array, effort: float) -> Array:
    """B has a column for each input, and K a row. Raises Problem if no gain makes the loop stable.

    `weights` is a matrix, or its diagonal.
    """
    weights = np.diag(weights) if weights.ndim == 1 else weights
    is_used = A.any(axis=0) | A.any(axis=1) | B.any(axis=1)
    if is_used.any() and not is_used.all():  # A value that is only stored, as by a sampler that is off, gets no gain.
        gain = np.zeros(B.T.shape)
        gain[:, is_used] = steady_gain(
            A[np.ix_(is_used, is_used)], B[is_used], weights[np.ix_(is_used, is_used)], effort
        )
        return gain
    K = _by_scipy(A, B, weights, effort)
    if K is not None and _holds(A, B, K):
        return K
    if out_of_reach := _out_of_reach(A, B):
        message = tr(
            "No gain can make this plant stable: the input cannot reach its pole at {poles}.",
            poles=complex_list(list(dict.fromkeys(out_of_reach))[-2:]),
        )
        raise Problem(message, _PLACE)
    K = _with_more_digits(A, B, weights, effort) if len(A) <= MOST_STATES else None
    if K is not None and _holds(A, B, K):
        return K
    if weights.diagonal().all():
        raise Problem(tr("The gain cannot be found reliably: the model's scales lie too far apart."), _PLACE)
    message = tr("These weights give no gain that holds the plant by its input. Give every state a weight.")
    raise Problem(message, _PLACE)


def poles_under(A: Array, B: Array, K: Array) -> Complexes:
    return roots_of(A - B @ K, ROUNDING * (np.abs(A) + np.abs(B) @ np.abs(K)))


def _holds(A: Array, B: Array, K: Array) -> bool:
    return bool(np.isfinite(B @ K).all() and (poles_under(A, B, K).real < 0).all())


def _by_scipy(A: Array, B: Array, Q: Array, effort: float) -> Array | None:
    """None unless the equation is met, measured in a way that no choice of units changes."""
    with suppress(np.linalg.LinAlgError, ValueError), np.errstate(all="ignore"):
        P = solve_continuous_are(A, B, Q, effort * np.eye(B.shape[1]))
        K: Array = B.T @ P / effort
        residual = P @ A + A.T @ P + Q - effort * K.T @ K
        sizes = np.sqrt(Q.diagonal() + effort * (K**2).sum(axis=0) + np.abs(2 * P @ A).diagonal())
        if (np.abs(residual) <= (_SOLVED if len(A) <= _LARGE else _SOLVED_IF_LARGE) * np.outer(sizes, sizes)).all():
            return K
    return None


def _with_more_digits(A: Array, B: Array, weights: Array, effort: float) -> Array | None:
    """By the sign of the Hamiltonian matrix (Roberts, 1971). None if that has an eigenvalue on the imaginary axis."""
    size = len(A)
    with localcontext(prec=_DIGITS), suppress(ArithmeticError):
        pull = _decimals(B).T / Decimal(effort)
        sign = np.block([[_decimals(A), -_decimals(B) @ pull], [_decimals(-weights), _decimals(-A.T)]])
        identity = _decimals(np.eye(2 * size))
        for _ in range(_MOST_ROUNDS):
            inverse, determinant = _solved(sign, identity)
            scale = Decimal(10 ** (-float(determinant.log10()) / len(sign)))  # This brings the eigenvalues near to 1.
            sign, earlier = (scale * sign + inverse / scale) / 2, sign
            if np.abs(sign - earlier).max() < _STILL * np.abs(sign).max() and abs(scale - 1) < _STILL:
                left, right = np.hsplit(sign + identity, 2)
                return np.array(pull @ _solved(right, -left)[0], dtype=float)
    return None


def _decimals(matrix: Array) -> Decimals:
    return np.asarray(np.frompyfunc(Decimal, 1, 1)(matrix))


def _solved(matrix: Decimals, right: Decimals) -> tuple[Decimals, Decimal]:
    """By Gauss and Jordan, where any rows beyond the number of columns follow from the others. Then |determinant|."""
    size, rows, determinant = matrix.shape[1], np.hstack([matrix, right]), Decimal(1)
    for index in range(size):
        best = index + int(np.abs(rows[index:, index]).argmax())
        rows[[index, best]] = rows[[best, index]]
        determinant *= abs(rows[index, index])
        pivot = rows[index, index:] / rows[index, index]
        rows[:, index:] -= np.outer(rows[:, index], pivot)
        rows[index, index:] = pivot
    return rows[:size, size:], determinant


def _out_of_reach(A: Array, B: Array) -> list[complex]:
    """The poles that do not die away, and that stay where they are under a feedback which is chosen at random."""
    poles = roots_of(A)
    lasting, speed = poles[poles.real >= 0], np.abs(poles[poles.real >= 0]).max(initial=0.0)
    # Each state is fed back in a unit that suits how far the inputs move it.
    s = (speed or np.abs(poles[poles != 0]).min(initial=1.0)) * (2 + 1j)
    reach = np.abs(np.linalg.solve(s * np.eye(len(A)) - A, B)).T
    K = np.divide(np.random.default_rng(0).uniform(1, 2, reach.shape), reach, out=np.zeros_like(reach), where=reach > 0)
    moved = poles_under(A, B, K)
    return [pole for pole in lasting.tolist() if np.isclose(moved, pole, rtol=_UNMOVED, atol=0).any()]
