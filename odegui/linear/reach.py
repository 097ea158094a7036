"""How far along a run its linear model holds, and where on the way its matrices jump."""

import math
from dataclasses import dataclass

import numpy as np

from odegui.arrays import Array
from odegui.linear.snapshots import rates_and_slopes
from odegui.model.runtime.track import Run
from odegui.problem import tr
from odegui.solve.system import instant

_LEAST_JUMP = 1e-6
"""As a share of the largest that a rate or slope becomes in the run."""


@dataclass(frozen=True)
class Reach:
    t_end: float
    notes: list[str]
    jumps: Array


def reach_of(run: Run) -> Reach:
    """It ends at the first reset, or where the rates jump at a switch that depends on the states.

    There a small offset would move the time of the jump, which a linear model cannot show.
    """
    limits = [
        (firing.t, tr("the first reset, by “{name}”", name=run.system.events[firing.event].name))
        for firing in run.solution.firings
        if run.system.events[firing.event].reset is not None
    ][:1]
    limits.append((min(_first_contact(run), run.t_end), tr("the first contact")))
    obstacles, jumps = _switchings(run)
    limits += [(t, tr("the first switch in the equations")) for t in obstacles[:1].tolist()]
    t, cause = min(limits, key=lambda limit: limit[0])
    notes = [tr("Linearised up to {cause}, at t = {t:.6g}.", cause=cause, t=t)] if t < run.t_end else []
    return Reach(t, notes, jumps[jumps < t])


def _first_contact(run: Run) -> float:
    return min((spans[0][0] for spans in run.contacts.values()), default=math.inf)


def _switchings(run: Run) -> tuple[Array, Array]:
    """The times of those that end the linear model, and of all at which a rate or a slope jumps."""
    motion, compiled = run.motion, run.bound.compiled
    later = 1 + np.flatnonzero(np.diff(motion.regime_of))
    later = later[motion.starts[later] < _first_contact(run)]
    if not compiled.own_switches or not len(later):
        return np.empty(0), np.empty(0)
    times = motion.starts[later]
    modes = np.array([(0.0,) * len(compiled.switches) if each.holds else each.modes for each in motion.regimes])
    has_changed = modes[motion.regime_of[later]] != modes[motion.regime_of[later - 1]]
    by_state = has_changed[:, [i for i in compiled.own_switches if i not in compiled.switches_in_time]].any(axis=1)
    slides = np.array([bool(regime.slides) for regime in motion.regimes])[motion.regime_of[later]]
    has_jumped = _jumps(run, times)
    rates_jump = has_jumped[:, : len(compiled.states)].any(axis=1)
    return times[slides | (by_state & rates_jump)], times[has_jumped.any(axis=1)]


def _jumps(run: Run, times: Array) -> np.ndarray:
    """For each time, which rates and slopes jump. A jump, unlike a corner, does not shrink as it is approached."""

    def values(at: Array) -> Array:
        at = np.clip(at, run.t_start, run.t_end)
        inputs = run.evaluate("inputs", lambda: run.bound.compiled.inputs, at)
        return rates_and_slopes(run, at, np.vstack([run.motion.states(at), inputs]).T)

    aside = max(1e-10 * (run.t_end - run.t_start), 4 * instant(run.t_end, run.t_start))
    with np.errstate(all="ignore"):
        near, far = (np.abs(values(times + gap) - values(times - gap)) for gap in (aside, 100 * aside))
    sizes = np.abs(np.nan_to_num(values(np.linspace(run.t_start, run.t_end, 30)), posinf=0, neginf=0)).max(axis=0)
    has_jumped: np.ndarray = (near > far / 2) & (near > _LEAST_JUMP * sizes)
    return has_jumped
