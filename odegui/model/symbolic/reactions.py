"""The equations of motion while barriers hold. Each barrier is a constraint, with a reaction as its unknown."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from odegui.model.language.syntax import Phrase, difference
from odegui.model.symbolic.calculus import partial, rate
from odegui.model.symbolic.constraints import slope_along
from odegui.model.symbolic.dynamics import Constraints, Dynamics, Equation
from odegui.model.symbolic.expr import ZERO, Expr, Kind, Variable, replaced, total, variable, walk
from odegui.model.symbolic.scope import Scope
from odegui.problem import NOWHERE

Direction = Mapping[Variable, Expr]


@dataclass(frozen=True)
class Surface:
    function: Expr
    push: Direction
    """How the reaction changes each velocity, for each unit by which it changes the function's rate."""


def normal(dynamics: Dynamics, function: Expr, reset: Mapping[Variable, Expr]) -> Direction:
    """The shortest way to change the function's rate, among the velocities that the reset sets."""
    [speed] = dynamics.resolve([rate(function)])
    velocities = _velocities(dynamics, function, reset)
    return {state: partial([speed], state)[0] for state in velocities if state in speed.varying}


def _velocities(dynamics: Dynamics, function: Expr, reset: Mapping[Variable, Expr]) -> list[Variable]:
    return [state for state in reset if state not in function.varying and state.primed() not in dynamics.states]


def surface_of(dynamics: Dynamics, function: Expr, reset: Mapping[Variable, Expr]) -> Surface:
    """The reaction pushes as the reset does when the body arrives very slowly. All is in terms of the states."""
    way = normal(dynamics, function, reset)
    # A counter, or a note of the last impact, is reset too, but is no velocity.
    velocities = _velocities(dynamics, function, reset)
    pushed = [each for each in velocities if each in way or each.primed() not in dynamics.held]
    push = {state: slope_along(reset[state] - variable(*state), way) for state in pushed}
    strength = slope_along(dynamics.resolve([rate(function)])[0], push)
    return Surface(function, {state: share / strength for state, share in push.items() if share is not ZERO})


def reaction(number: int) -> Variable:
    return Variable(Kind.MOVING, f"reaction {number}")


def supported(dynamics: Dynamics, scope: Scope, surfaces: Sequence[Surface]) -> Dynamics:
    """The dynamics with the motion kept on these surfaces.

    Raises Problem if the reactions cannot be solved for.
    """
    pushed = {state.primed(): state for surface in surfaces for state in surface.push}
    extra = {
        change: total(variable(*reaction(n)) * each.push.get(state, ZERO) for n, each in enumerate(surfaces))
        for change, state in pushed.items()
    }
    equations = dict(dynamics.equation_of)
    for block in (block for block in dynamics.blocks if not extra.keys().isdisjoint(block)):
        for unknown in block:
            equations[unknown] = _with_reactions(equations[unknown], unknown, extra, scope)
    barriers = [Equation(each.function, NOWHERE, push=each.push) for each in surfaces]
    own = dynamics.constraints
    constraints = Constraints([*own.equations, *barriers], [*own.unknowns, *map(reaction, range(len(surfaces)))])
    held = {each: extra.get(each, ZERO) for each in dynamics.held}
    return Dynamics(dynamics.states, list(equations), list(equations.values()), held, constraints, scope.t_start)


def _with_reactions(equation: Equation, unknown: Variable, extra: Mapping[Variable, Expr], scope: Scope) -> Equation:
    """The equation's forces explain each acceleration less the reaction's part in it.

    An acceleration inside a definition stays the true one, so that friction can go by the normal force.
    """
    inertia = equation.residual
    if statement := equation.statement:
        hidden = {
            name: variable(Kind.MOVING, f"hidden {name}")
            for name, value in scope.definitions.items()
            if not value.varying.isdisjoint(extra)
        }
        outright = scope.with_definitions(hidden).lower(Phrase(difference(statement.left, statement.right), NOWHERE))
        if unknown in outright.varying:
            inertia = outright
    # What changes sign with a velocity is friction, though it be written out beside the masses.
    velocities = {each.primed(-1) for each in extra}
    frictions = [node for node in walk([inertia]) if node.op == "sign" and node.varying & velocities]
    [inertia] = replaced([inertia], dict.fromkeys(frictions, ZERO))
    return replace(equation, residual=equation.residual - slope_along(inertia, extra))
