"""Small pictures inside the stage: a second scene, or the gaps between compared tracks, magnified."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF

from odegui.numbers import round_step, short, size_of
from odegui.problem import tr
from odegui.scene.staging import Bounds, Staging
from odegui.ui.plot.label_placer import LabelPlacer
from odegui.ui.plot.lens import Lens, Scale
from odegui.ui.plot.markers import marker
from odegui.ui.plot.marks import Circle, Label, Line, Mark, Stroke, pen, text_size
from odegui.ui.stage.framing import fitted
from odegui.ui.stage.scene_picture import ScenePicture
from odegui.ui.widgets.theme import look
from odegui.viewing.overlay import StyledTrack
from odegui.viewing.shown import Moment

_VISIBLE_GAP, _CAPTION, _HINT = 0.8, 1.6, 8.5
"""In ems."""
_SMALLEST, _LARGEST = 0.12, 0.22
"""Its radius, as shares of the stage's shorter side."""
_TRIED, _PULL = 24, 0.12
"""So many places are tried along each side. A pixel nearer to the middle or the bottom counts as this much radius."""


def inset_frame(area: QRectF, caption: str, source: Circle | None) -> Iterator[Mark]:
    """What lies behind its box. A dashed line ties it to the ring round what it shows, if there is one."""
    radius, edge = area.width() / 2 + 1, pen(look.colour("muted"), 1.3)
    if source and (tie := QLineF(area.center(), source.at)).length() > radius + source.radius:
        ends = [tie.pointAt(share) for share in (radius / tie.length(), 1 - source.radius / tie.length())]
        yield Line(ends, pen(look.colour("muted"), 1.2, "dash"))
    yield Circle(area.center(), radius, look.colour("inset"), edge)
    width = text_size(caption).width()
    font = look.font(max(min(0.92, 1.25 * area.width() / max(width, 1)), 0.7))
    box = QRectF(area.center().x() - width / 2, area.bottom(), width, _CAPTION * look.em)
    yield Label(box, caption, look.colour("muted"), font)


class SceneInset:
    def __init__(self, picture: ScenePicture) -> None:
        self._picture, self.caption = picture, picture.staging.scene.title
        picture.is_labelled = False

    def lens(self, area: QRectF) -> Lens:
        """All that the scene shows is inside the circle."""
        bounds, (x, y, size) = self._picture.staging.bounds_of_shapes, self._picture.staging.visited
        across, up = (bounds.left + bounds.right) / 2, (bounds.bottom + bounds.top) / 2
        radius = max(float((np.hypot(x - across, y - up) + size).max(initial=0)), bounds.size / 2)
        return fitted(Bounds(across, across, up, up).grown(radius), area, 0.06 * area.width())

    def still(self, lens: Lens, moment: Moment) -> list[Mark]:
        return self._picture.still(lens, moment, LabelPlacer(lens.area))

    def moving(self, lens: Lens, t: float) -> Iterator[Mark]:
        return self._picture.moving(lens, -math.inf, t)


