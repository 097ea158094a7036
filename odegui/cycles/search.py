"""Find the periodic orbit that is nearest to a run, stable or not."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice

import numpy as np

from odegui.arrays import Array
from odegui.cycles.drive import drive_period, is_driven, repeats_after
from odegui.cycles.flow import Lost, Propagator
from odegui.cycles.multipliers import multipliers_of
from odegui.cycles.returns import free_returns, periods_of_a_map, timed_returns
from odegui.cycles.shooting import Guess, closed
from odegui.model.runtime.smooth import SmoothEquations
from odegui.model.runtime.track import Run
from odegui.problem import Place, Problem, joined, tr
from odegui.progress import Pause
from odegui.solve.driver import solve
from odegui.solve.motion import Motion
from odegui.solve.options import SolverOptions
from odegui.solve.outcome import Outcome
from odegui.steady.kinds import Stability

_TRIES_FROM_A_MOTION = 8
_LONGER = 8
"""A run that shows no orbit is made so many times as long."""
_AS_TYPED = 1e-4
"""A period that misses a multiple of the drive's by less than this share is taken for it."""
_SHRUNK, _SAME_PLACE = 1e-4, 1e-6
"""As shares of the guess's sizes: an orbit that has become an equilibrium, and a place that is met twice."""
_MOST_LAPS = 16
"""An orbit that has been found may be a shorter one, gone round up to so many times."""
_NOTHING, _MOST_RESIZINGS = 1e-10, 6


class NoOrbit(Problem):
    """The run is sound, but no periodic orbit lies near it."""


@dataclass(frozen=True)
class Cycle:
    """Public: `period`, `state`, `multipliers` and `stability`."""

    period: float
    state: dict[str, float]
    """A point of it. For a driven model, that at the start time."""
    multipliers: list[complex]
    stability: Stability
    largest: float = field(repr=False)
    """The size of the largest multiplier, but for the 1 of an offset along a free orbit."""
    orbit: Run = field(repr=False, compare=False)


def find_cycle(run: Run, period: float | None, pause: Pause, is_from_start: bool = False) -> Cycle:
    """A driven model needs its `period`. For any other, that is only a first guess."""
    run.model.require_ordinary(tr("Cycle"), takes_maps=True)
    if run.model.dynamics.invariants:
        raise Problem(
            tr("A model with constraints has no multipliers. Write it in free coordinates, such as an angle.")
        )
    if run.bound.changes:
        raise Problem(tr("A run that is changed on its way has no periodic orbit. Clear the changes."))
    with np.errstate(all="ignore"):
        has_drive = is_driven(run) or (is_from_start and period is not None)
        period = _checked_period(run, period) if has_drive or (period and run.model.is_map) else period
        flow, is_free = Propagator(run, pause), not (has_drive or run.model.is_map)
        for guess in _guesses(flow, period, is_free, is_from_start):
            if (found := closed(flow, guess, is_free)) and (cycle := _cycle(flow, found, is_free, has_drive)):
                return cycle
    failure = run.message if run.outcome is Outcome.FAILED else ""
    raise NoOrbit(joined(tr("There is no periodic orbit near this run, as far as a search can tell."), failure))


def period_of_drive(run: Run, counts_a_drive_of_zero: bool = False) -> float | None:
    """None for a free motion."""
    run.model.require_ordinary(tr("Cycle"), takes_maps=True)
    if not is_driven(run):
        return drive_period(run) if counts_a_drive_of_zero else None
    if (period := drive_period(run)) is None:
        raise NoOrbit(tr("The equations do not repeat in time, so there is no periodic orbit."))
    return period


def _checked_period(run: Run, period: float | None) -> float:
    own, place = drive_period(run), Place(field="period")
    hint = tr("They repeat after {period:.12g}.", period=own) if own else ""
    if period is None:
        fact = tr("These equations depend on the time, so the orbit's period has to be given, with --period.")
        raise Problem(joined(fact, hint), place)
    if run.model.is_map and not period.is_integer():
        raise Problem(tr("The period of a map is a whole number of steps."), place)
    if own and abs(period / own - round(period / own)) <= _AS_TYPED * period / own:
        return period if abs(period / own - round(period / own)) < 1e-13 else own * round(period / own)
    if not repeats_after(run, period):
        fact = tr("The equations do not repeat after {t:.7g}, so there is no periodic orbit of that period.", t=period)
        raise NoOrbit(joined(fact, hint))
    return period


