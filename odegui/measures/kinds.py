"""The measures of a run, and how they are written: `max:x`, `time:bounce`, `at:bounce:x`, `lyapunov`."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Literal, NamedTuple

import numpy as np

from odegui.arrays import Array
from odegui.cycles.search import NoOrbit, find_cycle, period_of_drive
from odegui.linear.exponent import largest_exponent
from odegui.measures.period import period_of
from odegui.measures.sequences import StepValues
from odegui.measures.settling import Response, overshoot_of, response_of, settling_of
from odegui.measures.spectrum import frequency_of
from odegui.measures.waveform import NoResult, Waveform
from odegui.model.model import Model
from odegui.model.reading.kind_rules import holds_white_noise
from odegui.model.runtime.bound import Bound
from odegui.model.runtime.compiled import Compiled
from odegui.model.runtime.track import Run
from odegui.model.symbolic.codegen import Function
from odegui.model.symbolic.expr import is_switch, walk
from odegui.numbers import frequency_unit, per
from odegui.options.names import quantity_named
from odegui.problem import Problem, tr, with_suggestion
from odegui.progress import Pause
from odegui.solve.firings import Firings
from odegui.solve.options import SolverOptions
from odegui.solve.system import instant

Result = float | Array
"""A number, or a list of them."""


class _Names(NamedTuple):
    """Of a measure's quantity and its event."""

    caption: str
    symbol: str
    event: str


@dataclass(frozen=True)
class Measure:
    kind: str
    event: str = ""
    """The key of the event that it is about, if any."""
    quantity: str = ""
    skips_first_half: bool = False
    """Of each run, however early it is stopped, unless a time to skip to is given."""

    @property
    def key(self) -> str:
        return ":".join(filter(None, (self.kind, self.event, self.quantity)))

    @property
    def traits(self) -> "Traits":
        return MEASURE_KINDS[self.kind]

    def fits(self, model: Model) -> bool:
        has_event = not self.event or any(rule.key == self.event for rule in model.events)
        return has_event and (not self.quantity or self.quantity in model.outputs)

    def needs_motion(self, model: Model) -> bool:
        """A quantity that is no state may jump, or depend on a contact, so it is read from the motion."""
        return self.traits.needs_motion or bool(self.quantity and self.quantity not in model.states)

    def event_index(self, model: Model) -> int:
        return [rule.key for rule in model.events].index(self.event)

    def label(self, model: Model) -> str:
        event = model.events[self.event_index(model)].name if self.event else ""
        quantity = model.quantities[self.quantity or model.states[0]]
        return self.traits.label(_Names(quantity.caption, quantity.symbol, event))

    def unit(self, model: Model) -> str:
        """As the window shows it."""
        if self.traits.unit == "quantity":
            return model.quantities[self.quantity].shown_unit
        time = model.file.time_unit
        units = {"time": time, "rate": per("", time), "frequency": frequency_unit(time), "percent": "%", "count": ""}
        return units[self.traits.unit]

    def factor(self, model: Model) -> float:
        """From a result to the number that the window shows."""
        return model.quantities[self.quantity].factor if self.traits.unit == "quantity" else 1.0

    def since(self, t_start: float, t_end: float, skip: float | None) -> float:
        """The time before which all is left out."""
        if skip is not None:
            return max(skip, t_start)
        return (t_start + t_end) / 2 if self.skips_first_half else t_start

    def of(self, run: Run, solver: SolverOptions, skip: float | None, pause: Pause) -> Result:
        """Raises NoResult, with the reason, if the run has no such figure."""
        since = self.since(run.t_start, run.t_end, skip)
        if since > run.t_end:
            raise NoResult(tr("The run ends at t = {t:.4g}, before the time that is skipped to.", t=run.t_end))
        return self.traits.take(_Reading(self, run, solver, since, pause))


def never_happens(measure: Measure, model: Model) -> NoResult:
    name = model.events[measure.event_index(model)].name
    return NoResult(tr("“{name}” does not happen in the time that is measured.", name=name))


