"""Join a time of the day to the columns that tell its day, and its half of the day."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from odegui.arrays import Array
from odegui.files.table.calendar import hours_of_the_day, is_the_hour
from odegui.files.table.clocks import Stamps, from_zero, is_in_order, times_of_the_day
from odegui.files.table.day_words import DayWord, Kind
from odegui.files.table.durations import DAY, HOUR, seconds_in
from odegui.files.table.headings import Heading, plain
from odegui.files.table.stamps import Stamp
from odegui.files.table.table import Column, listed
from odegui.files.table.times import TimeInDoubt
from odegui.problem import tr

Words = Mapping[int, Mapping[int, DayWord]]
"""By the index of the column, and then by the row."""

_DAY_HEADING = re.compile(
    r"(?:(?!per )[a-z]+[ _]?)?(?:day|tag)(?:[ _]?(?:no\.?|nr\.?|num|number|#|of.*))?|days|tage|doy|dow|jour|d[ií]a"
    r"|(?:経過)?日[目数]?"
)
_WEEK = 7


@dataclass(frozen=True, eq=False)
class _Part:
    """Of a time, and the numbers of the columns that hold it."""

    sources: tuple[int, ...]
    numbers: Array
    are_weekdays: bool = False


def _filled(numbers: Array) -> Array:
    """What is written only where it changes holds for the rows below."""
    filled: Array = numbers[np.maximum.accumulate(np.where(np.isfinite(numbers), np.arange(len(numbers)), 0))]
    return filled


def _in_words(words: Words, rows: Array, kind: Kind) -> Iterator[_Part]:
    for index, own in words.items():
        if 2 * sum(each.kind == kind for each in own.values()) > len(own):
            found = [own.get(row) for row in rows.tolist()]
            numbers = _filled(np.array([each.number if each else np.nan for each in found], dtype=float))
            numbers[[bool(each and each.kind != kind) for each in found]] = np.nan
            yield _Part((index + 1,), numbers, kind == "weekday")


def _distance(part: _Part, number: int) -> int:
    return min(abs(each - number) for each in part.sources)


def _halves_for(number: int, words: Words, rows: Array) -> Array | None:
    """Of two that are as near, the one behind the column, where AM and PM are written."""
    halves = list(_in_words(words, rows, "half"))[::-1]
    return min(halves, key=lambda each: _distance(each, number)).numbers if halves else None


def _in_its_half(seconds: Array, halves: Array) -> Array:
    return np.where(seconds < 13 * HOUR, seconds % (DAY / 2) + halves * DAY / 2, seconds)


def stamps_in_halves(stamps: Stamps, number: int, words: Words, rows: Array) -> Stamps:
    """With the AM and PM of another column. A time whose half is not told is left out."""
    if (halves := _halves_for(number, words, rows)) is None:
        return stamps
    given = np.array([np.nan if it is None or it.seconds is None else it.seconds for it in stamps])

    def placed(stamp: Stamp | None, seconds: float) -> Stamp | None:
        if stamp is None or stamp.seconds is None or (stamp.form == "of the day" and not stamp.date):
            return stamp
        return None if np.isnan(seconds) else stamp._replace(seconds=seconds, form="of the day")

    return list(map(placed, stamps, _in_its_half(given, halves).tolist()))


def hours_in_halves(column: Column, words: Words, rows: Array) -> Column:
    """The same, for hours that are plain numbers."""
    is_a_clock = is_the_hour(column) or (column.heading.is_a_time and not column.heading.unit)
    if not is_a_clock or (halves := _halves_for(column.number, words, rows)) is None:
        return column
    if (column.numbers < 1).any() or (column.numbers >= 13).any():
        return column
    return replace(column, numbers=_in_its_half(column.numbers * HOUR, halves) / HOUR)


def _days(columns: list[Column], made: list[Column], words: Words, rows: Array) -> Iterator[_Part]:
    """Those of dates come first, since they say the most."""
    for each in made:
        if each.has_numbers and not (np.nan_to_num(each.numbers) % DAY).any():
            yield _Part(each.stands_for, _filled(each.numbers) / DAY)
    taken = {number for each in made for number in each.stands_for}
    for each in (it for it in columns if it.has_numbers and it.number not in taken):
        heading, are_whole = each.heading, not (np.nan_to_num(each.numbers) % 1).any()
        if each.kind == "clock":
            if each.written and not any(":" in cell or "時" in cell for cell in each.written):
                yield _Part((each.number,), _filled(each.numbers) / DAY)
        elif _DAY_HEADING.fullmatch(plain(heading.name).casefold()) or (
            are_whole and (heading.is_a_date or seconds_in(plain(heading.unit).removesuffix("目")) == DAY)
        ):
            yield _Part((each.number,), _filled(each.numbers))
    yield from _in_words(words, rows, "numbered day")
    yield from _in_words(words, rows, "weekday")


def _changing(parts: Iterable[_Part]) -> list[_Part]:
    return [each for each in parts if np.nanmin(each.numbers) < np.nanmax(each.numbers)]


def _by_weekdays(weekdays: Array, clock: Array) -> list[Array]:
    """Rows run forwards, unless backwards the days follow each other far more closely."""
    steps = np.diff(weekdays, prepend=weekdays[0])
    ahead, back = (sign * np.cumsum(sign * steps % _WEEK) * DAY + clock for sign in (1, -1))
    ways = [ahead] if (np.diff(ahead) >= 0).all() else []
    is_likely = not ways or 2 * np.ptp(back) < np.ptp(ahead)
    return [*ways, back] if is_likely and (np.diff(back) <= 0).all() else ways


def _joined(day: _Part, clock: _Part) -> Array | None:
    """None unless the two give one orderly time, as they do not where days of the month start again."""
    is_known = np.isfinite(clock.numbers)
    days, seconds = day.numbers[is_known], clock.numbers[is_known]
    if (days % 1).any():
        return None
    ways = _by_weekdays(days, seconds) if day.are_weekdays else [days * DAY + seconds]
    if len(ways) != 1 or not is_in_order(ways[0]):
        return None
    joined = clock.numbers.copy()
    joined[is_known] = from_zero(ways[0]).round(6)
    return joined


def _weeks(columns: list[Column]) -> list[_Part]:
    """In days."""
    named = [it for it in columns if it.has_numbers and seconds_in(plain(it.heading.name)) == _WEEK * DAY]
    return [_Part((each.number,), _WEEK * _filled(each.numbers)) for each in named]


def _goes_with(weeks: _Part, seconds: Array) -> bool:
    """Weekdays, and days that start again each week, may hide whole weeks."""
    lags = seconds / DAY - weeks.numbers
    return not np.isfinite(lags).any() or bool(np.nanmax(lags) - np.nanmin(lags) < _WEEK)


def _is_too_short_for(day: _Part, time: Column) -> bool:
    """Whether a time in plain numbers cannot span the days beside it, and may be a clock's, as 9.5 or 0930."""
    is_known = np.isfinite(time.numbers + day.numbers)
    times, steps = time.numbers[is_known], np.diff(day.numbers[is_known])
    if not steps.any():
        return False
    if size := seconds_in(plain(time.heading.unit)):
        return bool(np.ptp(times) * size < (np.count_nonzero(steps) - 1) * DAY)
    are_digits = ((times >= 100) & (times <= 2400) & (times % 100 < 60)).all()
    return bool(are_digits or times.max() <= DAY / HOUR) and not np.allclose(np.diff(times), steps)


