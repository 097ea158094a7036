"""One scene of a draft, and the changes that can be made to it."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, Literal, NamedTuple

from odegui.editing.draft import Draft
from odegui.editing.points import halves, is_numbers, is_same_point
from odegui.model.format.shape_kinds import SHAPE_KINDS, VECTOR_COLOURS, ShapeKind
from odegui.model.model import Model
from odegui.model.quantities import default_symbol
from odegui.model.reading.default_axes import axis_name, default_axes
from odegui.model.reading.default_scenes import default_scenes
from odegui.numbers import per
from odegui.problem import Key
from odegui.viewing.view_state import plots_without_scene

ListName = Literal["shapes", "vectors", "handles"]
LISTS: tuple[ListName, ...] = ("shapes", "vectors", "handles")
Extra = Literal["trail", "velocity", "acceleration", "handle"]
"""What one click gives a body."""
Table = dict[str, Any]
_OF_A_GRAPH = {"disc", "square", "trail", "steps", "curve", "label", "equilibria"}
"""The shapes that keep their meaning when the axes have separate scales."""


class Item(NamedTuple):
    """A shape, a vector or a handle."""

    list_name: ListName
    place: int


class SceneDraft:
    """A model without scenes shows made-up ones. They are written into the draft at the first change.

    Keys start at the scene's own table.
    """

    def __init__(self, draft: Draft, model: Model, number: int) -> None:
        self._draft, self.model = draft, model
        self.count = draft.count("scenes") or len(self.made_up)
        self.number = min(number, self.count - 1)

    @cached_property
    def made_up(self) -> list[Table]:
        return default_scenes(self.model)

    def _key(self, key: Key) -> Key:
        """The whole key, for a change."""
        if not self._draft.count("scenes"):
            for scene in self.made_up:
                self._write_scene(scene)
        return "scenes", self.number, *key

    def _write_scene(self, scene: Table) -> None:
        number = self._draft.count("scenes")
        self._draft.append(("scenes",), {key: each for key, each in scene.items() if key not in LISTS} | {"shapes": []})
        for name in LISTS:
            for table in scene.get(name, ()):
                self._draft.append(("scenes", number, name), table)

    def get(self, *key: str | int) -> Any:
        if self._draft.count("scenes"):
            return self._draft.get("scenes", self.number, *key)
        found: Any = self.made_up[self.number]
        try:
            for part in key:
                found = found[part]
        except LookupError:
            return None
        return found

    def set(self, key: Key, value: Any) -> None:
        if value != self.get(*key):
            self._draft.set(self._key(key), value)

    def words(self, key: Key, language: str) -> str:
        return self._draft.words(("scenes", self.number, *key), language) or str(self.get(*key) or "")

    def reword(self, key: Key, text: str, language: str) -> None:
        self._draft.reword(self._key(key), text, language)

    def add_scene(self, scene: Table) -> None:
        self._key(())
        self._write_scene(scene)

    def remove_scene(self) -> None:
        """The presets count scenes from 1. One that showed this scene goes back to the first."""
        draft, gone = self._draft, self.number + 1
        draft.set(self._key(()), None)
        for place, preset in enumerate(draft.get("presets") or ()):
            if preset.get("scene", 0) >= gone:
                draft.set(("presets", place, "scene"), preset["scene"] - 1 if preset["scene"] > gone else None)
            if "plots" in preset:
                draft.set(("presets", place, "plots"), plots_without_scene(preset["plots"], self.number) or None)

    def items(self) -> dict[Item, Table]:
        scene = self.get()
        return {Item(name, place): table for name in LISTS for place, table in enumerate(scene.get(name, ()))}

    def bodies(self) -> dict[Item, Table]:
        return {item: table for item, table in self.items().items() if is_body(item, table)}

    @property
    def is_in_space(self) -> bool:
        return bool(self.get("shapes")) and self.model.scenes[min(self.number, len(self.model.scenes) - 1)].is_in_space

    @property
    def origin(self) -> str:
        return "0, 0, 0" if self.is_in_space else "0, 0"

    @property
    def kinds(self) -> list[ShapeKind]:
        """Those that it can hold. The first shape decides whether it lies in a plane or in space."""
        count = 3 if self.is_in_space else 2
        return [kind for kind, traits in SHAPE_KINDS.items() if count in traits.dimensions or not self.get("shapes")]

    def colour_of(self, item: Item) -> str:
        """That in which it is drawn. A force without one of its own has been given one by the reader."""
        table = self.get(*item)
        if item.list_name != "vectors":
            return str(table.get("colour", "ink" if item.list_name == "shapes" else "line"))
        read = self.model.scenes[min(self.number, len(self.model.scenes) - 1)]
        given = (rule.colour for rule in read.vectors if rule.style in read.table.vectors[item.place :][:1])
        return str(table.get("colour") or next(given, VECTOR_COLOURS[table["kind"]]))

    def axis_names(self) -> list[str]:
        """To begin with, the two parts of the last body's point."""
        at = next((table["at"] for table in reversed(self.bodies().values())), "")
        parts = halves(at) or ("x", "y")
        return [axis_name(self.model, it) if it in ("t", *self.model.outputs) else it for it in parts]

    def fit_axes(self, body: Item, new: str) -> None:
        """A lone body is about to get a new point. Unless the axes have been chosen, they are guessed again.

        An arrow that throws it has no meaning on a graph, and goes.
        """
        old = self.get(*body, "at")

        def guess(at: str | None) -> list[str] | None:
            return default_axes(self.model, *parts) if (parts := halves(at or "")) else None

        is_a_graph = all(shape["kind"] in _OF_A_GRAPH for shape in self.get("shapes")) and not self.is_in_space
        if is_a_graph and list(self.bodies()) == [body] and self.get("axes") == guess(old):
            self.set(("axes",), guess(new))
            for item, table in reversed(self.items().items()):
                if guess(new) and table.get("arrow") and is_same_point(table.get("from"), old):
                    self._take_out(item)

    def add(self, name: ListName, table: Table, place: int | None = None) -> Item:
        last = len(self.get(name) or ())
        self._draft.append(self._key((name,)), table)
        return self.move(Item(name, last), last if place is None else place)

    def move(self, item: Item, place: int) -> Item:
        if place != item.place:
            self._draft.move(self._key(item), place)
        return Item(item.list_name, place)

    def remove(self, item: Item) -> None:
        """A body takes its trail, its vectors and its handle with it."""
        tables, followers = self.items(), self.followers(item)
        attached = [each for each in tables if (*each, "at") in followers or (*each, "from") in followers]
        own = [each for each in attached if each.list_name != "shapes" or tables[each]["kind"] == "trail"]
        if ("markers",) in followers:
            self.set(("markers",), None)
        for each in sorted({item, *own}, reverse=True):
            self._take_out(each)

    def _take_out(self, item: Item) -> None:
        self.set(item, None)
        self.set(("shapes",), self.get("shapes") or [])  # The key goes with the last of its [[tables]].

    def followers(self, item: Item) -> list[Key]:
        """The keys of all that is at a body's point, and goes with it. None if another body is there too."""
        bodies = self.bodies()
        at = bodies[item]["at"] if item in bodies else None
        if sum(is_same_point(each["at"], at) for each in bodies.values()) != 1:
            return []
        return [key for key in self.keys_at(at) if key[:2] != item]

    def keys_at(self, at: object) -> list[Key]:
        keys: list[Key] = [(*item, key) for item in self.items() for key in ("at", "to", "from")]
        return [key for key in (*keys, ("markers",)) if is_same_point(self.get(*key), at)]

    def extra_of(self, body: Item, extra: Extra) -> Item | None:
        at = self.get(*body, "at")
        at_the_body = (each for each in self.items().items() if is_same_point(each[1].get("at"), at))
        return next((item for item, table in at_the_body if table.get("kind", "handle") == extra), None)

    def switch_extra(self, body: Item, extra: Extra) -> Item:
        """Give a body that extra, or take it away. Returns where the body is afterwards."""
        table = self.get(*body)
        where = {key: table[key] for key in ("at", "for") if key in table}
        if present := self.extra_of(body, extra):
            self._take_out(present)
            was_before = present.list_name == "shapes" and present.place < body.place
            return Item("shapes", body.place - 1) if was_before else body
        if extra == "trail":
            self.add("shapes", {"kind": "trail", **where, "colour": table.get("colour", "ink")}, body.place)
            return Item("shapes", body.place + 1)
        if extra == "handle":
            self.add("handles", where)
        else:
            self.add("vectors", self.vector(extra, table["at"]) | where)
        return body

    def vector(self, kind: str, at: str) -> Table:
        """A new one, named after its body if there are several. Its unit follows from the scene's and the time's."""
        unit, time_unit = self.get("unit"), self.model.file.time_unit
        points = [table["at"] for table in self.bodies().values() if not is_numbers(table["at"])]
        number = points.index(at) + 1 if at in points and len(points) > 1 else ""
        letter = {"velocity": "v", "acceleration": "a", "force": "F"}[kind]
        table = {"kind": kind, "at": at, "label": default_symbol(f"{letter}{number}")}
        if kind == "force":
            return table | {"value": "0, 0, -1" if self.is_in_space else "0, -1"}
        if unit and time_unit:
            table["unit"] = per(unit, time_unit) if kind == "velocity" else per(per(unit, time_unit), time_unit)
        return table


def repeat(store: Draft | SceneDraft, keys: Sequence[Key], loops: str | None) -> None:
    """Give the table of each of these keys its key `for`. Markers cannot repeat, and go."""
    for key in keys:
        if key != ("markers",):
            store.set((*key[:-1], "for"), loops)
        elif loops:
            store.set(key, None)


def keys_of(kind: ShapeKind, is_in_space: bool) -> Table:
    """The own keys of a new shape."""
    in_space = {"to": "0, 0, 0", "points": "1, 0, 0; 0, 1, 0"} if is_in_space else {}
    return {key: in_space.get(key, value) for key, value in SHAPE_KINDS[kind].keys.items()}


def is_body(item: Item, table: Table) -> bool:
    return item.list_name == "shapes" and SHAPE_KINDS[table["kind"]].is_body and "at" in table
