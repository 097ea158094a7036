"""Other values to start a fit from, when the nearest minimum is not good enough."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from odegui.arrays import Array
from odegui.tools.fit.misfit import Misfit, Valley
from odegui.tools.fit.rhythm import peaks

_SHARES = (1 / 16, 1 / 8, 1 / 4, 1 / 2)
_CURVE_POINTS = 4096
_NUDGE, _LEAST_POWER, _TUNING_STEPS, _IN_TUNE = 1.3, 0.1, 6, 2e-3
"""A value tunes the curve if a nudge changes the frequency by this power of it at least."""
_LARGEST_STEP = math.log(100)
_MOST_TUNERS = 3
NEAR_FACTORS, FAR_FACTORS = 2 ** np.linspace(-1.2, 1.2, 25), 10 ** np.linspace(-3, 3, 13)
"""Those that are tried on one value at a time. The middle one of each is 1."""
_DECADES, _SCATTERED = 1, 64


def little_by_little(misfit: Misfit, x: Array) -> Array:
    """A swing or a bounce that is out of step traps a fit. It is caught early in the run, and followed from there."""
    first, last = misfit.span
    for share in _SHARES:
        counts = [each.t.searchsorted(first + share * (last - first)) for each in misfit.series]
        if sum(counts) > 3 * len(x):
            early = [replace(it, t=it.t[:n], values=it.values[:n]) for it, n in zip(misfit.series, counts, strict=True)]
            part = Misfit(misfit.setup, misfit.names, [each for each in early if len(each.t)], misfit.effort)
            x = found.x if (found := part.least(x, roughly=True)) else x
    return x


def _widest(misfit: Misfit) -> int:
    """The index of the quantity that counts most."""
    return int(np.argmax([each.values.var() * len(each.t) for each in misfit.series]))


def frequency_at(misfit: Misfit, x: Array) -> float:
    """That of the curve's strongest swing. NaN if it has none."""
    times = np.linspace(*misfit.span, max(_CURVE_POINTS, min(4 * misfit.count, 8 * _CURVE_POINTS)))
    curves = misfit.curves(x, times) if (x >= misfit.lowest).all() else None
    return next(iter([] if curves is None else peaks(times, curves[_widest(misfit)], 1)), math.nan)


def _scaled(x: Array, index: int, factor: float) -> Array:
    return np.where(np.arange(len(x)) == index, x * factor, x)


def _tuned(misfit: Misfit, x: Array, index: int, power: float, wanted: float) -> Array:
    for _ in range(_TUNING_STEPS):
        if not abs(off := math.log(wanted / frequency_at(misfit, x))) > _IN_TUNE:
            break
        x = _scaled(x, index, math.exp(np.clip(off / power, -_LARGEST_STEP, _LARGEST_STEP)))
    return x


def in_tune(misfit: Misfit, x: Array, count: int) -> Iterator[Array]:
    """With one value changed, so that the curve swings at one of the `count` strongest frequencies of the data."""
    series, own = misfit.series[_widest(misfit)], frequency_at(misfit, x)
    nudged = [frequency_at(misfit, _scaled(x, index, _NUDGE)) for index in range(len(x))]
    powers = np.nan_to_num(np.log(np.array(nudged) / own) / math.log(_NUDGE))
    tuners = [index for index in np.argsort(-np.abs(powers)).tolist() if abs(powers[index]) > _LEAST_POWER]
    for wanted in peaks(series.t, series.values, count):
        for index in tuners[:_MOST_TUNERS]:
            yield _tuned(misfit, x, index, powers[index], wanted)


def along_each(misfit: Misfit, found: Valley, factors: Array, count: int) -> list[Array]:
    """The deepest other dips in the cost, as each value is changed alone."""
    dips = []
    for index in range(len(found.x)):
        tried = [_scaled(found.x, index, factor) for factor in factors]
        costs = np.array([math.inf, *map(misfit.cost, tried), math.inf])
        is_a_dip = (costs[1:-1] < costs[:-2]) & (costs[1:-1] <= costs[2:]) & ~np.isclose(factors, 1)
        dips += [(costs[place + 1], tried[place]) for place in np.flatnonzero(is_a_dip)]
    return [x for _, x in sorted(dips, key=lambda dip: dip[0])[:count]]


def ladder(misfit: Misfit) -> Iterator[Array]:
    """Far from the start, where a curve that was too slow or too damped to swing may do so."""
    for factor in (10, 0.1, 1e3, 1e-3):
        for index in range(len(misfit.start)):
            yield _scaled(misfit.start, index, factor)


def scattered(misfit: Misfit, count: int) -> list[Array]:
    """The best of many sets in which all values differ from the start."""
    from scipy.stats import qmc  # It is slow to load, and few fits need it.

    places = qmc.Sobol(len(misfit.start), rng=0).random(_SCATTERED)
    tried = misfit.start * 10 ** (_DECADES * (2 * places - 1))
    return sorted(tried, key=misfit.cost)[:count]