def _column_of(day: _Part, clock: _Part, seconds: Array | None, columns: list[Column]) -> Column:
    sources = [columns[number - 1] for number in sorted({*day.sources, *clock.sources})]
    heading = Heading(" + ".join(each.title for each in sources))
    column = Column(0, heading, clock.numbers * np.nan, kind="clock", stands_for=tuple(it.number for it in sources))
    is_readable = not any(each.fault and each.has_numbers for each in sources)
    if is_readable and seconds is not None and all(_goes_with(each, seconds) for each in _weeks(columns)):
        return replace(column, numbers=seconds)
    message = tr("It is not clear how these columns make one time: {names}.", names=listed(sources))
    return replace(column, fault=TimeInDoubt(message))


def _doubtful(columns: list[Column], made: list[Column], days: list[_Part]) -> Iterator[Column]:
    taken = {number for each in made for number in each.stands_for}
    for time in (it for it in columns if it.kind != "clock" and it.heading.is_a_time and it.number not in taken):
        for day in days:
            if _distance(day, time.number) == 1 and _is_too_short_for(day, time):
                yield _column_of(day, _Part((time.number,), time.numbers), None, columns)


def with_days(
    columns: list[Column], made: list[Column], stamps: Mapping[int, Stamps], words: Words, rows: Array
) -> tuple[list[Column], list[Column]]:
    """The file's columns, and the made ones, in which a joined time takes the place of those of its parts."""
    days = _changing(_days(columns, made, words, rows)) or _changing(_weeks(columns))
    clocks = [
        (_Part((index + 1,), seconds), days)
        for index, own in stamps.items()
        if days and not any(it and it.date for it in own)
        if (seconds := times_of_the_day(own, columns[index].title)) is not None
    ]
    for sources, seconds in hours_of_the_day(columns):  # Hours may be a quantity, so only a neighbour is their day.
        hours = _Part(sources, seconds)
        clocks.append((hours, [it for it in days if min(_distance(it, number) for number in sources) == 1]))
    columns = list(columns)
    for clock, near in (each for each in clocks if each[1] and np.isfinite(each[0].numbers).any()):
        number = clock.sources[0]
        day = min(near, key=lambda each: (each.are_weekdays, _distance(each, number)))
        joined = _column_of(day, clock, _joined(day, clock), columns)
        made = [*(each for each in made if not {*each.stands_for} <= {*joined.stands_for}), joined]
        if (own := columns[number - 1]).kind == "clock" and own.heading.is_named_after_time and not joined.fault:
            columns[number - 1] = replace(own, numbers=joined.numbers, remark="", fault=None)
    return columns, [*made, *_doubtful(columns, made, days)]
