"""The residuals as a function of the free values, and the way down to their nearest minimum."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from scipy.optimize import least_squares

from odegui.arrays import Array
from odegui.model.runtime.track import Run
from odegui.numbers import rms
from odegui.problem import Problem
from odegui.setup import pipeline
from odegui.setup.data.agreement import residuals
from odegui.setup.data.matching import Series
from odegui.setup.setup import Setup
from odegui.solve.outcome import Outcome
from odegui.tools.fit.effort import Effort, TooSlow

_MOST_TRIES, _ROUGH_TRIES = 200, 20
_LEAST_GAIN, _ROUGH_GAIN = 1e-11, 1e-3
"""The share of the cost that a step must save for the search to go on. A rough search only compares valleys."""
_EXACT = 1e-5
"""Residuals below this share of the data's spread may be the solver's own."""
_AS_GOOD = 4.0
"""Costs that differ by fewer variances of one point than this, which is two standard errors, decide nothing."""


@dataclass(frozen=True, eq=False)
class Valley:
    x: Array
    misses: Array
    converged: bool

    @property
    def cost(self) -> float:
        return float(self.misses @ self.misses)


class Misfit:
    """The residuals as a function of the free values."""

    def __init__(self, setup: Setup, names: list[str], series: list[Series], effort: Effort) -> None:
        last = max(each.t.item(-1) for each in series)
        self.setup = replace(setup, t_end=last) if last > setup.model.t_start else setup
        self.names, self.series, self.effort = names, series, effort
        self.count = sum(len(each.t) for each in series)
        self._measured = np.concatenate([each.values for each in series])
        spread = math.sqrt(sum(each.values.var() * len(each.t) for each in series) / self.count)
        self.size = max(spread, 1e-6 * rms(self._measured)) or 1.0
        self._noise = 10 * max(setup.solver.rtol, 1e-12) if setup.solver.rtol < 1e-6 else 1e-5
        self._step = 0.1 * max(setup.solver.rtol, 1e-9) ** (1 / 3)
        given = pipeline.bind(setup).values
        self.start = np.array([given[name] for name in names])
        self._usual = self._scales = np.where(self.start, np.abs(self.start), 1.0)
        quantities = [setup.model.quantities[name] for name in names]
        self.lowest = np.array(
            [max(x for x in (it.above, it.at_least, -math.inf) if x is not None) for it in quantities]
        )
        self.exact_cost = self.count * (_EXACT * self.size) ** 2

    def run(self, x: Array) -> Run:
        return self.effort.run(self.setup_at(x), self.count)

    def margin(self, cost: float) -> float:
        """Another cost that is no further above this one fits as well."""
        return _AS_GOOD * cost / max(self.count - len(self.names), 1) + self.exact_cost

    def __call__(self, x: Array) -> Array:
        """NaN where the run fails, from which the search backs away."""
        self.effort.report(0)
        try:
            run = self.run(x)
        except (Problem, TooSlow):
            return np.full(self.count, math.nan)
        misses = np.concatenate([residuals(run, each) for each in self.series])
        return misses * math.nan if run.outcome is Outcome.FAILED else misses

    def cost(self, x: Array) -> float:
        """Infinite where there is no run."""
        cost = float((misses := self(x)) @ misses) if (x >= self.lowest).all() else math.nan
        return cost if math.isfinite(cost) else math.inf

    def curves(self, x: Array, times: Array) -> Array | None:
        """A row for each measured quantity. None where there is no run."""
        try:
            curves = self.run(x).points(tuple(each.name for each in self.series), times)
        except (Problem, TooSlow):
            return None
        return curves if np.isfinite(curves).all() else None

    @property
    def span(self) -> tuple[float, float]:
        return min(each.t.item(0) for each in self.series), max(each.t.item(-1) for each in self.series)

    def by_series(self, misses: Array) -> list[Array]:
        return np.split(misses, np.cumsum([len(each.t) for each in self.series[:-1]]).astype(int))

    def setup_at(self, x: Array) -> Setup:
        return replace(self.setup, values={**self.setup.values, **dict(zip(self.names, x.tolist(), strict=True))})

    def _change(self, x: Array, index: int, h: float, here: Array | None) -> tuple[Array, float]:
        """Of the residuals over a step h of one value, and the change that the solver's errors alone could make."""
        step = h * np.eye(len(x))[index]
        ahead = self(x + step)
        if here is not None and np.isfinite(ahead).all():
            return ahead - here, self._noise * rms(self._measured - ahead)
        behind = self(x - step) if x[index] - h > self.lowest[index] else ahead * math.nan
        if not np.isfinite(change := (ahead - behind) / 2).all():
            change = ahead - self(x) if np.isfinite(ahead).all() else self(x) - behind
        return np.nan_to_num(change), self._noise * rms(np.nan_to_num(self._measured - ahead))

    def _slope(self, x: Array, index: int, here: Array | None) -> Array:
        """The step grows until it is felt. Zero if even a large one is not."""
        h, largest = self._step * self._scales[index], 0.1 * max(abs(x[index]), self._usual[index], 1.0)
        while True:
            change, noise = self._change(x, index, h, here)
            if rms(change) > noise or h >= largest:
                slope: Array = change / h * (rms(change) > noise)
                return slope
            h = min(30 * h, largest)

    def slopes(self, x: Array, here: Array | None = None) -> Array:
        """By differences, which also hold through bounces. Each step is sized by the effect that the last one had.

        Given the residuals `here`, it steps only one way, which is rougher and takes half the runs.
        """
        slopes = np.column_stack([self._slope(x, index, here) for index in range(len(x))])
        effects, sizes = np.sqrt(np.mean(slopes**2, axis=0)), np.maximum(np.abs(x), self._usual)
        self._scales = np.clip(self.size / np.maximum(effects, 1e-300), 1e-4 * np.abs(x), 100 * sizes)
        return slopes

    def least(self, x: Array, roughly: bool = False) -> Valley | None:
        """None if there is no run to start from."""
        if self.cost(x) == math.inf:
            return None
        units, lowest = self._usual, self.lowest
        self._scales = np.where(x, np.abs(x), units) if roughly else self._scales

        @lru_cache(maxsize=1)
        def residuals_at(*z: float) -> Array:
            return self(np.array(z) * units)

        def misses(z: Array) -> Array:
            return residuals_at(*z) / self.size

        def slopes(z: Array) -> Array:
            return self.slopes(z * units, residuals_at(*z) if roughly else None) * units / self.size

        found = least_squares(
            misses,
            x / units,
            slopes,
            bounds=(lowest / units, math.inf),
            x_scale="jac",
            ftol=_ROUGH_GAIN if roughly else _LEAST_GAIN,
            xtol=1e-10,
            gtol=1e-14,
            max_nfev=_ROUGH_TRIES if roughly else _MOST_TRIES,
        )
        return Valley(found.x * units, found.fun * self.size, found.status > 0)

    def least_holding(self, x: Array, held: list[int]) -> Valley | None:
        """Roughly, with the values at some indices held while the others follow."""
        x, loose = np.maximum(x, self.lowest), [index for index in range(len(x)) if index not in held]
        if not np.isfinite(misses := self(x)).all():
            return None
        if not loose:
            return Valley(x, misses, converged=True)
        others = Misfit(self.setup_at(x), [self.names[index] for index in loose], self.series, self.effort)
        if found := others.least(x[loose], roughly=True):
            x[loose] = found.x
        return found and replace(found, x=x)
