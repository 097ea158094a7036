"""Where a point of a scene would be at each of the model's equilibria."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from odegui.model.model import Point
from odegui.model.runtime.bound import Bound
from odegui.problem import Problem
from odegui.solve.system import Array
from odegui.steady.balance import Balance
from odegui.steady.search import Equilibrium, find_equilibria, wide_ranges


@dataclass(frozen=True)
class _Asked:
    """Two are equal if their equilibria are, so that dragging the start needs no new search."""

    identity: object
    balance: Balance = field(compare=False)


@lru_cache(maxsize=16)
def _equilibria(asked: _Asked) -> list[Equilibrium]:
    return find_equilibria(asked.balance, wide_ranges(asked.balance.bound), lambda: None, is_quick=True)


class Rests:
    """Equations that depend on the time have none."""

    def __init__(self, bound: Bound) -> None:
        self._balance: Balance | None = None
        with suppress(Problem):
            self._balance = Balance(bound)
        self.equilibria = _equilibria(_Asked(self._balance.identity, self._balance)) if self._balance else []

    def places(self, point: Point, t: float) -> Array:
        """Indexed by axis, then equilibrium. They move if the point depends on the time, as in a turning frame."""
        if self._balance is None or not self.equilibria:
            return np.empty((2, 0))
        return self._balance.values(point, np.array([each.point for each in self.equilibria]), t)
