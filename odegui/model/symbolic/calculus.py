"""Exact derivatives of expressions, and bounds on how far errors can move them."""

import math
from collections.abc import Callable, Sequence

from odegui.model.symbolic.calls import slope_of_call
from odegui.model.symbolic.expr import (
    ONE,
    TIME,
    ZERO,
    Expr,
    Kind,
    Variable,
    apply,
    number,
    solve_linear,
    substitute,
    total,
    variable,
    varying_parts,
    walk,
)
from odegui.problem import Problem, tr

_STEPWISE = ("sign", "floor", "positive", "nearest", "is_early", "noise")
_EXACT = (*_STEPWISE, "neg", "select", "magnitude")
_EPSILON = number(math.ulp(1.0))
_MINUS_ONE = -ONE
_ALWAYS_AFFORDABLE = 10_000
"""So many nodes are differentiated in a few tenths of a second."""
_MOST_SLOPES = 1_000_000
"""Of each node by each of its variables. More would take minutes and gigabytes."""

_SLOPES: dict[str, Callable[[Expr, Expr, Expr, int], Expr]] = {
    "add": lambda f, u, v, index: ONE,
    "sub": lambda f, u, v, index: _MINUS_ONE if index else ONE,
    "mul": lambda f, u, v, index: u if index else v,
    "div": lambda f, u, v, index: -f / v if index else ONE / v,
    "pow": lambda f, u, v, index: f * apply("log", u) if index else v * u ** (v - ONE),
    "neg": lambda f, u, v, index: _MINUS_ONE,
    "magnitude": lambda f, u, v, index: apply("sign", u),
    "signal": lambda f, u, v, index: apply("signal", *f.args, key=f.key + 1),
    "past": lambda f, u, v, index: _slope_of_past(f, index),
    "recall": lambda f, u, v, index: _slope_of_past(f, index),
}
"""The derivative of an operator f(u, v) by the argument with that index."""


def _slope_of_past(node: Expr, index: int) -> Expr:
    """Its last two arguments are the time and the lag."""
    speed = apply(node.op, *node.args, key=node.key + 1)
    return (ZERO, ZERO, speed, -speed)[index]


def _slope(node: Expr, index: int) -> Expr:
    """The derivative of a node by one of its arguments."""
    try:
        if node.op in _SLOPES:
            return _SLOPES[node.op](node, node.args[0], node.args[-1], index)
        return slope_of_call(node, index)
    except ArithmeticError:  # 0^x, (-1)^x, x/0
        return ZERO


def _propagate(
    roots: Sequence[Expr],
    leaf: Callable[[Variable], Expr],
    enter: Callable[[Expr], bool],
    size: Callable[[Expr], Expr] | None = None,
    own: Callable[[Expr], Expr] = lambda node: ZERO,
) -> list[Expr]:
    """The chain rule, from the leaves up. With `size`, slopes count by size only, and each node adds its `own`."""
    weigh = size or (lambda slope: slope)
    change: dict[Expr, Expr] = {}
    solved: dict[Expr, list[Expr]] = {}
    for node in walk(roots, enter):
        parts = [change.get(arg, ZERO) for arg in node.args]
        if node.op == "variable":
            change[node] = leaf(node.key)
        elif node.op == "select":
            change[node] = apply("select", node.args[0], parts[1], parts[2])
        elif node.op == "solve":
            solved[node] = _change_of_solution(node, parts, size)
        elif node.op == "pick":
            change[node] = weigh(solved[node.args[0]][node.key]) + own(node)
        elif node.op != "number" and node.op not in _STEPWISE:
            terms = (weigh(_slope(node, i)) * part for i, part in enumerate(parts) if part is not ZERO)
            change[node] = total(terms) + (ZERO if node.op in _EXACT else own(node))
    return [change.get(root, ZERO) for root in roots]


def _change_of_solution(node: Expr, parts: list[Expr], size: Callable[[Expr], Expr] | None) -> list[Expr]:
    """From M z = b follows M dz = db - dM z."""
    n = node.key
    weights = [size(z) if size else -z for z in (apply("pick", node, key=i) for i in range(n))]
    right = [parts[n * n + i] + total(parts[i * n + j] * weights[j] for j in range(n)) for i in range(n)]
    return solve_linear([node.args[i * n : (i + 1) * n] for i in range(n)], right)


