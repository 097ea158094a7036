"""Runs that differ only in their numbers. The kernel begins and follows them one after the other, without Python."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, Self, TypeVar

import numpy as np

from odegui.arrays import Array, Mask
from odegui.progress import Pause
from odegui.solve import outcome
from odegui.solve.firings import Firings
from odegui.solve.header import C
from odegui.solve.motion import Indices, MotionRecorder
from odegui.solve.native.job import KernelJob, formulas_of
from odegui.solve.native.machine import Machine
from odegui.solve.native.module import Module
from odegui.solve.options import MAX_STEPS, STIFF_METHODS
from odegui.solve.regime import Regime
from odegui.solve.scan import Scans
from odegui.solve.stretch import set_limits
from odegui.solve.system import Formula, Modes, System
from odegui.solve.task import Solution, SolverTask
from odegui.solve.tolerance import Tolerance
from odegui.solve.watchers import ClauseWatcher, EventWatcher, SwitchWatcher, Watcher, in_order, watchers_of

Entry = TypeVar("Entry")
_RESULT = [name for name, _ in C.Result._fields_]
_KEPT = "steps", "firings", "switchings"
_MOST_BYTES_OF_STEPS = 30_000_000
"""A run that keeps more is solved on its own, so that several never fill the memory together."""
_MOST_BYTES_OF_A_PART = 20_000_000
"""Once it has kept so much, it begins no further run."""
_LONGER_CALLS = 5
"""Than those of a single run. After each, a thread has to wait for the interpreter, which the window may be holding."""
_MOST_STATES_IN_LANES = 64
"""The stages of all the lanes lie on the kernel's stack, and should fit in the processor's cache."""


class Summarised(NamedTuple):
    state: int
    since: float
    wants_integral: bool


@dataclass(frozen=True)
class Wanted:
    """What is kept of each run besides its end."""

    steps: bool = False
    firings: bool = False
    summary: Summarised | None = None
    samples: tuple[Formula, Array] | None = None
    """A formula, and the times at which it is wanted."""
    most_steps: int = MAX_STEPS
    """A longer run is dropped."""
    markers: Collection[int] | None = None
    """Of the events that interrupt nothing, only these are watched. None stands for all."""

    def formulas(self, system: System) -> list[Formula]:
        return [*formulas_of(system), *(self.samples[:1] if self.samples else ())]


@dataclass(frozen=True)
class Variants:
    """Each array has a row for each run. All else is as in the `task`."""

    task: SolverTask
    constants: Array
    """The column of a signal is passed over."""
    starts: Array
    periods: Array
    """A column for each event. The same goes for `stops`."""
    stops: Array

    def __len__(self) -> int:
        return len(self.starts)

    def part(self, runs: slice | Indices) -> Self:
        arrays = {name: getattr(self, name)[runs] for name in ("constants", "starts", "periods", "stops")}
        return replace(self, **arrays)


def can_be_batched(task: SolverTask) -> bool:
    system = task.system
    if task.options.method in STIFF_METHODS or task.may_run_out_of_steps or task.deep_states or task.legs:
        return False
    if system.following or system.lags:
        return False
    return len(system.switches) <= C.MOST_SWITCHES and not any(event.at_start for event in system.events)


@dataclass(frozen=True)
class Ends:
    """What the kernel has kept of some variants. Only those that `are_done` count, and the others need `solve`."""

    variants: Variants
    table: Array
    """A row for each run: the kernel's struct Result, and what follows that."""
    groups: Sequence[Sequence[Watcher]]
    rows: Mapping[str, Array]
    """The steps, firings and switchings of one run after the other. The table counts them."""
    samples: Array
    """Indexed by run, time, and then the formula's results."""

    def column(self, name: str) -> Array:
        return self.table[:, _RESULT.index(name)]

    @property
    def are_done(self) -> Mask:
        return np.asarray(self.column("status") >= C.FINISHED)

    @cached_property
    def _per_state(self) -> list[Array]:
        size = self.variants.starts.shape[1]
        return np.split(self.table[:, len(_RESULT) :], [size, 2 * size], axis=1)

    @property
    def final_states(self) -> Array:
        return self._per_state[0]

    @property
    def peaks(self) -> Array:
        return self._per_state[1]

    @property
    def first_sides(self) -> Array:
        """Of each watched function at the start, or 0 if it was at zero. The modes come first."""
        return self._per_state[2]

    def first_modes(self, run: int) -> Modes:
        return tuple(self.first_sides[run, : len(self.variants.task.system.switches)].tolist())

    @cached_property
    def _edges(self) -> dict[str, list[int]]:
        return {name: [0, *self.column(name).cumsum().astype(int).tolist()] for name in _KEPT}

    def _rows_of(self, name: str, run: int) -> Array:
        return self.rows[name][self._edges[name][run] : self._edges[name][run + 1]]

    def solution(self, run: int) -> Solution:
        """Without `steps`, its motion has only a start and an end."""
        task, row = self.variants.task, dict(zip(_RESULT, self.table[run].tolist(), strict=False))
        recorder, first = (
            MotionRecorder(task.t_start, self.variants.starts[run].tolist()),
            Regime(self.first_modes(run)),
        )
        if len(steps := self._rows_of("steps", run)):
            later = self._rows_of("switchings", run).tolist()
            recorder.add(steps, [first, *(Regime(tuple(modes)) for modes in later)])
        ending = outcome.finished(row["t"])
        if row["status"] == C.STOPPED:
            ending = outcome.stopped_by(row["t"], task.system.events[int(row["stopped_by"])].name)
        firings, x = Firings(self._rows_of("firings", run).copy()), self.final_states[run].tolist()
        motion = recorder.finish(row["t"], first)
        return Solution(motion, firings, ending, x, int(row["evaluations"]), *self._at_start(run), yields=0)

    def _at_start(self, run: int) -> tuple[list[int], list[int]]:
        """As a `Solution` has them."""
        places = zip(self.groups, self.first_sides[run].tolist(), strict=True)
        sides = {each: side for group, side in places for each in group if isinstance(each, EventWatcher)}
        truths = {each: (side or each.side_at_zero) == each.event.direction for each, side in sides.items()}
        are_true, are_zero = set(), set()
        for each, side in sides.items():
            if isinstance(each, ClauseWatcher):
                is_true = each.is_whole_true([truths[clause] for clause in each.clauses])
            else:
                is_true = each.event.is_comparison and truths[each]
                if each.event.gauge and each.gauge.depends_on_time and not side:
                    are_zero.add(each.index)
            if is_true:
                are_true.add(each.index)
        return sorted(are_true), sorted(are_zero)


