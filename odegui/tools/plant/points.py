"""Where a model is linearised."""

from dataclasses import replace

import numpy as np

from odegui.control.modes import coordinates_of
from odegui.control.plant import OperatingPoint
from odegui.model.runtime.track import Run
from odegui.problem import Problem, tr


def place_of(point: OperatingPoint) -> str:
    """A sentence that says where the model has been linearised."""
    if not point.is_equilibrium:
        return tr("Frozen at t = {t:.3g}, which is no equilibrium.", t=point.t)
    model = point.bound.model
    quantities = [model.quantities[name] for name in (coordinates_of(model) or model.leading)[:4]]
    place = ", ".join(f"{it.symbol} = {it.stated(point.quantity(it.name), 3)}" for it in quantities)
    if point.bound.compiled.depends_on_time:
        return tr("About the equilibrium {place}, with the drive held as at t = {t:.3g}.", place=place, t=point.t)
    return tr("About the equilibrium {place}.", place=place)


def equilibrium_of(run: Run, t: float) -> OperatingPoint:
    """The state at that time if it is one. Otherwise, of those near the run, one that is not unstable comes first."""
    here = OperatingPoint.on(run, t)
    return (here.nearest_equilibrium() or here) if here.is_equilibrium else equilibrium_near(here, run)


def equilibrium_near(like: OperatingPoint, run: Run) -> OperatingPoint:
    states = run.motion.states(np.linspace(run.t_start, run.t_end, 200))
    guesses = states[:, 0], states[:, -1], states.mean(axis=1), np.zeros(len(states))
    found = [each for x in guesses if (each := replace(like, t=run.t_start, x=x).nearest_equilibrium())]
    if not found:
        raise Problem(tr("No equilibrium was found near this run."))
    return found[0] if not found[0].is_unstable else next((it for it in found if not it.is_unstable), found[0])
