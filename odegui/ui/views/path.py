"""The path of an arm's tip: its shape, its way points and its elbow, and whether it stays within reach."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QModelIndex

from odegui.files.table.endings import TABLE_ENDINGS
from odegui.model.model import Model
from odegui.model.quantities import read_number
from odegui.numbers import short, with_unit
from odegui.problem import NOWHERE, Problem, tr
from odegui.robot.plan import Plan
from odegui.robot.route import SHAPES, Route
from odegui.setup import paths, pipeline
from odegui.setup.field_kinds import NumberField
from odegui.setup.setup import Setup
from odegui.tools.path.options import PathOptions
from odegui.ui.drawing.chart import Curve, Named, time_chart, time_curve
from odegui.ui.drawing.legend import LegendEntry
from odegui.ui.panels.rows import NumberRow
from odegui.ui.stage.route import MOST_GRIPS
from odegui.ui.state.document import Document
from odegui.ui.state.player import Player
from odegui.ui.views.view import PageKey, View
from odegui.ui.widgets import dialogs
from odegui.ui.widgets.controls import Choice, WrappingRow, across, boxed, down, label, scrolling, tool_button
from odegui.ui.widgets.table_view import TableView
from odegui.viewing.overlay import Overlay
from odegui.viewing.shown import Shown


class PathView(View[PathOptions]):
    """It is drawn from the set-up and not from the run, since a path that is out of reach gives no run."""

    options_kind = PathOptions
    overlay = Overlay(edits_path=True)

    @staticmethod
    def title() -> str:
        return tr("Path")

    @staticmethod
    def applies(model: Model) -> bool:
        return model.path is not None

    @classmethod
    def pages(cls, document: Document) -> Mapping[PageKey, str]:
        return {"reach": tr("Reach"), "table": tr("Way points")}

    def __init__(self, player: Player, is_presented: bool) -> None:
        super().__init__(player, is_presented)
        self._setup: Setup | None = None
        shapes = dict(zip(SHAPES, (tr("Line"), tr("Circle"), tr("Figure eight")), strict=True))
        self.shape = Choice(tr("Shape"), {None: tr("The model's own"), **shapes}, self._reshape)
        self.shape.setPlaceholderText(tr("Your own"))
        self.elbow = Choice(tr("Elbow"), {}, self._bend)
        self.load = tool_button(tr("Load CSV…"), self._load, hint=tr("A table with the columns x, y and maybe t"))
        self.message, self.hint = label(role="alert", wrap=True), label(role="muted", wrap=True)
        self.table = TableView(tr("Way points"))
        self.table.selectionModel().currentRowChanged.connect(self._row_chosen)
        self.rows = [NumberRow(self.document, self._field(axis), "compact") for axis in (0, 1)]
        self.add, self.remove = tool_button(tr("Add"), self._add), tool_button(tr("Remove"), self._remove)
        self.reach = self.figure(tr("Reach"))
        self.reach.plot.is_about_the_run = False
        editing = boxed(down(WrappingRow(*self.rows, self.add, self.remove), *(row.message for row in self.rows)))
        shape = across(label(tr("Shape"), "heading"), self.shape, self.load, grow=self.shape)
        elbow = across(label(tr("Elbow"), "heading"), self.elbow, grow=self.elbow)
        column = down(shape, elbow, self.message, self.hint, self.table, editing, self.reach, gap=0.3, grow=self.reach)
        self.setLayout(down(scrolling(column)))
        self.details = [self.load, self.hint, editing]
        self.page_parts = {"reach": [self.reach], "table": [self.table]}

    def _chosen(self, setup: Setup) -> int:
        """The place of the way point that is being edited."""
        return min(self.options.way_point, len(paths.route_of(setup).points)) - 1

    def _choose(self, index: int) -> None:
        self.document.look(self.document.view.with_choice(self.name, "way_point", index + 1), is_undoable=False)

    def _field(self, axis: int) -> NumberField:
        def place(setup: Setup) -> list[float]:
            return list(paths.route_of(setup).points[self._chosen(setup)][1:])

        def write(setup: Setup, text: str) -> Setup:
            to = np.where(np.arange(2) == axis, read_number(text, NOWHERE), place(setup))
            return paths.with_point_moved(setup, self._chosen(setup), to)

        return NumberField(f"way point {axis}", "xy"[axis], lambda setup: round(place(setup)[axis], 9), write)

    def _reshape(self, shape: str | None) -> None:
        self.document.edit("path", lambda setup: paths.with_shape(paths.on_its_path(setup), shape))

    def _bend(self, sign: int) -> None:
        self.document.edit("path", lambda setup: paths.on_its_path(setup).with_route(setup.route, sign))

    def _load(self) -> None:
        kinds = {" *".join(TABLE_ENDINGS): tr("Tables")}  # The box puts a star before the first.
        if path := dialogs.file_to_open(self, tr("Load a path"), kinds):
            self.document.edit("path", lambda setup: paths.with_file(paths.on_its_path(setup), path))

    def _add(self) -> None:
        def with_another(setup: Setup) -> Setup:
            return paths.with_point_added(setup, min(self._chosen(setup), len(paths.route_of(setup).points) - 2))

        chosen, count = self.table.currentIndex().row(), self.table.model().rowCount()
        self.document.edit("path", with_another)
        self._choose(min(chosen + 1, count - 1))

    def _remove(self) -> None:
        self.document.edit("path", lambda setup: setup.with_route(paths.route_of(setup).without(self._chosen(setup))))

    def _row_chosen(self, index: QModelIndex) -> None:
        if index.isValid() and self.table.hasFocus():
            self._choose(index.row())

    def refresh(self, shown: Shown) -> None:
        pass

    def clear(self) -> None:
        pass

    def show_options(self) -> None:
        setup, complaint = self.document.setup, self.document.complaint
        self.message.setText(complaint.message if complaint and complaint.field == "path" else "")
        self.message.setVisible(bool(self.message.text()))
        try:
            if setup != self._setup:
                self._show_path(setup, pipeline.path_plan(setup), paths.route_of(setup))
                self._setup = setup
            self.shape.show_value(paths.shape_of(setup))
        except Problem:  # The message says why.
            return
        self.elbow.show_value(setup.elbow)
        self.table.selectRow(self._chosen(setup))
        for row in self.rows:
            row.refresh()

    def _show_path(self, setup: Setup, plan: Plan, route: Route) -> None:
        model = setup.model
        assert model.path is not None
        unit, joint = model.quantities[model.path.links[0]].unit, model.quantities[model.path.joints[1]].symbol
        bends = {-1: tr("Bent right, {angle} < 0", angle=joint), 1: tr("Bent left, {angle} > 0", angle=joint)}
        self.elbow.set_options(bends)
        by_hand = tr("Drag the way points on the stage. Double-click there to add one, or on one to remove it.")
        self.hint.setText(by_hand if len(route.points) <= MOST_GRIPS else tr("These way points are too many to drag."))
        self.remove.setEnabled(len(route.points) > 2)
        times = route.times(model.t_start, setup.t_end).tolist()

        def cells(row: int) -> list[str]:
            return [str(row + 1), *(short(round(each, 9), 4) for each in (times[row], *route.points[row][1:]))]

        headers = ["#", with_unit("t", model.file.time_unit), with_unit("x", unit), with_unit("y", unit)]
        self.table.fill(headers, len(times), cells)
        self.table.fit_rows(None if self.is_presented else 5)
        span = plan.t[[0, -1]]
        limits = [Curve(span, np.full(2, limit), "green", "dash") for limit in (plan.near, plan.far)]
        distance = time_curve(plan.t, np.hypot(plan.x, plan.y), "blue", named=Named(tr("tip to base"), unit))
        chart = replace(
            time_chart("path reach", model, (span[0], span[1])),
            curves=[*limits, replace(distance, has_dot=True)],
            legend=[LegendEntry(tr("tip to base"), "blue"), LegendEntry(tr("limits"), "green", "dash")],
            y=Named("", unit),
        )
        self.reach.show_chart(chart)


VIEW = PathView
