"""How the roots of a loop move as one parameter changes."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.optimize import linear_sum_assignment

from odegui.arrays import Array, Complexes, nearest_on_chords

_DECADES, _POINTS, _FEWER_POINTS = 3, 73, 37
_REFINEMENTS, _MOST_ADDED = 4, 24
_COARSE = 0.06
"""A root that moves by more than this share of its size gets a further point in between."""
_STRAIGHT = 1e-9


@dataclass(frozen=True, eq=False)
class Locus:
    parameter: str
    values: Array
    roots: Complexes
    """Indexed by value, then branch."""

    def value_near(self, to: Array, pixel: Array) -> float:
        """Where a branch passes nearest to that point, by the pixels between them."""
        points = (self.roots.real - to[0]) / pixel[0] + 1j * (self.roots.imag - to[1]) / pixel[1]
        shares, gaps = nearest_on_chords(points[:-1], points[1:])
        at, branch = np.unravel_index(np.nan_to_num(gaps, nan=np.inf).argmin(), gaps.shape)
        return float(self.values[at] + np.nan_to_num(shares[at, branch]) * (self.values[at + 1] - self.values[at]))


def in_branches(rows: Complexes) -> Complexes:
    """Each row in the order that follows the one before it most closely."""
    rows = rows.copy()
    for at in range(1, len(rows)):
        gaps = np.nan_to_num(np.abs(rows[at - 1][:, None] - rows[at]), nan=1e150, posinf=1e150)
        rows[at] = rows[at][linear_sum_assignment(gaps)[1]]
    return rows


def _poles(matrices: Array) -> Complexes:
    poles = np.full(matrices.shape[:2], np.nan, dtype=complex)
    is_known = np.isfinite(matrices).all(axis=(1, 2))
    poles[is_known] = np.linalg.eigvals(matrices[is_known])
    return poles


@np.errstate(all="ignore")
def locus_of(
    parameter: str, now: float, size: float, allows: Callable[[float], bool], matrix_at: Callable[[float], Array]
) -> Locus:
    """Of the eigenvalues, from zero to far past `size`. `matrix_at` gives NaN for a value that has no loop."""
    half, whole, far = (matrix_at(share * size) for share in (0.5, 1, 3))
    slope = 2 * (whole - half) / size
    is_straight = (np.abs(whole + 2 * size * slope - far) <= _STRAIGHT * (np.abs(whole) + np.abs(far))).all()

    def poles_at(values: Array) -> Complexes:
        if is_straight:  # As it is for a gain, so the model need not be asked again.
            return _poles(whole + (values - size)[:, None, None] * slope)
        return _poles(np.array([matrix_at(each) for each in values.tolist()]))

    shares = np.logspace(-_DECADES, _DECADES, _POINTS if is_straight else _FEWER_POINTS)
    values = np.array([each for each in np.union1d(size * shares, [0, now]).tolist() if allows(each)])
    roots = in_branches(poles_at(values))
    floor = np.nanmin(np.where(roots == 0, np.nan, np.abs(roots))[np.abs(values - size).argmin()], initial=np.inf)
    for _ in range(_REFINEMENTS if is_straight else 1):
        moves = np.nan_to_num(np.abs(np.diff(roots, axis=0)) / (np.abs(roots[1:]) + 3 * floor)).max(axis=1, initial=0)
        coarse = moves.argsort()[::-1][: min(np.count_nonzero(moves > _COARSE), _MOST_ADDED)]
        if len(between := (values[coarse] + values[coarse + 1]) / 2):
            values, roots = np.append(values, between), np.vstack([roots, poles_at(between)])
            values, roots = np.sort(values), in_branches(roots[values.argsort()])
    return Locus(parameter, values, roots)
