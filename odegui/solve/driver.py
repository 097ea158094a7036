"""Solve a system: stretches of smooth motion, joined by instants."""

from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np

from odegui.progress import Report
from odegui.solve import outcome
from odegui.solve.explicit import ExplicitStepper
from odegui.solve.fixed import FixedStepper
from odegui.solve.instants import Due, Instant
from odegui.solve.motion import Motion, MotionRecorder
from odegui.solve.options import MAX_EVENTS, MAX_STEPS, STIFF_METHODS, SolverOptions
from odegui.solve.outcome import Ending, Firing, Outcome
from odegui.solve.pileup import Pileup
from odegui.solve.regime import Field, Regime
from odegui.solve.scan import Crossing
from odegui.solve.stepper import Stepper
from odegui.solve.stiff import StiffStepper
from odegui.solve.stretch import Stretch
from odegui.solve.switches import Switchboard
from odegui.solve.system import System, Vector, instant
from odegui.solve.tolerance import Tolerance
from odegui.solve.watchers import Clock, EventWatcher, ReleaseWatcher, SwitchWatcher, Watcher, watchers_of

_SWITCH_REPEATS = 8
"""A switch may be crossed this often in one instant while its branch is being found."""
_MOMENT = 1000
"""So many instants are too short a time for the steps to resolve."""
_SCOUTING_STEPS = 2000
_ROUGH_RTOL = 1e-2
_SHORT_CHAIN = 4
"""A state that the motion reaches through at most this many others can be judged by a short look ahead."""


@dataclass(frozen=True)
class Solution:
    motion: Motion
    firings: list[Firing]
    ending: Ending
    final_state: Vector
    evaluations: int
    true_at_start: list[int]
    """The comparisons that held before anything had happened."""
    zero_at_start: list[int]
    """The events whose function was zero then, and which did not fire."""


def solve(
    system: System, t_start: float, x: Vector, t_end: float, options: SolverOptions, report: Report | None = None
) -> Solution:
    """`report` is often called with the time reached. It can cancel the run by raising."""
    report = report or (lambda t: None)
    with np.errstate(all="ignore"):
        is_hopeless = _is_bound_to_run_out_of_steps(system, t_start, x, t_end, options, report)
        return _Driver(system, t_start, x, t_end, options, report).run(is_hopeless)


def _is_bound_to_run_out_of_steps(
    system: System, t_start: float, x: Vector, t_end: float, options: SolverOptions, report: Report
) -> bool:
    """Whether the steps are too short to reach the end, and quick runs show that nothing would end the run sooner."""
    reach = MAX_STEPS * options.longest_step
    if not t_start < t_start + reach < t_end - instant(t_end, t_start):
        return False
    coarse = replace(options, step=reach / _SCOUTING_STEPS, max_step=reach / _SCOUTING_STEPS)
    scouts = [coarse, SolverOptions("LSODA", rtol=1e-6)] if options.fixed_step else [coarse]
    runs = (_Driver(system, t_start, x, t_start + reach, scout, lambda _: report(t_start)).run() for scout in scouts)
    return all(run.ending.outcome is Outcome.FINISHED for run in runs)


