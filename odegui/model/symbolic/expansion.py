"""Write a model's functions, families and sums out, so that all that follows sees plain names and expressions."""

import math
import operator
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from odegui.model.functions import FREE_FUNCTIONS, FUNCTIONS, OF_VECTORS
from odegui.model.language.foreign import count_advice
from odegui.model.language.syntax import (
    AXES,
    PART,
    RESERVED,
    Argument,
    At,
    Call,
    Chain,
    ComparisonChain,
    FamilyMember,
    Loop,
    MemberAt,
    Name,
    Node,
    Number,
    Phrase,
    Power,
    Statement,
    Sum,
    Summation,
    as_text,
    bare,
    descend,
    grouped,
    member_name,
    names_in,
)
from odegui.model.symbolic.declarations import MAX_STATES, too_many_states, twice
from odegui.model.symbolic.lacking import UnknownName
from odegui.model.symbolic.scope import constant_value
from odegui.problem import Key, Place, Problem, joined, tr

MAX_TERMS = 100_000
"""Of the names, numbers and operations that expanding a model may write."""
_DEEPEST = 100

Bindings = Mapping[str, Node]
"""What the indices and arguments that are in force stand for."""
_EQUALITIES = {"=": operator.eq, "==": operator.eq, "!=": operator.ne}
_COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, **_EQUALITIES}


def too_many_terms(place: Place) -> Problem:
    return Problem(tr("Written out, the functions and families have over {limit:,} terms.", limit=MAX_TERMS), place)


def _whole(value: int) -> Node:
    number = Number(abs(value), str(abs(value)))
    return number if value >= 0 else Call("()", (Sum((("-", number),)),))


def _is_equation(head: Call, right: Node) -> bool:
    """Whether it is like norm(r) = L, which holds the vector to a length, and defines no function of it."""
    return head.function in OF_VECTORS and not any(part in head.args for part in descend(right))


class FreeIndex(Problem):
    """A table uses a member such as x[i], but does not repeat. `loops` would be its key `for`."""

    def __init__(self, fact: str, loops: str, place: Place) -> None:
        super().__init__(joined(fact, tr('Add for = "{loops}" to its table.', loops=loops)), place)
        self.fact, self.loops = fact, loops


def _can_repeat(key: Key) -> bool:
    return key[:1] == ("events",) or (key[:1] == ("scenes",) and key[2] in ("shapes", "vectors", "handles"))


