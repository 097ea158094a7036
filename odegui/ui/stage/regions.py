"""The regions and contours of a scene, found anew for what is in sight."""

from collections.abc import Iterator

import numpy as np
from contourpy import contour_generator
from PySide6.QtCore import QPointF

from odegui.arrays import Array
from odegui.scene.staging import Staging
from odegui.ui.plot.lens import Lens
from odegui.ui.plot.lines import outline_of
from odegui.ui.plot.marks import Mark, Polygon, Stroke
from odegui.ui.widgets.theme import look

_CELL, _HASTY_CELL = 3, 9
"""Pixels between the points at which the function is asked."""


def region_marks(lens: Lens, staging: Staging, layers: tuple[str, ...], is_hasty: bool, t: float) -> Iterator[Mark]:
    if all(rule.level is None for rule in staging.scene.shapes):
        return
    area, cell = lens.area, _HASTY_CELL if is_hasty else _CELL
    x, y = np.meshgrid(
        np.linspace(*lens.x.span, 2 + int(area.width() / cell)),
        np.linspace(*lens.y.span, 2 + int(area.height() / cell)),
    )
    for style, level in staging.levels(x, y, t):
        if style.layer not in (None, *layers) or not (level > 0).any():
            continue
        contours = contour_generator(x, y, np.ma.masked_invalid(level), line_type="Separate", fill_type="OuterOffset")
        if style.kind == "region":
            for points, offsets in zip(*contours.filled(0, np.inf), strict=True):
                loops = np.split(lens.pixels(*np.asarray(points).T), offsets[1:-1])
                yield Polygon(_joined(loops), look.colour(style.colour, 0.3))
        if lines := [np.vstack([np.asarray(line), np.full(2, np.nan)]) for line in contours.lines(0)]:
            points = lens.pixels(*np.vstack(lines).T)
            yield Stroke(points, look.colour(style.colour), look.em / 9, "dash" if style.dashed else "solid")


def _joined(loops: list[Array]) -> list[QPointF]:
    """An outline and its holes as one polygon. It goes to each hole and back on one line, which covers nothing."""
    corners = np.vstack([part for loop in loops for part in (loop[outline_of(loop)], loops[0][:1])])
    return [QPointF(x, y) for x, y in corners.tolist()]
