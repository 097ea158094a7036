"""The comparison itself: its answer in a sentence, the classic figure, and the gap as a strip below."""

import math
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QToolButton, QWidget

from odegui.arrays import Array
from odegui.model.language.tokens import parted_by_commas, plain_name
from odegui.model.model import Model
from odegui.numbers import round_step, size_of
from odegui.problem import tr
from odegui.tools.linear.comparison import Compared, point_of, track_looks
from odegui.tools.linear.fields import with_track
from odegui.tools.linear.options import POINT, ComparisonOptions, curves_key
from odegui.tools.linear.verdict import Verdict, gap_title, unit_for, verdict
from odegui.ui.drawing.chart import Chart, Curve, Named, time_chart, time_curve, track_curve
from odegui.ui.drawing.legend import LegendEntry
from odegui.ui.drawing.run_charts import axis_name
from odegui.ui.views.choices import quantity_names
from odegui.ui.views.linear.errors import error_names, gap_curve
from odegui.ui.views.view import View
from odegui.ui.widgets.controls import down, tool_button
from odegui.ui.widgets.theme import look
from odegui.viewing.shown import Moment

_MOST_SNAPSHOT_DOTS = 200
_BOLD, _BAND, _FINE, _DOTS = 2.8, 5.4, 1.05, 1.3
"""The weights of the nonlinear curves, of the plan under them, of the linear ones over them, and of dots."""
_LET_GO = 3
"""The axes do not follow a linear model that swings so many times as far as the nonlinear one."""


def _curve_names(model: Model) -> dict[str, str]:
    """What the figure can show: the quantities that the model wants together, or any one."""
    names = [plain_name(name) for name in model.file.linear.curves]
    together = {",".join(names): ", ".join(model.quantities[name].symbol for name in names)} if names else {}
    return together | quantity_names(model)


class VerdictLabel(QLabel):
    """Bold words on a tint of their colour. It keeps room for two lines, so that the figure holds still in a drag."""

    def __init__(self, scale: float) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self._scale, self.colour = scale, "muted"
        self.setMinimumHeight(look.px(2.6 * scale + 0.4))
        look.changed.connect(self._tint)
        self._tint()

    def say(self, text: str, colour: str) -> None:
        self.setText(text)
        self.setVisible(bool(text))
        if colour != self.colour:
            self.colour = colour
            self._tint()

    def _tint(self) -> None:
        ink, ground = look.colour(self.colour), look.faded(self.colour, 0.13)
        ink = ink.darker(140) if ground.lightnessF() > 0.5 else ink.lighter(120)
        self.setStyleSheet(
            f"QLabel {{ color: {ink.name()}; background: {ground.name()}; font-weight: bold; border-radius: 8px;"
            f" font-size: {look.px(self._scale)}px; padding: {look.px(0.2)}px {look.px(0.3)}px; }}"
        )


class CurvesPage(QWidget):
    def __init__(self, view: View[ComparisonOptions]) -> None:
        super().__init__()
        self._document = view.document
        self.verdict: Verdict | None = None
        self.sentence = VerdictLabel(1.1 if view.is_presented else 1.07)
        self.switches = {
            "discrete": self._switch("discrete", tr("Add the discrete LTV model, by Tustin's rule")),
            "frozen": self._switch("frozen", tr("Add the time-invariant model, frozen at the start")),
        }
        self.quantity = view.picker("quantity", tr("Quantity"), _curve_names)
        self.measure = view.picker("error_in", tr("Error in"), error_names, self.usual_measure)
        self.curves, self.strip = view.figure(name=tr("Curves")), view.figure(name=tr("Gap"))
        for picker, figure in (self.quantity, self.curves), (self.measure, self.strip):
            picker.setStyleSheet("QComboBox:!hover:!focus { background: transparent; border-color: transparent; }")
            picker.setFixedWidth(22)  # Only its arrow shows, beside the heading that says what is chosen.
            picker.setToolTip(picker.accessibleName())
            figure.set_controls(picker, are_shown=False)
            view.details.append(picker)
        self.strip.plot.setMinimumHeight(look.px(4.5))
        self.setLayout(column := down(self.sentence, self.curves, self.strip, gap=0.15))
        column.setStretchFactor(self.curves, 5)
        column.setStretchFactor(self.strip, 2)

    def _switch(self, key: str, hint: str) -> QToolButton:
        def switch() -> None:
            self._document.edit(f"show {key}", partial(with_track, key, is_on=button.isChecked()))

        button = tool_button(f"+ {track_looks()[key][0]}", switch, "layer", hint)
        button.setCheckable(True)
        return button

    def usual_measure(self) -> str:
        return POINT if point_of(self._document.model) else parted_by_commas(self.quantity.value)[0]

    def show_options(self) -> None:
        for key, switch in self.switches.items():
            switch.setChecked(key in self._document.setup.linear.show)

    def refresh(self, compared: Compared) -> None:
        self.verdict = verdict(compared, self.measure.value)
        has_dots = "snapshots" in self._document.view.layers
        self.curves.show_chart(_classic_chart(compared, parted_by_commas(self.quantity.value), has_dots))
        self.strip.show_chart(_gap_chart(compared, self.measure.value, self.verdict))

    def follow(self, compared: Compared | None, moment: Moment) -> None:
        if compared and (found := self.verdict):
            answer = found.answer, "green" if found.agrees else "red"
            self.sentence.say(*moment.outcome(answer, (found.question, "muted")))
        else:
            self.sentence.say(" ", "muted")


