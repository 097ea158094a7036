"""Find a state that came very near a value other than zero, and then grew away from it by itself.

Its distance from that value is what grows, and the tolerance goes by the value. So such a run needs a finer tolerance,
and if the distance was lost in rounding, none will do. The kernel only notices that a state has left a rest gently.
"""

from typing import NamedTuple

import numpy as np

from odegui.arrays import Array, Mask
from odegui.solve.header import C
from odegui.solve.motion import Motion
from odegui.solve.regime import VectorField
from odegui.solve.system import System

_SHARES = np.sort(np.arange(C.REST_LOOKS) * C.GOLDEN % 1)
"""The times that are looked at, as shares of the run. They are uneven, so that no swing keeps time with them."""
_GROWTH = 2.0
"""The exponent of a growth that matters."""
_AGREEMENT = 1e-3
"""Two runs leave a rest alike if their distances from it differ by less than this share, which no graph shows."""


class UnstableRest(NamedTuple):
    state: int
    value: float
    away: float
    """The distance at which it has left."""
    t: float
    """When it begins to be unstable."""


def unstable_rest_in(motion: Motion, system: System, rtol: float) -> UnstableRest | None:
    times = motion.starts[0] + (motion.ends[-1] - motion.starts[0]) * np.append(_SHARES, 1)
    x = motion.states(times)
    moves = np.abs(np.diff(x))
    is_still = moves < C.STILL * rtol * np.abs(x[:, 1:])
    is_still &= np.maximum.accumulate(moves, axis=1) > C.STILL * rtol * np.abs(x[:, 1:])
    if not is_still.any():
        return None
    is_quiet = moves < C.STILL * rtol * np.maximum.accumulate(np.abs(x), axis=1)[:, 1:]
    spans = np.argwhere(np.diff(is_still, prepend=False, append=False)).reshape(-1, 4).tolist()
    for state, first, _, last in sorted(spans, key=lambda span: span[1]):
        value = x.item(state, (first + last) // 2)
        away = C.AWAY * C.STILL * rtol * abs(value)
        if last - first < C.FEWEST_LOOKS_STILL or not (np.abs(x[state, last:] - value) > away).any():
            continue
        rates = np.array([_growth(motion, system, times[k], x[:, k], is_quiet[:, k]) for k in range(first, last)])
        if np.maximum(rates, 0) @ np.diff(times[first : last + 1]) > _GROWTH:
            return UnstableRest(state, value, away, times.item(first + int((rates > 0).argmax())))
    return None


def _growth(motion: Motion, system: System, t: float, x: Array, is_quiet: Mask) -> float:
    """The fastest rate at which a disturbance of the quiet states grows."""
    regime = motion.regimes[motion.regime_of[motion.index_at(np.array([t])).item()]]
    if regime.is_held or not is_quiet.any():
        return 0.0
    jacobian = VectorField(system, regime).jacobian(float(t), x.tolist())
    return float(np.linalg.eigvals(jacobian[np.ix_(is_quiet, is_quiet)]).real.max())


def leave_alike(rest: UnstableRest, one: Motion, other: Motion) -> bool:
    """Whether two runs still agree as the first of them has left the rest. Any chaos after that does not count."""
    times = np.union1d(one.ends, other.ends)
    times = times[(times > rest.t) & (times <= min(one.ends[-1], other.ends[-1]))]
    first, second = (each.states(times)[rest.state] - rest.value for each in (one, other))
    distances = np.maximum(np.abs(first), np.abs(second))
    count = 1 + min(np.flatnonzero(distances > rest.away), default=len(times))
    return bool(np.abs(first - second)[:count].max(initial=0) <= _AGREEMENT * distances[:count].max(initial=rest.away))
