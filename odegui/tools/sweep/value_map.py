"""A measure over two values, as a picture that sharpens as it is computed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from odegui.arrays import Array
from odegui.progress import Pause, Report
from odegui.tools.analysis import Analysis, Situation
from odegui.tools.many import next_batch
from odegui.tools.sweep.axis import SweptAxis
from odegui.tools.sweep.measuring import Measured, Probing
from odegui.tools.sweep.options import SweepOptions


@dataclass(frozen=True)
class MapQuestion:
    probing: Probing
    across: SweptAxis
    up: SweptAxis
    size: int


@dataclass(frozen=True, eq=False)
class ValueMap:
    question: MapQuestion
    results: Array
    """Indexed by row from the bottom, then column. A cell that is still to be solved has the result of one near it."""
    done: int = 0
    failure_count: int = 0
    failure: str = ""
    """Why the first run without a result has none."""

    @property
    def count(self) -> int:
        return self.results.size


@lru_cache(maxsize=2)
def _cells(size: int) -> NDArray[np.intp]:
    """Every cell's row and column, and the side of the square that it stands for at first. The largest come first."""
    rows, columns = np.arange(size).repeat(size), np.tile(np.arange(size), size)
    both = rows | columns
    sides = np.where(both, both & -both, 2 * size)
    return np.column_stack([rows, columns, sides])[np.argsort(-sides, kind="stable")]


class MapRuns(Analysis[MapQuestion, ValueMap]):
    follows_drags = comes_in_parts = builds_on_earlier = True

    def is_wanted(self, situation: Situation) -> bool:
        return situation.options(SweepOptions).page == "map"

    def question(self, situation: Situation) -> MapQuestion:
        options = situation.options(SweepOptions)
        across, up = options.map_axes(situation.view)
        probing = Probing.of(situation.solved.setup, options, options.map_measure, across.vary, up.vary)
        return MapQuestion(probing, across, up, options.map_size)

    def work(self, question: MapQuestion, earlier: ValueMap | None, report: Report) -> ValueMap:
        size, cells = question.size, _cells(question.size)
        known = (
            earlier if earlier and earlier.question == question else ValueMap(question, np.full((size, size), np.nan))
        )
        xs, ys = (axis.at((np.arange(size) + 0.5) / size).tolist() for axis in (question.across, question.up))

        def solve(places: Sequence[int], pause: Pause) -> list[Measured]:
            changes = [{question.across.vary: xs[cells[n, 1]], question.up.vary: ys[cells[n, 0]]} for n in places]
            return question.probing.under(changes, pause)

        measured, results = next_batch(range(known.done, known.count), known.count, solve, report), known.results.copy()
        for (row, column, side), each in zip(cells[known.done :][: len(measured)].tolist(), measured, strict=True):
            results[row : row + side, column : column + side] = each.result
        failures = [why for each in measured if (why := each.failure or each.absence)]
        return replace(
            known,
            results=results,
            done=known.done + len(measured),
            failure_count=known.failure_count + len(failures),
            failure=known.failure or next(iter(failures), ""),
        )

    def is_complete(self, answer: ValueMap) -> bool:
        return answer.done == answer.count


MAP = MapRuns()
