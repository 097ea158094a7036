"""A worksheet's pictures. They are made without the run, so not even a scale or a frame can tell how it goes."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QRectF, QSize

from odegui.model.format.schema import Angles, PlotTable
from odegui.problem import tr
from odegui.setup import pipeline
from odegui.setup.solving import Solved
from odegui.solve.options import SolverOptions
from odegui.ui.drawing.chart import Chart
from odegui.ui.drawing.chart_picture import ChartPicture
from odegui.ui.drawing.measurements import with_measured
from odegui.ui.drawing.picture import Picture
from odegui.ui.drawing.run_charts import graph_chart
from odegui.ui.export.pictures import Exhibit
from odegui.ui.plot.board import Board, Drawing
from odegui.ui.plot.lens import Lens, Scale
from odegui.ui.plot.marks import pen
from odegui.ui.stage.stage_picture import StagePicture
from odegui.ui.widgets.theme import look
from odegui.viewing.shown import Moment, Shown

_AN_INSTANT = 1e-10
"""The share of the time span that is solved for the picture of the start."""
_SQUARE = 2.2
"""The side of the squares to sketch on, in ems."""
_POINTS = QSize(480, 380)


def start_pose(solved: Solved, scene: int, camera: Angles | None, size: QSize) -> Exhibit:
    run = solved.run
    t_end = run.t_start + _AN_INSTANT * (solved.setup.t_end - run.t_start)
    task = replace(run.task, t_end=t_end, options=SolverOptions())
    picture = StagePicture(
        Shown(pipeline.Posed(run.bound, task).solve(), layers=()), scene, is_on_paper=True, camera=camera
    )
    return picture.exhibit(tr("Stage"), size, Moment(run.t_start, run.t_start))


class _SquaredPaper(Picture):
    """A chart's axes, with their names and without their numbers."""

    has_legend_on_top = True

    def __init__(self, chart: Chart) -> None:
        self._names = str(chart.x), str(chart.y)
        quantities = [replace(entry, reading=None) for entry in chart.carried]
        self.legend = quantities if len(quantities) > 1 else []

    def lay_out(self, board: Board) -> None:
        whole = QRectF(board.rect())
        area = whole.adjusted(1.6 * look.em, look.em / 2, -1, -1.6 * look.em)
        x, y = (Scale.of((0, side / (_SQUARE * look.em))) for side in (area.width(), area.height()))
        board.main.show_lens(Lens(area, x, y), clips=False)
        board.main.show_axes(self._names, whole)
        for axis in board.main.axes:
            axis.setTicks([[(line, "") for line in np.arange(axis.range[1])]])
            axis.setTickPen(pen(look.faded("grey", 0.3), 1))

    def still(self, board: Board, moment: Moment) -> Drawing:
        return {board.main: []}

    def moving(self, board: Board, moment: Moment) -> Drawing:
        return {}


def empty_axes(chart: Chart, size: QSize) -> Exhibit:
    return _SquaredPaper(chart).exhibit(tr("Graph: {name}", name=str(chart.y)), size, Moment(0))


def points_alone(shown: Shown, name: str) -> Exhibit:
    """The measurements of one quantity, on axes that fit nothing but them."""
    named = graph_chart(shown, [name])
    chart = with_measured(Chart(named.key, x=named.x, y=named.y), shown, [name])
    title = tr("Graph: {name}", name=shown.run.model.quantities[name].caption)
    return ChartPicture(chart, PlotTable()).exhibit(title, _POINTS, Moment(shown.run.t_start))
