"""Refuse a constraint that the others imply. Its force, and theirs, could then have any values."""

from collections.abc import Sequence

import numpy as np

from odegui.arrays import Array
from odegui.model.symbolic.dynamics import Invariant
from odegui.problem import Problem, joined, tr

_DEPENDENT = 1e-7
"""The force of a constraint is lost in rounding if its slopes are this near to a blend of the others'."""


def refuse_redundancy(invariants: Sequence[Invariant], misses: Array, slopes: Array) -> None:
    """At one state, with a row of `slopes` for each invariant. Those that contradict each other are let through."""
    if not np.isfinite(slopes).all():
        return
    for depth in sorted({each.depth for each in invariants}, reverse=True):
        alike = [index for index, each in enumerate(invariants) if each.depth == depth and slopes[index].any()]
        if len(alike) < 2 or (found := _first_dependent(misses[alike], slopes[alike])) is None:
            continue
        row, agrees = found
        if not agrees:
            return
        cause = tr("At the start, this constraint follows from the others, so their forces cannot be told apart.")
        advice = tr("Leave it out. If it is needed later, as in a linkage that starts flat, start a little aside.")
        raise Problem(joined(cause, advice), invariants[alike[row]].equation.place)


def _first_dependent(misses: Array, slopes: Array) -> tuple[int, bool] | None:
    """The first row whose slopes are a blend of those before it, and whether its miss is the same blend."""
    # Each state and each constraint is measured by its own slopes, so that units make no difference.
    slopes = slopes / np.maximum(np.abs(slopes).max(axis=0), np.finfo(float).tiny)
    lengths = np.linalg.norm(slopes, axis=1)
    slopes, misses = slopes / lengths[:, None], misses / lengths
    for row in range(1, len(slopes)):
        blend = np.linalg.lstsq(slopes[:row].T, slopes[row])[0]
        if np.linalg.norm(slopes[row] - blend @ slopes[:row]) < _DEPENDENT:
            return row, abs(misses[row] - blend @ misses[:row]) <= _DEPENDENT * (1 + np.abs(misses).max())
    return None
