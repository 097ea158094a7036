"""Give an expression with vectors in it its value, entry by entry, and refuse sizes that do not fit."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import pairwise
from textwrap import shorten

from odegui.model.functions import OF_VECTORS
from odegui.model.language.brackets import product_or_component
from odegui.model.language.syntax import (
    AXES,
    MATRIX,
    PART,
    PARTIAL,
    VECTOR_SIGNS,
    At,
    Call,
    ComparisonChain,
    Name,
    Node,
    Number,
    Power,
    Product,
    Sum,
    as_text,
    bare,
    grouped,
    is_another_time,
    names_in,
)
from odegui.model.symbolic import matrices
from odegui.model.symbolic.declarations import MAX_STATES, too_many_states
from odegui.model.symbolic.matrices import (
    BLANK,
    NUMBER,
    ONE,
    Matrix,
    Shape,
    Value,
    each_entry,
    entries_of,
    filled,
    is_vector,
    is_zero,
    shape_of,
)
from odegui.problem import Place, Problem, joined, tr

_MOST_FACTORS = 12
"""Of the matrices in one product or power. Each makes the written-out tree deeper."""
_LONGEST_QUOTE = 40


class Mismatch(Problem):
    """Sizes do not fit. They might, if a name that is only given as 0 had another size."""

    def __init__(self, rule: str, culprits: Sequence["Typed"], place: Place) -> None:
        super().__init__(joined(*dict.fromkeys(each.in_words for each in culprits), rule), place)
        self.shapes = [shape_of(each.value) for each in culprits]


@dataclass(frozen=True, eq=False)
class Typed:
    """A value, and what stood for it."""

    node: Node
    value: Value

    @property
    def is_zero(self) -> bool:
        return is_zero(self.node)

    @property
    def in_words(self) -> str:
        text, (rows, columns) = shorten(as_text(self.node), _LONGEST_QUOTE, placeholder="…"), shape_of(self.value)
        if columns > 1:
            return tr("{text} is a {rows}×{columns} matrix.", text=text, rows=rows, columns=columns)
        if rows > 1:
            return tr("{text} is a vector of {count}.", text=text, count=rows)
        return tr("{text} is a number.", text=text)


def _is_figure(typed: Typed) -> bool:
    """As the 2 in 2 × r. Any other number beside × may be meant as a vector that points out of a plane."""
    return not isinstance(typed.value, Matrix) and not names_in(typed.node)


def _two_ways() -> str:
    return tr("This product of vectors can be read two ways. Add parentheses.")


@dataclass(frozen=True)
class Valuation:
    named: Callable[[Name], Value]
    is_fixed: Callable[[str], bool]
    """Whether a name stands for a constant."""
    spend: Callable[[int], None]
    """It is told of many entries before they are written, and may refuse."""
    place: Place

    def _mismatch(self, rule: str, *culprits: Typed) -> Mismatch:
        return Mismatch(rule, culprits, self.place)

    def typed(self, node: Node) -> Typed:
        value = self._value(node)
        is_rate = (isinstance(node, Name) and node.order) or (isinstance(node, Call) and node.function == "'")
        if is_rate and isinstance(value, Matrix) and all(self.is_fixed(each.name) for each in names_in(node)):
            message = tr("A prime is a rate, and this constant has none. For the transpose, write transpose(…).")
            raise Problem(message, self.place)
        return Typed(node, value)

    def number(self, node: Node) -> Node:
        typed = self.typed(node)
        if isinstance(typed.value, Matrix):
            raise self._mismatch(tr("A number is needed here, such as a component r.x or a length |r|."), typed)
        return typed.value

    def alike(self, nodes: Sequence[Node]) -> tuple[Shape, list[tuple[Node, ...]]]:
        """Their one shape, and for each place in that, their entries."""
        all_typed = list(map(self.typed, nodes))
        first, *others = [each for each in all_typed if not each.is_zero] or all_typed
        shape, count = shape_of(first.value), len(entries_of(first.value))
        for other in others:
            if shape_of(other.value) != shape:
                raise self._mismatch(tr("The two must have the same size."), first, other)
        self.spend(count * len(nodes) if shape != NUMBER else 0)
        entries = [[each.node] * count if each.is_zero else entries_of(each.value) for each in all_typed]
        return shape, list(zip(*entries, strict=True))

    def _value(self, node: Node) -> Value:
        match node:
            case Name():
                return self.named(node)
            case At(name, time):
                return each_entry(lambda it: At(it, time) if isinstance(it, Name) else it, self.named(name))
            case Sum(items):
                shape, terms = self.alike([item for _, item in items])
                signs = [sign for sign, _ in items]
                return filled(shape, (matrices.added(zip(signs, each, strict=True)) for each in terms))
            case Product():
                return self._product(node)
            case Power():
                return self._power(node)
            case ComparisonChain(items):
                return ComparisonChain(tuple((sign, self.number(item)) for sign, item in items))
            case Call():
                return self._call(node)
        return node

    def _product(self, node: Product) -> Value:
        """Factors side by side bind more tightly than · and ×, so that w × I w is w × (I w)."""
        factors = [(sign, self.typed(item)) for sign, item in node.items]
        if not any(isinstance(each.value, Matrix) for _, each in factors):
            return Product(tuple((sign, grouped(*entries_of(each.value))) for sign, each in factors))
        factors = self._with_delays(factors)
        cuts = [0, *(at for at, (sign, _) in enumerate(factors) if sign in VECTOR_SIGNS), len(factors)]
        parts = [(factors[first][0], self._side_by_side(factors[first:last])) for first, last in pairwise(cuts)]
        vectors = [at for at, (_, part) in enumerate(parts) if is_vector(part.value)]
        signs_between = {sign for sign, _ in parts[vectors[0] + 1 : vectors[-1] + 1]} if vectors else set()
        wholes = sum(isinstance(part.value, Matrix) for _, part in parts)
        if len(vectors) > 1 and (wholes > 2 or len(signs_between) > 1):
            raise Problem(_two_ways(), self.place)
        sofar = parts[0][1]
        for sign, part in parts[1:]:
            are_vectors = is_vector(sofar.value), is_vector(part.value)
            if all(are_vectors) or (sign == "×" and any(are_vectors) and not any(map(_is_figure, (sofar, part)))):
                value = self._of_two_vectors("dot" if sign == "·" else "cross", sofar, part)
            else:
                value = self._times(sofar, part).value
            sofar = Typed(Product((("*", sofar.node), (sign, part.node))), value)
        return sofar.value

    def _with_delays(self, factors: list[tuple[str, Typed]]) -> list[tuple[str, Typed]]:
        """A name keeps the parenthesis that touches it, as in u(t - 1). Nothing else may touch a vector's entry."""
        kept = factors[:1]
        for sign, factor in factors[1:]:
            lead, before = kept[-1]
            group = factor.node.base if isinstance(factor.node, Power) else factor.node
            if sign or not isinstance(before.value, Matrix):
                kept.append((sign, factor))
            elif isinstance(group, Call) and group.function == MATRIX:
                raise Problem(product_or_component(), self.place)
            elif not (isinstance(before.node, Name) and group != bare(group) and is_another_time(bare(group))):
                kept.append((" ", factor))
            elif group is not factor.node:
                raise Problem(_two_ways(), self.place)
            else:
                time = self.number(group)
                entries = [Product((("*", entry), ("", time))) for entry in entries_of(before.value)]
                kept[-1] = lead, Typed(before.node, filled(shape_of(before.value), entries))
        return kept

    def _side_by_side(self, factors: Sequence[tuple[str, Typed]]) -> Typed:
        """The numbers keep their places, and the product of all else stands where the first matrix stood."""
        factors = [("*", factors[0][1]), *factors[1:]]
        wholes = [each for _, each in factors if isinstance(each.value, Matrix)]
        for sign, each in factors:
            if sign == "/" and each in wholes:
                raise self._mismatch(
                    tr("Only a number can divide. Write |r| for a length, and M x = b to solve."), each
                )
        self._check_factors(len(wholes))

        def with_numbers(entry: Node) -> Node:
            kept = [(sign, each.value) for sign, each in factors if each not in wholes[1:]]
            items = [(sign or " ", entry) if isinstance(it, Matrix) else (sign, it) for sign, it in kept]
            return entry if is_zero(entry) else matrices.multiplied(items)

        node = Product(tuple((sign, each.node) for sign, each in factors))
        return Typed(node, each_entry(with_numbers, reduce(self._times, wholes).value if wholes else ONE))

    def _check_factors(self, count: int) -> None:
        if count > _MOST_FACTORS:
            raise Problem(tr("A product can have at most {limit} matrices.", limit=_MOST_FACTORS), self.place)

    def _times(self, a: Typed, b: Typed) -> Typed:
        (rows, columns), (other_rows, other_columns) = shape_of(a.value), shape_of(b.value)
        if is_vector(a.value) and is_vector(b.value):
            raise self._mismatch(tr("Say which product is meant: a · b or dot(a, b), a × b or cross(a, b)."), a, b)
        if isinstance(a.value, Matrix) and isinstance(b.value, Matrix) and columns != other_rows:
            raise self._mismatch(tr("The first needs as many columns as the second has rows."), a, b)
        self.spend(rows * max(columns, other_rows) * other_columns)
        return Typed(Product((("*", a.node), (" ", b.node))), matrices.product(a.value, b.value))

    def _of_two_vectors(self, function: str, a: Typed, b: Typed) -> Value:
        sizes = (2, 3) if function == "cross" else range(2, MAX_STATES + 1)
        if shape_of(a.value) != shape_of(b.value) or not is_vector(a.value) or shape_of(a.value)[0] not in sizes:
            rules = {
                "dot": tr("A dot product needs two vectors of one size."),
                "cross": tr("A cross product needs two vectors of 3, or two of 2."),
            }
            raise self._mismatch(rules[function], a, b)
        return (matrices.cross if function == "cross" else matrices.dot)(a.value, b.value)

    def _power(self, node: Power) -> Value:
        base, exponent = self.typed(node.base), self.number(node.exponent)
        times = power.value if isinstance(power := bare(exponent), Number) else 0.0
        if not isinstance(base.value, Matrix):
            if times == 2 and isinstance(length := bare(base.value), Call) and length.function == "hypot":
                return matrices.dot(*[filled((len(length.args), 1), length.args)] * 2)  # It then has a slope at zero.
            return Power(grouped(base.value), grouped(exponent))
        if is_vector(base.value):
            if times != 2:
                raise self._mismatch(
                    tr("Its square is r · r. For any other power, take its length, as in |r|^3."), base
                )
            return matrices.dot(base.value, base.value)
        if times < 1 or not times.is_integer():
            advice = tr("Its power must be a count, such as 2. Write transpose(M), or M x = b in place of an inverse.")
            raise self._mismatch(advice, base)
        self._check_factors(int(times))
        return reduce(self._times, [base] * int(times)).value

    def _call(self, node: Call) -> Value:
        function, (first, *rest) = node.function, node.args
        if function == MATRIX:
            rows = [row.args for row in node.args if isinstance(row, Call)]
            return filled((len(rows), len(rows[0])), (self.number(entry) for row in rows for entry in row))
        if function == PART:
            return self.part(self.typed(first), [int(each.value) for each in rest if isinstance(each, Number)])
        if function in ("()", "'", "°", "∂"):
            others = tuple(map(self.number, rest))
            return each_entry(lambda it: it if it is BLANK else Call(function, (it, *others)), self.typed(first).value)
        if function == PARTIAL:
            return self._partial(self.typed(first), self.typed(rest[0]))
        if function == "if":
            test, (shape, choices) = self.number(first), self.alike(rest)
            return filled(shape, (Call("if", (test, *pair)) for pair in choices))
        if function in (*OF_VECTORS, "abs"):
            return self._function(function, node.args)
        return Call(function, tuple(map(self.number, node.args)))

    def _partial(self, of: Typed, by: Typed) -> Value:
        """By a vector, it is the gradient of a number, or the Jacobian of a vector."""
        (rows, columns), (by_rows, by_columns) = shape_of(of.value), shape_of(by.value)
        if by_columns > 1 or (by_rows > 1 and columns > 1):
            raise self._mismatch(tr("A partial derivative of this size would be no matrix."), of, by)
        shape = (rows, columns) if by_rows == 1 else (by_rows, 1) if rows == 1 else (rows, by_rows)
        self.spend(shape[0] * shape[1])
        return filled(shape, (Call(PARTIAL, (a, b)) for a in entries_of(of.value) for b in entries_of(by.value)))

    def part(self, whole: Typed, indices: Sequence[int]) -> Node:
        places = matrices.places_in(shape_of(whole.value))
        if not isinstance(whole.value, Matrix) or tuple(indices) not in places:
            raise self._mismatch(tr("It has no component [{place}].", place=", ".join(map(str, indices))), whole)
        return entries_of(whole.value)[places.index(tuple(indices))]

    def _function(self, function: str, args: Sequence[Node]) -> Value:
        if function.startswith("rot"):
            return matrices.rotation(AXES.index(function[-1]), self.number(args[0]))
        if function == "diag" and len(args) > 1:
            return self._diagonal(list(map(self.number, args)))
        first, *others = map(self.typed, args)
        match function, shape_of(first.value), first.value:
            case "dot" | "cross", _, _:
                return self._of_two_vectors(function, first, *others)
            case "transpose", _, _:
                return matrices.transpose(first.value)
            case "eye", _, Number(size) if size >= 1:
                self._allow_square(int(size))
                return matrices.identity(int(size))
            case "abs" | "norm", (_, 1), _:
                return matrices.length(first.value)
            case "diag", (_, 1), _:
                return self._diagonal(entries_of(first.value))
            case "skew", (3, 1), _:
                return matrices.skew(first.value)
        rules = {"skew": tr("skew takes a vector of 3."), "eye": tr("eye takes a count of rows, as in eye(3).")}
        raise self._mismatch(rules.get(function) or tr("{f} takes a vector.", f=function), first)

    def _diagonal(self, entries: Sequence[Node]) -> Value:
        self._allow_square(len(entries))
        return matrices.diagonal(entries)

    def _allow_square(self, size: int) -> None:
        if size > MAX_STATES:
            raise too_many_states(self.place)
        self.spend(size * size)
