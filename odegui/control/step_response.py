"""A linear system's response to a unit step from rest, which is exact at any time."""

import math
from dataclasses import dataclass

import numpy as np
from scipy.linalg import expm, solve_triangular

from odegui.arrays import Array, Complexes
from odegui.control.state_space import StateSpace
from odegui.control.step import SETTLED, StepFigures, figures_of
from odegui.control.transfer import Transfer
from odegui.problem import Problem, tr

_FOLDINGS, _ANGLE = (10, 20, 40, 80, 160, 320, 640), 0.1
"""A pole's motion is followed for so many of its time constants, in steps that turn it by so many radians."""
_MOST_NUMBERS = 2_000_000
_WIDEST = 1e5
"""Poles that lie further apart than this factor would cost each other's digits in one matrix exponential."""
_AGREES = 1e-6
"""The response must start at the direct term and end at the gain, to this share of the gain."""


@dataclass(frozen=True, eq=False)
class _Motion:
    """output exp(matrix t) start"""

    matrix: Complexes | Array
    start: Complexes | Array
    output: Complexes | Array

    def at(self, t: float) -> float:
        return float((self.output @ expm(self.matrix * t) @ self.start).real)

    def evenly(self, until: float, count: int) -> Array:
        """`count` is a power of two."""
        states, leap = self.start[:, None], expm(self.matrix * until / (count - 1))
        while states.shape[1] < count:
            states, leap = np.hstack([states, leap @ states]), leap @ leap
        return np.array((self.output @ states).real)


def _from_matrices(system: StateSpace) -> list[_Motion]:
    """The input joins the states, as one that never changes."""
    whole = system.part(system.is_between).balanced().whole
    return [_Motion(np.vstack([whole[:-1], np.zeros(len(whole))]), np.eye(len(whole))[-1], whole[-1])]


def _from_factors(transfer: Transfer) -> list[_Motion]:
    """Partial fractions, with a term for each group of poles of like size. The step itself is a pole at zero.

    A term is a divided difference, which stays exact where poles are repeated (Opitz, 1964).
    """
    poles = np.append(transfer.poles, 0)
    poles = poles[np.abs(poles).argsort()]
    motions = []
    for group in _groups(np.arange(len(poles)), np.abs(poles)):
        size, identity = np.abs(poles[group]).max() or np.abs(poles[poles != 0]).min(initial=1.0), np.eye(len(group))
        matrix = np.diag(poles[group]) + size * np.eye(len(group), k=1)
        start = identity[-1].astype(complex)
        for zero in transfer.zeros.tolist():
            start = (matrix - zero * identity) @ start
        for pole in np.delete(poles, group).tolist():
            start = solve_triangular(matrix - pole * identity, start, check_finite=False)
        motions.append(_Motion(matrix, start, transfer.factor / size ** (len(group) - 1) * identity[0]))
    return motions


def _groups(members: np.ndarray, sizes: Array) -> list[np.ndarray]:
    """Parted at the widest gaps until none is too wide. Poles at zero stay with the slowest of the others."""
    moving = members[sizes[members] > 0]
    if len(moving) < 2 or sizes[moving[-1]] <= _WIDEST * sizes[moving[0]]:
        return [members]
    first_fast = moving[1 + np.diff(np.log(sizes[moving])).argmax()]
    return [*_groups(members[members < first_fast], sizes), *_groups(members[members >= first_fast], sizes)]


class StepResponse:
    """`at` leaves the transfer function's dead time out. All else counts it."""

    @np.errstate(all="ignore")
    def __init__(self, system: StateSpace, transfer: Transfer) -> None:
        """Of two ways to the response, the first is taken that passes the check."""
        self._transfer, self._direct = transfer, system.D
        sizes = np.abs(np.concatenate([transfer.poles, transfer.cancelled]))
        is_narrow = sizes.max(initial=0.0) <= _WIDEST * sizes[sizes > 0].min(initial=math.inf)
        ways = [_from_matrices(system)] if is_narrow and not (transfer.cancelled.real > 0).any() else []
        for motions in [*ways, _from_factors(transfer)]:
            self._motions = motions
            if self._has_true_ends():
                return
        raise _in_doubt()

    def _has_true_ends(self) -> bool:
        transfer = self._transfer
        if not (transfer.is_stable and transfer.gain and len(transfer.poles)):
            return math.isfinite(self.at(0.0))
        end = self.at((_FOLDINGS[-1] / 4 + 2 * len(transfer.poles)) / -transfer.poles.real.max())
        misses = np.abs([self.at(0.0) - self._direct, end - transfer.gain])
        return bool((misses <= _AGREES * max(abs(transfer.gain), abs(self._direct))).all())

    @np.errstate(all="ignore")
    def at(self, t: float) -> float:
        return sum(each.at(t) for each in self._motions)

    @np.errstate(all="ignore")
    def evenly(self, until: float, count: int) -> tuple[Array, Array]:
        """At `count` times from zero on, or at up to twice as many."""
        if not (lag := self._transfer.dead_time):
            return self._evenly(until, count)
        times, values = self._evenly(max(until - lag, lag / 10), count)
        return np.append([0.0, lag], times + lag), np.append([0.0, 0.0], values)

    @np.errstate(all="ignore")
    def _evenly(self, until: float, count: int) -> tuple[Array, Array]:
        count = 1 << (count - 1).bit_length()
        return np.linspace(0, until, count), np.sum([each.evenly(until, count) for each in self._motions], axis=0)

    def _samples(self, foldings: float) -> tuple[Array, Array]:
        """A grid for each time scale that the poles have, and a fine one for the first swings of each."""
        grids, most = set(), _MOST_NUMBERS // (2 * sum(len(each.start) for each in self._motions))
        for pole in self._transfer.poles.tolist() or [-1.0]:
            until, step = 2.0 ** math.ceil(math.log2(foldings / -pole.real)), _ANGLE / abs(pole)
            count = 1 << math.ceil(math.log2(min(max(until / step, 256), most)))
            grids |= {(until, count), (min(until, 2.0 ** math.floor(math.log2(1024 * step))), 1024)}
        longest = dict(sorted(grids))
        times, values = np.hstack([self._evenly(*each) for each in longest.items()])
        times, order = np.unique(times, return_index=True)
        return times, values[order]

    def figures(self) -> StepFigures | None:
        """None if it never settles. One that returns to zero has no figures, since they are shares of its change."""
        gain = self._transfer.gain
        if not self._transfer.is_stable or gain is None:
            return None
        if not gain:
            return StepFigures(None, None, None, None)
        for foldings in _FOLDINGS:
            times, values = self._samples(foldings)
            if np.abs(values[times > 0.8 * times[-1]] / gain - 1).max() < SETTLED / 20:
                return figures_of(times, values / gain, lambda t: self.at(t) / gain).later_by(self._transfer.dead_time)
        raise _in_doubt()


def _in_doubt() -> Problem:
    return Problem(tr("The step response cannot be found reliably: it does not end at the gain at rest."))
