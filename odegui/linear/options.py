"""What can be chosen about the linear models."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from odegui.arrays import Array
from odegui.model.format.schema import PushTable
from odegui.model.model import Model
from odegui.numbers import round_step
from odegui.options.declaring import FieldLook, Options, option
from odegui.options.kinds import ByName, ListOf, Numeric, OneOf, OnOrOff, Shaped
from odegui.options.names import state_named
from odegui.problem import Place, Problem, tr
from odegui.solve.options import MAX_STEPS
from odegui.solve.system import instant

INTERPOLATIONS = ("linear", "cubic")
MAX_SNAPSHOTS = 10_000
USUAL_SAMPLE_TIME = 0.05
_MOST_FITTED_SAMPLES = 20_000
"""More would hold up a drag."""
TRACKS = ("nonlinear", "ltv", "discrete", "frozen")
MOST_PUSHES = 20
_WEIGHT = Numeric(1e-6, 1e6)


def _sample_time_look(model: Model) -> FieldLook:
    span = model.t_end - model.t_start
    return FieldLook(tr("Sample time"), model.file.time_unit, (span / 1000, span / 20), placeholder=tr("auto"))


def _by_factors(caption: str, low: float, high: float) -> FieldLook:
    return FieldLook(caption, span=(low, high), logarithmic=True)


@dataclass(frozen=True)
class LinearOptions(Options):
    """They belong to the set-up, since a push or a feedback changes the run."""

    offset: Mapping[str, float] = option(
        {},
        ByName(Numeric(), state_named),
        key="offset",
        flag="--offset STATE=DELTA",
        help="start this far off the nominal run",
    )
    input_error: float = option(
        0.0, Numeric(is_share=True), key="input_error", look=lambda _: FieldLook(tr("Inputs off by"), "%", (-20, 20))
    )
    """Every input is 1 + this times what is asked for."""
    snapshots: int = option(
        50,
        Numeric(2, MAX_SNAPSHOTS, is_whole=True),
        key="snapshots",
        look=lambda _: FieldLook(tr("Snapshots"), span=(2, 200)),
        flag="--snapshots N",
        help="how many linear models are taken along the run (50)",
    )
    sample_time: float | None = option(
        None,
        Numeric(is_positive=True, may_be_empty=True),
        key="sample_time",
        look=_sample_time_look,
        flag="--sample-time TS",
        help="of the discrete model (0.05, or less if the feedback needs it)",
    )
    interpolation: str = option(
        "linear",
        OneOf(INTERPOLATIONS),
        key="interpolation",
        look=lambda _: FieldLook(tr("Interpolation"), titles=(tr("linear"), tr("cubic"))),
        flag="--interpolation linear|cubic",
        help="between snapshots (linear)",
    )
    feedback: bool = option(
        False,
        OnOrOff(),
        key="feedback",
        look=lambda _: FieldLook(tr("Close the loop (LQR)")),
        flag="--feedback",
        help="close the loop by LQR, and give its gain",
    )
    steady_gain: bool = option(False, OnOrOff(), key="steady_gain", look=lambda _: FieldLook(tr("Steady-state gain")))
    """Whether the gain is the steady-state one of the plant at the start, in place of one that follows the run."""
    position_weight: float = option(
        100.0, _WEIGHT, key="position_weight", look=lambda _: _by_factors(tr("Weight on positions"), 0.1, 1e4)
    )
    velocity_weight: float = option(
        10.0, _WEIGHT, key="velocity_weight", look=lambda _: _by_factors(tr("Weight on velocities"), 0.01, 100)
    )
    weights: Mapping[str, float] = option({}, ByName(_WEIGHT, state_named), key="weights")
    """Those of single states, in place of the two above."""
    effort_weight: float = option(
        0.1, _WEIGHT, key="effort_weight", look=lambda _: _by_factors(tr("Weight on effort"), 0.01, 1e3)
    )
    pushes: tuple[PushTable, ...] = option((), Shaped(tuple[PushTable, ...]), key="pushes")
    step_size: float | None = option(None, Numeric(may_be_empty=True), key="step_size")
    """Of the plant's step response. None leaves it to the input."""
    threshold: float = option(
        0.01, Numeric(is_positive=True), key="threshold", look=lambda _: _by_factors(tr("Threshold"), 1e-6, 1)
    )
    show: tuple[str, ...] = option(("nonlinear", "ltv"), ListOf(OneOf(TRACKS)), key="show")
    everywhere: bool = option(False, OnOrOff(), key="everywhere")
    """Whether the window applies all that changes the run outside the LTV view too."""

    @property
    def changes_the_run(self) -> bool:
        return bool(self.offset or self.changes_the_inputs)

    @property
    def changes_the_inputs(self) -> bool:
        return bool(self.input_error or self.feedback or self.pushes)

    def weight_of(self, state: str) -> float:
        return self.weights.get(state, self.velocity_weight if state.endswith("'") else self.position_weight)

    def checked(self, model: Model) -> Self:
        if self.changes_the_inputs and not model.input_names:
            raise Problem(tr("This model has no inputs to scale or to feed back to."))
        if len(self.pushes) > MOST_PUSHES:
            message = tr("A run can have {limit} pushes. Remove them first.", limit=MOST_PUSHES)
            raise Problem(message, Place(field="pushes"))
        for push in self.pushes:
            if not (push.t < push.t + push.lasts / 1e3 < 1e100 and all(map(math.isfinite, push.impulse.values()))):
                raise Problem(tr("A push needs finite numbers, and must last a while."), Place(field="pushes"))
            if unknown := [name for name in push.impulse if name not in model.input_names]:
                raise Problem(tr("A push acts on inputs, and {name} is none.", name=unknown[0]), Place(field="pushes"))
        if self.step_size == 0:
            raise Problem(tr("A step cannot be 0."), Place(field="step_size"))
        return replace(self, offset={name: size for name, size in self.offset.items() if size})

    def fitted(self, span: float, fastest: float = 0.0) -> "LinearOptions":
        """With a sample time: the usual one, unless a model's scale or its loop's `fastest` pole rules that out."""
        usual = USUAL_SAMPLE_TIME if 2 <= span / USUAL_SAMPLE_TIME <= MAX_STEPS else float(f"{span / 100:.0e}")
        if fastest * usual > 1:  # Feedback that is held for two time constants overshoots more with each sample.
            usual = min(usual, 1 / round_step(min(fastest, _MOST_FITTED_SAMPLES / span)))
        return replace(self, sample_time=self.sample_time or usual)

    def sample_times(self, first: float, last: float) -> Array:
        span = last - first
        step = self.fitted(span).sample_time or span
        count = (span + instant(last, first)) / step
        if not 1 <= count <= MAX_STEPS + 1:
            message = tr("The sample time must lie between {a:.3g} and the run's {b:.3g}.", a=span / MAX_STEPS, b=span)
            raise Problem(message, Place(field="sample_time"))
        return first + step * np.arange(math.floor(count) + 1.0)
