"""A track that the page plays and does not solve, as a table between whose rows it draws straight lines."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from odegui.arrays import Array, Mask
from odegui.model.format.schema import Range
from odegui.model.runtime.track import Run, Track
from odegui.model.symbolic.expr import Expr
from odegui.page.shelf import Json, Shelf

_TOLERATED = 3e-4
"""As a share of a quantity's range. That is less than a pixel, and less than the last digit of a reading."""
_MOST_STEPS = 5000
_CONSTANT = 1e-7
"""A quantity that moves by less than this share of its size shows only the solver's error."""


@np.errstate(all="ignore")
def points_needed(along: Array, rows: Array) -> Mask:
    """Enough of the points for straight lines between them to be true to every row."""
    is_known = np.isfinite(rows)
    rows = np.where(is_known, rows, np.where(is_known, rows, np.inf).min(axis=1, keepdims=True, initial=1e300))
    ranges = np.ptp(rows, axis=1)
    moves = ranges > _CONSTANT * np.abs(rows).max(axis=1)
    rows = rows[moves] / ranges[moves, None]
    edges = np.diff(is_known).any(axis=0)
    kept = np.append(edges, True) | np.append(True, edges)
    while True:
        errors = np.max([abs(np.interp(along, along[kept], row[kept]) - row) for row in rows] or [0 * along], axis=0)
        worst = [a + int(errors[a:b].argmax()) for a, b in pairwise(np.flatnonzero(kept).tolist())]
        if not (more := [place for place in worst if errors[place] > _TOLERATED]):
            return np.asarray(kept)
        kept[more] = True


def line_of(x: Array, y: Array, shelf: Shelf) -> Json:
    kept = points_needed(np.arange(len(x), dtype=float), np.array([x, y])) if len(x) else np.zeros(0, dtype=bool)
    return {"x": shelf.put_numbers(x[kept]), "y": shelf.put_numbers(y[kept])}


def recording_of(track: Track, columns: Sequence[Expr], zoom: Range | None, shows_steps: bool, shelf: Shelf) -> Json:
    """The `zoom` is a span of time that a graph enlarges."""
    close = np.linspace(*zoom, len(track.plot_times)).clip(*track.span) if zoom else np.empty(0)
    times = np.union1d(track.plot_times, close)
    rows = track.values_of(columns, times)
    kept = points_needed(times, rows) | np.isin(times, track.breaks()) | (track.motion.coefficients.shape[1] == 2)
    if len(close) and (inside := (times >= close[0]) & (times <= close[-1])).any():
        kept[inside] |= points_needed(times[inside], rows[:, inside])
    firings = track.solution.firings.rows[:, :2] if isinstance(track, Run) else np.empty((0, 2))
    return {
        "times": shelf.put_bytes(times[kept].astype("<f8").tobytes()),
        "steps": shelf.put_bytes(track.step_ends(_MOST_STEPS)[: _MOST_STEPS * shows_steps].astype("<f8").tobytes()),
        "columns": [row.item(0) if (row == row[0]).all() else shelf.put_numbers(row) for row in rows[:, kept]],
        "events": shelf.put_bytes(firings.astype("<f8").tobytes()),
    }
