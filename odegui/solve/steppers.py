"""Choose who takes the steps of each stretch of a run."""

from bisect import bisect_right

from odegui.progress import Report
from odegui.solve.explicit import ExplicitStepper
from odegui.solve.fixed import FixedStepper
from odegui.solve.native import engine
from odegui.solve.native.formulas import with_costly_formulas_in_kernel
from odegui.solve.native.job import Job
from odegui.solve.native.kernel_stepper import KernelStepper, stepping_job
from odegui.solve.native.machine import Machine
from odegui.solve.options import IMPLICIT_METHODS, STIFF_METHODS, SolverOptions
from odegui.solve.regime import Field, Regime
from odegui.solve.stepper import Stepper
from odegui.solve.stiff import StiffStepper
from odegui.solve.system import System, Vector
from odegui.solve.tolerance import Tolerance


def kernel_steps(method: str) -> bool:
    return method not in IMPLICIT_METHODS and engine.loaded() is not None


class Steppers:
    """The kernel steps the explicit methods, except along a switch. Without a machine, Python does."""

    def __init__(
        self, machine: Machine | None, system: System, options: SolverOptions, tolerance: Tolerance, report: Report
    ) -> None:
        def pause() -> None:
            report(tolerance.t_start)

        self._system, self._options, self._tolerance = system, options, tolerance
        self._job: Job | None = None
        self._in_python: type[Stepper] = FixedStepper if options.fixed_step else ExplicitStepper
        if options.method in STIFF_METHODS:
            self._in_python = StiffStepper
        if options.method in IMPLICIT_METHODS:
            if machine:
                self._system = with_costly_formulas_in_kernel(machine, system, len(tolerance.floors), pause)
        elif machine:
            self._job = stepping_job(machine, system, options, tolerance, pause)

    def starting_at(self, regime: Regime, t: float, x: Vector) -> Stepper:
        """It steps as far as the system's next break, or the end of the run."""
        breaks, t_end = self._system.breaks, self._tolerance.t_end
        upcoming = bisect_right(breaks, t)
        bound = min(breaks[upcoming], t_end) if upcoming < len(breaks) else t_end
        arguments = Field(self._system, regime), self._options, self._tolerance, t, x, bound
        if self._job is None or regime.slides:
            return self._in_python(*arguments)
        return KernelStepper(self._job, self._in_python, *arguments)
