"""Read a table of numbers, as trackers, data loggers and spreadsheets save it."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice, zip_longest
from pathlib import Path

import numpy as np

from odegui.files.table.cells import Cell, ColumnReader, is_number, is_word, refusal
from odegui.files.table.endings import WORKBOOK_ENDINGS
from odegui.files.table.headings import Heading, plain
from odegui.files.table.layout import (
    MOST_COLUMNS,
    PLAIN_MARK,
    Layout,
    Row,
    is_comment,
    is_known_header,
    layout_of,
    rows_of,
)
from odegui.files.text import Decoded, advising_on, read_table_text
from odegui.model.format.schema import MOST_TABLE_BYTES
from odegui.model.language.tokens import with_minus_signs
from odegui.problem import Place, Problem, tr
from odegui.progress import Report, unwatched
from odegui.solve.system import Array

MOST_ROWS, _MOST_CELLS, _BATCH, _MOST_SUMMARIES = 500_000, 10_000_000, 2000, 8
_SWALLOWED_ROW = re.compile(r"\n[-+]?[0-9.]+[,;\t ][-+0-9.]")

_PLAIN_SIGNS: dict[int, str | None] = {
    **{wide: chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)},
    **dict.fromkeys(map(ord, "\u00a0\u2009\u202f\u3000"), " "),
    **dict.fromkeys(map(ord, "\u200b\ufeff\0"), None),
    ord("−"): "-",
}


@dataclass(frozen=True, eq=False)
class Column:
    number: int
    """Counted from 1."""
    heading: Heading
    numbers: Array
    """NaN where one is missing."""
    first_gap: Cell | None
    fault: Problem | None
    """Why it cannot be used."""

    @property
    def title(self) -> str:
        return self.heading.text or tr("column {number}", number=self.number)

    @property
    def has_numbers(self) -> bool:
        return not np.isnan(self.numbers).all()


@dataclass(frozen=True, eq=False)
class Table:
    columns: list[Column]
    rows: Array
    """The number of each row, as a spreadsheet counts."""
    layout: Layout
    has_decimal_commas: bool
    skipped: list[Cell]
    """The rows among or below the numbers that were taken for notes."""

    def _named(self, key: str) -> list[Column]:
        """The exact heading goes before one without its unit, and that before one in other letter case."""
        spellings = [(each, [each.heading.text, each.heading.name, *each.heading.others]) for each in self.columns]
        for spell in (plain, lambda text: plain(text).casefold()):
            for reach in (slice(1), slice(None)):
                if found := [each for each, names in spellings if spell(key) in map(spell, filter(None, names[reach]))]:
                    return found
        if plain(key).isdecimal():
            return [each for each in self.columns if str(each.number) == plain(key)]
        part = re.compile(rf"(?<!\w){re.escape(plain(key).casefold())}(?!\w)")
        return [each for each in self.columns if key.strip() and part.search(plain(each.heading.text).casefold())]

    def column(self, key: str | int) -> Column:
        """By its number, or by its heading, of which a part is enough if no other has it."""
        found = [each for each in self.columns if each.number == key] if isinstance(key, int) else self._named(key)
        if len(found) == 1:
            return found[0]
        listed = [each for each in found or self.columns if each.heading.text or each.has_numbers]
        names = ", ".join(f"{each.number} “{each.title}”" for each in listed[:30])
        if found:
            raise Problem(tr("Several columns are called “{name}”. Choose one of: {names}.", name=key, names=names))
        raise Problem(tr("The table has no column “{name}”. It has: {names}.", name=key, names=names))

    def key_of(self, column: Column) -> str | int:
        """What finds the column again."""
        return column.heading.text if self._named(column.heading.text) == [column] else column.number

    def time_of(self, column: Column) -> Column:
        """The nearest column to its left that is named like a time, or else the first, unless it is that itself."""
        left = self.columns[: column.number - 1]
        first = next(each for each in self.columns if each.has_numbers)
        otherwise = (self.named_time or first) if first is column else first
        return next((each for each in reversed(left) if each.heading.is_a_time), otherwise)

    @property
    def named_time(self) -> Column | None:
        return next((each for each in self.columns if each.heading.is_a_time and each.has_numbers), None)

    def as_text(self) -> str:
        """In the plainest form, for a model's file. A column that cannot be used is left empty."""
        text = io.StringIO()
        text.write(PLAIN_MARK)
        titles = (re.sub("'{3,}", "‴", each.title) for each in self.columns)
        csv.writer(text, quoting=csv.QUOTE_ALL, lineterminator="\n").writerow(titles)
        for first in range(0, len(self.rows), _BATCH):
            batch = [each.numbers[first : first + _BATCH] * (np.nan if each.fault else 1) for each in self.columns]
            lines = "".join(",".join(map(repr, row)) + "\n" for row in np.transpose(batch).tolist())
            text.write(lines.replace("nan", "").replace(".0,", ",").replace(".0\n", "\n"))
        return text.getvalue()


