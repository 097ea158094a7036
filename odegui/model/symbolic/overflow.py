"""Rewrite a term such as sinh(u)/cosh(u)³, whose parts overflow where the whole is small.

Each part is carried as a factor and an exponent, for `factor exp(exponent)`, so that the exponents cancel before any
is raised. The result is the same function, and only the terms that need it are touched.
"""

from collections.abc import Sequence
from typing import NamedTuple

from odegui.model.functions import GROWING
from odegui.model.symbolic.expr import ONE, TWO, ZERO, Expr, apply, replaced, varying_parts, walk

_PASSING_ON = ("add", "sub", "mul", "neg", "magnitude", "sqrt", "pow")
"""These overflow if an argument does."""


class _Scaled(NamedTuple):
    factor: Expr
    exponent: Expr = ZERO

    @property
    def plain(self) -> Expr:
        return self.factor * apply("exp", self.exponent)


def without_overflow(roots: Sequence[Expr]) -> Sequence[Expr]:
    at_risk = _terms_at_risk(roots)
    if not at_risk:
        return roots
    scaled: dict[Expr, _Scaled] = {}
    for node in walk(at_risk):
        scaled[node] = _scaled(node, [scaled[arg] for arg in node.args]) if node.varying else _Scaled(node)
    return replaced(roots, {node: scaled[node].plain for node in at_risk})


def _terms_at_risk(roots: Sequence[Expr]) -> list[Expr]:
    """Those that could be infinity times zero, infinity over infinity, or the logarithm of infinity."""
    huge: set[Expr] = set()
    tiny: set[Expr] = set()
    at_risk = []
    for node in varying_parts(roots):
        if node.op not in GROWING and not (huge and any(arg in huge or arg in tiny for arg in node.args)):
            continue
        first, last = node.args[0], node.args[-1]
        is_inverse = node.op == "pow" and not (last.op == "number" and last.key > 0)
        if (
            (node.op == "mul" and not huge.isdisjoint(node.args) and not tiny.isdisjoint(node.args))
            or (node.op == "div" and first in huge and last in huge)
            or (node.op in ("log", "log10") and first in huge)
        ):
            at_risk.append(node)
        takes_over = first in huge if node.op == "div" else node.op in _PASSING_ON and not huge.isdisjoint(node.args)
        if node.op in GROWING or takes_over:
            huge.add(node)
        if (node.op == "div" and last in huge) or (is_inverse and first in huge) or not tiny.isdisjoint(node.args):
            tiny.add(node)
    return at_risk


def _scaled(node: Expr, args: list[_Scaled]) -> _Scaled:
    if node.op == "exp":
        return _Scaled(ONE, args[0].plain)
    if node.op in ("cosh", "sinh"):
        u = args[0].plain
        size = apply("magnitude", u)
        cosh = (ONE + apply("exp", -(TWO * size))) / TWO
        return _Scaled(cosh if node.op == "cosh" else cosh * apply("tanh", u), size)
    if all(arg.exponent is ZERO for arg in args):
        return _Scaled(_rebuilt(node, args))
    a, b = args[0], args[-1]
    match node.op:
        case "mul":
            return _Scaled(a.factor * b.factor, a.exponent + b.exponent)
        case "div":
            return _Scaled(a.factor / b.factor, a.exponent - b.exponent)
        case "neg" | "magnitude":
            return _Scaled(apply(node.op, a.factor), a.exponent)
        case "sqrt":
            return _Scaled(apply("sqrt", a.factor), a.exponent / TWO)
        case "pow":
            return _Scaled(a.factor**b.plain, a.exponent * b.plain)
        case "log" | "log10":
            return _Scaled(apply(node.op, a.factor) + a.exponent * apply(node.op, apply("exp", ONE)))
        case "add" | "sub":
            larger = apply("select", apply("positive", a.exponent - b.exponent), a.exponent, b.exponent)
            return _Scaled(apply(node.op, *(_Scaled(it.factor, it.exponent - larger).plain for it in args)), larger)
    return _Scaled(_rebuilt(node, args))


def _rebuilt(node: Expr, args: list[_Scaled]) -> Expr:
    plain = tuple(arg.plain for arg in args)
    return node if plain == node.args else apply(node.op, *plain, key=node.key)
