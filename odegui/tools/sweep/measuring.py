"""Solve many set-ups, and keep only one measure of each."""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from odegui.arrays import Array
from odegui.measures.in_bulk import taken_of, wanted_for
from odegui.measures.kinds import Measure, Result
from odegui.measures.waveform import NoResult
from odegui.model.runtime.fine_times import TooFast
from odegui.model.runtime.track import Run
from odegui.model.runtime.variants import can_vary, solve_with
from odegui.problem import Place, Problem, tr
from odegui.progress import Pause
from odegui.setup import pipeline
from odegui.setup.pipeline import Posed
from odegui.setup.setup import Setup
from odegui.solve.options import STIFF_METHODS, SolverOptions
from odegui.solve.outcome import Outcome
from odegui.tools.many import FEWEST_IN_BULK, allowed_runs, solve_each
from odegui.tools.sweep.options import SweepOptions
from odegui.tools.sweep.special_bulk import special_results
from odegui.tools.varying import is_of_solver, with_varied, without_varied


@dataclass(frozen=True, eq=False)
class Measured:
    result: Result
    """NaN, or an empty list, where there is none."""
    failure: str = ""
    """Why there is no result, if the run could not be set up, solved or measured."""
    was_refused: bool = False
    """Whether it was the values that were at fault, and not the run."""
    run_warnings: Sequence[str] = ()
    absence: str = ""
    """Why there is no result, if the run is sound but has no such figure."""

    @property
    def warnings(self) -> list[str]:
        return [*self.run_warnings, *filter(None, [self.absence])]


def check_skip(setup: Setup, skip: float | None) -> None:
    if skip is not None and skip >= setup.t_end:
        message = tr(
            "Leaving out all before t = {skip:g} leaves nothing: the run ends at {t:g}.", skip=skip, t=setup.t_end
        )
        raise Problem(message, Place(field="sweep skip"))


