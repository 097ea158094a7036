"""A fan of runs that differ in one value. Only what is drawn is kept of each, so that a hundred fit in memory."""

import math
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from odegui.lab import pipeline
from odegui.lab.analyses.analysis import Analysis, Situation
from odegui.lab.overlay import Overlay, Strand
from odegui.lab.setup import Setup
from odegui.linear.options import LinearOptions
from odegui.model.model import Model
from odegui.model.runtime.track import Run
from odegui.problem import Problem, tr
from odegui.progress import Report
from odegui.scene.staging import Staging
from odegui.solve.outcome import Outcome
from odegui.solve.system import Array

_MOST_NUMBERS, _MOST_WATCHED = 4_000_000, 6
_BATCH_SECONDS, _FIRST_GROUP = 0.2, 2


@dataclass(frozen=True)
class Measure:
    """One number from a whole run."""

    key: str
    """What files call it, in any language."""
    label: str
    unit: str
    of: Callable[[Run], float]


@dataclass(frozen=True, eq=False)
class Member:
    value: float
    t: Array
    curves: Mapping[str, Array]
    """As they are shown, like the outcomes."""
    trails: list[Strand | None]
    """The leading trail of each scene."""
    outcomes: dict[str, float]
    """By the keys of the `measures`."""


@dataclass(frozen=True)
class Swept:
    setup: Setup
    members: tuple[Member, ...] = ()
    failures: tuple[tuple[float, str], ...] = ()
    """Each value that gave no run, and why."""

    @property
    def values(self) -> list[float]:
        return self.setup.sweep.values(self.setup.model.quantities[self.setup.sweep.vary])

    @property
    def done(self) -> int:
        return len(self.members) + len(self.failures)

    @property
    def t_last(self) -> float:
        return max((float(member.t[-1]) for member in self.members), default=self.setup.model.t_start)

    @property
    def is_complete(self) -> bool:
        return self.done == len(self.values)

    def outcome(self, measure: str) -> tuple[Array, Array]:
        """Against the swept value, with NaN where there is none."""
        known = {member.value: member.outcomes[measure] for member in self.members}
        values = sorted(self.values)
        return np.array(values), np.array([known.get(value, math.nan) for value in values])


def measures(model: Model) -> list[Measure]:
    unit = model.file.time_unit

    def of_event(index: int) -> list[Measure]:
        key, name = model.events[index].key, model.events[index].name

        def times(run: Run) -> list[float]:
            found: list[float] = run.event_times[run.solution.firings.events == index].tolist()
            return found

        def first(run: Run) -> float:
            return min(times(run), default=math.nan)

        def last(run: Run) -> float:
            return max(times(run), default=math.nan)

        return [
            Measure(f"last {key}", tr("Time of the last “{name}”", name=name), unit, last),
            Measure(f"first {key}", tr("Time of the first “{name}”", name=name), unit, first),
            Measure(f"count {key}", tr("Count of “{name}”", name=name), "", lambda run: len(times(run))),
        ]

    def of_quantity(name: str) -> list[Measure]:
        caption, own_unit = model.quantities[name].caption, model.quantities[name].shown_unit

        def final(run: Run) -> float:
            return float(run.shown_curve(name)[-1])

        def largest(run: Run) -> float:
            return float(np.fmax.reduce(run.shown_curve(name)))

        return [
            Measure(f"end {name}", tr("{name} at the end", name=caption), own_unit, final),
            Measure(f"max {name}", tr("{name} at its largest", name=caption), own_unit, largest),
        ]

    # The first is the usual one, and the ticks of a clock tell little.
    clocks = [index for index, rule in enumerate(model.events) if rule.period]
    return [
        *(each for index in range(len(model.events)) if index not in clocks for each in of_event(index)),
        *(each for name in model.outputs for each in of_quantity(name)),
        *(each for index in clocks for each in of_event(index)),
        Measure("t_end", tr("Time at which the run ends"), unit, lambda run: run.t_end),
    ]


def sweep_setup(setup: Setup) -> Setup:
    """The set-up without the choices that make no difference to the fan."""
    others = {name: value for name, value in setup.values.items() if name != setup.sweep.vary}
    return replace(setup, values=others, linear=setup.push or LinearOptions())


def go_on(swept: Swept, report: Report) -> Swept:
    """Solve the next few runs. Returning between them lets the fan be drawn, and other work go first."""
    began, done_before, count = time.monotonic(), swept.done, _FIRST_GROUP
    while count > 0 and not swept.is_complete:
        swept = _with_next(swept, count, report)
        done, seconds = swept.done - done_before, max(time.monotonic() - began, 1e-6)
        count = min(math.ceil(done * (_BATCH_SECONDS - seconds) / seconds), 4 * done)
    return swept


def _with_next(swept: Swept, count: int, report: Report) -> Swept:
    setup, wanted, share = swept.setup, measures(swept.setup.model), swept.done / len(swept.values)
    members, failures = list(swept.members), list(swept.failures)
    posed, values = [], []
    for value in swept.values[swept.done :][:count]:
        try:
            posed.append(pipeline.pose(setup.with_values({setup.sweep.vary: value}), lambda _: report(share)))
            values.append(value)
        except Problem as problem:
            failures.append((value, problem.message))
    for value, run in zip(values, pipeline.sketches(posed, lambda: report(share)), strict=True):
        report(share)
        if run.outcome is Outcome.FAILED:
            failures.append((value, run.message))
        else:
            run.prepare_curves()
            report(share)
            members.append(_member(setup, value, run, wanted))
    return replace(swept, members=tuple(members), failures=tuple(failures))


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


def _member(setup: Setup, value: float, run: Run, wanted: list[Measure]) -> Member:
    kept = _thinned(run, max(_MOST_NUMBERS // (setup.sweep.runs * len(run.curves)), 200))
    t, share = run.plot_times[kept], setup.sweep.share(value)
    trails = [Staging(scene, run).leading_trail for scene in run.model.scenes]
    return Member(
        value,
        t,
        {name: run.shown_curve(name)[kept] for name in run.curves},
        [Strand(share, t, trail.x[kept], trail.y[kept]) if trail else None for trail in trails],
        {measure.key: float(measure.of(run)) for measure in wanted},
    )


class Sweep(Analysis[Setup, Swept]):
    comes_in_parts = True

    def question(self, situation: Situation) -> Setup:
        return sweep_setup(situation.solved.setup)

    def work(self, question: Setup, earlier: Swept | None, report: Report) -> Swept:
        return go_on(earlier if earlier and earlier.setup == question else Swept(question), report)

    def is_complete(self, answer: Swept) -> bool:
        return answer.is_complete

    def overlay(self, answer: Swept, overlay: Overlay) -> Overlay:
        scenes = range(len(answer.setup.model.scenes))
        fans = tuple(tuple(filter(None, (member.trails[scene] for member in answer.members))) for scene in scenes)
        return replace(overlay, fans=fans, lasts_until=answer.t_last)


SWEEP = Sweep()
