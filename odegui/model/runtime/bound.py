"""A compiled model with values for its parameters and starts: ready to be solved."""

import math
from collections.abc import Callable, Hashable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import chain

import numpy as np

from odegui.arrays import Array
from odegui.model.camera import Camera
from odegui.model.model import EventRule
from odegui.model.runtime.changes import NO_CHANGES, Changes
from odegui.model.runtime.compiled import Compiled, hold_settings
from odegui.model.runtime.contacts import hold_at, in_contact
from odegui.model.runtime.redundancy import refuse_redundancy
from odegui.model.symbolic.calculus import is_affine, jacobian, rate, rates_in_detail, rounding
from odegui.model.symbolic.code_cache import BoundCode
from odegui.model.symbolic.codegen import Constants, Function
from odegui.model.symbolic.conditions import Condition
from odegui.model.symbolic.constraints import guesses_of, projection
from odegui.model.symbolic.delays import MEMORY
from odegui.model.symbolic.dynamics import Invariant
from odegui.model.symbolic.expr import ONE, TIME, Expr, Kind, Variable, variable
from odegui.model.symbolic.features import distances, distances_above_rounding
from odegui.model.symbolic.noise import CELL, SEED
from odegui.model.symbolic.signals import Signal
from odegui.problem import Place, Problem, tr
from odegui.solve.memory import Memory, RunThatIsOver, RunUnderWay
from odegui.solve.motion import Motion
from odegui.solve.projection import nearest_on_constraints
from odegui.solve.system import Clause, Event, Hold, Joined, Support, Switch, System, Vector, instants

Settings = Mapping[str, float | Signal | Memory]
"""What a drive needs for one run."""
_USUAL_CAMERA = Camera().settings
_BEFORE_A_RUN: Settings = {MEMORY.key.name: RunUnderWay(), SEED.key.name: 0.0, CELL.key.name: 1.0}
_SLIGHT = 1e-9
"""A start that is moved by less than this share of the largest one gets no warning."""
_Steps = dict[int, tuple[Array, Array]]
"""For the place of each constant that changes: the times at which it does, and its values before and after those."""


def _constants_at(constants: Constants, steps: _Steps, t_start: float, t: Array | float) -> Constants:
    """At the instant of a change, to rounding, they are those before it."""
    then, before = list(constants), t - instants(np.asarray(t), t_start)
    for place, (times, values) in steps.items():
        value = values[times.searchsorted(before)]
        then[place] = value if np.ndim(value) else float(value)
    return then


@dataclass(frozen=True)
class EventChange:
    """What the user has chosen in place of an event's own direction and stop."""

    direction: int | None = None
    stop: bool | None = None


