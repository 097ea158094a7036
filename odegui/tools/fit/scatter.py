"""Whether the residuals are as small as the data's own scatter, which is the part of them that nothing predicts."""

from collections.abc import Iterator
from enum import IntEnum

import numpy as np
from scipy.special import betainc

from odegui.arrays import Array
from odegui.setup.data.matching import Series
from odegui.tools.fit.misfit import Misfit, Valley
from odegui.tools.fit.rhythm import MOST_UNEVEN, spectrum
from odegui.tools.fit.starts import frequency_at

_BY_CHANCE = 3e-4
"""Noise shows each kind of pattern so seldom."""
_LEAST_PATTERN = 0.25
"""The share of the residuals' variance that a pattern must explain, to matter for the uncertainties."""
_GROSS_PATTERN, _VISIBLE = 0.75, 0.05**2
"""A curve misses if its residuals are twice the scatter, and a twentieth of the data's spread, which the eye sees."""
_LARGE = 0.1
"""It also misses if its residuals have any pattern, and hold this share of the data's variance."""
_WORSE_THAN_LEVEL = 12
"""And if it is worse than a level line by more variances of one point than chance gives."""
_SWING_BY_CHANCE, _TWO_SWINGS = 0.003, 4 * np.pi
_DEGREES, _MOST_NEIGHBOURS = (2, 3, 6), 4
_ALIKE = 1e-4
"""Shapes that differ by less than this share count as one."""


class ScatterVerdict(IntEnum):
    NOISE = 0
    PATTERN = 1
    """The curve follows the points, but the model lacks something small."""
    MISSES = 2


def _explained(by: Array, misses: Array) -> tuple[float, int]:
    """The share of the variance that these columns explain, and how many of them are independent."""
    by = by / np.maximum(np.linalg.norm(by, axis=0), np.finfo(float).tiny)
    sizes, _, rank, _ = np.linalg.lstsq(by, misses, rcond=_ALIKE)
    left = misses - by @ sizes
    return float(1 - left @ left / (misses @ misses)), int(rank)


def _predictions(t: Array, misses: Array, slopes: Array, spare: int) -> Iterator[tuple[float, int, int, int]]:
    """By a smooth curve, by the points before, and by a sine.

    For each: the share of the variance that it explains, its terms, the freedoms that remain, and how many were tried.
    """
    places = 2 * (t - t[0]) / (t[-1] - t[0]) - 1
    fitted, _ = _explained(slopes, misses)  # Other quantities may have drawn the curve away from this one.
    for degree in _DEGREES:
        share, rank = _explained(np.hstack([slopes, np.polynomial.legendre.legvander(places, degree)]), misses)
        yield share - fitted, spare - (len(t) - rank), len(t) - rank, 1
    for terms in {1, max(1, min(_MOST_NEIGHBOURS, spare // 6))}:
        runs = np.lib.stride_tricks.sliding_window_view(misses, terms + 1)
        share = _explained(runs[:, :-1], runs[:, -1])[0] * float(runs[:, -1] @ runs[:, -1] / (misses @ misses))
        yield share, terms, spare - 2 * terms, 1
    if len(t) <= MOST_UNEVEN:
        _, shares = spectrum(t, misses)
        yield float(shares.max() * misses.var() / np.mean(misses**2)), 2, spare - 3, len(shares) // 2


def _pattern(t: Array, misses: Array, slopes: Array) -> float:
    """The share of the residuals' variance that is surely no noise."""
    if (spare := len(t) - _explained(slopes, misses)[1]) < 4 or t[0] == t[-1]:
        return 0.0
    sure = (
        share
        for share, terms, left, tries in _predictions(t, misses, slopes, spare)
        if min(terms, left) > 0 and tries * betainc(left / 2, terms / 2, np.clip(1 - share, 0, 1)) < _BY_CHANCE
    )
    return max(sure, default=0.0)


def _verdict(series: Series, misses: Array, slopes: Array, exact: float) -> ScatterVerdict:
    count, variance, miss = len(misses), series.values.var(), np.mean(misses**2)
    if miss <= exact:
        return ScatterVerdict.NOISE
    pattern = _pattern(series.t, misses, slopes)
    if (
        (count > 2 and miss > variance * (1 + _WORSE_THAN_LEVEL / (count - 1)))
        or (pattern > _GROSS_PATTERN and miss > _VISIBLE * variance)
        or (pattern > _LEAST_PATTERN and miss > _LARGE * variance)
    ):
        return ScatterVerdict.MISSES
    return ScatterVerdict.PATTERN if pattern > _LEAST_PATTERN else ScatterVerdict.NOISE


def verdict_on(misfit: Misfit, found: Valley) -> ScatterVerdict:
    """The worst of those on each quantity."""
    slopes, exact = misfit.slopes(found.x, found.misses), misfit.exact_cost / misfit.count
    parts = zip(misfit.series, misfit.by_series(found.misses), misfit.by_series(slopes), strict=True)
    return max(_verdict(*each, exact) for each in parts)


def may_be_chance(misfit: Misfit, found: Valley) -> bool:
    """Whether the curve swings, and fits no better than one of all the frequencies would fit mere noise."""
    first, last = misfit.span
    total, spare = sum(each.values.var() * len(each.t) for each in misfit.series), misfit.count - len(found.x)
    if not spare or found.cost <= misfit.exact_cost or found.cost < _LARGE * total:
        return False
    chance = misfit.count * betainc(spare / 2, len(found.x) / 2, min(found.cost / (total or found.cost), 1))
    return bool(chance > _SWING_BY_CHANCE and frequency_at(misfit, found.x) * (last - first) > _TWO_SWINGS)
