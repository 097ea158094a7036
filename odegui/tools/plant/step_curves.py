"""The response to a step, of a linear model and of the model itself."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from odegui.arrays import Array
from odegui.control.looped import AnyTransfer
from odegui.control.plant import OperatingPoint, stepped
from odegui.control.step import StepFigures
from odegui.control.study import Study
from odegui.model.runtime.bound import Bound
from odegui.model.runtime.compiled import Compiled
from odegui.model.runtime.track import Track
from odegui.model.symbolic.expr import TIME, Kind, substitute, variable
from odegui.numbers import round_step
from odegui.progress import Report
from odegui.setup.setup import Setup
from odegui.solve.driver import solve
from odegui.solve.task import SolverTask

_STEP_POINTS, _MOST_STEP_POINTS = 512, 16_384
_GONE = 1000
"""A swing that dies away so many times faster than the graph lasts need not be drawn."""
_HELD_AT = variable(Kind.SETTING, "time at which the inputs are held")
_LONGEST_STEP_RUN = 10
"""The nonlinear step is solved for at most so many times the length of the run."""


@dataclass(frozen=True, eq=False)
class StepCurves:
    """Changes of the output, in the model's own unit."""

    size: float
    times: Array
    linear: Array | None
    nonlinear: Array
    """NaN where that run has ended."""
    figures: StepFigures | None = None
    gain: float | None = None


def _duration(transfer: AnyTransfer, figures: StepFigures | None, usual: float) -> float:
    """Until a while after it settles, until a growing motion is plain to see, or for a few swings."""
    poles = transfer.poles[transfer.poles != 0]
    if figures and figures.settling_time:
        return round_step(1.3 * figures.settling_time / 4) * 4
    if (poles.real > 0).any():
        return round_step(min(3 / poles.real.max(), usual) / 4) * 4
    slowest = [6 / -each.real if each.real else 3 * math.tau / abs(each) for each in poles.tolist()]
    return round_step(max(slowest, default=usual) / 4) * 4


@lru_cache(maxsize=8)
def _holding(compiled: Compiled) -> Compiled:
    return compiled.with_inputs(substitute(compiled.inputs, {TIME.key: _HELD_AT}))


@dataclass(frozen=True, eq=False)
class Step:
    setup: Setup
    point: OperatingPoint
    input: str
    output: str
    size: float

    def curves(self, study: Study | None, report: Report, until: float | None = None) -> StepCurves:
        """Without a `study`, there is only the model's own."""
        span = self.setup.t_end - self.setup.model.t_start
        if study is None:
            times = np.linspace(0, until or span, 2 * _STEP_POINTS)
            return StepCurves(self.size, times, None, self._nonlinear(times, report))
        transfer, figures = study.transfer, study.step
        until = until or _duration(transfer, figures, span) + study.delayed.lags.sum() * (figures is None)
        lasting = transfer.poles[transfer.poles.real * until > -_GONE]
        count = np.clip(4 * until * np.abs(lasting.imag).max(initial=0.0), _STEP_POINTS, _MOST_STEP_POINTS)
        times, values = study.response.evenly(until, int(count))
        return StepCurves(self.size, times, self.size * values, self._nonlinear(times, report), figures, transfer.gain)

    def _unstepped(self) -> Bound:
        """At an equilibrium the inputs are held, so that what they do later is no part of the response."""
        point, bound = self.point, self.point.bound
        # A delay looks back at the start, which is then this state.
        starts = dict(zip(bound.model.states, point.x.tolist(), strict=True)) if bound.model.has_delay else bound.starts
        compiled = _holding(bound.compiled) if point.is_equilibrium else bound.compiled
        return Bound(compiled, bound.parameters | starts, {**bound.signals, _HELD_AT.key.name: point.t})

    def _nonlinear(self, times: Array, report: Report) -> Array:
        """The difference between two runs from that state, of which one has the step."""
        setup, point, outputs = self.setup, self.point, np.full((2, len(times)), np.nan)
        longest = setup.t_end if setup.model.path else point.t + _LONGEST_STEP_RUN * (setup.t_end - setup.model.t_start)
        t_end, unstepped = min(point.t + times[-1].item(), longest), self._unstepped()
        # The equations hold the formula of an input that they delay, so no step can reach it.
        can_step = t_end > point.t and self.input not in setup.model.scope.delayed
        if can_step:
            for row, change in enumerate((0.0, self.size)):
                bound = stepped(unstepped, self.input, change)
                task = SolverTask(bound.system(setup.events), point.t, point.x.tolist(), t_end, setup.solver)
                track = Track(bound, solve(task, report).motion)
                is_known = track.covers(point.t + times)
                outputs[row, is_known] = track.points((self.output,), point.t + times[is_known])[0]
        with np.errstate(all="ignore"):
            changes: Array = outputs[1] - outputs[0]
        return changes
