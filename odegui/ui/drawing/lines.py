"""Draw lines through many points, quickly and true to a pixel."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from pyqtgraph.functions import create_qpolygonf, ndarray_from_qpolygonf
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPolygonF

from odegui.lab.overlay import Dash
from odegui.solve.system import Array
from odegui.ui.drawing.lens import FAR, Lens
from odegui.ui.drawing.paint import pen, square_pen

_STRAY = 0.4
"""Pixels by which a line may be moved, to leave out points."""
_LONGEST_THICK_LINE = 60_000
"""In pixels. A longer scribble is drawn one pixel thin, which Qt does a hundred times faster."""
_MARGIN = 50
_MOST_DASHED_RUNS = 500


def _polygon(points: Array) -> QPolygonF:
    polygon: QPolygonF = create_qpolygonf(len(points))
    if len(points):
        ndarray_from_qpolygonf(polygon)[:] = points
    return polygon


def as_complex(points: Array) -> NDArray[np.complex128]:
    return points[..., 0] + 1j * points[..., 1]


def off_chord(at: NDArray[np.complex128], start: NDArray[np.complex128], end: NDArray[np.complex128]) -> Array:
    """The distance of each point from the straight piece between its `start` and its `end`."""
    chord, offset = end - start, at - start
    with np.errstate(all="ignore"):
        along = (offset * chord.conj()).real / (chord.real**2 + chord.imag**2 + 1e-30)
        distances: Array = np.abs(offset - chord * along.clip(0, 1))
    return distances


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
    if count < 3:
        return np.arange(count)
    size = 1 << (count - 2).bit_length()
    z = as_complex(points)[np.minimum(np.arange(size + 1), count - 1)]
    middles = np.arange(1, size)
    reach = middles & -middles  # The largest power of two in an index is half the length of its stretch.
    strays = np.full(size + 1, np.inf)
    strays[1:-1] = off_chord(z[1:-1], z[middles - reach], z[middles + reach])
    for level in range(1, size.bit_length() - 1):
        half = 1 << level
        halves = strays[half // 2 :: half]
        strays[half :: 2 * half] += np.maximum(halves[::2], halves[1::2])
    strays[count - 1] = np.inf
    return np.flatnonzero(~(strays[:count] <= _STRAY))


def _visible(painter: QPainter, starts: Array, ends: Array) -> tuple[Array, Array]:
    """The parts of these segments that lie in the picture."""
    window = painter.window()
    most = np.array([window.width(), window.height()]) + _MARGIN
    both = np.concatenate([starts, ends])
    if ((both > -_MARGIN) & (both < most)).all():
        return starts, ends
    moves = ends - starts
    with np.errstate(all="ignore"):
        shares = np.sort([(-_MARGIN - starts) / moves, (most - starts) / moves], axis=0)
        enters, leaves = shares[0].max(axis=1).clip(min=0), shares[1].min(axis=1).clip(max=1)
    seen = enters < leaves
    starts, ends, moves = starts[seen], ends[seen], moves[seen]
    return starts + enters[seen, None] * moves, ends - (1 - leaves[seen, None]) * moves


@lru_cache(maxsize=1)
def _line_buffer() -> PrimitiveArray:
    return PrimitiveArray(QLineF, 4)


def _draw_visible(painter: QPainter, starts: Array, ends: Array, colour: QColor, width: float) -> None:
    if len(starts):
        lines = _line_buffer()
        lines.resize(len(starts))
        numbers = lines.ndarray()
        numbers[:, :2], numbers[:, 2:] = starts, ends
        painter.setPen(square_pen(colour.rgba(), width))
        painter.drawLines(*lines.drawargs())


def draw_segments(painter: QPainter, starts: Array, ends: Array, colour: QColor, width: float) -> None:
    """Qt draws separate square-capped lines ten times faster than a thick polyline. The colour must be opaque."""
    _draw_visible(painter, *_visible(painter, starts, ends), colour, width)


def draw_dots(painter: QPainter, points: Array, colour: QColor, size: float) -> None:
    painter.setPen(pen(colour, size))
    painter.drawPoints(_polygon(points[distinct(points, size / 3)]))


def draw_specks(painter: QPainter, points: Array, colour: QColor, lens: Lens, em: int) -> None:
    """The points of a diagram. The more of them are in sight, the finer they are, so that its bands stay apart."""
    inside = points[lens.are_in_sight(points)]
    inside = inside[distinct(inside, 1)]
    size = em / (3.5 if len(inside) < 300 else 6 if len(inside) < 4000 else 10)
    painter.save()
    if size < 2.5:  # Qt draws plain squares many times faster, and at this size they look the same.
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setPen(square_pen(colour.rgba(), round(size)) if size < 2.5 else pen(colour, size))
    painter.drawPoints(_polygon(inside))
    painter.restore()


def draw_arrowhead(painter: QPainter, points: Array, colour: QColor, lens: Lens, size: float) -> None:
    """On a line, early in its part that is in sight, to show which way it runs."""
    line = as_complex(np.where(lens.are_in_sight(points)[:, None], points, np.nan))
    chords = np.nan_to_num(np.diff(line))
    lengths = np.abs(chords).cumsum()
    if len(lengths) and lengths[-1] > 4 * size:
        index = int(lengths.searchsorted(min(lengths[-1] / 2, 12 * size)))
        corners = line[index] + chords[index] / abs(chords[index]) * size * np.array([0.8, -0.6 + 0.6j, -0.6 - 0.6j])
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour)
        painter.drawPolygon([QPointF(each.real, each.imag) for each in corners])


def draw_line(painter: QPainter, points: Array, colour: QColor, width: float, dash: Dash = "solid") -> None:
    """It has gaps where there is no value, and a point between two gaps is a dot."""
    if dash == "points":
        draw_dots(painter, points, colour, _dot_size(points, width))
        return
    has_value = np.isfinite(points[:, 0] + points[:, 1])
    if not has_value.all():
        beside = np.pad(has_value, 1)
        draw_dots(painter, points[has_value & ~beside[:-2] & ~beside[2:]], colour, width)
    kept = points[outline_of(points)]
    starts, ends = _visible(painter, kept[:-1], kept[1:])
    if np.abs(ends - starts).sum() > _LONGEST_THICK_LINE:
        _draw_visible(painter, starts, ends, colour, 0)
    elif dash == "solid" or len(breaks := _breaks(starts, ends)) > _MOST_DASHED_RUNS:
        _draw_visible(painter, starts, ends, colour, width)
    elif len(starts):
        painter.setPen(pen(colour, width, dash))
        for run, run_ends in zip(np.split(starts, breaks), np.split(ends, breaks), strict=True):
            painter.drawPolyline(_polygon(np.vstack([run, run_ends[-1:]])))


def _dot_size(points: Array, width: float) -> float:
    """Crowded dots are smaller, so that they do not run together into a thick line."""
    spacing = np.abs(np.diff(as_complex(points[np.isfinite(points).all(axis=1)])))
    return float(np.clip(0.75 * np.median(spacing), 0.9 * width, 2.2 * width)) if len(spacing) else 2.2 * width


def _breaks(starts: Array, ends: Array) -> NDArray[np.intp]:
    """The segments that do not start where the one before them ends."""
    return 1 + np.flatnonzero((starts[1:] != ends[:-1]).any(axis=1))
