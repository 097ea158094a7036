"""The quantities that a run keeps at their value, and other starts at which one has that value too."""

from collections.abc import Mapping

import numpy as np
from scipy.optimize import brentq

from odegui.model.language.tokens import plain_name
from odegui.model.runtime.track import Run
from odegui.model.symbolic.calculus import jacobian
from odegui.steady.ranges import slider_ranges

_KEPT = 1e-3
"""A quantity is kept if it changes by less than this share of what the motion of its states could make of it."""
_MOST_TRIED, _TIMES = 30, 60
_STRETCHES = np.append(0, np.geomspace(1e-6, 1e3, 300))
"""As multiples of a state's size: where its value is sought, on either side of zero."""


def conserved_in(run: Run) -> list[str]:
    """Those that the model calls conserved come first."""
    model, compiled = run.model, run.bound.compiled
    moving = [name for name, value in model.scope.definitions.items() if value.varying and name in model.outputs]
    names = list(dict.fromkeys([*map(plain_name, model.file.conserved), *moving]))[:_MOST_TRIED]
    if not (names and model.is_ordinary and run.steps):
        return []
    t = np.linspace(run.t_start, run.t_end, _TIMES)
    slopes = run.evaluate(
        ("slopes", *names), lambda: jacobian(compiled.resolve(list(map(compiled.named, names))), compiled.states), t
    )
    with np.errstate(all="ignore"):
        reach = np.abs(slopes).mean(axis=1).reshape(len(names), -1) @ np.ptp(run.motion.states(t), axis=1)
        changes = np.ptp(run.points(tuple(names), t), axis=1)
    return [name for name, change, most in zip(names, changes, reach, strict=True) if change < _KEPT * most]


def start_keeping(run: Run, name: str, given: Mapping[str, float]) -> dict[str, float] | None:
    """The run's start with the `given` values, and one other state such that the quantity stays. None if none does.

    A state that is not zero at the start is tried first, and on its own side of zero. So a section stays one.
    """
    start, function = run.bound.values, run.bound.live(run.bound.compiled.named(name))
    [wanted] = function.at(run.t_start, run.bound.start, ())
    x = np.array([given.get(state, start[state]) for state in run.model.states])
    others = [state for state in run.model.states if state not in given]
    others = [state for state in others if start[state]] or others
    for state in sorted(others, key=lambda each: -each.count("'")):
        way = np.eye(len(x))[run.model.states.index(state)]

        def miss(values: np.ndarray, way: np.ndarray = way) -> np.ndarray:
            points = (x * (1 - way))[:, None] + np.outer(way, values)
            return np.asarray(function.over(np.full(np.size(values), run.t_start), points, ())[0] - wanted)

        size = start[state] or float(np.ptp(slider_ranges(run.bound)[state]))
        for tried in (size * _STRETCHES, -size * _STRETCHES):
            misses = miss(tried)
            if len(brackets := np.flatnonzero(misses[:-1] * misses[1:] <= 0)):
                low = brackets[np.abs(tried[brackets] - start[state]).argmin()]
                found = brentq(lambda value: miss(value).item(), tried[low], tried[low + 1], xtol=1e-15 * abs(size))
                if abs(miss(np.array(found)).item()) <= 1e-6 * np.abs(misses[low : low + 2]).max():  # It is no pole.
                    return {**dict(zip(run.model.states, x.tolist(), strict=True)), state: found}
    return None
