"""Tell a model's constraints from its other equations, and bring a state back onto them."""

from collections.abc import Callable, Collection, Mapping, Sequence

import numpy as np
from scipy.optimize import linear_sum_assignment

from odegui.model.language.syntax import Name, bare
from odegui.model.symbolic.calculus import partial
from odegui.model.symbolic.dynamics import Constraints, Dynamics, Equation, Invariant
from odegui.model.symbolic.expr import (
    ONE,
    ZERO,
    Expr,
    Kind,
    Variable,
    is_switch,
    solve_linear,
    substitute,
    total,
    variable,
    walk,
)


def find_constraints(
    equations: Sequence[Equation], unknowns: Sequence[Variable], ungiven: Sequence[Variable]
) -> Constraints:
    """The equations that are left over once each has been paired with an unknown, and unknowns for them.

    `ungiven` are the highest derivatives that stand in no equation. The state below such a one may be a guess.
    If the numbers do not agree, there are no constraints, and the model has some other mistake.
    """
    holds = np.array([[unknown in each.residual.varying for unknown in unknowns] for each in equations])
    # An equation goes to a derivative rather than to a name that is solved for.
    worth = np.where(holds.reshape(len(equations), len(unknowns)), [3 if each.order else 2 for each in unknowns], 0)
    pairs = [pair for pair in zip(*linear_sum_assignment(worth, maximize=True), strict=True) if worth[pair]]
    rows, columns = {row for row, _ in pairs}, {column for _, column in pairs}
    spare = [each for row, each in enumerate(equations) if row not in rows]
    loose = [each for column, each in enumerate(unknowns) if column not in columns]
    guessed = [each for each in ungiven if _may_be_guessed(each.primed(-1), equations)]
    loose += guessed[: max(len(spare) - len(loose), 0)]
    if len(spare) != len(loose) or any(map(_only_sets_a_value, spare)):
        return Constraints()
    return Constraints(spare, loose)


def _may_be_guessed(state: Variable, equations: Sequence[Equation]) -> bool:
    """A derivative that its equations give outright needs no guess, so an initial value for it is a slip."""
    residuals = [each.residual for each in equations if state in each.residual.varying]
    if not state.order:
        return bool(residuals)
    return any(state in part.varying for part in (*partial(residuals, state), *filter(is_switch, walk(residuals))))


def _only_sets_a_value(equation: Equation) -> bool:
    """`x = 1` is much more likely meant as a start than as a constraint."""
    statement = equation.statement
    return statement is not None and isinstance(bare(statement.left), Name) and len(equation.residual.varying) == 1


def guesses_of(dynamics: Dynamics) -> set[Variable]:
    """The states whose initial value only picks a branch."""
    in_equations = {each for equation in dynamics.equations for each in equation.residual.varying}
    rates = [each for each in dynamics.constraints.unknowns if each.order and each not in in_equations]
    return {Variable(Kind.MOVING, each.name, each.order - 1) for each in rates}


def projection(dynamics: Dynamics, prepare: Callable[[Sequence[Expr]], list[Expr]]) -> list[Expr]:
    """The states after one step of Newton's method toward all the invariants.

    Positions are corrected before velocities, each by the shortest way, and a guess takes a correction upon itself.
    On a barrier, the velocities are moved as its reaction would move them.
    `prepare` supplies the inputs, and may freeze the switches, before one correction is put into the next.
    """
    states = [variable(*each) for each in dynamics.states]
    guesses = guesses_of(dynamics)
    free = {each for each in dynamics.states if dynamics.held.get(each.primed()) is not ZERO}
    for depth in sorted({each.depth for each in dynamics.invariants}, reverse=True):
        invariants = [each for each in dynamics.invariants if each.depth == depth]
        ways = [(depth == 1 and each.equation.push) or _shortest_way(each, free, guesses) for each in invariants]
        moved = prepare(_corrected(invariants, ways, dynamics.states))
        states = substitute(moved, dict(zip(dynamics.states, states, strict=True)))
        free -= {state for way in ways for state in way}
    return states


def _shortest_way(invariant: Invariant, free: Collection[Variable], guesses: set[Variable]) -> dict[Variable, Expr]:
    used = invariant.function.varying
    moved = used & guesses or used.intersection(free) or {each for each in used if each.kind is Kind.MOVING}
    if len(moved) == 1:  # The slope is left out, since its square could overflow.
        return dict.fromkeys(moved, ONE)
    return {state: partial([invariant.function], state)[0] for state in sorted(moved)}


def _corrected(
    invariants: Sequence[Invariant], ways: Sequence[Mapping[Variable, Expr]], states: Sequence[Variable]
) -> list[Expr]:
    matrix = [[slope_along(each.function, way) for way in ways] for each in invariants]
    amounts = solve_linear(matrix, [each.function for each in invariants])
    moves = list(zip(amounts, ways, strict=True))
    return [variable(*state) - total(amount * way.get(state, ZERO) for amount, way in moves) for state in states]


def slope_along(function: Expr, way: Mapping[Variable, Expr]) -> Expr:
    return total(partial([function], state)[0] * share for state, share in way.items())
