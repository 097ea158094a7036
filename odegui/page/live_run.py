"""A run that the page can solve again. What Python does before the kernel starts is written here as expressions."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from odegui.model.model import EventRule
from odegui.model.runtime.track import Run
from odegui.model.symbolic.calculus import rounding
from odegui.model.symbolic.code_cache import BoundCode, CodeCache
from odegui.model.symbolic.expr import (
    FREE,
    ONE,
    TIME,
    ZERO,
    Expr,
    Kind,
    Variable,
    apply,
    number,
    substitute,
    total,
    variable,
)
from odegui.model.symbolic.slots import Slot, numbered
from odegui.page.showing import Showing
from odegui.progress import Pause
from odegui.robot.drive import assumed_setting
from odegui.setup.field_kinds import OFFSET
from odegui.setup.setup import ASSUMED
from odegui.solve.batch import Ends, Variants, Wanted
from odegui.solve.many import solve_variants

KEPT = Wanted(steps=True, firings=True, most_steps=30_000)
"""A phone would take seconds to draw a longer run."""
NEARLY_ALL = 1 - 1e-4
"""This share of a run counts as all, since the kernel leaves out the last hops of a pile-up."""
_NEVER = 1e300
_ROUNDINGS_OFF = 1e4
"""A start that misses a constraint by more rounding errors would be moved by odegui, which the page cannot do."""


def slots_for(states: Sequence[Variable], constants: Sequence[Variable]) -> dict[Variable, Slot]:
    """For the formulas that the page calls by itself."""
    return {TIME.key: Slot("t"), **numbered("x", [*states, *(each.key for each in FREE)]), **numbered("p", constants)}


def _period_of(rule: EventRule) -> Expr:
    """A clock that the parameters switch off never ticks, so that no idle tick can meet a switch and end the run."""
    if rule.period and rule.only_if and not rule.only_if.varying:
        return apply("select", apply("positive", rule.only_if), rule.period, number(_NEVER))
    return rule.period or ZERO


class Beginning(NamedTuple):
    """All that the kernel is given for a run, in terms of the free values and the constants of the exported one."""

    constants: list[Expr]
    start: list[Expr]
    periods: list[Expr]
    stops: list[Expr]
    values: list[Expr]
    """What each free value comes to, also while it is not set."""
    fault: Expr
    """It is zero unless the values cannot be used."""


class LiveRun:
    def __init__(self, run: Run, showing: Showing, free: Sequence[str]) -> None:
        """The run is one of those that the `showing` follows."""
        self.run, self.free, self._showing = run, free, showing
        self.constants, compiled = run.system.program.constants, run.bound.compiled
        further = (Variable(Kind.SETTING, f"constant {n}") for n in range(len(compiled.constants), len(self.constants)))
        self._variables = [*compiled.constants, *further]
        # Each free value is given as a number, and a 1 if it is set.
        self._given = {name: [variable(Kind.SETTING, f"{name} {part}") for part in ("is", "is set")] for name in free}
        given = (each.key for pair in self._given.values() for each in pair)
        self.slots = slots_for(compiled.states, self._variables) | numbered("x", given)
        self._chosen: dict[str, Expr] = {}
        self._known: dict[Variable, Expr] = {}
        self.beginning = self._beginning()
        self._program = BoundCode(CodeCache(self.slots), self.constants)

    def _choose(self, name: str, usual: Expr) -> Expr:
        if name in self._given:
            value, is_set = self._given[name]
            self._chosen[name] = apply("select", is_set, value, usual)
        return self._chosen.get(name, usual)

    def _know_parameters(self) -> None:
        for name in self.run.model.parameters:
            true = self._known[Variable(Kind.PARAMETER, name)] = self._choose(name, variable(Kind.PARAMETER, name))
            if (assumed := Variable(Kind.SETTING, assumed_setting(name))) in self._variables:
                usual = variable(*assumed) if name in self._showing.setup.assumed else true
                self._known[assumed] = self._choose(ASSUMED + name, usual)

    def _know_starts(self, fixed: Mapping[str, Expr]) -> list[Expr]:
        """Each may follow from those before it. Returns those of the states."""
        starts = {}
        for each, rule in self.run.bound.compiled.start_values.items():
            name = each.spelling
            usual = fixed[name] if name in fixed else self._choose(name, *substitute([rule], self._known))
            starts[name] = self._known[each] = usual
        return [starts[state] for state in self.run.model.states]

    def _start(self) -> list[Expr]:
        setup, bound, states = self._showing.setup, self.run.bound, self.run.model.states

        def pushed(start: Sequence[Expr], offsets: Mapping[str, float]) -> list[Expr]:
            shifts = (self._choose(OFFSET + state, number(offsets.get(state, 0.0))) for state in states)
            return [x + shift for x, shift in zip(start, shifts, strict=True)]

        if compared := self._showing.compared:
            return pushed([number(x) for x in self._showing.solved.nominal.bound.start], compared.comparison.offset)
        self._know_parameters()
        moved = {name: bound.starts[name] for name in states if bound.moved_starts}
        own = {name: self._choose(name, number(x)) for name, x in {**setup.values, **moved}.items() if name in states}
        start = pushed(self._know_starts(own), setup.push.offset if setup.push and not moved else {})
        return self._know_starts(dict(zip(states, start, strict=True)))

    def _beginning(self) -> Beginning:
        start, model, compiled = self._start(), self.run.model, self.run.bound.compiled
        periods, stops, faults = [], [], []
        for rule, event in zip(model.events, self.run.system.events, strict=False):
            periods.append(_period_of(rule))
            faults += [ONE - apply("positive", rule.period)] if rule.period else []
            if isinstance(rule.stop, str) and event.stop and not self._showing.compared:
                stops.append(count := variable(Kind.PARAMETER, rule.stop))
                faults += [apply("magnitude", count - apply("nearest", count)), apply("positive", ONE - count)]
            else:
                stops.append(number(event.stop))
        misses = compiled.resolve([each.function for each in model.dynamics.invariants])
        for miss, error in zip(misses, rounding(misses), strict=True):
            allowed = number(_ROUNDINGS_OFF) * apply("magnitude", error)
            faults.append(apply("positive", apply("magnitude", miss) - allowed))
        known = {**self._known, TIME.key: number(model.t_start), **dict(zip(compiled.states, start, strict=True))}
        constants = [variable(*each) for each in self._variables]
        constants, periods, stops, [fault] = (
            substitute(it, known) for it in (constants, periods, stops, [total(faults)])
        )
        return Beginning(constants, start, periods, stops, [self._chosen[name] for name in self.free], fault)

    def variants(self, values: Mapping[str, float]) -> Variants | None:
        """The one run that the page begins for these free values. None if it refuses them."""
        given = [part for name in self.free for part in (values.get(name, 0.0), float(name in values))]

        def row(roots: list[Expr]) -> np.ndarray:
            return np.array([self._program.function(tuple(roots), lambda: roots).at(self.run.t_start, given, ())])

        begin = self.beginning
        numbers = [ZERO if callable(own) else root for root, own in zip(begin.constants, self.constants, strict=True)]
        *rows, fault = map(row, (numbers, begin.start, begin.periods, begin.stops, [begin.fault]))
        is_usable = fault[0, 0] == 0 and all(np.isfinite(each).all() for each in rows)
        return Variants(self.run.task, *rows) if is_usable else None

    def solve(self, values: Mapping[str, float], pause: Pause) -> Ends | None:
        """As the page does it."""
        variants = self.variants(values)
        if variants is None:
            return None
        [ends] = solve_variants([variants], KEPT, pause)
        return ends
