"""One diagram of a feedback loop beside its step response, under a sentence on whether it is stable."""

from collections.abc import Mapping

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout

from odegui.arrays import Array
from odegui.control.locus import Locus
from odegui.control.signals import cuts_of, plant_inputs
from odegui.model.model import Model
from odegui.problem import joined, tr
from odegui.tools.loop.analysis import LOOP, LoopFigures
from odegui.tools.loop.closed import ContinuousLoop, SampledLoop
from odegui.tools.loop.options import LOOP_PAGES, LoopOptions, gains_of, has_a_loop
from odegui.tools.loop.rails import RAILS
from odegui.tools.plant.points import place_of
from odegui.tools.plant.step_curves import StepCurves
from odegui.ui.drawing.chart import Chart
from odegui.ui.state.document import Document
from odegui.ui.state.player import Player
from odegui.ui.views.choices import quantity_names
from odegui.ui.views.loop.charts import locus_chart, nyquist_chart, z_plane_chart
from odegui.ui.views.plant.charts import bode_charts, step_chart
from odegui.ui.views.view import PageKey, View
from odegui.ui.widgets.controls import WrappingRow, across, boxed, down, label, set_role, tab_buttons
from odegui.viewing.shown import Moment, Shown

_WIDE = 1.45
"""From this ratio of its width to its height on, the two plots stand side by side."""


def _cut_names(model: Model) -> Mapping[str, str]:
    return {name: tr("Cut at {name}", name=model.quantities[name].caption) for name in cuts_of(model, False)}


class LoopView(View[LoopOptions]):
    options_kind = LoopOptions
    tabs = tuple((page,) for page in LOOP_PAGES)
    analyses = (LOOP, RAILS)
    rest_in_a_drag_ms = 50

    @staticmethod
    def title() -> str:
        return tr("Loop")

    @staticmethod
    def applies(model: Model) -> bool:
        return has_a_loop(model)

    @classmethod
    def pages(cls, document: Document) -> Mapping[PageKey, str]:
        return dict(zip(LOOP_PAGES, (tr("Root locus"), tr("Bode"), tr("Nyquist")), strict=True))

    def __init__(self, player: Player, is_presented: bool) -> None:
        super().__init__(player, is_presented)
        self.buttons = tab_buttons(self, self.pages(self.document).values(), self.open_tab, "chip")
        self.gain = self.picker(
            "gain", tr("Gain"), lambda it: quantity_names(it, gains_of(it)), lambda: self.options.shown_gain
        )
        self.cut = self.picker("cut", tr("Where the loop is cut"), _cut_names, self._cut_in_use)
        self.input = self.picker(
            "input", tr("Input"), lambda it: quantity_names(it, plant_inputs(it)), lambda: self.options.shown_input
        )
        self.output = self.picker("output", tr("Output"), quantity_names, lambda: self.options.shown_output)
        for picker in (self.gain, self.cut):
            picker.setSizeAdjustPolicy(picker.SizeAdjustPolicy.AdjustToContents)
        self.verdict, self.note = label(role="heading", wrap=True), label(role="muted", wrap=True)
        self.diagram, self.phases = self.figure(name=tr("Loop")), self.figure(name=tr("Phase angle"))
        self.step = self.figure(name=tr("Step response"))
        self._signals = boxed(across(self.input, label("→"), self.output, None, gap=0.25))
        self._plots = down(diagrams := down(self.diagram, self.phases, gap=0), self.step, gap=0.2)
        self._plots.setStretchFactor(diagrams, 3)
        self._plots.setStretchFactor(self.step, 2)
        row = WrappingRow(*self.buttons, self.gain, self.cut, gap=0.2)
        self.setLayout(down(row, self.verdict, self._plots, self._signals, self.note, gap=0.2, grow=self._plots))
        self.details += [row, self._signals]
        self._sentence = ""
        self._drawn_step: StepCurves | None = None

    def resizeEvent(self, event: QResizeEvent) -> None:
        is_wide = self.width() > _WIDE * self.height()
        self._plots.setDirection(QBoxLayout.Direction.LeftToRight if is_wide else QBoxLayout.Direction.TopToBottom)

    def _cut_in_use(self) -> str:
        figures = self.answer(LOOP)
        return figures.loop.cut if figures and isinstance(figures.loop, ContinuousLoop) else ""

    def refresh(self, shown: Shown) -> None:
        model, figures = self.document.model, self.answer(LOOP) or LoopFigures(self.options)
        figures = figures if figures.options.model is model else LoopFigures(self.options)
        is_sampled = isinstance(figures.loop, SampledLoop)
        page = "locus" if is_sampled else figures.options.page
        for key, button in zip(LOOP_PAGES, self.buttons, strict=True):
            button.setChecked(key == ("locus" if is_sampled else self.page))
            button.setVisible(not is_sampled)
        self.gain.setVisible(page == "locus" and bool(self.options.shown_gain))
        self.cut.setVisible(page != "locus" and len(self.cut.titles) > 1)
        self.phases.setVisible(page == "bode")
        for figure, chart in zip(
            (self.diagram, self.phases), (*self._diagrams(figures, page), Chart(), Chart()), strict=False
        ):
            figure.show_chart(chart)
        self._signals.setVisible(not self.options.is_sure_of_its_signals)
        self.step.setVisible(bool(self.options.shown_input))
        if figures.step is not self._drawn_step or not self.document.dragging:
            self._drawn_step = figures.step
            self.step.show_chart(step_chart(model, figures.options, figures.step) if figures.step else Chart())
        self._sentence = joined(figures.verdict, figures.remark)
        set_role(self.verdict, "heading" if figures.is_stable else "alert")
        point = figures.loop.point if figures.loop else None
        self.note.setText(
            place_of(point) if point and not (point.is_equilibrium and point.plain.compiled.is_affine) else ""
        )
        self.note.setVisible(bool(self.note.text()))

    def follow(self, shown: Shown, moment: Moment) -> None:
        self.verdict.setText(moment.outcome(self._sentence, tr("Is it stable?")))

    def _diagrams(self, figures: LoopFigures, page: str) -> tuple[Chart, ...]:
        model, loop, transfer, name = self.document.model, figures.loop, figures.transfer, figures.options.shown_gain
        gain = model.quantities[name].symbol if name else ""
        if isinstance(loop, SampledLoop):
            return (z_plane_chart(figures, gain, self._move),)
        if loop and page == "locus":
            of, rails = self.answer(RAILS) or (None, [])
            return (locus_chart(figures, gain, rails if of is figures else [], self._move),)
        if not (loop and transfer and transfer.factor):
            return ()
        if page == "nyquist":
            return (nyquist_chart(loop.cut, transfer, figures.margins),)
        return bode_charts(model, figures.options, loop.cut, transfer, figures.margins)

    def _move(self, locus: Locus, to: Array, pixel: Array) -> None:
        name, value = locus.parameter, float(f"{locus.value_near(to, pixel):.3g}")
        self.document.edit(name, lambda setup: setup.with_values({name: value}), quietly=True)
