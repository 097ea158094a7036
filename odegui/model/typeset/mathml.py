"""Parse trees as MathML, in the order and form in which they were typed."""

from collections.abc import Mapping, Sequence
from xml.sax.saxutils import escape

from odegui.model.language.syntax import (
    FREE_FUNCTIONS,
    FUNCTIONS,
    Argument,
    At,
    Call,
    Comparison,
    Loop,
    Member,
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
)
from odegui.model.quantities import Quantity, default_symbol, split_symbol

_SIGNS = {"+": "+", "-": "−", "<": "&lt;", ">": "&gt;", "<=": "≤", ">=": "≥", "!=": "≠", "==": "="}
_CIRCULAR = ("sin", "cos", "tan")
THIN = '<mspace width="0.14em"/>'


def row(*parts: str) -> str:
    return "".join(parts)


def _group(inside: str) -> str:
    """Used only where MathML needs one element: the typesetter's time doubles with each level of these."""
    return f"<mrow>{inside}</mrow>"


def _raised(base: str, exponent: str) -> str:
    return f"<msup>{_group(base)}{_group(exponent)}</msup>"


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


class Typesetter:
    def __init__(self, quantities: Mapping[str, Quantity]) -> None:
        self._quantities = quantities

    def equation(self, left: Node, right: Node, sign: str = "=") -> list[str]:
        """In pieces, between which a line may be broken."""
        first, *rest = self.terms(right)
        return [*self.terms(left), row(operator(sign), first), *rest]

    def statement(self, statement: Statement, sign: str = "=") -> list[str]:
        return [*self.equation(statement.left, statement.right, sign), *self.ranges(statement.loops)]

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
        signs = (f"<msubsup><mo>∑</mo>{_group(below)}{_group(above)}</msubsup>" for below, above in limits)
        return row(*signs, THIN, self._term(summation.term))

    def _member(self, member: Member) -> str:
        indices = "<mtext>,</mtext>".join(map(self.node, member.indices))
        letter = f"<msub>{_group(self._name(Name(member.family)))}{_group(indices)}</msub>"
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
            case Name():
                return self._name(node)
            case Member():
                return self._member(node)
            case Summation():
                return self._summation(node)
            case Argument():
                return self._name(Name(as_text(node)))
            case At(name, time) | MemberAt(name, time):
                return row(self.node(name), fenced("<mi>t</mi>" if time is None else self._number(f"{time:g}")))
            case Power(Call(function, (argument,)) as call, Number() as power) if function in _CIRCULAR:
                raised = _raised(f"<mtext>{function}</mtext>", self.node(power))
                return row(raised, self._argument(call, [self.node(argument)]))
            case Power(base, exponent):
                inner = fenced(self.node(base)) if isinstance(base, Power | Summation) else self.node(base)
                return _raised(inner, self.node(bare(exponent)))
            case Call():
                return self._call(node)
            case Product():
                return self._product(node)
            case Comparison(items):
                return row(*(operator(sign) * bool(sign) + self.node(item) for sign, item in items))
            case _:
                return row(*self.terms(node))

    @staticmethod
    def _number(text: str) -> str:
        digits, _, power = text.lower().replace("-", "−").partition("e")
        if not power:
            return f"<mn>{digits}</mn>"
        return row(f"<mn>{digits}</mn><mtext>×</mtext><msup><mn>10</mn><mn>{power}</mn></msup>")

    def _name(self, name: Name) -> str:
        known = self._quantities.get(name.name)
        own_symbol = known is not None and known.symbol != default_symbol(name.name)
        stem, subscript = (known.symbol, "") if known and own_symbol else split_symbol(name.name)
        letter = f"<mi>{escape(stem)}</mi>"
        if subscript:
            letter = f"<msub>{letter}<mtext>{escape(subscript)}</mtext></msub>"
        return row(letter, f"<mtext>{'′' * name.order}</mtext>") if name.order else letter

    def _product(self, product: Product) -> str:
        factors: list[Node | str] = []
        for sign, item in product.items:
            if sign == "/":
                above = self.node(bare(factors[0])) if len(factors) == 1 and not isinstance(factors[0], str) else None
                parts = above or self._side_by_side(factors), self.node(bare(item))
                factors = [f"<mfrac>{''.join(map(_group, parts))}</mfrac>"]
            else:
                factors.append(item)
        return self._side_by_side(factors)

    def _side_by_side(self, factors: list[Node | str]) -> str:
        parts = []
        for index, factor in enumerate(factors):
            if index:
                digits_next = isinstance(factor.base if isinstance(factor, Power) else factor, Number)
                parts.append(operator("·") if digits_next else THIN)
            parts.append(factor if isinstance(factor, str) else self._term(factor))
        return row(*parts)

    def _call(self, call: Call) -> str:
        args = [self.node(arg) for arg in call.args]
        word = f'<mspace width="0.4em"/><mtext>{call.function}</mtext><mspace width="0.4em"/>'
        match call.function:
            case "()":
                return fenced(args[0])
            case "abs":
                return fenced(args[0], "||")
            case "sqrt":
                return f"<msqrt>{args[0]}</msqrt>"
            case "'" | "°":
                return row(args[0], f"<mtext>{'°' if call.function == '°' else '′'}</mtext>")
            case "and" | "or":
                return row(word.join(args))
            case "not":
                return row(word, args[0])
        if call.function not in (*FUNCTIONS, *FREE_FUNCTIONS):
            name = call.function.rstrip("'")
            return row(self._name(Name(name, len(call.function) - len(name))), fenced(listed(args)))
        return row(f"<mtext>{call.function}</mtext>", self._argument(call, args))

    @staticmethod
    def _argument(call: Call, args: list[str]) -> str:
        is_simple = call.function in _CIRCULAR and isinstance(call.args[0], Name | Member)
        return THIN + args[0] if is_simple else fenced(listed(args))
