"""The equations whose solutions are a model's equilibria."""

from collections.abc import Collection, Mapping, Sequence
from copy import copy
from typing import NamedTuple

import numpy as np

from odegui.arrays import Array
from odegui.model.runtime.bound import Bound
from odegui.model.symbolic.calculus import jacobian, rounding
from odegui.model.symbolic.code_cache import BoundCode
from odegui.model.symbolic.codegen import Function
from odegui.model.symbolic.expr import TIME, ZERO, Expr, Kind, Variable, substitute, variable
from odegui.problem import Problem, tr
from odegui.steady.freedom import freedom_of
from odegui.steady.terms import VARIED, switches_of, terms_of


def _is_driven(bound: Bound, rates: Sequence[Expr]) -> bool:
    """A drive whose strength is set to zero does not count."""
    zeros = {Variable(Kind.PARAMETER, name): ZERO for name, value in bound.parameters.items() if not value}
    return any(TIME.key in rate.varying for rate in (substitute(rates, zeros) if zeros else rates))


def can_have_equilibria(bound: Bound) -> bool:
    """Not if the rates depend on the time, as they also do with a delay or noise."""
    rates, model = bound.compiled.live_rates, bound.model
    is_timeless = not any(TIME.key in rate.varying for rate in rates) or not _is_driven(bound, rates)
    return is_timeless and not (model.has_delay or model.has_noise)


class Misses(NamedTuple):
    """Each is indexed by point, and then by equation."""

    values: Array
    slopes: Array
    """By the unknowns."""
    roundings: Array
    """How far rounding alone can move each value."""


