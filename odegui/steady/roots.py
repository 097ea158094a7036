"""Find all the solutions of a `Balance` in a box, by Newton's method from many starts at once."""

from dataclasses import dataclass
from functools import cmp_to_key

import numpy as np

from odegui.progress import Pause
from odegui.solve.system import Array, Mask, all_in_row
from odegui.steady.balance import Balance

MOST_ROOTS = 200
_MOST_ON_A_LINE = 12
_PATIENCE, _MOST_ROUNDS = 16, 90
"""After the first number of rounds, only starts whose steps are shrinking go on. A triple root needs the second."""
_LONGEST_STEP, _SETTLED, _PROBE = 0.5, 1e-14, 1e-3
"""As shares of the box."""
_MOST_NUMBERS = 2_000_000
"""In the matrices of one batch of starts."""


@dataclass(frozen=True, eq=False)
class Box:
    """The range of each unknown. One whose ends are equal is not changed."""

    low: Array
    high: Array

    @property
    def widths(self) -> Array:
        return self.high - self.low

    def holds(self, points: Array, slack: Array | float = 0.0) -> Mask:
        return all_in_row((points >= self.low - slack) & (points <= self.high + slack))

    def scatter(self, first: int, count: int) -> Array:
        return self.low + self.widths * evenly_scattered(first, count, len(self.low))


def evenly_scattered(first: int, count: int, dimension: int) -> Array:
    """Points in the unit cube, of which any stretch covers it evenly (M. Roberts's additive recurrence, 2018)."""
    ratio = 2.0
    for _ in range(40):
        ratio = (1 + ratio) ** (1 / (dimension + 1))
    strides = ratio ** -np.arange(1.0, dimension + 1)
    return np.asarray((0.5 + np.outer(np.arange(first, first + count), strides)) % 1, dtype=float)


@dataclass(frozen=True, eq=False)
class Root:
    point: Array
    doubt: Array
    """How far each unknown may be from its true value."""
    is_isolated: bool


