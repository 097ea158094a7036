"""Standard errors from the slopes at the minimum, checked against the cost itself and against each point's residual."""

import math
from dataclasses import dataclass

import numpy as np
from scipy.special import chdtrc

from odegui.arrays import Array, Mask
from odegui.tools.fit.misfit import Misfit, Valley

_ALIKE = 2e-5
"""The share by which the effects of values must differ, for the data to tell them apart."""
_REACH = 2.0
"""So many standard errors away, the cost should have risen by the square of this in variances of one point."""
_AGREE = 2.0
"""The factor within which two ways to a standard error must agree."""
_BY_CHANCE = 1e-4
_LEAST_FREEDOM = 0.1
"""A point that the curve can always be bent to has hardly a residual to go by."""
_ROUNDING = 1e-9
"""A point's share of the values' effects, or a residual's of the data's spread, below which it is none."""
_ENOUGH = 20
"""With fewer spare points, the single residuals say too little about the scatter at each."""


@dataclass(frozen=True)
class Uncertainty:
    errors: Array
    """NaN where there is none."""
    is_idle: Mask
    """Whether a value has no effect."""
    is_alike: Mask
    """Whether a change of it can be made up for by the others."""
    is_lopsided: Mask
    """Whether the cost rises otherwise than its standard error says."""
    is_widened: bool
    has_spare_points: bool


def _rises_as_it_should(misfit: Misfit, found: Valley, index: int, way: Array, variance: float) -> bool:
    """`way` changes that value by its standard error, and the others as the slopes say that they follow."""

    def agrees(cost: float) -> bool:
        return 1 / _AGREE**2 < (cost - found.cost) / (_REACH**2 * variance) < _AGREE**2

    def agrees_once_fitted(x: Array) -> bool:
        return (held := misfit.least_holding(x, [index])) is not None and agrees(held.cost)

    sides = [x for x in (found.x + _REACH * way, found.x - _REACH * way) if x[index] > misfit.lowest[index]]
    return all(agrees(misfit.cost(x)) or agrees_once_fitted(x) for x in sides)


def _variances_by_quantity(misfit: Misfit, found: Valley) -> Array | None:
    """For each point, that of its quantity's residuals. None if all quantities scatter about alike."""
    parts = misfit.by_series(found.misses)
    variances, counts = np.array([np.mean(each**2) for each in parts]), list(map(len, parts))
    differ = min(counts) > len(found.x) + 1 and variances.max() > _AGREE**2 * variances.min()
    return np.repeat(variances, counts) if differ else None


def _spare_points(misfit: Misfit, found: Valley, shapes: Array, needed: int) -> int:
    """A point that no value can move, such as a fixed start, is none.

    Only if the curve misses it, and other points are spare, is it one more sample of their scatter.
    """
    is_moved = np.linalg.norm(shapes, axis=1) > _ROUNDING
    spare = max(int(is_moved.sum()) - needed, 0)
    return spare and spare + int((np.abs(found.misses[~is_moved]) > _ROUNDING * misfit.size).sum())


def uncertainty_of(misfit: Misfit, found: Valley, is_checked: bool) -> Uncertainty:
    misfit.slopes(found.x)  # This sizes the steps.
    slopes = misfit.slopes(found.x)
    lengths = np.linalg.norm(slopes, axis=0)
    is_idle, lengths = lengths == 0, np.where(lengths, lengths, 1)
    shapes, strengths, ways = np.linalg.svd(slopes / lengths, full_matrices=False)
    is_felt = strengths > _ALIKE
    is_loose = np.linalg.norm(ways[~is_felt], axis=0) > 0.01
    spare = _spare_points(misfit, found, slopes / lengths, int(is_felt.sum()))
    variance = found.cost / spare if spare else math.nan
    effects = ways[is_felt] / strengths[is_felt, None] / lengths
    covariance = variance * effects.T @ effects
    errors = np.where(is_loose, math.nan, np.sqrt(covariance.diagonal()))
    is_lopsided, is_wider = np.zeros_like(is_loose), np.zeros_like(is_loose)
    if is_checked and found.cost > misfit.exact_cost:
        for index in np.flatnonzero(errors > 0).tolist():
            way = covariance[index] / errors[index]
            is_lopsided[index] = not _rises_as_it_should(misfit, found, index, way, variance)
        errors[is_lopsided] = math.nan
        if (variances := _variances_by_quantity(misfit, found)) is not None:
            own = np.sqrt(variances @ (shapes[:, is_felt] @ effects) ** 2 * len(slopes) / spare)
            errors = np.where(np.isnan(errors), math.nan, own)
        if spare >= _ENOUGH:
            by_points = _errors_by_points(shapes[:, is_felt], effects, found.misses, variance)
            errors = np.where(is_wider := by_points > _AGREE * errors, by_points, errors)
    return Uncertainty(errors, is_idle, is_loose & ~is_idle, is_lopsided, bool(is_wider.any()), spare > 0)


def _errors_by_points(shapes: Array, effects: Array, misses: Array, variance: float) -> Array:
    """The sandwich estimate, in which each point has the scatter of its own residual.

    Zero where it rests on so few points that chance would explain its size.
    """
    weights = (shapes @ effects) ** 2
    squares = misses**2 / np.maximum(1 - (shapes**2).sum(axis=1), _LEAST_FREEDOM)
    ratios = squares @ weights / weights.sum(axis=0) / variance
    counts = weights.sum(axis=0) ** 2 / (weights**2).sum(axis=0)
    return np.where(chdtrc(counts, counts * ratios) < _BY_CHANCE, np.sqrt(squares @ weights), 0.0)
