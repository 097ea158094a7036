"""What a graph shows, as plain data."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from odegui.arrays import Array
from odegui.model.format.schema import Range
from odegui.model.model import Handle, Model
from odegui.model.runtime.fine_times import TooFast, arguments_of, fine_times
from odegui.model.runtime.track import Track
from odegui.numbers import with_unit
from odegui.scene.staging import bracket
from odegui.ui.drawing.legend import LegendEntry
from odegui.ui.drawing.raster import Raster
from odegui.ui.drawing.tracing import Sampler
from odegui.viewing.overlay import Dash, Strand
from odegui.viewing.shown import Moment
from odegui.viewing.swarm import Swarm

_LEAST_SAMPLES = 400
_MOST_FINER, _FINEST = 200_000, 1e-8
"""A curve may get so many more points than its track's, down to this share of the run apart."""
_finer_curves: WeakKeyDictionary[Track, dict[str, tuple[Array, Array] | None]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Named:
    """The name and the unit of what an axis or a curve shows."""

    name: str = ""
    unit: str = ""

    def __str__(self) -> str:
        return with_unit(self.name, self.unit) if self.name else self.unit


@dataclass(frozen=True, eq=False)
class Curve:
    x: Array
    y: Array
    colour: str
    dash: Dash = "solid"
    times: Array | None = None
    """Those of its points, if it is a motion. Against time, `x` is this very array."""
    named: Named | None = None
    """Only a curve that has a name can be measured and exported."""
    role: Literal["main", "ghost", "faint", "aside", "guide"] = "main"
    """A ghost is a pinned run, a faint curve is only a track for its dot, and the axes ignore one that is aside.

    A guide is neither a motion nor a function of x, so it can be exported but not measured.
    """
    weight: float = 1.0
    """What its width is multiplied by."""
    is_filled: bool = False
    """Whether it is tinted down to zero."""
    is_given: bool = False
    """Whether it belongs to the question, so that Predict does not hide it."""
    has_arrow: bool = False
    has_dot: bool = False
    """Whether a dot rides on it during playback."""
    tag: str = ""
    """Written beside it, where its colour does not tell what it is."""
    track: Track | None = None
    sample: Sampler | None = None
    """With these two, it is sampled afresh for each zoom."""

    @property
    def along(self) -> Array:
        """What its points are found by."""
        return self.x if self.times is None else self.times

    def rough_point(self, along: float) -> tuple[float, float]:
        """Between its known points, and NaN beyond them."""
        known = self.along
        if not (len(known) and known.item(0) <= along <= known.item(-1)):
            return math.nan, math.nan
        before, after, share = bracket(known, along)
        share = math.floor(share) if self.dash == "specks" else share
        x, y = (each.item(before) * (1 - share) + each.item(after) * share for each in (self.x, self.y))
        return x, y

    def point(self, along: float) -> tuple[float, float]:
        """As exactly as it can be known."""
        if self.sample is None or not self.along.item(0) <= along <= self.along.item(-1):
            return self.rough_point(along)
        x, y = self.sample(np.array([along]))[:, 0].tolist()
        return x, y

    def between(self, first: float, last: float) -> "Curve":
        """The part of a curve against time, with more points if it has too few there."""
        inside = (self.x >= first) & (self.x <= last)
        if inside.all():
            return self
        times, y = self.x[inside], self.y[inside]
        first, last = max(first, self.x.item(0)), min(last, self.x.item(-1))
        if self.sample and first < last and len(times) < _LEAST_SAMPLES:
            times = np.union1d(times, np.linspace(first, last, _LEAST_SAMPLES))
            y = self.sample(times)[1]
        return replace(self, x=times, y=y, times=None if self.times is None else times)


def _finer_curve(track: Track, name: str) -> tuple[Array, Array] | None:
    """The times and values of a definition that is faster than the states, or has a pulse between the plot's times."""
    known = _finer_curves.setdefault(track, {})
    if name not in known:
        known[name] = None
        with suppress(TooFast):
            arguments = arguments_of(track.bound.compiled, name)
            times = fine_times(track, arguments, track.plot_times, _MOST_FINER, _FINEST * float(np.ptp(track.span)))
            if len(times) > len(track.plot_times):
                known[name] = times, track.shown_points((name,), times)[0]
    return known[name]


def track_curve(track: Track, x: str, y: str, colour: str, dash: Dash = "solid", label: str = "") -> Curve:
    """One quantity against another, or against "t". `label` tells the track from others in the same graph."""
    times, quantity = track.plot_times, track.model.quantities[y]
    if dash == "points":  # The dots are the track's own samples.
        times, named = track.motion.ends, Named(f"{quantity.symbol} [{label}]", quantity.shown_unit)
        across, up = track.shown_points((x, y), times)
        return Curve(times if x == "t" else across, up, colour, dash, times, named)
    if track.model.is_map:
        named = Named(f"{quantity.symbol} [{label}]" if label else quantity.symbol, quantity.shown_unit)
        across = times if x == "t" else track.shown_curve(x)
        return Curve(across, track.shown_curve(y), colour, "specks", times, named, has_dot=True)
    if x == "t" and (finer := _finer_curve(track, y)):
        times, up = finer
    else:
        up = track.shown_curve(y)
    across = times if x == "t" else track.shown_curve(x)
    named = Named(f"{quantity.symbol} [{label}]" if label else quantity.symbol, quantity.shown_unit)
    sample = partial(track.shown_points, (x, y))
    return Curve(across, up, colour, dash, times, named, has_dot=True, track=track, sample=sample)


def time_curve(times: Array, y: Array, colour: str, dash: Dash = "solid", named: Named | None = None) -> Curve:
    return Curve(times, y, colour, dash, times, named)


def sampled(curve: Curve, track: Track, function: Callable[[Array], Array]) -> Curve:
    """A curve against time whose values can be had at any time."""
    return replace(curve, track=track, sample=lambda times: np.array([times, function(times)]))


@dataclass(frozen=True, eq=False)
class EventPoints:
    """Events of one look."""

    times: Array
    x: Array
    y: Array
    numbers: NDArray[np.intp]
    """Their places in the run's list."""
    marker: str
    colour: str
    is_beat: bool = False

    def past(self, moment: Moment) -> "EventPoints":
        count = moment.count(self.times)
        return replace(self, times=self.times[:count], x=self.x[:count], y=self.y[:count], numbers=self.numbers[:count])


@dataclass(frozen=True)
class NamedPoint:
    """Such as an equilibrium or a peak. It may lack its marker or its words."""

    x: float
    y: float
    marker: str
    colour: str
    words: str = ""
    on_click: Callable[[], object] | None = None
    is_axis_name: bool = False
    """If so, its words stand right on it, and tell no outcome."""
    on_drag: Callable[[Array, Array], object] | None = None
    """It gets the pointer's place, and the width and height of a pixel."""


@dataclass(frozen=True)
class Grip:
    """A handle in a graph, and where it is. Pressing anywhere in the graph brings it there."""

    handle: Handle
    x: float
    y: float
    is_outcome: bool = False
    """Whether its place tells how the run ends."""


@dataclass(frozen=True, eq=False)
class Chart:
    key: str = ""
    """What its zoom and cursors are kept under. It starts with the view's name, and says what is shown."""
    curves: Sequence[Curve] = ()
    marks: Sequence[EventPoints] = ()
    fan: Sequence[Strand] = ()
    points: Sequence[NamedPoint] = ()
    swarm: Swarm | None = None
    raster: Raster | None = None
    legend: Sequence[LegendEntry] = ()
    carried: Sequence[LegendEntry] = ()
    """The names and readings that its first main curves carry, against time."""
    x: Named = Named()
    y: Named = Named()
    names_x: bool = True
    """Of graphs that stand one above the other, only the lowest names the time axis."""
    names_y: bool = True
    """If not, that name is the heading of its figure."""
    time_unit: str = ""
    against_time: bool = False
    shares_time: bool = False
    """Whether its time axis is zoomed together with the others."""
    x_range: Range | None = None
    y_range: Range | None = None
    fits_y_to_sight: bool = False
    """Whether y fits what is in sight until it is zoomed on its own, as it does against time."""
    is_bare: bool = False
    """Whether it has no axes, and one scale for x and y."""
    y_includes: tuple[float, ...] = ()
    log_x: bool = False
    log_y: bool = False
    level: tuple[float, str] | None = None
    """The height of a dashed line, and its name."""
    upright: tuple[float, str] | None = None
    """The same for an upright line."""
    zero_line: bool = False
    shaded: Range | None = None
    numbered: bool = False
    """Whether the events in sight get their numbers, as far as there is room beside the curves."""
    grip: Grip | None = None
    field: Callable[[Array, Array], Array] | None = None
    """The rates of both coordinates at some points, for a direction field."""
    margin: float = 0.07
    on_click: Callable[[float, float], object] | None = None
    """It gets the place of a click, rounded to what a pixel can tell."""
    on_turn: Callable[[float, float], object] | None = None
    """It gets each move of a drag, to the right and down, in ems."""

    def on_its_own(self) -> "Chart":
        """With what it otherwise leaves to the rest of the window: the name of its x axis, and those of the pins."""
        ghosts = [each for each in self.curves if each.role == "ghost" and each.has_dot]
        pins = [LegendEntry(each.named.name, each.colour) for each in ghosts if each.named]
        return replace(self, names_x=True, names_y=True, legend=[*self.legend, *pins])

    @property
    def measurable(self) -> list[Curve]:
        """Pinned runs come last, so that the others keep their places as pins come and go."""
        named = [curve for curve in self.curves if curve.named and len(curve.x) and curve.role != "guide"]
        return sorted(named, key=lambda curve: curve.role == "ghost")


def time_chart(key: str, model: Model, span: Range) -> Chart:
    """An empty chart against the time that all such charts share."""
    unit = model.file.time_unit
    return Chart(key, x=Named("t", unit), time_unit=unit, against_time=True, shares_time=True, x_range=span)
