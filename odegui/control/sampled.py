"""A loop that a clock samples: what one period does to a small offset."""

import numpy as np
from scipy.linalg import expm

from odegui.arrays import Array, Mask
from odegui.control.plant import OperatingPoint
from odegui.model.model import EventRule, Model
from odegui.model.symbolic.calculus import jacobian
from odegui.model.symbolic.delays import lags_in
from odegui.model.symbolic.expr import ONE, variable
from odegui.problem import Problem, tr


def samplers_of(model: Model) -> list[EventRule]:
    """The clocks that set one state from another."""

    def reads(rule: EventRule) -> bool:
        others = (each for name, value in rule.reset.items() for each in value.varying if each.spelling != name)
        return any(each.spelling in model.states for each in others) or bool(lags_in(rule.reset.values()))

    return [rule for rule in model.events if rule.period is not None and reads(rule)]


def clocks_at(point: OperatingPoint) -> list[EventRule]:
    """All that reset something and are switched on, if any of them is a sampler."""
    model = point.bound.model
    clocks = [rule for rule in model.events if rule.period and rule.reset and point.value(rule.only_if or ONE)]
    if not any(rule in clocks for rule in samplers_of(model)):
        return []
    model.require_ordinary(tr("The z-plane"))
    return clocks


def one_period(point: OperatingPoint, samplers: list[EventRule]) -> tuple[Array, float]:
    """The matrix from just after one tick to just after the next, and the time between them."""
    bound, size = point.bound, len(point.x)
    periods = {bound.constant(rule.period) for rule in samplers if rule.period is not None}
    if len(periods) > 1 or bound.model.dynamics.invariants:
        raise Problem(tr("The z-plane needs one sample time, and a model without constraints."))
    [period], states = periods, bound.compiled.states
    with np.errstate(all="ignore"):
        matrix = expm(point.A * period)
    for rule in samplers:
        after = [rule.reset.get(state.spelling, variable(*state)) for state in states]
        slopes = jacobian(bound.compiled.resolve(after), states)
        matrix = np.reshape(bound.live(*slopes).at(point.t, point.x.tolist(), ()), (size, size)) @ matrix
    if not np.isfinite(matrix).all():
        raise Problem(tr("In one sample time, an offset grows too large to compute with."))
    return matrix, period


def is_at_work(matrix: Array, is_shown: Mask) -> Mask:
    """False for a state that never changes, or that is only summed up and never used."""
    links = matrix != np.eye(len(matrix))
    return np.asarray(links.any(axis=1) & (links.any(axis=0) | is_shown))
