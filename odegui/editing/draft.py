"""The text of a model file while it is being changed. Whatever is not changed stays as its author wrote it."""

import re
from collections import Counter
from collections.abc import Mapping
from copy import copy
from functools import cached_property, lru_cache
from typing import Any

import msgspec
import tomlkit
from tomlkit.items import AoT

from odegui.editing.blocks import Blocks, comment_above, with_line_moved
from odegui.model.format.migrate import migrate
from odegui.model.format.schema import FORMAT, MOST_MODEL_BYTES, MOST_TABLE_BYTES, ModelFile, PresetTable
from odegui.model.format.source import Source, comments_in, mark_of, too_large
from odegui.model.model import TipPath
from odegui.problem import NOWHERE, Key, Problem, tr

_NEEDS_ESCAPE = re.compile("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]")
NEW_MODEL = f'format = {FORMAT}\nequations = ""\n'


class Draft:
    def __init__(self, text: str, file: str | None = None) -> None:
        """Raises Problem unless the text has the tables and keys of a model file. Its equations may be wrong."""
        source = Source(text, file)
        read = source.read(ModelFile)
        self._title, self._words = read.title, read.translations
        self.unread_current: dict[str, Any] = source.written.get("current", {})
        """Kept for saving, should the model never be read well."""
        self._original = source.text
        self._mark = read.data.table if read.data else ""
        self._tables = {self._mark: source.table}
        """By their marks, every table that it has had, so that Undo can bring one back."""
        self.revision = 0
        self._written = -1 if self.unread_current else 0, self._original
        """A revision and its text, which is slow to write out."""
        self.set_aside: dict[str, tuple[Any, Any]] = {}
        """The entries of [parameters] and [quantities] of each name that the editor's box now gives a value."""
        self.idle_entries: dict[str, Any] = {}
        """The entries of [quantities] whose names have left the editor's box, and may come back."""

    @cached_property
    def _document(self) -> Any:
        """Parsed only for a change, since that is slow. The set-up takes the place of [current] until it is saved."""
        document = tomlkit.parse(self._original if self._original.endswith("\n") else self._original + "\n")
        document.pop("current", None)
        migrate(document)
        return document

    @property
    def text(self) -> str:
        """Without [current], and with only the mark of its table."""
        if self._written[0] != self.revision:
            self._written = self.revision, tomlkit.dumps(self._document)
        return self._written[1]

    @property
    def table(self) -> str:
        return self._tables.get(self.get("data", "table") if self.revision else self._mark, "")

    def set_data(self, data: Mapping[str, Any], table: str) -> None:
        """`data` has the other keys of [data]."""
        if len(table.encode(errors="replace")) > MOST_TABLE_BYTES - 100:
            size = MOST_TABLE_BYTES // 10**6
            raise Problem(tr("Written out, the table would pass the limit of {size} MB.", size=size))
        self._tables[mark := mark_of(table)] = table
        self.set(("data",), None)
        for key, value in {**data, "table": mark}.items():
            self.set(("data", key), value)

    def saved_text(self, current: Mapping[str, Any]) -> str:
        """With the set-up's table, and with any comment whose own line has gone."""
        text = tomlkit.dumps(self._document)
        lost = Counter(comments_in(self._original)) - Counter(comments_in(text))
        head = "" if "format" in self._document else f"format = {FORMAT}\n"
        tail = "\n".join(["[current]", *_entries(current)]) if current else ""
        whole = "\n\n".join(filter(None, [head + text.rstrip("\n"), "\n".join(lost.elements()), tail.strip()])) + "\n"
        if len(whole.encode(errors="replace")) > MOST_MODEL_BYTES:
            raise too_large(NOWHERE)
        if (mark := self.get("data", "table")) is None:
            return whole
        whole = whole.replace(f'"{mark}"', _long_text(self.table), 1)
        if len(whole.encode(errors="replace")) > MOST_MODEL_BYTES + MOST_TABLE_BYTES:
            raise too_large(NOWHERE)
        return whole

    def _find(self, key: Key) -> Any:
        item = self._document
        for part in key:
            try:
                item = item[part]
            except (LookupError, TypeError):
                return None
        return item

    def get(self, *key: str | int) -> Any:
        """Plain data, or None if there is none."""
        item = self._find(key)
        return item.unwrap() if hasattr(item, "unwrap") else item

    def count(self, *key: str | int) -> int:
        """How many entries a list has."""
        return len(self._find(key) or ())

    def set(self, key: Key, value: Any) -> None:
        """None takes the key out, and with it a top-level table that is left empty."""
        old = self.get(*key)
        if old == value and isinstance(old, bool) == isinstance(value, bool):
            return
        if value is None and (blocks := self._blocks(key[:-1])):
            del blocks.entries[int(key[-1])]
            self.restore(blocks.text)
            return
        self.revision += 1
        if value is None:
            del self._find(key[:-1])[key[-1]]
            if len(key) == 2 and not self._document[key[0]]:
                del self._document[key[0]]
            return
        if self._find(key[:-1]) is None:
            self._document[key[0]] = tomlkit.table()
        self._find(key[:-1])[key[-1]] = _item(value)

    def with_values(self, values: Mapping[Key, Any]) -> "Draft":
        """A copy in which those are set."""
        other = copy(self)
        other.restore(self.text)
        for key, value in values.items():
            other.set(key, value)
        return other

    def append(self, key: Key, table: Mapping[str, Any]) -> None:
        if blocks := self._blocks(key):
            blocks.entries.append(_entry_text(key, table))
            self.restore(blocks.text)
            return
        self.revision += 1
        if not self._find(key):
            self._find(key[:-1])[key[-1]] = tomlkit.aot() if len(key) == 1 else tomlkit.array().multiline(True)
        items = self._find(key)
        items.append(_table(table) if isinstance(items, AoT) else _item(table))

    def move(self, key: Key, to: int) -> None:
        """Move an entry of a list, with the comment above it."""
        index = int(key[-1])
        if blocks := self._blocks(key[:-1]):
            blocks.entries.insert(to, blocks.entries.pop(index))
            self.restore(blocks.text)
            return
        if moved := with_line_moved(self.text, key[:-1], self.count(*key[:-1]), index, to):
            self.restore(moved)
            return
        self.revision += 1
        items = self._find(key[:-1])
        item = items[index]
        del items[index]
        items.insert(to, item)

    def replace(self, key: Key, table: Mapping[str, Any]) -> None:
        """Replace an entry of a list. The comment above it stays."""
        index = int(key[-1])
        if blocks := self._blocks(key[:-1]):
            blocks.entries[index] = comment_above(blocks.entries[index]) + _entry_text(key[:-1], table)
            self.restore(blocks.text)
            return
        count = len(self._find(key[:-1]))
        self.set(key, None)
        self.append(key[:-1], table)
        self.move((*key[:-1], count - 1), index)

    def _blocks(self, key: Key) -> Blocks | None:
        """None unless the key names a list that is written as [[tables]]."""
        return Blocks.of(self.text, key) if isinstance(self._find(key), AoT) else None

    def restore(self, text: str) -> None:
        """Go back to an earlier `text`."""
        self.revision += 1
        self._document = tomlkit.parse(text)

    def title(self, language: str) -> str:
        if self.revision:
            return self.words(("title",), language)
        return self._words.get(language, {}).get(self._title, self._title)

    def _home_of_words(self, key: Key, language: str) -> Key:
        translation = "translations", language, str(self.get(*key))
        return key if self.get(*translation) is None else translation

    def words(self, key: Key, language: str) -> str:
        return str(self.get(*self._home_of_words(key, language)) or "")

    def reword(self, key: Key, text: str, language: str) -> None:
        """A text that is shown in translation is changed there, unless that would change other texts too."""
        is_shared = self.text.count(f'= "{self.get(*key)}"') > 1
        self.set(key if is_shared else self._home_of_words(key, language), text)

    def names_beyond_the_box(self) -> list[str]:
        """Those of its table of parameters, and those that an arm's path gives."""
        joints, torques = (self.get("path", key) or () for key in ("joints", "torques"))
        of_path = [*torques, *TipPath.outputs(joints), *(f"{name}_path" for name in torques)] if joints else []
        return [*(self.get("parameters") or ()), *of_path]

    def presets(self, language: str) -> list[PresetTable]:
        return msgspec.convert(Source(self.text, None, language).data.get("presets", []), list[PresetTable])


