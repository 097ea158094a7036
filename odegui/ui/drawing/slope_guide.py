"""A straight line on logarithmic axes, which shows the slope that theory gives a curve."""

import numpy as np

from odegui.arrays import Array
from odegui.ui.drawing.chart import Curve
from odegui.viewing.overlay import Dash


def slope_guide(x: Array, y: Array, slope: int, dash: Dash = "dash") -> Curve | None:
    """It runs through the stretch whose slope is nearest to that one, if any is near."""
    with np.errstate(all="ignore"):
        misfits = np.nan_to_num(np.abs(np.diff(np.log10(y)) / np.diff(np.log10(x)) - slope), nan=np.inf)
        nearest = misfits.argmin()
        line = y[nearest] * (x / x[nearest]) ** slope
    return Curve(x, line, "grey", dash, role="aside") if misfits.min() < 1 else None
