"""The numbers that a graph shows, as a table."""

from dataclasses import replace
from itertools import zip_longest

import numpy as np

from odegui.arrays import Array
from odegui.files.table.writing import Rows
from odegui.ui.drawing.chart import Chart, Curve, Named, time_curve
from odegui.ui.drawing.chart_picture import ChartPicture
from odegui.ui.drawing.raster import Raster
from odegui.viewing.shown import Moment

_ROWS = 1000


def numbers_of(picture: ChartPicture, moment: Moment) -> Rows:
    """A column for each curve. Its times or x come first, unless they are those of the curve before it."""
    chart = picture.chart
    if raster := moment.outcome(chart.raster, None):
        return _cells_of(raster, chart)
    curves = [*chart.measurable, *(each for each in chart.curves if each.role == "guide" and each.named)]
    curves += [time_curve(each.t, each.y, "", named=replace(chart.y, name=each.label)) for each in chart.fan]
    if not curves:  # It shows only events.
        curves = [Curve(each.x, each.y, "", times=each.times, named=chart.y) for each in chart.marks]
    columns: list[tuple[Named, Array]] = []
    last: Array | None = None
    for whole in curves:
        curve = _in_sight(whole, picture) if chart.against_time else whole
        count = moment.outcome(len(curve.x), 0) if curve.times is None else moment.count(curve.times)
        if last is None or not np.array_equal(last, curve.x):
            if curve.along is not curve.x:
                columns.append((Named("t", chart.time_unit), curve.along[:count]))
            columns.append((chart.x, curve.x[:count]))
        columns.append((curve.named or chart.y, curve.y[:count]))
        last = curve.x
    rows = zip_longest(*(values.tolist() for _, values in columns), fillvalue="")
    return [[str(named) for named, _ in columns], *rows]


def _cells_of(raster: Raster, chart: Chart) -> Rows:
    """A row for the middle of each cell."""
    xs, ys = (
        np.sqrt(edges[:-1] * edges[1:]) if is_log else (edges[:-1] + edges[1:]) / 2
        for edges, is_log in ((raster.x_edges, chart.log_x), (raster.y_edges, chart.log_y))
    )
    columns = [each.ravel() for each in (*np.meshgrid(xs, ys), raster.values)]
    return [[str(chart.x), str(chart.y), raster.name], *np.column_stack(columns).tolist()]


def _in_sight(curve: Curve, picture: ChartPicture) -> Curve:
    """Curves that can be sampled share evenly spaced times, as a spreadsheet wants them."""
    span, first = picture.scales[0].span, picture.chart.curves[-1]
    if curve.sample is None:
        return curve.between(*span)
    rows = _ROWS * (1 + len(first.between(*span).x) // _ROWS)
    times = np.linspace(*span, rows + 1)
    y = np.where((times >= curve.x[0]) & (times <= curve.x[-1]), curve.sample(times)[1], np.nan)
    return replace(curve, x=times, times=times, y=y)
