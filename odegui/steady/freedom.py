"""The small motions that constraints allow."""

from typing import NamedTuple

import numpy as np
from scipy.linalg import qr, solve_triangular

from odegui.arrays import Array

_IMPLIED = 1e-12
"""A constraint follows from the others if less than this share of it is its own."""


class Freedom(NamedTuple):
    kept: list[int]
    """The states that are left free, in their order."""
    moves: Array
    """A column for each of those: how all the states move with it."""


def freedom_of(normals: Array) -> Freedom:
    """Each constraint does away with one state. A rotation would mix states of different units, and lose digits."""
    upper, order = qr(normals / np.abs(normals).max(axis=1, keepdims=True).clip(1e-300), mode="r", pivoting=True)
    rank = np.count_nonzero(np.abs(upper.diagonal()) > _IMPLIED)
    moves = np.eye(len(order))[:, order[rank:]]
    if rank and moves.size:
        moves[order[:rank]] = -solve_triangular(upper[:rank, :rank], upper[:rank, rank:])
    return Freedom(sorted(order[rank:].tolist()), moves[:, order[rank:].argsort()])
