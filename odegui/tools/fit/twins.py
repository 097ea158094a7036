"""Other values that give the very same curve, as the two rates of a swallowed drug do when they change places."""

import math
from collections.abc import Iterator
from itertools import combinations

import numpy as np

from odegui.arrays import Array, Mask
from odegui.numbers import rms
from odegui.tools.fit.misfit import Misfit, Valley

_CURVE_POINTS = 997
_FACTORS = (10, 0.1, 2, 0.5)
"""Each value is held at these multiples of itself, to lead the others into another valley."""
_LEAST_EFFORT = 1000
"""The look for a twin may take so many batches of steps, or as many as the fit before it."""
_PROMISING = 1.5
"""A rough search is finished only if its cost is within this factor of the best."""
_FAR, _DISTINCT = 5, 1e-3
"""Two values differ if they are so many standard errors apart, and this share of their size, which rounding is not."""


def differ(found: Valley, x: Array, errors: Array) -> Mask:
    """Those values that have a standard error, and lie far outside it."""
    is_other: Mask = np.abs(x - found.x) > _FAR * errors
    return is_other


def has_its_curve(misfit: Misfit, found: Valley, x: Array) -> bool:
    """Also between the points."""
    times = np.linspace(*misfit.span, _CURVE_POINTS)
    first, second = misfit.curves(found.x, times), misfit.curves(x, times)
    noise = math.sqrt((found.cost + misfit.exact_cost) / misfit.count)
    return first is not None and second is not None and rms(first - second) < noise


def _is_a_sign_or_a_turn(misfit: Misfit, found: Valley, x: Array, differs: Mask) -> bool:
    """As with w and −w, or a phase and the same a turn later, which gives the curve again after another turn."""
    if (differs & np.isclose(x, -found.x, rtol=_DISTINCT, atol=0)).any():
        return True
    mirrored = np.where(differs, -found.x, found.x)
    return any(
        has_its_curve(misfit, found, base) and has_its_curve(misfit, found, 2 * x - base)
        for base in (found.x, mirrored)
    )


def _leads(misfit: Misfit, x: Array) -> Iterator[Valley]:
    """Two values change places, or one is moved far, and the others follow."""
    indices = range(len(x))
    swaps = [{one: x[other], other: x[one]} for one, other in combinations(indices, 2)]
    for held in [*swaps, *({index: factor * x[index]} for factor in _FACTORS for index in indices)]:
        if lead := misfit.least_holding(np.array([held.get(index, x[index]) for index in indices]), list(held)):
            yield lead


def _as_deep(misfit: Misfit, found: Valley) -> Iterator[Valley]:
    effort, leads = misfit.effort, _leads(misfit, found.x)
    limit = effort.spent + max(_LEAST_EFFORT, effort.spent)
    while effort.spent <= limit:
        valley = None
        with effort.until(limit):
            if (lead := next(leads, None)) is None:
                return
            valley = misfit.least(lead.x, roughly=True)
        if valley and valley.cost <= _PROMISING * found.cost + misfit.exact_cost:
            yield valley


def twin_of(misfit: Misfit, found: Valley, errors: Array, known: list[Valley]) -> tuple[Array, Mask] | None:
    """Its values, and which of them differ. `known` are valleys that the search has passed."""
    errors = np.maximum(errors, _DISTINCT / _FAR * np.abs(found.x))
    with misfit.effort.impatiently():
        for rough in (each for valleys in (known, _as_deep(misfit, found)) for each in valleys):
            if not differ(found, rough.x, errors).any() or not has_its_curve(misfit, found, rough.x):
                continue
            twin = misfit.least(rough.x) or rough
            differs = differ(found, twin.x, errors)
            is_apart = differs.any() and not has_its_curve(misfit, found, (found.x + twin.x) / 2)
            is_as_good = twin.cost <= found.cost + misfit.margin(found.cost)
            if is_apart and is_as_good and not _is_a_sign_or_a_turn(misfit, found, twin.x, differs):
                return twin.x, ~np.isclose(twin.x, found.x, rtol=_DISTINCT, atol=0)
    return None
