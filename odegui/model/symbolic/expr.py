"""Expressions as a graph in which equal parts are one object.

Sharing keeps derivatives small, and lets generated code compute each part once. Nothing is reordered or cancelled,
and nothing here recurses, so a sum may have any number of terms.
"""

import math
import operator
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from enum import IntEnum, auto
from functools import lru_cache
from itertools import count
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from odegui.model.functions import SMOOTH_FUNCTIONS


class Kind(IntEnum):
    """An IntEnum hashes much faster than an Enum, and variables are looked up all the time."""

    TIME = auto()
    MOVING = auto()
    """A state, a derivative of one, a solved-for name or an input."""
    MODE = auto()
    PARAMETER = auto()
    START = auto()
    """The value of something at the start time."""
    SETTING = auto()
    """Supplied with each run: a tolerance, or a function of time."""


class Variable(NamedTuple):
    kind: Kind
    name: str
    order: int = 0

    @property
    def spelling(self) -> str:
        return self.name + "'" * self.order

    def primed(self, times: int = 1) -> "Variable":
        return self._replace(order=self.order + times)


@lru_cache(maxsize=1 << 16)
def _union(some: frozenset[Variable], others: frozenset[Variable]) -> frozenset[Variable]:
    """Nodes share their sets, which in a large model would otherwise take most of the memory."""
    if some <= others:
        return others
    return some if others <= some else some | others


class Expr:
    __slots__ = ("__weakref__", "args", "key", "op", "serial", "varying")

    def __init__(self, op: str, args: tuple["Expr", ...], key: Any, serial: int) -> None:
        self.op = op
        self.args = args
        self.key = key
        self.serial = serial
        self.varying: frozenset[Variable] = frozenset()
        """The variables in it that change during a run."""
        if op == "variable" and key.kind in (Kind.TIME, Kind.MOVING, Kind.MODE):
            self.varying = frozenset([key])
        for arg in args:
            if arg.varying and arg.varying is not self.varying:
                self.varying = _union(self.varying, arg.varying) if self.varying else arg.varying

    def __add__(self, other: "Expr") -> "Expr":
        return apply("add", self, other)

    def __sub__(self, other: "Expr") -> "Expr":
        return apply("sub", self, other)

    def __mul__(self, other: "Expr") -> "Expr":
        return apply("mul", self, other)

    def __truediv__(self, other: "Expr") -> "Expr":
        return apply("div", self, other)

    def __pow__(self, other: "Expr") -> "Expr":
        return apply("pow", self, other)

    def __neg__(self) -> "Expr":
        return apply("neg", self)


class NoValue(ArithmeticError):
    """A part made of numbers alone is undefined, or past any float."""


_known: WeakValueDictionary[tuple[Any, ...], Expr] = WeakValueDictionary()
_lock = threading.Lock()
_serials = count()


def _node(op: str, args: tuple[Expr, ...] = (), key: Any = None) -> Expr:
    identity = op, key, *[arg.serial for arg in args]
    with _lock:
        node = _known.get(identity)
        if node is None:
            node = _known[identity] = Expr(op, args, key, next(_serials))
        return node


def number(value: float) -> Expr:
    if not math.isfinite(value):
        raise NoValue
    return _node("number", key=float(value) + 0.0)


def variable(kind: Kind, name: str, order: int = 0) -> Expr:
    return _node("variable", key=Variable(kind, name, order))


ZERO, ONE, TWO = number(0), number(1), number(2)
TIME = variable(Kind.TIME, "t")
FREE = variable(Kind.SETTING, "first free"), variable(Kind.SETTING, "second free")
"""What a curve or a region of a scene runs over."""

ON_FLOATS: dict[str, Callable[..., float]] = {
    **{name: getattr(math, name) for name in SMOOTH_FUNCTIONS},
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "div": operator.truediv,
    "neg": operator.neg,
    "pow": math.pow,
    # The two switches. Everything else that has a corner or a jump is built on them.
    "sign": lambda u: u if u != u else 1.0 if u > 0 else -1.0 if u < 0 else 0.0,
    "floor": lambda u: float(math.floor(u)),
    "positive": lambda u: u if u != u else float(u > 0),
    "select": lambda test, a, b: test if test != test else a if test else b,
    # These two are never located as switches. They serve error bounds and the counting of whole turns.
    "magnitude": abs,
    "nearest": lambda u: float(round(u)),
}


def apply(op: str, *args: Expr, key: Any = None) -> Expr:
    """Besides ON_FLOATS: `solve` (a matrix by rows, then a right side), `pick` from a solve, and the
    operations of signals.py, delays.py and noise.py.
    """
    if args[0].op == "number" and op in ON_FLOATS and all(arg.op == "number" for arg in args):
        try:
            return number(ON_FLOATS[op](*(arg.key for arg in args)))
        except (ArithmeticError, ValueError):
            raise NoValue from None
    return _shortcut(op, *args) or _node(op, args, key)