def has_lanes(variants: Variants) -> bool:
    """Whether they are stepped several at a time."""
    task = variants.task
    return not task.options.fixed_step and len(task.x) <= _MOST_STATES_IN_LANES and len(variants) >= C.LANES


class Lane:
    """A job that takes one run after the other, and the rows that have been collected from it."""

    def __init__(self, module: Module, task: SolverTask, wanted: Wanted, has_company: bool, pause: Pause) -> None:
        machine, system = module.machine, task.system
        self.job = job = KernelJob(module, system, task.options, len(task.x), pause)
        tolerance = Tolerance(machine, task.options, (task.t_start, task.t_end), task.x)
        markers = range(len(system.events)) if wanted.markers is None else wanted.markers
        events = [(i, event) for i, event in enumerate(system.events) if event.reset or event.stop or i in markers]
        watchers: list[Watcher] = [SwitchWatcher(i, switch, tolerance) for i, switch in enumerate(system.switches)]
        watchers += in_order(each for i, event in events for each in watchers_of(i, event, tolerance))
        self.scans, fields = Scans(job, watchers, Regime((0.0,) * len(system.switches))), job.fields
        fields.t = fields.last_listed = task.t_start
        fields.tolerance, fields.stopped_by, fields.may_be_a_chain = tolerance.address, -1, task.looks_for_chains
        fields.may_settle, fields.has_company = not system.projection, has_company
        fields.keeps_steps, fields.keeps_firings = wanted.steps, wanted.firings
        set_limits(job, 0, _MOST_BYTES_OF_STEPS if wanted.steps else None)
        fields.most_steps = min(fields.most_steps, wanted.most_steps)
        if wanted.summary:
            state, since, wants_integral = wanted.summary
            fields.summary = machine.place(C.Summary(state, wants_integral, since))
        if wanted.samples:
            formula, times = wanted.samples
            fields.samples = machine.place(
                C.Samples(module.pointer_to[formula], formula.length, len(times), 0, machine.place(times))
            )
        machine.write(job.address, fields)
        self.struct = C.Lane(
            job.address, machine.place(fields), machine.place(self.scans.watches), self.scans.tallies, -1
        )
        self._widths = {"steps": job.step_width, "firings": job.firing_width, "switchings": fields.mode_count}
        self.rows = {name: [np.empty((0, width))] for name, width in self._widths.items()}

    def collect(self) -> int:
        """Returns the bytes that it has added."""
        added = 0
        self.job.machine.read(self.job.address, self.job.fields)
        for name, width in self._widths.items():
            if (rows := getattr(self.job.fields, name)).count:
                self.rows[name].append(self.job.collect(rows, width))
                added += self.rows[name][-1].nbytes
        return added


