"""Compare two versions of a model, to tell whether an edit has changed its motion."""

from dataclasses import replace

from odegui.model.model import Model
from odegui.setup.setup import Setup

_KEYS_OF_THE_MOTION = ("equations", "lagrangian", "forces", "inputs", "events", "path", "data")


def have_same_laws(one: Model, other: Model) -> bool:
    """Whether two versions of a model move alike, given the same values. Their words and scenes may differ."""

    def laws(model: Model) -> object:
        events = [(it.function, it.truth, it.period, it.only_if, dict(it.reset)) for it in model.events]
        path = model.path.point if model.path else None
        constraints = [each.function for each in model.dynamics.invariants]
        rates = list(model.dynamics.rates), model.scope.histories
        return model.is_map, model.states, list(model.parameters), rates, dict(model.inputs), constraints, events, path

    return one is other or laws(one) == laws(other)


def give_the_same_run(one: Setup, other: Setup) -> bool:
    """It goes by what is written, since even laws that look alike may differ under a push or in a contact."""

    def given(model: Model) -> object:
        written = [model.source.written.get(key) for key in _KEYS_OF_THE_MOTION]
        words = model.source.language, [rule.name for rule in model.events]  # A run holds sentences on its ending.
        return written, list(model.parameters.items()), words

    are_alike = given(one.model) == given(other.model)
    return are_alike and one.push == other.push and one.same_run_as(replace(other, model=one.model))
