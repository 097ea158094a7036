"""Parts of charts that several views take from a run."""

from collections.abc import Sequence
from dataclasses import replace

from odegui.arrays import Array
from odegui.model.model import Model
from odegui.problem import tr
from odegui.ui.drawing.chart import Chart, Curve, EventPoints, Named, time_chart, track_curve
from odegui.ui.drawing.legend import LegendEntry
from odegui.ui.drawing.measurements import with_measured
from odegui.ui.drawing.readings import Readout
from odegui.viewing.markers import event_style
from odegui.viewing.overlay import DASHES, Dash
from odegui.viewing.shown import Shown
from odegui.viewing.view_state import graph_key, least_range

_LONGEST_AXIS_NAME = 12


def axis_name(model: Model, names: Sequence[str]) -> Named:
    """Many symbols are left to the legend."""
    quantities = [model.quantities[name] for name in names]
    units = ", ".join(dict.fromkeys(quantity.shown_unit for quantity in quantities if quantity.shown_unit))
    symbols = ", ".join(quantity.symbol for quantity in quantities)
    is_too_long = len(names) > 1 and bool(units) and len(symbols + units) > _LONGEST_AXIS_NAME
    return Named("" if is_too_long else symbols, units)


def event_marks(shown: Shown, x: Array, y: Array) -> list[EventPoints]:
    """`x` and `y` have an entry for each of the run's events."""
    marks = []
    for group in shown.seen_events:
        own, (marker, colour) = group.numbers, event_style(group.event, group.is_missed)
        marks.append(EventPoints(shown.run.event_times[own], x[own], y[own], own, marker, colour, group.is_beat))
    return marks


def ghost_curves(shown: Shown, x: str, y: str, dash: Dash = "solid") -> list[Curve]:
    """Those of the pinned runs whose version of the model has both quantities."""
    pins = [pin for pin in shown.seen_pins if {x, y} - {"t"} <= pin.track.curves.keys()]
    return [replace(track_curve(pin.track, x, y, pin.colour, dash, pin.label), role="ghost") for pin in pins]


def graph_chart(shown: Shown, names: Sequence[str]) -> Chart:
    """These quantities against time."""
    run, ghosts, curves, carried = shown.seen, [], [], []
    labels = [run.model.quantities[name].label for name in names]
    share_a_unit = len(names) > 1 and len({run.model.quantities[name].shown_unit for name in names}) == 1
    are_told_by_label = len(names) > 1 and all(labels) and len(set(labels)) == len(names)
    for index, name in enumerate(names):
        quantity, dash = run.model.quantities[name], DASHES[index % len(DASHES)]
        ghosts += [replace(ghost, has_dot=index == 0) for ghost in ghost_curves(shown, "t", name, dash)]
        curves.append(track_curve(run, "t", name, quantity.colour, dash))
        text = quantity.label if are_told_by_label else f"{quantity.symbol} ="
        carried.append(LegendEntry(text, quantity.colour, dash, reading=Readout(run, name, is_brief=share_a_unit)))
    chart = replace(
        time_chart(graph_key(names), run.model, shown.span),
        curves=[*ghosts, *curves],
        marks=event_marks(shown, *run.shown_points(("t", names[0]), run.event_times)) if names else [],
        legend=[] if names else [LegendEntry(tr("Choose a quantity to show."))],
        carried=carried,
        y=axis_name(run.model, names),
        y_includes=least_range(run.model, names),
        numbered=True,
    )
    return with_measured(chart, shown, names)