def _guesses(flow: Propagator, period: float | None, is_free: bool, is_from_start: bool) -> Iterator[Guess]:
    run = flow.run
    if is_from_start and period:
        yield Guess(np.array(run.task.x), period, flow.sizes_of(run.motion.first_steps(_LONGER).coefficients[:, 0]))
    for motion in _motions(flow, is_free):
        if not is_free:
            guesses = timed_returns(flow, motion, [period] if period else periods_of_a_map(motion))
        else:
            guesses = free_returns(flow, motion)
            guesses = sorted(guesses, key=lambda it: round(4 * abs(it.period / period - 1))) if period else guesses
        # Guesses that are alike would fail alike, so the later tries are spread over the rest.
        best, rest = guesses[: _TRIES_FROM_A_MOTION // 2], guesses[_TRIES_FROM_A_MOTION // 2 :]
        yield from islice([*best, *rest[:: 1 + 2 * len(rest) // _TRIES_FROM_A_MOTION]], _TRIES_FROM_A_MOTION)


def _motions(flow: Propagator, is_free: bool) -> Iterator[Motion]:
    """The run, a longer one, and then one backward in time, which an orbit that repels draws in."""
    run, compiled = flow.run, flow.run.bound.compiled
    if run.steps:
        yield run.motion
    longer = flow.task(np.array(run.task.x), _LONGER * (run.task.t_end - run.t_start))
    longer = replace(longer, options=replace(longer.options, rtol=SolverOptions.rtol))
    tasks = [longer]
    if is_free and not (longer.system.events or compiled.switches):
        backward = SmoothEquations(compiled.states, [-each for each in compiled.rates], compiled.constants)
        tasks.append(replace(longer, system=backward.system(run.bound.program.constants)))
    for task in tasks:
        if (motion := solve(task, lambda _: flow.pause()).motion).step_count:
            yield motion


def _along(orbit: Run) -> Array:
    return orbit.motion.states(orbit.plot_times)


def _in_its_own_size(flow: Propagator, found: Guess, is_free: bool) -> tuple[Guess, Run]:
    """A run that has gone far gives sizes beside which any small path looks closed. Raises Lost if this one is not."""
    for _ in range(_MOST_RESIZINGS):
        found = found._replace(x=np.where(np.abs(found.x) <= _NOTHING * found.sizes, 0.0, found.x))
        orbit = flow.orbit(found.x, found.period)
        own, gaps = np.abs(_along(orbit)).max(axis=1), np.abs(flow.gap(np.array(orbit.solution.final_state), found.x))
        is_open = (gaps > _SAME_PLACE * own) & (own < found.sizes)
        if not is_open.any():
            return found, orbit
        if (better := closed(flow, found._replace(sizes=np.where(is_open, own, found.sizes)), is_free)) is None:
            if own[is_open].max() <= _NOTHING * own.max():  # Those are only the rounding of other states.
                return found, orbit
            break
        found = better
    raise Lost


def _cycle(flow: Propagator, found: Guess, is_free: bool, has_drive: bool) -> Cycle | None:
    """None if what has been closed is a mere equilibrium."""
    try:
        if is_free and (np.ptp(_along(flow.orbit(found.x, found.period)), axis=1) <= _SHRUNK * found.sizes).all():
            return None
        found, orbit = _in_its_own_size(flow, found, is_free)
        if not has_drive and (laps := _laps_in(flow, found, orbit)) > 1:
            found = closed(flow, found._replace(period=found.period / laps), is_free) or found
            orbit = flow.orbit(found.x, found.period)
        multipliers = multipliers_of(flow, found, orbit, is_free)
    except Lost:
        return None
    state = dict(zip(orbit.model.states, found.x.tolist(), strict=True))
    return Cycle(
        float(found.period), state, multipliers.all.tolist(), multipliers.stability, multipliers.largest, orbit
    )


def _laps_in(flow: Propagator, found: Guess, orbit: Run) -> int:
    counts = np.arange(1, (round(found.period) if orbit.model.is_map else _MOST_LAPS) + 1)
    counts = counts[found.period % counts == 0] if orbit.model.is_map else counts
    gaps = flow.gap(orbit.motion.states(orbit.t_start + found.period / counts).T, found.x) / found.sizes
    return int(counts[np.abs(gaps).max(axis=1) <= _SAME_PLACE].max(initial=1))
