"""Paint a scene: first all that stands still, then, for each frame, what moves."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from odegui.model.runtime.track import Run
from odegui.problem import tr
from odegui.scene.staging import Shape, Staging
from odegui.solve.system import Array
from odegui.ui.drawing.label_placer import Box, LabelPlacer
from odegui.ui.drawing.paint import Lens, distinct, draw_grid_lines, draw_line, draw_marker, event_style
from odegui.ui.stage.ghosts import Ghosts
from odegui.ui.stage.shapes import draw_halo, draw_poses, draw_shape, radius_of
from odegui.ui.stage.trail import Trail
from odegui.ui.tracks import Styled
from odegui.ui.widgets.numbers import round_step, short
from odegui.ui.widgets.theme import look

_MOST_LABELS = 60
_ALONG = np.linspace(0, 1, 100)
_SPIRAL = _ALONG * np.exp(40j * _ALONG)
IN_LEGEND = ("trail", "steps", "target")
"""Kinds of shape whose label would be in the way on the stage."""


def draw_grid(painter: QPainter, lens: Lens) -> None:
    step = round_step(3.5 * look.em / lens.scale)
    draw_grid_lines(painter, lens, _multiples(step, lens.x_range), _multiples(step, lens.y_range))


def _multiples(step: float, span: tuple[float, float]) -> list[float]:
    return [k * step for k in range(math.ceil(span[0] / step), math.floor(span[1] / step) + 1)]


def draw_scale(painter: QPainter, lens: Lens, unit: str) -> None:
    """The coordinates of the grid lines, along the left and the bottom."""
    step, area, em = round_step(3.5 * look.em / lens.scale), lens.area, look.em
    painter.setFont(look.font(0.88))
    painter.setPen(look.colour("muted"))
    ups = [y for y in _multiples(step, lens.y_range) if area.top() + em < lens.point(0, y).y() < area.bottom() - 2 * em]
    for y in ups:
        painter.drawText(QPointF(area.left() + 3, lens.point(0, y).y() - 3), f"{short(y)} {unit * (y == ups[-1])}")
    overs = [
        x for x in _multiples(step, lens.x_range) if area.left() + em < lens.point(x, 0).x() < area.right() - 2 * em
    ]
    for x in overs:
        box = QRectF(lens.point(x, 0).x() - 4 * em, area.bottom() - 1.3 * em, 8 * em, 1.3 * em)
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, f"{short(x)} {unit * (x == overs[-1])}".strip())


def _above_the_scale(lens: Lens) -> QRectF:
    return lens.area.adjusted(0, 0, 0, -1.2 * look.em)


class Picture:
    def __init__(self, staging: Staging, others: Sequence[tuple[Styled, Staging]] = (), labelled: bool = True) -> None:
        self.staging = staging
        self.ghosts = Ghosts(others)
        self.missed: frozenset[int] = frozenset()
        self.shows_own_track = True
        self._labelled = labelled
        self._trails: list[Trail] = []
        self.label_boxes: list[Box] = []

    def marker_pixels(self, lens: Lens, until: float = math.inf) -> Array:
        track = self.staging.track
        count = track.event_times.searchsorted(until, "right") if isinstance(track, Run) else 0
        return lens.pixels(*self.staging.markers[:, :count])

    def paint_still(self, painter: QPainter, lens: Lens, until: float) -> LabelPlacer:
        """What happens after `until` is left out."""
        staging, placer = self.staging, LabelPlacer(_above_the_scale(lens))
        scenery = [shape for shape in staging.shapes_at(staging.track.t_start) if not shape.moves]
        for shape in scenery:
            self._paint_shape(painter, lens, shape)
            if shape.style.kind in ("disc", "square") and not shape.style.label:
                placer.avoid(lens.pixels(shape.x + shape.size * _SPIRAL.real, shape.y + shape.size * _SPIRAL.imag))
        self.ghosts.paint_trails(painter, lens, placer, pinned=True, until=until)
        self._trails = []
        for whole in staging.paths:
            path = whole.until(until)
            points = lens.pixels(path.x, path.y)
            placer.avoid(points)
            if path.style.kind == "steps":
                draw_line(painter, points, look.faded(path.style.colour, 0.85), look.em / 7, "points")
            elif path.style.dashed:
                draw_line(painter, points, look.faded(path.style.colour, 0.8), look.em / 10, "dash")
            elif self.shows_own_track:
                self._trails.append(Trail(path, lens))
                self._trails[-1].paint_whole(painter)
        self.ghosts.paint_trails(painter, lens, placer, pinned=False, until=until)
        painter.setOpacity(0.55)
        for style, times, places in staging.strobe:
            draw_poses(painter, lens, style, places[:, times <= until])
            placer.avoid(lens.pixels(places[0], places[1]))
        painter.setOpacity(1)
        self._label(painter, lens, scenery, placer, still=True)
        self._paint_markers(painter, self.marker_pixels(lens, until), placer)
        if until == math.inf:
            self.ghosts.paint_labels(painter, lens, placer, staging)
        self.label_boxes = placer.taken
        return placer

    @staticmethod
    def _paint_shape(painter: QPainter, lens: Lens, shape: Shape) -> None:
        if shape.style.kind == "disc" and shape.style.label and (radius := radius_of(shape, lens)) < 0.7 * look.em:
            draw_halo(painter, lens.point(shape.x, shape.y), 3.2 * radius, shape.style.colour)
        draw_shape(painter, lens, shape)

    def _label(
        self, painter: QPainter, lens: Lens, shapes: list[Shape], placer: LabelPlacer, still: bool = False
    ) -> None:
        named = [shape for shape in shapes if shape.style.label and shape.style.kind not in IN_LEGEND]
        if not self._labelled or not (named or still):
            return
        anchors = [lens.point(shape.to_x, shape.to_y) for shape in named]
        for shape, at in zip(named, anchors, strict=True):
            placer.keep_clear(at, 0.7 * radius_of(shape, lens))
        for shape in shapes:
            if shape.style.kind in ("rod", "arrow"):
                placer.avoid(
                    lens.pixels(shape.x + _ALONG * (shape.to_x - shape.x), shape.y + _ALONG * (shape.to_y - shape.y))
                )
        for shape, at in zip(named, anchors, strict=True):
            placer.draw(painter, at, max(radius_of(shape, lens), 0.6 * look.em), shape.style.label)

    def _paint_markers(self, painter: QPainter, points: Array, placer: LabelPlacer) -> None:
        run = self.staging.track
        if not isinstance(run, Run) or not len(points):
            return
        firings = run.solution.firings
        counts = Counter(firing.event for firing in firings)
        shown = distinct(points, look.em / 3).tolist()[:2000]
        for number in shown:
            marker, colour = event_style(firings[number].event, number in self.missed)
            draw_marker(painter, QPointF(*points[number]), marker, look.colour(colour), 0.42 * look.em)
        labelled = distinct(points, look.em).tolist() if self._labelled and len(points) <= _MOST_LABELS else []
        for number in labelled:
            placer.keep_clear(QPointF(*points[number]), 0.3 * look.em)
        for number in labelled:
            event = firings[number].event
            text = run.model.events[event].name if counts[event] <= 3 else str(number + 1)
            text = tr("{name} (missed)", name=text) if number in self.missed else text
            placer.draw(painter, QPointF(*points[number]), 0.6 * look.em, text, event_style(event)[1])

    def paint_moving(self, painter: QPainter, lens: Lens, t: float) -> None:
        staging = self.staging
        self.ghosts.paint_pinned(painter, lens, t)
        for trail in self._trails:
            trail.paint_recent(painter, t)
        shapes = [shape for shape in staging.shapes_at(t) if self.shows_own_track or not shape.moves]
        if staging.strobe and (live := [shape for shape in shapes if shape.style.strobe]):
            points = lens.pixels(np.array([shape.x for shape in live]), np.array([shape.y for shape in live]))
            low, high = points.min(axis=0), points.max(axis=0)
            if (size := float(np.hypot(*(high - low)))) < 5 * look.em:
                draw_halo(painter, QPointF(*(low + high) / 2), size / 2 + 1.7 * look.em, "yellow")
        first_moving = next((index for index, shape in enumerate(shapes) if shape.moves), len(shapes))
        for shape in shapes[first_moving:]:  # scenery that is listed later stays in front
            if shape.moves or shape.style.kind in ("disc", "square", "target"):
                self._paint_shape(painter, lens, shape)
        self.ghosts.paint_compared(painter, lens, t)
        self._label(
            painter,
            lens,
            [shape for shape in shapes if shape.moves],
            LabelPlacer(_above_the_scale(lens), self.label_boxes),
        )
