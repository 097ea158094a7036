"""Thin out and cut the points of a line, so that it is drawn quickly and true to a pixel."""

import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF

from odegui.arrays import Array, Complexes, nearest_on_chords
from odegui.ui.plot.lens import FAR
from odegui.ui.widgets.theme import look

_STRAY = 0.4
"""Pixels by which a line may be moved, to leave out points."""
_FEW = 24
"""Qt draws so many points sooner than they are thinned out."""
_GAP = np.full((1, 2), math.nan)


def as_complex(points: Array) -> Complexes:
    """It may share their memory."""
    return np.ascontiguousarray(points, dtype=float).view(complex)[..., 0]


def as_points(z: Complexes) -> Array:
    return np.column_stack([z.real, z.imag])


def off_chord(at: Complexes, start: Complexes, end: Complexes) -> Array:
    """The distance of each point from the straight piece between its `start` and its `end`."""
    with np.errstate(all="ignore"):
        return nearest_on_chords(start - at, end - at)[1]


def distinct(points: Array, spacing: float) -> NDArray[np.intp]:
    """Indices of one drawable point in each square of that size, in their own order."""
    drawable = np.flatnonzero((np.abs(points) < FAR).all(axis=1))
    cells = np.floor(points[drawable] / spacing)
    return drawable[np.sort(np.unique(cells[:, 0] * 1e6 + cells[:, 1], return_index=True)[1])]


def outline_of(points: Array) -> NDArray[np.intp]:
    """Indices of the few points that draw the same line to a fraction of a pixel. Qt's cost goes by their number.

    The line is halved again and again. A stretch strays from its chord by no more than its middle point does, plus the
    most that either half strays from its own. The middle point is kept if that sum is too large, or has no value.
    """
    count = len(points)
    if count <= _FEW:
        return np.arange(count)
    size = 1 << (count - 2).bit_length()
    z = as_complex(points)
    middles, strays = np.arange(1, count - 1), np.zeros(size + 1)
    reach = middles & -middles  # The largest power of two in an index is half the length of its stretch.
    strays[1 : count - 1] = off_chord(z[1:-1], z[middles - reach], z[np.minimum(middles + reach, count - 1)])
    for level in range(1, size.bit_length() - 1):
        half = 1 << level
        halves = strays[half // 2 :: half]
        strays[half :: 2 * half] += np.maximum(halves[::2], halves[1::2])
    strays[0] = strays[count - 1] = np.inf
    return np.flatnonzero(~(strays[:count] <= _STRAY))


def with_gaps_between(lines: Iterable[Array]) -> Array:
    """Several lines as one."""
    return np.concatenate([part for line in lines for part in (_GAP, line)][1:])


def separate(starts: Complexes, ends: Complexes) -> Array:
    """One line of these pieces, with a gap after each."""
    return as_points(np.column_stack([starts, ends, np.full(len(starts), complex(math.nan, math.nan))]).ravel())


def cut_to(points: Array, area: QRectF) -> Array:
    """The parts of a line that lie in an area, with NaN between them. A point between two gaps becomes a speck."""
    (x, y), (left, top, right, bottom) = points.T, (area.left(), area.top(), area.right(), area.bottom())
    if len(x) > 1 and left <= x.min() and x.max() <= right and top <= y.min() and y.max() <= bottom:
        return points
    least, most = np.array([left, top]), np.array([right, bottom])
    has_value = np.concatenate([[False], np.isfinite(x + y), [False]])
    lone = points[has_value[1:-1] & ~has_value[:-2] & ~has_value[2:]]
    if not (len(lone) or ((x < least[0]) | (x > most[0]) | (y < least[1]) | (y > most[1])).any()) and has_value.any():
        return points
    starts, ends = np.vstack([points[:-1], lone]), np.vstack([points[1:], lone + 0.01])
    moves = ends - starts
    with np.errstate(all="ignore"):
        shares = (least - starts) / moves, (most - starts) / moves
        enters, leaves = np.maximum(*np.fmin(*shares).T).clip(min=0), np.minimum(*np.maximum(*shares).T).clip(max=1)
    seen = enters < leaves
    starts, ends = starts[seen] + enters[seen, None] * moves[seen], ends[seen] - (1 - leaves[seen, None]) * moves[seen]
    is_new = np.ones(len(starts), dtype=bool)
    is_new[1:] = (starts[1:] != ends[:-1]).any(axis=1)
    pieces = np.stack([np.full_like(starts, math.nan), starts, ends], axis=1)
    cut: Array = pieces[np.column_stack([is_new, is_new, np.ones_like(is_new)])][1:]
    return cut


def nearest(points: Array, position: QPointF, reach: float = 0.8) -> int | None:
    """The point that a click there means, if any is within `reach` ems."""
    gaps = np.nan_to_num(np.hypot(points[:, 0] - position.x(), points[:, 1] - position.y()), nan=math.inf)
    return int(gaps.argmin()) if len(gaps) and gaps.min() <= reach * look.em else None
