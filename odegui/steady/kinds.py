"""Tell an equilibrium's stability and kind from its eigenvalues."""

from typing import Literal

import numpy as np
from numpy.typing import NDArray

from odegui.numbers import in_order
from odegui.problem import tr
from odegui.solve.system import HAIR, Array
from odegui.steady.balance import Balance
from odegui.steady.roots import Root, evenly_scattered

Stability = Literal["stable", "unstable", "marginal"]
EquilibriumKind = Literal["node", "spiral", "saddle", "centre", "degenerate"]
Eigenvalues = NDArray[np.complex128]


def eigenvalues_at(balance: Balance, root: Root) -> Eigenvalues:
    """Sorted. A part that cannot be told from zero is zero. Where the rates have no slope, all are NaN.

    What can be told is found by trial: the point is moved as far as it is in doubt, and the matrix by its rounding.
    """
    shift = balance.shift_of(root.doubt[: len(balance.names)], HAIR)
    uneven = shift * (0.5 + evenly_scattered(1, 1, len(shift))[0] / 2)
    shifts = [0 * shift, shift, -shift, uneven * (-1) ** np.arange(len(shift))]
    matrices = [balance.linear_model(root.point, each)[1] for each in shifts]
    usable = [matrix for matrix in matrices if np.isfinite(matrix).all()]
    if not usable or not ((balance.is_smooth and len(usable) == len(shifts)) or _has_slope(balance, root, shift)):
        return np.full(len(matrices[0]), complex(np.nan, np.nan))
    own, *others = usable
    jitter = 1 + 1e-14 * (evenly_scattered(1, own.size, 1).reshape(own.shape) - 0.5)
    values = np.linalg.eigvals(own).astype(complex)
    real_doubt, imaginary_doubt = np.full((2, len(values)), 1e-14 * np.abs(values).max(initial=0.0))
    for matrix in (*others, own * jitter, own / jitter) if len(values) else ():
        gaps = np.linalg.eigvals(matrix)[None] - values[:, None]
        nearest = gaps[np.arange(len(values)), np.abs(gaps).argmin(axis=1)]
        real_doubt = np.maximum(real_doubt, 4 * np.abs(nearest.real))
        imaginary_doubt = np.maximum(imaginary_doubt, 4 * np.abs(nearest))
    is_zero = np.abs(values) <= imaginary_doubt
    real = np.where(is_zero | (np.abs(values.real) <= real_doubt + 1e-13 * np.abs(values)), 0.0, values.real)
    imaginary = np.where(np.abs(values.imag) <= imaginary_doubt + 1e-7 * np.abs(values), 0.0, values.imag)
    return in_order(real + 1j * imaginary)


def _has_slope(balance: Balance, root: Root, shift: Array) -> bool:
    """Not at a corner or a jump, or where a slope is infinite. Each state is tried on both sides, near and far."""
    for step in np.diag(shift):
        sides = [balance.linear_model(root.point, factor * step) for factor in (1, -1, 1000, -1000)]
        sides = [(rates, matrix) for rates, matrix in sides if np.isfinite(matrix).all()]
        if not sides:
            continue
        (near_rates, near), (far_rates, _) = sides[0], sides[-1]
        has_jumped = (
            np.abs(near_rates).max() > np.abs(far_rates).max() / 2 > 1e6 * np.abs(near).max(initial=0.0) * step.max()
        )
        if has_jumped or any(np.abs(matrix - near).max() > 0.01 * np.abs(near).max() > 1e-6 for _, matrix in sides):
            return False
    return True


def stability_of(eigenvalues: Eigenvalues) -> Stability:
    if (eigenvalues.real > 0).any():
        return "unstable"
    return "stable" if (eigenvalues.real < 0).all() else "marginal"


def kind_of(eigenvalues: Eigenvalues) -> EquilibriumKind:
    real = eigenvalues.real
    if not (np.abs(eigenvalues) > 0).all():
        return "degenerate"
    if (real > 0).any() and (real < 0).any():
        return "saddle"
    if (real == 0).any():
        return "degenerate" if real.any() else "centre"
    return "spiral" if eigenvalues.imag.any() else "node"


def in_words(stability: Stability, kind: EquilibriumKind) -> str:
    if kind in ("saddle", "centre"):
        return tr("saddle") if kind == "saddle" else tr("centre")
    if kind == "degenerate":
        return tr("unstable, degenerate") if stability == "unstable" else tr("degenerate")
    if kind == "spiral":
        return tr("stable spiral") if stability == "stable" else tr("unstable spiral")
    return tr("stable node") if stability == "stable" else tr("unstable node")
