"""Hold what a script leaves against odegui's own run."""

import math
from dataclasses import replace

import numpy as np

from odegui.arrays import Array, Mask
from odegui.export.scripts.limits import PILE_UP
from odegui.export.scripts.trial import Trial
from odegui.model.runtime.track import Run
from odegui.problem import Problem, tr
from odegui.progress import Report
from odegui.setup import pipeline
from odegui.solve.outcome import Outcome
from odegui.solve.task import SolverTask

_STATE_SHARE, _TIME_SHARE = 1e-4, 1e-6
"""How far a script may be off: as a share of the range that a state covers, and of the time span."""
_TWIN_LOOSENESS, _TWIN_SHIFT = 100, 1e-9
"""The twin's tolerance as a multiple of the run's, and the share by which its start is moved."""
_ROUGHEST = 1e-5
"""A script gets the leeway of a loose tolerance that the user has chosen, down to this one."""
_MARGIN = 10
"""A script may part from the run this many times as far as the twin does."""
_MOST_LEEWAY = 0.01
"""As a share of the span. A twin that has dropped an event must not excuse any time for all that follow."""
_LOST_FOR = 0.002
"""A twin that is far off for less than this share of the span is only a little early or late at a steep flank."""
_MEMORY = 0.2
"""The share of the points around a time over which the twin's largest miss is taken, since a miss passes through 0."""
_ROUNDING = 1e-12
"""Of the largest state. Another order of the same sums may give so much to a state that stays at rest."""
_PILE_SHARE = 1e-3
"""The share of the span by which a script may end early, as it does not follow a pile of events to its limit."""


