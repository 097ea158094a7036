"""Where equilibria are searched for."""

from collections.abc import Mapping, Sequence

import numpy as np

from odegui.arrays import Array
from odegui.model.format.schema import Range
from odegui.model.runtime.bound import Bound
from odegui.model.runtime.track import Run
from odegui.numbers import short
from odegui.problem import tr
from odegui.solve.outcome import Outcome
from odegui.steady.balance import Balance
from odegui.steady.box import SearchBox

Ranges = Mapping[str, Range]
_PAST_A_RUN, _PAST_A_SLIDER = 0.2, 0.1
"""As shares of each one's range."""
_USUAL_GROWTH = 1000
"""A run that grows by more than this after its first tenth is flying off."""
_FARTHEST = 1e100
"""Further out, the cube of a state would overflow."""


def slider_ranges(bound: Bound) -> dict[str, Range]:
    """Those of the states, which lie round the model's own start unless its file gives them."""
    model = bound.model
    own = Bound(bound.compiled, {}, bound.signals).start
    return {name: model.quantities[name].span(start) for name, start in zip(model.states, own, strict=True)}


def ranges_round(runs: Sequence[Run], bound: Bound) -> dict[str, Range]:
    """They hold the sliders and these runs, but for one that fails, which may have flown off.

    A slider whose range is only guessed is searched well to both sides of 0.
    """
    ranges = {}
    for name, (low, high) in slider_ranges(bound).items():
        quantity, reach = bound.model.quantities[name], 2 * max(abs(low), abs(high))
        if quantity.low is None or quantity.high is None:
            low, high = -reach, reach
        for run in runs:
            curve = run.curves[name][:1] if run.outcome is Outcome.FAILED else run.curves[name]
            least, most = np.clip([np.fmin.reduce(curve), np.fmax.reduce(curve)], -_FARTHEST, _FARTHEST).tolist()
            margin = _PAST_A_RUN * (most - least)
            low, high = min(low, least - margin), max(high, most + margin)
        ranges[name] = low, high
    return ranges


def ranges_in_sight(run: Run, zoom: Ranges) -> dict[str, Range]:
    """Those round the run, and what a picture shows besides: a little past the sliders, or as far as it is zoomed."""
    ranges = ranges_round([run], run.bound)
    for name, (low, high) in slider_ranges(run.bound).items():
        margin = _PAST_A_SLIDER * (high - low)
        ends = [*ranges[name], low - margin, high + margin, *zoom.get(name, ())]
        ranges[name] = min(ends), max(ends)
    return ranges


def box_of(balance: Balance, ranges: Ranges, runs: Sequence[Run], varied: Range | None = None) -> SearchBox:
    """Where a run that grows without end has made a range wide, the usual size is taken from its early part."""

    def usual(name: str) -> float:
        curves = [run.curves[name] for run in runs if np.ptp(run.curves[name]) > np.ptp(ranges[name]) / 2]
        early = max((float(np.abs(curve[: len(curve) // 10 + 1]).max()) for curve in curves), default=np.inf)
        return _USUAL_GROWTH * early if early > 0 else np.inf

    rows = [(*ranges[name], usual(name)) for name in balance.names]
    return SearchBox(*np.array([*rows, (*varied, np.inf)] if varied else rows, dtype=float).T.copy())


def hints_from(runs: Sequence[Run], balance: Balance) -> Array:
    """The ends of these runs and their starts, in the states that are searched for."""
    states = [*(run.end_state for run in runs if run.outcome is not Outcome.FAILED), balance.bound.starts]
    return np.array([[state[name] for name in balance.names] for state in states])


def ranges_in_words(bound: Bound, ranges: Ranges) -> str:
    """What a search has covered, in the units that the window shows."""

    def one(name: str) -> str:
        quantity = bound.model.quantities[name]
        low, high = (short(end * quantity.factor, 3) + ("°" if quantity.degrees else "") for end in ranges[name])
        return f"{low} ≤ {quantity.symbol} ≤ {high}"

    listed = ", ".join(map(one, list(ranges)[:4])) + (", …" if len(ranges) > 4 else "")
    return tr("Searched in {ranges}.", ranges=listed)
