"""Look for the deepest minimum: first the nearest, and then further for as long as the residuals are too large."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from odegui.arrays import Array
from odegui.numbers import rms
from odegui.setup.data.matching import Series
from odegui.tools.fit import starts
from odegui.tools.fit.misfit import Misfit, Valley
from odegui.tools.fit.rhythm import highest_frequency, without_drift
from odegui.tools.fit.scatter import ScatterVerdict, verdict_on

_CLOSE, _NEAR, _NOISY = 0.03, 0.3, 0.7
"""Shares of the data's spread about a straight line. Residuals that look like noise are believed below the first,
and below the last if there are many. Below the second, the curve has the right shape, and the search stays near it."""
_MANY = 50
"""So many residuals would show a pattern."""
_EQUAL = 0.01
"""The share of `Misfit.margin` within which a rough search cannot rank two costs."""
_MEANT = 0.1
"""A start whose frequency is within this share of one that fits was chosen knowingly, however few the points."""
_LEAST_EFFORT, _TIMES_THE_FIRST = 10_000, 10
"""The further search may take so many batches of steps, or so many times as many as the first."""


@dataclass(frozen=True)
class Searched:
    best: Valley
    others: list[Valley]
    """Those that fit as well."""
    is_cut_short: bool


def _spread_about_a_line(series: list[Series]) -> float:
    return rms(np.concatenate([without_drift(each.t, each.values) for each in series]))


class _Search:
    def __init__(self, misfit: Misfit, first: Valley | None) -> None:
        self._misfit = misfit
        self.valleys = [first] if first else []
        self._highest = max(highest_frequency(each.t) for each in misfit.series)
        self._spread = _spread_about_a_line(misfit.series)
        self._verdicts: dict[Valley, ScatterVerdict] = {}
        self._aliases: dict[Valley, bool] = {}

    def _is_too_fast(self, found: Valley) -> bool:
        """Whether it swings between the points, which a slower curve may then fit as well."""
        if found not in self._aliases:
            self._aliases[found] = starts.frequency_at(self._misfit, found.x) > self._highest
        return self._aliases[found]

    def _verdict(self, found: Valley) -> ScatterVerdict:
        if found not in self._verdicts:
            self._verdicts[found] = verdict_on(self._misfit, found)
        return self._verdicts[found]

    def as_good(self) -> list[Valley]:
        """The best, and those that the data cannot tell from it. Of equals, the first that was found comes first.

        Those that are too fast yield to any other, and only the one nearest to the start is still listed.
        """
        misfit, least = self._misfit, min((each.cost for each in self.valleys), default=0.0)
        margin = misfit.margin(least)
        close = [each for each in self.valleys if each.cost <= least + margin]
        slow = [each for each in close if not self._is_too_fast(each)] or close
        equal = min((each.cost for each in slow), default=0.0) + _EQUAL * margin + misfit.exact_cost
        ranked = sorted(slow, key=lambda each: max(each.cost, equal))
        return ranked + [each for each in close if each is self.valleys[0] and each not in slow]

    @property
    def _best(self) -> Valley | None:
        return next(iter(self.as_good()), None)

    @property
    def is_done(self) -> bool:
        if (best := self._best) is None or self._verdict(best) is not ScatterVerdict.NOISE or self._is_too_fast(best):
            return False
        share = _NOISY if self._misfit.count >= _MANY else _CLOSE
        return best.cost <= self._misfit.exact_cost or rms(best.misses) < share * self._spread

    @property
    def _is_near(self) -> bool:
        return bool((best := self._best) and not self._is_too_fast(best) and rms(best.misses) < _NEAR * self._spread)

    def _near_starts(self) -> Iterator[Array]:
        misfit = self._misfit
        yield starts.little_by_little(misfit, misfit.start)
        yield from starts.in_tune(misfit, misfit.start, 1 if self._is_near else 3)
        if best := self._best:
            yield from starts.along_each(misfit, best, starts.NEAR_FACTORS, 1 if self._is_near else 3)

    def _far_starts(self) -> Iterator[Array]:
        misfit = self._misfit
        if best := self._best:
            yield from starts.in_tune(misfit, best.x, 2)
            yield from starts.along_each(misfit, best, starts.FAR_FACTORS, 3)
        for x in starts.ladder(misfit):
            yield from starts.in_tune(misfit, x, 1)
        for x in starts.scattered(misfit, 4):
            yield x
            yield starts.little_by_little(misfit, x)
        if best := self._best:
            yield from starts.along_each(misfit, best, starts.NEAR_FACTORS, 4)

    def _starts(self) -> Iterator[Array]:
        yield from self._near_starts()
        far = self._far_starts()
        while not self._is_near and (x := next(far, None)) is not None:
            yield x

    def go_on(self, budget: int) -> bool:
        """Says whether the budget was enough."""
        effort = self._misfit.effort
        limit = effort.spent + budget
        tried = [self._misfit.start]
        for x in self._starts():
            if any(np.allclose(x, other, rtol=5e-3, atol=0) for other in tried):
                continue
            tried.append(x)
            if found := self._misfit.least(x, roughly=True):
                self.valleys.append(found)
            if self.is_done or effort.spent > limit:
                return self.is_done
        return True


def _with_signs_as_given(misfit: Misfit, found: Valley) -> Valley:
    """Where only its square counts, a value may have strayed across zero."""
    for index in np.flatnonzero(found.x * misfit.start < 0):
        x = np.where(np.arange(len(found.x)) == index, -found.x, found.x)
        if misfit.cost(x) <= found.cost * (1 + 1e-9):
            found = Valley(x, misfit(x), found.converged)
    return found


def search(misfit: Misfit) -> Searched | None:
    """None if there is no run."""
    effort = misfit.effort
    misfit.cost(misfit.start)  # This run tells how much work one takes.
    with effort.impatiently():  # Only the last steps, from the best values, wait for every run.
        first = misfit.least(misfit.start)
        further = _Search(misfit, first)
        is_done = further.is_done and first and first.converged
        is_cut_short = not (is_done or further.go_on(max(_LEAST_EFFORT, _TIMES_THE_FIRST * effort.spent)))
    if not (valleys := further.as_good()):
        return None
    if first and first in valleys[1:] and first.cost <= valleys[0].cost * (1 + _EQUAL) + misfit.exact_cost:
        ratio = starts.frequency_at(misfit, misfit.start) / starts.frequency_at(misfit, first.x)
        valleys.sort(key=lambda each: each is not first or not abs(ratio - 1) < _MEANT)
    best, *others = valleys
    if best is not first or effort.has_given_up:
        best = misfit.least(best.x) or best
    best, *others = (_with_signs_as_given(misfit, each) for each in (best, *others))
    return Searched(best, others, is_cut_short)
