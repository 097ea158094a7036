"""The fields of one event, or of one shape. Each is one key of the file."""

from collections.abc import Callable
from functools import partial
from typing import Any, get_args

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QGridLayout, QLineEdit, QWidget

from odegui.model.format.shape_kinds import OWN_KEYS, SHAPE_KINDS, Colour, ShapeKind
from odegui.model.reading.event_rules import read_direction
from odegui.problem import NOWHERE, Key, Problem, tr
from odegui.ui.state.open_model import OpenModel
from odegui.ui.widgets.controls import Choice, across, check_box, down, label
from odegui.ui.widgets.icons import IconButton

_LINE_END = "↵"


def _example(text: str) -> str:
    return tr("such as {text}", text=text)


class Entry(QFrame):
    """The fields of one table of the file."""

    edited = Signal()
    removed = Signal(object)

    def __init__(self, model: OpenModel, key: Key) -> None:
        super().__init__()
        self.setProperty("role", "entry")
        self._model, self.key = model, key
        self.fields: dict[str, QLineEdit] = {}
        self.remove = IconButton("close", tr("Remove"), lambda: self.removed.emit(self), size=1)
        self._grid = QGridLayout()
        self.setLayout(down(self._grid, margin=0.4))

    def get(self, name: str) -> Any:
        return self._model.draft.get(*self.key, name)

    def put(self, name: str, value: object) -> None:
        self._model.draft.set((*self.key, name), value)
        self.edited.emit()

    def field(self, name: str, caption: str, example: str, write: Callable[[str], object] | None = None) -> QLineEdit:
        """A text box for one key. Unless `write` is given, emptying it takes the key out."""
        value = self.get(name)
        entry = QLineEdit("" if value is None else str(value).strip().replace("\n", _LINE_END), placeholderText=example)
        entry.setAccessibleName(caption)
        entry.setCursorPosition(0)
        store = write or (lambda text: self.put(name, text if text.strip() else None))
        entry.textEdited.connect(lambda text: store(text.replace(_LINE_END, "\n")))
        self.fields[name] = entry
        return entry

    def words(self, name: str, caption: str, example: str) -> QLineEdit:
        """A text box for words that may be shown in translation."""
        model, key = self._model, (*self.key, name)

        def write(text: str) -> None:
            model.draft.reword(key, text, model.language)
            self.edited.emit()

        entry = self.field(name, caption, example, write)
        entry.setText(model.draft.words(key, model.language))
        return entry

    def add_row(self, widget: QWidget, *beside: QWidget, caption: str = "") -> list[QWidget]:
        row, name = self._grid.rowCount(), label(caption or widget.accessibleName(), "muted")
        self._grid.addWidget(name, row, 0)
        self._grid.addLayout(across(widget, *beside, gap=0.3, grow=widget), row, 1)
        return [name, widget, *beside]


class EventEntry(Entry):
    def __init__(self, model: OpenModel, key: Key) -> None:
        super().__init__(model, key)
        self._is_periodic = self.get("every") is not None
        self.add_row(self.words("name", tr("Name"), _example(tr("bounce"))), self.remove)
        self.condition = self.field(
            "every" if self._is_periodic else "when", tr("When"), _example("y = 0"), self._write_condition
        )
        self.fields["when"] = self.fields["every"] = self.condition
        ways = {"either": tr("either way"), "rising": tr("rising"), "falling": tr("falling")}
        ways["every"] = tr("every … (a period)")
        self.way = Choice(tr("Direction"), ways, self._choose_way)
        self.way.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        self.way.show_value("every" if self._is_periodic else self._direction())
        self.add_row(self.condition, self.way)
        self.add_row(self.field("only_if", tr("Only if"), tr("always")))
        self.add_row(self.field("reset", tr("Then set"), _example("y' = -0.9 y'")))
        stop = self.field("stop", tr("Stop after"), tr("never; type 1 to stop at once"), self._write_stop)
        stop.setText({"True": "1", "False": ""}.get(stop.text(), stop.text()))
        self.add_row(stop)
        self.at_start = check_box(tr("Also at the start (at_start)"))
        self.at_start.setChecked(bool(self.get("at_start")))
        self.at_start.toggled.connect(lambda is_on: self.put("at_start", is_on or None))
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


def shape_names() -> dict[ShapeKind, str]:
    return {kind: traits.title() for kind, traits in SHAPE_KINDS.items()}


def _colours() -> dict[str, str]:
    names = tr("blue"), tr("orange"), tr("green"), tr("red"), tr("purple")
    others = tr("sky blue"), tr("yellow"), tr("brown"), tr("grey"), tr("ink")
    return dict(zip(get_args(Colour), (*names, *others), strict=True))


class ShapeEntry(Entry):
    def __init__(self, model: OpenModel, key: Key) -> None:
        super().__init__(model, key)
        self.kind = Choice(tr("Shape"), shape_names(), self._choose_kind)
        self.colour = Choice(tr("Colour"), _colours(), partial(self.put, "colour"))
        self.colour.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        self.kind.show_value(self.get("kind"))
        self.colour.show_value(self.get("colour") or "ink")
        self.add_row(self.kind, self.colour, self.remove)
        self._at = self.add_row(self.field("at", tr("At x, y"), _example("sin(theta), -cos(theta)"), self._move))
        captions = tr("To x, y"), tr("Angle"), tr("Height"), tr("From, to"), tr("Runs over"), tr("Corners"), tr("Where")
        self._own = {
            key: self.add_row(self.field(key, caption, "", partial(self.put, key)))
            for key, caption in zip(OWN_KEYS, captions, strict=True)
        }
        self._size = label(tr("Size"), "muted"), self.field("size", tr("Size"), "")
        self.add_row(self.words("label", tr("Label"), ""), *self._size)
        self._show_fields()

    def _move(self, text: str) -> None:
        """The scene's markers and handles have no fields, so those that are at this point go with it."""
        draft, scene, old = self._model.draft, self.key[:2], self.get("at")
        handles = [(*scene, "handles", index, "at") for index in range(len(draft.get(*scene, "handles") or ()))]
        for key in [(*scene, "markers"), *handles]:
            if draft.get(*key) == old:
                draft.set(key, text)
        self.put("at", text)

    def _choose_kind(self, kind: ShapeKind) -> None:
        self.put("kind", kind)
        needed = SHAPE_KINDS[kind].keys
        self.fields["at"].setText(self.fields["at"].text() or "0, 0")
        self.put("at", None if SHAPE_KINDS[kind].reach == "plane" else self.fields["at"].text())
        for key in OWN_KEYS:
            if key in needed and self.get(key) is None:
                self.fields[key].setText(needed[key])
            self.put(key, self.fields[key].text() if key in needed else None)
        self._show_fields()

    def _show_fields(self) -> None:
        traits = SHAPE_KINDS[self.get("kind")]
        for key, widgets in self._own.items():
            for widget in widgets:
                widget.setVisible(key in traits.keys or self.get(key) is not None)
        for widget in self._at:
            widget.setVisible(traits.reach != "plane" or self.get("at") is not None)
        for widget in self._size:
            widget.setVisible(traits.has_size)
