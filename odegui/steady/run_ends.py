"""Whether a run has come to rest, and under which equations."""

from collections.abc import Iterator, Mapping

import numpy as np

from odegui.model.runtime.bound import Bound
from odegui.model.runtime.track import Run
from odegui.solve.outcome import Outcome
from odegui.solve.system import HAIR

_LAST_PART, _STILL, _ARRIVED = 0.05, 1e-6, 1e-2
"""A run has come to rest if its last part moves by the second share of the whole. It is then within the third."""


def has_come_to_rest(run: Run) -> bool:
    if run.outcome is not Outcome.FINISHED:
        return run.outcome is Outcome.ZENO
    is_last = run.plot_times >= run.t_end - _LAST_PART * (run.t_end - run.t_start)
    return all(np.ptp(run.curves[name][is_last]) <= _STILL * np.ptp(run.curves[name]) for name in run.model.states)


def ends_at(run: Run, state: Mapping[str, float]) -> bool:
    return all(
        abs(state[name] - x) <= _ARRIVED * np.ptp(run.curves[name]) + _STILL * abs(x) + HAIR
        for name, x in run.end_state.items()
    )


def bounds_at_the_end(run: Run) -> Iterator[Bound]:
    """The model started from the run's end, on the barriers that hold it.

    A run whose bounces die out may end before it lies on their barrier, so then each is tried.
    """
    bound, holds = run.bound, run.motion.regimes[run.motion.regime_of[-1]].holds
    restarted = Bound(bound.compiled, bound.parameters | run.end_state, bound.signals)
    yield restarted.in_contact(holds)
    barriers, sizes = run.system.barriers, [float(np.abs(run.curves[name]).max()) for name in run.model.states]
    if barriers is None or run.outcome is not Outcome.ZENO:
        return
    for event in (index for index, rule in enumerate(run.model.events) if rule.function and rule.reset):
        for side in (1, -1):
            hold = barriers.hold(event, 0, side, run.t_end, restarted.start, sizes)
            if hold and barriers.holding((*holds, hold)):
                yield restarted.in_contact((*holds, hold))
