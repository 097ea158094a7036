"""One stretch of smooth motion: step until something interrupts, and find the earliest such thing."""

import math
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from odegui.progress import Report
from odegui.solve import outcome
from odegui.solve.last_instant import crossings_in_last_instant
from odegui.solve.motion import MotionRecorder
from odegui.solve.options import MAX_BYTES, MAX_EVENTS, MAX_STEPS
from odegui.solve.outcome import Ending
from odegui.solve.outline import Probe, nodes_of
from odegui.solve.scan import Crossing, Unresolvable
from odegui.solve.stepper import Stepper, batch_size
from odegui.solve.steps import Steps
from odegui.solve.system import Vector, instant
from odegui.solve.watchers import EventWatcher, SwitchWatcher, Watcher

_STIFFNESS_CHECK_EVERY = 4096
_CRAWLING = 1e-4
"""Steps below this share of the run may be the sign of a division by zero that the motion cannot get past."""


class Stretch:
    """After `run`, `t` is where the stretch ends, and `found` holds the crossings up to there, in order."""

    def __init__(
        self,
        stepper: Stepper,
        watchers: Sequence[Watcher],
        recorder: MotionRecorder,
        start: tuple[float, Vector],
        report: Report,
    ) -> None:
        self._stepper, self._recorder, self._start, self._report = stepper, recorder, start, report
        self._regime = stepper.field.regime
        self.scanners = {watcher: watcher.scanner(self._regime, stepper.t, stepper.x, report) for watcher in watchers}
        self.found: list[tuple[Watcher, Crossing]] = []
        self.t = math.inf
        self.x = stepper.x
        self.interrupted_by: Watcher | None = None
        self.failure: Ending | None = None
        self._fired: defaultdict[int, list[tuple[EventWatcher, Crossing]]] = defaultdict(list)
        """For each event, the crossings that will fire it, in order."""
        self._divisor: int | None = None
        """The one that has come to zero, if any."""
        self._seen: Counter[Watcher] = Counter()

    def run(self) -> None:
        stepper, taken = self._stepper, 0
        while self.t == math.inf:
            steps = stepper.advance(min(batch_size(taken), MAX_STEPS - self._recorder.step_count))
            if steps is not None:
                taken += len(steps)
                self._recorder.add(steps, self._regime)
                self._scan(steps)
            if self.t == math.inf and (stepper.stalled or taken > 16):
                self._check_divisors(steps)
            if self.t == math.inf and stepper.stalled and not stepper.options.fixed_step:
                self._search_last_instant()
            if self.t == math.inf and (stepper.stalled or stepper.field.touched_edge):
                self._touch(stepper.t, stepper.x, stepper.stalled)
            elif stepper.field.touched_edge and isinstance(self.interrupted_by, SwitchWatcher):
                self._touch(self.t, self.x, stalled=False)
            if self.t == math.inf:
                self.failure = None if stepper.t == stepper.bound else self._failure(steps)
                if self.failure or stepper.t == stepper.bound:
                    self.t, self.x = stepper.t, stepper.x
            self._report(min(self.t, stepper.t))
        for watcher, scanner in self.scanners.items():
            if crossing := scanner.unconfirmed(self.t, self.x):
                self._note(watcher, crossing)
        last = self.t + instant(self.t, self._start[0])
        self.found = sorted((pair for pair in self.found if pair[1].t <= last), key=lambda pair: pair[1].t)
        self._recorder.cut(self.t)
        stepper.tolerance.reach(self.t, self.x)

    def _check_divisors(self, steps: Steps | None) -> None:
        """Friction that divides by the speed has no value at rest. The steps hover there, and never fail outright."""
        stepper = self._stepper
        h = 0.0 if steps is None or stepper.stalled else (stepper.t - float(steps.times[0])) / len(steps)
        self._divisor = None
        if stepper.options.fixed_step or h > _CRAWLING * stepper.tolerance.span:
            return
        for index, divisor in enumerate(stepper.field.system.divisors):
            reading = Probe(divisor, self._regime, stepper.tolerance).read(stepper.t, stepper.x)
            if abs(reading.value) <= reading.band:
                self._divisor = index
                self._touch(stepper.t, stepper.x, stalled=True)
                stepper.stalled |= stepper.bound - stepper.t > MAX_STEPS * h
                return

    def _search_last_instant(self) -> None:
        stepper = self._stepper
        sides = {each: scanner.side for each, scanner in self.scanners.items() if isinstance(each, EventWatcher)}
        for watcher, crossing in crossings_in_last_instant(
            stepper.field, stepper.tolerance, sides, stepper.t, stepper.x
        ):
            self.scanners[watcher].pass_over(crossing)
            if self._note(watcher, crossing):
                return

    def _touch(self, t: float, x: Vector, stalled: bool) -> None:
        must_switch = stalled or self._stepper.field.lost_branch
        crossed = {watcher for watcher, _ in self.found} if self.interrupted_by else set()
        for watcher, scanner in self.scanners.items():
            if watcher in crossed or (isinstance(watcher, SwitchWatcher) and not must_switch):
                continue
            if crossing := scanner.touch(t, x, stalled):
                self._note(watcher, crossing)

    def _scan(self, steps: Steps) -> None:
        if not self.scanners:
            return
        nodes = nodes_of(steps)
        for watcher, scanner in self.scanners.items():
            try:
                for crossing in scanner.crossings(steps, nodes, self.t):
                    if self._note(watcher, crossing) or crossing.t > self.t:
                        break
            except Unresolvable as stuck:
                reached = max([stuck.t, *(crossing.t for each, crossing in self.found if each is watcher)])
                self._end_at(reached, steps.holding(reached).state_at(reached), None, outcome.unresolvable(reached))

    def _note(self, watcher: Watcher, crossing: Crossing) -> bool:
        """Keep a crossing, and say whether it ends the stretch."""
        self.found.append((watcher, crossing))
        if not isinstance(watcher, EventWatcher):
            self._end_at(crossing.t, crossing.x, watcher)
            return True
        self._seen[watcher] += 1
        if watcher.accepts(crossing, self._regime) and watcher.allowed(crossing, self._regime, crossing.x):
            if watcher.event.reset is not None:
                self._end_at(crossing.t, crossing.x, watcher)
                return True
            if last := self._count(watcher, crossing):
                self._end_at(last[1].t, last[1].x, last[0])
                return crossing.t >= self.t
        if len(self._fired[watcher.index]) > MAX_EVENTS or self._seen[watcher] > 3 * MAX_EVENTS:
            self._end_at(crossing.t, crossing.x, None, outcome.too_many_events(crossing.t))
            return True
        return False

    def _count(self, watcher: EventWatcher, crossing: Crossing) -> tuple[EventWatcher, Crossing] | None:
        """Count a marker, and return the firing that stops the run once that is among them.

        The clauses of a joined condition are scanned one after the other, so their crossings come out of order.
        """
        fired = self._fired[watcher.index]
        place = bisect_left(fired, crossing.t, key=lambda pair: pair[1].t)
        if not any(watcher.repeats(crossing, other.t) for _, other in fired[max(place - 1, 0) : place + 1]):
            fired.insert(place, (watcher, crossing))
        still_allowed = watcher.event.stop - len(watcher.fired_at)
        return fired[still_allowed - 1] if 0 < still_allowed <= len(fired) else None

    def _end_at(self, t: float, x: Vector, watcher: Watcher | None, failure: Ending | None = None) -> None:
        if t < self.t or (t == self.t and self.interrupted_by is None):
            self.t, self.x, self.interrupted_by, self.failure = t, x, watcher, failure

    def _failure(self, steps: Steps | None) -> Ending | None:
        stepper, count = self._stepper, self._recorder.step_count
        field, options, t, x = stepper.field, stepper.options, stepper.t, stepper.x
        if stepper.stalled:
            earlier = np.array([t - (t - self._start[0]) / 100])
            recent = earlier.item(), self._recorder.finish(t, self._regime).states(earlier)[:, 0].tolist()
            return outcome.stalled(field, options, t, x, self._start, recent, self._divisor)
        if steps is None:
            return outcome.too_many_steps(t, options)
        h = (t - float(steps.times[0])) / len(steps)
        if count >= MAX_STEPS:
            return outcome.too_stiff(field, options, t, x, h) or outcome.too_many_steps(t, options)
        if 2 * self._recorder.bytes > MAX_BYTES:  # joining the batches at the end needs as much again
            return outcome.too_much_memory(t)
        hopeless = stepper.bound - t > 10 * MAX_STEPS * h
        if hopeless and count >= _STIFFNESS_CHECK_EVERY and count % _STIFFNESS_CHECK_EVERY < len(steps):
            return outcome.too_stiff(field, options, t, x, h)
        return None
