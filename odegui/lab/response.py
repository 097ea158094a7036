"""The figures of a step response, read off a run itself, with all its limits and its sampling."""

from dataclasses import dataclass

import numpy as np

from odegui.control.step import SETTLED, StepFigures, figures_of
from odegui.model.runtime.track import Track


@dataclass(frozen=True)
class Response:
    """The heights are in the unit that the window shows."""

    t_start: float
    start: float
    goal: float
    last: float
    figures: StepFigures


def _last_change(track: Track, name: str) -> float:
    """When a quantity takes its final value for good. The start, if it never stays at one."""
    values, times = track.curves[name], track.plot_times
    changes = np.flatnonzero(values != values[-1])
    return times.item(changes[-1] + 1) if len(changes) and changes[-1] + 2 < len(times) else track.t_start


def response_of(track: Track, name: str, wanted: str | None) -> Response | None:
    """From the last step of the `wanted` quantity toward it, or else toward its own end. None if it starts there.

    Its own end counts only if it has come to rest there.
    """
    first, last = _last_change(track, wanted) if wanted else track.t_start, track.t_end
    if not first < last:
        return None
    times = np.array([first, *track.plot_times[(track.plot_times > first) & (track.plot_times < last)], last])
    values = track.shown_points((name,), times)[0]
    start, goal = values.item(0), track.shown_points((wanted or name,), times[-1:]).item()
    if not 1e-6 * np.abs(values).max() < abs(goal - start) < 1e100:
        return None
    is_late = times > last - (last - first) / 5
    if not wanted and np.abs(values[is_late] - goal).max() > SETTLED * abs(goal - start):
        return None

    def share_at(t: float) -> float:
        return float((track.shown_points((name,), np.array([t])).item() - start) / (goal - start))

    return Response(first, start, goal, values.item(-1), figures_of(times, (values - start) / (goal - start), share_at))
