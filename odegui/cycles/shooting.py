"""Close an orbit that nearly closes, by Newton's method."""

from typing import NamedTuple

import numpy as np

from odegui.arrays import Array
from odegui.cycles.flow import Lost, Propagator

_MOST_ROUNDS, _MOST_HALVINGS, _ROUNDS_FOR_THE_PERIOD = 25, 6, 3
_CLOSED, _CLOSED_ENOUGH = 1e-11, 1e-8
"""As shares of each state's size. The second serves where rounding allows no better."""
_NUDGE = 1e-6
_FLAT = 1e-6
"""A direction with less than this slope leads along a family of orbits, and is not taken."""
_MOST_STRETCH = 0.3
"""The share by which one round may change the period."""


class Guess(NamedTuple):
    x: Array
    period: float
    sizes: Array


def closed(flow: Propagator, guess: Guess, has_free_period: bool) -> Guess | None:
    """None if the method does not get there."""
    try:
        guess = _with_best_period(flow, guess) if has_free_period else guess
        miss = _miss(flow, guess)
        for _ in range(_MOST_ROUNDS):
            if np.abs(miss).max() <= _CLOSED or (better := _improved(flow, guess, miss, has_free_period)) is None:
                break
            guess, miss = better
    except Lost:
        return None
    return guess if np.abs(miss).max() <= _CLOSED_ENOUGH else None


def _with_best_period(flow: Propagator, guess: Guess) -> Guess:
    """In a family of orbits, this keeps to the very one that the run is on."""
    for _ in range(_ROUNDS_FOR_THE_PERIOD):
        solution = flow.solution(guess.x, guess.period)
        end = np.array(solution.final_state)
        miss, way = flow.gap(end, guess.x) / guess.sizes, flow.rates(end, solution, True) / guess.sizes
        if not abs(surplus := float(miss @ way / (way @ way))) < _MOST_STRETCH * guess.period:
            break
        guess = guess._replace(period=guess.period - surplus)
    return guess


def _miss(flow: Propagator, guess: Guess) -> Array:
    miss: Array = flow.gap(flow.end(guess.x, guess.period), guess.x) / guess.sizes
    return miss


def _improved(flow: Propagator, guess: Guess, miss: Array, has_free_period: bool) -> tuple[Guess, Array] | None:
    x, period, sizes = guess
    matrix = flow.slopes(x, period, _NUDGE * sizes) * sizes / sizes[:, None] - np.eye(len(x))
    if has_free_period:  # The start may only move across the motion.
        solution = flow.solution(x, period)
        along, later = (
            flow.rates(x, solution, False) / sizes,
            flow.rates(np.array(solution.final_state), solution, True),
        )
        if not along.any():
            return None
        matrix = np.block([[matrix, (period * later / sizes)[:, None]], [along / np.linalg.norm(along), 0]])
    if not np.isfinite(matrix).all():
        return None
    least = _FLAT / max(float(np.linalg.norm(matrix, 2)), _FLAT)
    move = np.linalg.lstsq(matrix, -np.append(miss, 0.0) if has_free_period else -miss, rcond=least)[0]
    stretch = move[-1] if has_free_period else 0.0
    share = min(1.0, _MOST_STRETCH / abs(stretch)) if stretch else 1.0
    for halvings in range(_MOST_HALVINGS):
        part = share / 2**halvings
        trial = Guess(x + part * move[: len(x)] * sizes, period * (1 + part * stretch), sizes)
        try:
            if np.linalg.norm(own := _miss(flow, trial)) < (1 - part / 10) * np.linalg.norm(miss):
                return trial, own
        except Lost:
            continue
    return None
