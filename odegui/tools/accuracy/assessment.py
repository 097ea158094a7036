"""How far a run can be trusted, and how other methods fare on the same set-up."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from odegui.arrays import Array, Mask
from odegui.model.runtime.track import Run
from odegui.problem import Problem, tr
from odegui.progress import Report, part, unwatched
from odegui.setup import pipeline
from odegui.setup.methods import method_name, with_method
from odegui.setup.setup import Setup
from odegui.setup.solving import Solved
from odegui.solve.options import METHODS, STIFF_METHODS, SolverOptions
from odegui.solve.regime import Regime
from odegui.solve.system import Formula, instants
from odegui.tools.accuracy.options import AccuracyOptions, conserved_names
from odegui.tools.analysis import Analysis, Situation
from odegui.viewing.overlay import DASHES, Overlay, StyledTrack

TRUST_LIMIT = 0.01
"""An error of this share of a state's range shows on the screen."""
_TIGHTER = 1e-3
_CONSTANT, _OF_A_CONSTANT = 1e-9, 1e-3
"""A state whose range is below the first share of its size is constant. Its error is a share of the second."""
_OF_THE_LARGEST = 1e-6
"""The error of a state that holds only noise is a share of this share of the largest range."""
_GATHERED, _PROBES = 1e5, 50
"""The solver's error may be so many times that of rounding, which is looked up at so many times."""
_METHOD_COLOURS = ("blue", "sky", "yellow", "brown", "grey", "ink", "purple", "red", "green", "sky", "blue", "orange")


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


def method_colour(method: str) -> str:
    return _METHOD_COLOURS[METHODS.index(method)]


def tighter(options: SolverOptions) -> SolverOptions:
    method = "Radau" if options.method in STIFF_METHODS else "DOP853"
    tight = SolverOptions(method, _TIGHTER * min(options.rtol, SolverOptions.rtol))
    return replace(tight, rtol=tight.attainable_rtol)


def reference_run(setup: Setup, report: Report = unwatched) -> Run:
    if obstacle := setup.model.obstacle_to(tr("Accuracy"), ("map", "noise")):
        raise Problem(obstacle)
    return pipeline.run(replace(setup, solver=tighter(setup.solver)), report)


def assess(method: str, run: Run, reference: Run) -> Assessment:
    times = run.plot_times[reference.covers(run.plot_times)]
    times = times[~_between_twin_resets(times, run, reference)]
    with np.errstate(over="ignore"):
        errors = np.abs(run.motion.states(times) - reference.motion.states(times)) / _ranges(reference)[:, None]
    return Assessment(method, run, times, errors.max(axis=0), drifts(run))


def _ranges(reference: Run) -> Array:
    """Each state's own, whatever the units and the offsets. One that stands still is given a share of a size."""
    true = reference.motion.states(reference.plot_times)
    own, sizes = np.ptp(true, axis=1), np.abs(true).max(axis=1)
    ranges = np.where(own > _CONSTANT * sizes, own, _OF_A_CONSTANT * sizes)
    least = _OF_THE_LARGEST * ranges.max() or 1.0
    is_faint = ranges < least
    return np.where(is_faint & _are_noise(reference, ranges, is_faint), least, ranges) if is_faint.any() else ranges


@np.errstate(all="ignore")
def _are_noise(run: Run, ranges: Array, is_faint: Mask) -> Mask:
    """Which states move no more than the rounding of their rates explains, or than other such states drive them."""
    times, span, size = np.linspace(run.t_start, run.t_end, _PROBES), run.t_end - run.t_start, len(ranges)
    details, slopes = (
        np.nan_to_num(np.abs(run.motion.evaluate(partial(_over, formula), times))).max(axis=1)
        for formula in (run.system.rates_in_detail, run.system.jacobian)
    )
    pulls = slopes.reshape(size, size) * (1 - np.eye(size))
    is_noise = np.zeros(size, dtype=bool)
    while True:
        explained = span * (_GATHERED * details[size : 2 * size] + 2 * pulls @ (ranges * is_noise))
        if not (is_new := is_faint & ~is_noise & (ranges <= explained)).any():
            return is_noise
        is_noise |= is_new


