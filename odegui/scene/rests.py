"""Where a point of a scene would be at each of the model's equilibria."""

from collections import deque
from contextlib import suppress

from odegui.arrays import Array
from odegui.model.model import Point
from odegui.model.runtime.track import Run, Track
from odegui.problem import Problem
from odegui.steady.balance import Balance
from odegui.steady.ranges import Ranges, ranges_in_sight
from odegui.steady.run_ends import has_come_to_rest
from odegui.steady.search import Equilibrium, find_equilibria, values_at

_latest: deque[tuple[object, list[Equilibrium]]] = deque(maxlen=3)
"""The last searches, each after its `_question`."""


def _question(run: Run, ranges: Ranges, t: float) -> object:
    """Two are equal if their equilibria are, so that dragging the start seldom needs a new search."""
    rest = tuple(run.end_state.values()) if has_come_to_rest(run) else ()
    return Balance(run.bound.at(t)).identity, ranges, rest


def share_with_scenes(run: Run, ranges: Ranges, found: list[Equilibrium]) -> None:
    """The phase portrait has found these at the start, so the stage need not search again."""
    if any(rule.style.traits.is_at_rest for scene in run.model.scenes for rule in scene.shapes):
        _latest.append((_question(run, ranges, run.t_start), found))


def _equilibria(run: Run, t: float) -> list[Equilibrium]:
    question = _question(run, ranges := ranges_in_sight(run, {}), t)
    for asked, found in reversed(_latest.copy()):  # The worker may add to it meanwhile.
        if asked == question:
            return found
    found = find_equilibria(run, ranges, lambda: None, is_quick=True, t=t).equilibria
    _latest.append((question, found))
    return found


class Rests:
    """Those of the phase portrait. Equations that depend on the time have none."""

    def __init__(self, track: Track, t: float) -> None:
        self._bound = track.bound.at(t)
        self.equilibria: list[Equilibrium] = []
        if isinstance(track, Run):
            with suppress(Problem):
                self.equilibria = _equilibria(track, t)

    def places(self, point: Point, t: float) -> Array:
        """Indexed by axis, then equilibrium. They move if the point depends on the time, as in a turning frame."""
        return values_at(self._bound, self.equilibria, point, t)
