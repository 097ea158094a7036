"""Turn the cells of a table into numbers, whichever decimal mark they have."""

import math
import re
from array import array
from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from odegui.problem import Place, Problem, tr
from odegui.solve.system import Array

_NUMBER = re.compile(r"[-+]?(?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)(?:[eE][-+]?[0-9]+)?")
_GROUPED = re.compile(r"[-+]?[1-9][0-9]{0,2}([., '’])[0-9]{3}(?:\1[0-9]{3})*(?:(?!\1)[.,][0-9]+)?")
_MISSING = re.compile(r"(?i:|nan|n/?a|null|none)|-+|[–—?]|#N/?[ADV]|#[A-ZÄÖÜ/0]+[!?]|##+")
_ONLY_DIGITS = re.compile(r"[-+.,0-9eE\0]*")
_LARGEST = 1e100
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
    return not (is_number(cell) or _MISSING.fullmatch(cell))


def _number(cell: str) -> float:
    if _NUMBER.fullmatch(cell):
        return float(cell.replace(",", "."))
    grouped = _GROUPED.fullmatch(cell)
    return float(cell.replace(grouped[1], "").replace(",", ".")) if grouped else math.nan


class ColumnReader:
    """Takes a column's cells, a batch at a time. What is wrong with it matters only if the column is used."""

    def __init__(self) -> None:
        self._numbers = array("d")
        self.first_gap: Cell | None = None
        self._first_word: Cell | None = None
        self.decimal_marks: set[str] = set()
        self._has_hundreds = False
        self._doubtful: dict[str, Cell] = {}

    def take(self, rows: Sequence[int], cells: Sequence[str]) -> None:
        joined, numbers = "\0".join(["", *cells, ""]), None
        if _ONLY_DIGITS.fullmatch(joined):
            with suppress(ValueError):  # This is several times faster than `_number`.
                numbers = np.array([float(cell or "nan") for cell in joined.replace(",", ".").split("\0")[1:-1]])
        numbers = np.array([_number(cell) for cell in cells]) if numbers is None else numbers
        for index in np.flatnonzero(~(np.abs(numbers) <= _LARGEST)).tolist():
            numbers[index], cell = math.nan, (rows[index], cells[index][:40])
            self.first_gap = self.first_gap or cell
            self._first_word = self._first_word or (None if _MISSING.fullmatch(cells[index]) else cell)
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
