"""Choose the time over which a run's noise is averaged: short against the run, and against its quickest motion."""

import functools
import math
from collections.abc import Callable, Mapping

import numpy as np

from odegui.arrays import Array
from odegui.model.runtime.bound import Bound
from odegui.model.runtime.track import Run
from odegui.model.symbolic.calculus import partial
from odegui.model.symbolic.expr import TIME, Expr, is_switch, walk
from odegui.model.symbolic.noise import CELL, factors_of_noise, without_noise
from odegui.problem import Problem, tr
from odegui.progress import Report
from odegui.setup.setup import Setup
from odegui.solve.driver import solve
from odegui.solve.options import MAX_STEPS, SolverOptions
from odegui.solve.outcome import Outcome
from odegui.solve.task import SolverTask
from odegui.steady.box import evenly_scattered

_FEWEST_CELLS, _MOST_CELLS = 2048, 0.8 * MAX_STEPS
_USUAL_SHARE, _LARGEST_SHARE = 0.04, 0.1
"""Of the quickest motion's time scale. A variance comes out too small by just under half of this share."""
ROUGHER = 4
"""A run with cells so many times longer still shows the motion, and how quick it is."""
_POINTS = 64
_SHORTEST = 1e-6
"""A run that is stopped sooner counts as lasting this share of its span."""
_OF_A_FACTOR = 0.15
"""What the rate of a noise's own factor counts for. Its error is of the second order."""
_QUICKEST_FEW = 0.9
"""The rate is that which this share of the run stays below."""
_MEDIAN_SQUARE = 0.455
"""That of a normal deviate. Unlike a mean, it takes no notice of a few resets."""
_ROUNDING = 1e-9
_OF_THE_SPREAD = 0.5


def _power_of_two(most: float) -> float:
    return math.ldexp(1.0, math.frexp(most)[1] - 1)


def with_noise_cell(bound: Bound, setup: Setup, solver: SolverOptions, report: Report) -> Bound:
    """With a cell that is short enough for all the values which the parameters get in the run."""

    def with_cell(cell: float) -> Bound:
        return bound.compiled_as(bound.compiled, {CELL.key.name: cell})

    def trial(values: Mapping[str, float], cell: float) -> Run:
        """Of the first lap, with these parameters from the start."""
        own = Bound(bound.compiled, {**bound.parameters, **bound.starts, **values}, with_cell(cell).signals)
        t_start = setup.model.t_start
        task = SolverTask(own.system(setup.events), t_start, own.start, t_start + setup.lap_length, solver)
        return Run(own, task, solve(task, lambda _: report(0.0)))

    if solver.noise_cell:
        return with_cell(solver.noise_cell)
    trials = (functools.partial(trial, values) for values in [{}, *_extremes_of_changes(setup)])
    return with_cell(min(_cell_for(setup.lap_length, each) for each in trials))


def _extremes_of_changes(setup: Setup) -> list[Mapping[str, float]]:
    """The changed parameters, at each time at which one of them is least or greatest."""
    changes = setup.changes.only(setup.model.parameters)
    times = {times[pick(values)] for times, values in changes.arrays.values() for pick in (np.argmin, np.argmax)}
    return [{**changes.before(t), **changes.at(t)} for t in sorted(times)]


def _wanted_cell(run: Run, span: float, rate: float) -> float:
    # An event may stop the run long before its end time.
    lasts = max(run.t_end - run.t_start, _SHORTEST * span) if run.outcome is Outcome.EVENT else span
    coarsest, finest = _power_of_two(lasts / _FEWEST_CELLS), 2 * _power_of_two(lasts / _MOST_CELLS)
    return max(min(coarsest, _power_of_two(_USUAL_SHARE / rate) if rate else math.inf), finest)


def suits_a_preview(run: Run) -> bool:
    """Whether its cell lies between that of a trial run and that of the exact one."""
    if run.outcome is Outcome.FAILED:
        return False
    rate = _quickest_rate(run)
    wanted = _wanted_cell(run, run.task.t_end - run.t_start, rate)
    return wanted <= run.system.cell <= ROUGHER * wanted and rate * wanted <= _LARGEST_SHARE


