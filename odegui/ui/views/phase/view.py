"""The Phase view: its axes, the switches of its tools, and what a click in the plot does."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from odegui.cycles.search import Cycle
from odegui.model.camera import Camera
from odegui.numbers import complex_list, short
from odegui.problem import tr
from odegui.setup.field_kinds import Field
from odegui.steady.balance import can_have_equilibria
from odegui.steady.kinds import digits_to_tell_apart, in_words
from odegui.steady.search import Equilibrium
from odegui.tools.option_fields import tool_fields
from odegui.tools.phase.cloud import CLOUD, Cloud
from odegui.tools.phase.cycle import CYCLE
from odegui.tools.phase.options import MOST_ORBITS, PhaseOptions, orbit_text
from odegui.tools.phase.portrait import PORTRAIT, Portrait
from odegui.tools.phase.well import WELL, well_key
from odegui.ui.drawing.chart import Chart
from odegui.ui.drawing.legend import LegendEntry
from odegui.ui.drawing.run_charts import axis_name
from odegui.ui.state.document import Document
from odegui.ui.state.pace import Pace
from odegui.ui.state.player import Player
from odegui.ui.views.choices import quantity_names
from odegui.ui.views.phase.charts import (
    eigenvalue_legend,
    projection_of,
    run_chart,
    with_cloud,
    with_graph_of_map,
    with_portrait,
    with_rate_curve,
)
from odegui.ui.views.phase.projection import Cobweb, OnALine
from odegui.ui.views.phase.side_charts import Histogram, multiplier_chart, well_chart, with_cycle
from odegui.ui.views.progress_row import ProgressRow
from odegui.ui.views.view import View
from odegui.ui.widgets.controls import Choice, WrappingRow, across, boxed, down, label, tool_button
from odegui.ui.widgets.table_view import TableView
from odegui.viewing.shown import Moment, Shown

_TABLE_ROWS, _MOST_LISTED = 3, 6


class PhaseView(View[PhaseOptions]):
    options_kind = PhaseOptions
    analyses = (WELL, PORTRAIT, CYCLE, CLOUD)

    @staticmethod
    def title() -> str:
        return tr("Phase")

    @staticmethod
    def form_fields(document: Document) -> Mapping[str, Sequence[Field]]:
        if not document.options(PhaseOptions).cloud:
            return {}
        fields, has_one_start = tool_fields(PhaseOptions, document.model), document.model.has_noise
        return {tr("Cloud"): [each for each in fields if not (has_one_start and each.key == "cloud radius")]}

    def __init__(self, player: Player, is_presented: bool) -> None:
        super().__init__(player, is_presented)
        self.across = self.picker("across", tr("Across"), quantity_names, lambda: self.options.all_axes[0])
        self.up = self.picker("up", tr("Up"), quantity_names, lambda: self.options.all_axes[1])
        self.depth_axis = self.picker("depth", tr("Depth"), quantity_names, lambda: self.options.all_axes[2])
        self.well = Choice(tr("Potential"), {}, lambda name: self.choose(well=name))
        self.events_only = self.chip("events_only", tr("Events only"))
        names = {
            "equilibria": tr("Equilibria"),
            "separatrices": tr("Separatrices"),
            "nullclines": tr("Nullclines"),
            "more_orbits": tr("More orbits"),
            "keeps_conserved": "",
            "cycle": tr("Cycle"),
            "potential": tr("Potential"),
            "cloud": tr("Cloud"),
            "ellipse": tr("LTV ellipse"),
            "solid": tr("Three axes"),
        }
        self.tools = {key: self.chip(key, text) for key, text in names.items()}
        self.clear_orbits = tool_button(
            tr("Clear"), lambda: self._set_orbits(()), "layer", tr("Remove the added orbits")
        )
        chips = [*self.tools.values(), self.events_only]
        chips.insert(chips.index(self.tools["more_orbits"]) + 1, self.clear_orbits)
        self.portrait = self.figure(name=tr("Phase plot"))
        self.beside = self.figure(tr("Multipliers"))
        self._histogram: Histogram | None = None
        axes = across(self.up, self.well, against := label(tr("against"), "muted"), self.across, self.depth_axis)
        for stretched in (0, 1, 3, 4):
            axes.setStretch(stretched, 1)
        self.table = TableView(tr("Equilibria"))
        self.table.horizontalHeader().setStretchLastSection(False)
        self.table.clicked.connect(lambda index: self._start_at(self._listed[index.row()]))
        self._listed: list[Equilibrium] = []
        self._sentences: tuple[float, list[str], list[str]] = 1.0, [], []
        self._refusal = ""
        self._gives_away = True
        """Whether the legend may tell the outcome."""
        self._pace_of_surroundings = Pace(self)
        self._pace_of_surroundings.due.connect(self._show_surroundings)
        self.progress_row = ProgressRow(self.document, [CLOUD], is_presented)
        self.portrait.set_controls(row := boxed(axes), not is_presented)
        parts = WrappingRow(*chips, gap=0.25), self.portrait, self.beside, self.table, self.progress_row
        self.setLayout(column := down(*parts, gap=0.25))
        column.setStretchFactor(self.portrait, 5)
        column.setStretchFactor(self.beside, 3)
        self._axes, self.details = row, [row, against]

    @property
    def rests_in_a_drag(self) -> bool:
        return not (self.options.shows_portrait or self.options.shows_potential)

    def _show_tools(self, shown: Shown, options: PhaseOptions, conserved: str) -> None:
        """A tool is offered where it can work, and its options while it is on. A presentation offers those in use."""
        model = shown.run.model
        offered = {
            "equilibria": can_have_equilibria(shown.run.bound) or options.equilibria,
            "separatrices": options.equilibria and options.is_whole_plane,
            "nullclines": options.is_whole_plane,
            "more_orbits": options.is_of_two_states,
            "keeps_conserved": options.adds_orbits and bool(conserved),
            "cycle": options.cycle
            or (not (model.has_delay or model.has_noise) and (model.is_map or len(model.states) > 1)),
            "potential": bool(options.wells),
            "cloud": options.cloud or not (model.has_delay and options.is_of_one_state),
            "ellipse": options.cloud and (model.is_ordinary or options.ellipse),
            "solid": options.can_be_solid,
        }
        if options.shows_potential:
            offered = {key: key == "potential" for key in offered}
            self.well.set_options(quantity_names(model, options.wells))
            self.well.show_value(options.chosen_well)
        self.well.setVisible(options.shows_potential)
        self.up.setVisible(not options.shows_potential)
        self._axes.setVisible(len(model.outputs) > 1 and not self.is_presented)
        if conserved:
            self.tools["keeps_conserved"].setText(tr("Same {name}", name=model.quantities[conserved].symbol))
        used = self.document.view.choices.get(self.name, {})
        for key, chip in self.tools.items():
            chip.setVisible(offered[key] and (not self.is_presented or key in used or key == "ellipse"))
        self.clear_orbits.setVisible(options.adds_orbits and not options.shows_potential)
        self.clear_orbits.setEnabled(bool(options.orbits))
        self.events_only.setVisible(bool(model.events) and not (self.is_presented or options.shows_potential))
        self.depth_axis.setVisible(options.is_solid)

    def _answers(self) -> tuple[Portrait | None, Cloud | None]:
        """Those that are for the present axes."""
        axes, portrait, cloud = self.options.axes, self.answer(PORTRAIT), self.answer(CLOUD)
        return (
            portrait if portrait and portrait.axes == axes else None,
            cloud if cloud and cloud.question.axes == axes else None,
        )

    def refresh(self, shown: Shown) -> None:
        """In a drag the plot follows every run, and what stands round it only as often as that can be read."""
        options = self.options
        if options.shows_potential:
            self._show_well(options)
        else:
            self._show_plane(shown, options)
        self._pace_of_surroundings.ask(may_wait=self.document.dragging)

    def _show_plane(self, shown: Shown, options: PhaseOptions) -> None:
        portrait, cloud = self._answers()
        projection, near = projection_of(options, shown.run, portrait), self.answer(CYCLE)
        is_line = not (options.events_only and shown.run.model.events)
        chart = run_chart(shown, options, projection, is_line)
        if portrait:
            clicks, hidden = (self._start_at, self._remove_orbit), None if is_line else shown.hidden_events
            chart = with_portrait(chart, shown.run.model, portrait, projection, *clicks, hidden)
        if isinstance(projection, OnALine | Cobweb):
            add_law = with_rate_curve if isinstance(projection, OnALine) else with_graph_of_map
            chart = add_law(chart, shown.run, self.document.view.plot(chart.key).x)
        cycle = near.cycle if near and near.cycle and near.cycle.orbit.model is shown.run.model else None
        chart = with_cycle(chart, cycle, projection) if cycle else chart
        noisy = cloud if shown.run.model.has_noise else None
        self._show_beside(cycle, noisy)
        if self._histogram:  # The two plots share their first axis.
            chart = replace(chart, x_range=self._histogram.span)
        self._gives_away = self.player.moment.outcome(True, False)
        if portrait and self.is_presented and self._gives_away:
            gaps = [LegendEntry(tr("Some orbits cannot start here."))] if portrait.lacks_orbits else []
            chart = replace(chart, legend=[*chart.legend, *eigenvalue_legend(portrait.equilibria), *gaps])
        if cloud:
            chart = with_cloud(chart, cloud.in_phase_plot, projection)
        on_click, on_turn = self._add_orbit if options.adds_orbits else None, self._turn if options.is_solid else None
        self.portrait.show_chart(replace(chart, on_click=on_click, on_turn=on_turn))

    def _show_surroundings(self) -> None:
        if not self._is_open or (shown := self.document.shown) is None:
            return
        options, (portrait, cloud) = self.options, self._answers()
        self._show_tools(shown, options, portrait.conserved if portrait else "")
        if options.shows_potential:
            drawn = self.answer(WELL)
            has_no_energy = drawn is not None and drawn.well is not None and drawn.well.energies is None
            self._list([])
            self._sentences = 1.0, ([tr("This motion has no energy in this well.")] if has_no_energy else []), []
            self._refusal = drawn.absence if drawn else ""
        else:
            share = cloud.done / cloud.question.count if cloud else float(not options.cloud)
            telling = [*(portrait.notes if portrait else ()), *self._on_cloud(cloud)]
            self._list(portrait.equilibria if portrait else [])
            self._sentences = share, self._hints(shown, self.portrait.plot.chart), telling
            self._refusal = near.absence if (near := self.answer(CYCLE)) else ""
        self._tell(self.player.moment)

    def _show_beside(self, cycle: Cycle | None, cloud: Cloud | None) -> None:
        if not (cycle or cloud) and self.beside.isHidden():
            return
        name = axis_name(self.document.model, self.options.axes[:1])
        self._histogram = Histogram(cloud.in_phase_plot, name) if cloud else None
        self.beside.set_title(tr("Share of the runs") if cloud else tr("Multipliers"))
        self.beside.show_chart(multiplier_chart(cycle) if cycle else Chart())
        self.beside.setVisible(bool(cycle or cloud))

    def _show_well(self, options: PhaseOptions) -> None:
        drawn = self.answer(WELL)
        well = drawn.well if drawn else None
        self.portrait.show_chart(well_chart(well_key(options), drawn.run, well) if drawn and well else Chart())
        self._show_beside(None, None)

    def follow(self, shown: Shown, moment: Moment) -> None:
        if self.is_presented and self._gives_away != moment.outcome(True, False) and not self.options.shows_potential:
            self._show_plane(shown, self.options)
        if self._histogram:
            self.beside.show_chart(self._histogram.at(moment.t))
        self._tell(moment)

    def _tell(self, moment: Moment) -> None:
        share, hints, telling = self._sentences
        self.progress_row.show_state(share, [*hints, *moment.outcome(telling, [])], moment.outcome(self._refusal, ""))
        self.table.setVisible(bool(moment.outcome(self._listed, [])) and not self.is_presented)

    def _hints(self, shown: Shown, chart: Chart) -> list[str]:
        if chart.on_turn:
            return [tr("Drag to turn.")]
        hints = [tr("Drag to set the start.")] if chart.grip else []
        hints = [tr("Click to add an orbit, or on its square to remove it.")] if chart.on_click else hints
        if shown.run.model.has_noise and (chart.field or chart.zero_line):
            return [*hints, tr("The arrows leave the noise out.")]
        return (
            [*hints, tr("The arrows hold at the start time.")]
            if chart.field and (shown.run.system.depends_on_time or shown.run.bound.is_changing)
            else hints
        )

    def _on_cloud(self, cloud: Cloud | None) -> list[str]:
        if cloud is None:
            return []
        names = ", ".join(self.document.model.quantities[name].symbol for name in cloud.spread_over)
        return [
            tr("{count} starts that differ in {names}.", count=cloud.done, names=names)
            if names
            else tr("{count} runs from one start, each with noise of its own.", count=cloud.done),
            tr("{count} of them fail, or are not allowed.", count=cloud.failures) if cloud.failures else "",
            tr("The cloud is followed to t = {t:.3g}.", t=cloud.whole.times[-1]) if cloud.is_cut_short else "",
            cloud.prediction_note if cloud.shows_ellipse else "",
        ]

    def _list(self, found: list[Equilibrium]) -> None:
        """States that are zero in all of them get no column."""
        model, self._listed = self.document.model, found
        names = [name for name in model.states if any(each.state[name] for each in found)] or model.states[:1]
        quantities = [model.quantities[name] for name in names[:_MOST_LISTED]]
        digits = {it.name: digits_to_tell_apart([x.state[it.name] * it.factor for x in found]) for it in quantities}

        def cells(row: int) -> list[str]:
            each = found[row]
            place = [
                short(each.state[it.name] * it.factor, digits[it.name]) + ("°" if it.degrees else "")
                for it in quantities
            ]
            return [*place, in_words(each.stability, each.kind), complex_list(each.eigenvalues)]

        if not self.is_presented:
            last = tr("Multipliers") if model.is_map else tr("Eigenvalues")
            self.table.fill([*(it.symbol for it in quantities), tr("Kind"), last], len(found), cells)
        if not self.document.dragging:  # The plot must not change its size under the hand.
            self.table.fit_rows(_TABLE_ROWS)

    def _start_at(self, equilibrium: Equilibrium) -> None:
        self.document.edit(self.document.model.states[0], lambda setup: setup.with_values(equilibrium.state))
        self.player.restart()

    def _set_orbits(self, texts: Sequence[str]) -> None:
        self.choose(orbits=tuple(dict.fromkeys(texts))[-MOST_ORBITS:])

    def _add_orbit(self, x: float, y: float) -> None:
        names, factors = self.options.axes, self.document.model.factors(self.options.axes)
        self._set_orbits([*self.options.orbits, orbit_text(dict(zip(names, (x, y) / factors, strict=True)))])

    def _remove_orbit(self, text: str) -> None:
        self._set_orbits([each for each in self.options.orbits if each != text])

    def _turn(self, right: float, down: float) -> None:
        """By a move of the pointer, in ems."""
        angles = Camera(self.options.turn, self.options.tilt).dragged(right, down)._asdict()
        self.document.look(PhaseOptions.choose(self.document.model, self.document.view, angles), "turn")
