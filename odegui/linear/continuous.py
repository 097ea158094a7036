"""The LTV model x' = dx0(t) + A(t) (x - x0(t)) + B(t) (u - u0(t)), as a system for the solver."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from odegui.linear.snapshots import Interpolated, Snapshots
from odegui.model.runtime.bound import Bound
from odegui.solve.system import Array, Modes, System, Vector


@dataclass(frozen=True)
class _Plain:
    """A `Formula` from a function that has no modes and never raises."""

    function: Callable[[float, Vector], Vector]

    def under(self, modes: Modes) -> Callable[[float, Vector], Vector]:
        return self.function

    def at(self, t: float, x: Vector, modes: Modes) -> Vector:
        return self.function(t, x)

    def over(self, t: Array, x: Array | Sequence[Array | float], modes: Modes) -> Array:
        states = np.array(x).T.tolist()
        return np.array([self.function(*point) for point in zip(t.tolist(), states, strict=True)]).reshape(-1, len(x)).T


def ltv_system(bound: Bound, snapshots: Snapshots, interpolation: str) -> System:
    """Under the inputs of `bound`."""
    compiled, n = bound.compiled, len(bound.compiled.states)
    inputs = bound.function("drive", lambda: compiled.inputs).at
    gains = bound.function("gains", lambda: compiled.jacobian(compiled.inputs, compiled.states)).at
    slopes, offsets = np.dstack([snapshots.A, snapshots.B]), np.hstack([snapshots.x0, snapshots.u0])
    model_at = Interpolated(snapshots.t, [slopes, offsets, snapshots.dx0], interpolation, snapshots.jumps).at

    def rates(t: float, x: Vector) -> Vector:
        AB, offset, dx0 = model_at(t)
        return (dx0 + AB.dot([*x, *inputs(t, x, ())] - offset)).tolist()  # type: ignore[no-any-return]

    def closed_loop(t: float, x: Vector, AB: Array) -> Array:
        slopes: Array = AB[:, :n] + AB[:, n:] @ np.reshape(gains(t, x, ()), (-1, n))
        return slopes

    def jacobian(t: float, x: Vector) -> Vector:
        return closed_loop(t, x, model_at(t)[0]).ravel().tolist()

    def rates_in_detail(t: float, x: Vector) -> Vector:
        (AB, offset, dx0), xu = model_at(t), np.array([*x, *inputs(t, x, ())])
        rounding = math.ulp(1.0) * (np.abs(dx0) + np.abs(AB).dot(np.abs(xu) + np.abs(offset)))
        return [*(dx0 + AB.dot(xu - offset)), *rounding, *closed_loop(t, x, AB).diagonal()]

    return System(
        rates=_Plain(rates),
        live_rates=_Plain(rates),
        jacobian=_Plain(jacobian),
        rates_in_detail=_Plain(rates_in_detail),
        positions=compiled.positions,
    )
