"""A plant and its figures, as scripts ask for them."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from odegui.control.lqr import steady_gain
from odegui.control.plant import OperatingPoint, checked_input, checked_output
from odegui.control.state_space import Roots, roots_of
from odegui.control.step import StepFigures, StepResponse
from odegui.control.transfer import Margins, Transfer
from odegui.lab import pipeline
from odegui.lab.setup import Setup
from odegui.model.quantities import read_number
from odegui.problem import NOWHERE, Problem, joined, tr
from odegui.solve.system import Array

MOST_FREQUENCIES = 10_000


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
    poles: Roots
    zeros: Roots
    gain: float | None
    step: StepFigures | None
    bode: Bode
    margins: Margins
    K: Array | None
    warnings: list[str]


def _point_at(setup: Setup, at: float | None) -> OperatingPoint:
    t_start = setup.model.t_start
    if at is None or at == t_start:
        bound = pipeline.bind(setup)
        return OperatingPoint(bound, t_start, np.array(bound.start))
    if at < t_start:
        raise Problem(tr("The time {at:g} lies before the start at {t:g}.", at=at, t=t_start))
    run = pipeline.run(setup.with_t_end(max(at, setup.t_end) if setup.model.path else at))
    if not run.covers(np.array([at])).all():
        raise Problem(joined(tr("The run does not reach t = {at:g}.", at=at), run.message))
    return OperatingPoint.on(run, at)


def _frequencies(given: Iterable[float | str]) -> Array:
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise Problem(tr("The frequencies must be a list of numbers."))
    w = np.array([read_number(each, NOWHERE) for each in given])
    if (w < 0).any() or len(w) > MOST_FREQUENCIES:
        raise Problem(tr("Give at most {limit:,} frequencies, each 0 or more.", limit=MOST_FREQUENCIES))
    return w


def _weights(setup: Setup, given: Mapping[str, float | str], effort: float | None) -> Array:
    weights = {setup.state_named(key): read_number(text, NOWHERE) for key, text in given.items()}
    if weights and effort is None:
        raise Problem(tr("The weights are for a gain. Ask for it with a weight on the effort."))
    if any(each < 0 for each in weights.values()) or not (effort is None or 0 < effort < math.inf):
        raise Problem(tr("A state's weight must be 0 or more, and that on the effort above 0."))
    return np.array([weights.get(name, 1.0) for name in setup.model.states])


def lti(
    setup: Setup,
    input_name: str,
    output_name: str,
    at: float | None,
    frequencies: Iterable[float | str] | None,
    weights: Mapping[str, float | str],
    effort: float | None,
) -> Plant:
    """About the state at the time `at`, or else the start. An `effort` asks for the steady-state LQR gain."""
    model, state_weights = setup.model, _weights(setup, weights, effort)
    names = checked_input(model, input_name), checked_output(model, output_name)
    system = _point_at(setup, at).system(*names)
    minimal = system.minimal()
    transfer = Transfer.of(minimal)
    w = transfer.frequencies() if frequencies is None else _frequencies(frequencies)
    with np.errstate(all="ignore"):
        bode = Bode(w, np.exp(transfer.log_magnitude(w)), transfer.phase(w))
    warnings = [*model.warnings, *([] if transfer.factor else [tr("Here the output does not depend on the input.")])]
    return Plant(
        states=list(model.states),
        A=system.A,
        B=system.B[:, None],
        C=system.C[None],
        D=np.array([[system.D]]),
        poles=roots_of(system.A),
        zeros=transfer.zeros
        if len(minimal.B) == len(system.B) or not transfer.factor
        else system.zeros_and_factor()[0],
        gain=transfer.gain,
        step=StepResponse(minimal, transfer).figures(),
        bode=bode,
        margins=transfer.margins(),
        K=None if effort is None else steady_gain(system.A, system.B[:, None], state_weights, effort),
        warnings=warnings,
    )
