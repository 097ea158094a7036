"""Functions of time that are known by numbers, not by a formula: a path through way points, a gain."""

from bisect import bisect_right
from typing import Any

import numpy as np
from scipy.interpolate import BSpline, PPoly

from odegui.model.symbolic.expr import TIME, Expr, Kind, apply, variable
from odegui.solve.motion import Motion
from odegui.solve.system import Array


def signal(name: str) -> Expr:
    """Stands in an expression for the `Signal` that each run supplies under this name."""
    return apply("signal", variable(Kind.SETTING, name), TIME, key=0)


def pieces_of(spline: BSpline) -> tuple[Array, Array]:
    """The breakpoints, and coefficients indexed by falling power, then piece, then component."""
    edges = np.unique(spline.t)
    orders = range(spline.k, -1, -1)
    return edges, np.array([spline(edges[:-1], order) / np.prod(range(1, order + 1)) for order in orders])


class Signal:
    """A piecewise polynomial. The solver asks for one time after another, at which SciPy's own is slow."""

    def __init__(self, edges: Array, coefficients: Array) -> None:
        self._whole = PPoly(coefficients, edges)
        self._starts: list[float] = edges[:-1].tolist()
        self._pieces: dict[int, list[list[float]]] = {}

    @classmethod
    def of_spline(cls, spline: BSpline) -> "Signal":
        return cls(*pieces_of(spline))

    @classmethod
    def of_state(cls, motion: Motion, state: int) -> "Signal":
        """The motion must have a step."""
        powers = np.arange(motion.coefficients.shape[1])
        rising = motion.coefficients[1:, :, state] / np.maximum(motion.lengths[1:, None] ** powers, 1e-200)
        return cls(np.append(motion.starts[1:], motion.ends[-1]), rising.T[::-1])

    def __call__(self, t: float | Array, order: int = 0) -> Any:
        if not isinstance(t, float):
            return self._whole(t, order)
        if order not in self._pieces:
            self._pieces[order] = self._whole.derivative(order).c.T.tolist()
        index = bisect_right(self._starts, t, 1) - 1
        since, value = t - self._starts[index], 0.0
        for coefficient in self._pieces[order][index]:
            value = value * since + coefficient
        return value
