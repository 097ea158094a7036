"""A graph in its other mode: amplitudes against frequency, with the peaks named."""

from collections.abc import Sequence

from odegui.measures.spectrum import MOST_PEAKS
from odegui.model.model import Model
from odegui.numbers import frequency_unit, short
from odegui.problem import tr
from odegui.tools.graphs.spectra import Spectra
from odegui.ui.drawing.chart import Chart, Curve, Named, NamedPoint
from odegui.ui.drawing.legend import LegendEntry
from odegui.ui.drawing.run_charts import axis_name
from odegui.viewing.overlay import DASHES

_FURTHER = 8
"""The curves go on to so many times the highest frequency that is shown at first, for zooming out."""


def spectrum_chart(model: Model, names: Sequence[str], spectra: Spectra) -> Chart:
    lacking = [
        LegendEntry(tr("{name} is too fast for so long a time. Zoom in first.", name=model.quantities[name].symbol))
        for name in names
        if name in spectra.too_fast
    ]
    if not (names := [name for name in names if name in spectra.by_name]):
        return Chart(legend=lacking)
    highest = 1.1 * max(spectra.by_name[name].highest for name in names)
    curves, legend, points = [], [], []
    for index, name in enumerate(names):
        quantity, spectrum, dash = model.quantities[name], spectra.by_name[name], DASHES[index % len(DASHES)]
        shown, named = spectrum.frequencies <= _FURTHER * highest, Named(quantity.symbol, quantity.shown_unit)
        frequencies, amplitudes = spectrum.frequencies[shown], spectrum.amplitudes[shown]
        curves.append(Curve(frequencies, amplitudes, quantity.colour, dash, named=named))
        legend.append(LegendEntry(quantity.caption, quantity.colour, dash))
        points += [NamedPoint(x, y, "", quantity.colour, short(x, 3)) for x, y in spectrum.peaks]
    points = sorted(points, key=lambda each: -each.y)
    points = [it for n, it in enumerate(points) if all(abs(it.x - other.x) > highest / 100 for other in points[:n])]
    first, last = spectra.span
    return Chart(
        f"graphs spectrum {','.join(names)}",
        curves=curves,
        points=points[:MOST_PEAKS],
        legend=[*legend, LegendEntry(tr("from t = {first:.4g} to {last:.4g}", first=first, last=last)), *lacking],
        x=Named(tr("Frequency"), frequency_unit(model.file.time_unit)),
        y=Named(tr("Amplitude"), axis_name(model, names).unit),
        x_range=(0.0, highest),
        y_includes=(1.2 * max(float(curve.y.max()) for curve in curves),),
    )
