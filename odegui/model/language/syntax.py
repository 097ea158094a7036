"""The parse tree. It keeps what was typed, in the order it was typed, so it can be typeset."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from odegui.model.functions import OF_VECTORS, RESERVED_FUNCTIONS
from odegui.problem import Place

RESERVED = frozenset((*RESERVED_FUNCTIONS, "t", "pi", "and", "or", "not"))
AXES, VECTOR_SIGNS = ("x", "y", "z"), ("·", "×")
MATRIX, ROW, PART = "[]", ",", "."
"""Operators of a `Call`. A matrix has its rows as arguments, and a part has the whole and then its indices."""
PARTIAL = "∂/∂"
"""The operator of a `Call` whose arguments are what is differentiated, and by what."""
DELAY = "delay of"
"""The operator of a `Call` that gives a block's value a dead time later, and zero until then."""


@dataclass(frozen=True)
class Number:
    value: float
    text: str


@dataclass(frozen=True)
class Name:
    name: str
    order: int = 0
    place: Place | None = field(default=None, compare=False)
    """Where it was typed, if that was in the body of a function."""

    @property
    def spelling(self) -> str:
        return self.name + "'" * self.order


@dataclass(frozen=True)
class FamilyMember:
    """`x[i + 1]`, or a component such as `r[2]` or `r.y`. Expanding it gives a name such as `x[4]`."""

    family: str
    indices: tuple["Node", ...]
    order: int = 0
    axis: str = ""
    """It stands for one more index."""


@dataclass(frozen=True)
class Argument:
    """What a function is differentiated by."""

    name: str


@dataclass(frozen=True)
class At:
    """`x(0)`, or with no time, `x(t)`."""

    name: Name
    time: float | None


@dataclass(frozen=True)
class Call:
    """A function, or one of the operators `and`, `or`, `not`, `°`, `'` (a rate) and `()` (parentheses).

    The derivative of one's own function has primes in its name. Expanding that gives the operator `∂`, whose
    arguments are the function's body, its `Argument`, and the value of that.
    """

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
    """Operators `*`, `·`, `×`, `/`, ` ` (side by side) and the empty string (touching)."""


class ComparisonChain(Chain):
    """The first operator is empty."""


@dataclass(frozen=True)
class MemberAt:
    """`x[i](0)`, or with no time, `x[i](t)`."""

    member: FamilyMember
    time: float | None


@dataclass(frozen=True)
class Loop:
    """`for i in 1..N if i != 3`."""

    index: str
    first: "Node"
    last: "Node"
    condition: "Node | None" = None


@dataclass(frozen=True)
class Summation:
    term: "Node"
    loops: tuple[Loop, ...]


Node = Number | Name | At | Call | Power | Chain | FamilyMember | MemberAt | Summation | Argument
"""Members and summations stand only in a tree that has not been expanded."""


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
    loops: tuple[Loop, ...] = ()
    written: "Statement | None" = None
    """What was typed, if this one came from expanding that."""
    is_formula: bool = False
    """Whether it is a component of a vector that is no constant. It is then no parameter, even if it is a number."""
    before: float | None = None
    """For a history, the time in its "for t < 0"."""


def difference(left: Node, right: Node) -> Sum:
    return Sum((("+", left), ("-", right)))


def family_of(name: str) -> str:
    """`x` for the member `x[3]`, and `x'` for its rate. Any other name stays as it is."""
    return re.sub(r"\[.*]", "", name)


def member_name(family: str, indices: Sequence[int]) -> str:
    return f"{family}[{','.join(map(str, indices))}]"


def component_name(whole: str, indices: Sequence[int]) -> str:
    """A component of the member `r[2]` is `r[2,1]`."""
    return member_name(whole, indices).replace("][", ",")


def wholes_of(name: str) -> Iterator[tuple[str, list[int]]]:
    """The names of which this one may be a component, each with its indices there."""
    family, _, inside = name.removesuffix("]").partition("[")
    indices = [int(each) for each in inside.split(",")] if inside else []
    for cut in range(len(indices)):
        yield member_name(family, indices[:cut]) if cut else family, indices[cut:]


def grouped(node: Node) -> Node:
    return Call("()", (node,)) if isinstance(node, Chain | Power) else node


