"""A model's linear system about one state, from an input or a parameter to a quantity."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np
from scipy.linalg import block_diag

from odegui.arrays import Array
from odegui.control.dead_time import DelayedSystem
from odegui.control.signals import delay_refused, rate_refused
from odegui.control.state_space import StateSpace
from odegui.control.wires import CHANGE, STEP, Wires, loop_wires, plant_wires
from odegui.model.runtime.bound import Bound
from odegui.model.runtime.compiled import Compiled
from odegui.model.runtime.track import Run
from odegui.model.symbolic.calculus import jacobian, partial, rounding
from odegui.model.symbolic.expr import (
    ONE,
    ZERO,
    Expr,
    Kind,
    Variable,
    apply,
    rewrite,
    substitute,
    variable,
    variables_in,
)
from odegui.model.symbolic.wiring import cut_at, differentiated_parameters, is_delayed_in_an_input
from odegui.problem import Problem, tr
from odegui.solve.system import HAIR
from odegui.steady.balance import Misses
from odegui.steady.box import SearchBox
from odegui.steady.freedom import Freedom, freedom_of
from odegui.steady.newton import inverses, roots_from
from odegui.steady.poles import ROUNDING, SPARE
from odegui.steady.ranges import slider_ranges

_FAR_TAIL = 1e-30
"""A rate this small is what is left of a pulse, long before or after it."""
_WIDENINGS = 1.0, 1e6, 1e12
"""An equilibrium is sought near a state first, and then within so many times the reach of Newton's first step."""
_OTHER_STARTS = 16
"""So many are tried round a state from which Newton's method only overshoots."""
_BLURRED = 1e-6
"""A far state is no equilibrium if rounding moves its rates by this share of their usual size."""
_SAME = 1e-9
"""The two sides of a corner are alike if they differ by less than this share."""


@lru_cache(maxsize=8)
def _with_step(compiled: Compiled, name: str) -> Compiled:
    """The model with a constant added to one input, which leaves the other inputs as they are."""
    pairs = zip(compiled.model.input_names, compiled.inputs, strict=True)
    return compiled.with_inputs([u + STEP if own == name else u for own, u in pairs])


_with_probes = lru_cache(maxsize=8)(Compiled.with_probes)


def stepped(bound: Bound, name: str, size: float) -> Bound:
    """The same model and values, with that input or parameter changed by `size`."""
    values = bound.parameters | bound.starts
    if not size:
        return (
            bound
            if name in bound.parameters
            else bound.compiled_as(_with_step(bound.compiled, name), {STEP.key.name: 0.0})
        )
    if name in bound.parameters:
        return Bound(bound.compiled, values | {name: values[name] + size}, bound.signals)
    return Bound(_with_step(bound.compiled, name), values, {**bound.signals, STEP.key.name: size})


