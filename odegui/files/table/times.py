"""Which column is the time."""

from collections.abc import Collection
from dataclasses import replace
from datetime import datetime

import numpy as np

from odegui.arrays import Array
from odegui.files.table.durations import seconds_in
from odegui.files.table.table import Column, Table, listed
from odegui.problem import Problem, tr

_PACKED = {8: "%Y%m%d", 12: "%Y%m%d%H%M", 14: "%Y%m%d%H%M%S"}
"""By the number of digits."""
_YEARS = range(1900, 2101)
_OUT_OF_ORDER = 0.1
"""The share of a time's steps that may go the wrong way, as where rows were added later."""
_ROUNDING = 0.01
"""The share of their span by which two columns for one time may differ."""


class TimeInDoubt(Problem):
    """Whoever has asked for the time adds how it can be named."""


def _steps(column: Column) -> Array:
    return np.diff(column.numbers[np.isfinite(column.numbers)])


def _stands_still(column: Column) -> bool:
    return len(steps := _steps(column)) > 0 and not steps.any()


def _runs_on(column: Column) -> bool:
    """Whether its numbers go one way."""
    rises, falls = np.count_nonzero((steps := _steps(column)) > 0), np.count_nonzero(steps < 0)
    return bool(min(rises, falls) <= _OUT_OF_ORDER * (rises + falls) and rises + falls > 0)


def _rises(column: Column) -> bool:
    return _runs_on(column) and bool(_steps(column).sum() > 0)


def counts_rows(column: Column) -> bool:
    steps = _steps(column)
    return len(steps) > 1 and bool((steps == 1).all()) and bool(np.nanmin(column.numbers) % 1 == 0)


def is_a_time(column: Column) -> bool:
    """By its cells, its name or its unit. A period has a unit of time too, but does not rise."""
    heading = column.heading
    if column.kind == "clock" or heading.is_named_after_time:
        return not _stands_still(column) and (column.has_numbers or column.fault is not None or column.kind == "clock")
    return heading.has_a_unit_of_time and _rises(column)


def _made_from(table: Table, column: Column) -> Column:
    """The time of which the column is a part, if it is one."""
    made = [each for each in table.columns if column.number in each.stands_for]
    if len(made) > 1:
        facts = {"column": column.title, "names": listed(made)}
        raise TimeInDoubt(tr("“{column}” can be read in several ways: {names}.", **facts))
    return made[0] if made else column


def _in_doubt(columns: list[Column]) -> TimeInDoubt:
    return TimeInDoubt(tr("It is not clear which column is the time. It could be: {names}.", names=listed(columns)))


def _agree(one: Column, other: Column) -> bool:
    """Whether they are one time, from any start. A column that names no unit may have that of the other."""
    both = np.array([one.numbers, other.numbers])
    both = both[:, np.isfinite(both).all(axis=0)]
    sizes = [1.0 if it.kind == "clock" else seconds_in(it.heading.unit or it.heading.name) for it in (one, other)]
    elapsed = (both - both[:, :1]) * (np.array(sizes)[:, None] if all(sizes) else 1)
    return bool(elapsed.size and np.abs(elapsed[0] - elapsed[1]).max() <= _ROUNDING * np.abs(elapsed).max())


def _nearest(table: Table, left: list[Column]) -> Column:
    """One that is called a time is not passed over for its next neighbour, such as a date, unless the two agree."""
    nearest = _made_from(table, left[-1])
    named = next((each for each in reversed(left) if each.heading.is_a_time and each.has_numbers), left[-1])
    between = [each for each in table.columns[named.number : left[-1].number] if each.has_numbers and each not in left]
    if _made_from(table, named) is nearest or _agree(named, nearest):
        return nearest
    its_steps, named_steps = _steps(nearest), _steps(named)
    if len(its_steps) == len(named_steps) and np.count_nonzero(its_steps) < np.count_nonzero(named_steps):
        return named  # The other only tells the day or the hour.
    if not between:
        raise _in_doubt([named, nearest])
    return nearest


