"""The largest Lyapunov exponent: the rate at which a small offset from a run grows in the long run."""

from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from odegui.arrays import Array
from odegui.control.plant import OperatingPoint
from odegui.linear.growth import growth_along
from odegui.linear.map_exponent import exponent_of_map
from odegui.linear.transition import Transitions, linear_until
from odegui.model.runtime.track import Run
from odegui.model.symbolic.calculus import partial
from odegui.problem import Problem, tr
from odegui.progress import Pause
from odegui.solve.driver import solve
from odegui.solve.options import SolverOptions
from odegui.solve.outcome import Outcome
from odegui.solve.task import Earlier, Legs

_MOST_STRETCH, _MOST_PIECES = 256, 100_000
"""A run that is too short to tell is made up to so many times as long, unless it has so many pieces already."""
_LONG = 4000
"""Offsets that have kept their size say nothing until the run has so many pieces, which is some hundreds of swings."""
_ARRIVED, _NOISE = 0.05, 1e-6
"""A state has arrived at a rest if it stays within the first share of its range, or the second of its value."""
_ALIKE, _RESOLUTION = 0.1, 0.2
"""Two rates agree if they differ by this share, or by so many e-foldings in the time that was asked for."""
_TREND, _UNLIKE, _FADED = 1.01, 2.0, 0.01
"""A motion is a transient if the spread of A(t) changes by the first factor from each quarter to the next, or by the
second between any two. It is over once that spread would make less than the third number of e-foldings."""
_MOST_PARTS = 64
_AGREEMENT, _FOLDINGS = 0.003, 0.03
"""Twice the pieces may change the exponent by this share, and the whole growth by so many e-foldings more."""
_EVEN_TIMES = 1000
_AMPLE, _TELLING, _NIL = 10.0, 1.0, 0.01
"""With fewer e-foldings than the first, a rate may come from one close pass, so a longer run must confirm it. With
fewer than the second, the offset that grows most has not yet come to the fore. The third are as good as none."""
_STEEPEST_POWER = 2.5
"""Where the period depends on the swing, nearby runs part in proportion to the time, or at most to its square."""


class _Estimate(NamedTuple):
    rate: float
    scatter: float
    """How far the parts of the run disagree about it. Infinite for a transient."""
    span: float
    pieces: int

    @property
    def foldings(self) -> float:
        return abs(self.rate) * self.span

    def is_zero(self, resolution: float) -> bool:
        """Whether it is slight, and the parts of the run show no common trend."""
        has_trend = abs(self.rate) > 2 * self.scatter and self.foldings > _NIL
        return not has_trend and abs(self.rate) + self.scatter <= resolution

    def is_clear(self, earlier: "_Estimate | None", resolution: float) -> bool:
        """Whether offsets have changed enough, at a rate that holds through the run."""
        allowed = _ALIKE * abs(self.rate)
        if self.foldings > _AMPLE:
            return self.scatter <= allowed + min(resolution, allowed)
        is_confirmed = earlier is not None and abs(self.rate - earlier.rate) <= allowed
        return self.foldings > _TELLING and self.scatter <= allowed and is_confirmed


