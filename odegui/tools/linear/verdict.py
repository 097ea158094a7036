"""The answer of a comparison in one sentence: under what condition, and how far each linear model strays."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import reduce

import numpy as np

from odegui.linear.discrete import DiscreteTrack
from odegui.model.model import Model
from odegui.numbers import short, size_of
from odegui.problem import joined, tr
from odegui.setup.methods import method_name
from odegui.setup.setup import Setup
from odegui.solve.outcome import Outcome
from odegui.tools.linear.comparison import Compared, names_of
from odegui.tools.linear.options import POINT

_AGREEING_SHARE = 0.01
"""A gap of this share of the motion's extent is about the width of a line, so the curves still look like one."""
_RUN_AWAY = 20
"""A gap of so many times the motion's extent says no more than that the model has run away."""
_MOST_NAMED_OFFSETS = 2
_TAKE_PREFIXES = ("m", "m/s", "m/s²", "s", "A", "V", "N", "J", "W", "Pa")
_PREFIXES = (("k", 1e3, 1), ("", 1.0, 1), ("m", 1e-3, 0.1), ("µ", 1e-6, 1), ("n", 1e-9, 1), ("p", 1e-12, 1))
"""Each with its size, and the least number that it is used for."""


@dataclass(frozen=True)
class Gap:
    largest: float
    """In the model's own unit."""
    lost_at: float | None = None
    """The time from which the linear model has no value, if the nonlinear one goes on."""
    away_from: float | None = None
    """If it runs away, the time at which the gap first passes the motion's extent."""

    @property
    def is_stated(self) -> bool:
        return self.lost_at is None and self.away_from is None


@dataclass(frozen=True)
class Verdict:
    answer: str
    question: str
    """What stands in its place while the outcome is a secret."""
    agrees: bool
    gaps: dict[str, Gap]
    """For each linear model that is switched on."""
    extent: float
    """Of the nonlinear motion."""
    size: float = 0.0
    """Of its values."""

    @property
    def runaway(self) -> float:
        return _runaway(self.extent, self.size)

    @property
    def tolerated(self) -> float:
        """The largest gap that counts as agreement."""
        return _AGREEING_SHARE * self.extent


def _runaway(extent: float, size: float) -> float:
    """A model has not run away while its gap is less than the `size` of the values themselves."""
    return max(_RUN_AWAY * extent, size) if extent else math.inf


def unit_for(model: Model, name: str, size: float) -> tuple[str, float]:
    """A unit that suits a gap of that size in POINT or a quantity, and the factor from the model's own unit."""
    first, *others = (model.quantities[each] for each in names_of(model, name))
    if any(each.shown_unit != first.shown_unit for each in others):
        return "", 1.0
    if first.unit not in _TAKE_PREFIXES:
        return first.shown_unit, first.factor
    fitting = ((prefix, scale) for prefix, scale, least in _PREFIXES if least <= _rounded(size / scale) < 1e3)
    prefix, scale = next(fitting, ("", 1.0))
    return prefix + first.unit, 1 / scale


def _rounded(size: float) -> float:
    return float(f"{size:.2g}")


def _stated(model: Model, name: str, size: float) -> str:
    unit, factor = unit_for(model, name, size)
    return _with(short(_rounded(size * factor), 4), unit)


def _with(number: str, unit: str) -> str:
    """A space that does not break keeps them on one line."""
    return number + unit if unit.startswith("°") or not unit else f"{number}\N{NO-BREAK SPACE}{unit}"


def _gap(compared: Compared, key: str, name: str, extent: float, size: float) -> Gap:
    track, nonlinear = compared.tracks[key].track, compared.comparison.nonlinear
    times, sizes = compared.gap(key, name)
    largest, unknown = size_of(sizes), times[~np.isfinite(sizes)]
    if largest > _runaway(extent, size):
        pair = slice(max((first := int((sizes > extent).argmax())) - 1, 0), first + 1)
        return Gap(largest, away_from=float(np.interp(extent, sizes[pair], times[pair])))
    if len(unknown):
        is_lost = np.isfinite(nonlinear.points(names_of(track.model, name), unknown)).all(axis=0)
        if is_lost.any():
            return Gap(largest, float(unknown[is_lost][0]))
    step = (compared.comparison.options.sample_time or 0.0) if isinstance(track, DiscreteTrack) else 0.0
    changes = compared.setup.changes.times[:1] if isinstance(track, DiscreteTrack) else ()
    if not track.covers(np.array([min(nonlinear.t_end, compared.t_last, *changes) - step]))[0]:
        return Gap(largest, track.t_end)
    return Gap(largest)


def _listed(parts: list[str]) -> str:
    *first, last = parts
    return tr("{first} and {last}", first=_in_a_row(first), last=last) if first else last


def _in_a_row(parts: list[str]) -> str:
    return reduce(lambda first, second: tr("{first}, {second}", first=first, second=second), parts)


def _start(model: Model, offsets: Mapping[str, float]) -> str:
    if not offsets:
        return tr("Started on the path") if model.path else tr("Started with no offset")
    if len(offsets) > _MOST_NAMED_OFFSETS:
        return tr("Started with {count} offsets", count=len(offsets))
    quantities = [model.quantities[name] for name in offsets]
    sizes = [_with(short(offsets[each.name] * each.factor, 3), each.shown_unit) for each in quantities]
    if all(each.shown_unit for each in quantities):
        return tr("Started {offsets} off", offsets=_listed(sizes))
    named = [tr("{name} off by {size}", name=it.symbol, size=size) for it, size in zip(quantities, sizes, strict=True)]
    return tr("Started with {offsets}", offsets=_listed(named))


