"""Newton's method, from many starts at once. It goes on until rounding alone explains the misses.

It finds equilibria, operating points, the points of a branch and those on a jump. Backward Euler and the solver's
constraints keep iterations of their own, which run on plain floats at every step or instant.
"""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from odegui.arrays import Array, Mask, all_in_row
from odegui.progress import Pause
from odegui.solve.motion import Indices
from odegui.steady.balance import Misses
from odegui.steady.box import SearchBox

_PATIENCE, _MOST_ROUNDS = 12, 60
"""After the first number of rounds, only starts whose steps are short and shrinking go on."""
_LONGEST_STEP, _SHORT_STEP = 0.5, 0.05
"""As shares of the box."""
_SETTLED, _NOISE = 1, 30
"""As multiples of the bound on rounding: where the method stops, and what still counts as zero."""
_SHRINKING = 0.95
"""A step counts as shrinking if it is less than this share of the one before."""
_FIRST_LEAP, _ROUNDS_BETWEEN_LEAPS, _CREEPING = 6, 3, 0.4
"""At a root of order n, each step is (n - 1)/n of the one before, and so a half or more."""
_CANCELLED = 1e-9
"""An unknown that one step shrinks by this factor is tried at zero, which it would otherwise never quite reach."""
_DUST = 1e-12
"""An unknown below this share of its size may be only the rounding of the others."""
_SINGULAR = 1e-13
"""A matrix whose weakest direction has less than this share of its strongest is singular but for rounding."""
_SURELY_REGULAR = math.exp(-25)
"""A scaled determinant above which elimination is safe."""


Equations = Callable[[Array], Misses]
"""Gives the misses at each of some points."""


def _points_last(matrices: Array) -> Array:
    """NumPy is slow along a short axis, so the sums of a round are done in this order."""
    return matrices.transpose(1, 2, 0)


def _by_point(matrices: Array) -> Array:
    return matrices.transpose(2, 0, 1)


def inverses(slopes: Array, widths: Array) -> tuple[Array, Mask]:
    """Of each matrix, and whether it is singular. If it is, the inverse gives the shortest step in shares of `widths`.

    Rows and columns are scaled first, so that neither the units nor the widths decide what is singular.
    """
    is_free = widths > 0
    shared = (_points_last(slopes) * widths[:, None])[:, is_free]
    shared[~np.isfinite(shared)] = 0.0
    rows = np.abs(shared).max(axis=1, keepdims=True)
    rows[rows < 1e-290] = 1.0
    shared /= rows
    columns = np.abs(shared).max(axis=0, keepdims=True)
    columns[columns < 1e-290] = 1.0
    scaled = shared / columns
    found, is_plain = _plain_inverses(scaled)
    is_singular = ~is_plain
    if is_singular.any():
        is_singular[~is_plain] = np.linalg.matrix_rank(_by_point(scaled)[~is_plain], _SINGULAR) < len(found)
        columns[..., is_singular], scaled[..., is_singular] = 1.0, shared[..., is_singular]
        shortest = np.linalg.pinv(_by_point(scaled)[~is_plain], rcond=_SINGULAR * is_singular[~is_plain])
        found[..., ~is_plain] = _points_last(np.asarray(shortest, dtype=float))
    whole = np.zeros((len(widths), *found.shape[1:]))
    whole[is_free] = found / (columns * rows).swapaxes(0, 1) * widths[is_free, None, None]
    return _by_point(whole), is_singular


def _plain_inverses(scaled: Array) -> tuple[Array, Mask]:
    """With the points as the last axis, and whether each is safely regular. Those that are not have no meaning."""
    height, width, count = scaled.shape
    if height != width:
        return np.empty((width, height, count)), np.zeros(count, dtype=bool)
    if width == 1:  # It has been scaled to 1, -1 or nothing.
        return scaled.copy(), np.abs(scaled[0, 0]) == 1
    if width == 2:
        (a, b), (c, d) = scaled
        determinants = a * d - b * c
        is_plain = np.abs(determinants) > _SURELY_REGULAR
        return np.array([[d, -b], [-c, a]]) / np.where(is_plain, determinants, 1.0), is_plain
    is_plain = np.abs(np.linalg.det(_by_point(scaled))) > _SURELY_REGULAR
    regular = np.where(is_plain[:, None, None], _by_point(scaled), np.eye(width))
    return _points_last(np.linalg.inv(regular)), is_plain


