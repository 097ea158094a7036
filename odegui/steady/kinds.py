"""Tell an equilibrium's stability and kind from its eigenvalues."""

from collections.abc import Collection
from typing import Literal

import numpy as np

from odegui.arrays import Complexes
from odegui.problem import tr

Stability = Literal["stable", "unstable", "marginal"]
EquilibriumKind = Literal["node", "spiral", "saddle", "centre", "degenerate"]
_DIGITS = range(4, 10)
"""Past the last, two values may differ only by rounding."""
_ON_THE_CIRCLE = 1e-12
"""A multiplier's size is 1 if it misses that by no more than this share of its imaginary part."""
_ROUNDING = 1e-15
"""Near −1 that part is small, and the rounding of the size itself counts."""


def growth_in_a_step(changes: Complexes) -> Complexes:
    """For a map whose multipliers are 1 + these: by how much the size of each exceeds 1, and its angle.

    The result tells stability as the eigenvalues of a flow do.
    """
    multipliers = 1 + changes
    growth = (2 * changes.real + np.abs(changes) ** 2) / (1 + np.abs(multipliers))
    rounding = np.where(changes.imag, _ROUNDING * np.abs(changes) ** 2, 0.0)
    growth[np.abs(growth) <= _ON_THE_CIRCLE * np.abs(changes.imag) + rounding] = 0.0
    return np.asarray(growth + 1j * np.arctan2(multipliers.imag + 0.0, multipliers.real))


def stability_of(eigenvalues: Complexes) -> Stability:
    if (eigenvalues.real > 0).any():
        return "unstable"
    return "stable" if (eigenvalues.real < 0).all() else "marginal"


def kind_of(eigenvalues: Complexes) -> EquilibriumKind:
    real = eigenvalues.real
    if not len(real) or not (np.abs(eigenvalues) > 0).all():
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
        words = {"stable": tr("stable"), "unstable": tr("unstable, degenerate"), "marginal": tr("degenerate")}
        return words[stability]
    if kind == "spiral":
        return tr("stable spiral") if stability == "stable" else tr("unstable spiral")
    return tr("stable node") if stability == "stable" else tr("unstable node")


def digits_to_tell_apart(values: Collection[float]) -> int:
    """The fewest with which equilibria or bifurcations that differ are also written differently."""
    counts = {digits: len({f"{value:.{digits}g}" for value in values}) for digits in _DIGITS}
    return max(counts, key=counts.__getitem__)
