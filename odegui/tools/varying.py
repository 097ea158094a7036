"""What a sweep can vary: a parameter, a start, or the solver's step or tolerance."""

from collections.abc import Mapping
from dataclasses import replace

from odegui.linear.options import LinearOptions
from odegui.model.model import Model
from odegui.model.quantities import Quantity
from odegui.model.runtime.track import Run
from odegui.options.names import value_named
from odegui.problem import Place, Problem, tr
from odegui.setup.setup import Setup
from odegui.solve.options import SolverOptions

_SOLVER_VALUES = ("step", "rtol")


def is_of_solver(model: Model, name: str) -> bool:
    """A model's own name wins."""
    return name in _SOLVER_VALUES and name not in model.quantities


def varied_name(model: Model, key: str) -> str:
    return key.strip() if is_of_solver(model, key.strip()) else value_named(model, key)


def refuse_size(model: Model, name: str) -> None:
    if name in model.sizes:
        raise Problem(tr("{name} sets the size of the model, and cannot be swept.", name=name))


def sweepable(model: Model) -> list[str]:
    names = [name for name in (*model.parameters, *model.states) if name not in model.sizes]
    return [*names, *(name for name in _SOLVER_VALUES if is_of_solver(model, name))]


def varied_quantity(model: Model, name: str) -> Quantity:
    if not is_of_solver(model, name):
        return model.quantities[name]
    if name == "step":
        return Quantity(name, "h", tr("Solver's step"), model.file.time_unit, above=0)
    return Quantity(name, "rtol", tr("Tolerance"), above=0)


def varied_caption(model: Model, name: str) -> str:
    caption = varied_quantity(model, name).caption
    return f"{caption}({model.t_start:g})" if name in model.states else caption


def with_varied(setup: Setup, values: Mapping[str, float]) -> Setup:
    """For a method that chooses its own steps, the step is the largest that it may take."""
    setup = setup.with_values({name: x for name, x in values.items() if not is_of_solver(setup.model, name)})
    for name, value in values.items():
        if not is_of_solver(setup.model, name):
            continue
        if name == "rtol" and setup.solver.fixed_step:
            message = tr("{method} has no tolerance. Vary its step.", method=setup.solver.method)
            raise Problem(message, Place(field="sweep vary"))
        setup = setup.with_solver(
            None, **{"max_step" if name == "step" and not setup.solver.fixed_step else name: value}
        )
    return setup


def without_varied(setup: Setup, *names: str) -> Setup:
    """The set-up without the choices that make no difference to runs in which these values are varied."""
    solver = setup.solver
    if "rtol" in names and is_of_solver(setup.model, "rtol"):
        solver = replace(solver, rtol=SolverOptions.rtol)
    if "step" in names and is_of_solver(setup.model, "step"):
        solver = replace(solver, step=1.0) if solver.fixed_step else replace(solver, max_step=1.0)
    values = {name: value for name, value in setup.values.items() if name not in names}
    return replace(setup, values=values, solver=solver, linear=setup.push or LinearOptions())


def present_value(setup: Setup, run: Run, name: str) -> float:
    if not is_of_solver(setup.model, name):
        return run.bound.values[name]
    return setup.solver.longest_step if name == "step" else setup.solver.rtol