def are_zero(misses: Misses, allowed: float = _NOISE) -> Mask:
    """Indexed by point, and then by equation."""
    return np.abs(misses.values) <= allowed * misses.roundings


class Round(NamedTuple):
    """One step of the starts that are still on their way. Each field is indexed by those."""

    places: Indices
    """Among all the starts."""
    points: Array
    misses: Misses
    inverses: Array
    are_singular: Mask
    following: Array
    """Where the steps lead."""


def rounds(misses_at: Equations, box: SearchBox, points: Array, normal: Array | None = None) -> Iterator[Round]:
    """With a `normal`, the steps keep to the planes across it, and the inverses have a last column for that."""
    places, widths, units = np.arange(len(points)), box.widths, np.where(box.widths, box.widths, 1.0)
    moves, last_lengths = np.zeros(points.shape), np.full(len(points), np.inf)
    for count in range(_MOST_ROUNDS):
        misses = misses_at(points)
        slopes = misses.slopes if normal is None else np.concatenate([misses.slopes, [[normal]] * len(points)], axis=1)
        inverse, are_singular = inverses(slopes, widths)
        steps = -(inverse[..., : misses.values.shape[1]] @ misses.values[..., None])[..., 0]
        lengths = np.abs(steps / units).max(axis=1)
        steps *= np.minimum(_LONGEST_STEP / lengths, 1)[:, None]
        if count >= _FIRST_LEAP and count % _ROUNDS_BETWEEN_LEAPS == 0 and normal is None:
            # At a multiple root the steps shrink by a steady ratio, and so their sum is known (Aitken's rule).
            ratios = steps / moves
            steps = np.where((ratios > _CREEPING) & (ratios < _SHRINKING), steps / (1 - ratios), steps)
        # A step that has left the equations' domain is taken half back.
        has_value = all_in_row(np.isfinite(misses.values))[:, None]
        moves = np.where(has_value, steps, moves / 2)
        following = points + np.where(has_value, moves, -moves)
        following[np.abs(following) < _CANCELLED * np.abs(points)] = 0.0
        yield Round(places, points, misses, inverse, are_singular, following)
        goes_on = ~all_in_row(are_zero(misses, _SETTLED)) & box.holds(following, widths) & moves.any(axis=1)
        if count >= _PATIENCE:
            goes_on &= (lengths < _SHRINKING * last_lengths) & (lengths < _SHORT_STEP)
        points, moves, places = following[goes_on], moves[goes_on], places[goes_on]
        last_lengths = np.where(has_value[:, 0], lengths, last_lengths)[goes_on]
        if not len(points):
            return


def roots_from(misses_at: Equations, box: SearchBox, starts: Array, pause: Pause) -> Array:
    """The roots that these starts lead to, in their order."""
    ends, polished = np.full_like(starts, np.nan), np.full_like(starts, np.nan)
    for each in rounds(misses_at, box, starts):
        pause()
        ends[each.places], polished[each.places] = each.points, each.following
    swept = np.where(np.abs(ends) < _DUST * box.sizes, 0.0, ends)
    # The bound on rounding is generous, so one more step often still gains digits.
    candidates = np.array([ends, polished, swept])
    misses = misses_at(candidates.reshape(-1, ends.shape[1]))
    worst = np.where(misses.values == 0, 0.0, np.abs(misses.values) / misses.roundings).max(axis=1).reshape(3, -1)
    worst[~np.isfinite(worst)] = np.inf
    worst[2, worst[:2].min(axis=0) <= _NOISE] = np.inf
    best: Array = candidates[worst.argmin(axis=0), np.arange(len(ends))][worst.min(axis=0) <= _NOISE]
    return best
