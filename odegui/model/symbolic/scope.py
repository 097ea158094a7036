"""Give a parse tree its meaning: look up its names and build its expression."""

import math
from functools import reduce
from itertools import pairwise

from odegui.model.functions import FUNCTIONS, OF_VECTORS
from odegui.model.language.syntax import (
    DELAY,
    MATRIX,
    PART,
    PARTIAL,
    Argument,
    At,
    Call,
    ComparisonChain,
    Name,
    Node,
    Number,
    Phrase,
    Power,
    Product,
    Sum,
    as_text,
    bare,
    is_another_time,
    is_test,
    names_in,
)
from odegui.model.symbolic.calculus import magnitude, partial, rate, slope_by
from odegui.model.symbolic.calls import call, exceeds
from odegui.model.symbolic.corners import abs_of_root, find_signs
from odegui.model.symbolic.expr import (
    ONE,
    TIME,
    TWO,
    ZERO,
    Expr,
    Kind,
    NoValue,
    apply,
    number,
    substitute,
    total,
    variable,
)
from odegui.model.symbolic.lacking import UnknownName, missing_start
from odegui.model.symbolic.namespace import Namespace, Term
from odegui.model.symbolic.noise import noise, noises_in
from odegui.model.symbolic.other_times import after_dead_time, at_time
from odegui.problem import NOWHERE, Place, Problem, tr

MAX_EXTRA_ORDER = 6
"""How often a definition, or what the equations give, may be differentiated."""


def no_rate_of_noise(place: Place) -> Problem:
    return Problem(tr("White noise has no rate. Filter it first, as in z' = (noise(t) - z)/tau."), place)


class Scope(Namespace):
    def lower(self, phrase: Phrase) -> Expr:
        try:
            return _Lowering(self, phrase.place).node(phrase.node)
        except NoValue:
            raise Problem(tr("A constant here has no value, or is too large to compute with."), phrase.place) from None

    def named(self, name: str) -> Expr:
        """What a name stands for, with any primes."""
        base = name.rstrip("'")
        return self.lower(Phrase(Name(base, len(name) - len(base)), NOWHERE))

    def test(self, phrase: Phrase) -> Expr:
        """1 where the phrase holds or is not zero, else 0."""
        return self.lower(Phrase(Call("and", (phrase.node,)), phrase.place))


def all_of(tests: list[Expr]) -> Expr:
    # A select, not a product, so that a later test may be undefined where an earlier one fails.
    return reduce(lambda sofar, test: apply("select", sofar, test, ZERO), tests)


