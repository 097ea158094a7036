"""What the window asks the worker for. Each result comes with the curves that drawing it will need."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from odegui.lab import pipeline
from odegui.lab.analyses import accuracy
from odegui.lab.analyses.accuracy import Assessment
from odegui.lab.analyses.orders import gaps
from odegui.lab.setup import Setup
from odegui.linear import comparison
from odegui.linear.comparison import Comparison
from odegui.linear.experiment import Experiment
from odegui.model.runtime.track import Run, Track
from odegui.problem import tr
from odegui.progress import Report, part
from odegui.solve.outcome import Outcome
from odegui.solve.system import Array

_PREVIEW_RTOL = 1e-5


@dataclass(frozen=True)
class Solved:
    setup: Setup
    run: Run
    is_preview: bool = False
    """Solved with loose tolerances, to keep up with a drag."""


@dataclass(frozen=True)
class Compared:
    comparison: Comparison
    tracks: dict[str, Track]
    """The nonlinear one first, then the linear ones that are to be shown."""
    errors: dict[str, tuple[Array, dict[str, Array]]]


@dataclass(frozen=True)
class Assessed:
    solved: Solved
    reference: Run
    assessments: list[Assessment]
    """The current run's first."""


def _drawn(*tracks: Track) -> None:
    for track in tracks:
        _ = track.curves


def _loosened(setup: Setup) -> Setup:
    return replace(setup, solver=replace(setup.solver, rtol=max(setup.solver.rtol, _PREVIEW_RTOL)))


def solve(setup: Setup, previous: Solved | None, report: Report, preview: bool = False) -> Solved:
    """A change to the linear or sweep options alone leaves the run as it is."""
    if previous and previous.setup.same_run_as(setup) and (preview or not previous.is_preview):
        return replace(previous, setup=setup)
    preview &= not setup.solver.fixed_step
    run = pipeline.run(_loosened(setup) if preview else setup, report)
    _drawn(run)
    return Solved(setup, run, preview)


def compare(solved: Solved, report: Report, preview: bool = False) -> Compared:
    options, solver = solved.setup.linear, (_loosened(solved.setup) if preview else solved.setup).solver
    if preview and solver.method == "DOP853":  # between two snapshots a few cheap steps are enough
        solver = replace(solver, method="RK45")
    experiment = Experiment(solved.run, solver, options, report)
    both = comparison.compare(solved.run, experiment, report)
    linear: dict[str, Track] = {"ltv": both.ltv, "discrete": both.discrete}
    if "frozen" in options.show:
        linear["frozen"] = frozen = experiment.frozen(report)
        if frozen.outcome is Outcome.FAILED:
            both.notes.append(tr("The frozen model can be followed only to t = {t:.6g}.", t=frozen.t_end))
    linear = {key: track for key, track in linear.items() if key in options.show}
    _drawn(both.nonlinear)
    errors = {key: gaps(track, both.nonlinear) for key, track in linear.items()}
    return Compared(both, {"nonlinear": both.nonlinear, **linear}, errors)


def assess(solved: Solved, methods: Sequence[str], previous: Assessed | None, report: Report) -> Assessed:
    """What `previous` holds for the same run is not solved again."""
    setup, own = solved.setup, solved.setup.solver.method
    known = previous if previous and previous.solved.run is solved.run else None
    done = {each.method: each for each in known.assessments} if known else {}
    wanted = [own, *(method for method in methods if method != own)]

    reference = known.reference if known else accuracy.reference_run(setup, part(report, 0, len(wanted)))
    for index, method in enumerate(wanted):
        if method not in done:
            run = (
                pipeline.run(accuracy.with_method(setup, method), part(report, index, len(wanted)))
                if index
                else solved.run
            )
            done[method] = accuracy.assess(method, run, reference)
    return Assessed(solved, reference, [done[method] for method in wanted])
