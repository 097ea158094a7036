"""The plant at the cursor: its transfer function, and whatever the open page shows of it."""

import math
from dataclasses import dataclass, field, replace
from functools import lru_cache

import numpy as np

from odegui.arrays import Array
from odegui.control.exact import Roots
from odegui.control.looped import AnyTransfer
from odegui.control.margins import Margins
from odegui.control.plant import OperatingPoint, stepped
from odegui.control.step import StepFigures
from odegui.control.study import Study, closing_signal
from odegui.model.runtime.bound import Bound
from odegui.model.runtime.compiled import Compiled
from odegui.model.runtime.track import Track
from odegui.model.symbolic.expr import TIME, Kind, substitute, variable
from odegui.numbers import round_step
from odegui.problem import Problem, tr
from odegui.progress import Report
from odegui.setup.solving import Solved
from odegui.solve.driver import solve
from odegui.solve.task import SolverTask
from odegui.tools.analysis import Analysis, Situation
from odegui.tools.plant.fields import usual_step_size
from odegui.tools.plant.options import PlantOptions, has_feedback
from odegui.tools.plant.points import equilibrium_of

_STEP_POINTS, _MOST_STEP_POINTS = 512, 16_384
_HELD_AT = variable(Kind.SETTING, "time at which the inputs are held")
_LONGEST_STEP_RUN = 10
"""The nonlinear step is solved for at most so many times the length of the run."""


@dataclass(frozen=True)
class _Question:
    solved: Solved
    options: PlantOptions
    t: float


@dataclass(frozen=True, eq=False)
class StepCurves:
    """Changes of the output, in the model's own unit."""

    size: float
    times: Array
    linear: Array
    nonlinear: Array
    """NaN where that run has ended."""
    figures: StepFigures | None


@dataclass(frozen=True, eq=False)
class Studied:
    """Beyond `transfer`, only what the page of its options shows is filled in."""

    options: PlantOptions
    cut: str | None
    point: OperatingPoint | None = None
    transfer: AnyTransfer | None = None
    hidden: Roots = field(default_factory=lambda: np.empty(0, dtype=complex))
    """The eigenvalues that the input does not move, or the output does not show."""
    instability: list[str] = field(default_factory=list)
    closed_by: str | None = None
    """The signal through which the model's loop is closed, so that it has no margins until it is cut."""
    step: StepCurves | None = None
    margins: Margins | None = None
    K: Array | None = None
    closed_poles: Roots | None = None
    refusal: str = ""
    """Why the page has nothing to show."""


def _duration(transfer: AnyTransfer, figures: StepFigures | None, usual: float) -> float:
    """Until a while after it settles, until a growing motion is plain to see, or for a few swings."""
    poles = transfer.poles[transfer.poles != 0]
    if figures and figures.settling_time:
        return round_step(1.3 * figures.settling_time / 4) * 4
    if (poles.real > 0).any():
        return round_step(min(3 / poles.real.max(), usual) / 4) * 4
    slowest = [6 / -each.real if each.real else 3 * math.tau / abs(each) for each in poles.tolist()]
    return round_step(max(slowest, default=usual) / 4) * 4


@lru_cache(maxsize=8)
def _holding(compiled: Compiled) -> Compiled:
    return compiled.with_inputs(substitute(compiled.inputs, {TIME.key: _HELD_AT}))


def _with_inputs_held(point: OperatingPoint) -> Bound:
    bound = point.bound
    values, signals = bound.parameters | bound.starts, {**bound.signals, _HELD_AT.key.name: point.t}
    return Bound(_holding(bound.compiled), values, signals)


def _nonlinear_step(question: _Question, point: OperatingPoint, size: float, times: Array, report: Report) -> Array:
    """The difference between two runs from that state, of which one has the step.

    At an equilibrium the inputs are held, so that what the model's own inputs do later is no part of the response.
    """
    setup, options = question.solved.setup, question.options
    longest = setup.t_end if setup.model.path else point.t + _LONGEST_STEP_RUN * (setup.t_end - setup.model.t_start)
    t_end, outputs = min(point.t + times[-1].item(), longest), np.full((2, len(times)), np.nan)
    unstepped = _with_inputs_held(point) if point.is_equilibrium else point.bound
    for row, change in enumerate((0.0, size)) if t_end > point.t else ():
        bound = stepped(unstepped, options.shown_input, change)
        task = SolverTask(bound.system(setup.events), point.t, point.x.tolist(), t_end, setup.solver)
        track = Track(bound, solve(task, report).motion)
        is_known = track.covers(point.t + times)
        outputs[row, is_known] = track.points((options.shown_output,), point.t + times[is_known])[0]
    with np.errstate(all="ignore"):
        changes: Array = outputs[1] - outputs[0]
    return changes


def _step(question: _Question, point: OperatingPoint, study: Study, report: Report) -> StepCurves:
    setup, transfer, figures = question.solved.setup, study.transfer, study.step
    size = setup.linear.step_size or usual_step_size(setup.model, question.options.shown_input)
    until = _duration(transfer, figures, setup.t_end - setup.model.t_start)
    count = np.clip(4 * until * np.abs(transfer.poles.imag).max(initial=0.0), _STEP_POINTS, _MOST_STEP_POINTS)
    times, values = study.response.evenly(until, int(count))
    return StepCurves(size, times, size * values, _nonlinear_step(question, point, size, times, report), figures)


def _study(question: _Question, studied: Studied, report: Report) -> Studied:
    setup, options, point = question.solved.setup, question.options, studied.point
    assert point is not None
    if studied.cut is not None:
        loop = Study.of_loop(point, has_feedback(setup), studied.cut)
        return replace(studied, transfer=loop.transfer, margins=loop.margins)
    if not options.shown_input:
        raise Problem(tr("A plant needs an input or a parameter, and this model has neither."))
    study = Study.of_plant(point, options.shown_input, options.shown_output)
    studied = replace(studied, transfer=study.transfer, hidden=study.hidden_motions)
    if options.page == "gain":
        weights = np.array([setup.linear.weight_of(name) for name in setup.model.states])
        K, closed_poles = study.regulator(weights, setup.linear.effort_weight)
        return replace(studied, K=K[0], closed_poles=closed_poles)
    studied = replace(studied, instability=study.instability())
    if options.page == "step":
        return replace(studied, step=_step(question, point, study, report))
    if options.page == "bode":
        closed_by = closing_signal(point, has_feedback(setup))
        return replace(studied, closed_by=closed_by, margins=None if closed_by else study.margins)
    return studied


class PlantAtCursor(Analysis[_Question, Studied]):
    follows_drags = True

    def question(self, situation: Situation) -> _Question:
        solved = situation.solved
        options, run = situation.options(PlantOptions), solved.run
        return _Question(solved, options, min(situation.cursor, run.t_end) if options.follows_cursor else run.t_start)

    def work(self, question: _Question, earlier: Studied | None, report: Report) -> Studied:
        """What cannot be had is told on the page. It is no fault of the set-up."""
        options, solved = question.options, question.solved
        studied = Studied(options, options.cut_in(solved.setup))
        try:
            run = solved.run
            is_at_rest = options.where == "equilibrium"
            studied = replace(studied, point=(equilibrium_of if is_at_rest else OperatingPoint.on)(run, question.t))
            return _study(question, studied, report)
        except Problem as problem:
            return replace(studied, refusal=problem.message)


PLANT = PlantAtCursor()