def _samples_shape(variants: Variants, wanted: Wanted) -> tuple[int, int, int]:
    count = len(variants)
    return (count, len(wanted.samples[1]), wanted.samples[0].length) if wanted.samples else (count, 0, 0)


def _result_width(job: KernelJob) -> int:
    return len(_RESULT) + 2 * job.size + int(job.fields.watch_count)


def lay_out(machine: Machine, variants: Variants, wanted: Wanted, pause: Pause) -> tuple[Any, list[Lane]]:
    """The kernel's struct Batch, which is still to be placed, and its lanes."""
    task, count, system = variants.task, len(variants), variants.task.system
    module = Module(machine, system.program, wanted.formulas(system), pause)
    lane_count = C.LANES if has_lanes(variants) else 1
    lanes = [Lane(module, task, wanted, lane_count > 1, pause) for _ in range(lane_count)]
    job, groups = lanes[0].job, lanes[0].scans.groups
    batch = C.Batch(lane_count, machine.place(b"".join(bytes(lane.struct) for lane in lanes)))
    batch.constant_count, batch.event_count, batch.count = variants.constants.shape[1], len(system.events), count
    batch.inputs = machine.place(_inputs(job, variants, groups))
    batch.results = machine.reserve(8 * count * _result_width(job))
    batch.samples = machine.reserve(8 * math.prod(_samples_shape(variants, wanted)))
    if lane_count > 1:
        listing = system.program.paired_listing(system.rates, pause)
        (batch.paired_bind, batch.paired_rates), batch.paired_room = machine.functions(listing, pause), listing.room
        batch.paired_constants = machine.reserve(8 * listing.room * lane_count)
    return batch, lanes


def follow_all(machine: Machine, variants: Variants, wanted: Wanted, pause: Pause) -> Ends:
    """The `Ends` are of the first variants only, if those keep much."""
    batch, lanes = lay_out(machine, variants, wanted, pause)
    job, groups, count = lanes[0].job, lanes[0].scans.groups, len(variants)
    width, shape = _result_width(job), _samples_shape(variants, wanted)
    address, kept = machine.place(batch), 0
    while batch.done < batch.count:
        pause()
        batch.work_left = _LONGER_CALLS * job.work_in_a_call
        machine.write(address, batch)
        machine.call("run_many", address)
        machine.read(address, batch)
        kept += sum(lane.collect() for lane in lanes)
        if kept > _MOST_BYTES_OF_A_PART:
            batch.count = batch.begun
    done = slice(batch.done)
    table = machine.numbers(batch.results, count * width).reshape(count, width)[done].copy()
    samples = machine.numbers(batch.samples, math.prod(shape)).reshape(shape)[done].copy()
    by_lane = np.argsort(table[:, _RESULT.index("lane")], kind="stable")

    def by_run(name: str) -> Array:
        runs = by_lane.repeat(table[by_lane, _RESULT.index(name)].astype(int))
        return np.concatenate([block for lane in lanes for block in lane.rows[name]])[np.argsort(runs, kind="stable")]

    return Ends(variants.part(done), table, groups, {name: by_run(name) for name in _KEPT}, samples)


def inputs_in_order(
    constants: Iterable[Entry],
    start: Iterable[Entry],
    periods: Iterable[Entry],
    stops: Iterable[Entry],
    groups: Sequence[Sequence[Watcher]],
    zero: Entry,
) -> list[Entry]:
    """A run's row, as the kernel's struct Batch describes it. `periods` has an entry for each event."""
    of_events = list(periods)
    of_watches = (of_events[first.index] if isinstance(first, EventWatcher) else zero for first, *_ in groups)
    return [*constants, *start, *of_watches, *stops]


def _inputs(job: KernelJob, variants: Variants, groups: Sequence[Sequence[Watcher]]) -> Array:
    own = variants.task.system.program.constants
    constants = np.where([hasattr(each, "packed") for each in own], job.module.constants, variants.constants)
    zeros = np.zeros(len(variants))
    return np.column_stack(
        inputs_in_order(constants.T, variants.starts.T, variants.periods.T, variants.stops.T, groups, zeros)
    )
