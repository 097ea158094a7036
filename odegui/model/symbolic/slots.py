"""Where generated code finds the value of each variable."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from odegui.model.symbolic.expr import Variable

Storage = Literal["t", "x", "m", "p", "waves", "results"]
"""The time, the state and what is passed after it, the modes, or the constants of the run. The last two are
for machine code alone."""


class Slot(NamedTuple):
    array: Storage
    position: int = 0

    @property
    def is_moving(self) -> bool:
        return self.array in ("t", "x", "waves")


def numbered(array: Storage, variables: Iterable[Variable], first: int = 0) -> dict[Variable, Slot]:
    return {each: Slot(array, position) for position, each in enumerate(variables, start=first)}
