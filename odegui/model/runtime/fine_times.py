"""Times close enough to show all that an expression does along a track.

The solver's steps follow the states. An expression in them, or in the time, can be far faster, and a pulse can lie
between any two samples. But what is fast is made by a function whose argument is slow, so the arguments are watched.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from odegui.arrays import Array
from odegui.model.functions import SHARP, WAVES
from odegui.model.runtime.compiled import Compiled
from odegui.model.runtime.track import Track
from odegui.model.symbolic.expr import Expr, varying_parts
from odegui.problem import Problem, tr
from odegui.solve.motion import Indices
from odegui.solve.system import instants

_STRIDE = 0.5
"""An argument may change by so much from one time to the next, which gives a wave twelve samples."""
_PARTS = 8
"""A piece that may hide a pulse or holds a jump is cut into so many at once, since each round has a cost of its own."""
_MOST_ROUNDS = 20
"""Enough to cut any piece down to an instant."""
_ROUNDING = 1e-14
"""A change by less than this share of an argument's size is no motion."""
_MOST_TIMES = 2_000_000
_NUMBERS_IN_A_BLOCK = 2_000_000


class TooFast(Problem):
    def __init__(self) -> None:
        super().__init__(tr("The motion is too fast to be followed for so long. Try an earlier end time."))


@dataclass(frozen=True)
class Arguments:
    """Those inside some expressions, by what their function does with them."""

    of_waves: tuple[Expr, ...] = ()
    of_bends: tuple[Expr, ...] = ()
    """Their functions do all that is sudden while they are near zero."""
    divisors: tuple[Expr, ...] = ()
    of_signs: tuple[Expr, ...] = ()
    of_floors: tuple[Expr, ...] = ()
    phase_stride: float = _STRIDE
    """By how much the argument of a wave may change from one time to the next."""

    @classmethod
    def inside(cls, resolved: Iterable[Expr]) -> "Arguments":
        nodes = list(varying_parts(resolved))

        def moving(arguments: Iterable[Expr]) -> tuple[Expr, ...]:
            return tuple(dict.fromkeys(each for each in arguments if each.varying))

        def of(*operations: str, place: int = 0) -> list[Expr]:
            return [node.args[place] for node in nodes if node.op in operations]

        powers = [node.args for node in nodes if node.op == "pow"]
        inverted = [base for base, exponent in powers if exponent.op != "number" or exponent.key < 0]
        bends, divisors = [*of(*SHARP), *of("pow", place=1)], [*of("div", place=1), *inverted]
        return cls(
            moving(of(*WAVES)), moving(bends), moving(divisors), moving(of("sign", "atan2")), moving(of("floor"))
        )

    @property
    def groups(self) -> tuple[tuple[Expr, ...], ...]:
        return self.of_waves, self.of_bends, self.divisors, self.of_signs, self.of_floors

    @property
    def all(self) -> tuple[Expr, ...]:
        return sum(self.groups, ())


@lru_cache(maxsize=256)
def arguments_of(compiled: Compiled, name: str) -> Arguments:
    """Those inside a quantity. A state has none."""
    return Arguments.inside(compiled.resolve([compiled.named(name)]))


def values_along(track: Track, expressions: tuple[Expr, ...], times: Array) -> Array:
    """In blocks, since all the states are worked out for each time."""
    block = 1 + _NUMBERS_IN_A_BLOCK // len(track.model.states)
    blocks = [times[first : first + block] for first in range(0, len(times) or 1, block)]
    return np.hstack([track.values_of(expressions, each) for each in blocks])


def fine_times(track: Track, arguments: Arguments, times: Array, most: int = _MOST_TIMES, finest: float = 0.0) -> Array:
    """These times, which follow the states, and up to `most` more between them. Raises TooFast if that is too few.

    A piece that is shorter than `finest` is left as it is.
    """
    if not arguments.all or len(times) < 2:
        return times
    limit, values = len(times) + most, values_along(track, arguments.all, times)
    floors = _ROUNDING * np.where(np.isfinite(values), np.abs(values), 0).max(axis=1, keepdims=True)
    floors[len(arguments.of_waves) : len(arguments.of_waves) + len(arguments.of_bends)] = 0
    is_open = np.ones(len(times) - 1, dtype=bool)
    for _ in range(_MOST_ROUNDS):
        pieces = np.flatnonzero(is_open)
        pieces = pieces[times[pieces + 1] - times[pieces] > _PARTS * instants(times[pieces], track.t_start) + finest]
        added = _parts_needed(arguments, values, pieces, floors) - 1
        if not added.any():
            break
        if len(times) + added.sum() > limit:
            raise TooFast
        counts = added.astype(int)
        cut, ranks = pieces.repeat(counts), np.arange(counts.sum()) - (counts.cumsum() - counts).repeat(counts)
        new = times[cut] + (times[cut + 1] - times[cut]) * (ranks + 1) / (counts + 1).repeat(counts)
        is_open[:] = False
        is_open[cut] = True
        times, is_open = np.insert(times, cut + 1, new), np.insert(is_open, cut + 1, True)
        values = np.insert(values, cut + 1, values_along(track, arguments.all, new), axis=1)
    return times


@np.errstate(all="ignore")
def _parts_needed(arguments: Arguments, values: Array, pieces: Indices, floors: Array) -> Array:
    """For each of these pieces. The pieces on both sides tell whether an argument turns back within it."""
    before, first, last, after = (values.take(pieces + shift, axis=1, mode="clip") for shift in range(-1, 3))
    change, nearest = np.abs(last - first), np.minimum(np.abs(first), np.abs(last))
    reach = np.maximum(change, np.maximum(np.abs(first - before), np.abs(after - last)))
    turns = (first - before) * (after - last) < 0
    reach = np.where(turns, reach, change)
    is_moving = (reach > floors) & np.isfinite(reach)
    ends = np.cumsum([0, *map(len, arguments.groups)]).tolist()
    waves, bends, divisors, signs, steps = map(slice, ends, ends[1:])
    is_sudden = np.zeros(first.shape, dtype=bool)
    is_sudden[bends] = (reach[bends] > _STRIDE) & (nearest[bends] < _PARTS * reach[bends])
    is_sudden[divisors] = reach[divisors] > _STRIDE * nearest[divisors]
    is_sudden[signs] = (np.sign(first[signs]) != np.sign(last[signs])) | turns[signs] & (nearest[signs] < reach[signs])
    is_sudden[steps] = np.floor(first[steps]) != np.floor(last[steps])
    for_waves = np.where(is_moving[waves], np.ceil(reach[waves] / arguments.phase_stride), 1).max(axis=0, initial=1)
    # An argument that jumps, as at a reset, asks for many parts however short its piece is.
    return np.asarray(for_waves.clip(np.where((is_sudden & is_moving).any(axis=0), _PARTS, 1), _PARTS**2))
