"""How a small offset from a run grows: the transition matrices of δx′ = A(t) δx, also across resets and switches."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from odegui.arrays import Array
from odegui.linear.jumps import jumps_of
from odegui.model.runtime.fine_times import Arguments, fine_times
from odegui.model.runtime.track import Run
from odegui.problem import Problem, tr
from odegui.progress import Pause
from odegui.solve.header import C

_LEAST_PIECES = 750
_PARTS_FOR_OFFSETS = 4
"""With so many parts to a piece, offsets that are drawn are true to far less than a pixel."""
_PHASE = 2.0
"""A wave in A(t) may turn by so many radians before a piece is cut in parts. That is too little to alias."""
_SIZING_TIMES, _BALANCINGS = 32, 24
"""The sizes of the states are taken from A(t) at so many scattered times. Each balancing halves their misfit."""
_TERMS, _SAFE_SQUARINGS = 6, 8
"""Of the series for an exponential. Squared so many times, its result cannot yet overflow."""
_NUMBERS_IN_A_BLOCK = 200_000
_ROUNDING = 1e-14
"""Of an entry of A(t), as a share of it."""
_NODES = 0.5 - math.sqrt(3) / 6, 0.5 + math.sqrt(3) / 6
_NEAR, _FAR = 0.25 + math.sqrt(3) / 6, 0.25 - math.sqrt(3) / 6
"""Gauss's nodes, and the weights of the two-exponential method of order 4 (Blanes and Moan, 2006)."""

Scaled = tuple[Array, Array]
"""Matrices whose largest entry is 1, and the logarithms of the factors that they stand for. So none can overflow."""


def linear_until(run: Run) -> float:
    """Up to when the run has transition matrices: until it first slides, rests on a barrier, or is changed."""
    run.model.require_ordinary(tr("The linear model"))
    if run.model.dynamics.invariants:
        raise Problem(tr("Offsets cannot be followed under constraints. Use free coordinates, such as an angle."))
    motion = run.motion
    is_held = np.array([each.is_held for each in motion.regimes])[motion.regime_of]
    return float(min([*motion.starts[is_held][:1], *run.change_times[:1], run.t_end]))


def carried_along(run: Run, offsets: Array, times: Array, pause: Pause) -> Array:
    """What becomes of offsets from the start, which are the columns of a matrix. Indexed by time first.

    The times must be in order. Past `linear_until`, the result is NaN.
    """
    carried, known = np.full((len(times), *offsets.shape), np.nan), times[times <= linear_until(run)]
    carried[times <= run.t_start] = offsets
    if not len(known):
        return carried
    transitions = Transitions(run, known, pause)
    sizes = transitions.sizes[:, None]
    offsets = offsets / sizes
    for ends, (matrices, logs) in transitions.pieces(_PARTS_FOR_OFFSETS):
        along = np.empty((len(ends), *offsets.shape))
        with np.errstate(all="ignore"):
            for index, matrix in enumerate(matrices * np.exp(logs)[:, None, None]):
                along[index] = offsets = matrix @ offsets
            inside = np.flatnonzero((known >= ends[0]) & (known <= ends[-1]))
            carried[inside] = along[ends.searchsorted(known[inside])] * sizes
    return carried


