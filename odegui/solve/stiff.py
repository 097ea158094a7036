"""SciPy's implicit methods, stepped one step at a time with exact Jacobians. The kernel scans their steps."""

import math
import warnings
from functools import cache
from typing import Any

import numpy as np
import scipy.integrate
from numpy.polynomial import Chebyshev, Polynomial, chebyshev

from odegui.arrays import Array
from odegui.solve.flat_poses import FlatPoses
from odegui.solve.header import C
from odegui.solve.native.methods import described
from odegui.solve.options import SolverOptions
from odegui.solve.outcome import Moment
from odegui.solve.regime import VectorField
from odegui.solve.system import Vector, all_finite
from odegui.solve.tolerance import Tolerance

_STEPS_BETWEEN_MOVES = {"Radau": 1, "BDF": 40, "LSODA": 40}
"""A method that starts afresh at the first order needs time to raise that again."""
_LOOSE_ITERATION = 0.03
"""In tolerances: the loosest that SciPy itself lets Newton's iteration be."""
_SHORTENING = 4
"""A start that has failed is tried again with a step so many times shorter, down to the smallest."""
_MOST_JOINED = 200
"""Steps below the rounding of t are joined. At a blow-up LSODA takes them without end."""


class _NoValue(Exception):
    """Raised through SciPy, which would otherwise loop on a NaN or report success."""


@cache
def _fitting(degree: int) -> tuple[Array, Array, Array]:
    """Nodes in (0, 1], and the two matrices that take change / s at them to powers of s.

    They are applied in turn, by way of Chebyshev coefficients, because their product is ill-conditioned.
    """
    nodes = (1 - np.cos(np.pi * np.arange(1, degree + 1) / degree)) / 2
    to_series = np.linalg.inv(chebyshev.chebvander(2 * nodes - 1, degree - 1))
    to_powers = np.zeros((degree, degree))
    for k in range(degree):
        to_powers[: k + 1, k] = Chebyshev.basis(k, domain=[0, 1]).convert(kind=Polynomial).coef
    return nodes, np.asarray(to_series, dtype=float), to_powers


class StiffStepper:
    """Follows one smooth field to the bound of the kernel's `job`, from the first step that it has chosen."""

    def __init__(self, field: VectorField, options: SolverOptions, tolerance: Tolerance, at: Moment, job: Any) -> None:
        self.field, self.options, self.tolerance, (self.t, self.x) = field, options, tolerance, at
        self.bound, self.h, self.longest = float(job.bound), float(job.h), float(job.longest)
        self.evaluations = 0
        self._nodes, self._to_series, self._to_powers = _fitting(described(options.method).degree)
        self._solver: Any = None
        self._origin = self.t
        self._furthest = 0.0
        self._steps_since_move = 0
        self._usual_iteration: float | None = None
        self._is_stalled = False

    def advance(self, count: int, until: float, flat_poses: FlatPoses | None) -> Array | None:
        """Up to `count` rows to give to the kernel, and none past the first to pass `until`. None at a stall."""
        ends, states, slopes, shifts = list[float](), [self.x], [], []
        self.field.touched_edge &= self._is_stalled
        while len(ends) < count and self.t < self.bound and not (self._is_stalled or self.field.touched_edge):
            if (record := self._step()) is None:
                self._is_stalled = True
                break
            slopes.append(record)
            shifts.append(self._keep_to_constraints())
            ends.append(self.t)
            states.append(self.x)
            is_huge = max(map(abs, self.x)) > C.HUGE_STATE
            if is_huge or self.t > until or (flat_poses and flat_poses.time_until(self.t, self.x, self.h)):
                break
        if not ends:
            return None
        changes = self._to_powers @ (self._to_series @ np.array(slopes))
        changes[:, 0] += shifts  # A shift is spread over its step, so that the motion has no jump.
        return np.column_stack([ends, states[1:], states[:-1], changes.reshape(len(ends), -1)])

    def _keep_to_constraints(self) -> Array:
        """Take the drift from the system's constraints back, and return that change.

        SciPy's solver then has to start afresh, so the drift is let be while it is within the tolerance.
        """
        if (projection := self.field.system.projection) is None:
            return np.zeros(len(self.x))
        x, tolerance = projection.at(self.t, self.x, self.field.regime.modes), self.tolerance
        shift: Array = np.subtract(x, self.x)
        self._steps_since_move += 1
        is_slight = (np.abs(shift) <= tolerance.floors + tolerance.rtol * np.maximum(tolerance.peaks, np.abs(x))).all()
        if is_slight or not all_finite(x) or self._steps_since_move < _STEPS_BETWEEN_MOVES[self.options.method]:
            return np.zeros(len(x))
        self.x, self._solver, self._steps_since_move = x, None, 0
        return shift

    def _rates(self, elapsed: float, x: Array) -> Vector:
        self.evaluations += 1
        self._furthest = elapsed
        rates = self.field.rates(self._origin + float(elapsed), x.tolist())
        if not all_finite(rates):
            raise _NoValue
        return rates

    def _jacobian(self, elapsed: float, x: Array) -> Array:
        return self.field.jacobian(self._origin + float(elapsed), x.tolist())

    def _start(self, first_step: float) -> None:
        # SciPy counts time from here: these methods start with steps too short to add to a late time.
        self._origin, self._furthest = self.t, 0.0
        self._solver = getattr(scipy.integrate, self.options.method)(
            self._rates,
            0.0,
            np.array(self.x),
            self.bound - self.t,
            rtol=self.tolerance.rtol,
            atol=self.tolerance.floors,
            max_step=self.longest,
            first_step=min(first_step, self.bound - self.t),
            jac=None if self.field.regime.slides else self._jacobian,
        )
        self._usual_iteration = getattr(self._solver, "newton_tol", None)

    def _step(self) -> Array | None:
        first_step = self.h
        while True:
            try:
                with warnings.catch_warnings(action="ignore"):
                    if self._solver is None:
                        self._start(first_step)
                    record = self._solver_step()
                if record is not None:
                    return record
                # SciPy's own clock or memory can spoil its steps, so it gets another try from a fresh start.
                if self.t == self._origin:
                    first_step /= _SHORTENING
            except (_NoValue, ValueError):  # ValueError is SciPy's answer to an overflow in its own arrays
                reached = self._origin + self._furthest - self.t
                first_step = (min(reached, first_step) if reached > 0 else first_step) / _SHORTENING
            self._solver = None
            if first_step < C.SMALLEST_STEP * math.ulp(self.t):
                return None

    def _solver_step(self) -> Array | None:
        solver, begin = self._solver, self._solver.t
        # Radau's iteration cannot converge any closer than the rounding errors, and would shorten its steps for ever.
        if self.options.method == "Radau":
            solver.newton_tol = _LOOSE_ITERATION if self.tolerance.fields.is_at_rounding else self._usual_iteration
        for taken in range(1, _MOST_JOINED):  # noqa: B007
            solver.step()
            if solver.status == "failed" or not np.isfinite(solver.y).all():
                return None
            end = self.bound if solver.status == "finished" else min(self._origin + float(solver.t), self.bound)
            if end > self.t:
                break
        else:
            return None
        start, x = np.array(self.x), solver.y.copy()
        if taken == 1:
            changes = solver.dense_output()(begin + self._nodes * (solver.t - begin)).T - start
            changes[-1] = x - start
        else:
            changes = np.outer(self._nodes, x - start)
        self.t, self.x, self.h = end, x.tolist(), end - self.t
        slopes: Array = changes / self._nodes[:, None]
        return slopes
