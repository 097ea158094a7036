"""A list of [[tables]] as pieces of text, each with the comment above it.

To tomlkit such a comment belongs to the table before it, so it would stay behind when its own table moves.
"""

import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise

from odegui.model.format.source import Source
from odegui.problem import Key


@dataclass(frozen=True)
class Blocks:
    before: str
    entries: list[str]
    after: str

    @classmethod
    def of(cls, text: str, list_key: Key) -> "Blocks":
        """The entries are gathered at the place of the first, with any sub-tables that stood apart."""
        source = Source(text, None)
        lines = source.text.split("\n")
        starts = {_top_of_comment(lines, line - 1): key for line, key in source.headers.items()}
        before, after = lines[: min(starts, default=len(lines))], list[str]()
        entries: defaultdict[str | int, list[str]] = defaultdict(list)
        for start, end in pairwise([*starts, len(lines)]):
            key = starts[start]
            is_entry = key[: len(list_key)] == list_key
            home = entries[key[len(list_key)]] if is_entry else after if entries else before
            home += lines[start:end]
        return cls("\n".join(before), ["\n".join(each) for each in entries.values()], "\n".join(after))

    @property
    def text(self) -> str:
        pieces = (piece.strip("\n") for piece in (self.before, *self.entries, self.after))
        return "\n\n".join(filter(None, pieces)) + "\n"


def with_line_moved(text: str, list_key: Key, count: int, first: int, to: int) -> str | None:
    """Move an entry of an array with its comments. None unless each of the `count` has a line of its own."""
    source = Source(text, None)
    lines, rows = source.text.split("\n"), [(source.place(*list_key, n).line or 1) - 1 for n in range(count)]
    if len(set(rows)) < count or not all(re.fullmatch(r"\s*\{.*}\s*,\s*(#.*)?", lines[row]) for row in rows):
        return None
    slots = [slice(_top_of_comment(lines, row), row + 1) for row in rows]
    pieces = [lines[slot] for slot in slots]
    pieces.insert(to, pieces.pop(first))
    for slot, piece in reversed(list(zip(slots, pieces, strict=True))):
        lines[slot] = piece
    return "\n".join(lines)


def _top_of_comment(lines: list[str], header: int) -> int:
    """The first of the comment lines that touch a header. A line that closes a long string is none."""
    while header and re.fullmatch(r"\s*#(?!.*(\"\"\"|''')).*", lines[header - 1]):
        header -= 1
    return header


def comment_above(entry: str) -> str:
    return entry[: len(entry) - len(re.sub(r"\A(\s*#.*\n)*", "", entry))]
