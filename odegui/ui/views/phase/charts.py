"""The chart of the Phase view, put together from the run, the portrait and the cloud."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial

import numpy as np

from odegui.arrays import Array
from odegui.model.camera import Camera
from odegui.model.format.schema import Range
from odegui.model.model import Handle, Model
from odegui.model.runtime.track import Run, Track
from odegui.model.symbolic.expr import ZERO, number
from odegui.numbers import complex_list, per, short
from odegui.problem import tr
from odegui.steady.kinds import in_words
from odegui.steady.plane import rates_at
from odegui.steady.ranges import slider_ranges
from odegui.steady.search import Equilibrium
from odegui.tools.phase.options import PhaseOptions
from odegui.tools.phase.portrait import NULLCLINE_COLOURS, Portrait, nullcline_label
from odegui.ui.drawing.chart import Chart, Curve, Grip, Named, NamedPoint
from odegui.ui.drawing.legend import LegendEntry
from odegui.ui.drawing.measurements import measured_points
from odegui.ui.drawing.run_charts import axis_name, event_marks
from odegui.ui.plot.ticks import scale_around
from odegui.ui.views.phase.projection import SOLID_RANGE, Cobweb, Delayed, Flat, OnALine, Projection, Solid
from odegui.viewing.markers import equilibrium_marker
from odegui.viewing.shown import Shown
from odegui.viewing.swarm import Swarm

_ORBIT_COLOURS = ("orange", "green", "purple", "red", "sky", "brown", "ink", "yellow")
_MOST_NAMED, _MOST_EIGENVALUES, _MOST_IN_LEGEND = 9, 4, 4


def projection_of(options: PhaseOptions, run: Run, portrait: Portrait | None) -> Projection:
    if options.is_of_one_state:
        if run.model.has_delay:
            return Delayed(options.axes[0], run.system.lags[-1])
        return Cobweb(options.axes[0]) if run.model.is_map else OnALine(options.axes[0])
    if not options.is_solid:
        return Flat(options.axes)
    frame = portrait.frame if portrait else [scale_around([run.shown_curve(x)], 0.03, False).span for x in options.axes]
    return Solid(options.axes, frame, Camera(options.turn, options.tilt))


def _specks(projection: Projection, times: Array, points: Array) -> Curve:
    x, y = projection.seen(points)
    return Curve(x, y, "ink", "specks", times)


def _section(
    projection: Projection, track: Track, names: tuple[str, ...], hidden: Collection[str], colour: str
) -> Curve:
    """The places of a track's events."""
    times = np.empty(0)
    if isinstance(track, Run):
        shown = [index for index, rule in enumerate(track.model.events) if rule.key not in hidden]
        times = track.event_times[np.isin(track.solution.firings.events, shown)]
    x, y = projection.seen(track.shown_points(names, times))
    return Curve(x, y, colour, "specks", times)


def run_chart(shown: Shown, options: PhaseOptions, projection: Projection, is_line: bool) -> Chart:
    """The run, its events and its pins. Without `is_line`, only the events."""
    run, model, names = shown.seen, shown.run.model, options.axes
    pins = [pin for pin in shown.seen_pins if set(names) <= pin.track.curves.keys()]
    ghosts = [replace(projection.curve(pin.track, pin.colour, pin.label), role="ghost") for pin in pins]
    own = replace(projection.curve(run, "blue"), role="faint" if options.cloud else "main")
    points = measured_points(shown, names) if is_line and isinstance(projection, Flat | Solid) else None
    measured = [_specks(projection, *points)] if points else []
    sections = [_section(projection, pin.track, names, shown.hidden_events, pin.colour) for pin in pins if not is_line]
    marks = event_marks(shown, *projection.seen(run.shown_points(names, run.event_times)))
    if not is_line and (pins or options.orbit_starts):  # Among several, the run is told by its colour too.
        sections, marks = [*sections, _section(projection, run, names, shown.hidden_events, "blue")], []
    chart = Chart(
        options.key,
        curves=[*ghosts, own, *measured] if is_line else sections,
        marks=marks,
        time_unit=model.file.time_unit,
        numbered=not (options.shows_portrait or options.cloud or options.is_solid),
        margin=0.12,
    )
    if isinstance(projection, Solid):
        edges, labels = projection.box([axis_name(model, [name]) for name in names])
        return replace(
            chart, curves=[*edges, *chart.curves], points=labels, is_bare=True, x_range=SOLID_RANGE, y_range=SOLID_RANGE
        )
    if isinstance(projection, Delayed):
        now = axis_name(model, names[:1])
        return replace(chart, x=replace(now, name=f"{now.name}(t − {short(projection.lag)})"), y=now)
    return replace(
        chart,
        x=axis_name(model, names[:1]),
        y=axis_name(model, names[1:]),
        grip=_grip(shown.run, *names) if is_line else None,
        field=partial(_rates, run, names) if is_line and options.is_whole_plane else None,
    )


