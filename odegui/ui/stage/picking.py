"""Find the shape or the vector that is under the pointer."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF

from odegui.arrays import Array
from odegui.editing.scene_draft import Item
from odegui.model.format.shape_kinds import LAYER_OF
from odegui.scene.staging import Shape
from odegui.ui.plot.lens import Lens
from odegui.ui.plot.lines import as_complex, off_chord
from odegui.ui.stage.arrows import line_of
from odegui.ui.stage.scene_picture import ScenePicture
from odegui.ui.stage.shapes import radius_of
from odegui.ui.widgets.theme import look

_REACH = 0.6
"""In ems."""
_NO_ITEM = Item("shapes", -1)


@dataclass(frozen=True, eq=False)
class Outline:
    """All that lies within `radius` pixels of a line through some points."""

    item: Item
    points: Array
    radius: float
    shape: Shape | None = None

    @property
    def is_body(self) -> bool:
        return self.shape is not None and self.shape.style.traits.is_body

    def distance(self, position: QPointF) -> float:
        along = as_complex(np.vstack([self.points, self.points[-1:]]))
        gaps = off_chord(np.array([complex(position.x(), position.y())]), along[:-1], along[1:])
        return float(np.fmin.reduce(gaps, initial=np.inf)) - self.radius


def _place_of(style: object, styles: list[object]) -> int:
    """By identity, since two shapes may be written alike."""
    return next(place for place, each in enumerate(styles) if each is style)


def shape_outline(shape: Shape, lens: Lens, item: Item = _NO_ITEM) -> Outline:
    reach = shape.style.traits.reach
    if shape.outline is not None:
        return Outline(item, lens.pixels(*shape.outline), 0, shape)
    if reach == "floor":
        return Outline(item, lens.pixels(np.array(lens.x.span), np.full(2, shape.y)), 0, shape)
    if reach == "line":
        points = lens.pixels(*np.transpose([(shape.x, shape.y), shape.to]))
        return Outline(item, points, radius_of(shape, lens) if shape.style.kind == "spring" else 0, shape)
    centre, radius = lens.pixels(np.array([shape.x]), np.array([shape.y])), radius_of(shape, lens)
    if shape.style.kind == "ring":
        turn = np.linspace(0, 2 * np.pi, 100)
        return Outline(item, centre + radius * np.column_stack([np.cos(turn), np.sin(turn)]), 0, shape)
    return Outline(item, centre, radius * {"square": 1.3, "block": 0.55}.get(shape.style.kind, 1), shape)


def outlines_in(picture: ScenePicture, lens: Lens, t: float) -> list[Outline]:
    """Of all that is in sight, from the back to the front."""
    staging, outlines = picture.staging, []
    shapes, vectors = list[object](staging.scene.table.shapes), list[object](staging.scene.table.vectors)
    for path in staging.paths:
        if picture.is_shown(path.style):
            outlines.append(Outline(Item("shapes", _place_of(path.style, shapes)), lens.pixels(path.x, path.y), 0))
    for shape in staging.shapes_at(t):
        if picture.is_shown(shape.style):
            outlines.append(shape_outline(shape, lens, Item("shapes", _place_of(shape.style, shapes))))
    for vector in staging.vectors.at(t):
        if LAYER_OF[vector.style.kind] in picture.layers:
            line = line_of(vector, lens, staging.vectors.scales[vector.style.kind])
            points = np.array([[line.x1(), line.y1()], [line.x2(), line.y2()]])
            outlines.append(Outline(Item("vectors", _place_of(vector.style, vectors)), points, 0))
    return outlines


def outline_at(outlines: list[Outline], position: QPointF) -> Outline | None:
    """A body goes before the lines that meet in it, and the front before the back."""
    near = [each for each in reversed(outlines) if each.distance(position) <= _REACH * look.em]
    return min(near, key=lambda each: (not each.is_body, max(each.distance(position), 0)), default=None)
