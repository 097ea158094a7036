"""Work out from a table's first rows what parts its cells, and where its header and its numbers are."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice, zip_longest

from odegui.files.table.cells import is_number, is_word, other_value, refusal
from odegui.files.table.headings import Heading, is_time_unit, is_unit
from odegui.files.text import one_line
from odegui.problem import tr

MOST_COLUMNS = 500
PLAIN_MARK = "#numbers\n"
"""A text that begins so has one row of headings and then only numbers, parted by commas. Nothing is guessed."""
CLOCK_MARK = "#clock "
"""Below those headings, such a line gives the number of a column that holds seconds, and of any that it stands for."""
_SEPARATORS = ("\t", ";", ",", " ")
_FIRST_ROWS, _FIRST_SIGNS, _LONGEST_HEADING, _LONGEST_KNOWN = 300, 120_000, 120, 16
_WEIGHT_OF_SPACES = 0.6
"""Spaces also stand inside cells, so they must part the numbers clearly better than any other mark."""
_LAST_CELLS = 25
"""So many outvote the summaries below a column."""

Row = tuple[int, list[str]]
"""Its number, as a spreadsheet counts, and its cells."""


@dataclass(frozen=True)
class Layout:
    separator: str
    headings: list[Heading]
    """Empty if it has no header."""
    header_row: int
    first_row: int
    """The numbers begin here, or below."""
    lead: int = 0
    """The index of the first column that holds numbers."""
    others: dict[int, str] = field(default_factory=dict)
    """What the columns hold whose values are no plain numbers, by their indices."""
    labels: tuple[int, ...] = ()
    """The indices of the columns that hold no values."""
    clocks: dict[int, tuple[int, ...]] | None = None
    """Only for a plain text: what its lines with `CLOCK_MARK` say."""

    @cached_property
    def ordering(self) -> int:
        """The index of the column by which the rows are likely to be in order."""
        times = (n for n, it in enumerate(self.headings) if it.is_named_after_time or it.has_a_unit_of_time)
        return next((index for index in times if index not in self.others and index not in self.labels), self.lead)


def rows_of(text: str, separator: str) -> Iterator[Row]:
    """Without the empty ones."""
    lines = (match[0] for match in re.finditer(r"[^\n]*\n|[^\n]+", text))
    if separator == " ":  # A unit stays with its name, and AM or PM with its time.
        lines = (re.sub(r" +(?=[(\[])|(?<=:\d\d) +(?=[AP]M\b)", "", line.replace("\t", " ")) for line in lines)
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


def _is_known(cell: str) -> bool:
    """Whether it is what tables of motion call a column."""
    heading = Heading(cell.lstrip("#"))
    return heading.name.lower() in ("x", "y") or (heading.is_a_time and len(heading.name) < _LONGEST_KNOWN)


def is_known_header(cells: list[str]) -> bool:
    words = list(filter(is_word, cells[:MOST_COLUMNS]))
    return len(words) > 1 and not _count_numbers(cells) and any(map(_is_known, words))


def _other_values(rows: list[Row]) -> dict[int, str]:
    """The columns in which the last rows mostly hold dates or clock times, or else numbers with units."""
    lines = [cells[:MOST_COLUMNS] for _, cells in rows if not is_comment(cells)]
    others: dict[int, str] = {}
    for index, cells in enumerate(zip_longest(*lines, fillvalue="")):
        filled = [cell for cell in cells if any(map(str.isdigit, cell[:_LONGEST_HEADING]))]
        last = filled[-min(max(len(filled) // 2, 2), _LAST_CELLS) :]
        kind, count = Counter(map(other_value, last)).most_common(1)[0] if last else (None, 0)
        is_a_remark = len(filled) == 1 and len(lines) > 2
        if kind and 2 * count > len(last) and not is_a_remark:
            others[index] = kind
    return others


def _first_rows(text: str, separator: str) -> tuple[list[Row], dict[int, str]]:
    """With a plain number in place of each other value, and what those were."""
    rows = list(islice(rows_of(text[:_FIRST_SIGNS], separator), _FIRST_ROWS))
    others = _other_values(rows)
    for _, cells in rows:
        for index, kind in others.items():
            if index < len(cells) and other_value(cells[index]) == kind:
                cells[index] = "0.0"
    return rows, others


def _merit(rows: list[Row], separator: str) -> tuple[bool, float]:
    """The right separator gives pairs of numbers, and leaves few cells that are digits run together."""
    has_pairs = any(_count_numbers(cells) > 1 for _, cells in rows)
    cells = [cell for _, own in rows for cell in own[:50]]
    clean = sum(_count_numbers(own) > 1 for _, own in rows)
    run_together = sum(bool(re.fullmatch(r"[-+\d.,;\seE]+", cell)) and is_word(cell) for cell in cells)
    return has_pairs, (_WEIGHT_OF_SPACES if separator == " " else 1) * clean - run_together


def _columns_of_numbers(rows: list[Row]) -> list[int]:
    """Going by the last rows, which are past any title."""
    lines = [cells[:MOST_COLUMNS] for _, cells in rows if _count_numbers(cells)]
    lines = lines[-max(len(lines) // 2, 2) :]
    counts = Counter(index for cells in lines for index, cell in enumerate(cells) if is_number(cell))
    return sorted(index for index, count in counts.items() if 4 * count >= len(lines) or len(counts) < 3)


def _words_over(cells: list[str], columns: list[int]) -> list[str]:
    return [cells[index] for index in columns if index < len(cells) and is_word(cells[index])]


def _first_data(rows: list[Row], columns: list[int]) -> int:
    """The index of the first row of numbers. Numbers above the first header that names a time, x or y are notes."""
    starts = [n for n, (_, cells) in enumerate(rows) if _count_numbers(cells) and not _words_over(cells, columns)]
    starts = starts or [n for n, (_, cells) in enumerate(rows) if _count_numbers(cells) > 1]
    header = next((n for n, (_, cells) in enumerate(rows[: starts[-1]]) if is_known_header(cells)), -1)
    pair = next((n for n in starts if _count_numbers(rows[n][1]) > 1), 0)
    if header < 0:  # A lone number or date above the header is a title.
        header = max((n for n in range(pair) if len(_words_over(rows[n][1], columns)) > 1), default=-1)
    return next(start for start in starts if start > header)


def _header_among(above: list[Row], columns: list[int]) -> int | None:
    """The index of the last row with words over the numbers. A known name counts for more, and a comment for less."""

    def rank(index: int) -> tuple[bool, bool, int]:
        cells = above[index][1]
        is_known = any(map(_is_known, _words_over(cells, columns)))
        return is_known or not is_comment(cells), not _count_numbers(cells) or is_known, index

    def may_be(cells: list[str]) -> bool:
        words = _words_over(cells, columns)
        if _count_numbers(cells):
            return len(words) > 1 or any(map(_is_known, words))
        return sum(map(is_word, cells[:MOST_COLUMNS])) > 1

    return max((index for index, (_, cells) in enumerate(above) if may_be(cells)), key=rank, default=None)


def _are_units(cells: list[str], names: list[str]) -> bool:
    is_under_time = any(Heading(name).is_a_time and is_time_unit(it) for name, it in zip(names, cells, strict=False))
    return is_under_time or (all(map(is_unit, cells)) and sum(map(bool, names)) >= max(sum(map(bool, cells)), 2))


def _tidy(text: str) -> str:
    return one_line(text[:_LONGEST_HEADING])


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


def _without_header(separator: str, rows: list[Row], top: int, lead: int) -> Layout:
    while top and _count_numbers(above := rows[top - 1][1]) and not _words_over(above, [lead]):
        top -= 1  # A first row with a slip in it is no title.
    return Layout(separator, [], rows[top][0], rows[top][0], lead)


def _plain_layout(text: str, header: Row) -> Layout:
    lines = re.findall(rf"\n{CLOCK_MARK}([0-9]{{1,4}}(?: [0-9]{{1,4}})*)(?=\n)", text[:_FIRST_SIGNS])
    clocks = {number: tuple(sources) for number, *sources in (map(int, line.split()) for line in lines)}
    return Layout(",", list(map(Heading, header[1])), header[0], header[0] + 1, clocks=clocks)


def layout_of(text: str) -> Layout | None:
    """None if no row has two numbers."""
    if text.startswith(PLAIN_MARK) and (header := next(islice(rows_of(text, ","), 1, None), None)):
        return _plain_layout(text, header)
    splits = {separator: _first_rows(text, separator) for separator in _SEPARATORS}
    separator = max(splits, key=lambda each: _merit(splits[each][0], each))
    rows, others = splits[separator]
    if not _merit(rows, separator)[0]:
        return None
    columns = _columns_of_numbers(rows)
    layout = _header_and_body(separator, rows, columns)
    width = min(max(len(cells) for _, cells in rows), MOST_COLUMNS)
    return replace(layout, others=others, labels=tuple(sorted(set(range(width)) - set(columns))))


def _header_and_body(separator: str, rows: list[Row], columns: list[int]) -> Layout:
    above = rows[: (top := _first_data(rows, columns))]
    has_units = len(above) > 1 and _are_units(above[-1][1], above[-2][1])
    units = above.pop()[1] if has_units else []
    if (index := _header_among(above, columns)) is None:
        return _without_header(separator, rows, top, columns[0])
    (number, names), over = above[index], above[index - 1][1] if index else []
    headings = _headings(names, units, [] if over and is_comment(over) else over)
    is_all_whole = separator == "," and not any("." in cell for _, cells in rows[top:] for cell in cells)
    if len(headings) <= columns[-1] and not (any(map(_is_known, names)) or is_all_whole):  # It is only a title.
        return _without_header(separator, rows, top, columns[0])
    return Layout(separator, headings, number, (rows[top - 1][0] if has_units else number) + 1, columns[0])
