"""A nonlinear run beside its continuous and discrete LTV models."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from odegui.arrays import Array
from odegui.linear.discrete import DiscreteTrack
from odegui.linear.experiment import Experiment
from odegui.linear.options import LinearOptions
from odegui.linear.snapshots import Snapshots
from odegui.model.runtime.track import Run, Track
from odegui.problem import tr
from odegui.progress import Report, part
from odegui.solve.outcome import Outcome

_FAR = 20
"""An error of so many times a state's whole range is no mere inexactness."""
_PEAKS, _POINTS_ON_A_PEAK = 5, 17
"""The largest gap may lie between the drawn points, so the highest peaks are sampled again."""


@dataclass(frozen=True)
class Comparison:
    """Public: `snapshots`, `nonlinear`, `ltv`, `discrete`, `notes` and `failure`."""

    snapshots: Snapshots
    nonlinear: Run
    ltv: Run
    discrete: DiscreteTrack
    notes: list[str]
    failure: str | None
    """Why one of the runs could not go on, if so."""
    options: LinearOptions
    all_snapshots: Snapshots
    """With one more on each side of every jump in the equations. The LTV model interpolates these."""
    cut_short: list[str]
    """Those of the notes that say that an event has ended the nonlinear run before the linear models end."""
    offset: Mapping[str, float]
    """As the runs really start with it."""


def gap_at(track: Track, nonlinear: Track, names: tuple[str, ...], times: Array) -> Array:
    """How far a linear model is from the nonlinear one, in one quantity or in the point that several make."""
    with np.errstate(all="ignore"):
        sizes: Array = np.hypot.reduce(np.abs(track.points(names, times) - nonlinear.points(names, times)))
    return sizes


def shared_times(track: Track, nonlinear: Track) -> Array:
    """Fine enough for both curves. The discrete model has values only at its samples."""
    times = track.plot_times if isinstance(track, DiscreteTrack) else np.union1d(track.plot_times, nonlinear.plot_times)
    return times[track.covers(times) & nonlinear.covers(times)]


def gap_over_time(track: Track, nonlinear: Track, names: tuple[str, ...]) -> tuple[Array, Array]:
    """Times, and the gap there. The window and the command both take their largest errors from it."""
    times = shared_times(track, nonlinear)
    sizes = gap_at(track, nonlinear, names, times)
    peaks = 1 + np.flatnonzero((sizes[1:-1] >= sizes[:-2]) & (sizes[1:-1] >= sizes[2:]))
    if isinstance(track, DiscreteTrack) or not len(peaks):
        return times, sizes
    peaks = peaks[sizes[peaks].argsort()[-_PEAKS:]]
    around = np.setdiff1d(np.linspace(times[peaks - 1], times[peaks + 1], _POINTS_ON_A_PEAK), times)
    places = times.searchsorted(around)
    return np.insert(times, places, around), np.insert(sizes, places, gap_at(track, nonlinear, names, around))


def _runs_away(discrete: Track, ltv: Track) -> bool:
    """Whether a state of the discrete model is off by far more than the continuous one ever moves."""
    moves = {name: np.ptp(ltv.curves[name]) for name in ltv.model.states}
    return any(gap_over_time(discrete, ltv, (name,))[1].max() > _FAR * move > 0 for name, move in moves.items())


def compare(
    experiment: Experiment, report: Report, pushed: Run | None = None, unseen: DiscreteTrack | None = None
) -> Comparison:
    """`unseen` stands in for the discrete model while nobody looks at that."""
    discrete, snapshots = unseen or experiment.discrete(part(report, 0, 3)), experiment.snapshots_with_gain()
    options = experiment.options
    nonlinear, ltv = experiment.nonlinear(part(report, 1, 3), pushed), experiment.ltv(part(report, 2, 3))
    failures = [run.message for run in (experiment.nominal, nonlinear) if run.outcome is Outcome.FAILED]
    if ltv.outcome is Outcome.FAILED:
        failures.append(tr("The LTV model can be followed only to t = {t:.6g}.", t=ltv.t_end))
    if not unseen and len(discrete.t) < len(options.sample_times(*snapshots.t[[0, -1]].tolist())):
        failures.append(tr("The discrete model blows up at t = {t:.6g}.", t=discrete.t_end))
    failure, cut_short = next(iter(failures), None), experiment.cut_short(nonlinear)
    notes = [*experiment.notes, *cut_short]
    if experiment.first_change < discrete.t_end:
        discrete = discrete.until(experiment.first_change)
        notes.append(tr("The discrete model cannot follow a change, and ends at t = {t:.6g}.", t=discrete.t_end))
    if experiment.has_fitted_sample_time:
        notes.append(tr("The sample time is {ts:g}, to suit this run.", ts=options.sample_time))
    if not unseen and options.feedback and experiment.holds_long and _runs_away(discrete, ltv):
        notes.append(tr("Holding the feedback for a whole sample makes the discrete loop unstable. Sample faster."))
    return Comparison(
        snapshots, nonlinear, ltv, discrete, notes, failure, options, experiment.snapshots, cut_short, experiment.offset
    )
