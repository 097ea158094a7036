"""The chart of the methods' regions of stability."""

from collections.abc import Sequence

import numpy as np

from odegui.numbers import short
from odegui.problem import tr
from odegui.setup.methods import method_name
from odegui.solve.options import FIXED_STEP_METHODS, IMPLICIT_METHODS
from odegui.tools.accuracy.assessment import method_colour
from odegui.tools.accuracy.stability import OF_SWINGS, StepsInThePlane, edge_of
from odegui.ui.drawing.chart import Chart, Curve, Named
from odegui.ui.drawing.legend import LegendEntry
from odegui.viewing.overlay import Dash

_LEAST_REACH, _MOST_REACH = 1.5, 30


def _where_stable(method: str) -> str:
    name = method_name(method)
    if method in OF_SWINGS:
        return tr("{method}: holds a swing on its line", method=name)
    if not len(edge_of(method)):
        return tr("{method}: its region changes with its order", method=name)
    if method in IMPLICIT_METHODS:
        return tr("{method}: stable outside", method=name)
    return tr("{method}: stable inside", method=name)


def regions_chart(found: Sequence[StepsInThePlane]) -> Chart:
    curves, legend, reach = [], [], _LEAST_REACH
    for each in found:
        edge, points, colour = edge_of(each.method), each.points.ravel(), method_colour(each.method)
        times = each.times.repeat(each.points.shape[1])
        dash: Dash = "solid" if each.method in FIXED_STEP_METHODS else "dash"
        curves.append(Curve(edge.real, edge.imag, colour, dash, role="aside", is_given=True, weight=1.5))
        curves.append(Curve(points.real, points.imag, colour, "points", times, weight=1.6))
        legend.append(LegendEntry(_where_stable(each.method), colour, dash))
        reach = max(reach, np.nanmax(np.abs(np.append(edge, points)), initial=0))
    reach = 1.1 * min(reach, _MOST_REACH)
    legend.append(LegendEntry(tr("dots: hλ of the run")))
    x, y, span = Named("Re hλ"), Named("Im hλ"), (-reach, reach)
    return Chart("accuracy stability", curves, legend=legend, x=x, y=y, x_range=span, y_range=span, zero_line=True)


def on_the_regions(found: Sequence[StepsInThePlane]) -> list[str]:
    outside = ((each.method, each.first_outside) for each in found)
    return [
        tr(
            "{method} is unstable at t = {t}: it makes a motion grow that should not.",
            method=method_name(method),
            t=short(t, 3),
        )
        for method, t in outside
        if t is not None
    ]
