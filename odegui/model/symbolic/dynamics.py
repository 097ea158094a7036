"""Solve the differential equations for their highest derivatives."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components, min_weight_full_bipartite_matching

from odegui.model.language.syntax import Statement
from odegui.model.symbolic.calculus import partial, rate
from odegui.model.symbolic.declarations import in_order
from odegui.model.symbolic.expr import (
    ZERO,
    Expr,
    Kind,
    NoValue,
    Variable,
    is_switch,
    solve_linear,
    substitute,
    variable,
    walk,
)
from odegui.problem import NOWHERE, Place, Problem, tr

MOST_OPERATIONS = 50_000
_DEEPEST_CONSTRAINT = 4


@dataclass(frozen=True, eq=False)
class Equation:
    residual: Expr
    """Left side minus right side."""
    place: Place
    statement: Statement | None = None
    """None for one of Lagrange's, and for a barrier."""
    push: Mapping[Variable, Expr] | None = None
    """For a barrier, the way in which its reaction changes the velocities."""


@dataclass(frozen=True)
class Constraints:
    """Equations among the states, and as many further unknowns. These appear once the equations are differentiated."""

    equations: Sequence[Equation] = ()
    unknowns: Sequence[Variable] = ()
    """A force such as a tension, or the rate of a state whose initial value is only a guess."""


@dataclass(frozen=True)
class Invariant:
    """A constraint, or a rate of one, that has to stay at zero."""

    function: Expr
    depth: int
    """How often it is differentiated until an unknown appears."""
    equation: Equation


class Dynamics:
    """The rates of the states, and any other derivative, in terms of time, states, inputs and constants."""

    def __init__(
        self,
        states: Sequence[Variable],
        unknowns: Sequence[Variable],
        equations: Sequence[Equation],
        held: Mapping[Variable, Expr],
        constraints: Constraints,
        t_start: float,
        later: Callable[[Expr], Expr] = rate,
    ) -> None:
        """There are as many `unknowns` as `equations`. `held` has the highest derivatives that no equation gives.

        `later` is what a prime does. For a map it is one step, and the `rates` are then the next states.
        """
        self._later = later
        self.states, self.held, self.constraints, self.t_start = states, held, constraints, t_start
        check_size([each.residual for each in equations], equations[-1].place if equations else NOWHERE)
        self.equation_of = _match(unknowns, equations)
        self.equations = [*equations, *constraints.equations]
        self.blocks = _blocks(self.equation_of)
        self.mass_blocks: list[list[Expr]] = []
        self.invariants: list[Invariant] = []
        self._values = dict(held)
        self._orders = {each.name: each.order for each in (*unknowns, *held)}
        for block in self.blocks:
            self._solve(block, [self.equation_of[unknown] for unknown in block])
        if constraints.equations:
            self._constrain()
        self.rates = self.resolve([variable(Kind.MOVING, state.name, state.order + 1) for state in states])

    def _constrain(self) -> None:
        """The other unknowns have been found in terms of the constraints' own, which are now put into them."""
        unknowns = list(self.constraints.unknowns)
        self._solve(unknowns, [self._differentiated(each) for each in self.constraints.equations])
        found = {unknown: self._values[unknown] for unknown in unknowns}
        self._values = dict(zip(self._values, substitute(list(self._values.values()), found), strict=True))
        self.mass_blocks = [substitute(block, found) for block in self.mass_blocks]
        self._orders |= {each.name: each.order for each in unknowns}

    def _differentiated(self, constraint: Equation) -> Equation:
        """The constraint, differentiated until it holds an unknown. What comes before that is kept as invariants."""
        lower: list[Expr] = []
        [function] = self.resolve([constraint.residual])
        while function.varying.isdisjoint(self.constraints.unknowns):
            if len(lower) == _DEEPEST_CONSTRAINT or function.varying.isdisjoint(self.states):
                raise _one_too_many(self.constraints.unknowns[0], constraint)
            lower.append(function)
            [function] = self.resolve([rate(function)])
        self.invariants += [Invariant(each, len(lower) - index, constraint) for index, each in enumerate(lower)]
        return Equation(function, constraint.place)

    def _solve(self, block: list[Variable], equations: list[Equation]) -> None:
        residuals = [equation.residual for equation in equations]
        matrix = list(zip(*(partial(residuals, unknown) for unknown in block), strict=True))
        for equation, row in zip(equations, matrix, strict=True):
            switches = [node for node in walk([equation.residual]) if is_switch(node)]
            for unknown in block:
                if any(unknown in part.varying for part in (*row, *switches)):
                    raise self._not_linear(unknown, equation)
        right = [-rest for rest in substitute(residuals, dict.fromkeys(block, ZERO))]
        flat = self.resolve([entry for row in matrix for entry in row])
        rows = [flat[begin : begin + len(block)] for begin in range(0, len(flat), len(block))]
        try:
            if flat == [ZERO]:
                raise NoValue
            solution = solve_linear(rows, self.resolve(right))
        except NoValue:
            message = tr("{name} drops out of this equation, so the mass matrix is singular.", name=block[0].spelling)
            raise Problem(message, equations[0].place) from None
        self._values.update(zip(block, solution, strict=True))
        if len(block) > 1 or flat[0].op != "number":
            self.mass_blocks.append(flat)

    def _not_linear(self, unknown: Variable, equation: Equation) -> Problem:
        message = tr(
            "The equation is not linear in {name}, so it may have several solutions. "
            "Choose one with a first guess, as in {name}({t:g}) = 1.",
            name=unknown.spelling,
            t=self.t_start,
        )
        return Problem(message, equation.place)

    def resolve(self, roots: Sequence[Expr]) -> list[Expr]:
        """Replace every derivative that is not a state by what the equations give for it."""
        needed = {each for root in roots for each in root.varying if self._is_derived(each)}
        return substitute(roots, {each: self._value(each) for each in needed}) if needed else list(roots)

    def _is_derived(self, each: Variable) -> bool:
        return each.kind is Kind.MOVING and each.name in self._orders and each.order >= self._orders[each.name]

    def _value(self, each: Variable) -> Expr:
        if each not in self._values:
            lower = self._value(each.primed(-1))
            self._values[each] = self.resolve([self._later(lower)])[0]
        return self._values[each]


