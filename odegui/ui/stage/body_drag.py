"""Grab a body in mid-run, and let it go or throw it."""

from collections import deque
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QPointF

from odegui.arrays import Array
from odegui.model.model import Point
from odegui.model.runtime.track import Track
from odegui.model.symbolic.expr import number
from odegui.scene.staging import Shape, Staging
from odegui.setup.grasping import Grasp, states_in
from odegui.ui.drawing.canvas import Canvas
from odegui.ui.drawing.handle_drag import SolvedDrag
from odegui.ui.plot.lens import Lens
from odegui.ui.stage.picking import Outline, shape_outline
from odegui.ui.stage.scene_picture import ScenePicture
from odegui.ui.state.hands import change_run, time_of_change
from odegui.ui.widgets.theme import look

_REACH = 1.0
"""In ems. A body that moves is harder to hit than one that stands."""
_ROD_PARTS = 10
"""A rod is held at the nearest of so many even places, each of which has code of its own."""
_FLICK, _LEAST_FLICK = 0.1, 0.01
"""In seconds. A throw has the speed of the pointer over the first, if it has moved for at least the second."""
_SLIP = 0.3
"""Ems by which the pointer may move in a click."""


class Body(NamedTuple):
    point: Point
    place: QPointF


def _held_at(shape: Shape, lens: Lens, position: QPointF) -> Body:
    rule, first = shape.rule, lens.point(shape.x, shape.y)
    along = lens.point(*shape.to) - first if shape.style.kind == "rod" else QPointF()
    if along.isNull():
        return Body(rule.at, first)
    share = QPointF.dotProduct(position - first, along) / QPointF.dotProduct(along, along)
    share = min(max(round(share * _ROD_PARTS) / _ROD_PARTS, 0), 1)
    x, y = (a + number(share) * (b - a) for a, b in zip(rule.at, rule.to, strict=True))
    return Body(rule.at if share == 0 else rule.to if share == 1 else (x, y), first + along * share)


def body_at(scene: ScenePicture, lens: Lens, position: QPointF, t: float) -> Body | None:
    """A body goes before the rods that meet in it, and the front before the back."""
    near: list[Outline] = []
    for shape in reversed(scene.staging.shapes_at(t)):
        style = shape.style
        is_solid = style.traits.is_body or (style.kind in ("rod", "polygon") and not style.dashed)
        if is_solid and shape.moves and scene.is_shown(style):
            outline = shape_outline(shape, lens)
            near += [outline] if outline.distance(position) <= _REACH * look.em else []
    near.sort(key=lambda each: (not each.is_body, max(each.distance(position), 0)))
    bodies = (_held_at(each.shape, lens, position) for each in near if each.shape)
    return next((each for each in bodies if _can_be_moved(scene.staging.track, each.point)), None)


def _can_be_moved(track: Track, point: Point) -> bool:
    names = [track.model.states[index] for index in states_in(track.bound.compiled, point)]
    return bool(names) and not any(map(track.model.is_in_a_matrix, names))


class BodyDrag(SolvedDrag):
    """The past stays, and the future follows the hand."""

    def __init__(self, canvas: Canvas[Any], staging: Staging, body: Body, pressed_at: QPointF) -> None:
        super().__init__(canvas, body.place - pressed_at)
        self._t, self._pressed_at = time_of_change(self.document), pressed_at
        self._grasp = Grasp(staging.track, body.point, staging.scene, self._t, self.pixel_at(pressed_at))
        self._moves: deque[tuple[float, QPointF]] = deque(maxlen=200)

    def move(self, pointer: QPointF) -> None:
        self._moves.append((self.seconds, pointer))
        if self.has_moved or (pointer - self._pressed_at).manhattanLength() > _SLIP * look.em:
            super().move(pointer)

    def put_at(self, position: QPointF) -> None:
        self._grasp.move_to(self.lens.value_at(position))
        change_run(self.document, self._t, self._grasp.change(np.zeros(2)))

    def _velocity(self) -> Array:
        """In the run's own time, so that the body goes on as the pointer went, at any speed of playback."""
        recent = [(seconds, pointer) for seconds, pointer in self._moves if self.seconds - seconds <= _FLICK]
        if not recent or recent[-1][0] - recent[0][0] < _LEAST_FLICK:
            return np.zeros(2)
        (began, first), (_, last), clock = recent[0], recent[-1], self.player.clock
        way: Array = self.lens.value_at(last) - self.lens.value_at(first)
        return way / ((self.seconds - began) * clock.rate * clock.speed)

    def let_go(self) -> None:
        if self.has_moved:
            change_run(self.document, self._t, self._grasp.change(self._velocity()))
            self.player.clock.playing |= not self.player.clock.hides_future
