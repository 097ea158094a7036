"""A table that has been read, and its columns."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from odegui.arrays import Array
from odegui.files.table.cells import Cell
from odegui.files.table.headings import Heading, plain
from odegui.files.table.layout import CLOCK_MARK, PLAIN_MARK, Layout
from odegui.problem import Problem, tr

BATCH = 2000
_MOST_LISTED = 30


@dataclass(frozen=True, eq=False)
class Column:
    number: int
    """Counted from 1."""
    heading: Heading
    numbers: Array
    """NaN where one is missing."""
    first_gap: Cell | None = None
    fault: Problem | None = None
    """Why it cannot be used."""
    kind: Literal["numbers", "with units", "clock"] = "numbers"
    """Dates and clock times are held as seconds."""
    stands_for: tuple[int, ...] = ()
    """For a column that the file does not have: the numbers of those that it was made from."""
    remark: str = ""
    """What whoever uses it should be told."""
    written: Sequence[str] = ()
    """The cells of dates and clock times, for a preview."""

    @property
    def title(self) -> str:
        return self.heading.text or tr("column {number}", number=self.number)

    @cached_property
    def has_numbers(self) -> bool:
        return not np.isnan(self.numbers).all()


def listed(columns: list[Column]) -> str:
    return ", ".join(f"{each.number} “{each.title}”" for each in columns[:_MOST_LISTED])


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

    def _found(self, key: str | int) -> list[Column]:
        return [each for each in self.columns if each.number == key] if isinstance(key, int) else self._named(key)

    def has(self, key: str | int) -> bool:
        return bool(self._found(key))

    def column(self, key: str | int) -> Column:
        """By its number, or by its heading, of which a part is enough if no other has it."""
        found = self._found(key)
        if len(found) == 1:
            return found[0]
        names = listed([each for each in found or self.columns if each.heading.text or each.has_numbers])
        if found:
            raise Problem(tr("Several columns are called “{name}”. Choose one of: {names}.", name=key, names=names))
        raise Problem(tr("The table has no column “{name}”. It has: {names}.", name=key, names=names))

    def key_of(self, column: Column) -> str | int:
        """What finds the column again."""
        return column.heading.text if self._named(column.heading.text) == [column] else column.number

    def as_text(self) -> str:
        """In the plainest form, for a model's file. A column that cannot be used is left empty."""
        text = io.StringIO()
        text.write(PLAIN_MARK)
        titles = (re.sub("'{3,}", "‴", each.title) for each in self.columns)
        csv.writer(text, quoting=csv.QUOTE_ALL, lineterminator="\n").writerow(titles)
        for each in self.columns:
            if each.kind == "clock":
                text.write(f"{CLOCK_MARK}{' '.join(map(str, (each.number, *each.stands_for)))}\n")
        for first in range(0, len(self.rows), BATCH):
            batch = [each.numbers[first : first + BATCH] * (np.nan if each.fault else 1) for each in self.columns]
            lines = "".join(",".join(map(repr, row)) + "\n" for row in np.transpose(batch).tolist())
            text.write(lines.replace("nan", "").replace(".0,", ",").replace(".0\n", "\n"))
        return text.getvalue()
