"""Expressions as a person would write them in a program: with abs and max, and no more brackets than they need."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from odegui.model.symbolic.expr import ONE, ZERO, Expr

_SUM, _PRODUCT, _SIGNED, _POWER, _ATOM = range(5)
_WITH_PI = {math.pi: "pi", 2 * math.pi: "2*pi", **{math.pi / n: f"pi/{n}" for n in (2, 3, 4, 6)}}
_MINUS_ONE = -ONE
Written = tuple[str, int]
"""A text, and how tightly it binds."""


@dataclass(frozen=True)
class Dialect:
    power: str
    times: str
    choice: str
    """With places for the `test`, and for what it is `then` and `otherwise`."""
    test: str
    """A comparison as a number."""
    pick: Callable[[str, int], str]
    functions: Mapping[str, str] = field(default_factory=dict)
    """Those that have another name."""


def number_text(value: float) -> str:
    if abs(value) in _WITH_PI:
        return ("-" if value < 0 else "") + _WITH_PI[abs(value)]
    return repr(value).removesuffix(".0") if abs(value) < 1e6 else repr(value)


def _comparison(node: Expr) -> tuple[Expr, str, Expr] | None:
    if node.op == "sub" and node.args[0] is ONE and (opposite := _comparison(node.args[1])):
        return opposite[0], {">": "<=", "<": ">=", "<=": ">", ">=": "<"}[opposite[1]], opposite[2]
    if node.op != "positive":
        return None
    inner, sign = node.args[0], ">"
    if inner.op == "neg":
        inner, sign = inner.args[0], "<"
    inner = inner.args[0] if inner.op == "sign" else inner
    return (inner.args[0], sign, inner.args[1]) if inner.op == "sub" else (inner, sign, ZERO)


def parts_of(node: Expr) -> tuple[str, tuple[Expr, ...]]:
    """The operation that is written, and what it is written of."""
    if compared := _comparison(node):
        return compared[1], (compared[0], compared[2])
    if node.op == "mul" and node.args[0] is _MINUS_ONE:
        return "neg", node.args[1:]
    if node.op == "mul" and _is_sign_of(*node.args):
        return "abs", node.args[1:]
    if node.op == "select" and (compared := _comparison(node.args[0])):
        (left, sign, right), branches = compared, node.args[1:]
        if {left, right} == set(branches):
            return "max" if (sign[0] == ">") == (left is branches[0]) else "min", branches
    return {"magnitude": "abs"}.get(node.op, node.op), node.args


def _is_sign_of(sign: Expr, value: Expr) -> bool:
    if sign.op == "neg" and sign.args[0].op == "sign" and value.op == "sub":
        return sign.args[0].args[0].op == "sub" and sign.args[0].args[0].args == value.args[::-1]
    return sign.op == "sign" and sign.args[0] is value


def written(node: Expr, parts: list[Written], dialect: Dialect) -> Written:
    """`parts` are the texts of what `parts_of` gives."""

    def bound(index: int, least: int) -> str:
        text, strength = parts[index]
        return text if strength >= least and not (index and text.startswith("-")) else f"({text})"

    op, texts = parts_of(node)[0], [text for text, _ in parts]
    match op:
        case "number":
            text = number_text(node.key)
            return text, _PRODUCT if "*" in text or "/" in text else _SIGNED if node.key < 0 else _ATOM
        case "add" | "sub":
            return f"{texts[0]} {'+' if op == 'add' else '-'} {bound(1, _SUM if op == 'add' else _PRODUCT)}", _SUM
        case "mul":
            return f"{bound(0, _PRODUCT)}{dialect.times}{bound(1, _PRODUCT)}", _PRODUCT
        case "div":
            return f"{bound(0, _PRODUCT)}{dialect.times.replace('*', '/')}{bound(1, _POWER)}", _PRODUCT
        case "neg":
            inner = f"({texts[0]})" if texts[0].startswith("-") else bound(0, _PRODUCT)
            return f"-{inner}", _PRODUCT if parts[0][1] == _PRODUCT else _SIGNED
        case "pow":
            return f"{bound(0, _ATOM)}{dialect.power}{bound(1, _ATOM)}", _POWER
        case ">" | "<" | ">=" | "<=":
            return dialect.test.format(f"{texts[0]} {op} {texts[1]}"), _ATOM
        case "select":
            is_comparison = texts[0].startswith(dialect.test[:-3]) and _comparison(node.args[0])
            test = texts[0][len(dialect.test) - 3 : -1] if is_comparison else texts[0]
            return dialect.choice.format(test=test, then=texts[1], otherwise=texts[2]), _ATOM
        case "pick":
            return dialect.pick(texts[0], node.key), _ATOM
    return f"{dialect.functions.get(op, op)}({', '.join(texts)})", _ATOM


def atom(text: str) -> Written:
    return text, _ATOM
