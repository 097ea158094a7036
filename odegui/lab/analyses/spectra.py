"""The spectra of the graphs that are set to show one: how strongly each frequency is present in a quantity."""

import math
from dataclasses import dataclass

import numpy as np
from scipy.fft import rfft

from odegui.lab.analyses.analysis import Analysis, Situation
from odegui.lab.view_state import TIME_AXIS, ViewState
from odegui.model.format.schema import Range
from odegui.model.model import Model
from odegui.model.runtime.track import Run, Track
from odegui.progress import Report
from odegui.solve.system import Array

_LEAST_SAMPLES, _MOST_SAMPLES, _SAMPLES_IN_A_STEP, _PADDING = 2048, 1 << 17, 4, 8
MOST_PEAKS, _LEAST_PEAK = 6, 0.004
"""The second is a share of the highest. The side lobes of Blackman's window stay below a third of it."""
_LOBE = 3
"""A peak of Blackman's window spreads so many times 1/T to each side, where T is the time that it covers."""


@dataclass(frozen=True, eq=False)
class Spectrum:
    """A steady sine shows as a peak as high as its amplitude, in the unit that the window shows."""

    frequencies: Array
    """In cycles for each unit of time."""
    amplitudes: Array
    peaks: list[tuple[float, float]]
    """The frequency and the amplitude of each, the highest first."""
    highest: float
    """The frequency above which there is nothing worth showing."""


def spectrum_of(track: Track, name: str, span: Range) -> Spectrum:
    """The mean is taken off first. What has no value counts as the mean."""
    (first, last), ends = span, track.motion.ends
    wanted = _SAMPLES_IN_A_STEP * int(ends.searchsorted(last) - ends.searchsorted(first))
    count = 1 << (min(max(wanted, _LEAST_SAMPLES), _MOST_SAMPLES) - 1).bit_length()
    values, window = track.shown_points((name,), np.linspace(first, last, count))[0], np.blackman(count)
    has_value = np.abs(values) < 1e150
    mean = np.average(values[has_value], weights=window[has_value] + 1e-300) if has_value.any() else 0.0
    amplitudes = 2 * np.abs(rfft(np.where(has_value, values - mean, 0.0) * window, _PADDING * count)) / window.sum()
    spacing = (count - 1) / (_PADDING * count * (last - first))
    least = max(_LEAST_PEAK * amplitudes.max(), 1e-7 * abs(mean), 1e-300)  # A constant has only the solver's error.
    top = np.flatnonzero(amplitudes > least).max(initial=0) + 2 * _LOBE * _PADDING
    peaks = [(place * spacing, height) for place, height in _peaks(amplitudes, least)]
    return Spectrum(np.arange(len(amplitudes), dtype=float) * spacing, amplitudes, peaks, float(top * spacing))


def _peaks(amplitudes: Array, least: float) -> list[tuple[float, float]]:
    """Each is placed by a parabola through three points. A peak counts if none higher lies within its own width."""
    inner, reach, peaks = amplitudes[1:-1], _LOBE * _PADDING, []
    tops = 1 + np.flatnonzero((inner > amplitudes[:-2]) & (inner >= amplitudes[2:]) & (inner > least))
    for index in tops[np.argsort(-amplitudes[tops])][: 20 * MOST_PEAKS].tolist():
        if amplitudes[index] >= amplitudes[max(index - reach, 0) : index + reach].max():
            before, own, after = (math.log(max(each, 1e-300)) for each in amplitudes[index - 1 : index + 2])
            shift = (before - after) / (2 * (before - 2 * own + after))
            peaks.append((index + shift, math.exp(own - (before - after) * shift / 4)))
    return peaks[:MOST_PEAKS]


def spectrum_graphs(view: ViewState, model: Model) -> dict[int, tuple[str, ...]]:
    """The quantities of each graph that shows a spectrum, by its index. The view state counts them from 1."""
    chosen: tuple[int, ...] = view.choice("graphs", "spectra", ())
    graphs = enumerate(view.graphs_in(model)) if chosen else ()
    return {index: names for index, names in graphs if names and index + 1 in chosen}


@dataclass(frozen=True, eq=False)
class Spectra:
    span: Range
    by_name: dict[str, Spectrum]


class GraphSpectra(Analysis[tuple[Run, tuple[str, ...], Range], Spectra]):
    """They are taken over the time that the graphs are zoomed to, which is how a transient is left out."""

    follows_drags = True

    def is_wanted(self, situation: Situation) -> bool:
        run = situation.solved.run
        return run.t_end > run.t_start and bool(spectrum_graphs(situation.view, run.model))

    def question(self, situation: Situation) -> tuple[Run, tuple[str, ...], Range]:
        run = situation.solved.run
        first, last = situation.view.plot(TIME_AXIS).x or (run.t_start, run.t_end)
        first, last = max(first, run.t_start), min(last, run.t_end)
        names = tuple(name for graph in spectrum_graphs(situation.view, run.model).values() for name in graph)
        return run, names, (first, last) if first < last else (run.t_start, run.t_end)

    def work(self, question: tuple[Run, tuple[str, ...], Range], earlier: Spectra | None, report: Report) -> Spectra:
        run, names, span = question
        spectra = {}
        for done, name in enumerate(names):
            report(done / len(names))
            spectra[name] = spectrum_of(run, name, span)
        return Spectra(span, spectra)


SPECTRA = GraphSpectra()
