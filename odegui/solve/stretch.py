"""Smooth motion, as far as the next instant that the kernel cannot prove clean.

The kernel steps, scans, lists markers and goes through clean interruptions. It returns here for what is rare: the
steps of a stiff method, the edge of the equations' domain, a flat pose, and the reasons why a run cannot go on.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from odegui.progress import Report
from odegui.solve import outcome
from odegui.solve.crossing import Crossing, Passage
from odegui.solve.firings import FiringLog, Firings
from odegui.solve.flat_poses import FlatPoses
from odegui.solve.header import C
from odegui.solve.last_instant import crossings_in_last_instant
from odegui.solve.motion import BYTES_FOR_A_COEFFICIENT, MotionRecorder
from odegui.solve.native.job import KernelJob
from odegui.solve.options import MAX_BYTES, MAX_EVENTS, MAX_STEPS, SolverOptions
from odegui.solve.outcome import Ending, Moment
from odegui.solve.regime import Regime, VectorField
from odegui.solve.scan import Scans, pass_over
from odegui.solve.stiff import StiffStepper
from odegui.solve.system import Vector, instant
from odegui.solve.tolerance import Tolerance
from odegui.solve.watchers import EventWatcher, Watcher

_PARTS_OF_A_RUN = 100
"""To tell why a run has stalled, its end is compared with the start of its last such part."""


@dataclass
class Record:
    """What all the stretches of one run share."""

    options: SolverOptions
    tolerance: Tolerance
    recorder: MotionRecorder
    firings: FiringLog
    report: Report
    foresee_chain: Callable[[], None] | None
    """Tells the tolerance how far a long chain of states will rise. None once that has been asked."""
    memory: int = 0
    """The address of what its delays read."""
    switchings: int = 0
    evaluations: int = 0


def set_limits(job: KernelJob, listed: int, most_bytes: int | None = None) -> None:
    """`listed` counts the firings or switchings so far."""
    job.fields.most_steps = min(
        MAX_STEPS, (most_bytes or MAX_BYTES) // (BYTES_FOR_A_COEFFICIENT * (job.degree + 1) * job.size)
    )
    job.fields.most_firings, job.fields.listings_left = MAX_EVENTS, MAX_EVENTS - listed


class Stretch:
    """After `run`, `t` is where it ends, and `found` holds the crossings up to there that are not listed, in order."""

    def __init__(self, job: KernelJob, record: Record, watchers: Sequence[Watcher], regime: Regime, at: Moment) -> None:
        self._job, self._record, self._tolerance = job, record, record.tolerance
        self._regimes = [regime]
        self.scans = Scans(job, watchers, regime)
        self._events = {each.index: each for each in watchers if isinstance(each, EventWatcher)}
        self.found: list[tuple[Watcher, Crossing]] = []
        self.t, self.x = math.inf, at[1]
        self.interrupted_by: Watcher | None = None
        self.ending: Ending | None = None
        """That of the whole run, if the kernel has finished it or it has failed."""
        self.is_stalled = False
        self._stiff: StiffStepper | None = None
        self._flat_poses: FlatPoses | None = None
        fields, system = job.fields, job.system
        job.machine.put(fields.x, at[1])
        fields.t = fields.last_listed = at[0]
        fields.phase, fields.tolerance, fields.stopped_by = C.BEGINNING, record.tolerance.address, -1
        fields.memory, fields.status = record.memory, C.BUSY
        fields.evaluations = fields.switchings.total = fields.leaves_list = 0
        fields.given.count = fields.is_set_back = fields.has_giver_stalled = 0
        fields.steps_taken, fields.may_be_a_chain = record.recorder.step_count, record.foresee_chain is not None
        # After a reset or a switch, the rules may have to bring the state back onto its constraints.
        fields.may_settle = not (regime.slides or system.projection) and len(system.switches) <= C.MOST_SWITCHES
        set_limits(job, max(len(record.firings), record.switchings))

    @property
    def regime(self) -> Regime:
        return self._regimes[-1]

    @property
    def next_step(self) -> float:
        step: float = self._job.fields.h
        return step

    def run(self) -> None:
        while self.t == math.inf:
            status = self._job.run()
            self._collect()
            if status == C.BUSY and 2 * self._job.fields.found.count > self._job.fields.found.room:
                self._take_found()
            elif status != C.BUSY:
                self._answer(status)
            self._record.report(min(self.t, self._job.fields.t))
        self._record.foresee_chain = None
        self._record.evaluations += self._job.fields.evaluations
        self._record.switchings += len(self._regimes) - 1
        if self.ending is None or self.ending.outcome is outcome.Outcome.FAILED:
            self._close()

    def _collect(self) -> None:
        job, fields, record = self._job, self._job.fields, self._record
        self._tolerance.fetch()
        if fields.switchings.count:
            self._regimes += [Regime(tuple(row)) for row in job.collect(fields.switchings, fields.mode_count).tolist()]
        if fields.steps.count:
            record.recorder.add(job.collect(fields.steps, job.step_width), self._regimes)
        if fields.firings.count:
            listed = Firings(job.collect(fields.firings, job.firing_width))
            record.firings.add_rows(listed.rows)
            for event, t in zip(listed.events.tolist(), listed.times.tolist(), strict=True):
                self._events[event].fired_at.append(t)

    def _answer(self, status: int) -> None:
        job, fields, options = self._job, self._job.fields, self._record.options
        t, x = fields.t, job.state_at(fields.x)
        if status == C.NEEDS_STEPS:
            self._give_steps(t, x)
            return
        self.scans.fetch()
        if status == C.AT_INSTANT:
            self._end_at_instant(fields.until, job.state_at(fields.until_x))
        elif status == C.FINISHED:
            self._end_at(t, x, None, outcome.finished(t))
        elif status == C.STOPPED:
            self._end_at(t, x, None, outcome.stopped_by(t, job.system.events[fields.stopped_by].name))
        elif status in (C.UNRESOLVABLE, C.TOO_MANY):
            failure = outcome.unresolvable if status == C.UNRESOLVABLE else outcome.too_many_events
            self._end_at(fields.until, job.state_at(fields.until_x), None, failure(fields.until))
        elif status == C.LONG_CHAIN and self._record.foresee_chain:
            self._record.foresee_chain()
        elif status == C.COLLAPSING:
            self._hop(t, x)
        elif status == C.FORGETTING:
            self._end_at(t, x, None, outcome.too_long_a_delay(t))
        elif status == C.OUT_OF_STEPS and fields.steps_taken < MAX_STEPS:
            self._end_at(t, x, None, outcome.too_much_memory(t))
        elif status in (C.OUT_OF_STEPS, C.CRAWLING):
            failure_or_none = outcome.too_stiff(self._field(), options, t, x, fields.mean_h)
            if failure_or_none or status == C.OUT_OF_STEPS:
                self._end_at(t, x, None, failure_or_none or outcome.too_many_steps(t, options))
        else:
            self._meet_edge(status, t, x)

    def _field(self) -> VectorField:
        """With what its steps have met at the edge of its domain."""
        if self._stiff:
            return self._stiff.field
        field, fields = VectorField(self._job.system, self.regime), self._job.fields
        field.touched_edge, field.lost_branch = bool(fields.touched_edge), bool(fields.lost_branch)
        if fields.touched_edge:
            field.last_without_value = fields.gap_at, self._job.state_at(fields.gap_x)
        return field

    def _give_steps(self, t: float, x: Vector) -> None:
        job, fields = self._job, self._job.fields
        if self._hop(t, x):
            return
        if self._stiff is None or fields.is_set_back or fields.is_hop:
            field = self._stiff.field if self._stiff else VectorField(job.for_scipy, self.regime)
            self._stiff = StiffStepper(field, self._record.options, self._tolerance, (t, x), fields)
        before = self._stiff.evaluations
        rows = self._stiff.advance(fields.batch_left, fields.batch_until, self._flat_poses)
        self._record.evaluations += self._stiff.evaluations - before
        job.give(rows, touches_edge=self._stiff.field.touched_edge)

    def _hop(self, t: float, x: Vector) -> bool:
        """Pass over a flat pose, if one lies close ahead."""
        job = self._job
        if job.system.projection is None:
            return False
        self._flat_poses = self._flat_poses or FlatPoses(VectorField(job.system, self.regime), self._tolerance)
        row = self._flat_poses.hop(t, x, job.fields.h, job.fields.bound, job.degree)
        if row is not None:
            job.give(row[None], is_hop=True)
        return row is not None

    def _meet_edge(self, status: int, t: float, x: Vector) -> None:
        fields, options = self._job.fields, self._record.options
        self.is_stalled = status == C.STALLED
        divisor = fields.divisor if status != C.AT_EDGE and fields.divisor >= 0 else None
        if divisor is not None:
            self._touch(t, x, stalled=True)
            self.is_stalled |= fields.bound - t > MAX_STEPS * fields.mean_h
        if self.t == math.inf and self.is_stalled and not options.fixed_step:
            self._search_last_instant(t, x)
        if self.t == math.inf and (self.is_stalled or fields.touched_edge):
            self._touch(t, x, self.is_stalled)
        if self.t == math.inf and self.is_stalled:
            start = self._record.recorder.start
            earlier = t - (t - start[0]) / _PARTS_OF_A_RUN
            states = self._record.recorder.finish(t, self.regime).states(np.array([earlier]))
            recent = earlier, states[:, 0].tolist()
            self._end_at(t, x, None, outcome.stalled(self._field(), options, t, x, start, recent, divisor))
        self.scans.send()

    def _end_at_instant(self, t: float, x: Vector) -> None:
        fields = self._job.fields
        self._take_found()
        cause = self.scans.groups[fields.interrupted_by][0] if fields.interrupted_by >= 0 else None
        if isinstance(cause, EventWatcher):
            crossing = next(each for watcher, each in self.found if watcher is cause and each.t == t)
            if not (cause.event.reset and self._fires(cause, crossing)):
                cause = None
                self._record.switchings += 1  # So doubts cannot end stretches without end.
        if fields.touched_edge and fields.interrupted_by < 0:
            self._touch(t, x, stalled=False)
        self._end_at(t, x, cause)
        if fields.touched_edge and cause and cause.flips is not None:
            self._touch(t, x, stalled=False)

    def _search_last_instant(self, t: float, x: Vector) -> None:
        watch_of = {each: watch for group, watch in self.scans.awake() for each in group}
        sides = {each: watch.scanned_side for each, watch in watch_of.items() if isinstance(each, EventWatcher)}
        for watcher, crossing in crossings_in_last_instant(self._field(), self._tolerance, (t, x), sides):
            pass_over(watch_of[watcher], crossing)
            if self._note(watcher, crossing):
                return

    def _touch(self, t: float, x: Vector, stalled: bool) -> None:
        must_switch = stalled or self._field().lost_branch
        crossed = {watcher for watcher, _ in self.found} if self.interrupted_by else set()
        for group, watch in self.scans.awake():
            if group[0] in crossed or (group[0].flips is not None and not must_switch):
                continue
            if crossing := self.scans.touch(group[0], watch, self.regime, t, x, stalled):
                pass_over(watch, crossing)
                for watcher in group:
                    self._note(watcher, crossing)

    def _take_found(self) -> None:
        self.found += self.scans.take_found(self.regime)

    def _fires(self, watcher: EventWatcher, crossing: Crossing) -> bool:
        return watcher.accepts(crossing, self.regime) and watcher.allowed(crossing, self.regime, crossing.x)

    def _note(self, watcher: Watcher, crossing: Crossing) -> bool:
        """Keep a crossing that the kernel has not confirmed, and say whether it ends the stretch."""
        self._take_found()
        self.found.append((watcher, crossing))
        if isinstance(watcher, EventWatcher) and not (self._fires(watcher, crossing) and self._interrupts(watcher)):
            return False
        self._end_at(crossing.t, crossing.x, watcher)
        return True

    def _interrupts(self, watcher: EventWatcher) -> bool:
        if watcher.event.reset or not watcher.event.stop:
            return watcher.event.reset is not None
        own = [(each, at) for each, at in self.found if isinstance(each, EventWatcher) and each.index == watcher.index]
        return len(watcher.fired_at) + sum(self._fires(*pair) for pair in own) >= watcher.event.stop

    def _end_at(self, t: float, x: Vector, watcher: Watcher | None, ending: Ending | None = None) -> None:
        if t < self.t or (t == self.t and self.interrupted_by is None):
            self.t, self.x, self.interrupted_by, self.ending = t, x, watcher, ending

    def _close(self) -> None:
        """Leave the watchers, the motion and the tolerance as they are at the stretch's end."""
        self._take_found()
        for group, watch in self.scans.awake():
            if crossing := self.scans.unconfirmed(group[0], watch, self.regime, self.t, self.x):
                for watcher in group:
                    self._note(watcher, crossing)
        last = self.t + instant(self.t, self._tolerance.t_start)
        self.found = sorted((pair for pair in self.found if pair[1].t <= last), key=lambda pair: pair[1].t)
        for _, crossing in self.found:  # The run goes on from beyond each jump that it has taken note of.
            if crossing.passage is Passage.JUMP and crossing.t > self.t and self.ending is None:
                self.t, self.x = crossing.t, crossing.x
        self._record.recorder.cut(self.t)
        self._tolerance.reach(self.x, self.x)
