"""Find the mass, volume or other coefficient that has come to zero where the equations no longer give a rate."""

from collections.abc import Iterator, Sequence

import numpy as np

from odegui.arrays import Array
from odegui.model.language.syntax import Node, Phrase, as_text, bare, descend
from odegui.model.runtime.bound import Bound
from odegui.model.symbolic.calculus import partial
from odegui.model.symbolic.dynamics import Equation
from odegui.model.symbolic.expr import ZERO, Expr, Variable, variables_in
from odegui.problem import joined, tr
from odegui.solve.system import Vector

_VANISHED = 1e-3
"""Of its size at the start. A run that fails at a zero gets far nearer to it than that."""
_DEPENDENT = 1e-5
"""The determinant of a matrix whose rows have length 1, below which they count as dependent."""
_MOST_NAMED = 6


def lost_coefficient(bound: Bound, t: float, x: Vector) -> str:
    """A sentence that names the line and what is 0 in it. Empty if the equations still give every unknown."""
    dynamics, moment = bound.model.dynamics, _Moment(bound, t, x)
    for block in dynamics.blocks:
        equations = [dynamics.equation_of[unknown] for unknown in block]
        columns = [partial([each.residual for each in equations], unknown) for unknown in block]
        if len(block) == 1 and columns[0][0].op == "number":
            continue
        for place, (unknown, column) in enumerate(zip(block, columns, strict=True)):
            if all(moment.shares(column) <= _VANISHED):
                own = next(row for row in (place, *range(len(block))) if column[row] is not ZERO)
                return _on_one(moment, unknown, column[own], equations[own])
        if len(block) > 1 and _are_dependent(np.array([moment.values(column) for column in columns]).T):
            return _on_several(block, equations)
    return ""


class _Moment:
    def __init__(self, bound: Bound, t: float, x: Vector) -> None:
        self.bound, self._now = bound, (t, x)
        self.is_at_start = t == bound.model.t_start

    def values(self, parts: Sequence[Expr], at_start: bool = False) -> Array:
        t, x = (self.bound.model.t_start, self.bound.start) if at_start else self._now
        return np.array(self.bound.live(*parts).at(t, x, ()))

    @np.errstate(all="ignore")
    def shares(self, parts: Sequence[Expr]) -> Array:
        """What is left of each since the start."""
        now = self.values(parts)
        return np.where(now == 0, 0.0, np.abs(now / self.values(parts, at_start=True)))


@np.errstate(all="ignore")
def _are_dependent(matrix: Array) -> bool:
    """Columns and rows are scaled first, so that units make no difference."""
    for axis in (0, 1):
        matrix = matrix / np.maximum(np.linalg.norm(matrix, axis=axis, keepdims=True), np.finfo(float).tiny)
    return bool(np.isfinite(matrix).all() and abs(np.linalg.det(matrix)) < _DEPENDENT)


def _factors(product: Expr) -> Iterator[Expr]:
    """Each after its own factors. The zeros of all of them are zeros of the product."""
    if product.op in ("mul", "neg", "div", "pow", "sqrt"):
        yield from _factors(product.args[0])
    if product.op == "mul":
        yield from _factors(product.args[1])
    yield product


def _spellings(bound: Bound, equation: Equation) -> dict[Expr, str]:
    """Of the model's names, and of the parts of that equation as they were typed."""
    scope, statement = bound.model.scope, equation.statement
    nodes: list[Node] = [*descend(statement.left), *descend(statement.right)] if statement else []
    spellings = {scope.lower(Phrase(node, equation.place)): as_text(bare(node)) for node in nodes}
    return spellings | {scope.named(name): name for name in (*scope.names, *bound.model.states, "t")}


def _on_one(moment: _Moment, unknown: Variable, coefficient: Expr, equation: Equation) -> str:
    spellings, factors = _spellings(moment.bound, equation), list(_factors(coefficient))
    vanished = [each for each, share in zip(factors, moment.shares(factors), strict=True) if share <= _VANISHED]
    facts = {"line": equation.place.line, "rate": unknown.spelling}
    if factor := next((each for each in vanished if each in spellings), None):
        cause = tr("On line {line}, {rate} is multiplied by {name}, which is 0.", name=spellings[factor], **facts)
        advice = tr("Start with another value.") if moment.is_at_start else tr("End the run before then.")
        return joined(cause, advice)
    held = {each.name for each in variables_in([coefficient])}
    zeros = [name for name, value in moment.bound.parameters.items() if not value and name in held]
    cause = tr("On line {line}, what multiplies {rate} is 0.", **facts)
    return joined(cause, tr("It holds {values}.", values=", ".join(f"{name} = 0" for name in zeros)) if zeros else "")


def _on_several(block: Sequence[Variable], equations: Sequence[Equation]) -> str:
    lines = ", ".join(list(dict.fromkeys(str(each.place.line) for each in equations))[:_MOST_NAMED])
    names = ", ".join(each.spelling for each in block[:_MOST_NAMED])
    return tr("The equations on line {lines} cannot tell {names} apart there.", lines=lines, names=names)
