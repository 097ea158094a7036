"""The largest Lyapunov exponent of a map, for each step."""

import math
from collections.abc import Iterator

import numpy as np

from odegui.arrays import Array
from odegui.linear.growth import growth_along
from odegui.linear.transition import Scaled
from odegui.model.runtime.track import Run
from odegui.model.symbolic.calculus import jacobian
from odegui.problem import Problem, tr
from odegui.progress import Pause
from odegui.solve.iteration import iterate
from odegui.solve.outcome import Outcome

_FEWEST_STEPS, _LONGER, _MOST_WORK = 20_160, 8, 3_000_000
"""The first is a multiple of every short period. The last counts the entries of all the matrices."""
_SETTLING = 1000
"""At least so many steps are left out, while the run settles."""
_NUMBERS_IN_A_BLOCK = 200_000
_ALIKE, _RESOLUTION = 0.05, 0.002
"""The two halves of a run must agree to this share, or to so much and within a factor of two."""
_NEAR_THE_EDGE = 1e-4
"""An offset that grows as a power of the time leaves less than this, which is given as 0."""
_ASIDE, _FLAT = 1e-8, 1e-6
"""On the top of a hill, a slope is only the rounding of the state. It is taken for zero if it is less than the second
share of the slope at a state that is larger by the first share."""


def slopes_of_steps(run: Run, t: Array, x: Array) -> Array:
    """A matrix for each time. `x` is indexed by state first."""
    compiled = run.bound.compiled
    slopes = run.bound.function("slopes of a step", lambda: jacobian(compiled.following, compiled.states))
    return slopes.over(t, x, ()).T.reshape(-1, len(x), len(x))


def exponent_of_map(run: Run, skip: float, pause: Pause) -> float:
    """The map is run on until the two halves of what is measured agree."""
    if run.outcome is not Outcome.FINISHED:
        raise Problem(
            tr("The motion cannot be followed past t = {t:.4g}, so it has no Lyapunov exponent.", t=run.t_end)
        )
    size, first = len(run.model.states), round(max(skip, run.t_start + _SETTLING))
    count = max(round(run.t_end) - first, _FEWEST_STEPS)
    while True:
        times = range(round(run.t_start), first + count)
        [states] = iterate(run.system, np.array([run.task.x]), times, pause, keep=count + 1)
        if not np.isfinite(states).all():
            raise Problem(tr("The run leaves for infinity, or has no value, so it has no Lyapunov exponent."))
        t, growth = growth_along(_steps(run, first, states[:-1], pause), size, first)
        if not np.isfinite(growth).all():
            lost = t[np.isfinite(growth).argmin()]
            raise Problem(
                tr("By t = {t:.4g} a small offset is wiped out or infinite, so it has no rate of growth.", t=lost)
            )
        # The first few steps only turn the offset toward the direction that grows most.
        marks = [1, len(t) // 2, -1]
        (early, late), rate = np.diff(growth[marks]) / np.diff(t[marks]), (growth[-1] - growth[1]) / (t[-1] - t[1])
        if abs(late) * count < math.log(count) * size and abs(late) < _NEAR_THE_EDGE:
            return 0.0
        if abs(early - late) <= _ALIKE * abs(rate) + _RESOLUTION and early * late > max(early**2, late**2) / 2:
            return float(rate)
        if count * size**2 > _MOST_WORK:
            raise Problem(tr("The run is too short to tell whether an offset keeps growing. Try a later end time."))
        first, count = first + count, _LONGER * count


def _steps(run: Run, first: int, states: Array, pause: Pause) -> Iterator[tuple[Array, Scaled]]:
    size = states.shape[1]
    block = 1 + _NUMBERS_IN_A_BLOCK // size**2
    for begin in range(0, len(states), block):
        pause()
        x = states[begin : begin + block]
        t = first + begin + np.arange(float(len(x)))
        slopes, beside = (slopes_of_steps(run, t, x.T * share) for share in (1, 1 + _ASIDE))
        slopes[np.abs(slopes) < _FLAT * np.abs(beside)] = 0.0
        yield t + 1, (slopes, np.zeros(len(x)))
