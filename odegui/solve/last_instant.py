"""Events that the motion reaches in its last instant, where the steps have shrunk below the rounding of t.

A spiking neuron covers most of its spike in less time than a float can add to t. The clock then stands still, and the
states are followed on alone.
"""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from odegui.arrays import Array
from odegui.solve.crossing import Crossing
from odegui.solve.header import C
from odegui.solve.native.methods import tableau
from odegui.solve.outcome import Moment
from odegui.solve.regime import VectorField
from odegui.solve.system import Vector, all_finite, instant, sign
from odegui.solve.tolerance import Tolerance
from odegui.solve.watchers import Clock, EventWatcher

_METHOD, _RTOL = "RK45", 1e-6
"""The events' time is fixed already, so only their order and their states need the steps."""
_MOST_TRIALS = 20_000
"""It ends a search in which neither the time runs out nor a state overflows."""
_FIRST_STEP, _MOST_INSTANTS = 1e-3, 1000
"""In instants: the first step is well inside one, and past the last the clock can no longer count as still."""
_EASY = 0.02
"""In tolerances. Doubling a step multiplies its error by 32, which leaves one below this within the tolerance."""


def crossings_in_last_instant(
    field: VectorField, tolerance: Tolerance, at: Moment, sides: dict[EventWatcher, int]
) -> Iterator[tuple[EventWatcher, Crossing]]:
    """`sides` holds the side of zero that each event's function is on. Each can be crossed once, in order."""
    t, x = at
    clocks = [watcher for watcher in sides if isinstance(watcher, Clock)]
    waiting = {watcher: side for watcher, side in sides.items() if side and watcher not in clocks}
    for watcher, reached in _follow(field, tolerance, at, waiting):
        yield watcher, Crossing(t, reached, -waiting.pop(watcher))
    # A function of time, or one that meets its zero at the very edge, gets there only within the instant.
    for watcher, side in waiting.items():
        heading = sign(watcher.probe(field.regime).rate().read(t, x).value)
        if heading == -side and watcher.is_at_zero(field.regime, t, x):
            yield watcher, Crossing(t, x, -side)
    for clock in clocks:
        if clock.due(sides[clock] + 1) <= t + instant(t, tolerance.t_start):
            yield clock, Crossing(t, x, sides[clock] + 1)


def _trial(rates: Callable[[Vector], Vector], x: Vector, h: float, floors: Array) -> tuple[float, Vector]:
    """The error of a step in tolerances, and where it leads."""
    table, stages, ahead = tableau(_METHOD), [rates(x)], x
    for _, weights in table.stages:
        ahead = (x + h * (weights[: len(stages)] @ stages)).tolist()
        stages.append(rates(ahead))
    errors = h * (table.errors[0] @ stages) / (floors + _RTOL * np.maximum(np.abs(x), np.abs(ahead)))
    return float(np.hypot.reduce(errors, initial=0) / len(x) ** 0.5), ahead


def _follow(
    field: VectorField, tolerance: Tolerance, at: Moment, waiting: dict[EventWatcher, int]
) -> Iterator[tuple[EventWatcher, Vector]]:
    """Each event that is reached, with the state there. The caller takes it out of `waiting`."""
    (t, x), floors = at, np.array(tolerance.band_arguments[:-1])
    probes = {watcher: watcher.probe(field.regime) for watcher in waiting}

    def rates(state: Vector) -> Vector:
        return field.regime.at(field.system.rates, t, state)

    def heights(state: Vector) -> Sequence[float]:
        return [side * probes[watcher].read(t, state).value for watcher, side in waiting.items()]

    moment = instant(t, tolerance.t_start)
    h, time_left = _FIRST_STEP * moment, _MOST_INSTANTS * moment
    if not all_finite(rates(x)):
        return
    for _ in range(_MOST_TRIALS):
        if not (waiting and 0 < h < time_left and max(map(abs, x)) < C.HUGE_STATE):
            return
        error, ahead = _trial(rates, x, h, floors)
        if not error < 1 or not all_finite(ahead) or any(height < 0 for height in heights(ahead)):
            h /= 2  # This also closes in on a zero from the near side.
            continue
        before, x, time_left = heights(x), ahead, time_left - h
        for (watcher, side), was in zip(list(waiting.items()), before, strict=True):
            here = probes[watcher].read(t, x)
            if side * here.value < was and side * here.value <= here.band / probes[watcher].noise:
                yield watcher, x
        if error < _EASY:
            h *= 2
