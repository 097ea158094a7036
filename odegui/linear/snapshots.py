"""The linear model at chosen times along a run, and between them."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
from scipy.interpolate import make_interp_spline

from odegui.model.runtime.track import Run
from odegui.model.symbolic.expr import Expr
from odegui.model.symbolic.signals import pieces_of
from odegui.problem import Place, Problem, tr
from odegui.solve.system import Array, instant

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

    @property
    def arrays(self) -> dict[str, Array]:
        return {key: getattr(self, key) for key in ("t", "A", "B", "x0", "u0", "dx0")}

    def between(self, interpolation: str) -> "Interpolated":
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


def rates_and_slopes(run: Run, times: Array, points: Array) -> Array:
    """For each time, and row of states and inputs: the rates, then their slopes by the states and inputs."""
    compiled = run.bound.compiled

    def build() -> list[Expr]:
        rates = compiled.resolve(run.model.dynamics.rates, keep=compiled.input_variables)
        return [*rates, *compiled.jacobian(rates, [*compiled.states, *compiled.input_variables])]

    function = run.bound.function("snapshot", build)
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


class Interpolated:
    """Arrays that are indexed by time first, each interpolated by itself."""

    def __init__(self, times: Array, arrays: list[Array], interpolation: str, jumps: Sequence[int] = ()) -> None:
        """`jumps` are the places in `times` at which the interpolation begins afresh."""
        flat = np.hstack([array.reshape(len(times), array[0].size) for array in arrays])
        degree = 3 if interpolation == "cubic" else 1
        self._starts: list[float] = []
        pieces = []
        for first, last in pairwise([0, *jumps, len(times)]):
            spline = make_interp_spline(times[first:last], flat[first:last], k=min(degree, last - first - 1))
            edges, coefficients = pieces_of(spline) if spline.k else (times[[first, first]], flat[None, first:last])
            self._starts += edges[:-1].tolist()
            pieces.append(np.pad(coefficients, [(degree - spline.k, 0), (0, 0), (0, 0)]))
        self._borders = self._starts.copy()
        for first in jumps:  # The jump itself lies midway between the snapshots on its two sides.
            self._borders[bisect_left(self._starts, times[first])] = float(times[first - 1 : first + 1].mean())
        self._pieces = np.ascontiguousarray(np.concatenate(pieces, axis=1).swapaxes(0, 1))
        self._powers = range(degree, -1, -1)
        ends = np.cumsum([array[0].size for array in arrays]).tolist()
        self._parts = [(slice(end - each[0].size, end), each.shape[1:]) for each, end in zip(arrays, ends, strict=True)]

    def at(self, t: float) -> list[Array]:
        index = bisect_right(self._borders, t, 1) - 1
        since = t - self._starts[index]
        row = np.dot([since**power for power in self._powers], self._pieces[index])
        return [row[columns].reshape(shape) for columns, shape in self._parts]

    def over(self, times: Array) -> list[Array]:
        return [np.array(each) for each in zip(*map(self.at, times.tolist()), strict=True)]
