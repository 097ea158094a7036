"""What a script has to hold, in any language: its constants, its formulas with their names, and its events."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from odegui.files.text import one_line
from odegui.lab import pipeline
from odegui.lab.scripts.formulas import Dialect, Written, atom, parts_of, written
from odegui.lab.scripts.limits import check_run, check_setup
from odegui.lab.scripts.names import Names
from odegui.lab.setup import Setup
from odegui.lab.view_state import own_graphs
from odegui.model.runtime.track import Run
from odegui.model.symbolic.calculus import rate
from odegui.model.symbolic.expr import TIME, Expr, Kind, apply, number, variable
from odegui.numbers import with_unit
from odegui.solve.options import EXPLICIT_METHODS

_LONG_IF_SHARED, _LONG = 10, 70
"""A part with so many operations gets a name of its own."""
_MOST_GRAPHS = 4


@dataclass(frozen=True)
class Constant:
    node: Expr
    name: str
    value: Expr
    note: str


@dataclass(frozen=True)
class Event:
    title: str
    function: Expr
    direction: int
    stop_after: str
    """A count or a parameter. 0 is never."""
    at_start: bool
    only_if: Expr | None
    reset: list[Expr] | None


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
    def __init__(self, setup: Setup) -> None:
        check_setup(setup)
        self.model, self.t_end, self.solver = setup.model, setup.t_end, setup.solver
        self._run = run = pipeline.run(setup)
        check_run(run, setup.t_end - run.t_start)
        self._resolve, self._namer = run.bound.compiled.resolve, Names()
        self.names: dict[Expr, str] = {TIME: "t"}
        self.states = [variable(*each) for each in run.bound.compiled.states]
        self.names |= {each: self._namer.new(each.key.spelling, is_local=True) for each in self.states}
        self.parameters = [
            self._constant(variable(Kind.PARAMETER, name), number(value))
            for name, value in run.bound.parameters.items()
        ]
        self.starts = [
            self._constant(
                variable(*key), number(setup.values[key.spelling]) if key.spelling in setup.values else value
            )
            for key, value in run.bound.compiled.start_values.items()
        ]
        self.start = [variable(Kind.START, each.key.name, each.key.order) for each in self.states]
        self.rates = self._resolve(self.model.dynamics.rates)
        self.events = [self._event(index) for index in range(len(self.model.events))]
        self.graphs = [{self.caption(x): self._value(x) for x in names} for names in own_graphs(self.model)]
        self.graphs = self.graphs[:_MOST_GRAPHS]
        needed = set(in_order([*self.formulas, *self.start]))
        for each in reversed(self.starts):
            needed |= set(in_order([each.value])) if each.node in needed else set()
        self.starts = [each for each in self.starts if each.node in needed]
        self.matrices: dict[Expr, tuple[str, str]] = {}
        """For each system that is solved, the names of its mass matrix and its right side."""
        self._name_the_parts()

    @property
    def is_stiff(self) -> bool:
        return not self.solver.fixed_step and self.solver.method not in EXPLICIT_METHODS

    @property
    def remarks(self) -> list[str]:
        own = f"odegui used {self.solver.method} with a fixed step. This script chooses its steps, and is more exact."
        return [own] if self.solver.fixed_step else []

    @property
    def atol(self) -> float:
        peaks = np.abs(self._run.motion.states(self._run.plot_times)).max(axis=1)
        smallest = peaks[peaks > 1e-9 * peaks.max()].min(initial=math.inf)
        return self.solver.atol or _power_of_ten(1e-3 * self.solver.rtol * smallest if smallest < math.inf else 1e-12)

    @property
    def max_step(self) -> float:
        """These solvers look at the ends of steps only, so no step may hold two crossings or a whole pulse."""
        span = self.t_end - self.model.t_start
        longest = max(min(span / 200, _shortest_gap(self._run, self.events) / 2), span / 50_000)
        periods = [each.period / 2 for each in self._run.system.events if each.period]
        return float(f"{min(longest, self.solver.max_step, *periods):.2g}")

    @property
    def time_caption(self) -> str:
        return one_line(with_unit("t", self.model.file.time_unit))

    def caption(self, name: str) -> str:
        quantity = self.model.quantities.get(name)
        return one_line(with_unit(quantity.caption, quantity.unit)) if quantity else name

    def _constant(self, node: Expr, value: Expr) -> Constant:
        name = node.key.spelling
        if node.key.kind is Kind.START:
            name = f"{self.names.get(variable(Kind.MOVING, node.key.name, node.key.order), name)}_0"
        self.names[node] = self._namer.new(name)
        return Constant(node, self.names[node], value, self.caption(node.key.spelling))

    def _value(self, name: str) -> Expr:
        return self._resolve([self.model.scope.named(name)])[0]

    def _event(self, index: int) -> Event:
        rule, own = self.model.events[index], self._run.system.events[index]
        function = rule.function
        if function is None:
            assert rule.period is not None
            function = apply("sin", number(math.pi) * (TIME - number(self.model.t_start)) / rule.period)
        new_states = [rule.reset.get(each.key.spelling, each) for each in self.states]
        return Event(
            one_line(rule.name),
            self._resolve([function])[0],
            0 if rule.function is None else own.direction,
            self.names[variable(Kind.PARAMETER, rule.stop)]
            if own.stop and isinstance(rule.stop, str)
            else str(own.stop),
            rule.at_start,
            self._resolve([rule.only_if])[0] if rule.only_if else None,
            self._resolve(new_states) if rule.reset else None,
        )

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


def _power_of_ten(value: float) -> float:
    return float(f"1e{math.floor(math.log10(max(value, 1e-200)))}")


def _shortest_gap(run: Run, events: list[Event]) -> float:
    """Between two switchings, or two crossings of an event's function."""
    firings = run.solution.firings
    series = [run.switchings, *(firings.times[firings.events == n] for n, it in enumerate(events) if not it.reset)]
    gaps = [np.diff(times) for times in series]
    for index, event in enumerate(events):  # A parabola tells how soon a function is back at zero.
        rates = [rate(event.function)]
        rates += [rate(each) for each in run.bound.compiled.resolve(rates)]
        slope, bend = run.evaluate(("bend", index), rates.copy, firings.times[firings.events == index])
        with np.errstate(all="ignore"):
            back = -2 * slope / bend
        gaps.append(back if event.reset or event.stop_after == "1" else abs(back))
    return min(float(each[each > 0].min(initial=math.inf)) for each in gaps)