@dataclass(frozen=True, eq=False)
class OperatingPoint:
    """A state of a model at one time, about which it is linearised."""

    bound: Bound
    t: float
    x: Array
    kept_at_zero: tuple[Expr, ...] = ()
    """What an equilibrium must meet, besides the rates and the constraints."""

    def __post_init__(self) -> None:
        if self.bound.model.is_map or self.bound.model.has_noise:
            self.bound.model.require_ordinary(tr("The linear model"))

    @cached_property
    def plain(self) -> Bound:
        """With probes in place of the delays. Each delayed value is thus taken to be what it is now."""
        scope = self.bound.model.scope
        return (
            self.bound.compiled_as(_with_probes(self.bound.compiled), {}) if scope.lags or scope.delayed else self.bound
        )

    @cached_property
    def _constraints(self) -> list[Expr]:
        return self.plain.compiled.resolve([each.function for each in self.plain.compiled.model.dynamics.invariants])

    @cached_property
    def freedom(self) -> Freedom:
        states = self.plain.compiled.states
        if not self._constraints:
            return Freedom(list(range(len(states))), np.eye(len(states)))
        return freedom_of(
            self._linear(self.plain, "normals", lambda: jacobian(self._constraints, states), (-1, len(states)))[0]
        )

    @property
    def states(self) -> list[str]:
        """Those of the linear model."""
        return [self.bound.model.states[each] for each in self.freedom.kept]

    @classmethod
    def on(cls, run: Run, t: float) -> "OperatingPoint":
        times = np.array([min(max(t, run.t_start), run.t_end)])
        regime = run.motion.regimes[run.motion.regime_of[run.motion.index_at(times)[0]]]
        if regime.is_held:
            raise Problem(tr("There is no linear model while the motion slides, or rests on a barrier."))
        return cls(run.bound.at(times.item()), times.item(), run.motion.states(times)[:, 0])

    def _values(
        self, bound: Bound, key: Hashable, build: Callable[[], Sequence[Expr]], shape: tuple[int, ...]
    ) -> Array:
        """One that has no value is taken a hair away."""
        function = bound.function(key, build)
        values = np.array(function.at(self.t, self.x.tolist(), ()))
        if np.isnan(values).any():
            near = np.array(function.at(self.t, (self.x * (1 + 1e-15) + HAIR).tolist(), ()))
            values = np.where(np.isnan(values), np.where(np.abs(near) < 1e-40, 0.0, near), values)
        if not (np.abs(values) < 1e40).all():
            raise Problem(tr("There is no linear model at t = {t:.6g}: a slope has no value.", t=self.t))
        return np.reshape(values + 0.0, shape)

    def value(self, of: Expr) -> float:
        return self.bound.live(of).at(self.t, self.x.tolist(), ())[0]

    def quantity(self, name: str) -> float:
        """Any delayed value in it is taken as it is now."""
        return self.plain.live(self.plain.compiled.named(name)).at(self.t, self.x.tolist(), ())[0]

    def with_parameter(self, name: str, value: float) -> "OperatingPoint":
        """The same state."""
        bound = self.bound
        return OperatingPoint(
            Bound(bound.compiled, bound.parameters | bound.starts | {name: value}, bound.signals), self.t, self.x
        )

    @cached_property
    def rates(self) -> Array:
        return self._values(self.plain, "live rates", lambda: self.plain.compiled.live_rates, (-1,))

    @cached_property
    def A(self) -> Array:
        compiled = self.plain.compiled
        return self._values(self.plain, "A", lambda: jacobian(compiled.live_rates, compiled.states), (len(self.x), -1))

    @property
    def is_equilibrium(self) -> bool:
        compiled = self.plain.compiled
        try:
            rates, slopes = self.rates, self.A
        except Problem:  # They have no value here.
            return False
        noise = self.plain.function("rounding", lambda: rounding(compiled.live_rates)).at(self.t, self.x.tolist(), ())
        allowed = 30 * np.nan_to_num(np.abs(noise)) + 1e-9 * np.abs(slopes) @ np.abs(self.x) + _FAR_TAIL
        if self.kept_at_zero:
            values, slopes, roundings = (each[0] for each in self.misses(self.x[None]))
            rates, allowed = values, 30 * roundings + 1e-9 * np.abs(slopes) @ np.abs(self.x)
        return bool((np.abs(rates) <= allowed).all())

    @property
    def is_unstable(self) -> bool:
        return bool((self.free.poles.real > 0).any())

    def misses(self, points: Array) -> Misses:
        """The rates and the constraints at these states, with the inputs as they are at this time."""
        compiled, states = self.plain.compiled, self.plain.compiled.states
        laws = [*compiled.live_rates, *self._constraints, *compiled.resolve(self.kept_at_zero)]
        function = self.plain.function(
            ("misses", self.kept_at_zero), lambda: [*laws, *rounding(laws), *jacobian(laws, states)]
        )
        rows = np.array([function.at(self.t, x, ()) for x in points.tolist()]).reshape(-1, len(states) + 2, len(laws))
        slopes = rows[:, 2:].reshape(-1, len(laws), len(states))
        tail = _FAR_TAIL if self.plain.compiled.depends_on_time else 0.0
        return Misses(rows[:, 0], slopes, np.abs(np.nan_to_num(rows[:, 1], posinf=0.0, neginf=0.0)) + tail)

    @np.errstate(all="ignore")
    def nearest_equilibrium(self) -> "OperatingPoint | None":
        """By Newton's method, with the inputs as they are at this time. None if that finds none."""
        start, here = self.x[None], self.misses(self.x[None])
        reach = np.abs(self.x) + np.ptp(list(slider_ranges(self.plain).values()), axis=1)
        step = np.nan_to_num(inverses(here.slopes, reach)[0][0] @ here.values[0], posinf=0.0, neginf=0.0)
        usual_rates = np.abs(here.values[0]) + np.abs(here.slopes[0]) @ reach
        reaches = reach, *(each * (reach + 2 * np.abs(step)) for each in _WIDENINGS)
        near, *wider = (SearchBox(self.x - each, self.x + each, reach) for each in reaches)
        for box, starts in [*((each, start) for each in (near, *wider)), (near, near.scatter(0, _OTHER_STARTS))]:
            roots = roots_from(self.misses, box, starts, lambda: None)
            # Very far off, rounding would explain any rate, such as the sine of a huge angle.
            is_lost = (self.misses(roots).roundings > _BLURRED * usual_rates).any(axis=1)
            if len(roots := roots[~is_lost | near.holds(roots)]):
                return replace(self, x=roots[np.abs((roots - self.x) / reach).max(axis=1).argmin()])
        return None

    def _linear(
        self, bound: Bound, key: Hashable, build: Callable[[], Sequence[Expr]], shape: tuple[int, ...]
    ) -> tuple[Array, Array]:
        """Slopes, and how far rounding may have moved each."""
        slopes = self._values(bound, key, build, shape)
        roots = bound.compiled.code(key, build).roots
        errors = bound.function(("rounding", key), lambda: rounding(roots)).at(self.t, self.x.tolist(), ())
        return slopes, SPARE * np.abs(np.nan_to_num(errors, posinf=0.0, neginf=0.0)).reshape(slopes.shape)

    @cached_property
    def free(self) -> StateSpace:
        """Without an input or an output, and without any delay."""
        compiled = self.plain.compiled
        A, errors = self._linear(self.plain, "A", lambda: jacobian(compiled.live_rates, compiled.states), self.A.shape)
        kept, moves = self.freedom
        errors = (errors + ROUNDING * np.abs(A))[kept] @ np.abs(moves) if self._constraints else errors
        return StateSpace.of(np.pad(A[kept] @ moves, (0, 1)), np.pad(errors, (0, 1)))

    def _moves_a_momentum(self, parameter: str) -> bool:
        """Lagrange's equations take the rate of each momentum, and so of any parameter that changes it here."""
        scope, compiled = self.plain.compiled.model.scope, self.plain.compiled
        if (lagrangian := scope.declared.lagrangian) is None:
            return False
        own, change = variable(Kind.PARAMETER, parameter), CHANGE

        def build() -> list[Expr]:
            momenta = jacobian([scope.lower(lagrangian.function)], [each for each in compiled.states if each.order])
            changed = substitute(compiled.resolve(momenta), {own.key: own + variable(*change)})
            return substitute(jacobian(changed, [change]), {change: ZERO})

        slopes, errors = self._linear(self.plain, ("momenta", parameter), build, (-1,))
        return bool((np.abs(slopes) > errors + _FAR_TAIL).any())

    def _reduced(self, bound: Bound, key: Hashable, wires: Wires, name: str) -> DelayedSystem:
        """In the states that the constraints leave free."""
        size, count = len(self.x), len(wires.lags)
        slopes, errors = self._linear(bound, key, lambda: wires.slopes, (size + 1 + count, -1))
        slopes, errors = _without_rates(slopes, errors, size, name)
        lags = np.array([bound.constant(each) for each in wires.lags])
        if (lags < 0).any():
            raise Problem(tr("A delay cannot be negative, and this one is {lag:g}.", lag=lags.min()))
        rows = [*self.freedom.kept, size, *(size + 1 + np.flatnonzero(lags))]
        moves = block_diag(self.freedom.moves, np.eye(1 + count)[:, np.append(True, lags > 0)])
        errors = (errors + ROUNDING * np.abs(slopes))[rows] @ np.abs(moves)
        whole = StateSpace.of(slopes[rows] @ moves, errors)
        return DelayedSystem(whole.whole, whole.errors, lags[lags > 0])

    def system(self, input_name: str, output_name: str) -> DelayedSystem:
        model, bound = self.bound.model, stepped(self.plain, input_name, 0.0)
        if input_name in model.inputs and (
            is_delayed_in_an_input(model.scope, input_name) or input_name in self.plain.compiled.model.scope.warped
        ):
            raise delay_refused(input_name)
        [output] = model.dynamics.resolve([self.bound.compiled.named(output_name)])
        has_its_rate = any(each.name == input_name and each.order for each in output.varying)
        if has_its_rate or input_name in differentiated_parameters(model.scope, output_name):
            raise rate_refused(input_name)
        if input_name in {each.name for each in variables_in(self._constraints)}:
            raise rate_refused(input_name)
        if input_name in bound.parameters and self._moves_a_momentum(input_name):
            raise rate_refused(input_name)
        wires, key = plant_wires(bound.compiled, input_name, output_name), ("plant", input_name, output_name)
        slopes = self._values(bound, key, lambda: wires.slopes, (len(self.x) + 1 + len(wires.lags), -1))
        sides = bound.function(("sides", input_name, output_name), lambda: _on_both_sides(wires.changed, CHANGE))
        column = slopes[: len(self.x) + 1, len(self.x)]
        if _is_at_a_corner(np.reshape(sides.at(self.t, self.x.tolist(), ()), (2, 2, -1)), column):
            message = tr(
                "Here the equations have a corner or a jump in {name}, so they have no slope. Move {name} a little.",
                name=input_name,
            )
            raise Problem(message)
        return self._reduced(bound, key, wires, input_name)

    def loop(self, name: str) -> DelayedSystem:
        """L, from what a cut at this signal lets in to minus what comes back to it."""
        if name in {each.name for it in self._cut_constraints(name) for each in it.varying}:
            raise rate_refused(name)
        return self._reduced(self.plain, ("loop", name), loop_wires(self.plain.compiled, name), name)

    def _cut_constraints(self, name: str) -> list[Expr]:
        scope = self.plain.compiled.model.scope
        invariants = cut_at(scope, name)[0].dynamics.invariants if name in scope.definitions else []
        return [each.function for each in invariants]


