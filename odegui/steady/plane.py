"""The curves that organise a plane of two states: its nullclines, and the separatrices of its saddles."""

from collections.abc import Sequence
from functools import lru_cache

import contourpy
import numpy as np

from odegui.arrays import Array, Mask
from odegui.model.runtime.bound import Bound
from odegui.model.runtime.compiled import Compiled
from odegui.model.runtime.smooth import SmoothEquations
from odegui.model.symbolic.calculus import jacobian
from odegui.model.symbolic.expr import TIME, Kind, apply, number, substitute, total, variable
from odegui.model.symbolic.noise import without_noise
from odegui.progress import Pause
from odegui.solve.driver import solve
from odegui.solve.options import STIFF_METHODS, SolverOptions
from odegui.solve.system import HAIR
from odegui.solve.task import SolverTask
from odegui.steady.box import SearchBox
from odegui.steady.search import Equilibrium

_QUICK_GRID, _FINE_GRID = 90, 400
"""Two nullclines that cross are drawn as two hooks within one cell, so that is about as wide as a line."""
_MOST_SADDLES = 8
_FIRST_STEP, _ARRIVED = 1e-4, 4e-3
"""As shares of the box: how far from its saddle a separatrix begins, and how near an equilibrium it ends."""
_FOLDINGS, _FIXED_STEPS = 50, 4000
"""A separatrix is followed for so many of its saddle's time constants, and past switches in so many steps."""
_WAY = variable(Kind.SETTING, "way")
_MIDDLES = variable(Kind.SETTING, "first middle"), variable(Kind.SETTING, "second middle")
_WIDTHS = variable(Kind.SETTING, "first width"), variable(Kind.SETTING, "second width")


def rates_at(bound: Bound, points: Array | Sequence[Array]) -> Array:
    """At the start time, and without any noise. Both the points and the rates are indexed by state first."""
    function = bound.function("calm rates", lambda: without_noise(bound.compiled.live_rates))
    return function.over(np.full(np.broadcast(*points).shape, bound.model.t_start), points, ())


def nullclines(bound: Bound, box: SearchBox, is_quick: bool) -> list[Array]:
    """For each state, the lines on which its rate changes sign. They are indexed by state first, with NaN between."""
    cells = _QUICK_GRID if is_quick else _FINE_GRID
    # The grid is set off a little, so that none of its lines is an axis, on which a rate is often exactly zero.
    xs, ys = (box.low + box.widths * (np.arange(-1, cells + 1)[:, None] + 0.382) / cells).T
    found = []
    for index, rates in enumerate(rates_at(bound, np.meshgrid(xs, ys, sparse=True))):
        tracer = contourpy.contour_generator(xs, ys, rates, line_type="ChunkCombinedNan")
        line = tracer.lines(0.0)[0][0]
        points = np.empty((2, 0)) if line is None else np.array(line).T
        # A sign also changes at a pole, where the rate is larger than it is round about.
        ways = 2 / cells * box.widths * np.array([[0, 0], [1, 0], [-1, 0], [0, 1], [0, -1]])
        own, *around = np.abs(rates_at(bound, points[:, None] + ways.T[..., None])[index])
        is_pole = (own > 1.01 * np.fmax(*around[:2])) | (own > 1.01 * np.fmax(*around[2:]))
        found.append(np.where(is_pole & (own > np.fmax.reduce(around) / 2), np.nan, points))
    return found


@lru_cache(maxsize=8)
def _fenced(compiled: Compiled) -> SmoothEquations:
    """The same orbits, either way in time. They slow to a halt outside the box, so that none can blow up."""
    axes = zip(compiled.states, _MIDDLES, _WIDTHS, strict=True)
    shares = [(variable(*x) - middle) / width for x, middle, width in axes]
    brake = apply("exp", -total(share ** number(8) for share in shares))
    rates = substitute(compiled.live_rates, {TIME.key: number(compiled.model.t_start)})
    settings = [each.key for each in (_WAY, *_MIDDLES, *_WIDTHS)]
    return SmoothEquations(compiled.states, [_WAY * brake * each for each in rates], [*compiled.constants, *settings])


def separatrices(bound: Bound, found: list[Equilibrium], box: SearchBox, method: str, pause: Pause) -> list[Array]:
    """The two orbits that leave each saddle and the two that reach it, each in the order of time."""
    lines, compiled = [], bound.compiled
    slopes = bound.function("live slopes", lambda: jacobian(compiled.live_rates, compiled.states))
    places = np.array([list(each.state.values()) for each in found])
    for saddle in [each for each in found if each.kind == "saddle"][:_MOST_SADDLES]:
        matrix = slopes.at(bound.model.t_start, [x + HAIR for x in saddle.state.values()], ())
        rates, directions = np.linalg.eig(np.reshape(matrix, (2, 2)))
        for rate, direction in zip(rates.real.tolist(), directions.real.T, strict=True):
            way, step = np.sign(rate).item(), _FIRST_STEP * direction / np.abs(direction / box.widths).max()
            constants = [*bound.program.constants, way, *(box.low + box.widths / 2).tolist(), *box.widths.tolist()]
            system, span = _fenced(bound.compiled).system(constants), _FOLDINGS / abs(rate)
            options = SolverOptions(method if method in STIFF_METHODS else "DOP853", rtol=1e-6)
            options = SolverOptions("RK4", step=span / _FIXED_STEPS) if compiled.switches else options
            for start in (np.add(list(saddle.state.values()), side * step).tolist() for side in (1, -1)):
                motion = solve(SolverTask(system, 0.0, start, span, options), lambda _: pause()).motion
                ends = motion.ends[:_FIXED_STEPS]
                line = motion.states(np.interp(np.arange(0, len(ends) - 0.9, 0.2), np.arange(len(ends)), ends))
                lines.append(_until_it_arrives(line, places, box)[:, :: int(way)])
    return lines


def _until_it_arrives(line: Array, equilibria: Array, box: SearchBox) -> Array:
    """Past another saddle, only the solver's error would decide which way it goes."""
    is_near: Mask = np.abs((line.T[:, None] - equilibria) / box.widths).max(axis=2).min(axis=1) < _ARRIVED
    arrivals = np.flatnonzero(is_near[1:] & ~is_near[:-1])
    return line[:, : arrivals[0] + 2] if len(arrivals) else line
