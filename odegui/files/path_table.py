"""Read the way points of a path from a table, as spreadsheets save it."""

import csv
import io
import math
import re
import unicodedata
from dataclasses import dataclass
from itertools import pairwise, zip_longest
from pathlib import Path

from odegui.files.text import guess_warning, read_text
from odegui.model.language.tokens import with_minus_signs
from odegui.problem import Place, Problem, joined, tr

_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?")
_NAMES = "t|times?|timestamp|seconds?|secs?|zeit|temps|tiempo|時間|時刻|秒|x|y"
_HEADING = re.compile(rf"#?({_NAMES}) *(?:座標)? *(?:[(\[/_ ] *(?:in )?([^)\]]*?) *[)\]]?)?")
_LENGTHS = {"": 1.0, "m": 1.0, "cm": 1e-2, "mm": 1e-3}
_TIMES = {"": 1.0, "s": 1.0, "sec": 1.0, "秒": 1.0, "ms": 1e-3}
_SEPARATORS = ("\t", ";", ",")

Row = tuple[int, list[str]]
"""Its number, as a spreadsheet counts, and its cells."""


@dataclass(frozen=True)
class PathTable:
    x: list[float]
    y: list[float]
    t: list[float] | None


def read_path(path: Path) -> PathTable:
    decoded = read_text(path)
    try:
        return _table(_with_units(_rows(decoded.text)))
    except Problem as problem:
        advice = guess_warning(decoded.guess) if decoded.guess else ""
        raise Problem(joined(problem.message, advice), Place(str(path), problem.place.line)) from None


def _refuse(row: int, message: str) -> Problem:
    return Problem(tr("In row {row}: {message}", row=row, message=message), Place(line=row))


def _is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def _is_comment(cell: str) -> bool:
    """Not a spreadsheet's error, such as #N/A."""
    return cell.startswith("#") and not re.fullmatch(r"#[A-ZÄÖÜ/0!?#]+", cell)


def _with_units(rows: list[Row]) -> list[Row]:
    """A row that holds only units joins the row above it."""
    for index, (_, cells) in enumerate(rows[1:20], start=1):
        units, (number, names) = [cell.strip("()[]").lower() for cell in cells], rows[index - 1]
        if all(unit in {*_LENGTHS, *_TIMES, "-"} for unit in units) and not any(map(_is_number, names)):
            joined = [f"{name} {unit.strip('-')}".strip() for name, unit in zip_longest(names, units, fillvalue="")]
            return [*rows[: index - 1], (number, joined), *rows[index + 1 :]]
    return rows


