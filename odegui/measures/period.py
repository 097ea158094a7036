"""The time after which a quantity repeats, or the time between the peaks of a dying swing.

The times at which it crosses a level suggest periods. One counts only if the motion, shifted by it, lies on itself.
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from odegui.arrays import Array
from odegui.measures.waveform import NoResult, Waveform
from odegui.model.runtime.fine_times import Arguments
from odegui.model.runtime.track import Run
from odegui.model.symbolic.calculus import partial
from odegui.model.symbolic.expr import apply
from odegui.problem import tr
from odegui.progress import Pause
from odegui.solve.driver import solve
from odegui.solve.header import C
from odegui.solve.options import STIFF_METHODS, SolverOptions
from odegui.solve.outcome import Outcome

_LEVEL = 0.5618
"""As a share of the range. Right in the middle, a wave such as sin³ t is too flat to time its crossing."""
_ZOOM, _ZOOMS = np.linspace(0, 1, 9), 3
_MANY_PROBES = np.arange(1, 201) * C.GOLDEN % 1
_PROBES = _MANY_PROBES[:5]
"""Scattered shares of a stretch, at which all the suggested periods are tried before any is looked at closely."""
_MOST_CYCLES, _MOST_TRIED = 5000, 12
_LEAST_OVERLAP, _TRANSIENT_OVERLAP = 0.2, 1.5
"""The run must show so many periods for a second time: if they match exactly, and if they only come closer."""
_STRETCHES = 4
_NEARLY = 3e-3
"""A mismatch below this share of the swing counts as repeating, if it is dying away."""
_LEAST_NOISE, _FIXED_STEP_NOISE = 1e-9, 1e-5
"""The solver's error as a share of a quantity's size. A fixed step has no tolerance to tell it."""
_GATHERED, _EXACTLY = 100, 1e-6
"""Over a period the solver may gather so many times its tolerance. A mismatch below the second is none in any case."""
_CLEAR, _WIDE = 1000, 1e-3
"""A turn can be timed if its swing is so many times the noise, and well if it has this share of the first swing."""
_PLAIN = 0.03
"""A swing of this share of the widest can be timed, however large an offset it rides on."""
_MOST_OF_THEM, _DIED, _STEADY = 0.6, 5, 1.2
"""A swing is dying if the first share of all its turns shrink in a row, as at most half those of beats do. Or it must
shrink by the second factor, at a rate that grows by less than the third, whereas a beat plunges toward its node."""
_EVEN, _UNEVEN, _PULL = 1e-3, 0.05, 0.35
"""Times between peaks that differ by the first share are even, and by the second are not. In between, they may change
by the third share of what the swing does. A pendulum's do less and tend to a limit, and a bouncing ball's do half."""
_FINER, _FINER_IF_STIFF = (1e-12, 1e-13, 3e-14), (1e-10, 1e-11)
"""The tolerances at which a run is solved again, to tell the solver's drift from the motion's own."""
_SAME_MOTION, _SAME_PERIOD = 1e-5, 1e-4
"""Two solutions agree if they differ by the first share of the range, or their periods by the second."""
_RESHAPED = 0.5
"""A swing has changed its shape if shrinking leaves this share of the change unexplained."""
_DRIVEN = 1e-4
"""A swing is driven if time alone makes this share of the change in a rate."""


class _Uneven(NoResult):
    """The swing shrinks, and the time between its peaks changes."""


def period_of(run: Run, waveform: Waveform, solver: SolverOptions, pause: Pause) -> float:
    """Raises NoResult, with the reason, if it has none. A fixed step is taken at its word."""
    found, is_sure = _attempt(waveform, solver)
    is_stiff = solver.method in STIFF_METHODS
    tolerances = [each for each in (_FINER_IF_STIFF if is_stiff else _FINER) if each != solver.rtol]
    for rtol in [] if is_sure or solver.fixed_step else tolerances:
        finer = replace(solver, method="Radau" if is_stiff else "DOP853", rtol=rtol, atol=None)
        task = replace(run.task, t_end=run.t_end, options=finer)
        again = Run(run.bound, task, solve(task, lambda _: pause()))
        if again.outcome is Outcome.FAILED or again.t_end <= waveform.since:
            break
        rough, waveform = waveform, Waveform(again, waveform.name, waveform.since, rtol=solver.rtol)
        if _lie_together(rough, waveform):
            break
        earlier, found = found, _attempt(waveform, solver)[0]
        if _agree(earlier, found):
            break
        if rtol == tolerances[-1]:
            raise NoResult(tr("The period of {name} changes with the solver's slightest error.", name=waveform.symbol))
    if isinstance(found, NoResult):
        raise found
    return found


def _lie_together(rough: Waveform, fine: Waveform) -> bool:
    times = rough.since + (min(rough.until, fine.until) - rough.since) * _MANY_PROBES
    return bool(np.abs(rough.at(times) - fine.at(times)).max() <= _SAME_MOTION * np.ptp(rough.samples[1]))


def _agree(rough: float | NoResult, fine: float | NoResult) -> bool:
    """Of two motions that have parted. Chaos does so and has no period in either, but a dying swing does not part."""
    if isinstance(rough, NoResult) or isinstance(fine, NoResult):
        return type(rough) is type(fine) is NoResult
    return math.isclose(rough, fine, rel_tol=_SAME_PERIOD)


def _attempt(waveform: Waveform, solver: SolverOptions) -> tuple[float | NoResult, bool]:
    """The period or why there is none, and whether that is beyond the doubt that the solver has drifted."""
    waveform.require_values()
    whole, waveform = waveform, waveform.magnified()
    name, values = waveform.symbol, waveform.samples[1]
    if waveform.is_flat(values):
        return NoResult(tr("{name} does not swing.", name=name)), True
    noise = _FIXED_STEP_NOISE if solver.fixed_step else max(solver.rtol, _LEAST_NOISE)
    noise = noise if waveform is whole else max(noise, waveform.noise)
    repetition = _Repetition(waveform, noise)
    if repetition.period is None and _goes_round(waveform):
        repetition = _Repetition(_Sine(waveform.track, waveform.name, waveform.since, rtol=solver.rtol), noise)
    if repetition.period:
        return repetition.period, repetition.recurs_after(repetition.period)
    try:
        if period := _between_dying_peaks(waveform, noise):
            return period, False
    except _Uneven as reason:
        return reason, False
    if len(waveform.turns) < 3:
        return NoResult(tr("{name} does not repeat within the run.", name=name)), len(waveform.turns) == 0
    return NoResult(tr("{name} does not repeat, or not yet: a transient needs a later end time.", name=name)), False


def _goes_round(waveform: Waveform) -> bool:
    """Whether it is an angle that makes a whole turn. An angle has such a unit, or the model takes its sine."""
    model, compiled = waveform.track.model, waveform.track.bound.compiled
    if np.ptp(waveform.samples[1]) < math.tau:
        return False
    if model.quantities[waveform.name].degrees or model.quantities[waveform.name].unit == "rad":
        return True
    everything = [*compiled.live_rates, *compiled.resolve([compiled.named(name) for name in model.outputs])]
    phases = Arguments.inside(everything).of_waves
    if waveform.name not in model.states:
        return compiled.resolve([compiled.named(waveform.name)])[0] in phases
    slopes = partial(phases, compiled.states[model.states.index(waveform.name)])
    return any(each.op == "number" and each.key and each.key.is_integer() for each in slopes)


class _Sine(Waveform):
    """The sine of an angle, which repeats when the angle has made whole turns."""

    def at(self, times: Array) -> Array:
        return np.sin(super().at(times))

    @cached_property
    def _arguments(self) -> Arguments:
        compiled = self.track.bound.compiled
        return Arguments.inside(compiled.resolve([apply("sin", compiled.named(self.name))]))


@dataclass(frozen=True)
class _Repetition:
    waveform: Waveform
    noise: float

    @cached_property
    def _late(self) -> tuple[Array, Array]:
        """The samples of the second half."""
        times, values = self.waveform.samples
        first = max(int(times.searchsorted((times[0] + times[-1]) / 2)) - 1, 0)
        return times[first:], values[first:]

    @cached_property
    def _crossings(self) -> Array:
        """The times at which it crosses a level one way. A transient may leave the last quarter a range of its own."""
        (times, values), (late_times, late) = self.waveform.samples, self._late
        for part in (late[late_times >= (late_times[0] + late_times[-1]) / 2], late):
            level = part.min() + _LEVEL * np.ptp(part)
            if np.count_nonzero(np.diff(part > level)) > 4 and not self.waveform.is_flat(part):
                break
        pieces = np.flatnonzero(np.diff(values > level))
        pieces = pieces[(len(pieces) + 1) % 2 :: 2][-_MOST_CYCLES:]
        first, last, rows = times[pieces], times[pieces + 1], np.arange(len(pieces))
        before, after = values[pieces] - level, values[pieces + 1] - level
        for _ in range(_ZOOMS if len(pieces) > 1 else 0):
            grid = first[:, None] + (last - first)[:, None] * _ZOOM
            heights = np.column_stack([before, self.waveform.at(grid[:, 1:-1]) - level, after])
            inside = np.diff(heights > 0).argmax(axis=1)
            first, last = grid[rows, inside], grid[rows, inside + 1]
            before, after = heights[rows, inside], heights[rows, inside + 1]
        crossings: Array = first + (last - first) * before / (before - after)
        return crossings

    @cached_property
    def _swing(self) -> float:
        """The mean distance from its mean, which is small for narrow spikes."""
        times, values = self._late
        weights = _weights(times)
        return float(np.average(np.abs(values - np.average(values, weights=weights)), weights=weights))

    def _exactly(self, periods: Array) -> Array:
        """The mismatch that the solver's error explains: in the values, and in the times of spikes."""
        times, values = self._late
        travel = np.abs(np.diff(values)).sum() * periods / (times[-1] - times[0])
        error = self.noise * (_GATHERED * self._swing + 3 * (travel + np.abs(values).max()))
        most = max(_NEARLY, min(_GATHERED * self.noise, 10 * _NEARLY))
        mismatches: Array = np.clip(error / self._swing, _EXACTLY, most)
        return mismatches

    def recurs_after(self, period: float) -> bool:
        """Whether the period before the last one was just as long."""
        lag = np.abs(self._crossings[-1] - self._crossings - 2 * period).min()
        return bool(lag <= max(_EXACTLY, self.noise) * period)

    @cached_property
    def period(self) -> float | None:
        """The shortest that holds through the second half, or else the shortest that the motion is closing in on."""
        if self.waveform.is_flat(self._late[1]) or len(crossings := self._crossings) < 2:
            return None
        periods = crossings[-1] - crossings[-2::-1]
        span, since_last = self.waveform.until - self.waveform.since, self.waveform.until - crossings[-1]
        periods = periods[(periods * (1 + _LEAST_OVERLAP) <= span) & (periods * (1 + _NEARLY) >= since_last)]
        rough, exactly = self._rough_mismatches(periods), self._exactly(periods)
        for index in np.flatnonzero(rough.max(axis=1) <= 10 * exactly)[:_MOST_TRIED]:
            if self._mismatches(periods[index]).max() <= exactly[index]:
                # A transient that changes sign in each cycle nearly cancels after two.
                cycles = periods[index] / periods[:index]
                parts = periods[:index][np.abs(cycles - cycles.round()) < _NEARLY][:_MOST_TRIED].tolist()
                shorter = (each for each in parts if self._closes_in(each, at_most=_NEARLY))
                return next(shorter, float(periods[index]))
        hopeful = periods[rough[:, -1] <= 10 * np.maximum(exactly, _NEARLY)][:_MOST_TRIED].tolist()
        return next(filter(self._closes_in, hopeful), None)

    def _stretches(self, periods: Array) -> Array:
        """For each period, the ends of the equal stretches that are compared with the time a period before."""
        since, until = self.waveform.since, self.waveform.until
        first = np.maximum(np.minimum((since + until) / 2, until - _STRETCHES * periods), since + periods)
        return np.linspace(first, until, _STRETCHES + 1, axis=-1)

    def _rough_mismatches(self, periods: Array) -> Array:
        """Indexed by period, then stretch. A few probes may miss narrow spikes, so the crossings must repeat too."""
        ends, crossings = self._stretches(periods), self._crossings
        probes = ends[:, :-1, None] + np.diff(ends)[..., None] * _PROBES
        gaps = np.abs(self.waveform.at(probes) - self.waveform.at(probes - periods[:, None, None]))
        last = crossings[(crossings.searchsorted(ends[:, 1:], "right") - 1).clip(0)]
        earlier = last - periods[:, None]
        after = crossings.searchsorted(earlier).clip(1, len(crossings) - 1)
        lags = np.minimum(np.abs(crossings[after] - earlier), np.abs(crossings[after - 1] - earlier))
        lags = np.where(earlier > crossings[0], lags, 0) / periods[:, None]
        mismatches: Array = np.maximum(np.median(gaps, axis=2) / np.ptp(self._late[1]), lags)
        return mismatches

    def _mismatches(self, period: float) -> Array:
        """In each stretch, the mean distance of the motion from itself a period before, as a share of its swing."""
        (times, _), ends = self.waveform.samples, self._stretches(np.array(period))
        # Both the motion and its shifted copy may have a spike where the other has none.
        times = np.concatenate([ends, times[times > ends[0]], times[times > ends[0] - period] + period])
        times = np.unique(times[times <= ends[-1]])
        middles, weights = (times[1:] + times[:-1]) / 2, np.diff(times)
        gaps = np.abs(self.waveform.at(middles) - self.waveform.at(middles - period))
        sums = np.bincount((ends.searchsorted(middles) - 1).clip(0), gaps * weights, _STRETCHES)
        mismatches: Array = sums / np.diff(ends) / self._swing
        return mismatches

    def _closes_in(self, period: float, at_most: float = math.inf) -> bool:
        """Whether the mismatch has gone, or is small and still falling as fast as before, as a transient's does."""
        first, second, third, last = mismatches = self._mismatches(period)
        if mismatches.max() > at_most:
            return False
        ends = self._stretches(np.array(period))
        if last <= self._exactly(np.array(period)):
            return bool(ends[-1] - ends[-2] >= _LEAST_OVERLAP * period)
        if ends[-1] - ends[0] < _TRANSIENT_OVERLAP * period:
            return False
        is_falling = last < min(third, second) and max(third, last) < first and 2 * last < first
        return bool(last <= _NEARLY and is_falling and (last / third) ** 2 <= second / first)


