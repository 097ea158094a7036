"""The regions and contours of a scene, found anew for what is in sight."""

import numpy as np
from contourpy import contour_generator
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter, QPainterPath

from odegui.scene.staging import Staging
from odegui.solve.system import Array
from odegui.ui.drawing.lens import Lens
from odegui.ui.drawing.lines import draw_line, outline_of
from odegui.ui.widgets.theme import look

_CELL, _HASTY_CELL = 3, 9
"""Pixels between the points at which the function is asked."""


def paint_regions(painter: QPainter, lens: Lens, staging: Staging, layers: tuple[str, ...], is_hasty: bool) -> None:
    if all(rule.level is None for rule in staging.scene.shapes):
        return
    area, cell = lens.area, _HASTY_CELL if is_hasty else _CELL
    x, y = np.meshgrid(
        np.linspace(*lens.x.span, 2 + int(area.width() / cell)),
        np.linspace(*lens.y.span, 2 + int(area.height() / cell)),
    )
    for style, level in staging.levels(x, y):
        if style.layer not in (None, *layers) or not (level > 0).any():
            continue
        contours = contour_generator(x, y, np.ma.masked_invalid(level), line_type="Separate", fill_type="OuterOffset")
        if style.kind == "region":
            path = QPainterPath()
            for points, offsets in zip(*contours.filled(0, np.inf), strict=True):
                for loop in np.split(lens.pixels(*np.asarray(points).T), offsets[1:-1]):
                    _add_loop(path, loop)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.fillPath(path, look.colour(style.colour, 0.3))
        for line in contours.lines(0):
            points = lens.pixels(*np.asarray(line).T)
            draw_line(painter, points, look.colour(style.colour), look.em / 9, "dash" if style.dashed else "solid")


def _add_loop(path: QPainterPath, points: Array) -> None:
    path.addPolygon([QPointF(x, y) for x, y in points[outline_of(points)].tolist()])
    path.closeSubpath()
