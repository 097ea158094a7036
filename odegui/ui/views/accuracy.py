"""What a run cost, how far it can be trusted, and how other methods fare."""

import math
from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractItemView, QMenu, QToolButton

from odegui.lab.analyses.accuracy import TRUST_LIMIT, Assessment, tighter
from odegui.lab.results import Assessed
from odegui.model.language.tokens import plain_name
from odegui.model.runtime.track import Run
from odegui.problem import tr
from odegui.solve.options import FIXED_STEP_METHODS, METHODS
from odegui.solve.outcome import Outcome
from odegui.ui.drawing.chart import Chart, Curve
from odegui.ui.drawing.legend import LegendEntry
from odegui.ui.panels.fields import step_field
from odegui.ui.panels.rows import NumberRow
from odegui.ui.state.document import Document
from odegui.ui.state.player import Player
from odegui.ui.tracks import Styled, method_name, method_tracks
from odegui.ui.views.view import Figure, View, event_marks, time_label
from odegui.ui.widgets.controls import Choice, across, down, label, scrolling, set_role, tool_button
from odegui.ui.widgets.numbers import short, with_unit
from odegui.ui.widgets.table_view import TableView
from odegui.ui.widgets.theme import look

_MOST_STEPS_DRAWN = 20_000


class AccuracyView(View):
    def __init__(self, document: Document, player: Player) -> None:
        super().__init__(document, player)
        self.menu = QMenu(self)
        for method in METHODS:
            action = self.menu.addAction(method_name(method))
            action.setCheckable(True)
            action.toggled.connect(partial(document.overlay, method))
        lay_over = tool_button(tr("Compare with ▾"), hint=tr("Lay other methods over the current one"))
        lay_over.setMenu(self.menu)
        lay_over.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.step = NumberRow(document, step_field(document))
        self.step.setMinimumWidth(look.px(15))
        self.verdict = label(wrap=True)
        self.table = TableView(tr("Cost and error"))
        self.table.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.table.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.errors, self.steps = Figure(player, tr("Error")), Figure(player, tr("Step size"))
        conserved = [
            (document.model.quantities[name].caption, name) for name in map(plain_name, document.model.file.conserved)
        ]
        self.conserved = Choice(tr("Conserved quantity"), conserved, lambda _: self.invalidate())
        self.conserved.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        self.drift = Figure(player, tr("Drift"), self.conserved)
        column = down(self.table, self.verdict, gap=0.2)
        for figure in (self.errors, self.steps, *([self.drift] if document.model.file.conserved else [])):
            column.addWidget(figure, 1)
        scroller = scrolling(column)
        self.setLayout(down(across(lay_over, self.step, None, gap=1), scroller, gap=0.2, grow=scroller))
        self.details = [lay_over, self.table, self.verdict, self.steps, self.drift]
        self._is_secret = False
        document.accuracy.changed.connect(self.invalidate)
        document.setup_changed.connect(self.step.refresh)

    def refresh(self, run: Run) -> None:
        document = self.document
        assessed, tracks, current = document.accuracy.result, method_tracks(document), document.setup.solver.method
        for method, action in zip(METHODS, self.menu.actions(), strict=True):
            action.setVisible(method != current)
        self.step.refresh()
        self.step.setVisible(
            not self.is_brief and not {current, *document.overlay_methods}.isdisjoint(FIXED_STEP_METHODS)
        )
        rows = [_cells(each) for each in assessed.assessments] if assessed else []
        self._is_secret = self.player.horizon < math.inf
        rows = [[row[0], *"?" * len(row[1:])] for row in rows] if self._is_secret else rows
        headers = [tr("Method"), tr("Steps"), tr("Evals"), tr("Error"), tr("Ends"), tr("Trusted")]
        self.table.fill(headers, len(rows), rows.__getitem__)
        self.table.fit_rows(len(METHODS))
        if assessed is None:
            self.verdict.setText(document.accuracy.problem.message if document.accuracy.problem else "")
            for figure in (self.errors, self.steps, self.drift):
                figure.show_chart(Chart())
            return
        run = assessed.solved.run
        span, has_drift = (run.t_start, run.t_end), bool(run.model.file.conserved)
        self.verdict.setText("" if self._is_secret else _verdict(assessed))
        set_role(self.verdict, "muted" if assessed.assessments[0].trusted_until is None else "alert")
        pairs = list(zip(tracks, assessed.assessments, strict=True))
        curves = [
            Curve(each.times, 100 * np.maximum(each.errors, 1e-16), styled.colour, styled.dash)
            for styled, each in pairs
        ]
        keys = [LegendEntry(styled.label, styled.colour, styled.dash) for styled in tracks]
        self.errors.show_chart(
            Chart(curves, (), time_label(run.model) * self.is_brief, tr("% of range"), span, logarithmic=True), keys
        )
        self._show_steps(run, tracks, "" if has_drift else time_label(run.model))
        if has_drift:
            name = plain_name(run.model.file.conserved[self.conserved.currentIndex()])
            curves = [
                Curve(each.run.plot_times, each.drifts[name], styled.colour, styled.dash) for styled, each in pairs
            ]
            quantity = run.model.quantities[name]
            y_label = with_unit(f"Δ{quantity.symbol}", quantity.unit)
            self.drift.show_chart(Chart(curves, (), time_label(run.model), y_label, span, zero_line=True))

    def follow(self, t: float) -> None:
        if self._is_secret != (self.player.horizon < math.inf):
            self.invalidate()

    def _show_steps(self, run: Run, tracks: list[Styled], x_label: str) -> None:
        curves = []
        for styled in tracks:
            motion = styled.track.motion
            some = slice(1, None, 1 + motion.step_count // _MOST_STEPS_DRAWN)
            edges = np.column_stack([motion.starts[some], motion.ends[some]]).ravel()
            curves.append(Curve(edges, motion.lengths[some].repeat(2), styled.colour, styled.dash))
        holding = np.maximum(run.motion.index_at(run.event_times), min(1, run.steps))
        marks = event_marks(run, run.event_times, run.motion.lengths[holding])
        y_label = with_unit("h", run.model.file.time_unit)
        self.steps.show_chart(Chart(curves, marks, x_label, y_label, (run.t_start, run.t_end), logarithmic=True))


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
