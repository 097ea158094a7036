"""What the Phase view draws of a periodic orbit, of a potential, and of a cloud under noise."""

from dataclasses import replace

import numpy as np

from odegui.cycles.search import Cycle
from odegui.measures.well import Well
from odegui.model.model import Handle
from odegui.model.runtime.track import Run
from odegui.model.symbolic.expr import number
from odegui.numbers import complex_list, short
from odegui.problem import tr
from odegui.ui.drawing.chart import Chart, Curve, Grip, Named, NamedPoint
from odegui.ui.drawing.legend import LegendEntry
from odegui.ui.drawing.run_charts import axis_name
from odegui.ui.views.phase.projection import Projection
from odegui.viewing.overlay import Dash
from odegui.viewing.swarm import Swarm

_LOOKS: dict[str, tuple[str, Dash]] = {
    "stable": ("green", "solid"),
    "marginal": ("orange", "solid"),
    "unstable": ("red", "dash"),
}
_FURTHEST, _MOST_NAMED = 1.7, 6
"""A multiplier that is larger is drawn at this size, in its own direction."""
_BINS, _HEADROOM = 31, 0.6


def cycle_in_words(cycle: Cycle) -> str:
    period = f"{short(cycle.period, 5)} {cycle.orbit.model.file.time_unit}".strip()
    return {
        "stable": tr("stable cycle, period {period}", period=period),
        "marginal": tr("marginal cycle, period {period}", period=period),
        "unstable": tr("unstable cycle, period {period}", period=period),
    }[cycle.stability]


def with_cycle(chart: Chart, cycle: Cycle, projection: Projection) -> Chart:
    colour, dash = _LOOKS[cycle.stability]
    own = projection.curve(cycle.orbit, colour, tr("cycle"))
    is_a_line = own.dash != "specks" and bool(np.ptp(own.x) or np.ptp(own.y))
    curve = Curve(own.x, own.y, colour, dash if is_a_line else "specks", named=own.named, role="guide", weight=1.7)
    rings = [] if is_a_line else list({(x, y) for x, y in zip(own.x.tolist(), own.y.tolist(), strict=True)})
    points = [*chart.points, *(NamedPoint(x, y, "ring", colour) for x, y in rings)]
    return replace(chart, curves=[*chart.curves, curve], points=points)


def multiplier_chart(cycle: Cycle) -> Chart:
    """Against the unit circle. Inside it an offset dies away, and outside it grows."""
    turn, points, named = np.linspace(0, 2 * np.pi, 121), [], list[LegendEntry]()
    values = list(dict.fromkeys(cycle.multipliers))
    for each in values:
        size = round(abs(each), 12)
        place, colour = each * min(1, _FURTHEST / size) if size else 0j, "green" if size < 1 else "red"
        words = complex_list([each, each.conjugate()] if each.imag else [each], 3)
        marker, colour = "cross" if size <= _FURTHEST else "diamond", "ink" if size == 1 else colour
        points.append(NamedPoint(place.real, place.imag, marker, colour))
        words = words if size <= _FURTHEST else tr("{value}, off the plot", value=words)
        if each.imag >= 0:
            named.append(LegendEntry(words, colour, marker=marker))
    reach = max(1.25, *(abs(complex(each.x, each.y)) + 0.1 for each in points))
    lines = [np.cos(turn), np.sin(turn)], [[-reach, reach], [0, 0]], [[0, 0], [-1.15, 1.15]]
    curves = [Curve(np.array(x), np.array(y), "grey", role="aside") for x, y in lines]
    height = max(1.2, *(abs(each.y) + 0.1 for each in points))
    legend = [LegendEntry(cycle_in_words(cycle), *_LOOKS[cycle.stability]), *named[-_MOST_NAMED:]]
    frame = Chart("phase (multipliers)", curves, points=points, legend=legend, is_bare=True)
    return replace(frame, x_range=(-reach, reach), y_range=(-height, height))


def well_chart(key: str, run: Run, well: Well) -> Chart:
    """The body rides on the well's floor, and its kinetic energy is the gap up to the line of the energy."""
    model, times = run.model, run.plot_times
    across, up = model.factors([well.coordinate, well.name]).tolist()
    x, y, unit = run.shown_curve(well.coordinate), run.shown_curve(well.name), axis_name(model, [well.name])
    curves = [
        Curve(well.places * across, well.heights * up, "ink", named=unit, weight=1.3, is_given=True),
        Curve(x, y, "blue", times=times, role="faint", has_dot=True, weight=0.01),
    ]
    level, legend = None, []
    if well.energies is not None and well.is_kept:
        level = well.energies.item(0) * up
    elif well.energies is not None:
        named = Named(tr("energy"), unit.unit)
        curves.append(Curve(x, well.energies * up, "red", times=times, named=named, has_dot=True, weight=0.7))
        legend = [LegendEntry(named.name, "red")]
    points = [NamedPoint(it * across, level or 0, "diamond", "red", short(it * across)) for it in well.turning_points]
    if level is not None and len(well.turning_points) == 2:
        curves.append(Curve(np.multiply(well.turning_points, across), np.full(2, level), "red", role="guide"))
    # The walls of a well may rise without end, so the frame goes by the part that matters.
    floor, top = float(np.nanmin(y)), float(np.nanmax(y if well.energies is None else well.energies * up))
    heights = well.heights[np.isfinite(well.heights)] * up
    hills = heights[1:-1][(heights[1:-1] > heights[:-2]) & (heights[1:-1] > heights[2:])]
    floor, top = min(floor, np.quantile(heights, 0.15)), max(top, *hills, np.quantile(heights, 0.3))
    depth = top - floor or abs(top) or 1.0
    place = model.scope.named(well.coordinate) * number(across), model.scope.named(well.name) * number(up)
    return Chart(
        key,
        curves,
        points=points,
        legend=legend,
        x=axis_name(model, [well.coordinate]),
        y=unit,
        y_range=(max(heights.min(initial=floor), floor - depth) - depth / 8, top + _HEADROOM * depth),
        level=None if level is None else (level, f"{tr('energy')} {short(level)}"),
        grip=Grip(Handle(place, (well.coordinate,)), x[0], y[0]) if well.coordinate in model.states else None,
        time_unit=model.file.time_unit,
        margin=0.0,
    )


class Histogram:
    """How the members of a cloud are spread along the first axis."""

    def __init__(self, swarm: Swarm, name: Named) -> None:
        self._swarm, self._name = swarm, name
        some = swarm.offsets[:100, 0, :: 1 + len(swarm.times) // 50] + swarm.centre[0, :: 1 + len(swarm.times) // 50]
        known = some[np.isfinite(some)]
        low, high = np.quantile(known, [0.001, 0.999]).tolist() if len(known) else (0.0, 0.0)
        room = (high - low) / 10 or 1.0
        self.span = low - room, high + room
        self._edges = np.linspace(*self.span, _BINS + 1)

    def at(self, t: float) -> Chart:
        places = self._swarm.members_at(t)[0]
        shares = 100 * np.histogram(places[np.isfinite(places)], self._edges)[0] / max(len(places), 1)
        steps = np.pad(shares.repeat(2), 1)
        curve = Curve(self._edges.repeat(2), steps, "blue", times=np.full(len(steps), t), is_filled=True)
        top = next((each for each in (12.0, 25.0, 50.0) if shares.max() <= each), 100.0)
        frame = Chart("phase (histogram)", [curve], x=self._name, y=Named("", "%"), margin=0.0)
        return replace(frame, x_range=self.span, y_range=(0, top))
