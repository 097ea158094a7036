"""How a model's signals are wired: which of them close a loop, which arrive late, and which are differentiated."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from odegui.model.language.syntax import Call, Name, Node, descend, names_in
from odegui.model.symbolic.declarations import Declarations
from odegui.model.symbolic.equations import Analysed, ModelScope, analyse
from odegui.model.symbolic.expr import Expr, variables_in
from odegui.model.symbolic.signals import column_of

_RETURNED = "returned to the cut"


def _names(*nodes: Node) -> set[str]:
    return {each.name for each in names_in(*nodes)}


@lru_cache(maxsize=8)
def looped_definitions(scope: ModelScope) -> list[str]:
    """Those that follow the motion and act on it. One that compares it with an input, as an error does, comes first.

    What only a Lagrangian uses is geometry, and no signal.
    """
    scope = with_probes(scope).scope if scope.lags else scope
    found, lagrangian = scope.declared.found, scope.declared.lagrangian
    uses = {name: _names(phrase.node) for name, phrase in found.definitions.items()}
    forces = [each.node for each in lagrangian.forces.values()] if lagrangian else []
    acting = _names(*forces, *(side for each in found.equations for side in (each.left, each.right)))
    while further := {used for name in acting & uses.keys() for used in uses[name]} - acting:
        acting |= further
    outside = set(scope.declared.driven)
    moving = scope.moving.keys() - outside
    looped = [it for it in uses if it in acting and any(v.name in moving for v in scope.definitions[it].varying)]
    return sorted(looped, key=lambda name: outside.isdisjoint(uses[name]))


def _analysed(scope: ModelScope, found: Declarations, *also_driven: str) -> Analysed:
    given = scope.declared
    return analyse(found, [*given.driven, *also_driven], given.lagrangian, given.reset, given.place)


def driven_by(scope: ModelScope, names: Sequence[str]) -> Analysed:
    """The model as it is if these definitions come from outside."""
    found = scope.declared.found
    definitions = {name: phrase for name, phrase in found.definitions.items() if name not in names}
    return _analysed(scope, replace(found, definitions=definitions), *names)


def with_probes(scope: ModelScope) -> Analysed:
    """The model without its delays, which has the same equilibria. Its scope tells where they were."""
    return _analysed(scope, replace(scope.declared.found, opens_delays=True))


@lru_cache(maxsize=32)
def cut_at(scope: ModelScope, name: str) -> tuple[Analysed, Expr]:
    """The model as it is if this definition comes from outside, and what the definition's formula gives back."""
    found = scope.declared.found
    definitions = {(_RETURNED if own == name else own): phrase for own, phrase in found.definitions.items()}
    cut = _analysed(scope, replace(found, definitions=definitions), name)
    return cut, cut.dynamics.resolve([cut.scope.definitions[_RETURNED]])[0]


@lru_cache(maxsize=32)
def delayed_inputs(scope: ModelScope) -> list[str]:
    """The inputs that the rates take at another time, as in u(t - 1).

    There an input's formula is written into the equation. So each is given a formula that can be known again.
    """
    found = scope.declared.found
    if not found.inputs:
        return []
    marked = _analysed(scope, replace(found, measured=list(found.inputs), opens_delays=False))
    marks = {each.name for each in variables_in(marked.dynamics.rates)}
    return [name for name in found.inputs if column_of(name) in marks]


def is_delayed_in_an_input(scope: ModelScope, name: str) -> bool:
    """Whether another input names this one, and yet does not take it as it is now."""
    return any(
        name in _names(phrase.node) and all(each.name != name for each in scope.inputs[other].varying)
        for other, phrase in scope.declared.found.inputs.items()
    )


@lru_cache(maxsize=32)
def differentiated_parameters(scope: ModelScope, output: str) -> set[str]:
    """Those under a derivative in the equations or this output, as r is in e' where e = r - y."""
    found, lagrangian = scope.declared.found, scope.declared.lagrangian
    formulas = {**found.definitions, **found.inputs}
    laws = [side for each in found.equations for side in (each.left, each.right)]
    if lagrangian:
        laws += [each.node for each in (lagrangian.function, *lagrangian.forces.values())]
    solved_for = scope.moving.keys() - scope.declared.driven
    todo, seen, parameters = [(node, 0) for node in (*laws, Name(output.rstrip("'"), output.count("'")))], set(), set()
    while todo:
        if (item := todo.pop()) in seen:
            continue
        seen.add(item)
        node, times = item
        todo += [(part.args[0], times + 1) for part in descend(node) if isinstance(part, Call) and part.function == "'"]
        for each in names_in(node):
            order = each.order + times
            if each.name in formulas:
                todo.append((formulas[each.name].node, order))
            elif each.name in found.parameters and order:
                parameters.add(each.name)
            elif each.name in solved_for and order > found.orders.get(each.name, 0):
                todo += [(law, 1) for law in laws]  # Such a rate comes from differentiating the equations.
    return parameters
