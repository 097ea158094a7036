"""A path of the user's own, as way points."""

import math
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Self

import numpy as np
from scipy.interpolate import BSpline, make_interp_spline, splrep

from odegui.arrays import Array
from odegui.model.symbolic.signals import Signal
from odegui.problem import Place, Problem, tr

MOST_POINTS = 10_000
SHAPES = ("line", "circle", "eight")
_FEW = 24
_PLACE = Place(field="path")


@dataclass(frozen=True)
class Route:
    points: tuple[tuple[float, float, float], ...]
    """The time since the start, x and y."""
    timed: bool = False
    """If not, the times count only against each other, and the route fills the time span."""

    def __post_init__(self) -> None:
        if not 2 <= len(self.points) <= MOST_POINTS:
            raise Problem(tr("A path has from 2 to {limit:,} way points.", limit=MOST_POINTS), _PLACE)
        least = 1e-9 * (self.points[-1][0] - self.points[0][0])
        if self.points[0][0] or any(not b[0] - a[0] > least for a, b in pairwise(self.points)):
            raise Problem(tr("The times of a path's way points must rise from 0."), _PLACE)

    @classmethod
    def through(cls, x: Array, y: Array) -> Self:
        """Evenly timed."""
        return cls(tuple((float(n), a, b) for n, (a, b) in enumerate(zip(x.tolist(), y.tolist(), strict=True))))

    @classmethod
    def shaped(cls, shape: str, near: float, far: float) -> Self:
        """One of SHAPES, as large as suits an arm that reaches from `near` to `far`."""
        middle, size = near + 0.6 * (far - near), 0.28 * (far - near)
        turn = np.linspace(0, 2 * math.pi, 17 if shape == "eight" else 13)
        across, up = {
            "line": (np.linspace(-1, 1, 3) * math.sqrt((middle + size) ** 2 - middle**2), np.zeros(3)),
            "circle": (size * np.cos(turn), size * np.sin(turn)),
            "eight": (1.7 * size * np.sin(turn), 0.7 * size * np.sin(2 * turn)),
        }[shape]
        return cls.through(across, middle + up)

    @property
    def duration(self) -> float:
        return self.points[-1][0]

    def times(self, t_start: float, t_end: float) -> Array:
        stretch = 1 if self.timed else (t_end - t_start) / self.duration
        return np.array([t_start + time * stretch for time, _, _ in self.points])

    def signals(self, t_start: float, t_end: float) -> list[Signal]:
        """x and y. Quintic, because the torques follow the second derivative, and must be smooth themselves."""
        try:
            return [Signal.of_spline(_curve(self.times(t_start, t_end), axis)) for axis in np.array(self.points).T[1:]]
        except (ValueError, np.linalg.LinAlgError):
            raise Problem(tr("The times of the way points lie too close together."), _PLACE) from None

    def moved(self, index: int, x: float, y: float) -> Self:
        return replace(self, points=(*self.points[:index], (self.points[index][0], x, y), *self.points[index + 1 :]))

    def with_point_after(self, index: int, x: float, y: float) -> Self:
        """Halfway in time to the next one."""
        time = (self.points[index][0] + self.points[index + 1][0]) / 2
        return replace(self, points=(*self.points[: index + 1], (time, x, y), *self.points[index + 1 :]))

    def without(self, index: int) -> Self:
        """It lasts as long as before."""
        rest = [*self.points[:index], *self.points[index + 1 :]]
        first, last = rest[0][0], rest[-1][0]
        stretch = self.duration / (last - first) if last > first else 1.0
        return replace(self, points=tuple(((time - first) * stretch, x, y) for time, x, y in rest))


def _curve(times: Array, values: Array) -> BSpline:
    if len(times) <= _FEW:  # between a few points, the curve with the least jerk is the calmest
        ends = ([(3, 0.0), (4, 0.0)],) * 2 if len(times) > 2 else None
        return make_interp_spline(times, values, k=5 if ends else 1, bc_type=ends)  # type: ignore[arg-type]
    exact = make_interp_spline(times, values, k=5)
    # Many close samples that were rounded would make the rounding itself the largest part of the acceleration.
    unit = next((q for q in (1e-3, 1e-4, 1e-5, 1e-6) if np.abs(values / q - np.rint(values / q)).max() < 1e-6), None)
    if unit is None:
        return exact
    (knots, weights, degree), *_ = splrep(times, values, k=5, s=0.1 * len(times) * unit**2, full_output=True)
    smooth = BSpline(knots, weights, degree)
    is_rounding = np.abs(exact(times, 2)).max() > 2 * np.abs(smooth(times, 2)).max()
    return smooth if is_rounding and np.abs(smooth(times) - values).max() < 2 * unit else exact
