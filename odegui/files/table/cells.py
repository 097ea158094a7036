"""Turn the cells of a table into numbers, whichever decimal mark they have."""

import math
import re
from array import array
from collections.abc import Sequence
from contextlib import suppress
from typing import Literal

import numpy as np

from odegui.arrays import Array
from odegui.files.table.day_words import DayWord, day_word
from odegui.files.table.durations import duration_of
from odegui.files.table.headings import Heading, is_same_unit, is_unit
from odegui.files.table.stamps import Stamp, stamp_of
from odegui.problem import Place, Problem, tr

_NUMBER = re.compile(r"[-+]?(?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)(?:[eE][-+]?[0-9]+)?")
_GROUPED = re.compile(r"[-+]?[1-9][0-9]{0,2}([., '’])[0-9]{3}(?:\1[0-9]{3})*(?:(?!\1)[.,][0-9]+)?")
_WITH_UNIT = re.compile(r"([-+.,0-9eE '’]*?[0-9]) ?(?![eE][-+]?[0-9]*$)([*°%℃℉]?[^\W\d_]{0,12}(?:[/·^][^\s,;]{1,8})?)")
_MISSING = re.compile(r"(?i:|nan|n/?a|null|none)|-+|[–—?]|#N/?[ADV]|#[A-ZÄÖÜ/0]+[!?]|##+")
_ONLY_DIGITS = re.compile(r"[-+.,0-9eE\0]*")
_LARGEST, _LONGEST = 1e100, 40
_MARKS = ".,"
# The cells of a column are searched at once, with a NUL before and after each.
_THOUSAND_OR_NOT = {mark: re.compile(rf"\0[-+]?[1-9][0-9]{{0,2}}[{mark}][0-9]{{3}}(?=\0)") for mark in _MARKS}
_HUNDREDS = re.compile(r"\0[-+]?[1-9][0-9]{2}\0")
_SURELY_DECIMAL = {
    mark: re.compile(rf"(?!{_THOUSAND_OR_NOT[mark].pattern})\0[-+]?[0-9]*[{mark}][0-9]+(?:[eE][-+]?[0-9]+)?\0")
    for mark in _MARKS
}

Cell = tuple[int, str]
"""Its row, as a spreadsheet counts, and its text."""


def refusal(row: int, message: str) -> Problem:
    return Problem(tr("In row {row}: {message}", row=row, message=message), Place(line=row))


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell) or _GROUPED.fullmatch(cell))


def is_word(cell: str) -> bool:
    """Neither a number nor a sign that one is missing."""
    return not (is_number(cell) or is_missing(cell))


def is_missing(cell: str) -> bool:
    return bool(_MISSING.fullmatch(cell))


def _number_and_unit(cell: str) -> tuple[str, str] | None:
    match = _WITH_UNIT.fullmatch(cell) if len(cell) <= _LONGEST else None
    return (match[1], match[2]) if match and match[2] and is_number(match[1]) else None


def other_value(cell: str) -> Literal["stamp", "with a unit"] | None:
    """What a cell is that is no plain number, and yet has a value."""
    if not any(map(str.isdigit, cell[:_LONGEST])) or is_number(cell):
        return None
    return "stamp" if stamp_of(cell) else "with a unit" if _number_and_unit(cell) or duration_of(cell) else None


def number_in(cell: str) -> float:
    if _NUMBER.fullmatch(cell):
        return float(cell.replace(",", "."))
    grouped = _GROUPED.fullmatch(cell)
    return float(cell.replace(grouped[1], "").replace(",", ".")) if grouped else math.nan


class StampReader:
    """Takes a column of dates or clock times."""

    def __init__(self) -> None:
        self.cells: list[str] = []
        self.stamps: list[Stamp | None] = []
        self.first_gap: Cell | None = None
        self.fault: Problem | None = None

    def take(self, rows: Sequence[int], cells: Sequence[str]) -> None:
        self.cells += cells
        for row, cell in zip(rows, cells, strict=True):
            self.stamps.append(stamp := stamp_of(cell))
            if stamp is None:
                self.first_gap = self.first_gap or (row, cell[:_LONGEST])
                if not (self.fault or is_missing(cell)):
                    self.fault = refusal(row, tr("“{text}” is not a date or a clock time.", text=cell[:_LONGEST]))


