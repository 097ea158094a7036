"""The one way in which tools solve many runs, and go on with them a batch at a time."""

import math
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TypeVar

import numpy as np

from odegui.arrays import Array
from odegui.model.model import Model
from odegui.model.runtime.track import Run
from odegui.problem import NOWHERE, Problem
from odegui.progress import Pause, Report
from odegui.setup.pipeline import Posed
from odegui.solve.many import solve_many
from odegui.solve.motion import Indices

Item = TypeVar("Item")
Done = TypeVar("Done")
MOST_RUNS = 2000
FEWEST_IN_BULK = 8
"""Fewer runs are posed one by one sooner than as arrays."""
_FIRST_SECONDS, _LATER_SECONDS = 0.05, 0.25
"""A first batch is short, to follow a slider."""
_FIRST_GROUP, _MOST_GROWTH = 2, 4
"""A few runs tell how long one takes. They may be quicker than the rest, so a batch grows by stages."""
_WORTH_A_GROUP = 0.5
"""Each group has a cost of its own, so a later batch ends before one of less than this share of it."""
_LEAST_GROWTH = 8
"""A batch adds at least one part in so many to what is done, since large groups of quick runs go much faster."""


def allowed_runs(model: Model, columns: Mapping[str, Array], count: int) -> Indices:
    """The runs whose values the model takes."""
    are_allowed = np.ones(count, dtype=bool)
    for name, column in columns.items():
        for value in set(column.tolist()):
            try:
                model.quantities[name].check(value, NOWHERE)
            except Problem:
                are_allowed &= np.isfinite(column) & (column != value)
    return np.flatnonzero(are_allowed)


def solve_each(
    items: Sequence[Item], pose: Callable[[Item], Posed], pause: Pause, keeps_steps: bool = True
) -> Iterator[Run | Problem]:
    """A run for each item, in their order, or the reason why it cannot be posed."""
    posed: list[Posed | Problem] = []
    for item in items:
        pause()
        try:
            posed.append(pose(item))
        except Problem as problem:
            posed.append(problem)
    solutions = solve_many([each.task for each in posed if isinstance(each, Posed)], keeps_steps, pause)
    for each in posed:
        if isinstance(each, Problem):
            yield each
        else:
            yield Run(*each, next(solutions))


def next_batch(
    waiting: Sequence[Item], total: int, work: Callable[[Sequence[Item], Pause], Sequence[Done]], report: Report
) -> list[Done]:
    """The results of as many of the waiting items as there is time for, of a `total` that includes those done.

    Returning between batches lets the answer be drawn, and other work go first.
    """
    seconds, least_share = (_FIRST_SECONDS, 0) if len(waiting) == total else (_LATER_SECONDS, _WORTH_A_GROUP)
    began, count, done = time.perf_counter(), max(_FIRST_GROUP, (total - len(waiting)) // _LEAST_GROWTH), list[Done]()
    while count > least_share * len(done) and len(done) < len(waiting):
        done += work(waiting[len(done) : len(done) + count], lambda: report(1 - len(waiting) / total))
        spent = max(time.perf_counter() - began, 1e-6)
        count = min(math.floor(len(done) * (seconds - spent) / spent), _MOST_GROWTH * len(done))
    return done
