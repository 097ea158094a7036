"""Solve a system: stretches of smooth motion, joined by instants.

The start of every run is judged here. The machine-code kernel then tries the rest, and if it gives up, the full rules
solve the run from its start.
"""

from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np

from odegui.progress import Report, unwatched
from odegui.solve import outcome
from odegui.solve.contact import Contacts
from odegui.solve.firings import Firing, Firings
from odegui.solve.instants import Due, Instant
from odegui.solve.motion import Motion, MotionRecorder
from odegui.solve.native import engine
from odegui.solve.native.layout import Keep
from odegui.solve.native.machine import borrowed
from odegui.solve.native.watches import are_sides_known, can_watch, formulas_of
from odegui.solve.native.whole_runs import CleanRun, Opening, follow
from odegui.solve.options import MAX_EVENTS, MAX_STEPS, STIFF_METHODS, SolverOptions
from odegui.solve.outcome import Ending, Outcome
from odegui.solve.outline import NOISE
from odegui.solve.pileup import Pileup
from odegui.solve.projection import onto_constraints
from odegui.solve.regime import Field, Regime
from odegui.solve.scan import Crossing
from odegui.solve.stepper import Stepper
from odegui.solve.steppers import Steppers
from odegui.solve.stretch import Stretch
from odegui.solve.switches import Switchboard
from odegui.solve.system import Hold, System, Vector, instant
from odegui.solve.tolerance import Tolerance
from odegui.solve.watchers import (
    Clock,
    EventWatcher,
    ReleaseWatcher,
    SupportWatcher,
    SwitchWatcher,
    Watcher,
    watchers_of,
)

_SWITCH_REPEATS = 8
"""A switch may be crossed this often in one instant while its branch is being found."""
_MOST_RATTLES = 40
"""Impacts within the band of noise, after which a body between several barriers rests on them."""
_MOMENT = 1000
"""So many instants are too short a time for the steps to resolve."""
_SCOUTING_STEPS = 2000
_ROUGH_RTOL = 1e-2
_SHORT_CHAIN = 4
"""A state that the motion reaches through at most this many others can be judged by a short look ahead."""


@dataclass(frozen=True)
class Solution:
    motion: Motion
    firings: Firings
    ending: Ending
    final_state: Vector
    evaluations: int
    true_at_start: list[int]
    """The comparisons that held before anything had happened."""
    zero_at_start: list[int]
    """The events whose function was zero then, and which did not fire."""
    is_clean: bool
    """Whether the kernel followed the whole run, and left nothing to the full rules."""


@dataclass(frozen=True)
class Task:
    """An initial-value problem, and how to solve it."""

    system: System
    t_start: float
    x: Vector
    t_end: float
    options: SolverOptions


def solve(task: Task, report: Report = unwatched) -> Solution:
    """`report` is often called with the share of the time span that is done. It can cancel the run by raising."""
    return begin(task, report).finish()


def begin(task: Task, report: Report) -> "Driver":
    """Go through the run's first instant, and all else that comes before its first step."""
    span = task.t_end - task.t_start
    driver = Driver(task, lambda t: report((t - task.t_start) / span))
    driver.begin(is_hopeless=_is_bound_to_run_out_of_steps(task, lambda _: report(0.0)))
    return driver


def _is_bound_to_run_out_of_steps(task: Task, report: Report) -> bool:
    """Whether the steps are too short to reach the end, and quick runs show that nothing would end the run sooner."""
    options, t_start = task.options, task.t_start
    reach = MAX_STEPS * options.longest_step
    if not t_start < t_start + reach < task.t_end - instant(task.t_end, t_start):
        return False
    coarse = replace(options, step=reach / _SCOUTING_STEPS, max_step=reach / _SCOUTING_STEPS)
    for scout in [coarse, SolverOptions("LSODA", rtol=1e-6)] if options.fixed_step else [coarse]:
        driver = Driver(replace(task, t_end=t_start + reach, options=scout), report)
        driver.begin()
        if driver.finish().ending.outcome is not Outcome.FINISHED:
            return False
    return True


