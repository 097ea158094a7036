"""The functions that scripts call."""

from collections.abc import Mapping
from os import PathLike

from odegui.lab import paths, pipeline
from odegui.lab.setup import Setup
from odegui.linear.comparison import Comparison
from odegui.model.model import Model
from odegui.model.runtime.track import Run

Values = Mapping[str, float | str]
File = str | PathLike[str]


def _setup(
    model: Model,
    values: Values | None,
    path: File | None,
    t_end: float | None,
    method: str | None,
    **numbers: float | str | None,
) -> Setup:
    setup = Setup.of(model).with_values(values) if values else Setup.of(model)
    if method or any(number is not None for number in numbers.values()):
        setup = setup.with_solver(method, **numbers)
    setup = setup if path is None else paths.with_file(setup, path)
    return setup if t_end is None else setup.with_t_end(t_end)


def simulate(
    model: Model,
    values: Values | None = None,
    *,
    t_end: float | None = None,
    method: str | None = None,
    rtol: float | None = None,
    atol: float | str | None = None,
    max_step: float | None = None,
    step: float | None = None,
    path: File | None = None,
) -> Run:
    """Solve a model. `values` sets parameters and starts, as in {"e": 0.8, "y'(0)": 15}.

    Bad input raises Problem. A run that cannot go on is returned, with the outcome FAILED.
    """
    return pipeline.run(_setup(model, values, path, t_end, method, rtol=rtol, atol=atol, max_step=max_step, step=step))


def linearize(
    model: Model,
    values: Values | None = None,
    *,
    snapshots: int | None = None,
    interpolation: str | None = None,
    sample_time: float | None = None,
    offset: Values | None = None,
    t_end: float | None = None,
    method: str | None = None,
    rtol: float | None = None,
    atol: float | str | None = None,
    max_step: float | None = None,
    step: float | None = None,
    path: File | None = None,
) -> Comparison:
    """Solve a model and its LTV and discrete LTV models, all started `offset` away from the nominal run."""
    setup = _setup(model, values, path, t_end, method, rtol=rtol, atol=atol, max_step=max_step, step=step)
    setup = setup.with_linear(offset, snapshots=snapshots, interpolation=interpolation, sample_time=sample_time)
    return pipeline.comparison(setup, pipeline.run(setup))
