"""Find all the solutions of a `Balance` in a box, and tell them apart by their own uncertainty."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, islice

import numpy as np

from odegui.arrays import Array, Mask, all_in_row
from odegui.progress import Pause
from odegui.steady.balance import Balance
from odegui.steady.box import SearchBox, evenly_scattered
from odegui.steady.newton import are_zero, inverses, roots_from

MOST_ROOTS = 200
_MOST_ON_A_LINE = 12
_MOST_NUMBERS = 2_000_000
"""In the matrices of one batch of starts."""
_LADDER = 10.0 ** np.arange(-16, -1.9, 0.5)
"""Shares of the box at which the surroundings of a point are tried, since the size of a feature is not known."""
_PROBES = np.array([1e-3, 1e-5, 1e-7, 1e-9])
"""Shares of the box at which further roots of a line are sought."""
_SHARP, _BLURRED, _LOOSE = 1e-9, 1e-4, 1e-2
"""As shares of a root's own size: the most doubt of a simple root and of a multiple one, and the least on a line."""
_LEAST = 1e-60
"""The least doubt, as a share of the box. Far below it, the bounds on rounding underflow."""
_FAR = 0.1
"""Once a root has moved by this share of the box, the equations are too new for one batch to do."""
_SAFETY = 10
"""A doubt is so many times what rounding does to first order."""
_SIGNS_FOR_A_START, _CUTS, _MOST_CUTTINGS = 8, 32, 24
"""With one unknown: how many signs are read, and how a change of sign is closed in on."""


@dataclass(frozen=True, eq=False)
class Root:
    point: Array
    doubt: Array
    """How far each unknown may be from its true value."""
    is_isolated: bool