def _weights(times: Array) -> Array:
    """Of the trapezoidal rule."""
    lengths = np.diff(times, prepend=times[0], append=times[-1])
    weights: Array = lengths[1:] + lengths[:-1]
    return weights


def _dies_steadily(swings: Array) -> bool:
    rates = np.log(swings[:-2] / swings[2:])[1:]
    return bool(len(rates) > 2 and swings[0] > _DIED * swings[-1] and rates.max() < _STEADY * rates[0])


def _is_driven(waveform: Waveform, since: float) -> bool:
    """Whether the rates still change with the time itself. The swing then tends to a forced one, and not to rest."""
    track, compiled = waveform.track, waveform.track.bound.compiled
    if not (compiled.depends_on_time or compiled.switches_in_time):
        return False
    times = since + (waveform.until - since) * _MANY_PROBES
    states = track.motion.evaluate(lambda _regime, _t, x: x, times)
    rates = track.bound.function(("driven",), lambda: list(compiled.live_rates))
    along = np.ptp(rates.over(times, states, ()), axis=1)
    held = (np.repeat(states[:, [index]], len(times), axis=1) for index in range(3))
    return any((np.ptp(rates.over(times, each, ()), axis=1) > _DRIVEN * along).any() for each in held)


def _changes_shape(waveform: Waveform, turns: Array) -> bool:
    """Whether the last swing is no copy of the one before, as when one of two tones dies. That takes three states."""
    if len(waveform.track.model.states) < 3 or len(turns) < 5:
        return False
    before, last = (waveform.at(start + (end - start) * _MANY_PROBES) for start, end in (turns[-5:-2:2], turns[-3::2]))
    before, last = before - before.mean(), last - last.mean()
    misfit = np.std(last - before * (before @ last) / (before @ before))
    return bool(misfit > max(_RESHAPED * np.std(last - before), _EVEN * np.std(last)))


