"""The figures of a step response, marked on its chart."""

from dataclasses import replace

import numpy as np

from odegui.control.step import SETTLED
from odegui.measures.settling import Response
from odegui.numbers import short
from odegui.problem import tr
from odegui.ui.drawing.chart import Chart, Curve, NamedPoint

_HEADROOM = 0.45
"""As a share of the step. The words on the overshoot then stand above their peak, also in large type."""


def with_remark(chart: Chart, sentence: str) -> Chart:
    """In place of figures, at the end of the first curve. As a point, it is held back while a class predicts."""
    curve = next(each for each in chart.curves if each.role == "main")
    end = curve.x[0] + 0.999 * (curve.x[-1] - curve.x[0])
    return replace(chart, points=[NamedPoint(end, curve.point(end)[1], "diamond", curve.colour, sentence)])


def with_figures(chart: Chart, response: Response, t_last: float, time_unit: str, colour: str) -> Chart:
    """The band that counts as settled, and a named point for each figure that the response has."""
    figures, t, change = response.figures, response.t_start, response.goal - response.start

    def timed(seconds: float) -> str:
        return f"{short(seconds, 3)} {time_unit}".strip()

    points = []
    if figures.overshoot and figures.peak_time is not None and figures.overshoot >= 0.05:
        words = tr("overshoot {percent} %", percent=short(figures.overshoot, 3))
        peak = response.goal + change * figures.overshoot / 100
        points.append(NamedPoint(t + figures.peak_time, peak, "up", colour, words))
    if figures.rise_time is not None and figures.rise_ends is not None:
        words = tr("rises in {time}", time=timed(figures.rise_time))
        points.append(NamedPoint(t + figures.rise_ends, response.start + 0.9 * change, "square", colour, words))
    if figures.settling_time is not None:
        words = tr("settles in {time}", time=timed(figures.settling_time))
        points.append(NamedPoint(t + figures.settling_time, response.goal, "diamond", colour, words))
    elif not response.has_settled or abs(response.last - response.goal) <= SETTLED * abs(change):
        points.append(NamedPoint(t + 0.999 * (t_last - t), response.last, "diamond", colour, tr("has not settled")))
    else:
        words = tr("still {size} off", size=f"{short(abs(response.last - response.goal), 3)} {chart.y.unit}".strip())
        points.append(NamedPoint(t + 0.999 * (t_last - t), response.last, "diamond", colour, words))
    edges = [response.goal + side * SETTLED * change for side in (-1, 1)]
    band = [Curve(np.array([t, t_last]), np.full(2, edge), "grey", "dot", role="aside") for edge in edges]
    highest = response.goal + change * (_HEADROOM + (figures.overshoot or 0) / 100)
    return replace(chart, curves=[*band, *chart.curves], points=points, y_includes=(*chart.y_includes, highest))
