"""One scene of one track, with its events and its ghosts: what stands still, what is left behind, and what moves."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF

from odegui.arrays import Array
from odegui.model.format.schema import ShapeTable
from odegui.model.format.shape_kinds import Layer
from odegui.model.runtime.track import Run
from odegui.problem import tr
from odegui.scene.staging import Path, Shape, Staging
from odegui.ui.drawing.paint import GHOST_STRENGTH
from odegui.ui.drawing.tracing import Trace, Tracer
from odegui.ui.plot.label_placer import SIDEWAYS, LabelPlacer, Room
from odegui.ui.plot.lens import FAR, Lens
from odegui.ui.plot.lines import distinct
from odegui.ui.plot.markers import Markers, marker
from odegui.ui.plot.marks import Circle, Mark, line, pen
from odegui.ui.stage.arrows import above_the_scale, vector_marks
from odegui.ui.stage.ghosts import Ghosts
from odegui.ui.stage.regions import region_marks
from odegui.ui.stage.shapes import Coat, halo, label_spots, marks_in, radius_of, shadow_marks, shape_marks
from odegui.ui.stage.stand import stand_marks
from odegui.ui.stage.trail import Trail
from odegui.ui.widgets.theme import look
from odegui.viewing.markers import equilibrium_marker, event_style
from odegui.viewing.overlay import Dash, StyledTrack
from odegui.viewing.shown import MarkedEvents, Moment

_MOST_LABELS, _MOST_MARKERS, _MOST_NAMED = 60, 2000, 3
_POSE_PASSED, _POSE_TO_COME = 0.4, 0.15
"""How opaque a flash of the strobe is."""
_ALONG = np.linspace(0, 1, 100)
_SPIRAL = _ALONG * np.exp(40j * _ALONG)


def _band(points: Array) -> Mark:
    return line(points, look.colour("line", 0.8), 0.75 * look.em)


class ScenePicture:
    def __init__(
        self, staging: Staging, layers: tuple[Layer, ...], events: Sequence[MarkedEvents], tracer: Tracer
    ) -> None:
        self.staging, self.layers, self.tracer = staging, layers, tracer
        self.ghosts = Ghosts()
        self.style: StyledTrack | None = None
        """In a comparison only the leading trail stays, and a named dashed one, which is the plan."""
        self.tint: str | None = None
        """The colour of its bodies and its trail, in place of their own."""
        self.plan: Staging | None = None
        """What the track has been pushed off. Its trail is the plan, unless the scene has one of its own."""
        self.shows_own_track = self.is_labelled = True
        self.faint_poses: list[tuple[float, list[Shape]]] = []
        self.label_rooms: list[Room] = []
        self._events = events
        self._trails: list[Trail] = []
        self._named_trails: list[tuple[Trail, ShapeTable]] = []
        self._path_names: list[tuple[QPointF, ShapeTable]] = []
        """Each stands above the lowest point of its path."""
        self.ring: Circle | None = None
        """What was last drawn round a small body, to tell it from its poses."""
        self._in_front: list[Mark] = []
        """Labels, which stand still, but must not be covered by a trail."""
        self._markers: list[tuple[Array, Markers]] = []
        self._event_names: list[tuple[float, Mark]] = []
        """Each with the time from which it shows."""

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
        return [(rule.style, self.staging.rests(t).places(rule.at, t)) for rule in rules if self.is_shown(rule.style)]

    def still(self, lens: Lens, moment: Moment, placer: LabelPlacer) -> list[Mark]:
        """It tells the `placer` where the picture is crowded."""
        staging = self.staging
        now = moment.t if staging.track.era(moment.t) else staging.track.t_start
        marks = list(region_marks(lens, staging, self.layers, self.tracer.is_hasty, now))
        scenery = [each for each in staging.scenery_at(now) if self.is_shown(each.style)]
        if staging.stand:
            marks += stand_marks(staging.stand, lens)
        for shape in scenery:
            marks += () if staging.stand else self._shape_marks(shape, lens)  # In space they are sorted by depth.
            if shape.style.traits.is_opaque and not shape.style.label:
                placer.avoid(lens.pixels(shape.x + shape.size * _SPIRAL.real, shape.y + shape.size * _SPIRAL.imag))
        for t, shapes in self.faint_poses:
            if t <= moment.until:
                marks += marks_in(Coat(look.faded("grey", 0.35), True, thickness=0.25), shapes, lens)
        self._trails, self._named_trails, self._path_names = [], [], []
        if "path" in self.layers:
            marks += self._paths(lens, moment, placer)
        if flashed := [(shape.x, shape.y) for t, shapes in self._strobe if t <= moment.until for shape in shapes]:
            placer.avoid(lens.pixels(*np.transpose(flashed)))
        if not moment.is_running:
            marks += [trail.whole() for trail in self._trails]
            marks += self._poses(lens, -math.inf, moment.until, _POSE_TO_COME)
        for _, places in self.rests_at(now):
            for x, y in places.T.tolist():
                placer.keep_clear(lens.point(x, y), 0.4 * look.em)
        is_named = any(shape.style.label and shape.style.traits.is_opaque for shape in scenery)
        if (is_named or (self._events and not self._trails)) and not self.tracer.is_hasty:  # Labels keep off bodies.
            placer.avoid(lens.pixels(*staging.visited[:2]))
        self._in_front = list(self._labels(scenery, lens, placer))
        self._lay_out_events(lens, moment, placer)
        for at, style in self._path_names:
            self._in_front += placer.on(at, style.label, style.colour)
        if moment.outcome("path" in self.layers, False) and not self.tracer.is_hasty:
            self._in_front += self.ghosts.labels(lens, placer, staging)
        self.label_rooms = placer.taken
        return marks

    def _trace(self, lens: Lens, moment: Moment, staging: Staging, path: Path) -> Trace:
        if path.style.traits.path == "dots" or staging.track.model.is_map:
            return Trace(path.t, lens.pixels(path.x, path.y)).past(moment)
        return self.tracer.trace(lens, staging.track, path.sample, path.t, path.x, path.y).past(moment)

    def _paths(self, lens: Lens, moment: Moment, placer: LabelPlacer) -> Iterator[Mark]:
        """Those that are whole from the start. The others become its trails."""
        for shadow in (each for each in self.staging.path_shadows if self.is_shown(each.style)):
            if self.shows_own_track and len((trace := self._trace(lens, moment, self.staging, shadow)).along):
                self._trails.append(Trail(trace, lens, "grey", look.em / 14))
        has_own_plan = any(path.style.dashed and path.style.label for path in self.staging.paths)
        if self.plan and not has_own_plan and (path := self.plan.leading_trail):
            yield _band(self._trace(lens, moment, self.plan, path).points)
        for styled, staging in self.ghosts.pinned:
            if path := staging.leading_trail:
                placer.avoid(points := self._trace(lens, moment, staging, path).points)
                yield line(
                    points,
                    look.faded(styled.colour, GHOST_STRENGTH),
                    look.em / 7,
                    "points" if staging.track.model.is_map else styled.dash,
                )
        for path in (each for each in self.staging.paths if self.is_shown(each.style)):
            trace, style = self._trace(lens, moment, self.staging, path), path.style
            placer.avoid(trace.points)
            if style.traits.path == "dots":
                yield line(trace.points, look.faded(style.colour, 0.85), look.em / 7, "points")
            elif style.dashed:
                dashes = line(trace.points, look.faded(style.colour, 0.8), look.em / 10, "dash")
                yield _band(trace.points) if self.style or self.staging.track.model.path else dashes
                if self.is_labelled and style.label and len(seen := trace.points[lens.are_in_sight(trace.points)]):
                    self._path_names.append((QPointF(*seen[seen[:, 1].argmax()]) - QPointF(0, 2 * look.em), style))
            elif self.shows_own_track and len(trace.along):
                dash: Dash = "points" if self.staging.track.model.is_map else "solid"
                self._trails.append(Trail(trace, lens, self.tint or style.colour, look.em / 4.8, dash))
                if self.is_labelled and style.label and not self.style:
                    self._named_trails.append((self._trails[-1], style))
        for trail in self.ghosts.trails(lens, self.staging, partial(self._trace, lens, moment)):
            placer.avoid(trail.points)
            self._trails.append(trail)

    @property
    def _strobe(self) -> list[tuple[float, list[Shape]]]:
        """A drag shows only the path."""
        return self.staging.strobe if "strobe" in self.layers and not self.tracer.is_hasty else []

    def _poses(self, lens: Lens, since: float, until: float, opacity: float) -> Iterator[Mark]:
        for t, shapes in self._strobe:
            for shape in shapes:
                if since < t <= until and self.is_shown(shape.style):
                    yield from shape_marks(shape, lens, Coat(look.colour(shape.style.colour, opacity), is_flat=True))

    def _shape_marks(self, shape: Shape, lens: Lens) -> Iterator[Mark]:
        traits = shape.style.traits
        is_named_body = self.is_labelled and traits.is_opaque and shape.style.label and not traits.is_in_legend
        if is_named_body and (radius := radius_of(shape, lens)) < 0.25 * look.em:
            yield halo(lens.point(shape.x, shape.y), 3.2 * radius, shape.style.colour)
        if traits.reach == "floor" and shape.style.colour == "green" and "grass" in look.theme.colours:
            yield from shape_marks(shape, lens, Coat(look.colour("grass"), is_flat=True))
            return
        is_tinted = self.tint and shape.style in self.staging.body_styles
        yield from shape_marks(shape, lens, Coat(look.colour(self.tint)) if self.tint and is_tinted else None)

    def _labels(self, shapes: list[Shape], lens: Lens, placer: LabelPlacer) -> Iterator[Mark]:
        spots = [(shape, *spot) for shape in shapes if self.is_labelled for spot in label_spots(shape, lens)]
        for _, at, room in spots:
            placer.keep_clear(at, 0.7 * room)
        for shape in shapes:
            if shape.style.traits.reach == "line" and (spots or not shape.moves):
                middle = lens.pixels(*np.linspace((shape.x, shape.y), shape.to, len(_ALONG)).T)
                placer.avoid(middle)
                if shape.style.kind == "rod" and (half := abs(shape.size) * lens.scale / 2) > look.em / 2:
                    placer.avoid(np.vstack([middle - (edge := np.array([0, half])), middle[::-1] + edge]))
            elif shape.outline is not None and shape.style.label:
                placer.avoid(lens.pixels(*shape.outline))
        for shape, at, room in spots:
            style, is_body = shape.style, shape.style.traits.is_opaque
            colour = style.colour if is_body and style.colour != "grey" else "ink"
            yield from placer.beside(at, max(room, 0.6 * look.em), style.label, colour, bold=is_body)

    def _lay_out_events(self, lens: Lens, moment: Moment, placer: LabelPlacer) -> None:
        """An event that fires a few times is named, and one that fires often is numbered. A clock's beats are dots."""
        points, labels = self.marker_pixels(lens, moment), dict[int, tuple[str, str]]()
        self._markers, self._event_names, track = [], [], self.staging.track
        if not len(points) or not isinstance(track, Run):
            return
        times = track.event_times if moment.is_running else np.full(len(points), -np.inf)
        for group in self._events:
            shape, colour = event_style(group.event, group.is_missed)
            shape, radius = ("circle", 0.2 * look.em) if group.is_beat else (shape, 0.42 * look.em)
            own = points[group.numbers]
            kept = distinct(own, look.em / 3)[:_MOST_MARKERS]
            self._markers.append((times[group.numbers[kept]], Markers(own[kept], shape, look.colour(colour), radius)))
            is_one_place = len(distinct(own, look.em)) == 1
            name = (rule := track.model.events[group.event]).label or rule.name
            if group.is_beat:
                continue
            for number in group.numbers[: _MOST_LABELS + 1].tolist():
                text = name if len(group.numbers) <= _MOST_NAMED or is_one_place else str(number + 1)
                labels[number] = tr("{name} (missed)", name=text) if group.is_missed else text, colour
        if not self.is_labelled or len(labels) > _MOST_LABELS:
            return
        labelled = [number for number in distinct(points, look.em).tolist() if number in labels]
        for number in labelled:
            placer.keep_clear(QPointF(*points[number]), 0.3 * look.em)
        for number in labelled:
            placed = placer.beside(QPointF(*points[number]), 0.6 * look.em, *labels[number], bold=True)
            self._event_names += [(times.item(number), label) for label in placed]

    def _event_marks(self, t: float) -> Iterator[Mark]:
        """While time passes, an event is marked as it happens."""
        for times, markers in self._markers:
            count = int(times.searchsorted(t, "right"))
            yield markers if count == len(times) else replace(markers, points=markers.points[:count])
        yield from (label for since, label in self._event_names if since <= t)

    def left_behind(self, lens: Lens, since: float, until: float) -> list[Mark]:
        pieces = [mark for trail in self._trails for mark in trail.left_behind(since, until)]
        return [*pieces, *self._poses(lens, since, until, _POSE_PASSED)]

    def moving(self, lens: Lens, since: float, t: float) -> Iterator[Mark]:
        staging, area = self.staging, above_the_scale(lens)
        shapes = [it for it in staging.shapes_at(t) if self.is_shown(it.style)]
        shapes = shapes if self.shows_own_track else [it for it in shapes if not it.moves]
        if staging.stand:
            yield from shadow_marks(shapes, lens)
        for trail in self._trails:
            yield from trail.latest(since, t)
        yield from self._poses(lens, since, t, _POSE_PASSED)
        yield from self._in_front
        yield from self._event_marks(t)
        yield from self._rest_marks(lens, t, LabelPlacer(area, self.label_rooms))
        yield from self.ghosts.bodies(lens, t)
        self.ring = self._ring_round(shapes, lens)
        if self.ring:
            yield self.ring
        for shape in shapes:
            if shape.moves or staging.stand or (shape.style.traits.is_opaque and id(shape.rule) in staging.in_front):
                yield from self._shape_marks(shape, lens)
        taken = list(self.label_rooms)
        if self.shows_own_track and self.is_labelled:
            yield from vector_marks(lens, staging, self.layers, t, shapes, taken)
        placer = LabelPlacer(area, taken, self.tracer.is_hasty)
        yield from self._labels([shape for shape in shapes if shape.moves], lens, placer)
        name = self.style.label if self.style and self.shows_own_track else ""
        yield from self.ghosts.outlines(lens, t, staging, name, placer, self.plan if self.tracer.is_hasty else None)
        placer.ways = SIDEWAYS
        for trail, style in self._named_trails:
            if lens.sees(head := QPointF(*np.nan_to_num(trail.point_at(t), nan=FAR))):
                gap = self.ring.radius if self.ring else look.em
                yield from placer.beside(head, gap, style.label, style.colour, bold=True)

    def _ring_round(self, shapes: list[Shape], lens: Lens) -> Circle | None:
        if "strobe" in self.layers and (live := [(shape.x, shape.y) for shape in shapes if shape.style.strobe]):
            points = lens.pixels(*np.transpose(live))
            low, high = points.min(axis=0), points.max(axis=0)
            if (size := float(np.hypot(*(high - low)))) < 5 * look.em and np.abs(low).max() < FAR:
                middle, edge = QPointF(*(low + high) / 2), pen(look.colour("muted"), 1.2)
                return Circle(middle, size / 2 + 1.2 * look.em, look.colour("inset", 0.6), edge)
        return None

    def _rest_marks(self, lens: Lens, t: float, placer: LabelPlacer) -> Iterator[Mark]:
        """They get their names only if there are as many of those as of them."""
        for style, places in self.rests_at(t):
            found, spots = self.staging.rests(t).equilibria, [lens.point(x, y) for x, y in places.T.tolist()]
            for equilibrium, at in zip(found, spots, strict=True):
                yield from marker(at, equilibrium_marker(equilibrium), look.colour(style.colour), 0.45 * look.em)
            if self.is_labelled and len(style.names) == len(found):
                for name, at in zip(style.names, spots, strict=True):
                    yield from placer.beside(at, 0.5 * look.em, name, style.colour)