def _along_the_state(chart: Chart, run: Run, span: Range | None) -> tuple[Range, Array, Array]:
    """For a model of one state: the range that is shown until it is zoomed, and values in sight with their rates."""
    quantity, reached = run.model.quantities[run.model.states[0]], run.shown_curve(run.model.states[0])
    usual = np.multiply(slider_ranges(run.bound)[quantity.name], quantity.factor)
    near = reached.clip(*(usual + 10 * np.ptp(usual) * np.array([-1, 1])))
    whole = chart.x_range or scale_around([usual, near], 0.08, False).span
    x = np.linspace(*(span or whole), 400)
    return whole, x, rates_at(run.bound, x[None] / quantity.factor)[0] * quantity.factor


def with_graph_of_map(chart: Chart, run: Run, span: Range | None) -> Chart:
    """The next value against the present one, and the diagonal on which the two are the same."""
    whole, x, changes = _along_the_state(chart, run, span)
    now, following = (replace(chart.x, name=f"{chart.x.name}[{step}]") for step in ("n", "n+1"))
    curves = [
        Curve(x, x, "grey", role="aside", is_given=True),
        Curve(x, x + changes, "orange", named=following, is_given=True),
        *chart.curves,
    ]
    return replace(chart, curves=curves, x=now, y=following, x_range=whole, y_range=whole)


def with_rate_curve(chart: Chart, run: Run, span: Range | None) -> Chart:
    """For a model of one state: its rate against it over that span, with an arrow wherever it moves one way."""
    quantity, reached = run.model.quantities[run.model.states[0]], run.shown_curve(run.model.states[0])
    whole, x, rates = _along_the_state(chart, run, span)
    named = Named(f"{quantity.symbol}′", per(quantity.shown_unit, run.model.file.time_unit))
    arrows = [
        Curve(x[each][:: 1 if rates[each[0]] > 0 else -1], np.zeros(len(each)), "grey", role="aside", has_arrow=True)
        for each in np.split(np.arange(len(x)), 1 + np.flatnonzero(np.diff(np.sign(rates))))[:_MOST_NAMED]
        if abs(rates[each[0]]) > 0
    ]
    grip = Grip(
        Handle((run.bound.compiled.named(quantity.name) * number(quantity.factor), ZERO), (quantity.name,)),
        reached[0],
        0,
    )
    curves = [*arrows, Curve(x, rates, "orange", named=named), *chart.curves]
    return replace(chart, curves=curves, x_range=whole, y_range=None, y=named, zero_line=True, grip=grip)


def _grip(run: Run, x: str, y: str) -> Grip | None:
    states, named = tuple(dict.fromkeys(name for name in (x, y) if name in run.model.states)), run.bound.compiled.named
    across, up = (named(name) * number(run.model.quantities[name].factor) for name in (x, y))
    start = run.shown_points((x, y), np.array([run.t_start]))[:, 0]
    return Grip(Handle((across, up), states), *start.tolist()) if states else None


