"""The values of a model's bars, and the range that a whole run gives them."""

from collections.abc import Sequence

import numpy as np

from odegui.model.runtime.track import Run, Track
from odegui.model.symbolic.expr import Kind, variables_in
from odegui.numbers import size_of
from odegui.scene.vectors import scale_times

_SLIGHT = 1e-7
"""A jump or a drift by less than this share of the largest bar is only the solver's error."""


class Bars:
    """Quantities that add up."""

    def __init__(self, track: Track) -> None:
        self._track, bars = track, track.model.bars
        times = scale_times(track)
        values = track.values_of(bars, times)
        self._changes = track.change_times if isinstance(track, Run) else np.empty(0)
        jumps = track.jumps_of(bars) if isinstance(track, Run) and len(self._changes) else np.empty((len(bars), 0))
        noise = _SLIGHT * max(size_of(values), size_of(jumps))
        # A last part such as E(0) - E, which keeps the total level, must not pass off what the hand adds as a loss.
        is_from_start = any(each.kind is Kind.START for each in variables_in(track.bound.compiled.resolve(bars[-1:])))
        self._has_remainder = is_from_start and size_of(jumps.sum(axis=0)) <= noise
        jumps = (jumps[:-1] if self._has_remainder else jumps).sum(axis=0)
        self._added = np.append(0.0, np.where(np.abs(jumps) > noise, jumps, 0.0).cumsum())
        self.has_added = bool(self._added.any())
        """Whether a change in mid-run has added to the total, or taken from it."""
        added = self._added[self._changes.searchsorted(times)]
        values[-1] += added if self._has_remainder else 0.0
        every = np.vstack([values, values.sum(axis=0), np.abs(added)])
        self.low, self.high = -size_of(every.clip(max=0)), size_of(every.clip(min=0))
        """The range that holds zero, every part, their total and the size of what has been added."""
        self.has_negative_part = size_of(values.clip(max=0)) > 1e-6 * self.high

    def added(self, t: float) -> float:
        return float(self._added[self._changes.searchsorted(t)])

    def at(self, t: float) -> Sequence[float]:
        values: list[float] = self._track.values_of(self._track.model.bars, np.array([t]))[:, 0].tolist()
        return [*values[:-1], values[-1] + self.added(t)] if self._has_remainder else values
