"""The algebra of vectors and matrices whose entries are parse trees. It writes the entries out, and computes none."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from odegui.model.language.syntax import Call, Name, Node, Number, Product, Sum, bare, grouped

Shape = tuple[int, int]
"""Rows and columns. A vector is a single column."""
NUMBER: Shape = (1, 1)
BLANK, ONE = Number(0.0, "0"), Number(1.0, "1")
"""`BLANK` is an entry that is zero by the form of its matrix, as off the diagonal of diag(…). Nobody has typed it."""


@dataclass(frozen=True, eq=False)
class Matrix:
    """It has at least two entries."""

    rows: Sequence[Sequence[Node]]


Value = Node | Matrix


def rows_of(value: Value) -> Sequence[Sequence[Node]]:
    return value.rows if isinstance(value, Matrix) else [[value]]


def entries_of(value: Value) -> list[Node]:
    """Row by row."""
    return [entry for row in rows_of(value) for entry in row]


def shape_of(value: Value) -> Shape:
    rows = rows_of(value)
    return len(rows), len(rows[0])


def is_vector(value: Value) -> bool:
    return isinstance(value, Matrix) and len(value.rows[0]) == 1


def places_in(shape: Shape) -> list[tuple[int, ...]]:
    """The indices of each entry, row by row. They count from 1, and a vector's entries have one each."""
    rows, columns = (range(1, count + 1) for count in shape)
    return [(row, column) if len(columns) > 1 else (row,) for row in rows for column in columns]


def filled(shape: Shape, entries: Iterable[Node]) -> Value:
    """Row by row. A single entry is a number."""
    flat, width = list(entries), shape[1]
    return flat[0] if shape == NUMBER else Matrix([flat[at : at + width] for at in range(0, len(flat), width)])


def each_entry(change: Callable[[Node], Node], value: Value) -> Value:
    return filled(shape_of(value), map(change, entries_of(value)))


def is_zero(node: Node) -> bool:
    """Whether it is a bare 0, which has any size."""
    return isinstance(inner := bare(node), Number) and not inner.value


def _without_minus(node: Node) -> tuple[bool, Node]:
    """Whether it has a minus before all of it, and the rest."""
    if isinstance(inner := bare(node), Sum) and len(inner.items) == 1 and inner.items[0][0] == "-":
        is_negative, rest = _without_minus(inner.items[0][1])
        return not is_negative, rest
    return False, node


def multiplied(factors: Iterable[tuple[str, Node]]) -> Node:
    """With one sign before it and no needless parentheses, since the Equations view shows such products."""
    is_negative, items = False, list[tuple[str, Node]]()
    for (_, before), (sign, factor) in pairwise([("", BLANK), *factors]):
        sign = sign or ("" if isinstance(before, Name) else " ")  # Only a name that was typed so can be delayed.
        has_minus, rest = _without_minus(factor) if sign else (False, factor)
        is_negative ^= has_minus
        if sign not in ("", "/") and isinstance(inner := bare(rest), Product):
            items += [(sign, inner.items[0][1]), *inner.items[1:]]
        else:
            items.append((sign, grouped(rest)))
    return added([("-" if is_negative else "+", Product(tuple(items)) if len(items) > 1 else items[0][1])])


def _as_term(node: Node) -> Node:
    return grouped(node) if isinstance(node, Sum) else node


def added(terms: Iterable[tuple[str, Node]]) -> Node:
    signed = ((sign == "-", *_without_minus(term)) for sign, term in terms if term is not BLANK)
    kept = tuple(("-" if is_taken != has_minus else "+", _as_term(rest)) for is_taken, has_minus, rest in signed)
    return BLANK if not kept else kept[0][1] if len(kept) == 1 and kept[0][0] == "+" else Sum(kept)


def _times(a: Node, b: Node) -> Node:
    if is_zero(a) or is_zero(b):
        return BLANK
    return b if a is ONE else a if b is ONE else multiplied([("*", a), ("*", b)])


def _minus(node: Node) -> Node:
    return added([("-", node if node is BLANK else grouped(node))])


def _sum_of_products(these: Sequence[Node], those: Sequence[Node]) -> Node:
    return added(("+", _times(a, b)) for a, b in zip(these, those, strict=True))


def product(a: Value, b: Value) -> Value:
    """Either is a number, or the columns of the first are as many as the rows of the second."""
    if not isinstance(a, Matrix):
        return each_entry(lambda entry: _times(a, entry), b)
    if not isinstance(b, Matrix):
        return each_entry(lambda entry: _times(entry, b), a)
    columns = rows_of(transpose(b))
    return filled((len(a.rows), len(columns)), (_sum_of_products(row, each) for row in a.rows for each in columns))


def transpose(value: Value) -> Value:
    return Matrix(list(zip(*value.rows, strict=True))) if isinstance(value, Matrix) else value


def dot(a: Value, b: Value) -> Node:
    return _sum_of_products(entries_of(a), entries_of(b))


def cross(a: Value, b: Value) -> Value:
    """Of two vectors in a plane, it is the number that points out of that plane."""
    u, v = entries_of(a), entries_of(b)

    def area(i: int, j: int) -> Node:
        return added([("+", _times(u[i], v[j])), ("-", _times(u[j], v[i]))])

    return area(0, 1) if len(u) == 2 else filled((3, 1), [area(1, 2), area(2, 0), area(0, 1)])


def length(value: Value) -> Node:
    return Call("hypot" if isinstance(value, Matrix) else "abs", tuple(entries_of(value)))


def diagonal(entries: Sequence[Node]) -> Value:
    places = range(len(entries))
    return filled(
        (len(entries),) * 2, (entries[row] if row == column else BLANK for row in places for column in places)
    )


def identity(size: int) -> Value:
    return diagonal([ONE] * size)


def skew(vector: Value) -> Value:
    """The matrix that crosses this vector of three with whatever it multiplies."""
    x, y, z = entries_of(vector)
    return Matrix([[BLANK, _minus(z), y], [z, BLANK, _minus(x)], [_minus(y), x, BLANK]])


def rotation(axis: int, angle: Node) -> Value:
    """Right-handed, about the axis with that index."""
    rows: list[list[Node]] = [[BLANK] * 3 for _ in range(3)]
    first, second = (axis + 1) % 3, (axis + 2) % 3
    rows[axis][axis] = ONE
    rows[first][first] = rows[second][second] = Call("cos", (angle,))
    rows[second][first], rows[first][second] = Call("sin", (angle,)), _minus(Call("sin", (angle,)))
    return Matrix(rows)