def _on_both_sides(roots: Sequence[Expr], change: Variable) -> list[Expr]:
    """These and their slopes just above no change, and then just below. A sign that is 0 goes the way it is pushed."""

    def beside(side: Expr) -> list[Expr]:
        def tipped(node: Expr) -> Expr:
            if node.op != "sign" or change not in node.varying:
                return node
            return node + (ONE - node * node) * side * apply("sign", partial(node.args, change)[0])

        return rewrite([*roots, *partial(roots, change)], tipped)

    return substitute([*beside(ONE), *beside(-ONE)], {change: ZERO})


@np.errstate(all="ignore")
def _is_at_a_corner(sides: Array, slopes: Array) -> bool:
    """At the edge of a limit, the slopes may stand if they are those of the side on which the input acts."""

    def differ(one: Array, other: Array) -> bool:
        return bool((np.abs(one - other) > _SAME * (np.abs(one) + np.abs(other))).any())

    (above, slopes_above), (below, slopes_below) = sides
    if (np.abs(above - below) > _SAME * np.abs(sides).max(axis=(0, 1))).any():
        return True
    is_one_side = not (differ(slopes, slopes_above) and differ(slopes, slopes_below))
    return differ(slopes_above, slopes_below) and not (is_one_side and slopes.any())


def _without_rates(slopes: Array, errors: Array, size: int, name: str) -> tuple[Array, Array]:
    """The columns past the square are for the rates of the input, which a derivative term brings in.

    A rate's column b is got rid of by taking x − b u for the state. That adds A b and C b to the next lower rate's.
    """
    square = len(slopes)
    for column in range(slopes.shape[1] - 1, square - 1, -1):
        if (np.abs(slopes[size:, column]) > errors[size:, column]).any():
            raise Problem(tr("Cut at {name}, the loop has more zeros than poles. Filter its derivative.", name=name))
        b, sizes, lower = slopes[:size, column], np.abs(slopes[:, :size]), column - 1 if column > square else size
        errors[:, lower] += (errors[:, :size] + ROUNDING * sizes) @ np.abs(b) + sizes @ errors[:size, column]
        slopes[:, lower] += slopes[:, :size] @ b
    return slopes[:, :square], errors[:, :square]