def function_of(bound: Bound, name: str) -> Function:
    """A quantity, from the time and the state."""
    return bound.function(("measured", name), lambda: bound.compiled.resolve([bound.compiled.named(name)]))


def may_jump(compiled: Compiled, quantity: str) -> bool:
    return any(map(is_switch, walk(compiled.resolve([compiled.named(quantity)]))))


@dataclass(frozen=True)
class _Reading:
    """One measure being taken of one run."""

    measure: Measure
    run: Run
    solver: SolverOptions
    since: float
    pause: Pause

    @property
    def waveform(self) -> Waveform:
        return Waveform(self.run, self.measure.quantity, self.since, rtol=self.solver.rtol)

    @property
    def steps(self) -> StepValues:
        return StepValues.of(self.run, self.measure.quantity, self.since)

    @cached_property
    def course(self) -> Waveform | StepValues:
        return self.steps if self.run.model.is_map else self.waveform

    def period(self) -> float:
        return (
            self.steps.period if self.run.model.is_map else period_of(self.run, self.waveform, self.solver, self.pause)
        )

    def multiplier(self) -> float:
        """In a driven model, the orbit has the drive's period, and is sought from the start."""
        try:
            return find_cycle(
                self.run, period_of_drive(self.run, counts_a_drive_of_zero=True), self.pause, is_from_start=True
            ).largest
        except NoOrbit as none:
            raise NoResult(none.message) from None

    @property
    def symbol(self) -> str:
        return self.run.model.quantities[self.measure.quantity].symbol

    @property
    def response(self) -> Response:
        return response_of(self.run, self.measure.quantity, since=self.since)

    @property
    def _firings(self) -> Firings:
        """Those of the measure's event."""
        firings, earliest = self.run.solution.firings, self.since - instant(self.since, self.run.t_start)
        is_its_own = firings.events == self.measure.event_index(self.run.model)
        return Firings(firings.rows[is_its_own & (firings.times >= earliest)])

    @property
    def times(self) -> list[float]:
        times: list[float] = self._firings.times.tolist()
        return times

    def time_of(self, pick: Callable[[list[float]], float]) -> float:
        if not (times := self.times):
            raise never_happens(self.measure, self.run.model)
        return pick(times)

    def _values(self, times: Array, states: Array) -> Array:
        run, name = self.run, self.measure.quantity
        if name in run.model.states:
            return states[:, run.model.states.index(name)].copy()
        if any(regime.is_held for regime in run.motion.regimes):  # A reaction is not in the state.
            return run.points((name,), times).ravel()
        return function_of(run.bound, name).over(times, states.T, ()).ravel()

    def at_firings(self) -> Array:
        run, firings = self.run, self._firings
        if may_jump(run.bound.compiled, self.measure.quantity):
            # On the surface itself, rounding would choose the side of a switch.
            return run.points((self.measure.quantity,), firings.times - 1e-10 * (run.t_end - run.t_start)).ravel()
        return self._values(firings.times, firings.before)

    def final(self) -> float:
        value = self._values(np.array([self.run.t_end]), np.array([self.run.solution.final_state])).item()
        if not math.isfinite(value):
            raise NoResult(tr("{name} has no value at the end of the run.", name=self.symbol))
        return value

    def extremes(self) -> Array:
        return np.array([self.smallest(), self.largest()])

    def _after_a_last_reset(self) -> list[float]:
        """The final value, if the very end of the run has made it one that the motion has not had."""
        firings = self.run.solution.firings
        are_last = firings.times >= self.run.t_end - instant(self.run.t_end, self.run.t_start)
        return [self.final()] if (firings.before != firings.after)[are_last].any() else []

    def largest(self) -> float:
        return max([self.course.largest, *self._after_a_last_reset()])

    def smallest(self) -> float:
        return min([self.course.smallest, *self._after_a_last_reset()])

    def exponent(self) -> float:
        if self.since == self.run.t_end:
            raise NoResult(tr("The run ends at t = {t:.4g}, before the time that is skipped to.", t=self.run.t_end))
        return largest_exponent(self.run, self.solver, self.since, self.pause)


