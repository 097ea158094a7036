"""One measure against the swept value, for the present set-up and for each pinned one."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from odegui.arrays import Array
from odegui.model.runtime.track import Run
from odegui.progress import Report
from odegui.solve.outcome import Outcome
from odegui.tools.analysis import Analysis, Situation
from odegui.tools.many import next_batch
from odegui.tools.sweep.axis import SweptAxis
from odegui.tools.sweep.measuring import Measured, Probing
from odegui.tools.sweep.options import RUNS_PAGES, SweepOptions
from odegui.tools.varying import sweepable


@dataclass(frozen=True)
class SweptResults:
    """The results of a probing, as far as they are known."""

    probing: Probing
    measured: Mapping[float, Measured] = field(default_factory=dict)

    def with_more_of(self, values: list[float], report: Report) -> "SweptResults":
        """With the next batch of those values that it lacks."""
        waiting = [value for value in values if value not in self.measured]
        done = next_batch(waiting, len(values), self.probing.at, report)
        return replace(self, measured={**self.measured, **dict(zip(waiting, done, strict=False))})

    def count_of(self, values: list[float]) -> int:
        return sum(value in self.measured for value in values)

    @property
    def failures(self) -> list[tuple[float, str]]:
        """The values that have no result, each with the reason."""
        return sorted((value, why) for value, each in self.measured.items() if (why := each.failure or each.absence))

    def points(self) -> tuple[Array, Array]:
        """In the order of the values. A result that is a list gives a point for each of its numbers."""
        values = sorted(self.measured)
        results = [np.atleast_1d(self.measured[value].result) for value in values]
        return np.repeat(values, [len(each) for each in results]), np.concatenate([np.empty(0), *results])


@dataclass(frozen=True)
class _Question:
    axis: SweptAxis
    runs: int
    live: Probing
    pinned: Mapping[int, Probing]
    """By the places of their pins."""


@dataclass(frozen=True)
class Outcomes:
    axis: SweptAxis
    values: list[float]
    live: SweptResults
    pinned: Mapping[int, SweptResults]

    @property
    def done(self) -> int:
        return sum(each.count_of(self.values) for each in (self.live, *self.pinned.values()))

    @property
    def count(self) -> int:
        return len(self.values) * (1 + len(self.pinned))


class OutcomeCurves(Analysis[_Question, Outcomes]):
    follows_drags = comes_in_parts = builds_on_earlier = True

    def is_wanted(self, situation: Situation) -> bool:
        return situation.options(SweepOptions).page in RUNS_PAGES

    def question(self, situation: Situation) -> _Question:
        setup, sweep = situation.solved.setup, situation.options(SweepOptions)
        measure, vary = sweep.outcome_measure, sweep.across.vary
        live, pinned = Probing.of(setup, sweep, measure, vary), dict[int, Probing]()
        for place, pin in enumerate(situation.pins):
            can_be_measured = measure.fits(pin.model) and (sweep.skip is None or sweep.skip < pin.t_end)
            if can_be_measured and vary in sweepable(pin.model):
                probing = Probing.of(pin, sweep, measure, vary)
                if probing not in (live, *pinned.values()):
                    pinned[place] = probing
        return _Question(sweep.across, sweep.runs, live, pinned)

    def work(self, question: _Question, earlier: Outcomes | None, report: Report) -> Outcomes:
        """A curve that has just been pinned, or whose pin has stayed, is not solved again."""
        values = question.axis.coarse_to_fine(question.runs)
        known = [earlier.live, *earlier.pinned.values()] if earlier and earlier.values == values else []
        curves = [
            next((each for each in known if each.probing == probing), SweptResults(probing))
            for probing in (question.live, *question.pinned.values())
        ]
        if unfinished := [place for place, each in enumerate(curves) if len(each.measured) < len(values)]:
            curves[unfinished[0]] = curves[unfinished[0]].with_more_of(values, report)
        return Outcomes(question.axis, values, curves[0], dict(zip(question.pinned, curves[1:], strict=True)))

    def is_complete(self, answer: Outcomes) -> bool:
        return answer.done == answer.count


class PresentOutcome(Analysis[tuple[Run, Probing], float]):
    """That of the run on the stage."""

    follows_drags = True

    def is_wanted(self, situation: Situation) -> bool:
        return situation.options(SweepOptions).page in RUNS_PAGES

    def question(self, situation: Situation) -> tuple[Run, Probing]:
        options = situation.options(SweepOptions)
        return situation.solved.run, Probing.of(situation.solved.setup, options, options.outcome_measure, "")

    def work(self, question: tuple[Run, Probing], earlier: float | None, report: Report) -> float:
        run, probing = question
        if probing.measure.traits.is_error or run.outcome is Outcome.FAILED:
            return float(probing.under([{}], lambda: report(0))[0].result)
        return float(probing.of_run(run, lambda: report(0)).result)


OUTCOMES, PRESENT_OUTCOME = OutcomeCurves(), PresentOutcome()
