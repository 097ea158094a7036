"""The part of a long or a steered run that is on show."""

import math
from typing import NamedTuple

from odegui.setup.setup import Setup

_STRIDE, _EDGE = 0.25, 0.9
"""As shares of a lap: the graphs scroll by the first whenever the present comes to the second."""
_AHEAD = 1 / 16
"""What is steered is drawn between one and two of these shares of a lap ahead, since the hand will change the rest."""


class Sight(NamedTuple):
    first: float
    last: float
    drawn_until: float


def sight_at(setup: Setup, t: float, is_steered: bool) -> Sight:
    t_start, lap = setup.model.t_start, setup.lap_length
    strides = max(math.ceil(((t - t_start) / lap - _EDGE) / _STRIDE), 0)
    first = max(min(t_start + strides * _STRIDE * lap, setup.t_end - lap), t_start)
    ahead = t_start + _AHEAD * lap * (math.floor((t - t_start) / (_AHEAD * lap)) + 2)
    return Sight(first, first + lap, min(ahead, first + lap) if is_steered else first + lap)
