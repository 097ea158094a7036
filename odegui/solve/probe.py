"""Read a gauge at one point, with the band of noise within which it cannot be told from zero."""

import math
from typing import NamedTuple

from odegui.solve.regime import Regime
from odegui.solve.system import NOISE, ROUNDINGS, Gauge, Vector
from odegui.solve.tolerance import Tolerance


class Sample(NamedTuple):
    value: float
    band: float
    rounding: float


class Probe:
    """Reads a gauge in one regime."""

    def __init__(self, gauge: Gauge, regime: Regime, tolerance: Tolerance, noise: float = NOISE) -> None:
        self.gauge = gauge
        self.regime = regime
        self.tolerance = tolerance
        self.noise = noise

    def read(self, t: float, x: Vector) -> Sample:
        value, error, rounding = self.regime.at(self.gauge.with_noise, t, [*x, *self.tolerance.band_arguments])
        rounding = ROUNDINGS * abs(rounding) if math.isfinite(rounding) else 0.0
        return Sample(value, self.noise * abs(error) + rounding if math.isfinite(error) else rounding, rounding)

    def rate(self) -> "Probe":
        return Probe(self.gauge.rate, self.regime, self.tolerance, self.noise)

    def is_faint(self, t: float, x: Vector) -> bool:
        """Whether it is within the error that steps across the states' whole range could leave."""
        tolerance = self.tolerance
        floors = (tolerance.rtol * tolerance.peaks + tolerance.floors).tolist()
        value, error, rounding = self.regime.at(self.gauge.with_noise, t, [*x, *floors, tolerance.rtol])
        return abs(value) <= self.noise * abs(error) + ROUNDINGS * abs(rounding)

    def is_decisive(self, t: float, x: Vector, side: int) -> bool:
        """Whether a function at zero has the speed to get through the band of noise on `side`."""
        rate = self.rate()
        speed, speed_noise, _ = rate.read(t, x)
        if not speed * side > speed_noise:
            return False
        braking, span = -side * rate.rate().read(t, x).value, self.tolerance.span
        if abs(speed) * span + max(-braking, 0.0) * span * span / 2 < self._residue(t, x):
            return False  # A body that a reset has halted still creeps by what rounding left of its motion.
        return not speed * speed < 2 * braking * self.read(t, x).band

    def _residue(self, t: float, x: Vector) -> float:
        """The part of the band that is left from the states' past sizes, whatever their values are now."""
        floors = (self.tolerance.share * self.tolerance.peaks).tolist()
        error = self.regime.at(self.gauge.with_noise, t, [*x, *floors, 0.0])[1]
        return self.noise * abs(error) if math.isfinite(error) else 0.0
