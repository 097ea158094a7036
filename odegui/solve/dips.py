"""Find the states that sank below their floor of tolerance, and then grew back by themselves.

What such a state grows back from is the solver's error, so the run has to be solved again without that floor. The
kernel only notices that a state has sunk and risen, and leaves the rest to this.
"""

from typing import NamedTuple

import numpy as np

from odegui.arrays import Array, Mask
from odegui.solve.header import C
from odegui.solve.motion import Motion
from odegui.solve.regime import VectorField
from odegui.solve.system import System

_OWN_SHARE = 0.1
"""A growth is a state's own if its rate falls below this share without the states that were sunk."""
_GROWTH_CHECKS, _MISSED_GROWTH = 20, 3.0
"""How often a sunk state is asked whether it is unstable, and the exponent of a growth that matters."""


class Dip(NamedTuple):
    state: int
    t: float
    """When it sank."""


def dips_in(motion: Motion, system: System, is_deep: Mask, damps_growth: bool) -> list[Dip]:
    """`is_deep` marks the states that had no floor. The long steps of an implicit method can damp a growth away."""
    starts, ends = motion.coefficients[1:, 0], motion.coefficients[1:].sum(axis=1)
    if len(starts) <= C.FEWEST_STEPS_SUNK:
        return []
    levels = np.maximum(np.abs(starts), np.abs(ends))
    peaks = np.maximum.accumulate(levels)
    if not (levels < C.SUNK * (C.USUAL_SHARE * peaks + C.LEAST_FLOOR)).any():
        return []
    keeps_sign = (np.minimum.accumulate(starts) >= 0) | (np.maximum.accumulate(starts) <= 0)
    floors = np.where(is_deep, C.LEAST_FLOOR, C.USUAL_SHARE * peaks * np.where(keeps_sign, C.DEEPEST_DECAY, 1.0))
    is_sunk = (levels < C.SUNK * floors) & (peaks > C.SUNK * floors)
    is_free = np.array([not each.is_held for each in motion.regimes])[motion.regime_of[1:]]
    search = _Search(motion, system, starts, is_sunk & is_free[:, None])
    dips = []
    lifted: set[int] = set()
    """The states whose last rise came from outside, so that what they lift in turn is no dip either."""
    for state, first, last in search.spans():
        if not levels[first, state]:  # A reset has put it at zero, where it truly stays.
            lifted.add(state)
            continue
        is_low = np.asarray(search.is_sunk[:last].any(axis=0))
        is_low[list(lifted)] = search.is_sunk[last - 1, list(lifted)]
        has_returned = levels[last:, state].max(initial=0) > C.RETURNED * C.SUNK * floors[last - 1, state]
        grows = has_returned and search.rises_by_itself(state, last, is_low)
        if grows or ((damps_growth or is_deep[state]) and search.is_unstable(first, last)):
            dips.append(Dip(state, motion.starts.item(first + 1)))
            lifted.discard(state)
        else:
            lifted.add(state)
    return dips


class _Search:
    """Steps are counted without the motion's entry for its start."""

    def __init__(self, motion: Motion, system: System, starts: Array, is_sunk: Mask) -> None:
        self._motion, self._system, self._starts, self.is_sunk = motion, system, starts, is_sunk

    def spans(self) -> list[tuple[int, int, int]]:
        """A state, the first step in which it is sunk, and the next in which it is not. In the order of the last."""
        edges = np.argwhere(np.diff(self.is_sunk.T, prepend=False, append=False)).reshape(-1, 4).tolist()
        spans = [(state, first, last) for state, first, _, last in edges if last - first >= C.FEWEST_STEPS_SUNK]
        return sorted(spans, key=lambda span: span[2])

    def _field(self, step: int) -> VectorField:
        regime = self._motion.regimes[self._motion.regime_of[step + 1]]
        return VectorField(self._system.under(regime.holds), regime)

    def rises_by_itself(self, state: int, step: int, is_low: Mask) -> bool:
        """Through the states that are low with it, and not by a drive, a reset or any other state."""
        step = min(step + 1, len(self._starts) - 1)
        field, t, x = self._field(step), self._motion.starts.item(step + 1), self._starts[step]
        is_low = is_low & ~self._are_reset(step)
        with_them, without = (field.rates(t, each.tolist())[state] for each in (x, np.where(is_low, 0.0, x)))
        return bool(is_low[state]) and abs(without) < _OWN_SHARE * abs(with_them)

    def _are_reset(self, step: int) -> Mask:
        """Which states have jumped up in the last few steps."""
        before = self._motion.states(self._motion.starts[step - 1 : step + 2]).T
        after = self._starts[step - 2 : step + 1]
        return np.asarray((np.abs(after) > C.JUMP_UP * np.abs(before)).any(axis=0))

    def is_unstable(self, first: int, last: int) -> bool:
        times = np.linspace(self._motion.starts[first + 1], self._motion.ends[last], _GROWTH_CHECKS + 1)[1:]
        growth = 0.0
        for t, x, index in zip(times, self._motion.states(times).T, self._motion.index_at(times), strict=True):
            sunk = np.flatnonzero(self.is_sunk[index - 1])
            jacobian = self._field(index - 1).jacobian(float(t), x.tolist())[np.ix_(sunk, sunk)]
            growth += np.linalg.eigvals(jacobian).real.max(initial=0) * (times[1] - times[0])
        return growth > _MISSED_GROWTH
