"""A plant and its figures, as scripts ask for them."""

from dataclasses import dataclass

import numpy as np

from odegui.arrays import Array, Complexes
from odegui.control.margins import Margins
from odegui.control.plant import OperatingPoint
from odegui.control.step import StepFigures
from odegui.control.study import Study, closing_signal
from odegui.control.transfer import Transfer
from odegui.problem import Problem, joined, tr
from odegui.setup import pipeline
from odegui.setup.setup import Setup
from odegui.solve.system import instant
from odegui.tools.plant.options import PlantOptions, has_feedback

_FEW_INSTANTS = 1000
"""For the state at the start, the run is solved for so long."""


@dataclass(frozen=True)
class Bode:
    """All are public."""

    w: Array
    magnitude: Array
    """As a factor."""
    phase: Array
    """In degrees, without jumps of a whole turn."""


@dataclass(frozen=True)
class Plant:
    """All are public. The poles and zeros are those of the whole state. All after them leave out any that cancel."""

    states: list[str]
    A: Array
    B: Array
    C: Array
    D: Array
    poles: Complexes
    zeros: Complexes
    gain: float | None
    step: StepFigures | None
    bode: Bode
    margins: Margins
    K: Array | None
    L: Array | None
    dead_time: float | None
    warnings: list[str]


def _point_at(setup: Setup, at: float | None) -> OperatingPoint:
    """On the set-up's one run, of which no more is solved than is needed."""
    t_start = setup.model.t_start
    at = t_start if at is None else at
    if at < t_start:
        raise Problem(tr("The time {at:g} lies before the start at {t:g}.", at=at, t=t_start))
    posed = pipeline.pose(setup.with_t_end(max(at, setup.t_end)))
    needed = max(at, t_start + _FEW_INSTANTS * instant(posed.task.t_end, t_start))
    run = posed.solve(t_end=min(needed, posed.task.t_end))
    if not run.covers(np.array([at])).all():
        raise Problem(joined(tr("The run does not reach t = {at:g}.", at=at), run.message))
    return OperatingPoint.on(run, at)


def _study(setup: Setup, point: OperatingPoint, options: PlantOptions) -> Study:
    if options.break_ is not None and not (options.input or options.output):
        return Study.of_loop(point, has_feedback(setup), options.break_)
    if options.break_ is None and options.input and options.output:
        return Study.of_plant(point, options.input, options.output)
    raise Problem(tr("Name an input and an output, or else only the signal at which to break the loop."))


def _warnings(setup: Setup, point: OperatingPoint, study: Study, is_cut: bool) -> list[str]:
    model = setup.model
    warnings = [*(study.instability() if (study.hidden.real > 0).any() else ()), *model.warnings]
    if not study.transfer.factor:
        warnings.append(tr("Here the output does not depend on the input."))
    elif not is_cut and (name := closing_signal(point, has_feedback(setup))):
        message = tr("A loop is closed through {name} already. For its own margins, break it at {name}.", name=name)
        warnings.append(message)
    if any(each.reset for each in model.events):
        warnings.append(tr("The linear model leaves out what events do."))
    return warnings


def _step_of(study: Study) -> tuple[StepFigures | None, list[str]]:
    """With what has to be said of any delay. One inside a loop may leave the step unknown, and all else known."""
    if isinstance(study.transfer, Transfer):
        return study.step, ([tr("The matrices leave the dead time out.")] if study.transfer.dead_time else [])
    remark = tr(
        "A delay gives endless poles or zeros. Only the slower poles are listed, and the matrices leave it out."
    )
    try:
        return study.step, [remark]
    except Problem as problem:
        return None, [remark, problem.message]


def plant_of(setup: Setup, options: PlantOptions) -> Plant:
    point, effort = _point_at(setup, options.at), options.effort
    study = _study(setup, point, options)
    system, transfer = study.system, study.transfer
    w = transfer.frequencies() if options.frequencies is None else np.array(options.frequencies, dtype=float)
    weights = np.array([options.weights.get(name, 1.0) for name in point.states])
    with np.errstate(all="ignore"):
        bode = Bode(w, np.exp(transfer.log_magnitude(w)), transfer.phase(w))
    K = None if effort is None else study.regulator(weights, effort)[0]
    K = study.placement(options.wanted_poles)[None] if options.place else K
    step, remarks = _step_of(study)
    return Plant(
        states=point.states,
        A=system.A,
        B=system.B[:, None],
        C=system.C[None],
        D=np.array([[system.D]]),
        poles=study.poles,
        zeros=study.zeros,
        gain=transfer.gain,
        step=step,
        bode=bode,
        margins=study.margins,
        K=K,
        L=study.observer(options.observer_poles)[:, None] if options.observe else None,
        dead_time=transfer.dead_time if isinstance(transfer, Transfer) else None,
        warnings=[*_warnings(setup, point, study, is_cut=options.break_ is not None), *remarks],
    )
