"""The measures that the kernel keeps itself, for many runs at once. Each gives what its `Traits` give of one run."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from odegui.arrays import Array
from odegui.measures.kinds import Measure, Result, function_of, may_jump, never_happens
from odegui.measures.waveform import NoResult
from odegui.model.runtime.bound import Bound
from odegui.model.runtime.variants import over_runs
from odegui.solve.batch import Ends, Summarised, Wanted
from odegui.solve.firings import Firings
from odegui.solve.motion import Indices
from odegui.solve.system import instants
from odegui.solve.task import SolverTask

Taken = Result | NoResult | None
"""None for a run that has to be measured on its own."""


@dataclass(frozen=True)
class _Bulk:
    measure: Measure
    bound: Bound
    ends: Ends
    since: Array

    def values(self, runs: Indices, t: Array, x: Array) -> Array:
        name, states = self.measure.quantity, self.bound.model.states
        if name in states:
            return x[:, states.index(name)]
        return over_runs(function_of(self.bound, name), self.ends.variants, runs, t, x).ravel()

    def final(self) -> Array:
        return self.values(np.arange(len(self.since)), self.ends.column("t"), self.ends.final_states)

    @cached_property
    def _firings(self) -> tuple[Indices, Firings]:
        """Those of the measure's event, with the number of each one's run."""
        ends, since = self.ends, self.since
        runs, firings = np.arange(len(since)).repeat(ends.column("firings").astype(int)), Firings(ends.rows["firings"])
        earliest = since - instants(since, ends.variants.task.t_start)
        are_its_own = (firings.events == self.measure.event_index(self.bound.model)) & (firings.times >= earliest[runs])
        return runs[are_its_own], Firings(firings.rows[are_its_own])

    def _by_run(self, numbers: Array) -> list[Array]:
        return np.split(numbers, self._firings[0].searchsorted(np.arange(1, len(self.since))))

    def at_firings(self) -> list[Array]:
        runs, firings = self._firings
        return self._by_run(self.values(runs, firings.times, firings.before).copy())

    def count(self) -> list[int]:
        counts: list[int] = np.bincount(self._firings[0], minlength=len(self.since)).tolist()
        return counts

    def time(self, place: int) -> list[Taken]:
        absence = never_happens(self.measure, self.bound.model)
        return [times.item(place) if len(times) else absence for times in self._by_run(self._firings[1].times)]

    def largest(self) -> Array:
        """The kernel's figure is of the steps, and so lacks a reset at the very end."""
        return np.maximum(self.ends.column("largest"), self.final())

    def smallest(self) -> Array:
        return np.minimum(self.ends.column("smallest"), self.final())

    def mean(self) -> Array:
        with np.errstate(all="ignore"):
            return self.ends.column("integral") / (self.ends.column("t") - self.since)


def _numbers(take: Callable[[_Bulk], Array]) -> Callable[[_Bulk], list[Taken]]:
    def numbers(bulk: _Bulk) -> list[Taken]:
        found = take(bulk)
        return [each if is_finite else None for each, is_finite in zip(found.tolist(), np.isfinite(found), strict=True)]

    return numbers


_OF_THE_MOTION: dict[str, Callable[[_Bulk], list[Taken]]] = {
    "max": _numbers(_Bulk.largest),
    "min": _numbers(_Bulk.smallest),
    "amplitude": _numbers(lambda it: (it.largest() - it.smallest()) / 2),
    "mean": _numbers(_Bulk.mean),
    "extremes": lambda it: list(np.column_stack([it.smallest(), it.largest()])),
}
"""The kernel keeps these of a state."""
_KINDS = _OF_THE_MOTION | {
    "final": _numbers(_Bulk.final),
    "error": _numbers(_Bulk.final),
    "end": _numbers(lambda it: it.ends.column("t")),
    "time": lambda it: it.time(0),
    "last": lambda it: it.time(-1),
    "count": lambda it: list(it.count()),
    "at": lambda it: list(it.at_firings()),
}


def wanted_for(measure: Measure, bound: Bound, task: SolverTask, skip: float | None) -> Wanted | None:
    """None if the kernel cannot keep that measure."""
    model = bound.model
    if measure.kind not in _KINDS or (measure.kind == "at" and may_jump(bound.compiled, measure.quantity)):
        return None
    if measure.kind not in _OF_THE_MOTION:
        return Wanted(firings=bool(measure.event), markers=[measure.event_index(model)] if measure.event else [])
    if measure.quantity not in model.states:
        return None
    since = measure.since(task.t_start, task.t_end, skip)
    return Wanted(summary=Summarised(model.states.index(measure.quantity), since, measure.kind == "mean"), markers=[])


def taken_of(measure: Measure, bound: Bound, ends: Ends, wanted: Wanted, skip: float | None) -> list[Taken]:
    t_start, t_ends = ends.variants.task.t_start, ends.column("t")
    since = np.array([measure.since(t_start, t_end, skip) for t_end in t_ends.tolist()])
    are_known = (since < t_ends) & (since == wanted.summary.since if wanted.summary else True)
    taken = _KINDS[measure.kind](_Bulk(measure, bound, ends, since))
    return [each if is_known else None for each, is_known in zip(taken, are_known.tolist(), strict=True)]
