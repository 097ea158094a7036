"""The smooth equations that hold between two crossings of a switch."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from odegui.arrays import Array
from odegui.solve.header import C
from odegui.solve.system import Formula, Hold, Modes, System, Vector, all_finite

_TINY = 1e-300
"""It keeps a row of zeros from being divided by zero."""


@dataclass(frozen=True)
class Slide:
    """Motion along a switch that both sides push toward."""

    switch: int
    below: Modes
    rate: Formula
    """Of the switch's argument."""


@dataclass(frozen=True)
class Regime:
    """Frozen modes, and the barriers that hold. Each switch that the motion slides along is on its upper side in
    `modes`, and Filippov's blend of its two sides holds."""

    modes: Modes = ()
    slides: tuple[Slide, ...] = ()
    holds: tuple[Hold, ...] = ()

    @property
    def is_held(self) -> bool:
        """By a barrier, or along a switch."""
        return bool(self.holds or self.slides)

    def at(self, formula: Formula, t: float, x: Vector) -> Vector:
        blend = above = formula.at(t, x, self.modes)
        if not self.slides:
            return above
        for slide, share in zip(self.slides, self._shares_at(t, x), strict=True):
            below = formula.at(t, x, slide.below)
            blend = [sofar + share * (b - a) for sofar, a, b in zip(blend, above, below, strict=True)]
        return blend

    def over(self, formula: Formula, t: Array, x: Array | Sequence[Array | float]) -> Array:
        blend = above = formula.over(t, x, self.modes)
        if not self.slides:
            return above
        with np.errstate(all="ignore"):
            speeds = np.array([[each.rate.over(t, x, modes)[0] for modes in self.sides] for each in self.slides])
            for slide, share in zip(self.slides, _shares(speeds), strict=True):
                blend = blend + share * (formula.over(t, x, slide.below) - above)
        return blend

    @property
    def sides(self) -> list[Modes]:
        return [self.modes, *(each.below for each in self.slides)]

    def _shares_at(self, t: float, x: Vector) -> Vector:
        speeds = [[each.rate.at(t, x, modes)[0] for modes in self.sides] for each in self.slides]
        if len(speeds) == 1:
            up, down = speeds[0]
            return [up / (up - down) if up != down else 0.5]
        shares: Vector = _shares(np.array(speeds)).tolist()
        return shares

    def leaving(self, slide: Slide, way: int) -> "Regime":
        """With one switch put on a side, while the others go on sliding."""

        def moved(modes: Modes) -> Modes:
            changes = zip(modes, self.modes, slide.below, strict=True)
            return modes if way > 0 else tuple(own if above == below else below for own, above, below in changes)

        others = tuple(replace(each, below=moved(each.below)) for each in self.slides if each is not slide)
        return Regime(moved(self.modes), others, self.holds)


def _shares(speeds: Array) -> Array:
    """How much of its lower side each slide takes, so that the motion stays on all their switches.

    `speeds` has each switch's rate with all of them on their upper side, and then with each one on its lower side.
    """
    up, changes = speeds[:, 0], speeds[:, :1] - speeds[:, 1:]
    if len(speeds) == 1:
        return np.where(changes[0] != 0, up / changes[0], 0.5)
    # Each row is scaled, so that units make no difference. Switches that depend on each other share the load.
    sizes = np.abs(changes).max(axis=1) + _TINY
    matrices = np.nan_to_num(np.moveaxis(changes / sizes[:, None], (0, 1), (-2, -1)))
    shares: Array = np.einsum("...ij,j...->i...", np.linalg.pinv(matrices, rcond=C.DEPENDENT), up / sizes)
    return shares


class VectorField:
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
        self.rates = self._careful_rates if regime.slides else self._quick_rates()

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
        if self.system.is_large:
            return self._estimated_jacobian(t, np.array(x))
        entries = [v if math.isfinite(v) else 0.0 for v in self.system.jacobian.at(t, x, self.regime.modes)]
        return np.array(entries).reshape(len(x), len(x))

    def _estimated_jacobian(self, t: float, x: Array) -> Array:
        nudges = math.sqrt(math.ulp(1.0)) * np.where(x, np.abs(x), np.abs(x).max() or 1.0)
        points = np.column_stack([x, x[:, None] + np.diag(nudges)])
        rates = self.regime.over(self.system.rates, np.full(len(x) + 1, t), points)
        return np.nan_to_num((rates[:, 1:] - rates[:, :1]) / nudges, posinf=0.0, neginf=0.0)
