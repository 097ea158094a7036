"""Parse trees as MathML, in the order and form in which they were typed."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise, starmap
from xml.sax.saxutils import escape

from odegui.model.functions import FUNCTIONS, WAVES
from odegui.model.language.syntax import (
    AXES,
    MATRIX,
    PART,
    PARTIAL,
    VECTOR_SIGNS,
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
    Power,
    Product,
    Statement,
    Sum,
    Summation,
    as_text,
    bare,
    family_of,
    names_in,
)
from odegui.model.quantities import Quantity, split_symbol
from odegui.model.typeset.symbols import own_symbols, symbol_mathml

_SIGNS = {"+": "+", "-": "−", "<": "&lt;", ">": "&gt;", "<=": "≤", ">=": "≥", "!=": "≠", "==": "="}
_OPERATORS = ("()", "'", "°", "and", "or", "not")
THIN = '<mspace width="0.14em"/>'
_GAP = '<mspace width="0.45em"/>'
"""After a sum's limits, which would else run into those of the next."""
_Factors = list[tuple[str, Node]]
"""Each with the sign before it."""
_ONE = Number(1, "1")
_STARTS_WITH_A_DIGIT = re.compile(r"(<m(row|sup)>)*<mn>")
_STARTS_WITH_A_WORD = re.compile(r"(<m(row|sup|sub)>)*<mi>[^\W\d_]{2}")


def row(*parts: str) -> str:
    return "".join(parts)


def _group(inside: str) -> str:
    """Used only where MathML needs one element: the typesetter's time doubles with each level of these."""
    return f"<mrow>{inside}</mrow>"


def _raised(base: str, exponent: str) -> str:
    return f"<msup>{_group(base)}{_group(exponent)}</msup>"


def _lowered(base: str, indices: Sequence[str]) -> str:
    return f"<msub>{_group(base)}{_group('<mtext>,</mtext>'.join(indices))}</msub>"


def bold(letter: str) -> str:
    return f'<mi mathvariant="bold">{letter}</mi>'


def operator(symbol: str) -> str:
    """With its spacing spelt out, since a line may be broken before it."""
    return f'<mspace width="0.25em"/><mtext>{_SIGNS.get(symbol, symbol)}</mtext><mspace width="0.25em"/>'


def fenced(inside: str, fences: str = "()") -> str:
    return _group(f"<mo>{fences[0]}</mo>{inside}<mo>{fences[1]}</mo>")


def matrix(rows: Sequence[Sequence[str]]) -> str:
    cells = "".join("<mtr>" + "".join(f"<mtd>{THIN}{cell}{THIN}</mtd>" for cell in cells) + "</mtr>" for cells in rows)
    return fenced(f"<mtable>{cells}</mtable>", "[]")


def listed(items: Sequence[str]) -> str:
    return row(f"<mtext>,</mtext>{THIN}{THIN}".join(items))


def _shown_sign(sign: str) -> str:
    return operator(sign) if sign in VECTOR_SIGNS else ""


def _side_by_side(factors: list[str]) -> str:
    """A dot parts what would run together: a number from what is before it, and a word from both sides."""
    parts = factors[:1]
    for before, factor in pairwise(factors):
        is_word = _STARTS_WITH_A_WORD.match(before) or _STARTS_WITH_A_WORD.match(factor)
        gap = operator("·") if is_word or _STARTS_WITH_A_DIGIT.match(factor) else THIN
        parts += [factor] if factor.startswith(tuple(map(operator, VECTOR_SIGNS))) else [gap, factor]
    return row(*parts)


def functions_of_matrices(statements: Sequence[Statement]) -> list[str]:
    """Those that are defined as a matrix or a vector in brackets, with at most some factors before it."""
    heads = ((each.left.function, each.right) for each in statements if isinstance(each.left, Call))
    lasts = ((name, right.items[-1][1] if isinstance(right, Product) else right) for name, right in heads)
    return [name for name, last in lasts if isinstance(last, Call) and last.function == MATRIX]


