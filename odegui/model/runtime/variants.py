"""A bound model with other values for many runs at once, as arrays."""

import math
from collections.abc import Iterator, Mapping
from typing import cast

import numpy as np

from odegui.arrays import Array, Mask
from odegui.model.runtime.bound import Bound
from odegui.model.runtime.sensitivity import may_magnify
from odegui.model.symbolic.codegen import Constants, Function
from odegui.model.symbolic.expr import Expr
from odegui.progress import Pause
from odegui.solve.batch import Ends, Variants, Wanted, can_be_batched
from odegui.solve.many import solve_variants
from odegui.solve.motion import Indices
from odegui.solve.system import NOISE, Formula
from odegui.solve.task import SolverTask

_ILL_CONDITIONED = 1e10
"""A mass matrix that is worse than this gets the exact check of a single run."""


def can_vary(bound: Bound, task: SolverTask) -> bool:
    """Constraints move each start, and that is Python's work."""
    return can_be_batched(task) and not bound.model.dynamics.invariants


def solve_with(
    bound: Bound, task: SolverTask, values: Mapping[str, float | Array], count: int, wanted: Wanted, pause: Pause
) -> Iterator[tuple[Indices, Ends, Mask]]:
    """In parts: the numbers of some runs, their ends, and which of those count. The others need solving one by one.

    `values` holds all that is set, with an array for each value that varies.
    """
    variants = variants_of(bound, task, values, count)
    is_clock = np.array([event.period is not None for event in task.system.events], dtype=bool)
    stops = variants.stops[:, [bool(event.stop) for event in task.system.events]]
    periods = variants.periods[:, is_clock]
    are_valid = np.isfinite(variants.starts).all(axis=1) & ((periods > 0) & (periods < math.inf)).all(axis=1)
    runs = np.flatnonzero(are_valid & ((stops >= 1) & (stops == np.round(stops))).all(axis=1))
    done = 0
    for ends in solve_variants([variants.part(runs)] if len(runs) else [], wanted, pause):
        own, done = runs[done : done + len(ends.variants)], done + len(ends.variants)
        yield own, ends, ends.are_done & ~_need_a_closer_look(bound, ends)


def variants_of(bound: Bound, task: SolverTask, values: Mapping[str, float | Array], count: int) -> Variants:
    model, compiled, start_time = bound.model, bound.compiled, np.full(count, bound.model.t_start)
    parameters = {name: values.get(name, value) for name, value in bound.parameters.items()}
    settings = list(zip(compiled.constants, bound.program.constants, strict=True))[len(parameters) : -len(bound.starts)]
    signals = [values.get(each.name, own) for each, own in settings]
    constants = [*parameters.values(), *signals]

    def constant(expression: Expr) -> Array:
        function = Function(compiled.code(expression, lambda: [expression]), constants)
        column: Array = function.over(start_time, (), ())[0]
        return column

    starts = {}
    for each, expression in compiled.start_values.items():
        starts[each.spelling] = values[each.spelling] if each.spelling in values else constant(expression)
        constants.append(starts[each.spelling])

    def table(columns: list[float | Array]) -> Array:
        return np.array([np.broadcast_to(column, count) for column in columns], dtype=float).reshape(-1, count).T

    events = list(zip(model.events, task.system.events, strict=True))
    return Variants(
        task,
        table([0 if hasattr(each, "packed") else each for each in constants]),
        table([starts[state] for state in model.states]),
        table([constant(rule.period) if rule.period else 0 for rule, _ in events]),
        table([parameters[rule.stop] if isinstance(rule.stop, str) and own.stop else own.stop for rule, own in events]),
    )


def over_runs(
    formula: Formula, variants: Variants, runs: Indices, t: Array, x: Array, modes: Array | None = None
) -> Array:
    """One of the task's formulas at a point in each of these runs. `x` and `modes` are indexed by run first."""
    own = variants.task.system.program.constants
    constants: Constants = [
        each if hasattr(each, "packed") else variants.constants[runs, i] for i, each in enumerate(own)
    ]
    function = Function(cast(Function, formula).code, constants)
    return function.over(t, x.T, () if modes is None else tuple(modes.T))


@np.errstate(all="ignore")
def _need_a_closer_look(bound: Bound, ends: Ends) -> Mask:
    """The runs that a single run's checks might refuse or warn of."""
    variants, task = ends.variants, ends.variants.task
    runs, modes = np.arange(len(variants)), ends.first_sides[:, : len(task.system.switches)]

    def matrices(formula: Formula) -> Array:
        entries = over_runs(formula, variants, runs, np.full(len(runs), task.t_start), variants.starts, modes)
        return entries.T.reshape(len(runs), -1, math.isqrt(len(entries)))

    are_doubtful = np.zeros(len(runs), dtype=bool)
    for masses in map(matrices, task.system.mass_blocks):
        masses /= np.abs(masses).max(axis=2, keepdims=True)
        masses /= np.abs(masses).max(axis=1, keepdims=True)
        are_doubtful |= ~(np.linalg.cond(masses, 1) < _ILL_CONDITIONED)
    if task.options.atol is not None:
        are_doubtful |= ((ends.peaks > 0) & (ends.peaks < NOISE * task.options.atol)).any(axis=1)
    if bound.compiled.has_constant_slopes and not task.options.fixed_step:
        are_doubtful |= may_magnify(matrices(task.system.jacobian), task.t_end - task.t_start, task.options.rtol)
    return are_doubtful
