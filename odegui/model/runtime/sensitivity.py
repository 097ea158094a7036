"""Tell when linear equations magnify the solver's error beyond the motion itself.

That happens if they have a growing motion, and the start all but leaves it out, as in y'' = 100 y with y' = -10 y.
No tolerance cures that. For other equations only a second run can tell, which is what the Accuracy view does.
"""

import math

import numpy as np
from scipy.linalg import eig

from odegui.arrays import Array, Mask
from odegui.model.runtime.bound import Bound
from odegui.problem import tr
from odegui.solve.system import System
from odegui.solve.task import Solution, SolverTask

_TRUSTED = 0.01
"""The share of the motion's size that the magnified error may reach."""
_USUAL_ERROR = 0.1
"""In tolerances."""
_FEWEST_STEPS_TO_LOSE_DIGITS = 12
"""A start that lands sooner, as 0.5 does in the tent map, was chosen to."""


def may_magnify(slopes: Array, span: float, rtol: float) -> Mask:
    """For each matrix of slopes, whether its fastest growth over the `span` uses up half the digits."""
    fastest = np.linalg.eigvals(np.nan_to_num(slopes, posinf=0, neginf=0)).real.max(axis=-1)
    return np.asarray(np.isfinite(slopes).all(axis=(-2, -1)) & (fastest * span >= -math.log(rtol) / 2))


def magnified_error(bound: Bound, task: SolverTask, solution: Solution) -> list[str]:
    options, motion = task.options, solution.motion
    if options.fixed_step or not bound.compiled.has_constant_slopes or len(solution.firings):
        return []
    if len(motion.regimes) > 1 or motion.step_count < 2 or len(task.x) != len(bound.start):
        return []
    x, span = np.abs(task.x), float(motion.ends[-1]) - task.t_start
    slopes = np.reshape(motion.regimes[0].at(task.system.jacobian, task.t_start, task.x), (len(x), -1))
    if not may_magnify(slopes, span, options.rtol):
        return []
    rates, left, *_ = eig(slopes, left=True)
    fastest = int(rates.real.argmax())
    weights, rate = np.abs(left[:, fastest]), float(rates[fastest].real)
    error = _USUAL_ERROR * options.attainable_rtol * float(weights @ x)
    if not error or not (motion.coefficients[:, 1:] @ weights).any():  # What never moves makes no error.
        return []
    sizes = np.maximum.accumulate(np.abs(motion.coefficients[1:].sum(axis=1)) @ weights) + weights @ x
    is_lost = math.log(error) + rate * (motion.ends[1:] - task.t_start) > np.log(_TRUSTED * sizes)
    is_lost &= motion.ends[1:] <= min(bound.changes.times, default=math.inf)
    if not is_lost.any():
        return []
    sentence = tr(
        "These equations magnify the least error, so from about t = {t:.3g} the run cannot be trusted.",
        t=motion.ends.item(1 + int(is_lost.argmax())),
    )
    return [sentence]


def caught_by_rounding(system: System, solution: Solution) -> list[str]:
    """A map such as x -> mod(2 x, 1) uses up a binary digit in each step, and then lands on a point that repels."""
    states = solution.motion.coefficients[:, 0]
    if system.following is None or len(states) < 2 or (states[-1] != states[-2]).any():
        return []
    landing, t = int((states == states[-1]).all(axis=1).argmax()), float(solution.motion.ends[-1])
    slopes = np.reshape(system.jacobian.at(t, states[-1].tolist(), ()), (states.shape[1], -1)) + np.eye(states.shape[1])
    if landing < _FEWEST_STEPS_TO_LOSE_DIGITS or not np.isfinite(slopes).all():
        return []
    if np.abs(np.linalg.eigvals(slopes)).max() <= 1 + _TRUSTED:
        return []
    sentence = tr(
        "At step {t:.0f} the run lands exactly on an unstable fixed point. Rounding has probably put it there.",
        t=solution.motion.ends[landing],
    )
    return [sentence]
