"""A compiled model with values for its parameters and starts: ready to be solved."""

import math
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from odegui.model.model import EventRule
from odegui.model.runtime.compiled import Compiled
from odegui.model.symbolic.calculus import is_affine, jacobian, rate, rates_in_detail
from odegui.model.symbolic.codegen import Function
from odegui.model.symbolic.conditions import Condition
from odegui.model.symbolic.expr import ONE, TIME, Expr, Kind, variable
from odegui.model.symbolic.library import BoundLibrary
from odegui.model.symbolic.signals import Signal
from odegui.problem import Place, Problem, tr
from odegui.solve.system import Clause, Event, Joined, Switch, System

Settings = Mapping[str, float | Signal]
"""What a drive needs for one run."""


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
        self.signals = signals or {}
        self.parameters = {name: values.get(name, value) for name, value in model.parameters.items()}
        tables: dict[Kind, Settings] = {Kind.PARAMETER: self.parameters, Kind.SETTING: self.signals}
        self._constants = [tables[each.kind][each.name] for each in compiled.constants if each.kind in tables]
        self.program = BoundLibrary(compiled.library, self._constants)
        self._gauges: dict[Expr, ModelGauge] = {}
        starts: dict[str, float] = {}
        self.starts = starts
        """Of the states, and of whatever else is used at the start time."""
        for each, value in compiled.start_values.items():
            name = each.spelling
            starts[name] = values[name] if name in values else self.constant(value)
            self._constants.append(starts[name])
        self.start = [starts[state] for state in model.states]
        for state, number in zip(model.states, self.start, strict=True):
            if not math.isfinite(number):
                where = model.start_places[state]
                message = tr("The start of {name} has no value with these parameters.", name=state)
                raise Problem(message, Place(where.file, where.line, state))

    @property
    def values(self) -> dict[str, float]:
        """Everything that can be set."""
        return self.parameters | dict(zip(self.model.states, self.start, strict=True))

    def function(self, key: Hashable, build: Callable[[], Sequence[Expr]]) -> Function:
        """Code that is built once for the model, under `key`, with this run's constants."""
        return self.program.function(key, build)

    def constant(self, expression: Expr) -> float:
        if expression.op == "number":
            return float(expression.key)
        if expression.op == "variable" and expression.key.kind is Kind.PARAMETER:
            return self.parameters[expression.key.name]
        return self.function(expression, lambda: [expression]).at(self.model.t_start, (), ())[0]

    def gauge(self, function: Expr) -> "ModelGauge":
        if function not in self._gauges:
            self._gauges[function] = ModelGauge(self, function)
        return self._gauges[function]

    def frozen(self, key: Hashable, build: Callable[[], Sequence[Expr]]) -> Function:
        return self.function(("frozen", key), lambda: self.compiled.frozen(build()))

    def _frozen_gauge(self, function: Expr) -> "ModelGauge":
        return self.gauge(self.compiled.code(("when", function), lambda: self.compiled.frozen([function])).roots[0])

    def system(self, changes: Mapping[int, EventChange]) -> System:
        compiled, model = self.compiled, self.model
        return System(
            rates=self.function("rates", lambda: compiled.rates),
            live_rates=self.function("live rates", lambda: compiled.live_rates),
            guarded_rates=self.frozen("rates", lambda: compiled.live_rates),
            jacobian=self.function("jacobian", lambda: jacobian(compiled.rates, compiled.states)),
            rates_in_detail=self.function("rates in detail", lambda: rates_in_detail(compiled.rates, compiled.states)),
            program=self.program,
            is_affine=compiled.is_affine,
            depends_on_time=compiled.depends_on_time,
            divisors=[self._frozen_gauge(division.args[1]) for division in compiled.divisions],
            events=[self._event(i, rule, changes.get(i, EventChange())) for i, rule in enumerate(model.events)],
            switches=[self._switch(index, node) for index, node in enumerate(compiled.switches)],
            mass_blocks=[self.frozen(("mass", i), block.copy) for i, block in enumerate(model.dynamics.mass_blocks)],
            positions=compiled.positions,
        )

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
            gauge=self._frozen_gauge(rule.function) if rule.function else None,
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
        clauses = [Clause(self._frozen_gauge(c.function), c.direction, c.true_at_zero) for c in condition.comparisons]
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


class ModelGauge:
    """A `Gauge` for the solver. Each of its parts is compiled when it is first needed."""

    def __init__(self, bound: Bound, function: Expr) -> None:
        self._bound = bound
        self._function = function

    @cached_property
    def value(self) -> Function:
        return self._bound.function(self._function, lambda: [self._function])

    @cached_property
    def with_noise(self) -> Function:
        return self._bound.function(("noise", self._function), lambda: self._bound.compiled.with_noise(self._function))

    @cached_property
    def is_affine(self) -> bool:
        return is_affine([self._function])

    @cached_property
    def rate(self) -> "ModelGauge":
        compiled = self._bound.compiled
        code = compiled.code(("rate", self._function), lambda: compiled.frozen([rate(self._function)]))
        return self._bound.gauge(code.roots[0])

    @cached_property
    def corners(self) -> list["ModelGauge"]:
        code = self._bound.compiled.code(("corners", self._function), lambda: Compiled.corners(self._function))
        return [self._bound.gauge(corner) for corner in code.roots]