class ColumnReader:
    """Takes a column's cells, a batch at a time. What is wrong with it matters only if the column is used."""

    def __init__(self) -> None:
        self._numbers = array("d")
        self.first_gap: Cell | None = None
        self._first_word: Cell | None = None
        self.decimal_marks: set[str] = set()
        self._has_hundreds = False
        self._doubtful: dict[str, Cell] = {}
        self.day_words: dict[int, DayWord] = {}
        """By their rows. Words are kept from the first that tells a day."""

    def take(self, rows: Sequence[int], cells: Sequence[str]) -> None:
        joined, numbers = "\0".join(["", *cells, ""]), None
        if _ONLY_DIGITS.fullmatch(joined):
            with suppress(ValueError):  # This is several times faster than `number_in`.
                numbers = np.array([float(cell or "nan") for cell in joined.replace(",", ".").split("\0")[1:-1]])
        numbers = np.array([number_in(cell) for cell in cells]) if numbers is None else numbers
        for index in np.flatnonzero(~(np.abs(numbers) <= _LARGEST)).tolist():
            numbers[index], cell = math.nan, (rows[index], cells[index][:_LONGEST])
            self.first_gap = self.first_gap or cell
            self._first_word = self._first_word or (None if _MISSING.fullmatch(cells[index]) else cell)
            if cell[1] and ((word := day_word(cell[1])).kind != "other" or self.day_words):
                self.day_words[cell[0]] = word
        self._numbers.frombytes(numbers.tobytes())
        self._has_hundreds = self._has_hundreds or bool(_HUNDREDS.search(joined))
        for mark in filter(joined.__contains__, _MARKS):
            if mark not in self.decimal_marks and _SURELY_DECIMAL[mark].search(joined):
                self.decimal_marks.add(mark)
            if mark not in self._doubtful and (match := _THOUSAND_OR_NOT[mark].search(joined)):
                self._doubtful[mark] = rows[joined.count("\0", 0, match.start())], match[0][1:]

    @property
    def numbers(self) -> Array:
        return np.frombuffer(self._numbers)

    def fault(self, marks: set[str], separator: str) -> Problem | None:
        """`marks` are those that the table is seen to use for decimals.

        If it shows none, 1.200 is taken as a decimal, unless it stands beside such a number as 950.
        """
        usual_marks = "." if separator == "," else "" if self._has_hundreds else _MARKS
        if self._first_word:
            return refusal(self._first_word[0], tr("“{text}” is not a number.", text=self._first_word[1]))
        for mark, (row, text) in self._doubtful.items():
            if mark not in (self.decimal_marks or marks or usual_marks):
                message = tr("“{text}” can be read two ways. Write it without a mark for thousands.", text=text)
                return refusal(row, message)
        return None


class UnitReader(ColumnReader):
    """Takes a column in which a unit follows each number. Only units of time may differ from row to row."""

    def __init__(self, heading: Heading) -> None:
        super().__init__()
        self.unit = heading.unit if heading.unit not in ("", "-") and is_unit(heading.unit) else ""
        self._is_headed = bool(self.unit)
        self._first_odd: Cell | None = None
        self._seconds = array("d")
        self._are_durations = True

    def take(self, rows: Sequence[int], cells: Sequence[str]) -> None:
        parts = [_number_and_unit(cell) or (cell, "") for cell in cells]
        for row, cell, (number, unit) in zip(rows, cells, parts, strict=True):
            self.unit = self.unit or unit
            if is_missing(cell) or number_in(number) == 0:
                self._seconds.append(number_in(number))
                continue
            seconds = duration_of(cell) if self._are_durations else None
            self._are_durations = seconds is not None
            self._seconds.append(seconds or 0.0)
            fits = is_same_unit(unit, self.unit) if unit else self._is_headed and is_number(cell)
            self._first_odd = self._first_odd or (None if fits else (row, cell[:_LONGEST]))
        super().take(rows, [number for number, _ in parts])

    @property
    def mixed_durations(self) -> Array | None:
        """In seconds, if it holds such times as “45 s” and “1 min 30 s”."""
        return np.frombuffer(self._seconds) if self._first_odd and self._are_durations else None

    def fault(self, marks: set[str], separator: str) -> Problem | None:
        if self._first_odd and self._first_odd != self._first_word:
            row, text = self._first_odd
            return refusal(row, tr("“{text}” is not in {unit}, as the column is.", text=text, unit=self.unit))
        return super().fault(marks, separator)