class Transitions:
    """Those of a run up to the last of some times, for offsets that are measured in each state's own size."""

    def __init__(self, run: Run, times: Array, pause: Pause) -> None:
        self._run, self._pause = run, pause
        edges = np.unique(np.concatenate([run.motion.ends, np.linspace(run.t_start, times[-1], _LEAST_PIECES), times]))
        # At rest the solver takes long steps, however fast A(t) is. It has found the switches itself.
        smooth = replace(
            Arguments.inside(run.bound.compiled.live_rates), of_signs=(), of_floors=(), phase_stride=_PHASE
        )
        self._edges = fine_times(run, smooth, edges[edges <= times[-1]])
        self.piece_count = len(self._edges) - 1
        self.jumps = jumps_of(run, pause)
        self.sizes = self._own_sizes(times[0] if times[0] < times[-1] else run.t_start)

    def spread(self, since: float, until: float) -> float:
        """How far the entries of A(t) range in this time, all together. It is 0 if they do so only by rounding."""
        times = self._edges[(self._edges >= since) & (self._edges <= until)]
        most = max(_NUMBERS_IN_A_BLOCK // self.sizes.size**2, _SIZING_TIMES)
        times = np.append(times[:: len(times) // most + 1], [since, until])
        slopes = np.nan_to_num(self._slopes(times)) * self.sizes / self.sizes[:, None]
        ranges = np.ptp(slopes, axis=0)
        return float(ranges[ranges > _ROUNDING * np.abs(slopes).max(axis=0)].sum())

    def _slopes(self, times: Array) -> Array:
        run, size = self._run, len(self._run.model.states)
        values = run.motion.evaluate(lambda regime, t, x: run.system.jacobian.over(t, x, regime.modes), times)
        return np.nan_to_num(values.T.reshape(-1, size, size), posinf=np.nan, neginf=np.nan)

    @np.errstate(all="ignore")
    def _own_sizes(self, since: float) -> Array:
        """The range of each state, evened out so that it is driven by the others as strongly as it drives them.

        That also gives a size to a state at rest, and a fair one to an angle that goes round and round.
        """
        run, span = self._run, self._edges[-1] - self._edges[0]
        times = since + (self._edges[-1] - since) * (np.arange(1, _SIZING_TIMES + 1) * C.GOLDEN % 1)
        pulls = np.nan_to_num(np.abs(self._slopes(times))).mean(axis=0)
        rates = np.maximum(pulls.diagonal(), 1 / span if span else 1.0)
        np.fill_diagonal(pulls, 0)
        ranges = np.ptp(np.vstack([run.motion.coefficients[:, 0], run.solution.final_state]), axis=0)
        sizes = np.where(ranges > 0, ranges, 1.0)
        for _ in range(_BALANCINGS):
            driven, driving = pulls @ sizes, (1 / sizes) @ pulls
            one_way = np.where(driven > 0, np.maximum(driven / rates, ranges), np.fmin(rates / driving, sizes))
            wanted = np.where((driven > 0) & (driving > 0), np.sqrt(driven / driving), one_way)
            sizes = np.sqrt(sizes) * np.sqrt(np.where(np.isfinite(wanted) & (wanted > 0), wanted, sizes))
        return sizes

    def pieces(self, parts: int) -> Iterator[tuple[Array, Scaled]]:
        """Blocks of short pieces: when each ends, and its matrix. Each of the solver's steps has at least `parts`."""
        shares, edges = np.arange(parts) / parts, self._edges
        edges = np.union1d(edges[:-1, None] + np.diff(edges)[:, None] * shares, edges[-1:])
        units, jump_times = self.sizes / self.sizes[:, None], np.array(list(self.jumps))
        block = max(_NUMBERS_IN_A_BLOCK // units.size, 1)
        for first in range(0, len(edges) - 1, block):
            self._pause()
            starts, ends = edges[:-1][first : first + block], edges[1:][first : first + block]
            lengths = ends - starts
            with np.errstate(all="ignore"):
                early, late = (self._slopes(starts + it * lengths) * lengths[:, None, None] * units for it in _NODES)
                matrices, logs = product_of(
                    _exponential(_FAR * early + _NEAR * late), _exponential(_NEAR * early + _FAR * late)
                )
                for index in np.flatnonzero(np.isin(starts, jump_times)).tolist():
                    matrices[index] = matrices[index] @ (self.jumps[starts[index]] * units)
            yield ends, (matrices, logs)


def product_of(later: Scaled, earlier: Scaled) -> Scaled:
    product = later[0] @ earlier[0]
    sizes = np.abs(product).reshape(len(product), -1).T.copy().max(axis=0)  # Along a short axis, numpy is slow.
    return product / sizes.clip(1e-300)[:, None, None], later[1] + earlier[1] + np.log(sizes)


def _exponential(matrices: Array) -> Scaled:
    """By a series and repeated squaring. SciPy's takes the matrices one by one, and can overflow."""
    size = matrices.shape[1]
    largest = size * float(np.fmax.reduce(np.abs(matrices), axis=None, initial=0.0))
    squarings = max(math.frexp(largest)[1] + 2, 0)
    small = np.ldexp(matrices, -squarings)
    series = small / _TERMS
    for power in range(_TERMS - 1, -1, -1):
        for index in range(size):
            series[:, index, index] += 1
        if power:
            series = small @ series
            series *= 1 / power
    for _ in range(min(squarings, _SAFE_SQUARINGS)):
        series = series @ series
    result = series, np.zeros(len(matrices))
    for _ in range(squarings - _SAFE_SQUARINGS):
        result = product_of(result, result)
    return result
