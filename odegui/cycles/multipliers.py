"""Floquet's multipliers: by what factor each small offset from a periodic orbit grows in one period."""

from dataclasses import dataclass

import numpy as np
from numpy.polynomial.legendre import leggauss
from scipy.linalg import qr

from odegui.arrays import Array, Complexes
from odegui.cycles.flow import Propagator
from odegui.cycles.shooting import Guess
from odegui.linear.growth import whole_product
from odegui.linear.map_exponent import slopes_of_steps
from odegui.linear.transition import Transitions, linear_until
from odegui.model.runtime.track import Run
from odegui.numbers import in_order
from odegui.problem import Problem, tr
from odegui.steady.kinds import Stability, stability_of

_NUDGES = 1e-5, 1e-7, 1e-8, 1e-9
"""As shares of each state's size. The later ones suit an orbit that is very unstable."""
_AGREEMENT = 1e-3
"""The share of the matrix by which the two ways may differ."""
_FINE_ENOUGH, _MOST_PARTS = 1e-9, 32
_LEAST_ERROR = 1e-11
_TRIALS, _MARGIN = 4, 3
"""The matrix is moved by its error in so many ways. A multiplier is in doubt by so many times what that does to it."""
_SMALL = 1e-3
"""A multiplier below this share of the largest has lost digits."""


@dataclass(frozen=True)
class Multipliers:
    own: Complexes
    """Without the 1 that an offset along a free orbit has."""
    has_trivial: bool

    @property
    def all(self) -> Complexes:
        return in_order(np.append(self.own, 1.0) if self.has_trivial else self.own)

    @property
    def largest(self) -> float:
        """The size of the largest of its own."""
        size = float(np.abs(self.own).max(initial=0.0))
        return 1.0 if abs(size - 1) < 1e-14 else size

    @property
    def stability(self) -> Stability:
        return stability_of(np.round(np.abs(self.own) - 1, 14).astype(complex)) if len(self.own) else "stable"


def multipliers_of(flow: Propagator, found: Guess, orbit: Run, has_trivial: bool) -> Multipliers:
    """From the linear model along the orbit, which is checked against the ends of nearby runs."""
    x, period, sizes = found
    units = sizes / sizes[:, None]
    along = flow.rates(x, orbit.solution, False) / sizes if has_trivial else None
    by_runs = (flow.slopes(x, period, nudge * sizes) * units for nudge in _NUDGES)
    if orbit.model.is_map or linear_until(orbit) == orbit.t_end:
        matrix, errors, determinant = _of_map(orbit) if orbit.model.is_map else _of_flow(orbit, flow)
        matrix, error = matrix * units, float(np.abs(errors * units).max())
    else:  # A motion that slides or rests has no linear model, so the runs check each other.
        matrix, determinant = next(by_runs), np.nan
        error = _NUDGES[0] * float(np.abs(matrix).max())
    size = max(float(np.abs(matrix).max()), 1.0)
    if not any(np.abs(each - matrix).max() <= _AGREEMENT * size for each in by_runs):
        if not (orbit.events or orbit.bound.compiled.switches or orbit.model.is_map):
            raise Problem(tr("The orbit is so sensitive to its start that its multipliers cannot be checked."))
        raise Problem(tr("The orbit passes a corner, or grazes a surface, so it has no multipliers."))
    if along is not None:
        error = max(error, float(np.linalg.norm(matrix @ along - along) / np.linalg.norm(along)))
        across = qr(along[:, None])[0][:, 1:]
        matrix = across.T @ matrix @ across
    return Multipliers(_eigenvalues(matrix, max(error, _LEAST_ERROR * size), determinant), has_trivial)


def _of_map(orbit: Run) -> tuple[Array, Array, float]:
    t, size = orbit.motion.ends[:-1], len(orbit.model.states)
    slopes = slopes_of_steps(orbit, t, orbit.motion.states(t))
    return whole_product([(slopes, np.zeros(len(t)))]), np.zeros((size, size)), float(np.linalg.det(slopes).prod())


def _of_flow(orbit: Run, flow: Propagator) -> tuple[Array, Array, float]:
    """The matrix, its error, and its determinant by Liouville's formula."""
    transitions, motion = Transitions(orbit, np.array([orbit.t_start, orbit.t_end]), flow.pause), orbit.motion
    parts, matrix = 1, whole_product(each for _, each in transitions.pieces(1))
    rough = np.full_like(matrix, np.nan)
    while parts < _MOST_PARTS and not np.abs(matrix - rough).max() <= _FINE_ENOUGH * np.abs(matrix).max():
        parts *= 2
        rough, matrix = matrix, whole_product(each for _, each in transitions.pieces(parts))
    units = transitions.sizes[:, None] / transitions.sizes
    matrix, error = matrix * units, (matrix - rough) * units
    edges = np.union1d(motion.ends, np.linspace(orbit.t_start, orbit.t_end, 200))
    (nodes, weights), lengths = leggauss(6), np.diff(edges)
    t = (edges[:-1, None] + lengths[:, None] * (nodes + 1) / 2).ravel()
    slopes = motion.evaluate(lambda regime, t, x: orbit.system.jacobian.over(t, x, regime.modes), t)
    volume = slopes[:: len(matrix) + 1].sum(axis=0).reshape(len(lengths), -1) @ weights @ lengths / 2
    if (last := transitions.jumps.get(orbit.t_end)) is not None:  # A clock ticks at the very end.
        matrix = last @ matrix
    return matrix, error, float(np.exp(volume) * np.prod([np.linalg.det(each) for each in transitions.jumps.values()]))


def _eigenvalues(matrix: Array, error: float, determinant: float) -> Complexes:
    """One that cannot be told from the unit circle, from the real axis or from zero is put there."""
    values = np.linalg.eigvals(matrix).astype(complex)
    if not len(values):
        return values
    moves = np.random.default_rng(0).normal(size=(_TRIALS, *matrix.shape)) * error
    others = np.linalg.eigvals(matrix + moves)
    doubts = _MARGIN * np.abs(others[:, None] - values[:, None]).min(axis=2).max(axis=0)
    values = np.where(np.abs(values.imag) <= doubts, values.real, values)
    sizes = np.abs(values)
    values = np.where(np.abs(sizes - 1) <= doubts, values / sizes, np.where(sizes <= doubts, 0.0, values))
    least, *rest = sizes.argsort().tolist()
    is_lost = sizes[least] < _SMALL * max(sizes.max(), 1) and not values[least].imag
    if is_lost and np.isfinite(determinant) and (sizes[rest] > doubts[rest] / _SMALL).all():
        values[least] = determinant / values[rest].prod().real
    return values
