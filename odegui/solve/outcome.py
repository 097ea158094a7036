"""How a run ended, in a sentence that says why, when and what to try."""

import math
from dataclasses import dataclass
from enum import Enum

import numpy as np
from scipy.linalg.lapack import dgesvx

from odegui.arrays import Array
from odegui.problem import joined, tr
from odegui.solve.options import EXPLICIT_METHODS, MAX_BYTES, MAX_EVENTS, MAX_STEPS, SolverOptions
from odegui.solve.regime import VectorField
from odegui.solve.system import Modes, System, Vector, all_finite

_SPARE_DECADES = 0.1
"""A step that is advised leaves room for the further steps that events make."""
_SINGULAR = 1e-14
"""A matrix whose inverse condition is below this leaves a solution fewer than two digits."""
_COLLAPSED = 1e-5
"""A determinant that has just fallen to this share of itself is on its way to zero, and has stalled the steps."""
_RATES_BLOW_UP, _STATES_BLOW_UP = 10, 1e4
"""In a stalled run, a rate blows up if it has grown so much recently, and a state if it has since the start."""
_OVERFLOWING = 1e100
"""From about here the cube of a state overflows, so rates without a value show a blow-up, and no edge of a domain."""

_OVERFLOWING_IN_A_STEP = 1e30
"""A map can go from here past any number in one step."""

Moment = tuple[float, Vector]


class Outcome(Enum):
    FINISHED = "finished"
    EVENT = "event"
    ZENO = "zeno"
    FAILED = "failed"


@dataclass(frozen=True)
class MissingValue:
    """Where something had no value. Whoever wrote the system can tell from it which term is to blame."""

    t: float
    x: Vector
    reset: int | None = None
    """The event whose reset it was, or None for the rates."""
    divisor: int | None = None
    """Which of the system's divisors has come to zero, if the motion hovers there."""
    is_singular: bool = False
    """Whether the equations have ceased to give their unknowns."""


@dataclass(frozen=True)
class Ending:
    outcome: Outcome
    t: float
    message: str
    gap: MissingValue | None = None


def finished(t: float) -> Ending:
    return Ending(Outcome.FINISHED, t, tr("The run reaches the end of its time span at t = {t:.7g}.", t=t))


def stopped_by(t: float, name: str) -> Ending:
    return Ending(Outcome.EVENT, t, tr("The run is stopped by “{name}” at t = {t:.7g}.", name=name, t=t))


def at_rest_for_ever(t: float) -> Ending:
    return Ending(Outcome.ZENO, t, tr("The motion came to rest at t = {t:.7g}, and nothing can move it again.", t=t))


def came_to_rest(t: float, two_switches: bool = False) -> Ending:
    """Where the rules know no way to go on."""
    if two_switches:
        message = tr("The motion came to rest on two switches at once at t = {t:.7g}, and the run ends there.", t=t)
    else:
        message = tr("The motion came to rest at t = {t:.7g}, where events pile up without end.", t=t)
        message = joined(message, tr("Their resets give no reaction that could hold it there."))
    return Ending(Outcome.ZENO, t, message)


def _failed(t: float, cause: str, advice: str = "", gap: MissingValue | None = None) -> Ending:
    message = joined(tr("The run failed at t = {t:.7g}: {cause}.", t=t, cause=cause), advice)
    return Ending(Outcome.FAILED, t, message, gap)


def no_reset_value(t: float, x: Vector, event: int, name: str) -> Ending:
    return _failed(t, tr("the reset of “{name}” has no value", name=name), gap=MissingValue(t, x, reset=event))


def no_state_after_change(t: float) -> Ending:
    return _failed(t, tr("no state meets the constraints after the change"), tr("Try a smaller change."))


def too_many_events(t: float) -> Ending:
    cause = tr("it passed the limit of {limit:,} events or switchings", limit=MAX_EVENTS)
    return _failed(t, cause, tr("Try a shorter time span, or let an event stop the run."))