@dataclass(frozen=True)
class Probing:
    """What is measured, of which runs. Every page of the view, and the command, gets its results from one."""

    setup: Setup
    """It holds nothing that makes no difference to them."""
    vary: str
    measure: Measure
    skip: float | None
    gathers_warnings: bool = False
    """Whether each warning of any run has to be among those of the results."""

    @classmethod
    def of(cls, setup: Setup, options: SweepOptions, measure: Measure, vary: str, *more: str) -> Self:
        """A map varies `more` names."""
        return cls(without_varied(setup, vary, *more), vary, measure, options.skip)

    def at(self, values: Sequence[float], pause: Pause) -> list[Measured]:
        return self.under([{self.vary: value} for value in values], pause)

    def under(self, changes: Sequence[Mapping[str, float]], pause: Pause) -> list[Measured]:
        """One run for each set of changes, which go by the names that can be varied."""
        setup, measured = self.setup, self._measured(changes, pause)
        if not self.measure.traits.is_error:
            return measured
        exact = SolverOptions("Radau", 1e-11) if setup.solver.method in STIFF_METHODS else SolverOptions(rtol=1e-13)
        keys = [tuple((name, x) for name, x in each.items() if name in setup.model.quantities) for each in changes]
        distinct = list(dict.fromkeys(keys))
        solved = replace(self, setup=replace(setup, solver=exact))._measured(list(map(dict, distinct)), pause)
        truths = dict(zip(distinct, solved, strict=True))
        return [
            replace(own, result=abs(float(own.result) - float(true.result)), failure=own.failure or true.failure)
            for own, true in zip(measured, map(truths.__getitem__, keys), strict=True)
        ]

    def _measured(self, changes: Sequence[Mapping[str, float]], pause: Pause) -> list[Measured]:
        known = self._in_bulk(changes, pause) if len(changes) >= FEWEST_IN_BULK else {}
        others = [index for index in range(len(changes)) if index not in known]
        # Only the whole motion tells whether a set atol hides a state, or linear equations magnify an error.
        model = self.setup.model
        is_checked = self.setup.solver.atol is not None or pipeline.compile_model(model).has_constant_slopes
        keeps_steps = is_checked or self.measure.needs_motion(model)
        runs = solve_each(others, lambda index: self._posed(self._varied(changes[index]), pause), pause, keeps_steps)
        for index, run in zip(others, runs, strict=True):
            if isinstance(run, Problem):
                known[index] = Measured(_nothing(self.measure), run.message, was_refused=True)
            elif self._was_stopped_for_lying(run):
                whole = pipeline.run(with_varied(self.setup, changes[index]), lambda _: pause())
                known[index] = self.of_run(whole, pause)
            else:
                known[index] = self.of_run(run, pause)
        return [known[index] for index in range(len(changes))]

    def _was_stopped_for_lying(self, run: Run) -> bool:
        """A body that is put on a barrier rests there, unless that is to stop the run. The measure must not do so."""
        is_just_placed = run.t_end in (run.t_start, *run.change_times.tolist())
        return self.measure.traits.is_first_firing and run.outcome is Outcome.EVENT and is_just_placed

    def _varied(self, change: Mapping[str, float]) -> Setup:
        own, measure = with_varied(self.setup, change), self.measure
        if not measure.fits(own.model):
            raise Problem(tr("At this size, the model lacks what {measure} measures.", measure=measure.key))
        if measure.traits.is_first_firing and (self.skip is None or self.skip <= own.model.t_start):
            return own.with_event(measure.event_index(own.model), stop=True)  # Nothing later matters.
        return own

    @staticmethod
    def _posed(setup: Setup, pause: Pause) -> Posed:
        return pipeline.pose(setup, lambda _: pause())

    def _in_bulk(self, changes: Sequence[Mapping[str, float]], pause: Pause) -> dict[int, Measured]:
        """The results that the kernel gives by itself, by their places."""
        model, names = self.setup.model, list(changes[0])
        if model.path or self.setup.push or any(name in model.sizes or is_of_solver(model, name) for name in names):
            return {}
        if model.has_white_noise:  # Each run needs a cell that suits its own motion.
            return {}
        columns = {name: np.array([change[name] for change in changes], dtype=float) for name in names}
        allowed = allowed_runs(model, columns, len(changes))
        try:
            setup = self._varied(changes[allowed[len(allowed) // 2] if len(allowed) else 0])
            bound, task = self._posed(setup, pause)
        except Problem:
            return {}
        values: dict[str, float | Array] = {**setup.values, **{name: x[allowed] for name, x in columns.items()}}
        if not can_vary(bound, task) or not (wanted := wanted_for(self.measure, bound, task, self.skip)):
            found = special_results(Posed(bound, task), self.measure, self.skip, values, len(allowed), pause)
            return {allowed.item(run): Measured(result, run_warnings=model.warnings) for run, result in found.items()}
        known, ways_to_start = {}, set[bytes]()
        may_warn = self.gathers_warnings and (bool(model.warnings) or any(rule.function for rule in model.events))
        wanted = replace(wanted, markers=None) if may_warn else wanted  # Any marker can give a warning.
        for runs, ends, do_count in solve_with(bound, task, values, len(allowed), wanted, pause):
            taken = taken_of(self.measure, bound, ends, wanted, self.skip)
            for index, result, counts, sides in zip(
                allowed[runs].tolist(), taken, do_count, ends.first_sides, strict=True
            ):
                if not counts or result is None:
                    continue
                # One run gives the warnings of all that start alike.
                if may_warn and sides.tobytes() not in ways_to_start:
                    ways_to_start.add(sides.tobytes())
                elif isinstance(result, NoResult):
                    known[index] = Measured(_nothing(self.measure), absence=result.message)
                else:
                    known[index] = Measured(result)
        return known

    def of_run(self, run: Run, pause: Pause) -> Measured:
        return measure_run(run, run.solver, self.measure, self.skip, pause)


def _nothing(measure: Measure) -> Result:
    return np.empty(0) if measure.traits.is_list else math.nan


def measure_run(run: Run, solver: SolverOptions, measure: Measure, skip: float | None, pause: Pause) -> Measured:
    """Of a run that has failed, only the time of an event that came before is still true."""
    if run.outcome is Outcome.FAILED and not measure.traits.survives_failure:
        with suppress(NoResult):
            if measure.traits.is_first_firing:
                return Measured(measure.of(run, solver, skip, pause), run_warnings=run.warnings)
        return Measured(_nothing(measure), run.message, run_warnings=run.warnings)
    try:
        return Measured(measure.of(run, solver, skip, pause), run_warnings=run.warnings)
    except (NoResult, TooFast) as problem:
        return Measured(_nothing(measure), run_warnings=run.warnings, absence=problem.message)
    except Problem as problem:
        return Measured(_nothing(measure), problem.message, run_warnings=run.warnings)
