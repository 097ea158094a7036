"""Recognise notation from MATLAB and from other kinds of mathematics, and say what to write in its place.

This is asked only about text that has been refused, so it never takes away a name that is the user's own.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace

from odegui.problem import Place, Problem, tr

_NAME = r"[^\W\d]\w*"
_CODE = re.compile(r"^\s*function\b.*\(|@\s*\(\s*t\s*,|^\s*def \w+\(|\bode\d+\w*\s*\(", re.MULTILINE)
_DERIVATIVE = re.compile(rf"\bd(?:\^?2|²)?(?P<of>{_NAME})\s*/\s*d(?!t\b|t²)(?P<by>[^\W\d²]+)")
_TUPLE = r"\((?!\d+,\d+\))[^(),\n]+,[^()\n]+\)"
_MATRIX = r"\[[^]]*[,;][^]]+]|\[[-\d. ]*\d +-?[\d.]+ *]"
_VECTOR = re.compile(rf"(?P<name>{_NAME})'*(?:\(0\))?\s*=\s*(?:{_TUPLE}|{_MATRIX})")
_CALL = re.compile(rf"(?<![\w.])(?P<name>{_NAME})\s*\(")
_ELEMENTWISE = re.compile(r"(?<![\d.])\.(?P<operator>[*/^])")

_FUNCTIONS = {
    **{f"{name}d": f"{name}((x)°)" for name in ("sin", "cos", "tan")},
    **{f"a{name}d": f"a{name}(x) 180/pi" for name in ("sin", "cos", "tan")},
    **{f"arc{name}": f"a{name}(x)" for name in ("sin", "cos", "tan")},
    "sec": "1/cos(x)",
    "csc": "1/sin(x)",
    "cot": "1/tan(x)",
    "sech": "1/cosh(x)",
    "coth": "1/tanh(x)",
    "sgn": "sign(x)",
    "heaviside": "step(x)",
    "log2": "log(x)/log(2)",
    "pow": "x^2",
    "power": "x^2",
    "deg2rad": "(x)°",
}


def foreign_code(text: str) -> str | None:
    """A sentence if the text is a program, such as a function for ode45."""
    return next((sentence for _, sentence in _programs(text)), None)


def in_our_notation(problem: Problem, text: str, place: Place, own_names: Collection[str]) -> Problem:
    """A better message for a refused `text`, which stands at `place`; or else the problem as it is."""
    code = re.sub(r"#.*", lambda comment: " " * len(comment[0]), text)
    own = {*own_names, *re.findall(rf"(?:^|;)\s*({_NAME})'*(?:\([\d.]+\))?\s*=", code, re.MULTILINE)}
    for match, sentence in (*_programs(code), *_notations(code, own)):
        line = place.line + code.count("\n", 0, match.end() - 1) if place.line else None
        return Problem(sentence, replace(place, line=line, span=match.span()))
    return problem


def may_be_a_unit(name: str, text: str) -> bool:
    """Whether the name stands in the tail of a statement such as v0 = 30 m/s."""
    tails = re.findall(r"=\s*-?[\d.]+(?:e-?\d+)? *([^\W\d][\w/^ ]*)(?:[;#]|$)", text, re.MULTILINE)
    return any(name in re.findall(_NAME, tail) for tail in tails)


def _programs(text: str) -> Iterator[tuple[re.Match[str], str]]:
    if match := _CODE.search(text):
        example = "x' = v; v' = -x; x(0) = 1; v(0) = 0"
        yield match, tr("A program cannot be read. Write only its equations and starts, as in {text}.", text=example)


def _notations(text: str, own: Collection[str]) -> Iterator[tuple[re.Match[str], str]]:
    for match in _DERIVATIVE.finditer(text):
        if {f"d{match['of']}", f"d{match['by']}"}.isdisjoint(own) and len(match["by"]) == 1:
            names = {"x": match["by"], "y": match["of"]}
            yield match, tr("Derivatives are taken by t only. Write t for {x}, and {y}' for d{y}/d{x}.", **names)
    for match in _VECTOR.finditer(text):
        parts = f"{match['name']}_x, {match['name']}_y"
        yield (
            match,
            tr("There are no vectors or matrices. Give each component its own name, as in {parts}.", parts=parts),
        )
    for match in _CALL.finditer(text):
        if (name := match["name"]) in _FUNCTIONS and name not in own:
            yield match, tr("There is no function {name}. Write it as in {text}.", name=name, text=_FUNCTIONS[name])
    for match in _ELEMENTWISE.finditer(text):
        yield match, tr("Write {operator} without the dot before it.", operator=match["operator"])
