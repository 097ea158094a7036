"""A bifurcation diagram: where the runs end up, and the branches of equilibria, over the values that are in sight."""

from dataclasses import dataclass, field, replace
from itertools import islice

from odegui.arrays import Array
from odegui.model.format.schema import Range
from odegui.problem import Problem, tr
from odegui.progress import Report
from odegui.setup.setup import Setup
from odegui.setup.solving import Solved
from odegui.steady.balance import can_have_equilibria
from odegui.steady.branches import Branching
from odegui.steady.ranges import ranges_in_words
from odegui.tools.analysis import Analysis, Situation
from odegui.tools.equilibria.compute import BranchSurvey
from odegui.tools.many import MOST_RUNS
from odegui.tools.sweep.axis import SweptAxis
from odegui.tools.sweep.measuring import Probing
from odegui.tools.sweep.options import SweepOptions
from odegui.tools.sweep.outcomes import SweptResults
from odegui.tools.varying import without_varied

_MOST_POINTS_OF_A_RUN = 300


@dataclass(frozen=True)
class Diagram:
    values: list[float]
    """Those that cover the range in sight."""
    series: SweptResults
    """It also holds the runs of earlier zooms, which stay on show."""

    @property
    def done(self) -> int:
        return self.series.count_of(self.values)


class DiagramRuns(Analysis[tuple[Probing, SweptAxis, int], Diagram]):
    follows_drags = comes_in_parts = builds_on_earlier = True

    def is_wanted(self, situation: Situation) -> bool:
        options = situation.options(SweepOptions)
        return options.page == "diagram" and options.shows_runs

    def question(self, situation: Situation) -> tuple[Probing, SweptAxis, int]:
        options = situation.options(SweepOptions)
        probing = Probing.of(situation.solved.setup, options, options.diagram_measure, options.across.vary)
        return probing, options.diagram_axis(situation.view), options.diagram_runs

    def work(self, question: tuple[Probing, SweptAxis, int], earlier: Diagram | None, report: Report) -> Diagram:
        probing, axis, runs = question
        values, series = axis.coarse_to_fine(runs), SweptResults(probing)
        if earlier and earlier.series.probing == probing:
            series = earlier.series if earlier.values == values else _thinned(earlier.series)
        grown = series.with_more_of(values, report).measured
        new = {
            value: replace(each, result=each.result[-_MOST_POINTS_OF_A_RUN:].copy())
            for value, each in islice(grown.items(), len(series.measured), None)
            if not isinstance(each.result, float)
        }
        return Diagram(values, SweptResults(probing, {**series.measured, **new}))

    def is_complete(self, answer: Diagram) -> bool:
        return answer.done == len(answer.values)


def _thinned(series: SweptResults) -> SweptResults:
    """Of many zooms, only the runs of the first and of the latest are kept."""
    items, half = list(series.measured.items()), MOST_RUNS // 2
    return series if len(items) <= MOST_RUNS else replace(series, measured=dict(items[:half] + items[-half:]))


@dataclass(frozen=True)
class _BranchQuestion:
    setup: Setup
    axis: SweptAxis
    quantity: str
    zoom: Range | None
    """Of that quantity."""


@dataclass(frozen=True, eq=False)
class DrawnBranches:
    """The heights are those of one quantity, as it is shown."""

    vary: str
    quantity: str
    notes: list[str]
    branching: Branching = field(default_factory=lambda: Branching([], [], []))
    branch_heights: list[Array] = field(default_factory=list)
    bifurcation_heights: list[float] = field(default_factory=list)


def can_have_branches(solved: Solved, vary: str) -> bool:
    """Only a parameter moves the equilibria."""
    return vary in solved.setup.model.parameters and can_have_equilibria(solved.run.bound)


class DiagramBranches(Analysis[_BranchQuestion, DrawnBranches]):
    follows_drags = True

    def is_wanted(self, situation: Situation) -> bool:
        options = situation.options(SweepOptions)
        is_chosen = options.page == "diagram" and options.shows_branches
        return is_chosen and can_have_branches(situation.solved, options.across.vary)

    def question(self, situation: Situation) -> _BranchQuestion:
        options, view = situation.options(SweepOptions), situation.view
        axis, zoom = options.diagram_axis(view), view.plot(options.diagram_key).y
        others = without_varied(situation.solved.setup, axis.vary)
        return _BranchQuestion(others, axis, options.diagram_measure.quantity, zoom)

    def work(self, question: _BranchQuestion, earlier: DrawnBranches | None, report: Report) -> DrawnBranches:
        setup, axis, name = question.setup, question.axis, question.quantity
        try:
            survey = BranchSurvey(setup, axis.vary, (axis.first, axis.last), report)
        except Problem as problem:
            return DrawnBranches(axis.vary, name, [problem.message])
        balance, ranges, factor = survey.balance, survey.ranges(), setup.model.quantities[name].factor
        if question.zoom and name in ranges:
            ends = [*ranges[name], *(end / factor for end in question.zoom)]
            ranges[name] = min(ends), max(ends)
        found = survey.find(ranges, is_quick=True)

        def heights(points: Array) -> Array:
            heights: Array = balance.values((balance.bound.compiled.named(name),), points)[:, 0] * factor
            return heights

        return DrawnBranches(
            axis.vary,
            name,
            [
                ranges_in_words(balance.bound, {each: ranges[each] for each in balance.names}),
                *found.notes,
                *filter(None, [balance.bound.note_on_changes]),
                *([tr("A branch leaves that range.")] if found.left_ranges else []),
            ],
            found,
            [heights(branch.points) for branch in found.branches],
            [heights(each.point[None]).item() for each in found.bifurcations],
        )


DIAGRAM, BRANCHES = DiagramRuns(), DiagramBranches()
