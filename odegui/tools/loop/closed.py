"""A model's loop about its rest: where it is cut, its poles, and whether it is stable."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from odegui.arrays import Array, Complexes, Mask
from odegui.control.dead_time import DelayedSystem
from odegui.control.locus import Locus, locus_of
from odegui.control.plant import OperatingPoint
from odegui.control.sampled import clocks_at, is_at_work, one_period
from odegui.control.signals import checked_cut, cuts_of
from odegui.control.study import Study, closing_signal
from odegui.model.runtime.track import Run
from odegui.numbers import in_order
from odegui.problem import Problem, tr
from odegui.setup.guesses import usual_span
from odegui.steady.poles import ROUNDING, roots_of
from odegui.tools.loop.options import LoopOptions
from odegui.tools.plant.points import equilibrium_near

_ON_THE_CIRCLE = 1e-9
_ORDER_OF_A_LOCUS, _HOLDS = 10, 11.5
"""Padé's approximation of that order holds for so many radians of a delay's phase."""


def rest_of(run: Run) -> OperatingPoint:
    """The start if that is at rest, or else an equilibrium near the run, or else the start after all."""
    start = OperatingPoint.on(run, run.t_start)
    if clocks := clocks_at(start):  # A held value has no rate, so its rest is where the clock leaves it as it is.
        named = run.model.scope.named
        start = replace(start, kept_at_zero=tuple(to - named(name) for it in clocks for name, to in it.reset.items()))
    with suppress(Problem):
        return start if start.is_equilibrium else equilibrium_near(start, run)
    return start


def _matrix_of(loop: DelayedSystem) -> Array:
    return (loop.approximated(_ORDER_OF_A_LOCUS) if len(loop.lags) else loop.whole)[:-1, :-1]


def _size_of(point: OperatingPoint, name: str) -> float:
    return point.bound.parameters[name] or usual_span(point.bound.model, name, 0.0)[1] / 4 or 1.0


@dataclass(frozen=True, eq=False)
class ContinuousLoop:
    point: OperatingPoint
    cut: str

    @cached_property
    def study(self) -> Study:
        return Study(self.point.loop(self.cut))

    @cached_property
    def poles(self) -> Complexes:
        loop = self.study.delayed.between
        if 1 + loop.undelayed.D == 0:
            raise Problem(tr("The loop passes its signal straight back with the gain 1, so it has no solution."))
        return loop.closed(1.0).poles if len(loop.lags) else loop.undelayed.closed_poles(1.0)

    @property
    def rough_poles(self) -> Complexes:
        """As the locus has them, which is quick."""
        loop = self.study.delayed.between.closed(1.0)
        poles = np.linalg.eigvals(np.nan_to_num(_matrix_of(loop))).astype(complex)
        return np.asarray(poles[np.abs(poles) * loop.lags.max(initial=0.0) <= _HOLDS])

    def locus(self, name: str) -> Locus:
        point, size = self.point, _size_of(self.point, name)
        sized = point.with_parameter(name, size).loop(self.cut)
        is_kept, lags = sized.is_between, sized.between.lags
        width = len(sized.between.undelayed.A) + _ORDER_OF_A_LOCUS * len(lags)

        def closed(value: float) -> Array:
            with suppress(Problem, np.linalg.LinAlgError):
                if len((whole := point.with_parameter(name, value).loop(self.cut)).lags) == len(sized.lags):
                    return _matrix_of(whole.part(is_kept).closed(1.0))
            return np.full((width, width), np.nan)

        found = locus_of(name, point.bound.parameters[name], size, point.bound.model.quantities[name].allows, closed)
        if len(lags):  # Further out, the approximation has poles that the delay has not.
            longest = lags.max() * np.abs(found.values / size if _sets_a_lag(point, name, self.cut) else 1)
            found.roots[np.abs(found.roots) * np.reshape(longest, (-1, 1)) > _HOLDS] = np.nan
        return found


def _sets_a_lag(point: OperatingPoint, name: str, cut: str) -> bool:
    one, other = (point.with_parameter(name, share * _size_of(point, name)).loop(cut).lags for share in (1, 2))
    return not np.array_equal(one, other)


@dataclass(frozen=True, eq=False)
class SampledLoop:
    point: OperatingPoint
    output: str

    def _matrix(self, point: OperatingPoint) -> Array:
        return one_period(point, clocks_at(self.point))[0]

    @cached_property
    def _one_period(self) -> tuple[Array, float]:
        return one_period(self.point, clocks_at(self.point))

    @property
    def period(self) -> float:
        return self._one_period[1]

    def _is_kept(self, matrix: Array) -> Mask:
        model = self.point.bound.model
        shown = {each.spelling for each in model.scope.named(self.output).varying}
        return is_at_work(matrix, np.array([name in shown for name in model.states]))

    @cached_property
    def poles(self) -> Complexes:
        matrix = self._one_period[0]
        matrix = matrix[np.ix_(*[self._is_kept(matrix)] * 2)]
        poles = roots_of(matrix, 100 * ROUNDING * np.abs(matrix))
        is_on_it = np.abs(np.abs(poles) - 1) < _ON_THE_CIRCLE
        return in_order(np.where(np.abs(poles) < _ON_THE_CIRCLE, 0, poles / np.where(is_on_it, np.abs(poles), 1)))

    @property
    def growth(self) -> float:
        """The factor by which the most lasting offset changes in one period."""
        return round(float(np.abs(self.poles).max(initial=0.0)), 14)

    def locus(self, name: str) -> Locus:
        point, size = self.point, _size_of(self.point, name)
        is_kept = self._is_kept(self._matrix(point.with_parameter(name, size)))

        def closed(value: float) -> Array:
            with suppress(Problem):
                return self._matrix(point.with_parameter(name, value))[np.ix_(is_kept, is_kept)]
            return np.full((is_kept.sum(),) * 2, np.nan)

        return locus_of(name, point.bound.parameters[name], size, point.bound.model.quantities[name].allows, closed)


def loop_of(run: Run, options: LoopOptions) -> ContinuousLoop | SampledLoop:
    point = rest_of(run)
    if clocks_at(point):
        return SampledLoop(point, options.shown_output)
    cut = options.cut or closing_signal(point, False) or next(iter(cuts_of(run.model, False)), "")
    return ContinuousLoop(point, checked_cut(run.model, False, cut))
