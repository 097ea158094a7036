"""Sample a track afresh for the lens that it is seen through, so that its line is true at any zoom."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from odegui.arrays import Array, Mask
from odegui.model.runtime.track import Track
from odegui.ui.plot.lens import Lens
from odegui.ui.plot.lines import as_complex, off_chord
from odegui.viewing.shown import Moment

Sampler = Callable[[Array], Array]
"""Gives x and y at any times."""

_STRAY = 0.5
"""Pixels by which a chord may miss the motion."""
_NARROWEST = 0.3
"""Pixels. Against time, a narrower chord is not divided."""
_MOST_ROUNDS, _MOST_POINTS = 30, 120_000
_INSIDE = np.array([0.38196601, 0.70710678])
"""Where a chord is tested. At simple fractions, a periodic motion could pass both tests by chance."""


@dataclass(frozen=True, eq=False)
class Trace:
    """A line in pixels, with NaN where it has a gap."""

    along: Array
    """What each point is found by: its time, or else its x."""
    points: Array

    def past(self, moment: Moment) -> "Trace":
        count = moment.count(self.along)
        return self if count == len(self.along) else Trace(self.along[:count], self.points[:count])


class Tracer:
    """Keeps the traces of one picture, and takes over those of the picture before it that still hold."""

    def __init__(self, earlier: "Tracer | None" = None) -> None:
        self.is_hasty = False
        """If so, as in a drag, it takes the known points as they are."""
        self._earlier = earlier._known if earlier else {}
        self._known: dict[tuple[int, int], tuple[Array, Array, Lens, Trace]] = {}

    def trace(self, lens: Lens, track: Track, sample: Sampler, times: Array, x: Array, y: Array) -> Trace:
        """`x` and `y` are what is known already, at these `times`."""
        key = id(x), id(y)  # The entry holds both arrays, so no others can have their ids.
        known = self._known.get(key) or self._earlier.get(key)
        if known is None or known[2] != lens:
            if self.is_hasty:
                return Trace(times, lens.pixels(x, y))
            known = x, y, lens, _traced(lens, track, sample, times, x, y)
        self._known[key] = known
        return known[3]


def _traced(lens: Lens, track: Track, sample: Sampler, times: Array, x: Array, y: Array) -> Trace:
    """Divide each chord in sight until it is true. Chords that there is no room to divide are left out."""
    is_against_time = x is times
    more = track.times_left_out(*(lens.x.span if is_against_time else (times[0], times[-1])))
    if len(more):
        times = np.union1d(times, more[(more > times[0]) & (more < times[-1])])
        x, y = sample(times)
    found_times, found_points = [times], [lens.pixels(x, y)]
    # Each row holds the two ends of a chord.
    chord_times = np.column_stack([times[:-1], times[1:]])
    chords = np.stack([found_points[0][:-1], found_points[0][1:]], axis=1)
    for _ in range(_MOST_ROUNDS):
        is_open = _may_hide_motion(chords, lens, is_against_time)
        chord_times, chords = chord_times[is_open], chords[is_open]
        if not len(chords):
            break
        inner_times = chord_times[:, :1] + np.diff(chord_times) * _INSIDE
        inner = lens.pixels(*sample(inner_times.ravel())).reshape(-1, 2, 2)
        ends = as_complex(chords)
        is_false = (off_chord(as_complex(inner), ends[:, :1], ends[:, 1:]) > _STRAY).any(axis=1)
        chord_times, chords, inner_times, inner = (each[is_false] for each in (chord_times, chords, inner_times, inner))
        if sum(map(len, found_times)) + inner_times.size > _MOST_POINTS and not is_against_time:
            found_times.append(inner_times[:, 0])
            found_points.append(np.full((len(inner), 2), np.nan))
            break
        found_times.append(inner_times.ravel())
        found_points.append(inner.reshape(-1, 2))
        chord_times, chords = _pieces(chord_times, inner_times), _pieces(chords, inner)
    order = np.argsort(all_times := np.concatenate(found_times), kind="stable")
    return Trace(all_times[order], np.concatenate(found_points)[order])


def _may_hide_motion(chords: Array, lens: Lens, is_against_time: bool) -> Mask:
    """Which chords are long enough to stray, and near enough to the picture for that to be seen."""
    area, first, last = lens.area, chords[:, 0], chords[:, 1]
    low, high = np.minimum(first, last), np.maximum(first, last)
    if is_against_time:
        is_in_sight = (high[:, 0] > area.left()) & (low[:, 0] < area.right())
        return is_in_sight & (high[:, 0] - low[:, 0] > _NARROWEST) & np.isfinite(low[:, 1])
    length = (high - low).sum(axis=1, keepdims=True)
    is_near = (high + length > [area.left(), area.top()]) & (low - length < [area.right(), area.bottom()])
    is_open: Mask = is_near.all(axis=1) & (length[:, 0] > 2 * _STRAY)
    return is_open


def _pieces(ends: Array, inner: Array) -> Array:
    """The three chords that each chord is cut into by its two inner points."""
    corners = np.concatenate([ends[:, :1], inner, ends[:, 1:]], axis=1)
    return np.concatenate([corners[:, 0:2], corners[:, 1:3], corners[:, 2:4]])
