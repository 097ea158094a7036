"""Change the path that an arm's tip is to follow."""

import math
from dataclasses import replace
from os import PathLike
from pathlib import Path

import numpy as np

from odegui.arrays import Array
from odegui.files.table.way_points import read_path
from odegui.problem import Place, Problem
from odegui.robot.route import SHAPES, Route
from odegui.setup import pipeline
from odegui.setup.setup import Setup

_OWN_POINTS = 13


def route_of(setup: Setup) -> Route:
    """The model's own formula is stood in for by way points on it, which can then be moved."""
    if setup.route:
        return setup.route
    plan = pipeline.path_plan(setup)
    times = np.linspace(plan.t[0], plan.t[-1], _OWN_POINTS)
    digits = 3 - math.floor(math.log10(abs(plan.far) or 1) + 1)
    places = np.array([np.interp(times, plan.t, axis) for axis in (plan.x, plan.y)])
    with np.errstate(all="ignore"):
        return Route.through(*np.nan_to_num(places.round(digits), posinf=0, neginf=0))


def on_its_path(setup: Setup) -> Setup:
    """Without any start that was set, and so would not move with the path."""
    return replace(setup, values={name: x for name, x in setup.values.items() if name not in setup.model.states})


def with_shape(setup: Setup, shape: str | None) -> Setup:
    """None goes back to the model's own path."""
    plan = pipeline.path_plan(setup.with_route(None))
    return setup.with_route(Route.shaped(shape, plan.near, plan.far) if shape else None)


def shape_of(setup: Setup) -> str | None:
    """As `with_shape` takes it, or an empty string for way points that are the user's own."""
    return next((shape for shape in (None, *SHAPES) if with_shape(setup, shape).route == setup.route), "")


def with_file(setup: Setup, path: str | PathLike[str]) -> Setup:
    """A table with times also sets the time span. Its first time is taken as the start."""
    setup = setup.with_route(None)
    table = read_path(Path(path))
    times = [t - table.t[0] for t in table.t] if table.t else map(float, range(len(table.x)))
    try:
        route = Route(tuple(zip(times, table.x, table.y, strict=True)), timed=table.t is not None)
    except Problem as problem:
        raise Problem(problem.message, Place(str(path))) from None
    return (replace(setup, t_end=setup.model.t_start + route.duration) if route.timed else setup).with_route(route)


def with_point_moved(setup: Setup, index: int, to: Array, pixel: float = 1e-12) -> Setup:
    x, y = np.round(to, math.ceil(-math.log10(pixel))).tolist()
    return setup.with_route(route_of(setup).moved(index, x, y))


def point_before(setup: Setup, near: Array) -> int:
    """The way point after which the path comes nearest to a place."""
    plan, route = pipeline.path_plan(setup), route_of(setup)
    t = plan.t[np.nan_to_num(np.hypot(plan.x - near[0], plan.y - near[1]), nan=math.inf).argmin()]
    return int(np.clip(route.times(setup.model.t_start, setup.t_end).searchsorted(t) - 1, 0, len(route.points) - 2))


def with_point_added(setup: Setup, after: int, at: Array | None = None) -> Setup:
    """Without a place it is put on the path."""
    route, t_start = route_of(setup), setup.model.t_start
    t = float(route.times(t_start, setup.t_end)[after : after + 2].mean())
    x, y = (axis(t) for axis in route.signals(t_start, setup.t_end)) if at is None else at.tolist()
    return setup.with_route(route.with_point_after(after, x, y))
