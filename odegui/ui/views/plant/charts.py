"""The charts of a plant: its poles and zeros, its step response, and its Bode plot."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from odegui.arrays import Array, Complexes
from odegui.control.looped import AnyTransfer
from odegui.control.margins import Margins
from odegui.control.placement import MOST_PLACED
from odegui.control.step import SETTLED
from odegui.measures.settling import Response
from odegui.model.model import Model
from odegui.numbers import complex_list, per, round_step, short
from odegui.problem import tr
from odegui.tools.loop.options import LoopOptions
from odegui.tools.plant.feedback import StateFeedback
from odegui.tools.plant.options import PlantOptions
from odegui.tools.plant.step_curves import StepCurves
from odegui.ui.drawing.chart import Chart, Curve, Named, NamedPoint
from odegui.ui.drawing.legend import LegendEntry
from odegui.ui.drawing.step_figures import with_figures

_DOMINANT, _IN_SIGHT = 1.5, 6
"""A pole dominates if it decays at most so many times as fast as the slowest, and is in sight up to the second."""
_CANCELLED, _MOST_NAMED, _MOST_LAG = 0.1, 8, 720
_NONE = np.empty(0, dtype=complex)


def dominant_among(poles: Complexes, zeros: Complexes) -> Complexes:
    """Those that grow or last, or else the slowest to die away. One that a zero all but cancels does not count."""
    is_chosen = poles.real >= 0
    if len(poles) and not is_chosen.any():
        counts = np.abs(poles[:, None] - zeros).min(axis=1, initial=np.inf) > _CANCELLED * np.abs(poles)
        counts |= not counts.any()
        is_chosen = counts & (poles.real >= _DOMINANT * poles.real[counts].max())
    dominant: Complexes = poles[is_chosen]
    return dominant


def plane_round(key: str, roots: Complexes, parts: int = 5) -> Chart:
    """An empty s-plane that holds these. Its edges are rounded to about one part in so many."""
    unit = round_step((np.abs(roots).max(initial=0.0) or 1.0) / parts)
    left, right, up = (
        unit * (math.ceil(it.max(initial=0.0) / unit) + 1) for it in (-roots.real, roots.real, roots.imag)
    )
    frame = Chart(key, x=Named("Re s"), y=Named("Im s"), zero_line=True, shaded=(0, np.inf))
    return replace(frame, x_range=(-left, right), y_range=(-up, up))


def gain_chart(design: StateFeedback, move: Callable[[str, Complexes, int, Array, Array], None]) -> Chart:
    """The poles under a feedback, beside those without it. `move` gets the option that a dragged one sets."""
    earlier, points = design.plant.poles, list[NamedPoint]()
    points += [NamedPoint(each.real, each.imag, "cross", "grey") for each in earlier.tolist()]
    legend = [LegendEntry(tr("without it"), "grey", marker="cross")]
    kinds = (
        ("observe", design.observer_poles, "purple", tr("observer")),
        ("place", design.poles, "blue", tr("closed loop")),
    )
    for option, poles, colour, words in kinds:
        is_free = len(poles) <= MOST_PLACED and (option == "place" or design.options.observer == "poles")
        for index, each in enumerate(poles.tolist()):
            on_drag = partial(move, option, poles, index) if is_free else None
            points.append(NamedPoint(each.real, each.imag, "square", colour, on_drag=on_drag))
        if len(poles):
            legend.append(LegendEntry(words, colour, marker="square"))
    chart = plane_round(
        "plant gain " + design.options.shown_input, np.concatenate([earlier, design.poles, design.observer_poles])
    )
    up = max((chart.y_range or (0, 0))[1], np.ptp(chart.x_range or (0, 0)) / 4)
    return replace(chart, points=points, legend=legend, y_range=(-up, up))


def plane_chart(key: str, poles: Complexes, zeros: Complexes, hidden: Complexes = _NONE) -> Chart:
    """It is framed round the dominant poles. The `hidden` eigenvalues are no poles of the transfer function."""
    growing, calm = hidden[hidden.real > 0], hidden[hidden.real <= 0]
    dominant = np.concatenate([growing, poles[poles.real >= 0]]) if len(growing) else dominant_among(poles, zeros)
    roots = np.concatenate([poles, zeros, hidden])
    sizes = np.abs(roots[roots != 0])
    limit = _IN_SIGHT * max(np.abs(dominant).max(initial=0.0), sizes.min() if len(sizes) else 0.0)
    seen = roots[np.abs(roots) <= limit]

    def point(root: complex, marker: str, colour: str, among: Complexes | None) -> NamedPoint:
        """It is named with how often it occurs `among` its kind."""
        if among is None or root.imag < 0 or len(seen) > _MOST_NAMED:
            return NamedPoint(root.real, root.imag, marker, colour, "")
        words, count = complex_list([root]), np.count_nonzero(among == root)
        return NamedPoint(root.real, root.imag, marker, colour, f"{words} ({count}×)" if count > 1 else words)

    points = [point(each, "ring", "green", zeros) for each in zeros.tolist()]  # A ring would hide a cross beneath it.
    points += [point(each, "cross", "grey", None) for each in calm.tolist()]
    points += [point(each, "cross", "red", dominant) for each in dominant.tolist()]
    points += [point(each, "cross", "blue", poles) for each in poles.tolist() if each not in dominant]
    legend = [LegendEntry(tr("dominant pole"), "red", marker="cross")] if len(dominant) else []
    if not np.isin(poles, dominant).all():
        legend.append(LegendEntry(tr("pole"), "blue", marker="cross"))
    if len(zeros):
        legend.append(LegendEntry(tr("zero"), "green", marker="ring"))
    if len(calm):
        legend.append(LegendEntry(tr("hidden"), "grey", marker="cross"))
    legend += [LegendEntry(tr("shaded: unstable"))]
    if len(seen) < len(roots):
        legend.append(LegendEntry(tr("{count} further out", count=len(roots) - len(seen))))
    return replace(
        plane_round(key, seen), points=list({(it.x, it.y, it.marker): it for it in points}.values()), legend=legend
    )


def step_chart(model: Model, options: PlantOptions | LoopOptions, step: StepCurves) -> Chart:
    output, given, unit = (
        model.quantities[options.shown_output],
        model.quantities[options.shown_input],
        model.file.time_unit,
    )
    nonlinear, gain = step.nonlinear * output.factor, step.gain
    linear = nonlinear if step.linear is None else step.linear * output.factor
    with np.errstate(all="ignore"):
        is_wild = np.nanmax(np.abs(nonlinear), initial=0.0) > 3 * np.abs(linear).max() > 0
    size = f"Δ{given.symbol} = {short(step.size * given.factor, 3)} {given.shown_unit}".strip()
    chart = Chart(
        f"{options.view_name} step {options.shown_input},{options.shown_output}",
        curves=[
            Curve(
                step.times,
                nonlinear,
                "blue",
                named=Named(tr("Nonlinear"), output.shown_unit),
                role="aside" if is_wild else "main",
            ),
            Curve(step.times, linear, "red", "dash", named=Named(tr("Linear"), output.shown_unit)),
        ],
        legend=[
            LegendEntry(tr("Nonlinear"), "blue"),
            LegendEntry(tr("Linear"), "red", "dash"),
            LegendEntry(size),
        ],
        x=Named(tr("Time since the step"), unit),
        y=Named(f"Δ{output.symbol}", output.shown_unit),
        x_range=(0, step.times[-1]),
        zero_line=True,
    )
    if step.linear is None:
        return replace(chart, curves=chart.curves[:1], legend=[chart.legend[0], chart.legend[2]])
    if np.isnan(nonlinear).all():
        chart = replace(chart, curves=chart.curves[1:], legend=chart.legend[1:])
    if step.figures is None or not gain:
        remarks = [LegendEntry(tr("It never settles."))] if step.figures is None else []
        return replace(chart, legend=[*chart.legend, *remarks])
    response = Response(0.0, 0.0, gain * step.size * output.factor, linear[-1], step.figures)
    chart = with_figures(chart, response, step.times[-1], unit, "red")
    if np.nanmax(np.abs(nonlinear - linear), initial=0.0) <= SETTLED * np.abs(linear).max():
        return chart
    return replace(chart, points=[replace(it, words=tr("linear: {figure}", figure=it.words)) for it in chart.points])


def bode_charts(
    model: Model, options: PlantOptions | LoopOptions, cut: str | None, transfer: AnyTransfer, margins: Margins | None
) -> tuple[Chart, Chart]:
    """The gain in decibels, and the phase. A closed loop has no `margins`."""
    w, key = transfer.frequencies(), f"{cut},cut" if cut else f"{options.shown_input},{options.shown_output}"
    decibels, phase = 20 / math.log(10) * transfer.log_magnitude(w), transfer.phase(w)
    frequency = Named("ω", per("rad", model.file.time_unit) if model.file.time_unit else "")
    empty = Chart(x=frequency, x_range=(w[0], w[-1]), log_x=True)
    gains = replace(
        empty, key=f"{options.view_name} bode gain {key}", y=Named(tr("Gain"), "dB"), zero_line=True, names_x=False
    )
    phases = replace(empty, key=f"{options.view_name} bode phase {key}", y=Named(tr("Phase angle"), "°"))
    gains = replace(gains, curves=[Curve(w, decibels, "blue", named=gains.y)])
    phases = replace(phases, curves=[Curve(w, phase, "blue", named=phases.y)])
    if phase[-1] < phase[0] - _MOST_LAG:  # A delay turns the phase without end.
        phases = replace(phases, y_range=(min(phase[0], 0) - _MOST_LAG / 2, phase.max() + 20))
    if margins is None:
        return gains, phases
    return _with_gain_margin(gains, margins, w), _with_phase_margin(phases, margins, transfer)


def _with_gain_margin(chart: Chart, margins: Margins, w: Array) -> Chart:
    """A margin is a bar from the curve to its limit."""
    legend = [] if margins.stable else [LegendEntry(tr("The closed loop is not stable."), "red", marker="cross")]
    if margins.gain is None or margins.gain_at is None:
        return replace(chart, legend=[*legend, LegendEntry(tr("no gain margin to read"))])
    height = -20 * math.log10(margins.gain)
    sizes = {"factor": short(margins.gain, 3), "decibels": short(-height, 3)}
    words = tr("gain margin ×{factor} ({decibels} dB)", **sizes)
    words = words if margins.stable else tr("its stability changes at a gain of ×{factor} ({decibels} dB)", **sizes)
    chart = _with_bar(chart, min(max(margins.gain_at, w[0]), w[-1]), height, 0.0)
    return replace(chart, legend=[*legend, LegendEntry(words, "orange")])


def _with_phase_margin(chart: Chart, margins: Margins, transfer: AnyTransfer) -> Chart:
    if margins.phase is None or margins.phase_at is None:
        return replace(chart, legend=[LegendEntry(tr("no phase margin to read"))])
    height = transfer.phase(np.array([margins.phase_at])).item()
    words = tr("phase margin {angle}° at ω = {w}", angle=short(margins.phase, 3), w=short(margins.phase_at, 3))
    limit = round(height - margins.phase)
    chart = _with_bar(chart, margins.phase_at, height, limit)
    return replace(chart, level=(limit, ""), legend=[LegendEntry(words, "orange")])


def _with_bar(chart: Chart, at: float, height: float, limit: float) -> Chart:
    bar = Curve(np.array([at, at]), np.array([height, limit]), "orange", role="guide")
    return replace(chart, curves=[*chart.curves, bar], points=[NamedPoint(at, height, "square", "orange")])
