"""Follow a run: stretches that the kernel follows, joined by the instants that it leaves to the full rules."""

import math
from collections import defaultdict
from collections.abc import Collection

import numpy as np

from odegui.solve import outcome
from odegui.solve.contact import Contacts, holds_among, ready_for_a_kick
from odegui.solve.crossing import Crossing
from odegui.solve.firings import Firing
from odegui.solve.header import C
from odegui.solve.instants import Due, Instant
from odegui.solve.native.job import KernelJob, formulas_of
from odegui.solve.native.machine import Machine
from odegui.solve.native.module import Module
from odegui.solve.options import MAX_EVENTS
from odegui.solve.outcome import Ending, Outcome
from odegui.solve.pileup import Pileup
from odegui.solve.projection import onto_constraints
from odegui.solve.regime import Regime, VectorField
from odegui.solve.stretch import Record, Stretch
from odegui.solve.switches import Switchboard
from odegui.solve.system import NOISE, Hold, System, Vector, instant
from odegui.solve.task import Past
from odegui.solve.watchers import (
    Clock,
    EventWatcher,
    SupportWatcher,
    SwitchWatcher,
    Watcher,
    in_order,
    supports_of,
    watchers_of,
)

_SWITCH_REPEATS = 8
"""A switch may be crossed this often in one instant while its branch is being found."""
_MOST_RATTLES, _SOME_RATTLES = 40, 10
"""Impacts within the band of noise. After the first number on one barrier, a body rests on all that had the second."""


