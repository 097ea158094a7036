"""What it takes to put a table into a model's file."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from odegui.files.table.opening import readable, table_file
from odegui.files.table.reading import parse_table, table_in
from odegui.files.table.table import Table
from odegui.files.text import guess_warning
from odegui.model.format.schema import DataTable
from odegui.model.model import Model
from odegui.numbers import round_step
from odegui.problem import Problem
from odegui.progress import Report
from odegui.setup.data.matching import BY_POSITION, Matched


@dataclass(frozen=True)
class Candidate:
    table: Table
    text: str
    """As a model's file holds it."""
    title: str = ""
    warning: str = ""


Candidates = dict[str, Candidate | Problem]
"""By the names of their sheets: each table, or why it cannot be read."""


def candidates(source: Path | str, report: Report) -> Candidates:
    """From a file, or from a text that was pasted."""
    if isinstance(source, str):
        return {"": Candidate(table := parse_table(source, report), table.as_text())}
    with table_file(source) as file:
        sheets = file.sheets(report)
        if len(sheets) == 1:
            sheets = {source.stem: readable(*sheets.values())}
    warning = guess_warning(file.guess) if file.guess else ""
    return {
        name: it
        if isinstance(it, Problem)
        else Candidate(it, it.as_text(), name if 3 < len(name) < 25 else "", warning)
        for name, it in sheets.items()
    }


def own_candidates(model: Model) -> Candidates:
    text, title = model.source.table, model.source.written["data"].get("title", "")
    return {"": Candidate(table_in(text), text, title)}


def keys_of(data: DataTable) -> dict[str, Any]:
    """Those that say something."""
    return {
        key: value for key, value in msgspec.to_builtins(data).items() if value or (key, value) == ("time", BY_POSITION)
    }


def starts_late(model: Model, matched: Matched) -> bool:
    """Whether the table's clock is so far from the model's that its first time should be taken as the start."""
    first, last = matched.span
    return abs(first - model.t_start) > (last - first) / 2


def end_time_for(model: Model, matched: Matched, shift: float, t_end: float) -> float | None:
    """An end time that shows the whole table. None if the present one does that well."""
    span = matched.span[1] + shift - model.t_start
    if model.path or span <= 0 or span <= t_end - model.t_start <= 1.5 * span:
        return None
    step = round_step(span / 50)
    return float(f"{model.t_start - step * (-span // step):.12g}")
