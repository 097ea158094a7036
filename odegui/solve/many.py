"""Solve many runs at once, on all the processor's cores."""

import math
import os
import threading
from collections import deque
from collections.abc import Generator, Hashable, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import closing
from functools import cache
from itertools import groupby, islice

import numpy as np

from odegui.cores import CORE_COUNT, keep_to
from odegui.progress import Pause
from odegui.solve import outcome
from odegui.solve.batch import Ends, Variants, Wanted, can_be_batched, follow_all, has_lanes
from odegui.solve.driver import solve
from odegui.solve.header import C
from odegui.solve.native.engine import await_result
from odegui.solve.native.job import formulas_of
from odegui.solve.native.machine import borrowed
from odegui.solve.task import Solution, SolverTask

_PARTS_FOR_A_THREAD = 2
"""Runs differ in their cost, so a thread that is through early takes another part."""
_MOST_WITH_STEPS, _MOST_NUMBERS_SAMPLED = 8, 1_000_000
"""They limit the memory of a part."""


@cache
def _pool(process: int) -> ThreadPoolExecutor:
    """The threads last, because each has a machine to set up. A forked process needs threads of its own."""
    return ThreadPoolExecutor(CORE_COUNT, "odegui runs", initializer=keep_to, initargs=(None,))


def _parts(variants: Variants, wanted: Wanted) -> list[Variants]:
    size = math.ceil(len(variants) / (_PARTS_FOR_A_THREAD * CORE_COUNT))
    if has_lanes(variants) and len(variants) >= C.LANES * CORE_COUNT:
        size = max(size, C.LANES)
    if wanted.steps:
        size = min(size, _MOST_WITH_STEPS)
    if wanted.samples:
        size = min(size, 1 + _MOST_NUMBERS_SAMPLED // (wanted.samples[0].length * len(wanted.samples[1])))
    return [variants.part(slice(first, first + size)) for first in range(0, len(variants), size)]


def solve_variants(batches: Iterable[Variants], wanted: Wanted, pause: Pause) -> Generator[Ends, None, None]:
    """In parts and in order, each as soon as it is known. `pause` is called often, and can cancel by raising."""
    pool, is_over = _pool(os.getpid()), threading.Event()

    def stop_if_over() -> None:
        if is_over.is_set():
            raise CancelledError

    def follow(part: Variants) -> Ends:
        with borrowed() as machine:
            return follow_all(machine, part, wanted, stop_if_over)

    def prepared(variants: Variants) -> list[Variants]:
        """The code is written on this thread, since that is long work for Python."""
        system = variants.task.system
        system.program.listing(wanted.formulas(system), pause)
        parts = _parts(variants, wanted)
        if any(map(has_lanes, parts)):
            system.program.paired_listing(system.rates, pause)
        return parts

    parts = (part for variants in batches for part in prepared(variants))
    under_way: deque[tuple[Variants, Future[Ends]]] = deque()
    try:
        while True:
            # One more part waits than there are threads, so that none is idle while the caller is busy.
            room = CORE_COUNT + 1 - len(under_way)
            under_way += [(part, pool.submit(follow, part)) for part in islice(parts, room)]
            if not under_way:
                return
            pause()
            part, future = under_way.popleft()
            ends = await_result(future, pause)
            if len(rest := part.part(slice(len(ends.variants), None))):
                under_way.appendleft((rest, pool.submit(follow, rest)))
            yield ends
    finally:
        is_over.set()


def _kind_of(task: SolverTask, pause: Pause) -> Hashable:
    """Tasks of one kind differ only in their numbers."""
    system = task.system
    signals = tuple(id(each) for each in system.program.constants if hasattr(each, "packed"))
    events = tuple((event.direction, bool(event.stop)) for event in system.events)
    code = system.program.listing(formulas_of(system), pause)
    return (
        code,
        task.options,
        task.t_start,
        task.t_end,
        task.looks_for_chains,
        signals,
        events,
        (*system.breaks, system.cell),
    )


def _as_variants(tasks: Sequence[SolverTask]) -> Variants:
    def table(rows: Iterable[Iterable[float]]) -> np.ndarray:
        return np.array([list(row) for row in rows], dtype=float)

    systems = [task.system for task in tasks]
    return Variants(
        tasks[0],
        table((0 if hasattr(each, "packed") else each for each in system.program.constants) for system in systems),
        table(task.x for task in tasks),
        table((event.period or 0 for event in system.events) for system in systems),
        table((event.stop for event in system.events) for system in systems),
    )


def solve_many(tasks: Sequence[SolverTask], keeps_steps: bool, pause: Pause) -> Iterator[Solution]:
    """The solutions, in order. To stop early, close the iterator.

    A run that needs Python for anything is solved on the caller's thread, and keeps its steps in any case.
    """
    kinds = groupby(filter(can_be_batched, tasks), lambda task: _kind_of(task, pause))
    parts = solve_variants((_as_variants(list(alike)) for _, alike in kinds), Wanted(keeps_steps, True), pause)
    followed = ((ends, run) for ends in parts for run in range(len(ends.variants)))
    with closing(parts):
        for task in tasks:
            pause()
            ends, run = next(followed) if can_be_batched(task) else (None, 0)
            is_done = ends is not None and ends.are_done[run]
            if ends and is_done and not outcome.singular(task.system, ends.first_modes(run), task.t_start, task.x):
                yield ends.solution(run)
            else:
                yield solve(task, lambda _: pause())
