"""Euler's three methods, Heun's, and the classical Runge-Kutta method, for teaching."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from odegui.solve.options import SolverOptions
from odegui.solve.regime import Field
from odegui.solve.stepper import PythonStepper
from odegui.solve.system import Array, Vector, all_finite, instant
from odegui.solve.tolerance import Tolerance

_MOST_NEWTON_STEPS = 50


def _moved(x: Vector, h: float, rates: Vector) -> list[float]:
    return [value + h * rate for value, rate in zip(x, rates, strict=True)]


class FixedStepper(PythonStepper):
    """Steps end on the grid `t_start + k step`, also after an event has cut one short."""

    def __init__(
        self, field: Field, options: SolverOptions, tolerance: Tolerance, t: float, x: Vector, bound: float
    ) -> None:
        super().__init__(field, options, tolerance, t, x, bound)
        assert options.step is not None
        self._origin, self.h = tolerance.t_start, options.step
        self._largest = 0.0
        rules = {
            "Euler": self._euler,
            "BackwardEuler": self._backward,
            "SymplecticEuler": self._symplectic,
            "Heun": self._heun,
            "RK4": self._rk4,
        }
        self._rule = rules[options.method]

    def _step(self) -> list[Vector] | None:
        if self.h < self.smallest_step() or not all_finite(self.rates):
            return None
        slack = min(instant(self.t + self.h, self._origin), self.h / 2)
        end = self._origin + self.h * (math.floor((self.t + slack - self._origin) / self.h) + 1)
        if end > self.bound - slack:
            end = self.bound
        while True:
            x, rates, changes = self._rule(end - self.t, end)
            if all_finite(x) and all_finite(changes[-1]):
                self.t, self.x, self.rates = end, x, rates
                return changes
            # A step is shortened only at the edge of the equations' domain, or if its own equation has no solution.
            end = self.t + (end - self.t) / 2
            if end - self.t < self.smallest_step():
                return None

    def _rates(self, t: float, x: Vector) -> Vector:
        self.evaluations += 1
        return self.field.rates(t, x)

    def _euler(self, h: float, end: float) -> tuple[Vector, Vector, list[Vector]]:
        x = _moved(self.x, h, self.rates)
        return x, self._rates(end, x), [self.rates]

    def _backward(self, h: float, end: float) -> tuple[Vector, Vector, list[Vector]]:
        """Newton's method finds the slope that the end of the step has."""
        slopes, identity = np.zeros(len(self.x)), np.eye(len(self.x))
        for _ in range(_MOST_NEWTON_STEPS):
            x = _moved(self.x, h, slopes.tolist())
            rates, matrix = self._rates(end, x), identity - h * self.field.jacobian(end, x)
            if not all_finite(rates) or not np.linalg.slogdet(matrix)[0]:
                break
            slopes += (change := np.linalg.solve(matrix, rates - slopes))
            sizes = np.maximum(np.abs(x), np.abs(self.x))
            self._largest = max(self._largest, float(sizes.max()))  # The rates' rounding does not shrink with x.
            if (h * np.abs(change) <= 1e-10 * sizes + 1e-14 * self._largest).all():
                x = _moved(self.x, h, slopes.tolist())
                return x, self._rates(end, x), [slopes.tolist()]
        return [math.nan], self.rates, [self.rates]

    def _heun(self, h: float, end: float) -> tuple[Vector, Vector, list[Vector]]:
        k1 = self.rates
        mean = [(a + b) / 2 for a, b in zip(k1, self._rates(end, _moved(self.x, h, k1)), strict=True)]
        x = _moved(self.x, h, mean)
        return x, self._rates(end, x), [k1, [m - a for a, m in zip(k1, mean, strict=True)]]

    def _symplectic(self, h: float, end: float) -> tuple[Vector, Vector, list[Vector]]:
        positions = self.field.system.positions
        kicked = _moved(self.x, h, self.rates)
        for i in positions:
            kicked[i] = self.x[i]
        slopes, drift = list(self.rates), self._rates(self.t, kicked)
        for i in positions:
            slopes[i] = drift[i]
        x = _moved(self.x, h, slopes)
        return x, self._rates(end, x), [slopes]

    def _rk4(self, h: float, end: float) -> tuple[Vector, Vector, list[Vector]]:
        k1 = self.rates
        k2 = self._rates(self.t + h / 2, _moved(self.x, h / 2, k1))
        k3 = self._rates(self.t + h / 2, _moved(self.x, h / 2, k2))
        k4 = self._rates(end, _moved(self.x, h, k3))
        mean = [(a + 2 * (b + c) + d) / 6 for a, b, c, d in zip(k1, k2, k3, k4, strict=True)]
        x = _moved(self.x, h, mean)
        rates = self._rates(end, x)
        # Hermite's cubic through both ends.
        cubic = [a + b - 2 * m for a, b, m in zip(k1, rates, mean, strict=True)]
        square = [m - a - c for a, c, m in zip(k1, cubic, mean, strict=True)]
        return x, rates, [k1, square, cubic]

    def _changes(self, lengths: Array, records: Sequence[Any]) -> Array:
        changes: Array = np.array(records) * lengths[:, None, None]
        return changes