def largest_exponent(run: Run, solver: SolverOptions, skip: float, pause: Pause) -> float:
    """From the time `skip` on. Where the run does not show it clearly, it is solved further, and more is skipped."""
    if len(run.change_times):
        raise Problem(tr("A run that is changed on its way has no Lyapunov exponent."))
    run.model.require_ordinary(tr("Lyapunov exponent"), takes_maps=True)
    if run.model.is_map:
        return exponent_of_map(run, skip, pause)
    system = run.system
    legs = run.task.legs or Legs(lambda _: system, lap=run.t_end - run.t_start)
    resolution, earlier, stretch = _RESOLUTION / (run.t_end - skip), None, 1
    while True:
        if linear_until(run) < run.t_end or run.outcome is Outcome.ZENO:
            raise Problem(tr("A motion that slides, or rests on a barrier, has no Lyapunov exponent."))
        if (of_rest := _of_the_rest(run, resolution)) is not None:
            return of_rest
        found = _estimate(run, skip, pause)
        # A table or a planned course ends with the run.
        can_go_on = run.outcome is Outcome.FINISHED and not (run.bound.signals or run.bound.changes)
        is_longest = stretch == _MOST_STRETCH or found.pieces > _MOST_PIECES
        is_last = is_longest or not can_go_on
        if found.is_clear(found if is_last else earlier, resolution):
            return found.rate
        was_zero = is_last or (earlier is not None and earlier.is_zero(resolution))
        if found.is_zero(resolution) and was_zero and (is_longest or found.pieces > _LONG):
            return 0.0
        if is_last:
            raise Problem(tr("The run is too short to tell whether an offset keeps growing. Try a later end time."))
        factor = min(4 if found.foldings < _TELLING and found.pieces < _LONG / 2 else 2, _MOST_STRETCH // stretch)
        span, stretch = factor * (run.t_end - run.t_start), factor * stretch
        known = Earlier(run.solution, run.task.t_end) if solver == run.solver else None
        task = replace(run.task, t_end=run.t_start + span, options=solver, legs=legs)
        run, earlier = Run(run.bound, task, solve(task, lambda _: pause(), known)), found
        if run.outcome is Outcome.FAILED:
            raise Problem(
                tr("The motion cannot be followed past t = {t:.4g}, so it has no Lyapunov exponent.", t=run.t_end)
            )
        skip = max(skip, run.t_start + span / 4)


def _of_the_rest(run: Run, resolution: float) -> float | None:
    """The leading eigenvalue, of linear equations, of an equilibrium that the run is on, or of a stable one nearby."""
    compiled, late = run.bound.compiled, run.t_end - (run.t_end - run.t_start) / 4
    resets, firings = [index for index, rule in enumerate(run.model.events) if rule.reset], run.solution.firings
    is_reset = any(run.model.events[index].period is not None for index in resets)
    is_reset |= bool(np.isin(firings.events[firings.times > late], resets).any())
    is_timed = compiled.depends_on_time or compiled.switches_in_time
    if is_timed and not resets and _is_only_forced(run):
        with suppress(Problem):
            return _leading(OperatingPoint.on(run, run.t_end))
    if is_timed or is_reset or (run.switchings > late).any():
        return None
    with suppress(Problem):  # Without a linear model at the end, the offset itself is followed.
        end = OperatingPoint.on(run, run.t_end)
        states = np.vstack([run.motion.coefficients[:, 0], end.x])
        ranges = np.ptp(states, axis=0)
        if not (resets or compiled.switches) and (compiled.is_affine or not ranges.any()):
            return _leading(end)
        if not (rest := end.nearest_equilibrium()):
            return None
        gaps = np.abs(states[max(int(run.motion.starts.searchsorted(late)) - 1, 0) :] - rest.x)
        if (gaps <= _ARRIVED * ranges + _NOISE * np.abs(rest.x)).all() and (rate := _leading(rest)) <= 0:
            return rate if abs(_leading(end) - rate) <= _ALIKE * (abs(rate) + resolution) else None
    return None


def _is_only_forced(run: Run) -> bool:
    """Whether the equations are linear, and the time enters only by a force, which moves all runs alike."""
    compiled = run.bound.compiled
    slopes = (slope for state in compiled.states for slope in partial(compiled.live_rates, state))
    return len(compiled.switches) == len(compiled.switches_in_time) and not any(each.varying for each in slopes)


def _leading(point: OperatingPoint) -> float:
    return float(point.free.poles.real.max())


def _estimate(run: Run, skip: float, pause: Pause) -> _Estimate:
    transitions = Transitions(run, np.array([skip, run.t_end]), pause)
    times, growth = _checked_growth(run, transitions, skip)
    ends = np.linspace(skip, run.t_end, 5)
    rate, quarters = _rate(times, growth, skip, run.t_end), list(pairwise(ends.tolist()))
    extent = run.t_end - skip, transitions.piece_count
    if _is_transient(np.array([transitions.spread(*each) for each in quarters]) * (run.t_end - skip)):
        return _Estimate(rate, np.inf, *extent)
    if rate > 0 and _grows_as_a_power(times, growth):
        return _Estimate(0.0, 0.0, *extent)
    if rate > 0 and _is_leaving(run, skip, rate) and not _is_linear(run):
        return _Estimate(rate, np.inf, *extent)
    first, second = (_rate(times, growth, *half) for half in pairwise(ends[::2].tolist()))
    standard_error = np.std([_rate(times, growth, *each) for each in quarters], ddof=1) / 2
    return _Estimate(rate, max(abs(first - second) / 2, float(standard_error)), *extent)


def _is_leaving(run: Run, skip: float, rate: float) -> bool:
    """Whether a state itself grows, at half the rate of an offset or more. It has yet to meet what will limit it."""
    states = run.motion.states(np.linspace(skip, run.t_end, 4 * _EVEN_TIMES))
    ranges = np.ptp(states.reshape(len(states), 4, -1), axis=2)[:, 1:]
    shrunk = ranges[:, 1:] * np.exp(-rate / 2 * (run.t_end - skip) / 4)
    return bool((shrunk > ranges[:, :-1]).all(axis=1).any())


def _is_linear(run: Run) -> bool:
    """In the states, so that a motion grows alike at any size. The coefficients may change with the time."""
    compiled, rules = run.bound.compiled, [rule for rule in run.model.events if rule.reset]
    triggers = compiled.resolve([each for rule in rules for each in (rule.function, rule.truth, rule.only_if) if each])
    if len(compiled.switches) > len(compiled.switches_in_time):
        return False
    laws = [*compiled.live_rates, *compiled.resolve([each for rule in rules for each in rule.reset.values()])]
    slopes = (slope for state in compiled.states for slope in partial(laws, state))
    return all(each.varying.isdisjoint(compiled.states) for each in (*triggers, *slopes))


def _is_transient(spreads: Array) -> bool:
    """By the spread of A(t) in each quarter. One that is growing counts however small it is, as it leads elsewhere."""
    before, after = spreads[:-1], spreads[1:]
    if (after > _TREND * before).all() or after[-1] > _UNLIKE * before.max():
        return True
    is_changing = (before > _TREND * after).all() or spreads.max() > _UNLIKE * spreads.min()
    return bool(is_changing and spreads[2:].max() > _FADED)


def _checked_growth(run: Run, transitions: Transitions, skip: float) -> tuple[Array, Array]:
    """Twice the pieces must give the same rate."""
    if bad := [t for t, jump in transitions.jumps.items() if t < run.t_end and not np.isfinite(jump).all()]:
        t = bad[0]
        raise Problem(
            tr("At t = {t:.6g} the motion grazes a surface, or meets two at once, so it has no Lyapunov exponent.", t=t)
        )
    parts, rough = 2, _rate(*_growth(transitions, 1, run.t_start), skip, run.t_end)
    while parts <= _MOST_PARTS:
        times, growth = _growth(transitions, parts, run.t_start)
        if not np.isfinite(growth).all():
            t = times[np.isfinite(growth).argmin()]
            raise Problem(
                tr("By t = {t:.4g} a small offset is wiped out or infinite, so it has no rate of growth.", t=t)
            )
        rate = _rate(times, growth, skip, run.t_end)
        if abs(rate - rough) <= _AGREEMENT * abs(rate) + _FOLDINGS / (run.t_end - skip):
            return times, growth
        parts, rough = 2 * parts, rate
    raise Problem(tr("The Lyapunov exponent changes as it is worked out more finely. Try a tighter tolerance."))


def _growth(transitions: Transitions, parts: int, t_start: float) -> tuple[Array, Array]:
    return growth_along(transitions.pieces(parts), len(transitions.sizes), t_start)


@np.errstate(all="ignore")
def _rate(times: Array, growth: Array, since: float, until: float) -> float:
    """The slope of the best line. Unlike that between the ends, it hardly depends on where in a swing those fall."""
    shares = np.linspace(-0.5, 0.5, _EVEN_TIMES)
    heights = np.interp(since + (shares + 0.5) * (until - since), times, growth)
    return float(shares @ (heights - heights.mean()) / (shares @ shares) / (until - since))


def _grows_as_a_power(times: Array, growth: Array) -> bool:
    """Whether a low power of the time fits better than an exponential does. The exponent is then zero."""
    shares = np.linspace(0.1, 1, _EVEN_TIMES)
    heights = np.interp(times[0] + shares * (times[-1] - times[0]), times, growth)
    (power, _), (power_misfit,), *_ = np.polyfit(np.log(shares), heights, 1, full=True)
    _, (line_misfit,), *_ = np.polyfit(shares, heights, 1, full=True)
    return bool(power < _STEEPEST_POWER and power_misfit < line_misfit)
