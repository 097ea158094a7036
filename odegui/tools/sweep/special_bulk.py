"""Measure many runs at once where the kernel keeps no such measure: those of maps, and multipliers."""

import math
from collections.abc import Callable, Mapping

import numpy as np

from odegui.arrays import Array
from odegui.cycles.drive import drive_period
from odegui.cycles.in_bulk import has_bulk_multipliers, largest_multipliers
from odegui.measures.kinds import Measure, Result, function_of
from odegui.model.runtime.variants import over_runs, variants_of
from odegui.progress import Pause
from odegui.setup.pipeline import Posed
from odegui.solve.iteration import iterate

_MOST_NUMBERS = 4_000_000
"""So many states of maps are held at a time."""
_OF_STEPS: dict[str, Callable[[Array], Array]] = {
    "final": lambda values: values[:, -1],
    "max": lambda values: values.max(axis=1),
    "min": lambda values: values.min(axis=1),
    "mean": lambda values: values.mean(axis=1),
    "amplitude": lambda values: np.ptp(values, axis=1) / 2,
    "extremes": lambda values: np.column_stack([values.min(axis=1), values.max(axis=1)]),
    "steps": lambda values: values,
}
"""Each takes a row of values for each run."""


def special_results(
    posed: Posed, measure: Measure, skip: float | None, values: Mapping[str, float | Array], count: int, pause: Pause
) -> dict[int, Result]:
    """By the numbers of the runs. Any that is left out has to be measured on its own."""
    bound, task = posed
    if task.legs or bound.model.dynamics.invariants:
        return {}
    if bound.model.is_map and measure.kind in _OF_STEPS and not any(event.stop for event in task.system.events):
        return _of_maps(posed, measure, skip, values, count, pause)
    if measure.kind != "multiplier" or not has_bulk_multipliers(bound.compiled):
        return {}
    if (period := drive_period(posed.solve(lambda _: pause()))) is None:
        return {}
    largest = largest_multipliers(bound, variants_of(bound, task, values, count), period, pause)
    return {run: size for run, size in enumerate(largest.tolist()) if math.isfinite(size)}


def _of_maps(
    posed: Posed, measure: Measure, skip: float | None, values: Mapping[str, float | Array], count: int, pause: Pause
) -> dict[int, Result]:
    bound, task = posed
    variants, times = variants_of(bound, task, values, count), range(round(task.t_start), round(task.t_end))
    since = task.t_end if measure.kind == "final" else measure.since(task.t_start, task.t_end, skip)
    t, results = np.arange(math.ceil(since), task.t_end + 1), dict[int, Result]()
    block = _MOST_NUMBERS // max(len(t) * len(task.x), 1)
    if not (block and len(t)):
        return {}
    for runs in np.split(np.arange(count), range(block, count, block)):
        starts = variants.starts[runs]
        states = iterate(task.system, starts, times, pause, variants.constants[runs], min(len(t), len(times)))
        states = np.concatenate([starts[:, None], states], axis=1) if len(t) > len(times) else states
        function, flat = function_of(bound, measure.quantity), states.reshape(-1, len(task.x))
        found = over_runs(function, variants, runs.repeat(len(t)), np.tile(t, len(runs)), flat).reshape(len(runs), -1)
        are_sound = np.isfinite(found).all(axis=1) & np.isfinite(states[:, -1]).all(axis=1)
        taken = _OF_STEPS[measure.kind](found[are_sound])
        results |= zip(runs[are_sound].tolist(), taken.tolist() if taken.ndim == 1 else taken, strict=True)
    return results
