"""A picture of numbers over a grid, in the colours of the colour scale."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF

from odegui.arrays import Array
from odegui.ui.plot.items import Bitmap
from odegui.ui.plot.lens import Lens, Scale
from odegui.ui.plot.marks import Mark, Panel
from odegui.ui.widgets.theme import look

NO_VALUE = "line"
"""The colour of a cell that has no value."""


@dataclass(frozen=True, eq=False)
class Raster:
    x_edges: Array
    y_edges: Array
    values: Array
    """Indexed by row from the bottom, then column."""
    scale: Scale
    """From a value to its place on the colour scale."""
    name: str

    @property
    def key(self) -> Scale | None:
        """What its colour bar spans, once any cell has a value."""
        return self.scale if np.isfinite(self.values).any() else None


def _cells_at(edges: Array, scale: Scale, pixels: int) -> np.ndarray:
    """For each pixel along an axis, its cell counted from 1. Those outside get 0 or one more than the last."""
    return np.nan_to_num(scale.shares(edges), nan=-np.inf).searchsorted((np.arange(pixels) + 0.5) / pixels)


def raster_marks(lens: Lens, raster: Raster) -> list[Mark]:
    """It is sampled at each pixel, since its cells need not be alike on the axes that are chosen."""
    shares = np.pad(raster.scale.shares(raster.values).clip(0, 1).astype(np.float32), 1, constant_values=np.nan)
    width, height = (max(round(side), 1) for side in (lens.area.width(), lens.area.height()))
    rows, columns = _cells_at(raster.y_edges, lens.y, height)[::-1], _cells_at(raster.x_edges, lens.x, width)
    whole = QRectF(*(lens.point(raster.x_edges[end], raster.y_edges[end]) for end in (0, -1))).normalized()
    return [Panel(whole & lens.area, look.colour(NO_VALUE)), Bitmap(lens.area, shares[rows][:, columns])]
