"""Find the statements of the editor's box that give a name its value, or its start."""

from collections.abc import Iterator
from dataclasses import dataclass

from odegui.editing.equation_text import Span, tokens_by_line
from odegui.model.language.tokens import Token

_NUMERIC = {"number", "superscript", "-", "+", "*", "/", "^", "(", ")", "°"}


@dataclass(frozen=True)
class GivenValue:
    """Such as `k = 2` or `x'(0) = v0`."""

    name: str
    is_start: bool
    value: list[Token]

    @property
    def span(self) -> Span:
        return self.value[0].span[0], self.value[-1].span[1]

    @property
    def is_constant(self) -> bool:
        return is_constant(self.value)


def is_constant(tokens: list[Token]) -> bool:
    return all(token.kind in _NUMERIC or token.text == "pi" for token in tokens)


def given_values(text: str) -> Iterator[GivenValue]:
    for tokens in tokens_by_line(text):
        kinds = [token.kind for token in tokens]
        if kinds[0] != "name" or kinds.count("=") != 1 or kinds[-1] == "=":
            continue
        equals = kinds.index("=")
        primes = tokens[1].text if kinds[1] == "primes" else ""
        name, time = tokens[0].text + "'" * tokens[0].dots + primes, kinds[2 if primes else 1 : equals]
        if time in (["(", "number", ")"], ["(", "-", "number", ")"]) or not (time or name.endswith("'")):
            yield GivenValue(name, bool(time), tokens[equals + 1 :])


def with_pieces(text: str, pieces: dict[Span, str]) -> str:
    """The text with each of these spans replaced."""
    for (first, last), piece in sorted(pieces.items(), reverse=True):
        text = text[:first] + piece + text[last:]
    return text
