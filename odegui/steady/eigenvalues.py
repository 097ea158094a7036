"""The eigenvalues at an equilibrium, each with digits of its own however far apart they lie."""

import numpy as np

from odegui.arrays import Array, Complexes
from odegui.numbers import in_order
from odegui.problem import Problem
from odegui.solve.system import HAIR
from odegui.steady.balance import Balance
from odegui.steady.box import evenly_scattered
from odegui.steady.poles import roots_of
from odegui.steady.roots import Root

_FAR_APART = 1e6
"""Past this ratio, the rounding of the largest eigenvalue begins to show in the smallest."""
_ROUNDING = 1e-14
"""Of a matrix's entries, as a share of each, with room to spare."""
_DOUBLE = 1e-7
"""Rounding splits a double eigenvalue by its square root, which must not make a spiral of a node."""
_WIDEST_RATIO, _LEAST_GAP, _LARGEST_SHIFT = 1000, 0.05, 1e-12
"""Floats will do for a pair that lies within that ratio and that share apart, if no trial moves it by more."""
_FAR_SIDE = 1000
"""So many times further than its doubt, the slopes of a smooth root differ that much more. Those of a corner do not."""


def rough_eigenvalues(matrix: Array) -> Complexes:
    """In floats, for trials by the hundred. The small ones come from the inverse. Without a matrix, all are NaN."""
    if not np.isfinite(matrix).all():
        return np.full(len(matrix), complex(np.nan, np.nan))
    values = np.linalg.eigvals(matrix).astype(complex)
    sizes = np.abs(values)
    if len(values) < 2 or sizes.max() <= _FAR_APART * sizes.min():
        return values
    try:
        inverted = np.linalg.eigvals(np.linalg.inv(matrix)).astype(complex)
    except np.linalg.LinAlgError:
        return values
    with np.errstate(all="ignore"):
        large, small = values[sizes.argsort()], 1 / inverted[np.abs(inverted).argsort()[::-1]]
        below, above = np.abs(small[:-1]), np.abs(large[1:])
        # The two lists are joined at a gap, so that no pair is split, and where neither has lost many digits.
        losses = np.where(above > 2 * below, np.maximum(below / below[0], above[-1] / above), np.inf)
    cut = int(losses.argmin()) + 1
    return np.concatenate([small[:cut], large[cut:]]) if np.isfinite(losses).any() else values


def real_noise(values: Complexes) -> Array:
    """How far the method alone can move the real part of a complex one off zero."""
    sizes = np.abs(values)
    largest, smallest = sizes.max(initial=0.0), max(sizes.min(initial=np.inf), 1e-300)
    error = np.minimum(largest, sizes * (sizes / smallest)) if largest > _FAR_APART * smallest else largest
    return np.where(values.imag, _ROUNDING * (10 * sizes + error), 0.0)


def _gaps(values: Complexes, trials: Complexes) -> Complexes:
    """From each of the values to the nearest of each trial's. They are indexed by trial first."""
    gaps = trials[:, None] - values[:, None]
    return np.take_along_axis(gaps, np.abs(gaps).argmin(axis=2, keepdims=True), axis=2)[..., 0]


def _values_and_gaps(matrix: Array, trials: list[Array], is_map: bool) -> tuple[Complexes, Complexes]:
    """Its eigenvalues, and how far each of the trials moves them. A portrait asks this of a plane in every frame."""
    if len(matrix) == 2 and not is_map and np.isfinite(stack := np.array([matrix, *trials])).all():
        every = np.linalg.eigvals(stack).astype(complex)
        pair, sizes, gaps = every[0], np.abs(every[0]), _gaps(every[0], every[1:])
        is_clear = sizes.max() < _WIDEST_RATIO * sizes.min() and abs(pair[0] - pair[1]) > _LEAST_GAP * sizes.max()
        if is_clear and (np.abs(gaps) < _LARGEST_SHIFT * sizes).all():
            return pair, gaps
    values = roots_of(matrix)
    return values, _gaps(values, np.array([rough_eigenvalues(each) for each in trials]))


def eigenvalues_at(balance: Balance, root: Root) -> Complexes:
    """Sorted. A part that cannot be told from zero is zero. Where the rates have no slope, all are NaN.

    What can be told is found by trial: the point is moved as far as it is in doubt, and the matrix by its rounding.
    """
    shift = balance.shift_of(root.doubt[: len(balance.names)] + HAIR, HAIR)
    uneven = shift * (0.5 + evenly_scattered(1, 1, len(shift))[0] / 2)
    shifts = [0 * shift, shift, -shift, uneven * (-1) ** np.arange(len(shift))]
    matrices = [balance.linear_model(root.point, each)[1] for each in shifts]
    usable = [matrix for matrix in matrices if np.isfinite(matrix).all() and matrix.shape == matrices[0].shape]
    if not len(matrices[0]):
        return np.empty(0, dtype=complex)
    if not usable or not ((balance.is_smooth and len(usable) == len(shifts)) or _has_slope(balance, root, shift)):
        return np.full(len(matrices[0]), complex(np.nan, np.nan))
    own, *others = usable
    jitter = 1 + _ROUNDING * (evenly_scattered(1, own.size, 1).reshape(own.shape) ** 2 - 0.3)
    try:
        values, gaps = _values_and_gaps(own, [*others, own * jitter, own / jitter.T], balance.bound.model.is_map)
    except Problem:  # They are out of reach, so the linear model cannot tell.
        return np.full(len(own), complex(np.nan, np.nan))
    doubt, real_doubt = 4 * np.abs(gaps).max(axis=0), 4 * np.abs(gaps.real).max(axis=0) + real_noise(values)
    real = np.where((np.abs(values) <= doubt) | (np.abs(values.real) <= real_doubt), 0.0, values.real)
    imaginary = np.where(np.abs(values.imag) <= doubt + _DOUBLE * np.abs(values), 0.0, values.imag)
    return in_order(real + 1j * imaginary)


def _has_slope(balance: Balance, root: Root, shift: Array) -> bool:
    """Not at a corner or a jump, or where a slope is infinite. Each state is tried on both sides, near and far."""
    for step in np.diag(shift):
        pairs = [[balance.linear_model(root.point, side * far * step) for far in (1, _FAR_SIDE)] for side in (1, -1)]
        sides = []
        for (near_rates, near), (far_rates, far) in pairs:
            if not (np.isfinite(near).all() and np.isfinite(far).all()):
                continue
            if _has_jumped(balance, root, near_rates, far_rates) or (np.abs(near) > 2 * np.abs(far)).any():
                return False
            sides.append((rough_eigenvalues(near), rough_eigenvalues(far)))
        if len(sides) == 2:
            near_gaps, far_gaps = (np.abs(np.sort(one) - np.sort(other)) for one, other in zip(*sides, strict=True))
            if ((near_gaps > far_gaps / 2) & (near_gaps > 0.01 * np.abs(np.sort(sides[0][0])))).any():
                return False
    return True


def _has_jumped(balance: Balance, root: Root, near_rates: Array, far_rates: Array) -> bool:
    """Whether a rate is as large just beside the root as further off, and is no rounding."""
    roundings = balance.misses(root.point[None]).roundings[0]
    noise = _FAR_SIDE * (roundings if len(roundings) == len(near_rates) else roundings.max())
    return bool(((np.abs(near_rates) > np.abs(far_rates) / 2) & (np.abs(near_rates) > noise)).any())
