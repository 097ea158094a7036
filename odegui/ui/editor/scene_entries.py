"""The fields of one shape, vector or handle."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from odegui.editing.scene_draft import Item, ListName, SceneDraft, Table, keys_of, repeat
from odegui.model.format.shape_kinds import DASHABLE, OWN_KEYS, SHAPE_KINDS, ShapeKind
from odegui.model.language.tokens import parted_by_commas
from odegui.problem import Key, tr
from odegui.ui.editor.entries import Entry, Store, colour_choice, example
from odegui.ui.widgets.controls import Choice, WrappingRow, label

Attacher = Callable[[str], Sequence[QWidget]]
"""Makes what stands beside the field of a point, by its key."""


def vector_names() -> dict[str, str]:
    return {"velocity": tr("Velocity"), "acceleration": tr("Acceleration"), "force": tr("Force")}


def kind_name(list_name: ListName, table: Table) -> str:
    if list_name == "handles":
        return tr("Handle")
    return SHAPE_KINDS[table["kind"]].title() if list_name == "shapes" else vector_names()[table["kind"]]


class SceneEntry(Entry):
    """A subclass adds the rows."""

    def __init__(self, store: Store, key: Key, language: str, attacher: Attacher, followers: Sequence[Key]) -> None:
        """The `followers` are the keys of all that goes with its point."""
        super().__init__(store, key, language)
        self._attacher, self.followers = attacher, followers
        self.is_in_space = isinstance(store, SceneDraft) and store.is_in_space
        self._at_caption = tr("At x, y, z") if self.is_in_space else tr("At x, y")
        self.add_rows()
        self.add_loops(store.model if isinstance(store, SceneDraft) else None, self._write_loops)

    def _write_loops(self, text: str) -> None:
        repeat(self.store, [(*self.key, "at"), *self.followers], text.strip() or None)
        self.edited.emit()

    def add_rows(self) -> None:
        raise NotImplementedError

    def add_point(self, name: str, caption: str, write: Callable[[str], object] | None = None) -> list[QWidget]:
        return self.add_row(
            self.field(name, caption, example("x, 0, z" if self.is_in_space else "x, 0"), write),
            *self._attacher(name),
        )

    def _move(self, text: str) -> None:
        if isinstance(self.store, SceneDraft) and isinstance(self.key, Item):
            before = self.store.items().keys()
            self.store.fit_axes(self.key, text)
            if self.store.items().keys() != before:
                self.followers = self.store.followers(self.key)
        for key in self.followers:
            self.store.set(key, text)
        self.put("at", text)

    def mark(self, key: Key) -> None:
        super().mark((*self.key, "at") if key in self.followers else key)


class ShapeEntry(SceneEntry):
    def add_rows(self) -> None:
        kinds = self.store.kinds if isinstance(self.store, SceneDraft) else SHAPE_KINDS
        names = {kind: SHAPE_KINDS[kind].title() for kind in (*kinds, self.get("kind"))}
        self.kind = Choice(tr("Shape"), names, self._choose_kind)
        self.colour = colour_choice(partial(self.put, "colour"))
        self.kind.show_value(self.get("kind"))
        self.colour.show_value(self.get("colour") or "ink")
        self.add_row(self.kind, self.colour)
        self._at = self.add_point("at", self._at_caption, self._move)
        self._own = {
            "to": self.add_point("to", tr("To x, y, z") if self.is_in_space else tr("To x, y"), partial(self.put, "to"))
        }
        captions = {"angle": tr("Angle"), "height": tr("Height"), "span": tr("From, to"), "over": tr("Runs over")}
        captions |= {"points": tr("Corners"), "where": tr("Where"), "sides": tr("Sides")}
        for key, caption in captions.items():
            self._own[key] = self.add_row(self.field(key, caption, "", partial(self.put, key)))
        self._own["turn"] = self.add_row(self.field("turn", tr("Turned by"), example("rotz(a) rotx(b)")))
        self._size = label(tr("Size"), "muted"), self.field("size", tr("Size"), tr("auto"))
        self.add_row(self.words("label", tr("Label")), *self._size)
        self.dashed, self.strobe = self.switch("dashed", tr("Dashed")), self.switch("strobe", tr("Strobe"))
        self.add_row(WrappingRow(self.dashed, self.strobe))
        self._show_fields()

    def _choose_kind(self, kind: ShapeKind) -> None:
        self.put("kind", kind)
        needed = keys_of(kind, self.is_in_space)
        needed |= {"turn": self.get("turn")} if SHAPE_KINDS[kind].is_solid and self.get("turn") else {}
        self.fields["at"].setText(self.fields["at"].text() or ("0, 0, 0" if self.is_in_space else "0, 0"))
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
                widget.setVisible(
                    key in traits.keys or (key == "turn" and traits.is_solid) or self.get(key) is not None
                )
        for widget in self._at:
            widget.setVisible(traits.reach != "plane" or self.get("at") is not None)
        for widget in self._size:
            widget.setVisible(traits.has_size)
        self.dashed.setVisible(self.get("kind") in DASHABLE)
        self.strobe.setVisible(traits.is_body or self.get("kind") == "rod")


class VectorEntry(SceneEntry):
    def add_rows(self) -> None:
        self.add_point("at", self._at_caption, self._move)
        weight, caption = ("0, 0, -m g", tr("Value x, y, z")) if self.is_in_space else ("0, -m g", tr("Value x, y"))
        hint = example(weight) if self.get("kind") == "force" else tr("that of its point")
        self.add_row(self.field("value", caption, hint))
        self.add_row(self.words("label", tr("Label")), label(tr("Unit"), "muted"), self.field("unit", tr("Unit")))
        self.colour = colour_choice(partial(self.put, "colour"), may_be_left=True)
        self.colour.show_value(self.get("colour"))
        self.add_row(self.colour)


class HandleEntry(SceneEntry):
    def add_rows(self) -> None:
        self.add_point("at", self._at_caption, self._move)
        self.add_point("from", tr("Line from"))
        self.add_row(self.field("sets", tr("Sets"), tr("the states in its point"), self._write_names))
        self.add_row(self.words("label", tr("Label")), self.switch("arrow", tr("Arrow")))
        if self.key[-1] == 0:  # Only the first handle gives a hint.
            self.add_row(self.words("caption", tr("Hint"), example(tr("Drag to throw"))))

    def _write_names(self, text: str) -> None:
        """A handle sets at most three names, so whatever follows is left for the reader to complain of."""
        names = parted_by_commas(text)
        self.put("sets", [*names[:2], *([", ".join(names[2:])] if names[2:] else [])] or None)


ENTRIES: dict[ListName, type[SceneEntry]] = {"shapes": ShapeEntry, "vectors": VectorEntry, "handles": HandleEntry}
