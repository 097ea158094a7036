"""Each method's region of stability, and where a run's steps times its eigenvalues lie in it."""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from numpy.polynomial import Polynomial

from odegui.arrays import Array, Complexes
from odegui.control.locus import in_branches
from odegui.model.runtime.track import Run
from odegui.problem import tr
from odegui.progress import Report
from odegui.solve.native.methods import tableau
from odegui.solve.options import EXPLICIT_METHODS
from odegui.tools.accuracy.assessment import ACCURACY, Assessed
from odegui.tools.accuracy.options import AccuracyOptions
from odegui.tools.analysis import Analysis, Situation

_FACTORS: dict[str, tuple[list[float], list[float]]] = {
    "Euler": ([1, 1], [1]),
    "BackwardEuler": ([1], [1, -1]),
    "Heun": ([1, 1, 1 / 2], [1]),
    "RK4": ([1, 1, 1 / 2, 1 / 6, 1 / 24], [1]),
    "Radau": ([1, 2 / 5, 1 / 20], [1, -3 / 5, 3 / 20, -1 / 60]),
}
"""The numerator and the denominator of the factor by which one step changes x, where x' = λ x."""
OF_SWINGS = ("SymplecticEuler", "Verlet")
"""These treat a position and its speed differently. They hold a free swing for as long as hω is below 2."""
_MOST_STEPS, _MOST_NUMBERS = 300, 1_000_000
_GROWS = 1e-9
_FAR, _CLOSED = 12, 1e-6


@cache
def factor_of(method: str) -> tuple[Polynomial, Polynomial] | None:
    """None for a method that has no one such factor."""
    if method in EXPLICIT_METHODS:
        table, stages = tableau(method), [Polynomial([1.0])]
        for _, weights in table.stages[: table.last]:
            slope = sum(
                (weight * stage for weight, stage in zip(weights.tolist(), stages, strict=False)), Polynomial([0.0])
            )
            stages.append(1 + Polynomial([0.0, 1.0]) * slope)
        return stages[-1], Polynomial([1.0])
    return (Polynomial(_FACTORS[method][0]), Polynomial(_FACTORS[method][1])) if method in _FACTORS else None


@cache
def edge_of(method: str) -> Complexes:
    """Where the factor has the size 1, in pieces that NaN parts."""
    if (factor := factor_of(method)) is None:
        return np.array([-2j, 2j] if method in OF_SWINGS else [], dtype=complex)
    above, below = factor
    turns = np.exp(1j * np.linspace(0, 2 * np.pi, 91)).tolist()
    branches = in_branches(np.array([(above - turn * below).roots() for turn in turns], dtype=complex))
    # A high order also has tiny islands of stability, which no run can use.
    branches = branches[:, (np.abs(branches[0] - branches[-1]) > _CLOSED) | (np.abs(branches[0]) < _CLOSED)]
    branches[np.abs(branches) > _FAR] = np.nan
    return np.vstack([branches, np.full(branches.shape[1], np.nan)]).T.ravel()


@dataclass(frozen=True, eq=False)
class StepsInThePlane:
    method: str
    times: Array
    points: Complexes
    """hλ, indexed by time first."""

    @cached_property
    def first_outside(self) -> float | None:
        """When a motion that does not grow is first made to."""
        z, factor = self.points, factor_of(self.method)
        if factor is None:
            is_outside = (np.abs(z.imag) > 2) | (z.real < -2) if self.method in OF_SWINGS else np.zeros(z.shape, bool)
        else:
            is_outside = np.abs(factor[0](z)) > (1 + _GROWS) * np.abs(factor[1](z))
        times = self.times[(is_outside & (z.real <= _GROWS * np.abs(z))).any(axis=1)]
        return times.item(0) if len(times) else None


@np.errstate(all="ignore")
def steps_in_the_plane(run: Run, method: str) -> StepsInThePlane:
    motion, size = run.motion, len(run.model.states)
    count = min(motion.step_count, _MOST_STEPS, 1 + _MOST_NUMBERS // size**3)
    steps = np.linspace(1, motion.step_count, count).round().astype(int)
    t = (motion.starts[steps] + motion.ends[steps]) / 2
    slopes = motion.evaluate(lambda regime, t, x: run.system.under(regime.holds).jacobian.over(t, x, regime.modes), t)
    matrices = slopes.T.reshape(count, size, size) * motion.lengths[steps, None, None]
    is_known = np.isfinite(matrices).all(axis=(1, 2))
    return StepsInThePlane(method, t[is_known], np.linalg.eigvals(matrices[is_known]).astype(complex))


class StabilityOfSteps(Analysis[Assessed, list[StepsInThePlane]]):
    def is_wanted(self, situation: Situation) -> bool:
        return situation.options(AccuracyOptions).page == "stability"

    def question(self, situation: Situation) -> Assessed | None:
        return situation.answers.get(ACCURACY)

    def work(self, question: Assessed, earlier: object, report: Report) -> list[StepsInThePlane]:
        question.solved.run.model.require_ordinary(tr("Stability"))
        return [steps_in_the_plane(each.run, each.method) for each in question.assessments if each.run.steps]


STABILITY = StabilityOfSteps()
