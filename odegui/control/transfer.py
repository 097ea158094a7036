"""A transfer function by its poles and zeros, and its frequency response."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from odegui.arrays import Array, Complexes
from odegui.control.state_space import StateSpace
from odegui.steady.polynomials import MOST_STATES, MOST_STATES_IF_NEED_BE, beyond_reach

_POINTS_IN_A_DECADE = 40
_ROUND_A_PEAK = np.array([0.0, *np.outer([-1, 1], [0.15, 0.35, 0.6, 1, 1.6, 2.5, 4, 7, 12]).ravel()])
"""Further frequencies beside a root, in multiples of its distance from the imaginary axis."""
_POINTS_IN_A_TURN, _TURNS = 24, 40
_CANCELS = 1e-8
"""A pole and a zero cancel if they differ by less than this share."""
_AGREES, _SPARE = 1e-5, 100
"""The factors must give the matrices' own response to this share, or to so many times its error."""
_OFF_THE_AXES = np.exp(1.1j)


@dataclass(frozen=True, eq=False)
class Transfer:
    """factor exp(−dead_time s) ∏(s − zero)/∏(s − pole), with nothing left to cancel."""

    factor: float
    zeros: Complexes
    poles: Complexes
    cancelled: Complexes
    """The poles between the input and the output that a zero has cancelled."""
    dead_time: float = 0.0

    @classmethod
    def of(cls, system: StateSpace) -> "Transfer":
        """A large system is first tried in floats. The first result is taken that agrees with the matrices."""
        system = system.part(system.is_between)
        ways = [system.rough_zeros_and_factor] if len(system.B) > MOST_STATES else []
        if len(system.B) <= MOST_STATES_IF_NEED_BE:
            ways.append(system.zeros_and_factor)
        for way in ways:
            if (transfer := cls._cancelled(system, *way()))._agrees_with(system.balanced()):
                return transfer
        raise beyond_reach()

    @classmethod
    def _cancelled(cls, system: StateSpace, zeros: Complexes, factor: float) -> "Transfer":
        poles: list[complex] = []
        cancelled: list[complex] = []
        for pole in system.poles.tolist():
            near = np.flatnonzero(np.abs(zeros - pole) <= _CANCELS * abs(pole))[:1]
            (cancelled if len(near) or not factor else poles).append(pole)
            zeros = np.delete(zeros, near)
        return cls(factor, zeros, np.array(poles, dtype=complex), np.array(cancelled, dtype=complex))

    @np.errstate(all="ignore")
    def _agrees_with(self, system: StateSpace) -> bool:
        """In each decade that has a root, and below them all, where the gain at rest shows."""
        sizes = np.abs(np.concatenate([self.zeros, system.poles]))
        decades = np.unique(np.round(np.log10(sizes[sizes > 0])))
        for s in (_OFF_THE_AXES * 10.0 ** np.append(decades, decades[:1] - 2)).tolist():
            direct, error = system.response_at(s)
            own = np.exp(np.log(complex(self.factor)) + np.log(s - self.zeros).sum() - np.log(s - self.poles).sum())
            if abs(own - direct) > _AGREES * abs(direct) + _SPARE * error + np.finfo(float).tiny:
                return False
        return True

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

        def turned(roots: Complexes) -> Array:
            roots = roots[roots != 0]
            side, distance = np.where(roots.real > 0, -1, 1), np.abs(roots.real)
            angles = np.arctan2(w[:, None] - roots.imag, distance) - np.arctan2(-roots.imag, distance)
            total: Array = (side * angles).sum(axis=1)
            return total

        if not self.factor:
            return np.full(len(w), np.nan)
        # A negative gain starts at whichever of ±180° keeps the curve between the two at first.
        rises = (1 / self.poles[self.poles != 0]).real.sum() > (1 / self.zeros[self.zeros != 0]).real.sum()
        half_turn = -180 if self._integrators < 0 or (rises and not self._integrators) else 180
        start = 0 if self._low_factor > 0 else half_turn
        phases: Array = start - 90 * self._integrators + np.degrees(turned(self.zeros) - turned(self.poles))
        return phases - np.degrees(w * self.dead_time)

    def frequencies(self, beyond: float = 1.0) -> Array:
        """Enough to draw it, to so many decades `beyond` its corners and the places where its asymptotes pass 1."""
        roots = np.concatenate([self.zeros, self.poles])
        corners = np.log10(np.abs(roots[roots != 0])).tolist()
        if self._integrators and 0 < abs(self._low_factor) < math.inf:
            low = math.log10(abs(self._low_factor)) / self._integrators
            corners.append(min([low, *corners]))
        if self.factor and (excess := len(self.poles) - len(self.zeros)):
            high = math.log10(abs(self.factor)) / excess
            corners.append(max([high, *corners]))
        corners += [-math.log10(self.dead_time)] if self.dead_time else []
        first, last = max(min(corners, default=0.0) - beyond, -100), min(max(corners, default=0.0) + beyond, 100)
        even = np.logspace(math.floor(first), math.ceil(last), _POINTS_IN_A_DECADE * math.ceil(last - first + 1))
        peaks = roots[roots.imag > np.abs(roots.real)]
        widths = np.maximum(np.abs(peaks.real), 1e-4 * peaks.imag)
        near = (peaks.imag[:, None] + widths[:, None] * (_ROUND_A_PEAK + 0.01)).ravel()
        return round_the_delay(np.union1d(even, near[(near > even[0]) & (near < even[-1])]), self.dead_time)


def round_the_delay(w: Array, lag: float) -> Array:
    """With enough more frequencies to follow the first turns of the phase that a delay makes."""
    more = np.arange(1, _POINTS_IN_A_TURN * _TURNS) * math.tau / _POINTS_IN_A_TURN / lag if lag else w[:0]
    return np.union1d(w, more[more < w[-1]])
