"""Choose a method for a set-up, as the window does."""

from dataclasses import replace

from odegui.problem import tr
from odegui.setup.setup import Setup
from odegui.solve.options import FIXED_STEP_METHODS, MATLAB_NAMES


def method_name(method: str) -> str:
    return {"SymplecticEuler": tr("Symplectic Euler"), "BackwardEuler": tr("Backward Euler")}.get(method, method)


def long_method_name(method: str) -> str:
    """With the name of MATLAB's nearest solver, if it has one."""
    matlab = [name for name, own in MATLAB_NAMES.items() if own == method]
    return f"{method} ({matlab[0]})" if matlab else method_name(method)


def usual_step(setup: Setup) -> float:
    """A round step for a fixed-step method, if none has been chosen."""
    return setup.solver.step or float(f"{(setup.t_end - setup.model.t_start) / 700:.0e}")


def with_method(setup: Setup, method: str) -> Setup:
    step = usual_step(setup) if method in FIXED_STEP_METHODS else setup.solver.step
    return replace(setup, solver=replace(setup.solver, method=method, step=step))
