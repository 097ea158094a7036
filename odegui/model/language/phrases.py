"""Parse the texts of a model file: statements, expressions, conditions and points.

`functions` are the names that are functions in this model, besides those that always are. Each quotient such as
"dH/dq" that is a partial derivative in this model is among them too.
"""

import re
from collections.abc import Collection
from functools import lru_cache
from itertools import takewhile

from odegui.model.functions import FREE_FUNCTIONS
from odegui.model.language.parser import Parser
from odegui.model.language.syntax import AXES, RESERVED, Call, Loop, Node, Number, Phrase, Statement, Sum, is_test
from odegui.model.language.tokens import Token, statements
from odegui.problem import Place, Problem, tr

Functions = frozenset[str]
USUAL: Functions = frozenset(FREE_FUNCTIONS)

_VALUE = re.compile(r"name( \( ([-+] )?number \))?")
_HEAD = re.compile(r"name \( (name , )*name \)")
"""The kinds of the tokens on the left of `k = …` or `x(0) = …`, and of `f(a, b) = …`."""
_REMEMBERED = 512
"""An edit leaves most lines of a model as they were, and those need not be parsed again."""


def functions_in(lines: list[list[Token]], taken: Collection[str]) -> Functions:
    """Those that a model's statements define, and the free ones. `taken` holds the names from its other tables."""
    texts = "\n".join(" ".join(token.text for token in tokens) for tokens in lines)
    standing_alone = set(re.findall(r"(\w++)(?! \()", texts))
    with_rates = set(re.findall(r"(\w+) '++(?! \()", texts))
    defined, heads = {*taken, *RESERVED, *with_rates}, set()
    for tokens in lines:
        left = list(takewhile(lambda token: token.kind != "=", tokens))
        shape, arguments = " ".join(token.kind for token in left), [token.text for token in left[2::2]]
        if _VALUE.fullmatch(shape) or (shape == "name ( name )" and arguments == ["t"]):
            defined.add(tokens[0].text)
        elif _HEAD.fullmatch(shape):
            heads.add(tokens[0].text)
    return frozenset((heads | (USUAL - standing_alone)) - defined) | _partials_in(texts, taken)


def _partials_in(texts: str, taken: Collection[str]) -> set[str]:
    """dH/dq is a partial derivative where H is defined, and the model has no other use for the names dH and dq."""
    quotient = re.compile(r"(?<!\w)d(\w+) / d(?!t\b)(\w+)")
    if not (found := quotient.findall(texts)):
        return set()
    others = {*taken, *re.findall(r"\w+", quotient.sub("", texts))}
    formulas = set(re.findall(r"^(\w+) (?:\( t \) )?=", texts, re.MULTILINE))
    return {f"d{of}/d{by}" for of, by in found if of in formulas and by in others and not others & {f"d{of}", f"d{by}"}}


def is_plain(text: str, functions: Functions) -> bool:
    """Whether a glance shows that it holds no family, no vector and none of these functions."""
    return text.isascii() and not any(mark in text for mark in ("[", "..", ".x", ".y", ".z", *functions))


def parse_statements(text: str, place: Place, functions: Functions = USUAL) -> list[Statement]:
    return [parse_statement(tuple(tokens), begins, functions) for tokens, begins in statements(text, place)]


@lru_cache(maxsize=_REMEMBERED)
def parse_statement(tokens: tuple[Token, ...], place: Place, functions: Functions) -> Statement:
    return Parser(list(tokens), place, functions).statement()


@lru_cache(maxsize=_REMEMBERED)
def parse_expression(text: str, place: Place, functions: Functions = USUAL) -> Phrase:
    parser = _only_parser(text, place, functions)
    return Phrase(parser.finish(parser.expression()), parser.place)


def parse_condition(text: str, place: Place, functions: Functions = USUAL) -> tuple[Phrase, tuple[Node, ...]]:
    """An expression, or `a = b` read as `a - b`; and the conditions that `and` has joined to such an equation."""
    parser = _only_parser(text, place, functions)
    left = parser.left_side()
    if not parser.accept("="):
        return Phrase(parser.finish(left), parser.place), ()
    (*before, left), (right, *after) = _joined_by_and(left), _joined_by_and(parser.expression())
    if is_test(left) or is_test(right) or (after and parser.accept("=")):
        message = tr("An event can wait for one equation. Give each its own event.")
        raise Problem(message, parser.place)
    if right != Number(0.0, "0"):
        left = Sum((("+", left), ("-", Call("()", (right,)) if isinstance(right, Sum) else right)))
    return Phrase(parser.finish(left), parser.place), (*before, *after)


def _joined_by_and(node: Node) -> tuple[Node, ...]:
    return node.args if isinstance(node, Call) and node.function == "and" else (node,)


@lru_cache(maxsize=_REMEMBERED)
def parse_point(text: str, place: Place, functions: Functions = USUAL) -> tuple[Phrase, ...]:
    """Its coordinates, or the one expression that may be a vector."""
    parser = _only_parser(text, place, functions)
    parser.unwrap()
    parts = [parser.expression()]
    while len(parts) < len(AXES) and parser.accept(","):
        parts.append(parser.expression())
    parser.finish(parts[-1])
    return tuple(Phrase(each, parser.place) for each in parts)


def parse_loops(text: str, place: Place, functions: Functions = USUAL) -> tuple[Loop, ...]:
    """The value of a table's key `for`, as in "i in 1..N"."""
    parser = _only_parser(text if re.match(r"\s*for\s", text) else f"for {text}", place, functions)
    if not (loops := parser.loops()):
        raise Problem(tr('Write this as in for = "i in 1..N".'), place)
    parser.finish(loops[0].first)
    return loops


def _only_parser(text: str, place: Place, functions: Functions) -> Parser:
    found = list(statements(text, place))
    if len(found) != 1:
        raise Problem(tr("One expression is needed here."), place)
    return Parser(*found[0], functions)