class Judge:
    """No two solvers agree for long on a chaotic run. A twin, solved a little differently, tells how long they can."""

    def __init__(self, run: Run, task: SolverTask, chosen_rtol: float, report: Report) -> None:
        self._run, self._span = run, task.t_end - run.t_start
        states = run.motion.states(run.plot_times)
        ranges, peaks = np.ptp(states, axis=1), np.abs(states).max(axis=1)
        self._ranges = ranges
        self._slack = _STATE_SHARE * ranges + _ROUNDING * np.where(ranges, peaks, peaks.max())
        rtol = max(_TWIN_LOOSENESS * task.options.rtol, min(chosen_rtol, _ROUGHEST))
        start = task.x - _TWIN_SHIFT * np.clip(task.x, -ranges, ranges)
        looser = replace(task.options, rtol=rtol)
        self._twin = pipeline.Posed(run.bound, task).solve(report, x=start.tolist(), options=looser)
        self.horizon = self._horizon()
        """From this time on the twin has another motion. Infinite if it never has."""

    def _firings(self, run: Run, event: int) -> Array:
        """Without those of the start, where the twin may lie on the other side of a zero."""
        firings = run.solution.firings
        times: Array = firings.times[firings.events == event]
        return times[times > run.t_start + PILE_UP * self._span]

    def _horizon(self) -> float:
        run, twin = self._run, self._twin
        times = run.plot_times[self._is_away_from_jumps(run.plot_times) & (run.plot_times <= twin.t_end)]
        misses = np.abs(twin.motion.states(times) - run.motion.states(times))
        is_lost: Mask = _MARGIN * misses.max(axis=0) > max(self._ranges.max(), self._slack.max())
        is_chaos = np.diff(times) @ is_lost[1:] > _LOST_FOR * self._span
        leeway, partings = _PILE_SHARE * self._span, [times[is_lost][0] if is_chaos else math.inf]
        if abs(twin.t_end - run.t_end) > leeway:
            partings.append(min(twin.t_end, run.t_end))
        for event in (index for index, rule in enumerate(run.model.events) if rule.reset):
            partings.append(_parting(self._firings(run, event), self._firings(twin, event), leeway))
        return float(min(partings))

    def _leeway(self, times: Array) -> Array:
        """How far off the time of an event may be, at each of these times."""
        leeway = np.full(len(times), _TIME_SHARE * self._span)
        for event in range(len(self._run.model.events)):
            own, other = self._firings(self._run, event), self._firings(self._twin, event)
            count = min(len(own), len(other))
            drift = np.maximum.accumulate(np.append(0.0, np.abs(own[:count] - other[:count])))
            leeway += _MARGIN * drift[np.minimum(own.searchsorted(times) + 1, count)]
        return leeway.clip(max=_MOST_LEEWAY * self._span)

    def _is_away_from_jumps(self, times: Array) -> Mask:
        """Close to a reset, a switch or the end, two good runs may be on different sides of it."""
        firings, leeway = self._run.solution.firings, self._leeway(times)
        jumps = np.union1d(firings.times[(firings.before != firings.after).any(axis=1)], self._run.switchings)
        jumps = np.append(jumps, self._run.t_end)
        return np.asarray(jumps.searchsorted(times - leeway) == jumps.searchsorted(times + leeway))

    def check(self, trial: Trial) -> None:
        """Raises Problem, which tells the first difference."""
        run, end = self._run, float(trial.t[-1])
        last = min(end, run.t_end, self.horizon)
        found = [*self._wrong_events(trial, last), *self._wrong_states(trial, last)]
        if found:
            raise Problem(min(found)[1])
        if trial.is_halted or self.horizon <= min(end, run.t_end):
            return
        is_pile = run.outcome is Outcome.ZENO
        leeway = _PILE_SHARE * self._span if is_pile else self._leeway(np.array([run.t_end]))[0]
        if abs(end - run.t_end) > leeway + _MARGIN * abs(self._twin.t_end - run.t_end):
            raise Problem(tr("It would end at t = {a:.6g}, and not at {b:.6g}.", a=end, b=run.t_end))

    def _wrong_events(self, trial: Trial, last: float) -> list[tuple[float, str]]:
        found, firings = [], self._run.solution.firings
        for event, rule in enumerate(self._run.model.events):
            own, other = firings.times[firings.events == event], trial.event_times[trial.events == event]
            t = _parting(own, other, self._leeway(own[: len(other)]))
            if t + self._leeway(np.array([t]))[0] < last:
                missed = tr("It would miss “{name}” at t = {t:.6g}.", name=rule.name, t=t)
                added = tr("It would fire “{name}” at t = {t:.6g}, where odegui does not.", name=rule.name, t=t)
                found.append((t, missed if t in own else added))
        return found

    def _wrong_states(self, trial: Trial, last: float) -> list[tuple[float, str]]:
        from scipy.ndimage import maximum_filter1d  # The window is on screen before this is needed.

        run, twin = self._run, self._twin
        is_compared = (trial.t <= last) & self._is_away_from_jumps(trial.t)
        times, given = trial.t[is_compared], trial.states[:, is_compared]
        own, other = run.motion.states(times), twin.motion.states(np.minimum(times, twin.t_end))
        if has_end := self._ends_alike(trial):  # The end is compared even if a reset comes just then.
            times = np.append(times, run.t_end)
            given = np.column_stack([given, trial.states[:, -1]])
            own = np.column_stack([own, run.solution.final_state])
            other = np.column_stack([other, twin.solution.final_state])
        misses = maximum_filter1d(np.abs(other - own), 3 + int(_MEMORY * len(times)), axis=1)
        allowed = self._slack[:, None] + _MARGIN * misses
        if has_end:
            allowed[self._blows_up(), -1] = np.inf
        if len(wrong := np.argwhere(~(np.abs(given - own) <= allowed).T)):
            at, state = wrong[0]
            name, t, a, b = run.model.states[state], times[at], given[state, at], own[state, at]
            words = tr("At t = {t:.6g} it would give {name} = {a:.6g}, and not {b:.6g}.", t=t, name=name, a=a, b=b)
            return [(t, words)]
        return []

    def _blows_up(self) -> Mask:
        """The states that cover most of their range in the last moment, as the speed does in a collision."""
        run = self._run
        earlier, last = run.motion.states(run.t_end - np.array([_TIME_SHARE * self._span, 0])).T
        is_abrupt: Mask = np.abs(last - earlier) > self._ranges / 2
        return is_abrupt

    def _ends_alike(self, trial: Trial) -> bool:
        run = self._run
        is_foreseeable = self.horizon > run.t_end and run.outcome is not Outcome.ZENO
        return is_foreseeable and abs(trial.t[-1] - run.t_end) <= self._leeway(np.array([run.t_end]))[0]


def _parting(one: Array, other: Array, leeway: float | Array) -> float:
    """The first time in either list that has no partner in the other."""
    count = min(len(one), len(other))
    same = int(np.argmax(np.append(np.abs(one[:count] - other[:count]) > leeway, True)))
    return float(min([math.inf, *one[same : same + 1], *other[same : same + 1]]))