def _over(formula: Formula, regime: Regime, t: Array, x: Array) -> Array:
    return formula.over(t, x, regime.modes)


def _reset_times(run: Run) -> Array:
    firings = run.solution.firings
    return firings.times[np.flatnonzero((firings.before != firings.after).any(axis=1))]


def _between_twin_resets(times: Array, run: Run, reference: Run) -> Mask:
    """For the moment between a bounce and the same bounce of the other run, velocities differ without being wrong."""
    ours, theirs = _reset_times(run), _reset_times(reference)
    twins = np.sort([ours[: len(theirs)], theirs[: len(ours)]], axis=0)
    span = reference.t_end - reference.t_start
    first, last = twins[:, twins[1] - twins[0] < TRUST_LIMIT * span]
    slack = 1e-10 * span
    return np.searchsorted(first - slack, times) > np.searchsorted(last + slack, times)


def drifts(run: Run) -> dict[str, Array]:
    """At the run's plot times, the change of each conserved quantity. What resets and changes do to it is no drift."""
    names = conserved_names(run.model)
    compiled, firings = run.bound.compiled, run.solution.firings
    value = run.bound.live(*map(compiled.named, names))
    before, after = firings.before.T, firings.after.T
    passed = np.searchsorted(run.motion.index_at(run.event_times), run.motion.index_at(run.plot_times))
    with np.errstate(all="ignore"):
        jumps = value.over(run.event_times, after, ()) - value.over(run.event_times, before, ())
        so_far = np.hstack([np.zeros((len(names), 1)), jumps.cumsum(axis=1)])[:, passed]
        if len(run.change_times):
            by_hand = np.pad(run.jumps_of([*map(compiled.named, names)]), ((0, 0), (1, 0))).cumsum(axis=1)
            so_far += by_hand[:, run.change_times.searchsorted(run.plot_times - instants(run.plot_times, run.t_start))]
        return {name: run.curves[name] - run.curves[name][0] - so_far[i] for i, name in enumerate(names)}


@dataclass(frozen=True, eq=False)
class Assessed:
    solved: Solved
    reference: Run
    assessments: list[Assessment]
    """The current run's comes first."""

    @property
    def tracks(self) -> list[StyledTrack]:
        own, *others = self.assessments
        tracks = [StyledTrack(own.run, method_name(own.method), "orange")]
        for index, each in enumerate(others):
            colour = method_colour(each.method)
            tracks.append(StyledTrack(each.run, method_name(each.method), colour, DASHES[1 + index % 3]))
        return tracks


class Accuracy(Analysis[tuple[Solved, tuple[str, ...]], Assessed]):
    def is_wanted(self, situation: Situation) -> bool:
        return situation.options(AccuracyOptions).page != "convergence"

    def question(self, situation: Situation) -> tuple[Solved, tuple[str, ...]] | None:
        if situation.is_dragging or situation.solved.is_preview:
            return None
        return situation.solved, situation.options(AccuracyOptions).compare_with

    def work(self, question: tuple[Solved, tuple[str, ...]], earlier: Assessed | None, report: Report) -> Assessed:
        """What `earlier` holds for the same set-up is not solved again."""
        solved, methods = question
        setup, known = solved.setup, earlier if earlier and earlier.solved == solved else None
        done = {each.method: each for each in known.assessments} if known else {}
        wanted = list(dict.fromkeys([setup.solver.method, *methods]))
        reference = known.reference if known else reference_run(setup, part(report, 0, len(wanted)))
        for index, method in enumerate(wanted):
            if method not in done:
                share = part(report, index, len(wanted))
                run = pipeline.run(with_method(setup, method), share) if index else solved.run
                run.prepare_curves()
                done[method] = assess(method, run, reference)
        return Assessed(solved, reference, [done[method] for method in wanted])

    def overlay(self, answer: Assessed, overlay: Overlay) -> Overlay:
        return replace(overlay, compared=tuple(answer.tracks[1:]), untrusted_from=answer.assessments[0].trusted_until)


ACCURACY = Accuracy()
