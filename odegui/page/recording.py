"""A track that the page plays and does not solve, as a table between whose rows it draws straight lines."""

from collections.abc import Mapping

import numpy as np

from odegui.arrays import Array, Mask
from odegui.linear.discrete import DiscreteTrack
from odegui.model.format.schema import Range
from odegui.model.runtime.fine_times import Arguments, TooFast, fine_times
from odegui.model.runtime.track import Run, Track
from odegui.page.columns import Columns, Detail
from odegui.page.shelf import Json, Shelf

_TOLERATED = 3e-4
"""As a share of a quantity's range. That is less than a pixel, and less than the last digit of a reading."""
_MOST_NUMBERS, _MOST_RECORDED_STEPS = 80_000, 40_000
"""A recording with more would not fit into a step."""
_DEEPEST = 1e-30
"""On a logarithmic axis it is a share of each value, down to this share of the range, where short floats end."""
_MOST_STEP_DOTS, _LEAST_TIMES, _MOST_FURTHER_TIMES, _FINEST = 5000, 3000, 100_000, 1e-6
_CONSTANT = 1e-7
"""A quantity that moves by less than this share of its size shows only the solver's error."""


def _allowed(row: Array, detail: Detail) -> Array:
    """How far a straight line may stray at each point. The row has no gaps."""
    whole, size = float(np.ptp(row)), np.abs(row)
    if whole <= _CONSTANT * size.max():
        return np.full(len(row), np.inf)
    allowed = np.full(len(row), _TOLERATED * min(whole, detail.span))
    return np.minimum(allowed, _TOLERATED * (size + _DEEPEST * whole)) if detail.is_log else allowed


@np.errstate(all="ignore")
def points_needed(along: Array, rows: Array, details: Mapping[int, Detail]) -> Mask:
    """Enough of the points for straight lines between them to be true to every row, which may have its `details`."""
    is_known = np.isfinite(rows)
    rows = np.where(is_known, rows, np.where(is_known, rows, np.inf).min(axis=1, keepdims=True, initial=1e300))
    limits = ((row, _allowed(row, details.get(place, Detail()))) for place, row in enumerate(rows))
    moving = [(row, allowed) for row, allowed in limits if allowed[0] < np.inf]
    edges = np.diff(is_known).any(axis=0)
    kept = np.append(edges, True) | np.append(True, edges)
    while moving:
        errors = np.max([abs(np.interp(along, along[kept], row[kept]) - row) / most for row, most in moving], axis=0)
        worst_of_its_piece = np.maximum.reduceat(errors, np.flatnonzero(kept))[kept.cumsum() - 1]
        if not (more := (errors > 1) & (errors == worst_of_its_piece)).any():
            break
        kept |= more
        if kept.sum() * len(moving) > _MOST_NUMBERS:
            raise TooFast
    return np.asarray(kept)


def line_of(x: Array, y: Array, shelf: Shelf) -> Json:
    kept = points_needed(np.arange(len(x), dtype=float), np.array([x, y]), {}) if len(x) else np.zeros(0, dtype=bool)
    return {"x": shelf.put_numbers(x[kept]), "y": shelf.put_numbers(y[kept])}


def _fine(track: Track, columns: Columns, further: Array) -> Array:
    """Times enough for every curve, however fast it swings. Raises TooFast if there would be too many."""
    if track.motion.step_count > _MOST_RECORDED_STEPS:
        raise TooFast
    times = np.unique(np.concatenate([track.plot_times, further, np.linspace(*track.span, _LEAST_TIMES)]))
    arguments = Arguments.inside(track.bound.compiled.resolve(columns.curve_expressions))
    return fine_times(track, arguments, times, _MOST_FURTHER_TIMES, _FINEST * (track.t_end - track.t_start))


def recording_of(track: Track, columns: Columns, zoom: Range | None, shows_steps: bool, shelf: Shelf) -> Json:
    """The `zoom` is a span of time that a graph enlarges."""
    close = np.linspace(*zoom, len(track.plot_times)).clip(*track.span) if zoom else np.empty(0)
    times = track.plot_times if isinstance(track, DiscreteTrack) else _fine(track, columns, close)
    rows = track.values_of(columns.expressions, times)
    kept = (
        points_needed(times, rows, columns.curves) | np.isin(times, track.breaks()) | isinstance(track, DiscreteTrack)
    )
    if len(close) and (inside := (times >= close[0]) & (times <= close[-1])).any():
        kept[inside] |= points_needed(times[inside], rows[:, inside], {})

    def packed(column: int, row: Array) -> object:
        is_plain = columns.curves.get(column, Detail()) == Detail() and not zoom
        return row.item(0) if (row == row[0]).all() else shelf.put_numbers(row, "<i2" if is_plain else "<f4")

    steps = track.step_ends(_MOST_STEP_DOTS) if shows_steps else np.empty(0)
    firings = track.solution.firings.rows[:, :2] if isinstance(track, Run) else np.empty((0, 2))
    return {
        "times": shelf.put_numbers(times[kept], "<f8" if zoom else "<f4"),
        "steps": shelf.put_bytes(steps.astype("<f8").tobytes()),
        "columns": [packed(column, row) for column, row in enumerate(rows[:, kept])],
        "events": shelf.put_bytes(firings.astype("<f8").tobytes()),
    }
