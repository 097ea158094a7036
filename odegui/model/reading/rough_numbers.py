"""Rough numbers from a model that has not been solved, on which guesses at its picture can rest."""

import math
from collections.abc import Mapping

from odegui.model.model import Model
from odegui.model.symbolic.expr import ON_FLOATS, Expr, Kind, Variable, walk

_ANY_VALUE = 0.37
_LEAST_SHARE = 1e-6
"""A coordinate is moved by at least this share of its start, or rounding would hide what that does."""


def _applied(op: str, args: list[float]) -> float:
    try:
        return ON_FLOATS[op](*args) if op in ON_FLOATS else math.nan
    except (ArithmeticError, ValueError):
        return math.nan


class RoughNumbers:
    """Each answer is NaN where an expression cannot be worked out so simply."""

    def __init__(self, model: Model) -> None:
        self._model = model

    def value(self, expression: Expr, given: Mapping[str, float]) -> float:
        """With the model's own parameters. Whatever else is not `given` has one arbitrary value."""
        values: dict[Expr, float] = {}
        for node in walk([expression]):
            if node.op == "variable":
                known = self._model.parameters if node.key.kind is Kind.PARAMETER else given
                values[node] = known.get(node.key.spelling, _ANY_VALUE)
            else:
                values[node] = node.key if node.op == "number" else _applied(node.op, [values[x] for x in node.args])
        return values[expression] if math.isfinite(values[expression]) else math.nan

    def start(self, state: str) -> float:
        """0 where it is not known."""
        value = self.value(self._model.starts[state], {})
        return 0.0 if math.isnan(value) else value

    def scattered(self) -> list[dict[str, float]]:
        """A few states that have nothing special about them."""
        states = list(enumerate(self._model.states, start=1))
        return [{name: 0.6 + 0.5 * math.sin(seed * place) for place, name in states} for seed in (1.3, 2.9, 5.1)]

    def is_constant(self, expression: Expr) -> bool:
        first, *others = (self.value(expression, each) for each in self.scattered())
        return all(math.isclose(first, other, rel_tol=1e-9, abs_tol=1e-12) for other in others)

    def stiffness(self, coordinate: str, moved: list[str]) -> float:
        """How strongly a coordinate is accelerated backwards, for each unit by which those coordinates are moved."""
        equation = self._model.dynamics.equation_of.get(Variable(Kind.MOVING, coordinate, 2))
        if equation is None:
            return math.nan
        at_rest = dict.fromkeys(self._model.states, 0.0) | {f"{coordinate}''": 0.0}

        step = max(1.0, _LEAST_SHARE * abs(self.start(coordinate)))

        def change(names: list[str]) -> float:
            after = self.value(equation.residual, at_rest | dict.fromkeys(names, step))
            difference = after - (before := self.value(equation.residual, at_rest))
            return 0.0 if abs(difference) < 1e-9 * abs(before) else difference

        inertia = change([f"{coordinate}''"])
        return round(change(moved) / inertia, 12) if inertia else math.nan
