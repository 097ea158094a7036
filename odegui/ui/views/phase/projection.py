"""How the two or three quantities of the Phase view come onto the flat picture."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from odegui.arrays import Array
from odegui.model.camera import Camera
from odegui.model.format.schema import Range
from odegui.model.runtime.track import Track
from odegui.ui.drawing.chart import Curve, Named, NamedPoint, track_curve
from odegui.ui.plot.lens import Scale
from odegui.ui.plot.ticks import ticks_of

SOLID_RANGE = (-1.7, 1.7)
"""What both axes show of a box whose edges are 2 long."""


@dataclass(frozen=True)
class Flat:
    """Two quantities, as they are."""

    names: tuple[str, ...]

    def seen(self, points: Array) -> Array:
        """The points are indexed by axis first."""
        return points

    def curve(self, track: Track, colour: str, label: str = "") -> Curve:
        return track_curve(track, self.names[0], self.names[1], colour, label=label)


@dataclass(frozen=True)
class OnALine:
    """A model's only state, along the line on which its rate is zero."""

    name: str

    def seen(self, points: Array) -> Array:
        return np.array([points[0], np.zeros(points.shape[1])])

    def curve(self, track: Track, colour: str, label: str = "") -> Curve:
        x = track.shown_curve(self.name)
        return Curve(x, np.zeros(len(x)), colour, times=track.plot_times, has_dot=True)


@dataclass(frozen=True)
class Cobweb:
    """A map's only state, against its next value."""

    name: str

    def seen(self, points: Array) -> Array:
        return points

    def curve(self, track: Track, colour: str, label: str = "") -> Curve:
        """In each step it goes up or down to the map's graph, and then across to the diagonal."""
        corners = track.shown_curve(self.name).repeat(2)
        times = track.plot_times[0] + np.arange(len(corners) - 1) / 2
        return Curve(corners[:-1], corners[1:], colour, times=times, has_dot=True, weight=0.6)


@dataclass(frozen=True)
class Delayed:
    """The only state of a model with a delay, against its own earlier value."""

    name: str
    lag: float

    def seen(self, points: Array) -> Array:
        """The present alone gives no place."""
        return np.full(points.shape, np.nan)

    def curve(self, track: Track, colour: str, label: str = "") -> Curve:
        times = track.plot_times[track.plot_times >= track.t_start + self.lag]
        earlier, now = (track.shown_points((self.name,), each)[0] for each in (times - self.lag, times))
        return Curve(earlier, now, colour, times=times, has_dot=True, weight=0.7)


@dataclass(frozen=True, eq=False)
class Solid:
    """Three quantities in a box, seen from far away. The second points up."""

    names: tuple[str, ...]
    frame: Sequence[Range]
    camera: Camera

    @property
    def _rotation(self) -> Array:
        """Its rows point right, up, and toward the eye."""
        return self.camera.rotation[:, [0, 2, 1]]

    @property
    def matrix_and_shift(self) -> tuple[Array, Array]:
        low, high = np.transpose(self.frame)
        matrix = self._rotation[:2] * 2 / (high - low)
        return matrix, -matrix @ (low + high) / 2

    def seen(self, points: Array) -> Array:
        matrix, shift = self.matrix_and_shift
        with np.errstate(all="ignore"):
            seen: Array = matrix @ points + shift[:, None]
        return seen

    def curve(self, track: Track, colour: str, label: str = "") -> Curve:
        """It has no name, since its two coordinates mean nothing as numbers."""
        x, y = self.seen(np.array([track.shown_curve(name) for name in self.names]))
        flat = track_curve(track, self.names[0], self.names[1], colour)
        return replace(
            flat, x=x, y=y, named=None, sample=lambda times: self.seen(track.shown_points(self.names, times))
        )

    def box(self, captions: Sequence[Named]) -> tuple[list[Curve], list[NamedPoint]]:
        """The edges of the three far walls, and each axis's name and ticks beside an outer edge."""
        rotation, edges, labels, ticks = self._rotation, [], [], []
        nearest = np.where(rotation[2] > 0, 1.0, -1.0)
        for axis, caption in enumerate(captions):
            middles = [np.insert(sides, axis, 0.0) for sides in product((-1.0, 1.0), repeat=2)]
            middles = [each for each in middles if (np.delete(each, axis) != np.delete(nearest, axis)).any()]
            along = np.eye(3)[axis]
            for middle in middles:
                x, y = rotation[:2] @ np.column_stack([middle - along, middle + along])
                edges.append(Curve(x, y, "grey", role="aside"))
            outer = min(middles, key=lambda each: (rotation @ each)[0 if axis == 1 else 1])
            x, y = (rotation[:2] @ (1.45 * outer)).clip(0.92 * SOLID_RANGE[0], 0.92 * SOLID_RANGE[1])
            labels.append(NamedPoint(x, y, "", "ink", str(caption), is_axis_name=True))
            scale = Scale.of(self.frame[axis])
            for value, text in ticks_of(scale, 4).items():
                x, y = rotation[:2] @ (1.13 * outer + (2 * scale.share(value) - 1) * along)
                ticks.append(NamedPoint(x, y, "", "muted", text, is_axis_name=True))
        return edges, [*labels, *ticks]


Projection = Flat | OnALine | Cobweb | Delayed | Solid
