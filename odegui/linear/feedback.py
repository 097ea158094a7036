"""Inputs that are off in scale, and finite-horizon LQR: u = (1 + error) (u_nominal - K(t) (x - x_nominal(t)))."""

from functools import lru_cache

import numpy as np
from scipy.integrate import solve_ivp
from scipy.interpolate import make_interp_spline

from odegui.linear.options import LinearOptions
from odegui.linear.snapshots import Snapshots
from odegui.model.runtime.bound import Bound
from odegui.model.runtime.compiled import Compiled
from odegui.model.runtime.track import Run
from odegui.model.symbolic.expr import Kind, total, variable
from odegui.model.symbolic.signals import Signal, signal
from odegui.problem import Place, Problem, tr
from odegui.progress import Report
from odegui.solve.system import Array

MOST_STATES = 20
_FINAL_SHARE = 0.01
"""The weight on the final state, as a share of the running one."""
_MOST_EVALUATIONS = 200_000
_SCALE = "input scale"
_PLACE = Place(field="feedback")


def gain(run: Run, snapshots: Snapshots, options: LinearOptions, report: Report) -> tuple[Array, Array]:
    """Times, and K indexed by time first, from the Riccati equation of the LTV model."""
    states = run.bound.compiled.states
    n, effort, model = len(states), options.effort_weight, snapshots.between(options.interpolation)
    if n > MOST_STATES:
        raise Problem(tr("Feedback is designed for at most {limit} states.", limit=MOST_STATES), _PLACE)
    Q = np.diag([options.velocity_weight if each.order else options.position_weight for each in states])
    first, last = snapshots.t[[0, -1]].tolist()
    budget = iter(range(_MOST_EVALUATIONS))
    no_gain = Problem(tr("No gain can be found for these weights: the inputs cannot steer the motion."), _PLACE)

    def backward(t: float, flat: Array) -> Array:
        report((last - t) / (last - first))
        if next(budget, None) is None or not np.abs(flat).max() < 1e100:
            raise no_gain
        (A, B, *_), P = model.at(t), flat.reshape(n, n)
        P = (P + P.T) / 2
        PA, PB = P @ A, P @ B
        return (PB @ PB.T / effort - PA - PA.T - Q).ravel()

    spacing = (last - first) / len(snapshots.t)  # once P has settled, a longer step could miss a change in A
    least = 1e-8 * min(Q.diagonal().min(), effort)
    found = solve_ivp(
        backward, (last, first), _FINAL_SHARE * Q.ravel(), "LSODA", rtol=1e-6, atol=least, max_step=spacing
    )
    if not found.success:
        raise no_gain
    times, kept = np.unique(found.t, return_index=True)
    return times, model.over(times)[1].swapaxes(1, 2) @ found.y.T[kept].reshape(-1, n, n) / effort


def feedback_signals(run: Run, times: Array, K: Array) -> dict[str, Signal]:
    splines = {
        f"gain {i} {j}": make_interp_spline(times, K[:, i, j], k=min(3, len(times) - 1))
        for i, j in np.ndindex(K.shape[1:])
    }
    nominal = {f"nominal {j}": Signal.of_state(run.motion, j) for j in range(K.shape[2])}
    return {name: Signal.of_spline(spline) for name, spline in splines.items()} | nominal


@lru_cache(maxsize=8)
def _steered(compiled: Compiled, closed: bool) -> Compiled:
    used = {each for rate in compiled.model.dynamics.rates for each in rate.varying}
    if any(each.order and each.name in compiled.model.input_names for each in used):
        message = tr("The equations use the rate of an input, so the inputs cannot be scaled or fed back.")
        raise Problem(message, _PLACE)
    away = [variable(*state) - signal(f"nominal {j}") for j, state in enumerate(compiled.states)] if closed else []
    asked = [u - total(signal(f"gain {i} {j}") * x for j, x in enumerate(away)) for i, u in enumerate(compiled.inputs)]
    return compiled.with_inputs([variable(Kind.SETTING, _SCALE) * u for u in asked])


def steered(nominal: Bound, input_error: float, feedback: dict[str, Signal]) -> Bound:
    """The same model and values under those inputs."""
    settings = {**nominal.signals, _SCALE: 1 + input_error, **feedback}
    return Bound(_steered(nominal.compiled, bool(feedback)), nominal.parameters | nominal.starts, settings)


def affine_inputs(bound: Bound, times: Array) -> tuple[Array, Array]:
    """c and G, indexed by time first, such that the inputs are c + G x."""
    compiled = bound.compiled
    m, n = len(compiled.inputs), len(compiled.states)
    both = bound.function("affine", lambda: [*compiled.inputs, *compiled.jacobian(compiled.inputs, compiled.states)])
    values = both.over(times, np.zeros((n, len(times))), ()).T
    return values[:, :m], values[:, m:].reshape(len(times), m, n)
