"""The period with which a model's equations repeat, if they depend on the time."""

import math
from fractions import Fraction
from functools import lru_cache

import numpy as np

from odegui.model.functions import WAVES
from odegui.model.runtime.compiled import Compiled
from odegui.model.runtime.track import Run
from odegui.model.symbolic.calculus import partial
from odegui.model.symbolic.expr import TIME, TWO, ZERO, Expr, apply, number, varying_parts
from odegui.steady.balance import can_have_equilibria
from odegui.steady.box import evenly_scattered

_MOST_MULTIPLES = 24
"""Two drives have a common period if that is at most so many times either."""
_SAME, _TRIALS = 1e-9, 64


def _laws(compiled: Compiled) -> list[Expr]:
    """All that decides the motion, but for clocks."""
    resets = [rule for rule in compiled.model.events if rule.reset]
    of_events = [each for rule in resets for each in (rule.function, rule.only_if, *rule.reset.values()) if each]
    return [*compiled.live_rates, *compiled.resolve(of_events)]


@lru_cache(maxsize=16)
def periods_in(compiled: Compiled) -> tuple[Expr, ...]:
    """Of each wave, sawtooth and resetting clock in time."""
    periods = [rule.period for rule in compiled.model.events if rule.period and rule.reset]
    for node in varying_parts(_laws(compiled)):
        if node.op in (*WAVES, "floor"):
            [speed] = partial(node.args, TIME.key)
            if speed is not ZERO and not speed.varying:
                periods.append(apply("magnitude", (number(1) if node.op == "floor" else TWO * number(math.pi)) / speed))
    return tuple(dict.fromkeys(periods))


def is_driven(run: Run) -> bool:
    """A drive whose strength is set to zero does not count."""
    compiled = run.bound.compiled
    is_timed = any(TIME.key in law.varying for law in _laws(compiled)[len(compiled.states) :])
    return (
        is_timed or any(rule.period and rule.reset for rule in run.model.events) or not can_have_equilibria(run.bound)
    )


def repeats_after(run: Run, period: float) -> bool:
    """By trial, at times that are scattered over the run and over one period."""
    bound = run.bound
    clocks = [period / bound.constant(rule.period) for rule in run.model.events if rule.period and rule.reset]
    shares = evenly_scattered(1, _TRIALS, 2 + len(run.model.states)).T
    t = run.t_start + shares[0] * np.resize([period, run.t_end - run.t_start], _TRIALS)
    t = run.whole_steps(t)
    # The run may be at rest, where a drive that multiplies a state would not show.
    x = run.motion.states(run.t_start + shares[1] * (run.t_end - run.t_start))
    x += np.where(x.any(axis=1, keepdims=True), 0.0, shares[2:])
    laws = bound.function("laws of the motion", lambda: _laws(bound.compiled))
    now, later = (np.nan_to_num(laws.over(each, x, ())) for each in (t, t + period))
    # An event's function may change its sign from one period to the next, as sin(w t/2) does.
    now[len(x) :], later[len(x) :] = np.abs(now[len(x) :]), np.abs(later[len(x) :])
    are_same = np.abs(now - later) <= 1e3 * _SAME * np.abs(now).max(axis=1, keepdims=True)
    return bool(are_same.all()) and np.allclose(clocks, np.round(clocks), rtol=_SAME, atol=0)


def drive_period(run: Run) -> float | None:
    """The shortest, or None if none can be found."""
    periods = [each for each in map(run.bound.constant, periods_in(run.bound.compiled)) if 0 < each < math.inf]
    if not periods:
        return None
    ratios = [Fraction(each / max(periods)).limit_denominator(_MOST_MULTIPLES) for each in periods]
    common = max(periods) * max(math.lcm(*(each.numerator for each in ratios if each)), 1)
    if not repeats_after(run, common):
        return None
    # A square or a size of a wave repeats twice as often.
    return common / 2 if is_driven(run) and repeats_after(run, common / 2) else common
