"""All that the page works out from a track, in order to draw it."""

import math
from collections.abc import Iterable
from copy import copy
from typing import NamedTuple

from odegui.model.camera import Camera
from odegui.model.format.schema import Range
from odegui.model.model import Model
from odegui.model.symbolic.expr import Expr, number, variable


class Detail(NamedTuple):
    """How closely a curve is looked at."""

    span: float = math.inf
    is_log: bool = False


class Columns:
    """The stage and the graphs name each expression by its number, and a track gives a row of them for any time."""

    def __init__(self, model: Model) -> None:
        self._model, self._numbers = model, dict[Expr, int]()
        self.formulas: list[tuple[Expr, ...]] = []
        """Those that take more than the time: a point on a curve or in a region, or another state."""
        self.curves: dict[int, Detail] = {}
        """Those that are drawn over the whole run."""
        self._camera = Camera()

    def seen_from(self, camera: Camera) -> "Columns":
        """These same columns, for a scene that is seen through that camera."""
        seen = copy(self)
        seen._camera = camera
        return seen

    @property
    def expressions(self) -> list[Expr]:
        return list(self._numbers)

    def one(self, expression: Expr) -> int:
        return self._numbers.setdefault(self._camera.fixed_in([expression])[0], len(self._numbers))

    def of(self, expressions: Iterable[Expr]) -> list[int]:
        return [self.one(each) for each in expressions]

    def curve(self, expression: Expr, zoom: Range | None = None, is_log: bool = False) -> int:
        column = self.one(expression)
        known = self.curves.get(column, Detail())
        self.curves[column] = Detail(min(known.span, zoom[1] - zoom[0] if zoom else math.inf), known.is_log or is_log)
        return column

    def shown(self, name: str, zoom: Range | None, is_log: bool | None) -> int:
        """The curve of a quantity, in the unit that the window shows."""
        return self.curve(
            self._model.scope.named(name) * number(self._model.quantities[name].factor), zoom, bool(is_log)
        )

    @property
    def curve_expressions(self) -> list[Expr]:
        return [expression for expression, column in self._numbers.items() if column in self.curves]

    def formula(self, roots: tuple[Expr, ...]) -> int:
        """Number 0 is the formula of the columns themselves."""
        self.formulas.append(tuple(self._camera.fixed_in(roots)))
        return len(self.formulas)

    def states(self) -> list[int]:
        """The formulas need them."""
        return self.of(variable(*state) for state in self._model.dynamics.states)
