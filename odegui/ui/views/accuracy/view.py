"""What a run cost, how far it can be trusted, and how other methods fare."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtWidgets import QMenu

from odegui.numbers import short
from odegui.problem import tr
from odegui.setup.fields import step_field
from odegui.setup.methods import method_name
from odegui.solve.options import FIXED_STEP_METHODS, METHODS, ORDERS
from odegui.solve.outcome import Outcome
from odegui.tools.accuracy.assessment import ACCURACY, TRUST_LIMIT, Assessed, Assessment, method_colour, tighter
from odegui.tools.accuracy.convergence import CONVERGENCE, Converging
from odegui.tools.accuracy.options import AccuracyOptions, conserved_names
from odegui.tools.accuracy.stability import STABILITY
from odegui.ui.drawing.chart import Chart, Curve, Named, time_chart, time_curve
from odegui.ui.drawing.legend import LegendEntry
from odegui.ui.drawing.run_charts import event_marks
from odegui.ui.drawing.slope_guide import slope_guide
from odegui.ui.panels.rows import NumberRow
from odegui.ui.state.document import Document
from odegui.ui.state.player import Player
from odegui.ui.views.accuracy.regions import on_the_regions, regions_chart
from odegui.ui.views.choices import quantity_names
from odegui.ui.views.progress_row import ProgressRow
from odegui.ui.views.view import PageKey, View
from odegui.ui.widgets.controls import (
    WrappingRow,
    across,
    add_switch,
    boxed,
    down,
    label,
    menu_button,
    scrolling,
    set_role,
    tab_buttons,
)
from odegui.ui.widgets.table_view import TableView
from odegui.viewing.shown import Moment, Shown

_MOST_STEPS_DRAWN = 20_000


class AccuracyView(View[AccuracyOptions]):
    options_kind = AccuracyOptions
    tabs = (("error", "steps", "drift", "table"), ("convergence",), ("stability",))
    analyses = (ACCURACY, CONVERGENCE, STABILITY)

    @staticmethod
    def title() -> str:
        return tr("Accuracy")

    @classmethod
    def pages(cls, document: Document) -> Mapping[PageKey, str]:
        pages: dict[PageKey, str] = {"error": tr("Error"), "steps": tr("Step size")}
        if document.model.file.conserved:
            pages["drift"] = tr("Drift")
        pages |= {"table": tr("Cost and error"), "convergence": tr("Error against step")}
        return pages | {"stability": tr("Stability")}

    def __init__(self, player: Player, is_presented: bool) -> None:
        super().__init__(player, is_presented)
        self.compare = menu_button(
            tr("Compare with ▾"), self._list_methods, hint=tr("Lay other methods over the current one")
        )
        self.step = NumberRow(self.document, step_field(self.document.model), "compact")
        self.verdict, self.table = label(wrap=True), TableView(tr("Cost and error"))
        self.table.be_read_only()
        self.table.fit_rows(len(METHODS))
        self._rows: list[list[str]] = []
        self.conserved = self.picker(
            "conserved", tr("Conserved quantity"), lambda it: quantity_names(it, conserved_names(it))
        )
        self.conserved.setSizeAdjustPolicy(self.conserved.SizeAdjustPolicy.AdjustToContents)
        self.errors, self.steps = self.figure(tr("Error")), self.figure(tr("Step size"))
        self.drift = self.figure(tr("Drift"), self.conserved)
        summary = boxed(down(self.table, self.verdict, None, gap=0.2))
        column = down(summary, gap=0.2)
        for figure in self.figures:
            column.addWidget(figure, 1)
        scroller, top = scrolling(column), boxed(down(across(self.compare, self.step, None, gap=1), self.step.message))
        self.convergence, self.progress_row = (
            self.figure(name=tr("Error against step")),
            ProgressRow(self.document, [CONVERGENCE], is_presented),
        )
        self._along_the_run, self._against_step = (
            scroller,
            boxed(down(self.convergence, self.progress_row, grow=self.convergence)),
        )
        self.buttons = tab_buttons(
            self, [tr("Along the run"), tr("Error against step"), tr("Stability")], self.open_tab, "chip"
        )
        tabs = WrappingRow(*self.buttons)
        self.regions, self.on_regions = self.figure(name=tr("Stability")), label(role="alert", wrap=True)
        self._stability = boxed(down(self.regions, self.on_regions, grow=self.regions))
        self.setLayout(whole := down(tabs, top, scroller, self._against_step, self._stability, gap=0.2, grow=scroller))
        whole.setStretchFactor(self._stability, 1)
        whole.setStretchFactor(self._against_step, 1)
        self.details = [tabs, top, self.conserved, *(figure.title for figure in self.figures)]
        self.page_parts = {"error": [self.errors], "steps": [self.steps], "drift": [self.drift], "table": [summary]}

    def _list_methods(self, menu: QMenu) -> None:
        chosen = self.options.compare_with
        for method in METHODS:
            if method != self.document.setup.solver.method:
                add_switch(menu, method_name(method), method in chosen, partial(self._switch_method, method))

    def _switch_method(self, method: str, is_on: bool) -> None:
        others = tuple(each for each in self.options.compare_with if each != method)
        self.choose(compare_with=(*others, method) if is_on else others)

    def show_options(self) -> None:
        methods = {self.document.setup.solver.method, *self.options.compare_with}
        self.step.set_field(step_field(self.document.model))
        self.step.refresh()
        is_against_step = self.page == "convergence"
        self.step.setVisible(not methods.isdisjoint(FIXED_STEP_METHODS) and not is_against_step)
        self.buttons[self.tab].setChecked(True)
        for tab, part in enumerate((self._along_the_run, self._against_step, self._stability)):
            part.setVisible(tab == self.tab)

    def refresh(self, shown: Shown) -> None:
        model, assessed = shown.run.model, self.answer(ACCURACY)
        self.drift.setVisible(bool(model.file.conserved))
        if self.page == "convergence":
            self._show_convergence(self.answer(CONVERGENCE))
            return
        if self.page == "stability":
            self.regions.show_chart(regions_chart(found) if (found := self.answer(STABILITY)) else Chart())
            return
        if assessed is None:
            self.clear()
            return
        run, tracks = assessed.solved.run, assessed.tracks
        pairs = list(zip(tracks, assessed.assessments, strict=True))

        def chart(key: str, y: Named, is_lowest: bool) -> Chart:
            legend = [LegendEntry(each.label, each.colour, each.dash) for each in tracks]
            empty = time_chart(f"accuracy {key}", model, (run.t_start, run.t_end))
            legend = legend if self.is_presented or key == "error" else []
            return replace(empty, y=y, legend=legend, names_x=is_lowest or self.is_presented)

        errors = [
            time_curve(
                each.times, 100 * np.maximum(each.errors, 1e-16), style.colour, style.dash, Named(style.label, "%")
            )
            for style, each in pairs
        ]
        self.errors.show_chart(replace(chart("error", Named(tr("% of range")), False), curves=errors, log_y=True))
        self._show_steps(assessed, chart("steps", Named("h", model.file.time_unit), not model.file.conserved), shown)
        if name := self.conserved.value:
            unit = model.quantities[name].unit
            drifts = [
                time_curve(each.run.plot_times, each.drifts[name], style.colour, style.dash, Named(style.label, unit))
                for style, each in pairs
            ]
            y = Named(f"Δ{model.quantities[name].symbol}", unit)
            self.drift.show_chart(replace(chart(f"drift {name}", y, True), curves=drifts, zero_line=True))

    def _show_convergence(self, found: Converging | None) -> None:
        self.convergence.show_chart(_convergence_chart(found) if found else Chart())
        hint = tr("A slope of 2 means that half the step leaves a quarter of the error.")
        if found and found.is_all_lost:
            hint = tr("Even the smallest step loses the motion, so no slope shows. Try an earlier end time.")
        elif found and any(found.slope(method) is None for method in found.errors):
            hint = tr("A method has no slope here if its errors lie on no line, or are as small as rounding.")
        has_others = not set(self.options.compare_with) <= set(FIXED_STEP_METHODS)
        others = tr("A method that chooses its own steps has no line here.") if has_others else ""
        self.progress_row.show_state(len(found.errors) / len(found.question[1]) if found else 0.0, [hint, others])

    def _show_steps(self, assessed: Assessed, empty: Chart, shown: Shown) -> None:
        curves, run = [], assessed.solved.run
        for each in assessed.tracks:
            motion = each.track.motion
            some = slice(1, None, 1 + motion.step_count // _MOST_STEPS_DRAWN)
            edges = np.column_stack([motion.starts[some], motion.ends[some]]).ravel()
            named = Named(each.label, empty.y.unit)
            curves.append(time_curve(edges, motion.lengths[some].repeat(2), each.colour, each.dash, named))
        holding = np.maximum(run.motion.index_at(run.event_times), min(1, run.steps))
        marks = event_marks(Shown(run, hidden_events=shown.hidden_events), run.event_times, run.motion.lengths[holding])
        self.steps.show_chart(replace(empty, curves=curves, marks=marks, log_y=True))

    def follow(self, shown: Shown, moment: Moment) -> None:
        assessed = self.answer(ACCURACY)
        self.on_regions.setText(" ".join(moment.outcome(on_the_regions(self.answer(STABILITY) or []), [])))
        rows = [_cells(each) for each in assessed.assessments] if assessed else []
        rows = moment.outcome(rows, [[name, *["?"] * len(rest)] for name, *rest in rows])
        if rows != self._rows:
            self._rows = rows
            headers = [tr("Method"), tr("Steps"), tr("Evals"), tr("Error"), tr("Ends"), tr("Trusted")]
            self.table.fill(headers, len(rows), rows.__getitem__)
            self.table.fit_rows(len(METHODS))
        self.verdict.setText(moment.outcome(_verdict(assessed), "") if assessed else "")
        set_role(self.verdict, "muted" if shown.overlay.untrusted_from is None else "alert")


def _convergence_chart(found: Converging) -> Chart:
    curves, legend = [], []
    for method, shares in found.errors.items():
        errors, slope, name, colour = 100 * shares, found.slope(method), method_name(method), method_colour(method)
        guide = slope_guide(found.steps, errors, ORDERS[method])
        curves += [guide] if guide and slope is not None else []
        curves += [
            Curve(found.steps[::-1], errors[::-1], colour, named=Named(name, "%")),
            Curve(found.steps, errors, colour, "points"),
        ]
        legend.append(
            LegendEntry(name if slope is None else tr("{method}: slope {n}", method=name, n=f"{slope:.1f}"), colour)
        )
    x, y = Named(tr("Step size"), found.reference.model.file.time_unit), Named(tr("Largest error"), tr("% of range"))
    known = np.concatenate([np.empty(0), *found.errors.values()])
    span = (max(50 * np.fmin.reduce(known, initial=1e-2), 1e-13), min(200 * np.fmax.reduce(known, initial=0.1), 1e3))
    return Chart("accuracy convergence", curves, legend=legend, x=x, y=y, y_range=span, log_x=True, log_y=True)


def _cells(each: Assessment) -> list[str]:
    run, until = each.run, each.trusted_until
    if until is None and run.outcome is Outcome.FAILED:
        until = run.t_end
    trusted = tr("all") if until is None else tr("to {t}", t=short(until, 3))
    return [
        method_name(each.method),
        f"{run.steps:,}",
        f"{run.solution.evaluations:,}",
        f"{100 * each.largest_error:,.0f} %"
        if 0.1 <= each.largest_error < 1e3
        else f"{short(100 * each.largest_error, 2)} %",
        short(run.t_end, 3),
        trusted,
    ]


def _verdict(assessed: Assessed) -> str:
    solver, reference = assessed.solved.setup.solver, assessed.reference
    tight, until = tighter(solver), assessed.assessments[0].trusted_until
    sentences = [
        tr(
            "Error is a share of each state's range, against {method} at rtol {rtol}.",
            method=tight.method,
            rtol=short(tight.rtol, 2),
        )
    ]
    if until is not None:
        sentences.append(
            tr(
                "It passes {limit:.0%} at t = {t}: from there the timeline is shaded.",
                limit=TRUST_LIMIT,
                t=short(until, 3),
            )
        )
    if reference.outcome is Outcome.FAILED:
        sentences.append(tr("That run got only to t = {t}.", t=short(reference.t_end, 4)))
    elif not solver.fixed_step and tight.rtol > solver.attainable_rtol / 10:
        sentences.append(tr("That is hardly tighter than this run, so the error is only a rough guess."))
    return " ".join(sentences)
