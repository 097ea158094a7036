"""Solve a set-up for the window: with the curves that drawing will need, and loosely if a drag would outrun it."""

from dataclasses import dataclass, replace
from functools import cached_property

from odegui.model.runtime.run_warnings import barrier_questions
from odegui.model.runtime.track import Run
from odegui.problem import tr
from odegui.progress import Report
from odegui.setup import pipeline
from odegui.setup.data.agreement import Agreement
from odegui.setup.data.matching import matched_in
from odegui.setup.noise_cell import ROUGHER, suits_a_preview
from odegui.setup.setup import Setup
from odegui.setup.versions import give_the_same_run
from odegui.solve.native.engine import steps_quickly
from odegui.solve.options import SolverOptions
from odegui.solve.outcome import Outcome
from odegui.solve.task import Earlier

_PREVIEW_RTOL = 1e-5
_QUICK_IN_KERNEL, _QUICK_IN_PYTHON = 250_000, 2000
"""So many evaluations of a small model's rates take about as long as a frame."""


@dataclass(frozen=True)
class Solved:
    setup: Setup
    run: Run
    nominal: Run
    """The same run, unless the set-up has a push or a change, or assumes a value."""
    is_preview: bool = False
    """Whether it was solved with loose tolerances, to keep up with a drag."""

    @cached_property
    def agreement(self) -> Agreement | None:
        """With the model's measurements, if it has any."""
        matched = matched_in(self.setup.model)
        return Agreement(self.run, matched, self.setup.data, self.setup.t_end) if matched else None

    def prepared(self, with_curves: bool = True) -> "Solved":
        """With what drawing needs worked out now, on the worker. Of many laps, only one may be drawn."""
        if with_curves and self.run.t_end - self.run.t_start <= 2 * self.setup.lap_length:
            self.run.prepare_curves()
        if self.agreement:
            self.agreement.prepare()
        return self

    @property
    def is_cut_short(self) -> bool:
        """Whether the run ends before its time, by anything but an event that is meant to stop it."""
        return self.run.outcome is not Outcome.EVENT and self.run.t_end < self.setup.t_end

    def in_words(self) -> str:
        """How the run went. That it reaches its end time goes without saying."""
        run = self.run
        ending = [] if run.outcome is Outcome.FINISHED else [run.message]
        questions = barrier_questions(run.bound, run.system, run.solution) if run.warnings else {}
        return " ".join([*self.push_notes(), *ending, *(questions.get(each, each) for each in run.warnings)])

    def push_notes(self) -> list[str]:
        """What has to be said about a run that is not the nominal one."""
        push, run = self.setup.push, self.run
        if push is None:
            return []
        notes = [tr("The loop is closed.") if push.feedback else tr("It is pushed off its path.")]
        if run.method != self.setup.solver.method:
            notes.append(tr("It is so stiff that {method} solves it.", method=run.method))
        if not (self.setup.model.path or push.offset or push.pushes or push.input_error):
            notes.append(tr("It only keeps the run on its own course. Start at rest, and give it an offset."))
        return notes


def _wants_a_preview(previous: Solved) -> bool:
    """Noise needs trial runs. A closed loop takes many steps, and damps a preview's errors until none can be seen."""
    run, push = previous.run, previous.setup.push
    if previous.is_preview or run.model.has_white_noise or (push and push.feedback):
        return True
    return run.solution.evaluations > (_QUICK_IN_KERNEL if steps_quickly(run.method) else _QUICK_IN_PYTHON)


def preview_options(solver: SolverOptions) -> SolverOptions:
    return replace(solver, rtol=max(solver.rtol, _PREVIEW_RTOL))


def _with_rough_noise(setup: Setup, previous: Solved, report: Report) -> Solved | None:
    """A preview with the same noise in less detail, and no trial runs. None if the last cell no longer suits."""
    if not (setup.model.has_white_noise and setup.is_nominal and not setup.lap):
        return None
    cell = previous.run.solver.noise_cell or ROUGHER * previous.run.system.cell
    run = pipeline.run(replace(setup, solver=replace(setup.solver, noise_cell=cell)), report)
    return Solved(setup, run, run, is_preview=True).prepared() if suits_a_preview(run) else None


def _is_continued(earlier: Setup, setup: Setup) -> bool:
    """Whether they differ only in their changes and their end, so that the two runs have a past in common."""
    inputs = setup.model.input_names
    if earlier.changes.only(inputs).names != setup.changes.only(inputs).names or earlier.push != setup.push:
        return False
    is_planned = setup.model.path or (setup.push and setup.push.feedback)  # A plan and a gain depend on the end.
    t_end = earlier.t_end if is_planned or not setup.lap else setup.t_end
    return replace(earlier, changes=setup.changes, t_end=t_end).same_run_as(setup)


def _continued(setup: Setup, previous: Solved, report: Report) -> Solved:
    nominal = previous.nominal
    if setup.t_end != previous.setup.t_end:
        nominal = pipeline.run(setup.as_nominal, report, earlier=Earlier(nominal.solution, nominal.task.t_end))
    earlier = Earlier(
        previous.run.solution, previous.run.task.t_end, setup.changes.differs_from(previous.setup.changes)
    )
    return Solved(setup, pipeline.run(setup, report, nominal, earlier), nominal).prepared()


def solve(setup: Setup, previous: Solved | None, report: Report, is_dragging: bool = False) -> Solved:
    """Nothing is solved again that a change of the linear options leaves as it is, or that lies before a change."""
    preview = is_dragging and previous is not None and _wants_a_preview(previous)
    kept = previous if previous and previous.setup.same_run_as(setup) and (preview or not previous.is_preview) else None
    if kept and kept.setup.push == setup.push:
        return replace(kept, setup=setup)
    if previous and not previous.is_preview and _is_continued(previous.setup, setup):
        return _continued(setup, previous, report)
    preview &= not setup.solver.fixed_step
    if preview and previous and (rough := _with_rough_noise(setup, previous, report)):
        return rough
    used = replace(setup, solver=preview_options(setup.solver)) if preview else setup
    nominal = kept.nominal if kept else pipeline.nominal(used, report)
    # Most of a drag's runs reach no graph.
    return Solved(setup, pipeline.run(used, report, nominal), nominal, preview).prepared(with_curves=not is_dragging)


def in_new_version(solved: Solved, setup: Setup) -> Solved | None:
    """The same run for an edited model, without solving it. None if the edit may have changed the motion."""
    if solved.is_preview or solved.run.outcome is Outcome.FAILED or not give_the_same_run(solved.setup, setup):
        return None
    nominal = Run(*pipeline.pose(setup.as_nominal), solved.nominal.solution)
    run = nominal if setup.is_nominal else Run(*pipeline.pose(setup, along=nominal), solved.run.solution)
    return Solved(setup, run, nominal).prepared()
