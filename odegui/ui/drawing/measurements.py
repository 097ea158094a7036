"""Measured points in graphs, and their residuals."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from odegui.arrays import Array
from odegui.numbers import short
from odegui.problem import tr
from odegui.ui.drawing.chart import Chart, Curve, Named, time_chart, time_curve
from odegui.ui.drawing.legend import LegendEntry
from odegui.viewing.shown import Shown


def _colour(shown: Shown, name: str, names: Sequence[str]) -> str:
    """Ink stands out from the curve. Points of several quantities need their own colours."""
    return "ink" if len(names) == 1 else shown.run.model.quantities[name].colour


def with_measured(chart: Chart, shown: Shown, names: Sequence[str]) -> Chart:
    """For a chart of these quantities against time."""
    known, curves = shown.data.series if shown.data else {}, []
    measured = [name for name in names if name in known]
    for name in measured:
        quantity, series = shown.run.model.quantities[name], known[name]
        named = Named(f"{quantity.symbol} [{shown.data_title}]", quantity.shown_unit)
        colour = _colour(shown, name, measured)
        curves.append(time_curve(series.t, series.values * quantity.factor, colour, "specks", named))
    legend = [LegendEntry(shown.data_title, "ink", "points")] if curves else []
    return replace(chart, curves=[*chart.curves, *curves], legend=[*chart.legend, *legend])


def measured_points(shown: Shown, names: Sequence[str]) -> tuple[Array, Array] | None:
    """Times, and the points as they are shown, indexed by name. None unless the table gives every one of them."""
    series = [each for name in names if shown.data and (each := shown.data.series_of(name))]
    if len(series) < len(names):
        return None
    t = series[0].t
    values = [np.interp(t, each.t, each.values, left=np.nan, right=np.nan) for each in series]
    return t, values * shown.run.model.factors(names)[:, None]


def misses_in_words(shown: Shown) -> list[str]:
    """The root mean square of each quantity's residuals."""
    data, quantities = shown.data, shown.run.model.quantities
    sizes = {name: short(data.rms(name) * quantities[name].factor, 3) for name in data.series} if data else {}
    stated = [(quantities[name].symbol, f"{size} {quantities[name].shown_unit}") for name, size in sizes.items()]
    return [tr("{name} is off by {size} (rms)", name=symbol, size=size.strip()) for symbol, size in stated]


def residual_chart(shown: Shown) -> Chart:
    data, model = shown.data, shown.run.model
    if data is None or not data.series:
        return Chart()
    curves: list[Curve] = []
    for name, series in data.series.items():
        quantity = model.quantities[name]
        named, misses = Named(f"Δ{quantity.symbol}", quantity.shown_unit), data.residuals[name] * quantity.factor
        curves.append(time_curve(series.t, misses, _colour(shown, name, list(data.series)), "specks", named))
    names, texts = [each.named for each in curves if each.named], misses_in_words(shown)
    return replace(
        time_chart("graphs (residuals)", model, shown.span),
        curves=curves,
        legend=[LegendEntry(text, it.colour, "points") for text, it in zip(texts, curves, strict=True)],
        y=names[0] if len(names) == 1 else Named(tr("Residuals")),
        zero_line=True,
    )
