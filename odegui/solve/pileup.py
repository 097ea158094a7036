"""Tell crossings that pile up without end from those that are merely many."""

import math

from odegui.solve.system import instant

_NEARLY_AT_ONCE = 64
"""In instants. Gaps that still shrink when they are so short are about to be lost in rounding."""
_SHRUNK = 0.9
"""A gap below this share of the last one outside the noise shows a bounce that dies, and no elastic one."""
_HITS_AFTER_SHRINKING, _MAX_HITS_IN_NOISE = 3, 1000
"""How many hits inside the noise make a pile-up: few once their gaps have shrunk and ceased to, and otherwise many."""


class Pileup:
    """The recent hits of one event or switch."""

    def __init__(self, t_start: float) -> None:
        self._t_start = t_start
        self._last = -math.inf
        self._gap = self._gap_before_noise = math.inf
        self._at_once = self._in_noise = 0
        self.cleared = True
        """Whether its function has been beyond the band of noise since the last hit."""
        self.lifted = True
        """Whether it has moved off zero at all since then."""

    def disturb(self) -> None:
        """Another event has changed the motion, which explains a further hit."""
        self.cleared = self.lifted = True

    def catch_up(self, before: float, last: float) -> None:
        """The kernel has gone through hits at these times, each of which came from clear of the noise."""
        self._gap = self._gap_before_noise = last - max(before, self._last)
        self._last, self._at_once, self._in_noise, self.cleared, self.lifted = last, 0, 0, False, False

    def is_endless(self, t: float, repeats_allowed: int) -> bool:
        """Count a hit at `t`."""
        gap, rounding = t - self._last, instant(t, self._t_start)
        shrinking = gap < self._gap - 2 * math.ulp(t)  # Each gap has the rounding of its two ends.
        is_at_once = gap <= rounding or (shrinking and gap <= _NEARLY_AT_ONCE * rounding)
        self._at_once = self._at_once + 1 if is_at_once else 0
        self._in_noise = 0 if self.cleared else self._in_noise + 1
        if self.cleared or self._gap_before_noise == math.inf:
            self._gap_before_noise = gap
        self._last, self._gap, self.cleared, self.lifted = t, gap, False, False
        # Hops inside the noise are followed while they shrink. After that, only the solver's error keeps them going.
        has_shrunk = gap < _SHRUNK * self._gap_before_noise
        kept_up_by_noise = self._in_noise >= (
            _HITS_AFTER_SHRINKING if has_shrunk and not shrinking else _MAX_HITS_IN_NOISE
        )
        return self._at_once > repeats_allowed or kept_up_by_noise
