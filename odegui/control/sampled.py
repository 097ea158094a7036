"""A loop that a clock samples: what one period does to a small offset."""

import numpy as np
from scipy.linalg import expm

from odegui.arrays import Array, Mask
from odegui.control.plant import OperatingPoint
from odegui.model.model import EventRule, Model
from odegui.model.symbolic.calculus import jacobian
from odegui.model.symbolic.expr import ONE, variable
from odegui.problem import Problem, tr


def samplers_of(model: Model) -> list[EventRule]:
    """The clocks that set one state from another."""

    def reads(rule: EventRule) -> bool:
        read = {each.spelling for value in rule.reset.values() for each in value.varying}
        return bool(read.intersection(model.states) - rule.reset.keys())

    return [rule for rule in model.events if rule.period is not None and reads(rule)]


def samplers_at(point: OperatingPoint) -> list[EventRule]:
    """Those that are switched on."""
    return [rule for rule in samplers_of(point.bound.model) if point.value(rule.only_if or ONE)]


def one_period(point: OperatingPoint, samplers: list[EventRule]) -> tuple[Array, float]:
    """The matrix from just after one tick to just after the next, and the time between them."""
    bound, size = point.bound, len(point.x)
    bound.model.require_ordinary(tr("The z-plane"))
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
