"""The row for one event, in the form or in the Events view."""

from dataclasses import replace

from odegui.problem import tr
from odegui.setup.field_kinds import ChoiceField, Field
from odegui.setup.fields import event_fields
from odegui.ui.drawing.legend import Legend, LegendEntry
from odegui.ui.panels.rows import Row
from odegui.ui.state.document import Document
from odegui.ui.state.hands import write_field
from odegui.ui.widgets.controls import Choice, across, check_box, down, label
from odegui.viewing.markers import event_style


class EventRow(Row[Field]):
    """Its `field` is the event's switch Stop. It shows the event's other field too, and its switch Mark."""

    def __init__(self, document: Document, field: Field, is_one_line: bool = False) -> None:
        super().__init__(document)
        self._name, self._fixed_direction = Legend(), label(role="muted")
        self._direction_field: ChoiceField | None = None
        self.direction = Choice("", {}, self._write_direction)
        self.stop, self.mark = check_box(tr("Stop")), check_box(tr("Mark"))
        self.stop.clicked.connect(lambda: self.write(self.stop.isChecked()))
        self.mark.clicked.connect(self._switch_mark)
        self.mark.setToolTip(tr("Show its markers on the stage, the graphs and the timeline"))
        way = across(self.direction, self._fixed_direction)
        if is_one_line:
            self.direction.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
            self.setLayout(across(self._name, way, self.stop, grow=self._name))
        else:
            top = across(self._name, self.mark, grow=self._name)
            self.setLayout(down(top, across(way, self.stop, grow=way), gap=0.1))
        self.set_field(field)

    def set_field(self, field: Field) -> None:
        model = self.document.model
        index = next(index for index, rule in enumerate(model.events) if field.key == f"stop {rule.key}")
        self.field, self._rule = field, model.events[index]
        marker, colour = event_style(index)
        self._name.set_entries([LegendEntry(self._rule.name, colour, marker=marker)])
        self.stop.setAccessibleName(field.caption)
        self.mark.setAccessibleName(tr("Mark {name}", name=self._rule.name))
        direction = event_fields(model, index)[-1]
        self._direction_field = direction if isinstance(direction, ChoiceField) else None
        if self._direction_field:
            self.direction.setAccessibleName(self._direction_field.caption)
            self.direction.set_options(self._direction_field.options)
        self._fixed_direction.setText(
            tr("as it becomes true") if self._rule.period is None else tr("at a fixed period")
        )
        self.direction.setVisible(self._direction_field is not None)
        self._fixed_direction.setVisible(self._direction_field is None)

    def _write_direction(self, way: int) -> None:
        if field := self._direction_field:
            write_field(self.document, field, way)

    def _switch_mark(self) -> None:
        view, key = self.document.view, self._rule.key
        others = tuple(each for each in view.hidden_events if each != key)
        self.document.look(replace(view, hidden_events=others if self.mark.isChecked() else (*others, key)))

    def refresh(self) -> None:
        self.stop.setChecked(self.field.read(self.document.setup))
        self.mark.setChecked(self._rule.key not in self.document.view.hidden_events)
        if self._direction_field:
            self.direction.show_value(self._direction_field.read(self.document.setup))