def _too_large() -> Problem:
    limits = {"size": MOST_TABLE_BYTES // 10**6, "rows": MOST_ROWS, "columns": MOST_COLUMNS, "cells": _MOST_CELLS}
    message = tr("A table can have at most {size} MB, {rows:,} rows, {columns} columns and {cells:,} cells.", **limits)
    return Problem(message)


def _data_rows(text: str, layout: Layout, skipped: list[Cell]) -> Iterator[Row]:
    """Comments are passed over. So are notes, and such last rows as “Mean, 1.2”, which are put in `skipped`."""
    has_quotes, header, labelled = '"' in text, 0, list[Row]()
    for number, cells in rows_of(text, layout.separator):
        if number < layout.first_row or is_comment(cells):
            continue
        if has_quotes and _SWALLOWED_ROW.search("".join(cells)):
            raise refusal(number, tr("A cell is far too long. Is a quotation mark left open?"))
        if not any(map(is_number, cells)):
            header = header or (number if is_known_header(cells) else 0)
            skipped.append((number, next(filter(None, cells))[:40]))
        elif header:
            raise second_table(header)
        elif layout.headings and any(map(is_number, cells[len(layout.headings) :])):
            raise refusal(number, tr("There are more numbers than headings. Are commas also the decimal mark?"))
        elif cells[layout.lead :] and cells[layout.lead][:1].isalpha() and is_word(cells[layout.lead]):
            labelled.append((number, cells))
        else:
            yield from labelled
            labelled = []
            yield number, cells
    if len(labelled) > _MOST_SUMMARIES:
        yield from labelled
    else:
        skipped += [(number, cells[layout.lead][:40]) for number, cells in labelled]


def second_table(row: int) -> Problem:
    return refusal(row, tr("A second table seems to begin here. Put runs side by side, or keep one."))


def parse_table(text: str, report: Report = unwatched) -> Table:
    if len(text) > MOST_TABLE_BYTES:
        raise _too_large()
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if (line_count := text.count("\n")) > MOST_ROWS + 100:
        raise _too_large()
    text = re.sub("(?m)^# +", "#", text.replace("\0", "") if text.isascii() else _with_plain_signs(text))
    if (layout := layout_of(text)) is None:
        raise Problem(tr("No table was found. It needs two or more columns of numbers."))
    readers: list[ColumnReader] = []
    numbers: list[int] = []
    skipped: list[Cell] = []
    rows = _data_rows(text, layout, skipped)
    while batch := list(islice(rows, _BATCH)):
        report(batch[-1][0] / (line_count + 1))
        own, width = [number for number, _ in batch], max(len(layout.headings), *(len(cells) for _, cells in batch))
        if width > MOST_COLUMNS or width * line_count > _MOST_CELLS:
            raise _too_large()
        while len(readers) < width:
            readers.append(ColumnReader())
            readers[-1].take(numbers, [""] * len(numbers))
        columns = zip_longest(*(cells for _, cells in batch), fillvalue="")
        for reader in readers:
            reader.take(own, next(columns, [""] * len(batch)))
        numbers += own
    return _table(layout, readers, numbers, skipped)


def _with_plain_signs(text: str) -> str:
    return (with_minus_signs(text) if "ー" in text else text).translate(_PLAIN_SIGNS)


def _table(layout: Layout, readers: list[ColumnReader], rows: list[int], skipped: list[Cell]) -> Table:
    marks = {mark for each in readers for mark in each.decimal_marks}
    headings = [*layout.headings, *[Heading("")] * len(readers)]
    columns = [
        Column(number, heading, each.numbers, each.first_gap, each.fault(marks, layout.separator))
        for number, (each, heading) in enumerate(zip(readers, headings, strict=False), start=1)
    ]
    while columns and not (columns[-1].heading.text or columns[-1].has_numbers):
        columns.pop()
    if not any(each.has_numbers for each in columns):
        raise Problem(tr("No table was found. It needs two or more columns of numbers."))
    return Table(columns, np.array(rows), layout, "," in marks, skipped)


@lru_cache(maxsize=2)
def table_in(text: str) -> Table:
    """For the table of a model, which is read again at each edit."""
    return parse_table(text)


@contextmanager
def table_file(path: Path) -> Iterator[Decoded]:
    """Its text. Whatever is found wrong inside the block is put down to this file."""
    if path.suffix.lower() in WORKBOOK_ENDINGS:
        message = tr(
            "A workbook or an archive cannot be read. Save the table as CSV, or copy its cells and paste them."
        )
        raise Problem(message, Place(str(path)))
    decoded = read_table_text(path)
    try:
        with advising_on(decoded):
            yield decoded
    except Problem as problem:
        raise Problem(problem.message, replace(problem.place, file=str(path))) from None