def _among_times(table: Table, column: Column, times: list[Column]) -> Column:
    """The nearest to the left, and else the only one."""
    left = [each for each in times if each.number < column.number]
    taken = [_nearest(table, left)] if left else list(dict.fromkeys(_made_from(table, each) for each in times))
    if any(not np.array_equal(each.numbers, taken[0].numbers, equal_nan=True) for each in taken):
        raise _in_doubt(taken)
    if taken[0].has_numbers and not _runs_on(taken[0]) and (others := list(filter(_runs_on, times))):
        raise _in_doubt([taken[0], *others])
    return taken[0]


def _is_unread(column: Column) -> bool:
    """Whether it has digits but no numbers, as a date in an unknown form has."""
    return not column.has_numbers and any(map(str.isdigit, column.first_gap[1] if column.first_gap else ""))


def _first_column(table: Table, column: Column, measured: Collection[Column]) -> Column:
    """It serves only where no other could be meant."""
    usable = [each for each in table.columns if each.has_numbers and not _stands_still(each)]
    spare = [each for each in usable if each is not column and each not in measured]
    if not spare and (named := time_by_position(table, column)).heading.is_a_time:
        return named  # All points were taken at one time.
    if not spare:
        raise TimeInDoubt(tr("The table has no column for the time of “{column}”.", column=column.title))
    first, heading = spare[0], spare[0].heading
    rivals = [each for each in spare[1:] if not _runs_on(first) or _rises(each)]
    if not rivals and (heading.is_a_counter or (table.layout.headings and counts_rows(first))):
        raise TimeInDoubt(tr("“{column}” seems only to count the rows, and no column is a time.", column=first.title))
    is_behind = any(each.has_numbers or _is_unread(each) for each in table.columns[: first.number - 1])
    is_no_time = heading.has_another_unit or (first.kind == "with units" and not heading.has_a_unit_of_time)
    if rivals or is_behind or is_no_time:
        raise _in_doubt([first, *rivals])
    return first


def time_of(table: Table, column: Column, measured: Collection[Column] = ()) -> Column:
    """`measured` are the other columns that hold quantities. If the time is in doubt, it is not guessed."""
    if column.heading.is_a_time and not any(is_a_time(each) for each in table.columns if each is not column):
        return column
    table = replace(table, columns=[each for each in table.columns if column.number not in each.stands_for])
    spare = [each for each in table.columns if each is not column and not each.stands_for]
    made = {number for each in table.columns if not _stands_still(each) for number in each.stands_for}
    free = [each for each in spare if each not in measured or each.heading.is_a_time]
    times = [each for each in free if each.number in made or is_a_time(each)]
    return _among_times(table, column, times) if times else _first_column(table, column, measured)


def unpacked(time: Column) -> Column:
    """A time that is written as 202312312310 holds dates, though they look like numbers."""
    known = time.numbers[np.isfinite(time.numbers)]
    if time.kind != "numbers" or not len(known) or (known % 1).any():
        return time
    form = _PACKED.get(len(f"{known[0]:.0f}"))
    try:
        dates = [datetime.strptime(f"{each:.0f}", form) for each in known] if form else []
    except ValueError:
        return time
    if not dates or not all(each.year in _YEARS for each in dates):
        return time
    numbers = time.numbers.copy()
    numbers[np.isfinite(numbers)] = [(each - min(dates[0], dates[-1])).total_seconds() for each in dates]
    remark = tr("“{column}” is read as dates, written without marks.", column=time.title)
    return replace(time, numbers=numbers, kind="clock", remark=remark)


def time_by_position(table: Table, column: Column) -> Column:
    """The nearest column to its left that is called a time, or else the first, unless it is that itself."""
    numbered = [each for each in table.columns if each.has_numbers and each.kind == "numbers"]
    named = [each for each in numbered if each.heading.is_a_time]
    left = [each for each in named if each.number < column.number]
    return next(iter([*left[-1:], *(named if numbered[:1] == [column] else []), *numbered]), column)