def _condition(compared: Compared, blames_snapshots: bool) -> str:
    setup = compared.setup
    options, model, usual = setup.linear, setup.model, Setup.standard(setup.model).linear
    has = {
        tr("inputs {percent}% off", percent=short(100 * options.input_error, 3)): options.input_error,
        tr("a push on the way"): options.pushes,
        tr("a change on the way"): setup.changes,
        tr("a plan for other values"): any(
            value != setup.values.get(name, model.parameters[name]) for name, value in setup.assumed.items()
        ),
        tr("feedback"): options.feedback,
        tr("{count} snapshots", count=options.snapshots): blames_snapshots or options.snapshots != usual.snapshots,
        tr("{method} steps", method=method_name(setup.solver.method)): setup.solver.fixed_step,
    }
    parts = [_start(model, compared.comparison.offset)]
    if others := [words for words, holds in has.items() if holds]:
        parts.append(tr("with {conditions}", conditions=_listed(others)))
    if compared.t_last < compared.nominal.t_end:
        parts.append(tr("until t = {t}", t=_time(model, compared.t_last)))
    return _in_a_row(parts)


def _time(model: Model, t: float) -> str:
    """Rounded to three digits of the time since the start."""
    return _with(short(model.t_start + float(f"{t - model.t_start:.3g}"), 12), model.file.time_unit)


def subject_of(model: Model, name: str, is_a_pair: bool) -> str:
    if name != POINT:
        return tr("the curves of {name}", name=model.quantities[name].symbol)
    if model.path:
        return tr("the two tips") if is_a_pair else tr("the tips")
    return tr("the two positions") if is_a_pair else tr("the positions")


def gap_title(model: Model, name: str) -> str:
    if name != POINT:
        return tr("Gap in {name}", name=model.quantities[name].symbol)
    return tr("Gap between the tips") if model.path else tr("Gap between the positions")


def _result(compared: Compared, name: str, gaps: dict[str, Gap], tolerated: float, noise: float) -> str:
    """A gap that is both tolerated and within the solver's `noise` gets no figure, unless that noise is large."""
    model, is_a_pair = compared.setup.model, list(gaps) == ["ltv"]
    near, far, clauses = list[str](), list[str](), list[str]()
    for key, gap in gaps.items():
        label, is_noise = compared.tracks[key].label, gap.largest <= noise <= tolerated or not gap.largest
        size = tr("the solver's accuracy") if is_noise else _stated(model, name, gap.largest)
        if gap.lost_at is not None:
            clauses.append(tr("{model} breaks down at t = {t}", model=label, t=_time(model, gap.lost_at)))
        elif gap.away_from is not None:
            clauses.append(tr("{model} runs away from t = {t}", model=label, t=_time(model, gap.away_from)))
        else:
            words = size if is_a_pair else tr("{gap} for {model}", gap=size, model=label)
            (near if gap.largest <= tolerated else far).append(words)
    subject = subject_of(model, name, is_a_pair)
    if near and far:
        both = tr("{two} stay within {near}, but part by {far}", two=subject, near=_listed(near), far=_listed(far))
        clauses.insert(0, both)
    elif near:
        clauses.insert(0, tr("{two} stay within {near}", two=subject, near=_listed(near)))
    elif far:
        clauses.insert(0, tr("{two} part by {far}", two=subject, far=_listed(far)))
    *first, last = clauses
    return tr("{first}, and {second}", first=_in_a_row(first), second=last) if first else last


def verdict(compared: Compared, name: str) -> Verdict:
    """On the gaps in POINT or in one quantity."""
    nonlinear, setup = compared.comparison.nonlinear, compared.setup
    values = np.array([nonlinear.curves[each] for each in names_of(setup.model, name)])
    values = values[:, np.isfinite(values).all(axis=0)]
    solver, size = setup.solver, size_of(values)
    # Each step may be wrong by the tolerance. With fixed steps, the condition names the method instead.
    noise = nonlinear.steps * (solver.attainable_rtol * size + (solver.atol or 0)) * (not solver.fixed_step)
    extent = float(np.hypot.reduce(np.ptp(values, axis=1))) if values.size else 0.0
    if extent <= noise and name not in setup.model.states:
        extent = size  # A conserved quantity does not move, so its gap is held against its size.
    gaps = {key: _gap(compared, key, name, extent, size) for key in compared.linear}
    if not gaps:
        return Verdict("", "", True, gaps, extent)
    tolerated = _AGREEING_SHARE * extent
    is_doubted = noise > tolerated and any(gap.is_stated and 0 < gap.largest <= noise for gap in gaps.values())
    parting = [key for key, gap in gaps.items() if not gap.is_stated or gap.largest > tolerated]
    agrees, caveat = False, ""
    if nonlinear.outcome is Outcome.FAILED:
        result = tr("the nonlinear run breaks down at t = {t}", t=_time(setup.model, nonlinear.t_end))
    elif not values.size:
        result = tr("the nonlinear run gives nothing to compare with")
    else:
        agrees, result = not parting, _result(compared, name, gaps, tolerated, noise)
        caveat = tr("The smallest gap may be the solver's own error.") if is_doubted else ""
    condition = _condition(compared, blames_snapshots="ltv" in parting and compared.is_due_to_snapshots(name))
    answer = joined(tr("{condition}, {result}.", condition=condition, result=result), caveat)
    question = tr("{condition}, will the models agree?", condition=_condition(compared, blames_snapshots=False))
    return Verdict(answer, question, agrees, gaps, extent, size)
