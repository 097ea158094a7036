"""The plant at one state: its transfer function, and pages for its poles, its step, its Bode plot and its gain."""

import math
from collections.abc import Mapping, Sequence

from odegui.arrays import Array, Complexes
from odegui.control.looped import LoopedTransfer
from odegui.control.signals import cuts_of, plant_inputs
from odegui.control.transfer import Transfer
from odegui.model.model import Model
from odegui.numbers import complex_list, short
from odegui.problem import tr
from odegui.setup.field_kinds import Field
from odegui.tools.linear.fields import weight_fields
from odegui.tools.option_fields import tool_fields
from odegui.tools.plant.at_cursor import PLANT, Studied
from odegui.tools.plant.feedback import dragged_poles
from odegui.tools.plant.fields import step_size_field
from odegui.tools.plant.options import OBSERVERS, PLACES, PLANT_PAGES, PlantOptions, has_feedback
from odegui.tools.plant.points import place_of
from odegui.tools.plant.trial import TRIAL, without_feedback
from odegui.ui.drawing.chart import Chart
from odegui.ui.drawing.fraction import Fraction, fraction_of
from odegui.ui.state.document import Document
from odegui.ui.state.player import Player
from odegui.ui.views.choices import quantity_names
from odegui.ui.views.plant.charts import bode_charts, gain_chart, plane_chart, step_chart
from odegui.ui.views.view import PageKey, View
from odegui.ui.widgets.controls import Choice, WrappingRow, across, boxed, down, label, tab_buttons, tool_button
from odegui.viewing.overlay import Overlay
from odegui.viewing.shown import Moment, Shown

_MOST_LISTED = 12
_NEAR_THE_AXIS = 14
"""In pixels."""


def _observer_names(model: Model) -> Mapping[str, str]:
    return dict(
        zip(OBSERVERS, (tr("All states measured"), tr("With an observer"), tr("With a Kalman filter")), strict=True)
    )


def _place_names(model: Model) -> Mapping[str, str]:
    return dict(zip(PLACES, (tr("now"), tr("at the start"), tr("at rest")), strict=True))


def _listed(values: list[complex]) -> str:
    slowest = sorted(values, key=abs)
    return complex_list(slowest[:_MOST_LISTED]) + (", …" if len(values) > _MOST_LISTED else "")


