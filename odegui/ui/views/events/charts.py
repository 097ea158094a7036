"""The charts of the Events view."""

from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from odegui.arrays import Array
from odegui.model.runtime.track import Run
from odegui.problem import tr
from odegui.solve.system import Gauge
from odegui.tools.events.crossings import CloseUp, event_function
from odegui.ui.drawing.chart import Chart, Curve, EventPoints, Named, sampled, time_chart, time_curve
from odegui.ui.drawing.legend import LegendEntry
from odegui.viewing.markers import event_style
from odegui.viewing.shown import Shown

CLOSE_UP = "events close-up"
_MOST_STEP_DOTS, _MOST_NAMED = 20_000, 6


def _legend_entry(run: Run, event: int, direction: int, missed: bool) -> LegendEntry:
    name = run.model.events[event].name
    if missed:
        return LegendEntry(tr("{name}, missed", name=name), "alert", marker="cross")
    text = tr("{name}, rising", name=name) if direction > 0 else tr("{name}, falling", name=name)
    return LegendEntry(text, event_style(event)[1], marker="up" if direction > 0 else "down")


def _crossings(shown: Shown, numbers: NDArray[np.intp]) -> dict[LegendEntry, EventPoints]:
    """These events on the zero line, grouped by their looks."""
    run = shown.run
    kinds: dict[tuple[int, int, bool], list[int]] = {}
    for number in numbers.tolist():
        firing, missed = run.solution.firings[number], number in shown.overlay.missed
        kinds.setdefault((firing.event, 0 if missed else firing.direction, missed), []).append(number)
    crossings = {}
    for kind, own in kinds.items():
        entry, times = _legend_entry(run, *kind), run.event_times[own]
        crossings[entry] = EventPoints(
            times, times, np.zeros(len(own)), np.array(own), entry.marker or "", str(entry.colour)
        )
    return crossings


def _function_curve(run: Run, gauge: Gauge, times: Array, colour: str) -> Curve:
    curve = time_curve(times, event_function(run, gauge, times), colour, named=Named(tr("Value")))
    return sampled(curve, run, partial(event_function, run, gauge))


def _firings_of(run: Run, events: list[int]) -> NDArray[np.intp]:
    return np.flatnonzero(np.isin(run.solution.firings.events, events))


def function_chart(shown: Shown, gauge: Gauge, events: list[int], shows_step_ends: bool) -> Chart:
    """The function that these events watch."""
    run, crossings = shown.run, _crossings(shown, _firings_of(shown.run, events))
    curves = [_function_curve(run, gauge, run.plot_times, "line" if shows_step_ends else "blue")]
    # The legend lists what can happen, not what does, which may still be a secret.
    ways = [(event, way) for event in events for way in (1, -1) if run.system.events[event].direction in (0, way)]
    legend = [_legend_entry(run, event, way, False) for event, way in ways[:_MOST_NAMED]]
    if shows_step_ends:
        legend.append(LegendEntry(tr("missed"), "alert", marker="cross"))
        ends = run.motion.ends[:_MOST_STEP_DOTS]
        values = event_function(run, gauge, ends)
        curves += [time_curve(ends, values, "ink", "dash"), time_curve(ends, values, "ink", "points")]
        legend.append(LegendEntry(tr("step ends"), "ink", "points"))
    chart = time_chart(f"events function {events[0] + 1}", run.model, (run.t_start, run.t_end))
    return replace(
        chart, curves=curves, marks=[*crossings.values()], legend=legend, y=Named(tr("Value")), zero_line=True
    )


def close_up_chart(shown: Shown, number: int, near: CloseUp) -> Chart:
    """One event among the solver's steps. It has a time axis of its own."""
    run, event = shown.run, shown.run.solution.firings[number].event
    curves = [_function_curve(run, near.gauge, near.times, "blue"), time_curve(*near.step_ends, "ink", "points")]
    legend = [LegendEntry(tr("step ends"), "ink", "points"), LegendEntry(tr("its step"), "shade", marker="square")]
    if len(near.discarded[0]):
        curves.insert(0, time_curve(*near.discarded, "grey", "dash"))
        legend.append(LegendEntry(tr("thrown away"), "grey", "dash"))
    first, last = float(near.times[0]), float(np.append(near.times, near.discarded[0]).max())
    own = _firings_of(run, [event])
    inside = own[(run.event_times[own] >= first) & (run.event_times[own] <= last)]
    return replace(
        time_chart(CLOSE_UP, run.model, (first, last)),
        shares_time=False,
        curves=curves,
        marks=list(_crossings(shown, inside).values()),
        legend=legend,
        y=Named(tr("Value")),
        zero_line=True,
        shaded=near.step_span,
    )
