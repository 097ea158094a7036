"""The form, made from the model. Every change is solved at once."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QSizePolicy, QWidget

from odegui.model.quantities import default_symbol
from odegui.problem import tr
from odegui.setup import fields
from odegui.setup.change_tables import acting_in_mid_run
from odegui.setup.field_kinds import OFFSET, Field, Folded
from odegui.setup.setup import ASSUMED
from odegui.ui.panels.event_row import EventRow
from odegui.ui.panels.rows import NumberRow, Row, RowList
from odegui.ui.state.document import Complaint, Document
from odegui.ui.state.tasks import discard
from odegui.ui.widgets.controls import Action, Card, Choice, across, check_box, down, label, scrolling
from odegui.ui.widgets.dialogs import push_button
from odegui.ui.widgets.icons import IconButton
from odegui.ui.widgets.theme import look

_MOST_STARTS_IN_SIGHT = 4
"""More of them begin folded, so that a model opens with only a few sliders."""


class Section(QWidget):
    """A heading that folds its rows away. A section without rows is hidden."""

    def __init__(self, title: str, rows: RowList, folded: bool = False) -> None:
        super().__init__()
        self.rows = rows
        self.heading = IconButton("open", title, lambda: self.set_folded(not self.folded), "section", 0.9)
        self.heading.setText(title)
        self.heading.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.heading.setToolTip("")
        self.heading.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setLayout(down(self.heading, rows, gap=0.1))
        self.set_folded(folded)

    def set_folded(self, folded: bool) -> None:
        self.folded = folded
        self.rows.setVisible(not folded)
        self.heading.show_icon("forward" if folded else "open")
        self.heading.setProperty("folded", folded)
        self.heading.style().polish(self.heading)

    def set_fields(self, described: Sequence[Field]) -> None:
        self.rows.set_fields(described)
        self.setVisible(bool(described))


class FamilySection(Section):
    """Its rows are many, so they are made only while it is open."""

    _members: Sequence[Field] = ()

    def set_folded(self, folded: bool) -> None:
        super().set_folded(folded)
        self.set_fields(self._members)

    def set_fields(self, described: Sequence[Field]) -> None:
        self._members = described
        self.rows.set_fields(() if self.folded else described)


class Form(Card):
    def __init__(self, document: Document, edit_presets: Action) -> None:
        super().__init__()
        self._document = document
        self._revealed: Complaint | None = None
        self._are_set: set[Section] = set()
        """The sections that hold a value of the user's or the preset's own."""
        self._put_away: list[Section] | None = None
        """Those that have been folded to leave the form to a comparison, while one is open."""
        self._offers_from_now_on = False
        """That choice stays out of the opening screen, until something has been changed."""
        self.presets = Choice(tr("Preset"), {}, document.use_preset)
        self.presets.setPlaceholderText(tr("Your own values"))
        self.reset = push_button(tr("Reset all"), self._reset)
        self.reset.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.from_now_on = check_box(tr("From now on"))
        self.from_now_on.setToolTip(tr("A parameter changes in mid-run, and the past stays   ( N )"))
        self.from_now_on.clicked.connect(document.toggle_from_now_on)
        model = document.model  # A family has a section of its own.
        starts = [name for name in model.states if "[" not in name or name in model.small_wholes]
        self.sections = {
            "parameters": Section(tr("Parameters"), RowList(document)),
            "start": Section(tr("Start"), RowList(document), folded=len(starts) > _MOST_STARTS_IN_SIGHT),
            "assumed": Section(tr("What the plan assumes"), RowList(document), folded=True),
            "time": Section(tr("Time span"), RowList(document), folded=True),
            "events": Section(tr("Events"), RowList(document, EventRow), folded=True),
            "solver": Section(tr("Solver"), RowList(document), folded=True),
        }
        self.families: dict[str, Section] = {}
        self._view_sections: dict[str, Section] = {}
        self._column = down(*self.sections.values(), None, gap=0.45)
        self._column.setContentsMargins(0, 0, look.px(0.3), 0)
        self.scroller = scrolling(self._column)
        for section in self.sections.values():
            section.heading.clicked.connect(partial(self._reveal, section))
        self.edit_presets = IconButton("edit", tr("Add and edit presets"), edit_presets, size=1.1)
        top = across(label(tr("Preset"), "heading"), self.presets, self.edit_presets, gap=0.25, grow=self.presets)
        self.setLayout(
            down(
                top,
                self.scroller,
                across(self.from_now_on, self.reset, grow=self.reset),
                gap=0.5,
                margin=0.6,
                grow=self.scroller,
            )
        )
        self.setFixedWidth(look.px(20))
        document.model_changed.connect(self._show_model)
        document.presets_changed.connect(self._list_presets)
        document.readable.connect(self._refresh)
        self._show_model()
        self._list_presets()
        self._refresh()

    @property
    def _all_sections(self) -> list[Section]:
        return [*self._view_sections.values(), *self.sections.values(), *self.families.values()]

    @property
    def rows(self) -> dict[str, Row[Any]]:
        """By the keys of their fields."""
        return {key: row for section in self._all_sections for key, row in section.rows.cells.items()}

    def _show_model(self) -> None:
        model, sections = self._document.model, self.sections
        parameters = fields.by_family(model, fields.parameter_fields(model))
        starts = fields.by_family(model, fields.start_fields(model))
        sections["parameters"].set_fields(parameters.pop(""))
        sections["start"].set_fields([each for each in starts.pop("") if each.key.rstrip("'") not in model.blocks])
        titled = {tr("Values of {x}", x=default_symbol(name)): members for name, members in parameters.items()}
        titled |= {tr("Start of {x}", x=default_symbol(name)): members for name, members in starts.items()}
        self._show_families(titled)
        sections["assumed"].set_fields(fields.assumption_fields(model))
        sections["time"].set_fields(fields.time_fields(model))
        sections["events"].set_fields([fields.event_fields(model, index)[0] for index in range(len(model.events))])
        sections["solver"].set_fields(fields.solver_fields(model))

    def _show_families(self, families: Mapping[str, Sequence[Field]]) -> None:
        """Each is one folded section, above the time span."""
        for title in [title for title in self.families if title not in families]:
            discard(self.families.pop(title))
        for title, members in families.items():
            if title not in self.families:
                self.families[title] = FamilySection(title, RowList(self._document), folded=True)
                self._column.insertWidget(self._column.indexOf(self.sections["time"]), self.families[title])
            self.families[title].set_fields(members)

    def show_view_fields(self, groups: Mapping[str, Sequence[Field]]) -> None:
        """Put the open view's own fields on top, by their headings. Without that view they would seem to do nothing."""
        if list(groups) != list(self._view_sections):
            discard(*self._view_sections.values())
            self._view_sections = {
                title: Section(title, RowList(self._document), folded=isinstance(described, Folded))
                for title, described in groups.items()
            }
            for place, section in enumerate(self._view_sections.values()):
                self._column.insertWidget(place, section)
            self.scroller.verticalScrollBar().setValue(0)
        for title, described in groups.items():
            self._view_sections[title].set_fields(described)
        self._make_room(self._document.view.view == "linear")
        self._unfold_what_is_set()

    def _make_room(self, is_comparing: bool) -> None:
        if is_comparing and self._put_away is None:
            self._put_away = [it for it in self.sections.values() if not it.folded and it not in self._are_set]
            for section in self._put_away:
                section.set_folded(True)
        elif not is_comparing and self._put_away is not None:
            for section in self._put_away:
                section.set_folded(False)
            self._put_away = None

    def _list_presets(self) -> None:
        names = {step: preset.name for step, preset in enumerate(self._document.now.presets)}
        self.presets.set_options({-1: tr("Standard")} | names)

    def _reset(self) -> None:
        for row in self.findChildren(NumberRow):
            row.text.setModified(False)
        self._document.use_preset(-1)

    def _reveal(self, widget: QWidget) -> None:
        QTimer.singleShot(30, widget, lambda: self.scroller.ensureWidgetVisible(widget, 0, 0))

    def _unfold_what_is_set(self) -> None:
        """A value, an assumption or an offset that has been set must not go unseen."""
        setup = self._document.setup
        keys = {*setup.values, *(ASSUMED + name for name in setup.assumed)}
        keys |= {OFFSET + name for name in setup.linear.offset}
        if setup.linear.input_error:
            keys.add("input_error")
        sections = *self._view_sections.values(), *self.sections.values()
        are_set = {section for section in sections if not keys.isdisjoint(section.rows.cells)}
        for section in are_set - self._are_set:
            section.set_folded(False)
        self._are_set = are_set

    def _refresh(self) -> None:
        document = self._document
        for section in self._all_sections:
            section.rows.refresh()
        self._unfold_what_is_set()
        self.from_now_on.setChecked(document.view.from_now_on)
        is_standard = document.setup == document.now.lesson_start
        self._offers_from_now_on |= document.view.from_now_on or not is_standard
        self.from_now_on.setVisible(self._offers_from_now_on and bool(acting_in_mid_run(document.model)))
        self.presets.show_value(document.now.step if document.preset else -1 if is_standard else None)
        complaint, is_new = document.complaint, document.complaint != self._revealed
        if complaint and is_new and complaint.field in self.rows:
            for section in self._all_sections:
                if complaint.field in section.rows.cells:
                    section.set_folded(False)
            self._reveal(self.rows[complaint.field])
        self._revealed = complaint
