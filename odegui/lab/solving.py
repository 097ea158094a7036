"""Solve a set-up for the window: with the curves that drawing will need, and loosely while something is dragged."""

from dataclasses import dataclass, replace

from odegui.lab import pipeline
from odegui.lab.setup import Setup
from odegui.model.runtime.track import Run
from odegui.progress import Report
from odegui.solve.options import SolverOptions

_PREVIEW_RTOL = 1e-5


@dataclass(frozen=True)
class Solved:
    setup: Setup
    run: Run
    is_preview: bool = False
    """Whether it was solved with loose tolerances, to keep up with a drag."""


def preview_options(solver: SolverOptions) -> SolverOptions:
    return replace(solver, rtol=max(solver.rtol, _PREVIEW_RTOL))


def solve(setup: Setup, previous: Solved | None, report: Report, preview: bool = False) -> Solved:
    """A change to the linear or sweep options alone leaves the run as it is."""
    if previous and previous.setup.same_run_as(setup) and (preview or not previous.is_preview):
        return replace(previous, setup=setup)
    preview &= not setup.solver.fixed_step
    run = pipeline.run(replace(setup, solver=preview_options(setup.solver)) if preview else setup, report)
    run.prepare_curves()
    return Solved(setup, run, preview)
