"""A model file as TOML: its tables, and the line on which each key stands."""

import hashlib
import math
import re
import tomllib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from typing import Any, TypeVar, get_args

import msgspec

from odegui.model.format import schema
from odegui.model.format.migrate import migrate
from odegui.model.format.shape_kinds import Colour, Layer, ShapeKind
from odegui.model.format.translation import translated
from odegui.model.language.foreign import foreign_code
from odegui.model.language.tokens import backslash_message
from odegui.problem import Key, Place, Problem, tr, with_suggestion

Shape = TypeVar("Shape")

# Before 3.11.5, Python gets a possessive repeat wrong when a part of it fails, so these are atomic groups.
STRING = r"""\"\"\"(?>(?:[^"\\]+|\\.|"(?!""))*)"{3,5}|\'\'\'.*?'{3,5}|"(?>(?:[^"\\\n]+|\\.)*)"|'[^'\n]*'"""
"""Any of TOML's four kinds."""
_TOKEN = re.compile(
    rf"""(?P<string>{STRING})
    |(?P<comment>\#[^\n]*)|(?P<mark>\[\[|[][{{}}=,.\n])|(?P<word>[^][\s{{}}=,.\#"'][^][\s{{}}=,.\#"]*)""",
    re.VERBOSE | re.DOTALL,
)
# TOML would silently read \theta as a tab and "heta".
_LATEX = re.compile(r"\\(?![\"\\]|[ \t]*\n|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|n(?!u\b|abla)|r\\n|t(?![a-z]{2}))")
_ODD_SPACE = r"[^\S \t\n]"
_MAX_DEPTH = 50
_MARK = re.compile(r'"table [0-9a-f]{32}"')


def mark_of(table: str) -> str:
    """What stands for a table's text wherever the file is read again, edited or compared, for which it is too long."""
    return f"table {hashlib.sha256(table.encode(errors='replace')).hexdigest()[:32]}"


def too_large(place: Place) -> Problem:
    return Problem(tr("The file is larger than the limit of 1 MB, not counting its table."), place)


