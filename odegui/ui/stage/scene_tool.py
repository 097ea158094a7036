"""What the mouse does on the stage while its scene is edited: select, move and attach."""

from collections.abc import Iterator
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QObject, QPointF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent

from odegui.editing.points import is_numbers, point_text, shifted
from odegui.numbers import round_step
from odegui.problem import Key
from odegui.scene.staging import Shape
from odegui.ui.drawing.canvas import Canvas
from odegui.ui.drawing.paint import grip, prompt
from odegui.ui.plot.lens import FAR, Lens
from odegui.ui.plot.marks import Circle, Mark, Stroke, pen
from odegui.ui.stage.picking import Outline, outline_at, outlines_in
from odegui.ui.stage.shapes import Coat, shape_marks
from odegui.ui.stage.stage_picture import StagePicture
from odegui.ui.state.scene_editing import SceneEditing
from odegui.ui.widgets.theme import look

_LEFT = Qt.MouseButton.LeftButton
_SNAP, _LEAST_DRAG = 0.3, 0.35
"""In ems: the finest step of a moved point, and how far the pointer must go before it moves one."""


@dataclass(frozen=True)
class _Hold:
    shape: Shape
    keys: tuple[str, ...]
    """The points of the shape that are held."""
    start: QPointF

    @property
    def is_one_end(self) -> bool:
        return self.shape.style.traits.reach == "line" and len(self.keys) == 1


def _ends_of(shape: Shape) -> dict[str, tuple[float, float]]:
    """The points by which a shape can be dragged. In space they are typed, since a drag has no depth."""
    if shape.rule.spots:
        return {}
    if shape.style.traits.reach == "line":
        return {"at": (shape.x, shape.y), "to": shape.to}
    return {} if shape.moves or shape.outline is not None else {"at": (shape.x, shape.y)}


