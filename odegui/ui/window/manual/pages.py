"""The manual's pages, the places in them that a link can name, and the search through all of them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from PySide6.QtGui import QTextBlock, QTextCursor, QTextDocument

from odegui.bundled import MANUAL

_FIRST = """window hands-on demonstrations gallery tutorial vectors measurements sharing events equilibria many-runs
nonlinear linear control loops"""
_LAST = "solvers model-files scripting standalone speed methods architecture"
_DIALECT = QTextDocument.MarkdownFeature.MarkdownDialectGitHub | QTextDocument.MarkdownFeature.MarkdownNoHTML


@dataclass(frozen=True)
class ManualSection:
    page: str
    heading: str
    start: int
    """The place of its first character in the page."""
    text: str


def page_names() -> list[str]:
    """From the teacher's guide to the reference. A page that has no place of its own stands between the two."""
    first, last, present = _FIRST.split(), _LAST.split(), sorted(path.name for path in MANUAL.glob("*.md"))
    named = [f"{stem}.md" for stem in (*first, *last)]
    return [*named[: len(first)], *(name for name in present if name not in named), *named[len(first) :]]


def read_into(document: QTextDocument, page: str) -> None:
    document.setMarkdown((MANUAL / page).read_text(encoding="utf-8"), _DIALECT)


def blocks_of(document: QTextDocument) -> Iterator[QTextBlock]:
    block = document.begin()
    while block.isValid():
        yield block
        block = block.next()


def _anchor(heading: str) -> str:
    """As GitHub makes it, so that the same links work there."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


@cache
def _outline(page: str) -> tuple[list[ManualSection], dict[str, int]]:
    read_into(document := QTextDocument(), page)
    headings, rows = {}, dict[str, int]()
    for block in blocks_of(document):
        if block.blockFormat().headingLevel():
            headings[block.position()] = block.text()
        elif (table := QTextCursor(block).currentTable()) and table.cellAt(block.position()).column() == 0:
            rows.setdefault(block.text(), block.position())
    texts: dict[int, list[str]] = {}
    for block in blocks_of(document):
        texts.setdefault(max(start for start in headings if start <= block.position()), []).append(block.text())
    sections = [ManualSection(page, headings[start], start, "\n".join(lines)) for start, lines in texts.items()]
    return sections, rows | {_anchor(it.heading): it.start for it in reversed(sections)}


def title_of(page: str) -> str:
    return _outline(page)[0][0].heading


def place_of(link: str) -> tuple[str, int] | None:
    """The page and the character that "page.md#anchor" names. An anchor is a heading, or the first cell of a row."""
    page, _, anchor = link.partition("#")
    if page not in page_names():
        return None
    start = _outline(page)[1].get(anchor) if anchor else 0
    return None if start is None else (page, start)


def sections_with(words: str) -> list[ManualSection]:
    """Those that have the words in their heading come first."""
    wanted = words.lower()
    found = [each for page in page_names() for each in _outline(page)[0] if wanted in each.text.lower()]
    return sorted(found, key=lambda each: wanted not in each.heading.lower())
