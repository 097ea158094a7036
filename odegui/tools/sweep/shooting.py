"""The values at which an outcome meets its target. This is the shooting method: each try is a whole run."""

import math
from dataclasses import dataclass

import numpy as np
from scipy.optimize import brentq

from odegui.progress import Report, part
from odegui.tools.analysis import Analysis, Situation
from odegui.tools.sweep.measuring import Probing
from odegui.tools.sweep.options import SweepOptions
from odegui.tools.sweep.outcomes import OUTCOMES, Outcomes, SweptResults

_MOST_SOLUTIONS, _MOST_SHOTS = 12, 60
_HIT, _NOISE = 1e-4, 1e-7
"""A shot counts if it misses by less than this share of what both runs beside it miss by, or by the solver's error."""
_NARROWNESSES = 1e-10, 1e-16
"""Shots close in to this share of the gap between two runs, and to the second if a steep outcome still misses."""


@dataclass(frozen=True)
class Hit:
    value: float
    shots: int


@dataclass(frozen=True)
class Aimed:
    probing: Probing
    target: float
    """In the unit that the outcome is shown in."""
    hits: list[Hit]
    has_jump: bool
    """Whether the outcome also jumps across the target somewhere, without meeting it."""


def aim(series: SweptResults, target: float, is_whole: bool, report: Report) -> Aimed:
    """Brent's method, between each two neighbouring runs that lie on opposite sides of the target."""
    probing, (values, results) = series.probing, series.points()
    wanted = target / probing.measure.factor(probing.setup.model)
    misses = results - wanted
    hits = [Hit(value, 0) for value in values[misses == 0].tolist()]
    crossings = np.flatnonzero(np.sign(misses[:-1]) * np.sign(misses[1:]) < 0)[:_MOST_SOLUTIONS].tolist()
    if is_whole:
        return Aimed(probing, target, hits[:_MOST_SOLUTIONS], has_jump=bool(crossings))
    has_jump = False
    for done, index in enumerate(crossings):
        known = dict(zip(values[index : index + 2].tolist(), misses[index : index + 2].tolist(), strict=True))
        if hit := _shoot(probing, wanted, known, part(report, done, len(crossings))):
            hits.append(hit)
        else:
            has_jump = True
    return Aimed(probing, target, sorted(hits, key=lambda hit: hit.value)[:_MOST_SOLUTIONS], has_jump)


def _shoot(probing: Probing, wanted: float, misses: dict[float, float], report: Report) -> Hit | None:
    """`misses` holds those of the two runs to start from."""
    (first, last), (nearer, farther) = misses, sorted(map(abs, misses.values()))
    # Beside a run that misses hugely, a jump would pass for a hit. One that nearly hits cannot be bettered.
    allowed = min(_HIT * farther, max(_HIT * nearer, _NOISE * (abs(wanted) or farther)))

    def miss(value: float) -> float:
        if value not in misses:
            misses[value] = float(probing.at([value], lambda: report(0))[0].result) - wanted
        return misses[value]

    for narrowness in _NARROWNESSES:
        try:
            value = brentq(miss, first, last, xtol=narrowness * (last - first), maxiter=_MOST_SHOTS, disp=False)
        except ValueError:  # A run on the way has no result.
            return None
        if math.fabs(miss(value)) <= allowed:
            return Hit(value, len(misses) - 2)
    return None


class Shooting(Analysis[tuple[Outcomes, float], Aimed]):
    def is_wanted(self, situation: Situation) -> bool:
        outcomes = situation.answers.get(OUTCOMES)
        is_ready = outcomes is not None and OUTCOMES.is_complete(outcomes) and not situation.is_dragging
        return is_ready and situation.options(SweepOptions).target is not None

    def question(self, situation: Situation) -> tuple[Outcomes, float]:
        return situation.answers[OUTCOMES], situation.options(SweepOptions).target or 0.0

    def work(self, question: tuple[Outcomes, float], earlier: Aimed | None, report: Report) -> Aimed:
        outcomes, target = question
        return aim(outcomes.live, target, outcomes.axis.is_whole, report)


SHOOTING = Shooting()
