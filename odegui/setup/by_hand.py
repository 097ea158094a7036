"""What a hand does to a set-up while its run is played."""

import math
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from odegui.model.format.schema import Range
from odegui.model.model import Model
from odegui.model.runtime.bound import EventChange
from odegui.model.runtime.changes import Changes
from odegui.model.runtime.track import Run
from odegui.numbers import round_step, size_of
from odegui.problem import Problem
from odegui.setup.change_tables import can_be_held
from odegui.setup.setup import Setup

_DIGITS = 4
"""The time of a change is rounded to so many digits of a lap, so that it reads well, and a second try replaces it."""
_AFTER = 0.01
"""A change is shown this share of its last digit after its time, since at the instant itself nothing has changed."""


def _decimals(setup: Setup) -> int:
    return _DIGITS - math.floor(math.log10(setup.lap_length))


def time_of_change(setup: Setup, t: float, run_end: float) -> float:
    """For a change that is made while the time `t` is on show. It comes before the run has ended."""
    decimals = _decimals(setup)
    grain = 10.0**-decimals
    latest = min(t + _AFTER * grain / 2, run_end - 2 * _AFTER * grain)
    return max(round(math.floor(latest / grain) * grain, decimals), setup.model.t_start)


def time_showing(setup: Setup, t: float) -> float:
    """When the change at the time `t` has just been made."""
    return t + _AFTER * 10.0 ** -_decimals(setup)


def can_go_on(model: Model) -> bool:
    """An arm's path ends with its run."""
    return model.path is None


def _counted_stops(model: Model) -> list[int]:
    """The events that stop a run after so many swings or bounces, which only says how long it is."""
    return [index for index, rule in enumerate(model.events) if rule.stop not in (0, 1)]


def uncounted(setup: Setup) -> Setup:
    for index in _counted_stops(setup.model):
        setup = setup.with_event(index, stop=False)
    return setup


def with_room_after(setup: Setup, t: float) -> Setup:
    """So that the run goes on for at least half a lap after the time `t`. Raises Problem at the limit of laps."""
    setup = uncounted(setup).with_lap(setup.lap_length)
    return setup.going_on() if t > setup.t_end - setup.lap_length / 2 else setup


def changed_by_hand(setup: Setup, t: float, values: Mapping[str, float]) -> Setup:
    changed = setup.with_change(t, values)
    with suppress(Problem):
        return with_room_after(changed, t) if can_go_on(setup.model) else changed
    return changed


def with_fewer_changes(setup: Setup, changes: Changes, untouched: Setup) -> Setup:
    """With the last change go the room that was made for it, and the lifting of the stops that `untouched` has."""
    if changes or not setup.lap:
        return replace(setup, changes=changes)
    setup = replace(setup, changes=changes, t_end=min(setup.t_end, setup.model.t_start + setup.lap), lap=untouched.lap)
    for index in _counted_stops(setup.model):
        setup = setup.with_event(index, stop=untouched.events.get(index, EventChange()).stop is not False)
    return setup


def usual_steered(model: Model) -> tuple[str, ...]:
    """The inputs that have a range of their own, or else the first ones."""
    inputs = can_be_held(model)
    ranged = [name for name in inputs if None not in (model.quantities[name].low, model.quantities[name].high)]
    return tuple((ranged or inputs)[:2])


def steering_range(nominal: Run, name: str) -> Range:
    """Its own, or else as far to both sides as the input goes by itself."""
    quantity = nominal.model.quantities[name]
    if quantity.low is not None and quantity.high is not None:
        return quantity.low, quantity.high
    reach = round_step(size_of(nominal.curves[name]) or 1.0)
    return -reach, reach
