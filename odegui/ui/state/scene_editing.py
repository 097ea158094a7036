"""What is being done to a scene. The editor's form and the stage both work through this."""

from collections.abc import Mapping
from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from odegui.editing.new_shapes import add_shape, extents
from odegui.editing.points import shifted
from odegui.editing.scene_draft import Extra, Item, SceneDraft, Table
from odegui.model.format.shape_kinds import LAYER_OF, SHAPE_KINDS, Layer, ShapeKind
from odegui.model.symbolic.expr import Kind
from odegui.numbers import round_step
from odegui.problem import Key, tr
from odegui.scene.staging import Bounds, Staging
from odegui.ui.state.document import Document
from odegui.ui.state.open_model import OpenModel
from odegui.viewing.view_state import plots_without_scene


class SceneEditing(QObject):
    changed = Signal()
    """The selection, the points that are asked for, or the lists of the scene."""

    def __init__(self, model: OpenModel, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self.model, self.document = model, document
        self.selected: Item | None = None
        self.asked: tuple[str, ...] = ()
        """The keys of the selected item that the next clicks on the stage give."""
        self._number = self.scene.number
        document.view_changed.connect(self._follow_scene)
        model.text_restored.connect(self.deselect)

    @property
    def scene(self) -> SceneDraft:
        """The one that is on the stage."""
        return SceneDraft(self.model.draft, self.document.model, self.document.view.scene)

    @property
    def prompt(self) -> str:
        if not self.asked:
            return ""
        if self.asked[0] == "to":
            return tr("Click the body or the spot where it ends.")
        return tr("Click the body or the spot where it begins.") if self.asked[1:] else tr("Click its body, or a spot.")

    def can_be_dragged(self, body: Item) -> bool:
        """Whether its point uses a state, which a handle could set."""
        at, rules = self.scene.get(*body, "at"), self.document.model.scenes[self.document.scene].shapes
        parts = [part for rule in rules if rule.style.at == at for part in rule.at]
        return any(each.kind is Kind.MOVING for part in parts for each in part.varying)

    def _follow_scene(self) -> None:
        if self.scene.number != self._number:
            self._number = self.scene.number
            self.deselect()

    def deselect(self) -> None:
        self.select(None)

    def select(self, item: Item | None, asked: tuple[str, ...] = ()) -> None:
        self.selected, self.asked = item, asked
        self.changed.emit()

    def _done(self, item: Item | None, asked: tuple[str, ...] = (), layer: Layer | None = None) -> None:
        """Have the changed draft read. What has just been added must be in sight, so its layer is switched on."""
        self.model.reread()
        if layer and layer not in self.document.view.layers:
            self.document.look(self.document.view.with_layer_switched(layer), is_undoable=False)
        self.select(item, asked)

    def _body_to_start_from(self) -> tuple[str | None, bool]:
        """The point of the selected body, or else of the last; and whether that is beyond doubt."""
        bodies = self.scene.bodies()
        if self.selected in bodies:
            return bodies[self.selected]["at"], True
        return next((table["at"] for table in reversed(bodies.values())), None), len(bodies) == 1

    def _bounds(self) -> Bounds:
        run = self.document.run
        return Staging(run.model.scenes[self.document.scene], run).bounds if run else Bounds(-1, 1, -1, 1)

    def add_shape(self, kind: ShapeKind) -> None:
        traits, (body, is_sure) = SHAPE_KINDS[kind], self._body_to_start_from()
        asked: tuple[str, ...] = ()
        if traits.reach == "line":
            asked = ("to",) if is_sure and kind != "wall" else ("at", "to")
        elif not is_sure and not traits.is_body and traits.reach in ("point", "radius"):
            asked = ("at",)
        self._done(add_shape(self.scene, kind, body, self._bounds()), asked, "path" if traits.path else None)

    def add_vector(self, kind: str, **given: str) -> None:
        scene, (body, is_sure) = self.scene, self._body_to_start_from()
        item = scene.add("vectors", scene.vector(kind, body or scene.origin) | given)
        self._done(item, () if is_sure else ("at",), LAYER_OF[kind])

    def add_handle(self) -> None:
        self._done(
            self.scene.add("handles", {"at": self._body_to_start_from()[0] or self.scene.origin, "label": tr("start")})
        )

    def switch_extra(self, extra: Extra) -> None:
        if self.selected:
            layer: Layer | None = "path" if extra == "trail" else LAYER_OF.get(extra)
            is_new = self.scene.extra_of(self.selected, extra) is None
            self._done(self.scene.switch_extra(self.selected, extra), layer=layer if is_new else None)

    def switch_markers(self) -> None:
        if self.selected:
            scene = self.scene
            at = scene.get(*self.selected, "at")
            scene.set(("markers",), None if scene.get("markers") == at else at)
            self._done(self.selected)

    def remove(self) -> None:
        if self.selected:
            self.scene.remove(self.selected)
            self._done(None)

    def duplicate(self) -> None:
        """A copy of a shape stands a little to the right, so that it can be seen and taken hold of."""
        if (item := self.selected) is None:
            return
        table, step = self.scene.get(*item), round_step(extents(self.scene, self._bounds())[0] / 15)
        moved = [
            key for key in ("at", "to") if key in table and item.list_name == "shapes" and not self.scene.is_in_space
        ]
        copy = table | {key: shifted(table[key], step, 0, step / 10) for key in moved}
        self._done(self.scene.add(item.list_name, copy, item.place + 1))

    def reorder(self, way: int) -> None:
        if item := self.selected:
            self._done(self.scene.move(item, item.place + way))

    def set_points(self, points: dict[str, str], others: Mapping[Key, str] | None = None) -> None:
        """Give the selected item these points. What is attached to a body goes with it, and so do the `others`."""
        if (item := self.selected) is None:
            return
        scene = self.scene
        if "at" in points:
            for key in scene.followers(item):
                scene.set(key, points["at"])
        for key, text in (others or {}).items():
            scene.set(key, text)
        for name, text in points.items():
            scene.set((*item, name), text)
        self._done(item, tuple(key for key in self.asked if key not in points))

    def add_scene(self, table: Table) -> None:
        scene = self.scene
        scene.add_scene(table | {"title": tr("Scene {number}", number=scene.count + 1)})
        self._done(None)
        self.document.look(replace(self.document.view, scene=scene.count), is_undoable=False)

    def remove_scene(self) -> None:
        scene, view = self.scene, self.document.view
        scene.remove_scene()
        self._done(None)
        self.document.look(replace(view, plots=plots_without_scene(view.plots, scene.number)), is_undoable=False)

    def set_option(self, key: str, value: object, is_on: bool = True) -> None:
        self.scene.set((key,), value if is_on else None)
        self._done(self.selected)
