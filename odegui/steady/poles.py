"""The eigenvalues of a matrix whose entries may lie many decades apart."""

from contextlib import suppress

import numpy as np
from scipy.linalg import eig, matrix_balance
from scipy.sparse.csgraph import connected_components

from odegui.arrays import Array, Complexes
from odegui.numbers import in_order
from odegui.steady.polynomials import MOST_STATES, MOST_STATES_IF_NEED_BE, beyond_reach, characteristic

ROUNDING = 4 * np.finfo(float).eps
"""The share by which an entry may be off, where no better is known."""
SPARE = 4
"""A bound on rounding holds to first order only, so it is taken so many times."""
_MOST_REPEATS, _NEAR, _EVEN = 8, 0.05, 1e-13
"""Of a root that rounding has scattered: how often it may be repeated, and how far and how evenly its parts lie."""
_UNDAMPED, _REAL = 1e-11, 1e-7
"""A real and an imaginary part of less than these shares of a root are put down to rounding."""
_SINGULAR = 1e-14
"""A large matrix is singular if changing its entries by this share could make it so."""
_CLEAR = 1e-9
"""In floats, a root of this share of its matrix's size still has six digits."""
_FEW, _SURE = 6, 1e-12
"""Past so many states whole numbers are slow, so floats are kept if each root is sure to this share of itself."""


def roots_of(matrix: Array, errors: Array | None = None) -> Complexes:
    """Its eigenvalues, sorted. `errors` says how far each entry may be off."""
    errors = ROUNDING * np.abs(matrix) if errors is None else errors
    if len(matrix) == 2 and matrix[0, 1] and matrix[1, 0]:  # A portrait asks this in a drag, and the search is slow.
        return in_order(_of_block(matrix, errors))
    count, groups = connected_components(matrix != 0, connection="strong")
    blocks = [np.ix_(groups == group, groups == group) for group in range(count)]
    return in_order(np.array([root for block in blocks for root in _of_block(matrix[block], errors[block])], complex))


def _of_block(matrix: Array, errors: Array) -> Complexes:
    """Of states that all depend on each other."""
    if len(matrix) == 1:
        return np.where(np.abs(matrix[0]) > errors[0], matrix[0], 0).astype(complex)
    if len(matrix) > _FEW:
        with np.errstate(all="ignore"):
            balanced = matrix_balance(matrix, permute=False)[0].astype(float)
        values, left, right = eig(balanced, left=True)
        # A root moves by the matrix's rounding, divided by the cosine between its left and right vectors.
        allowed = _SURE * np.abs(values) * np.abs((left.conj() * right).sum(axis=0))
        if (errors <= _SURE * np.abs(matrix)).all() and ROUNDING * np.linalg.norm(balanced, 1) < allowed.min():
            return tidied(values)
        if len(matrix) > MOST_STATES and _are_clear(roots := rough_roots(balanced), balanced):
            return roots
    if len(matrix) > MOST_STATES_IF_NEED_BE:
        raise beyond_reach()
    return tidied(characteristic(matrix, errors).roots())


def rough_roots(matrix: Array, size: float = 0.0) -> Complexes:
    """In floats. `size` is that of the numbers which the matrix was worked out from, if larger than its own."""
    rest, least = matrix, _SINGULAR * max(float(np.linalg.norm(matrix)), size)
    while len(rest):  # Those at zero are taken out first, since rounding would scatter a repeated one.
        _, strengths, directions = np.linalg.svd(rest)
        if strengths[-1] > least:
            break
        kept = directions[strengths > least]
        rest = kept @ rest @ kept.T
    values = np.linalg.eigvals(rest).astype(complex)
    values = np.where(np.abs(values.real) <= 10 * least, 1j * values.imag, values)
    return tidied(np.concatenate([values, np.zeros(len(matrix) - len(rest))]))


@np.errstate(all="ignore")
def _are_clear(roots: Complexes, matrix: Array) -> bool:
    """Whether none is lost in the rounding of the largest. One at zero needs a matrix that is singular in any units."""
    if (np.abs(roots[roots != 0]) < _CLEAR * np.linalg.norm(matrix)).any():
        return False
    if not roots.all():
        with suppress(np.linalg.LinAlgError):
            condition = np.abs(np.linalg.eigvals(np.abs(np.linalg.inv(matrix)) @ np.abs(matrix))).max()
            return bool(_SINGULAR * condition > 1)
    return True


def tidied(values: Complexes) -> Complexes:
    """Sorted, with repeated roots gathered, and with each pair an exact pair."""
    values = _gathered(values)
    real = np.where(np.abs(values.real) <= _UNDAMPED * np.abs(values), 0.0, values.real)
    values = real + 1j * np.where(np.abs(values.imag) <= _REAL * np.abs(values), 0.0, values.imag)
    upper = values[values.imag > 0]
    if len(upper) == np.count_nonzero(values.imag < 0):
        values[values.imag < 0] = upper.conj()
    return in_order(values)


def _gathered(values: Complexes) -> Complexes:
    """Rounding scatters a repeated root evenly round its true place. Roots that are merely close do not lie so."""
    values = values.copy()
    for index in range(len(values)):
        distances = np.abs(values - values[index])
        near = distances.argsort()[: min(np.count_nonzero(distances < _NEAR * abs(values[index])), _MOST_REPEATS)]
        for group in (near[:count] for count in range(len(near), 1, -1)):
            middle = values[group].mean()
            if np.abs(np.poly(values[group] / middle - 1)[2:]).max() < _EVEN:
                values[group] = middle
                break
    return values
