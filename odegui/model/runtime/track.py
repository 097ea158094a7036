"""Tracks and runs: motions that can be asked for any quantity at any time."""

import math
from collections.abc import Callable, Hashable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from odegui.arrays import Array, Mask
from odegui.model.camera import Camera
from odegui.model.runtime.blame import blame
from odegui.model.runtime.bound import Bound, EventChange
from odegui.model.runtime.change_warnings import barriers_passed
from odegui.model.runtime.changing import after_change
from odegui.model.runtime.run_warnings import hidden_by_atol, run_warnings, undecided_events
from odegui.model.runtime.sensitivity import caught_by_rounding, magnified_error
from odegui.model.symbolic.constraints import guesses_of
from odegui.model.symbolic.expr import TIME, Expr
from odegui.problem import Problem, joined, tr
from odegui.solve.motion import Motion, MotionPoints
from odegui.solve.native import formulas
from odegui.solve.outcome import Outcome
from odegui.solve.regime import Regime
from odegui.solve.system import instant
from odegui.solve.task import Solution, SolverTask

_PLOT_POINTS = 600
_AMPLE_PLOT_POINTS, _MOST_PLOT_POINTS = 16_000, 40_000
_MOST_TRACED_STEPS = 100_000


@dataclass(frozen=True)
class Occurrence:
    """One firing of an event."""

    t: float
    name: str
    before: Mapping[str, float]
    after: Mapping[str, float]


