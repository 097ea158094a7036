"""Read the [[events]] of a model file."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from odegui.model.format.schema import EventTable
from odegui.model.format.source import Source
from odegui.model.language.phrases import parse_condition, parse_expression
from odegui.model.language.syntax import Call, Name, Phrase, Statement, as_text, bare, is_test, member_name
from odegui.model.language.tokens import plain_name
from odegui.model.model import EventRule
from odegui.model.reading.notation import Notation
from odegui.model.symbolic.conditions import Condition, Inequality, spelt_out
from odegui.model.symbolic.expr import ONE, ZERO, Expr, apply, replaced, sign_switch
from odegui.model.symbolic.scope import Scope, all_of
from odegui.problem import Place, Problem, tr, with_suggestion

_MOST_EVENTS = 500
_DIRECTIONS: dict[str | int, int] = {"rising": 1, "falling": -1, "either": 0, 1: 1, -1: -1, 0: 0}


def read_direction(direction: str | int, place: Place) -> int:
    key = plain_name(direction).lower() if isinstance(direction, str) else direction
    if key not in _DIRECTIONS:
        raise Problem(tr('direction must be "rising", "falling" or "either", not {found}.', found=direction), place)
    return _DIRECTIONS[key]


@dataclass(frozen=True)
class EventText:
    """One of the file's [[events]], or one member of it if it has a `for`."""

    source: Source
    number: int
    key: str
    table: EventTable
    notation: Notation

    def place(self, key: str) -> Place:
        return self.source.place("events", self.number, key)

    def named(self, name: str) -> str:
        return member_name(name, self.notation.indices) if self.notation.loops else name


def event_texts(source: Source, tables: Sequence[EventTable], notation: Notation) -> list[EventText]:
    texts, keys = [], event_keys(source.written.get("events", ()))
    for number, table in enumerate(tables):
        place = source.place("events", number, "for")
        for member in notation.repeated(table.loops, place):
            texts.append(EventText(source, number, keys[number], table, member))
            if table.loops and len(texts) > _MOST_EVENTS:
                raise Problem(tr("Families can give a model at most {limit} events.", limit=_MOST_EVENTS), place)
    return texts


def read_assignments(text: EventText) -> list[tuple[Name, Statement]]:
    assignments = []
    for statement in text.notation.statements(text.table.reset or "", text.place("reset")):
        target = bare(statement.left)
        if not isinstance(target, Name):
            raise Problem(tr("A reset gives a state a new value, as in y' = -y'."), statement.place)
        assignments.append((target, statement))
    return assignments


def check_targets(assignments: list[tuple[Name, Statement]], states: Collection[str]) -> None:
    seen = set()
    for target, statement in assignments:
        name = target.spelling
        if name not in states:
            message = tr("{name} cannot be reset: only a state can, which is a name with an initial value.", name=name)
            raise Problem(with_suggestion(message, name, states), statement.place)
        if name in seen:
            raise Problem(tr("{name} is reset twice by one event.", name=name), statement.place)
        seen.add(name)


def read_event(text: EventText, scope: Scope, defined: Mapping[str, Phrase]) -> EventRule:
    table, notation, place = text.table, text.notation, text.place
    if (table.when is None) == (table.every is None):
        raise Problem(tr("An event needs either when or every."), place("every"))
    direction = read_direction(table.direction or 0, place("direction"))
    function = period = true_at_zero = joined = None
    guards: tuple[Phrase, ...] = (notation.expression(table.only_if, place("only_if")),) if table.only_if else ()
    if table.when is None:
        condition = notation.expression(table.every or 0, place("every"))
        written = parse_expression(str(table.every), place("every"), notation.functions).node
        period = scope.lower(condition)
        if period.varying:
            raise Problem(tr("every must be a constant period, made of numbers and parameters."), condition.place)
    else:
        condition, further = notation.condition(str(table.when), place("when"))
        written = spelt_out(parse_condition(str(table.when), place("when"), notation.functions)[0].node, defined)
        condition = Phrase(spelt_out(condition.node, defined), condition.place)
        guards += tuple(Phrase(each, condition.place) for each in further)
        if is_test(condition.node):
            joined = Condition(condition, scope, defined)
            whole = joined.comparisons[0] if len(joined.comparisons) == 1 else Inequality(joined.margin(), 1, False)
            if direction == -whole.direction:
                message = tr("A comparison fires as it becomes true, and this direction is the opposite. Leave it out.")
                raise Problem(message, place("direction"))
            function, direction, true_at_zero = whole.function, whole.direction, whole.true_at_zero
        else:
            _refuse_mod(condition, scope)
            function = scope.lower(condition)
    assignments = read_assignments(text)
    only_if = all_of([scope.test(guard) for guard in guards]) if guards else None
    if only_if and function and true_at_zero is None:
        only_if = _or_on_the_zero(only_if, function)
    return EventRule(
        name=text.named(table.name or tr("event {number}", number=text.number + 1)),
        key=text.named(text.key),
        place=condition.place,
        condition=written,
        loops=notation.loops,
        truth=scope.test(condition) if joined and len(joined.comparisons) > 1 else None,
        function=function,
        period=period,
        direction=direction,
        true_at_zero=true_at_zero,
        joined=joined if joined and len(joined.comparisons) > 1 else None,
        at_start=table.at_start,
        only_if=only_if,
        assignments=tuple(dict.fromkeys(each.written or each for _, each in assignments)),
        reset={target.spelling: scope.lower(Phrase(each.right, each.place)) for target, each in assignments},
        stop=_stop(table.stop, scope, place("stop")),
        label=table.label,
    )


def _or_on_the_zero(condition: Expr, function: Expr) -> Expr:
    """Let `y <= 0` hold at a zero of y, whichever side of it rounding has put the crossing on."""
    [exact] = replaced([condition], {sign_switch(function): ZERO})
    return condition if exact is condition else apply("select", condition, ONE, exact)


def event_keys(tables: Sequence[Mapping[str, Any]]) -> list[str]:
    """What presets call each of the events that a file lists."""
    first_places = {table.get("name"): place for place, table in reversed(list(enumerate(tables, start=1)))}
    by_place = {place: str(name) for name, place in first_places.items() if name}
    return [by_place.get(place, f"event {place}") for place in range(1, len(tables) + 1)]


def _refuse_mod(condition: Phrase, scope: Scope) -> None:
    node = bare(condition.node)
    if not (isinstance(node, Call) and node.function == "mod"):
        return
    inside, period = node.args
    if bare(inside) == Name("t") and scope.t_start == 0:
        message = tr('mod never crosses zero. For an event at a fixed period, write every = "{p}".', p=as_text(period))
    else:
        wave = f"sin(pi ({as_text(inside)})/({as_text(period)}))"
        message = tr('mod never crosses zero. For an event at each wrap, write when = "{wave}".', wave=wave)
    raise Problem(message, condition.place)


def _stop(stop: bool | int | str, scope: Scope, place: Place) -> int | str:
    if isinstance(stop, str) and plain_name(stop) in scope.parameters:
        return plain_name(stop)
    if isinstance(stop, str) or stop < 0:
        message = tr("stop must be true, a count or the name of a parameter, not {found}.", found=stop)
        raise Problem(with_suggestion(message, str(stop), scope.parameters), place)
    return int(stop)
