"""What a graph shows, as plain data."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from odegui.model.model import Handle
from odegui.scene.staging import bracket
from odegui.solve.system import Array
from odegui.ui.drawing.paint import Dash

Range = tuple[float, float]


@dataclass(frozen=True)
class Curve:
    x: Array
    y: Array
    colour: str
    dash: Dash = "solid"
    times: Array | None = None
    """Of its points, if a dot is to ride on it during playback."""
    is_ghost: bool = False
    is_trace: bool = False
    """Only a faint track for its dot, which is what matters."""
    is_aside: bool = False
    """The axes do not stretch to hold it."""

    def point_at(self, t: float) -> tuple[float, float]:
        if self.times is None or not len(self.times) or t > self.times.item(-1):
            return math.nan, math.nan
        before, after, share = bracket(self.times, t)
        x, y = (each.item(before) * (1 - share) + each.item(after) * share for each in (self.x, self.y))
        return x, y


@dataclass(frozen=True)
class Marks:
    """Events of one look."""

    x: Array
    y: Array
    numbers: NDArray[np.intp]
    """Their places in the run's list."""
    marker: str
    colour: str


@dataclass(frozen=True)
class Grip:
    """A handle in a graph, and where it is. Pressing anywhere in the graph brings it there."""

    handle: Handle
    x: float
    y: float


@dataclass(frozen=True)
class Chart:
    curves: Sequence[Curve] = ()
    marks: Sequence[Marks] = ()
    x_label: str = ""
    y_label: str = ""
    x_range: Range | None = None
    against_time: bool = True
    logarithmic: bool = False
    logarithmic_x: bool = False
    """The curves then hold the logarithms of x."""
    level: float | None = None
    """The height of a dashed line."""
    numbered: bool = False
    zero_line: bool = False
    shaded: Range | None = None
    grip: Grip | None = None
    field: Callable[[Array, Array], Array] | None = None
    """The rates of both coordinates at some points, for a direction field."""
    margin: float = 0.07

    def until(self, t: float, events: int) -> "Chart":
        """Only what has happened by then, which includes so many events."""

        def cut(curve: Curve) -> Curve:
            times = curve.x if curve.times is None and self.against_time else curve.times
            past = np.zeros(len(curve.x), dtype=bool) if times is None else times <= t
            return replace(curve, x=curve.x[past], y=curve.y[past], times=None)

        marks = [
            replace(m, x=m.x[past], y=m.y[past], numbers=m.numbers[past])
            for m in self.marks
            for past in [m.numbers < events]
        ]
        grip = self.grip if any(curve.times is not None for curve in self.curves) else None  # else it is an outcome
        return replace(self, curves=[cut(curve) for curve in self.curves], marks=marks, field=None, grip=grip)

    def heights(self, y: Array) -> Array:
        if not self.logarithmic:
            return y
        with np.errstate(all="ignore"):
            return np.log10(np.where(y > 0, y, np.nan))

    def ranges(self, more_heights: Sequence[Array] = ()) -> tuple[Range, Range]:
        parts: list[Curve | Marks] = [*(each for each in self.curves if not each.is_aside), *self.marks]
        ys = [*(self.heights(each.y) for each in parts), *more_heights, np.zeros(int(self.zero_line))]
        ys += [] if self.level is None else [self.heights(np.array([self.level]))]
        low, high = _range(ys, self.margin + 0.02)
        if self.logarithmic and high - low < 2.2:
            low, high = (low + high) / 2 - 1.1, (low + high) / 2 + 1.1
        across = (
            _range([np.array(self.x_range)], 0) if self.x_range else _range([each.x for each in parts], self.margin)
        )
        return (self.x_range if self.x_range and self.x_range[1] > self.x_range[0] else across), (low, high)


def _range(arrays: Sequence[Array], margin: float) -> tuple[float, float]:
    values = np.concatenate([np.empty(0), *arrays])
    values = values[np.abs(values) < 1e150]
    low, high = (float(values.min()), float(values.max())) if len(values) else (0.0, 1.0)
    if high - low <= 1e-7 * max(abs(low), abs(high)):  # constant, but for the solver's error
        reach = abs(high) / 10 or 1.0
        return low - reach, high + reach
    return low - margin * (high - low), high + margin * (high - low)


def steadied(now: Range, wanted: Range, slack: float = 0.0) -> Range:
    """While something is dragged an axis holds still, and grows in strides if a curve would leave it."""
    size = wanted[1] - wanted[0]
    low = now[0] if wanted[0] + slack * size >= now[0] else wanted[0] - size / 4
    return low, now[1] if wanted[1] - slack * size <= now[1] else wanted[1] + size / 4