class _Driver:
    def __init__(
        self, system: System, t: float, x: Vector, t_end: float, options: SolverOptions, report: Report
    ) -> None:
        self._system, self._t_end, self._options, self._report = system, t_end, options, report
        self._start = t, x
        self._t, self._x, self._regime = t, x, Regime((0.0,) * len(system.switches))
        self._tolerance = tolerance = Tolerance(options, t, x, t_end)
        self._events = [each for i, event in enumerate(system.events) for each in watchers_of(i, event, tolerance)]
        self._switches = [SwitchWatcher(i, switch, tolerance) for i, switch in enumerate(system.switches)]
        self._switchboard = Switchboard(system.switches, tolerance)
        self._pileups: defaultdict[Watcher, Pileup] = defaultdict(lambda: Pileup(t))
        self._recorder = MotionRecorder(t, x)
        self._firings: list[Firing] = []
        self._evaluations = self._switchings = 0

    def run(self, is_hopeless: bool = False) -> Solution:
        first = self._instant()
        first.begin()
        ending = self._leave(first) or outcome.singular(Field(self._system, self._regime), self._t, self._x)
        silent = {each.index: each for each in self._events if each.event.gauge and not each.fired_at}.values()
        now = self._regime, self._t, self._x
        already_true = [each.index for each in silent if each.event.is_comparison and each.holds(*now)]
        at_zero = [each.index for each in silent if not each.event.joined and each.is_at_zero(*now)]
        if is_hopeless and ending is None:
            ending = outcome.too_short_steps(self._t, self._options, self._tolerance.span)
        if ending is None:
            self._foresee_long_chains()
        while ending is None:
            ending = self._stretch()
        motion = self._recorder.finish(ending.t, self._regime)
        return Solution(motion, self._firings, ending, self._x, self._evaluations, already_true, at_zero)

    def _foresee_long_chains(self) -> None:
        """The far end of a chain at rest rises through hundreds of powers of ten. A rough run tells how far."""
        options, tolerance = self._options, self._tolerance
        if options.fixed_step or options.atol is not None or options.rtol >= _ROUGH_RTOL:
            return
        if np.count_nonzero(np.equal(self._x, 0)) <= _SHORT_CHAIN:
            return
        depths = tolerance.outlook(Field(self._system, self._regime), self._t, self._x).depths
        if not (np.isfinite(depths) & (depths > _SHORT_CHAIN)).any():
            return
        without_markers = replace(
            self._system, events=[each for each in self._system.events if each.reset or each.stop]
        )
        loose = replace(options, rtol=_ROUGH_RTOL)
        rough = _Driver(without_markers, *self._start, self._t_end, loose, lambda _: self._report(self._t))
        if rough.run().ending.outcome is not Outcome.FAILED:
            tolerance.foreseen_peaks = np.where(depths > _SHORT_CHAIN, rough._tolerance.peaks, 0.0)

    def _stepper(self) -> Stepper:
        breaks = self._system.breaks
        upcoming = bisect_right(breaks, self._t)
        bound = min(breaks[upcoming], self._t_end) if upcoming < len(breaks) else self._t_end
        arguments = Field(self._system, self._regime), self._options, self._tolerance, self._t, self._x, bound
        if self._options.fixed_step:
            return FixedStepper(*arguments)
        return StiffStepper(*arguments) if self._options.method in STIFF_METHODS else ExplicitStepper(*arguments)

    def _watchers(self) -> list[Watcher]:
        """Those that can interrupt come first, so that markers are not followed far past an interruption."""
        switches: list[Watcher] = []
        for index in self._switchboard.awake(self._t):
            if self._regime.slide and self._regime.slide.switch == index:
                switches += [ReleaseWatcher(index, self._system.switches[index], self._tolerance, w) for w in (1, -1)]
            else:
                switches.append(self._switches[index])
        return [*switches, *sorted(self._events, key=lambda each: each.event.reset is None and not each.event.stop)]

    def _stretch(self) -> Ending | None:
        stepper = self._stepper()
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
        if self._piles_up(stretch):
            return outcome.came_to_rest(self._t)
        for watcher in self._events:
            if watcher not in due and (crossing := watcher.arriving(self._regime, self._t, self._x)):
                due[watcher] = crossing
        now = self._instant()
        now.handle(due, headings)
        self._switchings += bool(headings)
        if ending := self._leave(now):
            return ending
        if stepper.stalled and self._x != stretch.x and self._is_still_blowing_up():
            return outcome.reset_in_collision(self._t)
        if self._t >= self._t_end:
            return outcome.finished(self._t)
        return outcome.too_many_events(self._t) if max(len(self._firings), self._switchings) >= MAX_EVENTS else None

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
            if isinstance(watcher, ReleaseWatcher):
                continue
            pileup = self._pileups[watcher]
            pileup.cleared |= scanner.cleared_at <= self._t
            pileup.lifted |= scanner.lifted_at <= self._t
            if isinstance(watcher, EventWatcher) and scanner.cleared_at <= self._t:
                watcher.barrier = False
        cause = stretch.interrupted_by
        if isinstance(cause, Clock):
            return False
        if isinstance(cause, EventWatcher):
            pileup = self._pileups[cause]
            pressing = cause.barrier and not pileup.lifted
            return pressing or pileup.is_endless(self._t, repeats_allowed=0)
        if isinstance(cause, ReleaseWatcher):
            self._pileups[self._switches[cause.index]].disturb()
        elif cause is not None:
            return self._pileups[cause].is_endless(self._t, _SWITCH_REPEATS)
        return False

    def _instant(self) -> Instant:
        return Instant(self._switchboard, self._events, self._t, self._x, self._regime)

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
