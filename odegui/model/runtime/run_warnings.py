"""What a finished run has to tell about events that cannot fire as meant, and about a tolerance that hides motion."""

import numpy as np

from odegui.model.functions import WAVES
from odegui.model.language.syntax import as_text
from odegui.model.model import EventRule
from odegui.model.runtime.bound import Bound
from odegui.model.symbolic.calculus import rate, rounding
from odegui.model.symbolic.expr import TIME, Expr, walk
from odegui.problem import tr
from odegui.solve.options import SolverOptions
from odegui.solve.system import NOISE, ROUNDINGS, System, Vector
from odegui.solve.task import Solution

_PERIODIC = (*WAVES, "floor")
_NEARLY_HALTED = 1e-9
"""The share of its speed that rounding may leave to a body which a reset halts."""


def run_warnings(bound: Bound, system: System, solution: Solution) -> list[str]:
    return [
        *bound.model.warnings,
        *_on_the_start(bound),
        *barrier_questions(bound, system, solution),
        *_on_events(bound, solution),
    ]


def _on_the_start(bound: Bound) -> list[str]:
    if not bound.moved_starts:
        return []
    values = ", ".join(f"{name} = {bound.starts[name]:.6g}" for name in bound.moved_starts[:6])
    return [
        tr("The start missed the constraints, and was moved to the nearest that meets them: {values}.", values=values)
    ]


def barriers_in_doubt(bound: Bound, system: System, solution: Solution) -> list[int]:
    """The events on whose barrier the body starts, and which leave it unheld for want of a solid side."""
    if len(system.events) != len(bound.model.events):  # A linear model is solved without them.
        return []
    return [index for index in range(len(system.events)) if _is_in_doubt(bound, system, solution, index)]


def _is_in_doubt(bound: Bound, system: System, solution: Solution, index: int) -> bool:
    rule, event = bound.model.events[index], system.events[index]
    has_a_side = event.direction or event.is_comparison or event.stop == 1
    if has_a_side or not (rule.function and rule.reset and _starts_at_zero(bound, rule.function)):
        return False
    if _starts_at_zero(bound, speed := rate(rule.function)):
        return _halts_a_body(bound, system, index)
    return index not in solution.firings.events and _leaves_for_good(bound, rule, speed)


def _leaves_for_good(bound: Bound, rule: EventRule, speed: Expr) -> bool:
    """Whether the reset would turn the body back, and no force does, as gravity does for a ball that is thrown up."""

    def values(roots: list[Expr], x: Vector) -> Vector:
        return bound.live(*roots).at(bound.model.t_start, x, ())

    before = bound.start
    reset = dict(zip(rule.reset, values(list(rule.reset.values()), before), strict=True))
    after = [reset.get(name, x) for name, x in zip(bound.model.states, before, strict=True)]
    arriving, *conditions = values([speed, *filter(None, (rule.truth, rule.only_if))], before)
    [leaving] = values([speed], after)
    if not (arriving and all(conditions) and leaving / arriving <= _NEARLY_HALTED):
        return False
    at_rest = [a + (b - a) * arriving / (arriving - leaving) for a, b in zip(before, after, strict=True)]
    return values([rate(speed)], at_rest)[0] / arriving >= 0


def _starts_at_zero(bound: Bound, function: Expr) -> bool:
    def build() -> list[Expr]:
        resolved = bound.compiled.resolve([function])
        return [*resolved, *rounding(resolved)]

    value, error = bound.function(("with rounding", function), build).at(bound.model.t_start, bound.start, ())
    return abs(value) <= ROUNDINGS * abs(error)


def _halts_a_body(bound: Bound, system: System, event: int) -> bool:
    """A reset that only counts, or lets the body pass, makes no barrier."""
    t, x, barriers = bound.model.t_start, bound.start, system.barriers
    return barriers is not None and any(barriers.hold(event, 0, side, t, x, list(map(abs, x))) for side in (1, -1))


def barrier_questions(bound: Bound, system: System, solution: Solution) -> dict[str, str]:
    """Each warning, with the bare question that is enough beside buttons. One serves a whole family."""
    events, questions = bound.model.events, {}
    for rule in {events[index].place: events[index] for index in barriers_in_doubt(bound, system, solution)}.values():
        warning = tr(
            "The motion starts on “{name}”, which does not say which side is solid, so nothing holds it there. "
            'Write direction = "falling" if it is solid where {gap} < 0, and "rising" if it is where {gap} > 0.',
            name=rule.name,
            gap=as_text(rule.condition),
        )
        questions[warning] = tr("Which side of {gap} = 0 is solid?", gap=as_text(rule.condition))
    return questions


def _on_events(bound: Bound, solution: Solution) -> list[str]:
    warnings = []
    for index, rule in enumerate(bound.model.events):
        if rule.at_start or rule.function is None:
            continue
        if index in solution.zero_at_start and _names_a_time(rule.function):
            sentence = tr("“{name}” falls on the start, where no event fires. Add at_start = true.", name=rule.name)
            warnings.append(sentence)
        elif index in solution.true_at_start:
            sentence = tr(
                "The condition of “{name}” is already true at the start, so it fires only after it has been false. "
                "To fire it at the start too, add at_start = true.",
                name=rule.name,
            )
            warnings.append(sentence)
    return warnings + [
        tr("The function of “{name}” only jumps, and a jump is no zero. Write a comparison.", name=rule.name)
        for rule in bound.model.events
        if rule.only_jumps
    ]


def undecided_events(bound: Bound, solution: Solution) -> list[str]:
    names = (bound.model.events[index].name for index in solution.undecided)
    return [tr("“{name}” comes within rounding errors of firing, and is taken not to fire.", name=it) for it in names]


def _names_a_time(function: Expr) -> bool:
    return function.varying == TIME.varying and not any(node.op in _PERIODIC for node in walk([function]))


def hidden_by_atol(bound: Bound, system: System, solution: Solution, options: SolverOptions) -> list[str]:
    if options.atol is None or options.fixed_step:
        return []
    motion = solution.motion
    if min(map(abs, solution.final_state)) >= NOISE * options.atol:
        return []
    sizes = np.maximum(np.abs(motion.coefficients[:, 0].T.copy()).max(axis=1), np.abs(solution.final_state))
    is_hidden = (sizes > 0) & (sizes < NOISE * options.atol)
    if not is_hidden.any():
        return []
    is_hidden &= motion.coefficients[:, 1:].any(axis=(0, 1))
    # A state that only gathers the rounding errors of its rate has no motion to hide.
    regime = motion.regimes[motion.regime_of[-1]]
    details = regime.at(system.under(regime.holds).rates_in_detail, motion.ends[-1], solution.final_state)
    is_hidden &= ~(sizes <= ROUNDINGS * np.reshape(details, (3, -1))[1] * (motion.ends[-1] - motion.starts[0]))
    hidden = [name for name, hides in zip(bound.model.states, is_hidden, strict=True) if hides]
    sentence = tr(
        "atol = {atol:g} hides the motion of {names}, so its values and events cannot be trusted. Set atol to auto.",
        atol=options.atol,
        names=", ".join(hidden[:6]),
    )
    return [sentence] if hidden else []
