"""Which barriers hold the motion, and when they let go of it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from odegui.solve import outcome
from odegui.solve.probe import Sample
from odegui.solve.projection import onto_constraints
from odegui.solve.regime import Regime
from odegui.solve.system import NOISE, ROUNDINGS, Hold, System, Vector, all_finite
from odegui.solve.tolerance import Tolerance
from odegui.solve.watchers import ClauseWatcher, EventWatcher, SupportWatcher, Watcher, supports_of, watchers_of

_LEFTOVER = 1e-3
"""A reset that gives a resting body less than this share of its arriving speed has no push of its own."""


class _Rest(NamedTuple):
    system: System
    asleep: dict[Hold, EventWatcher]
    x: Vector


class Contacts:
    """`system` is the one that holds now. The events' watchers are kept pointing at it."""

    def __init__(self, system: System, watchers: Sequence[EventWatcher], tolerance: Tolerance) -> None:
        self.system = self._free = system
        self._watchers, self._tolerance = watchers, tolerance
        self.asleep: dict[Hold, EventWatcher] = {}
        """The watcher of each barrier that holds. It has no crossing to look for meanwhile."""

    @property
    def holds(self) -> tuple[Hold, ...]:
        return tuple(self.asleep)

    def _supports(self) -> list[SupportWatcher]:
        return supports_of(self.system, Regime(holds=self.holds), self._tolerance)

    def engage(self, sides: Mapping[EventWatcher, int], regime: Regime, t: float, x: Vector) -> Vector | None:
        """Let barriers hold the motion, each on its side. Returns the state at rest on them, or None if none can.

        A barrier that the others already keep the body on, like a table's fourth leg, bears nothing and stays awake.
        """
        new = {self._hold_of(watcher, side, t, x): watcher for watcher, side in sides.items()}
        if None in new:
            return None
        holds = {hold: watcher for hold, watcher in new.items() if hold} | self.asleep
        found = self._resting_on(holds, t, x) or self._resting_on(self._independent(holds, t, x), t, x)
        if found is None or any(_sets_going(watcher, regime, t, x, found.x) for watcher in sides):
            return None
        for watcher, side in sides.items():
            watcher.side, watcher.barrier = side, True
        for watcher in (each for hold, each in holds.items() if hold not in found.asleep):
            watcher.barrier, watcher.rattles = False, 0
        self._use(found.system, found.asleep)
        return found.x

    def lying_on(self, holds: Iterable[Hold], regime: Regime, t: float, x: Vector) -> dict[EventWatcher, int]:
        """Of these barriers, those on which the state is at rest as far as the tolerance can tell, with their sides."""
        sides = {}
        for hold in holds:
            watcher = [each for each in self._watchers if each.index == hold.event][hold.clause]
            probe = watcher.probe(regime)
            if probe.is_faint(t, x) and probe.rate().is_faint(t, x):
                sides[watcher] = hold.side
        return sides

    def _hold_of(self, watcher: EventWatcher, side: int, t: float, x: Vector) -> Hold | None:
        if self._free.barriers is None or not (watcher.event.reset and watcher.event.gauge):
            return None
        clause = watcher.clauses.index(watcher) if isinstance(watcher, ClauseWatcher) else 0
        return self._free.barriers.hold(watcher.index, clause, side, t, x, self._tolerance.peaks.tolist())

    def _independent(self, holds: Mapping[Hold, EventWatcher], t: float, x: Vector) -> dict[Hold, EventWatcher]:
        """As many as can have a reaction of their own, the earlier ones first."""
        chosen: dict[Hold, EventWatcher] = {}
        for hold, watcher in holds.items():
            if self._resting_on(chosen | {hold: watcher}, t, x):
                chosen[hold] = watcher
            elif not self._resting_on({hold: watcher}, t, x):
                return {}
        return chosen

    def _resting_on(self, holds: Mapping[Hold, EventWatcher], t: float, x: Vector) -> _Rest | None:
        """None if their reactions cannot be solved for."""
        assert self._free.barriers is not None
        asleep = dict(sorted(holds.items(), key=lambda pair: (pair[0].event, pair[0].clause)))
        system = self._free.barriers.holding(tuple(asleep)) if asleep else None
        if system is None or system.live_projection is None:
            return None
        at_rest = onto_constraints(system.live_projection, t, x)
        if at_rest is None or not all_finite(system.live_rates.at(t, at_rest, ())):
            return None
        if len(asleep) > 1 and outcome.singular(system, (1.0,) * len(system.switches), t, at_rest):
            return None
        return _Rest(system, asleep, at_rest)

    def without_drift(self, t: float, x: Vector) -> Vector:
        projection = self.system.live_projection
        return (onto_constraints(projection, t, x) if projection else None) or x

    def release(self, hold: Hold) -> bool:
        """False if the barriers that are left have no reactions."""
        asleep = {each: watcher for each, watcher in self.asleep.items() if each != hold}
        assert self._free.barriers is not None
        system = self._free.barriers.holding(tuple(asleep)) if asleep else self._free
        if system is not None:
            self._use(system, asleep)
        return system is not None

    def _use(self, system: System, asleep: dict[Hold, EventWatcher]) -> None:
        self.system, self.asleep = system, asleep
        fresh = [each for i, event in enumerate(system.events) for each in watchers_of(i, event, self._tolerance)]
        for watcher, each in zip(self._watchers, fresh, strict=True):
            watcher.event, watcher.is_held = each.event, watcher in asleep.values()

    def disturbed(self, t: float, before: tuple[Regime, Vector], after: tuple[Regime, Vector]) -> list[Hold]:
        """The contacts whose gap or speed has jumped in an instant, by a reset or at a kink in the barrier."""

        def readings(watcher: EventWatcher, regime: Regime, x: Vector) -> list[Sample]:
            probe = watcher.probe(regime)
            return [probe.read(t, x), probe.rate().read(t, x)]

        def has_jumped(watcher: EventWatcher) -> bool:
            pairs = zip(readings(watcher, *before), readings(watcher, *after), strict=True)
            return any(abs(now.value - was.value) > now.band + was.band for was, now in pairs)

        return [hold for hold, watcher in self.asleep.items() if before != after and has_jumped(watcher)]

    def weakest(self, regime: Regime, t: float, x: Vector) -> list[Hold]:
        """Of the barriers whose support has clearly failed, the one where it has failed most, if any."""
        readings = {each: each.probe(regime).read(t, x) for each in self._supports()}
        failed = [each for each, reading in readings.items() if reading.value * each.side < -reading.band]
        return holds_among(sorted(failed, key=lambda each: readings[each].value * each.side)[:1])

    def is_still_for_ever(self, regime: Regime, t: float, x: Vector) -> bool:
        system = self.system
        if not self.asleep or system.depends_on_time or self._awaits_a_time(t):
            return False
        floors = NOISE * np.array(self._tolerance.band_arguments[:-1]) + self._tolerance.rtol * self._tolerance.peaks
        settled = np.where(np.abs(x) <= floors, 0.0, x).tolist()
        rates, rounding, _ = np.reshape(regime.at(system.rates_in_detail, t, settled), (3, -1))
        return bool((np.abs(rates) <= ROUNDINGS * np.abs(np.nan_to_num(rounding, posinf=0))).all())

    def _awaits_a_time(self, t: float) -> bool:
        """Whether the clock alone could still flip a switch, set off a reset or end a contact."""
        system = self.system
        switches = [each.argument for each in system.switches if each.time is None or each.time >= t]
        resets = [each.event.gauge for each in self._watchers if each.event.reset]
        supports = [each.gauge for each in self._supports()]
        return any(gauge is None or gauge.depends_on_time for gauge in (*switches, *resets, *supports))


def holds_among(watchers: Iterable[Watcher]) -> list[Hold]:
    """The barriers that any of these are supports of."""
    return [each.held_by for each in watchers if isinstance(each, SupportWatcher) and isinstance(each.held_by, Hold)]


def ready_for_a_kick(held: System, free: System, t: float, x: Vector, step: float) -> Vector:
    """A method that changes the velocities before it moves would take a released body back into its barrier.

    This returns the state whose velocities lie along the barrier after that change.
    """
    kicked = np.add(x, step * np.array(free.live_rates.at(t, x, ())))
    kicked[list(free.positions)] = np.array(x)[list(free.positions)]
    along = onto_constraints(held.live_projection, t, kicked.tolist()) if held.live_projection else None
    return x if along is None else list(map(float, np.add(x, along - kicked)))


def _sets_going(watcher: EventWatcher, regime: Regime, t: float, x: Vector, at_rest: Vector) -> bool:
    """Whether the reset would move even a resting body, as a relay does. Such an event is no support."""
    assert watcher.event.reset is not None
    speed = watcher.probe(regime).rate()
    before, after = speed.read(t, x), speed.read(t, regime.at(watcher.event.reset, t, at_rest))
    return not abs(after.value) <= after.band + _LEFTOVER * abs(before.value)
