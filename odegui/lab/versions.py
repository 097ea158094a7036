"""Compare two versions of a model, to tell whether an edit has changed its motion."""

from dataclasses import replace

from odegui.lab.pipeline import compile_model
from odegui.lab.setup import Setup
from odegui.model.model import Model


def have_same_laws(one: Model, other: Model) -> bool:
    """Whether two versions of a model move alike, given the same values. Their words and scenes may differ."""

    def laws(model: Model) -> object:
        events = [(it.function, it.truth, it.period, it.only_if, dict(it.reset)) for it in model.events]
        path = model.path.point if model.path else None
        constraints = [each.function for each in model.dynamics.invariants]
        return model.states, list(model.parameters), list(compile_model(model).live_rates), constraints, events, path

    return one is other or laws(one) == laws(other)


def give_the_same_run(one: Setup, other: Setup) -> bool:
    def given(model: Model) -> object:
        events = [(it.name, it.direction, it.true_at_zero, it.at_start, it.stop) for it in model.events]
        return dict(model.parameters), dict(model.starts), model.t_start, events

    are_alike = have_same_laws(one.model, other.model) and given(one.model) == given(other.model)
    return are_alike and one.push == other.push and one.same_run_as(replace(other, model=one.model))
