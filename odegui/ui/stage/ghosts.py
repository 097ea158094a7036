"""Other tracks on the stage: pinned runs, and those that are compared with the live one."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
from PySide6.QtCore import QLineF, QPointF

from odegui.problem import tr
from odegui.scene.staging import Path, Shape, Staging
from odegui.ui.drawing.paint import GHOST_STRENGTH
from odegui.ui.drawing.tracing import Trace
from odegui.ui.plot.label_placer import LabelPlacer
from odegui.ui.plot.lens import Lens
from odegui.ui.plot.lines import as_points
from odegui.ui.plot.marks import NO_FILL, Circle, Line, Mark, Polygon, Stroke, pen
from odegui.ui.stage.shapes import Coat, Placed, faces_of, marks_in
from odegui.ui.stage.trail import Trail
from odegui.ui.widgets.theme import look
from odegui.viewing.overlay import StyledTrack
from odegui.viewing.shown import Moment

_TRANSLUCENT = 0.42
_RUN_AWAY = 8
_RING, _PARTED = 0.6, 1.5
"""In ems: the radius of the ring at a tip, and the gap from which two tips get their names."""
Others = Sequence[tuple[StyledTrack, Staging]]


def _outline(shape: Shape, lens: Lens, styled: StyledTrack) -> Iterator[Mark]:
    colour, dash = look.colour(styled.colour), "dot" if styled.dash == "points" else styled.dash
    for primitive in shape.primitives:
        placed = Placed(primitive, shape, lens)
        if primitive.kind == "line":
            width = min(max(placed.pixels(primitive.width) / 6, look.em / 8), look.em / 3.5)
            yield Stroke(as_points(np.array(placed.points)), colour, width, dash)
        elif primitive.kind == "polygon":
            yield Polygon(placed.near_points, NO_FILL, pen(colour, look.em / 8, dash))
        elif primitive.kind == "solid":
            yield from (Polygon(it, NO_FILL, pen(colour, 1)) for it, *_ in faces_of(primitive, shape, lens))
        elif primitive.kind == "circle" and not primitive.span:
            radius, edge = placed.pixels(primitive.radius), pen(colour, look.em / 8, dash)
            if _RING * look.em < radius < lens.area.width():
                yield from (Circle(at, radius, pen=edge) for at in placed.near_points if lens.sees(at))


def _tip(staging: Staging, lens: Lens, t: float) -> QPointF:
    return lens.point(*staging.leading_point(np.array([t]))[:, 0].tolist())


class Ghosts:
    def __init__(self, pinned: Others = (), compared: Others = (), outlined: Sequence[StyledTrack] = ()) -> None:
        """Those of the compared ones that are `outlined` lie over the live track, and the others under it."""
        self.pinned, self.compared = pinned, compared
        self._over = [each for each in compared if each[0] in outlined]
        self._under = [each for each in compared if each[0] not in outlined]

    def trails(self, lens: Lens, live: Staging, trace_of: Callable[[Staging, Path], Trace]) -> Iterator[Trail]:
        """Those of the compared tracks, each until it has run away and would fill the stage."""
        for styled, staging in self.compared:
            if path := staging.leading_trail:
                own, theirs = (np.abs(it.track.motion.coefficients[:, 0]).max(axis=1) for it in (live, staging))
                lost_at = float(staging.track.motion.starts[theirs > _RUN_AWAY * own.max()].min(initial=np.inf))
                if len((trace := trace_of(staging, path).past(Moment(lost_at, lost_at))).along):
                    yield Trail(trace, lens, styled.colour, look.em / 7, styled.dash)

    def labels(self, lens: Lens, placer: LabelPlacer, live: Staging) -> Iterator[Mark]:
        """Each pin is named where its trail strays farthest from the others."""
        stagings = [*(staging for _, staging in self.pinned), live]
        trails = [staging.leading_trail for staging in stagings]
        if not self.pinned or not all(trails):
            return
        spots = [lens.pixels(trail.x, trail.y)[:: 1 + len(trail.x) // 120] for trail in trails if trail]
        inner = lens.clear.adjusted(look.em, look.em, -look.em, -look.em)
        for index, (styled, _) in enumerate(self.pinned):
            own, others = spots[index], np.vstack(spots[:index] + spots[index + 1 :])
            gaps = np.nan_to_num(np.abs(own[:, None] - others).max(axis=2), nan=1e9).min(axis=1)
            x, y = own.T
            gaps[~((x > inner.left()) & (x < inner.right()) & (y > inner.top()) & (y < inner.bottom()))] = -1
            if gaps.max() > 2:
                yield from placer.beside(QPointF(*own[gaps.argmax()]), 2, styled.label, styled.colour)

    def bodies(self, lens: Lens, t: float) -> Iterator[Mark]:
        """Compared ones are translucent, and each wider than the next, so that all can be seen where they agree."""
        for styled, staging in self.pinned:
            yield from marks_in(Coat(look.faded(styled.colour, GHOST_STRENGTH), True), staging.rough_bodies_at(t), lens)
        for number, (styled, staging) in reversed(list(enumerate(self._under, start=1))):
            coat = Coat(look.colour(styled.colour, _TRANSLUCENT), True, wider=min(number, 3) * 0.45 * look.em)
            yield from marks_in(coat, staging.bodies_at(t), lens)

    def _key(self, lens: Lens, scene: Staging, placer: LabelPlacer) -> Iterator[Mark]:
        """Just above the scene, it says what lies on what, since tips that agree have no names."""
        top = max(lens.down(scene.bounds.top) - 4.2 * look.em, lens.clear.top() + 1.6 * look.em)
        for styled in (each for each, _ in self._over if each.dash == "dash"):
            for row, words in enumerate((tr("Solid: nonlinear"), tr("Dashed on it: {name}", name=styled.label))):
                at = QPointF(lens.clear.center().x(), top + row * 1.55 * look.em)
                yield from placer.on(at, words, "ink", bold=True)

    def outlines(
        self, lens: Lens, t: float, live: Staging, name: str, placer: LabelPlacer, plan: Staging | None
    ) -> Iterator[Mark]:
        """Each has a ring at its tip, and is named there once it has parted from the `live` one, called `name`.

        Until then a key stands above that, or above the `plan`, which holds still in a drag.
        """
        for styled, staging in reversed(self._over):
            for shape in staging.bodies_at(t):
                yield from _outline(shape, lens, styled)
        if not self._over or live.leading_place is None:
            return
        own, em = _tip(live, lens, t), look.em
        tips = [(styled, _tip(staging, lens, t)) for styled, staging in self._over]
        parted = [(styled, at) for styled, at in tips if not QLineF(own, at).length() < _PARTED * em]
        if len(tips) == len(parted) == 1 and lens.sees(own) and lens.sees(parted[0][1]):
            yield Line([own, parted[0][1]], pen(look.colour("red"), em / 5))  # It is the gap that the strip draws.
        for styled, at in reversed(tips):
            if lens.sees(at):
                yield Circle(at, _RING * em, look.colour("card", 0.6), pen(look.colour(styled.colour), em / 6))
                placer.keep_clear(at, _RING * em)
        if parted and name and lens.sees(own):
            placer.keep_clear(own, em)
            colour = live.leading_trail.style.colour if live.leading_trail else "ink"
            yield from placer.beside(own, 1.1 * em, name, colour, bold=True)
        if name and not parted:
            yield from self._key(lens, plan or live, placer)
        for styled, at in parted:
            if lens.sees(at):
                yield from placer.beside(at, 0.9 * em, styled.label, styled.colour, bold=True)
