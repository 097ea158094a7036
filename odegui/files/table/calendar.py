"""Dates and clock times that are written as plain numbers. Each gives a further column, of seconds."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from odegui.arrays import Array
from odegui.files.table.clocks import from_zero, gone_round
from odegui.files.table.durations import DAY, HOUR, MINUTE, seconds_in
from odegui.files.table.headings import Heading, plain
from odegui.files.table.table import Column
from odegui.problem import Problem, tr

_PARTS = [seconds_in(unit) for unit in ("year", "month", "day", "hour", "minute", "second")]
_YEARS, _MONTHS, _DAYS, _HOURS, _MINUTES = range(5)
_RANGES = [(1, 9999), (1, 12), (1, 31), (0, 24), (0, 59), (0, 60)]
_COUNTS = [(2e4, 6e4, DAY), (6e8, 3e9, 1.0), (6e11, 3e12, 1e-3)]
"""Between which numbers the dates of our time lie, and their unit: a spreadsheet's days, and Unix's s and ms."""
_DIGITS_OF_A_DATE = 19000101, 21001231


def _part_of(column: Column) -> int | None:
    """Which of year, month, day, hour, minute and second it is called."""
    size = seconds_in(plain(column.heading.name))
    is_usable = column.kind == "numbers" and column.has_numbers and not column.fault
    return _PARTS.index(size) if is_usable and size in _PARTS else None


def _runs_of_parts(columns: list[Column]) -> Iterator[dict[int, Column]]:
    run: dict[int, Column] = {}
    for column in columns:
        if (part := _part_of(column)) is None or part in run:
            yield run
            run = {}
        if part is not None:
            run[part] = column
    yield run


def _joined(run: dict[int, Column], rows: Array) -> Array | None:
    """The seconds that columns such as Hour, Minute and Second give together. None if they are no parts of one time."""
    first, last = min(run), max(run)
    is_known = np.isfinite(sum(each.numbers for each in run.values()))
    parts = {part: each.numbers[is_known] for part, each in run.items()}
    are_whole = not any((parts[part] % 1).any() for part in parts if part != last or part < _HOURS)
    are_in_range = all(
        ((parts[part] >= low) & (parts[part] < high + 1)).all()
        for part, (low, high) in enumerate(_RANGES)
        if part in parts and (part != first or part < _DAYS)
    )
    if len(run) <= last - first or not (is_known.any() and are_whole and are_in_range):
        return None
    seconds = sum(parts.get(part, 0) * size for part, size in enumerate((DAY, HOUR, MINUTE, 1), start=_DAYS))
    if first < _DAYS:
        months = np.asarray(12 * (parts.get(_YEARS, 1970) - 1970) + parts[_MONTHS] - 1).astype(int)
        days = months.astype("datetime64[M]").astype("datetime64[D]").astype(int)
        seconds = seconds + DAY * (days - days[0])
    joined = np.full(len(is_known), np.nan)
    joined[is_known] = seconds
    if first != _YEARS:
        joined = gone_round(joined, rows, {_HOURS: [DAY], _MINUTES: [HOUR]}.get(first, []))
    return joined if first == _MINUTES else from_zero(joined)


def joined_times(columns: list[Column], rows: Array) -> Iterator[Column]:
    for run in (each for each in _runs_of_parts(columns) if len(each) > 1):
        heading, sources = Heading(" + ".join(it.heading.name for it in run.values())), run.values()
        blank = Column(0, heading, rows * np.nan, kind="clock", stands_for=tuple(it.number for it in sources))
        try:
            if (seconds := _joined(run, rows)) is not None:
                yield replace(blank, numbers=seconds)
        except Problem as problem:
            yield replace(blank, fault=problem)


def is_the_hour(column: Column) -> bool:
    """“Hours” are rather a length of time."""
    return _part_of(column) == _HOURS and not column.heading.name.casefold().endswith(("s", "n", "間"))


def hours_of_the_day(columns: list[Column]) -> Iterator[tuple[tuple[int, ...], Array]]:
    """For such columns as Hour and Minute, with no Day among them: their numbers, and the seconds since midnight."""
    for run in _runs_of_parts(columns):
        if run and min(run) == _HOURS and is_the_hour(run[_HOURS]):
            seconds = np.sum([each.numbers * (_PARTS[part] or 0) for part, each in run.items()], axis=0)
            if not (seconds > DAY).any():
                yield tuple(each.number for each in run.values()), seconds


def _numbered_date(column: Column, rows: Array) -> Array | None:
    numbers = column.numbers
    least, most = np.nanmin(numbers), np.nanmax(numbers)
    if _DIGITS_OF_A_DATE[0] <= least <= most <= _DIGITS_OF_A_DATE[1]:
        parts = numbers // 10_000, numbers // 100 % 100, numbers % 100
        return _joined({part: replace(column, numbers=each) for part, each in enumerate(parts)}, rows)
    for low, high, unit in _COUNTS:
        is_a_count_of_the_run = unit == DAY and "stamp" in column.heading.name.casefold()
        if low <= least <= most <= high and not is_a_count_of_the_run:
            return (from_zero(numbers) * unit).round(3 if unit == DAY else 6)
    return None


def numbered_dates(columns: list[Column], rows: Array) -> Iterator[Column]:
    """Such as 45418.5 or 20240506, in a column that is called a date."""
    for each in columns:
        is_usable = each.heading.is_a_date and each.kind == "numbers" and each.has_numbers and not each.fault
        if is_usable and not each.heading.unit and (seconds := _numbered_date(each, rows)) is not None:
            heading = Heading(tr("{column}, as dates", column=each.title))
            yield Column(0, heading, seconds, kind="clock", stands_for=(each.number,))