class Source:
    def __init__(self, text: str, file: str | None, language: str = "", table: str = "") -> None:
        """`table` is for a text that holds only its mark."""
        self.file, self.language, self.table = file, language, table
        self._table_lines = 0, 0
        """The line on which the table began, and how many lines went with it."""
        self._lines: dict[Key, int] = {}
        self.headers: dict[int, Key] = {}
        """The table that each [header] opens, by its line."""
        try:
            self.text = self._index(_plainly_spaced(text))
            """As strict TOML, and with a mark in place of the table."""
            if len(self.text.encode(errors="replace")) > schema.MOST_MODEL_BYTES:
                raise too_large(Place(file))
            self.written = tomllib.loads(self.text)
        except ValueError as error:
            if sentence := foreign_code(text[: schema.MOST_MODEL_BYTES]):
                raise Problem(sentence, Place(file)) from None
            raise error if isinstance(error, Problem) else self._not_toml(str(error)) from None
        migrate(self.written)
        self.data = translated(self.written, language)
        version = self.data.get("format", schema.FORMAT)
        if isinstance(version, int) and not 1 <= version <= schema.FORMAT:
            message = tr(
                "This file has format {found}; this odegui reads format {known}.", found=version, known=schema.FORMAT
            )
            raise Problem(message, self.place("format"))
        for path, value in _leaves(self.data, ()):
            huge = isinstance(value, int) and abs(value) > 1e300
            if huge or (isinstance(value, float) and not math.isfinite(value) and path[-1] != "max_step"):
                raise Problem(tr("{key} must be a finite number.", key=_last_name(path)), self.place(*path))

    def with_data(self, data: schema.DataTable, table: str) -> "Source":
        other, entry = copy(self), {"data": msgspec.to_builtins(data)}
        other.table, other.data, other.written = table, self.data | entry, self.written | entry
        return other

    def with_entries(self, entries: Mapping[Key, str]) -> "Source":
        """Each is a top-level key, or a key of a top-level table."""
        other = copy(self)
        for (first, *inner), value in entries.items():
            entry = {str(first): {**other.data[str(first)], inner[0]: value} if inner else value}
            other.data, other.written = other.data | entry, other.written | entry
        return other

    def place(self, *path: str | int) -> Place:
        """Of a key's value, or else of the nearest table around it."""
        known = path
        while known and known not in self._lines:
            known = known[:-1]
        return Place(self.file, self._lines.get(known), key=path)

    @contextmanager
    def blaming(self, *path: str | int) -> Iterator[None]:
        """Give a Problem the place of that table, or of its key that the problem names as its field."""
        try:
            yield
        except Problem as problem:
            own = (*path, problem.place.field or "")
            raise Problem(problem.message, self.place(*(own if own in self._lines else path))) from None

    def text_at(self, key: Key) -> str:
        """Empty unless that key holds a string."""
        value = dict(_leaves(self.data, ())).get(key)
        return value if isinstance(value, str) else ""

    def read(self, shape: type[Shape], *path: str) -> Shape:
        data = self.data
        for key in path:
            data = data[key]
        try:
            return msgspec.convert(data, shape)
        except msgspec.ValidationError as error:
            raise self._misfit(str(error), path) from None

    def _index(self, text: str) -> str:
        """Note the line of every key, and return the text with quotes round keys such as θ and y', which need them."""
        arrays: Counter[Key] = Counter()
        table: Key = ()
        inside: list[Key] = []
        key: list[str] = []
        target: Key | None = None
        header, line, copied, pieces = "", 1, 0, []
        room = schema.MOST_MODEL_BYTES
        for match in _TOKEN.finditer(text):
            if match.start() > room:
                raise too_large(Place(self.file))
            kind, found = match.lastgroup, match[0]
            in_array = bool(inside) and isinstance(inside[-1][-1], int)
            in_value = target is not None or in_array
            here = inside[-1] if in_array else target or ()
            if found == "\n" and not inside:
                key, target, header = [], None, ""
            elif found in ("]", "}") and inside:
                inside.pop()
                target = ()
            elif found == "," and inside:
                inside[-1] = (*here[:-1], int(here[-1]) + 1) if in_array else inside[-1]
                key, target = [], None
            elif in_value and (kind in ("string", "word") or found in ("[", "[[", "{")):
                self._lines.setdefault(here, line + 1 if found[:4] in ('"""\n', "'''\n") else line)
                if kind == "string" and here == ("data", "table") and not _MARK.fullmatch(found):
                    self.table, self._table_lines = tomllib.loads(f"a = {found}")["a"], (line, found.count("\n"))
                    pieces += [text[copied : match.start()], f'"{mark_of(self.table)}"']
                    copied, room = match.end(), room + len(found)
                elif kind == "string":
                    self._refuse_latex(found, line)
                elif kind == "mark":
                    inside += [(*here, "")] if found == "{" else [(*here, *[0] * n) for n in range(1, len(found) + 1)]
                    key, target = [], None
                if len(inside) > _MAX_DEPTH:
                    raise self._too_deep(line)
            elif kind in ("string", "word"):
                key.append(found[1:-1] if kind == "string" else found)
                if kind == "word" and not re.fullmatch(r"[A-Za-z0-9_-]+", found) and re.fullmatch(r"[^\\()]+", found):
                    pieces += [text[copied : match.start()], f'"{found}"']
                    copied = match.end()
                if len(key) > _MAX_DEPTH and text[match.end() :].startswith("."):
                    raise self._too_deep(line)
            elif found == "=" and not in_value:
                target = (*(inside[-1][:-1] if inside else table), *key)
            elif found in ("[", "[["):
                header = found
            elif found == "]" and header:
                table = _table_path(key, arrays, header == "[[")
                self._lines.setdefault(table, line)
                self.headers[line] = table
                header = ""
            line += found.count("\n")
        return "".join(pieces) + text[copied:]

    def _too_deep(self, line: int) -> Problem:
        return Problem(tr("This is nested more than {limit} deep.", limit=_MAX_DEPTH), Place(self.file, line))

    def _refuse_latex(self, string: str, line: int) -> None:
        if string[0] == '"' and (match := _LATEX.search(string.replace("\\\\", "  "))):
            raise Problem(backslash_message(), Place(self.file, line + string.count("\n", 0, match.start())))

    def _not_toml(self, reason: str) -> Problem:
        line = int(found[1]) if (found := re.search(r"at line (\d+)", reason)) else 0
        message = tr(
            "This is not valid TOML: {reason}. Check that each expression stands between double quotes.",
            reason=re.sub(r" \(at line.*", "", reason),
        )
        first, count = self._table_lines
        return Problem(message, Place(self.file, line + count if line > first else line or None))

    def _misfit(self, reason: str, prefix: Key) -> Problem:
        reason, _, where = reason.replace(" - at `key` in ", " - at ").partition(" - at `$")
        path = (*prefix, *(int(index) if index else key for key, index in re.findall(r"\.(\w+)|\[(\d+)]", where)))
        if unknown := re.search(r"unknown field `(.*)`", reason, re.DOTALL):
            return Problem(unknown_key(unknown[1], _ALL_KEYS, bool(path)), self.place(*path, unknown[1]))
        if missing := re.search(r"missing required field `(.*)`", reason):
            return Problem(tr("The key {key} is missing.", key=missing[1]), self.place(*path))
        name = _last_name(path)
        if misspelt := re.match(r"Invalid enum value '(.*)'", reason):
            message = tr("“{word}” cannot stand under {key}.", word=misspelt[1], key=name)
            return Problem(with_suggestion(message, misspelt[1], _WORDS.get(name, ())), self.place(*path))
        return Problem(tr("{key} has the wrong kind of value: {reason}.", key=name, reason=reason), self.place(*path))