def _between_dying_peaks(waveform: Waveform, noise: float) -> float | None:
    """Between the last two that can be timed well. A wide swing may be slower, so that is what the time tends to."""
    turns = waveform.turns
    swings = np.abs(np.diff(turns.heights, append=waveform.samples[1][-1]))
    clear = np.flatnonzero(swings > min(min(_CLEAR * noise, _WIDE) * waveform.size, _PLAIN * swings.max(initial=0)))
    if len(clear) < 3:
        return None
    last = int(clear[-1])
    times, heights = waveform.exactly(turns.where(slice(clear[0], last + 1)))
    swings = np.abs(np.diff(heights))
    # A bounce keeps its speed on the way up and down, so a swing is compared with the one two before it.
    is_growing = swings[2:] >= swings[:-2] if len(swings) > 2 else swings[1:] >= swings[:1]
    first = int(np.flatnonzero(is_growing).max(initial=-1)) + 1
    times, swings = times[first:], swings[first:]
    if is_growing[-1] or not (len(times) > _MOST_OF_THEM * len(clear) or _dies_steadily(swings)):
        return None
    count = max(int(np.flatnonzero(swings > _WIDE * swings[0]).max()) + 1, 4)
    times, swings = times[:count], swings[: count - 1]
    if _is_driven(waveform, times[-3]) or _changes_shape(waveform, times):
        return None
    spans = times[2:] - times[:-2] if len(times) > 3 else np.diff(times)
    lag, late = min(len(spans) - 1, 2), max(len(spans) // 2 - 2, 0)
    changes = np.abs(np.log(spans[lag:] / spans[:-lag]))[late:]
    shrinkings = np.abs(np.log(swings[lag:] / swings[:-lag]))[-len(changes) :]
    is_even = changes <= np.clip(_PULL * shrinkings, _EVEN, _UNEVEN)
    if not is_even.all():
        raise _Uneven(tr("{name} dies away, but the time between its peaks keeps changing.", name=waveform.symbol))
    return float(times[-1] - times[-3])
