"""How the linear models' errors depend on the offset, the snapshot count and the sample time."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from odegui.lab.analyses.analysis import Analysis, Situation
from odegui.lab.analyses.comparison import COMPARISON, Compared, gaps
from odegui.lab.setup import Setup
from odegui.linear.experiment import Experiment
from odegui.linear.options import INTERPOLATIONS
from odegui.model.runtime.track import Run
from odegui.problem import Problem
from odegui.progress import Report, part
from odegui.solve.system import Array

ORDERS_PAGES = ("orders", "offset", "snapshots", "sample_time")
"""The pages of the Linear view that need this study."""
_COUNTS = (8, 16, 32, 64, 128, 256)


@dataclass(frozen=True)
class Series:
    x: Array
    largest: list[Mapping[str, float]]
    """Empty where a model could not be solved."""

    def of(self, name: str) -> Array:
        return np.array([each.get(name, np.nan) for each in self.largest])


@dataclass(frozen=True)
class Orders:
    state: str
    """The one that is given the offsets."""
    offset: Series
    snapshots: dict[str, Series]
    """For each interpolation."""
    sample_time: Series


def without_other_causes(setup: Setup) -> Setup:
    """On the path, and with snapshots enough to leave nothing but the error that a series varies."""
    return replace(
        setup.as_assumed,
        linear=replace(setup.linear, offset={}, input_error=0.0, pushes=(), snapshots=300, interpolation="cubic"),
    )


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
        return {name: float(np.abs(gap).max()) for name, gap in gaps(track, own)[1].items()} if whole else {}

    def series(index: int, x: Array, changes: list[dict[str, Any]]) -> Series:
        share = part(report, index, 4)
        return Series(x, [largest(part(share, n, len(x)), **change) for n, change in enumerate(changes)])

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
        setup, view, compared = situation.solved.setup, situation.view, situation.answers.get(COMPARISON)
        if view.choice("linear", "page", "") not in ORDERS_PAGES or compared is None or situation.is_dragging:
            return None
        state = view.choice("linear", "offset_in", "")
        state = state if state in setup.model.states else _usual_state(setup, compared)
        all_causes = view.choice("linear", "all_causes", False)
        return setup if all_causes else without_other_causes(setup), situation.solved.nominal, state

    def work(self, question: tuple[Setup, Run, str], earlier: Orders | None, report: Report) -> Orders:
        return study(*question, report)


ORDERS = OrdersOfError()