class Track:
    """Of its members, `sample`, `t_start` and `t_end` are public."""

    def __init__(self, bound: Bound, motion: Motion) -> None:
        self.bound = bound.remembering(motion)
        self.model = bound.model
        self.motion = motion
        self.t_start = float(motion.starts[0])
        self.t_end = float(motion.ends[-1])
        self.span = self.t_start, self.t_end
        """The part that `plot_times` cover."""
        self._last_seen: Self | None = None
        self._last_point: tuple[float, MotionPoints] | None = None

    def seen_between(self, first: float, last: float) -> Self:
        """The same track, of which only that part is drawn. So the cost of drawing does not grow with its length."""
        span = min(max(first, self.t_start), self.t_end), max(min(last, self.t_end), self.t_start)
        if span == self.span:
            return self
        if self._last_seen is None or self._last_seen.span != span:
            seen = copy(self)
            seen.span, seen._last_seen, self._last_seen = span, None, seen
            for name in ("plot_times", "_drawn_points", "curves"):
                vars(seen).pop(name, None)
        return self._last_seen

    def seen_from(self, camera: Camera) -> Self:
        """The same track, in which a point in space is drawn where that camera sees it."""
        seen = copy(self)
        seen.bound = self.bound.compiled_as(self.bound.compiled, camera.settings).with_changes(self.bound.changes)
        seen.plot_times, seen._last_seen = self.plot_times, None
        return seen

    def _in_span(self, times: Array) -> Array:
        return times[times.searchsorted(self.span[0]) : times.searchsorted(self.span[1], "right")]

    def sample(self, times: ArrayLike) -> dict[str, Array]:
        """Every state, definition, solved-for name and input at these times. At an event, the value before it."""
        times = np.atleast_1d(np.asarray(times, dtype=float))
        if not self.covers(times).all():
            span = {"a": self.t_start, "b": self.t_end}
            raise Problem(tr("The run lasts from t = {a:.9g} to {b:.9g}, and has no values outside.", **span))
        return {name: values.reshape(times.shape) for name, values in self._outputs(times.ravel()).items()}

    def _outputs(self, times: Array) -> dict[str, Array]:
        names, compiled = self.model.outputs, self.bound.compiled
        values = self.evaluate("outputs", lambda: [compiled.named(name) for name in names], times)
        return dict(zip(names, values, strict=True))

    def whole_steps(self, times: Array) -> Array:
        """Between its steps, a map stays as it is."""
        return np.floor(times + instant(self.t_end, self.t_start)) if self.model.is_map else times

    def covers(self, times: Array) -> Mask:
        slack = instant(self.t_end, self.t_start)
        return (times >= self.t_start - slack) & (times <= self.t_end + slack)

    def evaluate(self, key: Hashable, build: Callable[[], Sequence[Expr]], times: Array) -> Array:
        """The expressions from `build`, which is called once for each model and `key`. Times are held to the track."""

        def in_regime(regime: Regime, t: Array, x: Array) -> Array:
            bound = self.bound.in_contact(regime.holds)
            if regime.slides:  # sign(x') is then whatever share of friction keeps the block still
                return regime.over(bound.frozen(key, build), t, x)
            live = bound.function(("live", key), lambda: bound.compiled.resolve(build()))
            is_plain = not (bound.is_changing or self.model.has_delay)
            return formulas.sample(bound.program, live, t, x) if is_plain else live.over(t, x, ())

        is_drawn = times is vars(self).get("plot_times")
        return self._without_modes.read(in_regime, self._drawn_points if is_drawn else self._points_at(times))

    def _points_at(self, times: Array) -> MotionPoints:
        """A frame asks for its one time again and again, so that is kept."""
        if len(times) == 1 and (last := self._last_point) and last[0] == times.item():
            return last[1]
        points = self.motion.points_at(self.whole_steps(times).clip(self.t_start, self.t_end))
        if len(times) == 1:
            self._last_point = times.item(), points
        return points

    @cached_property
    def _drawn_points(self) -> MotionPoints:
        """The graphs, the trails and the scene's bounds all ask for these, and the states cost the most."""
        return self._points_at(self.plot_times)

    def values_of(self, expressions: Sequence[Expr], times: Array) -> Array:
        return self.evaluate(tuple(expressions), lambda: expressions, times)

    def evaluate_freely(
        self, expressions: tuple[Expr, ...], t: float, *free: Array, values_at: float | None = None
    ) -> Array:
        """Expressions at one time, for many values of the variables FREE. The parameters may be of `values_at`."""
        bound = self.bound if values_at is None else self.bound.at(values_at)
        function, t = bound.live(*expressions), min(max(t, self.t_start), self.t_end)
        t = float(self.whole_steps(np.array(t)))
        return function.over(np.full(free[0].shape, t), [*self.motion.states(np.array([t]))[:, 0], *free], ())

    @cached_property
    def _without_modes(self) -> Motion:
        """Only a slide needs its modes. Other regimes are sampled together if their contacts agree."""
        if len(self.motion.regimes) == 1:
            return self.motion
        regimes = [regime if regime.slides else Regime(holds=regime.holds) for regime in self.motion.regimes]
        numbers = {regime: number for number, regime in enumerate(dict.fromkeys(regimes))}
        regime_of = np.array([numbers[regime] for regime in regimes])[self.motion.regime_of]
        return replace(self.motion, regimes=list(numbers), regime_of=regime_of)

    @cached_property
    def switchings(self) -> Array:
        return self.motion.starts[1 + np.flatnonzero(np.diff(self.motion.regime_of))]

    def breaks(self) -> Array:
        """Times at which a curve may jump or turn a corner."""
        return np.empty(0)

    @cached_property
    def _parameter_changes(self) -> Array:
        return self.bound.changes.only(self.model.parameters).times

    def era(self, t: float) -> int:
        """How often the parameters have been changed by that time."""
        return int(self._parameter_changes.searchsorted(t)) if self.bound.is_changing else 0

    def just_after(self, times: Array) -> Array:
        """The earliest times at which it has what follows a jump at these."""
        return times + 4 * instant(self.t_end, self.t_start)

    def step_ends(self, most: int = _MOST_PLOT_POINTS) -> Array:
        ends = self._in_span(self.motion.ends)
        return ends[:: math.ceil(len(ends) / most) or 1]

    def _times_along_steps(self) -> Array:
        edges = np.union1d(self.step_ends(), self.span)
        affordable = max(_AMPLE_PLOT_POINTS // len(edges), min(_MOST_PLOT_POINTS // len(edges), 3))
        per_step = int(np.clip(affordable, 1, self.motion.coefficients.shape[1] // 2))
        inside = edges[:-1, None] + np.diff(edges)[:, None] * np.arange(per_step) / per_step
        return np.concatenate([inside.ravel(), np.linspace(*self.span, _PLOT_POINTS)])

    @cached_property
    def plot_times(self) -> Array:
        """Enough times to draw smooth curves: several in each step, and both sides of each break."""
        if self.model.is_map:
            return np.arange(math.floor(self.span[0]), math.floor(self.span[1]) + 1.0)
        breaks = self._in_span(self.breaks())
        just_after = self.just_after(breaks)
        # At a switch itself, rounding decides which side an expression takes, so it is drawn from both sides.
        switchings, aside = self._in_span(self.switchings), 1e-9 * (self.t_end - self.t_start)
        times = self._times_along_steps()
        times = times[~np.isin(times, switchings)] if len(switchings) else times
        times = np.concatenate([times, breaks, just_after, switchings - aside, switchings + aside, self.span[1:]])
        times = np.sort(np.clip(times, *self.span), kind="stable")  # This sort merges sorted parts.
        return times[np.diff(times, prepend=-np.inf) > 0]

    @cached_property
    def curves(self) -> dict[str, Array]:
        return self._outputs(self.plot_times)

    def prepare_curves(self) -> None:
        """Compute `curves` now, on the worker, so that drawing need not wait for them."""
        _ = self.curves

    def points(self, names: tuple[str, ...], times: Array) -> Array:
        """Only the named quantities, indexed by name and then time. The name t stands for the time."""
        named = self.bound.compiled.named
        return self.evaluate(names, lambda: [TIME if name == "t" else named(name) for name in names], times)

    def shown_curve(self, name: str) -> Array:
        """In the unit that the window shows."""
        quantity = self.model.quantities[name]
        return self.curves[name] * quantity.factor if quantity.degrees else self.curves[name]

    def shown_points(self, names: tuple[str, ...], times: Array) -> Array:
        """As `points`, in the units that the window shows."""
        return self.points(names, times) * self.model.factors(names)[:, None]

    def times_left_out(self, first: float, last: float) -> Array:
        """Times in that span that a true picture needs, but that a long run's `plot_times` have no room for."""
        ends = self._in_span(self.motion.ends)
        if len(ends) <= _MOST_PLOT_POINTS or self.model.is_map:
            return ends[:0]
        inside = ends[max(int(ends.searchsorted(first)) - 1, 0) : ends.searchsorted(last) + 1]
        return inside[:: 1 + len(inside) // _MOST_TRACED_STEPS]


class Run(Track):
    """Also public: `t`, `events`, `outcome`, `message`, `end_state`, `steps` and `warnings`."""

    def __init__(self, bound: Bound, task: SolverTask, solution: Solution) -> None:
        super().__init__(bound, solution.motion)
        self.task, self.system, self.solver = task, task.system, task.options
        bound = self.bound
        if self.model.has_delay:
            chosen = {i: EventChange(each.direction, bool(each.stop)) for i, each in enumerate(task.system.events)}
            self.system = bound.system(chosen)
        self.solution, self.method = solution, task.options.method
        self.outcome: Outcome = solution.ending.outcome
        self.message = solution.ending.message
        if gap := solution.ending.gap:
            self.message = joined(
                self.message, blame(after_change(bound, gap.t), gap, is_at_start=self.t_end == self.t_start)
            )
        elif self.outcome is Outcome.FAILED and guesses_of(self.model.dynamics):
            self.message = joined(self.message, tr("The solution that the first guess chose may end here."))
        self.end_state = dict(zip(self.model.states, solution.final_state, strict=True))
        self.steps = solution.motion.step_count
        self.doubts = [
            *hidden_by_atol(bound, self.system, solution, task.options),
            *magnified_error(bound, task, solution),
            *undecided_events(bound, solution),
            *caught_by_rounding(self.system, solution),
        ]
        """The warnings that say that its numbers may be wrong."""
        self.warnings = [*run_warnings(bound, self.system, solution), *self.doubts]
        self.change_times: Array = np.empty(0)
        if task.legs and task.legs.changes:
            self._note_changes(np.array(task.legs.changes))
        if task.is_cut_short and self.outcome is Outcome.FINISHED:
            self.message = tr(
                "The run is cut short at t = {t:.7g}, where the course that its feedback follows ends.", t=self.t_end
            )
            self.warnings.append(self.message)

    def _note_changes(self, times: Array) -> None:
        """Keep those that it has reached, and warn of any that have not done what may have been meant."""
        seams, model = self.solution.seams, self.model
        last_seam = seams[-1].past.t if seams else -math.inf
        self.change_times = times[(times < self.t_end - instant(self.t_end, self.t_start)) | (times <= last_seam)]
        if len(self.change_times) < len(times) and self.outcome is not Outcome.FAILED:
            t = times[len(self.change_times)]
            self.warnings.append(tr("The run has ended before the change at t = {t:.6g}.", t=t))
        jumps = self.change_times[np.isin(self.change_times, self.bound.changes.other_than(model.input_names).times)]
        self.warnings += barriers_passed(
            model, self.system, self.solution.firings, jumps, self.just_after(jumps), self.values_of
        )

    @property
    def t(self) -> Array:
        """Times enough to draw it."""
        return self.plot_times.copy()

    @cached_property
    def events(self) -> list[Occurrence]:
        def named(x: Sequence[float]) -> dict[str, float]:
            return dict(zip(self.model.states, x, strict=True))

        rules, firings = self.model.events, self.solution.firings
        return [Occurrence(it.t, rules[it.event].name, named(it.before), named(it.after)) for it in firings]

    @cached_property
    def event_times(self) -> Array:
        return self.solution.firings.times.copy()

    @cached_property
    def contacts(self) -> dict[int, list[tuple[float, float]]]:
        """For each event whose barrier has held the motion, from when to when it did."""
        motion, spans = self.motion, {}
        for event in sorted({hold.event for regime in motion.regimes for hold in regime.holds}):
            is_held = np.array([any(hold.event == event for hold in regime.holds) for regime in motion.regimes])
            edges = np.flatnonzero(np.diff(is_held[motion.regime_of], prepend=False, append=False))
            times = np.append(motion.starts, self.t_end)[edges].tolist()
            spans[event] = list(zip(times[::2], times[1::2], strict=True))
        return spans

    def breaks(self) -> Array:
        return np.union1d(self.event_times, self.change_times) if len(self.change_times) else self.event_times

    def jumps_of(self, expressions: Sequence[Expr]) -> Array:
        """What each change has added to these, indexed by expression first."""
        before = self.values_of(expressions, self.change_times)
        jumps: Array = self.values_of(expressions, self.just_after(self.change_times)) - before
        return jumps
