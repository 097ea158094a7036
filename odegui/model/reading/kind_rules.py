"""What a model with noise or a delay may not hold."""

from odegui.model.model import Model
from odegui.model.symbolic.delays import lags_in
from odegui.model.symbolic.expr import Expr
from odegui.model.symbolic.noise import is_linear_in_noise, noises_in
from odegui.model.symbolic.scope import no_rate_of_noise
from odegui.problem import Problem, joined, tr


def check_kind(model: Model) -> None:
    if not (model.has_noise or model.has_delay):
        return
    place, dynamics = model.source.place("equations"), model.dynamics
    constraints = [_written_out(model, each.function) for each in dynamics.invariants]
    if model.path or noises_in(constraints) or lags_in(constraints):
        raise Problem(tr("A constraint, and an arm that follows a path, can have no delay and no noise."), place)
    if model.has_white_noise:
        _check_noise(model)


def holds_white_noise(model: Model, name: str) -> bool:
    return model.has_white_noise and bool(noises_in([_written_out(model, model.scope.named(name))]))


def _written_out(model: Model, root: Expr) -> Expr:
    return model.scope.with_inputs_written_out(model.dynamics.resolve([root])[0])[0]


def _check_noise(model: Model) -> None:
    place = model.source.place("equations")
    if noises_in(_written_out(model, model.inputs[name]) for name in model.inputs_with_rates):
        raise no_rate_of_noise(place)
    advice = tr("Filter it first, as in z' = (noise(t) - z)/tau, and use z.")
    if not is_linear_in_noise([_written_out(model, each) for each in model.dynamics.rates]):
        fact = tr("White noise has no value at an instant, so it can only be added, with a factor before it.")
        raise Problem(joined(fact, advice), place)
    uses = [(each, model.start_places[state]) for state, each in model.starts.items()]
    for rule in model.events:
        uses += [(each, rule.place) for each in (rule.function, rule.only_if, *rule.reset.values()) if each]
    for root, where in uses:
        if noises_in([_written_out(model, root)]):
            fact = tr("White noise has no value at an instant, so a start or an event cannot use it.")
            raise Problem(joined(fact, advice), where)
