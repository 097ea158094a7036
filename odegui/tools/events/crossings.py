"""A run's event functions, and what the usual check of signs at step ends would have made of them."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from scipy.optimize import brentq

from odegui.arrays import Array, Mask
from odegui.model.runtime.track import Run
from odegui.progress import Report
from odegui.solve.motion import Reading
from odegui.solve.regime import Regime
from odegui.solve.system import Gauge
from odegui.tools.analysis import Analysis, Situation
from odegui.tools.events.options import EventsOptions
from odegui.viewing.overlay import Overlay


def _reading(run: Run, gauge: Gauge) -> Reading:
    event = next(index for index, each in enumerate(run.system.events) if each.gauge is gauge)

    def read(regime: Regime, t: Array, x: Array) -> Array:
        own = run.system.under(regime.holds).events[event].gauge or gauge
        return regime.over(own.value, t, x)

    return read


def event_function(run: Run, gauge: Gauge, times: Array) -> Array:
    values: Array = run.motion.evaluate(_reading(run, gauge), times)[0]
    return values


def _in_step(run: Run, gauge: Gauge, step: int, s: Array) -> Array:
    values: Array = run.motion.evaluate_in_steps(_reading(run, gauge), np.full(len(s), step), s)[0]
    return values


def shared_gauges(run: Run) -> dict[Gauge, list[int]]:
    """Each event function, with the events that watch it."""
    watchers: dict[Gauge, list[int]] = defaultdict(list)
    for index, event in enumerate(run.system.events):
        if event.gauge is not None and not run.model.is_map:  # A map has nothing between its steps to look at.
            watchers[event.gauge].append(index)
    return watchers


def missed_at_step_ends(run: Run) -> Mask:
    """For each event of the run, whether a solver that compares signs only at the ends of its steps would miss it.

    Such a solver finds at most one crossing in a step, and none if the signs at both ends agree.
    """
    events = run.solution.firings.events
    steps = run.motion.index_at(run.event_times)
    missed = np.zeros(len(events), dtype=bool)
    for index, event in enumerate(run.system.events):
        own = np.flatnonzero(events == index)
        if event.gauge is None or not len(own) or run.model.is_map:
            continue
        first, last = (
            run.motion.evaluate_in_steps(_reading(run, event.gauge), steps[own], np.full(len(own), s))[0]
            for s in (0.0, 1.0)
        )
        on_the_end = run.motion.starts[steps[own]] + run.motion.lengths[steps[own]] <= run.event_times[own]
        way = np.sign(last - first)
        seen = ((np.sign(first) != np.sign(last)) | on_the_end) & (steps[own] > 0) & (way * event.direction >= 0)
        missed[own] = ~seen
        numbers, counts = np.unique(steps[own[seen]], return_counts=True)
        for step in numbers[counts > 1].tolist():
            rivals = own[steps[own] == step]
            missed[rivals] = (
                rivals != rivals[np.abs(run.event_times[rivals] - _one_root(run, event.gauge, step)).argmin()]
            )
    return missed


class MissedEvents(Analysis[tuple[Run, bool], frozenset[int]]):
    """The places of the events that are missed at step ends, while the Events view asks for that."""

    def question(self, situation: Situation) -> tuple[Run, bool]:
        return situation.solved.run, situation.options(EventsOptions).step_ends_only

    def work(self, question: tuple[Run, bool], earlier: frozenset[int] | None, report: Report) -> frozenset[int]:
        run, is_checking = question
        return frozenset(np.flatnonzero(missed_at_step_ends(run)).tolist() if is_checking else ())

    def overlay(self, answer: frozenset[int], overlay: Overlay) -> Overlay:
        return replace(overlay, missed=answer)


MISSED_EVENTS = MissedEvents()


def _one_root(run: Run, gauge: Gauge, step: int) -> float:
    """The one among several that Brent's method happens upon."""
    function = partial(_in_step, run, gauge, step)
    try:
        s = brentq(lambda s: function(np.array([s]))[0], 0, 1, disp=False)
    except ValueError:  # The crossing is on the step's end, or the function has no value somewhere.
        s = 1.0
    return float(run.motion.starts[step] + s * run.motion.lengths[step])


@dataclass(frozen=True)
class CloseUp:
    """An event function around one event."""

    step: int
    step_span: tuple[float, float]
    """Of the step that holds the crossing, as the solver took it."""
    gauge: Gauge
    times: Array
    discarded: tuple[Array, Array]
    """The rest of that step, if an event cut it short."""
    step_ends: tuple[Array, Array]


def close_up(run: Run, number: int) -> CloseUp | None:
    """None for an event that has no function, or no step before it."""
    firing, motion = run.solution.firings[number], run.motion
    gauge = run.system.events[firing.event].gauge
    step = max(1, int(motion.index_at(np.array([firing.t]))[0]))
    if gauge is None or not motion.step_count:
        return None
    begin, length, used_until = float(motion.starts[step]), float(motion.lengths[step]), float(motion.ends[step])
    was_cut = used_until < begin + length * (1 - 1e-9)
    # A step that is cut short may be far longer than the part of it that is used.
    shown = min(length, 2 * max(firing.t - begin, length / 20)) if was_cut else length
    low, high = max(run.t_start, begin - 0.6 * shown), min(run.t_end, begin + (1 if was_cut else 1.6) * shown)
    times = np.union1d(np.linspace(low, high, 400), [firing.t])
    ends = motion.ends[(motion.ends >= low) & (motion.ends <= high)]
    used = (used_until - begin) / length
    rest = np.linspace(used, (used + shown / length) / 2, 100 if was_cut else 0)
    return CloseUp(
        step,
        (begin, begin + length),
        gauge,
        times,
        (begin + rest * length, _in_step(run, gauge, step, rest)),
        (ends, event_function(run, gauge, ends)),
    )
