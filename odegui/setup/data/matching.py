"""Give a table's columns to a model's quantities."""

import math
import re
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from odegui.arrays import Array
from odegui.files.table.cells import refusal
from odegui.files.table.durations import seconds_in
from odegui.files.table.headings import is_same_unit, plain, plain_unit
from odegui.files.table.reading import second_table, table_in
from odegui.files.table.table import Column, Table
from odegui.files.table.times import TimeInDoubt, counts_rows, is_a_time, time_by_position, time_of, unpacked
from odegui.model.format.schema import DataTable
from odegui.model.language.tokens import plain_name
from odegui.model.model import Model
from odegui.model.quantities import default_symbol
from odegui.options.names import quantity_named
from odegui.problem import Problem, joined, tr

_USUAL_FACTORS = {("°", "rad"): "pi/180", ("cm", "m"): "0.01", ("mm", "m"): "0.001"}
_MOST_NOTES = 1000
BY_POSITION = 0
"""As the `time` of a table: the nearest column to the left that is called a time, or else the first."""


@dataclass(frozen=True, eq=False)
class Series:
    """The measured values of one quantity, in the order of their times, and in the unit of the equations."""

    name: str
    t: Array
    values: Array


@dataclass(frozen=True, eq=False)
class Matched:
    compared: list[Series]
    driving: list[Series]
    """Those that are matched to inputs."""
    warnings: list[str]

    @property
    def span(self) -> tuple[float, float]:
        """The first and the last time of the table."""
        every = [*self.compared, *self.driving]
        return min(each.t.item(0) for each in every), max(each.t.item(-1) for each in every)


def _numbers(column: Column) -> Array:
    if column.fault:
        raise column.fault
    return column.numbers


def _usual_factor(theirs: str, own: str) -> str | None:
    if (size := seconds_in(theirs)) and (own_size := seconds_in(own)):
        return f"{size / own_size:.10g}" if size > own_size or size < 1 == own_size else f"1/{own_size / size:.10g}"
    return _USUAL_FACTORS.get((theirs, own))


def _factor(column: Column, name: str, model: Model, data: DataTable, warnings: list[str]) -> float:
    """From the column's numbers to the equations' own. Only degrees are converted without being asked."""
    scales = {plain_name(key): scale for key, scale in data.scale.items()}
    if column.kind == "clock":
        unit = model.quantities[name].unit if name in model.quantities else model.file.time_unit
        if unit and not seconds_in(plain(unit)) and name not in scales:
            warnings.append(tr("“{column}” is counted in seconds, not in {own}.", column=column.title, own=unit))
        return scales.get(name, 1.0) / (seconds_in(plain(unit)) or 1.0)
    if name in scales:
        return scales[name]
    quantity, heading = model.quantities.get(name), column.heading
    own = quantity.unit if quantity else model.file.time_unit
    written = heading.unit_beside(plain_unit(own)) if quantity else heading.unit_as_a_time
    theirs = plain_unit(heading.unit if written == name else written)
    if quantity and quantity.degrees and theirs == plain_unit(quantity.shown_unit):
        return math.pi / 180
    own = own or ("rad" if theirs == "°" else "")
    if theirs and own and not is_same_unit(theirs, own):
        facts = {"column": column.title, "theirs": written, "own": own}
        facts["name"] = quantity.symbol if quantity else name
        warnings.append(tr("“{column}” is in {theirs}, but {name} is in {own}. The unit is not converted.", **facts))
        (above, _, below), (own_above, _, own_below) = theirs.partition("/"), plain_unit(own).partition("/")
        if below == own_below and (factor := _usual_factor(above, own_above)):
            warnings[-1] = joined(warnings[-1], tr("Multiply it by {factor}.", factor=factor))
    return 1.0


def time_for(table: Table, column: Column, measured: list[Column], key: str | int | None) -> Column:
    """`key` is what has been said about the time."""
    if key is None:
        return time_of(table, column, measured)
    return time_by_position(table, column) if key == BY_POSITION else table.column(key)


def _remarks_on_time(table: Table, time: Column) -> list[str]:
    """For a time that was not chosen by its name or its cells."""
    if time.heading.is_a_time or time.kind == "clock":
        return []
    if named := [each for each in table.columns if each.heading.is_a_time and each.has_numbers]:
        facts = {"taken": time.title, "named": named[0].title}
        return [tr("“{taken}” is taken as the time. If that is “{named}”, say so.", **facts)]
    if counts_rows(time) and not is_a_time(time):
        return [tr("“{column}” counts in ones, and is taken as the time.", column=time.title)]
    return []


