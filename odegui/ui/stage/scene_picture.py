"""Paint a scene: first all that stands still, then, for each frame, what moves."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter

from odegui.lab.overlay import StyledTrack
from odegui.lab.shown import MarkedEvents, Moment
from odegui.model.format.schema import ShapeTable
from odegui.model.format.shape_kinds import Layer
from odegui.model.runtime.track import Run
from odegui.problem import tr
from odegui.scene.staging import Path, Shape, Staging
from odegui.solve.system import Array
from odegui.ui.drawing.label_placer import Box, LabelPlacer
from odegui.ui.drawing.lens import FAR, Lens
from odegui.ui.drawing.lines import distinct, draw_line
from odegui.ui.drawing.paint import GHOST_STRENGTH, draw_marker, equilibrium_marker, event_style
from odegui.ui.drawing.tracing import Trace, Tracer
from odegui.ui.stage.arrows import above_the_scale, paint_vectors
from odegui.ui.stage.ghosts import Ghosts, Others
from odegui.ui.stage.regions import paint_regions
from odegui.ui.stage.shapes import anchor_of, draw_halo, draw_poses, draw_shape, radius_of
from odegui.ui.stage.trail import Trail
from odegui.ui.widgets.theme import look

_MOST_LABELS, _MOST_MARKERS, _MOST_NAMED = 60, 2000, 3
_RUN_AWAY = 8
_ALONG = np.linspace(0, 1, 100)
_SPIRAL = _ALONG * np.exp(40j * _ALONG)


def _room_of(shape: Shape, lens: Lens) -> float:
    """How far from its anchor a label must stay."""
    return 0 if shape.style.span else radius_of(shape, lens)


class ScenePicture:
    """One scene of one track, with its events and its ghosts."""

    def __init__(
        self, staging: Staging, layers: tuple[Layer, ...], events: Sequence[MarkedEvents], tracer: Tracer
    ) -> None:
        self.staging, self.layers, self.tracer = staging, layers, tracer
        self.ghosts = Ghosts()
        self.style: StyledTrack | None = None
        """In a comparison, the track's bodies and its leading trail have this look, and its other trails go."""
        self.shows_own_track = self.is_labelled = True
        self.faint_poses: list[tuple[float, list[Shape]]] = []
        self.label_boxes: list[Box] = []
        self._events = events
        self._trails: list[Trail] = []

    def is_shown(self, style: ShapeTable) -> bool:
        if style.traits.path and "path" not in self.layers:
            return False
        if style.traits.path and self.style:
            trail = self.staging.leading_trail
            return (trail is not None and style is trail.style) or (style.dashed and bool(style.label))
        return style.layer is None or style.layer in self.layers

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

    def rests_at(self, t: float) -> list[tuple[ShapeTable, Array]]:
        """Each shape in sight that marks the equilibria, and their x and y."""
        rules = [rule for rule in self.staging.scene.shapes if rule.style.traits.is_at_rest]
        return [(rule.style, self.staging.rests.places(rule.at, t)) for rule in rules if self.is_shown(rule.style)]

    def _paint_rests(self, painter: QPainter, lens: Lens, t: float, placer: LabelPlacer) -> None:
        """They get their names only if there are as many of those as of them."""
        for style, places in self.rests_at(t):
            found = self.staging.rests.equilibria
            names = style.names if len(style.names) == len(found) and self.is_labelled else [""] * len(found)
            for equilibrium, (x, y), name in zip(found, places.T.tolist(), names, strict=True):
                draw_marker(
                    painter,
                    lens.point(x, y),
                    equilibrium_marker(equilibrium),
                    look.colour(style.colour),
                    0.45 * look.em,
                )
                if name:
                    placer.draw(painter, lens.point(x, y), 0.5 * look.em, name, style.colour)

    def _trace(self, staging: Staging, path: Path, lens: Lens, moment: Moment) -> Trace:
        if path.style.traits.path == "dots":
            return Trace(path.t, lens.pixels(path.x, path.y)).past(moment)
        return self.tracer.trace(lens, staging.track, path.sample, path.t, path.x, path.y).past(moment)

    def _lost_at(self, other: Staging) -> float:
        """When a compared track has run away. Its trail would fill the stage from then on."""
        own, theirs = (np.abs(each.track.motion.coefficients[:, 0]).max(axis=1) for each in (self.staging, other))
        return float(other.track.motion.starts[theirs > _RUN_AWAY * own.max()].min(initial=np.inf))

    def _paint_other_trails(
        self, painter: QPainter, lens: Lens, moment: Moment, placer: LabelPlacer, others: Others, strength: float
    ) -> None:
        for styled, staging in others:
            if trail := staging.leading_trail:
                trace = self._trace(staging, trail, lens, moment)
                points = (
                    trace.points
                    if others is self.ghosts.pinned
                    else trace.points[trace.along <= self._lost_at(staging)]
                )
                placer.avoid(points)
                draw_line(painter, points, look.faded(styled.colour, strength), look.em / 7, styled.dash)

    def paint_still(self, painter: QPainter, lens: Lens, moment: Moment) -> LabelPlacer:
        """Returns what knows where the picture is crowded."""
        staging, placer = self.staging, LabelPlacer(above_the_scale(lens))
        paint_regions(painter, lens, staging, self.layers, self.tracer.is_hasty)
        scenery = [
            each for each in staging.shapes_at(staging.track.t_start) if not each.moves and self.is_shown(each.style)
        ]
        for shape in scenery:
            self._paint_shape(painter, lens, shape)
            if shape.style.traits.is_opaque and not shape.style.label:
                placer.avoid(lens.pixels(shape.x + shape.size * _SPIRAL.real, shape.y + shape.size * _SPIRAL.imag))
        self._paint_poses(painter, lens, moment, placer, self.faint_poses, look.faded("grey", 0.35))
        self._trails = []
        if "path" in self.layers:
            self._paint_other_trails(painter, lens, moment, placer, self.ghosts.pinned, GHOST_STRENGTH)
            self._paint_own_paths(painter, lens, moment, placer)
            self._paint_other_trails(painter, lens, moment, placer, self.ghosts.compared, 1)
        if "strobe" in self.layers:
            painter.setOpacity(0.55)
            self._paint_poses(painter, lens, moment, placer, staging.strobe)
            painter.setOpacity(1)
        for _, places in self.rests_at(staging.track.t_start):
            for x, y in places.T.tolist():
                placer.keep_clear(lens.point(x, y), 0.4 * look.em)
        self._label(painter, lens, scenery, placer, still=True)
        self._paint_markers(painter, self.marker_pixels(lens, moment), placer)
        if moment.outcome("path" in self.layers, False):
            self.ghosts.paint_labels(painter, lens, placer, staging)
        self.label_boxes = placer.taken
        return placer

    def _paint_own_paths(self, painter: QPainter, lens: Lens, moment: Moment, placer: LabelPlacer) -> None:
        for path in self.staging.paths:
            if not self.is_shown(path.style):
                continue
            trace = self._trace(self.staging, path, lens, moment)
            placer.avoid(trace.points)
            if path.style.traits.path == "dots":
                draw_line(painter, trace.points, look.faded(path.style.colour, 0.85), look.em / 7, "points")
            elif path.style.dashed:
                draw_line(painter, trace.points, look.faded(path.style.colour, 0.8), look.em / 10, "dash")
            elif self.shows_own_track and len(trace.along):
                self._trails.append(Trail(self.style.colour if self.style else path.style.colour, trace))
                self._trails[-1].paint_whole(painter)

    def _paint_poses(
        self,
        painter: QPainter,
        lens: Lens,
        moment: Moment,
        placer: LabelPlacer,
        poses: list[tuple[float, list[Shape]]],
        colour: QColor | None = None,
    ) -> None:
        by_style: dict[int, list[Shape]] = {}
        for _, shapes in poses[: moment.count(np.array([t for t, _ in poses]))]:
            for shape in shapes:
                if self.is_shown(shape.style):
                    by_style.setdefault(id(shape.style), []).append(shape)
        for shapes in by_style.values():
            draw_poses(
                painter, lens, [replace(each, size=each.size / 4) for each in shapes] if colour else shapes, colour
            )
            placer.avoid(lens.pixels(*np.array([(each.x, each.y) for each in shapes]).T))

    def _paint_shape(self, painter: QPainter, lens: Lens, shape: Shape) -> None:
        traits = shape.style.traits
        is_named_body = traits.is_opaque and shape.style.label and not traits.is_in_legend
        if is_named_body and (radius := radius_of(shape, lens)) < 0.7 * look.em:
            draw_halo(painter, lens.point(shape.x, shape.y), 3.2 * radius, shape.style.colour)
        is_tinted = self.style is not None and shape.style in self.staging.body_styles
        draw_shape(painter, lens, shape, look.colour(self.style.colour) if self.style and is_tinted else None)

    def _label(
        self, painter: QPainter, lens: Lens, shapes: list[Shape], placer: LabelPlacer, still: bool = False
    ) -> None:
        named = [shape for shape in shapes if shape.style.label and not shape.style.traits.is_in_legend]
        if not self.is_labelled or not (named or still):
            return
        anchors = [anchor_of(shape, lens) for shape in named]
        for shape, at in zip(named, anchors, strict=True):
            placer.keep_clear(at, 0.7 * _room_of(shape, lens))
        for shape in shapes:
            if shape.style.traits.reach == "line":
                placer.avoid(
                    lens.pixels(shape.x + _ALONG * (shape.to_x - shape.x), shape.y + _ALONG * (shape.to_y - shape.y))
                )
        for shape, at in zip(named, anchors, strict=True):
            placer.draw(painter, at, max(_room_of(shape, lens), 0.6 * look.em), shape.style.label)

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
        if not self.is_labelled or len(labels) > _MOST_LABELS:
            return
        labelled = [number for number in distinct(points, look.em).tolist() if number in labels]
        for number in labelled:
            placer.keep_clear(QPointF(*points[number]), 0.3 * look.em)
        for number in labelled:
            placer.draw(painter, QPointF(*points[number]), 0.6 * look.em, *labels[number])

    def paint_moving(self, painter: QPainter, lens: Lens, t: float) -> None:
        staging = self.staging
        self._paint_rests(painter, lens, t, LabelPlacer(above_the_scale(lens), self.label_boxes))
        self.ghosts.paint_pinned(painter, lens, t)
        self.ghosts.paint_compared(painter, lens, t)
        for trail in self._trails:
            trail.paint_recent(painter, t)
        shapes = [
            each
            for each in staging.shapes_at(t)
            if (self.shows_own_track or not each.moves) and self.is_shown(each.style)
        ]
        if "strobe" in self.layers and (live := [shape for shape in shapes if shape.style.strobe]):
            points = lens.pixels(np.array([shape.x for shape in live]), np.array([shape.y for shape in live]))
            low, high = points.min(axis=0), points.max(axis=0)
            if (size := float(np.hypot(*(high - low)))) < 5 * look.em and np.abs(low).max() < FAR:
                draw_halo(painter, QPointF(*(low + high) / 2), size / 2 + 1.7 * look.em, "yellow")
        first_moving = next((index for index, shape in enumerate(shapes) if shape.moves), len(shapes))
        for shape in shapes[first_moving:]:  # Scenery that is listed later stays in front.
            if shape.moves or shape.style.traits.is_opaque:
                self._paint_shape(painter, lens, shape)
        taken = self.label_boxes
        if self.shows_own_track and self.is_labelled:
            taken = [*taken, *paint_vectors(painter, lens, staging, self.layers, t, shapes, taken)]
        self._label(
            painter, lens, [shape for shape in shapes if shape.moves], LabelPlacer(above_the_scale(lens), taken)
        )
