"""A model's equilibria within ranges of its states."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from odegui.model.format.schema import Range
from odegui.model.runtime.bound import Bound
from odegui.model.runtime.track import Run
from odegui.numbers import short
from odegui.problem import tr
from odegui.progress import Pause
from odegui.solve.outcome import Outcome
from odegui.solve.system import Array
from odegui.steady.balance import Balance
from odegui.steady.kinds import EquilibriumKind, Stability, eigenvalues_at, kind_of, stability_of
from odegui.steady.roots import MOST_ROOTS, Box, find_roots

Ranges = Mapping[str, Range]
_MARGIN, _FARTHEST = 0.2, 100
"""As multiples of a range: how far past a run the window searches, and how far a run can widen the search."""
_QUICK, _THOROUGH = (120, 1), (2000, 8)
"""How many starts Newton's method gets in a batch, and how many batches at most."""


@dataclass(frozen=True)
class Equilibrium:
    """Public: `state`, `eigenvalues`, `stability` and `kind`."""

    state: dict[str, float]
    eigenvalues: list[complex]
    stability: Stability
    kind: EquilibriumKind
    is_isolated: bool = field(repr=False)
    point: Array = field(repr=False, compare=False)
    """In the unknowns of its `Balance`."""


def slider_ranges(bound: Bound) -> dict[str, Range]:
    """Those of the states, which lie round the model's own start unless its file gives them."""
    model = bound.model
    own = Bound(bound.compiled, {}, bound.signals).start
    return {name: model.quantities[name].span(start) for name, start in zip(model.states, own, strict=True)}


def wide_ranges(bound: Bound) -> dict[str, Range]:
    """Where the window searches: a little past a range that the file gives, and otherwise well to both sides of 0."""
    ranges = {}
    for name, (low, high) in slider_ranges(bound).items():
        quantity, reach = bound.model.quantities[name], 2 * max(abs(low), abs(high))
        is_given = quantity.low is not None and quantity.high is not None
        ranges[name] = (low - (high - low) / 10, high + (high - low) / 10) if is_given else (-reach, reach)
    return ranges


def ranges_round(runs: Sequence[Run], bound: Bound) -> dict[str, Range]:
    """The `wide_ranges`, widened to hold these runs with a margin. One that fails may have flown off."""
    ranges = wide_ranges(bound)
    for run in [each for each in runs if each.outcome is not Outcome.FAILED]:
        states = np.vstack([run.motion.coefficients[:, 0], run.solution.final_state]).T
        for (name, (low, high)), least, most in zip(
            ranges.items(), states.min(axis=1), states.max(axis=1), strict=True
        ):
            margin, farthest = _MARGIN * (most - least), _FARTHEST * (high - low)
            ranges[name] = max(min(low, least - margin), low - farthest), min(max(high, most + margin), high + farthest)
    return ranges


def box_of(balance: Balance, ranges: Ranges, varied: Range | None = None) -> Box:
    low, high = np.transpose([*(ranges[name] for name in balance.names), *([varied] if varied else [])])
    return Box(low.astype(float), high.astype(float))


def find_equilibria(balance: Balance, ranges: Ranges, pause: Pause, is_quick: bool = False) -> list[Equilibrium]:
    """Sorted by their states. A quick search keeps up with a slider, and is likelier to miss one."""
    found = []
    for root in find_roots(balance, box_of(balance, ranges), *(_QUICK if is_quick else _THOROUGH), pause):
        pause()
        with np.errstate(all="ignore"):
            values = eigenvalues_at(balance, root)
        state = dict(zip(balance.bound.model.states, balance.states(root.point[None])[0].tolist(), strict=True))
        kind = kind_of(values) if root.is_isolated else "degenerate"
        found.append(Equilibrium(state, values.tolist(), stability_of(values), kind, root.is_isolated, root.point))
    return found


def notes_on(found: list[Equilibrium]) -> list[str]:
    """What keeps a list of equilibria from being the whole story."""
    notes = []
    if not all(each.is_isolated for each in found):
        notes.append(tr("The equilibria fill a whole line or surface, and only some of them are given."))
    if len(found) >= MOST_ROOTS:
        notes.append(tr("The search stopped at {limit} equilibria. Try a smaller range.", limit=MOST_ROOTS))
    return notes


def ranges_in_words(balance: Balance, ranges: Ranges) -> str:
    """What a search has covered, in the units that the window shows."""

    def one(name: str) -> str:
        quantity = balance.bound.model.quantities[name]
        low, high = (short(end * quantity.factor, 3) + "°" * quantity.degrees for end in ranges[name])
        return f"{low} ≤ {quantity.symbol} ≤ {high}"

    listed = ", ".join(map(one, balance.names[:4])) + (", …" if len(balance.names) > 4 else "")
    return tr("Searched in {ranges}.", ranges=listed)