class Bound:
    def __init__(self, compiled: Compiled, values: Mapping[str, float], signals: Settings | None = None) -> None:
        """`values` holds the parameters, and the states whose start is set."""
        self.compiled = compiled
        self.model = model = compiled.model
        self.signals: Settings = {name: it for name, it in (signals or {}).items() if name != MEMORY.key.name}
        self.parameters = {name: values.get(name, value) for name, value in model.parameters.items()}
        self.changes = NO_CHANGES
        self.starts: dict[str, float] = {}
        """Of the states, and of whatever else is used at the start time."""
        self._gather_constants()
        self._work_out_starts(values)
        for state, number in zip(model.states, self.start, strict=True):
            if not math.isfinite(number):
                where = model.start_places[state]
                message = tr("The start of {name} has no value with these parameters.", name=state)
                raise Problem(message, Place(where.file, where.line, state))
        self.moved_starts: list[str] = []
        """The states whose start missed the constraints."""
        if model.dynamics.invariants:
            self._meet_constraints(values)

    def _gather_constants(self) -> None:
        tables: dict[Kind, Settings] = {
            Kind.PARAMETER: self.parameters,
            Kind.SETTING: {**_USUAL_CAMERA, **_BEFORE_A_RUN, **self.signals},
        }
        given = [tables[each.kind][each.name] for each in self.compiled.constants if each.kind in tables]
        self._constants = [*given, *self.starts.values()]
        self.program = BoundCode(self.compiled.code_cache, self._constants)
        self._gauges: dict[Expr, ModelGauge] = {}

    def compiled_as(self, compiled: Compiled, settings: Settings) -> "Bound":
        """The same values and start for other code of the model, which needs these further settings."""
        other = copy(self)
        other.compiled, other.signals = compiled, {**self.signals, **settings}
        other._gather_constants()
        return other

    def with_changes(self, changes: Changes) -> "Bound":
        """Its functions read each time with the values that hold then. Its code must be able to hold the inputs."""
        if not changes:
            return self
        changed = copy(self)
        changed.changes, changed._gauges = changes, {}
        if steps := self._steps_of(changes):
            at = partial(_constants_at, self._constants, steps, self.model.t_start)
            changed.program = replace(self.program, constants_at=at)
        return changed

    def _steps_of(self, changes: Changes) -> "_Steps":
        steps, place_of = {}, self.compiled.constants.index
        for name, (times, values) in changes.arrays.items():
            if name in self.parameters:
                steps[place_of(Variable(Kind.PARAMETER, name))] = times, np.append(self.parameters[name], values)
            elif name in self.model.input_names:
                is_held, value = (place_of(Variable(Kind.SETTING, each)) for each in hold_settings(name))
                steps[is_held], steps[value] = (times[:1], np.array([0.0, 1.0])), (times, np.append(0.0, values))
        return steps

    @property
    def is_changing(self) -> bool:
        """Whether a parameter or an input is changed in mid-run."""
        return self.program.constants_at is not None

    @property
    def note_on_changes(self) -> str:
        """For a figure that needs fixed equations. It is empty if they are."""
        later = self.changes.other_than(self.model.states).times
        return (
            tr("This holds for the values at the start, which change at t = {t:.4g}.", t=later[0]) if len(later) else ""
        )

    def at(self, t: float) -> "Bound":
        """With the values that hold at that time, for good. The start stays as it is."""
        if not self.changes:
            return self
        then, values = copy(self), self.changes.before(t)
        held = {name: values[name] for name in self.model.input_names if name in values}
        settings = chain(*(zip(hold_settings(name), (1.0, value), strict=True) for name, value in held.items()))
        then.changes, then.signals = NO_CHANGES, {**self.signals, **dict(settings)}
        then.parameters = {name: values.get(name, value) for name, value in self.parameters.items()}
        then._gather_constants()
        return then

    def _work_out_starts(self, values: Mapping[str, float]) -> None:
        del self._constants[len(self._constants) - len(self.starts) :]
        for each, value in self.compiled.start_values.items():
            name = each.spelling
            self.starts[name] = values[name] if name in values else self.constant(value)
            self._constants.append(self.starts[name])
        self.start = [self.starts[state] for state in self.model.states]

    def _meet_constraints(self, values: Mapping[str, float]) -> None:
        model, wanted = self.model, self.start
        nearest = nearest_on_constraints(self.live_projection(), model.t_start, wanted)
        self._refuse_redundancy(nearest or wanted)
        if nearest is None:
            message = tr("No start that meets this equation can be found. Check it, or start nearer to a solution.")
            raise Problem(message, self._most_missed().equation.place)
        guesses, size = {each.spelling for each in guesses_of(model.dynamics)}, max(map(abs, nearest))
        moves = zip(model.states, wanted, nearest, strict=True)
        self.moved_starts = [name for name, a, b in moves if name not in guesses and abs(a - b) > _SLIGHT * size]
        self._work_out_starts({**values, **dict(zip(model.states, nearest, strict=True))})

    def _refuse_redundancy(self, x: Vector) -> None:
        invariants, compiled = self.model.dynamics.invariants, self.compiled
        if len(self.model.dynamics.constraints.equations) < 2:
            return

        def build() -> list[Expr]:
            misses = compiled.resolve([each.function for each in invariants])
            return [*misses, *jacobian(misses, compiled.states)]

        numbers = np.array(self.function("invariants' slopes", build).at(self.model.t_start, x, ()))
        refuse_redundancy(invariants, numbers[: len(invariants)], numbers[len(invariants) :].reshape(-1, len(x)))

    def live_projection(self) -> Function:
        def build() -> list[Expr]:
            misses = self.compiled.resolve([each.function for each in self.model.dynamics.invariants])
            states = projection(self.model.dynamics, self.compiled.resolve)
            return [*states, *chain(*zip(misses, rounding(misses), strict=True))]

        return self.function("live projection", build)

    def _most_missed(self) -> Invariant:
        invariants = self.model.dynamics.invariants
        misses = self.live_projection().at(self.model.t_start, self.start, ())[len(self.start) :: 2]
        return max(zip(invariants, misses, strict=True), key=lambda pair: abs(pair[1]))[0]

    def in_contact(self, holds: tuple[Hold, ...]) -> "Bound":
        """The same values for the equations that hold while these barriers do, which a run has met."""
        if not holds:
            return self
        found = in_contact(self.compiled, holds)
        assert found is not None
        held = copy(self)
        held.compiled, held.model, held._gauges = found.compiled, found.compiled.model, {}
        held.program = replace(self.program, code_cache=found.compiled.code_cache)
        return held

    @property
    def values(self) -> dict[str, float]:
        """Everything that can be set."""
        return self.parameters | dict(zip(self.model.states, self.start, strict=True))

    def function(self, key: Hashable, build: Callable[[], Sequence[Expr]]) -> Function:
        """Code that is built once for the model, under `key`, with this run's constants."""
        return self.program.function(key, build)

    def live(self, *expressions: Expr) -> Function:
        """Any of the model's expressions, with no switch frozen."""
        return self.function(("resolved", *expressions), lambda: self.compiled.resolve(expressions))

    def constant(self, expression: Expr) -> float:
        if expression.op == "number":
            return float(expression.key)
        if expression.op == "variable" and expression.key.kind is Kind.PARAMETER:
            return self.parameters[expression.key.name]
        return self.function(expression, lambda: [expression]).at(self.model.t_start, (), ())[0]

    def distances(self, key: Hashable, build: Callable[[], Sequence[Expr]]) -> Function | None:
        function = self.function(("distances", key), build)
        return function if function.length else None

    def gauge(self, function: Expr) -> "ModelGauge":
        if function not in self._gauges:
            self._gauges[function] = ModelGauge(self, function)
        return self._gauges[function]

    def frozen(self, key: Hashable, build: Callable[[], Sequence[Expr]]) -> Function:
        return self.function(("frozen", key), lambda: self.compiled.frozen(build()))

    def frozen_gauge(self, function: Expr) -> "ModelGauge":
        return self.gauge(self.compiled.code(("when", function), lambda: self.compiled.frozen([function])).roots[0])

    @property
    def breaks(self) -> list[float]:
        """The corners of its signals, such as the edges of a push."""
        return sorted({t for each in self.signals.values() if isinstance(each, Signal) for t in each.breaks})

    def system(self, changes: Mapping[int, EventChange]) -> System:
        compiled, model, dynamics = self.compiled, self.model, self.model.dynamics
        is_tied = bool(dynamics.invariants)
        return System(
            rates=self.function("rates", lambda: compiled.rates),
            live_rates=self.function("live rates", lambda: compiled.live_rates),
            guarded_rates=self.frozen("rates", lambda: compiled.live_rates),
            jacobian=self.function("jacobian", lambda: jacobian(compiled.rates, compiled.states)),
            rates_in_detail=self.function("rates in detail", lambda: rates_in_detail(compiled.rates, compiled.states)),
            program=self.program,
            is_affine=compiled.is_affine,
            is_mild=compiled.is_mild,
            depends_on_time=compiled.depends_on_time,
            distances=self.distances("rates", lambda: distances(compiled.rates)),
            divisors=[self.frozen_gauge(division.args[1]) for division in compiled.divisions],
            events=[self._event(i, rule, changes.get(i, EventChange())) for i, rule in enumerate(model.events)],
            switches=[self._switch(index, node) for index, node in enumerate(compiled.switches)],
            mass_blocks=[self.frozen(("mass", i), block.copy) for i, block in enumerate(dynamics.mass_blocks)],
            positions=compiled.positions,
            breaks=self.breaks,
            projection=self.function("projection", lambda: projection(dynamics, compiled.frozen)) if is_tied else None,
            live_projection=self.live_projection() if is_tied else None,
            barriers=_Barriers(self, changes),
            following=self.function("following", lambda: compiled.following) if model.is_map else None,
            lags=self._lags(),
            is_neutral=compiled.is_neutral,
            cell=self.constant(CELL) if model.has_white_noise else 0.0,
        )

    def _lags(self) -> list[float]:
        lags = [self.constant(lag) for lag in self.model.scope.lags]
        for lag, place in zip(lags, self.model.scope.lags.values(), strict=True):
            if not 0 <= lag < math.inf:
                raise Problem(tr("A delay cannot be negative, and this one is {lag:g}.", lag=lag), place)
            if not lag and self.compiled.is_neutral:
                raise Problem(tr("The delay of a rate must be above 0."), place)
        return sorted(set(lags))

    def remembering(self, motion: Motion) -> "Bound":
        """For a run that is over, whose delayed values are read from its motion."""
        if not self.model.has_delay:
            return self
        return self.compiled_as(self.compiled, {MEMORY.key.name: RunThatIsOver(motion)}).with_changes(self.changes)

    def _switch(self, index: int, node: Expr) -> Switch:
        argument, mode = node.args[0], variable(Kind.MODE, f"#{index}")
        margin = (argument - mode) * (mode + ONE - argument) if node.op == "floor" else argument
        return Switch(self.gauge(argument), node.op == "floor", self.gauge(margin), self._time_of(node))

    def _time_of(self, switch: Expr) -> float | None:
        """When a switch such as step(t - 2) is crossed. None for any other kind."""
        gauge, t_start = self.gauge(switch.args[0]), self.model.t_start
        if switch.op != "sign" or switch.varying != TIME.varying or not gauge.is_affine:
            return None
        value, speed = (each.value.at(t_start, (), ())[0] for each in (gauge, gauge.rate))
        return t_start - value / speed if speed and math.isfinite(value / speed) else None

    def _event(self, index: int, rule: EventRule, change: EventChange) -> Event:
        def new_states() -> list[Expr]:
            return [rule.reset.get(state.spelling, variable(*state)) for state in self.compiled.states]

        only_if = rule.only_if
        return Event(
            name=rule.name,
            gauge=self.frozen_gauge(rule.function) if rule.function else None,
            period=self._period(rule),
            direction=rule.direction if change.direction is None else change.direction,
            true_at_zero=rule.true_at_zero,
            only_if=self.frozen(("only if", index), lambda: [only_if]) if only_if else None,
            reset=self.frozen(("reset", index), new_states) if rule.reset else None,
            stop=0 if change.stop is False else self._stop(rule) or int(bool(change.stop)),
            at_start=rule.at_start,
            joined=self._joined(rule.joined) if rule.joined else None,
        )

    def _joined(self, condition: Condition) -> Joined:
        clauses = [Clause(self.frozen_gauge(c.function), c.direction, c.true_at_zero) for c in condition.comparisons]
        return Joined(clauses, condition.holds)

    def _period(self, rule: EventRule) -> float | None:
        if rule.period is None:
            return None
        period = self.constant(rule.period)
        if not 0 < period < math.inf:
            raise Problem(tr("The period of “{name}”, every, must be above 0.", name=rule.name), rule.place)
        return period

    def _stop(self, rule: EventRule) -> int:
        if not isinstance(rule.stop, str):
            return rule.stop
        count = self.parameters[rule.stop]
        if count < 1 or count != round(count):
            message = tr("{name} counts events, so it must be a whole number, 1 or more.", name=rule.stop)
            raise Problem(message, Place(field=rule.stop))
        return round(count)


