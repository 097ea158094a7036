"""The kernel's steps, for a run whose events the full rules watch.

They are the very steps that the kernel takes in a whole run, so a marker that it doubts changes no step. Only
the time of a reset can move, by a rounding, since Python then finds it.
"""

import numpy as np

from odegui.progress import Pause
from odegui.solve.native.job import Job
from odegui.solve.native.layout import Status
from odegui.solve.native.machine import Machine
from odegui.solve.native.watches import formulas_of
from odegui.solve.options import SolverOptions
from odegui.solve.regime import Field
from odegui.solve.stepper import LARGEST_BATCH, Stepper
from odegui.solve.steps import Steps
from odegui.solve.system import System, Vector
from odegui.solve.tolerance import Tolerance


def stepping_job(machine: Machine, system: System, options: SolverOptions, tolerance: Tolerance, pause: Pause) -> Job:
    """One such job serves all the stretches of a run."""
    job = Job(machine, system.program, formulas_of(system), len(tolerance.floors), pause)
    job.prepare_to_step(system, options, tolerance)
    job.fields.steps = job.room_for(LARGEST_BATCH, _row_width(job))
    return job


def _row_width(job: Job) -> int:
    return 2 + (job.degree + 1) * job.size


class KernelStepper(Stepper):
    """At anything unusual, such as the edge of the equations' domain, a Python stepper takes over the stretch."""

    def __init__(
        self,
        job: Job,
        make_successor: type[Stepper],
        field: Field,
        options: SolverOptions,
        tolerance: Tolerance,
        t: float,
        x: Vector,
        bound: float,
    ) -> None:
        super().__init__(field, options, tolerance, t, x, bound)
        self._job, self._make_successor = job, make_successor
        self._successor: Stepper | None = None
        job.move_to(t, x, field.regime.modes)
        job.fields.status, job.fields.bound = Status.BEGINNING, bound
        job.fields.h = job.fields.evaluations = 0

    def advance(self, count: int) -> Steps | None:
        if not count or self.t >= self.bound:
            return None
        if self._job.fields.status != Status.GIVEN_UP and (steps := self._advance_kernel(count)):
            return steps
        return self._advance_successor(count)

    def _advance_kernel(self, count: int) -> Steps | None:
        job, tolerance = self._job, self.tolerance
        tolerance.reach(self.t, self.x)
        job.send_tolerance(tolerance)
        job.fields.batch_left = count
        job.call("advance")
        rows = job.collect(job.fields.steps, _row_width(job))
        self.evaluations = job.fields.evaluations
        if not len(rows):
            return None
        job.fetch_tolerance(tolerance)
        self.t, self.x, self.h = job.fields.t, job.x, job.fields.h
        steps = Steps(np.append(rows[:, 0], self.t), rows[:, 2:].reshape(len(rows), -1, job.size))
        tolerance.follow(steps)
        return steps

    def _advance_successor(self, count: int) -> Steps | None:
        if self._successor is None:
            self.tolerance.step_to_go_on_with = self.h or self.tolerance.step_to_go_on_with
            self._successor = self._make_successor(self.field, self.options, self.tolerance, self.t, self.x, self.bound)
            self._successor.evaluations += self.evaluations
        successor = self._successor
        steps = successor.advance(count)
        self.t, self.x, self.h = successor.t, successor.x, successor.h
        self.stalled, self.evaluations = successor.stalled, successor.evaluations
        return steps
