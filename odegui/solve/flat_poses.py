"""Hop over a pose in which constraints depend on each other for an instant, as when a linkage lies flat.

The motion through such a pose is smooth, but the equations beside it are not: two branches cross there, and the least
error turns the motion onto the other one. The steps would shrink until rounding decides. So the pose is foreseen, and
passed in one short step that asks the equations only at its two ends.
"""

import math

import numpy as np

from odegui.arrays import Array
from odegui.solve.projection import onto_constraints
from odegui.solve.regime import VectorField
from odegui.solve.system import NOISE, Vector, all_finite
from odegui.solve.tolerance import Tolerance

_NEAR = 1e-3
"""A hop sets off when the pose is this share of the motion's time scale away. Its error is about the cube of this."""
_LARGEST_CORRECTION = 100 * _NEAR**2
"""As a share of each state's size. A motion that needs more is not smooth, and has no way through."""
_PROBING = 1e-3
"""The share of that distance over which the approach is measured."""


class FlatPoses:
    """Those of one stretch."""

    def __init__(self, field: VectorField, tolerance: Tolerance) -> None:
        self._field, self._tolerance, self._time_scale = field, tolerance, 0.0

    def time_until(self, t: float, x: Vector, h: float) -> float | None:
        """None unless one lies close ahead."""
        # A look ahead from close by sees only the pose, so the longest time scale so far counts.
        self._time_scale = max(self._time_scale, self._tolerance.fields.time_scale)
        return _time_until(self._field, self._time_scale, t, x, h)

    def hop(self, t: float, x: Vector, h: float, bound: float, degree: int) -> Array | None:
        """The step across it, as a row to give to the kernel."""
        if (away := self.time_until(t, x, h)) is None:
            return None
        end = min(t + 2 * away, bound)
        if (cubic := _cubic(self._field, self._tolerance, t, x, end)) is None:
            return None
        return np.concatenate([[end], cubic.sum(axis=0), cubic.ravel(), np.zeros((degree + 1 - len(cubic)) * len(x))])


def _time_until(field: VectorField, time_scale: float, t: float, x: Vector, h: float) -> float | None:
    """How soon a flat pose comes, if it is near. Steps of the length `h` that are still long show that none is."""
    reach = _NEAR * time_scale
    if h > reach or not field.system.mass_blocks:
        return None
    block, rates, probe = field.system.mass_blocks[-1], np.array(field.rates(t, x)), _PROBING * reach
    shape = 2 * (math.isqrt(block.length),)
    now, soon = (
        np.linalg.slogdet(np.reshape(block.at(t + dt, (x + dt * rates).tolist(), field.regime.modes), shape))[1]
        for dt in (0.0, probe)
    )
    # The determinant of the constraints' equations falls to zero as the square of the time that is left.
    away = float(probe / -np.expm1((soon - now) / 2))
    return away if t < t + away < t + reach else None


def _cubic(field: VectorField, tolerance: Tolerance, t: float, x: Vector, end: float) -> Array | None:
    """The coefficients of a cubic that leads to the time `end`. None if the motion is not smooth as far as that."""
    first = np.array(field.rates(t, x))
    h, start = end - t, np.array(x)
    guess = start + h * first
    if (landing := _landing(field, end, guess)) is None:
        return None
    if (landing := _landing(field, end, start + h * (first + landing[1]) / 2)) is None:
        return None
    reached, last = landing
    allowed = _LARGEST_CORRECTION * np.maximum(tolerance.peaks, np.abs(reached)) + NOISE * tolerance.floors
    if not (np.abs(reached - guess) <= allowed).all():
        return None
    cubic = h * (first + last) - 2 * (reached - start)
    return np.array([start, h * first, reached - guess - cubic, cubic])


def _landing(field: VectorField, t: float, near: Array) -> tuple[Array, Array] | None:
    """The state on the constraints, and its rates."""
    assert field.system.live_projection is not None
    x = onto_constraints(field.system.live_projection, t, near.tolist())
    if x is None or not all_finite(rates := field.rates(t, x)):
        return None
    return np.array(x), np.array(rates)