def find_roots(balance: Balance, box: Box, starts: int, batches: int, pause: Pause) -> list[Root]:
    """Further batches of starts are tried for as long as they find something new. The roots are sorted."""
    starts = min(starts, max(_MOST_NUMBERS // len(box.low) ** 2, 16))
    roots: list[Root] = []
    with np.errstate(all="ignore"):
        for batch in range(batches):
            origin = np.clip(0.0, box.low, box.high)
            points = _newton(balance, box, np.vstack([origin, box.scatter(batch * starts, starts)]), pause)
            known = len(roots)
            _add_new(roots, balance, box, points, pause)
            if (batch and len(roots) == known) or len(roots) >= MOST_ROOTS:
                break
    return sorted(roots, key=cmp_to_key(_order))


def _order(one: Root, other: Root) -> int:
    gaps = one.point - other.point
    clear = gaps[np.abs(gaps) > one.doubt + other.doubt]
    return int(np.sign(clear[0])) if len(clear) else 0


def _scaled(slopes: Array, box: Box) -> tuple[Array, Array]:
    """The slopes by shares of the box, with each row's largest made 1, and what the rows were divided by."""
    slopes = (slopes * box.widths)[..., box.widths > 0]
    slopes[~np.isfinite(slopes)] = 0.0
    sizes = np.abs(slopes).max(axis=-1)
    sizes[sizes == 0] = 1.0
    return slopes / sizes[..., None], sizes


def _steps(misses: Array, slopes: Array, box: Box) -> Array:
    """Newton's steps, in shares of the box. Where the equations leave a choice, the shortest."""
    slopes, sizes = _scaled(slopes, box)
    right, is_regular = (-misses / sizes)[..., None], np.zeros(len(slopes), dtype=bool)
    steps = np.empty((len(slopes), slopes.shape[2], 1))
    if slopes.shape[1] == slopes.shape[2]:
        is_regular = np.linalg.slogdet(slopes)[1] > -25
        steps[is_regular] = np.linalg.solve(slopes[is_regular], right[is_regular])
    if not is_regular.all():
        steps[~is_regular] = np.linalg.pinv(slopes[~is_regular], rcond=1e-13) @ right[~is_regular]
    whole = np.zeros((len(slopes), len(box.low)))
    whole[:, box.widths > 0] = steps[..., 0]
    return whole


def _newton(balance: Balance, box: Box, points: Array, pause: Pause) -> Array:
    """Where each start comes to rest. Not all of these are roots."""
    settled, moves, last_lengths = [], np.zeros_like(points), np.full(len(points), np.inf)
    for round_ in range(_MOST_ROUNDS):
        pause()
        misses, slopes = balance.misses(points)
        has_value = all_in_row(np.isfinite(misses))
        steps = _steps(np.where(has_value[:, None], misses, 0.0), slopes, box)
        lengths = np.abs(steps).max(axis=1)
        steps *= box.widths * np.minimum(_LONGEST_STEP / lengths.clip(1e-300), 1)[:, None]
        # A step that has left the equations' domain is taken half back.
        moves = np.where(has_value[:, None], steps, moves / 2)
        points = points + np.where(has_value[:, None], moves, -moves)
        is_shrinking = lengths < 0.95 * last_lengths
        is_settled = has_value & ((lengths < _SETTLED) | ((lengths < 1e-5) & ~is_shrinking))
        goes_on = ~is_settled & box.holds(points, box.widths) & moves.any(axis=1)
        if round_ >= _PATIENCE:
            goes_on &= is_shrinking & (lengths < 0.05)
        settled.append(points[is_settled])
        points, moves = points[goes_on], moves[goes_on]
        last_lengths = np.where(has_value, lengths, last_lengths)[goes_on]
        if not len(points):
            break
    return np.vstack([*settled, points])


def _are_roots(balance: Balance, box: Box, points: Array) -> Mask:
    misses, slopes = balance.misses(points)
    reach = np.nan_to_num(np.abs(slopes), posinf=0.0) @ (1e-10 * box.widths)
    return all_in_row(np.abs(misses) <= 30 * balance.roundings(points) + reach)


def _add_new(roots: list[Root], balance: Balance, box: Box, points: Array, pause: Pause) -> None:
    points = points[_are_roots(balance, box, points) & box.holds(points, 1e-7 * box.widths)]
    points = points[~_have_underflowed(balance, box, points)]
    for root in roots:
        points = points[~_are_near(balance, box, root, points)]
    while len(points) and len(roots) < MOST_ROOTS:
        pause()
        root = _root_at(balance, box, points[0])
        is_same = _are_near(balance, box, root, points)
        is_same[0] = True
        if root.is_isolated and np.abs(points[is_same] - root.point).max() > 1e-12 * box.widths.max():
            root = _root_at(balance, box, np.median(points[is_same], axis=0))  # Rounding scatters a multiple root.
        points = points[~is_same]
        is_one_too_many = not root.is_isolated and sum(not each.is_isolated for each in roots) >= _MOST_ON_A_LINE
        if is_one_too_many:
            points = points[~_are_singular(balance, box, points)]
        elif not any(_are_near(balance, box, each, root.point[None])[0] for each in roots):
            roots.append(root)


def _have_underflowed(balance: Balance, box: Box, points: Array) -> Mask:
    """A smooth rate that is zero all round one point is zero everywhere. If it is not, it has only become too small."""

    def are_zero(at: Array) -> Mask:
        is_zero: Mask = np.abs(balance.misses(at)[0]) <= 30 * balance.roundings(at)
        return is_zero

    if not balance.is_smooth or not len(points):
        return np.zeros(len(points), dtype=bool)
    aside = 0.01 * box.widths * (0.5 + evenly_scattered(1, 1, len(box.low))[0])
    is_flat = are_zero(points + aside) | are_zero(points - aside)
    return ~all_in_row(~is_flat | are_zero(box.scatter(0, 40)).all(axis=0)) if is_flat.any() else is_flat[:, 0]


def _are_near(balance: Balance, box: Box, root: Root, points: Array) -> Mask:
    """A root on a line of them stands for a whole stretch of that line."""
    if root.is_isolated or not len(points):
        return all_in_row(np.abs(points - root.point) <= 4 * root.doubt)
    is_near = all_in_row(np.abs(points - root.point) <= box.widths / _MOST_ON_A_LINE)
    return is_near & _are_singular(balance, box, points)


def _are_singular(balance: Balance, box: Box, points: Array) -> Mask:
    slopes = _scaled(balance.misses(points)[1], box)[0]
    is_singular: Mask = np.linalg.matrix_rank(slopes, 1e-9) < slopes.shape[2]
    return is_singular


def _root_at(balance: Balance, box: Box, point: Array) -> Root:
    (misses,), (slopes,) = balance.misses(point[None])
    scaled, sizes = _scaled(slopes, box)
    errors = (np.abs(misses) + balance.roundings(point[None])[0]) / sizes
    shares = np.zeros(len(point))
    shares[box.widths > 0] = np.abs(np.linalg.pinv(scaled, rcond=1e-13)) @ errors
    doubt = 1e-9 * np.abs(point) + box.widths * (1e-11 + np.minimum(10 * shares, 1e-4))
    cleaned = np.where(np.abs(point) <= doubt, 0.0, point)
    if (cleaned != point).any() and _are_roots(balance, box, cleaned[None])[0]:
        point = cleaned
    return Root(point + 0.0, doubt, _is_isolated(balance, box, point, scaled))


def _is_isolated(balance: Balance, box: Box, point: Array, scaled_slopes: Array) -> bool:
    """It is not if Newton's method, started a little way along the flattest direction, finds a root there too."""
    _, strengths, directions = np.linalg.svd(scaled_slopes)
    if len(strengths) == len(directions) and strengths[-1] > 1e-9:
        return True
    way = np.zeros(len(point))
    way[box.widths > 0] = _PROBE * directions[-1]
    found = _newton(balance, box, point + np.outer([1, -1], way * box.widths), lambda: None)
    distances = np.abs((found - point)[:, box.widths > 0] / box.widths[box.widths > 0]).max(axis=1)
    is_beside = (distances > np.abs(way).max() / 2) & (distances < 2 * _PROBE)
    return not (is_beside & _are_roots(balance, box, found)).any()
