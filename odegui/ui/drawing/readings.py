"""The value of a quantity at the current time, as text."""

from functools import lru_cache

from odegui.model.runtime.track import Track
from odegui.numbers import reading, size_of

_ZEROS = str.maketrans("123456789", "0" * 9)


@lru_cache(maxsize=4)
def values_at(track: Track, t: float) -> dict[str, float]:
    """Computed once a frame, however many widgets ask."""
    held = min(max(t, track.t_start), track.t_end)
    return {name: float(values[0]) for name, values in track.sample([held]).items()}


class Readout:
    def __init__(self, track: Track, name: str) -> None:
        self._track, self._name = track, name
        self._size = size = size_of(track.curves[name])
        self._unit = track.model.quantities[name].unit
        sign = "−" if (track.curves[name] < -1e-4 * size).any() else ""
        digits = reading(size, size).translate(_ZEROS) if 1e-3 <= size < 1e6 else "0.00e−00"
        self.widest = f"{sign}{digits} {self._unit}".strip()
        """A text that is as wide as this reading ever gets."""

    def text(self, t: float) -> str:
        return f"{reading(values_at(self._track, t)[self._name], self._size)} {self._unit}".strip()
