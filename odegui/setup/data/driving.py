"""Columns that drive inputs."""

from functools import lru_cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.interpolate import PchipInterpolator

from odegui.arrays import Array
from odegui.model.model import Model
from odegui.model.symbolic.signals import Signal, column_of
from odegui.setup.data.matching import Series, matched_in

_SUDDEN, _CALM_ROWS = 10.0, 4
"""A bend is sudden if it is so many times sharper than any in so many rows before it, where the steps may be long."""
_ROUNDINGS = 1e-14


def _sudden_times(series: Series) -> Array:
    """The rows at and after each sudden bend."""
    lengths = np.diff(series.t)
    bends = np.abs(np.diff(np.diff(series.values) / lengths, prepend=0.0))
    calm = sliding_window_view(np.pad(bends[:-1], (_CALM_ROWS, 0)), _CALM_ROWS).max(axis=1)
    noise = _ROUNDINGS * np.abs(series.values).max() / lengths
    [rows] = np.nonzero(bends > _SUDDEN * calm + noise)
    times: Array = series.t[np.union1d(rows, rows + 1)]
    return times


def _through(series: Series, shift: float) -> Signal:
    """Smooth, but never beyond two neighbouring points. Outside the table it keeps the first or the last value."""
    pieces = PchipInterpolator(series.t, series.values).c
    before, after = ([[0.0], [0.0], [0.0], [value]] for value in series.values[[0, -1]])
    starts = np.concatenate([[2 * series.t[0] - series.t[-1]], series.t]) + shift
    return Signal(starts, np.hstack([before, pieces, after]), (_sudden_times(series) + shift).tolist())


@lru_cache(maxsize=4)
def driving_signals(model: Model, shift: float) -> dict[str, Signal]:
    matched = matched_in(model)
    return {column_of(each.name): _through(each, shift) for each in matched.driving} if matched else {}
