"""The names of a model, as people write them."""

from odegui.model.language.tokens import plain_name
from odegui.model.model import Model
from odegui.model.quantities import read_number
from odegui.problem import NOWHERE, Problem, tr, with_suggestion

_MOST_LISTED = 30


def listed(names: list[str]) -> str:
    return ", ".join(names[:_MOST_LISTED]) or "–"


def quantity_named(model: Model, key: str) -> str:
    if (name := plain_name(key)) not in model.outputs:
        message = tr("The model has no quantity {name}. It has: {names}.", name=key, names=listed(model.outputs))
        raise Problem(with_suggestion(message, name, model.outputs))
    return name


def state_named(model: Model, key: str) -> str:
    """The state that a key such as `y'(0)` or `y'` stands for."""
    states, name = model.states, plain_name(plain_name(key).partition("(")[0])
    if name not in states:
        message = tr("{name} is not a state. The states are: {names}.", name=key, names=", ".join(states))
        raise Problem(with_suggestion(message, key, states))
    return name


def value_named(model: Model, key: str) -> str:
    """The parameter or the state that a key such as `y'(0)` sets."""
    name, _, time = plain_name(key).partition("(")
    name = plain_name(name)
    if name in model.states:
        if time and (not time.endswith(")") or read_number(time[:-1], NOWHERE) != model.t_start):
            raise Problem(tr("This model starts at t = {t:g}: write {x}({t:g}).", t=model.t_start, x=name))
        return name
    if name in model.parameters and not time:
        return name
    if name in model.outputs:
        raise Problem(tr("{name} follows from other values, and cannot be set.", name=name))
    known = [*model.parameters, *(f"{state}({model.t_start:g})" for state in model.states)]
    message = tr("The model has no parameter or start {name}. It has: {names}.", name=key, names=listed(known))
    raise Problem(with_suggestion(message, key, known))
