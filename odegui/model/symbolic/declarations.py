"""Sort a model's statements into starts, parameters, definitions and differential equations."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from graphlib import CycleError, TopologicalSorter
from itertools import islice
from typing import TypeVar

from odegui.model.language.syntax import (
    RESERVED,
    At,
    Call,
    Name,
    Node,
    Phrase,
    Power,
    Product,
    Statement,
    bare,
    descend,
    family_of,
    names_in,
)
from odegui.model.symbolic.expr import TIME, Kind, Variable, variables_in, walk
from odegui.model.symbolic.lacking import missing_start
from odegui.model.symbolic.scope import Scope, constant_value
from odegui.model.symbolic.signals import column_of, signal
from odegui.problem import Place, Problem, tr

MAX_STATES = 200

Key = TypeVar("Key")


@dataclass
class Declarations:
    t_start: float = 0.0
    starts: dict[Name, Phrase] = field(default_factory=dict)
    """The states, in order."""
    orders: dict[str, int] = field(default_factory=dict)
    """For each name with an initial value, the derivative that the equations must give."""
    parameters: dict[str, float] = field(default_factory=dict)
    definitions: dict[str, Phrase] = field(default_factory=dict)
    inputs: dict[str, Phrase] = field(default_factory=dict)
    measured: list[str] = field(default_factory=list)
    """The inputs that follow a column of a table, in place of their formulas."""
    written: dict[str, Statement] = field(default_factory=dict)
    """The statement that was typed for each definition."""
    equations: list[Statement] = field(default_factory=list)
    histories: dict[Name, Statement] = field(default_factory=dict)
    is_map: bool = False
    blocks: Mapping[str, str] = field(default_factory=dict)
    """For the first state of each block, the name that the block helps to give."""
    opens_delays: bool = False


def check_free(name: str, place: Place) -> None:
    if name in RESERVED:
        raise Problem(tr("{name} is a built-in name, and cannot be given a value.", name=name), place)


def twice(name: str, place: Place) -> Problem:
    return Problem(tr("{name} is given a value twice.", name=name), place)


def in_order(needs: Mapping[Key, Iterable[Key]], spell: Mapping[Key, tuple[str, Place]]) -> list[Key]:
    """Each key after those that it needs."""
    try:
        return [key for key in TopologicalSorter(needs).static_order() if key in needs]
    except CycleError as error:
        circle = [spell[key] for key in error.args[1]]
        names = " → ".join(name for name, _ in circle[:12])
        raise Problem(tr("These depend on each other in a circle: {names}.", names=names), circle[0][1]) from None


def too_many_states(place: Place) -> Problem:
    return Problem(tr("A model can have at most {limit} states.", limit=MAX_STATES), place)


def refuse_too_many_states(equations: str, place: Place) -> None:
    """By a glance at the text, since parsing thousands of equations would take seconds."""
    code = re.sub("#.*", "", equations)
    starts = re.finditer(r"\( *[-+.\d]{1,20} *\) *=", code)
    if excess := next(islice(starts, MAX_STATES, None), None):
        raise too_many_states(replace(place, line=place.line and place.line + code.count("\n", 0, excess.start())))


def declare(statements: Sequence[Statement], taken: Collection[str]) -> Declarations:
    """`taken` holds the names that other tables of the file define."""
    found = Declarations()
    others = []
    for statement in statements:
        if statement.before is not None:
            _add_history(found, statement)
        elif isinstance(statement.left, At) and statement.left.time is not None:
            _add_start(found, statement.left.name, statement.left.time, statement, taken)
        else:
            others.append(statement)
    _start_from_histories(found, others, taken)
    _count_orders(found)

    named: dict[str, list[Statement]] = defaultdict(list)
    for statement in others:
        if (name := _defined_name(statement)) and name not in found.orders:
            check_free(name, statement.place)
            named[name].append(statement)
    definitions = {}
    for name, group in named.items():
        # In `F = m x''` beside `F = -k x`, the first is the law of motion, not a second value.
        plain = [each for each in group if not _has_highest_derivative(each, found.orders)]
        if len(plain) > 1 or (plain and name in taken):
            raise twice(name, plain[-1].place)
        if name not in taken:
            definitions[name] = (plain or group)[0]
    moving_families = {family_of(name) for name in found.orders}
    own_e = "e" in definitions or "e" in taken or "e" in found.orders
    for name, statement in definitions.items():
        phrase = Phrase(statement.right, statement.place)
        # The fixed end of a chain, such as x[0], is no parameter to be set.
        is_fixed_end = "[" in name and family_of(name) in moving_families
        is_settable = isinstance(statement.left, Name) and not (is_fixed_end or statement.is_formula)
        if is_settable and is_constant(statement.right, own_e):
            found.parameters[name] = constant_value(phrase)
        else:
            found.definitions[name] = phrase
            found.written[name] = statement.written or Statement(Name(name), statement.right, statement.place)
    used = {id(statement) for statement in definitions.values()}
    found.equations = [statement for statement in others if id(statement) not in used]
    for statement in found.equations:
        _refuse_named_time(statement, {*definitions, *taken, *found.orders})
    return found


def _add_start(found: Declarations, state: Name, time: float, statement: Statement, taken: Collection[str]) -> None:
    place = statement.place
    check_free(state.name, place)
    if state in found.starts or state.name in taken:
        raise twice(f"{state.spelling}({time:g})" if state in found.starts else state.name, place)
    if found.starts and time != found.t_start:
        message = tr("All initial values must be at one time, not {a:g} and {b:g}.", a=found.t_start, b=time)
        raise Problem(message, place)
    if len(found.starts) == MAX_STATES:
        raise too_many_states(place)
    if abs(time) > 1e300:
        raise Problem(tr("The start time is too large to compute with."), place)
    found.t_start = time
    found.starts[state] = Phrase(statement.right, place)


def _add_history(found: Declarations, statement: Statement) -> None:
    if not isinstance(state := bare(statement.left), Name):
        raise Problem(tr("A history ends at the start time, as in x(t) = cos(t) for t < 0."), statement.place)
    if state in found.histories:
        raise twice(state.spelling, statement.place)
    found.histories[state] = statement


def _start_from_histories(found: Declarations, laws: Sequence[Statement], taken: Collection[str]) -> None:
    """A state without a start of its own starts where its history ends."""
    used = [name for each in laws for name in names_in(each.left, each.right)]
    for state, statement in found.histories.items():
        order = max((each.order for each in used if each.name == state.name), default=0)
        if state not in found.starts and order <= state.order:
            raise Problem(tr("{x} is no state, so it cannot have a history.", x=state.spelling), statement.place)
        if found.starts and statement.before != found.t_start:
            raise Problem(tr("A history ends at the start time, t = {t:g}.", t=found.t_start), statement.place)
        end = statement.right
        for each in (Name(state.name, higher) for higher in range(state.order, order)):
            if each not in found.starts and (each == state or each not in found.histories):
                _add_start(found, each, statement.before or 0.0, replace(statement, right=end), taken)
            end = Call("'", (end,))


def _count_orders(found: Declarations) -> None:
    for state, phrase in found.starts.items():
        lower = Name(state.name, state.order - 1)
        if state.order and lower not in found.starts:
            raise missing_start(lower, found.t_start, phrase.place)
        found.orders[state.name] = max(found.orders.get(state.name, 0), state.order + 1)


def _defined_name(statement: Statement) -> str | None:
    left = bare(statement.left)
    return left.name if isinstance(left, Name) and not left.order else None


def _has_highest_derivative(statement: Statement, orders: Mapping[str, int]) -> bool:
    return any(name.name in orders and name.order >= orders[name.name] for name in names_in(statement.right))


def is_constant(node: Node, own_e: bool) -> bool:
    parts = list(descend(node))
    exponentials = 0 if own_e else sum(isinstance(part, Power) and part.base == Name("e") for part in parts)
    return sum(isinstance(part, Name | At) and part != Name("pi") for part in parts) == exponentials


def _refuse_named_time(statement: Statement, known: Collection[str]) -> None:
    match statement.left:
        case Product(((_, Name(name, 0)), ("", Call("()", (Name(),))))) if name not in known:
            raise Problem(tr("The start time must be a plain number, as in {f}(0) = ….", f=name), statement.place)


def define_all(scope: Scope, found: Declarations) -> None:
    """Add definitions and inputs to a scope, each after those that it uses."""
    definitions, inputs = found.definitions, found.inputs
    phrases = {**definitions, **inputs}
    needs = {name: [used.name for used in names_in(phrase.node)] for name, phrase in phrases.items()}
    order = in_order(needs, {name: (name, phrase.place) for name, phrase in phrases.items()})
    # Declared first, so that E(0) may be used anywhere, even in E.
    scope.definitions.update({name: scope.lower(Phrase(Name("t"), Place())) for name in definitions})
    for name in order:
        value = signal(column_of(name)) if name in found.measured else scope.lower(phrases[name])
        (scope.inputs if name in inputs else scope.definitions)[name] = value
    for state, statement in found.histories.items():
        history, _ = scope.with_inputs_written_out(scope.lower(Phrase(statement.right, statement.place)))
        if not history.varying <= TIME.varying or any(node.op in ("past", "noise") for node in walk([history])):
            raise Problem(tr("A history must be a formula of t and parameters."), statement.place)
        scope.delayed |= {each.name for each in variables_in([history]) if each.kind is Kind.PARAMETER}
        scope.histories[Variable(Kind.MOVING, state.name, state.order)] = history
