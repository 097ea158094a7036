"""Cut a leg of a run, and work out what the next one inherits."""

from typing import NamedTuple

import numpy as np

from odegui.arrays import Array
from odegui.solve.firings import Firings
from odegui.solve.header import C
from odegui.solve.motion import Motion
from odegui.solve.projection import onto_constraints
from odegui.solve.regime import Regime
from odegui.solve.system import System, Vector, instant
from odegui.solve.task import Past, Seam, Solution

_DECAYED = 1e-3
"""A state that has kept its sign has decayed if it is below this share of its peak."""
_CLEAR = 1e-7
"""An event's function is clearly on a side if it has this share of the largest that it has been in the leg."""


class Cut(NamedTuple):
    """A leg as far as the time `t` and its events. `x` is the state that those have left."""

    t: float
    x: Vector
    motion: Motion
    firings: Firings
    regime: Regime
    evaluations: int


def cut_at(leg: Solution, system: System, t: float, t_start: float) -> Cut:
    motion, slack = leg.motion, instant(t, t_start)
    firings = Firings(leg.firings.rows[leg.firings.times <= t + slack])
    if t >= leg.ending.t:
        x = leg.final_state
    elif len(firings) and firings.times[-1] >= t - slack:
        x = firings[-1].after
    else:
        x = motion.states(np.array([t]))[:, 0].tolist()
    regime = motion.regimes[motion.regime_of.item(motion.starts.searchsorted(t, side="right") - 1)]
    if system.live_projection and t < leg.ending.t:  # What is solved for implicitly is right only where a step ends.
        x = onto_constraints(system.live_projection, t, x) or x
    kept = motion.first_steps(max(int(motion.starts.searchsorted(t)) - 1, 0))
    return Cut(t, x, kept, firings, regime, leg.evaluations)


def _functions_along(cut: Cut, system: System) -> Array:
    """Each event's function where each step begins, and at the cut. A clock's is 0."""

    def read(regime: Regime, t: Array, x: Array) -> Array:
        gauges = [each.gauge for each in system.under(regime.holds).events]
        return np.array([regime.over(each.value, t, x)[0] if each else np.zeros(len(t)) for each in gauges])

    motion, steps = cut.motion, np.arange(len(cut.motion.starts))
    last = read(motion.regimes[motion.regime_of[-1]], np.array([cut.t]), np.array(cut.x)[:, None])
    return np.nan_to_num(np.hstack([motion.evaluate_in_steps(read, steps, np.zeros(len(steps))), last]))


def _of_events(cut: Cut, system: System, last: Past | None) -> tuple[Array, Array, Array, Array]:
    """The fields of a `Past` that concern them."""
    counts, latest, sides = np.array(
        [last.counts, last.latest, last.sides] if last else np.zeros((3, len(system.events)))
    )
    if not system.events:
        return counts, latest, sides, sides
    counts += np.bincount(cut.firings.events, minlength=len(counts))
    latest[cut.firings.events] = cut.firings.times
    values, times = _functions_along(cut, system), np.append(cut.motion.starts, cut.t)
    for index, own in enumerate(values):
        clear = np.flatnonzero(np.abs(own) > _CLEAR * np.abs(own).max())[-1:]
        firings = cut.firings.rows[cut.firings.events == index]
        if len(firings) and (not len(clear) or latest[index] >= times[clear]):
            sides[index] = 0 if system.events[index].reset else Firings(firings)[-1].direction
        elif len(clear):
            sides[index] = np.sign(own[clear[0]])
    return counts, latest, sides, values[:, -1]


def seam_after(cut: Cut, after: Vector, system: System, last: Seam | None) -> Seam:
    """`system` is that of the leg, `last` the seam that it began at, and `after` the state that a change leaves."""
    passed = np.vstack([cut.motion.coefficients[:, 0], cut.x, *(last.past.extremes if last else ())])
    lowest, highest, sizes = passed.min(axis=0), passed.max(axis=0), np.abs(after)
    is_kept, peaks = np.equal(cut.x, after), np.maximum(-lowest, highest)
    has_sunk = bool((is_kept & (sizes > 0) & (sizes < C.SUNK * C.USUAL_SHARE * peaks)).any())
    # A state starts afresh at its new size if it has jumped, or has decayed, which keeps its digits.
    has_decayed = ((lowest > 0) | (highest < 0)) & (sizes < _DECAYED * peaks) & (not cut.regime.is_held)
    extremes = np.where(is_kept & ~has_decayed, [lowest, highest], after)
    past = Past(cut.t, cut.regime, extremes, *_of_events(cut, system, last.past if last else None))
    last = last or Seam(past, after, 0, 0, 0, has_sunk=False)
    steps, firings = last.steps + cut.motion.step_count, last.firings + len(cut.firings)
    return Seam(past, after, steps, firings, last.evaluations + cut.evaluations, last.has_sunk or has_sunk)
