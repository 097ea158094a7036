"""The map: a measure over two values, as a picture."""

import numpy as np

from odegui.lab.analyses.value_map import MAP, ValueMap
from odegui.lab.shown import Shown
from odegui.lab.sweep_options import Axis
from odegui.lab.varying import present_value, varied_quantity
from odegui.model.format.schema import Range
from odegui.model.model import Model
from odegui.numbers import short, with_unit
from odegui.problem import tr
from odegui.solve.system import Array
from odegui.ui.drawing.axes import scale_around
from odegui.ui.drawing.chart import Chart, NamedPoint
from odegui.ui.drawing.legend import LegendEntry
from odegui.ui.drawing.lens import Scale
from odegui.ui.drawing.raster import NO_VALUE, Raster
from odegui.ui.views.sweep.measure_chooser import MeasureChooser
from odegui.ui.views.sweep.page import SweepPage, varied_axis
from odegui.ui.views.view import View
from odegui.ui.widgets.controls import down

_OUTLIERS = 0.5
"""So many percent of the values may lie past each end of the colour scale."""


def _span(model: Model, axis: Axis) -> Range:
    first, last = sorted(end * varied_quantity(model, axis.vary).factor for end in (axis.first, axis.last))
    return first, last


def _edges(model: Model, axis: Axis, size: int) -> Array:
    return (np.geomspace if axis.is_logarithmic else np.linspace)(*_span(model, axis), size + 1)


def _raster(model: Model, found: ValueMap) -> Raster:
    question = found.question
    values, is_log = found.results * question.measure.factor(model), question.measure.traits.is_error
    known = values[(np.abs(values) < 1e150) & ((values > 0) | (not is_log))]
    ends = np.percentile(known, [_OUTLIERS, 100 - _OUTLIERS]) if len(known) else known
    is_spread = len(ends) and np.ptp(ends) > 1e-7 * np.abs(ends).max()
    scale = Scale.of((ends[0], ends[1]), is_log) if is_spread else scale_around([known], 0, is_log)
    name = with_unit(question.measure.label(model), question.measure.unit(model))
    x_edges, y_edges = (_edges(model, axis, question.size) for axis in (question.across, question.up))
    return Raster(x_edges, y_edges, values, scale, name)


def _key(raster: Raster) -> list[LegendEntry]:
    entries, scale = [LegendEntry(f"{raster.name}:")], raster.scale
    digits = 2 + max(0, round(np.log10(max(abs(scale.low), abs(scale.high)) / (scale.high - scale.low)) + 0.4))
    if np.isfinite(raster.values).any():
        entries += [LegendEntry(short(scale.low, digits)), LegendEntry(short(scale.high, digits), 1.0, marker="ramp")]
    return [*entries, LegendEntry(tr("none"), NO_VALUE, marker="square")] if np.isnan(raster.values).any() else entries


class MapPage(SweepPage):
    field_keys = ("map vary", "map first", "map last", "sweep map_size", "sweep skip")

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.measure = MeasureChooser(self.document, "map", lambda: self.choices.map)
        self.figure = view.figure(name=tr("Map"))
        self.setLayout(down(self.measure, self.figure, gap=0.3, grow=self.figure))
        view.details.append(self.measure)

    def refresh(self, shown: Shown) -> None:
        setup, model, found = self.document.setup, shown.run.model, self.view.answer(MAP)
        self.measure.refresh()
        across, up = setup.sweep.across, setup.sweep.up
        is_current = found and (found.question.across.vary, found.question.up.vary) == (across.vary, up.vary)
        raster = _raster(model, found) if found and is_current else None
        x, y = (
            present_value(setup, shown.run, it.vary) * varied_quantity(model, it.vary).factor for it in (across, up)
        )
        chart = Chart(
            self.choices.map_key,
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
