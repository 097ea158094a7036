"""Read an expression in Laplace's variable as a sum of ratios of polynomials."""

from functools import reduce
from itertools import islice

from odegui.model.language.syntax import Call, Name, Node, Number, Power, Product, Sum, bare, descend, grouped, names_in
from odegui.model.symbolic.expansion import MAX_TERMS, too_many_terms
from odegui.model.symbolic.lacking import UnknownName
from odegui.model.symbolic.ratios import NOUGHT, UNITY, Ratio, negated, over
from odegui.problem import Place, Problem, joined, tr

S = Name("s")
MOST_POLES = 20
Ratios = list[Ratio]
"""A sum, with one term for each dead time."""


class NoBlock(Problem):
    """As Laplace's variable, s makes no sense here."""


def holds_s(node: Node) -> bool:
    return S in names_in(node)


class RatioReader:
    def __init__(self, known: set[str], has_own_e: bool, place: Place) -> None:
        self._known, self._has_own_e, self._place = known, has_own_e, place

    def _refusal(self, *sentences: str) -> NoBlock:
        return NoBlock(joined(*sentences), self._place)

    def ratios(self, node: Node) -> Ratios:
        if not holds_s(node):
            if lacking := [each for each in names_in(node) if each.name not in self._known]:
                raise UnknownName(lacking[0].name, self._known - {S.name}, lacking[0].place or self._place)
            return [Ratio((grouped(node),))]
        match node:
            case Name():
                return [Ratio((NOUGHT, UNITY))]
            case Call("()", (inner,)):
                return self.ratios(inner)
            case Call("exp", (exponent,)):
                return self._dead_time(exponent)
            case Power(Name("e"), exponent) if not self._has_own_e:
                return self._dead_time(exponent)
            case Power(base, exponent):
                return self._power(self.ratios(base), bare(exponent))
            case Sum(items):
                signs = {"+": Ratio((UNITY,)), "-": Ratio((negated(UNITY),))}
                return self._gathered([signs[sign] * it for sign, item in items for it in self.ratios(item)])
            case Product(items):
                return reduce(
                    lambda sofar, it: self._joined(sofar, it[0], self.ratios(it[1])), items, [Ratio((UNITY,))]
                )
        raise self._no_ratio()

    def _no_ratio(self) -> NoBlock:
        return self._refusal(tr("A block must be a ratio of polynomials in s, with any dead time as exp(-L s)."))

    def _gathered(self, terms: Ratios) -> Ratios:
        by_lag: dict[Node, Ratio] = {}
        for each in terms:
            by_lag[each.lag] = by_lag[each.lag] + each if each.lag in by_lag else each
        for each in by_lag.values():
            if max(each.zeros, each.poles, len(by_lag)) > MOST_POLES:
                raise self._refusal(tr("A block can have at most {limit} poles.", limit=MOST_POLES))
            parts = (part for polynomial in (each.above, *each.below) for it in polynomial for part in descend(it))
            if next(islice(parts, MAX_TERMS // MOST_POLES, None), None):
                raise too_many_terms(self._place)
        return list(by_lag.values())

    def _joined(self, left: Ratios, sign: str, right: Ratios) -> Ratios:
        if sign != "/":
            return self._gathered([one * other for one in left for other in right])
        if len(right) > 1 or right[0].lag != NOUGHT:
            advice = tr("Write the loop with its signals, as in y = G(s) u; u = r - y.")
            raise self._refusal(tr("A block cannot divide by a dead time."), advice)
        if all(isinstance(each, Number) and not each.value for each in right[0].above):
            raise self._refusal(tr("This block divides by zero."))
        return self._gathered([each.divided_by(right[0]) for each in left])

    def _power(self, base: Ratios, exponent: Node) -> Ratios:
        sign, size = exponent.items[0] if isinstance(exponent, Sum) and len(exponent.items) == 1 else ("+", exponent)
        if not (isinstance(size, Number) and float(size.value).is_integer()):
            raise self._refusal(tr("In a block, a power must be a plain whole number, as in (s + 1)^2."))
        power = [Ratio((UNITY,))]
        for _ in range(min(int(size.value), MOST_POLES + 1)):
            power = self._joined(power, "/" if sign == "-" else "*", base)
        return power

    def _dead_time(self, exponent: Node) -> Ratios:
        [ratio, *more] = self.ratios(exponent)
        if more or ratio.lag != NOUGHT or ratio.poles or ratio.zeros != 1 or ratio.above[0] != NOUGHT:
            raise self._no_ratio()
        return [Ratio((UNITY,), lag=over(negated(ratio.above[1]), ratio.denominator[0]))]
