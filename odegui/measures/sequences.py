"""One quantity at the steps of a map."""

import math
from dataclasses import dataclass

import numpy as np

from odegui.arrays import Array
from odegui.measures.waveform import NoResult
from odegui.model.runtime.track import Run
from odegui.problem import tr

_SAME, _ROUNDING = 1e-6, 1e-14
"""Two values are one if they differ by less than the first share of the whole swing, or the second of their size."""
_LONGEST_PERIOD = 1024


@dataclass(frozen=True, eq=False)
class StepValues:
    """It has the figures of a `Waveform`."""

    values: Array
    swing: float
    """That of the whole run, with any part that is skipped."""

    @classmethod
    def of(cls, run: Run, name: str, since: float) -> "StepValues":
        [values] = run.points((name,), np.arange(math.ceil(since), run.t_end + 1))
        if not np.isfinite(values).all():
            raise NoResult(tr("{name} has no value at some times.", name=run.model.quantities[name].symbol))
        whole = run.curves[name]
        return cls(values, float(np.ptp(whole[np.isfinite(whole)])))

    @property
    def largest(self) -> float:
        return float(self.values.max())

    @property
    def smallest(self) -> float:
        return float(self.values.min())

    @property
    def mean(self) -> float:
        return float(self.values.mean())

    @property
    def peaks(self) -> Array:
        """A quantity that has come to rest has that one value."""
        before, here, after = self.values[:-2], self.values[1:-1], self.values[2:]
        return self.values[-1:] if np.ptp(self.values) <= 2 * self._slack else here[(here > before) & (here >= after)]

    @property
    def _slack(self) -> float:
        return _SAME * min(self.swing, size := float(np.abs(self.values).max())) + _ROUNDING * size

    @property
    def period(self) -> float:
        """The fewest steps after which its last values come again, twice over."""
        for steps in range(1, min(len(self.values) // 3, _LONGEST_PERIOD) + 1):
            last = self.values[-max(3 * steps, len(self.values) // 4) :]
            if np.abs(last[steps:] - last[:-steps]).max() <= self._slack:
                return float(steps)
        raise NoResult(tr("The values do not repeat within the run. They may need more steps to settle."))
