"""Evaluate single formulas in machine code, where they cost Python more than a call of the kernel does."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from odegui.arrays import Array
from odegui.progress import Pause
from odegui.solve.header import C
from odegui.solve.native.machine import Machine, borrowed
from odegui.solve.native.module import Module
from odegui.solve.system import Formula, Modes, Program, System, Vector, all_finite

_WORTH_A_CALL = 400
"""Python does about so many additions in the time that one call of the kernel takes."""
_WORTH_SAMPLING, _MANY_POINTS = 150, 100
"""numpy is as quick as the kernel on a smaller formula, and fewer points are not worth compiling for."""
_BLOCK = 500
"""So many points go to the kernel at once, which keeps the machine's memory small."""


def _sampling(module: Module, formula: Formula, size: int, count: int) -> Any:
    """The kernel's struct, with room for `count` points."""
    reserve, head = module.machine.reserve, (module.bind, module.pointer_to[formula], size, formula.length, count)
    return C.Sampling(*head, module.blocks([()]), reserve(8 * count * (1 + size)), reserve(8 * count * formula.length))


def sample(program: Program, formula: Formula, t: Array, x: Array) -> Array:
    """`formula.over` for a formula without modes, by the quicker way."""
    if len(t) == 1:  # Plain floats are far quicker than arrays of one number, and every frame asks for some.
        return np.array(formula.at(t.item(), x[:, 0].tolist(), ()), dtype=float)[:, None]
    if len(t) < _MANY_POINTS or formula.size < _WORTH_SAMPLING:
        return formula.over(t, x, ())
    with borrowed() as machine:
        block, results = min(len(t), _BLOCK), np.empty((formula.length, len(t)))
        sampling = _sampling(Module(machine, program, [formula], lambda: None), formula, len(x), block)
        address = machine.place(sampling)
        points = machine.numbers(sampling.points, block * (1 + len(x))).reshape(block, -1)
        # The last block overlaps the one before it, so that all are of one size.
        for first in (*range(0, len(t) - block, block), len(t) - block):
            some = slice(first, first + block)
            points[:, 0], points[:, 1:] = t[some], x[:, some].T
            machine.call("evaluate", address)
            results[:, some] = machine.numbers(sampling.results, block * formula.length).reshape(block, -1).T
        return results


class _InKernel:
    """A `Formula` whose single points the kernel evaluates."""

    def __init__(self, module: Module, formula: Formula, size: int) -> None:
        self._machine, self._formula = module.machine, formula
        self.size, self.length = formula.size, formula.length
        self._sampling = _sampling(module, formula, size, 1)
        self._address = module.machine.place(self._sampling)
        self._modes = self._sampling.constants + 8 * len(module.constants)

    def at(self, t: float, x: Vector, modes: Modes) -> Vector:
        machine = self._machine
        machine.put(self._sampling.points, [t, *x])
        if modes:
            machine.put(self._modes, modes)
        machine.call("evaluate", self._address, is_brief=True)
        results: Vector = machine.numbers(self._sampling.results, self.length).tolist()
        return results

    def under(self, modes: Modes) -> Callable[[float, Vector], Vector]:
        def strictly(t: float, x: Vector) -> Vector:
            results = self.at(t, x, modes)
            if not all_finite(results):
                raise ArithmeticError
            return results

        return strictly

    def over(self, t: Array, x: Array | Sequence[Array | float], modes: Modes) -> Array:
        return self._formula.over(t, x, modes)


def with_costly_formulas_in_kernel(machine: Machine, system: System, size: int, pause: Pause) -> System:
    """For a stiff method. The result can be used for as long as the machine is borrowed."""

    def quickest(formula: Formula) -> Formula:
        # Python pays for each number that it hands over or takes back, about as much as for two additions.
        if formula.size < _WORTH_A_CALL + 2 * (size + formula.length):
            return formula
        return _InKernel(Module(machine, system.program, [formula], pause), formula, size)

    jacobian = system.jacobian if system.is_large else quickest(system.jacobian)
    return replace(system, rates=quickest(system.rates), jacobian=jacobian)
