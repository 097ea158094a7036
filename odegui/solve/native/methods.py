"""The methods as the kernel needs them. The adaptive ones have SciPy's tableaus."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
import scipy.integrate
from numpy.polynomial import polynomial

from odegui.arrays import Array
from odegui.solve.header import C

_FIXED_STEP = {
    "Euler": (C.EULER, 1),
    "BackwardEuler": (C.BACKWARD_EULER, 1),
    "SymplecticEuler": (C.SYMPLECTIC_EULER, 1),
    "Heun": (C.HEUN, 2),
    "Verlet": (C.VERLET, 2),
    "RK4": (C.RK4, 3),
}
"""The scheme of each such method, and the degree of its steps' polynomials."""
_STIFF = {"Radau": (3, 3), "BDF": (5, 1), "LSODA": (12, 1)}
"""The highest degree of each such method's own dense output, and the order of the error estimate in its first step."""


@dataclass(frozen=True)
class Tableau:
    stages: list[tuple[float, Array]]
    """The time and weights of each stage after the first."""
    last: int
    """The stage that is evaluated at the step's result. Later ones serve only the dense output."""
    errors: tuple[Array, ...]
    error_order: int
    dense: Array
    """The weight of each stage in the coefficients of s, s², …"""


@cache
def tableau(method: str) -> Tableau:
    source = getattr(scipy.integrate, method)
    stages = [*zip(source.C[1:], source.A[1:], strict=True), (1.0, source.B)]
    if method != "DOP853":
        return Tableau(stages, source.n_stages, (source.E,), source.error_estimator_order, source.P.T)
    stages += zip(source.C_EXTRA, source.A_EXTRA, strict=True)
    return Tableau(stages, source.n_stages, (source.E5, source.E3), source.error_estimator_order, _dop853_dense(source))


def _dop853_dense(source: Any) -> Array:
    """Multiply out Hairer's nested form s (F0 + (1 - s) (F1 + s (F2 + …)))."""
    unit = np.eye(source.D.shape[1])
    first, last, change = unit[0], unit[source.n_stages], source.B @ unit[: source.n_stages]
    terms = [change, first - change, 2 * change - first - last, *source.D]
    dense = np.zeros((len(terms) + 1, len(unit)))
    factor: Any = [1.0]
    for index, term in enumerate(terms):
        factor = polynomial.polymul(factor, [1.0, -1.0] if index % 2 else [0.0, 1.0])
        dense[: len(factor)] += np.outer(factor, term)
    return dense[1:]


def _first_used(rows: Sequence[Array]) -> int:
    """The first stage after stage 0 that any of these rows gives a weight."""
    return min(next((j for j in range(1, len(row)) if row[j]), len(row)) for row in rows)


@cache
def described(name: str) -> Any:
    """As the kernel's struct Method."""
    if name in _FIXED_STEP:
        return C.Method(*_FIXED_STEP[name], last=1)
    if name in _STIFF:
        return C.Method(C.GIVEN, degree=_STIFF[name][0], error_order=_STIFF[name][1], widest_gap=1)
    table = tableau(name)
    method = C.Method(C.ADAPTIVE, len(table.dense), len(table.stages) + 1, table.last, table.error_order)
    for stage, (time, weights) in enumerate(table.stages, start=1):
        method.times[stage] = time
        np.ctypeslib.as_array(method.weights)[stage, :stage] = weights[:stage, None]
        method.first_used[stage] = _first_used([weights[:stage]])
    method.widest_gap = np.diff(np.sort(np.array(method.times)[np.flatnonzero(table.errors[0])])).max()
    method.first_summed = _first_used(
        [*table.errors, *table.dense[1:], *(row for _, row in table.stages[table.last :])]
    )
    for rows, given in ((method.estimates, table.errors), (method.dense, table.dense)):
        np.ctypeslib.as_array(rows)[: len(given), : len(given[0])] = np.array(given)[..., None]
    return method