def _entry_text(key: Key, table: Mapping[str, Any]) -> str:
    name = ".".join(part for part in key if isinstance(part, str))
    return f"[[{name}]]\n{_table(table).as_string()}"


def _table(entries: Mapping[str, Any]) -> Any:
    table = tomlkit.table()
    table.update({key: _item(value) for key, value in entries.items()})
    return table


def _item(value: Any) -> Any:
    return tomlkit.value(_written(value))


def _written(value: Any) -> str:
    """Spelt out here, since tomlkit has escapes that only newer TOML knows, and is slow with thousands of changes."""
    if isinstance(value, str):
        plain = "".join(map(_escaped, value))
        return f'"""\n{plain}"""' if "\n" in value else f'"{plain}"'
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_written, value))}]"
    if isinstance(value, Mapping):
        return "{" + ", ".join(_entries(value)) + "}"
    return str(value).lower()


@lru_cache(maxsize=1000)
def _key(name: str) -> str:
    return tomlkit.key(name).as_string()


def _entries(table: Mapping[str, Any]) -> list[str]:
    return [f"{_key(key)} = {_written(value)}" for key, value in table.items()]


def _long_text(text: str) -> str:
    """Without escapes, where TOML allows that."""
    if "'''" in text or _NEEDS_ESCAPE.search(text):
        return '"""\n' + "".join(map(_escaped, text)) + '"""'
    return f"'''\n{text}'''"


def _escaped(character: str) -> str:
    if "\ud800" <= character <= "\udfff":
        return "\ufffd"
    if character == "\x7f" or (character < " " and character != "\n"):
        return f"\\u{ord(character):04x}"
    return "\\" + character if character in '"\\' else character
