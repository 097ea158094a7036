"""Equations that are derived from a model, and have no events or switches of their own."""

from collections.abc import Sequence

from odegui.model.symbolic.calculus import jacobian, rates_in_detail
from odegui.model.symbolic.code_cache import BoundCode, CodeCache
from odegui.model.symbolic.codegen import Constants
from odegui.model.symbolic.expr import TIME, Expr, Variable
from odegui.model.symbolic.features import distances
from odegui.model.symbolic.slots import Slot, numbered
from odegui.solve.system import System


class SmoothEquations:
    """They are compiled once, and then given the values of their constants for each run."""

    def __init__(
        self,
        states: Sequence[Variable],
        rates: Sequence[Expr],
        constants: Sequence[Variable],
        inputs: Sequence[Expr] = (),
    ) -> None:
        """The solver is led to any thin pulse in the `inputs`."""
        self._states, self._rates, self._distances = states, rates, distances(inputs)
        self._code_cache = CodeCache({TIME.key: Slot("t"), **numbered("x", states), **numbered("p", constants)})

    def system(self, constants: Constants) -> System:
        program = BoundCode(self._code_cache, constants)
        rates = program.function("rates", lambda: self._rates)
        return System(
            rates=rates,
            live_rates=rates,
            jacobian=program.function("jacobian", lambda: jacobian(self._rates, self._states)),
            rates_in_detail=program.function("details", lambda: rates_in_detail(self._rates, self._states)),
            distances=program.function("distances", lambda: self._distances) if self._distances else None,
            program=program,
        )
