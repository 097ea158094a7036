"""The condition of an event: comparisons, which `and`, `or` and `not` may join."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from odegui.model.language.syntax import Call, ComparisonChain, Name, Node, Phrase, bare, difference, is_test
from odegui.model.symbolic.calls import call
from odegui.model.symbolic.expr import Expr, number
from odegui.model.symbolic.scope import Scope
from odegui.problem import Problem, tr

MOST_COMPARISONS = 50


@dataclass(frozen=True)
class Inequality:
    """One comparison. It is true where its function has the sign `direction`."""

    function: Expr
    direction: int
    true_at_zero: bool


@dataclass(frozen=True)
class _Group:
    needs_all: bool
    members: tuple["_Group | int", ...]
    """Further groups, and places in the list of comparisons."""


class Condition:
    """Every `not` is moved inside the comparisons, so one that turns true never makes the whole false."""

    def __init__(self, phrase: Phrase, scope: Scope, defined: Mapping[str, Phrase]) -> None:
        self._place, self._scope, self._defined = phrase.place, scope, defined
        self.comparisons: list[Inequality] = []
        self._whole = self._read(phrase.node, is_negated=False)

    def _read(self, node: Node, is_negated: bool) -> _Group | int:
        node = spelt_out(node, self._defined)
        if isinstance(node, Call) and node.function == "not":
            return self._read(node.args[0], not is_negated)
        if isinstance(node, Call) and node.function in ("and", "or"):
            members = tuple(self._read(arg, is_negated) for arg in node.args)
            return _Group((node.function == "and") != is_negated, members)
        if isinstance(node, ComparisonChain):
            pairs = [(left, operator, right) for (_, left), (operator, right) in pairwise(node.items)]
            return _Group(not is_negated, tuple(self._add(self._compared(*pair), is_negated) for pair in pairs))
        is_not_zero = self._scope.test(Phrase(node, self._place))
        return self._add(Inequality(is_not_zero - number(0.5), 1, False), is_negated)

    def _compared(self, left: Node, operator: str, right: Node) -> Inequality:
        function = self._scope.lower(Phrase(difference(left, right), self._place))
        return Inequality(function, 1 if operator[0] == ">" else -1, operator.endswith("="))

    def _add(self, compared: Inequality, is_negated: bool) -> int:
        if is_negated:
            compared = Inequality(compared.function, -compared.direction, not compared.true_at_zero)
        if len(self.comparisons) == MOST_COMPARISONS:
            raise Problem(tr("A condition can join at most {limit} comparisons.", limit=MOST_COMPARISONS), self._place)
        self.comparisons.append(compared)
        return len(self.comparisons) - 1

    def holds(self, truths: Sequence[bool]) -> bool:
        def truth(member: _Group | int) -> bool:
            if isinstance(member, int):
                return truths[member]
            return (all if member.needs_all else any)(map(truth, member.members))

        return truth(self._whole)

    def margin(self) -> Expr:
        """A function that is above zero where the whole is true, to draw it by."""

        def margin(member: _Group | int) -> Expr:
            if isinstance(member, int):
                return number(self.comparisons[member].direction) * self.comparisons[member].function
            return call("min" if member.needs_all else "max", *map(margin, member.members))

        return margin(self._whole)


def spelt_out(node: Node, defined: Mapping[str, Phrase]) -> Node:
    """With `hot = x > 3`, the name `hot` stands for that comparison. Anything else stays as it is."""
    inner = bare(node)
    while isinstance(inner, Name) and not inner.order and inner.name in defined:
        inner = bare(defined[inner.name].node)
    return inner if is_test(inner) else node
