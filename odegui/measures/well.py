"""A potential against its one coordinate, with the run's energy and its turning points."""

import re
from dataclasses import dataclass

import numpy as np
from scipy.optimize import brentq

from odegui.arrays import Array
from odegui.measures.conserved import conserved_in
from odegui.model.format.schema import Range
from odegui.model.language.tokens import plain_name
from odegui.model.model import Model
from odegui.model.runtime.track import Run
from odegui.model.symbolic.calculus import rate, slope_by
from odegui.model.symbolic.expr import FREE, TIME, ZERO, Expr, number, replaced, substitute, variable
from odegui.model.symbolic.noise import without_noise
from odegui.problem import Problem, tr
from odegui.steady.ranges import slider_ranges

_POINTS, _MOST_TRIED = 600, 40
_FITS = 1e-4
"""The share by which the run may miss a law that is taken to hold."""
_ROOM, _FURTHEST = 0.35, 3
"""As multiples of the run's range: the room beside it, and how far off a turning point is still sought."""
_LIKE_A_POTENTIAL = re.compile(r"[VU](_?\w{0,3})|.*(potential|well).*", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Well:
    """All is in the model's own units."""

    coordinate: str
    name: str
    places: Array
    heights: Array
    energies: Array | None
    """At the run's plot times, if the motion has an energy in this well."""
    is_kept: bool
    turning_points: list[float]


def _of_the_coordinate(model: Model, name: str, coordinate: str, kept: dict[str, Expr]) -> Expr | None:
    """With the first of FREE for the coordinate, and the given value for each quantity that is `kept`."""
    named = model.scope.named
    nodes = {named(each): value for each, value in kept.items() if each not in (name, coordinate)}
    [own] = replaced([named(name)], {**nodes, named(coordinate): FREE[0]})
    return None if own.varying or slope_by(own, FREE[0].key) is ZERO else own


def possible_wells(model: Model, coordinate: str) -> list[str]:
    """The definitions that change only through the coordinate, and through what the model calls conserved."""
    if model.is_map or not model.scope.named(coordinate).varying:
        return []
    kept = {plain_name(name): FREE[1] for name in model.file.conserved}
    names = [name for name in model.outputs if name in model.scope.definitions and name != coordinate]
    names.sort(key=lambda name: not _LIKE_A_POTENTIAL.fullmatch(name))
    return [name for name in names[:_MOST_TRIED] if _of_the_coordinate(model, name, coordinate, kept)]


@np.errstate(all="ignore")
def well_of(run: Run, name: str, coordinate: str, in_sight: Range | None) -> Well:
    if run.bound.is_changing:
        raise Problem(tr("A potential is drawn only for values that stay as they are. Clear the changes."))
    conserved = conserved_in(run)
    at_start = {each: number(run.curves[each][0]) for each in conserved}
    if (potential := _of_the_coordinate(run.model, name, coordinate, at_start)) is None:
        symbols = {key: run.model.quantities[each].symbol for key, each in (("V", name), ("x", coordinate))}
        raise Problem(tr("In this run, {V} depends on more than {x}.", **symbols))

    def height(places: Array | float) -> Array:
        heights: Array = run.evaluate_freely((potential,), run.t_start, np.atleast_1d(places))[0]
        return heights

    reached = run.curves[coordinate]
    low, high = float(np.nanmin(reached)), float(np.nanmax(reached))
    usual = slider_ranges(run.bound).get(coordinate, (low, high))
    width = high - low or float(np.ptp(usual)) or abs(high) or 1.0
    energies = _energies(run, potential, name, coordinate, conserved)
    is_kept = energies is not None and np.ptp(energies) <= _FITS * np.ptp(run.curves[name])
    level = energies.item(0) if energies is not None and is_kept else np.nan
    turns = []
    for end, way in (low, -1), (high, 1):
        outward = np.append((low + high) / 2, end + way * width * np.append(0, np.geomspace(1e-9, _FURTHEST, _POINTS)))
        gaps = height(outward) - level
        for inner in np.flatnonzero((gaps[1:] >= 0) & (gaps[:-1] < 0))[:1].tolist():
            ends = outward.item(inner), outward.item(inner + 1)
            turns.append(brentq(lambda x: height(x).item() - level, *ends, xtol=1e-14 * width))
    low, high = min([low, *turns, usual[0]]), max([high, *turns, usual[1]])
    room = _ROOM * (high - low or width) if coordinate not in run.model.states else _ROOM * width / 3
    # A distance, unlike a state, stays on its side of zero.
    first = max(low - room, low / 2) if coordinate not in run.model.states and low > 0 else low - room
    places = np.linspace(*(in_sight or (first, high + room)), _POINTS)
    return Well(coordinate, name, places, height(places), energies, bool(is_kept), turns)


def _energies(run: Run, potential: Expr, name: str, coordinate: str, conserved: list[str]) -> Array | None:
    """The potential and the kinetic energy together, where the run shows what the second is."""
    heights = run.curves[name]
    squares = run.values_of([rate(run.model.scope.named(coordinate))], run.plot_times)[0] ** 2
    if not (np.isfinite(heights + squares).all() and np.ptp(heights)):
        return None
    slack = _FITS * np.ptp(heights)
    if run.model.is_ordinary and np.ptp(squares):
        slope, level = np.polyfit(squares / squares.max(), heights, 1)
        if slope < 0 and np.abs(level + slope * squares / squares.max() - heights).max() <= slack:
            return np.full(len(heights), heights[0] - slope * squares[0] / squares.max())
    if f"{coordinate}'" not in run.model.states:
        return None
    if (mass := _mass(run, potential, coordinate)) is not None:
        energies: Array = heights + mass * squares / 2
        return energies
    # The mass may change along the way, as that of a bead on a wire does.
    for each in conserved:
        [at_rest] = substitute([run.model.scope.named(each)], {run.model.scope.named(f"{coordinate}'").key: ZERO})
        if np.abs(run.values_of([at_rest], run.plot_times)[0] - heights).max() <= slack:
            return np.full(len(heights), run.curves[each][0])
    return None


def _mass(run: Run, potential: Expr, coordinate: str) -> float | None:
    """That with which the slope of the potential gives a resting body its acceleration, but for any drive."""
    compiled, place = run.bound.compiled, run.model.states.index(coordinate)
    speed = compiled.states[place].primed()
    [pull] = substitute(without_noise([compiled.live_rates[compiled.states.index(speed)]]), {speed: ZERO})
    if not pull.varying <= {compiled.states[place], TIME.key}:
        return None
    [pull] = replaced([pull], {variable(*compiled.states[place]): FREE[0]})
    places = np.linspace(np.nanmin(run.curves[coordinate]), np.nanmax(run.curves[coordinate]), 50)
    slopes, pulls = run.evaluate_freely((slope_by(potential, FREE[0].key), pull), run.t_start, places)
    slopes, pulls = slopes - slopes.mean(), pulls - pulls.mean()
    mass = float(-(slopes @ pulls) / (pulls @ pulls))
    return mass if mass > 0 and np.abs(slopes + mass * pulls).max() <= _FITS * np.abs(slopes).max() else None
