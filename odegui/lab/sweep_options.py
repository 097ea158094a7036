"""The options of the tools that solve many runs: what a sweep varies and over which values, and a cloud's size."""

from dataclasses import dataclass

import numpy as np

from odegui.model.model import Model
from odegui.problem import Place, Problem, tr
from odegui.solve.system import Array

MOST_RUNS, MOST_MAP_SIZE = 2000, 512
SOLVER_VALUES = ("step", "rtol")


def is_of_solver(model: Model, name: str) -> bool:
    """A model's own name wins."""
    return name in SOLVER_VALUES and name not in model.quantities


def _check_count(count: float, most: int, field: str) -> None:
    if not 2 <= count <= most or count != int(count):
        raise Problem(tr("This must be a whole number, from 2 to {limit}.", limit=most), Place(field=field))


@dataclass(frozen=True)
class Axis:
    """A value to vary, and its range."""

    vary: str
    first: float
    last: float
    is_logarithmic: bool = False
    is_whole: bool = False

    def check(self, field: str) -> None:
        if not 0 < abs(self.last - self.first) < 1e300:
            raise Problem(tr("A sweep needs two different values to go from and to."), Place(field=field))
        if self.is_logarithmic and min(self.first, self.last) <= 0:
            raise Problem(tr("A step or a tolerance must be above 0."), Place(field=field))

    def at(self, shares: Array) -> Array:
        """The values at these shares of the way from the first to the last."""
        if self.is_logarithmic:
            return self.first ** (1 - shares) * self.last**shares
        values = self.first * (1 - shares) + self.last * shares
        return np.round(values) if self.is_whole else values

    def share(self, value: float) -> float:
        first, last, own = (
            np.log([self.first, self.last, value]) if self.is_logarithmic else (self.first, self.last, value)
        )
        return min(max(float((own - first) / (last - first)), 0.0), 1.0)

    def coarse_to_fine(self, count: int) -> list[float]:
        """Evenly spaced values: first the two ends, and then so that the whole range fills in evenly."""
        places = np.arange(count)
        coarseness = places & -places
        coarseness[[0, -1]] = 2 * count
        # Among equals the order is scattered, or the picture would fill from one side.
        order = np.lexsort((places * 0.618034 % 1, -coarseness))
        return list(dict.fromkeys(self.at(order / (count - 1)).tolist()))


@dataclass(frozen=True)
class SweepOptions:
    across: Axis
    up: Axis
    """The second value of a map."""
    runs: int = 20
    diagram_runs: int = 400
    map_size: int = 128
    """The number of runs along each side of a map."""
    skip: float | None = None
    """All before this time is left out. None leaves out the first half in a diagram, and elsewhere nothing."""
    target: float | None = None
    """For the outcome, in the unit that it is shown in."""

    def check(self) -> None:
        _check_count(self.runs, MOST_RUNS, "sweep runs")
        _check_count(self.diagram_runs, MOST_RUNS, "sweep diagram_runs")
        _check_count(self.map_size, MOST_MAP_SIZE, "sweep map_size")
        self.across.check("sweep last")
        self.up.check("map last")


@dataclass(frozen=True)
class CloudOptions:
    count: int = 1000
    radius: float = 0.01
    """As a share of the sliders' ranges."""

    def check(self) -> None:
        _check_count(self.count, MOST_RUNS, "cloud count")
        if not 1e-6 <= self.radius <= 1:
            raise Problem(tr("A cloud's radius must lie between 0.0001 % and 100 %."), Place(field="cloud radius"))
