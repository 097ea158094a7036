"""What a scene in space stands on: its floor with a grid, and its three axes. They are fitted to the whole run."""

import math
from dataclasses import dataclass

import numpy as np

from odegui.arrays import Array
from odegui.model.camera import Camera
from odegui.model.model import SceneRule, ShapeRule
from odegui.model.runtime.track import Track
from odegui.model.symbolic.expr import ZERO
from odegui.numbers import round_step

_TIMES, _SQUARES = 300, 9
_NARROWEST, _AXIS = 0.45, 0.2
"""As shares of the scene's largest extent: the least side of the floor, and the length of each axis."""


@dataclass(frozen=True)
class Stand:
    """Each is indexed by point, and then by the two axes of the picture."""

    floor: Array
    """Its corners, or none."""
    grid: Array
    """The ends of its lines, in pairs."""
    axes: Array
    """Where they meet, and then the tips of x, y and z."""

    @property
    def points(self) -> Array:
        return np.vstack([self.floor, self.axes])


def _along_a_curve(rule: ShapeRule, track: Track) -> Array:
    first, last = track.values_of(rule.to, np.array([track.t_start]))[:, 0]
    return track.evaluate_freely((*rule.spots[0], ZERO), track.t_start, np.linspace(first, last, _TIMES)).T


def _extent(scene: SceneRule, track: Track) -> tuple[Array, Array]:
    """The two far corners of a box round all that the shapes ever cover."""
    parts = []
    for rule in (each for each in scene.shapes if each.style.traits.reach != "stand" and not each.style.over):
        reach = rule.size if rule.style.traits.reach == "radius" else ZERO
        parts += [part for spot in rule.spots for part in (*spot, reach)]
    times = track.plot_times[:: 1 + len(track.plot_times) // _TIMES]
    rows = track.values_of(parts or [ZERO] * 4, times).reshape(-1, 4, len(times)).transpose(0, 2, 1).reshape(-1, 4)
    rows = np.vstack([rows, *(_along_a_curve(rule, track) for rule in scene.shapes if rule.style.over)])
    rows = rows[(np.abs(rows) < 1e100).all(axis=1)]
    places, reaches = np.split(rows if len(rows) else np.zeros((1, 4)), [3], axis=1)
    return (places - np.abs(reaches)).min(axis=0), (places + np.abs(reaches)).max(axis=0)


def stand_of(scene: SceneRule, track: Track, camera: Camera) -> Stand:
    low, high = _extent(scene, track)
    size = float(max((high - low).max(), 1e-9 * np.abs(high).max())) or 1.0
    middle, half = (low + high)[:2] / 2, np.maximum((high - low)[:2], _NARROWEST * size) / 2
    floors = [rule for rule in scene.shapes if rule.style.traits.reach == "stand"]
    own = track.values_of([*floors[0].spots[0], floors[0].size], np.array([track.t_start]))[:, 0] if floors else None
    has_floor, height = own is not None and bool((np.abs(own) < 1e100).all()), low[2]
    if has_floor and own is not None:
        height = own[2]
        middle, half = (own[:2], np.full(2, abs(own[3]))) if own[3] else (middle, half)
    step = round_step(2 * float(half.max()) / _SQUARES)
    firsts, lasts = np.floor((middle - half) / step + 1e-9), np.ceil((middle + half) / step - 1e-9)
    xs, ys = (
        step * (first + np.arange(math.ceil(last - first) + 1)) for first, last in zip(firsts, lasts, strict=True)
    )
    corners = [(xs[0], ys[0]), (xs[-1], ys[0]), (xs[-1], ys[-1]), (xs[0], ys[-1])]
    lines = [*((x, y) for x in xs for y in ys[[0, -1]]), *((x, y) for y in ys for x in xs[[0, -1]])]

    def drawn(places: list[tuple[float, float]]) -> Array:
        points: Array = np.reshape([(x, y, height) for x, y in places if has_floor], (-1, 3)) @ camera.rotation[:2].T
        return points

    axes = np.array([xs[0], ys[0], height]) + _AXIS * size * np.eye(4, 3, -1)
    return Stand(drawn(corners), drawn(lines), axes @ camera.rotation[:2].T)
