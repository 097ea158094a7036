"""The equilibria of a run's equations, checked against that run."""

import math
from dataclasses import dataclass, field, replace
from functools import cmp_to_key
from itertools import pairwise

import numpy as np

from odegui.arrays import Array
from odegui.model.format.schema import Range
from odegui.model.runtime.bound import Bound
from odegui.model.runtime.track import Run
from odegui.model.symbolic.expr import Expr, varying_parts
from odegui.problem import tr
from odegui.progress import Pause
from odegui.solve.system import HAIR
from odegui.steady.balance import Balance
from odegui.steady.box import SearchBox
from odegui.steady.eigenvalues import eigenvalues_at
from odegui.steady.jumps import balances_on_jumps, box_with_shares, growth_on_jumps, with_fitting_shares
from odegui.steady.kinds import EquilibriumKind, Stability, growth_in_a_step, kind_of, stability_of
from odegui.steady.poles import roots_of
from odegui.steady.ranges import Ranges, box_of, hints_from
from odegui.steady.roots import MOST_ROOTS, Root, find_roots
from odegui.steady.run_ends import bounds_at_the_end, ends_at, has_come_to_rest
from odegui.steady.totals import note_on_totals, with_totals

_QUICK, _THOROUGH, _FROM_THE_END = (160, 2), (2000, 8), (2, 1)
"""How many starts Newton's method gets in a batch, and how many batches at most."""


@dataclass(frozen=True)
class Equilibrium:
    """Public: `state`, `eigenvalues`, `stability` and `kind`."""

    state: dict[str, float]
    eigenvalues: list[complex]
    """For a map, its multipliers."""
    stability: Stability
    kind: EquilibriumKind
    is_isolated: bool = field(repr=False)
    doubt: dict[str, float] = field(repr=False, compare=False)
    """Of the states that were searched for."""


@dataclass(frozen=True)
class Found:
    equilibria: list[Equilibrium]
    """Sorted by their states."""
    within: dict[str, Range]
    """The ranges of the states that had to be searched for."""
    notes: list[str]
    """What keeps the list from being the whole story."""
    roots: list[Root] = field(default_factory=list)
    sought: object = None
    """Equal for two searches whose plain equations have the same `roots`."""


def find_equilibria(
    run: Run, ranges: Ranges, pause: Pause, is_quick: bool = False, t: float = -math.inf, earlier: Found | None = None
) -> Found:
    """With the values that hold at the time `t`. A quick search keeps up with a slider. The places of `earlier`
    equilibria are tried first, and are not sought again if they cannot have moved.

    Raises Problem if the rates depend on the time."""
    with np.errstate(all="ignore"):
        balance = Balance(run.bound.at(t))
        box, hints = box_of(balance, ranges, [run]), hints_from([run], balance)
        balance = with_totals(balance, box, hints)
        effort, sought = _QUICK if is_quick else _THOROUGH, (balance.identity_of_places, *box.low, *box.high)
        roots = earlier.roots if earlier and list(earlier.within) == balance.names else []
        if not (earlier and earlier.sought == sought and _still_hold(balance, roots)):
            roots = find_roots(balance, box, hints, effort, pause, roots)
        found = _equilibria(balance, roots, box, hints, effort, pause)
        notes = []
        if run.bound.is_changing:
            notes.append(run.bound.note_on_changes)
        elif has_come_to_rest(run) and not any(ends_at(run, each.state) for each in found):
            rests = _rests_after_events(run, ranges, pause)
            found += rests
            if not rests and all(ranges[name][0] <= x <= ranges[name][1] for name, x in run.end_state.items()):
                notes.append(tr("The run ends at rest, or nearly so, where the equations alone have no equilibrium."))
    found.sort(key=cmp_to_key(_order))
    within = {name: ranges[name] for name in balance.names}
    return Found(found, within, [*_notes_on(balance, found), *notes], roots, sought)


def _still_hold(balance: Balance, roots: list[Root]) -> bool:
    """A term that is zero at rest, such as x'/c, can lose its value. In mild equations it then has none anywhere."""
    if not (roots and balance.is_smooth and balance.bound.compiled.is_mild):
        return False
    return bool(np.isfinite(balance.misses(roots[0].point[None]).values).all())


def _rests_after_events(run: Run, ranges: Ranges, pause: Pause) -> list[Equilibrium]:
    """Events may have changed a total or a state that has no rate, or have brought the motion to lie on a barrier."""
    for balance in map(Balance, bounds_at_the_end(run)):
        box, hints = box_of(balance, ranges, [run]), hints_from([run], balance)
        kept = with_totals(balance, box, hints)
        found = _equilibria(kept, find_roots(kept, box, hints, _FROM_THE_END, pause), box, hints, _FROM_THE_END, pause)
        if balance.can_rest_within(ranges) and (rests := [each for each in found if ends_at(run, each.state)]):
            return rests[:1]
    return []


def _equilibria(
    balance: Balance, roots: list[Root], box: SearchBox, hints: Array, effort: tuple[int, int], pause: Pause
) -> list[Equilibrium]:
    """Those at the `roots` of the plain equations, and on jumps. A root on a jump is judged as a rest there."""
    roots = [each for each in roots if not balance.bound.model.is_map or _is_attained(balance, each)]
    plain = [_plain(balance, root, pause) for root in roots]
    rough = [root.point for root, each in zip(roots, plain, strict=True) if np.isnan(each.eigenvalues).any()]
    found: list[Equilibrium] = []
    for on_jumps in balances_on_jumps(balance, box):
        starts = with_fitting_shares(on_jumps, np.vstack([hints, *rough]))
        for root in find_roots(on_jumps, box_with_shares(on_jumps, box), starts, effort, pause):
            pause()
            growth, repels = growth_on_jumps(on_jumps, root.point)
            rest = _equilibrium(on_jumps, root, [complex(np.nan, np.nan)] * len(growth), stability_of(growth))
            is_plain = any(_order(rest, each) == 0 for each in plain)
            if (is_plain or not repels) and all(_order(rest, each) for each in found):
                found.append(rest)
    return found + [each for each in plain if all(_order(each, rest) for rest in found)]


