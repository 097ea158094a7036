"""Derive the equations of contact from a model's events, when a run first needs them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache, partial

from odegui.model.model import EventRule
from odegui.model.runtime.compiled import Compiled
from odegui.model.symbolic import reactions
from odegui.model.symbolic.calculus import rate, rounding
from odegui.model.symbolic.codegen import Code, Constants, Function
from odegui.model.symbolic.expr import (
    ONE,
    ZERO,
    Expr,
    NoValue,
    Variable,
    apply,
    is_switch,
    number,
    replaced,
    sign_switch,
    variable,
    walk,
)
from odegui.model.symbolic.scope import all_of
from odegui.problem import Problem
from odegui.solve.system import Hold, Vector
from odegui.solve.watchers import NEARLY_HALTED

_SLOWLY = 1e-7
"""The speed at which a body is imagined to arrive, as a share of the speeds that it has had."""


@dataclass(frozen=True)
class _Barrier:
    """An event's parts, in terms of the states."""

    function: Expr
    reset: Mapping[Variable, Expr]
    condition: Expr | None

    @property
    def switches(self) -> list[Expr]:
        return list(filter(is_switch, walk([*self.reset.values(), *filter(None, [self.condition])])))


@lru_cache(maxsize=256)
def _barrier(compiled: Compiled, event: int, clause: int) -> _Barrier:
    rule: EventRule = compiled.model.events[event]
    resolve = compiled.model.dynamics.resolve
    function = rule.joined.comparisons[clause].function if rule.joined else rule.function
    assert function is not None
    reset = {x: resolve([rule.reset[x.spelling]])[0] for x in compiled.states if x.spelling in rule.reset}
    guards = resolve(list(filter(None, (rule.truth, rule.only_if))))
    return _Barrier(resolve([function])[0], reset, all_of(guards) if guards else None)


@lru_cache(maxsize=256)
def _landing_codes(compiled: Compiled, event: int, clause: int) -> list[Code]:
    """Its normal, its speed and its reset. Then the arguments of its switches, their rounding, and their branches."""
    barrier = _barrier(compiled, event, clause)
    way = reactions.normal(compiled.model.dynamics, barrier.function, barrier.reset)
    arguments = [each.args[0] for each in barrier.switches]
    formulas = (
        [way.get(state, ZERO) for state in compiled.states],
        [rate(barrier.function)],
        [barrier.reset.get(state, variable(*state)) for state in compiled.states],
        arguments,
        rounding(compiled.resolve(arguments)),
        barrier.switches,
    )
    return [compiled.code(("landing", *each), partial(compiled.resolve, each)) for each in formulas]


def hold_at(
    compiled: Compiled, constants: Constants, event: int, clause: int, side: int, t: float, x: Vector, sizes: Vector
) -> Hold | None:
    """A condition such as y' < 0 is in doubt at rest, so it is settled for a body that arrives slowly.

    None if the reset would not halt such a body.
    """
    normal, speed_of, reset, arguments, their_rounding, branches = (
        partial(Function(code, constants).at, t, modes=()) for code in _landing_codes(compiled, event, clause)
    )
    slopes = normal(x)
    steepest = max(map(abs, slopes))
    if not 0 < steepest < float("inf"):
        return None
    [speed] = speed_of(x)
    square = sum(each * each for each in slopes)
    at_rest = [value - slope * speed / square for value, slope in zip(x, slopes, strict=True)]
    slow = _SLOWLY * (max(size for size, slope in zip(sizes, slopes, strict=True) if slope) or 1.0) / steepest
    first, second = ([a - side * times * slow * b for a, b in zip(at_rest, slopes, strict=True)] for times in (1, 2))
    [arriving], [leaving] = speed_of(first), speed_of(reset(first))
    if not side * leaving >= -NEARLY_HALTED * abs(arriving):
        return None
    changes = zip(arguments(first), arguments(second), their_rounding(first), strict=True)
    is_in_doubt = [abs(a - b) > 100 * abs(error) for a, b, error in changes]
    taken = zip(branches(first), is_in_doubt, strict=True)
    return Hold(event, clause, side, tuple(branch if doubt and branch == branch else None for branch, doubt in taken))


@dataclass(frozen=True)
class InContact:
    """A model while some barriers hold."""

    compiled: Compiled
    reactions: list[Expr]
    conditions: list[Expr | None]
    """For each hold, a function that is above zero while the rest of its event's conditions are true."""


@lru_cache(maxsize=128)
def in_contact(compiled: Compiled, holds: tuple[Hold, ...]) -> InContact | None:
    """None if the reactions cannot be solved for."""
    model = compiled.model
    try:
        barriers = [_arriving(_barrier(compiled, hold.event, hold.clause), hold) for hold in holds]
        surfaces = [reactions.surface_of(model.dynamics, each.function, each.reset) for each in barriers]
        dynamics = reactions.supported(model.dynamics, model.scope, surfaces)
    except (Problem, NoValue):
        return None
    conditions = [None if each.condition in (None, ONE) else each.condition for each in barriers]
    conditions = [each and each - number(0.5) for each in conditions]
    forces = [variable(*reactions.reaction(index)) for index in range(len(holds))]
    return InContact(compiled.with_dynamics(dynamics), forces, conditions)


def _arriving(barrier: _Barrier, hold: Hold) -> _Barrier:
    """With the switches that are in doubt at rest on their branches, and the barrier's own just crossed."""
    branches = zip(barrier.switches, hold.branches, strict=True)
    fixed = {node: number(branch) for node, branch in branches if branch is not None}
    own = sign_switch(barrier.function)
    [orientation] = replaced([apply("sign", barrier.function)], {own: number(1)})
    fixed[own] = number(-hold.side) * orientation
    reset = dict(zip(barrier.reset, replaced(list(barrier.reset.values()), fixed), strict=True))
    return _Barrier(barrier.function, reset, barrier.condition and replaced([barrier.condition], fixed)[0])