class _Barriers:
    """The `Barriers` of a bound model's system."""

    def __init__(self, bound: Bound, changes: Mapping[int, EventChange]) -> None:
        self._bound, self._changes = bound, changes
        self._systems: dict[tuple[Hold, ...], System | None] = {}

    def hold(self, event: int, clause: int, side: int, t: float, x: Vector, sizes: Vector) -> Hold | None:
        return hold_at(self._bound.compiled, self._bound.program.constants, event, clause, side, t, x, sizes)

    def holding(self, holds: tuple[Hold, ...]) -> System | None:
        if holds not in self._systems:
            self._systems[holds] = self._system(holds)
        return self._systems[holds]

    def _system(self, holds: tuple[Hold, ...]) -> System | None:
        if (found := in_contact(self._bound.compiled, holds)) is None:
            return None
        held = self._bound.in_contact(holds)
        supports = [
            Support(held.frozen_gauge(reaction), held.frozen_gauge(condition) if condition else None)
            for reaction, condition in zip(found.reactions, found.conditions, strict=True)
        ]
        return replace(held.system(self._changes), supports=supports)


class ModelGauge:
    """A `Gauge` for the solver. Each of its parts is compiled when it is first needed."""

    def __init__(self, bound: Bound, function: Expr) -> None:
        self._bound = bound
        self._function = function
        self.depends_on_time = TIME.key in function.varying

    @cached_property
    def value(self) -> Function:
        return self._bound.function(self._function, lambda: [self._function])

    @cached_property
    def with_noise(self) -> Function:
        return self._bound.function(("noise", self._function), lambda: self._bound.compiled.with_noise(self._function))

    @cached_property
    def is_affine(self) -> bool:
        return is_affine([self._function])

    @property
    def states_read(self) -> list[int]:
        return [index for index, state in enumerate(self._bound.compiled.states) if state in self._function.varying]

    @cached_property
    def rate(self) -> "ModelGauge":
        compiled = self._bound.compiled
        code = compiled.code(("rate", self._function), lambda: compiled.frozen([rate(self._function)]))
        return self._bound.gauge(code.roots[0])

    @cached_property
    def distances(self) -> Function | None:
        return self._bound.distances(self._function, lambda: distances_above_rounding(self._function))

    @cached_property
    def corners(self) -> list["ModelGauge"]:
        code = self._bound.compiled.code(("corners", self._function), lambda: Compiled.corners(self._function))
        return [self._bound.gauge(corner) for corner in code.roots]
