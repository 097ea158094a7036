"""Functions of time that are known by numbers, not by a formula: a path through way points, a gain."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from scipy.interpolate import BSpline, PPoly

from odegui.arrays import Array
from odegui.model.symbolic.expr import TIME, Expr, Kind, apply, number, variable
from odegui.solve.header import C
from odegui.solve.motion import Motion


def signal(name: str, column: int = 0, t: Expr = TIME) -> Expr:
    """Stands in an expression for one column of the `Signal` that each run supplies under this name."""
    return apply("signal", variable(Kind.SETTING, name), number(column), t, key=0)


def column_of(name: str) -> str:
    """The name of the signal by which a column of measurements drives an input."""
    return f"column of {name}"


def pieces_of(spline: BSpline, starts: Array) -> Array:
    """The coefficients of the pieces that start at these times, indexed by falling power, then piece, then column."""
    return np.array([spline(starts, order) / math.factorial(order) for order in range(spline.k, -1, -1)])


class Signal:
    """Piecewise polynomials on shared pieces. The solver asks for one time after another, at which SciPy is slow."""

    def __init__(self, starts: Array, coefficients: Array, breaks: Sequence[float] = ()) -> None:
        """`coefficients` is indexed by falling power of the time since a piece's start, then piece, then any column."""
        self.breaks = breaks
        """Times at which it does something sudden, which the solver's steps must not pass over."""
        self._edges = np.append(starts, math.inf)
        self._coefficients = np.ascontiguousarray(np.atleast_3d(coefficients))
        self._columns: dict[int, PPoly[np.float64]] = {}
        self._pieces: dict[tuple[int, int], list[list[float]]] = {}

    @classmethod
    def of_spline(cls, spline: BSpline) -> "Signal":
        starts = np.unique(spline.t)[:-1]
        return cls(starts, pieces_of(spline, starts))

    @classmethod
    def of_motion(cls, motion: Motion) -> "Signal":
        """A column for each state. The motion must have a step."""
        powers = np.arange(motion.coefficients.shape[1])
        rising = motion.coefficients[1:] / np.maximum(motion.lengths[1:, None] ** powers, 1e-200)[..., None]
        return cls(motion.starts[1:], rising.swapaxes(0, 1)[::-1])

    @cached_property
    def packed(self) -> bytes:
        """As the kernel's struct Table."""
        powers, pieces, columns = self._coefficients.shape
        head = bytes(C.Table(piece_count=pieces, column_count=columns, power_count=powers))
        return head + self._edges[:-1].tobytes() + self._coefficients.transpose(1, 2, 0).tobytes()

    @cached_property
    def _starts(self) -> list[float]:
        starts: list[float] = self._edges[:-1].tolist()
        return starts

    def over(self, times: Array) -> Array:
        """All the columns, indexed by time first."""
        values: Array = PPoly.construct_fast(self._coefficients, self._edges)(times)
        return values

    def _column(self, column: int) -> "PPoly[np.float64]":
        if column not in self._columns:
            self._columns[column] = PPoly.construct_fast(self._coefficients[..., column].copy(), self._edges)
        return self._columns[column]

    def __call__(self, t: float | Array, order: int = 0, column: int = 0) -> Any:
        if not isinstance(t, float):
            return self._column(column)(t, order)
        if (order, column) not in self._pieces:
            self._pieces[order, column] = self._column(column).derivative(order).c.T.tolist()
        index = bisect_right(self._starts, t, 1) - 1
        since, value = t - self._starts[index], 0.0
        for coefficient in self._pieces[order, column][index]:
            value = value * since + coefficient
        return value