class Balance:
    """Its unknowns are the states that have to be searched for, a share for each jump, and any varied value.

    A point is a row of those unknowns. Methods that take many points give results that are indexed by point first.
    """

    def __init__(
        self, bound: Bound, varied: str | None = None, set_starts: Collection[str] = (), jumps: tuple[Expr, ...] = ()
    ) -> None:
        """The `set_starts` keep their values as a parameter is varied. Raises Problem if the rates depend on time."""
        bound.model.require_ordinary(tr("Equilibria"), takes_maps=True)
        self.bound, self.varied, self.jumps = bound, varied, jumps
        self._set_starts = frozenset(set_starts if varied else ())
        self._terms = terms = terms_of(bound.compiled, varied, self._set_starts, jumps)
        self._program = program = BoundCode(terms.code_cache, bound.program.constants)
        if not terms.is_timeless and _is_driven(bound, terms.rows):
            raise Problem(tr("These equations depend on the time, so they have no equilibria."))
        if varied in bound.model.states and not any(VARIED.key in row.varying for row in terms.rows):
            raise Problem(tr("The equilibria do not depend on a start. Vary a parameter."))
        states = bound.compiled.states
        self.names = [bound.model.states[index] for index in terms.free]
        """Of the states that are searched for."""
        self.is_smooth = not (bound.compiled.switches or switches_of(bound.compiled))
        self.is_first_order = terms.free == terms.moving and not terms.invariants
        """Whether its equations are just the rates of those states."""
        self.totals: Array = np.empty((0, len(self.names)))
        """The weights of each sum of those states that keeps its start."""
        self._own_rows = list(range(len(terms.rows)))
        self._resting = np.array([*bound.start, *[0.0] * len(jumps), 0.0])
        self._resting[terms.moving] = 0.0
        self._places = [*terms.free, *range(len(states), len(states) + len(jumps) + (1 if varied else 0))]
        self._rows = program.function(
            "rows", lambda: [*terms.rows, *rounding(terms.rows), *jacobian(terms.rows, terms.unknowns)]
        )
        changes = [*(terms.rates[index] for index in terms.moving), *terms.invariants, *terms.surfaces]
        by = [*(states[index] for index in terms.moving), *terms.shares]
        self._linear = program.function("linear", lambda: [*changes, *jacobian(changes, by)])

        def starts() -> list[Expr]:
            own = terms.freed([variable(Kind.START, states[index].name, states[index].order) for index in terms.free])
            return [*own, *jacobian(own, [VARIED.key])]

        self._starts = program.function("starts", starts)

    def on(self, jumps: tuple[Expr, ...]) -> "Balance":
        """That of the rests on these jumps, where the rates of their sides cancel."""
        return Balance(self.bound, self.varied, self._set_starts, jumps)

    def keeping(self, totals: Array, implied: Collection[int]) -> "Balance":
        """With an equation for each total, in place of the rates that those imply."""
        kept = copy(self)
        kept.totals, kept._own_rows = totals, [row for row in self._own_rows if row not in implied]
        return kept

    @property
    def identity(self) -> object:
        """Equal for two balances that have the same equilibria. Where there can be totals, the start counts."""
        return self._identity(self._terms.used_constants)

    @property
    def identity_of_places(self) -> object:
        """Equal for two whose equilibria lie in the same places, though they may be of other kinds."""
        return self._identity(self._terms.constants_at_rest)

    def _identity(self, used: Sequence[int]) -> object:
        constants = [self._program.constants[index] for index in used]
        return self._terms, *constants, *self._resting.tolist(), *(self.bound.start if self.is_first_order else ())

    def _arguments(self, points: Array) -> Array:
        x = np.repeat(self._resting[:, None], len(points), axis=1)
        x[self._places] = points.T
        return x

    def _evaluate(self, function: Function, x: Array) -> Array:
        t = self.bound.model.t_start
        if x.shape[1] == 1:  # Plain floats are far quicker than arrays of one number.
            return np.array([function.at(t, x[:, 0].tolist(), ())])
        return function.over(np.full(x.shape[1], t), x, ()).T

    def states(self, points: Array) -> Array:
        """The model's whole state at each point."""
        return self.values(tuple(variable(*each) for each in self.bound.compiled.states), points)

    def values(self, expressions: tuple[Expr, ...], points: Array) -> Array:
        """Any of the model's expressions at these points."""
        terms, compiled = self._terms, self.bound.compiled
        function = self._program.function(expressions, lambda: terms.freed(compiled.resolve(expressions)))
        return self._evaluate(function, self._arguments(points))

    def can_rest_within(self, ranges: Mapping[str, tuple[float, float]]) -> bool:
        """Whether these ranges allow the states that are not searched for, such as the velocities."""
        resting = zip(self.bound.model.states, self._resting.tolist(), strict=False)
        return all(ranges[name][0] <= x <= ranges[name][1] for name, x in resting if name in ranges.keys() - self.names)

    def misses(self, points: Array) -> Misses:
        """By how much each equation is missed."""
        x, count = self._arguments(points), len(self._terms.rows)
        values = self._evaluate(self._rows, x)
        roundings = np.abs(values[:, count : 2 * count])
        roundings[~np.isfinite(roundings)] = 0.0
        slopes = values[:, 2 * count :].reshape(len(points), count, len(self._places))
        own = Misses(values[:, :count], slopes, roundings)
        if not len(self.totals):
            return own
        parts = zip(own, self._misses_of_totals(points, x), strict=True)
        return Misses(*(np.concatenate([one[:, self._own_rows], other], axis=1) for one, other in parts))

    def _misses_of_totals(self, points: Array, x: Array) -> Misses:
        count = len(self.names)
        starts, growths = np.hsplit(self._evaluate(self._starts, x), 2)
        slopes = np.zeros((len(points), len(self.totals), points.shape[1]))
        slopes[..., -1] = -growths @ self.totals.T
        slopes[..., :count] = self.totals
        roundings = np.finfo(float).eps * (np.abs(points[:, :count]) + np.abs(starts)) @ np.abs(self.totals.T)
        return Misses((points[:, :count] - starts) @ self.totals.T, slopes, roundings)

    def _slopes(self, point: Array, shift: Array | float) -> tuple[Array, Array]:
        """Of the moving states' rates, the invariants and the jumps' surfaces, by those states and the shares."""
        x, terms = self._arguments(point[None]), self._terms
        x[terms.moving, 0] += shift
        (values,), count = self._evaluate(self._linear, x), len(terms.moving) + len(terms.invariants) + len(self.jumps)
        return values[: len(terms.moving)], values[count:].reshape(count, -1)

    def linear_model(self, point: Array, shift: Array | float = 0.0, gains: Array | None = None) -> tuple[Array, Array]:
        """The rates of the moving states and their matrix of slopes, at a point or a `shift` of those states from it.

        Under constraints and totals, the matrix is that of the motions which they allow. With `gains`, each jump is a
        ramp of that steepness.
        """
        rates, slopes = self._slopes(point, shift)
        count, last = len(rates), len(slopes) - len(self.jumps)
        matrix, normals = slopes[:count, :count], self.totals if len(self.totals) else slopes[count:last, :count]
        if gains is not None:
            matrix = matrix + (slopes[:count, count:] * gains) @ slopes[last:, :count]
        if len(normals) and np.isfinite(slopes).all():
            kept, moves = freedom_of(normals)
            matrix = matrix[kept] @ moves
        return rates, matrix

    def shift_of(self, moves: Array, of_velocities: float = 0.0) -> Array:
        """Moves of the states that are searched for, as a `shift` for `linear_model`."""
        shift = np.full(len(self._resting), of_velocities)
        shift[self._terms.free] = moves
        return shift[self._terms.moving]