def check_size(residuals: Sequence[Expr], place: Place) -> None:
    if next(islice(walk(residuals), MOST_OPERATIONS, None), None) is not None:
        message = tr("Written out, the equations have over {limit:,} operations.", limit=MOST_OPERATIONS)
        raise Problem(message, place)


def _one_too_many(unknown: Variable, equation: Equation) -> Problem:
    message = tr("This equation is one too many for its unknowns, and {name} has none.", name=unknown.spelling)
    return Problem(message, equation.place)


def _match(unknowns: Sequence[Variable], equations: Sequence[Equation]) -> dict[Variable, Equation]:
    """Pair each unknown with an equation that holds it, keeping the written order where that works."""
    if all(unknown in each.residual.varying for unknown, each in zip(unknowns, equations, strict=True)):
        return dict(zip(unknowns, equations, strict=True))
    holds = np.array([[unknown in each.residual.varying for each in equations] for unknown in unknowns])
    distance = np.subtract.outer(np.arange(len(unknowns)), np.arange(len(equations))) ** 2
    impossible = len(unknowns) ** 3 + 1
    matching = min_weight_full_bipartite_matching(csr_array(1.0 + np.where(holds, distance, impossible)))
    rows, columns = (indices.tolist() for indices in matching)
    for row, column in zip(rows, columns, strict=True):
        if not holds[row, column]:
            raise _one_too_many(unknowns[row], equations[column])
    return {unknowns[row]: equations[column] for row, column in zip(rows, columns, strict=True)}


def _blocks(equation_of: Mapping[Variable, Equation]) -> list[list[Variable]]:
    """The groups of unknowns that must be solved for together, each after those that it needs."""
    unknowns = list(equation_of)
    if all(len(equation.residual.varying & equation_of.keys()) == 1 for equation in equation_of.values()):
        return [[each] for each in unknowns]
    needs = np.array([[other in equation_of[each].residual.varying for other in unknowns] for each in unknowns])
    labels = connected_components(csr_array(needs), connection="strong")[1].tolist()
    members: dict[int, list[Variable]] = defaultdict(list)
    earlier: dict[int, set[int]] = defaultdict(set)
    for index, label in enumerate(labels):
        members[label].append(unknowns[index])
        earlier[label] |= {labels[other] for other in np.flatnonzero(needs[index])} - {label}
    return [members[label] for label in in_order(earlier, {})]
