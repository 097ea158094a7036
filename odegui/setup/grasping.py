"""From where a body is held in mid-run, and how fast it is moved, to the jump of the state that puts it there."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from odegui.arrays import Array
from odegui.model.model import EventRule, Point, SceneRule, ShapeRule
from odegui.model.runtime.changing import after_change, constrained
from odegui.model.runtime.compiled import Compiled
from odegui.model.runtime.track import Track
from odegui.model.symbolic.calculus import jacobian
from odegui.model.symbolic.expr import ONE, Expr
from odegui.scene.handles import reach_for
from odegui.solve.projection import onto_constraints
from odegui.solve.system import sign

_MOST_GUESSED = 3
"""Of the states that place a body, only the last so many move, since the end of a chain uses all that come before."""
_CLEARANCE, _DEEP = 0.25, 1.0
"""In pixels: how far outside a barrier a body is put, and how far behind one it must be for that not to bar it."""
_MOST_PUSHES = 8
"""Rounds in which a body is pushed out of a barrier, and put back on its constraints."""
_UNFELT = 1e-3
"""A way of moving that shifts the point by less than this share of the best way is left out of a throw."""


def states_in(compiled: Compiled, expressions: Sequence[Expr]) -> list[int]:
    used = {each for part in compiled.resolve(expressions) for each in part.varying}
    return [index for index, state in enumerate(compiled.states) if state in used]


class _Barrier(NamedTuple):
    """Its solid part lies where all its conditions hold, and is bounded by its surfaces, which are above zero in it."""

    surfaces: list[tuple[Expr, int]]
    conditions: list[Expr]


class Grasp:
    def __init__(self, track: Track, point: Point, scene: SceneRule, t: float, pixel: Array) -> None:
        """`pixel` is the width and height of one. A handle on the same point says which states it moves."""
        self._bound, self._t, self._point, self._pixel = after_change(track.bound, t), t, point, pixel
        self._states, compiled = track.model.states, track.bound.compiled
        self._first = self._x = track.motion.states(track.just_after(np.array([t])))[:, 0]
        own = [it.sets for it in scene.handles if it.at == point and not it.arrow and set(it.sets) <= set(self._states)]
        self._moved = list(map(self._states.index, own[0])) if own else states_in(compiled, point)[-_MOST_GUESSED:]
        self._velocity_of = {index: found for index in self._moved if (found := self._velocity(index)) is not None}
        self._barriers = [each for rule in track.model.events if (each := self._barrier(rule))]
        self._barriers += [each for shape in scene.shapes if (each := self._scenery(shape))]

    def _velocity(self, index: int) -> int | None:
        """The one other state that a state's rate depends on, such as x' or a momentum."""
        compiled = self._bound.compiled
        others = (place for place in range(len(self._states)) if place not in self._moved)
        return next((it for it in others if compiled.live_rates[index].varying == {compiled.states[it]}), None)

    def _with_slopes(self, expressions: Sequence[Expr], x: Array, by: Sequence[int]) -> tuple[Array, Array]:
        compiled = self._bound.compiled

        def build() -> list[Expr]:
            resolved = compiled.resolve(expressions)
            return [*resolved, *jacobian(resolved, [compiled.states[index] for index in by])]

        numbers = np.array(self._bound.function(("grasp", *expressions, *by), build).at(self._t, x.tolist(), ()))
        slopes = np.nan_to_num(numbers[len(expressions) :], posinf=0, neginf=0)
        return numbers[: len(expressions)], slopes.reshape(len(expressions), len(by))

    def _per_pixel(self, x: Array) -> Array:
        """The least change of the moved states that shifts the point by a pixel, indexed by state and then axis."""
        slopes = self._with_slopes(self._point, x, self._moved)[1] / self._pixel[:, None]
        return np.linalg.pinv(slopes, _UNFELT).astype(float)

    def _way_out(self, surface: tuple[Expr, int], x: Array) -> tuple[float, Array]:
        """How many pixels the point lies behind a surface, and the change of the moved states that undoes one."""
        (function, side), per_pixel = surface, self._per_pixel(x)
        [value], [slopes] = self._with_slopes([function], x, self._moved)
        inward = side * slopes @ per_pixel
        if not (steepness := float(np.hypot(*inward))) > 0:
            return -math.inf, np.zeros(len(self._moved))
        return side * float(value) / steepness, -per_pixel @ inward / steepness

    def _barrier(self, rule: EventRule) -> _Barrier | None:
        """An event that turns the body back or stops the run, at a surface that depends on its place alone."""
        if rule.function is None or not (rule.reset or rule.stop):
            return None
        x = self._first
        sides = [(each.function, each.direction) for each in rule.joined.comparisons] if rule.joined else []
        sides = sides or [(rule.function, rule.direction or -sign(self._values([rule.function], x)[0]))]
        return self._barring(sides, [each for each in (rule.truth, rule.only_if) if each is not None])

    def _scenery(self, shape: ShapeRule) -> _Barrier | None:
        """A ground or a wall that is drawn stops the hand, even if the equations do not know of it."""
        x, y = (a - b for a, b in zip(self._point, shape.at, strict=True))
        if shape.style.kind != "wall":
            return self._barring([(y, -1)], []) if shape.style.kind == "ground" else None
        across, up = (a - b for a, b in zip(shape.to, shape.at, strict=True))
        beside, along = across * y - up * x, (across * x + up * y) / (across * across + up * up)
        return self._barring([(beside, -sign(self._values([beside], self._first)[0]))], [along * (ONE - along)])

    def _barring(self, sides: list[tuple[Expr, int]], conditions: list[Expr]) -> _Barrier | None:
        """None if it is not in the way: the body cannot move across it, or lies behind it, as under a table."""
        surfaces = []
        for function, side in sides:
            used = set(states_in(self._bound.compiled, [function]))
            if side and used & set(self._moved) and used.isdisjoint(self._velocity_of.values()):
                surfaces.append((function, side))
        is_in_the_way = any(self._way_out(each, self._first)[0] <= _DEEP for each in surfaces)
        return _Barrier(surfaces, conditions) if is_in_the_way else None

    def _values(self, expressions: Sequence[Expr], x: Array) -> Array:
        return np.array(self._bound.live(*expressions).at(self._t, x.tolist(), ()))

    def _surface_behind(self, x: Array) -> tuple[Expr, int] | None:
        """The nearest surface of the first barrier that the point is in, if any."""
        arriving = x.copy()  # A barrier may ask for a body that moves into it.
        for index, velocity in self._velocity_of.items():
            arriving[velocity] = x[index] - self._first[index]
        for barrier in self._barriers:
            depths = {each: self._way_out(each, x)[0] for each in barrier.surfaces}
            behind = [each for each, depth in depths.items() if depth > -_CLEARANCE / 2]
            if behind and (self._values(barrier.conditions, arriving) > 0).all():
                return min(behind, key=depths.__getitem__)
        return None

    def _free(self, x: Array) -> Array | None:
        """The nearest state that meets the constraints and is in no barrier."""
        for _ in range(_MOST_PUSHES):
            if (tied := constrained(self._bound, self._t, x.tolist())) is None:
                return None
            x = np.array(tied)
            if (surface := self._surface_behind(x)) is None:
                return x
            for _ in range(_MOST_PUSHES):
                depth, way = self._way_out(surface, x)
                x[self._moved] += (depth + _CLEARANCE) * way if math.isfinite(depth) else 0.0
        return None

    def move_to(self, to: Array) -> None:
        """It stays where it last was, if there is no place for it there."""
        x, quantities = self._x.copy(), [self._bound.model.quantities[self._states[index]] for index in self._moved]
        x[list(self._velocity_of.values())] = 0.0

        def miss(values: Array) -> Array:
            if not all(each.whole or each.allows(value) for each, value in zip(quantities, values, strict=True)):
                return np.full(2, math.nan)
            x[self._moved] = values
            gap: Array = (self._values(self._point, x) - to) / self._pixel
            return gap

        # The solver's drift may have left a state a little outside its limits.
        first = [
            max(x[n], -math.inf if it.at_least is None else it.at_least)
            for n, it in zip(self._moved, quantities, strict=True)
        ]
        x[self._moved] = reach_for(miss, np.array(first), quantities)
        free = self._free(x)
        self._x = self._x if free is None else free

    def change(self, velocity: Array) -> dict[str, float]:
        """For a body that is let go at that velocity, as far as it can move that way."""
        x, velocities = self._x.copy(), list(self._velocity_of.values())
        x[velocities] = 0.0
        wanted = dict(zip(self._moved, self._per_pixel(x) @ (velocity / self._pixel), strict=True))
        for index, own in self._velocity_of.items():
            [rate], [[slope]] = self._with_slopes([self._bound.compiled.live_rates[index]], x, [own])
            x[own] = float(f"{(wanted[index] - rate) / slope:.4g}") + 0.0 if slope else 0.0
        named = {*self._moved, *velocities}
        if self._bound.model.dynamics.invariants:
            x = np.array(onto_constraints(self._bound.live_projection(), self._t, x.tolist()) or self._x)
            named |= set(np.flatnonzero(x != self._first).tolist())
        return {self._states[index]: x.item(index) for index in sorted(named)}
