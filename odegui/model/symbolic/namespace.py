"""The names of a model, and what has been noted about them as its equations were read."""

from collections.abc import Collection
from copy import copy
from dataclasses import dataclass
from typing import Self

from odegui.model.language.syntax import Node
from odegui.model.symbolic.calculus import rate, stepped
from odegui.model.symbolic.expr import Expr, Variable, substitute
from odegui.problem import Place


@dataclass(frozen=True)
class Term:
    """A part of an equation that may lose its value, as it was written."""

    node: Node
    operand: Node
    """The divisor, base or argument that would be to blame."""
    whole: Expr
    place: Place


class Namespace:
    """What each name stands for. Derivatives stay as variables here, for `Dynamics` to resolve."""

    def __init__(self, t_start: float = 0.0, is_map: bool = False) -> None:
        self.t_start, self.is_map = t_start, is_map
        self.later = stepped if is_map else rate
        """What primes do."""
        self.states: list[Variable] = []
        self.histories: dict[Variable, Expr] = {}
        self.lags: dict[Expr, Place] = {}
        """Of each state that is taken at an earlier time, with where that is first done."""
        self.opened: dict[tuple[Expr, Expr], str] | None = None
        """For a linear model, a probe is added to a value in place of delaying it. Their names, by value and lag."""
        self.block_states: Collection[str] = ()
        self.has_noise = False
        self.parameters: set[str] = set()
        self.moving: dict[str, int] = {}
        """States, solved-for names and inputs, with the order of derivative that the equations give."""
        self.undefined: set[str] = set()
        """Those among `moving` that nothing defines, so that they are either solved for or a mistake."""
        self.definitions: dict[str, Expr] = {}
        self.inputs: dict[str, Expr] = {}
        """They are among `moving` too. Only a delay looks inside them."""
        self.delayed: set[str] = set()
        """The inputs and parameters whose values are taken at another time, as in u(t - 1)."""
        self.warped: set[str] = set()
        """The inputs that are taken at a time which runs at another speed, as in u(2 t)."""
        self.used_starts: dict[Variable, None] = {}
        """Each E(0) that has been asked for."""
        self.terms: dict[Expr, Term] = {}
        """Each division, power and function call."""

    @property
    def names(self) -> list[str]:
        return [*self.moving, *self.definitions, *sorted(self.parameters)]

    def __contains__(self, name: str) -> bool:
        return name in self.parameters or name in self.moving or name in self.definitions

    def with_definitions(self, more: dict[str, Expr]) -> Self:
        wider = copy(self)
        wider.definitions = self.definitions | more
        return wider

    def with_inputs_written_out(self, value: Expr) -> tuple[Expr, set[str]]:
        """With their names too."""
        names: set[str] = set()
        while used := [each for each in value.varying if each.name in self.inputs]:
            names |= {each.name for each in used}
            [value] = substitute([value], {each: self.later(self.inputs[each.name], each.order) for each in used})
        return value, names
