"""The events that fired in a run."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from odegui.arrays import Array
from odegui.solve.system import Vector


class Firing(NamedTuple):
    t: float
    event: int
    direction: int
    before: Vector
    after: Vector


class Firings:
    """In order, as one table of numbers, since a diagram of many runs holds hundreds of thousands of them."""

    def __init__(self, rows: Array) -> None:
        """A row has the fields of a `Firing`, one after the other."""
        self.rows = rows
        self._size = (rows.shape[1] - 3) // 2

    @property
    def times(self) -> Array:
        return self.rows[:, 0]

    @property
    def events(self) -> NDArray[np.intp]:
        return self.rows[:, 1].astype(np.intp)

    @property
    def before(self) -> Array:
        """Indexed by firing, then state."""
        return self.rows[:, 3 : 3 + self._size]

    @property
    def after(self) -> Array:
        return self.rows[:, 3 + self._size :]

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, number: int) -> Firing:
        return next(iter(Firings(self.rows[[number]])))

    def __iter__(self) -> Iterator[Firing]:
        columns = self.times, self.events, self.rows[:, 2].astype(int), self.before, self.after
        return map(Firing, *(column.tolist() for column in columns))


class FiringLog:
    """The firings of a run that is being solved."""

    def __init__(self, state_count: int) -> None:
        self._blocks = [np.empty((0, 3 + 2 * state_count))]
        self._count = 0

    def __len__(self) -> int:
        return self._count

    def add_rows(self, rows: Array) -> None:
        self._blocks.append(rows)
        self._count += len(rows)

    def add(self, firings: Sequence[Firing]) -> None:
        if firings:
            self.add_rows(np.array([[*each[:3], *each.before, *each.after] for each in firings]))

    def keep_first(self, count: int) -> None:
        self._blocks, self._count = [self.whole().rows[:count]], count

    def whole(self) -> Firings:
        return Firings(np.concatenate(self._blocks))
