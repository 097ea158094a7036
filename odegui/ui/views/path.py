"""The path of an arm's tip: its shape, its way points and its elbow, and whether it stays within reach."""

from typing import cast

import numpy as np
from PySide6.QtCore import QModelIndex

from odegui.lab import paths, pipeline
from odegui.lab.setup import Setup
from odegui.model.quantities import read_number
from odegui.model.runtime.track import Run
from odegui.problem import NOWHERE, Problem, tr
from odegui.robot.route import SHAPES
from odegui.ui.drawing.chart import Chart, Curve
from odegui.ui.drawing.legend import LegendEntry
from odegui.ui.panels.rows import NumberField, NumberRow
from odegui.ui.stage.route import MOST_GRIPS
from odegui.ui.state.document import Document
from odegui.ui.state.player import Player
from odegui.ui.views.view import Figure, View, time_label
from odegui.ui.widgets import dialogs
from odegui.ui.widgets.controls import Choice, across, down, label, scrolling, tool_button, wrapping
from odegui.ui.widgets.numbers import short, with_unit
from odegui.ui.widgets.table_view import TableView


class PathView(View):
    def __init__(self, document: Document, player: Player) -> None:
        super().__init__(document, player)
        model = document.model
        assert model.path is not None
        self._unit, joint = model.quantities[model.path.links[0]].unit, model.quantities[model.path.joints[1]].symbol
        names = tr("Line"), tr("Circle"), tr("Figure eight")
        self.shape = Choice(
            tr("Shape"), [(tr("The model's own"), None), *zip(names, SHAPES, strict=True)], self._reshape
        )
        self.shape.setPlaceholderText(tr("Your own"))
        bends = [(tr("Bent right, {angle} < 0", angle=joint), -1), (tr("Bent left, {angle} > 0", angle=joint), 1)]
        self.elbow = Choice(tr("Elbow"), bends, self._bend)
        self.load = tool_button(tr("Load CSV…"), self._load, hint=tr("A table with the columns x, y and maybe t"))
        self.message, self.hint = label(role="alert", wrap=True), label(role="muted", wrap=True)
        self.table = TableView(tr("Way points"))
        self.table.selectionModel().currentRowChanged.connect(self._row_chosen)
        self.rows = [NumberRow(document, self._field(axis), compact=True) for axis in (0, 1)]
        self.add, self.remove = tool_button(tr("Add"), self._add), tool_button(tr("Remove"), self._remove)
        self.reach = Figure(player, tr("Reach"))
        editing = wrapping(*self.rows, self.add, self.remove, *(row.message for row in self.rows))
        shape = across(label(tr("Shape"), "heading"), self.shape, self.load, grow=self.shape)
        elbow = across(label(tr("Elbow"), "heading"), self.elbow, grow=self.elbow)
        column = down(shape, elbow, self.message, self.hint, self.table, editing, self.reach, gap=0.3, grow=self.reach)
        self.setLayout(down(scrolling(column)))
        self.details = [self.load, self.hint, self.table, editing]
        document.setup_changed.connect(self._show_path)
        document.way_point_changed.connect(self._show_chosen)
        self._show_path()

    def _chosen(self, setup: Setup) -> int:
        return min(self.document.way_point, len(paths.route_of(setup).points) - 1)

    def _field(self, axis: int) -> NumberField:
        def place(setup: Setup) -> list[float]:
            return list(paths.route_of(setup).points[self._chosen(setup)][1:])

        def write(setup: Setup, text: str) -> Setup:
            to = np.where(np.arange(2) == axis, read_number(text, NOWHERE), place(setup))
            return paths.with_point_moved(setup, self._chosen(setup), to)

        return NumberField(f"way point {axis}", "xy"[axis], lambda setup: round(place(setup)[axis], 9), write)

    def _reshape(self, shape: object) -> None:
        self.document.edit("path", lambda setup: paths.with_shape(paths.on_its_path(setup), cast(str | None, shape)))

    def _bend(self, sign: object) -> None:
        self.document.edit("path", lambda setup: paths.on_its_path(setup).with_route(setup.route, cast(int, sign)))

    def _load(self) -> None:
        kinds = {".csv": tr("Tables"), ".tsv": tr("Tables"), ".txt": tr("Text")}
        if path := dialogs.file_to_open(self, tr("Load a path"), kinds):
            self.document.edit("path", lambda setup: paths.with_file(paths.on_its_path(setup), path))

    def _add(self) -> None:
        after = min(self._chosen(self.document.setup), len(paths.route_of(self.document.setup).points) - 2)
        self.document.edit("path", lambda setup: paths.with_point_added(setup, after))
        self.document.choose_way_point(after + 1)

    def _remove(self) -> None:
        self.document.edit("path", lambda setup: setup.with_route(paths.route_of(setup).without(self._chosen(setup))))

    def _row_chosen(self, index: QModelIndex) -> None:
        if index.isValid() and index.row() != self._chosen(self.document.setup):
            self.document.choose_way_point(index.row())

    def _show_chosen(self) -> None:
        self.table.selectRow(self._chosen(self.document.setup))
        for row in self.rows:
            row.refresh()

    def refresh(self, run: Run) -> None:
        """The path is shown from the set-up, since one that is out of reach gives no run."""

    def _dim(self) -> None:
        pass

    def _show_path(self) -> None:
        setup, complaint = self.document.setup, self.document.complaint
        self.message.setText(complaint.message if complaint and complaint.field == "path" else "")
        self.message.setVisible(bool(self.message.text()))
        try:
            plan, route = pipeline.path_plan(setup), paths.route_of(setup)
        except Problem:  # the message says why
            return
        self.shape.show_value(paths.shape_of(setup))
        self.elbow.show_value(setup.elbow)
        by_hand = tr("Drag the way points on the stage. Double-click there to add one, or on one to remove it.")
        self.hint.setText(by_hand if len(route.points) <= MOST_GRIPS else tr("These way points are too many to drag."))
        self.remove.setEnabled(len(route.points) > 2)
        times = route.times(setup.model.t_start, setup.t_end).tolist()

        def cells(row: int) -> list[str]:
            return [str(row + 1), *(short(round(each, 9), 4) for each in (times[row], *route.points[row][1:]))]

        self.table.fill(
            ["#", time_label(setup.model), *(with_unit(axis, self._unit) for axis in "xy")], len(times), cells
        )
        self.table.fit_rows(5)
        self._show_chosen()
        span = plan.t[[0, -1]]
        limits = [Curve(span, np.full(2, limit), "green", "dash") for limit in (plan.near, plan.far)]
        curves = [*limits, Curve(plan.t, np.hypot(plan.x, plan.y), "blue", times=plan.t)]
        keys = [LegendEntry(tr("tip to base"), "blue"), LegendEntry(tr("limits"), "green", "dash")]
        self.reach.show_chart(Chart(curves, (), time_label(setup.model), self._unit, (span[0], span[1])), keys)
