"""A transfer function by its poles and zeros: its frequency response, and its margins as a loop."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from scipy.optimize import brentq

from odegui.control.state_space import Roots, StateSpace, roots_of
from odegui.solve.system import Array

_POINTS_IN_A_DECADE = 40
_ROUND_A_PEAK = np.array([0.0, *np.outer([-1, 1], [0.15, 0.35, 0.6, 1, 1.6, 2.5, 4, 7, 12]).ravel()])
"""Further frequencies beside a root, in multiples of its distance from the imaginary axis."""


@dataclass(frozen=True)
class Margins:
    """Public: `gain` and `phase`. Each is None where the curve has no such crossing."""

    gain: float | None
    """The factor by which the loop's gain can change before the closed loop is on the edge of stability."""
    phase: float | None
    """In degrees."""
    gain_at: float | None = field(repr=False)
    phase_at: float | None = field(repr=False)
    """The frequencies at which they are read."""


@dataclass(frozen=True, eq=False)
class Transfer:
    """factor ∏(s − zero)/∏(s − pole), with nothing left to cancel."""

    factor: float
    zeros: Roots
    poles: Roots

    @classmethod
    def of(cls, minimal: StateSpace) -> "Transfer":
        zeros, factor = minimal.zeros_and_factor()
        return cls(factor, zeros, roots_of(minimal.A) if factor else zeros)

    @property
    def is_stable(self) -> bool:
        return bool((self.poles.real < 0).all())

    @cached_property
    def _integrators(self) -> int:
        return int(np.count_nonzero(self.poles == 0) - np.count_nonzero(self.zeros == 0))

    @cached_property
    def _low_factor(self) -> float:
        """At low frequencies it is this over s to the power of its integrators."""
        logs = np.log(-self.zeros[self.zeros != 0]).sum() - np.log(-self.poles[self.poles != 0]).sum()
        with np.errstate(all="ignore"):
            return float(self.factor * np.exp(logs).real)

    @property
    def gain(self) -> float | None:
        """At s = 0. None if it is infinite."""
        return None if self._integrators > 0 else 0.0 if self._integrators else self._low_factor

    @np.errstate(all="ignore")
    def log_magnitude(self, w: Array) -> Array:
        above, below = (np.log(np.abs(1j * w[:, None] - roots)).sum(axis=1) for roots in (self.zeros, self.poles))
        logs: Array = np.log(abs(self.factor)) + above - below
        return logs

    def phase(self, w: Array) -> Array:
        """In degrees, and continuous from frequency zero on. An undamped root counts as one that is barely damped."""

        def turned(roots: Roots) -> Array:
            roots = roots[roots != 0]
            side, distance = np.where(roots.real > 0, -1, 1), np.abs(roots.real)
            angles = np.arctan2(w[:, None] - roots.imag, distance) - np.arctan2(-roots.imag, distance)
            total: Array = (side * angles).sum(axis=1)
            return total

        if not self.factor:
            return np.full(len(w), np.nan)
        # A negative gain starts at whichever of ±180° keeps the curve between the two at first.
        rises = (1 / self.poles[self.poles != 0]).real.sum() > (1 / self.zeros[self.zeros != 0]).real.sum()
        start = (
            0 if self._low_factor > 0 else -180 if self._integrators < 0 or (rises and not self._integrators) else 180
        )
        phases: Array = start - 90 * self._integrators + np.degrees(turned(self.zeros) - turned(self.poles))
        return phases

    def frequencies(self, beyond: float = 1.0) -> Array:
        """Enough to draw it, to so many decades `beyond` its corners and the places where its asymptotes pass 1."""
        roots = np.concatenate([self.zeros, self.poles])
        corners = np.log10(np.abs(roots[roots != 0])).tolist()
        if self._integrators and 0 < abs(self._low_factor) < math.inf:
            low = math.log10(abs(self._low_factor)) / self._integrators
            corners += [low] if low < min(corners, default=math.inf) else []
        if self.factor and (excess := len(self.poles) - len(self.zeros)):
            high = math.log10(abs(self.factor)) / excess
            corners += [high] if high > max(corners, default=-math.inf) else []
        first, last = max(min(corners, default=0.0) - beyond, -100), min(max(corners, default=0.0) + beyond, 100)
        even = np.logspace(math.floor(first), math.ceil(last), _POINTS_IN_A_DECADE * math.ceil(last - first + 1))
        peaks = roots[roots.imag > np.abs(roots.real)]
        widths = np.maximum(np.abs(peaks.real), 1e-4 * peaks.imag)
        near = (peaks.imag[:, None] + widths[:, None] * (_ROUND_A_PEAK + 0.01)).ravel()
        return np.union1d(even, near[(near > even[0]) & (near < even[-1])])

    def margins(self) -> Margins:
        """Of the loop that this would be the whole gain of. Of several crossings, the nearest to instability counts."""
        if not self.factor:
            return Margins(None, None, None, None)
        w = self.frequencies(beyond=3)
        at_one = _crossings(self.log_magnitude, w)
        turned = _crossings(lambda at: np.cos(np.radians(self.phase(at)) / 2), w)
        turned = np.append(turned, 0.0) if (self.gain or 0) < 0 else turned
        phases, logs = self.phase(at_one) % 360 - 180, -self.log_magnitude(turned)
        phase, phase_at = _nearest_to_zero(phases, at_one)
        log_gain, gain_at = _nearest_to_zero(logs, turned)
        return Margins(None if log_gain is None else math.exp(min(log_gain, 700)), phase, gain_at, phase_at)


def _nearest_to_zero(values: Array, places: Array) -> tuple[float | None, float | None]:
    if not len(values):
        return None, None
    nearest = np.abs(values).argmin()
    return float(values[nearest]), float(places[nearest])


def _crossings(function: Callable[[Array], Array], w: Array) -> Array:
    """A jump through zero, as at an undamped pole, is none. Nor is rounding along a curve that lies on zero."""
    values = function(w)
    w, values = w[np.abs(values) > 1e-12], values[np.abs(values) > 1e-12]

    def at(frequency: float) -> float:
        return float(function(np.array([frequency]))[0].clip(-1e3, 1e3))

    changes = np.flatnonzero(np.sign(values[:-1]) != np.sign(values[1:]))
    found = [brentq(at, w[n], w[n + 1], xtol=1e-300, rtol=1e-14, disp=False) for n in changes]
    return np.array([each for each in found if abs(at(each)) < 1e-6])
