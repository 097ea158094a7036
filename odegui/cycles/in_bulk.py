"""The largest multiplier of many smooth, driven runs at once, as for Mathieu's chart."""

from functools import lru_cache

import numpy as np

from odegui.arrays import Array
from odegui.cycles.drive import periods_in
from odegui.model.runtime.bound import Bound
from odegui.model.runtime.compiled import Compiled
from odegui.model.runtime.smooth import SmoothEquations
from odegui.model.runtime.variants import over_runs
from odegui.model.symbolic.calculus import jacobian
from odegui.model.symbolic.expr import TIME, Kind, number, substitute, total, variable
from odegui.progress import Pause
from odegui.solve.batch import Variants, Wanted
from odegui.solve.many import solve_variants
from odegui.solve.options import SolverOptions
from odegui.solve.task import SolverTask

_PERIOD = variable(Kind.SETTING, "period of the orbit")
_MOST_STATES, _MOST_ROUNDS = 7, 8
_OPTIONS = SolverOptions(rtol=1e-11)
_CLOSED = 1e-8
"""The share of each state's size by which an orbit may miss its start."""
_AGREEMENT = 1e-7
"""The share of the matrix by which its determinant may miss Liouville's."""
_ON_THE_CIRCLE = 1e-7


def has_bulk_multipliers(compiled: Compiled) -> bool:
    is_smooth = not (compiled.switches or any(rule.reset for rule in compiled.model.events))
    return (
        is_smooth and compiled.model.is_ordinary and len(compiled.states) <= _MOST_STATES and bool(periods_in(compiled))
    )


@lru_cache(maxsize=4)
def _with_offsets(compiled: Compiled) -> SmoothEquations:
    """Over one period, as the time goes from 0 to 1: the states, their matrix of offsets, and its volume."""
    size = len(compiled.states)
    slopes = jacobian(compiled.rates, compiled.states)
    offsets = [variable(Kind.MOVING, f"offset {place}") for place in range(size**2)]
    pairs = [(row, column) for row in range(size) for column in range(size)]
    growth = [total(slopes[i * size + k] * offsets[k * size + j] for k in range(size)) for i, j in pairs]
    rates = [_PERIOD * each for each in (*compiled.rates, *growth, total(slopes[:: size + 1]))]
    rates = substitute(rates, {TIME.key: number(compiled.model.t_start) + _PERIOD * TIME})
    states = [*compiled.states, *(each.key for each in offsets), variable(Kind.MOVING, "volume").key]
    return SmoothEquations(states, rates, [*compiled.constants, _PERIOD.key])


@np.errstate(all="ignore")
def largest_multipliers(bound: Bound, variants: Variants, period: float, pause: Pause) -> Array:
    """Of the orbit that Newton's method finds from each start. `period` is that of the drive in the `bound`.

    NaN stands for a run that has to be looked at on its own.
    """
    count, size = variants.starts.shape
    drives, everyone = periods_in(bound.compiled), np.arange(count)
    own = over_runs(bound.live(*drives), variants, everyone, np.zeros(count), variants.starts)
    stretches = own / np.array([bound.constant(each) for each in drives])[:, None]
    constants = np.column_stack([variants.constants, period * stretches[0]])
    system = _with_offsets(bound.compiled).system([*bound.program.constants, period])
    rest, x, largest = np.append(np.eye(size), 0.0), variants.starts.copy(), np.full(count, np.nan)
    task = SolverTask(system, 0.0, [*bound.start, *rest], 1.0, _OPTIONS, may_be_a_chain=False)
    sizes, open_runs = np.zeros((count, size)), np.flatnonzero(np.ptp(stretches, axis=0) <= 1e-12 * stretches[0])
    for _ in range(_MOST_ROUNDS):
        if not len(open_runs):
            break
        starts, nothing = (
            np.column_stack([x[open_runs], np.tile(rest, (len(open_runs), 1))]),
            np.empty((len(open_runs), 0)),
        )
        parts = list(solve_variants([Variants(task, constants[open_runs], starts, nothing, nothing)], Wanted(), pause))
        ends = np.concatenate([np.where(each.are_done[:, None], each.final_states, np.nan) for each in parts])
        sizes[open_runs] = np.maximum(sizes[open_runs], np.concatenate([each.peaks[:, :size] for each in parts]))
        are_sound = np.isfinite(ends).all(axis=1)
        open_runs, ends = open_runs[are_sound], ends[are_sound]
        misses, matrices = ends[:, :size] - x[open_runs], ends[:, size:-1].reshape(-1, size, size)
        are_closed = (np.abs(misses) <= _CLOSED * sizes[open_runs]).all(axis=1)
        largest[open_runs[are_closed]] = _checked_largest(matrices[are_closed], np.exp(ends[are_closed, -1]))
        open_runs, misses, matrices = (each[~are_closed] for each in (open_runs, misses, matrices))
        x[open_runs] -= (np.linalg.pinv(matrices - np.eye(size)) @ misses[..., None])[..., 0]
        x[np.abs(x) <= _CLOSED * sizes] = 0.0
    return largest


def _checked_largest(matrices: Array, volumes: Array) -> Array:
    values = np.linalg.eigvals(matrices)
    largest = np.abs(values).max(axis=1, initial=0.0)
    agree = np.abs(values.prod(axis=1) - volumes) <= _AGREEMENT * np.maximum(largest, 1) ** matrices.shape[1]
    return np.where(agree, np.where(np.abs(largest - 1) <= _ON_THE_CIRCLE, 1.0, largest), np.nan)
