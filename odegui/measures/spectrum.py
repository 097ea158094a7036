"""How strongly each frequency is present in a quantity."""

import math
from dataclasses import dataclass

import numpy as np
from scipy.fft import rfft

from odegui.arrays import Array
from odegui.measures.waveform import NoResult, Waveform
from odegui.model.runtime.fine_times import TooFast
from odegui.problem import tr

_LEAST_CELLS, _MOST_CELLS, _PADDING = 2048, 1 << 21, 8
_MOST_PADDED = 1 << 22
"""Of so many cells, a peak is narrow enough without much padding."""
MOST_PEAKS, _LEAST_PEAK = 6, 0.004
"""The second is a share of the highest. The side lobes of Blackman's window stay below a third of it."""
_LOBE = 3
"""A peak of Blackman's window spreads so many times 1/T to each side, where T is the time that it covers."""
_LEAST_CYCLES, _FALLEN = 2, 0.8
"""Taking the mean off cuts a notch, whose rim looks like a peak. A true peak has so many cycles, and one that near the
notch has fallen to this share of its height in half a lobe."""
_EQUAL = 1e-3
"""Of peaks whose heights differ by less than this share, as the harmonics of a narrow pulse do, the lowest is first."""
_AGREEMENT = 0.01
"""With half the samples, a peak may change by this share of the highest."""
_GAUSS = 0.5 + np.array([-0.5, 0.5]) / math.sqrt(3)


@dataclass(frozen=True, eq=False)
class Spectrum:
    """A steady sine shows as a peak as high as its amplitude."""

    frequencies: Array
    """In cycles for each unit of time."""
    amplitudes: Array
    peaks: list[tuple[float, float]]
    """The frequency and the amplitude of each, the highest first."""
    highest: float
    """The frequency above which there is nothing worth showing."""


def spectrum_of(waveform: Waveform, factor: float = 1.0) -> Spectrum:
    """Of the quantity times `factor`, without its mean. Raises TooFast unless half the samples give the same peaks."""
    waveform = waveform.magnified()
    span, (times, values) = waveform.until - waveform.since, waveform.samples
    count = 1 << (min(max(len(times), _LEAST_CELLS), _MOST_CELLS) - 1).bit_length()
    swings = len(waveform.turns) > 2 and not waveform.is_flat(values)
    while count <= _MOST_CELLS:
        means = factor * _cell_means(waveform, count)
        spectrum = _of_cells(means, span, swings, waveform.noise)
        rough = _of_cells((means[::2] + means[1::2]) / 2, span, swings, waveform.noise)
        if _confirms(rough, spectrum) and _confirms(spectrum, rough):
            return spectrum
        count *= 2
    raise TooFast


def frequency_of(waveform: Waveform) -> float:
    """That of the highest peak."""
    waveform.require_values()
    waveform = waveform.magnified()
    if waveform.is_flat(waveform.samples[1]):
        raise NoResult(tr("{name} does not swing.", name=waveform.symbol))
    if not (peaks := spectrum_of(waveform).peaks):
        raise NoResult(tr("{name} swings too few times for its spectrum to have a peak.", name=waveform.symbol))
    return peaks[0][0]


def _cell_means(waveform: Waveform, count: int) -> Array:
    """Over equal cells. Unlike plain samples, they hold every pulse, and weaken what is too fast for them."""
    edges = np.linspace(waveform.since, waveform.until, count + 1)
    times = np.union1d(edges, waveform.samples[0])
    lengths = np.diff(times)
    with np.errstate(all="ignore"):
        areas = waveform.at(times[:-1, None] + lengths[:, None] * _GAUSS).mean(axis=1) * lengths
        means: Array = np.add.reduceat(areas, times.searchsorted(edges[:-1])) / np.diff(edges)
    return means


def _of_cells(means: Array, span: float, swings: bool, noise: float) -> Spectrum:
    """What has no value counts as the mean. A peak below the share `noise` of the mean is the solver's error."""
    count, padding = len(means), min(_PADDING, max(_MOST_PADDED // len(means), 4))
    window, has_value = np.blackman(2 * count + 1)[1::2], np.abs(means) < 1e150
    mean = np.average(means[has_value], weights=window[has_value]) if has_value.any() else 0.0
    amplitudes = 2 * np.abs(rfft(np.where(has_value, means - mean, 0.0) * window, padding * count)) / window.sum()
    cycles = np.arange(len(amplitudes)) / padding
    amplitudes /= np.sinc(cycles / count)  # This undoes the averaging over a cell.
    least = max(_LEAST_PEAK * amplitudes.max(), noise * abs(mean), 1e-300)
    top = np.flatnonzero(amplitudes > least).max(initial=0) / padding + 2 * _LOBE
    peaks = [(place / span, height) for place, height in _peaks(amplitudes, least, padding)] if swings else []
    return Spectrum(cycles / span, amplitudes, peaks, float(top / span))


def _confirms(other: Spectrum, spectrum: Spectrum) -> bool:
    """Whether the other has the same height at each peak of this spectrum."""
    if not spectrum.peaks:
        return True
    frequencies = np.array(spectrum.peaks)[:, 0]
    own, theirs = (np.interp(frequencies, it.frequencies, it.amplitudes, right=0) for it in (spectrum, other))
    return bool((np.abs(own - theirs) <= np.minimum(_AGREEMENT * own.max(), own / 10)).all())


def _peaks(amplitudes: Array, least: float, padding: int) -> list[tuple[float, float]]:
    """In cycles, each placed by a parabola through three points. One counts if none higher lies within its width."""
    inner, reach = amplitudes[1:-1], _LOBE * padding
    tops = 1 + np.flatnonzero((inner > amplitudes[:-2]) & (inner >= amplitudes[2:]) & (inner > least))
    has_fallen = amplitudes.take(tops + reach // 2, mode="clip") < _FALLEN * amplitudes[tops]
    tops = tops[(tops >= _LEAST_CYCLES * padding) & (has_fallen | (tops > 2 * reach))]
    before, own, after = np.log(amplitudes[tops + np.array([[-1], [0], [1]])].clip(1e-300))
    shifts = (before - after) / (2 * (before - 2 * own + after)).clip(max=-1e-300)
    heights, peaks = np.exp(own - (before - after) * shifts / 4), []
    waiting = heights.copy()
    for _ in range(min(len(tops), 20 * MOST_PEAKS)):
        best = int((waiting >= (1 - _EQUAL) * waiting.max()).argmax())
        index, waiting[best] = int(tops[best]), 0
        if amplitudes[index] >= amplitudes[max(index - reach, 0) : index + reach].max():
            peaks.append((float(index + shifts[best]) / padding, float(heights[best])))
        if len(peaks) == MOST_PEAKS:
            break
    return peaks
