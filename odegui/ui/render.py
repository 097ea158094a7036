"""`odegui render`: the stage or a graph, drawn without any widget."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QSize

from odegui.export.results import description_of
from odegui.files.writing import write_atomically
from odegui.model.format.schema import PlotTable
from odegui.problem import Problem, tr
from odegui.progress import unwatched
from odegui.setup.solving import Solved
from odegui.ui.drawing.chart_picture import ChartPicture
from odegui.ui.drawing.run_charts import graph_chart
from odegui.ui.export.film import gif
from odegui.ui.export.pictures import STILLS
from odegui.ui.stage.stage_picture import StagePicture
from odegui.ui.widgets.theme import LIGHT, look
from odegui.viewing.playback import Playback, natural_rate
from odegui.viewing.shown import Moment, Shown


def render(solved: Solved, path: Path, size: tuple[int, int], t: float, scene: int, graph: list[str]) -> None:
    """With names in `graph`, those are drawn in place of the stage."""
    (width, height), run, usual = size, solved.run, (look.theme, look.em)
    look.use(LIGHT, max(round(min(width / 50, height / 36)), 9))
    try:
        shown = Shown(run, data=solved.agreement)
        picture = ChartPicture(graph_chart(shown, graph), PlotTable()) if graph else StagePicture(shown, scene)
        if picture.legend_height(width) > height / 3:
            picture.legend = ()
        exhibit = picture.exhibit(run.model.title, QSize(width, height - picture.legend_height(width)), Moment(t))
        exhibit = replace(exhibit, description=description_of(run))
        unit = run.model.file.time_unit
        rate = natural_rate(solved.setup.t_end - run.t_start, unit)
        clock, ending = Playback(run.t_start, run.t_end, t, rate), path.suffix.lower()
        data = STILLS[ending](exhibit, 1) if ending in STILLS else gif(exhibit, clock, unit, unwatched)
    finally:
        look.use(*usual)
    if not data:
        raise Problem(tr("The picture could not be drawn."))
    write_atomically(path, data)
