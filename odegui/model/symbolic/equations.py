"""From a model's statements, Lagrangian and inputs to its checked dynamics."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, count

from odegui.model.language.syntax import RESERVED, Name, Phrase, Power, descend, difference, names_in
from odegui.model.symbolic.calculus import partial, rate
from odegui.model.symbolic.constraints import find_constraints
from odegui.model.symbolic.declarations import MAX_STATES, Declarations, define_all
from odegui.model.symbolic.delays import lags_in
from odegui.model.symbolic.dynamics import Dynamics, Equation
from odegui.model.symbolic.expr import ZERO, Expr, Kind, Variable, total, variable
from odegui.model.symbolic.lacking import MissingStart, UnknownName, missing_start
from odegui.model.symbolic.noise import noises_in
from odegui.model.symbolic.scope import Scope
from odegui.problem import Place, Problem, joined, tr, with_suggestion


@dataclass(frozen=True)
class Lagrangian:
    function: Phrase
    forces: Mapping[str, Phrase]


@dataclass(frozen=True)
class Declared:
    """All that was given to `analyse`."""

    found: Declarations
    driven: Collection[str]
    lagrangian: Lagrangian | None
    reset: Collection[str]
    place: Place


class ModelScope(Scope):
    """It remembers what it was made from, so that a variant of the model can be analysed, such as one with a cut."""

    def __init__(self, declared: Declared) -> None:
        super().__init__(declared.found.t_start, declared.found.is_map)
        self.states = [Variable(Kind.MOVING, state.name, state.order) for state in declared.found.starts]
        self.declared, self.block_states = declared, declared.found.blocks.keys()
        self.opened = {} if declared.found.opens_delays else None


@dataclass(frozen=True)
class Analysed:
    scope: ModelScope
    dynamics: Dynamics
    solved_for: list[str]


def analyse(
    found: Declarations, driven: Collection[str], lagrangian: Lagrangian | None, reset: Collection[str], place: Place
) -> Analysed:
    """`driven` names the inputs and what else comes from outside; `reset`, the names that some event assigns to."""
    scope = ModelScope(Declared(found, driven, lagrangian, reset, place))
    scope.parameters.update(found.parameters)
    scope.moving.update({**found.orders, **dict.fromkeys(driven, 0)})
    undefined = _undefined_names(found, scope)
    if not found.starts:
        rates = [
            (name, each.place) for each in found.equations for name in names_in(each.left, each.right) if name.order
        ]
        if rates:
            raise missing_start(Name(rates[0][0].name), 0, rates[0][1], found.parameters)
        fact = tr("The model needs a differential equation and an initial value.")
        raise MissingStart(fact, tr("An example is {text}.", text="x' = -x; x(0) = 1"), place)
    # Tentatively, every undefined name is one to solve for. The count of equations decides below.
    scope.moving.update(dict.fromkeys(undefined, 0))
    scope.undefined.update(undefined)
    define_all(scope, found)
    equations = [
        Equation(scope.lower(Phrase(difference(each.left, each.right), each.place)), each.place, each)
        for each in found.equations
    ]
    highest = [Variable(Kind.MOVING, name, order) for name, order in found.orders.items()]
    if lagrangian:
        inside = {each.name for each in scope.lower(lagrangian.function).varying}
        if lacking := [name for name in undefined if name in inside]:  # it came in through a definition
            known = [name for name in scope.names if name not in undefined]
            raise UnknownName(lacking[0], known, undefined[lacking[0]], lacking)
        multipliers = _multipliers(equations, found, inside, scope)
        undefined |= dict.fromkeys(multipliers, place)
        scope.moving.update(dict.fromkeys(multipliers, 0))
        equations += _lagrange(lagrangian, scope, found.orders, multipliers)

    used = {each for equation in equations for each in equation.residual.varying}
    extra = [each for each in (Variable(Kind.MOVING, name) for name in undefined) if each in used]
    unknowns = [each for each in highest if each in used]
    for equation in equations:
        _check_orders(equation, found, undefined)
    stray = [name for name in undefined if Variable(Kind.MOVING, name) not in used]
    if stray or (extra and len(equations) < len(unknowns) + len(extra)):
        name = (stray or [_least_like_a_force(extra, equations)])[0]
        others = stray if len(equations) > len(unknowns) else list(undefined)  # else some are to be solved for
        raise UnknownName(name, [known for known in scope.names if known not in undefined], undefined[name], others)
    unknowns += extra
    held = sorted((each for each in highest if each not in used), key=lambda each: each.name in reset)
    constraints = find_constraints(equations, unknowns, held)
    equations = [each for each in equations if each not in constraints.equations]
    unknowns, held = ([each for each in group if each not in constraints.unknowns] for group in (unknowns, held))
    for equation in equations:
        if equation.residual.varying.isdisjoint(unknowns):
            raise _no_unknown(equation, found)
    for each in held:
        if each.name not in reset:
            start = found.starts[Name(each.name, each.order - 1)]
            message = tr("No equation gives {rate}, and no event resets {x}.", rate=each.spelling, x=each.name)
            raise Problem(message, start.place)
    _check_count(unknowns, equations)
    if found.is_map and (lagrangian or constraints.equations or reset):
        raise Problem(tr("A map can have no Lagrangian, constraint or reset. Write a choice with if(…)."), place)
    dynamics = Dynamics(
        scope.states, unknowns, equations, dict.fromkeys(held, ZERO), constraints, found.t_start, scope.later
    )
    return Analysed(scope, dynamics, [each.name for each in extra])


def _undefined_names(found: Declarations, scope: Scope) -> dict[str, Place]:
    """With the first place where each is used."""
    phrases = [Phrase(side, each.place) for each in found.equations for side in (each.left, each.right)]
    undefined: dict[str, Place] = {}
    for phrase in sorted([*phrases, *found.definitions.values()], key=lambda phrase: phrase.place.line or 0):
        names = names_in(phrase.node)
        exponentials = sum(isinstance(part, Power) and part.base == Name("e") for part in descend(phrase.node))
        only_eulers_e = names.count(Name("e")) == exponentials
        for used in names:
            known = used.name in scope or used.name in found.definitions or used.name in RESERVED
            if not known and not (used.name == "e" and only_eulers_e):
                undefined.setdefault(used.name, used.place or phrase.place)
        if len(undefined) > MAX_STATES:
            name, place = next(iter(undefined.items()))
            raise UnknownName(name, scope.names, place)
    return undefined


def _least_like_a_force(names: Sequence[Variable], equations: Sequence[Equation]) -> str:
    """A tension joins equations, so of several undefined names the one in fewest is the likeliest slip.

    Likelier still is one that stands in a constraint, as the length of a rod does.
    """
    constraints = [each.residual for each in equations if not any(used.order for used in each.residual.varying)]
    in_constraints = [name for name in names if any(name in each.varying for each in constraints)]
    return min(in_constraints or names, key=lambda name: sum(name in each.residual.varying for each in equations)).name


def _check_orders(equation: Equation, found: Declarations, undefined: Collection[str]) -> None:
    for each in sorted(equation.residual.varying, key=lambda each: each.spelling):
        if each.kind is Kind.MOVING and (each.name in found.orders or each.name in undefined):
            given = found.orders.get(each.name, 0)
            if each.order > given:
                raise missing_start(Name(each.name, given), found.t_start, equation.place)


def _no_unknown(equation: Equation, found: Declarations) -> Problem:
    rates = [each for each in equation.residual.varying if each.kind is Kind.MOVING and each.order]
    if not rates:
        advice = tr("A constraint needs an unknown force, such as T, in the equations of motion.")
        fact = tr("This equation holds no derivative, and defines no new name.")
        return Problem(joined(fact, advice), equation.place)
    given = max(rates, key=lambda each: (each.order, each.name)).spelling
    message = tr("This equation gives {x}, so {x}({t:g}) cannot be an initial value too.", x=given, t=found.t_start)
    return Problem(message, equation.place)


def _check_count(unknowns: Sequence[Variable], equations: Sequence[Equation]) -> None:
    if len(equations) == len(unknowns):
        return
    names = ", ".join(each.spelling for each in unknowns[:12])
    facts = {"given": len(equations), "wanted": len(unknowns), "names": names}
    message = tr("There must be as many equations as unknowns, but there are {given} for {wanted}: {names}.", **facts)
    raise Problem(message, equations[-1].place)


def _multipliers(
    equations: Sequence[Equation], found: Declarations, coordinates: Collection[str], scope: Scope
) -> dict[str, Expr]:
    """A new name for each equation among a Lagrangian's coordinates alone, with that equation's residual."""
    states = {Variable(Kind.MOVING, each.name, each.order) for each in found.starts if each.name in coordinates}
    others = {name for name in scope.moving if name not in found.inputs}
    constraints = [
        each.residual
        for each in equations
        if each.residual.varying & states and all(v in states or v.name not in others for v in each.residual.varying)
    ]
    names = (name for name in chain(["lambda"], (f"lambda{n}" for n in count(2))) if name not in scope)
    return {next(names): residual for residual in constraints}


def _constraint_force(name: str, multipliers: Mapping[str, Expr]) -> Expr:
    """Along a coordinate. A constraint on velocities pushes by its slopes in those."""

    def slope(constraint: Expr) -> Expr:
        order = max(each.order for each in constraint.varying)
        return partial([constraint], Variable(Kind.MOVING, name, min(order, 1)))[0]

    return total(variable(Kind.MOVING, each) * slope(constraint) for each, constraint in multipliers.items())


def _lagrange(
    lagrangian: Lagrangian, scope: Scope, orders: Mapping[str, int], multipliers: Mapping[str, Expr]
) -> list[Equation]:
    function, place = scope.lower(lagrangian.function), lagrangian.function.place
    moving = [each for each in function.varying if each.kind is Kind.MOVING]
    if lags_in([function]) or noises_in([function]):
        raise Problem(tr("A Lagrangian can hold no delay and no noise. Write that term as a force."), place)
    coordinates = [name for name in orders if any(each.name == name and each.order for each in moving)]
    if not coordinates:
        raise Problem(tr("The Lagrangian holds no velocity, such as x'."), place)
    if any(each.name in orders and each.order > 1 for each in moving):
        raise Problem(tr("A Lagrangian can hold coordinates and velocities, but no higher derivative."), place)
    for name, force in lagrangian.forces.items():
        if name not in coordinates:
            message = tr("{name} is not a coordinate of the Lagrangian.", name=name)
            raise Problem(with_suggestion(message, name, coordinates), force.place)
    equations = []
    for name in coordinates:
        pull, momentum = (partial([function], Variable(Kind.MOVING, name, order))[0] for order in (0, 1))
        applied = scope.lower(lagrangian.forces[name]) if name in lagrangian.forces else ZERO
        equations.append(Equation(rate(momentum) - pull - applied - _constraint_force(name, multipliers), place))
    return equations
