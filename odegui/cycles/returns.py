"""The places at which a motion comes back near to where it has been. Each is a first guess of a periodic orbit."""

import numpy as np

from odegui.arrays import Array
from odegui.cycles.flow import Propagator
from odegui.cycles.shooting import Guess
from odegui.solve.motion import Motion

_MOST_POINTS, _POINTS_IN_A_STEP, _FEWEST_POINTS = 8000, 4, 2000
_PLACES = 24
"""From so many places along the motion, the next returns are sought."""
_UNEVEN, _BETWEEN = 0.0137, 0.37
"""These shares keep the places off the ends of steps, where events fall."""
_RETURNS_FROM_A_PLACE, _LONGEST_OF_A_MAP = 8, 64
_NEAR = 0.5
"""A return counts if it misses by less than this share of how far the motion has been away."""
_GOOD_ENOUGH = 1e-3
"""Among returns that miss by less, the shorter and the later come first."""
_AT_REST = 1e-7
"""A loop that is smaller than this share of the whole motion is the solver's error round a rest."""


def free_returns(flow: Propagator, motion: Motion) -> list[Guess]:
    """For equations that do not depend on the time. The closest come first."""
    shares = np.linspace(
        0, motion.step_count, int(np.clip(_POINTS_IN_A_STEP * motion.step_count, _FEWEST_POINTS, _MOST_POINTS))
    )
    t = np.interp(shares, np.arange(motion.step_count + 1), motion.ends)
    states = motion.states(t).T
    whole, found = flow.sizes_of(states), list[tuple[float, float, float, Guess]]()
    for first in (len(t) * (np.arange(_PLACES) + _UNEVEN) / _PLACES).astype(int).tolist():
        t_first = t[first] + _BETWEEN * (t[first + 1] - t[first])
        start = motion.states(np.array([t_first]))[:, 0]
        gaps = flow.gap(states[first + 1 :], start) / whole
        distances = np.linalg.norm(gaps, axis=1)
        away = np.maximum.accumulate(distances)
        is_least = (distances[1:-1] <= distances[:-2]) & (distances[1:-1] < distances[2:])
        is_least &= (distances[1:-1] < _NEAR * away[1:-1]) & (away[1:-1] > _AT_REST)
        for last in (1 + np.flatnonzero(is_least))[:_RETURNS_FROM_A_PLACE].tolist():
            share, distance = _closest(gaps[last - 1], gaps[last + 1])
            period = np.interp(share, [0, 1], t[[first + last, first + last + 2]]) - t_first
            guess = Guess(start, float(period), flow.sizes_of(states[first : first + last + 2]))
            found.append((min(distance, distances[last]) / away[last], last, -first, guess))
    return _in_order(found)


def _closest(one: Array, other: Array) -> tuple[float, float]:
    """Where the line between these comes closest to zero, and how close."""
    way = other - one
    share = float(np.clip(-one @ way / max(float(way @ way), 1e-300), 0, 1))
    return share, float(np.linalg.norm(one + share * way))


def timed_returns(flow: Propagator, motion: Motion, periods: list[float]) -> list[Guess]:
    """After one of these times, and from whole multiples of it after the start."""
    t_start, span, found = float(motion.starts[0]), float(motion.ends[-1] - motion.starts[0]), []
    for period in periods:
        count = int(span / period + 1e-9)
        laps = np.unique(np.linspace(0, max(count - 1, 0), _PLACES).round())
        for lap in laps.tolist():
            t = t_start + np.minimum(period * (lap + np.linspace(0, 1, 65)), span)
            states = motion.states(flow.run.whole_steps(t)).T
            sizes = flow.sizes_of(motion.coefficients[:, 0] if flow.run.model.is_map else states)
            miss = float(np.linalg.norm(flow.gap(states[-1], states[0]) / sizes)) if count else 1.0
            found.append((miss, period, -lap, Guess(states[0], period, sizes)))
    return _in_order(found)


def periods_of_a_map(motion: Motion) -> list[float]:
    return [float(each) for each in range(1, min(max(motion.step_count // 2, 1), _LONGEST_OF_A_MAP) + 1)]


def _in_order(found: list[tuple[float, float, float, Guess]]) -> list[Guess]:
    return [each[3] for each in sorted(found, key=lambda it: (max(it[0], _GOOD_ENOUGH), *it[1:3]))]
