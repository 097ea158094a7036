"""Follow one branch of equilibria round any folds, in steps that suit its features and not the range of the search."""

from dataclasses import dataclass, field

import numpy as np
from scipy.optimize import linear_sum_assignment

from odegui.arrays import Array, Complexes
from odegui.steady.changes import Change, Doubtful, changes_between
from odegui.steady.stations import Locator, Station

_LONGEST_STEP, _FIRST_STEP = 0.02, 1e-4
"""In the scales of a station, which are at most the widths of the box."""
_LEAST_COSINE = 0.995
_UNEVEN = 0.05
"""The share of its own move by which an unknown may miss what its slopes at both ends of a step add up to."""
_PAST_ZERO = 1.2
"""A step goes at most so many times as far as an eigenvalue seems to be from zero. It thus lands in a shallow dip."""
_TOWARD_ZERO = 0.8
"""The share by which a step may shrink an unknown, since the features of most models gather near zero."""
_NEAR_ZERO, _NEGLIGIBLE, _SHORTEST = 1e-7, 1e-10, 1e-13
"""As shares of the box: where an unknown may pass zero, what move needs no check, and where a branch is given up."""
_DWINDLED = 0.05
"""At a bifurcation, an eigenvalue has less than this share of the largest size that it had."""
_CLEAR = 1e3
"""A step must be so many times larger than its doubt for its shape to tell anything."""
_MOST_CAREFUL_TRIES, _MOST_TRIES = 3000, 6000
"""After the first number, eigenvalues no longer shorten the steps, since they may be only noise."""


@dataclass
class StationTrail:
    stations: list[Station]
    changes: list[Change] = field(default_factory=list)
    open_ends: list[Station] = field(default_factory=list)
    """Those at which it was lost inside the box. Their tangents point off the branch."""


def first_station(locator: Locator, point: Array) -> Station | None:
    station = locator.near(point, np.eye(len(point))[-1], _widest_scales(locator, point), _FIRST_STEP)
    return None if station is None or station.is_singular else station


def trail_through(locator: Locator, seed: Station) -> StationTrail:
    ahead = _Walk(locator, seed).finish()
    if len(ahead.stations) > 1 and ahead.stations[-1].point is seed.point:
        return ahead
    behind = _Walk(locator, seed.turned()).finish()
    return StationTrail(
        [*(each.turned() for each in behind.stations[:0:-1]), *ahead.stations],
        [*behind.changes[::-1], *ahead.changes],
        [*behind.open_ends, *ahead.open_ends],
    )


def _widest_scales(locator: Locator, point: Array) -> Array:
    scales: Array = np.clip(10 * np.abs(point), locator.box.sizes, locator.box.widths)
    return scales


def _order_like(values: Complexes, others: Complexes) -> list[int]:
    """For each of the values, the place among the others of the one that it turns into."""
    if len(values) < 2:
        return [0] * len(values)
    gaps = np.abs(values[:, None] - others)
    costs = np.nan_to_num(np.sqrt(gaps / (np.abs(values)[:, None] + np.abs(others))) + gaps / gaps.max())
    return list(linear_sum_assignment(costs)[1])


def _watched(values: Complexes) -> Array:
    """What is zero at a bifurcation: a real part, or without friction the size of a pair."""
    return np.where(values.real, values.real, -np.abs(values))


