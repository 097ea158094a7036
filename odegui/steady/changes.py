"""Close in on the bifurcations within one step of a branch, and check that each is one."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from odegui.arrays import Array
from odegui.steady.stations import Locator, Station

_HALF_TURN = np.pi - 1e-6
BifurcationKind = Literal["fold", "branch", "hopf", "flip", "torus"]
_CUT = 0.47
"""Not a half, which in a symmetric model would be the singular point itself."""
_CLEAR = 100
"""An interval is cut for as long as it is so many times larger than the doubts of its ends."""
_FINEST = 1e-16
"""The share of the varied range below which none is cut, since at zero rounding sets no limit."""
_STRAIGHT = 0.9
"""The least cosine between a chord and the branch."""
_MOST_CUTS = 400


class Doubtful(Exception):
    """The step may have jumped to another branch, or over a corner or a pole."""


@dataclass(frozen=True, eq=False)
class Change:
    kind: BifurcationKind
    before: Station
    after: Station
    point: Array
    doubt: Array
    step: Array
    """How far each unknown went in the step that met it."""

    @property
    def turns(self) -> bool:
        return self.before.is_rising != self.after.is_rising


def changes_between(locator: Locator, one: Station, other: Station) -> list[Change]:
    """In their order. Raises Doubtful unless the branch is whole from one station to the other."""
    changes: list[Change] = []
    intervals = [(one, other)]
    for _ in range(_MOST_CUTS):
        if not intervals:
            return changes
        before, after = intervals.pop()
        if before.is_rising == after.is_rising and before.growing == after.growing:
            continue
        if middle := _middle(locator, before, after):
            intervals += [(middle, after), (before, middle)]
        else:
            changes.append(_change(before, after, one, other, locator.balance.bound.model.is_map))
    raise Doubtful


def _middle(locator: Locator, one: Station, other: Station) -> Station | None:
    """None if rounding allows no closer look."""
    chord, doubt = other.point - one.point, np.maximum(one.doubt, other.doubt)
    length = other.length_of(chord)
    depth = length * max(abs(one.tangent[-1]), abs(other.tangent[-1]))
    if depth <= _CLEAR * doubt[-1] + _FINEST * locator.box.widths[-1] or length <= _CLEAR * other.length_of(doubt):
        return None
    middle = locator.between(one, other, _CUT) or locator.between(one, other, 1 - _CUT / 2)
    if middle is not None and length <= _CLEAR * other.length_of(middle.doubt):
        return None
    if middle is None or min(middle.cosine(middle.point - one.point), middle.cosine(chord)) < _STRAIGHT:
        raise Doubtful
    return middle


def _crossing(one: Station, other: Station, place: int) -> tuple[complex, complex]:
    """At both stations, the eigenvalue with that place from the right."""
    first, second = (complex(it.eigenvalues[np.argsort(-it.eigenvalues.real)[place]]) for it in (one, other))
    return first, second


def _has_a_flip(before: Station, after: Station) -> bool:
    """Whether the number of real multipliers below −1 changes. Each eigenvalue is a growth and an angle."""
    one, other = (
        np.count_nonzero((it.eigenvalues.real > 0) & (np.abs(it.eigenvalues.imag) > _HALF_TURN))
        for it in (before, after)
    )
    return bool(one != other)


def _change(before: Station, after: Station, one: Station, other: Station, is_map: bool) -> Change:
    """At a fold the branch turns back and a real eigenvalue changes sign. If only one of the two happens, another
    branch crosses. If a complex pair changes sides, it is a Hopf point. In a map, such a pair gives a torus, and a
    multiplier that passes −1 is a flip.
    """
    chord, count = after.point - before.point, after.growing - before.growing
    step = other.point - one.point
    shrinking = other.length_of(chord) / other.length_of(step)
    kind: BifurcationKind = "branch"
    first, second = float(before.tangent[-1]), float(after.tangent[-1])
    lag = np.zeros(len(step))
    if count:
        place = min(before.growing, after.growing)
        near, far = _crossing(before, after, place), _crossing(one, other, place)
        # A real part may leave zero like a root of the distance, as it does without friction.
        jump = abs(near[0].real - near[1].real) - after.least_real_part
        if jump > 3 * shrinking ** (1 / 3) * max(abs(far[0].real), abs(far[1].real)):
            raise Doubtful
        if before.is_rising != after.is_rising:
            kind = "fold" if count % 2 else "branch"
        elif is_map and _has_a_flip(before, after):
            kind, first, second = "flip", near[0].real, near[1].real
        elif count % 2:  # The determinant passes zero evenly, even where an eigenvalue does not.
            sizes = [np.log(np.abs(it.eigenvalues).clip(1e-300)).sum() for it in (before, after)]
            first, second = 1.0, -float(np.exp(sizes[1] - sizes[0]))
        else:
            is_pair = all(abs(each.imag) > 10 * abs(each.real) for each in near)
            kind, first, second = ("torus" if is_map else "hopf") if is_pair else "branch", near[0].real, near[1].real
            # A real part counts only once it stands clear of its rounding.
            if far[0].real * far[1].real < 0 and first * second == 0:
                lag = step * (first + second) / (far[1].real - far[0].real)
    point = before.point + chord * (first / (first - second) if first != second else 0.5) - lag
    return Change(kind, before, after, point, np.abs(chord) + np.abs(lag) + before.doubt + after.doubt, np.abs(step))
