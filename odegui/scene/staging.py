"""A scene's shapes, placed by a track."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from odegui.arrays import Array
from odegui.model.camera import flat
from odegui.model.format.schema import Angles, ShapeTable
from odegui.model.model import Handle, Point, SceneRule, ShapeRule
from odegui.model.runtime.track import Run, Track
from odegui.model.symbolic.expr import Expr, number
from odegui.scene.primitives import Primitive, lowered, on_the_floor, shadows_of
from odegui.scene.rests import Rests
from odegui.scene.stand import Stand, stand_of
from odegui.scene.vectors import Vectors

_MOST_DOTS, _CURVE_POINTS, _OUTLINE_TIMES, _MOST_VISITS = 5000, 400, 9, 100


@dataclass(frozen=True, eq=False)
class Shape:
    """A shape at one time."""

    rule: ShapeRule
    primitives: list[Primitive]
    values: Mapping[Expr, float]
    """Those of the rule's and the primitives' expressions."""
    outline: Array | None = None
    """The x and the y of a polygon's corners, or of points along a curve."""
    shadows: Sequence[Primitive] = ()

    @property
    def moves(self) -> bool:
        return self.rule.moves

    @property
    def depth(self) -> float:
        return self.values[self.rule.depth]

    @property
    def style(self) -> ShapeTable:
        return self.rule.style

    @property
    def x(self) -> float:
        return self.values[self.rule.at[0]]

    @property
    def y(self) -> float:
        return self.values[self.rule.at[1]]

    @property
    def to(self) -> tuple[float, float]:
        return self.values[self.rule.to[0]], self.values[self.rule.to[1]]

    @property
    def size(self) -> float:
        return self.values[self.rule.size]

    def moved(self, keys: Sequence[str], move: Array) -> "Shape":
        """With its `at`, its `to` or both somewhere else. An outline goes with `at`."""
        points = {"at": (self.x, self.y), "to": self.to}
        places = {key: np.add(points[key], move).tolist() for key in keys if key in points}
        rule = replace(self.rule, **{key: (number(x), number(y)) for key, (x, y) in places.items()})  # type: ignore[arg-type]
        values = {**self.values, **{number(x): x for x in chain(*places.values())}}
        outline = None if self.outline is None else self.outline + move[:, None]
        return Shape(rule, lowered(rule), values, outline)


@dataclass(frozen=True)
class _Lowered:
    """What a scene's shapes come to, whichever track places them."""

    primitives: list[list[Primitive]]
    shadows: list[list[Primitive]]
    expressions: list[Expr]
    rows: NDArray[np.intp]
    """For each shape, where its x and y, those of its `to`, and its size are among the expressions."""


@lru_cache(maxsize=16)
def _lowered(shapes: tuple[ShapeRule, ...]) -> _Lowered:
    primitives, own = [lowered(rule) for rule in shapes], [(*rule.at, *rule.to, rule.size) for rule in shapes]
    shadows, depths = list(map(shadows_of, shapes)), [rule.depth for rule in shapes]
    every = chain(*own, depths, *(each.expressions for each in chain(*primitives, *shadows)))
    row_of = {expression: row for row, expression in enumerate(dict.fromkeys(every))}
    rows = np.array([row_of[each] for each in chain(*own)], dtype=np.intp).reshape(-1, 5)
    return _Lowered(primitives, shadows, list(row_of), rows)


@dataclass(frozen=True)
class Path:
    """Where a shape's point goes."""

    style: ShapeTable
    t: Array
    x: Array
    y: Array
    sample: Callable[[Array], Array]
    """Gives x and y at any times."""


@dataclass(frozen=True)
class Bounds:
    left: float
    right: float
    bottom: float
    top: float

    def __or__(self, other: "Bounds") -> "Bounds":
        left, bottom = min(self.left, other.left), min(self.bottom, other.bottom)
        return Bounds(left, max(self.right, other.right), bottom, max(self.top, other.top))

    def __and__(self, other: "Bounds") -> "Bounds":
        left, bottom = max(self.left, other.left), max(self.bottom, other.bottom)
        right, top = min(self.right, other.right), min(self.top, other.top)
        return Bounds(left, right, bottom, top) if left <= right and bottom <= top else other

    @property
    def size(self) -> float:
        return max(self.right - self.left, self.top - self.bottom)

    def grown(self, reach: float) -> "Bounds":
        return Bounds(self.left - reach, self.right + reach, self.bottom - reach, self.top + reach)

    @classmethod
    def around(cls, x: Array, y: Array) -> "Bounds":
        drawable = (np.abs(x) < 1e100) & (np.abs(y) < 1e100)
        if not drawable.any():
            return cls(-1, 1, -1, 1)
        x, y = x[drawable], y[drawable]
        bounds = cls(x.min(), x.max(), y.min(), y.max())
        least = 1e-12 * np.abs([x, y]).max() or 1.0
        return bounds if bounds.size > least else bounds.grown(least)