def _series(table: Table, name: str, model: Model, data: DataTable, key: str | int, warnings: list[str]) -> Series:
    column = table.column(key)
    time = time_for(table, column, [table.column(each) for each in data.match.values()], data.time)
    if time is column:
        raise TimeInDoubt(tr("“{column}” cannot be its own time.", column=column.title))
    time = time if data.time == BY_POSITION else unpacked(time)
    warnings += filter(None, [time.remark, column.remark])
    if not data.time:
        warnings += _remarks_on_time(table, time)
    with np.errstate(over="ignore", invalid="ignore"):
        t = _numbers(time) * _factor(time, "t", model, data, warnings)
        values = _numbers(column) * _factor(column, name, model, data, warnings)
    is_whole = np.isfinite(t) & np.isfinite(values)
    t, values = t[is_whole], values[is_whole]
    if len(t) < (2 if name in model.inputs else 1):
        raise Problem(tr("“{column}” has too few numbers beside a time.", column=column.title))
    if name in model.inputs and (stalled := table.rows[is_whole][1:][np.diff(t) <= 0].tolist()):
        raise refusal(stalled[0], tr("The time must be later than in the row before."))
    rows, goes_back = table.rows[is_whole], np.flatnonzero(np.diff(t) < 0)
    for row, _ in table.skipped[:_MOST_NOTES]:
        if rows.searchsorted(row) - 1 in goes_back:
            raise second_table(row)
    if len(goes_back):
        warnings.append(tr("The time goes back in row {row}. The rows are sorted.", row=rows[goes_back[0] + 1]))
    order = t.argsort(kind="stable")
    return Series(name, t[order], values[order])


def match(model: Model, table: Table, data: DataTable) -> Matched:
    if not data.match:
        raise Problem(tr("Say which quantity a column measures."))
    series, warnings = [], list[str]()
    for key, column in data.match.items():
        name = quantity_named(model, key)
        if model.path and name in model.inputs:
            raise Problem(tr("A column cannot drive an input of a model with a [path]."))
        series.append(_series(table, name, model, data, column, warnings))
    driving = [each for each in series if each.name in model.inputs]
    return Matched([each for each in series if each not in driving], driving, list(dict.fromkeys(warnings)))


@lru_cache(maxsize=4)
def matched_in(model: Model) -> Matched | None:
    """The model's own table. A match to a name that an edit has taken away is passed over until that is back."""
    if (data := model.file.data) is None:
        return None
    kept = {key: column for key, column in data.match.items() if plain_name(key) in model.outputs}
    try:
        table = table_in(model.source.table)
        return match(model, table, DataTable("", match=kept, time=data.time, scale=data.scale)) if kept else None
    except Problem as problem:
        advice = tr("Name its column under [data], as in time = 1.") if isinstance(problem, TimeInDoubt) else ""
        raise Problem(joined(problem.message, advice), model.source.place("data")) from None


def _spellings(model: Model, name: str) -> set[str]:
    """With what trackers call a velocity or an acceleration."""
    quantity, base = model.quantities[name], name.rstrip("'")
    letter = {1: "v", 2: "a"}.get(len(name) - len(base))
    rates = [f"{letter}{base}", f"{letter}_{base}", f"{letter}_{{{base}}}"] if letter else []
    return {plain(each) for each in (name, quantity.symbol, default_symbol(name), quantity.label, *rates) if each}


def guessed_match(model: Model, table: Table) -> dict[str, Column]:
    """By the names. If none agrees, the first column after the time is taken for the first state."""
    parts = {number for each in table.columns for number in each.stands_for}
    usable = [each for each in table.columns if each.has_numbers and not each.fault and each.number not in parts]
    measured = [each for each in usable if not is_a_time(each) and not each.heading.is_a_counter]
    unnamed = measured if any(map(is_a_time, table.columns)) else [each for each in measured if each is not usable[0]]
    found: dict[str, Column] = {}
    for column in measured:
        names = [plain(each) for each in (column.heading.name, *column.heading.others)]
        words = {*names, *(word for each in names for word in re.split("[ :]+", each) if len(word) > 2)}
        for spell in (str, str.casefold):
            fitting = [x for x in model.outputs if {*map(spell, words)} & {*map(spell, _spellings(model, x))}]
            if fitting and column not in found.values():
                found.setdefault(fitting[0], column)
    return found or dict(zip(model.states[:1], unnamed, strict=False))
