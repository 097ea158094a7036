"""Ratios of polynomials in Laplace's variable, with a dead time. Their coefficients are parse trees."""

from dataclasses import dataclass
from functools import reduce
from itertools import zip_longest

from odegui.model.language.syntax import Node, Number, Product, Sum, grouped

Coefficients = tuple[Node, ...]
"""Of a polynomial, from the constant one up. The last is not zero."""


def numeral(value: float) -> Number:
    return Number(value, f"{value:.15g}")


NOUGHT: Node = numeral(0)
UNITY: Node = numeral(1)


def _is(node: Node, value: float) -> bool:
    return isinstance(node, Number) and node.value == value


def plus(a: Node, b: Node) -> Node:
    if isinstance(a, Number) and isinstance(b, Number):
        return numeral(a.value + b.value)
    return b if _is(a, 0) else a if _is(b, 0) else Sum((("+", a), ("+", b)))


def times(a: Node, b: Node) -> Node:
    if isinstance(a, Number) and isinstance(b, Number):
        return numeral(a.value * b.value)
    if _is(a, 0) or _is(b, 0):
        return NOUGHT
    return b if _is(a, 1) else a if _is(b, 1) else Product((("*", grouped(a)), ("*", grouped(b))))


def over(a: Node, b: Node) -> Node:
    return a if _is(b, 1) else Product((("*", grouped(a)), ("/", grouped(b))))


def negated(node: Node) -> Node:
    return times(numeral(-1), node)


def _sum(one: Coefficients, other: Coefficients) -> Coefficients:
    total = [plus(a, b) for a, b in zip_longest(one, other, fillvalue=NOUGHT)]
    while total and _is(total[-1], 0):
        total.pop()
    return tuple(total)


def _product(*polynomials: Coefficients) -> Coefficients:
    def of_two(one: Coefficients, other: Coefficients) -> Coefficients:
        return reduce(_sum, ((*[NOUGHT] * n, *(times(a, b) for b in other)) for n, a in enumerate(one)), ())

    return reduce(of_two, polynomials, (UNITY,))


def _without(factors: tuple[Coefficients, ...], others: tuple[Coefficients, ...]) -> list[Coefficients]:
    rest = list(factors)
    for each in others:
        if each in rest:
            rest.remove(each)
    return rest


@dataclass(frozen=True)
class Ratio:
    above: Coefficients
    below: tuple[Coefficients, ...] = ()
    """The factors of the denominator are kept apart, so that a sum does not repeat one that its terms share."""
    lag: Node = NOUGHT

    @property
    def denominator(self) -> Coefficients:
        return _product(*self.below)

    @property
    def zeros(self) -> int:
        return len(self.above) - 1

    @property
    def poles(self) -> int:
        return sum(len(each) - 1 for each in self.below)

    def __mul__(self, other: "Ratio") -> "Ratio":
        return Ratio(_product(self.above, other.above), self.below + other.below, plus(self.lag, other.lag))

    def __add__(self, other: "Ratio") -> "Ratio":
        """The two have one lag."""
        lacking, spare = _without(other.below, self.below), _without(self.below, other.below)
        above = _sum(_product(self.above, *lacking), _product(other.above, *spare))
        return Ratio(above, (*self.below, *lacking), self.lag)

    def divided_by(self, other: "Ratio") -> "Ratio":
        """The other has no lag. A denominator that the two share drops out, as it must in G/(1 + G)."""
        above = _product(self.above, *_without(other.below, self.below))
        is_a_power_of_s = all(_is(each, 0) for each in other.above[:-1])
        factors = [*[(NOUGHT, UNITY)] * other.zeros, other.above[-1:]] if is_a_power_of_s else [other.above]
        return Ratio(above, (*_without(self.below, other.below), *factors), self.lag)