class SceneTool(QObject):
    def __init__(self, stage: Canvas[StagePicture], editing: SceneEditing) -> None:
        super().__init__(stage)
        self._stage, self.editing = stage, editing
        self._pointer: QPointF | None = None
        self._hold: _Hold | None = None
        stage.installEventFilter(self)  # The keys go to the view, and the mouse to its viewport.
        stage.viewport().installEventFilter(self)
        editing.changed.connect(stage.renew)

    def put_away(self) -> None:
        self._stage.removeEventFilter(self)
        self._stage.viewport().removeEventFilter(self)
        self._stage.player.hold(False)
        self.deleteLater()

    def _outlines(self) -> list[Outline]:
        """None while the stage shows an earlier version of the scene than the one that is edited."""
        picture = self._stage.picture.scene
        is_current = picture is not None and self.editing.model.is_read
        return outlines_in(picture, self._stage.lens(), self._stage.player.t) if picture and is_current else []

    def _body_at(self, position: QPointF) -> Outline | None:
        others = [each for each in self._outlines() if each.is_body and each.item != self.editing.selected]
        return outline_at([each for each in others if each.shape and each.shape.style.loops is None], position)

    def _steps(self) -> tuple[float, float]:
        """What a place is rounded to, across and up."""
        lens, pixels = self._stage.lens(), _SNAP * look.em
        return round_step(pixels / lens.scale), round_step(pixels / lens.upright_scale)

    def _point_at(self, position: QPointF) -> str:
        """That of the body there, or else the fixed point."""
        if (body := self._body_at(position)) and body.shape and body.shape.style.at:
            return body.shape.style.at
        x, y = self._stage.lens().value_at(position).tolist()
        if (picture := self._stage.picture).scene and picture.is_in_space:
            step = round_step(3 * look.em / self._stage.lens().scale)  # So a click near the origin gives the origin.
            return ", ".join(
                f"{round(it / step) * step:z.10g}" for it in [x, y] @ picture.scene.staging.camera.rotation[:2]
            )
        return point_text(x, y, *self._steps())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Enter, QEvent.Type.Leave):  # A body that stands still is easier to click.
            self._stage.player.hold(event.type() == QEvent.Type.Enter)
            self._pointer = None
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            return self._key_pressed(event)
        elif isinstance(event, QMouseEvent) and watched is not self._stage:
            self._pointer = event.position()
            self._stage.renew()
            if event.type() == QEvent.Type.MouseButtonPress and event.button() == _LEFT:
                return self._pressed(event.position())
            if self._hold and _LEFT not in event.buttons():
                self._drop(self._hold, event.position())
            return self._hold is not None
        return False

    def _key_pressed(self, event: QKeyEvent) -> bool:
        if event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.editing.remove()
        elif event.key() == Qt.Key.Key_Escape:
            self._hold = None
            self.editing.select(self.editing.selected if self.editing.asked else None)
        else:
            return False
        return True

    def _pressed(self, position: QPointF) -> bool:
        """Returns whether the press was used. If not, the stage pans."""
        editing, outlines = self.editing, self._outlines()
        if editing.asked:
            editing.set_points({editing.asked[0]: self._point_at(position)})
            return True
        for shape in (each.shape for each in outlines if each.item == editing.selected and each.shape):
            for key, end in _ends_of(shape).items():
                if (self._stage.lens().point(*end) - position).manhattanLength() < 1.1 * look.em:
                    self._hold = _Hold(shape, (key,), position)
                    return True
        picked = outline_at(outlines, position)
        editing.select(picked.item if picked else None)
        if picked and picked.shape and not (picked.shape.moves or picked.shape.style.over or picked.shape.rule.spots):
            self._hold = _Hold(picked.shape, tuple(_ends_of(picked.shape)) or ("at", "points"), position)
        return picked is not None

    def _drop(self, hold: _Hold, position: QPointF) -> None:
        self._hold, lens, style = None, self._stage.lens(), hold.shape.style
        if (position - hold.start).manhattanLength() < _LEAST_DRAG * look.em:
            if body := self._body_at(position) if hold.is_one_end else None:  # It was a click on what the end is in.
                self.editing.select(body.item)
            return
        if hold.is_one_end:
            self.editing.set_points({hold.keys[0]: self._point_at(position)})
            return
        across, up = (lens.value_at(position) - lens.value_at(hold.start)).tolist()
        across = 0 if style.traits.reach == "floor" else across
        written = {key: text.strip("; \n").split(";") for key in hold.keys if (text := getattr(style, key))}

        def move(point: str) -> str:
            return shifted(point, across, up, *self._steps())

        self.editing.set_points(
            {key: "; ".join(map(move, points)) for key, points in written.items()},
            {key: move(point) for key, point in self._anchored().items()} if style.kind == "wall" else None,
        )

    def _anchored(self) -> dict[Key, str]:
        """The fixed ends of springs and rods that lie on the selected shape."""
        outlines, lens, ends = self._outlines(), self._stage.lens(), dict[Key, str]()
        anchors = [each for each in outlines if each.item == self.editing.selected]
        for line in outlines:
            if line.shape and line.shape.style.kind in ("spring", "rod"):
                for key, end in _ends_of(line.shape).items():
                    point = getattr(line.shape.style, key)
                    if is_numbers(point) and any(each.distance(lens.point(*end)) < _SNAP * look.em for each in anchors):
                        ends[*line.item, key] = point
        return ends

    def marks(self, lens: Lens) -> Iterator[Mark]:
        outlines, pointer, hold = self._outlines(), self._pointer, self._hold
        is_attaching = bool(self.editing.asked or (hold and hold.is_one_end))
        if pointer is not None and (is_attaching or not hold):
            pointed = self._body_at(pointer) if is_attaching else outline_at(outlines, pointer)
            if pointed:
                yield _glow(pointed, 0.2)
        for selected in (each for each in outlines if each.item == self.editing.selected):
            yield _glow(selected, 0.35)
            if selected.shape:
                for end in _ends_of(selected.shape).values():
                    yield from grip(lens.point(*end))
        if pointer is not None and hold:
            moved = hold.shape.moved(hold.keys, lens.value_at(pointer) - lens.value_at(hold.start))
            yield from shape_marks(moved, lens, Coat(look.colour(moved.style.colour, 0.6)))
        if self.editing.prompt:
            yield from prompt(lens.clear, self.editing.prompt)


def _glow(outline: Outline, strength: float) -> Mark:
    if len(outline.points) > 1:
        return Stroke(outline.points, look.colour("accent", strength), 0.6 * look.em)
    at, ring = QPointF(*outline.points[0].clip(-FAR, FAR)), pen(look.colour("accent", 2 * strength), look.em / 4)
    return Circle(at, outline.radius + look.em / 3, pen=ring)
