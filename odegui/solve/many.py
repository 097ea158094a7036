"""Solve many runs at once, on all the processor's cores, and without keeping their dense output."""

import math
import os
import threading
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from functools import cache
from itertools import islice

from odegui.progress import Pause
from odegui.solve.driver import Driver, Solution, Task, begin
from odegui.solve.native.engine import await_result
from odegui.solve.native.layout import Keep
from odegui.solve.native.machine import borrowed
from odegui.solve.native.whole_runs import CleanRun, Opening, follow

_RUNS_IN_A_CALL = 8
_THREAD_COUNT = min(os.cpu_count() or 1, 4)


@cache
def _pool(process: int) -> ThreadPoolExecutor:
    """The threads last, because each has a machine to set up. A forked process needs threads of its own."""
    return ThreadPoolExecutor(_THREAD_COUNT, "odegui runs")


def solve_many(tasks: Sequence[Task], keep: Keep, pause: Pause) -> Iterator[Solution]:
    """The solutions, in order, each as soon as it is known. To stop early, close the iterator.

    A run that the kernel gives up on is solved by the full rules, on the caller's thread, and keeps its dense output.
    `pause` is called often, and can cancel the work by raising.
    """
    drivers = (begin(task, lambda _: pause()) for task in tasks)
    group_size = min(math.ceil(len(tasks) / _THREAD_COUNT), _RUNS_IN_A_CALL)
    under_way: deque[tuple[list[Driver], Future[list[CleanRun | None]]]] = deque()
    pool, is_over = _pool(os.getpid()), threading.Event()
    try:
        while True:
            # One more group waits than there are threads, so that none is idle while the caller is busy.
            while len(under_way) <= _THREAD_COUNT and (group := list(islice(drivers, group_size))):
                under_way.append((group, pool.submit(_follow, [each.opening for each in group], keep, is_over)))
            if not under_way:
                return
            group, future = under_way.popleft()
            for driver, clean in zip(group, await_result(future, pause), strict=True):
                pause()
                yield driver.finish_as(clean) if clean else driver.finish_by_the_rules()
    finally:
        is_over.set()


def _follow(openings: list[Opening | None], keep: Keep, is_over: threading.Event) -> list[CleanRun | None]:
    def stop_if_over(t: float) -> None:
        if is_over.is_set():
            raise CancelledError

    given = [each for each in openings if each]
    with borrowed() as machine:
        if machine is None or not given:
            return [None] * len(openings)
        followed = iter(follow(machine, given, keep, stop_if_over))
    return [next(followed) if each else None for each in openings]
