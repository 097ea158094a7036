"""Choose a method for a set-up, as the window does."""

from dataclasses import replace

from odegui.model.model import Model
from odegui.problem import Place, Problem, tr
from odegui.setup.setup import Setup
from odegui.solve.options import EXPLICIT_METHODS, FIXED_STEP_METHODS, MATLAB_NAMES, METHODS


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


def methods_for(model: Model) -> tuple[str, ...]:
    """Only these end their steps on the corners of the noise."""
    return EXPLICIT_METHODS if model.has_white_noise else METHODS


def check_method(setup: Setup) -> None:
    if setup.solver.method not in (methods := methods_for(setup.model)):
        message = tr("With noise, the method must be one of {methods}.", methods=", ".join(methods))
        raise Problem(message, Place(field="method"))
