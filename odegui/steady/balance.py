"""The equations whose solutions are a model's equilibria."""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache

import numpy as np
from scipy.linalg import null_space

from odegui.model.runtime.bound import Bound
from odegui.model.runtime.compiled import Compiled
from odegui.model.symbolic.calculus import jacobian, rounding
from odegui.model.symbolic.expr import TIME, ZERO, Expr, Kind, Variable, substitute, variable, variables_in
from odegui.model.symbolic.library import BoundLibrary, Library
from odegui.model.symbolic.slots import Slot, numbered
from odegui.problem import Problem, tr
from odegui.solve.system import Array

_VARIED = variable(Kind.MOVING, "varied value")


class _Terms:
    """The part of a `Balance` that does not depend on the values."""

    def __init__(self, compiled: Compiled, varied: str | None, set_starts: frozenset[str]) -> None:
        states, invariants = (
            compiled.states,
            compiled.resolve([it.function for it in compiled.model.dynamics.invariants]),
        )
        self._compiled, self._varied, self._set_starts = compiled, varied, set_starts
        # A velocity is zero at any equilibrium, and a state without a rate keeps its start. Neither is searched for.
        self.moving = [n for n, rate in enumerate(compiled.live_rates) if rate is not ZERO] or list(range(len(states)))
        self.rates, self.invariants = self.freed(compiled.live_rates), self.freed(invariants)
        velocities = {rate.key for rate in self.rates if rate.op == "variable"} & {states[n] for n in self.moving}
        self.free = [index for index in self.moving if states[index] not in velocities]
        rows = [rate for rate in self.rates if rate is not ZERO and rate.key not in velocities]
        if not self.free or not rows:
            self.free, rows = self.moving, [self.rates[index] for index in self.moving]
        self.rows = [*rows, *self.invariants]
        self.unknowns = [*(states[index] for index in self.free), *([_VARIED.key] if varied else [])]
        used = set(variables_in(self.rows))
        self.used_constants = [index for index, each in enumerate(compiled.constants) if each in used]
        self.is_timeless = not any(TIME.key in row.varying for row in self.rows)
        slots = {TIME.key: Slot("t"), **numbered("x", [*states, _VARIED.key]), **numbered("p", compiled.constants)}
        self.library = Library(slots)

    def freed(self, expressions: Sequence[Expr]) -> list[Expr]:
        """With the varied value as an unknown, also in the starts that follow from it and the states that keep them."""
        if self._varied is None:
            return list(expressions)
        values = {Variable(Kind.PARAMETER, self._varied): _VARIED}
        for start, value in self._compiled.start_values.items():
            if start.spelling == self._varied:
                values[start] = _VARIED
            elif start.spelling not in self._set_starts:
                values[start] = substitute([value], values)[0]
        for index, state in enumerate(self._compiled.states):
            if index not in self.moving:
                values[state] = substitute([variable(Kind.START, state.name, state.order)], values)[0]
        return substitute(expressions, values)


_terms_of = lru_cache(maxsize=16)(_Terms)


def _is_driven(bound: Bound, rates: Sequence[Expr]) -> bool:
    """A drive whose strength is set to zero does not count."""
    zeros = {Variable(Kind.PARAMETER, name): ZERO for name, value in bound.parameters.items() if not value}
    return any(TIME.key in rate.varying for rate in (substitute(rates, zeros) if zeros else rates))


def can_have_equilibria(bound: Bound) -> bool:
    """Not if the rates depend on the time."""
    rates = bound.compiled.live_rates
    return not any(TIME.key in rate.varying for rate in rates) or not _is_driven(bound, rates)


