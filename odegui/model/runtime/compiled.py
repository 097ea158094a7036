"""A model with its inputs supplied, as code. It is made once, and then given values for each run."""

import math
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from odegui.model.camera import ANGLES
from odegui.model.model import Model
from odegui.model.symbolic.calculus import is_affine, magnitude, rounding, spread
from odegui.model.symbolic.code_cache import CodeCache
from odegui.model.symbolic.codegen import Code
from odegui.model.symbolic.declarations import in_order
from odegui.model.symbolic.delays import MEMORY, with_histories
from odegui.model.symbolic.dynamics import Dynamics
from odegui.model.symbolic.expr import (
    FREE,
    ONE,
    TIME,
    ZERO,
    Expr,
    Kind,
    Variable,
    apply,
    is_switch,
    number,
    replaced,
    rewrite,
    substitute,
    variable,
    variables_in,
    varying_parts,
    walk,
)
from odegui.model.symbolic.features import is_mild
from odegui.model.symbolic.noise import CELL, SEED
from odegui.model.symbolic.slots import Slot, numbered
from odegui.model.symbolic.wiring import with_probes

_RTOL = variable(Kind.SETTING, "rtol")


def _floor(state: Variable) -> Expr:
    """Stands for the state's absolute tolerance."""
    return variable(Kind.SETTING, f"floor of {state.spelling}")


def hold_settings(name: str) -> tuple[str, str]:
    """The names of the settings that say whether an input is held, and at which value."""
    return f"{name} is held", f"{name} is held at"


def _is_at_least_zero(part: Expr) -> bool:
    """Whether it is abs(u) or max(u, 0), in any of their spellings."""
    if part.op == "mul":
        return part.args[0] is apply("sign", part.args[1])
    choice = part.args[0] if part.op == "neg" else part
    if choice.op != "select" or ZERO not in choice.args[1:]:
        return False
    test, first, second = choice.args
    u = first if second is ZERO else -second
    u = u if part is choice else -u
    return test in (apply("positive", apply("sign", u)), apply("positive", -apply("sign", -u)))


def _guard_root(node: Expr) -> Expr:
    """Let a frozen abs or max under a root stay at 0 past its switch. Two tanks then level out without chatter."""

    def guarded(part: Expr) -> Expr:
        return part * apply("positive", part) if part.varying and _is_at_least_zero(part) else part

    whole_power = node.op == "pow" and node.args[1].op == "number" and node.args[1].key.is_integer()
    if node.op not in ("sqrt", "pow") or whole_power or not node.varying:
        return node
    return apply(node.op, *rewrite(node.args[:1], guarded), *node.args[1:])