def partial(roots: Sequence[Expr], by: Variable) -> list[Expr]:
    return _propagate(roots, lambda leaf: ONE, lambda node: by in node.varying)


def slope_by(root: Expr, by: Variable) -> Expr:
    """Unlike `partial`, it can be taken by a constant too."""
    moved = variable(Kind.MOVING, "moved for a slope")
    [slope] = partial(substitute([root], {by: moved}), moved.key)
    return substitute([slope], {moved.key: variable(*by)})[0]


def rate(root: Expr, times: int = 1) -> Expr:
    """The derivative by time, in which x becomes x', and x' becomes x''."""

    def leaf(each: Variable) -> Expr:
        if each.kind is Kind.MOVING:
            return variable(Kind.MOVING, each.name, each.order + 1)
        return ONE if each.kind is Kind.TIME else ZERO

    for _ in range(times):
        [root] = _propagate([root], leaf, lambda node: bool(node.varying))
    return root


def stepped(root: Expr, times: int = 1) -> Expr:
    """For a map, what `rate` is otherwise: the value so many steps later."""
    moved = {each: variable(*each.primed(times)) for each in root.varying if each.kind is Kind.MOVING}
    return substitute([root], {**moved, TIME.key: TIME + number(times)})[0] if times else root


def magnitude(node: Expr) -> Expr:
    return ONE if node is ONE or node is _MINUS_ONE else apply("magnitude", node)


def spread(root: Expr, uncertainty: Callable[[Variable], Expr]) -> Expr:
    """How far an expression can be off, to first order, if each moving variable is off by its `uncertainty`."""
    return _propagate([root], uncertainty, lambda node: any(v.kind is Kind.MOVING for v in node.varying), magnitude)[0]


def rounding(roots: Sequence[Expr]) -> list[Expr]:
    """Running error bounds (Higham, Accuracy and Stability of Numerical Algorithms, section 3.3)."""

    def leaf(each: Variable) -> Expr:
        return ZERO if each.kind in (Kind.MODE, Kind.SETTING) else magnitude(variable(*each))

    return [_EPSILON * each for each in _propagate(roots, leaf, lambda node: True, magnitude, magnitude)]


def jacobian(roots: Sequence[Expr], by: Sequence[Variable]) -> list[Expr]:
    """Row after row."""
    if sum(len(node.varying) for node in walk(roots)) > _MOST_SLOPES:
        raise Problem(tr("These equations are too large for their slopes to be worked out. Try fewer states."))
    return [entry for row in zip(*(partial(roots, each) for each in by), strict=True) for entry in row]


def rates_in_detail(rates: Sequence[Expr], states: Sequence[Variable]) -> list[Expr]:
    """The rates, then a bound on the rounding error of each, then the slope of each by its own state.

    The slopes only refine the tolerances. Where every rate depends on every state through long terms, they would cost
    many times what the rates do, and the last are given as 0.
    """
    affordable, own_slopes = _ALWAYS_AFFORDABLE + _size(rates), []
    for state, change in zip(states, rates, strict=True):
        if affordable > 0:
            affordable -= _size([change], state)
        own_slopes.append(partial([change], state)[0] if affordable > 0 else ZERO)
    return [*rates, *rounding(rates), *own_slopes]


def _size(roots: Sequence[Expr], by: Variable | None = None) -> int:
    return sum(1 for _ in walk(roots, lambda node: by is None or by in node.varying))


def is_affine(roots: Sequence[Expr]) -> bool:
    """Whether these are straight-line functions of the time and the states, while the modes stay as they are."""
    moving: set[Expr] = set()
    for node in varying_parts(roots):
        moves = [arg in moving for arg in node.args]
        if node.op == "variable" and node.key.kind is not Kind.MODE:
            moving.add(node)
        elif any(moves):
            scales = (node.op == "mul" and not all(moves)) or (node.op == "div" and not moves[1])
            if not (scales or node.op in ("add", "sub", "neg") or (node.op == "select" and not moves[0])):
                return False
            moving.add(node)
    return True
