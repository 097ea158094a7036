"""`odegui render`: the window's own stage or graph, drawn without a window."""

from pathlib import Path

from PySide6.QtCore import QCoreApplication, QObject, Qt

from odegui.files.writing import write_atomically
from odegui.lab.results import Solved
from odegui.problem import Problem, tr
from odegui.progress import unwatched
from odegui.ui.drawing.canvas import Canvas
from odegui.ui.export.pictures import STILLS, Exhibit, gif
from odegui.ui.stage.stage_card import StageCard
from odegui.ui.state.document import Document
from odegui.ui.state.player import Player
from odegui.ui.state.worker import Worker
from odegui.ui.views.graphs import GraphsView
from odegui.ui.widgets.theme import LIGHT, look


def render(solved: Solved, path: Path, size: tuple[int, int], t: float, scene: int, graph: list[str]) -> None:
    """With names in `graph`, those are drawn in place of the stage."""
    (width, height), owner, usual = size, QObject(), (look.theme, look.em)
    look.use(LIGHT, max(round(min(width / 50, height / 36)), 9))
    document = Document(solved.setup, Worker(owner), owner)
    document.scene, document.graphs, document.view = scene, [("", graph)], "graphs"
    player = Player(document, owner)
    document.live.clear(solved)
    player.seek(t)
    holder = GraphsView(document, player) if graph else StageCard(document, player, brief=False)
    try:
        canvas: Canvas
        if isinstance(holder, GraphsView):
            canvas, legend = holder.graphs[0].plot, holder.graphs[0].legend
        else:
            canvas, legend = holder.stage, holder.legend
        exhibit = Exhibit(document.model.title, [legend, canvas] if graph else [canvas, legend])
        holder.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        holder.show()
        if legend.whole_height(width) > height / 3:
            legend.set_entries([])
        canvas.setFixedSize(width, height - legend.whole_height(width))
        QCoreApplication.processEvents()
        ending = path.suffix.lower()
        data = STILLS[ending](exhibit, 1) if ending in STILLS else gif(exhibit, player, unwatched)
    finally:
        holder.close()
        holder.deleteLater()
        look.use(*usual)
    if not data:
        raise Problem(tr("The picture could not be drawn."))
    write_atomically(path, data)
