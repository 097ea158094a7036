"""The poles and zeros of the open loop that a parameter moves, and the ways along which it moves them."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from odegui.control.exact import Roots
from odegui.control.locus import Locus, in_branches
from odegui.control.transfer import Transfer
from odegui.problem import Problem
from odegui.progress import Report
from odegui.steady.poles import rough_roots
from odegui.tools.analysis import Analysis, Situation
from odegui.tools.loop.analysis import LOOP, LoopFigures
from odegui.tools.loop.closed import ContinuousLoop
from odegui.tools.loop.options import gains_of

_MOST_TRIED, _MOST_STATES = 16, 16
_NUDGE, _MOVED = 1e-3, 1e-5
_SHARES = np.logspace(-2, 2, 33)


@dataclass(frozen=True, eq=False)
class Rail:
    root: complex
    is_zero: bool
    locus: Locus


def _roots(loop: ContinuousLoop, name: str, value: float) -> tuple[Roots, Roots]:
    """The poles, and then the zeros."""
    system = loop.point.with_parameter(name, value).loop(loop.cut).between.undelayed
    return rough_roots(system.balanced().A), system.rough_zeros_and_factor()[0]


def _gaps(these: Roots, those: Roots) -> np.ndarray:
    return np.asarray(np.abs(these[:, None] - those).min(axis=1, initial=np.inf))


def _without(these: Roots, those: Roots) -> Roots:
    for each in those.tolist():
        these = np.delete(these, np.abs(these - each).argsort()[:1])
    return these


def _locus(loop: ContinuousLoop, name: str, kind: int, fixed: Roots, count: int) -> Locus:
    allows = loop.point.bound.model.quantities[name].allows
    values = np.array([each for each in np.sort(loop.point.bound.parameters[name] * _SHARES).tolist() if allows(each)])
    rows = np.full((len(values), count), np.nan, dtype=complex)
    for row, value in zip(rows, values.tolist(), strict=True):
        with suppress(Problem):
            moved = _without(_roots(loop, name, value)[kind], fixed)[:count]
            row[: len(moved)] = moved
    return Locus(name, values, in_branches(rows))


def rails_of(loop: ContinuousLoop, transfer: Transfer, gain: str, report: Report) -> list[Rail]:
    """A root belongs to the parameter that moves the fewest others with it, and of those, that moves it most."""
    parameters, offers = loop.point.bound.parameters, []
    for name in [each for each in gains_of(loop.point.bound.model) if parameters[each]][:_MOST_TRIED]:
        report(0)
        with suppress(Problem):
            here, there = (_roots(loop, name, share * parameters[name]) for share in (1, 1 + _NUDGE))
            stay = [own[_gaps(own, other) <= _MOVED * np.abs(own)] for own, other in zip(there, here, strict=True)]
            moved = [_without(own, fixed) for own, fixed in zip(here, stay, strict=True)]
            if 0 < (count := sum(map(len, moved))) <= 2:
                for kind, roots in enumerate(moved):
                    sizes = _gaps(roots, _without(there[kind], stay[kind])) / np.abs(roots).clip(1e-300)
                    offers += [
                        ((count, name == gain, -size), root, kind, name, stay[kind], len(roots))
                        for root, size in zip(roots.tolist(), sizes, strict=True)
                    ]
    rails: list[Rail] = []
    for _, root, kind, name, fixed, count in sorted(offers, key=lambda offer: offer[0]):
        shown = (transfer.poles, transfer.zeros)[kind]
        taken = np.array([each.root for each in rails if each.is_zero == kind], dtype=complex)
        if _gaps(np.array([root]), shown) <= _MOVED * abs(root) < _gaps(np.array([root]), taken):
            report(0)
            rails.append(Rail(root, bool(kind), _locus(loop, name, kind, fixed, count)))
    return rails


class Rails(Analysis[LoopFigures, tuple[LoopFigures, list[Rail]]]):
    """They are not needed while something is being dragged."""

    def question(self, situation: Situation) -> LoopFigures | None:
        return None if situation.is_dragging else situation.answers.get(LOOP)

    def work(self, question: LoopFigures, earlier: object, report: Report) -> tuple[LoopFigures, list[Rail]]:
        loop, transfer = question.loop, question.transfer
        if not (
            isinstance(loop, ContinuousLoop) and isinstance(transfer, Transfer) and question.options.page == "locus"
        ):
            return question, []
        return question, rails_of(loop, transfer, question.options.shown_gain, report) if len(
            loop.point.x
        ) <= _MOST_STATES else []


RAILS = Rails()
