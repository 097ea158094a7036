"""The values of quantities at the current time, as text."""

from collections.abc import Sequence
from functools import lru_cache

from odegui.model.runtime.track import Track
from odegui.ui.widgets.numbers import reading, size_of

_ZEROS = str.maketrans("123456789", "0" * 9)


@lru_cache(maxsize=4)
def values_at(track: Track, t: float) -> dict[str, float]:
    """Computed once a frame, however many widgets ask."""
    held = min(max(t, track.t_start), track.t_end)
    return {name: float(values[0]) for name, values in track.sample([held]).items()}


class Readings:
    def __init__(self, track: Track, names: Sequence[str]) -> None:
        self._track = track
        self._shown = [(name, size_of(track.curves[name]), track.model.quantities[name].unit) for name in names]
        self._signs = [bool((track.curves[name] < -1e-4 * size).any()) for name, size, _ in self._shown]

    def widest(self) -> list[str]:
        sizes = [(size, "−" * signed, unit) for (_, size, unit), signed in zip(self._shown, self._signs, strict=True)]
        return [
            f"{sign}{reading(size, size).translate(_ZEROS) if 1e-3 <= size < 1e6 else '0.00e−00'} {unit}".strip()
            for size, sign, unit in sizes
        ]

    def texts(self, t: float) -> list[str]:
        values = values_at(self._track, t)
        return [f"{reading(values[name], size)} {unit}".strip() for name, size, unit in self._shown]
