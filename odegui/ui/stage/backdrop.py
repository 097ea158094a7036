"""The place in which a scene happens: a sky, or space with its stars."""

import cmath
from collections.abc import Iterator

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QLinearGradient

from odegui.model.symbolic.expr import ZERO
from odegui.scene.staging import Staging
from odegui.ui.plot.lens import Lens
from odegui.ui.plot.lines import as_points
from odegui.ui.plot.marks import Dots, Mark, Panel
from odegui.ui.widgets.theme import look

_random = np.random.default_rng(1)
_STARS = [
    (np.sqrt(_random.random(count)) * np.exp(2j * np.pi * _random.random(count)), size, strength)
    for count, size, strength in ((150, 1, 0.6), (45, 2, 0.6))
]
"""Their places in a circle of radius 1, their size in pixels, and how bright they are."""


def backdrop(staging: Staging, whole: QRectF) -> list[Mark]:
    if staging.scene.table.backdrop == "plain":
        return []
    light = QLinearGradient(whole.topLeft(), whole.bottomLeft())
    light.setStops([(0, look.colour("zenith")), (1, look.colour("horizon"))])
    return [Panel(whole, light)]


def stars_move(staging: Staging) -> bool:
    return staging.scene.stars_turn is not ZERO


def stars(staging: Staging, lens: Lens, t: float) -> Iterator[Mark]:
    """They are too far away to be zoomed, and turn about the origin, or about the middle if that is out of sight."""
    if look.theme is not look.theme_on("space"):
        return
    area, origin = lens.area, lens.point(0, 0)
    pole = complex(*(origin if lens.sees(origin) else area.center()).toTuple())
    corners = area.topLeft(), area.topRight(), area.bottomLeft(), area.bottomRight()
    reach = max(abs(complex(*corner.toTuple()) - pole) for corner in corners)
    turn = cmath.exp(-1j * np.nan_to_num(staging.stars_turn(t))) if stars_move(staging) else 1
    for places, size, strength in _STARS:
        yield Dots(as_points(pole + reach * turn * places), look.faded("ink", strength), size)
