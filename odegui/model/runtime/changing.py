"""A bound model under changes in mid-run."""

import math
from collections.abc import Mapping
from functools import lru_cache

from odegui.model.runtime.bound import Bound, EventChange
from odegui.model.runtime.changes import Changes
from odegui.model.runtime.compiled import Compiled, hold_settings
from odegui.model.symbolic.signals import Signal
from odegui.solve.projection import nearest_on_constraints
from odegui.solve.system import System, Vector
from odegui.solve.task import Legs


@lru_cache(maxsize=16)
def _holding(compiled: Compiled, inputs: tuple[str, ...]) -> Compiled:
    return compiled.with_inputs_to_hold(inputs)


def held_inputs(bound: Bound, changes: Changes) -> tuple[str, ...]:
    return tuple(name for name in bound.model.input_names if name in changes.names)


def under_changes(bound: Bound, changes: Changes) -> Bound:
    if inputs := held_inputs(bound, changes):
        unheld = {setting: 0.0 for name in inputs for setting in hold_settings(name)}
        bound = bound.compiled_as(_holding(bound.compiled, inputs), unheld)
    return bound.with_changes(changes)


def after_change(bound: Bound, t: float) -> Bound:
    return bound.at(math.nextafter(t, math.inf))


def jumped(bound: Bound, t: float, x: Vector, values: Mapping[str, float]) -> Vector | None:
    """The state with these values set, on the constraints that hold after the time `t`. None if there is none."""
    wanted = [values.get(name, now) for name, now in zip(bound.model.states, x, strict=True)]
    return constrained(after_change(bound, t), t, wanted) if values else wanted


def constrained(bound: Bound, t: float, x: Vector) -> Vector | None:
    return nearest_on_constraints(bound.live_projection(), t, x) if bound.model.dynamics.invariants else x


def legs_of(bound: Bound, events: Mapping[int, EventChange], lap: float | None) -> Legs | None:
    """None for a run that is solved in one go."""

    def system_after(t: float) -> System:
        return after_change(bound, t).system(events)

    def state_after(t: float, x: Vector) -> Vector | None:
        return jumped(bound, t, x, bound.changes.at(t))

    if not (bound.changes or lap):
        return None
    has_tables = any(isinstance(each, Signal) for each in bound.signals.values())
    return Legs(system_after, state_after, bound.changes.times.tolist(), lap, holds_past_the_end=not has_tables)