def too_much_memory(t: float) -> Ending:
    cause = tr("it passed the limit of {limit} MB of memory", limit=MAX_BYTES // 10**6)
    return _failed(t, cause, tr("Try a shorter time span or looser tolerances."))


def too_long_a_delay(t: float) -> Ending:
    cause = tr("a delay reaches back over more steps than can be kept")
    return _failed(t, cause, tr("Try a shorter delay or looser tolerances."))


def too_short_a_delay(t: float, lag: float) -> Ending:
    """The run is refused before it starts."""
    cause = tr("no step can be longer than the delay of {lag:g}, and such steps would pass the limit", lag=lag)
    return _failed(t, cause, tr("Try a delay of 0, or a shorter time span."))


def no_next_step(t: float, x: Vector) -> Ending:
    if max(map(abs, x)) > _OVERFLOWING_IN_A_STEP:
        return _failed(t, tr("the solution blows up"), tr("Try another start, or fewer steps."))
    return _failed(t, tr("the equations have no value from here on"), gap=MissingValue(t, x))


def unresolvable(t: float) -> Ending:
    cause = tr("an event or switch varies too fast to be followed")
    return _failed(t, cause, tr("Try a smaller largest step, or a smoother expression."))


def too_deep_a_dip(t: float) -> Ending:
    cause = tr("a state becomes too small for the computer's numbers, and would later grow back")
    return _failed(t, cause, tr("Write its equation for its logarithm."))


def lost_in_rounding(t: float) -> Ending:
    cause = tr("a state is nearer to its rest than the computer's numbers can tell, and would later grow away from it")
    return _failed(t, cause, tr("Write its equation for its distance from that value."))


def too_many_steps(t: float, options: SolverOptions) -> Ending:
    advice = tr("Try a larger step.") if options.fixed_step else tr("Try looser tolerances or no largest step.")
    advice = tr("Try looser tolerances.") if options.longest_step == math.inf else advice
    cause = tr("it passed the limit of {limit:,} steps", limit=MAX_STEPS)
    return _failed(t, cause, joined(advice, tr("A shorter time span helps too.")))


def too_short_steps(t: float, options: SolverOptions, span: float) -> Ending:
    """The run is refused before it starts."""
    steps = {"step": options.longest_step, "limit": MAX_STEPS}
    cause = tr("steps of {step:g} would pass the limit of {limit:,} steps", **steps)
    enough = 10.0 ** math.ceil(math.log10(span / MAX_STEPS) + _SPARE_DECADES)
    if options.fixed_step:
        return _failed(t, cause, tr("Try a step of {step:g} or more, or a shorter time span.", step=enough))
    return _failed(t, cause, tr("Try a largest step (max_step) of {step:g} or more, or none.", step=enough))


def reset_in_collision(t: float) -> Ending:
    advice = tr("Let the event fire before the collision, as at a surface with a radius.")
    return _failed(t, tr("the rates blow up, and still do after the reset"), advice)


def too_stiff(field: VectorField, options: SolverOptions, t: float, x: Vector, h: float) -> Ending | None:
    """An ending if it is stability, not accuracy, that holds an explicit method to steps of length `h`."""
    if options.method not in EXPLICIT_METHODS or -h * np.linalg.eigvals(field.jacobian(t, x)).real.min() < 1:
        return None
    cause = tr("the equations are too stiff for {method}", method=options.method)
    return _failed(t, cause, tr("Try the method Radau, BDF or LSODA."))


def singular(system: System, modes: Modes, t: float, x: Vector, recent: Moment | None = None) -> Ending | None:
    """An ending if the mass matrix is singular to rounding or, since a `recent` moment, has nearly become so."""
    for block in system.mass_blocks:
        entries = block.at(t, x, modes)
        if not all_finite(entries):
            continue
        # LAPACK takes its matrices by columns, and a matrix is as singular as its transpose.
        matrix = np.array(entries).reshape(math.isqrt(len(entries)), -1).T
        lost = _is_singular(matrix)
        if recent is not None and not lost:
            first = np.reshape(block.at(*recent, modes), matrix.shape)
            lost = np.linalg.slogdet(matrix)[1] < np.linalg.slogdet(first)[1] + math.log(_COLLAPSED)
        if lost:
            return _failed(t, tr("the mass matrix is singular"), gap=MissingValue(t, x, is_singular=True))
    return None


def _is_singular(matrix: Array) -> bool:
    # This routine scales rows and columns first, so that a choice of units cannot make a matrix look singular.
    *_, inverse_condition, _, _, _ = dgesvx(matrix, matrix[:, :1], fact="E")
    return bool(inverse_condition < _SINGULAR)


def stalled(
    field: VectorField, options: SolverOptions, t: float, x: Vector, start: Moment, recent: Moment, divisor: int | None
) -> Ending:
    """Why no further step can be taken. `divisor` is the one that has come to zero, if any."""
    if ending := singular(field.system, field.regime.modes, t, x, recent):
        return ending
    size, was_at_edge, no_value = max(map(abs, x)), field.touched_edge, tr("the equations have no value from here on")
    rates, recent_rates = field.rates(t, x), field.rates(*recent)
    rates_blow_up = any(abs(now) > _RATES_BLOW_UP * abs(then) for now, then in zip(rates, recent_rates, strict=True))
    if size < _OVERFLOWING and not all_finite(rates):
        return _failed(t, no_value, gap=MissingValue(t, x))
    if divisor is not None and not rates_blow_up:
        return _failed(t, no_value, gap=MissingValue(t, x, divisor=divisor))
    edge = field.last_without_value or (t, x)
    is_pole = rates_blow_up and any(map(math.isinf, field.rates(*edge)))  # A stage can land right on one.
    if size < _OVERFLOWING and was_at_edge and not is_pole:
        return _failed(t, no_value, gap=MissingValue(*edge))
    if options.fixed_step and size < _OVERFLOWING and not rates_blow_up:
        return _failed(t, tr("the step is lost in the rounding of t"), tr("Try a larger step."))
    if options.fixed_step:
        advice = tr("Try a smaller step, or the method DOP853, which tells whether the true solution blows up too.")
        return _failed(t, tr("the solution blows up"), advice)
    advice = tr("Check the signs in the equations, or end the run before then with the time span or an event.")
    if size > _STATES_BLOW_UP * max(map(abs, start[1])):
        return _failed(t, tr("the solution blows up"), advice)
    if not rates_blow_up:
        advice = tr("Start nearer to t = 0, or try the method Radau.")
        return _failed(t, tr("the step is lost in the rounding of t"), advice)
    return _failed(t, tr("the rates blow up, as in a collision, and the steps shrink to nothing"), advice)
