"""A small picture of a run's scene."""

import math

from PySide6.QtCore import QMarginsF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPixmap

from odegui.model.runtime.track import Run
from odegui.scene.staging import Staging
from odegui.ui.drawing.tracing import Tracer
from odegui.ui.plot.label_placer import LabelPlacer
from odegui.ui.plot.lens import Lens
from odegui.ui.plot.marks import paint_all
from odegui.ui.stage.framing import fitted, stretched
from odegui.ui.stage.scene_picture import ScenePicture
from odegui.ui.widgets.theme import look
from odegui.viewing.shown import Moment

_ENLARGED = 2.2
"""It is drawn so much larger than it is shown, so that lines and balls shrink with it."""
_POSE = 0.3
"""The share of the run that has passed in the picture."""


def lens_of(staging: Staging, area: QRectF) -> Lens:
    margin = 0.8 * look.em
    if staging.scene.table.axes:
        return stretched(staging.bounds, area, QMarginsF(*[margin] * 4))
    return fitted(staging.bounds, area, margin)


def thumbnail(run: Run, scene: int, size: QSizeF) -> QPixmap:
    picture = QPixmap((size * _ENLARGED).toSize())
    picture.fill(Qt.GlobalColor.transparent)
    area, staging = QRectF(picture.rect()), Staging(run.model.scenes[scene], run)
    drawn, lens = ScenePicture(staging, ("path",), (), Tracer(None)), lens_of(staging, area)
    drawn.is_labelled, t = False, run.t_start + _POSE * (run.t_end - run.t_start)
    still = drawn.still(lens, Moment(t), LabelPlacer(area))
    frame = QPainterPath()
    frame.addRoundedRect(area, look.em, look.em)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillPath(frame, look.colour("wash"))
        painter.setClipPath(frame)
        paint_all(painter, [*still, *drawn.left_behind(lens, -math.inf, math.inf), *drawn.moving(lens, t, t)])
    return picture