def _shortcut(op: str, a: Expr, b: Expr | None = None, *rest: Expr) -> Expr | None:
    match op:
        case "add" | "sub" if b is ZERO:
            return a
        case "add" if a is ZERO:
            return b
        case "sub" if a is ZERO and b:
            return -b
        case "mul" if ZERO in (a, b):
            return ZERO
        case "mul" if a is ONE:
            return b
        case "mul" | "div" | "pow" if b is ONE:
            return a
        case "div" if a is ZERO:
            return a
        case "pow" if b is ZERO:
            return ONE
        case "neg" if a.op == "neg":
            return a.args[0]
        case "magnitude" if a.op == "neg":
            return apply("magnitude", a.args[0])
        case "magnitude" if a.op in ("magnitude", "sqrt", "exp") or (a.op == "pow" and a.args[1] is TWO):
            return a
        case "select" if a.op == "number" or b is rest[0]:
            return rest[0] if a is ZERO else b
        case "sign":
            return _plainer_sign(a)
    return None


def _plainer_sign(u: Expr) -> Expr | None:
    """Make `x > y`, `y < x` and `sign(2(x - y))` one switch."""
    if u.op == "neg":
        return -apply("sign", u.args[0])
    if u.op == "sub" and u.args[0].serial > u.args[1].serial:
        return -apply("sign", u.args[1] - u.args[0])
    if u.op == "mul" and u.args[0].op == "number":
        return apply("sign", u.args[0]) * apply("sign", u.args[1])
    return None


def solve_linear(matrix: Sequence[Sequence[Expr]], right: Sequence[Expr]) -> list[Expr]:
    """The solution of `matrix z = right`. It is found numerically, with pivoting, each time it is needed."""
    if all(entry is ZERO for entry in right):
        return list(right)
    if len(right) == 1:
        return [right[0] / matrix[0][0]]
    solution = apply("solve", *(entry for row in matrix for entry in row), *right, key=len(right))
    return [apply("pick", solution, key=index) for index in range(len(right))]


def total(terms: Iterable[Expr]) -> Expr:
    result = ZERO
    for term in terms:
        result = term if result is ZERO else result + term
    return result


def walk(roots: Iterable[Expr], enter: Callable[[Expr], bool] | None = None) -> Iterator[Expr]:
    """Each node once, after its arguments. Nodes that fail `enter` are left out, with all below them."""
    seen: set[Expr] = set()
    path: list[Expr] = []
    unvisited = [iter(roots)]
    while unvisited:
        for node in unvisited[-1]:
            if node not in seen and (enter is None or enter(node)):
                seen.add(node)
                path.append(node)
                unvisited.append(iter(node.args))
                break
        else:
            unvisited.pop()
            if path:
                yield path.pop()


def varying_parts(roots: Iterable[Expr]) -> Iterator[Expr]:
    return walk(roots, lambda node: bool(node.varying))


def variables_in(roots: Iterable[Expr]) -> list[Variable]:
    return [node.key for node in walk(roots) if node.op == "variable"]


def rewrite(
    roots: Sequence[Expr], change: Callable[[Expr], Expr], given: Mapping[Expr, Expr] | None = None
) -> list[Expr]:
    """Rebuild from the leaves up, passing each rebuilt node through `change`. `given` nodes are replaced whole."""
    new = dict(given or {})
    for node in walk(roots, (lambda node: node not in given) if given else None):
        args = tuple(new[arg] for arg in node.args)
        try:
            rebuilt = node if args == node.args else apply(node.op, *args, key=node.key)
        except NoValue:
            rebuilt = _node(node.op, args, node.key)  # left for the run to report, should it ever be needed
        if node.op == "sign" and rebuilt.op in ("neg", "mul"):  # The switch has been turned round, and is inside.
            switch = sign_switch(args[0])
            [rebuilt] = replaced([rebuilt], {switch: change(switch)})
        new[node] = change(rebuilt)
    return [new[root] for root in roots]


def replaced(roots: Sequence[Expr], nodes: Mapping[Expr, Expr]) -> list[Expr]:
    return rewrite(roots, lambda node: node, nodes)


def substitute(roots: Sequence[Expr], values: Mapping[Variable, Expr]) -> list[Expr]:
    return rewrite(roots, lambda node: values.get(node.key, node) if node.op == "variable" else node)


def sign_switch(function: Expr) -> Expr:
    """The switch that every comparison of this function with zero is built on. Its sign may be the opposite."""
    node = apply("sign", function)
    while node.op in ("neg", "mul"):
        node = node.args[-1]
    return node


def is_switch(node: Expr) -> bool:
    return node.op in ("sign", "floor") and bool(node.varying)
