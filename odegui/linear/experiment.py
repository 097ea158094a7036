"""The nonlinear model and its linear models, each solved when asked for, from one start and under one controller."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

import numpy as np

from odegui.arrays import Array
from odegui.control.signals import refuse_delays
from odegui.linear import feedback
from odegui.linear.continuous import ltv_system
from odegui.linear.design import Design, designed
from odegui.linear.discrete import DiscreteTrack, simulate_discrete
from odegui.linear.options import USUAL_SAMPLE_TIME, LinearOptions
from odegui.linear.reach import reach_of
from odegui.linear.snapshots import Snapshots, take_snapshots
from odegui.model.runtime.bound import Bound, EventChange
from odegui.model.runtime.changes import NO_CHANGES, Changes
from odegui.model.runtime.changing import constrained, jumped
from odegui.model.runtime.track import Run, Track
from odegui.model.symbolic.wiring import delayed_inputs
from odegui.numbers import size_of
from odegui.problem import Problem, joined, tr
from odegui.progress import Report
from odegui.solve.driver import solve
from odegui.solve.options import EXPLICIT_METHODS, SolverOptions
from odegui.solve.outcome import Outcome
from odegui.solve.system import System
from odegui.solve.task import Legs, SolverTask

_SAME_END = 1e-6
"""As a share of the run. Two runs meet one event about so far apart by the solver's errors alone."""
_ROUNDING = 1e-14
"""As a share of the largest state. Constraints may move a start so far that meets them already."""
_last_made: WeakKeyDictionary[Run, dict[str, tuple[object, Any]]] = WeakKeyDictionary()
Made = TypeVar("Made")


def _remembered(nominal: Run, name: str, asked: object, make: Callable[[], Made]) -> Made:
    """An offset that is being dragged changes neither the snapshots, nor the gain, nor the model on the plan."""
    known = _last_made.setdefault(nominal, {})
    if name not in known or known[name][0] != asked:
        known[name] = asked, make()
    made: Made = known[name][1]
    return made


def _no_smooth_motion(reason: str) -> Problem:
    return Problem(joined(tr("There is no smooth motion to linearise about."), reason))


