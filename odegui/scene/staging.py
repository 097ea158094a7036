"""A scene's shapes, placed by a track."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from odegui.model.format.schema import ShapeTable
from odegui.model.model import SceneRule
from odegui.model.runtime.track import Run, Track
from odegui.model.symbolic.expr import Expr
from odegui.solve.system import Array

_MOST_DOTS = 5000


@dataclass(frozen=True)
class Shape:
    style: ShapeTable
    x: float
    y: float
    to_x: float
    to_y: float
    size: float
    moves: bool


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
        return Bounds(left, right, bottom, top) if left < right and bottom < top else other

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
        least = max(np.ptp(x), np.ptp(y), 1e-9 * np.abs([x, y]).max()) / 1000 or 1.0
        return cls(x.min(), x.max(), y.min(), y.max()).grown(least)


def bracket(times: Array, t: float) -> tuple[int, int, float]:
    """The indices on both sides of `t`, and the share of the way between them. Held at both ends."""
    after = min(int(times.searchsorted(t)), len(times) - 1)
    before = max(after - 1, 0)
    first, last = times.item(before), times.item(after)
    return before, after, min((t - first) / (last - first), 1.0) if last > first else 1.0


def _can_lead(style: ShapeTable) -> bool:
    return style.traits.path == "line" and not style.dashed


class Staging:
    """A scene whose shapes are placed by one track."""

    def __init__(self, scene: SceneRule, track: Track) -> None:
        self.scene = scene
        self.track = track
        self._moves = [any(part.varying for part in (*rule.at, *rule.to, rule.size)) for rule in scene.shapes]
        styles = [rule.style for rule in scene.shapes]
        self._solid = [index for index, style in enumerate(styles) if not style.traits.path]
        moving = [index for index in self._solid if self._moves[index] and not styles[index].label]
        self._bodies = [index for index in self._solid if styles[index].compared] or moving

    def _places(self, times: Array) -> Array:
        """Indexed by shape, then x, y, to_x, to_y and size, then time."""

        def parts() -> list[Expr]:
            return [part for rule in self.scene.shapes for part in (*rule.at, *rule.to, rule.size)]

        values = self.track.evaluate(("shapes", id(self.scene)), parts, times)
        return values.reshape(len(self.scene.shapes), 5, len(times))

    def _points_of(self, index: int, times: Array) -> Array:
        point = self.scene.shapes[index].at
        return self.track.evaluate(point, lambda: point, times)

    def _shapes(self, places: Array, chosen: list[int]) -> list[Shape]:
        """Those of the chosen ones that have a place."""
        rows = places.tolist()
        return [
            Shape(self.scene.shapes[index].style, *rows[index], moves=self._moves[index])  # type: ignore[misc]
            for index in chosen
            if abs(sum(rows[index])) < 1e300
        ]

    def shapes_at(self, t: float) -> list[Shape]:
        return self._shapes(self._places(np.array([t]))[..., 0], self._solid)

    def bodies_at(self, t: float) -> list[Shape]:
        """The shapes that stand for this track when it is laid over another."""
        return self._shapes(self._places(np.array([t]))[..., 0], self._bodies)

    def rough_bodies_at(self, t: float) -> list[Shape]:
        """Between the points of the drawn paths. It costs far less, which counts when there are many ghosts."""
        before, after, share = bracket(self.track.plot_times, t)
        return self._shapes(self._along[..., before] * (1 - share) + self._along[..., after] * share, self._bodies)

    @cached_property
    def _along(self) -> Array:
        return self._places(self.track.plot_times)

    @cached_property
    def paths(self) -> list[Path]:
        ends = self.track.motion.ends
        ends = ends[:: -(-len(ends) // _MOST_DOTS)]
        paths = []
        for index, rule in enumerate(self.scene.shapes):
            sample = partial(self._points_of, index)
            if rule.style.traits.path == "line":
                x, y = self._along[index, :2]
                paths.append(Path(rule.style, self.track.plot_times, x, y, sample))
            elif rule.style.traits.path == "dots":
                x, y = sample(ends)
                paths.append(Path(rule.style, ends, x, y, sample))
        return paths

    @property
    def leading_trail(self) -> Path | None:
        return next((path for path in self.paths if _can_lead(path.style)), None)

    def leading_point(self, times: Array) -> Array:
        """The x and y of the leading trail, or else of the last body."""
        styles = [rule.style for rule in self.scene.shapes]
        trails = [index for index, style in enumerate(styles) if _can_lead(style)]
        chosen = trails[:1] or self._bodies[-1:]
        return self._places(times)[chosen[0], :2] if chosen else np.zeros((2, len(times)))

    @cached_property
    def handles(self) -> Array:
        return self.handles_at(self.track.t_start)

    def handles_at(self, t: float) -> Array:
        """Indexed by handle, then its point and its origin, then axis."""
        handles = self.scene.handles
        parts = [part for each in handles for part in (*each.at, *(each.origin or each.at))]
        return self.track.evaluate(handles, lambda: parts, np.array([t])).reshape(-1, 2, 2)

    @cached_property
    def strobe(self) -> list[tuple[ShapeTable, Array, Array]]:
        """Each of its shapes at evenly timed poses: the times, and x, y, to_x, to_y and size by pose."""
        flashed = [index for index in self._solid if self.scene.shapes[index].style.strobe]
        if not flashed:
            return []
        places = self._places(times := np.linspace(self.track.t_start, self.track.t_end, self.scene.poses))
        drawable = np.abs(places.sum(axis=1)) < 1e300
        return [(self.scene.shapes[i].style, times[drawable[i]], places[i][:, drawable[i]]) for i in flashed]

    @cached_property
    def markers(self) -> Array:
        """The x and y of each event."""
        point = self.scene.markers
        if point is None or not isinstance(self.track, Run):
            return np.empty((2, 0))
        return self.track.evaluate(point, lambda: point, self.track.event_times)

    @cached_property
    def bounds(self) -> Bounds:
        """Of everything that the scene ever shows."""
        parts = [part for point in self.scene.include for part in point]
        start = np.array([self.track.t_start])
        points = [self.track.evaluate(self.scene.include, lambda: parts, start).reshape(-1, 2).T, self.handles[:, 0].T]
        for rule, places in zip(self.scene.shapes, self._along, strict=True):
            reach = np.abs(places[4]) if rule.style.traits.reach == "radius" else 0.0
            points += [places[:2] - reach, places[:2] + reach]
            if rule.style.traits.reach == "line":
                points.append(places[2:4])
        return Bounds.around(*np.hstack(points))