class Course:
    """Call `begin` or `take_up`, and unless that ends the run, `follow`."""

    def __init__(self, machine: Machine, system: System, record: Record, ends_at_rest: bool) -> None:
        self._machine, self._free, self._record, self._ends_at_rest = machine, system, record, ends_at_rest
        self._tolerance, self._options = record.tolerance, record.options
        (self.t, self.x), self.regime = record.recorder.start, Regime((0.0,) * len(system.switches))
        self.events = [each for i, rule in enumerate(system.events) for each in watchers_of(i, rule, self._tolerance)]
        self.lingering: set[int] = set()
        """The events whose function has stayed too near zero for the tolerance to tell its side."""
        self.grazing: set[int] = set()
        """Those whose function has been across zero, but not by more than the tolerance could explain."""
        self.yields = 0
        """How often the kernel has left an instant to the full rules."""
        self._slid_until = -math.inf
        self._contacts = Contacts(system, self.events, self._tolerance)
        self._pileups: defaultdict[Watcher | Contacts, Pileup] = defaultdict(lambda: Pileup(record.tolerance.t_start))
        self._follow_contacts()

    def _follow_contacts(self) -> None:
        """The equations, and so their switches, depend on which barriers hold."""
        self._system = self._contacts.system
        self._switches = [SwitchWatcher(i, switch, self._tolerance) for i, switch in enumerate(self._system.switches)]
        self._switchboard = Switchboard(self._system.switches, self._tolerance, self._contacts.holds, self._slid_until)

    def begin(self) -> Ending | None:
        """Go through the first instant."""
        first = self._instant()
        first.begin()
        return self._leave(first) or self._rest_where_it_lies()

    def take_up(self, past: Past) -> Ending | None:
        """In place of `begin`, for a later leg. Whatever a change has done is no crossing."""
        t, x, holds = self.t, self.x, past.regime.holds
        if past.regime.slides:
            self._slid_until = t
            self._follow_contacts()
        for watcher in self.events:
            watcher.take_up(past)
        # The solver's drift may have left the body a little inside a barrier, which must not count as an impact.
        first = Instant(self._switchboard, [], self._constrained, (t, x), self.regime)
        first.begin()
        lying = self._contacts.lying_on(holds, first.regime, t, x)
        others = [each for each in self.events if each not in lying]
        first = Instant(self._switchboard, others, self._constrained, (t, x), self.regime)
        first.begin(is_the_start=False)
        ending = self._leave(first) or (self._rest_on(lying, {}, otherwise=None) if lying else None)
        ending = ending or self._rest_where_it_lies()
        if t > self._tolerance.t_start:
            for watcher in self._awake:
                watcher.keep_side(past, self.regime, self.x)
        return ending

    def _rest_where_it_lies(self) -> Ending | None:
        """A body that lies on a barrier has no impact. An event that would stop the run at once still does."""
        resting = [each for each in self.events if not each.side and each.event.reset and each.event.gauge]
        sides = {each: -each.event.direction for each in resting if each.event.direction and each.event.stop != 1}
        return self._rest_on_those_pressed(sides)

    def follow(self) -> Ending:
        if self._is_over_for_good:
            return outcome.at_rest_for_ever(self.t)
        jobs: dict[tuple[Hold, ...], KernelJob] = {}
        while True:
            if (holds := self._contacts.holds) not in jobs:
                module = Module(self._machine, self._system.program, formulas_of(self._system), self._pause)
                jobs[holds] = KernelJob(module, self._system, self._options, len(self.x), self._pause)
            with self._machine.scratch():
                stretch = Stretch(jobs[holds], self._record, self._watchers(), self.regime, (self.t, self.x))
                stretch.run()
            if ending := self._after(stretch):
                return ending

    @property
    def _is_over_for_good(self) -> bool:
        return self._ends_at_rest and self._contacts.is_still_for_ever(self.regime, self.t, self.x)

    def _pause(self) -> None:
        self._record.report(self.t)

    def _watchers(self) -> list[Watcher]:
        is_long, sliding = len(self._switches) > C.MOST_SWITCHES, {each.switch for each in self.regime.slides}
        awake = self._switchboard.awake(self.t) if is_long else range(len(self._switches))
        switches = [self._switches[index] for index in awake if index not in sliding]
        return [*switches, *supports_of(self._system, self.regime, self._tolerance), *in_order(self.events)]

    @property
    def _awake(self) -> list[EventWatcher]:
        return [each for each in self.events if not each.is_held]

    def _after(self, stretch: Stretch) -> Ending | None:
        self.t, self.x, self.regime = stretch.t, stretch.x, stretch.regime
        if stretch.ending and stretch.ending.outcome is not Outcome.FAILED:
            return stretch.ending
        self.yields += 1
        is_at_kink = stretch.interrupted_by is None and not stretch.is_stalled
        self._tolerance.go_on_with(stretch.next_step if is_at_kink else 0.0)
        due, headings = self._sort_out(stretch)
        self._note_scans(stretch)
        if len(self._record.firings) > MAX_EVENTS:
            return self._back_to_the_last_allowed_event()
        if stretch.ending:
            return stretch.ending
        is_pressing = self._piles_up(stretch.interrupted_by)
        if ending := (self._land(stretch, due) if is_pressing else self._go_through_instant(stretch, due, headings)):
            return ending
        if self._is_over_for_good:
            return outcome.at_rest_for_ever(self.t)
        if stretch.is_stalled and self.x != stretch.x and self._is_still_blowing_up():
            return outcome.reset_in_collision(self.t)
        if self.t >= self._tolerance.t_end:
            return outcome.finished(self.t)
        is_over = max(len(self._record.firings), self._record.switchings) >= MAX_EVENTS
        return outcome.too_many_events(self.t) if is_over else None

    def _note_scans(self, stretch: Stretch) -> None:
        """What each function has done since the last instant."""
        for group, watch in stretch.scans.awake():
            for watcher in group:
                if isinstance(watcher, SupportWatcher):
                    continue
                pileup, has_been_hit = self._pileups[watcher], watch.hit_at > -math.inf
                if has_been_hit:
                    pileup.catch_up(watch.hit_before, watch.hit_at)
                pileup.cleared |= watch.cleared_at <= self.t
                pileup.lifted |= watch.lifted_at <= self.t
                if not isinstance(watcher, EventWatcher):
                    continue
                if watch.cleared_at <= self.t:
                    watcher.barrier, watcher.rattles = False, 0
                elif has_been_hit:
                    watcher.rattles = int(watcher.barrier)
                if watch.lingers_from < self.t:
                    self.lingering.add(watcher.index)
                if min(watch.grazed_at, watch.pending_graze_at) <= self.t:
                    self.grazing.add(watcher.index)

    def _go_through_instant(self, stretch: Stretch, due: Due, headings: dict[int, int]) -> Ending | None:
        for watcher in self._awake:
            if watcher not in due and (crossing := watcher.arriving(self.regime, self.t, self.x)):
                due[watcher] = crossing
        now, before = self._instant(), (self.regime, self.x)
        now.handle(due, headings)
        if headings:
            self._record.switchings += 1
        if ending := self._leave(now):
            return ending
        struck = self._contacts.disturbed(self.t, before, (self.regime, self.x))
        for hold in struck:  # The next crossing is an impact, not a sign that the body presses on the barrier.
            self._contacts.asleep[hold].barrier = False
        lapsed = holds_among(watcher for watcher, _ in stretch.found)
        if lapsed and not struck:  # Within a rough method's step, the body may lie a little inside its barrier.
            self.x = self._contacts.without_drift(self.t, self.x)
        ending = self._let_go(list(dict.fromkeys([*struck, *lapsed])), is_struck=bool(struck))
        fired = {firing.event for firing in now.firings}
        halted = {each: each.side for each in self._awake if each.index in fired and each.barrier}
        return ending or self._rest_on_those_pressed(halted)

    def _rest_on_those_pressed(self, sides: dict[EventWatcher, int]) -> Ending | None:
        """Each barrier is asked twice, because one may be pressed on only once another holds."""
        for watcher, side in [*sides.items(), *sides.items()]:
            is_pressed = watcher in self._awake and watcher.presses(side, self.regime, self.t, self.x)
            if is_pressed and (ending := self._rest_on({watcher: side}, {}, otherwise=None)):
                return ending
        return None

    def _land(self, stretch: Stretch, due: Due) -> Ending | None:
        """The motion has come to press on what interrupted it, and goes on along that if a reaction can hold it."""
        cause, ending = stretch.interrupted_by, outcome.came_to_rest(self.t)
        if not isinstance(cause, EventWatcher) or cause not in due:
            return ending
        sides = {cause: -due.pop(cause).side}
        for other in self._rattling:
            if cause.rattles >= _MOST_RATTLES and other is not cause and other in self._awake:
                sides[other] = -due.pop(other).side if other in due else other.side
        return self._rest_on(sides, due, otherwise=ending)

    @property
    def _rattling(self) -> list[EventWatcher]:
        return [each for each in self.events if each.rattles >= _SOME_RATTLES]

    def _rest_on(self, sides: dict[EventWatcher, int], due: Due, otherwise: Ending | None) -> Ending | None:
        x = self._contacts.engage(sides, self.regime, self.t, self.x)
        if x is None:
            return otherwise
        self.x = x
        return self._after_contacts_change(due) or self._let_go([])

    def _let_go(self, holds: list[Hold], is_struck: bool = False) -> Ending | None:
        """End these contacts, and then any others that no longer hold without them."""
        while True:
            if not (holds := holds or self._contacts.weakest(self.regime, self.t, self.x)):
                return None
            woken = [self._contacts.asleep[hold] for hold in holds]
            for watcher in woken:
                self._pileups.pop(watcher, None)
            held = self._system
            if not all(map(self._contacts.release, holds)):
                return outcome.came_to_rest(self.t)
            if self._options.method in ("SymplecticEuler", "BackwardEuler") and not is_struck:
                self.x = ready_for_a_kick(held, self._contacts.system, self.t, self.x, self._options.longest_step)
            if ending := self._after_contacts_change({}, woken):
                return ending
            holds = []

    def _after_contacts_change(self, due: Due, woken: Collection[EventWatcher] = ()) -> Ending | None:
        self._record.switchings += 1
        if self._pileups[self._contacts].is_endless(self.t, _SWITCH_REPEATS * len(self.events)):
            return outcome.came_to_rest(self.t)
        self._pileups[self._contacts].disturb()
        self._follow_contacts()
        now = self._instant()
        now.resume(due, woken)
        return self._leave(now)

    def _is_still_blowing_up(self) -> bool:
        """Whether some state would outgrow all its past values before the clock could move."""
        rates, peaks = np.abs(VectorField(self._system, self.regime).rates(self.t, self.x)), self._tolerance.peaks
        return bool(((peaks > 0) & (rates * C.MOMENT * instant(self.t, self._tolerance.t_start) > peaks)).any())

    def _sort_out(self, stretch: Stretch) -> tuple[Due, dict[int, int]]:
        """List the markers that the stretch passed, and return the crossings of its last instant."""
        due: Due = {}
        headings: dict[int, int] = {}
        passed: list[tuple[EventWatcher, Crossing]] = []
        last_instant = self.t - instant(self.t, self._tolerance.t_start)
        for watcher, crossing in stretch.found:
            if watcher.flips is not None:
                headings[watcher.flips] = watcher.heading(crossing, self.regime)
            elif isinstance(watcher, EventWatcher):
                if crossing.t < last_instant or stretch.ending:
                    passed.append((watcher, crossing))
                    continue
                if watcher in due:
                    passed.append((watcher, due[watcher]))
                due[watcher] = crossing
        self._list_markers(passed)
        return due, headings

    def _list_markers(self, passed: list[tuple[EventWatcher, Crossing]]) -> None:
        markers: list[Firing] = []
        for watcher, crossing in passed:
            watcher.commit(crossing)
            watcher.barrier = False
            if watcher.event.reset or (watcher.fired_at and watcher.repeats(crossing, watcher.fired_at[-1])):
                continue
            if watcher.accepts(crossing, self.regime) and watcher.allowed(crossing, self.regime, crossing.x):
                watcher.fired_at.append(crossing.t)
                together = bool(markers) and crossing.t - markers[-1].t <= instant(crossing.t, self._tolerance.t_start)
                t = markers[-1].t if together else crossing.t
                markers.append(Firing(t, watcher.index, watcher.direction_of(crossing), crossing.x, crossing.x))
        self._record.firings.add(sorted(markers, key=lambda firing: (firing.t, firing.event)))

    def _back_to_the_last_allowed_event(self) -> Ending:
        self._record.firings.keep_first(MAX_EVENTS)
        last = self._record.firings.whole()[-1]
        self.t, self.x = last.t, last.after
        self._record.recorder.cut(self.t)
        return outcome.too_many_events(self.t)

    def _piles_up(self, cause: Watcher | None) -> bool:
        if isinstance(cause, SupportWatcher) and cause.flips is not None:
            self._pileups[self._switches[cause.flips]].disturb()
        if cause is None or isinstance(cause, Clock | SupportWatcher):
            return False
        if isinstance(cause, EventWatcher):
            pileup = self._pileups[cause]
            pressing = cause.barrier and not pileup.lifted
            # Each impact on one barrier explains the next on another, so neither would ever seem to pile up.
            is_rattling = cause.rattles >= _MOST_RATTLES and len(self._rattling) > 1
            return pressing or is_rattling or pileup.is_endless(self.t, repeats_allowed=0)
        return self._pileups[cause].is_endless(self.t, _SWITCH_REPEATS)

    def _instant(self) -> Instant:
        return Instant(self._switchboard, self.events, self._constrained, (self.t, self.x), self.regime)

    def _constrained(self, t: float, x: Vector) -> Vector:
        """After a reset or a switch. What is no more than the solver's own drift is left to the next step."""
        projection, tolerance = self._free.live_projection, self._tolerance
        if projection is None or (projected := onto_constraints(projection, t, x)) is None:
            return x
        has_moved = np.abs(np.subtract(projected, x)) > NOISE * (tolerance.floors + tolerance.rtol * tolerance.peaks)
        constrained: Vector = np.where(has_moved, projected, x).tolist() if has_moved.any() else x
        return constrained

    def _leave(self, now: Instant) -> Ending | None:
        if now.x != self.x:
            self._tolerance.reach(self.x, now.x)
            self._tolerance.go_on_with(0.0)
        self.x, self.regime = now.x, now.regime
        self._record.firings.add(now.firings)
        resets = {firing.event for firing in now.firings if firing.before != firing.after}
        for watcher, pileup in self._pileups.items():
            if any(not isinstance(watcher, EventWatcher) or watcher.index != event for event in resets):
                pileup.disturb()
        return now.ending
