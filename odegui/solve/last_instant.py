"""Events that the motion reaches in its last instant, where the steps have shrunk below the rounding of t.

A spiking neuron covers most of its spike in less time than a float can add to t. The clock then stands still, and the
states are followed on alone.
"""

from collections.abc import Iterator, Sequence

from odegui.solve.explicit import tableau, trial_step
from odegui.solve.regime import Field
from odegui.solve.scan import Crossing
from odegui.solve.stepper import HUGE
from odegui.solve.system import Vector, all_finite, instant, sign
from odegui.solve.tolerance import Tolerance
from odegui.solve.watchers import Clock, EventWatcher

_METHOD, _RTOL = "RK45", 1e-6
_MOST_TRIALS = 20_000
_MOST_INSTANTS = 1000


def crossings_in_last_instant(
    field: Field, tolerance: Tolerance, sides: dict[EventWatcher, int], t: float, x: Vector
) -> Iterator[tuple[EventWatcher, Crossing]]:
    """`sides` holds the side of zero that each event's function is on. Each can be crossed once, in order."""
    clocks = [watcher for watcher in sides if isinstance(watcher, Clock)]
    waiting = {watcher: side for watcher, side in sides.items() if side and watcher not in clocks}
    for watcher, reached in _follow(field, tolerance, waiting, t, x):
        yield watcher, Crossing(t, reached, -waiting.pop(watcher))
    # A function of time, or one that meets its zero at the very edge, gets there only within the instant.
    for watcher, side in waiting.items():
        heading = sign(watcher.probe(field.regime).rate().read(t, x).value)
        if heading == -side and watcher.is_at_zero(field.regime, t, x):
            yield watcher, Crossing(t, x, -side)
    for clock in clocks:
        if clock.due(sides[clock] + 1) <= t + instant(t, tolerance.t_start):
            yield clock, Crossing(t, x, sides[clock] + 1)


def _follow(
    field: Field, tolerance: Tolerance, waiting: dict[EventWatcher, int], t: float, x: Vector
) -> Iterator[tuple[EventWatcher, Vector]]:
    """Each event that is reached, with the state there. The caller takes it out of `waiting`."""
    attempt, floors = trial_step(_METHOD, len(x)), tolerance.floors_at(t)
    probes = {watcher: watcher.probe(field.regime) for watcher in waiting}

    def rates(_: float, state: Vector) -> Vector:
        return field.regime.at(field.system.rates, t, state)

    def heights(state: Vector) -> Sequence[float]:
        return [side * probes[watcher].read(t, state).value for watcher, side in waiting.items()]

    moment = instant(t, tolerance.t_start)
    h, time_left, slopes = moment / 1000, _MOST_INSTANTS * moment, rates(t, x)
    for _ in range(_MOST_TRIALS):
        if not (waiting and 0 < h < time_left and all_finite(slopes) and max(map(abs, x)) < HUGE):
            return
        error, ahead, stages = attempt(rates, t, h, t, x, slopes, floors, _RTOL)
        if not stages or not all_finite(ahead) or any(height < 0 for height in heights(ahead)):
            h /= 2  # This also closes in on a zero from the near side.
            continue
        before, x, slopes, time_left = heights(x), ahead, stages[tableau(_METHOD).last], time_left - h
        for (watcher, side), was in zip(list(waiting.items()), before, strict=True):
            here = probes[watcher].read(t, x)
            if side * here.value < was and side * here.value <= here.band / probes[watcher].noise:
                yield watcher, x
        h *= 2 if error < 0.02 else 1
