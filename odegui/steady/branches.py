"""All the branches of equilibria over a range of one value, and the bifurcations on them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations

import numpy as np

from odegui.arrays import Array, Mask
from odegui.model.format.schema import Range
from odegui.model.runtime.track import Run
from odegui.problem import tr
from odegui.progress import Pause, Report
from odegui.steady.balance import Balance
from odegui.steady.box import SearchBox
from odegui.steady.changes import BifurcationKind, Change
from odegui.steady.continuation import StationTrail, first_station, trail_through
from odegui.steady.eigenvalues import eigenvalues_at
from odegui.steady.jumps import balances_on_jumps, box_with_shares, growth_on_jumps, with_shares
from odegui.steady.kinds import Stability
from odegui.steady.ranges import Ranges, box_of, hints_from
from odegui.steady.roots import Root, find_roots
from odegui.steady.stations import Locator, Station
from odegui.steady.totals import note_on_totals, with_totals

_QUICK, _THOROUGH = (7, 2, 80), (41, 8, 300)
"""At how many evenly spaced values equilibria are searched for, at how many near zero, and from how many starts."""
_MOST_BRANCHES, _MOST_SECOND_LOOKS = 60, 40
_BESIDE = 4e-3, 1e-6
"""In shares of the varied range: how far from a branch point, or the end of a branch, others are sought."""
_ONE_PLACE = 1e-6
"""In shares of the box or of a step: what is taken for one point."""
_AT_ZERO = 1e-10
"""A corner that lies within this share of the box from zero is at zero."""
_FLICKER = 1e-7
"""Two bifurcations that undo each other within this share of their own size are the rounding of a mere touch."""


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


def find_branches(
    balance: Balance, runs: Sequence[Run], ranges: Ranges, span: Range, report: Report, is_quick: bool = False
) -> Branching:
    """Equilibria are searched for at many values, also from the ends of these runs. Each new one is followed."""
    even, near_zero, starts = _QUICK if is_quick else _THOROUGH
    box, done = box_of(balance, ranges, runs, (min(span), max(span))), 0.0
    values, hints = _values_to_search(box, even, near_zero), hints_from(runs, balance)
    with np.errstate(all="ignore"):
        balance = with_totals(balance, box, np.insert(hints, hints.shape[1], values[0], axis=1))
        on_jumps = balances_on_jumps(balance, box)
        surveys = [_Survey(each, box, bool(on_jumps), starts, lambda: report(done)) for each in (balance, *on_jumps)]
        for index, value in enumerate(values):
            done = index / len(values)
            for survey in surveys:
                survey.seek_at(np.insert(hints, hints.shape[1], value, axis=1))
        _look_beside(surveys, box)
        return _result(balance, box, surveys)


def _values_to_search(box: SearchBox, even: int, near_zero: int) -> list[float]:
    """They are not round ones, at which bifurcations tend to lie."""
    low, high, width = box.low[-1], box.high[-1], box.widths[-1]
    shares = np.append((np.arange(even) + 0.4142) / even, [1.03e-4, 1 - 1.03e-4])
    small = np.outer(width * np.geomspace(1.13e-2, 1.13e-6, near_zero), [1, -1]).ravel()
    values: list[float] = np.append(low + width * shares, small[(low < small) & (small < high)]).tolist()
    return values


def _look_beside(surveys: list["_Survey"], box: SearchBox) -> None:
    """Another branch must leave a branch point, and often begins where one ends."""
    seen: list[Array] = []
    for _ in range(_MOST_SECOND_LOOKS):
        places = (place for survey in surveys for place in survey.places_to_look())
        place = next((each for each in places if not any(_are_one(each, other, box) for other in seen)), None)
        if place is None:
            return
        seen.append(place)
        for offset in np.outer(_BESIDE, [-1, 1]).ravel() * box.widths[-1]:
            beside = np.append(place[:-1], place[-1] + offset)[None]
            if box.low[-1] < beside[0, -1] < box.high[-1]:
                for survey in surveys:
                    survey.seek_at(beside)


def _are_one(one: Array, other: Array, box: SearchBox) -> bool:
    return bool((np.abs(one - other) <= _ONE_PLACE * box.sizes).all())


class _Survey:
    """The branches of one balance: the plain one, or that of some jumps. Its points go in and out without shares."""

    def __init__(self, balance: Balance, box: SearchBox, has_jumps: bool, starts: int, pause: Pause) -> None:
        self._balance, self._box = balance, box_with_shares(balance, box)
        self._has_jumps, self._starts, self._pause = has_jumps, starts, pause
        self._locator = Locator(balance, self._box, pause)
        self.trails: list[StationTrail] = []
        self.has_met_a_line = False

    def plain(self, points: Array) -> Array:
        count = len(self._balance.names)
        return np.delete(points, range(count, count + len(self._balance.jumps)), axis=-1)

    def seek_at(self, hints: Array) -> None:
        """At the value that they all have."""
        hints, cut = with_shares(self._balance, hints, 0.5), self._box.holding(-1, hints[0, -1])
        for root in find_roots(self._balance, cut, hints, (self._starts, 1), self._pause):
            self.has_met_a_line |= not root.is_isolated
            if not root.is_isolated or len(self.trails) >= _MOST_BRANCHES or self._is_known(root.point, root.doubt):
                continue
            if self._can_rest_at(root) and (seed := first_station(self._locator, root.point)):
                self._follow(seed)

    def _can_rest_at(self, root: Root) -> bool:
        """What lies on a jump is left to the survey of that jump."""
        if self._balance.jumps:
            return not growth_on_jumps(self._balance, root.point)[1]
        return not (self._has_jumps and np.isnan(eigenvalues_at(self._balance, root)).any())

    def _is_known(self, point: Array, doubt: Array) -> bool:
        for trail in self.trails:
            stations = trail.stations
            corners, scales = np.array([it.point for it in stations]), np.array([it.scales for it in stations[1:]])
            lengths = np.linalg.norm(np.diff(corners, axis=0) / scales, axis=1)
            is_near = np.linalg.norm((corners[1:] - point) / scales, axis=1) <= 1.1 * lengths
            if any(self._locator.passes(stations[n], stations[n + 1], point, doubt) for n in np.flatnonzero(is_near)):
                return True
        return False

    def _follow(self, seed: Station) -> None:
        """A seed that lies just past where a known branch was given up may lead back along it."""
        trail = trail_through(self._locator, seed)
        trials = [trail.stations[len(trail.stations) * fifth // 5] for fifth in (1, 2, 3, 4)]
        if len(trail.stations) > 1 and sum(self._is_known(each.point, each.doubt) for each in trials) < len(trials) - 1:
            self.trails.append(trail)

    def open_ends(self) -> list[Station]:
        """Where a branch was lost, or leaves its jump. Their tangents point off the branch."""
        count, ends = len(self._balance.names), []
        for trail in self.trails:
            first, last = trail.stations[0].turned(), trail.stations[-1]
            leaving = [it for it in (first, last) if (np.abs(it.point[count:-1] - 0.5) > 0.5 - _ONE_PLACE).any()]
            ends += trail.open_ends
            ends += [it for it in leaving if all(it.point is not end.point for end in trail.open_ends)]
        return ends

    def places_to_look(self) -> list[Array]:
        crossings = [each.point for trail in self.trails for each in trail.changes if each.kind == "branch"]
        return [self.plain(point) for point in (*crossings, *(each.point for each in self.open_ends()))]

    def bifurcations(self) -> list[tuple[BifurcationKind, Array]]:
        """A branch point is met on both of its branches. It is best located on the one that does not turn there."""
        changes = [each for trail in self.trails for each in _without_flickers(trail.changes, self._box)]
        kept: list[Change] = []
        for change in sorted(changes, key=lambda it: (it.kind != "branch", it.turns, it.doubt[-1])):
            if not any(self._is_repeated(each, change) for each in kept):
                kept.append(change)
        return [(it.kind, self.plain(np.where(np.abs(it.point) <= it.doubt, 0.0, it.point))) for it in kept]

    def _is_repeated(self, kept: Change, change: Change) -> bool:
        if kept.kind != change.kind and (kept.kind, change.kind) != ("branch", "fold"):
            return False
        blur = 10 * (kept.doubt + change.doubt) + _ONE_PLACE * (kept.step + change.step)
        if change.turns and kept.kind == "branch":
            blur += change.step
        return bool((np.abs(kept.point - change.point) <= blur + _FLICKER**2 * self._box.sizes).all())


def _without_flickers(changes: list[Change], box: SearchBox) -> list[Change]:
    kept: list[Change] = []
    for change in changes:
        blur = _FLICKER * np.minimum(np.abs(change.point), box.sizes) + change.doubt
        last = kept[-1] if kept else None
        if last and last.kind == change.kind and (np.abs(last.point - change.point) <= blur + last.doubt).all():
            kept.pop()
        else:
            kept.append(change)
    return kept


def _corners(surveys: list[_Survey], box: SearchBox) -> tuple[list[Array], list[Array]]:
    """The folds at which two branches meet in a corner, and the ends that are not explained by such a meeting."""
    ends = [(survey.plain(end.point), end) for survey in surveys for end in survey.open_ends()]
    ends = [(place, end) for place, end in ends if not _are_at_a_wall(place, box).any()]
    folds: list[Array] = []
    explained: set[Station] = set()
    for (place, one), (other_place, other) in combinations(ends, 2):
        if _are_one(place, other_place, box) and not explained & {one, other}:
            is_fold = one.is_rising == other.is_rising
            if is_fold:
                folds.append(np.where(np.abs(place) < _AT_ZERO * box.sizes, 0.0, place))
            if is_fold or one.growing == other.growing:
                explained |= {one, other}
    return folds, [place for place, end in ends if end not in explained]


def _are_at_a_wall(points: Array, box: SearchBox) -> Mask:
    return np.minimum(points - box.low, box.high - points) < _ONE_PLACE * box.sizes


def _result(balance: Balance, box: SearchBox, surveys: list[_Survey]) -> Branching:
    names, branches, bifurcations = balance.bound.model.states, [], []
    for survey in surveys:
        for trail in survey.trails:
            points = survey.plain(np.array([each.point for each in trail.stations]))
            state = dict(zip(names, balance.states(points).T.tolist(), strict=True))
            branches.append(Branch(points[:, -1].tolist(), state, [it.stability for it in trail.stations], points))
    folds, lost = _corners(surveys, box)
    marks = [each for survey in surveys for each in survey.bifurcations()]
    marks += [("fold", each) for each in folds]
    for kind, point in sorted(marks, key=lambda it: (float(f"{it[1][-1]:.10g}"), *it[1])):
        own = dict(zip(names, balance.states(point[None])[0].tolist(), strict=True))
        bifurcations.append(Bifurcation(kind, float(point[-1]), own, point))
    walls = _are_at_a_wall(np.reshape([each.points[[0, -1]] for each in branches], (-1, len(box.low))), box)
    left = [name for index, name in enumerate(balance.names) if walls[~walls[:, -1], index].any()]
    return Branching(branches, bifurcations, _notes(balance, surveys, lost), left)


def _notes(balance: Balance, surveys: list[_Survey], lost: list[Array]) -> list[str]:
    notes = note_on_totals(balance)
    if any(survey.has_met_a_line for survey in surveys):
        notes.append(tr("Equilibria that fill a whole line or surface have no branch, and are left out."))
    if any(len(survey.trails) >= _MOST_BRANCHES for survey in surveys):
        notes.append(tr("The search stopped at {limit} branches. Try a smaller range.", limit=_MOST_BRANCHES))
    if lost:
        quantity = balance.bound.model.quantities[balance.varied or ""]
        where = f"{quantity.symbol} = {quantity.stated(lost[0][-1], 4)}"
        notes.append(tr("A branch ends, or has a corner, at {where}. A bifurcation there is not marked.", where=where))
    return notes
