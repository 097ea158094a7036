"""A small picture of a run's scene."""

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPixmap

from odegui.lab.shown import Moment
from odegui.model.runtime.track import Run
from odegui.scene.staging import Staging
from odegui.ui.drawing.tracing import Tracer
from odegui.ui.stage.framing import fitted
from odegui.ui.stage.scene_picture import ScenePicture
from odegui.ui.widgets.theme import look

_ENLARGED = 2.2
"""It is drawn so much larger than it is shown, so that lines and balls shrink with it."""
_POSE = 0.3
"""The share of the run that has passed in the picture."""


def thumbnail(run: Run, scene: int, size: QSizeF) -> QPixmap:
    picture = QPixmap((size * _ENLARGED).toSize())
    picture.fill(Qt.GlobalColor.transparent)
    area, staging = QRectF(picture.rect()), Staging(run.model.scenes[scene], run)
    drawn, lens = ScenePicture(staging, ("path",), (), Tracer(None)), fitted(staging.bounds, area, 0.8 * look.em)
    drawn.is_labelled, t = False, run.t_start + _POSE * (run.t_end - run.t_start)
    frame = QPainterPath()
    frame.addRoundedRect(area, look.em, look.em)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillPath(frame, look.colour("wash"))
        painter.setClipPath(frame)
        drawn.paint_still(painter, lens, Moment(t))
        drawn.paint_moving(painter, lens, t)
    return picture