def _rates(run: Run, names: tuple[str, ...], x: Array, y: Array) -> Array:
    """The rates of the two states, in the order of the axes."""
    order = [names.index(state) for state in run.model.states]
    factors = run.model.factors(names)[:, None]
    rates: Array = rates_at(run.bound, ([x, y] / factors)[order])[order] * factors
    return rates


def eigenvalue_legend(found: list[Equilibrium]) -> list[LegendEntry]:
    """For where there is no room for their table. Equilibria that are alike share an entry."""
    entries = {
        LegendEntry(f"λ = {complex_list(each.eigenvalues)}", "ink", marker=equilibrium_marker(each)): None
        for each in found
        if len(each.eigenvalues) <= _MOST_EIGENVALUES and np.isfinite(each.eigenvalues).all()
    }
    return list(entries) if len(entries) <= _MOST_IN_LEGEND else []


def with_portrait(
    chart: Chart,
    model: Model,
    portrait: Portrait,
    projection: Projection,
    start_at: Callable[[Equilibrium], object],
    remove_orbit: Callable[[str], object],
    hidden_events: Collection[str] | None,
) -> Chart:
    """With `hidden_events`, each further orbit is drawn only at its other events."""
    curves, legend, points = [], [], []
    for name, line, colour in zip(portrait.axes, portrait.nullclines, NULLCLINE_COLOURS, strict=False):
        text = nullcline_label(model.quantities[name])
        curves.append(Curve(line[0], line[1], colour, named=replace(chart.y, name=text), role="guide"))
        legend.append(LegendEntry(text, colour))
    named = Named(tr("separatrix"), chart.y.unit)
    curves += [Curve(x, y, "red", named=named, role="guide", has_arrow=True) for x, y in portrait.separatrices]
    legend += [LegendEntry(named.name, "red")] if portrait.separatrices else []
    for place, (text, (_, orbit)) in enumerate(portrait.orbits.items(), start=1):
        curve = replace(
            projection.curve(orbit, "sky", tr("orbit {number}", number=place)),
            role="ghost",
            has_arrow=True,
            track=None,
            sample=None,
        )
        x, y, colour = curve.x[0], curve.y[0], _ORBIT_COLOURS[portrait.asked.index(text) % len(_ORBIT_COLOURS)]
        if hidden_events is not None:
            curve = _section(projection, orbit, portrait.axes, hidden_events, colour)
        elif model.is_map:
            curve = replace(curve, colour=colour, role="main", has_arrow=False, has_dot=False)
        curves.append(curve)
        points.append(NamedPoint(x, y, "square", curve.colour, on_click=partial(remove_orbit, text)))
    places = projection.seen(portrait.places).T.tolist() if portrait.equilibria else []
    for each, (x, y) in zip(portrait.equilibria, places, strict=True):
        words = in_words(each.stability, each.kind) if each.is_isolated and len(places) <= _MOST_NAMED else ""
        points.append(NamedPoint(x, y, equilibrium_marker(each), "ink", words, partial(start_at, each)))
    chart = replace(chart, curves=[*curves, *chart.curves], legend=legend, points=[*points, *chart.points])
    is_framed = not chart.is_bare and (hidden_events is None or not chart.curves)
    return chart if not is_framed else replace(chart, x_range=portrait.frame[0], y_range=portrait.frame[1])


def with_cloud(chart: Chart, swarm: Swarm, projection: Projection) -> Chart:
    legend = [*chart.legend, *([] if swarm.half_axes is None else [LegendEntry(tr("LTV model"), "ink")])]
    if isinstance(projection, OnALine):
        swarm = swarm.turned(np.diag([1.0, 0.0]), np.zeros(2))
    elif isinstance(projection, Solid):
        swarm = swarm.turned(*projection.matrix_and_shift)
    return replace(chart, swarm=swarm, legend=legend)
