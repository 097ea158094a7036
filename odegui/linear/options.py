"""What can be chosen about the linear models."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from odegui.problem import Place, Problem, tr
from odegui.solve.options import MAX_STEPS
from odegui.solve.system import Array, instant

INTERPOLATIONS = ("linear", "cubic")
MAX_SNAPSHOTS = 10_000
USUAL_SAMPLE_TIME = 0.05
TRACKS = ("nonlinear", "ltv", "discrete", "frozen")
WEIGHTS = ("position_weight", "velocity_weight", "effort_weight")


@dataclass(frozen=True)
class LinearOptions:
    snapshots: int = 50
    interpolation: str = "linear"
    sample_time: float | None = None
    offset: Mapping[str, float] = field(default_factory=dict)
    input_error: float = 0.0
    """Every input is 1 + this times what is asked for."""
    feedback: bool = False
    position_weight: float = 100.0
    velocity_weight: float = 10.0
    effort_weight: float = 0.1
    threshold: float = 0.01
    show: tuple[str, ...] = TRACKS
    everywhere: bool = False
    """Whether the window applies the offsets, the input error and the feedback outside the Linear view too."""

    @property
    def changes_the_run(self) -> bool:
        return bool(self.offset or self.input_error or self.feedback)

    def check(self) -> None:
        if not 2 <= self.snapshots <= MAX_SNAPSHOTS or self.snapshots != int(self.snapshots):
            message = tr("snapshots must be a whole number from 2 to {limit:,}.", limit=MAX_SNAPSHOTS)
            raise Problem(message, Place(field="snapshots"))
        if self.interpolation not in INTERPOLATIONS:
            raise Problem(tr("interpolation must be linear or cubic."), Place(field="interpolation"))
        if self.sample_time is not None and not 0 < self.sample_time < math.inf:
            raise Problem(tr("The sample time must be above 0."), Place(field="sample_time"))
        for key in WEIGHTS:
            if not 1e-6 <= getattr(self, key) <= 1e6:
                raise Problem(tr("A weight must lie between 1e-6 and 1e6."), Place(field=key))
        if not self.threshold > 0:
            raise Problem(tr("The threshold must be above 0."), Place(field="threshold"))

    def fitted(self, span: float) -> "LinearOptions":
        """With a sample time: the usual one, unless a model's scale rules that out."""
        usual = USUAL_SAMPLE_TIME if 2 <= span / USUAL_SAMPLE_TIME <= MAX_STEPS else float(f"{span / 100:.0e}")
        return replace(self, sample_time=self.sample_time or usual)

    def sample_times(self, first: float, last: float) -> Array:
        span = last - first
        step = self.fitted(span).sample_time or span
        count = (span + instant(last, first)) / step
        if not 1 <= count <= MAX_STEPS + 1:
            message = tr("The sample time must lie between {a:.3g} and the run's {b:.3g}.", a=span / MAX_STEPS, b=span)
            raise Problem(message, Place(field="sample_time"))
        return first + step * np.arange(math.floor(count) + 1.0)