class PlantView(View[PlantOptions]):
    options_kind = PlantOptions
    tabs = tuple((page,) for page in PLANT_PAGES)
    analyses = (PLANT, TRIAL)
    rest_in_a_drag_ms = 50
    overlay = Overlay(drags_offsets=True)

    @staticmethod
    def title() -> str:
        return tr("Plant")

    @staticmethod
    def applies(model: Model) -> bool:
        return bool(plant_inputs(model) or cuts_of(model, False))

    @classmethod
    def pages(cls, document: Document) -> Mapping[PageKey, str]:
        return dict(zip(PLANT_PAGES, (tr("Poles"), tr("Step"), tr("Bode"), tr("Feedback")), strict=True))

    @staticmethod
    def form_fields(document: Document) -> Mapping[str, Sequence[Field]]:
        model, options = document.model, document.options(PlantOptions)
        if options.page == "step" and options.shown_input:
            return {tr("Step"): [step_size_field(model, options.shown_input)]}
        if options.page != "gain":
            return {}
        noises = {tr("Observer"): tool_fields(PlantOptions, model)} if options.observer == "kalman" else {}
        return noises if options.place else {**noises, tr("LQR gain"): weight_fields(model)}

    def __init__(self, player: Player, is_presented: bool) -> None:
        super().__init__(player, is_presented)
        self.input = self.picker("input", tr("Input"), lambda it: quantity_names(it, plant_inputs(it)))
        self.output = self.picker("output", tr("Output"), quantity_names)
        self.place = self.picker("where", tr("Where it is linearised"), _place_names)
        self.cut = Choice(tr("Where the loop is cut"), {}, lambda name: self.choose(cut=name))
        self.cut.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        self.verdict, self._arrow = label(role="alert", wrap=True), label("→")
        titles = self.pages(self.document).values()
        self.buttons = dict(zip(PLANT_PAGES, tab_buttons(self, titles, self.open_tab, "chip"), strict=True))
        self.fraction, self.numbers, self.note = Fraction(), label(wrap=True), label(role="muted", wrap=True)
        self.plane, self.step = self.figure(name=tr("Poles")), self.figure(name=tr("Step"))
        self.gains = self.figure("", self.cut, name=tr("Gain"))
        self.phases = self.figure(name=tr("Phase angle"))
        signals = across(self.input, self._arrow, self.output, self.place, gap=0.25)
        for stretched in (0, 2, 3):
            signals.setStretch(stretched, 1)
        self._signals, tabs = boxed(signals), WrappingRow(*self.buttons.values(), gap=0.2)
        self.observer = self.picker("observer", tr("Observer"), _observer_names)
        self.observer.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        self.back_to_lqr = tool_button(tr("Back to LQR"), lambda: self.choose(place=()), "layer")
        self.write = tool_button(
            tr("Write into the model"), self._write, "layer", tr("Add this controller to the equations")
        )
        self._designing = WrappingRow(self.observer, self.back_to_lqr, self.write, gap=0.25)
        words = self.verdict, self.fraction, self._designing, self.numbers
        self.setLayout(column := down(tabs, self._signals, *words, *self.figures, self.note, gap=0.2))
        for each in self.figures:
            column.setStretchFactor(each, 1)
        column.addStretch()
        self.details.append(tabs)

    def show_options(self) -> None:
        for key, button in self.buttons.items():
            button.setChecked(key == self.page)
        model, setup = self.document.model, self.document.setup
        cut, places = self.options.cut_in(setup), cuts_of(model, has_feedback(setup))
        cuts = {name: tr("Cut at {name}", name=model.quantities[name].symbol) for name in places}
        self.cut.set_options({"": tr("No cut")} | cuts)
        self.cut.show_value(cut or "")
        self.cut.setVisible(bool(cuts) or cut is not None)
        for end in (self.input, self._arrow, self.output):
            end.setVisible(cut is None)

    def open_tab(self, index: int) -> None:
        """A feedback is for a rest, unless the model follows a path."""
        needs_a_rest = PLANT_PAGES[index] == "gain" and self.options.follows_cursor and not self.document.model.path
        self.choose(page=PLANT_PAGES[index], **({"where": "equilibrium"} if needs_a_rest else {}))

    def follow(self, shown: Shown, moment: Moment) -> None:
        if self.options.follows_cursor:
            self.document.follow_cursor(moment.t)

    def refresh(self, shown: Shown) -> None:
        page, is_presented, studied = self.page, self.is_presented, self.answer(PLANT)
        options, cut = self.options, self.options.cut_in(self.document.setup)
        studied = studied if studied and (studied.options, studied.cut) == (options, cut) else None
        transfer = studied.transfer if studied else None
        charts = self._charts(studied) if studied and transfer else {}
        for figure in self.figures:
            figure.show_chart(charts.get(figure, Chart()))
        on_page = {"poles": [self.plane], "gain": [self.plane], "step": [self.step], "bode": [self.gains, self.phases]}
        for figure in self.figures:
            figure.setVisible(figure in on_page.get(str(page), ()))
        self._signals.setVisible(not is_presented)
        trial = self.answer(TRIAL)
        self._designing.setVisible(page == "gain" and not is_presented)
        self.back_to_lqr.setVisible(bool(options.place))
        self.write.setVisible(bool(trial and trial.controller))
        ratio = transfer if isinstance(transfer, Transfer) else None
        has_room = page == "poles" or (page in ("step", "bode") and not is_presented)
        self.fraction.setVisible(has_room and ratio is transfer)
        left = "G(s) =" if cut is None else "L(s) ="
        self.fraction.set_parts(*((left, *fraction_of(ratio)) if ratio else ("", "", "")))
        self.verdict.setText(" ".join(studied.instability) if studied else "")
        # While the poles wander with the run, the sentence keeps its room, so that the plane holds still.
        keeps_room = self.verdict.isVisible() and options.follows_cursor and self.player.clock.playing
        self.verdict.setVisible(bool(self.verdict.text()) or keeps_room)
        self.numbers.setText(self._numbers(studied) if studied else "")
        self.numbers.setVisible(page == "gain" or (page == "poles" and not is_presented))
        self.note.setText(" ".join(self._notes(studied)) if studied else "")
        self.note.setVisible(not is_presented or bool(studied and (studied.refusal or studied.closed_by)))

    def _charts(self, studied: Studied) -> dict[object, Chart]:
        model, options, transfer = self.document.model, studied.options, studied.transfer
        assert transfer is not None
        if studied.step:
            return {self.step: step_chart(model, options, studied.step)}
        if studied.design:
            return {self.plane: gain_chart(studied.design, self._move_pole)}
        if options.page == "bode" and transfer.factor:
            charts = bode_charts(model, options, studied.cut, transfer, studied.margins)
            return dict(zip((self.gains, self.phases), charts, strict=True))
        key = f"plant poles {options.shown_input},{options.shown_output}"
        is_plane = options.page == "poles"
        return {self.plane: plane_chart(key, transfer.poles, transfer.zeros, studied.hidden)} if is_plane else {}

    def _move_pole(self, option: str, poles: Complexes, index: int, to: Array, pixel: Array) -> None:
        x, y = (round(at, -math.floor(math.log10(size))) for at, size in zip(to.tolist(), pixel.tolist(), strict=True))
        self.choose(**{option: dragged_poles(poles, index, complex(x, y), _NEAR_THE_AXIS * pixel[1])})

    def _write(self) -> None:
        if (trial := self.answer(TRIAL)) and trial.controller:
            self.document.edit("feedback", without_feedback)
            self.choose(page="poles", where="equilibrium")
            if self.options.observer == "kalman":  # With its noise, the model has no poles to show.
                self.document.open_view("graphs")
            self.document.requests.entries.emit(trial.controller.entries(trial.controller.gains))

    def _numbers(self, studied: Studied) -> str:
        model, transfer = self.document.model, studied.transfer
        if design := studied.design:
            terms = [
                f"{'+' if k < 0 else '−'} {short(abs(k), 3)} Δ{model.quantities[name].symbol}"
                for name, k in zip(design.point.states[:_MOST_LISTED], design.K.tolist(), strict=False)
            ]
            law = f"Δ{model.quantities[studied.options.shown_input].symbol} = {' '.join(terms).removeprefix('+ ')}"
            return law + (" …" if len(model.states) > _MOST_LISTED else "")
        if transfer is None:
            return ""
        poles, zeros = _listed(transfer.poles.tolist()), _listed(transfer.zeros.tolist())
        gain = "∞" if transfer.gain is None else short(transfer.gain, 3)
        if len(studied.hidden):
            poles += "    " + tr("Hidden: {poles}", poles=_listed(studied.hidden.tolist()))
        lines = tr("Poles: {poles}", poles=poles), tr("Zeros: {zeros}    Gain at rest: {gain}", zeros=zeros, gain=gain)
        return "\n".join(lines)

    def _notes(self, studied: Studied) -> list[str]:
        model, point = self.document.model, studied.point
        if studied.refusal or point is None:
            return [studied.refusal]
        notes = [place_of(point)]
        if studied.design:
            trial = self.answer(TRIAL)
            notes.append(trial.refusal if trial and trial.refusal else tr("Drag a square to place its pole."))
        elif isinstance(studied.transfer, LoopedTransfer):
            notes.append(tr("A delay gives endless poles or zeros. Only the slower poles are shown."))
        elif studied.transfer and not studied.transfer.factor:
            notes.append(tr("Here the output does not depend on the input."))
        elif studied.closed_by:
            name = model.quantities[studied.closed_by].symbol
            notes.insert(0, tr("The loop is closed. For its margins, cut it at {name}.", name=name))
        run = self.document.run
        if run is not None and (run.solution.firings.before != run.solution.firings.after).any():
            notes.append(tr("The linear model leaves out what events do."))
        return notes
