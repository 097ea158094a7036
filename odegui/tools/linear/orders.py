"""How the linear models' errors depend on the offset, the snapshot count and the sample time."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from odegui.arrays import Array
from odegui.linear.comparison import shared_times
from odegui.linear.experiment import Experiment
from odegui.linear.options import INTERPOLATIONS
from odegui.model.runtime.track import Run, Track
from odegui.problem import Problem
from odegui.progress import Report, part
from odegui.setup.setup import Setup
from odegui.tools.analysis import Analysis, Situation
from odegui.tools.linear.comparison import COMPARISON, Compared, point_of
from odegui.tools.linear.options import ORDERS_PAGES, POINT, ComparisonOptions

_COUNTS = (8, 16, 32, 64, 128, 256)


@dataclass(frozen=True)
class ErrorSeries:
    x: Array
    largest: list[Mapping[str, float]]
    """Empty where a model could not be solved."""

    def of(self, name: str) -> Array:
        return np.array([each.get(name, np.nan) for each in self.largest])


@dataclass(frozen=True)
class Orders:
    state: str
    """The one that is given the offsets."""
    offset: ErrorSeries
    snapshots: dict[str, ErrorSeries]
    """For each interpolation."""
    sample_time: ErrorSeries


def without_other_causes(setup: Setup) -> Setup:
    """On the path, and with snapshots enough to leave nothing but the error that a series varies."""
    return replace(
        setup.as_assumed,
        linear=replace(setup.linear, offset={}, input_error=0.0, pushes=(), snapshots=300, interpolation="cubic"),
    )


def largest_gaps(track: Track, nonlinear: Track) -> dict[str, float]:
    """In each quantity, and in POINT. A logarithmic plot needs no more than the plot times."""
    times = shared_times(track, nonlinear)
    true = nonlinear.sample(times)
    with np.errstate(all="ignore"):
        gaps = {name: np.abs(values - true[name]) for name, values in track.sample(times).items()}
    if point := point_of(track.model):
        gaps[POINT] = np.hypot(gaps[point[0]], gaps[point[1]])
    return {name: float(sizes.max()) for name, sizes in gaps.items()}


def study(setup: Setup, nominal: Run, state: str, report: Report) -> Orders:
    """Each series varies one option, and leaves the others as they are set. The offset is in `state` alone."""
    current = Experiment(nominal, setup.solver, setup.linear, part(report, 0, 4))
    span = float(np.ptp(current.snapshots.t))
    reach = float(f"{np.ptp(nominal.curves[state]) / 2 or 1:.0e}")
    offsets, sample_times = reach * np.logspace(-3.5, 0, 8), span / 2.0 ** np.arange(11, 3, -1)
    true = current.nonlinear(part(report, 0, 4))

    def largest(progress: Report, **change: Any) -> dict[str, float]:
        try:
            trial = Experiment(nominal, setup.solver, replace(setup.linear, **change), progress)
            track = trial.discrete(progress) if "sample_time" in change else trial.ltv(progress)
            own = trial.nonlinear(progress) if "offset" in change or setup.linear.feedback else true
        except Problem:
            return {}
        whole = min(track.t_end, own.t_end) - nominal.t_start > 0.9 * span
        return largest_gaps(track, own) if whole else {}

    def series(index: int, x: Array, changes: list[dict[str, Any]]) -> ErrorSeries:
        share = part(report, index, 4)
        return ErrorSeries(x, [largest(part(share, n, len(x)), **change) for n, change in enumerate(changes)])

    return Orders(
        state,
        series(0, offsets, [{"offset": {state: size}} for size in offsets.tolist()]),
        {
            how: series(
                index, np.array(_COUNTS, dtype=float), [{"snapshots": n, "interpolation": how} for n in _COUNTS]
            )
            for index, how in enumerate(INTERPOLATIONS, start=1)
        },
        series(3, sample_times, [{"sample_time": each} for each in sample_times.tolist()]),
    )


def _usual_state(setup: Setup, compared: Compared) -> str:
    """The state that has an offset, or else the first that A depends on. An offset in another would show nothing."""
    A = compared.comparison.snapshots.A
    is_felt = (np.ptp(A, axis=0) > 1e-9 * np.abs(A).max(axis=(0, 2))[:, None]).any(axis=0)
    return next(iter(setup.linear.offset), setup.model.states[int(is_felt.argmax())])


class OrdersOfError(Analysis[tuple[Setup, Run, str], Orders]):
    def question(self, situation: Situation) -> tuple[Setup, Run, str] | None:
        setup, options, compared = (
            situation.solved.setup,
            situation.options(ComparisonOptions),
            situation.answers.get(COMPARISON),
        )
        if options.page not in ORDERS_PAGES or compared is None or situation.is_dragging:
            return None
        state = options.offset_in or _usual_state(setup, compared)
        return setup if options.all_causes else without_other_causes(setup), situation.solved.nominal, state

    def work(self, question: tuple[Setup, Run, str], earlier: Orders | None, report: Report) -> Orders:
        return study(*question, report)


ORDERS = OrdersOfError()
