"""Choose a measure by its kind, its event and its quantity."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from odegui.measures.kinds import MEASURE_KINDS, Measure
from odegui.problem import tr
from odegui.tools.sweep.options import SweepOptions
from odegui.ui.state.document import Document
from odegui.ui.views.choices import quantity_names
from odegui.ui.widgets.controls import Choice, across


class MeasureChooser(QWidget):
    chosen = Signal()

    def __init__(self, document: Document, key: str, read: Callable[[], Measure]) -> None:
        """It keeps its choice in the Sweep view's, under that key. It offers lists if `read` gives one."""
        super().__init__()
        self._document, self._key, self._read = document, key, read
        self.kind = Choice(tr("Measure"), {}, self._choose_kind)
        self.event_name = Choice(tr("Event"), {}, lambda key: self._store(replace(read(), event=key)))
        self.quantity = Choice(tr("Quantity"), {}, lambda name: self._store(replace(read(), quantity=name)))
        self.setLayout(row := across(self.kind, self.event_name, self.quantity, gap=0.25))
        for place, share in enumerate((5, 4, 4)):
            row.setStretch(place, share)

    def _choose_kind(self, kind: str) -> None:
        """The event and the quantity stay, where the new kind has them."""
        old, traits, model = self._read(), MEASURE_KINDS[kind], self._document.model
        event = (old.event or model.events[0].key) if traits.has_event else ""
        self._store(Measure(kind, event, (old.quantity or model.outputs[0]) if traits.has_quantity else ""))

    def _store(self, measure: Measure) -> None:
        self._document.choose(SweepOptions, **{self._key: measure.key})
        self.chosen.emit()

    def refresh(self) -> None:
        measure, model = self._read(), self._document.model
        kinds = {
            kind: traits.title()
            for kind, traits in MEASURE_KINDS.items()
            if traits.is_list == measure.traits.is_list
            and (model.events or not traits.has_event)
            and not traits.obstacle(model)
        }
        events = {rule.key: rule.name for rule in model.events}
        for choice, options, value in (
            (self.kind, kinds, measure.kind),
            (self.event_name, events, measure.event),
            (self.quantity, quantity_names(model), measure.quantity),
        ):
            choice.set_options(options)
            choice.show_value(value)
            choice.setVisible(bool(value))
