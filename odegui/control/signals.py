"""Which of a model's names can be a plant's input, or the place of a cut."""

from odegui.model.language.tokens import plain_name
from odegui.model.model import Model
from odegui.model.symbolic.wiring import delayed_inputs, looped_definitions
from odegui.options.names import listed
from odegui.problem import Problem, tr, with_suggestion


def plant_inputs(model: Model) -> list[str]:
    return [*model.input_names, *(name for name in model.parameters if name not in model.sizes)]


def input_named(model: Model, key: str) -> str:
    name, known = model.input_for(plain_name(key)), plant_inputs(model)
    if name not in known:
        message = tr("The model has no input or parameter {name}. It has: {names}.", name=key, names=listed(known))
        raise Problem(with_suggestion(message, name, known))
    return name


def checked_input(model: Model, key: str) -> str:
    if (name := input_named(model, key)) in model.inputs_with_rates:
        raise rate_refused(name)
    return name


def rate_refused(name: str) -> Problem:
    return Problem(tr("The equations use the rate of {name}. Make it a state, and its rate the input.", name=name))


def refuse_delays(model: Model) -> None:
    """For whatever would change the inputs, or tell what a change of them does."""
    if delayed := delayed_inputs(model.scope):
        raise delay_refused(delayed[0])


def delay_refused(name: str) -> Problem:
    message = tr(
        "The equations take {name} with a delay, which this cannot follow. "
        "Write it as a block, as in exp(-L s)/(s + 1) {name}.",
        name=name,
    )
    return Problem(message)


def cuts_of(model: Model, has_feedback: bool) -> list[str]:
    """The signals at which a loop can be cut. An input is one only while it `has_feedback`."""
    return [*(model.input_names if has_feedback else ()), *looped_definitions(model.scope)]


def checked_cut(model: Model, has_feedback: bool, key: str) -> str:
    name, known = plain_name(key), cuts_of(model, has_feedback)
    if not known:
        raise Problem(tr("No named signal closes a loop here. Give the feedback a name, as in u = K (r - y)."))
    if name not in known:
        message = tr("No loop passes through {name}. It can be cut at: {names}.", name=key, names=listed(known))
        raise Problem(with_suggestion(message, name, known))
    return name