class Driver:
    """Call `begin`, and then `finish`. To follow many runs at once, hand the kernel their `opening`s in between."""

    def __init__(self, task: Task, report: Report) -> None:
        """`report` is called with the time reached."""
        system, t, x = task.system, task.t_start, task.x
        self._task, self._report = task, report
        self._t_end, self._options = task.t_end, task.options
        self._start = t, x
        self._t, self._x, self._regime = t, x, Regime((0.0,) * len(system.switches))
        self._tolerance = tolerance = Tolerance(task.options, t, x, task.t_end)
        self._events = [each for i, event in enumerate(system.events) for each in watchers_of(i, event, tolerance)]
        self._contacts = Contacts(system, self._events, tolerance)
        self._follow_contacts()
        self._pileups: defaultdict[Watcher | Contacts, Pileup] = defaultdict(lambda: Pileup(t))
        self._recorder = MotionRecorder(t, x)
        self._firings: list[Firing] = []
        self._evaluations = self._switchings = 0
        self._ending: Ending | None = None
        self._true_at_start: list[int] = []
        self._zero_at_start: list[int] = []

    def _follow_contacts(self) -> None:
        """The equations, and so their switches, depend on which barriers hold."""
        self._system = self._contacts.system
        self._switches = [SwitchWatcher(i, switch, self._tolerance) for i, switch in enumerate(self._system.switches)]
        self._switchboard = Switchboard(self._system.switches, self._tolerance, self._contacts.holds)

    def begin(self, is_hopeless: bool = False) -> None:
        if self._events or self._switches:
            self._first_instant()
        self._ending = self._ending or outcome.singular(self._system, self._regime.modes, self._t, self._x)
        if is_hopeless and self._ending is None:
            self._ending = outcome.too_short_steps(self._t, self._options, self._tolerance.span)
        if self._ending is None:
            self._foresee_long_chains()

    @np.errstate(all="ignore")
    def _first_instant(self) -> None:
        if self._options.method not in STIFF_METHODS and (loaded := engine.loaded()):
            # Another core can compile the model while this one judges its start.
            listing = self._system.program.listing(formulas_of(self._system), lambda: self._report(self._t))
            engine.start_compiling(loaded, listing)
        first = self._instant()
        first.begin()
        self._ending = self._leave(first)
        silent = {each.index: each for each in self._events if each.event.gauge and not each.fired_at}.values()
        now = self._regime, self._t, self._x
        self._true_at_start = [each.index for each in silent if each.event.is_comparison and each.holds(*now)]
        self._zero_at_start = [each.index for each in silent if not each.event.joined and each.is_at_zero(*now)]

    @property
    def opening(self) -> Opening | None:
        """The run as the kernel needs it. None if it is over already, or is no case for the kernel."""
        system, regime = self._system, self._regime
        if self._ending or regime.slides or self._options.method in STIFF_METHODS:
            return None
        if not can_watch(system) or not are_sides_known(self._events, regime.modes):
            return None
        return Opening(system, self._options, self._tolerance, self._start[1], self._x, regime.modes, self._events)

    def finish(self) -> Solution:
        """By the kernel if it can, and otherwise by the full rules."""
        with borrowed() as machine:
            opening = self.opening if machine else None
            clean = follow(machine, [opening], Keep.STEPS, self._report)[0] if machine and opening else None
        return self.finish_as(clean) if clean else self.finish_by_the_rules()

    def finish_as(self, clean: CleanRun) -> Solution:
        ending = outcome.finished(clean.t)
        if clean.stopped_by is not None:
            ending = outcome.stopped_by(clean.t, self._system.events[clean.stopped_by].name)
        self._x, self._evaluations, self._tolerance.peaks[:] = clean.x, clean.evaluations, clean.peaks
        return self._solution(clean.motion, ending, clean)

    @np.errstate(all="ignore")
    def finish_by_the_rules(self) -> Solution:
        ending = self._ending
        if ending is None:
            with borrowed() as machine:
                steppers: dict[tuple[Hold, ...], Steppers] = {}
                while ending is None:
                    if (holds := self._contacts.holds) not in steppers:
                        steppers[holds] = Steppers(machine, self._system, self._options, self._tolerance, self._report)
                    ending = self._stretch(steppers[holds].starting_at(self._regime, self._t, self._x))
        return self._solution(self._recorder.finish(ending.t, self._regime), ending)

    def _solution(self, motion: Motion, ending: Ending, clean: CleanRun | None = None) -> Solution:
        firings = Firings.rows_of(self._firings, len(self._x))
        if clean and clean.firings:
            firings = np.concatenate([firings, *clean.firings])
        at_start = self._true_at_start, self._zero_at_start
        return Solution(
            motion, Firings(firings), ending, list(self._x), self._evaluations, *at_start, is_clean=bool(clean)
        )

    def _foresee_long_chains(self) -> None:
        """The far end of a chain at rest rises through hundreds of powers of ten. A rough run tells how far."""
        options, tolerance = self._options, self._tolerance
        if options.fixed_step or options.atol is not None or options.rtol >= _ROUGH_RTOL:
            return
        if list(self._x).count(0) <= _SHORT_CHAIN:
            return
        with np.errstate(all="ignore"):
            depths = tolerance.outlook(Field(self._system, self._regime), self._t, self._x).depths
        if not (np.isfinite(depths) & (depths > _SHORT_CHAIN)).any():
            return
        without_markers = replace(
            self._system, events=[each for each in self._system.events if each.reset or each.stop]
        )
        loose = replace(self._task, system=without_markers, options=replace(options, rtol=_ROUGH_RTOL))
        rough = Driver(loose, lambda _: self._report(self._t))
        rough.begin()
        if rough.finish().ending.outcome is not Outcome.FAILED:
            tolerance.foreseen_peaks[:] = np.where(depths > _SHORT_CHAIN, rough._tolerance.peaks, 0.0)

    def _watchers(self) -> list[Watcher]:
        """Those that can interrupt come first, so that markers are not followed far past an interruption."""
        switches: list[Watcher] = []
        for index in self._switchboard.awake(self._t):
            if any(each.switch == index for each in self._regime.slides):
                switches += [ReleaseWatcher(index, self._system.switches[index], self._tolerance, w) for w in (1, -1)]
            else:
                switches.append(self._switches[index])
        events = sorted(self._awake, key=lambda each: each.event.reset is None and not each.event.stop)
        return [*switches, *self._contacts.supports(), *events]

    @property
    def _awake(self) -> list[EventWatcher]:
        return [each for each in self._events if each not in self._contacts.asleep.values()]

    def _stretch(self, stepper: Stepper) -> Ending | None:
        stretch = Stretch(stepper, self._watchers(), self._recorder, self._start, self._report)
        stretch.run()
        self._evaluations += stepper.evaluations
        self._t, self._x = stretch.t, stretch.x
        is_at_kink = stretch.interrupted_by is None and not stepper.stalled
        self._tolerance.step_to_go_on_with = stepper.h if is_at_kink else 0.0
        due, headings = self._sort_out(stretch)
        if len(self._firings) > MAX_EVENTS:
            return self._back_to_the_last_allowed_event()
        if stretch.failure:
            return stretch.failure
        is_pressing = self._piles_up(stretch)
        if ending := self._land(stretch, due) if is_pressing else self._go_through_instant(stretch, due, headings):
            return ending
        if self._contacts.is_still_for_ever(self._regime, self._t, self._x):
            return outcome.at_rest_for_ever(self._t)
        if stepper.stalled and self._x != stretch.x and self._is_still_blowing_up():
            return outcome.reset_in_collision(self._t)
        if self._t >= self._t_end:
            return outcome.finished(self._t)
        return outcome.too_many_events(self._t) if max(len(self._firings), self._switchings) >= MAX_EVENTS else None

    def _go_through_instant(self, stretch: Stretch, due: Due, headings: dict[int, int]) -> Ending | None:
        for watcher in self._awake:
            if watcher not in due and (crossing := watcher.arriving(self._regime, self._t, self._x)):
                due[watcher] = crossing
        now = self._instant()
        now.handle(due, headings)
        self._switchings += bool(headings)
        if ending := self._leave(now):
            return ending
        struck = self._contacts.disturbed(self._regime, self._t, stretch.x, self._x)
        for hold in struck:  # The next crossing is an impact, not a sign that the body presses on the barrier.
            self._contacts.asleep[hold].barrier = False
        lapsed = [watcher.hold for watcher, _ in stretch.found if isinstance(watcher, SupportWatcher)]
        ending = self._let_go(list(dict.fromkeys([*struck, *lapsed])))
        fired = {firing.event for firing in now.firings}
        halted = [each for each in self._awake if each.index in fired and each.barrier]
        for watcher in halted * 2:  # One may press only once another holds.
            if ending is None and watcher in self._awake and watcher.presses(self._regime, self._t, self._x):
                ending = self._rest_on({watcher: watcher.side}, {}, otherwise=None)
        return ending

    def _land(self, stretch: Stretch, due: Due) -> Ending | None:
        """The motion has come to press on what interrupted it, and goes on along that if a reaction can hold it."""
        cause, ending = stretch.interrupted_by, outcome.came_to_rest(self._t)
        if not isinstance(cause, EventWatcher) or cause not in due:
            return ending
        sides = {cause: -due.pop(cause).side}
        for other in self._rattling if cause.rattles >= _MOST_RATTLES else ():
            if other is not cause and other in self._awake:
                sides[other] = -due.pop(other).side if other in due else other.side
        return self._rest_on(sides, due, otherwise=ending)

    @property
    def _rattling(self) -> list[EventWatcher]:
        return [each for each in self._events if each.rattles >= _MOST_RATTLES // 4]

    def _rest_on(self, sides: dict[EventWatcher, int], due: Due, otherwise: Ending | None) -> Ending | None:
        x = self._contacts.engage(sides, self._regime, self._t, self._x)
        if x is None:
            return otherwise
        self._x = x
        return self._after_contacts_change(due) or self._let_go([])

    def _let_go(self, holds: list[Hold]) -> Ending | None:
        """End these contacts, and then any others that no longer hold without them."""
        while True:
            if not holds and (failed := self._contacts.weakest(self._regime, self._t, self._x)):
                holds = [failed.hold]
            if not holds:
                return None
            for hold in holds:
                self._pileups.pop(self._contacts.asleep[hold], None)
            if not all(map(self._contacts.release, holds)):
                return outcome.came_to_rest(self._t)
            if ending := self._after_contacts_change({}):
                return ending
            holds = []

    def _after_contacts_change(self, due: Due) -> Ending | None:
        self._switchings += 1
        if self._pileups[self._contacts].is_endless(self._t, _SWITCH_REPEATS * len(self._events)):
            return outcome.came_to_rest(self._t)
        self._pileups[self._contacts].disturb()
        self._follow_contacts()
        now = self._instant()
        now.resume(due, self._contacts.asleep.values())
        return self._leave(now)

    def _is_still_blowing_up(self) -> bool:
        """Whether some state would outgrow all its past values before the clock could move."""
        rates, peaks = np.abs(Field(self._system, self._regime).rates(self._t, self._x)), self._tolerance.peaks
        return bool(((peaks > 0) & (rates * _MOMENT * instant(self._t, self._start[0]) > peaks)).any())

    def _sort_out(self, stretch: Stretch) -> tuple[Due, dict[int, int]]:
        """List the markers that the stretch passed, and return the crossings of its last instant."""
        due: Due = {}
        headings: dict[int, int] = {}
        passed: list[tuple[EventWatcher, Crossing]] = []
        last_instant = self._t - instant(self._t, self._start[0])
        for watcher, crossing in stretch.found:
            if isinstance(watcher, SwitchWatcher):
                headings[watcher.index] = watcher.heading(crossing, self._regime)
            elif isinstance(watcher, EventWatcher):
                if crossing.t < last_instant or stretch.failure:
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
            if watcher.fired_at and watcher.repeats(crossing, watcher.fired_at[-1]):
                continue
            if watcher.accepts(crossing, self._regime) and watcher.allowed(crossing, self._regime, crossing.x):
                watcher.fired_at.append(crossing.t)
                together = bool(markers) and crossing.t - markers[-1].t <= instant(crossing.t, self._start[0])
                t = markers[-1].t if together else crossing.t
                markers.append(Firing(t, watcher.index, watcher.direction_of(crossing), crossing.x, crossing.x))
        self._firings += sorted(markers, key=lambda firing: (firing.t, firing.event))

    def _back_to_the_last_allowed_event(self) -> Ending:
        del self._firings[MAX_EVENTS:]
        self._t, self._x = self._firings[-1].t, self._firings[-1].after
        self._recorder.cut(self._t)
        return outcome.too_many_events(self._t)

    def _piles_up(self, stretch: Stretch) -> bool:
        for watcher, scanner in stretch.scanners.items():
            if isinstance(watcher, ReleaseWatcher | SupportWatcher):
                continue
            pileup = self._pileups[watcher]
            pileup.cleared |= scanner.cleared_at <= self._t
            pileup.lifted |= scanner.lifted_at <= self._t
            if isinstance(watcher, EventWatcher) and scanner.cleared_at <= self._t:
                watcher.barrier, watcher.rattles = False, 0
        cause = stretch.interrupted_by
        if isinstance(cause, Clock | SupportWatcher):
            return False
        if isinstance(cause, EventWatcher):
            pileup = self._pileups[cause]
            pressing = cause.barrier and not pileup.lifted
            # Each impact on one barrier explains the next on another, so neither would ever seem to pile up.
            is_rattling = cause.rattles >= _MOST_RATTLES and len(self._rattling) > 1
            return pressing or is_rattling or pileup.is_endless(self._t, repeats_allowed=0)
        if isinstance(cause, ReleaseWatcher):
            self._pileups[self._switches[cause.index]].disturb()
        elif cause is not None:
            return self._pileups[cause].is_endless(self._t, _SWITCH_REPEATS)
        return False

    def _instant(self) -> Instant:
        return Instant(self._switchboard, self._events, self._constrained, self._t, self._x, self._regime)

    def _constrained(self, t: float, x: Vector) -> Vector:
        """After a reset or a switch. What is no more than the solver's own drift is left to the next step."""
        projection, tolerance = self._task.system.live_projection, self._tolerance
        if projection is None or (projected := onto_constraints(projection, t, x)) is None:
            return x
        has_moved = np.abs(np.subtract(projected, x)) > NOISE * (tolerance.floors + tolerance.rtol * tolerance.peaks)
        constrained: Vector = np.where(has_moved, projected, x).tolist() if has_moved.any() else x
        return constrained

    def _leave(self, now: Instant) -> Ending | None:
        if now.x != self._x:
            self._tolerance.after_reset(self._x, now.x)
            self._tolerance.step_to_go_on_with = 0.0
        self._x, self._regime = now.x, now.regime
        self._firings += now.firings
        resets = {firing.event for firing in now.firings if firing.before != firing.after}
        for watcher, pileup in self._pileups.items() if resets else ():
            if resets - {watcher.index if isinstance(watcher, EventWatcher) else -1}:
                pileup.disturb()
        return now.ending
