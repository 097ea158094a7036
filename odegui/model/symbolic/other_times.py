"""What a value at another time means: x(t - 1), u(2 t), or a signal behind a dead time."""

from odegui.model.symbolic.calculus import rate
from odegui.model.symbolic.calls import exceeds
from odegui.model.symbolic.delays import delayed, lags_in, probe_name
from odegui.model.symbolic.expr import ONE, TIME, ZERO, Expr, Kind, apply, number, substitute, variable, variables_in
from odegui.model.symbolic.namespace import Namespace
from odegui.problem import Place, Problem, joined, tr


def _lag_of(time: Expr) -> Expr:
    """The d of t - d."""
    return -substitute([time], {TIME.key: ZERO})[0]


def after_dead_time(scope: Namespace, place: Place, value: Expr, lag: Expr) -> Expr:
    if lag.op == "number" and lag.key < 0:
        raise Problem(tr("A dead time is written exp(-L s), with a minus sign."), place)
    earlier = at_time(scope, place, "…", value, TIME - lag)
    is_under_way = exceeds(TIME, number(scope.t_start) + lag)
    is_of_blocks = all(each.name in scope.block_states for each in value.varying) and bool(value.varying)
    if is_of_blocks or scope.opened is not None:  # Those rest before the start anyway.
        return earlier
    return apply("select", lag, apply("select", is_under_way, earlier, ZERO), value)


def at_time(scope: Namespace, place: Place, name: str, value: Expr, time: Expr) -> Expr:
    written_out, inputs = scope.with_inputs_written_out(value)
    scope.delayed |= inputs
    scope.delayed |= {each.name for each in variables_in([written_out]) if each.kind is Kind.PARAMETER}
    is_given = written_out.varying | time.varying <= TIME.varying and not lags_in([written_out])
    scope.warped |= set() if rate(time) is ONE else inputs
    if scope.opened is None or rate(time) is not ONE or (is_given and not inputs):
        return (
            substitute([written_out], {TIME.key: time})[0]
            if is_given
            else _earlier(scope, place, name, written_out, time)
        )
    opening = value, _lag_of(time)
    probe = variable(Kind.MOVING, scope.opened.setdefault(opening, probe_name(len(scope.opened))))
    return probe + value + (substitute([written_out], {TIME.key: time})[0] - written_out if is_given else ZERO)


def _earlier(scope: Namespace, place: Place, name: str, value: Expr, time: Expr) -> Expr:
    """The value of something that depends on the states, at another time."""
    if scope.is_map:
        raise Problem(tr("In a map, write an earlier step as {x}[n-1].", x=name), place)
    if time.varying != TIME.varying or rate(time) is not ONE or lags_in([time]):
        message = tr("A delay must be constant, as in {x}(t - d). For a product, write {x}*(…).", x=name)
        raise Problem(message, place)
    lag = _lag_of(time)
    if lag.op == "number" and lag.key < 0:
        message = tr("{x}(t + …) lies in the future. A map is written {x}[n+1], and a product {x}*(…).", x=name)
        raise Problem(message, place)
    for each in sorted(value.varying - TIME.varying):
        if each._replace(order=0) not in scope.states:
            fact = tr("{x} cannot be delayed, as it is no state and has no formula.", x=each.name)
            raise Problem(joined(fact, tr("Define it, as in {x} = ….", x=each.name)), place)
    earlier = delayed(value, lag, scope.states) if lag is not ZERO else value
    scope.lags |= {each: scope.lags.get(each, place) for each in lags_in([earlier])}
    return earlier
