"""Find what is valid, but may well be meant otherwise: u(x) is a product, and 2E1 a number though there is an E1."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from odegui.model.language.phrases import parse_expression
from odegui.model.language.syntax import FamilyMember, Name, Node, Number, Sum, family_of, is_another_time, names_in
from odegui.model.language.tokens import Token, depths_in, statements
from odegui.model.model import Model
from odegui.problem import NOWHERE, Key, Problem, tr

_TOUCHING = re.compile(r"(\w++)'*\((?![-+\d. ]*\))")
_POWER_OF_TEN = re.compile(r"(?<![\w.])(?!1[eE])([0-9.]+)([eE])([0-9]+|\+[0-9]+|-[0-9]+(?=[^\W\d]))")
"""Nobody writes 1e for e, and 2e-3 is plainly a number unless a name touches it."""


@dataclass(frozen=True)
class Doubt:
    key: Key
    span: tuple[int, int]
    """Of the parentheses, in the text of that key."""
    name: str
    group: str

    @property
    def warning(self) -> str:
        return tr(
            "{name}{group} is read as {name} times {group}. Write {name}(t) for its value, or {name}*{group}.",
            name=self.name,
            group=self.group,
        )


def doubts_in(model: Model) -> Iterator[Doubt]:
    """In all that decides the motion. A parameter's k(x) is plainly a product."""
    names = {family_of(name) for name in (*model.scope.moving, *model.scope.definitions)}
    for key, text in _texts(model):
        if text.isascii() and names.isdisjoint(_TOUCHING.findall(text)):  # A glance spares reading it again.
            continue
        for tokens, _ in statements(text, NOWHERE):
            for name, opening, closing in _touching(tokens, names):
                first, last = tokens[opening].span[0], tokens[closing].span[1]
                is_raised = any(each.kind in ("^", "superscript") for each in tokens[closing + 1 : closing + 2])
                inside = _parsed(text[tokens[opening].span[1] : tokens[closing].span[0]])
                if inside and _looks_like_a_call(inside, name.text in model.inputs, is_raised):
                    yield Doubt(key, (first, last), text[name.span[0] : first], text[first:last])


def numbers_in_doubt(model: Model) -> Iterator[str]:
    """A warning for each number whose exponent could be a name of the model's, as in 3e+2I for 3 e + 2 I."""
    for _, text in _texts(model):
        for factor, letter, exponent in _POWER_OF_TEN.findall(re.sub("#.*", "", text)):
            if (name := letter + exponent if exponent.isdigit() else letter) in model.scope:
                yield tr(
                    "{number} is read as a power of ten. For {factor} times your {name}, write {factor}*{name}.",
                    number=factor + letter + exponent,
                    factor=factor,
                    name=name,
                )


def _texts(model: Model) -> Iterator[tuple[Key, str]]:
    file = model.file
    texts: dict[Key, object] = {("equations",): file.equations, ("lagrangian",): file.lagrangian}
    texts |= {("forces", name): text for name, text in file.forces.items()}
    texts |= {("inputs", name): text for name, text in file.inputs.items()}
    for number, event in enumerate(file.events):
        texts |= {("events", number, key): getattr(event, key) for key in ("when", "only_if", "reset")}
    return ((key, text) for key, text in texts.items() if isinstance(text, str))


def _touching(tokens: list[Token], names: set[str]) -> Iterator[tuple[Token, int, int]]:
    """Each of those names that a parenthesis touches, with the places of that and its partner."""
    depths = depths_in(each.kind for each in tokens)
    for place, token in enumerate(tokens):
        if token.kind == "(" and token.glued and place:
            name = tokens[place - 2] if tokens[place - 1].kind == "primes" else tokens[place - 1]
            if name.kind == "name" and name.text in names:
                yield name, place, depths.index(depths[place] - 1, place)


def _parsed(text: str) -> Node | None:
    try:
        return parse_expression(text, NOWHERE).node
    except Problem:  # It needs the model's own functions, so it is no plain argument.
        return None


def _looks_like_a_call(inside: Node, is_input: bool, is_raised: bool) -> bool:
    """The parentheses of D(a - b) and m(v)^2 have a purpose in a product. An input's u(1 - t) is still in doubt."""
    is_number = isinstance(inside.items[0][1] if isinstance(inside, Sum) and len(inside.items) == 1 else inside, Number)
    if is_number or inside == Name("t") or is_another_time(inside):
        return False
    if is_input:
        return not isinstance(inside, Sum) or len(inside.items) == 1 or Name("t") in names_in(inside)
    return isinstance(inside, Name | FamilyMember) and not is_raised
