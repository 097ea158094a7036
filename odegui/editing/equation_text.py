"""The editor's one box of text. Besides equations it takes `lagrangian = …`, `force x = …` and `input u = …`."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from odegui.editing.draft import Draft
from odegui.model.language.tokens import Token, plain_name, statements
from odegui.model.model import Model
from odegui.model.symbolic.lacking import UnknownName
from odegui.problem import NOWHERE, Key, Problem

Span = tuple[int, int]
_TABLES = {"force": "forces", "input": "inputs"}


@dataclass(frozen=True)
class KeyedStatement:
    """A statement that goes to a key of its own."""

    whole: Span
    value: Span


def text_of(draft: Draft) -> str:
    return _text_from(draft.get)


def text_of_model(model: Model) -> str:
    return _text_from(model.source.written.get)


def _text_from(get: Callable[[str], Any]) -> str:
    lagrangian = get("lagrangian")
    lines = [] if lagrangian is None else [f"lagrangian = {lagrangian.strip()}"]
    lines += [get("equations").strip("\n")]
    for word, table in _TABLES.items():
        lines += [f"{word} {name} = {str(value).strip()}" for name, value in (get(table) or {}).items()]
    return "\n".join(lines)


def token_lines(text: str) -> Iterator[list[Token]]:
    """As far as the text can be read."""
    with suppress(Problem):
        for tokens, _ in statements(text, NOWHERE):
            yield tokens


def tokens_by_line(text: str) -> Iterator[list[Token]]:
    """The statements of each line on its own, so that a slip in one line hides none of the others."""
    start = 0
    for line in text.split("\n"):
        for tokens in token_lines(line):
            yield [replace(token, span=(start + token.span[0], start + token.span[1])) for token in tokens]
        start += len(line) + 1


def spans_of(name: str, text: str) -> list[Span]:
    return [token.span for line in token_lines(text) for token in line if (token.kind, token.text) == ("name", name)]


def mistake_in(text: str, problem: Problem) -> Span:
    """What to underline in the text of the key that a problem lies in."""
    first, last = problem.place.span or (0, len(text))
    names = spans_of(problem.name, text) if isinstance(problem, UnknownName) else []
    return next((span for span in names if span[0] >= first), (first, min(last, len(text))))


def _names_in(text: str) -> set[str]:
    return {plain_name(word).rstrip("'") for word in set(re.findall(r"[^\W\d]\w*", re.sub("#.*", "", text)))}


def _stem(key: str) -> str:
    return plain_name(key).partition("[")[0].rstrip("'")


def _key_of(tokens: list[Token]) -> Key:
    words = [token.text for token in tokens[:3]]
    if [word.lower() for word in words[:2]] == ["lagrangian", "="]:
        return ("lagrangian",)
    if words[0] in _TABLES and words[2:] == ["="] and tokens[1].kind == "name" and not tokens[1].dots:
        return _TABLES[words[0]], words[1]
    return ()


class EquationText:
    def __init__(self, text: str) -> None:
        self.text = text
        self.lines: dict[Key, KeyedStatement] = {}
        """In the order of the text."""
        for tokens in token_lines(text):
            if key := _key_of(tokens):
                first, end = tokens[0].span[0], tokens[-1].span[1]
                owns_its_line = text[end : end + 1] == "\n" and text[first - 1 : first] in ("", "\n")
                whole = first, end + 1 if owns_its_line else end
                self.lines.setdefault(key, KeyedStatement(whole, (tokens[len(key)].span[1], end)))

    def value(self, key: Key) -> str:
        if key in self.lines:
            return self.text[slice(*self.lines[key].value)].strip()
        edges = [0, *(edge for line in self.lines.values() for edge in line.whole), len(self.text)]
        return "".join(self.text[first:last] for first, last in zip(edges[::2], edges[1::2], strict=True))

    def write_to(self, draft: Draft) -> None:
        equations = self.value(("equations",))
        self._follow_names(draft)
        draft.set(("equations",), equations.rstrip("\n") + "\n" if equations else "")
        old: list[Key] = [(table, name) for table in _TABLES.values() for name in draft.get(table) or ()]
        for key in [("lagrangian",), *old, *self.lines]:
            draft.set(key, self.value(key) if key in self.lines else None)
        self._take_over_parameters(draft, equations)

    def _follow_names(self, draft: Draft) -> None:
        """A quantity's label and unit leave the file with its name, and come back with it."""
        entries = draft.get("quantities") or {}
        for key in entries:  # Undo may have brought it back.
            draft.idle_entries.pop(key, None)
        if not (entries or draft.idle_entries):
            return
        before, now = _names_in(text_of(draft)), _names_in(self.text)
        for key, entry in entries.items():
            if (name := _stem(key)) in before - now and name not in map(plain_name, draft.get("parameters") or ()):
                draft.idle_entries[key] = entry
                draft.set(("quantities", key), None)
        for key in [key for key in draft.idle_entries if _stem(key) in now]:
            draft.set(("quantities", key), draft.idle_entries.pop(key))

    @staticmethod
    def _take_over_parameters(draft: Draft, equations: str) -> None:
        """While the box gives a parameter a value, it keeps its label and range, and is not defined twice."""
        lines = [line for line in token_lines(equations) if len(line) > 2 and line[1].kind == "="]
        defined = {line[0].text for line in lines if not any(token.kind == "primes" or token.dots for token in line)}
        for name, entry in (draft.get("parameters") or {}).items():
            draft.set_aside.pop(name, None)
            if plain_name(name) in defined:
                style = {key: each for key, each in entry.items() if key != "value"} if isinstance(entry, dict) else {}
                draft.set_aside[name] = entry, draft.get("quantities", name)
                draft.set(("parameters", name), None)
                draft.set(("quantities", name), draft.get("quantities", name) or style or None)
        for name in [name for name in draft.set_aside if plain_name(name) not in defined]:
            for table, entry in zip(("parameters", "quantities"), draft.set_aside.pop(name), strict=True):
                draft.set((table, name), entry)

    def locate(self, problem: Problem) -> Span | None:
        """None if the problem lies outside the box."""
        key = problem.place.key
        if key in self.lines:
            first, last = self.lines[key].value
            first = last - len(self.text[first:last].lstrip())
            begin, end = mistake_in(self.value(key), problem)
            return (first + begin, first + end) if first < last else self.lines[key].whole
        if key not in ((), ("equations",), ("forces",)):
            return None
        if problem.place.span is None:
            return 0, 0
        begin, end = mistake_in(self.value(key), problem)
        for line in self.lines.values():
            size = line.whole[1] - line.whole[0]
            begin, end = (begin + size, end + size) if line.whole[0] <= begin else (begin, end)
        return begin, end