class Compiled:
    def __init__(self, model: Model, drive: Mapping[str, Expr], starts: Mapping[Variable, Expr] | None = None) -> None:
        """`drive` gives, for each name that comes from outside the equations, its expression in t and the states."""
        self.model = model
        self._drive = drive
        self.states = list(model.dynamics.states)
        self.live_rates = self.resolve(model.dynamics.rates)
        self.following: list[Expr] = []
        """For a map, the next states. Its rates are then the changes in one step."""
        if model.is_map:
            self.following = self.live_rates
            self.live_rates = [after - variable(*now) for after, now in zip(self.following, self.states, strict=True)]
        self.switches: list[Expr] = []
        """Each after those inside it, whose modes it uses."""
        self._modes: dict[Expr, Expr] = {}
        self.rates = rewrite(self.live_rates, self._new_mode)
        rewrite(self.resolve([each.function for each in model.dynamics.invariants]), self._new_mode)
        self.start_values = starts or self._start_values()
        settings = [each for each in variables_in(drive.values()) if each.kind is Kind.SETTING]
        supplied = ([MEMORY.key] if model.has_delay else []) + ([SEED.key, CELL.key] if model.has_noise else [])
        settings = list(dict.fromkeys([*settings, *supplied]))
        settings += [each.key for each in ANGLES if any(scene.is_in_space for scene in model.scenes)]
        self.constants = [*(Variable(Kind.PARAMETER, name) for name in model.parameters), *settings, *self.start_values]
        tolerances = [*(_floor(state).key for state in self.states), _RTOL.key]
        slots = {
            TIME.key: Slot("t"),
            **numbered("x", [*self.states, *self.input_variables]),
            **numbered("x", tolerances, first=len(self.states)),
            **numbered("x", (each.key for each in FREE), first=len(self.states)),
            **numbered("m", (mode.key for mode in self._modes.values())),
            **numbered("p", self.constants),
        }
        self.code_cache = CodeCache(slots)

    @property
    def input_variables(self) -> list[Variable]:
        """Left unresolved, they are read from the slots after the states."""
        return [Variable(Kind.MOVING, name) for name in self.model.input_names]

    def with_inputs(self, inputs: Sequence[Expr]) -> "Compiled":
        """The same model under other inputs, which leave its start as it is."""
        drive = {**self._drive, **dict(zip(self.model.input_names, inputs, strict=True))}
        return Compiled(self.model, drive, self.start_values)

    def with_inputs_to_hold(self, names: Sequence[str]) -> "Compiled":
        """Each of these inputs goes its own way until its `hold_settings` give it a value."""
        drive = dict(self._drive)
        for name in names:
            is_held, value = (variable(Kind.SETTING, each) for each in hold_settings(name))
            drive[name] = apply("select", is_held, value, drive[name])
        return Compiled(self.model, drive, self.start_values)

    def with_dynamics(self, dynamics: Dynamics) -> "Compiled":
        """The same model with other equations of motion, such as those of a contact."""
        return Compiled(replace(self.model, dynamics=dynamics), self._drive, self.start_values)

    def with_probes(self) -> "Compiled":
        """The same model with a probe of zero in place of each delay."""
        plain = with_probes(self.model.scope)
        probes = dict.fromkeys((plain.scope.opened or {}).values(), ZERO)
        model = replace(self.model, scope=plain.scope, dynamics=plain.dynamics)
        return Compiled(model, {**self._drive, **probes}, self.start_values)

    @cached_property
    def inputs(self) -> list[Expr]:
        return self.resolve([variable(*each) for each in self.input_variables])

    def code(self, key: Hashable, build: Callable[[], Sequence[Expr]]) -> Code:
        return self.code_cache.code(key, build)

    def named(self, name: str) -> Expr:
        return self.model.scope.named(name)

    def resolve(self, roots: Sequence[Expr], keep: Collection[Variable] = ()) -> list[Expr]:
        """In terms of time, states and constants alone, and the inputs in `keep`."""
        resolved, scope = self.model.dynamics.resolve(roots), self.model.scope
        while driven := {v for root in resolved for v in root.varying if v.name in self._drive and v not in keep}:
            resolved = substitute(resolved, {it: scope.later(self._drive[it.name], it.order) for it in driven})
            if any(each.order for each in driven):  # the rate of a feedback holds the rates of the states
                resolved = self.model.dynamics.resolve(resolved)
        return with_histories(resolved, self.states, scope.histories) if scope.lags else resolved

    def _new_mode(self, node: Expr) -> Expr:
        if is_switch(node) and node not in self._modes and not self.model.is_map:
            self._modes[node] = variable(Kind.MODE, f"#{len(self.switches)}")
            self.switches.append(node)
        return self._modes.get(node, node)

    def frozen(self, roots: Sequence[Expr]) -> list[Expr]:
        """Resolved, and with the equations' switches held on their modes. Any other switch stays live."""
        resolved = self.resolve(roots)
        if not self._modes:
            return resolved
        return rewrite(rewrite(resolved, _guard_root), lambda node: self._modes.get(node, node))

    def _start_values(self) -> dict[Variable, Expr]:
        """Every x(0) that is used anywhere, each after those that it needs."""
        model = self.model
        values = {state._replace(kind=Kind.START): model.starts[state.spelling] for state in self.states}
        at_start = {TIME.key: number(model.t_start), **{s: variable(Kind.START, s.name, s.order) for s in self.states}}
        for each in list(model.scope.used_starts):
            values.setdefault(each, self.named(each.spelling))
        resolved = self.resolve(list(values.values()))
        # At the start, all that is delayed lies in the history.
        resolved = replaced(resolved, {node: ONE for node in walk(resolved) if node.op == "is_early"})
        values = dict(zip(values, substitute(resolved, at_start), strict=True))
        needs = {each: [v for v in variables_in([value]) if v.kind is Kind.START] for each, value in values.items()}
        fallback = model.source.place("equations")
        places = {v: (f"{v.spelling}({model.t_start:g})", model.start_places.get(v.spelling, fallback)) for v in values}
        return {each: values[each] for each in in_order(needs, places)}

    def with_noise(self, function: Expr) -> list[Expr]:
        """The tolerances are read from the slots after the states."""
        still = {state for state, change in zip(self.states, self.rates, strict=True) if change is ZERO}

        def tolerance(each: Variable) -> Expr:
            return ZERO if each in still else _floor(each) + _RTOL * magnitude(variable(*each))

        return [function, spread(function, tolerance), *rounding([function])]

    @cached_property
    def is_affine(self) -> bool:
        return is_affine(self.rates)

    @cached_property
    def is_mild(self) -> bool:
        return is_mild(self.rates)

    @cached_property
    def has_constant_slopes(self) -> bool:
        """Whether the rates are linear in the states with constant factors, under any drive."""
        if not self.model.is_ordinary:
            return False
        drives = [node for node in varying_parts(self.rates) if node.varying == TIME.varying]
        return is_affine(replaced(self.rates, dict.fromkeys(drives, TIME)))

    @cached_property
    def is_neutral(self) -> bool:
        """Whether a rate is given by its own earlier values, so that a kink is never smoothed out."""
        return any(node.op == "recall" and node.key for node in walk(self.live_rates))

    @cached_property
    def depends_on_time(self) -> bool:
        return any(TIME.key in change.varying for change in self.rates)

    @cached_property
    def divisions(self) -> list[Expr]:
        """The parts of the rates that divide by something that depends on the states."""
        return [it for it in varying_parts(self.live_rates) if it.op == "div" and it.args[1].varying - TIME.varying]

    @staticmethod
    def corners(function: Expr) -> list[Expr]:
        """Functions whose zeros are the corners and jumps of this one, innermost first."""
        corners = []
        for node in varying_parts([function]):
            if node.op in ("sign", "atan2") and node.args[0].varying:
                corners.append(node.args[0])
            elif node.op == "floor":
                corners.append(apply("sin", number(math.pi) * node.args[0]))
        return corners

    @cached_property
    def own_switches(self) -> list[int]:
        """Which of the switches stand in the equations themselves, not only in the inputs."""
        written = [node for node in walk(self.model.dynamics.rates) if is_switch(node)]
        modes = {each for node in self.frozen(written) for each in node.varying}
        return [index for index, mode in enumerate(self._modes.values()) if mode.key in modes]

    @cached_property
    def switches_in_time(self) -> set[int]:
        """Which of the switches depend on the time alone."""
        of_time = set(TIME.varying)
        for node, mode in self._modes.items():
            if node.varying <= of_time:
                of_time.add(mode.key)
        return {index for index, mode in enumerate(self._modes.values()) if mode.key in of_time}

    @cached_property
    def positions(self) -> list[int]:
        """States whose rates need none of them, such as x beside x'. Symplectic Euler moves them second."""

        def needs(one: int, other: int) -> bool:
            return self.states[other] in self.rates[one].varying

        chosen: list[int] = []
        plainest_first = sorted(range(len(self.states)), key=lambda i: self.rates[i].key not in self.states)
        for index in plainest_first:
            if not any(needs(index, other) or needs(other, index) for other in (index, *chosen)):
                chosen.append(index)
        return chosen
