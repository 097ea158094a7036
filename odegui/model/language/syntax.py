"""The parse tree. It keeps what was typed, in the order it was typed, so it can be typeset."""

from collections.abc import Iterator
from dataclasses import dataclass

from odegui.problem import Place

SMOOTH_FUNCTIONS = (
    *("sin", "cos", "tan", "asin", "acos", "atan", "sinh", "cosh", "tanh", "asinh", "acosh", "atanh"),
    *("exp", "log", "log10", "sqrt", "atan2"),
)

FUNCTIONS: dict[str, int | None] = {
    **dict.fromkeys((*SMOOTH_FUNCTIONS, "ln", "abs", "sign", "step", "floor"), 1),
    "atan2": 2,
    "mod": 2,
    "if": 3,
    "min": None,
    "max": None,
}
"""How many arguments each takes; None for two or more."""

RESERVED = frozenset((*FUNCTIONS, "t", "pi", "and", "or", "not"))


@dataclass(frozen=True)
class Number:
    value: float
    text: str


@dataclass(frozen=True)
class Name:
    name: str
    order: int = 0

    @property
    def spelling(self) -> str:
        return self.name + "'" * self.order


@dataclass(frozen=True)
class At:
    """`x(0)`, or with no time, `x(t)`."""

    name: Name
    time: float | None


@dataclass(frozen=True)
class Call:
    """A function, or one of the operators `and`, `or`, `not`, `°`, `'` (a rate) and `()` (parentheses)."""

    function: str
    args: tuple["Node", ...]


@dataclass(frozen=True)
class Power:
    base: "Node"
    exponent: "Node"


@dataclass(frozen=True)
class Chain:
    """Items, each with the operator before it."""

    items: tuple[tuple[str, "Node"], ...]


class Sum(Chain):
    """Operators `+` and `-`."""


class Product(Chain):
    """Operators `*`, `/`, ` ` (side by side) and the empty string (touching)."""


class Comparison(Chain):
    """The first operator is empty."""


Node = Number | Name | At | Call | Power | Chain


@dataclass(frozen=True)
class Phrase:
    """An expression, and where it was written."""

    node: Node
    place: Place


@dataclass(frozen=True)
class Statement:
    left: Node
    right: Node
    place: Place


def descend(node: Node) -> Iterator[Node]:
    yield node
    match node:
        case Call(args=children):
            pass
        case Power(base, exponent):
            children = (base, exponent)
        case Chain(items):
            children = tuple(item for _, item in items)
        case _:
            return
    for child in children:
        yield from descend(child)


def names_in(*nodes: Node) -> list[Name]:
    """The names whose value at the current time is used."""
    parts = (part for node in nodes for part in descend(node))
    current = (part.name if isinstance(part, At) and part.time is None else part for part in parts)
    return [part for part in current if isinstance(part, Name)]


def bare(node: Node) -> Node:
    """Without parentheses around it, and `x` for `x(t)`."""
    while isinstance(node, Call) and node.function == "()":
        node = node.args[0]
    return node.name if isinstance(node, At) and node.time is None else node


def is_test(node: Node) -> bool:
    """Whether it is true or false, not a number."""
    return isinstance(node, Comparison) or (isinstance(node, Call) and node.function in ("and", "or", "not"))


def as_text(node: Node) -> str:
    """In a form that can be typed again."""
    match node:
        case Number(_, text):
            return text
        case Name():
            return node.spelling
        case At(name, time):
            return f"{name.spelling}({'t' if time is None else f'{time:g}'})"
        case Power(base, exponent):
            return f"{as_text(base)}^{as_text(exponent)}"
        case Call("and" | "or" as word, args):
            return f" {word} ".join(map(as_text, args))
        case Call("not", (arg,)):
            return f"not {as_text(arg)}"
        case Call("'" | "°" as mark, (arg,)):
            return as_text(arg) + mark
        case Call(function, args):
            return f"{function.removesuffix('()')}({', '.join(map(as_text, args))})"
        case _:
            (lead, first), *rest = node.items
            gap = "" if isinstance(node, Product) else " "
            others = "".join(f"{gap}{operator}{gap}{as_text(item)}" for operator, item in rest)
            return ("-" if lead == "-" else "") + as_text(first) + others
