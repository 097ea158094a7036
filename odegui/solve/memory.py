"""What delayed terms read: the kernel's memory while a run is under way, and its motion once it is over."""

import math
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from odegui.arrays import Array
from odegui.solve.header import C
from odegui.solve.motion import Motion
from odegui.solve.native.machine import Machine
from odegui.solve.native.methods import described
from odegui.solve.system import instants
from odegui.solve.task import SolverTask

_BYTES, _FEWEST_ROWS = 8_000_000, 4096
"""The kernel's memory for a run's latest steps."""
_ENDLESS = 2**30
"""In generations. A delayed rate hands a kink on for ever, without smoothing it."""
_GENERATIONS, _GENERATIONS_OF_MANY, _MANY_LAGS = 8, 4, 4
"""Each delay makes a kink one order smoother. The echoes of many lags multiply, so fewer of those are followed."""

_under_way = threading.local()


class RunUnderWay:
    """It reads the run that this thread is solving. With none, only a history has a value."""

    packed = b""

    def __call__(self, t: Array | float, lag: Array | float, state: int, order: int) -> Any:
        return np.vectorize(lambda t, lag: _asked(t, lag, state, order).value, otypes=[float])(t, lag)[()]

    def is_early(self, t: Array | float, lag: Array | float) -> Any:
        return np.vectorize(lambda t, lag: _asked(t, lag, 0, 0).is_early, otypes=[float])(t, lag)[()]


def _asked(t: float, lag: float, state: int, order: int) -> Any:
    machine, memory = getattr(_under_way, "run", None) or (None, 0)
    question = C.Question(memory, state, order, t, lag, math.nan, math.nan)
    if machine:
        with machine.scratch():
            machine.call("answer", address := machine.place(question), is_brief=True)
            machine.read(address, question)
    return question


class RunThatIsOver:
    packed = b""

    def __init__(self, motion: Motion) -> None:
        self._motion = motion

    def __call__(self, t: Array | float, lag: Array | float, state: int, order: int) -> Any:
        times = np.maximum(np.subtract(t, lag), self._motion.starts[0])
        return self._motion.derivative(state, order, np.ravel(times)).reshape(np.shape(times))[()]

    def is_early(self, t: Array | float, lag: Array | float) -> Any:
        t_start = float(self._motion.starts[0])
        return 1.0 * (np.subtract(t, lag) <= t_start + instants(np.asarray(t), t_start))


Memory = RunUnderWay | RunThatIsOver


@contextmanager
def remembering(machine: Machine, task: SolverTask) -> Iterator[int]:
    """The address of the kernel's struct Memory for this run, or 0 if it has no delay."""
    if not task.system.lags:
        yield 0
        return
    outer = getattr(_under_way, "run", None)
    _under_way.run = machine, (address := _laid_out(machine, task))
    try:
        yield address
    finally:
        _under_way.run = outer


def _laid_out(machine: Machine, task: SolverTask) -> int:
    lags = np.array([lag for lag in task.system.lags if lag])
    t = task.past.t if task.past else task.t_start
    rows = _rows_since(t - lags.max(initial=0), task)
    width, room = rows.shape[1], max(_FEWEST_ROWS, _BYTES // rows[0].nbytes, 2 * len(rows))
    generations = _GENERATIONS if len(lags) < _MANY_LAGS else _GENERATIONS_OF_MANY
    echoes = _echoes_after(t, task, lags, generations)
    memory = C.Memory(len(task.x), (width - 2) // len(task.x), room, next=len(rows), t_start=task.t_start)
    memory.rows, memory.echoes = machine.reserve(8 * room * width), machine.reserve(16 * C.MOST_ECHOES)
    memory.lag_count, memory.lags, memory.echo_count = len(lags), machine.place(lags), len(echoes)
    memory.generations = _ENDLESS if task.system.is_neutral else generations
    machine.put(memory.rows, rows.ravel())
    machine.put(memory.echoes, echoes.ravel())
    return machine.place(memory)


def _rows_since(t: float, task: SolverTask) -> Array:
    """The steps of the earlier legs from that time on, or else a step that holds the start."""
    size, motions = len(task.x), [motion for motion, _ in task.earlier_legs if motion.ends[-1] >= t]
    powers = max([described(task.options.method).degree + 1, *(each.coefficients.shape[1] for each in motions)])
    blocks = [np.array([[task.t_start, 1.0, *task.x]])] if t <= task.t_start or not motions else []
    for motion in motions:
        some = slice(max(int(motion.ends.searchsorted(t)) - 1, 1), None)
        coefficients = motion.coefficients.reshape(len(motion.starts), -1)
        blocks.append(np.column_stack([motion.starts[some], motion.lengths[some], coefficients[some]]))
    return np.concatenate([np.pad(each, ((0, 0), (0, 2 + powers * size - each.shape[1]))) for each in blocks])


def _echoes_after(t: float, task: SolverTask, lags: Array, generations: int) -> Array:
    """Rows of a time and a generation, for the kinks of the earlier legs that are still to come back."""
    kinks = [np.empty(0)]
    for motion, firings in task.earlier_legs:
        kinks += [motion.starts[:1], firings.times, motion.starts[1 + np.flatnonzero(np.diff(motion.regime_of))]]
    recent = np.unique(np.concatenate(kinks))[-C.MOST_ECHOES :]
    kink, lag, generation = (each.ravel() for each in np.meshgrid(recent, lags, np.arange(1.0, generations + 1)))
    echoes = np.column_stack([kink + generation * lag, generation])
    echoes = echoes[echoes[:, 0] > t]
    return echoes[np.argsort(echoes[:, 1], kind="stable")[: C.MOST_ECHOES // 2]]
