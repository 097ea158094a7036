"""Run a map. Its motion has a step for each of its own, which holds the state at that step's end."""

import math
from itertools import pairwise

import numpy as np

from odegui.arrays import Array, Mask
from odegui.progress import Pause, Report
from odegui.solve import outcome
from odegui.solve.firings import Firings
from odegui.solve.header import C
from odegui.solve.motion import Motion
from odegui.solve.native.machine import borrowed
from odegui.solve.native.module import Module
from odegui.solve.options import MAX_BYTES, MAX_EVENTS
from odegui.solve.regime import Regime
from odegui.solve.system import Event, Gauge, System, instants
from odegui.solve.task import Solution, SolverTask

_WORK_IN_A_CALL, _WORK_IN_A_STEP = 20_000_000, 20
"""In additions. The kernel returns after about a hundredth of a second, so that it can be cancelled."""
_MOST_NUMBERS_IN_A_CALL = 500_000
_BYTES_FOR_A_NUMBER = 64
"""Its own eight, and those of the copies and the times that a solution is made with."""


def iterate(
    system: System, starts: Array, times: range, pause: Pause, constants: Array | None = None, keep: int = 0
) -> Array:
    """The states after the last `keep` steps from these times, indexed by run, step and state. 0 keeps all.

    `starts` has a row for each run. So has `constants`, if those are not the system's own.
    """
    assert system.following
    (count, size), own = starts.shape, system.program.constants
    first_kept = times.stop - keep if keep else times.start
    kept = np.empty((count, times.stop - first_kept, size))
    with borrowed() as machine:
        module = Module(machine, system.program, [system.following], pause)
        is_given = [constants is not None and not hasattr(each, "packed") for each in own]
        given = np.where(is_given, 0.0 if constants is None else constants, module.constants)
        inputs = machine.place(np.column_stack([np.broadcast_to(given, (count, len(own))), starts]))
        job = C.Iteration(module.bind, module.pointer_to[system.following], size, len(own), count, inputs=inputs)
        job.constants = module.blocks([()])
        most = (
            1 + min(_WORK_IN_A_CALL // (module.costliest + _WORK_IN_A_STEP), _MOST_NUMBERS_IN_A_CALL // size) // count
        )
        room = machine.reserve(8 * count * size * min(most, len(times)))
        for first, last in pairwise(sorted({*times[::most], first_kept, times.stop})):
            pause()
            job.t, job.steps, job.kept = first, last - first, room if first >= first_kept else 0
            with machine.scratch():
                machine.call("iterate", machine.place(job))
            if job.kept:
                block = machine.numbers(room, count * job.steps * size).reshape(count, -1, size)
                kept[:, first - first_kept : last - first_kept] = block
    return kept


def iterated(task: SolverTask, report: Report) -> Solution:
    """A change in mid-run acts on the step in which it falls."""
    t_start, t_end, legs = round(task.t_start), math.floor(task.t_end), task.legs
    t_end = min(t_end, t_start + MAX_BYTES // (_BYTES_FOR_A_NUMBER * len(task.x)))
    changes = [t for t in legs.changes if t < t_end] if legs else []
    blocks, x = [np.array([task.x])], task.x
    for since, until in pairwise([-math.inf, *changes, t_end]):
        system = legs.system_after(since) if legs else task.system
        if legs and since > -math.inf:
            x = legs.state_after(since, x) or x
        times = range(math.floor(max(since, t_start)), math.floor(until))
        if times:
            blocks.append(iterate(system, np.array([x]), times, lambda: report(0.0))[0])
            x = blocks[-1][-1].tolist()
    states = np.concatenate(blocks)
    have_values = np.isfinite(states).all(axis=1)
    states = states if have_values.all() else states[: have_values.argmin()]
    t = t_start + np.arange(float(len(states)))
    if not have_values.all():
        ending = outcome.no_next_step(t[-1], states[-1].tolist())
    else:
        ending = outcome.finished(t[-1]) if t_end == math.floor(task.t_end) else outcome.too_much_memory(t[-1])
    return _with_events(task.system, t, states, ending)


def _with_events(system: System, t: Array, states: Array, ending: outcome.Ending) -> Solution:
    """An event only marks a step or stops the run, so it can be found afterwards."""
    rows, true_at_start = [np.empty((0, 3 + 2 * states.shape[1]))], []
    for index, event in enumerate(system.events):
        ways, is_true = _ways(event, t, states.T)
        if event.only_if:
            ways = np.where(event.only_if.over(t, states.T, ())[0] > 0, ways, 0)
        steps = np.flatnonzero(ways)
        rows.append(np.column_stack([t[steps], np.full(len(steps), index), ways[steps], states[steps], states[steps]]))
        if is_true and not event.at_start:
            true_at_start.append(index)
        if 0 < event.stop <= len(steps) and t[steps[event.stop - 1]] <= ending.t:
            ending = outcome.stopped_by(t[steps[event.stop - 1]], event.name)
    firings = np.concatenate(rows)
    firings = firings[np.argsort(firings[:, 0], kind="stable")]
    if len(firings) > MAX_EVENTS and firings[MAX_EVENTS, 0] <= ending.t:
        ending = outcome.too_many_events(firings[MAX_EVENTS - 1, 0])
    t, states = t[t <= ending.t], states[t <= ending.t]
    starts, regime_of = np.append(t[:1], t[:-1]), np.zeros(len(t), dtype=np.intp)
    motion = Motion(starts, t, np.ones(len(t)), states[:, None], regime_of, [Regime()])
    fired = Firings(firings[firings[:, 0] <= ending.t])
    return Solution(motion, fired, ending, states[-1].tolist(), len(t) - 1, true_at_start, [], yields=0)


def _ways(event: Event, t: Array, x: Array) -> tuple[Array, bool]:
    """For each step, the way in which the event fires there, or 0. Then whether it is a comparison that starts true."""
    if event.period:
        ticks = np.floor((t - t[0] + instants(t, t[0])) / event.period)
        return np.where(np.diff(ticks, prepend=-1 if event.at_start else 0) > 0, 1.0, 0.0), False
    assert event.gauge
    if not event.is_comparison:  # It fires at the first step that is on zero or across it.
        sides = np.sign(event.gauge.value.over(t, x, ())[0])
        before = np.append(0.0, sides[:-1])
        ways = np.where((sides != before) & np.isfinite(sides + before), -before, 0.0)
        ways[0] = (event.direction or 1) if event.at_start and sides[0] == 0 else 0
        return np.where(ways * event.direction >= 0, ways, 0.0), False
    truths = _truths(event, t, x)
    were_true = np.append(not event.at_start, truths[:-1])
    return np.where(truths & ~were_true, float(event.direction), 0.0), bool(truths[0])


def _truths(event: Event, t: Array, x: Array) -> Mask:
    def holds(gauge: Gauge, direction: int, true_at_zero: bool | None) -> Mask:
        values = direction * gauge.value.over(t, x, ())[0]
        return np.asarray(values >= 0 if true_at_zero else values > 0)

    if event.joined is None:
        assert event.gauge
        return holds(event.gauge, event.direction, event.true_at_zero)
    clauses = np.array([holds(each.gauge, each.direction, each.true_at_zero) for each in event.joined.clauses])
    cases, case_of = np.unique(clauses.T, axis=0, return_inverse=True)
    return np.array([event.joined.holds(case) for case in cases.tolist()])[case_of.ravel()]
