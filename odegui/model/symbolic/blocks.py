"""Write transfer functions out as differential equations.

For N(s)/D(s) u, a new state w obeys D(d/dt) w = u from rest, and the block's value is N(d/dt) w.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from graphlib import CycleError, TopologicalSorter
from itertools import count

from odegui.model.language.syntax import (
    DELAY,
    At,
    Call,
    Name,
    Node,
    Product,
    Statement,
    Sum,
    bare,
    descend,
    names_in,
    with_parts,
)
from odegui.model.symbolic.ratio_reading import NoBlock, RatioReader, S, holds_s
from odegui.model.symbolic.ratios import NOUGHT, UNITY, Coefficients, Ratio, negated, over, plus, times
from odegui.problem import NOWHERE, joined, tr


@dataclass(frozen=True)
class WithBlocks:
    statements: Sequence[Statement] = ()
    """All the model's statements, and those of the blocks' own states."""
    owners: dict[str, str] = field(default_factory=dict)
    """For the first state of each block, the name on the left of the statement that holds it."""


def _defined(statements: Sequence[Statement]) -> dict[str, Node]:
    lefts = ((bare(each.left), each.right) for each in statements if each.before is None)
    return {left.name: right for left, right in lefts if isinstance(left, Name) and not left.order}


def _starts(statements: Sequence[Statement]) -> list[At]:
    return [each.left for each in statements if isinstance(each.left, At) and each.left.time is not None]


def has_a_free_s(statements: Sequence[Statement], taken: Collection[str]) -> bool:
    used = [it for each in statements for it in names_in(each.left, each.right) if it.name == S.name]
    own = {*taken, *_defined(statements), *(each.name.name for each in _starts(statements))}
    return bool(used) and S.name not in own and not any(each.order for each in used)


def divides_by_s(statements: Sequence[Statement]) -> bool:
    """If none does, an undefined s is more likely a parameter that lacks its value."""
    parts = (part for each in statements for part in descend(each.right) if isinstance(part, Product))
    return any(sign == "/" and holds_s(item) for part in parts for sign, item in part.items)


def with_blocks(statements: Sequence[Statement], parameters: Collection[str], inputs: Collection[str]) -> WithBlocks:
    """A block that passes its signal straight on may close a circle of definitions. It is then solved for."""
    blocks = _Writer(statements, parameters, inputs, is_in_a_circle=False).blocks()
    needs = {name: [each.name for each in names_in(node)] for name, node in _defined(blocks.statements).items()}
    try:
        TopologicalSorter(needs).prepare()
    except CycleError:
        return _Writer(statements, parameters, inputs, is_in_a_circle=True).blocks()
    return blocks


def _applied(polynomial: Coefficients, state: str) -> Node:
    return reduce(plus, (times(each, Name(state, order)) for order, each in enumerate(polynomial)), NOUGHT)


def _product_of(items: Sequence[tuple[str, Node]]) -> Node:
    return Product((("*", UNITY), (items[0][0] or "*", items[0][1]), *items[1:]))


class _Writer:
    def __init__(
        self,
        statements: Sequence[Statement],
        parameters: Collection[str],
        inputs: Collection[str],
        is_in_a_circle: bool,
    ) -> None:
        self._statements, self._is_in_a_circle = statements, is_in_a_circle
        defined, starts = _defined(statements), _starts(statements)
        self._started = {each.name.name for each in starts}
        self._t_start = next((each.time for each in starts), 0.0)
        self._known = {*parameters, *inputs, *defined, *self._started, "t", "pi", "e", S.name}
        self._has_own_e = "e" in {*parameters, *inputs, *defined, *self._started}
        self._constants = {*parameters, "pi"} if self._has_own_e else {*parameters, "pi", "e"}
        while more := {it for it in defined.keys() - self._constants - self._started if self._is_fixed(defined[it])}:
            self._constants |= more
        self._added: list[Statement] = []
        self._owners: dict[str, str] = {}
        self._statement = Statement(S, S, NOWHERE)

    def blocks(self) -> WithBlocks:
        statements = [self._written_out(each) if holds_s(each.right) else each for each in self._statements]
        for each in self._statements:
            if holds_s(each.left):
                raise NoBlock(tr("Write a block on the right of the “=”, as in y = 1/(s + 1) u."), each.place)
        return WithBlocks([*statements, *self._added], self._owners)

    def _refusal(self, *sentences: str) -> NoBlock:
        return NoBlock(joined(*sentences), self._statement.place)

    def _is_fixed(self, node: Node, *also: str) -> bool:
        """Whether it holds no signal."""
        return all(each.name in self._constants or each.name in also for each in names_in(node))

    def _written_out(self, statement: Statement) -> Statement:
        self._statement, left = statement, bare(statement.left)
        if statement.before is not None or isinstance(left, At):
            raise self._refusal(tr("A start or a history cannot hold a block."))
        if isinstance(left, Name) and not left.order and left.name in self._started:
            message = tr("A block starts at rest, so {y} can have no start. Take {y}(0) out.", y=left.name)
            raise self._refusal(message)
        return replace(statement, right=self._signal(statement.right), written=statement.written or statement)

    def _signal(self, node: Node) -> Node:
        """The same value, without s."""
        if not holds_s(node):
            return node
        if isinstance(node, Product):
            return self._acting(node)
        if self._is_fixed(node, S.name) and not isinstance(node, Sum):
            raise self._no_signal()
        return with_parts(node, self._signal)

    def _no_signal(self) -> NoBlock:
        advice = tr("Name a block as in G(s) = 1/(s + 1), and use it as in y = G(s) u.")
        return self._refusal(tr("Here s is in a term that multiplies no signal."), advice)

    def _is_ratio(self, node: Node) -> bool:
        """A name that nothing defines may be a coefficient that lacks its value, and is told as such later."""
        undefined = [each.name for each in names_in(node) if each.name not in self._known]
        inner = bare(node)
        is_plain = isinstance(inner, Product) and undefined and inner.items[-1][1] == Name(undefined[-1])
        return holds_s(node) and self._is_fixed(node, S.name, *([] if is_plain else undefined))

    def _factors(self, node: Product) -> list[tuple[str, Node]]:
        """Those in parentheses join the others, so that the blocks of G(s) (C(s) e) are one."""
        *others, (sign, last) = node.items
        inner = bare(last)
        is_of_a_block = sign != "/" and isinstance(inner, Product) and holds_s(inner) and not self._is_ratio(inner)
        if isinstance(inner, Product) and is_of_a_block and all(self._is_fixed(item, S.name) for _, item in others):
            return [*others, *self._factors(inner)]
        return list(node.items)

    def _acting(self, node: Product) -> Node:
        """A block acts on all the signals to its right. If there is none, it acts on those to its left."""
        items = self._factors(node)
        if not any(self._is_ratio(item) for _, item in items):
            return with_parts(node, self._signal)
        signals = [n for n, (_, it) in enumerate(items) if not (self._is_ratio(it) or self._is_fixed(it))]
        sign, last = items[-1]
        if not signals and (sign == "/" or not isinstance(last, Name) or last == S):
            raise self._no_signal()
        signals = signals or [len(items) - 1]  # A parameter is a step of that size.
        first_block = next(n for n, (_, item) in enumerate(items) if self._is_ratio(item))
        after = [n for n in signals if n > first_block]
        if after and signals[0] < first_block:
            return _product_of([*items[:first_block], ("*", self._acting(Product(tuple(items[first_block:]))))])
        later = [n for n, (_, item) in enumerate(items) if after and after[0] < n < after[-1] and self._is_ratio(item)]
        if later:
            inner = self._acting(Product(tuple(items[later[0] :])))
            return self._acting(Product((*items[: later[0]], ("*", inner))))
        # Two signals touch only if they did as typed, as in u(t - 1).
        factors = [(items[n][0] or ("" if n - 1 in signals else "*"), self._signal(items[n][1])) for n in signals]
        signal = _product_of(factors)
        reader = RatioReader(self._known, self._has_own_e, self._statement.place)
        ratios = reader.ratios(_product_of([each for n, each in enumerate(items) if n not in signals]))
        return Call("()", (reduce(plus, (self._block(each, signal) for each in ratios), NOUGHT),))

    def _new_state(self) -> str:
        left = next(iter(names_in(self._statement.left)), S).name
        stem = "".join(each for each in left if each.isalnum() or each == "_")
        names = (f"{stem}_block{number if number > 1 else ''}" for number in count(1))
        state = next(each for each in names if each not in self._known and each not in self._owners)
        self._owners[state] = left
        return state

    def _block(self, ratio: Ratio, signal: Node) -> Node:
        if ratio.zeros > ratio.poles:
            advice = tr("Give a derivative a filter, as in s/(1 + 0.01 s).")
            raise self._refusal(tr("This block has more zeros than poles, so it cannot be built."), advice)
        above, below, place = ratio.above, ratio.denominator, self._statement.place
        if self._is_in_a_circle and ratio.lag != NOUGHT and not ratio.poles:  # Only a state has a past to look up.
            above, below = (NOUGHT, *above), (NOUGHT, *below)
        state = self._new_state() if len(below) > 1 else ""
        if state:
            law = Statement(_applied(below, state), signal, place, written=self._statement.written or self._statement)
            starts = (Statement(At(Name(state, n), self._t_start), NOUGHT, place) for n in range(len(below) - 1))
            self._added += [law, *starts]
        value = _applied(above, state) if above else Product((("*", NOUGHT), ("*", Name("t"))))  # It is no parameter.
        if above and len(above) == len(below) and not (self._is_in_a_circle and state):
            highest = over(plus(signal, negated(_applied(below[:-1], state))), below[-1])
            value = plus(_applied(above[:-1], state), times(above[-1], highest))
        return value if ratio.lag == NOUGHT else Call(DELAY, (value, ratio.lag))
