"""Machine code for the rates and Jacobian of a stiff method, where they cost Python more than a call of the kernel."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from odegui.progress import Pause
from odegui.solve.native.job import Job
from odegui.solve.native.machine import Machine
from odegui.solve.system import Array, Formula, Modes, System, Vector, all_finite

_WORTH_A_CALL = 1500
"""In operations. Python does about so many in the time that one call of the kernel takes."""


class _InKernel:
    """A `Formula` whose single points the kernel evaluates."""

    def __init__(self, job: Job, formula: Formula, result_count: int) -> None:
        self._job, self._formula, self._result_count = job, formula, result_count
        self.size = formula.size
        job.fields.steps = job.room_for(1, result_count)

    def at(self, t: float, x: Vector, modes: Modes) -> Vector:
        job = self._job
        job.move_to(t, x, modes)
        job.send()
        job.machine.call("evaluate", job.address)
        results: Vector = job.machine.numbers(job.fields.steps.numbers, self._result_count).tolist()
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
    """The result can be used for as long as the machine is borrowed."""

    def quickest(formula: Formula, result_count: int) -> Formula:
        if formula.size < _WORTH_A_CALL:
            return formula
        return _InKernel(Job(machine, system, [formula], size, pause), formula, result_count)

    return replace(system, rates=quickest(system.rates, size), jacobian=quickest(system.jacobian, size * size))