def _plainly_spaced(text: str) -> str:
    """With one kind of line end, and outside strings and comments, one kind of space."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if not re.search(_ODD_SPACE, text):
        return text
    tokens_or_space = rf"{_TOKEN.pattern}|(?P<space>{_ODD_SPACE})"
    return re.sub(tokens_or_space, lambda m: " " if m["space"] else m[0], text, flags=_TOKEN.flags)


def comments_in(text: str) -> list[str]:
    return [match[0].rstrip() for match in _TOKEN.finditer(text) if match.lastgroup == "comment"]


def misplaced_advice() -> str:
    return tr("Move it to the top of the file, above the first [table].")


def _last_name(path: Key) -> str:
    return next((part for part in reversed(path) if isinstance(part, str)), "")


def unknown_key(key: str, known: Iterable[str], is_in_a_table: bool) -> str:
    message = tr("{key} is not a key that can stand here.", key=key)
    if is_in_a_table and key in schema.ModelFile.__struct_fields__:
        return f"{message} {misplaced_advice()}"
    return with_suggestion(message, key, set(known) - {key})


def _table_path(keys: list[str], arrays: Counter[Key], is_array: bool) -> Key:
    path: Key = ()
    for index, key in enumerate(keys, start=1):
        path = (*path, key)
        if is_array and index == len(keys):
            arrays[path] += 1
        if arrays[path]:
            path = (*path, arrays[path] - 1)
    return path


def _leaves(value: Any, path: Key) -> Iterator[tuple[Key, Any]]:
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _leaves(item, (*path, key))
    else:
        yield path, value


_TABLES: list[type[schema.Strict]] = [
    *schema.Strict.__subclasses__(),
    schema.ParameterTable,
    schema.StateTable,
    schema.PresetTable,
]
_WORDS = {
    **dict.fromkeys(("view", "views", "choices"), get_args(schema.ViewName)),
    **dict.fromkeys(("layer", "layers"), get_args(Layer)),
    "kind": get_args(ShapeKind),
    "colour": get_args(Colour),
}
"""What may stand under some keys."""
_ALL_KEYS = {key for table in _TABLES for key in table.__struct_encode_fields__}