def holds_vectors(*nodes: Node) -> bool:
    """Whether any of these expanded trees has a matrix, a part of an expression, or a function of vectors."""
    calls = (part for node in nodes for part in descend(node) if isinstance(part, Call))
    return any(each.function in (MATRIX, PART, *OF_VECTORS) for each in calls)


def descend(node: Node) -> Iterator[Node]:
    """Each part before its own parts, from left to right."""
    waiting = [node]
    while waiting:
        part = waiting.pop()
        yield part
        if isinstance(part, Chain):
            waiting += [item for _, item in reversed(part.items)]
        elif isinstance(part, Call):
            waiting += reversed(part.args)
        elif isinstance(part, Power):
            waiting += [part.exponent, part.base]


def with_parts(node: Node, change: Callable[[Node], Node]) -> Node:
    """The node with each of its own parts changed. Indices and ranges stay as they are."""
    match node:
        case Chain(items):
            return type(node)(tuple((sign, change(item)) for sign, item in items))
        case Call(function, args):
            return Call(function, tuple(map(change, args)))
        case Power(base, exponent):
            return Power(change(base), change(exponent))
        case Summation(term, loops):
            return Summation(change(term), loops)
    return node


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
    return isinstance(node, ComparisonChain) or (isinstance(node, Call) and node.function in ("and", "or", "not"))


def is_another_time(node: Node) -> bool:
    """Whether u(…) with this inside is u at a shifted or scaled time, and no product."""
    if isinstance(node, Sum):
        return node.items[0][1] == Name("t")
    return isinstance(node, Product) and any(item == Name("t") for _, item in node.items)


def loop_as_text(loop: Loop) -> str:
    condition = f" if {as_text(loop.condition)}" if loop.condition else ""
    return f" for {loop.index} in {as_text(loop.first)}..{as_text(loop.last)}{condition}"


def as_text(node: Node) -> str:
    """In a form that can be typed again."""
    match node:
        case Number(_, text):
            return text
        case Name():
            return node.spelling
        case At(name, time):
            return f"{name.spelling}({'t' if time is None else f'{time:g}'})"
        case Argument(name):
            return name.rpartition(" ")[2]
        case FamilyMember(family, indices, order, axis):
            return (
                family
                + (f"[{', '.join(map(as_text, indices))}]" if indices else "")
                + (axis and f".{axis}")
                + "'" * order
            )
        case MemberAt(member, time):
            return f"{as_text(member)}({'t' if time is None else f'{time:g}'})"
        case Summation(term, loops):
            return f"sum({as_text(term)}{''.join(map(loop_as_text, loops))})"
        case Power(base, exponent):
            return f"{as_text(base)}^{as_text(exponent)}"
        case Call("and" | "or" as word, args):
            return f" {word} ".join(map(as_text, args))
        case Call("not", (arg,)):
            return f"not {as_text(arg)}"
        case Call("'" | "°" as mark, (arg,)):
            return as_text(arg) + mark
        case Call("∂/∂", (of, by)):
            return (
                f"∂{as_text(of)}/∂{as_text(by)}" if isinstance(of, Name) else f"∂({as_text(bare(of))})/∂{as_text(by)}"
            )
        case Call("noise", (time, *_)):
            return f"noise({as_text(time)})"
        case Call(",", entries):
            return ", ".join(map(as_text, entries))
        case Call("[]", (row,)):
            return f"[[{as_text(row)}]]"
        case Call("[]", rows):
            is_column = all(isinstance(row, Call) and len(row.args) == 1 for row in rows)
            return f"[{(', ' if is_column else '; ').join(map(as_text, rows))}]"
        case Call(".", (whole, Number(index))) if 1 <= index <= len(AXES):
            return f"{as_text(whole)}.{AXES[int(index) - 1]}"
        case Call(".", (whole, *indices)):
            return f"{as_text(whole)}[{', '.join(map(as_text, indices))}]"
        case Call(function, args):
            return f"{function.removesuffix('()')}({', '.join(map(as_text, args))})"
        case _:
            (lead, first), *rest = node.items
            gap = "" if isinstance(node, Product) else " "
            others = "".join(f"{gap}{operator}{gap}{as_text(item)}" for operator, item in rest)
            return ("-" if lead == "-" else "") + as_text(first) + others
