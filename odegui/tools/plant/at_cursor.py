"""The plant at the cursor: its transfer function, and whatever the open page shows of it."""

from dataclasses import dataclass, field, replace

import numpy as np

from odegui.arrays import Complexes
from odegui.control.looped import AnyTransfer
from odegui.control.margins import Margins
from odegui.control.plant import OperatingPoint
from odegui.control.study import Study, closing_signal
from odegui.problem import Problem, tr
from odegui.progress import Report
from odegui.setup.solving import Solved
from odegui.tools.analysis import Analysis, Situation
from odegui.tools.plant.feedback import StateFeedback, design_of
from odegui.tools.plant.fields import usual_step_size
from odegui.tools.plant.options import PlantOptions, has_feedback
from odegui.tools.plant.points import equilibrium_of
from odegui.tools.plant.step_curves import Step, StepCurves


@dataclass(frozen=True)
class PlantQuestion:
    solved: Solved
    options: PlantOptions
    t: float


@dataclass(frozen=True, eq=False)
class Studied:
    """Beyond `transfer`, only what the page of its options shows is filled in."""

    options: PlantOptions
    cut: str | None
    point: OperatingPoint | None = None
    transfer: AnyTransfer | None = None
    hidden: Complexes = field(default_factory=lambda: np.empty(0, dtype=complex))
    """The eigenvalues that the input does not move, or the output does not show."""
    instability: list[str] = field(default_factory=list)
    closed_by: str | None = None
    """The signal through which the model's loop is closed, so that it has no margins until it is cut."""
    step: StepCurves | None = None
    margins: Margins | None = None
    design: StateFeedback | None = None
    refusal: str = ""
    """Why the page has nothing to show."""


def _study(question: PlantQuestion, studied: Studied, report: Report) -> Studied:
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
        return replace(studied, design=design_of(setup, point, study, options))
    studied = replace(studied, instability=study.instability())
    if options.page == "step":
        size = setup.linear.step_size or usual_step_size(setup.model, options.shown_input)
        step = Step(setup, point, options.shown_input, options.shown_output, size)
        return replace(studied, step=step.curves(study, report))
    if options.page == "bode":
        closed_by = closing_signal(point, has_feedback(setup))
        return replace(studied, closed_by=closed_by, margins=None if closed_by else study.margins)
    return studied


class PlantAtCursor(Analysis[PlantQuestion, Studied]):
    follows_drags = True

    def question(self, situation: Situation) -> PlantQuestion:
        solved = situation.solved
        options, run = situation.options(PlantOptions), solved.run
        return PlantQuestion(
            solved, options, min(situation.cursor, run.t_end) if options.follows_cursor else run.t_start
        )

    def work(self, question: PlantQuestion, earlier: Studied | None, report: Report) -> Studied:
        """What cannot be had is told on the page. It is no fault of the set-up."""
        options, solved = question.options, question.solved
        studied = Studied(options, options.cut_in(solved.setup))
        try:
            # A gain is designed for the plant as it is without one.
            run = solved.nominal if options.page == "gain" else solved.run
            is_at_rest = options.where == "equilibrium"
            studied = replace(studied, point=(equilibrium_of if is_at_rest else OperatingPoint.on)(run, question.t))
            return _study(question, studied, report)
        except Problem as problem:
            return replace(studied, refusal=problem.message)


PLANT = PlantAtCursor()
