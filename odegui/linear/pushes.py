"""Pushes in mid-run. Each is a short, smooth pulse that is added to the inputs."""

from collections.abc import Sequence

import numpy as np
from scipy.interpolate import BSpline

from odegui.arrays import Array
from odegui.model.format.schema import PushTable
from odegui.model.model import Model, Point
from odegui.model.runtime.track import Track
from odegui.model.symbolic.calculus import jacobian, rate
from odegui.model.symbolic.expr import Expr
from odegui.model.symbolic.signals import Signal, pieces_of
from odegui.model.symbolic.wiring import delayed_inputs

_CARRIES = 0.1
"""A push's arrow is as long as the push would carry its point in this share of the run."""
_TRIED_TIMES, _ABOUT_AS_MUCH = 3, 0.9
"""At how many times the points' accelerations are compared, and the share of the largest that is as good."""


def pulses(model: Model, pushes: Sequence[PushTable]) -> Signal:
    """A column for each input. A pulse is a cubic bell, whose area is its impulse."""
    knots = [np.linspace(each.t, each.t + each.lasts, 5) for each in pushes]
    starts = np.unique([min(model.t_start, *(each.t for each in pushes)) - pushes[0].lasts, *np.concatenate(knots)])
    pieces = np.zeros((4, len(starts), len(model.input_names)))
    for push, own in zip(pushes, knots, strict=True):
        is_inside = (starts >= own[0]) & (starts < own[-1])
        bell = pieces_of(BSpline.basis_element(own), starts[is_inside]) * 4 / push.lasts
        pieces[:, is_inside] += bell[..., None] * [push.impulse.get(name, 0.0) for name in model.input_names]
    return Signal(starts, pieces, starts[1:].tolist())


def _reach(track: Track, point: Point, t: float) -> Array:
    """How far a unit impulse of each input would carry a point, indexed by axis and then input."""
    compiled, model, times = track.bound.compiled, track.model, np.array([t])
    inputs = compiled.input_variables

    def build() -> list[Expr]:
        velocities = compiled.resolve([rate(each) for each in point], keep=inputs)
        return jacobian(compiled.resolve([rate(each) for each in velocities], keep=inputs), inputs)

    at = [*track.motion.states(times)[:, 0], *track.evaluate("inputs", lambda: compiled.inputs, times)[:, 0]]
    slopes = np.reshape(track.bound.function(("reach", point), build).at(t, at, ()), (2, -1))
    reach: Array = _CARRIES * (model.t_end - model.t_start) * np.nan_to_num(slopes, posinf=0.0, neginf=0.0)
    return reach


def point_of_action(track: Track, points: Sequence[Point]) -> Point | None:
    """Where the inputs act as a force does: the first of these points that they accelerate about as much as any.

    A force on a cart hardly moves the top of its pole, and tips it the other way. None if nothing can be pushed.
    """
    model = track.model
    if not model.input_names or model.inputs_with_rates or delayed_inputs(model.scope):
        return None
    times = np.linspace(track.t_start, track.t_end, _TRIED_TIMES).tolist()
    responses = {
        point: np.mean([np.linalg.norm(_reach(track, point, t)) for t in times])
        for point in dict.fromkeys(points)
        if _has_inertia(model, point)
    }
    most = max(responses.values(), default=0.0)
    return next((point for point, response in responses.items() if response > _ABOUT_AS_MUCH * most), None)


def _has_inertia(model: Model, point: Point) -> bool:
    """Whether it moves, and no input sets its place or its velocity outright."""
    moved = {each.name for part in model.dynamics.resolve([*point, *map(rate, point)]) for each in part.varying}
    return bool(moved) and moved.isdisjoint(model.input_names)


def arrow_of(track: Track, point: Point, push: PushTable) -> Array:
    return _reach(track, point, push.t) @ [push.impulse.get(name, 0.0) for name in track.model.input_names]


def missed_by_samples(model: Model, pushes: Sequence[PushTable], times: Array, sample_time: float) -> Array:
    """What must be added to the inputs at these samples, so that each push has its whole impulse however it falls."""
    missed = np.zeros((len(times), len(model.input_names)))
    for push in pushes:
        bell = BSpline.basis_element(np.linspace(push.t, push.t + push.lasts, 5))
        before, at, after = (np.clip(times + way * sample_time / 2, push.t, push.t + push.lasts) for way in (-1, 0, 1))
        mean = (bell.antiderivative()(after) - bell.antiderivative()(before)) / sample_time
        missed += np.outer((mean - bell(at)) * 4 / push.lasts, [push.impulse.get(u, 0.0) for u in model.input_names])
    return missed
