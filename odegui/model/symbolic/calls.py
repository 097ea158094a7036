"""The calls of the language's functions, and their slopes, as expressions. Both are read from the table's formulas."""

import ast
import math
from collections.abc import Mapping
from functools import cache, reduce

from odegui.model.functions import FUNCTIONS
from odegui.model.symbolic.expr import Expr, apply, number

_OPERATORS = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Div: "div"}
_PI = number(math.pi)


def call(function: str, *args: Expr) -> Expr:
    row = FUNCTIONS[function]
    if not row.means:
        return apply(row.name, *args)
    if row.arity is None:
        return reduce(lambda u, v: _built(_parsed(row.means), {"u": u, "v": v}), args)
    return _built(_parsed(row.means), dict(zip("uvw", args, strict=False)))


def slope_of_call(node: Expr, index: int) -> Expr:
    """The derivative of a smooth function by its argument with that index."""
    return _built(_parsed(FUNCTIONS[node.op].slopes[index]), dict(zip("uvw", node.args, strict=False), f=node))


def exceeds(a: Expr, b: Expr) -> Expr:
    return apply("positive", apply("sign", a - b))


@cache
def _parsed(formula: str) -> ast.expr:
    return ast.parse(formula, mode="eval").body


def _built(part: ast.expr, names: Mapping[str, Expr]) -> Expr:
    match part:
        case ast.Name(name):
            return _PI if name == "pi" else names[name]
        case ast.Constant(int() | float() as value):
            return number(value)
        case ast.UnaryOp(ast.USub(), operand):
            return -_built(operand, names)
        case ast.BinOp(left, operator, right):
            return apply(_OPERATORS[type(operator)], _built(left, names), _built(right, names))
        case ast.Call(ast.Name(function), args):
            return call(function, *(_built(arg, names) for arg in args))
        case ast.Compare(left, [ast.Gt()], [right]):
            return exceeds(_built(left, names), _built(right, names))
        case ast.IfExp(test, then, otherwise):
            return apply("select", _built(test, names), _built(then, names), _built(otherwise, names))
    raise NotImplementedError(ast.unparse(part))
