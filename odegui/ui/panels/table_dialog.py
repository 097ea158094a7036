"""The preview of a table of measurements, in which its columns are matched to the model's quantities."""

import math
from dataclasses import replace
from functools import partial
from pathlib import Path

import msgspec
from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from odegui.editing.steps_and_table import keep_earlier_steps, remove_table
from odegui.files.table.table import Column, Table
from odegui.files.table.times import TimeInDoubt, is_a_time
from odegui.model.format.schema import DataTable
from odegui.model.language.tokens import plain_name
from odegui.model.quantities import read_number
from odegui.numbers import short, with_unit
from odegui.problem import NOWHERE, Problem, joined, tr
from odegui.setup.data import attaching
from odegui.setup.data.attaching import Candidate, Candidates
from odegui.setup.data.matching import BY_POSITION, Matched, guessed_match, match, time_for
from odegui.ui.state.open_model import OpenModel
from odegui.ui.state.tasks import Task, discard
from odegui.ui.widgets.controls import (
    Choice,
    OneLineLabel,
    across,
    boxed,
    check_box,
    down,
    label,
    scrolling,
    set_role,
    tip,
)
from odegui.ui.widgets.dialogs import BareDialog, push_button
from odegui.ui.widgets.table_view import TableView
from odegui.ui.widgets.theme import look

_UNUSED, _TIME = "", "t"
_MOST_MATCHED, _MOST_GRAPHS, _MOST_NAMED_ROWS = 60, 4, 5


def _how_it_was_read(table: Table) -> str:
    has_a_clock = any(each.kind == "clock" and each.has_numbers for each in table.columns)
    skipped = [str(row) for row, _ in table.skipped[:_MOST_NAMED_ROWS]]
    skipped += ["…"] if len(table.skipped) > _MOST_NAMED_ROWS else []
    return joined(
        tr("{count:,} rows of numbers from row {row} on.", count=len(table.rows), row=table.rows[0]),
        tr("Commas are the decimal mark.") if table.has_decimal_commas else "",
        tr("Its times are counted in the model's unit of time, or else in seconds.") if has_a_clock else "",
        tr("Rows that are no measurements: {rows}.", rows=", ".join(skipped)) if skipped else "",
        "" if table.layout.headings else tr("It has no header."),
    )


def _cell(column: Column, row: int) -> str:
    if column.written:
        return column.written[row]
    number = column.numbers.item(row)
    return "" if math.isnan(number) else short(number, 10) + (" s" if column.kind == "clock" else "")


def _times_of(table: Table, measured: list[Column], key: str | int | None = None) -> set[Column]:
    """Empty if one of them is in doubt."""
    try:
        return {time_for(table, each, measured, key) for each in measured}
    except TimeInDoubt:
        return set()


