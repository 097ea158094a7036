"""Tell the kernel what to watch in a stretch, and read what its scans have found."""

import ctypes
import math
from collections.abc import Iterator, Sequence
from typing import Any

from odegui.solve.crossing import Crossing, Passage
from odegui.solve.header import C
from odegui.solve.native.job import KernelJob
from odegui.solve.regime import Regime
from odegui.solve.system import Modes, Vector
from odegui.solve.watchers import ClauseWatcher, Clock, EventWatcher, SwitchWatcher, Watcher

_WELL_ACROSS = 10
"""A value beyond one part in so many of the band is ten tolerances across, which the solver's own error is not."""
_LARGEST_COUNT = 2**31 - 1
"""The kernel counts in 32 bits."""


def _grouped(watchers: Sequence[Watcher]) -> list[list[Watcher]]:
    """Markers on one function share a watch, so that they are one crossing."""
    groups: dict[object, list[Watcher]] = {}
    for watcher in watchers:
        key: object = watcher
        if type(watcher) is EventWatcher and watcher.event.reset is None:
            alike = watcher.event.gauge, watcher.side, watcher.side_at_zero
            key = alike if len(groups.get(alike, ())) < C.MOST_SHARING else watcher
        groups.setdefault(key, []).append(watcher)
    return list(groups.values())


