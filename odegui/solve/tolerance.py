"""How far each state may be off. The kernel keeps the floors, and its tolerance.c gives the rules."""

from collections.abc import Collection

import numpy as np

from odegui.arrays import Array
from odegui.solve.header import C
from odegui.solve.native.machine import Machine
from odegui.solve.options import SolverOptions
from odegui.solve.system import Vector

_NAMES = [name for name, _ in C.Tolerance._fields_]
_ROWS = {name: place for place, name in enumerate(_NAMES[_NAMES.index("before") :])}
_LOOSEST_BAND = 1e-6
"""The band of noise is a hundred tolerances wide, so that of a rough run would swallow the whole motion."""
_BELOW_RTOL = 1000
"""At a fine rtol, the floor stays so many times below it, so that it counts only where a state is near zero."""


class Tolerance:
    """It can be changed for as long as the machine is borrowed. `fields` is Python's copy of the kernel's struct."""

    def __init__(
        self, machine: Machine, options: SolverOptions, span: tuple[float, float], x: Vector, deep: Collection[int] = ()
    ) -> None:
        """The `deep` states grow back from a deep dip, and have to keep their digits all the way down."""
        self._machine, size = machine, len(x)
        self.t_start, self.t_end = span
        self.span = self.t_end - self.t_start
        self.rtol = options.attainable_rtol
        if options.fixed_step:  # A tolerance that was loosened for another method must not widen the band of noise.
            self.rtol = min(self.rtol, SolverOptions.rtol)
        self.band_rtol = min(self.rtol, _LOOSEST_BAND)
        self.share: float = min(C.USUAL_SHARE, self.rtol / _BELOW_RTOL)
        atol = -1 if options.fixed_step or options.atol is None else options.atol
        self._rows = np.zeros((len(_ROWS), size))
        self.peaks: Array = self._rows[_ROWS["peaks"]]
        self.floors: Array = self._rows[_ROWS["floors"]]
        """SciPy's methods hold on to this array."""
        self.depths: Array = self._rows[_ROWS["depths"]]
        self.band_arguments: list[float] = []
        """What a gauge reads after the state."""
        self._rows[_ROWS["before"]] = x
        if deep:
            self._rows[_ROWS["is_deep"], list(deep)] = 1
        first = machine.place(self._rows)
        rows = range(first, first + self._rows.nbytes, 8 * size)
        self.fields = C.Tolerance(size, 0, 0, 0, *span, self.rtol, self.band_rtol, atol, self.share, 0, 0, *rows)
        self.address = machine.place(self.fields)
        machine.call("begin_tolerance", self.address, is_brief=True)
        self.fetch()

    def fetch(self) -> None:
        """After the kernel has worked."""
        self._machine.read(self.address, self.fields)
        self._rows.reshape(-1)[:] = self._machine.numbers(self.fields.before, self._rows.size)
        self.band_arguments = [*self._rows[_ROWS["band_floors"]].tolist(), self.band_rtol]

    def reach(self, before: Vector, after: Vector) -> None:
        """The motion has come to a state, and a reset may have changed that."""
        self._machine.put(self.fields.before, [*before, *after])
        self._machine.call("reach", self.address, is_brief=True)
        self.fetch()

    def go_on_with(self, step: float) -> None:
        """The next stretch's first step. With 0 it looks ahead."""
        self.fields.step_to_go_on_with = step
        self._machine.write(self.address, self.fields)

    def foresee(self, peaks: Array) -> None:
        self._machine.put(self.fields.foreseen_peaks, peaks)