class _Lowering:
    def __init__(self, scope: Scope, place: Place) -> None:
        self._scope = scope
        self._place = place

    def node(self, node: Node) -> Expr:
        match node:
            case Number(value):
                return number(value)
            case Name():
                return self._name(node)
            case Argument(name):
                return variable(Kind.MOVING, name)
            case At():
                return self._at(node)
            case Power():
                return self._power(node)
            case Call():
                return self._call(node)
            case Sum(items):
                return reduce(lambda sofar, item: self._add(sofar, *item), items, ZERO)
            case Product():
                return self._product(node)
            case ComparisonChain(items):
                return all_of([self._compare(a, operator, b) for (_, a), (operator, b) in pairwise(items)])
        raise self._no_number()

    def _no_number(self) -> Problem:
        """For text that is read without the model's families and vectors, such as a value in the form."""
        return Problem(tr("A plain number is needed here."), self._place)

    def _add(self, sofar: Expr, operator: str, item: Node) -> Expr:
        return sofar + self.node(item) if operator == "+" else sofar - self.node(item)

    def _product(self, node: Product) -> Expr:
        factors = [(operator == "/", self.node(item)) for operator, item in node.items]
        for index, ((_, name), (operator, group)) in enumerate(pairwise(node.items)):
            if not operator and isinstance(name, Name) and (delayed := self._delayed(name, group)) is not None:
                factors[index : index + 2] = (factors[index][0], delayed), (False, ONE)
        find_signs(factors)
        product, divisions = ONE, {}
        for (divides, factor), (_, item) in zip(factors, node.items, strict=True):
            product = product / factor if divides else product * factor
            if divides:
                divisions[product] = item
        for division, divisor in divisions.items():
            self._scope.terms.setdefault(division, Term(node, divisor, product, self._place))
        return product

    def _noted(self, value: Expr, node: Node, operand: Node) -> Expr:
        self._scope.terms.setdefault(value, Term(node, operand, value, self._place))
        return value

    def _compare(self, left: Node, operator: str, right: Node) -> Expr:
        a, b = self.node(left), self.node(right)
        if operator in (">", "<"):
            return exceeds(a, b) if operator == ">" else exceeds(b, a)
        return ONE - (exceeds(b, a) if operator == ">=" else exceeds(a, b))

    def _test(self, node: Node) -> Expr:
        inner = bare(node)
        if is_test(inner):
            return self.node(inner)
        return magnitude(apply("sign", self.node(inner)))

    def _name(self, node: Name) -> Expr:
        scope, name = self._scope, node.name
        if node.order > scope.moving.get(name, 0) + MAX_EXTRA_ORDER:
            raise Problem(tr("{name} is differentiated too many times.", name=name), self._place)
        if name in scope.moving:
            return variable(Kind.MOVING, name, node.order)
        if name in scope.definitions:
            return self._later(scope.definitions[name], node.order)
        if node.order and name in ("t", "pi"):
            raise Problem(tr("{name} is a built-in name, and has no derivative to solve for.", name=name), self._place)
        if node.order:
            raise missing_start(Name(name), scope.t_start, self._place, scope.parameters)
        if name in scope.parameters:
            return variable(Kind.PARAMETER, name)
        if name in ("t", "pi"):
            return TIME if name == "t" else number(math.pi)
        raise UnknownName(name, scope.names, node.place or self._place)

    def _is_function_of_time(self, name: str) -> bool:
        return name in self._scope.moving or name in self._scope.definitions

    def _at(self, node: At) -> Expr:
        value, name = self._name(node.name), node.name.spelling
        if not self._is_function_of_time(node.name.name):
            inside = "t" if node.time is None else f"{node.time:g}"
            message = tr("{k}({x}) can be read two ways, as {k} is a constant. Write {k} or {k}*{x}.", k=name, x=inside)
            raise Problem(message, self._place)
        if node.time is None:
            return value
        if node.time != self._scope.t_start:
            parts = {"x": name, "t": node.time, "start": self._scope.t_start}
            message = tr("{x}({t:g}) is not at the start time. Write {x}({start:g}), or {x}*{t:g}.", **parts)
            raise Problem(message, self._place)
        start = variable(Kind.START, node.name.name, node.name.order)
        self._scope.used_starts[start.key] = None
        return start

    def _delayed(self, name: Name, group: Node) -> Expr | None:
        """The value of u(t - 2) or u(2 t), or None if the name and the group are a plain product."""
        exponent = self.node(group.exponent) if isinstance(group, Power) else ONE
        group = group.base if isinstance(group, Power) else group
        if not isinstance(group, Call) or group.function != "()" or not self._is_function_of_time(name.name):
            return None
        inside = group.args[0]
        if not is_another_time(inside):
            return None
        for each in (name, *names_in(inside)):
            self._require_defined(each)
        return at_time(self._scope, self._place, name.spelling, self._name(name), self.node(inside)) ** exponent

    def _require_defined(self, name: Name) -> None:
        scope = self._scope
        if name.name in scope.undefined:
            raise UnknownName(name.name, [x for x in scope.names if x not in scope.undefined], self._place)

    def _power(self, node: Power) -> Expr:
        exponent = self.node(node.exponent)
        if node.base != Name("e"):
            base = self.node(node.base)
            root = abs_of_root(base) if exponent is number(0.5) else None
            return root or self._noted(base**exponent, node, node.base)
        if "e" not in self._scope:
            return apply("exp", exponent)
        if exponent.varying:
            message = tr("e is your own name here, so e^… can be read two ways. Write exp(…), or (e)^… for yours.")
            raise Problem(message, self._place)
        return self.node(node.base) ** exponent

    def _call(self, node: Call) -> Expr:
        if node.function in (MATRIX, PART, *OF_VECTORS) or (node.function == "noise" and len(node.args) < 2):
            raise self._no_number()
        match node.function:
            case "and":
                return all_of([self._test(arg) for arg in node.args])
            case "or":
                return ONE - all_of([ONE - self._test(arg) for arg in node.args])
            case "not":
                return ONE - self._test(node.args[0])
            case "if":
                return apply("select", self._test(node.args[0]), *map(self.node, node.args[1:]))
            case "'":
                return self._rate(node)
            case "∂":
                body, argument, value = map(self.node, node.args)
                return substitute(partial([body], argument.key), {argument.key: value})[0]
        if node.function == "noise" and len(node.args) == 2:
            return self._noise(*node.args)
        if node.function == DELAY:
            return after_dead_time(self._scope, self._place, *map(self.node, node.args))
        if node.function == PARTIAL:
            return self._partial(*node.args)
        u, *others = map(self.node, node.args)
        match node.function:
            case "()":
                return u
            case "°":
                return u * number(math.pi) / number(180)
            case "sqrt" if root := abs_of_root(u):
                return root
            case "hypot":
                return apply("sqrt", total(each**TWO for each in (u, *others)))
        value = call(node.function, u, *others)
        return value if FUNCTIONS[node.function].means else self._noted(value, node, node.args[0])

    def _partial(self, of: Node, by: Node) -> Expr:
        """Definitions and inputs are looked into. Every other name is held fixed."""
        scope, value, along = self._scope, self.node(of), self.node(by)
        if isinstance(inner := bare(of), Name):
            self._require_defined(inner)
        if along.op != "variable" or along.key.kind is Kind.START:
            message = tr("A partial derivative is taken by a state, a parameter or t, and {x} is none.", x=as_text(by))
            raise Problem(message, self._place)
        if value.op == "variable" and value is not along and scope.moving.get(value.key.name):
            message = tr("{x} is a state, and has no formula to take a partial derivative of.", x=as_text(of))
            raise Problem(message, self._place)
        if along.key.kind is not Kind.MOVING:
            value, inputs = scope.with_inputs_written_out(value)
            scope.delayed |= inputs
        return slope_by(value, along.key)

    def _rate(self, node: Node) -> Expr:
        order = 0
        while isinstance(node, Call) and node.function == "'":
            node, order = bare(node.args[0]), order + 1
        if order > MAX_EXTRA_ORDER:
            raise Problem(tr("{name} is differentiated too many times.", name="(…)"), self._place)
        return self._later(self.node(node), order)

    def _later(self, value: Expr, order: int) -> Expr:
        if order and self._scope.has_noise and not self._scope.is_map and noises_in([value]):
            raise no_rate_of_noise(self._place)
        return self._scope.later(value, order)

    def _noise(self, time: Node, source: Node) -> Expr:
        scope, when = self._scope, self.node(time)
        if when is not TIME and not (scope.is_map and when.varying == TIME.varying and rate(when) is ONE):
            raise Problem(tr("Write noise(t). For noise of another size, put a factor before it."), self._place)
        scope.has_noise = True
        elapsed = when - number(scope.t_start - 0.5 * scope.is_map)  # A map's steps fall on the middles of the cells.
        return noise(int(self.node(source).key), elapsed)


def constant_value(phrase: Phrase) -> float:
    """The value of an expression that uses no names."""
    value = Scope().lower(phrase)
    if value.op != "number":
        raise Problem(tr("A plain number is needed here."), phrase.place)
    return float(value.key)
