"""A place where a watched function changes sides."""

from enum import Enum
from typing import NamedTuple

from odegui.solve.header import C
from odegui.solve.outcome import Moment
from odegui.solve.regime import Regime
from odegui.solve.system import Vector


class Passage(Enum):
    ZERO = C.ZERO
    JUMP = C.JUMP
    DEPARTURE = C.DEPARTURE
    """Off a zero that the function had been resting on."""
    START = -1
    """No crossing at all, but the firing that `at_start` asks for."""


class Crossing(NamedTuple):
    t: float
    x: Vector
    side: int
    """The side that the function passes to."""
    passage: Passage = Passage.ZERO
    confirmed_at: Moment | None = None
    """A point just after it where the motion is clearly under way, if it has come straight out of the noise."""
    step_end: Moment | None = None
    jumped_from: tuple[Regime, float, Vector] | None = None
    """The regime, time and state just before a jump."""
