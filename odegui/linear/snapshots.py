"""The linear model at chosen times along a run, and between them."""

from dataclasses import dataclass, replace
from itertools import count, islice

import numpy as np

from odegui.arrays import Array
from odegui.linear.interpolated import Interpolated
from odegui.model.runtime.compiled import Compiled
from odegui.model.runtime.track import Run
from odegui.model.symbolic.calculus import jacobian
from odegui.model.symbolic.codegen import Code, Function
from odegui.model.symbolic.expr import TIME, ZERO, Expr, Kind, Variable
from odegui.model.symbolic.signals import signal
from odegui.problem import Place, Problem, tr
from odegui.solve.system import instant

TABLE = Variable(Kind.SETTING, "linear model")
_MOST_ENTRIES = 10_000_000
_LARGEST = 1e120
"""Products of larger values would overflow."""
_COUNT = Place(field="snapshots")


@dataclass(frozen=True)
class Snapshots:
    """x' ≈ dx0 + A (x - x0) + B (u - u0). Every array is indexed by time first."""

    t: Array
    A: Array
    B: Array
    x0: Array
    u0: Array
    dx0: Array
    jumps: tuple[int, ...] = ()
    """The snapshots that follow a jump in the equations. Nothing is interpolated from one side of it to the other."""
    K: Array | None = None
    """The gain of a closed loop."""

    @property
    def arrays(self) -> dict[str, Array]:
        return {
            key: getattr(self, key) for key in ("t", "A", "B", "x0", "u0", "dx0", "K") if getattr(self, key) is not None
        }

    def between(self, interpolation: str) -> Interpolated:
        """A, B, x0, u0 and dx0 at any time."""
        return Interpolated(self.t, [self.A, self.B, self.x0, self.u0, self.dx0], interpolation, self.jumps)

    def frozen(self) -> "Snapshots":
        """The first one, for all times."""
        A, B, x0, u0, dx0 = (each[[0, 0]] for each in (self.A, self.B, self.x0, self.u0, self.dx0))
        return Snapshots(self.t[[0, -1]], A, B, x0, u0, dx0)


def take_snapshots(run: Run, even: Array, jumps: Array) -> tuple[Snapshots, Snapshots]:
    """Those at the `even` times, and the same with one more on each side of every jump in the equations."""
    aside = max(1e-9 * np.ptp(even), 4 * instant(even[-1], even[0]))
    jumps = jumps[(jumps > even[0] + 4 * aside) & (jumps < even[-1] - 4 * aside)]
    jumps = jumps[np.diff(jumps, prepend=-np.inf) > 4 * aside]
    is_clear = jumps.searchsorted(even - 2 * aside) == jumps.searchsorted(even + 2 * aside)
    inside = even.copy()
    if run.bound.compiled.own_switches:  # An end may lie on one, where the equations would take the branch beyond it.
        inside[[0, -1]] += aside, -aside
    evenly = _snapshots(run, even, np.where(is_clear, inside, even - 3 * aside))
    if not len(jumps):
        return evenly, evenly
    times = np.sort([*even[is_clear], *(jumps - aside), *(jumps + aside)])
    whole = _snapshots(run, times, np.array([inside[0], *times[1:-1], inside[-1]]))
    return evenly, replace(whole, jumps=tuple(times.searchsorted(jumps).tolist()))


def _snapshots(run: Run, times: Array, read_at: Array) -> Snapshots:
    compiled = run.bound.compiled
    n, m = len(compiled.states), len(compiled.inputs)
    if len(times) * n * (n + m) > _MOST_ENTRIES:
        raise Problem(tr("With so many states, these snapshots would not fit in memory. Take fewer."), _COUNT)
    x0, u0 = run.motion.states(read_at).T, run.evaluate("inputs", lambda: compiled.inputs, read_at).T
    values = rates_and_slopes(run, read_at, np.hstack([x0, u0]))
    undefined = ~np.isfinite(values).all(axis=1)
    if undefined.any():
        raise Problem(tr("There is no linear model at t = {t:.6g}: a slope has no value.", t=times[undefined][0]))
    if max(np.abs(each).max(initial=0.0) for each in (x0, u0, values)) > _LARGEST:
        raise Problem(tr("There is no linear model: the run has values beyond {limit:g}.", limit=_LARGEST))
    slopes = values[:, n:].reshape(len(times), n, n + m)
    return Snapshots(times, slopes[..., :n], slopes[..., n:], x0, u0, values[:, :n])


def _rates_and_slopes_code(compiled: Compiled) -> Code:
    def build() -> list[Expr]:
        rates = compiled.resolve(compiled.model.dynamics.rates, keep=compiled.input_variables)
        return [*rates, *jacobian(rates, [*compiled.states, *compiled.input_variables])]

    return compiled.code("snapshot", build)


def rates_and_slopes(run: Run, times: Array, points: Array) -> Array:
    """For each time, and row of states and inputs: the rates, then their slopes by the states and inputs."""
    function = Function(_rates_and_slopes_code(run.bound.compiled), run.bound.program.constants)
    values = function.over(times, points.T, ()).T
    if not np.isnan(values).any():
        return values
    # The slope of v |v| at rest is computed as 0/0, but has a limit. It is approached from two distances.
    weights = 1 + np.arange(points.shape[1]) % 3
    near, far = (
        function.over(times, (points + size * (1e-15 * np.abs(points) + 1e-100)).T, ()).T
        for size in (weights, 1e3 * weights[::-1])
    )
    with np.errstate(all="ignore"):
        limits = np.where(np.abs(near) <= np.abs(far) / 10, 0.0, np.where(np.abs(near / far - 1) < 1e-6, near, np.nan))
    return np.where(np.isnan(values), limits, values)


@dataclass(frozen=True)
class SnapshotTerms:
    """The linear model's entries as expressions, which read the signal of `Snapshots.between` under the name TABLE."""

    A: list[list[Expr]]
    B: list[list[Expr]]
    x0: list[Expr]
    u0: list[Expr]
    dx0: list[Expr]


def snapshot_terms(compiled: Compiled, t: Expr = TIME) -> SnapshotTerms:
    """A slope that is zero whatever the state is left out."""
    n, m = len(compiled.states), len(compiled.inputs)
    slopes = _rates_and_slopes_code(compiled).roots[n:]
    columns = (signal(TABLE.name, column, t) for column in count())

    def matrix(first: int, width: int) -> list[list[Expr]]:
        rows = [slopes[start + first : start + first + width] for start in range(0, len(slopes), n + m)]
        return [[ZERO if slope is ZERO else entry for slope, entry in zip(row, columns, strict=False)] for row in rows]

    A, B = matrix(0, n), matrix(n, m)
    x0, u0, dx0 = (list(islice(columns, size)) for size in (n, m, n))
    return SnapshotTerms(A, B, x0, u0, dx0)
