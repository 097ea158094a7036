"""Draw the pushes that a set-up has."""

from collections.abc import Iterator

import numpy as np
from PySide6.QtCore import QLineF

from odegui.arrays import Array
from odegui.linear.pushes import arrow_of, point_of_action
from odegui.model.format.schema import PushTable
from odegui.model.model import Point
from odegui.model.runtime.track import Track
from odegui.scene.staging import Staging
from odegui.ui.plot.lens import Lens
from odegui.ui.plot.marks import Mark
from odegui.ui.stage.shapes import arrow
from odegui.ui.widgets.theme import look
from odegui.viewing.shown import Moment

Arrow = tuple[float, Array, Array]
"""A push's time, where its point of action then is, and where its arrow ends."""
_MOST_TRIED = 24
"""So many of a scene's points are tried as the point of action."""


def pushed_point(staging: Staging) -> Point | None:
    """Of points that are as good, that of a force's own arrow comes first, then the leading one, then the bodies."""
    scene, inputs = staging.scene, set(staging.track.model.input_names)
    forces = [each for each in scene.vectors if each.style.kind == "force"]
    drawn = [each.at for each in forces if any(v.name in inputs for part in each.value for v in part.varying)]
    bodies = [shape.at for shape in scene.shapes if shape.style in staging.body_styles]
    return point_of_action(staging.track, [*drawn, *filter(None, [staging.leading_place]), *bodies][:_MOST_TRIED])


def place_of(track: Track, point: Point, t: float) -> Array:
    return track.evaluate(point, lambda: point, np.array([t]))[:, 0]


def push_arrows(staging: Staging, pushes: tuple[PushTable, ...]) -> list[Arrow]:
    point, track, arrows = pushed_point(staging) if pushes else None, staging.track, []
    for push in pushes:
        if point and track.t_start <= push.t <= track.t_end:
            at = place_of(track, point, push.t)
            arrows.append((push.t, at, at + arrow_of(track, point, push)))
    return arrows


def push_marks(lens: Lens, arrows: list[Arrow], moment: Moment) -> Iterator[Mark]:
    """One that is still to come is faint."""
    for t, at, to in arrows:
        colour = look.faded("red", 1 if moment.t >= t else 0.4)
        yield from arrow(QLineF(lens.point(*at), lens.point(*to)), look.em / 3, colour)
