"""The values of a model's bars, and the range that a whole run gives them."""

from collections.abc import Sequence

import numpy as np

from odegui.model.runtime.track import Track
from odegui.numbers import size_of
from odegui.scene.vectors import scale_times
from odegui.solve.system import Array


class Bars:
    """Quantities that add up."""

    def __init__(self, track: Track) -> None:
        self._track = track
        values = self._values(scale_times(track))
        every = np.vstack([values, values.sum(axis=0)])
        self.low, self.high = -size_of(every.clip(max=0)), size_of(every.clip(min=0))
        """The range that holds zero, every part and their total."""

    def _values(self, times: Array) -> Array:
        return self._track.evaluate("bars", lambda: self._track.model.bars, times)

    def at(self, t: float) -> Sequence[float]:
        values: list[float] = self._values(np.array([t]))[:, 0].tolist()
        return values