def _classic_chart(compared: Compared, names: list[str], has_dots: bool) -> Chart:
    """Each quantity is bold in its own colour, with the plan under it and the linear models over it."""
    model, both = compared.setup.model, compared.comparison
    quantities = [model.quantities[name] for name in names]
    colours = [each.colour if each.colour != "ink" else "blue" for each in quantities]  # Ink is the LTV model's.
    linear = [each for key, each in compared.tracks.items() if key != "nonlinear"]
    legend = [LegendEntry(each.label, each.colour, each.dash, weight=_FINE) for each in linear]
    under, own, over = list[Curve](), list[Curve](), list[Curve]()
    for quantity, colour in zip(quantities, colours, strict=True):
        true = track_curve(both.nonlinear, "t", quantity.name, colour, label=track_looks()["nonlinear"][0])
        own.append(replace(true, weight=_BOLD, tag=quantity.caption if len(names) > 1 else ""))
        if compared.on_the_plan or model.path:
            plan = track_curve(compared.nominal, "t", quantity.name, "line")
            under.append(replace(_before(plan, compared.t_last), weight=_BAND, named=None, has_dot=False))
        for each in reversed(linear):
            curve = track_curve(each.track, "t", quantity.name, each.colour, each.dash, each.label)
            weight = _DOTS if each.dash == "points" else _FINE
            is_let_go = _swing(curve.y) > _LET_GO * _swing(true.y) > 0
            over.append(replace(curve, weight=weight, has_dot=False, role="aside" if is_let_go else "main"))
    if nonlinear := compared.tracks.get("nonlinear"):
        legend.insert(0, LegendEntry(nonlinear.label, colours[0], weight=_BOLD, more_colours=tuple(colours[1:])))
    if compared.on_the_plan:
        legend.append(LegendEntry(tr("planned") if model.path else tr("nominal"), "line", weight=_BAND))
    if has_dots and len(times := both.snapshots.t) <= _MOST_SNAPSHOT_DOTS:
        heights = compared.nominal.shown_points(tuple(names), times)
        over += [replace(time_curve(times, y, "red", "points"), weight=_DOTS) for y in heights]
        legend.append(LegendEntry(tr("snapshots"), "red", "points"))
    key, y = ",".join(names), axis_name(model, names)
    is_titled = model.file.linear.title and key == next(iter(_curve_names(model)))
    return replace(
        time_chart(curves_key(names), model, (model.t_start, compared.t_last)),
        curves=[*under, *(own if nonlinear else ()), *over],
        legend=legend,
        y=replace(y, name=model.file.linear.title if is_titled else y.name if names[1:] else quantities[0].caption),
        names_x=False,
        names_y=False,
        margin=0.04,
    )


def _gap_chart(compared: Compared, name: str, found: Verdict) -> Chart:
    """Its axis reaches at least what counts as agreement, so that a small gap looks small. A run-away leaves it."""
    model, sizes = compared.setup.model, [gap.largest for gap in found.gaps.values() if gap.away_from is None]
    top = max(found.tolerated, *sizes or [found.extent])
    unit, factor = unit_for(model, name, top)
    curves = [gap_curve(compared, key, name, unit, factor) for key in compared.linear]
    if compared.linear == ["ltv"]:
        curves = [replace(curves[0], colour="red", dash="solid", is_filled=True)]
    return replace(
        time_chart(f"linear gap {name}", model, (model.t_start, compared.t_last)),
        curves=curves,
        y=Named(gap_title(model, name), unit),
        y_range=(0, _round_top(top * factor) if top else 1),
        names_x=False,
        names_y=False,
    )


def _round_top(height: float) -> float:
    """A little above it, where the axis has a number."""
    step = round_step(height / 2.5)
    return 1.02 * step * math.ceil(height / step)


def _before(curve: Curve, t: float) -> Curve:
    """What follows a reset must not stretch the axes."""
    kept = curve.x <= t
    return replace(curve, x=curve.x[kept], y=curve.y[kept], times=curve.x[kept])


def _swing(values: Array) -> float:
    """How far a curve gets from its start."""
    with np.errstate(all="ignore"):
        return size_of(values - values[0])