def bracket(times: Array, t: float) -> tuple[int, int, float]:
    """The indices on both sides of `t`, and the share of the way between them. Held at both ends."""
    after = min(int(times.searchsorted(t)), len(times) - 1)
    before = max(after - 1, 0)
    first, last = times.item(before), times.item(after)
    return before, after, min((t - first) / (last - first), 1.0) if last > first else 1.0


def _corners_of(points: Array) -> Array:
    """Two points that have the same bounds as all of these, unless some of them cannot be drawn."""
    corners = np.array([points.min(axis=1, initial=np.inf), points.max(axis=1, initial=-np.inf)]).T
    return corners if (np.abs(corners) < 1e100).all() else points


def _can_lead(style: ShapeTable) -> bool:
    return style.traits.path == "line" and not style.dashed


def trail_shadows(scene: SceneRule) -> list[tuple[ShapeRule, Point]]:
    """Each trail that casts a shadow, with the point that draws that."""
    return [(rule, flat(at)) for rule in scene.shapes if _can_lead(rule.style) for at in on_the_floor(rule)]


class Staging:
    """A scene whose shapes are placed by one track."""

    def __init__(self, scene: SceneRule, track: Track, camera: Angles | None = None) -> None:
        """Without a `camera`, a scene in space is seen through its own."""
        self.scene, self.camera = scene, scene.camera(camera)
        self.track = track.seen_from(self.camera) if scene.is_in_space else track
        styles = [rule.style for rule in scene.shapes]
        traits = [style.traits for style in styles]
        self._solid = [n for n, it in enumerate(traits) if not (it.path or it.is_at_rest or it.reach == "plane")]
        moving = [index for index in self._solid if scene.shapes[index].moves and not styles[index].label]
        self._rests: dict[int, Rests] = {}
        self._bodies = [index for index in self._solid if styles[index].compared] or moving

    @cached_property
    def _lowered(self) -> _Lowered:
        return _lowered(self.scene.shapes)

    def _values(self, times: Array) -> Array:
        """Indexed by expression, then time."""
        return self.track.evaluate(("shapes", id(self.scene)), lambda: self._lowered.expressions, times)

    def _shapes(self, numbers: Array, chosen: list[int], t: float) -> list[Shape]:
        """Those of the chosen ones that have a place, from the back to the front."""
        shapes, values = [], dict(zip(self._lowered.expressions, numbers.tolist(), strict=True))
        for index in chosen:
            rule = self.scene.shapes[index]
            x, y, to_x, to_y, size = (values[each] for each in (*rule.at, *rule.to, rule.size))
            if abs(x + y + to_x + to_y + size) < 1e300:
                outline = self._outline(rule, t, (to_x, to_y)) if rule.outline else None
                primitives, shadows = self._lowered.primitives[index], self._lowered.shadows[index]
                shapes.append(Shape(rule, primitives, values, outline, shadows))
        return sorted(shapes, key=lambda shape: shape.depth) if self.scene.is_in_space else shapes

    def _places(self, points: Iterable[Point], t: float) -> Array:
        """Indexed by point, then axis."""
        return self.track.values_of([part for point in points for part in point], np.array([t])).reshape(-1, 2)

    def _outline(self, rule: ShapeRule, t: float, span: tuple[float, float]) -> Array:
        if rule.style.over:
            return self.track.evaluate_freely(rule.outline[0], t, np.linspace(*span, _CURVE_POINTS))
        return self._places(rule.outline, t).T

    def shapes_at(self, t: float) -> list[Shape]:
        return self._shapes(self._values(np.array([t]))[..., 0], self._solid, t)

    def scenery_at(self, t: float) -> list[Shape]:
        """The shapes that do not move."""
        chosen = [index for index in self._solid if not self.scene.shapes[index].moves]
        return self._shapes(self._values(np.array([t]))[..., 0], chosen, t) if chosen else []

    def bodies_at(self, t: float) -> list[Shape]:
        """The shapes that stand for this track when it is laid over another."""
        return self._shapes(self._values(np.array([t]))[..., 0], self._bodies, t)

    def rough_bodies_at(self, t: float) -> list[Shape]:
        """Between the points of the drawn paths. It costs far less, which counts when there are many ghosts."""
        before, after, share = bracket(self.track.plot_times, t)
        places = self._along[..., before] * (1 - share) + self._along[..., after] * share
        return self._shapes(places, self._bodies, t)

    @cached_property
    def body_styles(self) -> set[ShapeTable]:
        return {self.scene.shapes[index].style for index in self._bodies}

    def levels(self, x: Array, y: Array, t: float) -> list[tuple[ShapeTable, Array]]:
        """The function of each region and contour at these points, as at the start, with the parameters at `t`."""
        rules = [(rule.style, rule.level) for rule in self.scene.shapes if rule.level is not None]
        return [
            (style, self.track.evaluate_freely((level,), self.track.t_start, x, y, values_at=t)[0])
            for style, level in rules
        ]

    def empty_regions(self) -> list[ShapeTable]:
        """The regions and contours that have no part in the scene or near it."""
        if all(rule.level is None for rule in self.scene.shapes):
            return []
        near = self.bounds.grown(self.bounds.size / 4)
        x, y = np.meshgrid(np.linspace(near.left, near.right, 80), np.linspace(near.bottom, near.top, 80))
        return [style for style, level in self.levels(x, y, self.track.t_start) if not (level > 0).any()]

    @cached_property
    def vectors(self) -> Vectors:
        return Vectors(self.scene.vectors, self.track)

    @cached_property
    def _along(self) -> Array:
        return self._values(self.track.plot_times)

    @cached_property
    def paths(self) -> list[Path]:
        times, paths = {"line": self.track.plot_times, "dots": self.track.step_ends(_MOST_DOTS)}, []
        jumps = self.track.bound.changes.only(self.track.model.states).times
        for rule in self.scene.shapes:
            if kind := rule.style.traits.path:
                sample = partial(self.track.values_of, rule.at)
                t, places = times[kind], sample(times[kind])
                if len(jumps):  # A body that a hand has moved has not passed through the places in between.
                    gaps = np.isin(t, jumps).nonzero()[0] + 1
                    t, places = np.insert(t, gaps, t[gaps - 1]), np.insert(places, gaps, np.nan, axis=1)
                paths.append(Path(rule.style, t, places[0], places[1], sample))
        return paths

    @cached_property
    def path_shadows(self) -> list[Path]:
        t = self.track.plot_times
        samples = [(rule.style, partial(self.track.values_of, at)) for rule, at in trail_shadows(self.scene)]
        return [Path(style, t, (places := sample(t))[0], places[1], sample) for style, sample in samples]

    @cached_property
    def stand(self) -> Stand | None:
        return stand_of(self.scene, self.track, self.camera) if self.scene.is_in_space else None

    @property
    def leading_trail(self) -> Path | None:
        return next((path for path in self.paths if _can_lead(path.style)), None)

    @property
    def leading_place(self) -> Point | None:
        """The point of the leading trail, or else of the last body."""
        trails = [index for index, rule in enumerate(self.scene.shapes) if _can_lead(rule.style)]
        return next((self.scene.shapes[index].at for index in trails[:1] or self._bodies[-1:]), None)

    def leading_point(self, times: Array) -> Array:
        """The x and y of the `leading_place`."""
        point = self.leading_place
        return self.track.values_of(point, times) if point else np.zeros((2, len(times)))

    def rests(self, t: float) -> Rests:
        """With the parameters of that time."""
        if (era := self.track.era(t)) not in self._rests:
            self._rests[era] = Rests(self.track, t)
        return self._rests[era]

    @cached_property
    def handles(self) -> Array:
        """Indexed by handle, then its point and its origin, then axis."""
        points = [point for each in self.scene.handles for point in (each.at, each.origin or each.at)]
        return self._places(points, self.track.t_start).reshape(-1, 2, 2)

    def handle(self, index: int) -> Handle:
        """For a drag, whose runs do not know of the camera."""
        x, y = self.camera.fixed_in(self.scene.handles[index].at)
        return replace(self.scene.handles[index], at=(x, y))

    @cached_property
    def strobe(self) -> list[tuple[float, list[Shape]]]:
        """Evenly spaced times, and the shapes that are flashed at each."""
        flashed = [index for index in self._solid if self.scene.shapes[index].style.strobe]
        times = np.linspace(*self.track.span, self.scene.poses)
        return self.poses(times, flashed) if flashed else []

    def poses(self, times: Array, chosen: list[int] | None = None) -> list[tuple[float, list[Shape]]]:
        """The chosen shapes, or else the bodies, at each of these times."""
        places = self._values(times)
        return [(t, self._shapes(places[..., n], chosen or self._bodies, t)) for n, t in enumerate(times.tolist())]

    @cached_property
    def markers(self) -> Array:
        """The x and y of each event."""
        point = self.scene.markers
        if point is None or not isinstance(self.track, Run):
            return np.empty((2, 0))
        return self.track.values_of(point, self.track.event_times)

    @cached_property
    def in_front(self) -> set[int]:
        """The ids of the rules that are listed after a shape that moves or a trail, and so stay in front of those."""
        shapes = self.scene.shapes
        if self.scene.is_in_space:
            return set(map(id, shapes))
        moving = (n for n, rule in enumerate(shapes) if rule.moves and not rule.style.traits.is_at_rest)
        return set(map(id, shapes[next(moving, len(shapes)) :]))

    def stars_turn(self, t: float) -> float:
        return self.track.values_of([self.scene.stars_turn], np.array([t])).item()

    @cached_property
    def visited(self) -> Array:
        """The x, the y and the radius of places that the bodies and the ends of lines take in the run."""
        places = self._along[self._lowered.rows][..., :: 1 + self._along.shape[1] // _MOST_VISITS]
        rows = [np.empty((3, 0))]
        for index in self._solid:
            reach, (x, y, to_x, to_y, size) = self.scene.shapes[index].style.traits.reach, places[index]
            shares = np.linspace(0, 1, 5) if reach == "line" else [0.0] if reach in ("point", "radius") else []
            rows += [np.array([x + it * (to_x - x), y + it * (to_y - y), np.abs(size)]) for it in shares]
        every = np.hstack(rows)
        visited: Array = every[:, (np.abs(every) < 1e100).all(axis=0)]
        return visited

    @cached_property
    def moves_upright(self) -> bool:
        """Whether any shape changes its height."""
        rows, times = np.unique(self._lowered.rows[:, [1, 3]]), self.track.plot_times
        if not (self.track.bound.is_changing or any(self._lowered.expressions[row].varying for row in rows)):
            return False
        # Two times nearly always show it, and in a drag nothing else needs the whole run.
        first, later = (self._values(times[[place]])[rows, 0] for place in (0, len(times) // 3))
        if ((first < later) | (first > later)).any():
            return True
        heights = np.nan_to_num(self._along[rows])
        return bool((heights != heights[:, :1]).any())

    @cached_property
    def bounds(self) -> Bounds:
        """Of everything that the scene ever shows, and of its handles."""
        is_at_start = self.track.span[0] == self.track.t_start
        return self._bounds_with(self.handles[:, 0].T) if is_at_start else self.bounds_of_shapes

    @cached_property
    def bounds_of_shapes(self) -> Bounds:
        return self._bounds_with(np.empty((2, 0)))

    def _bounds_with(self, further: Array) -> Bounds:
        points = [self._places(self.scene.include, self.track.t_start).T, further]
        points += [self.stand.points.T] if self.stand else []
        extremes = _corners_of(self._along)
        for rule, rows in zip(self.scene.shapes, self._lowered.rows, strict=True):
            reach = rule.style.traits.reach
            has_fixed_size = (extremes[rows[4]] == extremes[rows[4], 0]).all()
            places = extremes[rows] if has_fixed_size and reach != "outline" else self._along[rows]
            if reach == "outline":
                some = np.linspace(0, places.shape[1] - 1, _OUTLINE_TIMES if rule.moves else 1).astype(int)
                times: list[float] = self.track.plot_times[some].tolist()
                points += [self._outline(rule, t, tuple(places[2:4, n])) for t, n in zip(times, some, strict=True)]
            elif reach not in ("plane", "stand"):
                radius = np.abs(places[4]) if reach == "radius" else 0.0
                points += [places[:2] - radius, places[:2] + radius, places[2:4] if reach == "line" else places[:2]]
        return Bounds.around(*np.hstack([_corners_of(each) for each in points]))
