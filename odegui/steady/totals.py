"""Sums of the states that the equations never change, such as a whole population or the atoms in a reaction."""

import numpy as np
from scipy.linalg import qr, solve_triangular

from odegui.arrays import Array, all_in_row
from odegui.numbers import short
from odegui.problem import tr
from odegui.steady.balance import Balance
from odegui.steady.box import SearchBox

_TRIALS_FOR_A_STATE = 8
_FOLLOWS = 1e-13
"""A rate follows from the others if no more than this share of it is its own, at all the points that are tried."""
_NO_PART = 1e-11
"""A state whose rate has a smaller share in a total is in it only by rounding."""


def with_totals(balance: Balance, box: SearchBox, hints: Array) -> Balance:
    """The equilibria of such equations fill lines. Only those with the totals of the start can be reached."""
    count = len(balance.names)
    if count < 2 or not balance.is_first_order or not balance.is_smooth:
        return balance
    trials = _TRIALS_FOR_A_STATE * count
    misses = balance.misses(np.vstack([box.scatter(0, trials), box.scatter_round(box.centres(hints), 0, 2 * trials)]))
    is_usable = all_in_row(np.isfinite(misses.values))
    rates, roundings = misses.values[is_usable], misses.roundings[is_usable]
    if len(rates) < 2 * count or not rates.any(axis=0).all():
        return balance
    sizes = np.median(np.abs(rates) + roundings, axis=0).clip(1e-150)
    rates, roundings = rates / sizes, roundings / sizes
    scales = (np.abs(rates) + roundings / np.finfo(float).eps).max(axis=1, keepdims=True).clip(1e-150)
    upper, order = qr(rates / scales, mode="r", pivoting=True)
    rank = int(np.count_nonzero(np.abs(upper.diagonal()) > _FOLLOWS))
    if rank in (0, count):
        return balance
    weights = np.zeros((count - rank, count))
    weights[:, order[:rank]] = -solve_triangular(upper[:rank, :rank], upper[:rank, rank:]).T
    weights[:, order[rank:]] = np.eye(count - rank)
    weights[np.abs(weights) < _NO_PART] = 0.0
    weights = np.array([row if _holds(row, rates, roundings) else _refined(row, rates, roundings) for row in weights])
    is_kept = np.array([_holds(row, rates, roundings) for row in weights])
    totals = weights[is_kept] / sizes
    firsts = totals[np.arange(len(totals)), (totals != 0).argmax(axis=1)]
    return balance.keeping(totals / firsts[:, None], order[rank:][is_kept].tolist())


def _holds(weights: Array, rates: Array, roundings: Array) -> bool:
    return bool((np.abs(rates @ weights) <= 1000 * roundings @ np.abs(weights)).all())


def _refined(weights: Array, rates: Array, roundings: Array) -> Array:
    """A small weight is known only to the rounding of the large ones, until each point is judged by its own."""
    errors = (roundings + np.finfo(float).eps * np.abs(rates)) @ np.abs(weights)
    terms = rates * weights / errors.clip(1e-150)[:, None]
    others = np.setdiff1d(np.flatnonzero(weights), np.abs(weights).argmax())
    sizes = np.abs(terms[:, others]).max(axis=0).clip(1e-150)
    refined = weights.copy()
    refined[others] *= 1 - np.linalg.lstsq(terms[:, others] / sizes, terms.sum(axis=1))[0] / sizes
    return refined


def _in_words(balance: Balance) -> str:
    """Such as S + I + R."""

    def term(weight: float, name: str) -> str:
        size = short(abs(weight), 4)
        return f"{'−' if weight < 0 else '+'} {'' if size == '1' else size + ' '}{quantities[name].symbol}"

    quantities = balance.bound.model.quantities
    sums = ([term(*each) for each in zip(row, balance.names, strict=True) if each[0]] for row in balance.totals)
    return ", ".join(" ".join(terms).removeprefix("+ ") for terms in sums)


def note_on_totals(balance: Balance) -> list[str]:
    sentence = tr(
        "The equations conserve {totals}. Of a line or surface of equilibria, only those that match the start count.",
        totals=_in_words(balance),
    )
    return [sentence] if len(balance.totals) else []
