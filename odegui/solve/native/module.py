"""A model's module in one machine."""

from collections.abc import Sequence

from odegui.progress import Pause
from odegui.solve.native.machine import Machine
from odegui.solve.system import Formula, Program


class Module:
    """Formulas in machine code, with the constants of one run."""

    def __init__(self, machine: Machine, program: Program, formulas: Sequence[Formula], pause: Pause) -> None:
        self.machine, listing = machine, program.listing(formulas, pause)
        self.bind, *pointers = machine.functions(listing, pause)
        self.pointer_to: dict[Formula | None, int] = {None: 0, **dict(zip(formulas, pointers, strict=True))}
        self.costliest, self.room = max(listing.costs), listing.room
        self.constants = [machine.place(each.packed) if hasattr(each, "packed") else each for each in program.constants]

    def blocks(self, modes_of_each: Sequence[Sequence[float]]) -> int:
        """The address of a block of constants for each set of modes, one after the other."""
        first = self.machine.reserve(8 * self.room * len(modes_of_each))
        for index, modes in enumerate(modes_of_each):
            self.machine.put(first + 8 * self.room * index, [*self.constants, *modes])
        return first
