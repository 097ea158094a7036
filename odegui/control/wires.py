"""The slopes of a linear system as expressions: from an input to an output, or round a cut, and through each delay."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from odegui.model.runtime.compiled import Compiled
from odegui.model.symbolic.calculus import jacobian, rate
from odegui.model.symbolic.delays import is_probe, probe_name
from odegui.model.symbolic.dynamics import Dynamics
from odegui.model.symbolic.equations import ModelScope
from odegui.model.symbolic.expr import ZERO, Expr, Kind, Variable, substitute, variable
from odegui.model.symbolic.scope import MAX_EXTRA_ORDER
from odegui.model.symbolic.wiring import cut_at

CHANGE = Variable(Kind.MOVING, "change of the input")
STEP = variable(Kind.SETTING, "step of the input")


@dataclass(frozen=True, eq=False)
class Wires:
    slopes: list[Expr]
    """Row by row. The rows are the rates, the output, and what enters each delay.

    The columns are the states, the input, the probe of each delay, and then any rates of the input.
    """
    lags: list[Expr]
    changed: Sequence[Expr] = ()
    """For a plant, the rates and the output under a CHANGE of the input."""


def _through_delays(
    compiled: Compiled, scope: ModelScope, dynamics: Dynamics, roots: Sequence[Expr], keep: Sequence[Variable] = ()
) -> tuple[list[Expr], dict[Variable, Expr]]:
    """The resolved roots, and after them what enters each delay that they feel. Then each of those probes' lag."""
    openings = {name: opening for opening, name in (scope.opened or {}).items()}
    orders = range(MAX_EXTRA_ORDER + 1)
    kept = {*keep, *(Variable(Kind.MOVING, probe_name(n), order) for n in range(len(openings)) for order in orders)}
    rows, lags = compiled.resolve(roots, kept), dict[Variable, Expr]()
    while fresh := sorted({each for row in rows for each in row.varying if is_probe(each)} - lags.keys()):
        value, lags[fresh[0]] = openings[fresh[0].name]
        rows += compiled.resolve(dynamics.resolve([rate(value, fresh[0].order)]), kept)
    return rows, lags


def _wires(
    compiled: Compiled, rows: list[Expr], lags: Mapping[Variable, Expr], let_in: Mapping[Variable, Expr]
) -> tuple[list[Expr], list[Expr]]:
    """`let_in` has the input and its rates, each with its value."""
    first, *rates = let_in
    slopes = jacobian(rows, [*compiled.states, first, *lags, *rates])
    return substitute(slopes, {**let_in, **dict.fromkeys(lags, ZERO)}), list(lags.values())


@lru_cache(maxsize=32)
def plant_wires(compiled: Compiled, input_name: str, output_name: str) -> Wires:
    """An input that is no parameter must have STEP added to it."""
    model = compiled.model
    roots = [*model.dynamics.rates, compiled.named(output_name)]
    rows, lags = _through_delays(compiled, model.scope, model.dynamics, roots)
    own = variable(Kind.PARAMETER, input_name) if input_name in model.parameters else STEP
    rows = substitute(rows, {own.key: own + variable(*CHANGE)})
    return Wires(
        *_wires(compiled, rows, lags, {CHANGE: ZERO}), substitute(rows[: len(roots)], dict.fromkeys(lags, ZERO))
    )


@lru_cache(maxsize=32)
def loop_wires(compiled: Compiled, name: str) -> Wires:
    """From what a cut at this signal lets in to minus what comes back to it."""
    model, own, signal = compiled.model, Variable(Kind.MOVING, name), compiled.named(name)
    if own in compiled.input_variables:
        scope, dynamics, [returned] = model.scope, model.dynamics, compiled.resolve([signal])
    else:
        cut, returned = cut_at(model.scope, name)
        scope, dynamics = cut.scope, cut.dynamics
    rows, lags = _through_delays(compiled, scope, dynamics, [*dynamics.rates, -returned], keep=[own])
    highest = max((each.order for row in rows for each in row.varying if each.name == name), default=0)
    let_in = {own._replace(order=order): compiled.resolve([rate(signal, order)])[0] for order in range(highest + 1)}
    return Wires(*_wires(compiled, rows, lags, let_in))
