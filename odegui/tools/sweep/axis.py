"""What a sweep varies, and over which values."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Self

import numpy as np

from odegui.arrays import Array
from odegui.model.format.schema import Range
from odegui.model.model import Model
from odegui.model.reading.rough_numbers import RoughNumbers
from odegui.numbers import round_step
from odegui.options.declaring import Options, option
from odegui.options.kinds import Numeric, Words
from odegui.problem import Place, Problem, tr
from odegui.setup.guesses import usual_sweep_span
from odegui.tools.varying import is_of_solver, refuse_size, sweepable, varied_name, varied_quantity

_GOLDEN_RATIO = 0.618034


@dataclass(frozen=True)
class SweptAxis:
    vary: str
    first: float
    last: float
    is_logarithmic: bool = False
    is_whole: bool = False

    def as_table(self) -> dict[str, Any]:
        return {"vary": self.vary, "from": self.first, "to": self.last}

    def in_sight(self, model: Model, zoom: Range | None) -> Self:
        """The range that has been zoomed to, or else its own, from the lower end to the higher."""
        factor = varied_quantity(model, self.vary).factor
        if zoom and (zoom[0] > 0 or not self.is_logarithmic):
            return replace(self, first=zoom[0] / factor, last=zoom[1] / factor)
        return replace(self, first=min(self.first, self.last), last=max(self.first, self.last))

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
        order = np.lexsort((places * _GOLDEN_RATIO % 1, -coarseness))
        return list(dict.fromkeys(self.at(order / max(count - 1, 1)).tolist()))


@lru_cache(maxsize=32)
def _usual_axis(model: Model, name: str) -> SweptAxis:
    if is_of_solver(model, name):
        step = round_step((model.t_end - model.t_start) / 200)
        return SweptAxis(name, *((step / 100, step) if name == "step" else (1e-10, 1e-2)), is_logarithmic=True)
    usual = model.parameters[name] if name in model.parameters else RoughNumbers(model).start(name)
    first, last = usual_sweep_span(model, name, usual)
    return SweptAxis(name, float(first), float(last), is_whole=model.quantities[name].whole)


@lru_cache(maxsize=8)
def usual_axes(model: Model) -> tuple[SweptAxis, SweptAxis]:
    """A map is over the first value and a start."""
    first, *others = sweepable(model)
    second = next((name for name in others if name in model.states), others[0])
    return _usual_axis(model, first), _usual_axis(model, second)


@dataclass(frozen=True)
class AxisChange(Options):
    """What a table says about an axis."""

    vary: str | None = option(None, Words(varied_name), key="vary")
    first: float | None = option(None, Numeric(), key="from")
    last: float | None = option(None, Numeric(), key="to")


def changed_axes(model: Model, table: object, own: SweptAxis, other: SweptAxis) -> tuple[SweptAxis, SweptAxis]:
    """Both, after the table has changed the first. A new name brings its own range, and the other's swaps the two."""
    if not isinstance(table, dict):
        raise Problem(tr("This must be a table of names and their values."), Place(field="up"))
    change = AxisChange().with_table(model, table)
    if change.vary == other.vary:
        own, other = other, own
    elif change.vary and change.vary != own.vary:
        refuse_size(model, change.vary)
        own = _usual_axis(model, change.vary)
    first, last = own.first if change.first is None else change.first, own.last if change.last is None else change.last
    if not 0 < abs(last - first) < 1e300:
        raise Problem(tr("A sweep needs two different values to go from and to."))
    if own.is_logarithmic and min(first, last) <= 0:
        raise Problem(tr("A step or a tolerance must be above 0."))
    return replace(own, first=first, last=last), other