class TableDialog(BareDialog):
    def __init__(self, parent: QWidget, model: OpenModel, source: Path | str | None) -> None:
        """Without a `source` it shows the table that the model has."""
        super().__init__(parent, tr("Measurements"))
        assert model.document is not None
        self._open_model, self._document, self._model = model, model.document, model.document.model
        self._own = self._model.file.data if source is None else None
        self._roles: dict[Column, str] = {}
        self.choices: dict[int, Choice] = {}
        self.factors: dict[int, QLineEdit] = {}
        """Both by the number of their column."""
        self.summary, self.note = label(tr("Reading the table…"), wrap=True), label(wrap=True)
        self._found: Candidate | None = None
        self.sheet = Choice(tr("Sheet"), {}, self._show_sheet)
        self._sheets = boxed(across(label(tr("Sheet")), self.sheet, grow=self.sheet))
        self.preview = TableView(tr("Measurements"))
        self.preview.be_read_only()
        self._grid = QGridLayout()
        self.shift = check_box(tr("The first row is the start of the run"))
        self.shift.clicked.connect(self._check)
        self.use = push_button(tr("Use the table"), self._use, is_default=True)
        self.remove = push_button(tr("Remove the table"), self._remove)
        buttons = across(self.remove, None, push_button(tr("Cancel"), self.reject), self.use)
        self._parts = self.preview, scrolling(down(self._grid, None)), self.shift
        self.setLayout(down(self._sheets, self.summary, *self._parts, self.note, buttons, margin=1))
        self.remove.setVisible(source is None)
        self.use.setEnabled(False)
        for part in (self._sheets, *self._parts):
            part.hide()
        self.resize(look.px(42), 0)
        self.reading: Task[Candidates] = Task(model.worker, self, urgent=True)
        self.reading.changed.connect(self._show_sheets)
        self.finished.connect(self.reading.cancel)
        if source is None:
            own = self._model
            self.reading.start(lambda _: attaching.own_candidates(own))
        else:
            self.reading.start(partial(attaching.candidates, source))

    def _show_sheets(self) -> None:
        if (sheets := self.reading.result) is None:
            self._refuse(str(self.reading.problem))
            return
        self.sheet.set_options({name: name for name in sheets})
        self._sheets.setVisible(len(sheets) > 1)
        self._show_sheet(min(sheets, key=lambda name: isinstance(sheets[name], Problem)))

    def _refuse(self, why: str) -> None:
        self.summary.setText(why)
        set_role(self.summary, "alert")
        self.use.setEnabled(False)
        for part in (*self._parts, self.note):
            part.hide()

    def _show_sheet(self, name: str) -> None:
        assert self.reading.result is not None
        self.sheet.show_value(name)
        if isinstance(found := self.reading.result[name], Problem):
            self._refuse(found.message)
            return
        self._found, table = found, found.table

        def cells(row: int) -> list[str]:
            return [str(table.rows[row]), *(_cell(each, row) for each in table.columns)]

        self.summary.setText(_how_it_was_read(table))
        set_role(self.summary, "")
        self.preview.fill([tr("Row"), *(each.title for each in table.columns)], len(table.rows), cells)
        self._roles = self._first_roles(table)
        usable = [each for each in table.columns if each.has_numbers or each in self._roles]
        self._list([each for place, each in enumerate(usable) if place < _MOST_MATCHED or each in self._roles])
        for part in self._parts:
            part.show()
        self.resize_in_ems(42, 36)
        self._suggest_shift(self._check())
        self.use.setFocus()

    def _suggest_shift(self, matched: Matched | None) -> None:
        is_late = bool(matched and attaching.starts_late(self._model, matched))
        self.shift.setChecked(bool(self._own.shift) if self._own else is_late)

    def _first_roles(self, table: Table) -> dict[Column, str]:
        if self._own:
            given = {plain_name(name): table.column(key) for name, key in self._own.match.items()}
            columns = {name: column for name, column in given.items() if name in self._model.outputs}
        else:
            columns = guessed_match(self._model, table)
        times = _times_of(table, [*columns.values()] or table.columns[-1:], self._own.time if self._own else None)
        return dict.fromkeys(times, _TIME) | {column: name for name, column in columns.items()}

    def _list(self, columns: list[Column]) -> None:
        model, scales = self._model, {plain_name(key): x for key, x in (self._own.scale if self._own else {}).items()}
        roles = {_UNUSED: tr("not used"), _TIME: with_unit(tr("the time"), model.file.time_unit)}
        for output in model.outputs:
            caption = with_unit(model.quantities[output].caption, model.quantities[output].unit)
            roles[output] = tr("drives {name}", name=caption) if output in model.inputs else caption
        while (item := self._grid.takeAt(0)) and (widget := item.widget()):
            discard(widget)
        self.choices, self.factors = {}, {}
        for place, title in enumerate((tr("Column"), tr("What it is"), tr("Multiply by"))):
            self._grid.addWidget(label(title, "heading"), 0, place)
            self._grid.setColumnStretch(place, (3, 3, 1)[place])
        for row, column in enumerate(columns, start=1):
            name, role = OneLineLabel(""), self._roles.get(column, _UNUSED)
            name.set_text(column.title)
            name.setToolTip(tip(column.title))
            self.choices[column.number] = choice = Choice(column.title, roles, partial(self._assign, column))
            choice.show_value(role)
            self.factors[column.number] = factor = QLineEdit(repr(scales[role]) if role in scales else "")
            factor.setPlaceholderText("1")
            factor.setAccessibleName(tr("Multiply by"))
            factor.textChanged.connect(self._check)
            for place, widget in enumerate((name, choice, factor)):
                self._grid.addWidget(widget, row, place)

    def _assign(self, column: Column, role: str) -> None:
        """A quantity has one column, so another that had it is let go. Runs side by side each have their own time."""
        for other in [each for each, own in self._roles.items() if own == role != _TIME and each is not column]:
            self._roles[other] = _UNUSED
            self.choices[other.number].show_value(_UNUSED)
        self._roles[column] = role
        if role not in (_TIME, _UNUSED) and self._found:
            self._follow_times(self._found.table)
        was_usable, matched = self.use.isEnabled(), self._check()
        if not was_usable:
            self._suggest_shift(matched)

    def _follow_times(self, table: Table) -> None:
        wanted = _times_of(table, [column for column, role in self._roles.items() if role not in (_TIME, _UNUSED)])
        if wanted and all(is_a_time(each) and self._roles.get(each, _UNUSED) in (_TIME, _UNUSED) for each in wanted):
            times = [each for each, role in self._roles.items() if role == _TIME and is_a_time(each)]
            if times:
                for column in {*times, *wanted}:
                    self._roles[column] = _TIME if column in wanted else _UNUSED
                    self.choices[column.number].show_value(self._roles[column])

    def _data(self, found: Candidate) -> DataTable:
        table, used = found.table, {column: role for column, role in self._roles.items() if role != _UNUSED}
        times = [column for column, role in used.items() if role == _TIME]
        measured = {role: column for column, role in used.items() if role != _TIME}
        keys: list[str | int | None] = [table.key_of(each) for each in times if len(times) == 1]
        if times:
            keys += [key for key in (None, BY_POSITION) if _times_of(table, [*measured.values()], key) == {*times}]
        if not keys:
            raise Problem(tr("Which column is the time? Choose “the time” beside one."))
        typed = {role: self.factors[column.number].text().strip() for column, role in used.items()}
        columns = {name: table.key_of(column) for name, column in measured.items()}
        factors = {role: read_number(text, NOWHERE) for role, text in typed.items() if text}
        return DataTable("", found.title, columns, keys[0], factors)

    def _check(self) -> Matched | None:
        """Say what is wrong or doubtful about the choices."""
        found, matched = self._found, None
        assert found is not None
        try:
            matched = match(self._model, found.table, self._data(found))
            self._say(joined(*matched.warnings, found.warning))
        except Problem as problem:
            self._say(problem.message)
        self.use.setEnabled(matched is not None)
        for column in found.table.columns:
            if column.number in self.factors:
                self.factors[column.number].setEnabled(self._roles.get(column, _UNUSED) != _UNUSED)
        return matched

    def _say(self, text: str) -> None:
        self.note.setText(text)
        set_role(self.note, "alert")
        self.note.setVisible(bool(text))

    def _use(self) -> None:
        found, matched, model, draft = self._found, self._check(), self._model, self._open_model.draft
        assert found is not None
        assert matched is not None
        shift = model.t_start - matched.span[0] if self.shift.isChecked() else 0.0
        try:
            draft.set_data(attaching.keys_of(msgspec.structs.replace(self._data(found), shift=shift)), found.text)
        except Problem as problem:
            self._say(problem.message)
            return
        t_end = attaching.end_time_for(model, matched, shift, self._document.setup.t_end)
        steps = self._document.now.presets
        keep_earlier_steps(draft, model, steps, hide=not matched.driving, keep_end=t_end is not None)
        if t_end is not None:
            draft.set(("t_end",), t_end)
        self._open_model.reread()
        view = self._document.view.with_view("graphs").with_choice("graphs", "page", "fit")
        view = replace(view, shows_measurements=True)
        if self._own is None or self._own.match != self._data(found).match:  # The points need the room.
            graphs = tuple((each.name,) for each in (*matched.compared, *matched.driving))[:_MOST_GRAPHS]
            view = replace(view, graphs=graphs if matched.compared else (*graphs, *view.graphs_in(model)))
        self._document.look(view, is_undoable=False)
        self.accept()

    def _remove(self) -> None:
        remove_table(self._open_model.draft)
        self._open_model.reread()
        self._document.look(replace(self._document.view, shows_measurements=True), is_undoable=False)
        self.accept()
