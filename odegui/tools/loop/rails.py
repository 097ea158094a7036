"""The poles and zeros of the open loop that a parameter moves, and the ways along which it moves them."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from odegui.arrays import Complexes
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


def _roots(loop: ContinuousLoop, name: str, value: float) -> tuple[Complexes, Complexes]:
    """The poles, and then the zeros."""
    system = loop.point.with_parameter(name, value).loop(loop.cut).between.undelayed
    return rough_roots(system.balanced().A), system.rough_zeros_and_factor()[0]


def _gaps(these: Complexes, those: Complexes) -> np.ndarray:
    return np.asarray(np.abs(these[:, None] - those).min(axis=1, initial=np.inf))


def _without(these: Complexes, those: Complexes) -> Complexes:
    for each in those.tolist():
        these = np.delete(these, np.abs(these - each).argsort()[:1])
    return these


def _locus(loop: ContinuousLoop, name: str, kind: int, fixed: Complexes, count: int) -> Locus:
    allows = loop.point.bound.model.quantities[name].allows
    values = np.array([each for each in np.sort(loop.point.bound.parameters[name] * _SHARES).tolist() if allows(each)])
    rows = np.full((len(values), count), np.nan, dtype=complex)
    for row, value in zip(rows, values.tolist(), strict=True):
        with suppress(Problem):
            moved = _without(_roots(loop, name, value)[kind], fixed)[:count]
            row[: len(moved)] = moved
    return Locus(name, values, in_branches(rows))


class _Offer(NamedTuple):
    """A parameter that moves a root. The first three fields rank it."""

    moved: int
    is_the_gain: bool
    slowness: float
    root: complex
    kind: int
    parameter: str
    others: Complexes
    """Those of its kind that stay."""
    of_its_kind: int


def _offers(loop: ContinuousLoop, name: str, is_the_gain: bool) -> Iterator[_Offer]:
    here, there = (_roots(loop, name, share * loop.point.bound.parameters[name]) for share in (1, 1 + _NUDGE))
    stay = [own[_gaps(own, other) <= _MOVED * np.abs(own)] for own, other in zip(there, here, strict=True)]
    moved = [_without(own, fixed) for own, fixed in zip(here, stay, strict=True)]
    for kind, roots in enumerate(moved):
        moves = _gaps(roots, _without(there[kind], stay[kind])) / np.abs(roots).clip(1e-300)
        for root, move in zip(roots.tolist(), moves.tolist(), strict=True):
            yield _Offer(sum(map(len, moved)), is_the_gain, -move, root, kind, name, stay[kind], len(roots))


def rails_of(loop: ContinuousLoop, transfer: Transfer, gain: str, report: Report) -> list[Rail]:
    """A root belongs to the parameter that moves the fewest others with it, and of those, that moves it most."""
    parameters, offers, rails = loop.point.bound.parameters, list[_Offer](), list[Rail]()
    for name in [each for each in gains_of(loop.point.bound.model) if parameters[each]][:_MOST_TRIED]:
        report(0)
        with suppress(Problem):
            offers += [each for each in _offers(loop, name, name == gain) if each.moved <= 2]
    for offer in sorted(offers, key=lambda each: each[:3]):
        root, shown = np.array([offer.root]), (transfer.poles, transfer.zeros)[offer.kind]
        taken = np.array([each.root for each in rails if each.is_zero == bool(offer.kind)], dtype=complex)
        if _gaps(root, shown) <= _MOVED * abs(offer.root) < _gaps(root, taken):
            report(0)
            locus = _locus(loop, offer.parameter, offer.kind, offer.others, offer.of_its_kind)
            rails.append(Rail(offer.root, bool(offer.kind), locus))
    return rails


class Rails(Analysis[LoopFigures, tuple[LoopFigures, list[Rail]]]):
    """They are not needed while something is being dragged."""

    def question(self, situation: Situation) -> LoopFigures | None:
        return None if situation.is_dragging else situation.answers.get(LOOP)

    def work(self, question: LoopFigures, earlier: object, report: Report) -> tuple[LoopFigures, list[Rail]]:
        loop, transfer = question.loop, question.transfer
        is_wanted = question.options.page == "locus" and loop is not None and len(loop.point.x) <= _MOST_STATES
        if is_wanted and isinstance(loop, ContinuousLoop) and isinstance(transfer, Transfer):
            return question, rails_of(loop, transfer, question.options.shown_gain, report)
        return question, []


RAILS = Rails()
