"""Work out from a table's first rows what parts its cells, and where its header and its numbers are."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, zip_longest

from odegui.files.table.cells import is_number, is_word, refusal
from odegui.files.table.headings import Heading, is_time_unit, is_unit
from odegui.problem import tr

MOST_COLUMNS = 500
_SEPARATORS = ("\t", ";", ",", " ")
_FIRST_ROWS, _FIRST_SIGNS, _LONGEST_HEADING = 300, 120_000, 120

Row = tuple[int, list[str]]
"""Its number, as a spreadsheet counts, and its cells."""


@dataclass(frozen=True)
class Layout:
    separator: str
    headings: list[Heading]
    """Empty if it has no header."""
    header_row: int
    first_row: int


def rows_of(text: str, separator: str) -> Iterator[Row]:
    """Without the empty ones."""
    lines = (match[0] for match in re.finditer(r"[^\n]*\n|[^\n]+", text))
    if separator == " ":  # A unit stays with its name.
        lines = (re.sub(r" +(?=[(\[])", "", line.replace("\t", " ")) for line in lines)
    number = 0
    try:
        for number, cells in enumerate(csv.reader(lines, delimiter=separator, skipinitialspace=True), start=1):
            if any(cells := list(map(str.strip, cells))):
                yield number, cells
    except csv.Error:
        raise refusal(number + 1, tr("A cell is far too long. Is a quotation mark left open?")) from None


def is_comment(cells: list[str]) -> bool:
    return cells[0].startswith("#") and (cells[0] == "#" or is_word(cells[0]))


def _count_numbers(cells: list[str]) -> int:
    return 0 if is_comment(cells) else sum(map(is_number, cells[:MOST_COLUMNS]))


def is_header_like(cells: list[str]) -> bool:
    return not _count_numbers(cells) and sum(map(is_word, cells[:MOST_COLUMNS])) > 1


def _first_rows(text: str, separator: str) -> list[Row]:
    return list(islice(rows_of(text[:_FIRST_SIGNS], separator), _FIRST_ROWS))


def _merit(rows: list[Row]) -> tuple[bool, int]:
    """The right separator gives pairs of numbers, and leaves few cells that are digits run together."""
    has_pairs = any(_count_numbers(cells) > 1 for _, cells in rows)
    cells = [cell for _, own in rows for cell in own[:50]]
    clean = sum(_count_numbers(own) > 1 for _, own in rows)
    return has_pairs, clean - sum(bool(re.fullmatch(r"[-+\d.,;\seE]+", cell)) and is_word(cell) for cell in cells)


def _first_data(rows: list[Row]) -> int:
    """The index of the first row of numbers. Such a row as “Rate, 100, Hz, 5” above a header is none."""
    starts = [index for index, (_, cells) in enumerate(rows) if _count_numbers(cells) > 1]
    headers = [index for index, (_, cells) in enumerate(rows) if is_header_like(cells) and not is_comment(cells)]
    for start in starts:
        header = next((index for index in headers if start < index < starts[-1]), None)
        block = [cells for _, cells in rows[start:header]]
        if header is None or sum(is_number(next(filter(None, cells))) for cells in block) > 2:
            while start and (above := rows[start - 1][1]) and _count_numbers(above) and not is_word(above[0]):
                start -= 1  # A first row with a gap or a slip in it is no title.
            return start
    return len(rows)


def _are_units(cells: list[str], names: list[str]) -> bool:
    is_under_time = any(
        Heading(name).is_a_time and is_time_unit(unit) for name, unit in zip(names, cells, strict=False)
    )
    return is_under_time or (all(map(is_unit, cells)) and sum(map(bool, names)) >= max(sum(map(bool, cells)), 2))


def _tidy(text: str) -> str:
    return " ".join("".join(each if each.isprintable() else " " for each in text[:_LONGEST_HEADING]).split())


def _headings(names: list[str], units: list[str], above: list[str]) -> list[Heading]:
    """The row `above` holds other names of the columns, or else those of their runs, each over its first column."""
    names = [_tidy(name) for name in (names[0].removeprefix("#"), *names[1:])]
    filled = [name for name in names if name]
    repeats, is_full = len(set(filled)) < len(filled), sum(map(bool, above)) >= len(filled)
    headings, run = [], ""
    for name, unit, over in zip_longest(names, units[: len(names)], map(_tidy, above[: len(names)]), fillvalue=""):
        run, unit = over or run, _tidy(unit).strip("()[]").strip("-")
        text = " ".join(filter(None, [name, f"({unit})" if unit else "", run if repeats and name else ""]))
        headings.append(Heading(text, (over,) if over and is_full and not repeats else ()))
    return headings


def layout_of(text: str) -> Layout | None:
    """None if no row has two numbers."""
    splits = {separator: _first_rows(text, separator) for separator in _SEPARATORS}
    separator = max(splits, key=lambda each: _merit(splits[each]))
    rows = splits[separator]
    if (top := _first_data(rows)) == len(rows):
        return None
    first, above = rows[top][0], [row for row in rows[:top] if not _count_numbers(row[1])]
    if any(is_header_like(cells) and not is_comment(cells) for _, cells in above):  # Else a comment may be the header.
        above = [row for row in above if not is_comment(row[1])]
    units = above.pop()[1] if len(above) > 1 and _are_units(above[-1][1], above[-2][1]) else []
    while above and not is_header_like(above[-1][1]):
        above.pop()
    if not above:
        return Layout(separator, [], first, first)
    number, names = above[-1]
    headings = _headings(names, units, above[-2][1] if len(above) > 1 else [])
    width = max(index + 1 for _, cells in rows[top:] for index, cell in enumerate(cells) if is_number(cell))
    is_known = any(each.is_a_time or each.name.lower() in ("x", "y") for each in headings)
    is_all_whole = separator == "," and not any("." in cell for _, cells in rows[top:] for cell in cells)
    is_title = len(headings) < width and not (is_known or is_all_whole)
    return Layout(separator, [], first, first) if is_title else Layout(separator, headings, number, first)
