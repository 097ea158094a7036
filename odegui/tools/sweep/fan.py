"""A fan of runs that differ in one value. Only what is drawn is kept of each, so that a hundred fit in memory."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from odegui.arrays import Array
from odegui.model.camera import Camera
from odegui.model.runtime.track import Run
from odegui.problem import Problem
from odegui.progress import Pause, Report
from odegui.scene.staging import Staging
from odegui.setup import pipeline
from odegui.setup.pipeline import Posed
from odegui.setup.setup import Setup
from odegui.solve.outcome import Outcome
from odegui.tools.analysis import Analysis, Situation
from odegui.tools.many import next_batch, solve_each
from odegui.tools.sweep.axis import SweptAxis
from odegui.tools.sweep.options import RUNS_PAGES, SweepOptions
from odegui.tools.varying import with_varied, without_varied
from odegui.viewing.overlay import Overlay, Strand

MOST_STRANDS = 100
_MOST_NUMBERS, _MOST_WATCHED = 4_000_000, 6


@dataclass(frozen=True)
class FanQuestion:
    setup: Setup
    axis: SweptAxis
    count: int
    cameras: tuple[Camera, ...]
    """For each scene."""


@dataclass(frozen=True, eq=False)
class Member:
    value: float
    t: Array
    curves: Mapping[str, Array]
    """In the units that the window shows."""
    trails: list[Strand | None]
    """The leading trail of each scene."""


@dataclass(frozen=True)
class FanOfRuns:
    question: FanQuestion
    values: list[float]
    members: tuple[Member, ...] = ()
    done: int = 0
    """A run that fails counts too, but is no member."""

    @property
    def t_last(self) -> float:
        return max((float(member.t[-1]) for member in self.members), default=self.question.setup.model.t_start)


def _members(question: FanQuestion, values: Sequence[float], pause: Pause) -> list[Member | None]:
    """None for a run that fails. The outcome tells why."""

    def pose(value: float) -> Posed:
        return pipeline.pose(with_varied(question.setup, {question.axis.vary: value}), lambda _: pause())

    runs = solve_each(values, pose, pause)
    return [
        None if isinstance(run, Problem) or run.outcome is Outcome.FAILED else _member(question, value, run, pause)
        for value, run in zip(values, runs, strict=True)
    ]


def _thinned(run: Run, most: int) -> NDArray[np.intp]:
    """Indices of about that many plot times, which keep the states' peaks and bounces."""
    count = len(run.plot_times)
    if count <= most:
        return np.arange(count)
    states = run.model.states[:_MOST_WATCHED]
    width = -(-2 * len(states) * count // most)
    buckets = np.pad([run.curves[name] for name in states], ((0, 0), (0, -count % width)), "edge")
    buckets = buckets.reshape(len(states), -1, width)
    extremes = np.array([buckets.argmin(axis=2), buckets.argmax(axis=2)]) + np.arange(0, count, width)
    return np.union1d(extremes, [0, count - 1])


def _member(question: FanQuestion, value: float, run: Run, pause: Pause) -> Member:
    pause()
    kept = _thinned(run, max(_MOST_NUMBERS // (question.count * len(run.curves)), 200))
    pause()
    t, share = run.plot_times[kept], question.axis.share(value)
    trails = [
        Staging(it, run, camera).leading_trail for it, camera in zip(run.model.scenes, question.cameras, strict=True)
    ]
    return Member(
        value,
        t,
        {name: run.shown_curve(name)[kept] for name in run.curves},
        [Strand(share, t, it.x[kept], it.y[kept], is_stepped=run.model.is_map) if it else None for it in trails],
    )


class FanRuns(Analysis[FanQuestion, FanOfRuns]):
    comes_in_parts = True

    def is_wanted(self, situation: Situation) -> bool:
        return situation.options(SweepOptions).page in RUNS_PAGES

    def question(self, situation: Situation) -> FanQuestion:
        setup, sweep = situation.solved.setup, situation.options(SweepOptions)
        cameras = tuple(situation.view.camera_on(setup.model, scene) for scene in range(len(setup.model.scenes)))
        return FanQuestion(
            without_varied(setup, sweep.across.vary), sweep.across, min(sweep.runs, MOST_STRANDS), cameras
        )

    def work(self, question: FanQuestion, earlier: FanOfRuns | None, report: Report) -> FanOfRuns:
        is_begun = earlier is not None and earlier.question == question
        fan = earlier if earlier and is_begun else FanOfRuns(question, question.axis.coarse_to_fine(question.count))
        new = next_batch(fan.values[fan.done :], len(fan.values), partial(_members, question), report)
        return replace(fan, members=(*fan.members, *filter(None, new)), done=fan.done + len(new))

    def is_complete(self, answer: FanOfRuns) -> bool:
        return answer.done == len(answer.values)

    def overlay(self, answer: FanOfRuns, overlay: Overlay) -> Overlay:
        scenes = range(len(answer.question.setup.model.scenes))
        fans = tuple(tuple(filter(None, (member.trails[scene] for member in answer.members))) for scene in scenes)
        return replace(overlay, fans=fans, lasts_until=answer.t_last)


FAN = FanRuns()