@dataclass(frozen=True)
class Traits:
    title: Callable[[], str]
    """What the list of kinds calls it."""
    label: Callable[[_Names], str]
    """What a graph calls it."""
    take: Callable[[_Reading], Result]
    unit: Literal["quantity", "time", "rate", "frequency", "percent", "count"] = "quantity"
    has_quantity: bool = True
    has_event: bool = False
    needs_motion: bool = True
    """If not, the events and the end of a run are enough."""
    is_list: bool = False
    is_first_firing: bool = False
    """If so, nothing after that matters, not even a failure."""
    survives_failure: bool = False
    """If so, the run only leads a search, and may well fail, as by leaving an unstable orbit for good."""
    is_error: bool = False
    """If so, a sweep also takes it of a far more exact run, and gives the difference."""
    not_for: tuple[Literal["flow", "map", "delay", "noise"], ...] = ()
    """The kinds of model of which it cannot be taken."""

    def obstacle(self, model: Model) -> str:
        """Empty if it can be taken."""
        if "flow" in self.not_for and not model.is_map:
            return tr("Only a map has steps to measure at.")
        return model.obstacle_to(self.title(), self.not_for)


_of_an_event = partial(Traits, has_quantity=False, has_event=True, needs_motion=False)

MEASURE_KINDS: dict[str, Traits] = {
    "final": Traits(
        lambda: tr("Final value"),
        lambda it: tr("{name} at the end", name=it.caption),
        _Reading.final,
        needs_motion=False,
    ),
    "max": Traits(
        lambda: tr("Largest value"),
        lambda it: tr("{name} at its largest", name=it.caption),
        _Reading.largest,
    ),
    "min": Traits(
        lambda: tr("Smallest value"),
        lambda it: tr("{name} at its smallest", name=it.caption),
        _Reading.smallest,
    ),
    "mean": Traits(lambda: tr("Mean"), lambda it: tr("Mean of {name}", name=it.symbol), lambda it: it.course.mean),
    "amplitude": Traits(
        lambda: tr("Amplitude"),
        lambda it: tr("Amplitude of {name}", name=it.symbol),
        lambda it: (it.largest() - it.smallest()) / 2,
    ),
    "period": Traits(
        lambda: tr("Period"),
        lambda it: tr("Period of {name}", name=it.symbol),
        _Reading.period,
        "time",
        not_for=("noise",),
    ),
    "frequency": Traits(
        lambda: tr("Strongest frequency"),
        lambda it: tr("Strongest frequency of {name}", name=it.symbol),
        lambda it: frequency_of(it.waveform),
        "frequency",
        not_for=("map",),
    ),
    "overshoot": Traits(
        lambda: tr("Overshoot"),
        lambda it: tr("Overshoot of {name}", name=it.symbol),
        lambda it: overshoot_of(it.response, it.symbol),
        "percent",
        not_for=("map", "noise"),
    ),
    "settling": Traits(
        lambda: tr("Settling time"),
        lambda it: tr("Settling time of {name}", name=it.symbol),
        lambda it: settling_of(it.response, it.symbol),
        "time",
        not_for=("map", "noise"),
    ),
    "time": _of_an_event(
        lambda: tr("Time of the first"),
        lambda it: tr("Time of the first “{name}”", name=it.event),
        lambda it: it.time_of(min),
        "time",
        is_first_firing=True,
    ),
    "last": _of_an_event(
        lambda: tr("Time of the last"),
        lambda it: tr("Time of the last “{name}”", name=it.event),
        lambda it: it.time_of(max),
        "time",
    ),
    "count": _of_an_event(
        lambda: tr("Count"), lambda it: tr("Count of “{name}”", name=it.event), lambda it: len(it.times), "count"
    ),
    "end": Traits(
        lambda: tr("Time at which the run ends"),
        lambda _: tr("Time at which the run ends"),
        lambda it: it.run.t_end,
        "time",
        has_quantity=False,
        needs_motion=False,
    ),
    "lyapunov": Traits(
        lambda: tr("Lyapunov exponent"),
        lambda _: tr("Largest Lyapunov exponent"),
        _Reading.exponent,
        "rate",
        has_quantity=False,
        not_for=("delay", "noise"),
    ),
    "multiplier": Traits(
        lambda: tr("Largest multiplier"),
        lambda _: tr("Largest multiplier"),
        _Reading.multiplier,
        "count",
        has_quantity=False,
        survives_failure=True,
        not_for=("delay", "noise"),
    ),
    "error": Traits(
        lambda: tr("Solver's error"),
        lambda it: tr("Error of {name} at the end", name=it.symbol),
        _Reading.final,
        needs_motion=False,
        is_error=True,
        not_for=("map", "noise"),
    ),
    "steps": Traits(
        lambda: tr("At each step"),
        lambda it: tr("{name} at each step", name=it.caption),
        lambda it: it.steps.values,
        is_list=True,
        not_for=("flow",),
    ),
    "at": Traits(
        lambda: tr("At each event"),
        lambda it: tr("{name} at each “{event}”", name=it.caption, event=it.event),
        _Reading.at_firings,
        has_event=True,
        needs_motion=False,
        is_list=True,
    ),
    "peaks": Traits(
        lambda: tr("Every peak"),
        lambda it: tr("{name} at each peak", name=it.caption),
        lambda it: it.course.peaks,
        not_for=("noise",),
        is_list=True,
    ),
    "extremes": Traits(
        lambda: tr("Smallest and largest"),
        lambda it: tr("{name} at its smallest and largest", name=it.caption),
        _Reading.extremes,
        is_list=True,
    ),
}


