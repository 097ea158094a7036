"""A list of [[tables]] as pieces of text, each with the comment above it.

To tomlkit such a comment belongs to the table before it, so it would stay behind when its own table moves.
"""

import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise

from odegui.model.format.source import Source


@dataclass(frozen=True)
class Blocks:
    before: str
    entries: list[str]
    after: str

    @classmethod
    def of(cls, text: str, name: str | int) -> "Blocks":
        """The entries are gathered at the place of the first, with any sub-tables that stood apart."""
        source = Source(text, None)
        lines = source.text.split("\n")
        starts = {_top_of_comment(lines, line - 1): key for line, key in source.headers.items()}
        before, after = lines[: min(starts, default=len(lines))], list[str]()
        entries: defaultdict[str | int, list[str]] = defaultdict(list)
        for start, end in pairwise([*starts, len(lines)]):
            key = starts[start]
            home = entries[key[1]] if key[0] == name else after if entries else before
            home += lines[start:end]
        return cls("\n".join(before), ["\n".join(each) for each in entries.values()], "\n".join(after))

    @property
    def text(self) -> str:
        pieces = (piece.strip("\n") for piece in (self.before, *self.entries, self.after))
        return "\n\n".join(filter(None, pieces)) + "\n"


def _top_of_comment(lines: list[str], header: int) -> int:
    """The first of the comment lines that touch a header. A line that closes a long string is none."""
    while header and re.fullmatch(r"\s*#(?!.*(\"\"\"|''')).*", lines[header - 1]):
        header -= 1
    return header


def comment_above(entry: str) -> str:
    return entry[: len(entry) - len(re.sub(r"\A(\s*#.*\n)*", "", entry))]
