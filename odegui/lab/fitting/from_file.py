"""Fit a model to a table in a file of its own, as scripts ask for it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from odegui.files.table.reading import table_file, table_in
from odegui.lab.data.agreement import in_use
from odegui.lab.data.matching import match
from odegui.lab.data.options import DataOptions
from odegui.lab.fitting.least_squares import Fit, fit
from odegui.lab.setup import Setup
from odegui.model.format.schema import DataTable
from odegui.model.reading.reader import with_data
from odegui.problem import Problem, tr


def listed_names(text: str) -> list[str]:
    """A comma inside brackets belongs to a member's name."""
    return [part.strip() for part in re.split(r"[,，](?![^[]*])", text) if part.strip()]


def fit_file(
    setup: Setup,
    path: Path,
    free: Sequence[str],
    columns: Mapping[str, str | int],
    time: str | int | None,
    shift: bool,
    t_end: float | None,
) -> Fit:
    """The run lasts until the table's last time, or until `t_end` if that is earlier."""
    data, t_start = DataTable("", match=dict(columns), time=time), setup.model.t_start
    with table_file(path) as decoded:
        matched = match(setup.model, table_in(decoded.text), data)
        options = DataOptions(t_start - matched.span[0] if shift else 0.0)
        if not (last := matched.span[1] + options.shift) > t_start:
            raise Problem(tr("The table has no time after the start at {t:g}.", t=t_start))
    setup = replace(setup, model=with_data(setup.model, data, decoded.text), data=options)
    found = fit(setup.with_t_end(last if t_end is None else min(last, t_end)), free)
    used = sum(len(each.t) for each in in_use(matched, options, t_start, last))
    early = sum(len(each.t) for each in matched.compared) - used
    remarks = [tr("{count} points lie before the start, and are left out.", count=early)] if early else []
    return replace(found, warnings=[*setup.model.warnings, *matched.warnings, *remarks, *found.warnings])