class Magnifier:
    """It rides on the main track's leading point, and shows where the others' points are."""

    def __init__(self, main: Staging, others: Sequence[tuple[StyledTrack, Staging]], stage: Lens) -> None:
        self._main, self._stage, self.factor = main, stage, 1.0
        self._gaps = []
        for styled, staging in others:
            times = staging.track.plot_times[main.track.covers(staging.track.plot_times)]
            gap = staging.leading_point(times) - main.leading_point(times)
            if size_of(np.hypot(*gap)) * stage.scale < _VISIBLE_GAP * look.em:
                self._gaps.append((styled, times, gap))
        self._largest = max((size_of(np.hypot(*gap)) for _, _, gap in self._gaps), default=0.0)

    @property
    def caption(self) -> str:
        return tr("Magnified {factor:,.0f}×", factor=self.factor)

    @property
    def is_needed(self) -> bool:
        """A gap that is only the solver's error is not worth showing."""
        return self._largest > 1e-7 * self._main.bounds.size

    def lens(self, area: QRectF) -> Lens:
        fits = (area.height() / 2 - 0.5 * look.em) / (self._largest * self._stage.scale)
        self.factor = max(2.0, round_step(max(fits, 1) / 2.5))
        across, up = (side / 2 / (self.factor * self._stage.scale) for side in (area.width(), area.height()))
        return Lens(area, Scale.of((-across, across)), Scale.of((-up, up)))

    def still(self, lens: Lens, moment: Moment) -> list[Mark]:
        em, middle, ink, length = look.em, lens.area.center(), look.colour("ink"), round_step(lens.x.high / 4)
        marks: list[Mark] = [
            Stroke(lens.pixels(*gap[:, moment.past(times)]), look.faded(styled.colour, 0.3), em / 10)
            for styled, times, gap in self._gaps
        ]
        arms = QPointF(0.6 * em, 0), QPointF(0, 0.6 * em)
        marks += [Line([middle - arm, middle + arm], pen(ink, 1.5)) for arm in arms]
        bar = QRectF(middle.x() - length * lens.scale / 2, lens.area.top() + em / 2, length * lens.scale, 1.4 * em)
        words = Label(bar, f"{short(length)} {self._main.scene.unit}", ink, look.font(0.88))
        return [*marks, Line([bar.bottomLeft(), bar.bottomRight()], pen(ink, 1.5)), words]

    def moving(self, lens: Lens, t: float) -> Iterator[Mark]:
        for (styled, times, gap), shape in zip(self._gaps, ("circle", "square", "diamond"), strict=False):
            at = lens.point(*(float(np.nan_to_num(np.interp(t, times, axis))) for axis in gap))
            yield Line([lens.area.center(), at], pen(look.colour(styled.colour), look.em / 7))
            yield from marker(at, shape, look.colour(styled.colour), 0.36 * look.em)

    def ring_at(self, t: float) -> Circle:
        at = self._stage.point(*self._main.leading_point(np.array([t]))[:, 0])
        return Circle(at, look.em, pen=pen(look.colour("muted"), 1.5))


Inset = SceneInset | Magnifier
"""It has a round box of its own, in front of all that moves on the stage."""


def emptiest_place(lens: Lens, staging: Staging, placer: LabelPlacer, has_hint: bool) -> QRectF:
    """The largest circle that hides nothing, up to a limit. Of several, the lowest under the scene's middle."""
    em, room = look.em, lens.clear.adjusted(3.2 * look.em, 0.5 * look.em, -0.5 * look.em, -(_CAPTION + 1.4) * look.em)
    least, most = (share * min(lens.clear.width(), lens.clear.height()) for share in (_SMALLEST, _LARGEST))
    sides = ((room.left(), room.right()), (room.top(), room.bottom()))
    x, y = (each.ravel() for each in np.meshgrid(*(np.linspace(a + least, b - least, _TRIED) for a, b in sides)))
    visited, labels = lens.pixels(*staging.visited[:2]), np.reshape(placer.taken, (-1, 2))
    # The first handle's hint stands to its right.
    hint = lens.pixels(*staging.handles[: 1 if has_hint else 0, 0].T).repeat(5, axis=0)
    hint[:, 0] += np.linspace(0, _HINT * em, len(hint))
    points = np.vstack([hint, placer.ink.T[:: 1 + placer.ink.shape[1] // 400], labels, visited])
    radii = np.concatenate([np.zeros(len(points) - len(visited)), staging.visited[2] * lens.scale]) + em
    some = slice(None, None, 1 + len(points) // 2000)
    gaps = np.hypot(x[:, None] - points[some, 0], y[:, None] - points[some, 1]) - radii[some]
    to_the_edges = x - room.left(), room.right() - x, y - room.top(), room.bottom() - y
    free = np.min([gaps.min(axis=1, initial=most), *to_the_edges], axis=0)
    middle = points.mean(axis=0) if len(points) else np.array(room.center().toTuple())
    best = int(np.argmax(free - _PULL * np.abs(x - middle[0]) - _PULL * (room.bottom() - y)))
    radius = round(max(free[best], least))
    return QRectF(round(x[best]) - radius, round(y[best]) - radius, 2 * radius, 2 * radius)
