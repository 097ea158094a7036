"""Find the statements of the editor's box that give a name its value, or its start."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from odegui.editing.equation_text import Span, tokens_by_line
from odegui.model.language.syntax import member_name
from odegui.model.language.tokens import Token, depths_in, plain_name
from odegui.model.symbolic.matrices import places_in

_NUMERIC = {"number", "superscript", "-", "+", "*", "/", "^", "(", ")", "°"}
_MOST_STEPS = 200


@dataclass(frozen=True)
class GivenValue:
    """Such as `k = 2`, `x'(0) = v0`, or the 2 in `B = [0, 0, 2]`."""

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


def _step_in(tokens: list[Token]) -> int | None:
    """The 0 of x[0] = …, which is how a map gives a start."""
    match = re.match(r"\w+\[(-?\d{1,9})]=", "".join(token.text for token in tokens[:6]))
    return int(match[1]) if match else None


def given_values(text: str) -> Iterator[GivenValue]:
    lines = list(tokens_by_line(text))
    first_step = min((step for step in map(_step_in, lines) if step is not None), default=0)
    for tokens in lines:
        kinds = [token.kind for token in tokens]
        if kinds[0] != "name" or kinds.count("=") != 1 or kinds[-1] == "=":
            continue
        equals = kinds.index("=")
        if (step := _step_in(tokens)) is not None and step - first_step <= _MOST_STEPS:
            yield GivenValue(tokens[0].text + "'" * (step - first_step), True, tokens[equals + 1 :])
        primes = tokens[1].text if kinds[1] == "primes" else ""
        name, time = tokens[0].text + "'" * tokens[0].dots + primes, kinds[2 if primes else 1 : equals]
        if time in (["(", "number", ")"], ["(", "-", "number", ")"]) or not (time or name.endswith("'")):
            yield GivenValue(name, bool(time), tokens[equals + 1 :])
            for indices, entry in _entries(tokens[equals + 1 :]):
                yield GivenValue(plain_name(member_name(name, indices)), bool(time), entry)


def _entries(value: list[Token]) -> Iterator[tuple[tuple[int, ...], list[Token]]]:
    """Of a value such as [1, 2] or [1, 2; 3, 4], each with its indices."""
    kinds = [token.kind for token in value]
    if (kinds[0], kinds[-1], kinds.count("[")) != ("[", "]", 1):
        return
    cuts = [0, *(at for at, depth in enumerate(depths_in(kinds)) if not depth and kinds[at] in (",", ";", "]"))]
    entries, rows = [value[first + 1 : last] for first, last in pairwise(cuts)], kinds.count(";") + 1
    places = places_in((rows, len(entries) // rows) if rows > 1 else (len(entries), 1))
    if len(places) == len(entries) > 1 and all(entries):
        yield from zip(places, entries, strict=True)


def with_pieces(text: str, pieces: dict[Span, str]) -> str:
    """The text with each of these spans replaced."""
    for (first, last), piece in sorted(pieces.items(), reverse=True):
        text = text[:first] + piece + text[last:]
    return text