class Scans:
    """The kernel's watches for one stretch. `watches` is Python's copy of them, and `groups` has their watchers."""

    def __init__(self, job: KernelJob, watchers: Sequence[Watcher], regime: Regime) -> None:
        self._job, machine, fields = job, job.machine, job.fields
        self.groups = _grouped(watchers)
        regimes = (
            [group[0].regime_in(regime) for group in self.groups] if regime.slides else [regime] * len(self.groups)
        )
        self._regimes = self._lay_out(regime, regimes)
        self.tallies = machine.reserve(ctypes.sizeof(C.Tally) * len(job.system.events))
        pending = machine.reserve(8 * job.crossing_width * len(self.groups))
        self.watches = (C.Watch * len(self.groups))()
        for place, (watch, group, own) in enumerate(zip(self.watches, self.groups, regimes, strict=True)):
            watch.regime, watch.pending = self._regimes[own], pending + 8 * job.crossing_width * place
            watch.hit_at = watch.hit_before = -math.inf
            self._describe(watch, group, place, regime)
        fields.watch_count, fields.watches = len(self.groups), machine.place(self.watches)

    def _lay_out(self, regime: Regime, others: Sequence[Regime]) -> dict[Regime, int]:
        """Give the job its regime, and return the address of each."""
        module, machine, fields = self._job.module, self._job.machine, self._job.fields
        regimes = dict.fromkeys([regime, *others] if regime.slides else [regime])
        modes: dict[Modes, None] = dict.fromkeys(side for each in regimes for side in each.sides)
        first = module.blocks(list(modes))
        blocks = {each: first + 8 * module.room * place for place, each in enumerate(modes)}
        fields.block_count, fields.block_size, fields.modes = len(modes), module.room, first + 8 * len(module.constants)

        def struct_of(own: Regime) -> Any:
            rates = [self._job.system.switches[slide.switch].argument.rate for slide in own.slides]
            slides = zip(rates, own.slides, strict=True)
            laid = [C.Slide(module.pointer_to[rate.with_noise], blocks[slide.below]) for rate, slide in slides]
            return C.Regime(blocks[own.modes], len(laid), machine.place(b"".join(map(bytes, laid))))

        structs = {each: struct_of(each) for each in regimes}
        fields.regime = structs[regime]
        return {each: machine.place(struct) for each, struct in structs.items()}

    def _describe(self, watch: Any, group: Sequence[Watcher], place: int, regime: Regime) -> None:
        first = group[0]
        watch.side = first.side_in(regime)
        if not isinstance(first, Clock):
            watch.gauge = self._job.gauge(first.gauge)
        if not isinstance(first, EventWatcher):
            is_plain = isinstance(first, SwitchWatcher) and not first.switch.whole
            watch.role = C.SWITCH if is_plain else C.LIMIT
            return
        watch.role, watch.period = (C.CLOCK, first.event.period) if isinstance(first, Clock) else (C.EVENTS, 0)
        watch.is_held, watch.is_barrier, watch.side_at_zero = first.is_held, first.barrier, first.side_at_zero
        events = [bytes(self._event(each, place)) for each in group if isinstance(each, EventWatcher)]
        watch.event_count, watch.events = len(events), self._job.machine.place(b"".join(events))

    def _event(self, watcher: EventWatcher, place: int) -> Any:
        event, pointer_to = watcher.event, self._job.module.pointer_to
        tally = self.tallies + ctypes.sizeof(C.Tally) * watcher.index
        self._job.machine.write(tally, C.Tally(min(max(event.stop - len(watcher.fired_at), 0), _LARGEST_COUNT)))
        formulas = pointer_to[event.only_if], pointer_to[event.reset]
        struct = C.Event(watcher.index, event.direction, event.is_comparison, *formulas, tally)
        if isinstance(watcher, ClauseWatcher) and event.joined:
            struct.first_clause, struct.clause_count = place - watcher.clauses.index(watcher), len(watcher.clauses)
            struct.truths = event.joined.truth_table if len(watcher.clauses) <= C.MOST_CLAUSES else 0
        return struct

    def fetch(self) -> None:
        """The watchers take over what the kernel has changed in listing crossings."""
        self._job.machine.read(self._job.fields.watches, self.watches)
        for group, watch in self.awake():
            for watcher in group:
                if isinstance(watcher, EventWatcher):
                    watcher.side, watcher.barrier = watch.side, bool(watch.is_barrier)

    def send(self) -> None:
        self._job.machine.write(self._job.fields.watches, self.watches)

    def awake(self) -> Iterator[tuple[list[Watcher], Any]]:
        """Each group of watchers with its watch, but for the barriers that hold."""
        return ((group, watch) for group, watch in zip(self.groups, self.watches, strict=True) if not watch.is_held)

    def take_found(self, regime: Regime) -> Iterator[tuple[Watcher, Crossing]]:
        """The crossings that the kernel has not listed. All later ones of this stretch are then Python's to list."""
        fields, width = self._job.fields, 8 * self._job.crossing_width
        count, fields.found.count, fields.leaves_list = fields.found.count, 0, True
        for address in range(fields.found.numbers, fields.found.numbers + count * width, width):
            place, crossing = self._crossing_at(address, regime)
            yield from ((watcher, crossing) for watcher in self.groups[place])

    def _crossing_at(self, address: int, regime: Regime) -> tuple[int, Crossing]:
        """With the place of its watch."""
        machine, size, head = self._job.machine, self._job.size, C.Crossing()
        machine.read(address, head)
        x, *others = machine.numbers(address + ctypes.sizeof(head), C.PLACE_COUNT * size).reshape(-1, size).tolist()
        times = head.under_way_at, head.step_end, head.jumped_at
        under_way, step_end, jumped = [None if math.isnan(t) else (t, at) for t, at in zip(times, others, strict=True)]
        origin = None if jumped is None else (regime, *jumped)
        return head.watch, Crossing(head.t, x, head.side, Passage(head.passage), under_way, step_end, origin)

    def unconfirmed(self, watcher: Watcher, watch: Any, regime: Regime, t: float, x: Vector) -> Crossing | None:
        """When the motion is cut off at `t`: a pending crossing that was sure to be confirmed, or has lasted."""
        if not (watch.is_pending and watch.scanned_side):
            return None
        crossing, probe = self._crossing_at(watch.pending, regime)[1], watcher.probe(regime)
        if crossing.t > t:
            return None
        if probe.is_decisive(crossing.t, crossing.x, crossing.side):
            return crossing
        # A wiggle comes back. What went across at speed and has stayed well across is none.
        now, speed = probe.read(t, x), probe.rate().read(crossing.t, crossing.x)
        readings = now._replace(value=now.value - watch.offset), speed
        lasted = all(each.value * crossing.side > each.band / _WELL_ACROSS + each.rounding for each in readings)
        return crossing if lasted else None

    def touch(
        self, watcher: Watcher, watch: Any, regime: Regime, t: float, x: Vector, stalled: bool
    ) -> Crossing | None:
        """At the edge of the equations' domain, reaching zero is as far as the function can get."""
        side = watch.scanned_side
        if watch.role == C.CLOCK or not side or watch.is_touched:
            return None
        probe = watcher.probe(regime)
        value, band, _ = probe.read(t, x)
        if not abs(value) <= band:
            return None
        if watch.is_pending:
            return self._crossing_at(watch.pending, regime)[1]
        if value * side < 0 or (value == 0 and watch.cleared_at > t):
            return None
        return Crossing(t, x, -side) if stalled or abs(value) <= band / probe.noise else None


def pass_over(watch: Any, crossing: Crossing) -> None:
    """Take note of a crossing that was found without the steps."""
    watch.scanned_side = watch.lean = crossing.side
    watch.is_pending, watch.is_touched, watch.pending_graze_at = False, True, math.inf
