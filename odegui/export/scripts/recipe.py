"""What a script has to hold, in any language: its constants, its formulas with their names, and its events."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from odegui.export.scripts.formulas import Dialect, Written, atom, parts_of, written
from odegui.export.scripts.names import Names
from odegui.files.text import one_line
from odegui.model.functions import Trait, having
from odegui.model.runtime.track import Run
from odegui.model.symbolic.expr import ONE, TIME, Expr, Kind, apply, is_switch, number, replaced, variable, walk
from odegui.numbers import with_unit
from odegui.setup.idle_factors import idle_factors
from odegui.setup.setup import Setup
from odegui.viewing.view_state import own_graphs

_LONG_IF_SHARED, _LONG = 10, 70
"""A part with so many operations gets a name of its own."""
_MOST_GRAPHS = 4
_LEAPING = (*having(Trait.LEAPING), "select", ">", "<", ">=", "<=")


@dataclass(frozen=True)
class Constant:
    node: Expr
    name: str
    value: Expr
    note: str


@dataclass(frozen=True)
class ScriptEvent:
    title: str
    function: Expr
    direction: int
    stop_after: str
    """A count or a parameter. 0 is never."""
    at_start: bool
    only_if: Expr | None
    reset: list[Expr] | None
    needs_a_zero: bool
    """Whether its function has jumps or poles, which must not fire it."""


def in_order(roots: Sequence[Expr]) -> Iterator[Expr]:
    """Each part that is written, after its own parts."""
    seen: set[Expr] = set()
    waiting = [(root, False) for root in reversed(roots)]
    while waiting:
        node, is_ready = waiting.pop()
        if is_ready:
            yield node
        elif node not in seen:
            seen.add(node)
            waiting += [(node, True), *((part, False) for part in reversed(parts_of(node)[1]))]


class Recipe:
    def __init__(self, setup: Setup, run: Run) -> None:
        self.model, self.t_end, self._run = setup.model, setup.t_end, run
        self._namer, self._idle = Names(), idle_factors(setup)
        self.names: dict[Expr, str] = {TIME: "t"}
        self.states = [variable(*each) for each in run.bound.compiled.states]
        self.names |= {each: self._namer.new(each.key.spelling, is_local=True) for each in self.states}
        self.parameters = [
            self._constant(variable(Kind.PARAMETER, name), number(value))
            for name, value in run.bound.parameters.items()
            if name not in self._idle
        ]
        self.parameters += [
            self._constant(variable(Kind.SETTING, name), number(value))
            for name, value in run.bound.signals.items()
            if isinstance(value, float)
        ]
        given = {*setup.values, *(self.model.states if setup.push else ())}
        starts = run.bound.compiled.start_values
        self.starts = [
            self._constant(variable(*key), number(run.bound.starts[key.spelling]) if key.spelling in given else value)
            for key, value in zip(starts, self._without_idle(list(starts.values())), strict=True)
        ]
        self.start = [variable(Kind.START, each.key.name, each.key.order) for each in self.states]
        self.rates = self._resolve(self.model.dynamics.rates)
        self.events = [self._event(index) for index in range(len(self.model.events))]
        self.graphs = [{self.caption(x): self._value(x) for x in names} for names in own_graphs(self.model)]
        self.graphs = self.graphs[:_MOST_GRAPHS]
        needed = set(in_order([*self.formulas, *self.start]))
        for each in reversed(self.starts):
            if each.node in needed:
                needed.update(in_order([each.value]))
        self.starts = [each for each in self.starts if each.node in needed]
        self.matrices: dict[Expr, tuple[str, str]] = {}
        """For each system that is solved, the names of its mass matrix and its right side."""
        self._name_the_parts()

    @property
    def time_caption(self) -> str:
        return one_line(with_unit("t", self.model.file.time_unit))

    def caption(self, name: str) -> str:
        quantity = self.model.quantities.get(name)
        return one_line(with_unit(quantity.caption, quantity.unit)) if quantity else name

    def _resolve(self, roots: Sequence[Expr]) -> list[Expr]:
        return self._without_idle(self._run.bound.compiled.resolve(roots))

    def _without_idle(self, roots: list[Expr]) -> list[Expr]:
        return replaced(roots, {variable(Kind.PARAMETER, name): ONE for name in self._idle})

    def _constant(self, node: Expr, value: Expr) -> Constant:
        name = node.key.spelling
        if node.key.kind is Kind.START:
            name = f"{self.names.get(variable(Kind.MOVING, node.key.name, node.key.order), name)}_0"
        self.names[node] = self._namer.new(name)
        return Constant(node, self.names[node], value, self.caption(node.key.spelling))

    def _value(self, name: str) -> Expr:
        return self._resolve([self.model.scope.named(name)])[0]

    def _event(self, index: int) -> ScriptEvent:
        rule, own = self.model.events[index], self._run.system.events[index]
        function = rule.function
        if function is None:
            assert rule.period is not None
            function = apply("sin", number(math.pi) * (TIME - number(self.model.t_start)) / rule.period)
        new_states = [rule.reset.get(each.key.spelling, each) for each in self.states]
        [function] = self._resolve([function])

        def at_event(roots: list[Expr]) -> list[Expr]:
            return self._on_the_tick(self._resolve(roots), rule.period) if rule.period else self._resolve(roots)

        return ScriptEvent(
            one_line(rule.name),
            function,
            0 if rule.function is None else own.direction,
            self.names[variable(Kind.PARAMETER, rule.stop)]
            if own.stop and isinstance(rule.stop, str) and rule.stop not in self._idle
            else str(own.stop),
            rule.at_start,
            at_event([rule.only_if])[0] if rule.only_if else None,
            at_event(new_states) if rule.reset else None,
            bool(rule.function) and rule.true_at_zero is None and _can_leap(function),
        )

    def _on_the_tick(self, roots: list[Expr], period: Expr) -> list[Expr]:
        """Where a clock samples a step in time, the solver's rounding must not choose the side."""
        if not any(is_switch(node) and node.varying == TIME.varying for node in walk(roots)):
            return roots
        start = number(self.model.t_start)
        return replaced(roots, {TIME: start + period * apply("floor", (TIME - start) / period + number(0.5))})

    @property
    def formulas(self) -> list[Expr]:
        """All that is worked out during the run, or for the plot."""
        of_events = [x for it in self.events for x in (it.function, it.only_if, *(it.reset or ())) if x is not None]
        return [*self.rates, *of_events, *(value for graph in self.graphs for value in graph.values())]

    def _name_the_parts(self) -> None:
        """Definitions, inputs and accelerations keep their names. Other parts get one only if they are long."""
        model, nodes = self.model, list(in_order(self.formulas))
        unknowns = [each.spelling for each in model.dynamics.equation_of]
        uses = Counter(part for node in nodes for part in parts_of(node)[1]) + Counter(self.formulas)
        for name in [*(x for x in model.outputs if x not in unknowns), *unknowns]:
            if (value := self._value(name)).args and value in uses and value not in self.names:
                self.names[value] = self._namer.new(name)
        sizes: dict[Expr, int] = {}
        for node in nodes:
            size = 1 + sum(sizes[part] for part in parts_of(node)[1])
            if node.op == "solve":
                self.matrices[node] = self._namer.new("mass_matrix"), self._namer.new("forces")
                self.names[node] = self._namer.new("solved")
            elif node not in self.names and size > (_LONG_IF_SHARED if uses[node] > 1 else _LONG):
                self.names[node] = self._namer.new(f"part{len(self.names) - len(self.states)}")
            sizes[node] = 1 if node in self.names else size

    def spell(self, roots: Sequence[Expr], dialect: Dialect, refer: Callable[[Expr], str]) -> "Spelling":
        """`refer` gives the text that stands for a part with a name."""
        texts: dict[Expr, Written] = {}
        defined = {}
        for node in in_order(roots):
            parts = [texts[part] for part in parts_of(node)[1]]
            if node.op == "solve":
                defined[node] = [text for text, _ in parts]
            elif node.op != "variable":
                texts[node] = written(node, parts, dialect)
                defined |= {node: [texts[node][0]]} if node in self.names else {}
            if node in self.names:
                texts[node] = atom(refer(node))
        return Spelling([texts[root][0] for root in roots], defined)

    def spell_out(self, constant: Constant, dialect: Dialect) -> str:
        """In terms of earlier constants alone."""
        texts: dict[Expr, Written] = {}
        for node in in_order([constant.value]):
            parts = [texts[part] for part in parts_of(node)[1]]
            if node.op == "solve":
                return repr(self._run.bound.constant(constant.value))
            texts[node] = atom(self.names[node]) if node.op == "variable" else written(node, parts, dialect)
        return texts[constant.value][0]


@dataclass(frozen=True)
class Spelling:
    results: list[str]
    defined: dict[Expr, list[str]]
    """The named parts that they need, in order. A system has the entries of its matrix, and then its right side."""


def matrix_and_side(node: Expr, entries: list[str]) -> tuple[list[list[str]], list[str]]:
    size = node.key
    return [entries[row * size : (row + 1) * size] for row in range(size)], entries[size * size :]


def _can_leap(function: Expr) -> bool:
    """Whether it has a jump or a pole, by which it can change sign without being zero."""

    def leaps(node: Expr) -> bool:
        op, parts = parts_of(node)
        if op == "div":
            return bool(parts[1].varying)
        if op == "pow":
            return parts[1].op != "number" or parts[1].key < 0
        return op in _LEAPING

    return any(leaps(node) for node in in_order([function]) if node.varying)
