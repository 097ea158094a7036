"""The work that a fit has done. It is counted and not timed, so that every computer gives the same result."""

import math
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from odegui.model.runtime.track import Run
from odegui.progress import Report
from odegui.setup import pipeline
from odegui.setup.setup import Setup

_POINTS_IN_A_BATCH = 5000
"""So many points are compared in about the time that the solver takes for a batch of steps."""
_LEAST_PATIENCE, _TIMES_THE_FIRST = 300, 30
"""Far-off values can make a run very slow. It is given up after so many batches, or so many times the first run's."""


class TooSlow(Exception):
    """A run has been given up."""


class _Exhausted(Exception):
    """The work that was allowed is done."""


class Effort:
    """In the solver's batches of steps, after each of which it reports. One takes a millisecond or a few."""

    def __init__(self, report: Report) -> None:
        self.report = report
        self.spent, self.has_given_up = 0, False
        self._first, self._patience, self._limit = 0, math.inf, math.inf

    def run(self, setup: Setup, point_count: int) -> Run:
        if self.spent > self._limit:
            raise _Exhausted
        batches = 0

        def report(share: float) -> None:
            nonlocal batches
            self.report(share)
            batches += int(share > 0)  # At the start it also reports while it waits for the compiler.
            if batches > self._patience:
                self.has_given_up = True
                raise TooSlow

        try:
            return pipeline.run(setup, report)
        finally:
            self.spent += max(batches, 1) + point_count // _POINTS_IN_A_BATCH
            self._first = self._first or batches

    @contextmanager
    def impatiently(self) -> Iterator[None]:
        self._patience = max(_LEAST_PATIENCE, _TIMES_THE_FIRST * self._first)
        try:
            yield
        finally:
            self._patience = math.inf

    @contextmanager
    def until(self, limit: int) -> Iterator[None]:
        """The block is left at the first run after so much has been spent."""
        self._limit = limit
        try:
            with suppress(_Exhausted):
                yield
        finally:
            self._limit = math.inf