def find_roots(
    balance: Balance, box: SearchBox, hints: Array, effort: tuple[int, int], pause: Pause, former: Sequence[Root] = ()
) -> list[Root]:
    """The `effort` is the starts in a batch, and the most batches. They go on while they find something new.

    The hints are tried first. Half of the starts are spread evenly. The others close in on the hints, on zero and on
    the roots that are known, where a small feature is likeliest. On a line or in a plane, the `former` roots of
    nearly the same equations stand in for a first batch.
    """
    starts, batches = min(effort[0], max(_MOST_NUMBERS // len(box.low) ** 2, 16)), effort[1]
    centres, is_on_a_line = box.centres(hints), np.count_nonzero(box.widths) == 1
    search = _Search(balance, box, centres, pause)
    known = [each.point for each in former if len(box.low) <= 2]
    with np.errstate(all="ignore"):
        for batch in range(max(batches - 1, 1) if is_on_a_line else batches):  # Reading signs replaces one.
            first = batch * starts
            near = box.scatter_round(np.vstack([centres, *known]), first, starts // 2)
            even = box.scatter(first, starts // 2), box.scatter_on_axes(first, starts // 8)
            # A threshold lies between the two states that it parts.
            halfway = [(one + other) / 2 for one, other in islice(combinations(known, 2), starts // 4)]
            unconfirmed = [] if batch else known
            search.try_from(np.vstack([centres, *unconfirmed, *even, near, *halfway]))
            if len(search.roots) >= MOST_ROOTS or ((batch or known) and _are_the_same(search.points, known, box)):
                break
            known = search.points
        if is_on_a_line and len(search.roots) < MOST_ROOTS:
            search.explain_signs(_SIGNS_FOR_A_START * starts)
    return search.roots


def _are_the_same(points: list[Array], known: list[Array], box: SearchBox) -> bool:
    """Whether they are as many, and none has moved far."""
    if len(points) != len(known) or not known:
        return len(points) == len(known)
    return bool(all_in_row(np.abs(np.array(points)[:, None] - known) <= _FAR * box.widths).any(axis=1).all())


class _Search:
    def __init__(self, balance: Balance, box: SearchBox, centres: Array, pause: Pause) -> None:
        self._balance, self._box, self._centres, self._pause = balance, box, centres, pause
        self.roots: list[Root] = []

    @property
    def points(self) -> list[Array]:
        return [each.point for each in self.roots]

    def try_from(self, starts: Array) -> None:
        box, roots = self._box, self.roots
        points = roots_from(self._balance.misses, box, starts, self._pause)
        points = points[box.holds(points, _SHARP * np.maximum(np.abs(points), _BLURRED * box.sizes))]
        for root in roots:
            points = points[~self._are_near(root, points)]
        if len(points):
            points = points[~(self._have_underflowed(points) | self._are_poles(points) | self._are_drowned(points))]
        while len(points) and len(roots) < MOST_ROOTS:
            self._pause()
            root = self._root_at(points[0])
            is_same = self._are_near(root, points)
            is_same[0] = True
            if root.is_isolated and not self._is_sharp(root.point, root.doubt):
                root = self._root_at(np.median(points[is_same], axis=0))  # Rounding scatters a multiple root.
            points = points[~is_same]
            if not root.is_isolated and sum(not each.is_isolated for each in roots) >= _MOST_ON_A_LINE:
                points = points[~self._are_loose(points)]
            elif not any(self._are_near(each, root.point[None], root.doubt)[0] for each in roots):
                roots.append(root)

    def explain_signs(self, count: int) -> None:
        """With one unknown, each change of sign is a root, a jump or a pole. So stable and unstable roots alternate."""
        box, axis = self._box, int(self._box.widths.argmax())
        near = box.scatter_round(np.vstack([self._centres, *self.points]), 0, count // 2)
        beside = [root.point + side * 4 * root.doubt for root in self.roots for side in (-1, 1)]
        points = np.vstack([box.low, box.high, box.scatter(0, count // 2), near, *beside])
        points = points[points[:, axis].argsort()]
        signs = self._signs(points)
        points, signs = points[np.abs(signs) == 1], signs[np.abs(signs) == 1]
        known = np.sort([each[axis] for each in self.points]).searchsorted(points[:, axis])
        changes = np.flatnonzero((np.diff(signs) != 0) & (np.diff(known) == 0))[:MOST_ROOTS]
        if not len(changes):
            return
        low, high, each = points[changes], points[changes + 1], np.arange(len(changes))
        for _ in range(_MOST_CUTTINGS):
            cuts = np.linspace(low, high, _CUTS + 1)
            has_changed = self._signs(cuts.reshape(-1, len(box.low))).reshape(_CUTS + 1, -1) != signs[changes]
            first = has_changed.argmax(axis=0)
            low, high = cuts[first - 1, each], cuts[first, each]
            if (high - low <= 1e-15 * np.abs(high)).all():
                break
        self.try_from(high)

    def _signs(self, points: Array) -> Array:
        misses = self._balance.misses(points)
        return np.where(are_zero(misses, 1), 0.0, np.sign(misses.values))[:, 0]

    def _have_underflowed(self, points: Array) -> Mask:
        """A smooth rate that is zero all along one side of a point, but not everywhere, has only become too small."""
        box = self._box

        def are_flat(way: Array) -> Mask:
            is_flat = np.ones(1, dtype=bool)
            for share in _LADDER[::-4]:
                is_flat = is_flat & are_zero(self._balance.misses(points + share * way))
                if not is_flat.any():
                    break
            return is_flat

        if not self._balance.is_smooth:
            return np.zeros(len(points), dtype=bool)
        way = box.sizes * (0.5 + evenly_scattered(1, 1, len(box.low))[0])
        is_flat = are_flat(way) | are_flat(-way)
        if is_flat.any():
            anywhere = np.vstack([box.scatter(0, 40), box.scatter_round(0 * points[:1], 0, 40)])
            misses = self._balance.misses(anywhere)  # A point at which a rate has no value says nothing of its size.
            is_flat &= ~(are_zero(misses) | np.isnan(misses.values)).all(axis=0)
        return ~all_in_row(~is_flat)

    def _are_poles(self, points: Array) -> Mask:
        """At a pole, rounding explains any miss. But there the miss is far larger than it is close by."""
        own, beside = self._balance.misses(points), self._balance.misses(points * (1 + _SHARP / 10))
        return ~all_in_row(~(np.abs(own.values) > 100 * (np.abs(beside.values) + beside.roundings)))

    def _are_drowned(self, points: Array) -> Mask:
        """Far out, the rounding of one huge term can explain all the misses, and yet leave the point undecided."""
        is_drowned = self._are_loose(points)
        if is_drowned.any():
            usual = np.median(self._balance.misses(self._box.scatter_round(self._centres, 0, 40)).roundings, axis=0)
            is_drowned &= ((self._balance.misses(points).roundings * _SHARP > usual) & (usual > 0)).any(axis=1)
        return is_drowned

    def _are_near(self, root: Root, points: Array, doubt: Array | float = 0.0) -> Mask:
        """A root on a line of them stands for a whole stretch of that line."""
        if root.is_isolated or not len(points):
            return all_in_row(np.abs(points - root.point) <= 4 * (root.doubt + doubt))
        is_near = all_in_row(np.abs(points - root.point) <= self._box.widths / _MOST_ON_A_LINE)
        if is_near.any():
            is_near[is_near] = self._are_loose(points[is_near])
        return is_near

    def _doubts(self, points: Array, counts_misses: bool = True) -> tuple[Array, Mask]:
        """To first order, and whether that says nothing, since the slopes are singular."""
        misses = self._balance.misses(points)
        inverse, is_singular = inverses(misses.slopes, self._box.widths)
        errors = misses.roundings + np.abs(misses.values) if counts_misses else misses.roundings
        return _SAFETY * (np.abs(inverse) @ errors[..., None])[..., 0], is_singular

    def _are_loose(self, points: Array) -> Mask:
        doubts, is_singular = self._doubts(points)
        return is_singular | ~all_in_row(doubts <= _LOOSE * (np.abs(points) + _BLURRED * self._box.widths))

    def _is_sharp(self, point: Array, doubt: Array) -> bool:
        return bool((doubt <= _SHARP * (np.abs(point) + _BLURRED * self._box.sizes)).all())

    def _root_at(self, point: Array) -> Root:
        ((doubt,), (is_singular,)), is_isolated = self._doubts(point[None]), True
        # A slope that changes much within the doubt is zero but for rounding.
        slopes, moved = self._balance.misses(np.array([point, point + doubt])).slopes
        is_noise = (np.abs(moved - slopes) > np.abs(slopes) / 10) & (slopes != 0)
        slopes = np.where(is_noise | ~np.isfinite(slopes), 0.0, slopes)
        is_singular |= is_noise.any() and inverses(slopes[None], self._box.widths)[1][0]
        if is_singular or not self._is_sharp(point, doubt):
            way = self._flattest_way(slopes)
            is_isolated = not self._has_roots_along(point, way)
            doubt = self._spread(point, way) if is_isolated else _SHARP * (np.abs(point) + _BLURRED * self._box.sizes)
        doubt = doubt + _SAFETY * np.spacing(np.abs(point)) * (self._box.widths > 0) + _LEAST * self._box.sizes
        cleaned = np.where(np.abs(point) <= doubt, 0.0, point)
        if (cleaned != point).any() and are_zero(self._balance.misses(cleaned[None])).all():
            point = cleaned
        return Root(point + 0.0, doubt, is_isolated)

    def _flattest_way(self, slopes: Array) -> Array:
        """As long as the box is wide."""
        is_free, way = self._box.widths > 0, self._box.sizes.copy()
        slopes = (slopes * way)[:, is_free]
        way[is_free] *= np.linalg.svd(slopes / np.abs(slopes).max(axis=1, keepdims=True).clip(1e-290))[2][-1]
        return way

    def _spread(self, point: Array, way: Array) -> Array:
        """The doubt of a multiple root: the least distance at which the slopes are steep enough to rule out a root."""
        axis = int(np.nan_to_num(np.abs(way) / self._box.sizes).argmax())
        offsets = _LADDER[:, None] * way
        doubts, is_singular = self._doubts(np.vstack([point + offsets, point - offsets]), counts_misses=False)
        is_clear = ~(doubts[:, axis] > np.tile(np.abs(offsets[:, axis]), 2)) & ~is_singular
        rung = int(is_clear.reshape(2, -1).any(axis=0).argmax())
        spread: Array = np.abs(offsets[rung]) + np.nan_to_num(np.fmin(*doubts.reshape(2, *offsets.shape)[:, rung]))
        return spread

    def _has_roots_along(self, point: Array, way: Array) -> bool:
        """Whether there is a root that is as loosely held on a plane a little way off."""
        box, axis = self._box, int(np.nan_to_num(np.abs(way) / self._box.sizes).argmax())
        shares = _PROBES[(_PROBES[0] == _PROBES) | (_PROBES * abs(way[axis]) > _BLURRED * abs(point[axis]))]
        for start in point + np.outer(np.outer(shares, [1, -1]), way):
            plane = box.holding(axis, start[axis])
            found = (
                roots_from(self._balance.misses, plane, start[None], self._pause) if plane.widths.any() else start[None]
            )
            found = found[all_in_row(are_zero(self._balance.misses(found)))] if len(found) else found
            is_close = np.abs(found - start) <= box.sizes * abs((start - point)[axis]) / box.sizes[axis]
            if len(found) and is_close.all() and self._are_loose(found)[0]:
                return True
        return False
