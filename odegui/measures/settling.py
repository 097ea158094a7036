"""The figures of a step response, read off a run itself, with all its limits and its sampling."""

from dataclasses import dataclass, replace

import numpy as np

from odegui.control.step import SETTLED, StepFigures, figures_of
from odegui.measures.rest import rest_of
from odegui.measures.waveform import NoResult, Waveform
from odegui.model.runtime.fine_times import Arguments, values_along
from odegui.model.runtime.track import Run
from odegui.model.symbolic.calculus import is_affine
from odegui.model.symbolic.expr import TIME
from odegui.problem import tr

_NO_CHANGE = 1e-6
"""A change below this share of the largest swing is none, and the figures are shares of the change."""
_ASIDE = 3e-9
"""The time of a step is known to this share of the run, as its curves show it."""
_UNSEEN = 1e-4
"""An overshoot that is still to come may pass the one in the run by this share of the change."""


@dataclass(frozen=True)
class Response:
    t_start: float
    start: float
    goal: float
    last: float
    """Where it comes to rest, or else its value as the run ends."""
    figures: StepFigures
    has_settled: bool = True
    """If not, it has no overshoot and no settling time. If so, it may have settled away from the goal."""

    def times(self, factor: float) -> "Response":
        """In another unit."""
        return replace(self, start=factor * self.start, goal=factor * self.goal, last=factor * self.last)


def _last_change(run: Run, name: str, since: float) -> float:
    """When a quantity takes its final value for good. `since`, if that is later, or it never stays at one."""
    values, times = run.curves[name], run.plot_times
    changes = np.flatnonzero(values != values[-1])
    return max(times.item(changes[-1] + 1), since) if len(changes) and changes[-1] + 2 < len(times) else since


def _main_step(run: Run, waveform: Waveform) -> float:
    """The time of the last change or step(t - 1) that moves the quantity out of its band. Otherwise its start."""
    compiled, ends = run.bound.compiled, np.array([waveform.since, run.t_end])
    signs = Arguments.inside([*compiled.live_rates, *compiled.resolve([compiled.named(waveform.name)])]).of_signs
    lines = tuple(each for each in signs if each.varying == TIME.varying and is_affine([each]))
    heights = values_along(run, lines, ends).tolist() if lines else []
    steps = [float(ends[0] + np.ptp(ends) * first / (first - last)) for first, last in heights if first * last < 0]
    starts = sorted({waveform.since, *steps, *run.change_times[run.change_times > waveform.since].tolist()})
    edges = [waveform.since, *(max(_just_before(t, run), waveform.since) for t in starts[1:]), run.t_end]
    changes = np.abs(np.diff(waveform.at(np.array(edges))))
    return starts[max(np.flatnonzero(changes >= SETTLED * changes.max()).tolist(), default=0)]


def _just_before(t: float, run: Run) -> float:
    return t - _ASIDE * (run.t_end - run.t_start)


def response_of(run: Run, name: str, wanted: str | None = None, since: float | None = None) -> Response:
    """From the last step of the `wanted` quantity toward it, or else toward its own rest.

    Raises NoResult if there is no change to take the figures of.
    """
    if obstacle := run.model.obstacle_to(tr("Overshoot and settling time"), ("map", "noise")):
        raise NoResult(obstacle)
    waveform = Waveform(run, name, run.t_start if since is None else since)
    waveform.require_values()
    first = _last_change(run, wanted, waveform.since) if wanted else _main_step(run, waveform)
    # A quantity may jump with the step, so its start is the value before.
    start = waveform.at(np.array([max(_just_before(first, run), waveform.since)])).item()
    waveform = waveform if first == waveform.since else Waveform(run, name, first)
    times, values = waveform.samples
    no_change = NoResult(tr("{name} ends where it began, so it makes no step.", name=waveform.symbol))
    if waveform.is_flat(np.append(values, start)) and not wanted:
        raise no_change
    rest = rest_of(run, waveform) if first < run.t_end else None
    if not (rest or wanted):
        raise _not_settled(waveform.symbol)
    last = rest.value if rest else values.item(-1)
    goal = run.points((wanted,), times[-1:]).item() if wanted else last
    change = goal - start
    if not _NO_CHANGE * np.abs(values - start).max() < abs(change) < 1e100 or waveform.is_flat(np.array([start, goal])):
        raise no_change
    figures = _figures(waveform, start, change)
    to_come = np.array([rest.lowest, rest.highest, values[-1]] if rest else [np.inf])
    if np.abs(to_come - last).max() > SETTLED * abs(change):
        if not wanted:
            raise _not_settled(waveform.symbol)
        figures = replace(figures, overshoot=None, peak_time=None, settling_time=None)
        return Response(first, start, goal, values.item(-1), figures, has_settled=False)
    shares = (to_come - goal) / change
    if np.abs(shares).max() > SETTLED:
        figures = replace(figures, settling_time=None)
    if shares.max() > (figures.overshoot or 0) / 100 + _UNSEEN:
        figures = replace(figures, overshoot=None, peak_time=None)
    return Response(first, start, goal, last, figures)


def overshoot_of(response: Response, symbol: str) -> float:
    if response.figures.overshoot is None:
        raise NoResult(tr("{name} has not reached its peak by the end of the run.", name=symbol))
    return response.figures.overshoot


def settling_of(response: Response, symbol: str) -> float:
    if response.figures.settling_time is None:
        raise _not_settled(symbol)
    return response.figures.settling_time


def _not_settled(symbol: str) -> NoResult:
    return NoResult(tr("{name} has not settled by the end of the run.", name=symbol))


def _figures(waveform: Waveform, start: float, change: float) -> StepFigures:
    """The tops of the swings join the samples, since one may only just leave the band."""
    (times, values), turns = waveform.samples, waveform.turns
    near_the_band = turns.where(np.abs(np.abs((turns.heights - start) / change - 1) - SETTLED) < SETTLED / 10)
    if len(near_the_band):
        times, values = np.hstack([(times, values), waveform.exactly(near_the_band)])
        times, order = np.unique(times, return_index=True)
        values = values[order]
    return figures_of(times, (values - start) / change, lambda t: (waveform.at(np.array([t])).item() - start) / change)
