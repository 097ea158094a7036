"""How far a run can be trusted, and how other methods fare on the same set-up."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from odegui.lab import pipeline
from odegui.lab.setup import Setup
from odegui.model.language.tokens import plain_name
from odegui.model.runtime.track import Run
from odegui.progress import Report, unwatched
from odegui.solve.options import STIFF_METHODS, SolverOptions
from odegui.solve.system import Array, Mask

TRUST_LIMIT = 0.01
"""An error of this share of a state's range shows on the screen."""
_TIGHTER = 1e-3


@dataclass(frozen=True)
class Assessment:
    method: str
    run: Run
    times: Array
    errors: Array
    """The largest error of any state, as a share of that state's range."""
    drifts: dict[str, Array]

    @property
    def largest_error(self) -> float:
        return float(self.errors.max(initial=0.0))

    @property
    def trusted_until(self) -> float | None:
        """None if the error never passes the limit."""
        wrong = self.times[self.errors > TRUST_LIMIT]
        return float(wrong[0]) if len(wrong) else None


def tighter(options: SolverOptions) -> SolverOptions:
    method = "Radau" if options.method in STIFF_METHODS else "DOP853"
    tight = SolverOptions(method, _TIGHTER * min(options.rtol, SolverOptions.rtol))
    return replace(tight, rtol=tight.attainable_rtol)


def reference_run(setup: Setup, report: Report = unwatched) -> Run:
    return pipeline.run(replace(setup, solver=tighter(setup.solver)), report)


def usual_step(setup: Setup) -> float:
    """A round step for a fixed-step method, if none has been chosen."""
    return setup.solver.step or float(f"{(setup.t_end - setup.model.t_start) / 700:.0e}")


def with_method(setup: Setup, method: str) -> Setup:
    return replace(setup, solver=replace(setup.solver, method=method, step=usual_step(setup)))


def assess(method: str, run: Run, reference: Run) -> Assessment:
    times = run.plot_times[reference.covers(run.plot_times)]
    times = times[~_between_twin_resets(times, run, reference)]
    true = reference.motion.states(reference.plot_times)
    ranges = np.maximum(np.ptp(true, axis=1), 1e-3 * np.abs(true).max(axis=1))
    ranges = np.maximum(ranges, 1e-6 * ranges.max() or 1.0)
    with np.errstate(over="ignore"):
        errors = np.abs(run.motion.states(times) - reference.motion.states(times)) / ranges[:, None]
    return Assessment(method, run, times, errors.max(axis=0), drifts(run))


def _reset_times(run: Run) -> Array:
    return np.array([firing.t for firing in run.solution.firings if firing.before != firing.after])


def _between_twin_resets(times: Array, run: Run, reference: Run) -> Mask:
    """For the moment between a bounce and the same bounce of the other run, velocities differ without being wrong."""
    ours, theirs = _reset_times(run), _reset_times(reference)
    twins = np.sort([ours[: len(theirs)], theirs[: len(ours)]], axis=0)
    span = reference.t_end - reference.t_start
    first, last = twins[:, twins[1] - twins[0] < TRUST_LIMIT * span]
    slack = 1e-10 * span
    return np.searchsorted(first - slack, times) > np.searchsorted(last + slack, times)


def drifts(run: Run) -> dict[str, Array]:
    """At the run's plot times, the change of each conserved quantity. What resets do to it is no drift."""
    names: Sequence[str] = [plain_name(name) for name in run.model.file.conserved]
    compiled, firings = run.bound.compiled, run.solution.firings
    value = run.bound.function("conserved", lambda: compiled.resolve([compiled.named(name) for name in names]))
    shape = len(firings), len(run.model.states)
    before, after = (np.reshape([getattr(each, side) for each in firings], shape).T for side in ("before", "after"))
    passed = np.searchsorted(run.motion.index_at(run.event_times), run.motion.index_at(run.plot_times))
    with np.errstate(all="ignore"):
        jumps = value.over(run.event_times, after, ()) - value.over(run.event_times, before, ())
        so_far = np.hstack([np.zeros((len(names), 1)), jumps.cumsum(axis=1)])[:, passed]
        return {name: run.curves[name] - run.curves[name][0] - so_far[i] for i, name in enumerate(names)}
