"""All the branches of equilibria over a range of one value, and the bifurcations on them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

import numpy as np

from odegui.model.format.schema import Range
from odegui.problem import tr
from odegui.progress import Report
from odegui.solve.system import Array
from odegui.steady.balance import Balance
from odegui.steady.continuation import Follower, Station, distance_to_chords
from odegui.steady.kinds import Stability
from odegui.steady.roots import Box, find_roots
from odegui.steady.search import Ranges, box_of

BifurcationKind = Literal["fold", "branch", "hopf"]
_QUICK, _THOROUGH = (7, 60), (41, 300)
"""At how many values equilibria are searched for, and from how many starts."""
_MOST_BRANCHES = 60
_ONE_PLACE, _BESIDE = 1e-3, 0.004
"""In shares of the box: what is too close to tell apart, and how far from a branch point new branches are sought."""


@dataclass(frozen=True)
class Branch:
    """Public: `values`, `state` and `stability`, which have an entry for each of its points."""

    values: list[float]
    state: dict[str, list[float]]
    stability: list[Stability]
    points: Array = field(repr=False, compare=False)
    """In the unknowns of its `Balance`."""


@dataclass(frozen=True)
class Bifurcation:
    """Public: `kind`, `value` and `state`."""

    kind: BifurcationKind
    value: float
    state: dict[str, float]
    point: Array = field(repr=False, compare=False)


@dataclass(frozen=True)
class Branching:
    branches: list[Branch]
    bifurcations: list[Bifurcation]
    notes: list[str]
    left_ranges: list[str] = field(default_factory=list)
    """The states whose range a branch leaves, so that the rest of it is missing."""


def find_branches(balance: Balance, ranges: Ranges, span: Range, report: Report, is_quick: bool = False) -> Branching:
    """Equilibria are searched for at evenly spaced values, and each that is new is followed both ways."""
    count, starts = _QUICK if is_quick else _THOROUGH
    survey = _Survey(balance, box_of(balance, ranges, (min(span), max(span))), starts, report)
    # The inner values are not round ones, at which bifurcations tend to lie.
    shares = [*((np.arange(count) + 0.4142) / count).tolist(), 1e-4, 1 - 1e-4]
    with np.errstate(all="ignore"):
        for index, share in enumerate(shares):
            survey.share_done = index / len(shares)
            survey.seek_at(share)
        for kind, station in list(survey.changes):
            for side in (-_BESIDE, _BESIDE) if kind == "branch" else ():
                survey.seek_at(float(np.clip(station.place[-1] + side, 0, 1)))
    return survey.result()


def _slowest_growing(one: Station, other: Station) -> complex:
    """The eigenvalue nearest to the imaginary axis on its right, at whichever station has more there."""
    station = max(one, other, key=lambda it: it.growing)
    return complex(station.eigenvalues[np.argsort(-station.eigenvalues.real)[station.growing - 1]])


class _Survey:
    def __init__(self, balance: Balance, box: Box, starts: int, report: Report) -> None:
        self._balance, self._box, self._starts = balance, box, starts
        self.share_done = 0.0
        self._pause = lambda: report(self.share_done)
        self._follower = Follower(balance, box, self._pause)
        self._branches: list[list[Station]] = []
        self._corners: list[Array] = []
        self._lost: list[Station] = []
        self._has_met_a_line = False
        self.changes: list[tuple[BifurcationKind, Station]] = []

    def seek_at(self, share: float) -> None:
        box, along = self._box, np.eye(len(self._box.low))[-1]
        value = box.low[-1] + share * box.widths[-1]
        cut = Box(np.append(box.low[:-1], value), np.append(box.high[:-1], value))
        for root in find_roots(self._balance, cut, self._starts, 1, self._pause):
            place = (root.point - box.low) / box.widths
            self._has_met_a_line |= not root.is_isolated
            is_new = root.is_isolated and len(self._branches) < _MOST_BRANCHES and self._branch_at(place) is None
            if is_new and (seed := self._follower.station_near(place, along)):
                self._follow(seed)

    def _branch_at(self, place: Array) -> int | None:
        """One that passes close by is followed exactly to that place, since it may be another one."""
        for index, (stations, corners) in enumerate(zip(self._branches, self._corners, strict=True)):
            if distance_to_chords(place, corners) < _ONE_PLACE:
                near = stations[int(np.linalg.norm(corners - place, axis=1).argmin())]
                guess = near.place + ((place - near.place) @ near.tangent) * near.tangent
                own = self._follower.station_near(guess, near.tangent)
                if own is None or np.linalg.norm(own.place - place) < 1e-6:
                    return index
        return None

    def _follow(self, seed: Station) -> None:
        stations, lost = self._follower.branch_through(seed)
        if len(stations) < 2:
            return
        twin = self._branch_at(stations[len(stations) // 2].place)
        if twin is not None and all(self._branch_at(stations[len(stations) * n // 5].place) == twin for n in (1, 4)):
            return  # The seed lay just past where that branch had been given up.
        refined = stations[:1]
        for one, other in pairwise(stations):
            for kind, before, after in self._changes_between(one, other):
                self.changes.append((kind, before))
                refined += [before, after]
            refined.append(other)
        self._branches.append(refined)
        self._corners.append(np.array([each.place for each in refined]))
        self._lost += lost

    def _changes_between(self, one: Station, other: Station) -> Iterator[tuple[BifurcationKind, Station, Station]]:
        """Each bifurcation, and the stations just before and after it.

        At a fold the branch turns back and a real eigenvalue changes sign. If only one of the two happens, another
        branch crosses. If a complex pair changes sides, it is a Hopf point.
        """
        turns, change = one.is_rising != other.is_rising, other.growing - one.growing
        if not (turns or change):
            return
        if np.linalg.norm(other.place - one.place) > _ONE_PLACE and (middle := self._follower.between(one, other)):
            yield from self._changes_between(one, middle)
            yield from self._changes_between(middle, other)
            return
        test: Callable[[Station], object] = (lambda it: it.is_rising) if turns else (lambda it: it.growing)
        before, after = self._narrowed(one, other, test)
        if turns:
            yield "fold" if change % 2 else "branch", before, after
            return
        slowest = _slowest_growing(before, after)
        if slowest.real > 2 * _slowest_growing(one, other).real:
            return  # It has changed its sign through infinity, as where a mass passes zero.
        is_pair = change % 2 == 0 and abs(slowest.imag) > 10 * abs(slowest.real)
        yield "hopf" if is_pair else "branch", before, after

    def _narrowed(self, one: Station, other: Station, test: Callable[[Station], object]) -> tuple[Station, Station]:
        while np.linalg.norm(other.place - one.place) > 1e-11 and (middle := self._follower.between(one, other)):
            if np.linalg.norm(2 * middle.place - one.place - other.place) > np.linalg.norm(other.place - one.place) / 2:
                break  # So close to a crossing, it has landed on the other branch.
            one, other = (middle, other) if test(middle) == test(one) else (one, middle)
        return one, other

    def _distinct_changes(self) -> list[tuple[BifurcationKind, Station]]:
        """A branch point is met on both of its branches. It is best located on the one that does not turn there."""
        kept: list[tuple[BifurcationKind, Station]] = []
        for kind, station in sorted(self.changes, key=lambda it: (it[0] != "branch", -abs(it[1].tangent[-1]))):
            rivals = [other for own, other in kept if own == kind or (own, kind) == ("branch", "fold")]
            if not any(np.linalg.norm(each.place - station.place) < _ONE_PLACE / 10 for each in rivals):
                kept.append((kind, station))
        return sorted(kept, key=lambda it: (round(it[1].place[-1], 8), *it[1].place))

    def result(self) -> Branching:
        names, point_of = self._balance.bound.model.states, self._follower.point_of
        branches, bifurcations = [], []
        for stations, corners in zip(self._branches, self._corners, strict=True):
            points = point_of(corners)
            state = dict(zip(names, self._balance.states(points).T.tolist(), strict=True))
            branches.append(Branch(points[:, -1].tolist(), state, [each.stability for each in stations], points))
        for kind, station in self._distinct_changes():
            point = point_of(station.place)
            point[np.abs(point) < 1e-9 * self._box.widths] = 0.0
            own = dict(zip(names, self._balance.states(point[None])[0].tolist(), strict=True))
            bifurcations.append(Bifurcation(kind, float(point[-1]), own, point))
        ends = np.reshape([corners[[0, -1]] for corners in self._corners], (-1, len(self._box.low)))
        is_at_a_wall = np.abs(ends[np.abs(ends[:, -1] - 0.5) < 0.499] - 0.5) > 0.5 - 1e-4
        left = [name for index, name in enumerate(self._balance.names) if is_at_a_wall[:, index].any()]
        return Branching(branches, bifurcations, self._notes(), left)

    def _notes(self) -> list[str]:
        notes = []
        if self._has_met_a_line:
            notes.append(tr("Equilibria that fill a whole line or surface have no branch, and are left out."))
        if len(self._branches) >= _MOST_BRANCHES:
            notes.append(tr("The search stopped at {limit} branches. Try a smaller range.", limit=_MOST_BRANCHES))
        if self._lost:
            quantity = self._balance.bound.model.quantities[self._balance.varied or ""]
            where = f"{quantity.symbol} = {quantity.stated(self._follower.point_of(self._lost[0].place)[-1], 4)}"
            notes.append(
                tr("A branch ends, or has a corner, at {where}. A bifurcation there is not marked.", where=where)
            )
        return notes
