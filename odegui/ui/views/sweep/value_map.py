"""The map: a measure over two values, as a picture."""

import numpy as np

from odegui.arrays import Array
from odegui.model.format.schema import Range
from odegui.model.model import Model
from odegui.numbers import with_unit
from odegui.problem import tr
from odegui.tools.sweep.axis import SweptAxis
from odegui.tools.sweep.options import SweepOptions
from odegui.tools.sweep.value_map import MAP, ValueMap
from odegui.tools.varying import present_value, varied_quantity
from odegui.ui.drawing.chart import Chart, NamedPoint
from odegui.ui.drawing.legend import LegendEntry
from odegui.ui.drawing.raster import NO_VALUE, Raster
from odegui.ui.plot.lens import Scale
from odegui.ui.plot.ticks import scale_around
from odegui.ui.views.sweep.measure_chooser import MeasureChooser
from odegui.ui.views.sweep.page import SweepPage, varied_axis
from odegui.ui.views.view import View
from odegui.ui.widgets.controls import down
from odegui.viewing.shown import Shown

_OUTLIERS = 0.5
"""So many percent of the values may lie past each end of the colour scale."""


def _span(model: Model, axis: SweptAxis) -> Range:
    first, last = sorted(end * varied_quantity(model, axis.vary).factor for end in (axis.first, axis.last))
    return first, last


def _edges(model: Model, axis: SweptAxis, size: int) -> Array:
    return (np.geomspace if axis.is_logarithmic else np.linspace)(*_span(model, axis), size + 1)


def _raster(model: Model, found: ValueMap) -> Raster:
    question, measure = found.question, found.question.probing.measure
    values, is_log = found.results * measure.factor(model), measure.traits.is_error
    known = values[(np.abs(values) < 1e150) & ((values > 0) | (not is_log))]
    ends = np.percentile(known, [_OUTLIERS, 100 - _OUTLIERS]) if len(known) else known
    is_spread = len(ends) and np.ptp(ends) > 1e-7 * np.abs(ends).max()
    scale = Scale.of((ends[0], ends[1]), is_log) if is_spread else scale_around([known], 0, is_log)
    name = with_unit(measure.label(model), measure.unit(model))
    x_edges, y_edges = (_edges(model, axis, question.size) for axis in (question.across, question.up))
    return Raster(x_edges, y_edges, values, scale, name)


def _key(raster: Raster) -> list[LegendEntry]:
    entries = [LegendEntry(raster.name)]
    return [*entries, LegendEntry(tr("none"), NO_VALUE, marker="square")] if np.isnan(raster.values).any() else entries


class MapPage(SweepPage):
    def __init__(self, view: View[SweepOptions]) -> None:
        super().__init__(view)
        self.measure = MeasureChooser(self.document, "map", lambda: self.view.options.map_measure)
        self.figure = view.figure(name=tr("Map"))
        self.setLayout(down(self.measure, self.figure, gap=0.3, grow=self.figure))
        view.details.append(self.measure)

    def refresh(self, shown: Shown) -> None:
        setup, model, found = self.document.setup, shown.run.model, self.view.answer(MAP)
        self.measure.refresh()
        across, up = self.view.options.across, self.view.options.up
        is_current = found and (found.question.across.vary, found.question.up.vary) == (across.vary, up.vary)
        raster = _raster(model, found) if found and is_current else None
        x, y = (
            present_value(setup, shown.run, it.vary) * varied_quantity(model, it.vary).factor for it in (across, up)
        )
        chart = Chart(
            self.view.options.map_key,
            raster=raster,
            legend=_key(raster) if raster else (),
            points=[NamedPoint(x, y, "ring", "green")],
            x=varied_axis(model, across.vary),
            y=varied_axis(model, up.vary),
            x_range=_span(model, across),
            y_range=_span(model, up),
            log_x=across.is_logarithmic,
            log_y=up.is_logarithmic,
            on_click=lambda x, y: self.play_at({across.vary: x, up.vary: y}),
        )
        self.figure.show_chart(chart)

    def state(self) -> tuple[float, list[str], list[str]]:
        if (found := self.view.answer(MAP)) is None:
            return 0.0, [], []
        plain = [tr("{done} of {count} runs.", done=found.done, count=found.count), tr("Click to play one.")]
        failed = [tr("No result for {count}:", count=found.failure_count), found.failure] if found.failure else []
        return found.done / found.count, plain, failed
