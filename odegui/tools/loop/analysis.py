"""All that the Loop view shows."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from odegui.arrays import Complexes
from odegui.control.locus import Locus
from odegui.control.looped import AnyTransfer
from odegui.control.margins import Margins
from odegui.control.plant import OperatingPoint
from odegui.control.study import Study
from odegui.numbers import short
from odegui.problem import Problem, joined, tr
from odegui.progress import Report
from odegui.setup.solving import Solved
from odegui.tools.analysis import Analysis, Situation
from odegui.tools.loop.closed import ContinuousLoop, SampledLoop, loop_of
from odegui.tools.loop.options import LoopOptions
from odegui.tools.plant.fields import usual_step_size
from odegui.tools.plant.step_curves import Step, StepCurves

_MOVES_FOR_A_STEP = 4
"""In a drag, the step response is solved at one move in so many. Every other move is left to the stage alone."""


@dataclass(frozen=True, eq=False)
class LoopFigures:
    options: LoopOptions
    loop: ContinuousLoop | SampledLoop | None = None
    poles: Complexes = field(default_factory=lambda: np.empty(0, dtype=complex))
    """Those of the closed loop."""
    is_stable: bool = False
    verdict: str = ""
    transfer: AnyTransfer | None = None
    """That of the open loop. A sampled one has none."""
    margins: Margins | None = None
    locus: Locus | None = None
    step: StepCurves | None = None
    remark: str = ""
    """Why something is lacking."""
    moves: int = 0
    """How many a drag has made so far."""


def verdict_on(margins: Margins, poles: Complexes) -> str:
    gain, phase = (None if each is None else short(each, 3) for each in (margins.gain, margins.phase))
    if margins.stable and gain and phase:
        return tr("Stable: gain margin ×{gain}, phase margin {phase}°.", gain=gain, phase=phase)
    if margins.stable and phase:
        return tr("Stable at any gain, with a phase margin of {phase}°.", phase=phase)
    if margins.stable:
        return tr("Stable, with a gain margin of ×{gain}.", gain=gain) if gain else tr("Stable at any gain.")
    if not (poles.real > 0).any():
        return tr("On the edge: a motion neither grows nor dies away.")
    return tr("Unstable. It turns stable at ×{gain} of this gain.", gain=gain) if gain else tr("Unstable at any gain.")


def _of_continuous(figures: LoopFigures, loop: ContinuousLoop, earlier: LoopFigures | None) -> LoopFigures:
    study = loop.study
    if not study.delayed.is_connected:
        return replace(
            figures, verdict=tr("In this state nothing comes back to {name}: its loop is open already.", name=loop.cut)
        )
    if earlier and earlier.locus and earlier.transfer:
        poles = loop.rough_poles
        if (is_stable := bool((poles.real < 0).all())) == earlier.is_stable:
            transfer = earlier.transfer if figures.locus is earlier.locus else study.transfer
            verdict = tr("Stable.") if is_stable else tr("Not stable.")
            return replace(figures, poles=poles, transfer=transfer, is_stable=is_stable, verdict=verdict)
    figures = replace(figures, poles=loop.poles, transfer=study.transfer)
    if (study.hidden.real > 0).any():
        return replace(figures, verdict=joined(*study.instability()))
    margins = study.margins
    return replace(figures, margins=margins, is_stable=margins.stable, verdict=verdict_on(margins, loop.poles))


def _of_sampled(figures: LoopFigures, loop: SampledLoop) -> LoopFigures:
    size = short(loop.growth, 3 if abs(loop.growth - 1) > 1e-2 else 6)
    verdict = tr("Stable: every pole lies inside the circle, the outermost at {size}.", size=size)
    if loop.growth >= 1:
        verdict = tr("Unstable: a pole lies outside the circle, at {size}.", size=size)
        verdict = verdict if loop.growth > 1 else tr("On the edge: a motion neither grows nor dies away.")
    return replace(figures, poles=loop.poles, is_stable=loop.growth < 1, verdict=verdict)


def _step_size(solved: Solved, point: OperatingPoint, name: str) -> float:
    """That of the model's own input, if it ends elsewhere than it starts."""
    model, run = solved.setup.model, solved.run
    if name in model.inputs:
        last = run.points((name,), np.array([run.t_end])).item()
        if np.isfinite(last) and abs(change := last - point.quantity(name)) > 1e-6 * np.abs(run.curves[name]).max():
            return float(change)
    return usual_step_size(model, name)


def _with_step(figures: LoopFigures, question: "LoopQuestion", point: OperatingPoint, report: Report) -> LoopFigures:
    solved = question.solved
    name, output, setup = figures.options.shown_input, figures.options.shown_output, solved.setup
    step = Step(setup, point, name, output, setup.linear.step_size or _step_size(solved, point, name))
    span = setup.lap_length
    if isinstance(figures.loop, ContinuousLoop) and not question.is_dragging:
        with suppress(Problem):  # The model's own response needs no linear one.
            return replace(figures, step=step.curves(Study.of_plant(point, name, output), report, span))
    return replace(figures, step=step.curves(None, report, span))


def _locus(figures: LoopFigures, earlier: LoopFigures | None) -> Locus | None:
    """A drag of the gain leaves its locus as it is."""
    options, loop = figures.options, figures.loop
    if not (loop and options.shown_gain and (options.page == "locus" or isinstance(loop, SampledLoop))):
        return None

    def besides_the_gain(point: OperatingPoint) -> object:
        return {**point.bound.parameters, options.shown_gain: 0}, point.x.tolist()

    if (
        earlier
        and earlier.loop
        and earlier.locus
        and besides_the_gain(earlier.loop.point) == besides_the_gain(loop.point)
    ):
        return earlier.locus
    return loop.locus(options.shown_gain)


class LoopQuestion(NamedTuple):
    solved: Solved
    options: LoopOptions
    is_dragging: bool = False


class LoopStudy(Analysis[LoopQuestion, LoopFigures]):
    """To keep up with a drag, the linear step waits for its end, and so do the margins beside a locus."""

    follows_drags = True

    def question(self, situation: Situation) -> LoopQuestion:
        return LoopQuestion(situation.solved, situation.options(LoopOptions), situation.is_dragging)

    def work(self, question: LoopQuestion, earlier: LoopFigures | None, report: Report) -> LoopFigures:
        """What cannot be had is told in the view. It is no fault of the set-up."""
        solved, options, is_dragging = question
        earlier = earlier if is_dragging and earlier and earlier.options == options else None
        if earlier and earlier.moves % 2:
            return replace(earlier, moves=earlier.moves + 1)
        figures = LoopFigures(options, moves=earlier.moves + 1 if earlier else 0)
        try:
            figures = replace(figures, loop=(loop := loop_of(solved.nominal, options)))
            if earlier and figures.moves % _MOVES_FOR_A_STEP != 1:
                figures = replace(figures, step=earlier.step)
            elif options.shown_input:
                figures = _with_step(figures, question, loop.point, report)
            figures = replace(figures, locus=_locus(figures, earlier))
            if isinstance(loop, SampledLoop):
                return _of_sampled(figures, loop)
            return _of_continuous(figures, loop, earlier)
        except Problem as problem:
            return replace(figures, remark=problem.message)


LOOP = LoopStudy()
