"""The vectors of a scene, with the scales that a whole run gives them."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from odegui.arrays import Array
from odegui.model.format.schema import VectorTable
from odegui.model.model import VectorRule
from odegui.model.runtime.track import Run, Track
from odegui.solve.system import instant

_SCALE_TIMES = 400
_BRIEF_PEAK = 3.0
"""A peak that is this many times the size that the run mostly stays under does not set the scale."""
_DIED_AWAY = 1e-3
"""The times at which all vectors are below this share of their peak do not count, however long they last."""


@dataclass(frozen=True)
class Vector:
    style: VectorTable
    colour: str
    x: float
    y: float
    across: float
    up: float
    toward: float

    @property
    def size(self) -> float:
        return math.hypot(self.across, self.up, self.toward)


def scale_times(track: Track) -> Array:
    return np.linspace(*track.span, _SCALE_TIMES)


class Vectors:
    def __init__(self, rules: tuple[VectorRule, ...], track: Track) -> None:
        self._rules, self._track = rules, track

    def _values(self, times: Array) -> Array:
        """Indexed by vector, then x, y and the three components, then time."""
        parts = [part for rule in self._rules for part in (*rule.at, *rule.value, rule.toward)]
        return self._track.values_of(parts, times).reshape(len(self._rules), 5, len(times))

    def at(self, t: float) -> list[Vector]:
        rows = zip(self._rules, self._values(np.array([t]))[..., 0].tolist(), strict=True) if self._rules else ()
        return [Vector(rule.style, rule.colour, *row) for rule, row in rows if abs(sum(row)) < 1e300]

    @cached_property
    def scales(self) -> dict[str, float]:
        """For each kind, the size that is drawn at full length. A close pass of a planet would dwarf all else."""
        values = self._values(scale_times(self._track))
        sizes = np.nan_to_num(np.hypot.reduce(values[:, 2:], axis=1), posinf=0)
        scales = {}
        for kind in {rule.style.kind for rule in self._rules}:
            largest = sizes[[rule.style.kind == kind for rule in self._rules]].max(axis=0)
            usual = float(np.percentile(largest[largest >= _DIED_AWAY * largest.max()], 80))
            scales[str(kind)] = (usual if largest.max() > _BRIEF_PEAK * usual > 0 else float(largest.max())) or 1.0
        return scales

    def last_jump(self, t: float, within: float) -> list[tuple[Vector, Vector]]:
        """Each velocity just before and just after the last reset, if that lies so little before `t`."""
        run = self._track
        if not isinstance(run, Run) or (count := int(run.event_times.searchsorted(t, "right"))) == 0:
            return []
        firing = run.solution.firings[count - 1]
        if firing.before == firing.after or t - firing.t > within:
            return []
        pairs = zip(self.at(firing.t), self.at(firing.t + 4 * instant(run.t_end, run.t_start)), strict=False)
        return [(a, b) for a, b in pairs if a.style.kind == "velocity" and _differ(a, b, self.scales["velocity"])]


def _differ(one: Vector, other: Vector, scale: float) -> bool:
    return abs(one.across - other.across) + abs(one.up - other.up) > 0.01 * scale
