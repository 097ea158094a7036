"""Inverse kinematics and inverse dynamics as expressions in t, so that every derivative is exact."""

import math
from collections.abc import Mapping
from dataclasses import replace

from odegui.model.model import Model, TipPath
from odegui.model.symbolic.calculus import partial, rate
from odegui.model.symbolic.expr import (
    TWO,
    ZERO,
    Expr,
    Kind,
    Variable,
    apply,
    number,
    solve_linear,
    substitute,
    variable,
)
from odegui.model.symbolic.signals import signal
from odegui.model.symbolic.wiring import driven_by
from odegui.problem import Problem, tr

SHOULDER_GUIDE = "shoulder guide"
"""A signal that stays within half a turn of the first joint's angle."""
ELBOW = "elbow sign"
ROUTE = "route x", "route y"


def routed(path: TipPath) -> TipPath:
    """With the signals of a route in place of its formulas."""
    return replace(path, point=(signal(ROUTE[0]), signal(ROUTE[1])))


def joint_angles(path: TipPath) -> tuple[Expr, Expr]:
    """The first angle is wrapped."""
    (x, y), (upper, lower) = path.point, (variable(Kind.PARAMETER, link) for link in path.links)
    cosine = (x * x + y * y - upper * upper - lower * lower) / (TWO * upper * lower)
    elbow = variable(Kind.SETTING, ELBOW) * apply("acos", cosine)
    bend = apply("atan2", lower * apply("sin", elbow), upper + lower * apply("cos", elbow))
    return apply("atan2", y, x) - bend, elbow


def path_drive(model: Model, path: TipPath) -> dict[str, Expr]:
    """The torques and the desired motion, by name."""
    wrapped, elbow = joint_angles(path)
    guide, turn = signal(SHOULDER_GUIDE), number(2 * math.pi)
    angles = wrapped + turn * apply("nearest", (guide - wrapped) / turn), elbow
    on_path = dict(zip([*path.joints, *TipPath.outputs(path.joints)], [*angles, *path.point, *angles], strict=True))
    desired = dict.fromkeys(_controller_states(model, path), ZERO)
    for name, value in on_path.items():
        desired |= {Variable(Kind.MOVING, name, order): rate(value, order) for order in range(3)}
    torques = substitute(_inverse_dynamics(model, path), desired) if path.is_fed_forward else [ZERO, ZERO]
    if any(each.kind is Kind.MOVING and each.name not in model.inputs for torque in torques for each in torque.varying):
        raise _unsuitable(model)
    assumed = {
        Variable(Kind.PARAMETER, name): variable(Kind.SETTING, assumed_setting(name)) for name in model.parameters
    }
    names = [*path.torques, *TipPath.outputs(path.joints)]
    return dict(zip(names, substitute([*torques, *path.point, *angles], assumed), strict=True))


def assumed_setting(name: str) -> str:
    return f"assumed {name}"


def assumptions(parameters: Mapping[str, float]) -> dict[str, float]:
    """The settings from which the drive is worked out. The arm's own parameters may differ from them."""
    return {assumed_setting(name): value for name, value in parameters.items()}


def _controller_states(model: Model, path: TipPath) -> list[Variable]:
    """Such as the integral of an error: of the first order, and zero for as long as the arm is on its path."""
    others = [state for state in model.dynamics.states if state.name not in path.joints]
    return [each for each in others if f"{each.name}'" not in model.states and model.starts[each.spelling] is ZERO]


def _inverse_dynamics(model: Model, path: TipPath) -> list[Expr]:
    """Solve the model's own equations for the torques."""
    dynamics = driven_by(model.scope, path.acting).dynamics if path.acting else model.dynamics
    equations = [dynamics.equation_of.get(Variable(Kind.MOVING, joint, 2)) for joint in path.joints]
    residuals = [equation.residual for equation in equations if equation]
    torques = [Variable(Kind.MOVING, name) for name in path.acting or path.torques]
    (a, c), (b, d) = (partial(residuals, torque) for torque in torques) if len(residuals) == 2 else [(ZERO, ZERO)] * 2
    if a * d - b * c is ZERO:
        raise _unsuitable(model)
    right = [-rest for rest in substitute(residuals, dict.fromkeys(torques, ZERO))]
    return [right[0] / a, right[1] / d] if b is c is ZERO else solve_linear([(a, b), (c, d)], right)


def _unsuitable(model: Model) -> Problem:
    message = tr("A path needs two equations of motion, in the two joints alone, that are linear in the torques.")
    return Problem(message, model.source.place("path"))
