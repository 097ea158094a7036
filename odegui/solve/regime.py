"""The smooth equations that hold between two crossings of a switch."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from odegui.solve.system import Array, Formula, Modes, System, Vector, all_finite


@dataclass(frozen=True)
class Slide:
    """Motion along a switch that both sides push toward."""

    switch: int
    below: Modes
    rate: Formula
    """Of the switch's argument."""


@dataclass(frozen=True)
class Regime:
    """Frozen modes. While sliding, `modes` is the upper side, and Filippov's blend of both sides holds."""

    modes: Modes = ()
    slide: Slide | None = None

    def at(self, formula: Formula, t: float, x: Vector) -> Vector:
        above = formula.at(t, x, self.modes)
        if self.slide is None:
            return above
        below = formula.at(t, x, self.slide.below)
        up, down = self.slide.rate.at(t, x, self.modes)[0], self.slide.rate.at(t, x, self.slide.below)[0]
        share = up / (up - down) if up != down else 0.5
        return [a + share * (b - a) for a, b in zip(above, below, strict=True)]

    def over(self, formula: Formula, t: Array, x: Array | Sequence[Array | float]) -> Array:
        above = formula.over(t, x, self.modes)
        if self.slide is None:
            return above
        below = formula.over(t, x, self.slide.below)
        up, down = self.slide.rate.over(t, x, self.modes)[0], self.slide.rate.over(t, x, self.slide.below)[0]
        with np.errstate(all="ignore"):
            return above + np.where(up != down, up / (up - down), 0.5) * (below - above)


class Field:
    """The right-hand side as a stepper sees it."""

    def __init__(self, system: System, regime: Regime) -> None:
        self.system = system
        self.regime = regime
        self.touched_edge = False
        """Set when the rates were asked for outside their domain."""
        self.last_without_value: tuple[float, Vector] | None = None
        """The latest time and state at which that happened."""
        self.lost_branch = False
        """Set once a frozen branch has had no value, even with its guard."""
        self.rates = self._careful_rates if regime.slide else self._quick_rates()

    def _quick_rates(self) -> Callable[[float, Vector], Vector]:
        careful = self._careful_rates
        try:
            strict = self.system.rates.under(self.regime.modes)
        except (ArithmeticError, ValueError):
            return careful

        def rates(t: float, x: Vector) -> Vector:
            try:
                return strict(t, x)
            except (ArithmeticError, ValueError):
                return careful(t, x)

        return rates

    def _careful_rates(self, t: float, x: Vector) -> Vector:
        rates = self.regime.at(self.system.rates, t, x)
        if all_finite(rates):
            return rates
        self.touched_edge = True
        if all_finite(x):
            self.last_without_value = t, x
        if self.system.guarded_rates and all_finite(rates := self.regime.at(self.system.guarded_rates, t, x)):
            return rates
        self.lost_branch = True
        # A frozen branch may end at its switch, as sqrt(max(x, 0)) does. The true branch then leads the solver across.
        return self.system.live_rates.at(t, x, self.regime.modes)

    def jacobian(self, t: float, x: Vector) -> Array:
        entries = [v if math.isfinite(v) else 0.0 for v in self.system.jacobian.at(t, x, self.regime.modes)]
        return np.array(entries).reshape(len(x), len(x))
