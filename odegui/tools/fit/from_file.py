"""Fit a model to a table in a file of its own, as scripts ask for it."""

from dataclasses import replace

from odegui.files.table.opening import TableFile, table_file
from odegui.files.table.reading import no_table, table_in
from odegui.files.table.table import Table
from odegui.files.table.times import TimeInDoubt
from odegui.files.text import guess_warning
from odegui.model.format.schema import DataTable
from odegui.model.reading.reader import with_data
from odegui.problem import Problem, joined, tr
from odegui.setup.data.agreement import in_use
from odegui.setup.data.matching import match
from odegui.setup.data.options import DataOptions
from odegui.setup.setup import Setup
from odegui.tools.fit.least_squares import Fit, fit
from odegui.tools.fit.options import FitOptions


def _may_have(sheet: Table | Problem, data: DataTable) -> bool:
    return isinstance(sheet, Problem) or all(map(sheet.has, data.match.values()))


def _text_of_sheet(file: TableFile, sheet: str | None, data: DataTable) -> str:
    """Unless one is named, the only sheet that has the columns."""
    if sheet is not None and "" in file.texts:
        raise Problem(tr("Only a workbook has sheets."))
    if sheet is not None and sheet not in file.texts:
        raise Problem(tr("There is no sheet “{name}”. There are: {names}.", name=sheet, names=", ".join(file.texts)))
    names = list(file.texts) if sheet is None else [sheet]
    if len(names) > 1:
        sheets = file.sheets()
        names = [name for name, each in sheets.items() if _may_have(each, data)] or list(sheets)
    if not names:
        raise no_table()
    if len(names) > 1:
        raise Problem(tr("Several sheets hold a table: {names}. Name one with --sheet.", names=", ".join(names)))
    return file.texts[names[0]]


def fit_file(setup: Setup, asked: FitOptions) -> Fit:
    """The run lasts until the table's last time, or until `t_end` if that is earlier."""
    data, t_start = DataTable("", match=dict(asked.match), time=asked.time), setup.model.t_start
    with table_file(asked.table) as file:
        text = _text_of_sheet(file, asked.sheet, data)
        try:
            matched = match(setup.model, table_in(text), data)
        except TimeInDoubt as doubt:
            raise Problem(joined(doubt.message, tr("Name its column with --time."))) from None
        options = DataOptions(t_start - matched.span[0] if asked.shift else 0.0)
        if not (last := matched.span[1] + options.shift) > t_start:
            raise Problem(tr("The table has no time after the start at {t:g}.", t=t_start))
    setup = replace(setup, model=with_data(setup.model, data, text), data=options)
    found = fit(setup.with_t_end(last if asked.t_end is None else min(last, asked.t_end)), asked.free)
    used = sum(len(each.t) for each in in_use(matched, options, t_start, last))
    early = sum(len(each.t) for each in matched.compared) - used
    remarks = [tr("{count} points lie before the start, and are left out.", count=early)] if early else []
    remarks += [guess_warning(file.guess)] if file.guess else []
    return replace(found, warnings=[*setup.model.warnings, *matched.warnings, *remarks, *found.warnings])
