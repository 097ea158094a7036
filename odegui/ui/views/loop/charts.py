"""The root locus, in the s-plane or the z-plane, and Nyquist's plot."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from odegui.arrays import Array, Complexes
from odegui.control.locus import Locus
from odegui.control.looped import AnyTransfer
from odegui.control.margins import Margins
from odegui.control.transfer import Transfer
from odegui.problem import tr
from odegui.tools.loop.analysis import LoopFigures
from odegui.tools.loop.rails import Rail
from odegui.ui.drawing.chart import Chart, Curve, Named, NamedPoint
from odegui.ui.drawing.legend import LegendEntry
from odegui.ui.views.plant.charts import dominant_among, plane_round

Move = Callable[[Locus, Array, Array], None]
_IN_SIGHT = 7
"""A root is framed up to so many times as far out as the dominant poles."""
_ARRIVED = 0.02
"""A branch has come to its end if it moves by less than this share in its last step."""
_TURN = np.exp(1j * np.linspace(0, 2 * np.pi, 121))
_FARTHEST = 1e3


def _line(points: Complexes, colour: str, **looks: object) -> Curve:
    return replace(Curve(points.real, points.imag, colour, role="aside"), **looks)  # type: ignore[arg-type]


def _with_locus(chart: Chart, figures: LoopFigures, gain: str, is_stable: Array, move: Move) -> Chart:
    """`is_stable` is above zero for each pole that is."""
    locus, points, curves = figures.locus, list(chart.points), list(chart.curves)
    if locus:
        joined = np.vstack([locus.roots, np.full(locus.roots.shape[1], np.nan)]).T.ravel()
        curves.append(_line(joined, "sky", weight=1.4))
    for pole, margin in zip(figures.poles.tolist(), is_stable.tolist(), strict=True):
        on_drag = partial(move, locus) if locus else None
        points.append(NamedPoint(pole.real, pole.imag, "square", "blue" if margin > 0 else "red", on_drag=on_drag))
    words = tr("closed loop: drag to set {gain}", gain=gain) if locus else tr("closed loop")
    return replace(
        chart, curves=curves, points=points, legend=[LegendEntry(words, "blue", marker="square"), *chart.legend]
    )


def _ends(figures: LoopFigures) -> tuple[Complexes, Complexes]:
    """The poles and zeros of the open loop. A gain such as that of one term of a PID law has ends of its own."""
    transfer, locus, nothing = figures.transfer, figures.locus, figures.poles[:0]
    poles, zeros = (transfer.poles, transfer.zeros) if transfer else (nothing, nothing)
    if locus is None or not len(starts := locus.roots[locus.values == 0].ravel()) or not isinstance(transfer, Transfer):
        return poles, zeros
    gaps = np.abs(poles[:, None] - starts[np.isfinite(starts)]).min(axis=1, initial=np.inf)
    if (gaps <= _ARRIVED * np.abs(poles) + 1e-6 * np.abs(poles).max(initial=0)).all():
        return poles, zeros
    last, before = locus.roots[[-1, -2] if locus.values[-1] > 0 else [0, 1]]
    has_arrived = np.abs(last - before) < _ARRIVED * np.maximum(np.abs(last), np.abs(figures.poles).min(initial=np.inf))
    return starts[np.isfinite(starts)], last[has_arrived]


def locus_chart(figures: LoopFigures, gain: str, rails: Sequence[Rail], move: Move) -> Chart:
    poles, zeros = _ends(figures)
    own = np.concatenate([poles, zeros])
    sizes = np.abs(np.concatenate([own, figures.poles]))
    reach = max(
        np.abs(dominant_among(figures.poles, zeros)).max(initial=0), np.sort(sizes[sizes > 0])[:2].max(initial=0)
    )
    seen = np.concatenate(
        [own[np.abs(own) <= _IN_SIGHT * reach], figures.poles[np.abs(figures.poles) <= _IN_SIGHT * reach]]
    )
    chart = plane_round(f"loop locus {figures.options.shown_gain}", seen, parts=12)
    up = max((chart.y_range or (0, 0))[1], np.ptp(chart.x_range or (0, 0)) / 4)

    def point(root: complex, is_zero: bool) -> NamedPoint:
        rail = next((it for it in rails if it.is_zero == is_zero and np.isclose(it.root, root, 1e-4, 0)), None)
        marker, colour = ("ring", "green") if is_zero else ("cross", "ink")
        return NamedPoint(root.real, root.imag, marker, colour, on_drag=partial(move, rail.locus) if rail else None)

    points = [*(point(each, True) for each in zeros.tolist()), *(point(each, False) for each in poles.tolist())]
    legend = [LegendEntry(tr("pole"), "ink", marker="cross")] if len(poles) else []
    if len(zeros):
        legend.append(LegendEntry(tr("zero"), "green", marker="ring"))
    beyond = np.count_nonzero(np.abs(figures.poles) > _IN_SIGHT * reach)
    if beyond:
        legend.append(LegendEntry(tr("{count} further out", count=beyond)))
    return _with_locus(
        replace(chart, points=points, legend=legend, y_range=(-up, up)), figures, gain, -figures.poles.real, move
    )


def z_plane_chart(figures: LoopFigures, gain: str, move: Move) -> Chart:
    reach = min(max(1.2, 1.2 * np.abs(figures.poles).max(initial=0)), 4)
    axes = [np.array([-reach, reach], dtype=complex), np.array([-1.15j, 1.15j])]
    curves = [_line(each, "grey", is_given=True) for each in (_TURN, *axes)]
    legend = [LegendEntry(tr("z-plane: stable inside the circle"))]
    chart = Chart("loop z-plane", curves, legend=legend, x_range=(-reach, reach), y_range=(-reach, reach), is_bare=True)
    chart = replace(chart, points=[NamedPoint(1.1, -0.12, "", "muted", "1", is_axis_name=True)])
    return _with_locus(chart, figures, gain, 1 - np.abs(figures.poles), move)


def nyquist_chart(cut: str, transfer: AnyTransfer, margins: Margins | None) -> Chart:
    """It is framed round −1, since the curve itself may come from infinity."""
    w = transfer.frequencies(beyond=2)
    with np.errstate(all="ignore"):
        values = np.exp(transfer.log_magnitude(w) + 1j * np.radians(transfer.phase(w)))
    values[~(np.abs(values) < _FARTHEST)] = np.nan
    own = _line(values, "blue", weight=1.3, has_arrow=True, named=Named("Im L"))
    curves = [_line(_TURN, "grey", dash="dot", is_given=True), _line(values.conjugate(), "sky", dash="dash"), own]
    points, left = [NamedPoint(-1, 0, "cross", "red", "−1")], -2.0
    if margins and margins.gain and margins.gain_at is not None:
        points.append(NamedPoint(-1 / margins.gain, 0, "square", "orange"))
        left = max(min(left, -1.3 / margins.gain), -20)
    if margins and margins.phase is not None:
        at = -np.exp(1j * np.radians(margins.phase))
        points.append(NamedPoint(at.real, at.imag, "square", "orange"))
    is_bounded = transfer.gain is not None and np.nanmax(np.abs(values), initial=0) < 6
    right, up = (
        max(1.2, 1.1 * np.nanmax(it, initial=0)) if is_bounded else -0.7 * left
        for it in (values.real, np.abs(values.imag))
    )
    legend = [
        LegendEntry("L(iω)", "blue"),
        *([LegendEntry(tr("margins"), "orange", marker="square")] if len(points) > 1 else []),
    ]
    if growing := np.count_nonzero(transfer.poles.real > 0):
        legend.append(LegendEntry(tr("unstable poles of L: {count}", count=growing)))
    frame = Chart(f"loop nyquist {cut}", curves, points=points, legend=legend, x=Named("Re L"), y=Named("Im L"))
    return replace(frame, x_range=(left, right), y_range=(-up, up), zero_line=True)
