"""The form, made from the model. Every change is solved at once."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import cast

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QPushButton, QWidget

from odegui.lab.analyses.accuracy import with_method
from odegui.model.format.schema import PresetTable
from odegui.model.runtime.bound import EventChange
from odegui.problem import tr
from odegui.solve.options import METHODS
from odegui.ui.drawing.legend import Legend, LegendEntry
from odegui.ui.drawing.paint import event_style
from odegui.ui.panels import fields
from odegui.ui.panels.linear_form import LinearForm
from odegui.ui.panels.rows import NumberField, NumberRow, RowList, Section
from odegui.ui.state.document import Document
from odegui.ui.tracks import method_name
from odegui.ui.widgets.controls import Card, Choice, Part, across, check_box, down, label, scrolling
from odegui.ui.widgets.icons import IconButton
from odegui.ui.widgets.theme import look


class EventRow(QWidget):
    def __init__(self, document: Document, index: int) -> None:
        super().__init__()
        self._document, self._index = document, index
        self._rule = rule = document.model.events[index]
        name = Legend()
        marker, colour = event_style(index)
        name.set_entries([LegendEntry(rule.name, colour, marker=marker)])
        ways = [(tr("rising"), 1), (tr("falling"), -1), (tr("either way"), 0)]
        self.direction = Choice(tr("Direction of {name}", name=rule.name), ways, lambda way: self._edit(direction=way))
        self.stop = check_box(tr("Stop"))
        self.stop.setAccessibleName(tr("Stop at {name}", name=rule.name))
        self.stop.clicked.connect(lambda stop: self._edit(stop=stop))
        fixed = tr("at a fixed period") if rule.function is None else tr("as it becomes true")
        way = self.direction if rule.function is not None and rule.true_at_zero is None else label(fixed, "muted")
        self.setLayout(down(name, across(way, self.stop, grow=way), gap=0.1))

    def _edit(self, **change: object) -> None:
        self._document.edit("events", lambda setup: setup.with_event(self._index, **change))  # type: ignore[arg-type]

    def refresh(self) -> None:
        change = self._document.setup.events.get(self._index, EventChange())
        self.direction.show_value(self._rule.direction if change.direction is None else change.direction)
        self.stop.setChecked(bool(self._rule.stop) if change.stop is None else change.stop)


class Form(Card):
    def __init__(self, document: Document, edit_presets: Callable[[], object]) -> None:
        super().__init__()
        self._document = document
        model = document.model
        self.rows: dict[str, NumberRow] = {}
        self.event_rows = [EventRow(document, index) for index in range(len(model.events))]
        self.presets = Choice(tr("Preset"), [], lambda preset: document.use_preset(cast(PresetTable | None, preset)))
        self.presets.setPlaceholderText(tr("Your own values"))
        methods = [(method_name(method), method) for method in METHODS]
        self.method = Choice(tr("Method"), methods, self._choose_method)
        self.reset = QPushButton(tr("Reset all"))
        self.reset.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.reset.clicked.connect(self._reset)

        self.linear: LinearForm | None = None
        contents: dict[str, tuple[str, list[Part], bool]] = {
            "parameters": (tr("Parameters"), self._rows(fields.parameter_fields(document)), False),
            "start": (
                tr("Start"),
                self._rows(fields.start_fields(document, fields.usual_start(document))),
                False,
            ),
            "time": (tr("Time span"), self._rows([fields.time_field(document)]), False),
            "events": (tr("Events"), list(self.event_rows), True),
            "solver": (tr("Solver"), [self.method, *self._rows(fields.solver_fields(document))], True),
        }
        self.sections = {
            key: Section(title, *rows, folded=fold) for key, (title, rows, fold) in contents.items() if rows
        }
        self._column = inside = down(*self.sections.values(), None, gap=0.45)
        inside.setContentsMargins(0, 0, look.px(0.3), 0)
        self.scroller = scrolling(inside)
        for section in self.sections.values():
            section.heading.clicked.connect(partial(self._reveal, section))
        self.edit_presets = IconButton("edit", tr("Add and edit presets"), edit_presets, size=1.1)
        top = across(label(tr("Preset"), "heading"), self.presets, self.edit_presets, gap=0.25, grow=self.presets)
        self.setLayout(down(top, self.scroller, self.reset, gap=0.5, margin=0.6, grow=self.scroller))
        self.setFixedWidth(look.px(20))
        document.setup_changed.connect(self._refresh)
        document.view_changed.connect(self._follow_view)
        document.presets_changed.connect(self._list_presets)
        self._list_presets()
        self._follow_view()

    def _list_presets(self) -> None:
        self.presets.set_options(
            [(tr("Standard"), None), *((preset.name, preset) for preset in self._document.presets)]
        )

    def _rows(self, described: list[NumberField]) -> list[Part]:
        return [RowList(self._document, described, self.rows)] if described else []

    def _follow_view(self) -> None:
        """Without the Linear view, its controls would seem to do nothing."""
        wanted = self._document.view == "linear"
        if wanted and self.linear is None:
            self.linear = LinearForm(self._document, fields.usual_start(self._document), self.rows)
            self._column.insertWidget(0, self.linear)
        if self.linear is not None:
            self.linear.setVisible(wanted)
        if wanted:
            self.scroller.verticalScrollBar().setValue(0)
        self._refresh()

    def _reset(self) -> None:
        for row in self.rows.values():
            row.text.setModified(False)
        self._document.use_preset(None)

    def _choose_method(self, method: object) -> None:
        self._document.edit("method", lambda setup: with_method(setup, str(method)))

    def _reveal(self, widget: QWidget) -> None:
        QTimer.singleShot(30, self, lambda: self.scroller.ensureWidgetVisible(widget, 0, 0))

    def _refresh(self) -> None:
        document, solver = self._document, self._document.setup.solver
        for row in self.rows.values():
            row.refresh()
        for event_row in self.event_rows:
            event_row.refresh()
        if self.linear is not None:
            self.linear.refresh()
        self.method.show_value(solver.method)
        for key in ("rtol", "atol", "max_step"):
            self.rows[key].setVisible(not solver.fixed_step)
        self.rows["step"].setVisible(solver.fixed_step)
        standard = replace(document.setup, sweep=document.standard.sweep) == document.standard
        self.presets.show_value(document.preset or (None if standard else ""))
        if (complaint := document.complaint) and complaint.field in self.rows:
            self._reveal(self.rows[complaint.field])
