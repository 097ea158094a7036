"""What a script cannot do."""

import numpy as np

from odegui.model.runtime.track import Run
from odegui.problem import Problem, joined, tr
from odegui.setup.setup import Setup
from odegui.solve.outcome import Outcome
from odegui.solve.system import Vector

NUDGE, PILE_UP = 1e-9, 1e-6
"""As shares of the time span: a script's step off an event, and the gap between events at which it gives up."""
SLIVER = 1e-3
"""The share of a nudge by which a script stops short of a break, so that no step meets the jump there."""
_A_PILE = 10
"""After so many events, a run that has come to rest is one whose events have piled up."""


def _cannot(what: str) -> Problem:
    return Problem(tr("A script cannot do {what}, which this set-up needs.", what=what))


def check_setup(setup: Setup) -> None:
    model, push = setup.model, setup.push
    measured = model.file.data and set(model.file.data.match) & set(model.inputs)
    for is_needed, what in (
        (model.dynamics.invariants, tr("constraints or implicit equations")),
        (model.is_map, tr("the steps of a map")),
        (model.has_delay, tr("a delay")),
        (model.has_noise, tr("noise")),
        (model.path, tr("the torques for an arm's path")),
        (measured, tr("an input that follows a table")),
        (push and push.feedback, tr("the LTV view's feedback")),
        (push and push.pushes, tr("a push in mid-run")),
        (setup.changes, tr("changes in mid-run")),
    ):
        if is_needed:
            raise _cannot(what)


def _rests_on_a_zero(run: Run, nudge: float) -> bool:
    """Whether a step off the start leaves an event's function at zero. A solver would then report it at once."""
    t, x = run.t_start, run.bound.start
    moved = np.add(x, nudge * np.array(run.system.live_rates.at(t, x, ()))).tolist()
    functions = [rule.function for rule in run.model.events if rule.function]
    watched = run.bound.function("script's events", lambda: run.bound.compiled.resolve(functions))
    return bool(functions) and 0 in watched.at(t + nudge, moved, ())


def check_run(run: Run, span: float) -> None:
    firings, rules = list(run.solution.firings), run.model.events
    if run.outcome is Outcome.FAILED:
        raise Problem(joined(tr("A script is written only for a run that succeeds."), run.message))
    is_held = any(last - first > PILE_UP * span for spans in run.contacts.values() for first, last in spans)
    if is_held or (run.outcome is Outcome.ZENO and len(firings) < _A_PILE):
        raise _cannot(tr("contact, in which a body rests on a barrier"))
    if any(regime.slides for regime in run.motion.regimes):
        raise _cannot(tr("sticking, or sliding along a switch"))
    first_of_instant = {each.t: each for each in reversed(firings)}
    for each in firings:
        rule, first = rules[each.event], first_of_instant[each.t]
        if each.t == run.t_start and not rule.at_start:
            raise _cannot(tr("an impact at the very start"))
        if rule.function and each.before != first.before and not _was_at_zero(run, each.event, first.t, first.before):
            raise _cannot(tr("events that set each other off in one instant"))
    if _rests_on_a_zero(run, NUDGE * span):
        raise _cannot(tr("an event that rests at its zero at the start"))


def _was_at_zero(run: Run, event: int, t: float, x: Vector) -> bool:
    """Whether the event was crossing by itself, before any reset of that instant."""
    function, nudge = run.model.events[event].function, NUDGE * (run.t_end - run.t_start)
    assert function is not None
    watched = run.bound.function(("script's event", event), lambda: run.bound.compiled.resolve([function]))
    move = nudge * np.array(run.system.live_rates.at(t, x, ()))
    before, after = (watched.at(t + way * nudge, np.add(x, way * move).tolist(), ())[0] for way in (-1, 1))
    return before * after < 0