def _form_of(kind: str) -> str:
    traits = MEASURE_KINDS[kind]
    return Measure(kind, "EVENT" if traits.has_event else "", "x" if traits.has_quantity else "").key


def read_measure(model: Model, text: str) -> Measure:
    """Raises Problem, with what can be written, unless the text is a measure of this model."""
    kind, _, rest = (part.strip() for part in text.replace("：", ":").partition(":"))
    if (kind := kind.lower()) not in MEASURE_KINDS:
        forms = ", ".join(map(_form_of, MEASURE_KINDS))
        message = tr("There is no measure {name}. Choose one of {forms}.", name=text, forms=forms)
        raise Problem(with_suggestion(message, kind, MEASURE_KINDS))
    traits = MEASURE_KINDS[kind]
    if obstacle := traits.obstacle(model):
        raise Problem(obstacle)
    event, quantity = (rest, "") if traits.has_event else ("", rest)
    if traits.has_event and traits.has_quantity:
        event, _, quantity = (part.strip() for part in rest.rpartition(":"))
    if (bool(event), bool(quantity)) != (traits.has_event, traits.has_quantity):
        raise Problem(tr("Write this measure as {form}.", form=_form_of(kind)))
    quantity = quantity and quantity_named(model, quantity)
    if quantity and kind != "mean" and holds_white_noise(model, quantity):
        raise Problem(tr("White noise has no value at an instant. Filter it first, as in z' = (noise(t) - z)/tau."))
    keys = [rule.key for rule in model.events]
    if event and event not in keys:
        raise Problem(with_suggestion(tr("The model has no event {name}.", name=event), event, keys))
    return Measure(kind, event, quantity)


def usual_measure(model: Model) -> Measure:
    """The time of an event, unless all are the ticks of clocks, which tell little."""
    keys = [rule.key for rule in model.events if rule.period is None]
    return Measure("last", keys[0]) if keys else Measure("final", quantity=model.outputs[0])
