"""The editor's lists of events, and of the shapes of a scene."""

from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QWidget

from odegui.model.format.shape_kinds import SHAPE_KINDS, ShapeKind
from odegui.model.reading.default_scenes import default_profile, default_scenes
from odegui.problem import Key, tr
from odegui.ui.editor.entries import Entry, EventEntry, ShapeEntry, shape_names
from odegui.ui.state.open_model import OpenModel
from odegui.ui.state.tasks import discard
from odegui.ui.widgets.controls import Choice, across, down, label, scrolling, set_role, tool_button

_BATCH = 20


class ListForm(QWidget):
    """A list of tables, with a button that adds one."""

    edited = Signal()

    def __init__(self, model: OpenModel, entry: type[Entry], hint: str, adder: QWidget) -> None:
        super().__init__()
        self.model, self._entry = model, entry
        self.entries: list[Entry] = []
        self._shown_count = _BATCH
        self.more = tool_button("", self._show_more, "flat")
        self._column = down(label(hint, "muted", wrap=True), self.more, None)
        self._scroller = scrolling(self._column)
        self.setLayout(down(self._scroller, across(adder, None), grow=self._scroller))

    @property
    def key(self) -> Key:
        raise NotImplementedError

    def show_list(self) -> None:
        """A long list shows a batch at a time, and its last entry, which may just have been added."""
        for entry in self.entries:
            discard(entry)
        count = len(self.model.draft.get(*self.key) or ())
        places = [index for index in range(count) if index < self._shown_count or index == count - 1]
        self.entries = [self._entry(self.model, (*self.key, index)) for index in places]
        for place, entry in enumerate(self.entries, start=1):
            entry.edited.connect(self.edited)
            entry.removed.connect(self.remove)
            self._column.insertWidget(place, entry)
        self.more.setText(tr("Show more, of {count}", count=count - len(places)))
        self.more.setVisible(count > len(places))

    def _show_more(self) -> None:
        self._shown_count += _BATCH
        self.show_list()

    def add(self, table: dict[str, object], first_field: str) -> None:
        self.model.draft.append(self.key, table)
        self.show_list()
        field = self.entries[-1].fields[first_field]
        field.setFocus()
        field.selectAll()
        QTimer.singleShot(30, field, partial(self._scroller.ensureWidgetVisible, self.entries[-1]))
        self.edited.emit()

    def remove(self, entry: Entry) -> None:
        self.model.draft.set(entry.key, None)
        self.show_list()
        self.edited.emit()

    def mark(self, key: Key) -> int | None:
        """Outline the field with that key alone. Returns the number of its entry."""
        for entry in self.entries:
            for field in set(entry.fields.values()):
                is_wrong = key[:-1] == entry.key and entry.fields.get(str(key[-1])) is field
                set_role(field, "alert" if is_wrong else "")
        depth = len(self.key)
        return int(key[depth]) + 1 if key[:depth] == self.key and len(key) > depth else None


class EventsForm(ListForm):
    def __init__(self, model: OpenModel) -> None:
        self.adder = tool_button(tr("+ Add an event"), self._add_event)
        hint = tr("An event marks the moment when its condition is met. It can also set states anew, or stop the run.")
        super().__init__(model, EventEntry, hint, self.adder)
        self.show_list()

    @property
    def key(self) -> Key:
        return ("events",)

    def _add_event(self) -> None:
        document = self.model.document
        self.add({"when": f"{document.model.states[0] if document else 'x'} = 0"}, "when")


class SceneForm(ListForm):
    """The shapes of the scene that is on the stage."""

    def __init__(self, model: OpenModel) -> None:
        self.adder = Choice(tr("Add a shape"), shape_names(), self._add_shape)
        self.adder.setPlaceholderText(tr("+ Add a shape"))
        self.adder.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        self.adder.show_value(None)
        super().__init__(model, ShapeEntry, tr("Place each shape by expressions in your own names."), self.adder)
        self.scene = 0
        self.show_list()

    @property
    def key(self) -> Key:
        return "scenes", self.scene, "shapes"

    def show_scene(self, number: int) -> None:
        number = min(number, max(len(self.model.draft.get("scenes") or ()) - 1, 0))
        if number != self.scene:
            self.scene = number
            self.show_list()

    def _add_shape(self, kind: ShapeKind) -> None:
        """It starts where the last one is, since a ball, its rod and its trail share a point."""
        self.adder.show_value(None)
        draft, document = self.model.draft, self.model.document
        if not draft.get("scenes"):  # The new shape joins the picture that is on the stage.
            symbols = {x: document.model.quantities[x].symbol for x in document.model.states} if document else {}
            scene = default_scenes(symbols)[document.scene] if document else {"shapes": []}
            draft.append(("scenes",), {key: value for key, value in scene.items() if key not in ("shapes", "title")})
            for shape in scene["shapes"]:
                draft.append(self.key, shape)
        traits, shapes = SHAPE_KINDS[kind], draft.get(*self.key) or ()
        points = [
            shape["at"] for shape in shapes if SHAPE_KINDS[shape["kind"]].reach != "floor" and "over" not in shape
        ]
        table: dict[str, object] = {"kind": kind}
        if kind == "profile":
            table |= default_profile(list(document.model.states) if document else [])
        elif kind == "curve":
            table["at"] = "along, along^2"
        elif traits.reach != "plane":
            table["at"] = points[-1] if points and traits.reach != "floor" else "0, 0"
        self.add(table | {**traits.keys, "colour": traits.colour}, "at" if "at" in table else "where")
