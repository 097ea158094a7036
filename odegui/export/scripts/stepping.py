"""How a script's solver is set to follow a run: its tolerances, its largest step, and where it starts afresh."""

import math
from dataclasses import dataclass

import numpy as np

from odegui.arrays import Array
from odegui.model.runtime.track import Run
from odegui.model.symbolic.calculus import rate
from odegui.solve.options import EXPLICIT_METHODS, SolverOptions

_FEWEST_STEPS, _MOST_STEPS = 200, 50_000
"""In a run. The first draws a smooth plot, and the second takes SciPy some tens of seconds."""
_BRIEF = 1e-3
"""The share of the span below which a pulse or a graze is not worth short steps throughout, at the first try."""
_MOST_BREAKS = 200
"""A longer list would bury the program."""
_SUDDEN = 0.02
"""A step below this share of the usual one tells that something sudden has happened."""
_CAREFUL_RTOL, _CAREFUL_SHARE = 1e-11, 0.2
"""At the last try: the tolerance, and the share of the largest step that is kept."""


@dataclass(frozen=True)
class Stepping:
    method: str
    rtol: float
    atol: float
    max_step: float
    breaks: tuple[float, ...]
    """Times at which the solver starts afresh, so that it cannot step over what happens there."""

    @property
    def is_stiff(self) -> bool:
        return self.method not in EXPLICIT_METHODS


def usual_stepping(run: Run, solver: SolverOptions, span: float) -> Stepping:
    """These solvers look at the ends of steps only, so no step may hold two crossings or a whole pulse."""
    edges = _edges_of_brief_pulses(run, span)
    graze = max(_narrowest_graze(run), _BRIEF * span)
    gap = min(_shortest(np.diff(np.setdiff1d(run.switchings, edges))), _shortest_gap_between_markers(run), graze)
    longest = max(min(span / _FEWEST_STEPS, gap / 2), span / _MOST_STEPS)
    periods = [each.period / 2 for each in run.system.events if each.period]
    peaks = np.abs(run.motion.states(run.plot_times)).max(axis=1)
    atol = solver.atol or _atol(solver.rtol, peaks[peaks > solver.rtol * peaks.max()])
    max_step = _rounded(min(longest, solver.max_step, *periods))
    # Other values would move a switch that goes by the states, so its times are listed only at the last try.
    breaks = tuple(edges.tolist()) if run.bound.compiled.switches_in_time else ()
    return Stepping(solver.method, solver.rtol, atol, max_step, breaks)


def careful_stepping(run: Run, usual: Stepping, span: float) -> Stepping:
    """For a run that the usual stepping fails to follow, as one with a smooth kick, or a state that dips very low."""
    states, rtol = run.motion.states(run.plot_times), min(usual.rtol, _CAREFUL_RTOL)
    keeps_its_sign = (states > 0).all(axis=1) | (states < 0).all(axis=1)
    sizes = np.where(keeps_its_sign, np.abs(states).min(axis=1), np.abs(states).max(axis=1))
    wanted = min(_CAREFUL_SHARE * usual.max_step, _narrowest_graze(run) / 2)
    max_step = _rounded(min(max(wanted, span / _MOST_STEPS), usual.max_step))
    breaks = tuple(sorted({*_edges_of_brief_pulses(run, span).tolist(), *_sudden_times(run, max_step)}))
    atol = min(usual.atol, _atol(rtol, sizes[sizes > 0]))
    # At such tolerances, SciPy's other stiff methods crawl or give up.
    return Stepping("LSODA" if usual.is_stiff else usual.method, rtol, atol, max_step, breaks)


def _rounded(step: float) -> float:
    return float(f"{step:.2g}")


def _atol(rtol: float, sizes: Array) -> float:
    """A power of ten, well below the error that `rtol` allows the smallest state. SciPy squares its reciprocal."""
    wanted = 1e-3 * rtol * (sizes.min() if len(sizes) else 1.0)
    return float(f"1e{math.floor(math.log10(max(wanted, 1e-100)))}")


def _shortest(gaps: Array) -> float:
    return float(gaps[gaps > 0].min(initial=math.inf))


def _edges_of_brief_pulses(run: Run, span: float) -> Array:
    times = run.switchings
    brief = np.flatnonzero(np.diff(times) < _BRIEF * span)
    edges = np.union1d(times[brief], times[brief + 1])
    return edges if len(edges) <= _MOST_BREAKS else edges[:0]


def _sudden_times(run: Run, max_step: float) -> list[float]:
    """The middle of each row of steps in which odegui had to go far more slowly than the script may."""
    motion = run.motion
    lengths = motion.ends - motion.starts
    is_short = lengths < min(max_step / 2, _SUDDEN * np.average(lengths, weights=lengths))
    edges = np.flatnonzero(np.diff(is_short, prepend=False, append=False))
    first, beyond = edges[::2], edges[1::2]
    is_fresh_start = np.isin(motion.starts[first], [run.t_start, *run.event_times, *run.switchings])
    middles = motion.ends[(first + beyond - 1) // 2][~is_fresh_start & (beyond - first > 1)]
    return middles.tolist() if len(middles) <= _MOST_BREAKS else []


def _shortest_gap_between_markers(run: Run) -> float:
    firings = run.solution.firings
    markers = [index for index, rule in enumerate(run.model.events) if not rule.reset]
    return min((_shortest(np.diff(firings.times[firings.events == each])) for each in markers), default=math.inf)


def _narrowest_graze(run: Run) -> float:
    """How soon after a crossing an event's function may be back at zero, as a parabola tells it."""
    firings, gaps = run.solution.firings, [math.inf]
    for index, (rule, event) in enumerate(zip(run.model.events, run.system.events, strict=True)):
        if rule.function:
            rates = [rate(each) for each in run.bound.compiled.resolve([rule.function])]
            rates += [rate(each) for each in run.bound.compiled.resolve(rates)]
            slope, bend = run.evaluate(("bend", index), rates.copy, firings.times[firings.events == index])
            with np.errstate(all="ignore"):
                back = -2 * slope / bend
            gaps.append(_shortest(back if rule.reset or event.stop == 1 else abs(back)))
    return min(gaps)
