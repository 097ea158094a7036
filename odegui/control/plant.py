"""A model's linear system about one state, from an input or a parameter to a quantity."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from odegui.control.state_space import StateSpace
from odegui.model.language.tokens import plain_name
from odegui.model.model import Model
from odegui.model.runtime.bound import Bound
from odegui.model.runtime.compiled import Compiled
from odegui.model.runtime.track import Run
from odegui.model.symbolic.calculus import jacobian, rounding
from odegui.model.symbolic.expr import ZERO, Expr, Kind, Variable, substitute, variable
from odegui.problem import Problem, tr, with_suggestion
from odegui.solve.system import HAIR, Array

_STEP = variable(Kind.SETTING, "step of the input")
_MOST_ROUNDS = 40
_FAR_TAIL = 1e-30
"""A rate this small is what is left of a pulse, long before or after it."""


def plant_inputs(model: Model) -> list[str]:
    return [*model.input_names, *(name for name in model.parameters if name not in model.sizes)]


def checked_input(model: Model, key: str) -> str:
    name, known = plain_name(key), plant_inputs(model)
    if name not in known:
        message = tr(
            "The model has no input or parameter {name}. It has: {names}.", name=key, names=", ".join(known[:30]) or "–"
        )
        raise Problem(with_suggestion(message, name, known))
    if name in model.inputs_with_rates:
        raise Problem(tr("The equations use the rate of {name}. Make it a state, and its rate the input.", name=name))
    return name


def checked_output(model: Model, key: str) -> str:
    if (name := plain_name(key)) not in model.outputs:
        message = tr(
            "The model has no quantity {name}. It has: {names}.", name=key, names=", ".join(model.outputs[:30])
        )
        raise Problem(with_suggestion(message, name, model.outputs))
    return name


@lru_cache(maxsize=8)
def _with_step(compiled: Compiled, name: str) -> Compiled:
    """The model with a constant added to one input, which leaves the other inputs as they are."""
    pairs = zip(compiled.model.input_names, compiled.inputs, strict=True)
    return compiled.with_inputs([u + _STEP if own == name else u for own, u in pairs])


def stepped(bound: Bound, name: str, size: float) -> Bound:
    """The same model and values, with that input or parameter changed by `size`."""
    values = bound.parameters | bound.starts
    if name in bound.parameters:
        return Bound(bound.compiled, values | {name: values[name] + size}, bound.signals)
    return Bound(_with_step(bound.compiled, name), values, {**bound.signals, _STEP.key.name: size})


@dataclass(frozen=True, eq=False)
class OperatingPoint:
    """A state of a model at one time, about which it is linearised."""

    bound: Bound
    t: float
    x: Array

    def __post_init__(self) -> None:
        if self.bound.model.dynamics.invariants:
            raise Problem(tr("A model with constraints has no linear model."))

    @classmethod
    def on(cls, run: Run, t: float) -> "OperatingPoint":
        times = np.array([min(max(t, run.t_start), run.t_end)])
        regime = run.motion.regimes[run.motion.regime_of[run.motion.index_at(times)[0]]]
        if regime.holds or regime.slides:
            raise Problem(tr("There is no linear model while the motion slides, or rests on a barrier."))
        return cls(run.bound, times.item(), run.motion.states(times)[:, 0])

    def _values(
        self, bound: Bound, key: Hashable, build: Callable[[], Sequence[Expr]], shape: tuple[int, ...]
    ) -> Array:
        """One that has no value is taken a hair away."""
        function = bound.function(key, build)
        values = np.array(function.at(self.t, self.x.tolist(), ()))
        if np.isnan(values).any():
            near = np.array(function.at(self.t, (self.x * (1 + 1e-15) + HAIR).tolist(), ()))
            values = np.where(np.isnan(values), np.where(np.abs(near) < 1e-40, 0.0, near), values)
        if not (np.abs(values) < 1e40).all():
            raise Problem(tr("There is no linear model at t = {t:.6g}: a slope has no value.", t=self.t))
        return np.reshape(values + 0.0, shape)

    @cached_property
    def rates(self) -> Array:
        return self._values(self.bound, "live rates", lambda: self.bound.compiled.live_rates, (-1,))

    @cached_property
    def A(self) -> Array:
        compiled = self.bound.compiled
        return self._values(self.bound, "A", lambda: jacobian(compiled.live_rates, compiled.states), (len(self.x), -1))

    @property
    def is_equilibrium(self) -> bool:
        compiled = self.bound.compiled
        try:
            rates, slopes = self.rates, self.A
        except Problem:  # They have no value here.
            return False
        noise = self.bound.function("rounding", lambda: rounding(compiled.live_rates)).at(self.t, self.x.tolist(), ())
        allowed = 30 * np.nan_to_num(np.abs(noise)) + 1e-9 * np.abs(slopes) @ np.abs(self.x) + _FAR_TAIL
        return bool((np.abs(rates) <= allowed).all())

    @property
    def is_unstable(self) -> bool:
        poles = np.linalg.eigvals(self.A)
        return bool((poles.real > 1e-6 * np.abs(poles).max()).any())

    def nearest_equilibrium(self) -> "OperatingPoint | None":
        """By Newton's method, with the inputs as they are at this time. None if that finds none."""
        point, reach = self, np.abs(self.x)
        try:
            for _ in range(_MOST_ROUNDS):
                if point.is_equilibrium:
                    return point
                rows = np.abs(point.A).max(axis=1).clip(1e-300)
                x = (
                    point.x
                    - np.linalg.lstsq(point.A / rows[:, None], point.rates * (rows > 1e-300) / rows, rcond=1e-12)[0]
                )
                reach = np.maximum(reach, np.abs(x))
                point = OperatingPoint(self.bound, self.t, np.where(np.abs(x) < 1e-13 * reach.max(), 0.0, x))
        except Problem:
            return None
        return None

    def system(self, input_name: str, output_name: str) -> StateSpace:
        bound, size = stepped(self.bound, input_name, 0.0), len(self.x)
        compiled, change = bound.compiled, Variable(Kind.MOVING, "change of the input")

        def build() -> list[Expr]:
            own = variable(Kind.PARAMETER, input_name) if input_name in bound.parameters else _STEP
            roots = [*compiled.live_rates, *compiled.resolve([compiled.named(output_name)])]
            slopes = jacobian(substitute(roots, {own.key: own + variable(*change)}), [*compiled.states, change])
            return substitute(slopes, {change: ZERO})

        whole = self._values(bound, ("plant", input_name, output_name), build, (size + 1, size + 1))
        return StateSpace(whole[:-1, :-1], whole[:-1, -1], whole[-1, :-1], float(whole[-1, -1]))
