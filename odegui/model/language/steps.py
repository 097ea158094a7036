"""Read the notation of a map. Inside odegui a prime then means "one step later", so x[n+1] becomes x'."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

from odegui.model.language.syntax import (
    At,
    Call,
    Chain,
    FamilyMember,
    MemberAt,
    Name,
    Node,
    Number,
    Statement,
    Sum,
    Summation,
    bare,
    descend,
    with_parts,
)
from odegui.problem import Place, Problem, tr

_FURTHEST = 200
"""Each step that a map looks back is a state."""


def _parts(*nodes: Node) -> Iterator[Node]:
    for part in (each for node in nodes for each in descend(node)):
        yield part
        if isinstance(part, Summation):
            yield from _parts(part.term)


def _members(*nodes: Node) -> list[FamilyMember]:
    return [part for part in _parts(*nodes) if isinstance(part, FamilyMember)]


def _split(index: Node) -> tuple[str, int] | None:
    """The name and the number in an index such as n + 1. A bare number has an empty name."""
    names, shift = [], 0.0
    for sign, item in index.items if isinstance(index, Sum) else [("+", index)]:
        if isinstance(item, Number):
            shift += item.value if sign == "+" else -item.value
        elif isinstance(item, Name) and sign == "+" and not item.order:
            names.append(item.name)
        else:
            return None
    return ("".join(names), int(shift)) if len(names) < 2 and shift.is_integer() else None


def _shifts(member: FamilyMember) -> dict[str, int]:
    return dict(filter(None, map(_split, member.indices)))


def _counter_in(statement: Statement, known: Collection[str]) -> str | None:
    """The free index by which the statement gives a later step, if it does."""
    taken = {"", *known, *(loop.index for loop in statement.loops)}
    for left in _members(statement.left):
        earlier = [_shifts(each) for each in _members(statement.left, statement.right) if each.family == left.family]
        for name, shift in _shifts(left).items():
            is_later = shift > 0 or any(each.get(name, shift) < shift for each in earlier)
            if is_later and name not in taken and not left.order:
                return name
    return None


@dataclass(frozen=True)
class Steps:
    counter: str
    """The n of x[n]."""
    places: dict[str, int]
    """For each name that is written with it, which of its indices that is."""
    first: int
    """The step at which the run starts."""
    families: frozenset[str]
    """Those of them that have further indices."""
    varying: frozenset[str]
    """The names that change from step to step."""

    @classmethod
    def of(cls, statements: Sequence[Statement], parameters: Collection[str], inputs: Collection[str]) -> Self | None:
        """None if these are not the statements of a map."""
        plain = {each.left.name: each.right for each in statements if isinstance(each.left, Name)}
        counter = next(filter(None, (_counter_in(each, {*parameters, *inputs, *plain}) for each in statements)), None)
        if counter is None:
            return None
        places = {
            member.family: place
            for each in statements
            for member in _members(each.left, each.right)
            for place, index in enumerate(member.indices)
            if (_split(index) or ("", 0))[0] == counter
        }
        varying = {*places, *inputs}
        while more := {name for name in plain.keys() - varying if _uses(plain[name], {*varying, counter, "t"})}:
            varying |= more
        families = {each.family for it in statements for each in _members(it.left) if len(each.indices) > 1}
        steps = cls(counter, places, 0, frozenset(families), frozenset(varying))
        starts = [step for each in statements if (step := steps._start_in(each.left)) is not None]
        return replace(steps, first=min(starts, default=0))

    def _step_of(self, node: Node) -> tuple[str, int] | None:
        if not isinstance(node, FamilyMember) or node.family not in self.places:
            return None
        return next(map(_split, node.indices[self.places[node.family] :]), None)

    def _start_in(self, left: Node) -> int | None:
        if isinstance(left, At | MemberAt) and left.time is not None:
            return round(left.time)
        name, step = self._step_of(left) or (self.counter, 0)
        return None if name else step

    def statement(self, written: Statement) -> Statement:
        """One that looks back, as x[n] = x[n-1]/2 does, is moved on until it does not."""
        steps = filter(None, map(self._step_of, _members(written.left, written.right)))
        later = -min([0, *(shift for name, shift in steps if name)])
        if any(map(_is_a_rate, _parts(written.left, written.right))):
            raise Problem(
                tr("A map goes in steps, and has no rates. Write either steps or primes, not both."), written.place
            )
        left, right = (self._node(side, later, written.place) for side in (written.left, written.right))
        is_same = (left, right) == (written.left, written.right)
        return written if is_same else replace(written, left=left, right=right, written=written)

    def expression(self, node: Node, place: Place, wholes: Collection[str]) -> Node:
        """Outside the equations, a member of one of the `wholes` that has no step is a component, as in r[1]."""
        if (
            isinstance(node, FamilyMember)
            and node.family in (*wholes, *self.families)
            and self.counter not in _shifts(node)
        ):
            return node
        return self._node(node, 0, place, lambda part: self.expression(part, place, wholes))

    def _node(self, node: Node, later: int, place: Place, of_part: Callable[[Node], Node] | None = None) -> Node:
        if isinstance(node, FamilyMember) and node.family in self.places:
            return self._member(node, later, place)
        if isinstance(name := bare(node), Name) and not isinstance(node, Call):
            if name.name in (self.counter, "t"):
                moved = Sum((("+", Name("t")), ("+", Number(later, str(later)))))
                return Call("()", (moved,)) if later else Name("t")
            return Name(name.name, name.order + later) if name.name in self.varying else node
        changed = with_parts(node, of_part or (lambda part: self._node(part, later, place)))
        if isinstance(node, Chain) and isinstance(changed, Chain):
            # In x[n](1 - x[n]) the parenthesis is a factor, though it will now touch a name.
            follows = [False, *(isinstance(item, FamilyMember) or item == Name(self.counter) for _, item in node.items)]
            items = zip(changed.items, follows, strict=False)
            return type(node)(tuple((sign or " " if is_factor else sign, item) for (sign, item), is_factor in items))
        return changed

    def _member(self, member: FamilyMember, later: int, place: Place) -> Node:
        at, facts = self.places[member.family], {"x": member.family, "n": self.counter}
        name, shift = self._step_of(member) or (None, 0)
        if name not in ("", self.counter) or abs(shift - (0 if name else self.first)) > _FURTHEST:
            raise Problem(
                tr("In a map, write {x} with its step, as in {x}[{n}], {x}[{n}+1] or {x}[0].", **facts), place
            )
        order = shift + later if name else shift - self.first
        if order < 0:
            raise Problem(
                tr("{x} is not known at an earlier step here. Keep it in a state of its own.", **facts), place
            )
        rest = replace(member, indices=member.indices[:at] + member.indices[at + 1 :], order=order)
        if rest.indices or rest.axis:
            return rest if name else MemberAt(rest, self.first)
        return Name(rest.family, order) if name else At(Name(rest.family, order), self.first)

    def in_message(self, message: str) -> str:
        """With x[1] for x'(0), and x[n+1] for x'."""

        def step(match: re.Match[str]) -> str:
            name, primes, start = match.groups()
            if name.partition("[")[0] not in self.places or not (primes or start):
                return match[0]
            return f"{name}[{self.first + len(primes)}]" if start else f"{name}[{self.counter}+{len(primes)}]"

        return re.sub(
            rf"([^\W\d\u3040-\u9fff][^\W\u3040-\u9fff]*(?:\[[-\d,]+])?)('*)(\({self.first}\))?", step, message
        )


def _is_a_rate(node: Node) -> bool:
    inner = node.name if isinstance(node, At) else node.member if isinstance(node, MemberAt) else node
    return (
        inner.order > 0 if isinstance(inner, Name | FamilyMember) else isinstance(node, Call) and node.function == "'"
    )


def _uses(node: Node, names: Collection[str]) -> bool:
    found = (part.family if isinstance(part, FamilyMember) else bare(part) for part in _parts(node))
    return any((each.name if isinstance(each, Name) else each) in names for each in found)