class Balance:
    """Its unknowns are the states that have to be searched for, and after them the varied value, if there is one.

    A point is a row of those unknowns. Methods that take many points give results that are indexed by point first.
    """

    def __init__(self, bound: Bound, varied: str | None = None, set_starts: Collection[str] = ()) -> None:
        """The `set_starts` keep their values as a parameter is varied. Raises Problem if the rates depend on time."""
        self.bound, self.varied = bound, varied
        self._terms = terms = _terms_of(bound.compiled, varied, frozenset(set_starts if varied else ()))
        self._program = program = BoundLibrary(terms.library, bound.program.constants)
        if not terms.is_timeless and _is_driven(bound, terms.rows):
            raise Problem(tr("These equations depend on the time, so they have no equilibria."))
        if varied in bound.model.states and not any(_VARIED.key in row.varying for row in terms.rows):
            raise Problem(tr("The equilibria do not depend on a start. Vary a parameter."))
        self.names = [bound.model.states[index] for index in terms.free]
        """Of the states that are searched for."""
        self.is_smooth = not bound.compiled.switches
        self._resting = np.append(bound.start, 0.0)
        self._resting[terms.moving] = 0.0
        self._places = [*terms.free, *([-1] if varied else [])]
        self._rows = program.function("rows", lambda: [*terms.rows, *jacobian(terms.rows, terms.unknowns)])
        self._roundings = program.function("roundings", lambda: rounding(terms.rows))
        moving = [bound.compiled.states[index] for index in terms.moving]
        changes = [*(terms.rates[index] for index in terms.moving), *terms.invariants]
        self._linear = program.function("linear", lambda: [*changes, *jacobian(changes, moving)])

    @property
    def identity(self) -> object:
        """Equal for two balances that have the same equilibria."""
        constants = [self._program.constants[index] for index in self._terms.used_constants]
        return self._terms, *constants, *self._resting.tolist()

    def _arguments(self, points: Array) -> tuple[Array, Array, tuple[()]]:
        x = np.repeat(self._resting[:, None], len(points), axis=1)
        x[self._places] = points.T
        return np.full(len(points), self.bound.model.t_start), x, ()

    def states(self, points: Array) -> Array:
        """The model's whole state at each point."""
        return self.values(tuple(variable(*each) for each in self.bound.compiled.states), points).T

    def can_rest_within(self, ranges: Mapping[str, tuple[float, float]]) -> bool:
        """Whether these ranges allow the states that are not searched for, such as the velocities."""
        resting = zip(self.bound.model.states, self._resting.tolist(), strict=False)
        return all(ranges[name][0] <= x <= ranges[name][1] for name, x in resting if name in ranges.keys() - self.names)

    def misses(self, points: Array) -> tuple[Array, Array]:
        """By how much each equation is missed, and the slopes of that by the unknowns."""
        if len(points) == 1:  # Plain floats are far quicker than arrays of one number.
            times, x, modes = self._arguments(points)
            values = np.array([self._rows.at(times.item(), x[:, 0].tolist(), modes)])
        else:
            values = self._rows.over(*self._arguments(points)).T
        count = len(self._terms.rows)
        return values[:, :count], values[:, count:].reshape(len(points), count, len(self._places))

    def roundings(self, points: Array) -> Array:
        """How far rounding alone can move each miss."""
        return np.nan_to_num(np.abs(self._roundings.over(*self._arguments(points)).T), posinf=0.0)

    def values(self, expressions: tuple[Expr, ...], points: Array, t: float | None = None) -> Array:
        """Any of the model's expressions at these points, indexed by expression first."""
        terms, (times, x, modes) = self._terms, self._arguments(points)
        function = self._program.function(expressions, lambda: terms.freed(self.bound.compiled.resolve(expressions)))
        return function.over(times if t is None else np.full(len(points), t), x, modes)

    def linear_model(self, point: Array, shift: Array | float = 0.0) -> tuple[Array, Array]:
        """The rates of the moving states and their matrix of slopes, at a point or a `shift` of those states from it.

        Under constraints, the matrix is that of the motions which they allow.
        """
        times, x, modes = self._arguments(point[None])
        moving = self._terms.moving
        x[moving, 0] += shift
        values = np.array(self._linear.at(times.item(), x[:, 0].tolist(), modes))
        count = len(moving) + len(self._terms.invariants)
        rates, slopes = values[: len(moving)], values[count:].reshape(count, len(moving))
        matrix, normals = slopes[: len(moving)], slopes[len(moving) :]
        if len(normals) and np.isfinite(slopes).all():
            allowed = null_space(normals / np.abs(normals).max(axis=1, keepdims=True).clip(1e-300))
            matrix = allowed.T @ matrix @ allowed
        return rates, matrix

    def shift_of(self, moves: Array, of_velocities: float = 0.0) -> Array:
        """Moves of the states that are searched for, as a `shift` for `linear_model`."""
        shift = np.full(len(self._resting), of_velocities)
        shift[self._terms.free] = moves
        return shift[self._terms.moving]
