"""Least squares: the values that bring a run nearest to the measurements, and how well these fix them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from odegui.arrays import Array, Mask
from odegui.numbers import short
from odegui.options.names import value_named
from odegui.problem import Problem, joined, tr
from odegui.progress import Report, unwatched
from odegui.setup.data.agreement import in_use
from odegui.setup.data.matching import matched_in
from odegui.setup.setup import Setup
from odegui.tools.fit.effort import Effort
from odegui.tools.fit.misfit import Misfit, Valley
from odegui.tools.fit.scatter import ScatterVerdict, may_be_chance, verdict_on
from odegui.tools.fit.searching import Searched, search
from odegui.tools.fit.twins import differ, has_its_curve, twin_of
from odegui.tools.fit.uncertainty import Uncertainty, uncertainty_of

MOST_FREE = 20


@dataclass(frozen=True)
class Fit:
    """All are public. The values go by the names that they were asked for."""

    values: dict[str, float]
    errors: dict[str, float | None]
    """Standard errors. None for a value that the data do not fix, and for all if the curve misses the points."""
    rms: float
    points: int
    converged: bool
    warnings: list[str]


def _free_names(setup: Setup, keys: Sequence[str]) -> list[str]:
    names = [value_named(setup.model, key) for key in keys]
    if not 1 <= len(set(names)) == len(names) <= MOST_FREE:
        raise Problem(tr("Free from 1 to {limit} values, each once.", limit=MOST_FREE))
    if whole := [name for name in names if name not in freeable(setup)]:
        raise Problem(tr("{name} is a whole number, and cannot be fitted.", name=whole[0]))
    return names


def freeable(setup: Setup) -> list[str]:
    model, counts = setup.model, {rule.stop for rule in setup.model.events} | set(setup.model.sizes)
    quantities = [model.quantities[name] for name in (*model.parameters, *model.states) if name not in counts]
    return [each.name for each in quantities if not (each.whole or each.is_switch)]


def unstopped(setup: Setup) -> Setup:
    """Without any stop after a count of events, such as the fifth swing, which the measured thing knows nothing of."""
    for index, rule in enumerate(setup.model.events):
        setup = setup.with_event(index, stop=False) if rule.stop not in (0, 1) else setup
    return setup


def _remarks_on_curve(misfit: Misfit, found: Valley, verdict: ScatterVerdict) -> list[str]:
    run, remarks = misfit.run(found.x), [] if found.converged else [not_converged()]
    if late := sum(int((~run.covers(each.t) & (each.t > run.t_end)).sum()) for each in misfit.series):
        facts = {"t": run.t_end, "count": late}
        remarks.append(tr("The run ends at t = {t:.4g}. {count} later points are compared with its end.", **facts))
    if verdict is ScatterVerdict.MISSES:
        remarks.append(
            tr("The residuals follow a pattern, and the curve still misses the points. So no uncertainty is given.")
        )
    elif verdict is ScatterVerdict.PATTERN:
        remarks.append(tr("The residuals follow a pattern, so the uncertainties are too small."))
    return remarks


def _remarks_on_values(keys: Sequence[str], uncertainty: Uncertainty) -> list[str]:
    def named(which: Mask) -> str:
        return ", ".join(key for key, is_meant in zip(keys, which, strict=True) if is_meant)

    remarks = []
    if names := named(uncertainty.is_idle):
        remarks.append(tr("The data cannot tell one value of {names} apart from another.", names=names))
    if names := named(uncertainty.is_alike):
        remarks.append(tr("The data cannot tell {names} apart. Free fewer of them.", names=names))
    if names := named(uncertainty.is_lopsided):
        remarks.append(tr("The data fix {names} too loosely or too unevenly for a ± figure.", names=names))
    if not (uncertainty.has_spare_points or uncertainty.is_idle.all()):
        remarks.append(tr("The values can be bent to every point that they move. A ± figure needs more points."))
    if uncertainty.is_widened:
        remarks.append(tr("Some points scatter far more than others. The uncertainties allow for that."))
    return remarks


def _listed(misfit: Misfit, x: Array, differs: Mask) -> str:
    model = misfit.setup.model
    quantities = [model.quantities[name] for name in misfit.names]
    values = [
        f"{model.value_symbol(each.name)} = {short(value * each.factor, 4)} {each.shown_unit}".strip()
        for each, value, is_other in zip(quantities, x, differs, strict=True)
        if is_other
    ]
    return ", ".join(values)


def _weighed_against_others(misfit: Misfit, searched: Searched, errors: Array) -> tuple[Array, list[str]]:
    """The errors that still hold, and remarks. Those of a value with a twin hold once the right one is known."""
    found, remarks = searched.best, []
    for rival in searched.others:
        if (differs := differ(found, rival.x, errors)).any() and not has_its_curve(misfit, found, rival.x):
            values = _listed(misfit, rival.x, differs)
            remarks.append(tr("The points fit {values} as well. More points would decide.", values=values))
            errors = np.where(differs, math.nan, errors)
    if np.isfinite(errors).all() and (twin := twin_of(misfit, found, errors, searched.others)):
        values = _listed(misfit, *twin)
        remarks.append(tr("The same curve is given by {values}. The data cannot tell which is right.", values=values))
    return errors, remarks


def fit(setup: Setup, free: Sequence[str], report: Report = unwatched) -> Fit:
    """To the points of the model's own table that lie within the time span. All of them weigh the same."""
    setup = unstopped(setup)
    names, matched = _free_names(setup, free), matched_in(setup.model)
    series = in_use(matched, setup.data, setup.model.t_start, setup.t_end) if matched else []
    if (count := sum(len(each.t) for each in series)) < len(names):
        raise Problem(
            tr("There are {count} points in the run, too few for {free} values.", count=count, free=len(names))
        )
    misfit = Misfit(setup, names, series, Effort(report))
    with np.errstate(all="ignore"):
        if not (searched := search(misfit)):
            message = tr("The run has no value at some of the points, so the fit cannot start.")
            raise Problem(joined(message, misfit.run(misfit.start).message))
        found = searched.best
        verdict = verdict_on(misfit, found)
        is_chance = verdict is not ScatterVerdict.MISSES and may_be_chance(misfit, found)
        is_good = found.converged and verdict is not ScatterVerdict.MISSES and not is_chance
        uncertainty = uncertainty_of(misfit, found, is_checked=is_good)
        errors = uncertainty.errors if is_good else np.full(len(names), math.nan)
        errors, on_others = _weighed_against_others(misfit, searched, errors)
    warnings = [*_remarks_on_values(free, uncertainty), *_remarks_on_curve(misfit, found, verdict)]
    if is_chance:
        warnings.append(tr("Mere noise could fit a swing as well as this. So no uncertainty is given."))
    if searched.is_cut_short:
        warnings.append(
            tr("The search reached its limit of work. A better fit may exist, so try other starting values.")
        )
    return Fit(
        values=dict(zip(free, found.x.tolist(), strict=True)),
        errors={key: error if math.isfinite(error) else None for key, error in zip(free, errors.tolist(), strict=True)},
        rms=math.sqrt(found.cost / count),
        points=count,
        converged=found.converged,
        warnings=[*warnings, *on_others],
    )


def not_converged() -> str:
    return tr("The fit did not converge. These are the best values that it reached.")
