"""Inputs that are off in scale, fed back and pushed: u = (1 + error) (u_nominal - K (x - x_nominal)) + push."""

from functools import lru_cache
from itertools import count

import numpy as np
from scipy.interpolate import make_interp_spline

from odegui.arrays import Array
from odegui.control.signals import refuse_delays
from odegui.linear.options import LinearOptions
from odegui.linear.pushes import pulses
from odegui.model.runtime.bound import Bound
from odegui.model.runtime.compiled import Compiled
from odegui.model.runtime.track import Run
from odegui.model.symbolic.calculus import jacobian
from odegui.model.symbolic.expr import Kind, total, variable
from odegui.model.symbolic.signals import Signal, signal
from odegui.problem import Place, Problem, tr
from odegui.solve.native import formulas

_SCALE, GAIN, _NOMINAL, _PUSH = "input scale", "gain", "nominal", "push"


def feedback_signals(run: Run, times: Array, K: Array) -> dict[str, Signal]:
    spline = make_interp_spline(times, K.reshape(len(times), -1), k=min(3, len(times) - 1))
    return {GAIN: Signal.of_spline(spline), _NOMINAL: Signal.of_motion(run.motion)}


@lru_cache(maxsize=8)
def _steered(compiled: Compiled, closed: bool, is_pushed: bool) -> Compiled:
    if compiled.model.inputs_with_rates:
        message = tr("The equations use the rate of an input, so the inputs cannot be scaled or fed back.")
        raise Problem(message, Place(field="feedback"))
    refuse_delays(compiled.model)
    away = [variable(*state) - signal(_NOMINAL, j) for j, state in enumerate(compiled.states)] if closed else []
    gains = (signal(GAIN, column) for column in count())
    asked = [u - total(next(gains) * x for x in away) for u in compiled.inputs]
    given = [variable(Kind.SETTING, _SCALE) * u for u in asked]
    return compiled.with_inputs([u + signal(_PUSH, j) for j, u in enumerate(given)] if is_pushed else given)


def steered(nominal: Bound, options: LinearOptions, feedback: dict[str, Signal]) -> Bound:
    """The same model and values under those inputs. Without `feedback` signals, the loop is open."""
    settings = {**nominal.signals, _SCALE: 1 + options.input_error, **feedback}
    settings |= {_PUSH: pulses(nominal.model, options.pushes)} if options.pushes else {}
    compiled = _steered(nominal.compiled, bool(feedback), bool(options.pushes))
    return Bound(compiled, nominal.parameters | nominal.starts, settings)


def affine_inputs(bound: Bound, times: Array) -> tuple[Array, Array]:
    """c and G, indexed by time first, such that the inputs are c + G x."""
    compiled = bound.compiled
    m, n = len(compiled.inputs), len(compiled.states)
    both = bound.function("affine", lambda: [*compiled.inputs, *jacobian(compiled.inputs, compiled.states)])
    values = formulas.sample(bound.program, both, times, np.zeros((n, len(times)))).T
    return values[:, :m], values[:, m:].reshape(len(times), m, n)
