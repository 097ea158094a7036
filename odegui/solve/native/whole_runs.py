"""Let the kernel follow runs from their start to their end. It gives up on any whose crossings are not all clean."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from odegui.progress import Pause, Report
from odegui.solve.motion import Motion
from odegui.solve.native.job import Job
from odegui.solve.native.layout import Keep, Status
from odegui.solve.native.machine import Machine
from odegui.solve.native.watches import formulas_of, lay_out_watches
from odegui.solve.options import MAX_BYTES, MAX_EVENTS, MAX_STEPS, SolverOptions
from odegui.solve.regime import Regime
from odegui.solve.system import Array, Modes, System, Vector
from odegui.solve.tolerance import Tolerance
from odegui.solve.watchers import EventWatcher

_ADDITIONS_IN_A_CALL = 20_000_000
"""The kernel returns after about so much work, which takes a hundredth of a second, so that it can be cancelled."""
_STEP_ROWS, _FIRING_ROWS = 2048, 1024


@dataclass(frozen=True)
class Opening:
    """A run, as the rules have left it after its first instant."""

    system: System
    options: SolverOptions
    tolerance: Tolerance
    start: Vector
    """The state before any reset at the start."""
    x: Vector
    modes: Modes
    watchers: Sequence[EventWatcher]


@dataclass(frozen=True)
class CleanRun:
    motion: Motion
    firings: list[Array]
    """Blocks of the rows of `Firings`."""
    t: float
    x: Vector
    stopped_by: int | None
    evaluations: int
    peaks: Vector
    """The largest that each state has been."""


def follow(machine: Machine, openings: Sequence[Opening], keep: Keep, report: Report) -> list[CleanRun | None]:
    """All the runs go through the kernel in the same calls. `report` is told the time that the first has reached."""
    t_start = openings[0].tolerance.t_start
    runs = [_Following(machine, opening, keep, lambda: report(t_start)) for opening in openings]
    waiting = runs
    while waiting:
        first = waiting[0].job
        first.fields.work_left = 1 + _ADDITIONS_IN_A_CALL // max(each.cost_of_an_evaluation for each in waiting)
        following = 0
        for each in reversed(waiting):
            each.job.fields.next, following = following, each.job.address
            each.job.send()
        machine.call("run", first.address)
        for each in waiting:
            each.collect()
        waiting = [each for each in waiting if each.job.fields.status <= Status.UNDER_WAY]
        report(first.fields.t)
    return [each.result() for each in runs]


class _Following:
    """One run in the kernel, and what has been collected of it so far."""

    def __init__(self, machine: Machine, opening: Opening, keep: Keep, pause: Pause) -> None:
        self._opening, system, size = opening, opening.system, len(opening.x)
        self.job = job = Job(machine, system.program, formulas_of(system), size, pause)
        job.prepare_to_step(system, opening.options, opening.tolerance)
        job.move_to(opening.tolerance.t_start, opening.x, opening.modes)
        job.send_tolerance(opening.tolerance)
        if system.events or system.switches or system.divisors:
            lay_out_watches(job, system, opening.watchers, opening.modes)
        self.cost_of_an_evaluation = job.costliest + 20 * size + 100
        self._powers = job.degree + 1 if keep is Keep.STEPS else 2
        self._step_width, self._firing_width = 2 + self._powers * size, 3 + 2 * size
        fields = job.fields
        fields.keep, fields.stopped_by, fields.last_instant = keep, -1, fields.t
        fields.breaks_left, fields.breaks = len(system.breaks), machine.place(array("d", system.breaks).tobytes())
        # The kernel gives up just short of each limit, and the full rules then word the ending.
        fields.most_steps = min(MAX_STEPS, MAX_BYTES // (16 * (job.degree + 1) * size))
        fields.crossings_left = MAX_EVENTS - len(system.events)
        fields.steps = job.room_for(0 if keep is Keep.EVENTS else _STEP_ROWS, self._step_width)
        fields.firings = job.room_for(_FIRING_ROWS if system.events else 0, self._firing_width)
        fields.switchings = job.room_for(_FIRING_ROWS if system.switches else 0, 3)
        self._steps: list[Array] = []
        self._firings: list[Array] = []
        self._switchings: list[list[float]] = []

    def collect(self) -> None:
        job, fields = self.job, self.job.fields
        job.fetch()
        self._steps.append(job.collect(fields.steps, self._step_width))
        if fields.switchings.count:
            self._switchings += job.collect(fields.switchings, 3).tolist()
        if fields.firings.count:
            self._firings.append(job.collect(fields.firings, self._firing_width))

    def result(self) -> CleanRun | None:
        job, fields = self.job, self.job.fields
        if fields.status == Status.GIVEN_UP:
            return None
        stopped_by = fields.stopped_by if fields.status == Status.STOPPED else None
        return CleanRun(self._motion(), self._firings, fields.t, job.x, stopped_by, fields.evaluations, job.peaks)

    def _motion(self) -> Motion:
        opening, size = self._opening, self.job.size
        t_start = opening.tolerance.t_start
        start = [t_start, t_start, *opening.start, *[0.0] * (self._step_width - 2 - size)]
        rows = np.concatenate([[start], *self._steps])  # A motion begins with the start itself.
        edges = np.concatenate([rows[:, 0], [self.job.fields.t]])
        lengths = rows[:, 1] - rows[:, 0]
        lengths[0] = 1.0
        regimes, regime_of = self._regimes(edges[:-1])
        return Motion(edges[:-1], edges[1:], lengths, rows[:, 2:].reshape(-1, self._powers, size), regime_of, regimes)

    def _regimes(self, starts: Array) -> tuple[list[Regime], np.ndarray]:
        """The regimes that the steps use, and the number of each step's."""
        modes = list(self._opening.modes)
        if not self._switchings:
            return [Regime(tuple(modes))], np.zeros(len(starts), dtype=np.intp)
        from_time = {starts[0]: tuple(modes)}
        for t, switch, mode in self._switchings:
            modes[int(switch)] = mode
            from_time[t] = tuple(modes)
        number_of = {each: number for number, each in enumerate(dict.fromkeys(from_time.values()))}
        numbers = np.array([number_of[each] for each in from_time.values()])
        return list(map(Regime, number_of)), numbers[np.searchsorted(list(from_time), starts, side="right") - 1]
