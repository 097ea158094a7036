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
        self._track, self.name = track, name
        self._quantity, curve = track.model.quantities[name], track.shown_curve(name)
        self._size = size = size_of(curve)
        sign = "−" if (curve < -1e-4 * size).any() else ""
        digits = reading(size, size).translate(_ZEROS) if 1e-3 <= size < 1e6 else "0.00e−00"
        self.widest = self._with_unit(sign + digits)
        """A text that is as wide as this reading ever gets."""

    def _with_unit(self, number: str) -> str:
        quantity = self._quantity
        return number + quantity.shown_unit if quantity.degrees else f"{number} {quantity.unit}".strip()

    def text(self, t: float) -> str:
        return self._with_unit(reading(values_at(self._track, t)[self.name] * self._quantity.factor, self._size))
