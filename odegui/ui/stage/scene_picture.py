"""Paint a scene: first all that stands still, then, for each frame, what moves."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from odegui.lab.shown import MarkedEvents, Moment
from odegui.model.runtime.track import Run
from odegui.problem import tr
from odegui.scene.staging import Path, Shape, Staging
from odegui.solve.system import Array
from odegui.ui.drawing.label_placer import Box, LabelPlacer
from odegui.ui.drawing.lens import Lens
from odegui.ui.drawing.lines import distinct, draw_line
from odegui.ui.drawing.paint import GHOST_STRENGTH, draw_marker, event_style
from odegui.ui.drawing.tracing import Trace, Tracer
from odegui.ui.stage.ghosts import Ghosts, Others
from odegui.ui.stage.shapes import draw_halo, draw_poses, draw_shape, radius_of
from odegui.ui.stage.trail import Trail
from odegui.ui.widgets.theme import look

_MOST_LABELS, _MOST_MARKERS, _MOST_NAMED = 60, 2000, 3
_ALONG = np.linspace(0, 1, 100)
_SPIRAL = _ALONG * np.exp(40j * _ALONG)


def _above_the_scale(lens: Lens) -> QRectF:
    return lens.area.adjusted(0, 0, 0, -1.2 * look.em)


class ScenePicture:
    """One scene of one track, with its events and its ghosts."""

    def __init__(
        self, staging: Staging, ghosts: Ghosts, events: Sequence[MarkedEvents], tracer: Tracer, labelled: bool = True
    ) -> None:
        self.staging, self.ghosts, self.tracer = staging, ghosts, tracer
        self.shows_own_track = True
        self.label_boxes: list[Box] = []
        self._events, self._labelled = events, labelled
        self._trails: list[Trail] = []

    def marker_pixels(self, lens: Lens, moment: Moment) -> Array:
        """Where each event is marked, in the order of the run. NaN for one that is not."""
        track, points = self.staging.track, lens.pixels(*self.staging.markers)
        is_marked = np.zeros(len(points), dtype=bool)
        if isinstance(track, Run) and len(points):
            for group in self._events:
                is_marked[group.numbers] = True
            is_marked &= moment.past(track.event_times)
        points[~is_marked] = np.nan
        return points

    def _trace(self, staging: Staging, path: Path, lens: Lens, moment: Moment) -> Trace:
        if path.style.traits.path == "dots":
            return Trace(path.t, lens.pixels(path.x, path.y)).past(moment)
        return self.tracer.trace(lens, staging.track, path.sample, path.t, path.x, path.y).past(moment)

    def _paint_other_trails(
        self, painter: QPainter, lens: Lens, moment: Moment, placer: LabelPlacer, others: Others, strength: float
    ) -> None:
        for styled, staging in others:
            if trail := staging.leading_trail:
                points = self._trace(staging, trail, lens, moment).points
                placer.avoid(points)
                draw_line(painter, points, look.faded(styled.colour, strength), look.em / 7, styled.dash)

    def paint_still(self, painter: QPainter, lens: Lens, moment: Moment) -> LabelPlacer:
        """Returns what knows where the picture is crowded."""
        staging, placer = self.staging, LabelPlacer(_above_the_scale(lens))
        scenery = [shape for shape in staging.shapes_at(staging.track.t_start) if not shape.moves]
        for shape in scenery:
            self._paint_shape(painter, lens, shape)
            if shape.style.traits.is_opaque and not shape.style.label:
                placer.avoid(lens.pixels(shape.x + shape.size * _SPIRAL.real, shape.y + shape.size * _SPIRAL.imag))
        self._paint_other_trails(painter, lens, moment, placer, self.ghosts.pinned, GHOST_STRENGTH)
        self._trails = []
        for path in staging.paths:
            trace = self._trace(staging, path, lens, moment)
            placer.avoid(trace.points)
            if path.style.traits.path == "dots":
                draw_line(painter, trace.points, look.faded(path.style.colour, 0.85), look.em / 7, "points")
            elif path.style.dashed:
                draw_line(painter, trace.points, look.faded(path.style.colour, 0.8), look.em / 10, "dash")
            elif self.shows_own_track and len(trace.along):
                self._trails.append(Trail(path.style.colour, trace))
                self._trails[-1].paint_whole(painter)
        self._paint_other_trails(painter, lens, moment, placer, self.ghosts.compared, 1)
        painter.setOpacity(0.55)
        for style, times, places in staging.strobe:
            draw_poses(painter, lens, style, places[:, moment.past(times)])
            placer.avoid(lens.pixels(places[0], places[1]))
        painter.setOpacity(1)
        self._label(painter, lens, scenery, placer, still=True)
        self._paint_markers(painter, self.marker_pixels(lens, moment), placer)
        if moment.outcome(True, False):
            self.ghosts.paint_labels(painter, lens, placer, staging)
        self.label_boxes = placer.taken
        return placer

    @staticmethod
    def _paint_shape(painter: QPainter, lens: Lens, shape: Shape) -> None:
        is_named_body = shape.style.traits.is_opaque and shape.style.label and not shape.style.traits.is_in_legend
        if is_named_body and (radius := radius_of(shape, lens)) < 0.7 * look.em:
            draw_halo(painter, lens.point(shape.x, shape.y), 3.2 * radius, shape.style.colour)
        draw_shape(painter, lens, shape)

    def _label(
        self, painter: QPainter, lens: Lens, shapes: list[Shape], placer: LabelPlacer, still: bool = False
    ) -> None:
        named = [shape for shape in shapes if shape.style.label and not shape.style.traits.is_in_legend]
        if not self._labelled or not (named or still):
            return
        anchors = [lens.point(shape.to_x, shape.to_y) for shape in named]
        for shape, at in zip(named, anchors, strict=True):
            placer.keep_clear(at, 0.7 * radius_of(shape, lens))
        for shape in shapes:
            if shape.style.traits.reach == "line":
                placer.avoid(
                    lens.pixels(shape.x + _ALONG * (shape.to_x - shape.x), shape.y + _ALONG * (shape.to_y - shape.y))
                )
        for shape, at in zip(named, anchors, strict=True):
            placer.draw(painter, at, max(radius_of(shape, lens), 0.6 * look.em), shape.style.label)

    def _paint_markers(self, painter: QPainter, points: Array, placer: LabelPlacer) -> None:
        """An event that fires a few times is named, and one that fires often is numbered. A clock's beats are dots."""
        labels: dict[int, tuple[str, str]] = {}
        for group in self._events if len(points) else ():
            marker, colour = event_style(group.event, group.is_missed)
            marker, radius = ("circle", 0.2 * look.em) if group.is_beat else (marker, 0.42 * look.em)
            for number in group.numbers[distinct(points[group.numbers], look.em / 3)[:_MOST_MARKERS]]:
                draw_marker(painter, QPointF(*points[number]), marker, look.colour(colour), radius)
            name = self.staging.track.model.events[group.event].name
            for number in [] if group.is_beat else group.numbers[: _MOST_LABELS + 1].tolist():
                text = name if len(group.numbers) <= _MOST_NAMED else str(number + 1)
                labels[number] = tr("{name} (missed)", name=text) if group.is_missed else text, colour
        if not self._labelled or len(labels) > _MOST_LABELS:
            return
        labelled = [number for number in distinct(points, look.em).tolist() if number in labels]
        for number in labelled:
            placer.keep_clear(QPointF(*points[number]), 0.3 * look.em)
        for number in labelled:
            placer.draw(painter, QPointF(*points[number]), 0.6 * look.em, *labels[number])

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
        for shape in shapes[first_moving:]:  # Scenery that is listed later stays in front.
            if shape.moves or shape.style.traits.is_opaque:
                self._paint_shape(painter, lens, shape)
        self.ghosts.paint_compared(painter, lens, t)
        self._label(
            painter,
            lens,
            [shape for shape in shapes if shape.moves],
            LabelPlacer(_above_the_scale(lens), self.label_boxes),
        )
