"""All that the page works out from a track, in order to draw it."""

from collections.abc import Iterable

from odegui.model.model import Model
from odegui.model.symbolic.expr import Expr, number, variable


class Columns:
    """The stage and the graphs name each expression by its number, and a track gives a row of them for any time."""

    def __init__(self, model: Model) -> None:
        self._model, self._numbers = model, dict[Expr, int]()
        self.formulas: list[tuple[Expr, ...]] = []
        """Those that take more than the time: a point on a curve or in a region, or another state."""

    @property
    def expressions(self) -> list[Expr]:
        return list(self._numbers)

    def one(self, expression: Expr) -> int:
        return self._numbers.setdefault(expression, len(self._numbers))

    def of(self, expressions: Iterable[Expr]) -> list[int]:
        return [self.one(each) for each in expressions]

    def shown(self, name: str) -> int:
        """A quantity, in the unit that the window shows."""
        return self.one(self._model.scope.named(name) * number(self._model.quantities[name].factor))

    def formula(self, roots: tuple[Expr, ...]) -> int:
        """Number 0 is the formula of the columns themselves."""
        self.formulas.append(roots)
        return len(self.formulas)

    def states(self) -> list[int]:
        """The formulas need them."""
        return self.of(variable(*state) for state in self._model.dynamics.states if self.formulas)
