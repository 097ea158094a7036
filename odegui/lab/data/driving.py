"""Columns that drive inputs."""

from functools import lru_cache

import numpy as np
from scipy.interpolate import PchipInterpolator

from odegui.lab.data.matching import Series, matched_in
from odegui.model.model import Model
from odegui.model.symbolic.signals import Signal, column_of


def _through(series: Series, shift: float) -> Signal:
    """Smooth, but never beyond two neighbouring points. Outside the table it keeps the first or the last value."""
    pieces = PchipInterpolator(series.t, series.values).c
    before, after = ([[0.0], [0.0], [0.0], [value]] for value in series.values[[0, -1]])
    starts = np.concatenate([[2 * series.t[0] - series.t[-1]], series.t]) + shift
    return Signal(starts, np.hstack([before, pieces, after]))


@lru_cache(maxsize=4)
def driving_signals(model: Model, shift: float) -> dict[str, Signal]:
    matched = matched_in(model)
    return {column_of(each.name): _through(each, shift) for each in matched.driving} if matched else {}