def _split(text: str, separator: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    try:
        rows = [(number, [cell.strip() for cell in cells]) for number, cells in enumerate(reader, start=1)]
    except csv.Error:
        return []
    return [(number, cells) for number, cells in rows if any(cells)]


def _rows(text: str) -> list[Row]:
    """Split by the separator that finds a header, and else the most rows with a pair of numbers."""
    text = unicodedata.normalize("NFKC", re.sub("[⁰¹²³⁴-⁹]", "^", text))
    text = re.sub("[\u200b\ufeff]", "", with_minus_signs(text)).replace("−", "-")
    text = re.sub("(?m)^# +", "#", text)
    splits = [_split(text, separator) for separator in _SEPARATORS]
    splits.append(_split(re.sub(r" +(?=[(\[])", "", text), " "))

    def merit(rows: list[Row]) -> tuple[bool, int, int]:
        counts = [sum(map(_is_number, cells)) for _, cells in rows]
        others = sum(bool(cell) and not _is_number(cell) for _, cells in rows[-50:] for cell in cells[:50])
        return any(_names_both_axes(cells) for _, cells in rows[:50]), sum(count > 1 for count in counts), -others

    return max(splits, key=merit)


def _named(cells: list[str]) -> list[tuple[str, int, str]]:
    """The name, place and unit of each heading that is known."""
    found = [(index, match) for index, cell in enumerate(cells) if (match := _HEADING.fullmatch(cell.lower()))]
    return [(match[1] if match[1] in ("x", "y") else "t", index, match[2] or "") for index, match in found]


def _names_both_axes(cells: list[str]) -> bool:
    return {"x", "y"} <= {name for name, _, _ in _named(cells)}


def _headings(row: Row) -> dict[str, tuple[int, float]]:
    """Each column's place and the size of its unit."""
    number, cells = row
    named = _named(cells)
    columns = {}
    for name in dict.fromkeys(name for name, _, _ in named):
        units = _TIMES if name == "t" else _LENGTHS
        own = [(index, unit) for other, index, unit in named if other == name]
        known = [(index, units[unit]) for index, unit in own if unit in units]
        if not known:
            message = tr("The unit of “{text}” is unknown. Use m, cm, mm, s or ms.", text=cells[own[0][0]])
            raise _refuse(number, message)
        if len(known) > 1:
            raise _refuse(number, tr("Two columns are both {name}.", name=name))
        columns[name] = known[0]
    return columns


def _guessed_columns(rows: list[Row], above: list[Row]) -> dict[str, tuple[int, float]]:
    """Without a header: x and y, or t, x and y."""
    used = sorted({index for _, cells in rows for index, cell in enumerate(cells) if cell})
    if above and sum(map(bool, above[-1][1])) >= len(used):
        raise _refuse(above[-1][0], tr("The header needs the columns x and y, and may have t."))
    if len(used) == 3:
        first = [_value(row, used[0]) for row in rows]
        if first == sorted(set(first)):
            return {name: (index, 1.0) for name, index in zip("txy", used, strict=True)}
    if len(used) != 2:
        raise _refuse(rows[0][0], tr("It is not clear which column is which. Put a header such as t, x, y above them."))
    return {"x": (used[0], 1.0), "y": (used[1], 1.0)}


def _value(row: Row, column: int) -> float:
    number, cells = row
    cell = cells[column] if column < len(cells) else ""
    if not cell:
        raise _refuse(number, tr("Column {column} is empty.", column=column + 1))
    if not _is_number(cell) or not math.isfinite(value := float(cell.replace(",", "."))) or abs(value) > 1e100:
        raise _refuse(number, tr("“{text}” is not a number.", text=cell[:40]))
    return value


def _check_marks(rows: list[Row], columns: list[int]) -> None:
    """Beside decimal points, the comma in 1,000 may part thousands."""
    cells = [(number, cells[index]) for number, cells in rows for index in columns if index < len(cells)]
    doubtful = next((each for each in cells if re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", each[1])), None)
    if doubtful and any("." in cell for _, cell in cells):
        raise _refuse(doubtful[0], tr("“{text}” can be read two ways. Write it without the comma.", text=doubtful[1]))


def _check_width(rows: list[Row], headings: int) -> None:
    for number, cells in rows:
        if any(map(_is_number, cells[headings:])):
            raise _refuse(number, tr("There are more numbers than headings. Are commas also the decimal mark?"))


def _table(rows: list[Row]) -> PathTable:
    top = next((index for index, (_, cells) in enumerate(rows) if sum(map(_is_number, cells)) > 1), len(rows))
    headers = [index for index, (_, cells) in enumerate(rows[: top + 50]) if _names_both_axes(cells)]
    header = max((index for index in headers if index < top), default=next(iter(headers), None))
    columns = None if header is None else _headings(rows[header])
    while header is None and top and _is_number(rows[top - 1][1][0]):  # a damaged first row is no title
        top -= 1
    data = [row for row in rows[top if header is None else header + 1 :] if not _is_comment(row[1][0])]
    if len(data) < 2:
        raise Problem(tr("A path needs two or more rows with the numbers x and y."))
    columns = columns or _guessed_columns(data, rows[:top])
    if header is not None:
        _check_width(data, len(rows[header][1]))
    _check_marks(data, [index for index, _ in columns.values()])
    values = [[_value(row, index) * unit for index, unit in columns.values()] for row in data]
    axes = {name: [each[index] for each in values] for index, name in enumerate(columns)}
    for row, (before, t) in zip(data[1:], pairwise(axes.get("t", ())), strict=False):
        if not t > before:
            raise _refuse(row[0], tr("The time must be later than in the row before."))
    return PathTable(axes["x"], axes["y"], axes.get("t"))
