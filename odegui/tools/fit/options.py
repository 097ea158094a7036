"""The options of `odegui fit`."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from odegui.options.declaring import option
from odegui.options.kinds import ByName, FileName, ListOf, Numeric, OnOrOff, Shaped, Words
from odegui.tools.options import ToolOptions

_COLUMN = Shaped(str | int)


@dataclass(frozen=True)
class FitOptions(ToolOptions):
    table: Path = option(Path(), FileName(), flag="TABLE", help="the measurements, as CSV, other text or a workbook")
    free: tuple[str, ...] = option(
        (),
        ListOf(Words(), adds_up=True),
        flag="--free a,b,x(0)",
        help="which values to fit",
        is_required=True,
    )
    match: Mapping[str, str | int] = option(
        {},
        ByName(_COLUMN, has_each_once=True),
        flag="--match x=COLUMN ...",
        help="by its header or its number",
        is_required=True,
    )
    time: str | int | None = option(
        None, _COLUMN, flag="--time COLUMN", help="the column of times (found by its name, unit, dates or clock times)"
    )
    sheet: str | None = option(None, Words(), flag="--sheet NAME", help="of a workbook (the only one with the columns)")
    shift: bool = option(False, OnOrOff(), flag="--shift", help="make the table's first time the start")
    t_end: float | None = option(None, Numeric())
    """The set-up's own option. Only if it is given can it end the run before the table does."""