class _Walk:
    """From a seed one way, until the branch leaves the box, comes back to the seed, or is lost."""

    def __init__(self, locator: Locator, seed: Station) -> None:
        self._locator, self._box, self._seed = locator, locator.box, seed
        self._trail, self._last, self._length = StationTrail([seed]), seed, _FIRST_STEP
        self._earlier_tangent = seed.tangent
        self._trend = np.zeros(len(seed.eigenvalues))
        """How much the watched values changed in the last step, for each unit of its length."""
        self._peaks = np.abs(_watched(seed.eigenvalues))
        """The largest that each has been."""
        self._is_careful, self._is_over = True, False

    def finish(self) -> StationTrail:
        for tries in range(_MOST_TRIES):
            self._is_careful = tries < _MOST_CAREFUL_TRIES
            self._length = min(self._length, self._longest_safe())
            if not self._step():
                self._shorten()
            if self._is_over:
                return self._trail
            last = self._last
            if (self._length * np.abs(last.tangent) <= _SHORTEST * self._box.sizes + 10 * last.doubt).all():
                break
        self._trail.open_ends.append(self._last)
        return self._trail

    def _least_telling(self) -> float:
        """The length below which the varied value hardly changes, so that eigenvalues say nothing new."""
        last = self._last
        return float((_CLEAR * 30 * last.doubt[-1] + 10 * _SHORTEST * self._box.sizes[-1]) / abs(last.tangent[-1]))

    def _longest_safe(self) -> float:
        last = self._last
        is_clear = np.abs(last.point) > _NEAR_ZERO * self._box.sizes + _CLEAR * last.doubt
        lengths = -_TOWARD_ZERO * last.point[is_clear] / last.tangent[is_clear]
        if self._is_careful:
            lengths = np.append(lengths, -_PAST_ZERO * _watched(last.eigenvalues) / self._trend)
        return max(float(lengths[lengths > 0].min(initial=np.inf)), self._least_telling())

    def _rescale(self, scales: Array) -> None:
        """No scale is so small that rounding would bend the steps."""
        last = self._last
        least = np.maximum(_CLEAR * last.doubt / self._length, _SHORTEST * self._box.sizes)
        self._last = last.rescaled(np.minimum(np.maximum(scales, least), _widest_scales(self._locator, last.point)))
        stretch = self._last.length_of(last.tangent)
        self._length, self._trend = min(self._length * stretch, _LONGEST_STEP), self._trend / stretch

    def _shorten(self) -> None:
        """An unknown that hardly moves but is speeding up gets a smaller scale, so a sharp turn becomes a round one."""
        last = self._last
        shares, speedups = np.abs(last.tangent / last.scales), np.abs(last.tangent / self._earlier_tangent)
        is_speeding_up = speedups > speedups[shares.argmax()]
        self._length /= 2
        self._rescale(last.scales * np.where(is_speeding_up, np.clip(2 * shares / shares.max(), 0.25, 1), 1))

    def _step(self) -> bool:
        last, length = self._last, self._length
        new = self._locator.near(last.point + length * last.tangent, last.tangent, last.scales, length)
        if new is None or new.is_singular or not self._is_smooth_to(new):
            return False
        watched = _watched(new.eigenvalues[_order_like(last.eigenvalues, new.eigenvalues)])
        if self._is_careful and length > self._least_telling() and not self._is_foreseen(watched):
            return False
        end = self._end_before(new)
        if end is last:
            self._is_over = True
            return True
        try:
            changes = changes_between(self._locator, last, end or new)
        except Doubtful:
            return False
        if not all(map(self._is_gradual, changes)):
            return False
        stations = self._trail.stations
        for each in (*(it for change in changes for it in (change.before, change.after)), end or new):
            if each.point is not stations[-1].point:
                stations.append(each)
        self._trail.changes += changes
        self._is_over = end is not None
        self._go_on_from(new)
        return True

    def _go_on_from(self, new: Station) -> None:
        order = _order_like(new.eigenvalues, self._last.eigenvalues)
        earlier = _watched(self._last.eigenvalues[order])
        self._peaks = np.fmax(self._peaks[order], np.abs(_watched(new.eigenvalues)))
        self._earlier_tangent = self._last.tangent
        self._last, self._trend = new, (_watched(new.eigenvalues) - earlier) / self._length
        is_easy = self._length >= _LONGEST_STEP / 2
        self._length = min(2 * self._length, _LONGEST_STEP)
        self._rescale(new.scales * (2 if is_easy else 1))

    def _is_smooth_to(self, new: Station) -> bool:
        """The second test holds for each unknown by itself, so it sees a feature that is small beside the box."""
        last, chord = self._last, new.point - self._last.point
        if not min(last.cosine(new.tangent), last.cosine(chord)) > _LEAST_COSINE:
            return False
        first, second = self._length * last.tangent, self._length * new.tangent / last.cosine(new.tangent)
        noise = _NEGLIGIBLE * self._box.sizes + _CLEAR * (last.doubt + new.doubt)
        return bool((np.abs(chord - (first + second) / 2) <= _UNEVEN * (np.abs(first) + np.abs(second)) + noise).all())

    def _is_foreseen(self, watched: Array) -> bool:
        """Whether the eigenvalues that keep their side are about where their trend led."""
        before = _watched(self._last.eigenvalues)
        is_surprise = np.abs(watched - before - self._trend * self._length) > np.maximum(abs(before), abs(watched)) / 2
        return not (is_surprise & (before * watched > 0)).any()

    def _is_gradual(self, change: Change) -> bool:
        """Whether an eigenvalue has come near zero, and not jumped past it at a corner or gone through a pole."""
        values = change.before.eigenvalues
        peaks = self._peaks[_order_like(values, self._last.eigenvalues)]
        return bool(
            (np.abs(_watched(values)) <= _DWINDLED * peaks).any()
            or change.kind in ("hopf", "torus")
            or self._is_plain_flip(change)
        )

    def _is_plain_flip(self, change: Change) -> bool:
        """Without friction, a pair of multipliers comes to −1 along the unit circle."""
        return change.kind == "flip" and self._locator.balance.is_smooth

    def _end_before(self, new: Station) -> Station | None:
        """The seed, or a station on a wall of the box, that this step passes. The last one, if the wall is singular."""
        last, box, seed = self._last, self._box, self._seed
        beyond = new.point - new.point.clip(box.low, box.high)
        is_out = np.abs(beyond) > _SHORTEST * box.sizes + 10 * new.doubt
        if not is_out.any():
            is_back = len(self._trail.stations) > 3 and last.cosine(seed.tangent) > 0
            is_back = is_back and last.cosine(seed.point - last.point) > 0
            is_back = is_back and self._locator.passes(last, new, seed.point, seed.doubt)
            return seed.rescaled(new.scales) if is_back else None
        chord = new.point - last.point
        overshoots = np.where(is_out, beyond / chord, 0.0)
        side = int(overshoots.argmax())
        if overshoots[side] > 1 - _NEAR_ZERO:
            return last
        guess = (new.point - overshoots[side] * chord).clip(box.low, box.high)
        edge = self._locator.near(guess, chord * np.eye(len(chord))[side], last.scales, self._length)
        return edge if edge and not edge.is_singular and last.cosine(edge.tangent) > _LEAST_COSINE**2 else last
