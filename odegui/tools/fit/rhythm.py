"""The frequencies in points that may be few, and unevenly spaced."""

import math

import numpy as np

from odegui.arrays import Array

_FINENESS = 6
"""The frequencies that are tried across the width of one peak."""
MOST_UNEVEN = 400
"""More points than this are first spaced evenly, which is far quicker."""
_BEYOND_EVEN = 4
"""Uneven points can show frequencies up to about so many times those that as many even ones can."""
_MOST_EVEN = 2**15


def highest_frequency(t: Array) -> float:
    """In radians per unit of time. Above it, the points of a swing are also those of a slower one."""
    gaps = np.diff(np.unique(t))
    return math.pi / max(np.quantile(gaps, 0.1), gaps.mean() / _BEYOND_EVEN) if len(gaps) else math.inf


def spectrum(t: Array, values: Array) -> tuple[Array, Array]:
    """Frequencies, and the share of the values' variance that a sine of each explains."""
    t, values = t - t[0], (values - values.mean()) / (values.std() or 1)
    if len(t) > MOST_UNEVEN:
        even = np.linspace(0, t[-1], count := min(len(t), _MOST_EVEN))
        sizes = np.abs(np.fft.rfft(np.interp(even, t, values), _FINENESS * count))
        return 2 * math.pi * np.fft.rfftfreq(_FINENESS * count, even[1]), 2 * (sizes / count) ** 2
    step = 2 * math.pi / t[-1] / _FINENESS
    frequencies = np.arange(step, max(highest_frequency(t), 2 * step), step)
    return frequencies, _explained_by_sines(np.outer(frequencies, t), values)


def _explained_by_sines(phases: Array, values: Array) -> Array:
    """Lomb's periodogram, with a free mean. SciPy's takes longer to load than most fits take."""
    waves = np.stack([np.cos(phases), np.sin(phases)], axis=1)
    waves -= waves.mean(axis=2, keepdims=True)
    overlaps = waves @ values
    sizes = np.linalg.pinv(waves @ waves.mT, hermitian=True, rtol=1e-9) @ overlaps[..., None]
    shares: Array = (overlaps * sizes[..., 0]).sum(axis=1) / len(values)
    return shares


def without_drift(t: Array, values: Array) -> Array:
    """Less the straight line that fits them best."""
    t, values = t - t.mean(), values - values.mean()
    level: Array = values - t * (t @ values) / (t @ t or 1)
    return level


def peaks(t: Array, values: Array, count: int) -> list[float]:
    """The frequencies of the highest, once any slow drift is taken away."""
    if len(np.unique(t)) < 5:
        return []
    frequencies, shares = spectrum(t, without_drift(t, values))
    tops = np.flatnonzero((shares[1:-1] > shares[:-2]) & (shares[1:-1] >= shares[2:])) + 1
    return [frequencies.item(index) for index in tops[np.argsort(-shares[tops])][:count]]
