"""The LTV model x' = dx0(t) + A(t) (x - x0(t)) + B(t) (u - u0(t)), as a system for the solver."""

from dataclasses import replace
from functools import lru_cache

from odegui.linear.snapshots import TABLE, Snapshots, snapshot_terms
from odegui.model.runtime.bound import Bound
from odegui.model.runtime.compiled import Compiled
from odegui.model.runtime.smooth import SmoothEquations
from odegui.model.symbolic.expr import Expr, total, variable
from odegui.solve.system import System


@lru_cache(maxsize=8)
def _equations(nominal: Compiled, steered: Compiled) -> SmoothEquations:
    terms = snapshot_terms(nominal)
    away = [variable(*state) - x0 for state, x0 in zip(steered.states, terms.x0, strict=True)]
    away += [u - u0 for u, u0 in zip(steered.inputs, terms.u0, strict=True)]

    def rate(dx0: Expr, row_of_A: list[Expr], row_of_B: list[Expr]) -> Expr:
        return dx0 + total(slope * each for slope, each in zip(row_of_A + row_of_B, away, strict=True))

    rates = list(map(rate, terms.dx0, terms.A, terms.B))
    return SmoothEquations(steered.states, rates, [*steered.constants, TABLE], steered.inputs)


def ltv_system(nominal: Compiled, bound: Bound, snapshots: Snapshots, interpolation: str) -> System:
    """The snapshots are of a run of `nominal`. The inputs are those of `bound`."""
    table = snapshots.between(interpolation).signal
    system = _equations(nominal, bound.compiled).system([*bound.program.constants, table])
    return replace(system, positions=bound.compiled.positions, breaks=bound.breaks)
