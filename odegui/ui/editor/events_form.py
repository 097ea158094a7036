"""The editor's list of events."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QWidget

from odegui.model.reading.event_rules import read_direction
from odegui.problem import NOWHERE, Key, Problem, tr
from odegui.ui.editor.entries import Entry, example
from odegui.ui.state.open_model import OpenModel
from odegui.ui.state.tasks import discard
from odegui.ui.widgets.controls import Choice, WrappingRow, down, label, scrolling, tool_button
from odegui.ui.widgets.icons import IconButton

_BATCH = 20
_BOUNCE = "y' = -0.8 y'"


class EventEntry(Entry):
    def __init__(self, model: OpenModel, key: Key, remove: Callable[[Key], object]) -> None:
        super().__init__(model.draft, key, model.language)
        self.remove = IconButton("close", tr("Remove"), partial(remove, key), size=1)
        self._is_periodic = self.get("every") is not None
        self.add_row(self.words("name", tr("Name"), example(tr("bounce"))), self.remove)
        condition_key = "every" if self._is_periodic else "when"
        self.condition = self.field(condition_key, tr("When"), example("y = 0"), self._write_condition)
        self.fields["when"] = self.fields["every"] = self.condition
        ways = {"either": tr("either way"), "rising": tr("rising"), "falling": tr("falling")}
        ways["every"] = tr("every … (a period)")
        self.way = Choice(tr("Direction"), ways, self._choose_way)
        self.way.show_value("every" if self._is_periodic else self._direction())
        self.add_row(self.condition)
        self.add_row(self.way)
        self.add_row(self.field("only_if", tr("Only if"), tr("always")))
        self.add_row(self.field("reset", tr("Then set"), example("y' = -0.9 y'")))
        stop = self.field("stop", tr("Stop after"), tr("never; type 1 to stop at once"), self._write_stop)
        stop.setText({"True": "1", "False": ""}.get(stop.text(), stop.text()))
        self.add_row(stop)
        self.add_loops(model.document.model if model.document else None)
        self.at_start = self.switch("at_start", tr("Also at the start (at_start)"))
        self.add_row(self.at_start)

    def _direction(self) -> str:
        try:
            return ("either", "rising", "falling")[read_direction(self.get("direction") or 0, NOWHERE)]
        except Problem:
            return ""

    def _write_condition(self, text: str) -> None:
        self.put("when" if self._is_periodic else "every", None)
        self.put("every" if self._is_periodic else "when", text)

    def _choose_way(self, way: object) -> None:
        self._is_periodic = way == "every"
        self.put("direction", way if way in ("rising", "falling") else None)
        self._write_condition(self.condition.text())

    def _write_stop(self, text: str) -> None:
        text = "1" if text.strip().lower() in ("yes", "true", "はい") else text
        self.put("stop", int(text) if text.strip().isdecimal() and len(text) < 12 else text.strip() or None)


class EventsForm(QWidget):
    edited = Signal()

    def __init__(self, model: OpenModel) -> None:
        super().__init__()
        self._model = model
        self.entries: list[EventEntry] = []
        self._shown_count = _BATCH
        self.more = tool_button("", self._show_more, "flat")
        self.adder = tool_button(tr("+ Add an event"), self._add)
        self.landing = tool_button(tr("+ Stop at y = 0"), partial(self._add_ground, tr("landing"), stop=True))
        self.bounce = tool_button(tr("+ Bounce at y = 0"), partial(self._add_ground, tr("bounce"), reset=_BOUNCE))
        hint = tr("An event marks the moment when its condition is met. It can also set states anew, or stop the run.")
        adders = WrappingRow(self.adder, self.landing, self.bounce)
        self._column = down(label(hint, "muted", wrap=True), self.more, adders, None)
        self._scroller = scrolling(self._column)
        self.setLayout(down(self._scroller))
        self.show_list()

    def show_list(self) -> None:
        """A long list shows a batch at a time, and its last entry, which may just have been added."""
        discard(*self.entries)
        count = self._model.draft.count("events")
        places = [index for index in range(count) if index < self._shown_count or index == count - 1]
        self.entries = [EventEntry(self._model, ("events", index), self._remove) for index in places]
        for place, entry in enumerate(self.entries, start=1):
            entry.edited.connect(self.edited)
            self._column.insertWidget(place, entry)
        self.more.setText(tr("Show more, of {count}", count=count - len(places)))
        self.more.setVisible(count > len(places))
        self._offer_ground()

    def showEvent(self, event: object) -> None:
        self._offer_ground()

    @property
    def _states(self) -> tuple[str, ...]:
        return self._model.document.model.states if self._model.document else ("x",)

    def _offer_ground(self) -> None:
        for button in (self.landing, self.bounce):
            button.setVisible("y'" in self._states and not self.entries)

    def _add_ground(self, name: str, **outcome: object) -> None:
        self._model.draft.append(("events",), {"name": name, "when": "y = 0", "direction": "falling", **outcome})
        self.show_list()
        self.edited.emit()

    def _show_more(self) -> None:
        self._shown_count += _BATCH
        self.show_list()

    def _add(self) -> None:
        position = next((name for name in self._states if not name.endswith("'")), self._states[0])
        self._model.draft.append(("events",), {"when": f"{position} = 0"})
        self.show_list()
        field = self.entries[-1].condition
        field.setFocus()
        field.selectAll()
        QTimer.singleShot(30, field, partial(self._scroller.ensureWidgetVisible, self.adder))
        self.edited.emit()

    def _remove(self, key: Key) -> None:
        self._model.draft.set(key, None)
        self.show_list()
        self.edited.emit()

    def mark(self, key: Key) -> None:
        for entry in self.entries:
            entry.mark(key)
