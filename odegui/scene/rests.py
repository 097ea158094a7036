"""Where a point of a scene would be at each of the model's equilibria."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache

from odegui.arrays import Array
from odegui.model.format.schema import Range
from odegui.model.model import Point
from odegui.model.runtime.track import Run, Track
from odegui.problem import Problem
from odegui.steady.balance import Balance
from odegui.steady.ranges import ranges_in_sight
from odegui.steady.run_ends import has_come_to_rest
from odegui.steady.search import Equilibrium, find_equilibria, values_at


@dataclass(frozen=True)
class _Asked:
    """Two are equal if their equilibria are, so that dragging the start seldom needs a new search."""

    identity: object
    ranges: tuple[tuple[str, Range], ...]
    rest: tuple[float, ...]
    run: Run = field(compare=False)
    t: float = field(compare=False)


@lru_cache(maxsize=2)
def _equilibria(asked: _Asked) -> list[Equilibrium]:
    return find_equilibria(asked.run, dict(asked.ranges), lambda: None, is_quick=True, t=asked.t).equilibria


class Rests:
    """Those of the phase portrait. Equations that depend on the time have none."""

    def __init__(self, track: Track, t: float) -> None:
        self._bound = track.bound.at(t)
        self.equilibria: list[Equilibrium] = []
        if isinstance(track, Run):
            with suppress(Problem):
                identity, ranges = Balance(self._bound).identity, tuple(ranges_in_sight(track, {}).items())
                rest = tuple(track.end_state.values()) if has_come_to_rest(track) else ()
                self.equilibria = _equilibria(_Asked(identity, ranges, rest, track, t))

    def places(self, point: Point, t: float) -> Array:
        """Indexed by axis, then equilibrium. They move if the point depends on the time, as in a turning frame."""
        return values_at(self._bound, self.equilibria, point, t)