class Typesetter:
    def __init__(
        self, quantities: Mapping[str, Quantity], ones: frozenset[str] = frozenset(), vectors: Collection[str] = ()
    ) -> None:
        """The names in `ones` stand for 1, and are left out of products. Those in `vectors` are bold."""
        self._quantities, self._ones, self._vectors = quantities, ones, vectors
        self._wholes = {(family_of(name), name.count("[") + name.count(",")) for name in vectors}
        """Each vector's family, and its count of indices."""
        self._symbols = own_symbols(quantities)

    def equation(self, left: Node, right: Node, sign: str = "=") -> list[str]:
        """In pieces, between which a line may be broken."""
        first, *rest = self.terms(right)
        return [*self.terms(left), row(operator(sign), first), *rest]

    def statement(self, statement: Statement, sign: str = "=") -> list[str]:
        own = self._within(statement.left)
        return [
            *own.equation(statement.left, statement.right, sign),
            *own.ranges(statement.loops),
            *own._history(statement.before),
        ]

    def _history(self, before: float | None) -> list[str]:
        if before is None:
            return []
        return [row('<mspace width="1em"/><mi>t</mi>', operator("<"), self._number(f"{before:g}"))]

    def _within(self, left: Node) -> "Typesetter":
        """The arguments of a function that is being defined are not the model's quantities of those names."""
        if not isinstance(left, Call) or left.function in (*FUNCTIONS, *_OPERATORS):
            return self
        local = {each.name for each in names_in(*left.args)}
        quantities = {name: it for name, it in self._quantities.items() if name not in local}
        return Typesetter(quantities, self._ones - local, {*self._vectors} - local)

    def ranges(self, loops: Sequence[Loop]) -> list[str]:
        return [
            row('<mspace width="1em"/>', self._range(loop), operator("…"), self.node(loop.last), self._filter(loop))
            for loop in loops
        ]

    def _range(self, loop: Loop) -> str:
        return row(self._name(Name(loop.index)), operator("="), self.node(loop.first))

    def _filter(self, loop: Loop) -> str:
        return listed(["", self.node(loop.condition)]) if loop.condition else ""

    def _summation(self, summation: Summation) -> str:
        limits = [(self._range(loop) + self._filter(loop), self.node(loop.last)) for loop in summation.loops]
        signs = (f"<munderover><mo>∑</mo>{_group(below)}{_group(above)}</munderover>{_GAP}" for below, above in limits)
        return row(*signs, _group(self._term(summation.term)))

    def _member(self, member: FamilyMember) -> str:
        indices = [*map(self.node, member.indices), *([f"<mi>{member.axis}</mi>"] if member.axis else [])]
        letter = _lowered(self._letter(member.family, len(indices)), indices)
        return row(letter, f"<mtext>{'′' * member.order}</mtext>") if member.order else letter

    def terms(self, node: Node) -> list[str]:
        if not isinstance(node, Sum):
            return [self.node(node)]
        (sign, first), *rest = node.items
        lead = "<mtext>−</mtext>" if sign == "-" else ""
        return [row(lead, self._term(first)), *(row(operator(sign), self._term(item)) for sign, item in rest)]

    def _term(self, node: Node) -> str:
        return fenced(self.node(node)) if isinstance(node, Sum) else self.node(node)

    def node(self, node: Node) -> str:
        match node:
            case Number(_, text):
                return self._number(text)
            case Name(name, 0) if name in self._ones:
                return self.node(_ONE)
            case Name():
                return self._name(node)
            case FamilyMember():
                return self._member(node)
            case Summation():
                return self._summation(node)
            case Argument():
                return self._name(Name(as_text(node)))
            case At(name, time) | MemberAt(name, time):
                return row(self.node(name), fenced("<mi>t</mi>" if time is None else self._number(f"{time:g}")))
            case Power(Call(function, (argument,)), Number() as power) if function in WAVES:
                raised = _raised(f"<mtext>{function}</mtext>", self.node(power))
                return row(raised, fenced(self.node(argument)))
            case Power(base, exponent):
                return _raised(self._base(base), self.node(bare(exponent)))
            case Call():
                return self._call(node)
            case Product():
                return self._product(node)
            case ComparisonChain(items):
                return row(*((operator(sign) if sign else "") + self.node(item) for sign, item in items))
            case _:
                return row(*self.terms(node))

    def _base(self, node: Node) -> str:
        """In brackets wherever a power, a prime or a degree sign after it would seem to belong to its last part."""
        is_open = (
            isinstance(node, Power | Summation | Chain)
            or (isinstance(node, Call) and node.function in ("sqrt", "°", PARTIAL))
            or (isinstance(node, Number) and "e" in node.text.lower())
        )
        return fenced(self.node(node)) if is_open else self.node(node)

    @staticmethod
    def _number(text: str) -> str:
        digits, _, power = text.lower().replace("-", "−").partition("e")
        if not power:
            return f"<mn>{digits}</mn>"
        power = re.sub(r"^\+?(−?)0*(?=\d)", r"\1", power)
        return row(f"<mn>{digits}</mn><mtext>×</mtext><msup><mn>10</mn><mn>{power}</mn></msup>")

    def _letter(self, name: str, indices: int = 0) -> str:
        """It is bold if, with so many indices, it is a vector or a matrix."""
        if name in self._symbols:
            return symbol_mathml(self._symbols[name])
        stem, subscript = split_symbol(name)
        letter = bold(escape(stem)) if (name, indices) in self._wholes else f"<mi>{escape(stem)}</mi>"
        return f"<msub>{letter}<mtext>{escape(subscript)}</mtext></msub>" if subscript else letter

    def _name(self, name: Name) -> str:
        letter = self._letter(name.name)
        return row(letter, f"<mtext>{'′' * name.order}</mtext>") if name.order else letter

    def _product(self, product: Product) -> str:
        """A bar has the factors since the last fraction above it, and the divisors that follow them below it."""
        ones = [Name(name) for name in self._ones]
        items = [(sign, item) for sign, item in product.items if item not in ones]
        fractions: list[tuple[_Factors, _Factors]] = []
        factors: _Factors = []
        for place, (sign, item) in enumerate(items):
            if sign != "/":
                factors.append((sign if place else "", item))
            elif factors or not fractions:
                fractions.append((factors, [(sign, item)]))
                factors = []
            else:
                fractions[-1][1].append((sign, item))
        return _side_by_side([*starmap(self._fraction, fractions), *self._factors(factors)]) or self.node(_ONE)

    def _fraction(self, above: _Factors, below: _Factors) -> str:
        lead = _shown_sign(above[0][0]) if above else ""
        return f"{lead}<mfrac>{_group(self._over(above))}{_group(self._over(below))}</mfrac>"

    def _over(self, factors: _Factors) -> str:
        """One side of a fraction's bar."""
        if len(factors) < 2:
            return self.node(bare(factors[0][1]) if factors else _ONE)
        return _side_by_side(self._factors([("", factors[0][1]), *factors[1:]]))

    def _factors(self, factors: _Factors) -> list[str]:
        """A sum would seem to take in the factors after it."""
        return [
            _shown_sign(sign)
            + (fenced(self.node(each)) if isinstance(each, Summation) and place < len(factors) else self._term(each))
            for place, (sign, each) in enumerate(factors, start=1)
        ]

    def _partial(self, of: Node) -> str:
        by = Counter[str]()
        while isinstance(of, Call) and of.function == PARTIAL:
            by[self.node(of.args[1])] += 1
            of = of.args[0]

        def counted(base: str, count: int) -> str:
            return _raised(base, f"<mn>{count}</mn>") if count > 1 else base

        sign = "<mi>∂</mi>"
        below = THIN.join(sign + counted(name, count) for name, count in reversed(by.items()))
        return f"<mfrac>{_group(counted(sign, by.total()) + self.node(of))}{_group(below)}</mfrac>"

    def _call(self, call: Call) -> str:
        if call.function == MATRIX:
            return matrix([list(map(self.node, cells.args)) for cells in call.args if isinstance(cells, Call)])
        if call.function == PART and isinstance(index := call.args[-1], Number):
            return _lowered(self._base(call.args[0]), [f"<mi>{AXES[int(index.value) - 1]}</mi>"])
        if call.function == PARTIAL:
            return self._partial(call)
        args = [self.node(arg) for arg in call.args]
        word = f'<mspace width="0.4em"/><mtext>{call.function}</mtext><mspace width="0.4em"/>'
        match call.function:
            case "()":
                return fenced(args[0])
            case "'" | "°":
                return row(self._base(call.args[0]), f"<mtext>{'°' if call.function == '°' else '′'}</mtext>")
            case "transpose" if len(args) == 1:
                return _raised(self._base(call.args[0]), "<mtext>T</mtext>")
            case "and" | "or":
                return row(word.join(args))
            case "not":
                return row(word, args[0])
        if call.function not in FUNCTIONS:
            name = call.function.rstrip("'")
            return row(self._name(Name(name, len(call.function) - len(name))), fenced(listed(args)))
        inside = listed(args)
        forms = {"bare": inside, "in_brackets": fenced(inside), "in_bars": fenced(inside, "||")}
        return FUNCTIONS[call.function].mathml.format(name=call.function, **forms)
