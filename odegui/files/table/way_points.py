"""The way points of a path, from a table."""

import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from odegui.arrays import Array
from odegui.files.table.cells import refusal
from odegui.files.table.headings import TIME_WORDS, plain
from odegui.files.table.opening import readable, table_file
from odegui.files.table.table import Column, Table
from odegui.problem import Problem, tr

_HEADING = re.compile(rf"(t|{TIME_WORDS}|x|y) *(?:座標)? *(?:[(\[/_ ] *(?:in )?([^)\]]*?) *[)\]]?)?")
_LENGTHS = {"": 1.0, "m": 1.0, "cm": 1e-2, "mm": 1e-3}
_TIMES = {"": 1.0, "s": 1.0, "sec": 1.0, "秒": 1.0, "ms": 1e-3}

Axes = dict[str, tuple[Column, float]]
"""For t, x and y: the column, and the size of its unit."""


@dataclass(frozen=True)
class WayPoints:
    x: list[float]
    y: list[float]
    t: list[float] | None


def read_path(path: Path) -> WayPoints:
    with table_file(path) as file:
        tables = list(file.sheets().values())
        if len(tables) > 1:
            raise Problem(tr("Several sheets hold a table. Save the path in a file of its own."))
        return _way_points(readable(tables[0]))


def _named_axes(table: Table) -> Axes:
    row, matches = table.layout.header_row, {it: _HEADING.fullmatch(plain(it.title).lower()) for it in table.columns}
    named = [(it[1] if it[1] in ("x", "y") else "t", column, it[2] or "") for column, it in matches.items() if it]
    if not {"x", "y"} <= {name for name, _, _ in named}:
        raise refusal(row, tr("The header needs the columns x and y, and may have t."))
    axes = {}
    for name in dict.fromkeys(name for name, _, _ in named):
        units = _TIMES if name == "t" else _LENGTHS
        own = [(column, unit) for other, column, unit in named if other == name]
        known = [(it, size) for it, unit in own if (size := 1.0 if it.kind == "clock" else units.get(unit))]
        if not known:
            raise _unknown_unit(row, own[0][0])
        if len(known) > 1:
            raise refusal(row, tr("Two columns are both {name}.", name=name))
        axes[name] = known[0]
    return axes


def _guessed_axes(table: Table) -> Axes:
    """Without a header: x and y, or t, x and y."""
    used = [each for each in table.columns if each.has_numbers]
    if len(used) != 2 and not (len(used) == 3 and (np.diff(_whole(used[0])) > 0).all()):
        message = tr("It is not clear which column is which. Put a header such as t, x, y above them.")
        raise refusal(table.layout.first_row, message)
    axes = {}
    for name, column in zip("txy"[-len(used) :], used, strict=True):
        units, unit = _TIMES if name == "t" else _LENGTHS, column.heading.unit
        if unit not in units or (column.kind == "clock" and name != "t"):
            raise _unknown_unit(table.layout.first_row, column)
        axes[name] = column, units[unit]
    return axes


def _unknown_unit(row: int, column: Column) -> Problem:
    return refusal(row, tr("The unit of “{text}” is unknown. Use m, cm, mm, s or ms.", text=column.title))


def _whole(column: Column) -> Array:
    """A path can have no gaps."""
    if column.first_gap:
        row, text = column.first_gap
        empty = tr("Column {column} is empty.", column=column.number)
        raise refusal(row, tr("“{text}” is not a number.", text=text) if text else empty)
    if column.fault:
        raise column.fault
    return column.numbers


def _way_points(table: Table) -> WayPoints:
    if len(table.rows) < 2:
        raise Problem(tr("A path needs two or more rows with the numbers x and y."))
    if table.skipped:
        row, text = table.skipped[0]
        raise refusal(row, tr("“{text}” is not a number.", text=text))
    axes = _named_axes(table) if table.layout.headings else _guessed_axes(table)
    values = {name: _whole(column) * unit for name, (column, unit) in axes.items()}
    if "t" in values and (too_early := table.rows[1:][np.diff(values["t"]) <= 0].tolist()):
        raise refusal(too_early[0], tr("The time must be later than in the row before."))
    return WayPoints(values["x"].tolist(), values["y"].tolist(), values["t"].tolist() if "t" in values else None)