def _cell_for(span: float, trial: Callable[[float], Run]) -> float:
    """`trial` solves the run with a given cell."""
    cell = ROUGHER * _power_of_two(span / _FEWEST_CELLS)
    while True:
        run = trial(cell)
        rate = _quickest_rate(run)
        wanted = _wanted_cell(run, span, rate)
        if ROUGHER * wanted >= cell:
            break
        cell = ROUGHER * wanted
    if rate * wanted > _LARGEST_SHARE:
        longest = _LARGEST_SHARE * _MOST_CELLS / (2 * rate)
        message = tr(
            "With noise, so quick a motion can be followed for about {span:.1g} only. Shorten the run.", span=longest
        )
        raise Problem(message)
    return min(wanted, cell)


@np.errstate(all="ignore")
def _quickest_rate(run: Run) -> float:
    if not run.steps:
        return 0.0
    states = run.motion.states(np.arange(run.t_start, run.t_end, run.system.cell))
    of_the_motion = _rate_of_the_laws(run, states.std(axis=1)), _rate_of_forgetting(states, run.system.cell)
    return max(*of_the_motion, _rate_of_the_factors(run))


def _rate_of_the_factors(run: Run) -> float:
    """How quickly the time itself changes the strength of the noise, smoothly or by switching it."""
    factors = [each for each in factors_of_noise(run.bound.compiled.live_rates) if TIME.key in each.varying]
    if not factors:
        return 0.0
    t = run.t_start + (run.t_end - run.t_start) * evenly_scattered(1, 8 * _POINTS, 1)[:, 0]
    function = run.bound.function("factors of the noise", lambda: [*factors, *partial(factors, TIME.key)])
    values, changes = np.split(np.nansum(function.over(t, run.motion.states(t), ()) ** 2, axis=1), 2)
    rate = _OF_A_FACTOR * float(np.sqrt(np.nan_to_num(changes / values, posinf=0)).max())
    is_switched = any(is_switch(node) and node.varying == TIME.varying for node in walk(factors))
    pulses = np.diff(run.switchings) if is_switched and len(run.switchings) < _POINTS else np.empty(0)
    return max(rate, 1 / pulses[pulses > 0].min(initial=math.inf))


def _rate_of_the_laws(run: Run, spreads: Array) -> float:
    """From the slopes of the rates across the spread of each state, which see a switch as well as a smooth force."""
    compiled, cell = run.bound.compiled, run.system.cell

    def build() -> list[Expr]:
        calm = without_noise(compiled.live_rates)
        return [*calm, *(rate - own for rate, own in zip(compiled.live_rates, calm, strict=True))]

    parts, size = run.bound.function("calm rates and kicks", build), len(spreads)
    t = np.linspace(run.t_start, run.t_end, _POINTS + 1)[1:]
    x = run.motion.states(t)
    kicks = cell * np.sqrt(np.nanmean(parts.over(t, x, ())[size:] ** 2, axis=1))
    # A state that friction holds fast has no spread, but only because these cells are too long to shake it.
    reaches = np.maximum(np.minimum(spreads, np.abs(x).T + kicks) * _OF_THE_SPREAD, kicks)
    slopes = np.empty((_POINTS, 2 * size, size))
    for state, way in enumerate(np.eye(size)):
        move = way[:, None] * reaches[:, state]
        slopes[..., state] = ((parts.over(t, x + move, ()) - parts.over(t, x - move, ())) / (2 * reaches[:, state])).T
    slopes = np.nan_to_num(slopes, posinf=0, neginf=0)
    calm, shaken = (np.abs(np.linalg.eigvals(each)).max(axis=1) for each in np.split(slopes, 2, axis=1))
    return float(np.quantile(calm, _QUICKEST_FEW) + cell * np.mean(shaken**2))


def _rate_of_forgetting(states: Array, cell: float) -> float:
    """A barrier holds a state in with no slope. At the rate k, it has the variance that it gathers in 1/(2 k)."""
    if states.shape[1] < _POINTS:
        return 0.0
    spread, gathered = states.var(axis=1), np.median(np.diff(states) ** 2, axis=1) / _MEDIAN_SQUARE
    is_moving = spread > (_ROUNDING * np.abs(states).max(axis=1)) ** 2
    return float((gathered[is_moving] / spread[is_moving]).max(initial=0)) / (2 * cell)