def _plain(balance: Balance, root: Root, pause: Pause) -> Equilibrium:
    pause()
    values = eigenvalues_at(balance, root)
    if balance.bound.model.is_map and np.isnan(values).any() and _only_wraps(balance):
        values = roots_of(balance.linear_model(root.point)[1])
    is_corner = np.isnan(values).any() and len(values) == 1 and len(balance.names) == 1 and root.is_isolated
    if balance.bound.model.is_map:
        # The slope of a step is known only to its rounding, which must not decide a flip.
        growth = growth_in_a_step(np.where(np.abs(values + 2) < 1e-13, -2, values))
        stability = _stability_by_steps(balance, root) if is_corner else stability_of(growth)
        found = _equilibrium(balance, root, (growth.real + 1j * values.imag).tolist(), stability)
        return replace(found, eigenvalues=(1 + values).tolist())
    stability = _stability_by_signs(balance, root) if is_corner else stability_of(values)
    return _equilibrium(balance, root, values.tolist(), stability)


def _only_wraps(balance: Balance) -> bool:
    """Whether all its jumps are such as mod makes, which has one slope on both sides."""
    return all(node.op != "sign" for node in varying_parts(balance.bound.compiled.live_rates))


def _is_attained(balance: Balance, root: Root) -> bool:
    """Just short of a jump, a map may come as near as rounding to a fixed point that it does not have."""
    rounded = np.array([float(f"{x:.6g}") for x in root.point.tolist()])
    tidy = np.where(np.isclose(rounded, root.point, rtol=1e-13, atol=0), rounded, root.point)[None]
    here, there = balance.misses(root.point[None]), balance.misses(tidy)
    explained = np.abs(here.values[0]) + np.abs(here.slopes[0]) @ np.abs(root.point) * 1e-6
    return bool((np.abs(there.values[0]) <= explained + 1e-6 * np.abs(root.point).max()).all())


def _stability_by_steps(balance: Balance, root: Root) -> Stability:
    """At the corner of a map with one state, an offset is judged once it has got to the side where it stays."""
    offsets = [np.outer([-1.0, 1.0], 1e6 * root.doubt + 1e-12 * np.abs(root.point) + HAIR)]
    for _ in range(3):
        offsets.append(offsets[-1] + balance.misses(root.point + offsets[-1]).values)
    growth = np.round(np.abs(offsets[3] / offsets[1]).ravel() - 1, 3)
    return stability_of(np.where(offsets[1].ravel() == 0, -1, growth).astype(complex))


def _stability_by_signs(balance: Balance, root: Root) -> Stability:
    """One state needs no slope. A side on which the rate has no value does not count."""
    sides = np.array([-1.0, 1.0])
    away = sides * balance.misses(root.point + np.outer(sides, 1000 * root.doubt + HAIR)).values[:, 0]
    return stability_of(away[np.isfinite(away)].astype(complex))


def _equilibrium(balance: Balance, root: Root, eigenvalues: list[complex], stability: Stability) -> Equilibrium:
    state = dict(zip(balance.bound.model.states, balance.states(root.point[None])[0].tolist(), strict=True))
    kind = kind_of(np.array(eigenvalues, dtype=complex)) if root.is_isolated else "degenerate"
    stability = "marginal" if stability == "stable" and not root.is_isolated else stability
    doubt = dict(zip(balance.names, root.doubt.tolist(), strict=False))
    return Equilibrium(state, eigenvalues, stability, kind, root.is_isolated, doubt)


def _order(one: Equilibrium, other: Equilibrium) -> int:
    """0 if they cannot be told apart."""
    for name, x in one.state.items():
        if abs(gap := x - other.state[name]) > 4 * (one.doubt.get(name, 0.0) + other.doubt.get(name, 0.0)):
            return 1 if gap > 0 else -1
    return 0


def _notes_on(balance: Balance, found: list[Equilibrium]) -> list[str]:
    notes = []
    if not all(each.is_isolated for each in found):
        notes.append(tr("The equilibria fill a whole line or surface, and only some of them are given."))
    notes += note_on_totals(balance)
    if len(found) >= MOST_ROOTS:
        notes.append(tr("The search stopped at {limit} equilibria. Try a smaller range.", limit=MOST_ROOTS))
    elif len(balance.bound.model.states) == 1 and not balance.bound.model.is_map:
        quantity = balance.bound.model.quantities[balance.names[0]]
        alike = [pair for pair in pairwise(found) if pair[0].stability == pair[1].stability != "marginal"]
        for pair in alike[:1]:
            low, high = (quantity.stated(each.state[quantity.name], 4) for each in pair)
            sentence = tr(
                "Between {low} and {high}, the rate changes its sign at a jump or a pole, which is no equilibrium.",
                low=f"{quantity.symbol} = {low}",
                high=high,
            )
            notes.append(sentence)
    return notes


def values_at(bound: Bound, found: list[Equilibrium], expressions: tuple[Expr, ...], t: float) -> Array:
    """Any of the model's expressions at these equilibria, indexed by expression first."""
    states = np.reshape([list(each.state.values()) for each in found], (len(found), len(bound.start)))
    return bound.live(*expressions).over(np.full(len(found), t), states.T, ())
