"""A picture of numbers over a grid, in the colours of the colour scale."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtGui import QImage, QPainter

from odegui.solve.system import Array
from odegui.ui.drawing.lens import Lens, Scale
from odegui.ui.widgets.theme import look

NO_VALUE = "line"
"""The colour of a cell that has no value."""
_SHADES = 254


@dataclass(frozen=True, eq=False)
class Raster:
    x_edges: Array
    y_edges: Array
    values: Array
    """Indexed by row from the bottom, then column."""
    scale: Scale
    """From a value to its place on the colour scale."""
    name: str


def _cells_at(edges: Array, scale: Scale, pixels: int) -> np.ndarray:
    """For each pixel along an axis, its cell counted from 1. Those outside get 0 or one more than the last."""
    return np.nan_to_num(scale.shares(edges), nan=-np.inf).searchsorted((np.arange(pixels) + 0.5) / pixels)


def paint_raster(painter: QPainter, lens: Lens, raster: Raster) -> None:
    shades = np.nan_to_num(raster.scale.shares(raster.values).clip(0, 1) * (_SHADES - 1), nan=_SHADES)
    framed = np.pad(shades.astype(np.uint8), 1, constant_values=_SHADES + 1)
    colours = [*map(look.colour, np.linspace(0, 1, _SHADES).tolist()), look.colour(NO_VALUE), look.colour("card", 0)]
    width, height = (max(round(side), 1) for side in (lens.area.width(), lens.area.height()))
    rows, columns = _cells_at(raster.y_edges, lens.y, height)[::-1], _cells_at(raster.x_edges, lens.x, width)
    pixels = np.array([each.rgba() for each in colours], dtype=np.uint32)[framed][rows][:, columns].tobytes()
    painter.drawImage(lens.area, QImage(pixels, width, height, QImage.Format.Format_ARGB32).copy())
