"""A column of dates and clock times, as the seconds since the earliest."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date

import numpy as np

from odegui.arrays import Array
from odegui.files.table.cells import refusal
from odegui.files.table.durations import DAY, HOUR, MINUTE
from odegui.files.table.stamps import NO_YEAR, ORDERS, Order, Stamp, date_of
from odegui.problem import Problem, tr

Stamps = Sequence[Stamp | None]
Readings = dict[str, Array]
"""The seconds by each way in which the column can be read, under the name of that way."""

_SAYS_MINUTES = re.compile(r"(?i)(?<![a-z:])(?:mm?|min) ?: ?(?:ss?|sec)|[(\[]min[)\]]|(?<!時:)分:秒")
_SAYS_HOURS = re.compile(r"(?i)(?<![a-z])hh? ?: ?(?:mm?|min)|[(\[]h[)\]]|clock|uhr|時刻|時:分")
_NEAR_ZERO = 2
"""A stopwatch is first read within so many of its steps from zero."""
_LONGEST_GAP = 2
"""A clock that goes back has gone round, if the step which that makes is at most so many times the longest other."""
_DECIMALS = 9
"""Of a second. The rest is rounding."""


def _known(values: Array) -> Array:
    known: Array = values[np.isfinite(values)]
    return known


def _direction(seconds: Array) -> int:
    steps = np.diff(_known(seconds))
    return -1 if (steps < 0).sum() > max(int((steps > 0).sum()), 1) else 1


def gone_round(seconds: Array, rows: Array, turns: Sequence[float], sign: int = 0) -> Array:
    """A clock without dates starts again after one of the `turns`. The newest row may come first."""
    is_known, unwound = np.isfinite(seconds), seconds.copy()
    sign = sign or _direction(seconds)
    steps = sign * np.diff(seconds[is_known])
    longest, rounds = steps.max(initial=0.0), np.zeros(len(steps))
    for index in np.flatnonzero(steps < 0).tolist():
        likely = [turn for turn in turns if 0 <= steps[index] + turn <= _LONGEST_GAP * longest]
        likely += [turn for turn in turns[-1:] if 0 <= steps[index] + turn <= turn / 2]
        if not likely:
            message = tr("The clock goes back. Put the rows in order, or give each its date.")
            raise refusal(int(rows[is_known][index + 1]), message)
        rounds[index] = likely[0]
    unwound[is_known] += np.concatenate([[0.0], np.cumsum(sign * rounds)])
    return unwound


def _by_the_clock(seconds: Array, rows: Array, may_be_twelve_hours: bool, name: str = "") -> Readings:
    """Steps of 13 hours forwards look like steps of 11 backwards."""
    known = _known(seconds)
    turns = [DAY / 2] if may_be_twelve_hours and known.min() >= HOUR and known.max() < 13 * HOUR else []
    turns = [*turns, DAY] if known.max() <= DAY else []
    likely, steps = from_zero(gone_round(seconds, rows, turns)), np.diff(known)
    if turns and _direction(seconds) < 0 and (steps > 0).any() and (steps % DAY).sum() < 2 * _known(likely).max():
        with suppress(Problem):
            ahead = from_zero(gone_round(seconds, rows, turns, sign=1))
            return {tr("oldest first"): ahead, tr("newest first"): likely}
    return {name: likely}


def _starts_near_zero(seconds: Array) -> bool:
    known = _known(seconds)
    known = known[::-1] if len(known) > 2 and (np.diff(known) < 0).all() else known
    return len(known) < 2 or bool(known[0] <= _NEAR_ZERO * (known[1] - known[0]))


def _by_pairs(seconds: Array, rows: Array, heading: str, has_decimals: bool) -> Readings:
    """1:30 is minutes and seconds on a stopwatch, and hours and minutes on a clock."""
    is_a_stopwatch = _starts_near_zero(seconds)
    are_minutes = has_decimals or bool(_SAYS_MINUTES.search(heading))
    are_hours = not are_minutes and bool(_SAYS_HOURS.search(heading))
    are_minutes = are_minutes or (not are_hours and _known(seconds).max() > DAY)
    readings = {}
    if are_minutes or (is_a_stopwatch and not are_hours):
        small = seconds / MINUTE
        elapsed = gone_round(small, rows, [HOUR] if _known(small).max() < HOUR else [])
        readings[tr("min:s")] = elapsed if is_a_stopwatch else from_zero(elapsed)
    if not are_minutes:
        readings |= _by_the_clock(seconds, rows, may_be_twelve_hours=True, name=tr("h:min"))
    return readings


def from_zero(seconds: Array) -> Array:
    counted: Array = seconds - _known(seconds).min()
    return counted


def _days(stamps: Stamps, rows: Array, order: Order) -> Array | int:
    """Since the first. A row without a date has that of the row before. If one is no date in this order, its row."""
    days, dates = np.full(len(stamps), np.nan), list[date]()
    for index, stamp in enumerate(stamps):
        if stamp is None:
            continue
        day = date_of(stamp.date, order) if stamp.date else dates[-1] if dates else None
        if day is None:
            return int(rows[index])
        dates.append(day)
        days[index] = (day - dates[0]).days
    return days


def _check_years(stamps: Stamps, rows: Array, order: Order, days: Array) -> None:
    """Without its year, a date does not tell the length of February, or that a new year has begun."""
    dated = [(row, date_of(it.date, order)) for row, it in zip(rows.tolist(), stamps, strict=True) if it and it.date]
    yearless = [(row, day) for row, day in dated if day and day.year == NO_YEAR]
    is_open = {day.month > 2 for _, day in yearless} == {True, False}
    has_leap_day = any((day.month, day.day) == (2, 29) for _, day in yearless)
    if yearless and (len(yearless) < len(dated) or (is_open and not (has_leap_day and is_in_order(days)))):
        raise refusal(yearless[-1][0], tr("These dates need their years."))


def is_in_order(seconds: Array) -> bool:
    steps = np.diff(_known(seconds))
    return bool((steps >= 0).all() or (steps <= 0).all())


def _by_dates(stamps: Stamps, rows: Array, seconds: Array) -> Readings:
    """An order of day, month and year is ruled out by a date that it cannot read, or by rows that it scrambles."""
    names = {"dmy": tr("day first"), "mdy": tr("month first"), "ymd": tr("year first")}
    by_order = {order: _days(stamps, rows, order) for order in ORDERS}
    valid = {order: days for order, days in by_order.items() if not isinstance(days, int)}
    if not valid:
        row = max(row for row in by_order.values() if isinstance(row, int))
        raise refusal(row, tr("The date is missing, or is written in another way than the others."))
    times = {order: from_zero(days * DAY + np.nan_to_num(seconds)) for order, days in valid.items()}
    readings: Readings = {}
    for order in [order for order in times if is_in_order(times[order])] or times:
        _check_years(stamps, rows, order, valid[order])
        if not any(np.array_equal(times[order], other, equal_nan=True) for other in readings.values()):
            readings[names[order]] = times[order]
    return readings


def _readings(stamps: Stamps, rows: Array, heading: str) -> Readings:
    present = [each for each in stamps if each]
    if elsewhere := [row for row, each in zip(rows, stamps, strict=True) if each and each.zone != present[0].zone]:
        raise refusal(int(elsewhere[0]), tr("The time zone changes. Write it as an offset, such as +01:00."))
    seconds = np.array([it.seconds - it.offset if it and it.seconds is not None else np.nan for it in stamps])
    dates, forms = {each.date for each in present}, {each.form for each in present}
    if len(dates - {""}) > 1 or (dates != {""} and "" in forms):
        return _by_dates(stamps, rows, seconds)
    if forms <= {"pair", "pair with decimals"}:
        return _by_pairs(seconds, rows, heading, "pair with decimals" in forms)
    if present[0].form.startswith("pair") and _starts_near_zero(seconds):  # A stopwatch shows 59:30, then 1:00:00.
        seconds /= [MINUTE if each and each.form.startswith("pair") else 1 for each in stamps]
    return _by_the_clock(seconds, rows, "of the day" not in forms)


def readings_of(stamps: Stamps, rows: Array, heading: str) -> Readings:
    """There are several if the cells leave open how much time has passed."""
    return {way: seconds.round(_DECIMALS) for way, seconds in _readings(stamps, rows, heading).items()}


def remark_on(stamps: Stamps, readings: Readings, heading: str) -> str:
    """How two numbers such as 14:30 were read, unless the heading says it."""
    is_told = _SAYS_MINUTES.search(heading) or _SAYS_HOURS.search(heading)
    if is_told or not readings or not all(each.form == "pair" for each in stamps if each):
        return ""
    return tr("“{column}” is read as {way}.", column=heading, way=next(iter(readings)))


def times_of_the_day(stamps: Stamps, heading: str) -> Array | None:
    """In seconds. None if they are a stopwatch's readings."""
    seconds = np.array([it.seconds - it.offset if it and it.seconds is not None else np.nan for it in stamps])
    are_minutes = _SAYS_MINUTES.search(heading) or any(it and it.form == "pair with decimals" for it in stamps)
    return None if are_minutes or any(it and (it.seconds or 0) > DAY for it in stamps) else seconds


def has_only_dates(stamps: Stamps) -> bool:
    return any(stamps) and all(each.seconds is None for each in stamps if each)


def has_only_clock_times(stamps: Stamps) -> bool:
    return any(stamps) and not any(each.date for each in stamps if each)


def on_their_dates(clock_times: Stamps, dates: Stamps) -> Stamps:
    return [
        each and each._replace(date=day.date if day else "", form="of the day" if day else each.form)
        for each, day in zip(clock_times, dates, strict=True)
    ]
