"""Points of a branch of equilibria, found where it meets a plane (H. B. Keller's method, 1977)."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

import numpy as np

from odegui.arrays import Array, Complexes
from odegui.progress import Pause
from odegui.solve.system import HAIR
from odegui.steady.balance import Balance
from odegui.steady.box import SearchBox
from odegui.steady.eigenvalues import real_noise, rough_eigenvalues
from odegui.steady.jumps import growth_on_jumps
from odegui.steady.kinds import Stability, growth_in_a_step, stability_of
from odegui.steady.newton import Round, are_zero, rounds

_MOST_CORRECTIONS = 8
_CORRECTED = 1e-9
"""The last correction, as a share of the step. What is left after it is about the square of that."""
_SAME = 1e-6
"""Two solutions are one if they differ by no more than this share of the step there, besides their doubts."""
_WARY = 100
"""A branch is not checked by trial at each point, so a real part must stand this far above its rounding."""


@dataclass(frozen=True, eq=False)
class Station:
    point: Array
    """The unknowns, with the varied value last."""
    doubt: Array
    scales: Array
    """The unit in which each unknown is measured here. They shrink to the size of a small feature."""
    tangent: Array
    """Its length is 1 in those units."""
    eigenvalues: Complexes
    """A real part that cannot be told from zero is zero. For a map, they are its `growth_in_a_step`."""

    @cached_property
    def growing(self) -> int:
        """How many of its eigenvalues have a real part above zero."""
        return int(np.count_nonzero(self.eigenvalues.real > 0))

    @property
    def least_real_part(self) -> float:
        """A smaller one may have been set to zero."""
        return float(_WARY * real_noise(self.eigenvalues).max(initial=0.0))

    @property
    def stability(self) -> Stability:
        return stability_of(self.eigenvalues)

    @property
    def is_singular(self) -> bool:
        """Then it lies on a branch point, to within rounding."""
        return bool(self.doubt[-1] == np.inf)

    @property
    def is_rising(self) -> bool:
        return bool(self.tangent[-1] > 0)

    def length_of(self, move: Array) -> float:
        return math.hypot(*(move / self.scales).tolist())

    def cosine(self, move: Array) -> float:
        """Of the angle between the tangent and that move."""
        return float(self.tangent / self.scales @ (move / self.scales)) / self.length_of(move)

    def rescaled(self, scales: Array) -> "Station":
        return replace(self, scales=scales, tangent=self.tangent / np.linalg.norm(self.tangent / scales))

    def turned(self) -> "Station":
        return replace(self, tangent=-self.tangent)


class Locator:
    def __init__(self, balance: Balance, box: SearchBox, pause: Pause) -> None:
        self.balance, self.box, self._pause = balance, box, pause

    def near(self, guess: Array, way: Array, scales: Array, reach: float) -> Station | None:
        """Where the branch meets the plane through `guess` that lies across `way`, which its tangent follows.

        The `reach` is the length of the step that led there.
        """
        self._pause()
        around = SearchBox(guess - scales / 2, guess + scales / 2)
        for each in islice(rounds(self.balance.misses, around, guess[None], way / scales / scales), _MOST_CORRECTIONS):
            if not (np.isfinite(each.misses.values).all() and np.isfinite(each.misses.slopes).all()):
                return None
            if are_zero(each.misses, 2).all():
                return self._station(each.points[0], each, scales)
            if (np.abs(each.following - each.points) <= _CORRECTED * reach * scales).all():
                return self._station(each.following[0], each, scales)
        return None

    def _station(self, point: Array, last: Round, scales: Array) -> Station:
        inverse = last.inverses[0]
        doubt = np.abs(inverse[:, :-1]) @ last.misses.roundings[0] + np.spacing(np.abs(point))
        if last.are_singular[0]:
            doubt[:] = np.inf
        tangent = inverse[:, -1] / np.linalg.norm(inverse[:, -1] / scales)
        return Station(point, doubt, scales, tangent, self._eigenvalues(point))

    def _eigenvalues(self, point: Array) -> Complexes:
        if self.balance.jumps:
            return growth_on_jumps(self.balance, point)[0]
        values = rough_eigenvalues(self.balance.linear_model(point, HAIR)[1])
        if self.balance.bound.model.is_map:
            return growth_in_a_step(values)
        values.real[np.abs(values.real) <= _WARY * real_noise(values)] = 0.0
        return values

    def between(self, one: Station, other: Station, share: float) -> Station | None:
        chord = other.point - one.point
        return self.near(one.point + share * chord, chord, other.scales, other.length_of(chord))

    def passes(self, one: Station, other: Station, point: Array, doubt: Array) -> bool:
        """Whether the branch between two of its stations goes through that solution, and not just close by."""
        chord = other.point - one.point
        length = other.length_of(chord)
        if other.length_of(point - (one.point + other.point) / 2) > 0.51 * length + other.length_of(doubt):
            return False
        own = self.between(one, other, float((point - one.point) / other.scales @ (chord / other.scales)) / length**2)
        if own is None or own.is_singular:
            return False
        slack = _SAME * np.abs(chord) + _CORRECTED * length * other.scales + 30 * (doubt + own.doubt)
        return bool((np.abs(own.point - point) <= slack).all())