class Expander:
    def __init__(self, statements: Sequence[Statement], functions: Collection[str], given: Mapping[str, float]) -> None:
        """`given` holds the parameters of the file's table, and the sizes that have been set."""
        self.functions: dict[str, Statement] = {}
        self.sizes: set[str] = set()
        """The parameters that bounds and indices have used."""
        self._given = given
        self._plain: dict[str, Statement] = {}
        self._others: list[Statement] = []
        self._terms = self._depth = self._noises = 0
        self._calling: list[str] = []
        self._body_place: Place | None = None
        for each in statements:
            left = each.left
            is_head = isinstance(left, Call) and all(isinstance(arg, Name) and not arg.order for arg in left.args)
            is_head = is_head and not each.loops and isinstance(left, Call) and not _is_equation(left, each.right)
            if is_head and isinstance(left, Call) and left.function in functions:
                self._define(left, each)
                continue
            self._others.append(each)
            if isinstance(left, Name) and not left.order and not each.loops:
                self._plain.setdefault(left.name, each)

    def _define(self, head: Call, statement: Statement) -> None:
        names = [arg.name for arg in head.args if isinstance(arg, Name)]
        if head.function in self.functions:
            raise twice(head.function, statement.place)
        if len(set(names)) < len(names) or (RESERVED - {"t"}).intersection(names):
            raise Problem(tr("Each argument of {f} needs a name of its own.", f=head.function), statement.place)
        self.functions[head.function] = statement

    def statements(self, are_plain: bool) -> list[Statement]:
        """All but the functions. The caller may know that they hold nothing to expand."""
        return self._others if are_plain else [each for statement in self._others for each in self.statement(statement)]

    def statement(self, written: Statement, outer: Bindings | None = None) -> Iterator[Statement]:
        left, place = written.left, written.place
        gives_states = (isinstance(left, MemberAt) and left.time is not None) or (
            isinstance(left, FamilyMember) and left.order > 0
        )
        for bindings in self.repeats(written.loops, place, outer, are_states=gives_states):
            sides = self.node(left, bindings, place), self.node(written.right, bindings, place)
            is_as_written = sides == (left, written.right) and not bindings
            yield (
                written
                if is_as_written
                else Statement(*sides, place, (), written.written or written, before=written.before)
            )

    def repeats(
        self, loops: Sequence[Loop], place: Place, outer: Bindings | None = None, are_states: bool = False
    ) -> Iterator[Bindings]:
        """The outer bindings with each combination of the loops' indices."""
        outer = outer or {}
        if not loops:
            yield outer
            return
        loop, *inner = loops
        if loop.index in RESERVED:
            raise Problem(tr("{name} is in use already. Choose another name.", name=loop.index), place)
        first, last = (self.whole_number(end, outer, place) for end in (loop.first, loop.last))
        if are_states and loop.condition is None and last - first >= MAX_STATES:
            raise too_many_states(place)
        self._spend(max(last - first + 1, 0), place)
        for value in range(first, last + 1):
            bindings = {**outer, loop.index: _whole(value)}
            if loop.condition is None or self._holds(loop.condition, bindings, place):
                yield from self.repeats(inner, place, bindings, are_states)

    def indices_of(self, loops: Sequence[Loop], bindings: Bindings, place: Place) -> list[int]:
        return [self.whole_number(Name(loop.index), bindings, place) for loop in loops]

    def _spend(self, terms: int, place: Place) -> None:
        self._terms += terms
        if self._terms > MAX_TERMS:
            raise too_many_terms(place)

    def node(self, node: Node, bindings: Bindings, place: Place) -> Node:
        if bindings:
            self._spend(1, place)
        if self._depth > _DEEPEST:
            raise Problem(tr("This is nested more than {limit} deep. Give its parts names.", limit=_DEEPEST), place)
        outside = self._depth
        self._depth = outside + 1 if self._calling else outside  # The parser has limited what was typed.
        expanded = self._expanded(node, bindings, place)
        self._depth = outside
        return expanded

    def _expanded(self, node: Node, bindings: Bindings, place: Place) -> Node:
        match node:
            case Name(name, order) if name in bindings:
                return self._bound(bindings[name], order, place)
            case Name(name, order):
                return Name(name, order, self._body_place) if self._body_place else node
            case At(Name(name), _) if name in bindings:
                raise Problem(tr("{name} is an index or an argument here. Write {name}*(…).", name=name), place)
            case FamilyMember():
                return self._member(node, bindings, place)
            case MemberAt(member, time):
                if not isinstance(named := self._member(member, bindings, place), Name):
                    return self._expanded(At(Name(member.family), time), bindings, place)  # That is refused.
                return At(named, time)
            case Summation(term, loops):
                terms = [("+", grouped(self.node(term, each, place))) for each in self.repeats(loops, place, bindings)]
                return Call("()", (Sum(tuple(terms)),)) if terms else _whole(0)
            case Power(base, exponent):
                return Power(self.node(base, bindings, place), self.node(exponent, bindings, place))
            case Chain(items):
                return type(node)(tuple((sign, self.node(item, bindings, place)) for sign, item in items))
            case Call(function, args):
                return self._call(function, tuple(self.node(arg, bindings, place) for arg in args), place)
        return node

    def _member(self, member: FamilyMember, bindings: Bindings, place: Place) -> Node:
        numbers = [self.whole_number(index, bindings, place, member) for index in member.indices]
        numbers += [AXES.index(member.axis) + 1] if member.axis else []
        if not isinstance(argument := bindings.get(member.family), Node) or isinstance(argument, Number):
            return Name(member_name(member.family, numbers), member.order, self._body_place)
        return Call(PART, (self._bound(argument, member.order, place), *(Number(it, str(it)) for it in numbers)))

    def _bound(self, value: Node, order: int, place: Place) -> Node:
        """An argument is written out anew at each use, which is how nested functions grow without bound."""
        self._spend(sum(1 for _ in descend(value)), place)
        if order and isinstance(value, Name):
            return replace(value, order=value.order + order)
        for _ in range(order):
            value = Call("'", (value,))
        return value

    def _call(self, spelling: str, args: tuple[Node, ...], place: Place) -> Node:
        name = spelling.rstrip("'")
        if name in self.functions:
            return self._own_call(name, len(spelling) - len(name), args, place)
        if name in FREE_FUNCTIONS:
            if name == "sum":
                raise Problem(tr("A sum needs a range, as in sum(x[i] for i in 1..N)."), place)
            if name != spelling:
                raise Problem(tr("Write the rate of {f}(x) as {f}(x)'.", f=name), place)
            _check_count(name, len(args) if name == "diag" else FUNCTIONS[name].arity, args, place)
        if name == "noise":  # Each one is a source of its own.
            self._noises += 1
            args = (*args, _whole(self._noises))
        if name == "eye":
            args = (_whole(self.whole_number(args[0], {}, place)),)
        return Call(spelling, args)

    def _own_call(self, name: str, order: int, args: tuple[Node, ...], place: Place) -> Node:
        function = self.functions[name]
        assert isinstance(function.left, Call)
        names = [arg.name for arg in function.left.args if isinstance(arg, Name)]
        _check_count(name, len(names), args, place)
        if name in self._calling:
            raise Problem(tr("The function {f} uses itself, which a function cannot do.", f=name), function.place)
        if order and (len(names) > 1 or order > 6):
            raise Problem(tr("Only a function of one argument can have primes, and at most six."), place)
        by = Argument(f"{name} {names[0]}")
        outside, self._body_place = self._body_place, function.place
        self._calling.append(name)
        bindings = dict(zip(names, [by] if order else map(grouped, args), strict=True))
        body = self.node(function.right, bindings, function.place)
        self._calling.pop()
        self._body_place = outside
        for further in reversed(range(order)):
            body = Call("∂", (body, by, by if further else args[0]))
        return Call("()", (body,))

    def whole_number(self, node: Node, bindings: Bindings, place: Place, member: FamilyMember | None = None) -> int:
        """Of a bound, or of an index of that member."""
        value = self._number(node, bindings, place, member)
        if not math.isfinite(value) or abs(value - round(value)) > 1e-9:
            raise Problem(tr("A bound or an index must be a whole number, not {value:g}.", value=value), place)
        return round(value)

    def _number(self, node: Node, bindings: Bindings, place: Place, member: FamilyMember | None = None) -> float:
        try:
            return self._value(self.node(node, bindings, place), place)
        except _NotConstant as found:
            [name] = found.args
        if member:
            raise self._free_index(member, name, bindings, place)
        if "[" in name:
            raise Problem(tr("A range can use parameters and indices, but no member such as {name}.", name=name), place)
        raise UnknownName(name, [*self._given, *self._plain], place)

    def _free_index(self, member: FamilyMember, name: str, bindings: Bindings, place: Place) -> Problem:
        fact = tr("The index of {x}[…] uses {name}, which is no parameter.", x=member.family, name=name)
        moving = {each.left.name.name for each in self._others if isinstance(each.left, At)}
        if name in RESERVED or name in moving or name in self._plain or "[" in name:
            return Problem(joined(fact, tr("Write a product with round parentheses.")), place)
        free = {name: None} | {each.name: None for each in names_in(*member.indices) if self._is_free(each, bindings)}
        loops = " for ".join(f"{index} in {self._range_of(member, index)}" for index in free)
        if _can_repeat(place.key) and not bindings:
            return FreeIndex(fact, loops, place)
        lefts = [getattr(part, "member", part) for each in self._others for part in descend(each.left)]
        if any(part is member for part in lefts):
            return Problem(joined(fact, tr("Add “for {loops}” at the end of the statement.", loops=loops)), place)
        total = f"sum({as_text(member)} for {loops})"
        return Problem(joined(fact, tr("Write a number for it, or a sum, as in {total}.", total=total)), place)

    def _is_free(self, used: Name, bindings: Bindings) -> bool:
        return not any(used.name in names for names in (bindings, self._given, self._plain, RESERVED))

    def _range_of(self, member: FamilyMember, index: str) -> str:
        """Over which the model's own statements give that index of the member's family."""
        axis = next((axis for axis, each in enumerate(member.indices) if Name(index) in names_in(each)), 0)
        numbers = []
        for statement in self._others:
            for part in (getattr(each, "member", each) for each in descend(statement.left)):
                if isinstance(part, FamilyMember) and part.family == member.family and axis < len(part.indices):
                    own = part.indices[axis]
                    if loop := next((each for each in statement.loops if Name(each.index) == own), None):
                        return f"{as_text(loop.first)}..{as_text(loop.last)}"
                    if isinstance(own, Number):
                        numbers.append(own.value)
        is_listed = len(set(numbers)) > 1 and "N" not in (*self._given, *self._plain)
        return f"{min(numbers):g}..{max(numbers):g}" if is_listed else "1..N"

    def _holds(self, node: Node, bindings: Bindings, place: Place) -> bool:
        match bare(node):
            case Call("and" | "or" as word, args):
                return (all if word == "and" else any)(self._holds(arg, bindings, place) for arg in args)
            case Call("not", (arg,)):
                return not self._holds(arg, bindings, place)
            case ComparisonChain(items):
                values = [(sign, self._number(item, bindings, place)) for sign, item in items]
                return all(_COMPARISONS[sign](a, b) for (_, a), (sign, b) in pairwise(values))
        return self._number(node, bindings, place) != 0

    def _value(self, node: Node, place: Place) -> float:
        """Most indices are as plain as i + 1, and are added up on the spot."""
        match bare(node):
            case Number(value):
                return value
            case Sum(items):
                return sum(self._value(item, place) * (-1 if sign == "-" else 1) for sign, item in items)
            case Name(name, 0) if name != "pi":
                return self._size_named(name, place)
        return constant_value(Phrase(self._with_values(node, place), place))

    def _with_values(self, node: Node, place: Place) -> Node:
        match node:
            case Name(name) if name != "pi":
                return Number(value := self._size_named(node.spelling, place), f"{value:g}")
            case Power(base, exponent):
                return Power(self._with_values(base, place), self._with_values(exponent, place))
            case Chain(items):
                return type(node)(tuple((sign, self._with_values(item, place)) for sign, item in items))
            case Call(function, args):
                return Call(function, tuple(self._with_values(arg, place) for arg in args))
        return node

    def _size_named(self, name: str, place: Place) -> float:
        if name in self._given:
            self.sizes.add(name)
            return self._given[name]
        if name not in self._plain or name in self._calling or len(self._calling) > _DEEPEST:
            raise _NotConstant(name)
        self.sizes.add(name)
        self._calling.append(name)
        value = self._value(self.node(self._plain[name].right, {}, place), place)
        self._calling.pop()
        return value


class _NotConstant(Exception):
    """Its argument is the name that has no constant value."""


def _check_count(function: str, wanted: int | None, args: Sequence[Node], place: Place) -> None:
    if message := count_advice(function, wanted, len(args)):
        raise Problem(message, place)