class Experiment:
    def __init__(
        self,
        nominal: Run,
        solver: SolverOptions,
        options: LinearOptions,
        report: Report,
        actual: Bound | None = None,
        changes: Changes = NO_CHANGES,
    ) -> None:
        """`actual` is the model with its true values, if the nominal run only assumes some."""
        self.nominal, self._given_solver, self._report = nominal, solver, report
        self._actual = actual or nominal.bound
        nominal.model.require_ordinary(tr("The linear model"))
        if options.changes_the_inputs:
            refuse_delays(nominal.model)
        reach = reach_of(nominal)
        self._t_end = reach.t_end
        self._jumps, self._other_changes = changes.only(nominal.model.states), changes.other_than(nominal.model.states)
        self.first_change = float(min(changes.times, default=math.inf))
        self._until = float(min([self._t_end, *self._other_changes.times[:1]]))
        """The linear models follow a jump of the state, but not a change of what they were taken with."""
        if self._until <= nominal.t_start < self._t_end:
            raise Problem(self._on_the_change())
        late = delayed_inputs(nominal.model.scope)
        self.notes = [*reach.notes, *(tr("{name} acts with a delay, which B leaves out.", name=each) for each in late)]
        if changes and reach.notes:
            self.notes.insert(1, tr("That is on the run without the changes, along which the linear models are taken."))
        if self._t_end <= nominal.t_start:
            reason = nominal.message if nominal.t_end <= nominal.t_start else tr("It has a reset at the very start.")
            reason = tr("It starts in contact.") if nominal.motion.regimes[0].holds else reason
            raise _no_smooth_motion(reason)
        if nominal.motion.regimes[0].slides:
            raise _no_smooth_motion(tr("It starts by sliding along a switch."))
        self.options = options.fitted(self._t_end - nominal.t_start)
        even = np.linspace(nominal.t_start, self._t_end, options.snapshots)
        taken = _remembered(nominal, "snapshots", len(even), lambda: take_snapshots(nominal, even, reach.jumps))
        self.even_snapshots, self.snapshots = taken
        if options.feedback and options.sample_time is None:
            self.options = options.fitted(self._t_end - nominal.t_start, self._design.fastest)
        self.has_fitted_sample_time = self.options.sample_time not in (options.sample_time, USUAL_SAMPLE_TIME)
        self._start, self.offset = self._pushed_start()
        """The offset is the one that the runs really start with, which constraints may have changed."""
        if self.offset != options.offset:
            moves = ", ".join(f"{nominal.model.quantities[it].symbol} {size:+.3g}" for it, size in self.offset.items())
            self.notes.append(tr("To meet the constraints, the offset has become {offsets}.", offsets=moves or "0"))

    def _pushed_start(self) -> tuple[Array, Mapping[str, float]]:
        nominal, asked = self.nominal, self.options.offset
        wanted = np.add(nominal.bound.start, [asked.get(state, 0.0) for state in nominal.model.states])
        start = constrained(self._actual, nominal.t_start, wanted.tolist())
        if start is None:
            raise Problem(tr("No start near this offset meets the constraints. Choose a smaller one."))
        rounding = _ROUNDING * size_of(wanted)
        if size_of(start - wanted) <= rounding:
            return np.array(start), asked
        moves = zip(nominal.model.states, np.subtract(start, nominal.bound.start).tolist(), strict=True)
        return np.array(start), {state: move for state, move in moves if abs(move) > rounding}

    def _on_the_change(self) -> str:
        names = ", ".join(self.nominal.model.quantities[name].symbol for name in self._other_changes.at(self._until))
        return tr(
            "The linear models cannot follow the change of {names}, and end at t = {t:.6g}.", names=names, t=self._until
        )

    @cached_property
    def _bound(self) -> Bound:
        options = self.options
        if not self._actual.model.input_names or not options.changes_the_inputs:
            return self._actual
        return feedback.steered(self._actual, options, self._design.signals if options.feedback else {})

    def snapshots_with_gain(self) -> Snapshots:
        """The evenly timed ones, with K if the loop is closed."""
        if not self.options.feedback:
            return self.even_snapshots
        even = self.even_snapshots
        return replace(even, K=self._design.signals[feedback.GAIN].over(even.t).reshape(even.B.mT.shape))

    @cached_property
    def _design(self) -> Design:
        nominal, options = self.nominal, self.options
        weights = [*map(options.weight_of, nominal.model.states), options.effort_weight]
        asked = options.snapshots, options.interpolation, options.steady_gain, weights
        return _remembered(nominal, "design", asked, lambda: designed(nominal, self.snapshots, options, self._report))

    @property
    def holds_long(self) -> bool:
        """Whether a sample outlasts the closed loop's fastest time constant."""
        return (self.options.sample_time or 0.0) * self._design.fastest > 1

    @cached_property
    def _solver(self) -> SolverOptions:
        is_stiff = self.options.feedback and self._design.is_stiff and self._given_solver.method in EXPLICIT_METHODS
        return replace(self._given_solver, method="LSODA") if is_stiff else self._given_solver

    def _solve(self, system: System, report: Report) -> Run:
        task = SolverTask(system, self.nominal.t_start, self._start.tolist(), self._until, self._solver)
        if times := [t for t in self._jumps.times.tolist() if t < self._until]:
            legs = Legs(lambda _: system, lambda t, x: jumped(self._bound, t, x, self._jumps.at(t)), times)
            task = replace(task, legs=legs)
        return Run(self._bound, task, solve(task, report))

    def closed_loop(self) -> tuple[Bound, SolverOptions, float]:
        """The model under feedback, a solver that suits it, and the end of the course that it follows."""
        return self._bound, self._solver, self.nominal.t_end

    def nonlinear(self, report: Report, pushed: Run | None = None) -> Run:
        """It ends at its own first reset or stop, if that comes before the nominal run's.

        `pushed` is the run from the same start and under the same inputs, if that has been solved already.
        """
        nominal, model = self.nominal, self.nominal.model
        # That run goes on past a reset, and takes x(0) to mean its own start. This one means the nominal start.
        if pushed and not model.events and not model.scope.used_starts and pushed.t_end == self._until:
            return pushed
        if self._bound is nominal.bound and not (self.options.offset or self._jumps) and self._until == nominal.t_end:
            return nominal
        chosen = {i: EventChange(each.direction, bool(each.stop)) for i, each in enumerate(nominal.system.events)}
        system = self._bound.system(chosen)
        stops = [replace(each, reset=None, stop=1) if each.reset else each for each in system.events]
        run = self._solve(replace(system, events=stops if any(each.stop for each in stops) else ()), report)
        if run.outcome is Outcome.EVENT and run.t_end <= run.t_start:
            raise _no_smooth_motion(tr("It has a reset at the very start."))
        return run

    def cut_short(self, nonlinear: Run) -> list[str]:
        """A note, if an event or a change has ended the nonlinear run before the last snapshot."""
        is_early = self._t_end - nonlinear.t_end >= _SAME_END * (self._t_end - nonlinear.t_start)
        if nonlinear.outcome is not Outcome.EVENT or not is_early:
            return [self._on_the_change()] if self._until < self._t_end else []
        name, t = nonlinear.system.events[nonlinear.solution.firings[-1].event].name, nonlinear.t_end
        return [tr("The nonlinear run meets “{name}” at t = {t:.6g}, and the comparison ends there.", name=name, t=t)]

    def _linear(self, snapshots: Snapshots, report: Report) -> Run:
        system = ltv_system(self.nominal.bound.compiled, self._bound, snapshots, self.options.interpolation)
        # Restarting at each kink of the interpolation, and of the inputs, is far cheaper than stepping across it.
        # A fixed-step method has to keep the nonlinear run's grid, though.
        beside_jumps = [index - side for index in snapshots.jumps for side in (0, 1)]
        kinks = [] if self._solver.fixed_step else np.delete(snapshots.t, beside_jumps).tolist()
        return self._solve(
            replace(system, breaks=sorted({*kinks, *self.nominal.switchings.tolist(), *system.breaks})),
            report,
        )

    def ltv(self, report: Report) -> Run:
        return self._linear(self.snapshots, report)

    def ltv_on_the_plan(self, report: Report) -> Track:
        """With no offset, push or wrong value. Only the snapshots then part it from the nominal run."""
        nominal, asked = self.nominal, (self._given_solver, replace(self.options, offset={}, input_error=0, pushes=()))
        return _remembered(nominal, "plan", asked, lambda: Experiment(nominal, *asked, report).ltv(report))

    def frozen(self, report: Report) -> Run:
        """The time-invariant model that is taken at the start."""
        return self._linear(self.snapshots.frozen(), report)

    def discrete(self, report: Report) -> DiscreteTrack:
        open_loop = feedback.steered(self._actual, self.options, {}) if self.options.feedback else self._bound
        return simulate_discrete(self._bound, open_loop, self.snapshots, self._start, self.options, report)
