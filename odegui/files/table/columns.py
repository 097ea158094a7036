"""Make a table's columns from what their readers have taken."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from odegui.arrays import Array
from odegui.files.table.calendar import joined_times, numbered_dates
from odegui.files.table.cells import ColumnReader, StampReader, UnitReader
from odegui.files.table.clocks import (
    Stamps,
    has_only_clock_times,
    has_only_dates,
    on_their_dates,
    readings_of,
    remark_on,
)
from odegui.files.table.days import Words, hours_in_halves, stamps_in_halves, with_days
from odegui.files.table.headings import Heading
from odegui.files.table.layout import Layout
from odegui.files.table.table import Column
from odegui.problem import Problem, tr

Reader = ColumnReader | StampReader


def _heading(layout: Layout, index: int) -> Heading:
    return layout.headings[index] if index < len(layout.headings) else Heading("")


def reader_for(layout: Layout, index: int) -> Reader:
    kind = layout.others.get(index)
    return StampReader() if kind == "stamp" else UnitReader(_heading(layout, index)) if kind else ColumnReader()


def decimal_marks(readers: list[Reader]) -> set[str]:
    return {mark for each in readers if isinstance(each, ColumnReader) for mark in each.decimal_marks}


def _of_numbers(number: int, reader: ColumnReader, layout: Layout, marks: set[str]) -> Column:
    heading = _heading(layout, number - 1)
    column = Column(number, heading, reader.numbers, reader.first_gap, reader.fault(marks, layout.separator))
    if layout.clocks and number in layout.clocks:
        return replace(column, kind="clock", stands_for=layout.clocks[number])
    if not isinstance(reader, UnitReader):
        return column
    if (seconds := reader.mixed_durations) is not None:
        return Column(number, heading, seconds, reader.first_gap, kind="clock")
    if reader.unit and reader.unit != heading.unit:
        heading = replace(heading, text=f"{column.title} ({reader.unit.replace('*', '°')})")
    return replace(column, heading=heading, kind="with units")


def _stamps(readers: list[Reader], words: Words, rows: Array) -> dict[int, tuple[Stamps, Problem | None]]:
    """By the index of their column. Dates and the clock times beside them complete each other."""
    own = {index: each for index, each in enumerate(readers) if isinstance(each, StampReader)}
    stamps = {index: stamps_in_halves(each.stamps, index + 1, words, rows) for index, each in own.items()}
    found = {index: (stamps[index], each.fault) for index, each in own.items()}
    for pair in pairwise(own):
        for day, clock in (pair, pair[::-1]):
            if has_only_dates(found[day][0]) and has_only_clock_times(found[clock][0]):
                fault = own[day].fault or own[clock].fault
                found[day] = found[clock] = on_their_dates(stamps[clock], stamps[day]), fault
    return found


def _of_stamps(blank: Column, stamps: Stamps, rows: Array) -> list[Column]:
    """If it can be read in several ways, the column itself has no numbers, and is followed by one for each way."""
    try:
        readings = readings_of(stamps, rows, blank.title) if any(stamps) and not blank.fault else {}
    except Problem as problem:
        return [replace(blank, fault=problem)]
    if len(readings) < 2:
        seconds = next(iter(readings.values()), blank.numbers)
        return [replace(blank, numbers=seconds, remark=remark_on(stamps, readings, blank.title))]
    ways = [
        replace(blank, heading=Heading(f"{blank.title}, {way}"), numbers=seconds, stands_for=(blank.number,))
        for way, seconds in readings.items()
    ]
    names = ", ".join(f"“{each.title}”" for each in ways)
    message = tr("“{column}” can be read in several ways. Choose one of: {names}.", column=blank.title, names=names)
    return [replace(blank, fault=Problem(message)), *ways]


def columns_of(layout: Layout, readers: list[Reader], rows: Array) -> list[Column]:
    """Those of the file, and then those that are made from them."""
    words = {index: it.day_words for index, it in enumerate(readers) if isinstance(it, ColumnReader) and it.day_words}
    marks, stamps = decimal_marks(readers), _stamps(readers, words, rows)
    columns, made = [], []
    for index, reader in enumerate(readers):
        if isinstance(reader, ColumnReader):
            columns.append(hours_in_halves(_of_numbers(index + 1, reader, layout, marks), words, rows))
            continue
        (cells, fault), nothing = stamps[index], np.full(len(rows), np.nan)
        blank = Column(index + 1, _heading(layout, index), nothing, reader.first_gap, fault, "clock")
        column, *ways = _of_stamps(blank, cells, rows)
        columns.append(replace(column, written=reader.cells))
        made += ways
    of_times = {*stamps, *words}
    while columns and not (columns[-1].heading.text or columns[-1].has_numbers or len(columns) - 1 in of_times):
        columns.pop()
    if layout.clocks is None:
        made += [*joined_times(columns, rows), *numbered_dates(columns, rows)]
        readable = {index: own for index, (own, fault) in stamps.items() if not fault}
        columns, made = with_days(columns, made, readable, words, rows)
    return columns + [replace(each, number=number) for number, each in enumerate(made, start=len(columns) + 1)]
