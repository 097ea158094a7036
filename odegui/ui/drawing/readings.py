"""The value of a quantity at the current time, as text."""

from copy import copy
from functools import lru_cache

import numpy as np

from odegui.model.runtime.track import Track
from odegui.numbers import own_reading, reading, size_of

_ZEROS = str.maketrans("123456789", "0" * 9)
_WIDEST = "0.00e−00"
_NOISE = 1e-8
"""Below this share of what a quantity has been so far, it shows only the solver's error, and is read as zero."""
_TINY, _OFTEN = 1e-3, 0.2
"""A quantity that needs a power of ten at more than this share of its points gets the room for one."""


@lru_cache(maxsize=4)
def values_at(track: Track, t: float) -> dict[str, float]:
    """Computed once a frame, however many widgets ask."""
    held = min(max(t, track.t_start), track.t_end)
    return {name: float(values[0]) for name, values in track.sample([held]).items()}


class Readout:
    def __init__(self, track: Track, name: str, is_brief: bool = False) -> None:
        """A brief one has three digits, and leaves its unit to the graph's heading."""
        self._track, self.name, self._is_brief, self._digits = track, name, is_brief, 3 if is_brief else 4
        self._quantity, curve = track.model.quantities[name], track.shown_curve(name)
        self._size = size = size_of(curve)
        sign = "−" if (curve < -1e-4 * size).any() else ""
        self._so_far = np.fmax.accumulate(np.where(np.isfinite(curve), np.abs(curve), 0))
        is_tiny = (np.abs(curve) < _TINY * min(size, 1)) & (np.abs(curve) > _NOISE * self._so_far)
        least = "0.00e−0" if is_tiny.mean() > _OFTEN else "0.000"
        usual = max(reading(size, size, self._digits).translate(_ZEROS), least, key=len)
        digits = usual if 1e-3 <= size < 1e6 else _WIDEST
        self._room = len(digits)
        self.widest = self._with_unit(sign + digits)
        """A text that is as wide as this reading ever gets."""

    def _with_unit(self, number: str) -> str:
        quantity = self._quantity
        if quantity.degrees:
            return number + quantity.shown_unit
        return number if self._is_brief else f"{number} {quantity.unit}".strip()

    def for_logarithms(self) -> "Readout":
        """On such an axis no value is too small to be told from zero."""
        fine = copy(self)
        fine._so_far, fine._room, fine.widest = np.zeros(1), len(_WIDEST), self._with_unit(_WIDEST)
        return fine

    def text(self, t: float) -> str:
        value = values_at(self._track, t)[self.name] * self._quantity.factor
        so_far = self._so_far.take(self._track.plot_times.searchsorted(t, "right"), mode="clip")
        value = 0.0 if abs(value) < _NOISE * so_far else value
        return self._with_unit(own_reading(value, self._size, self._room, self._digits))
