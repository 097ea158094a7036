"""The fields that push and steer a run, and shape its linear models."""

from collections.abc import Container
from dataclasses import replace
from functools import partial

from odegui.linear.options import TRACKS
from odegui.linear.riccati import MOST_STATES
from odegui.model.language.tokens import plain_name
from odegui.model.model import Model
from odegui.model.quantities import Quantity
from odegui.numbers import round_step
from odegui.problem import tr
from odegui.setup.field_kinds import OFFSET, Field, Folded, NumberField, SwitchField
from odegui.setup.fields import own_start
from odegui.setup.setup import Setup
from odegui.tools.option_fields import setup_fields, unnamed

_NOT_IN_THE_FORM = ("threshold", "position_weight", "velocity_weight")
"""The first has its place beside the errors, and only a presentation offers the others."""


def declared_fields(model: Model) -> dict[str, Field]:
    """Those that the options declare. A push holds in every view, and a sample time shows what it is by default."""

    def pushing(field: Field) -> Field:
        return replace(field, write=lambda setup, value: field.write(setup, value).with_push())

    def sample_time(setup: Setup) -> float | None:
        linear = setup.linear
        return (linear if linear.feedback else linear.fitted(setup.t_end - setup.model.t_start)).sample_time

    fields = {each.key: each for each in setup_fields("linear", model)}
    return fields | {
        "input_error": pushing(fields["input_error"]),
        "feedback": pushing(fields["feedback"]),
        "sample_time": replace(fields["sample_time"], read=sample_time),
    }


def offered_offsets(model: Model) -> dict[str, str]:
    """The states whose offsets the form opens with, and any label of each."""
    named = {plain_name(each.state): each.label for each in model.file.linear.offset_sliders}
    pushed_first = list(dict.fromkeys([*Setup.standard(model).linear.offset, *model.states]))
    return named or dict.fromkeys(pushed_first[:2], "")


def with_track(key: str, setup: Setup, is_on: bool) -> Setup:
    shown = {*setup.linear.show, key} if is_on else {*setup.linear.show} - {key}
    return setup.with_linear(show=tuple(each for each in TRACKS if each in shown))


def track_fields() -> list[Field]:
    def switch(key: str, caption: str) -> Field:
        return SwitchField(f"show {key}", caption, lambda setup: key in setup.linear.show, partial(with_track, key))

    captions = tr("Show the nonlinear model"), tr("Show LTV"), tr("Show Tustin"), tr("Show the frozen model")
    return [switch(key, caption) for key, caption in zip(TRACKS, captions, strict=True)]


def offset_fields(model: Model) -> list[Field]:
    labels = offered_offsets(model)

    def offset(quantity: Quantity, start: float) -> Field:
        low, high = quantity.span(start)
        reach = 0.5 if 1 <= high - low <= 10 else round_step((high - low) / 20)
        return NumberField(
            OFFSET + quantity.name,
            labels.get(quantity.name) or tr("Offset of {name}", name=quantity.symbol),
            lambda setup: setup.linear.offset.get(quantity.name, 0.0) * quantity.factor,
            lambda setup, text: setup.with_push({quantity.name: quantity.typed(text)}),
            quantity.shown_unit,
            (-reach * quantity.factor, reach * quantity.factor),
        )

    return [offset(model.quantities[name], x) for name, x in zip(model.states, own_start(model), strict=True)]


def weight_fields(model: Model) -> list[Field]:
    """Those of an LQR: one for each state, and then that on the effort."""

    def weight(name: str) -> Field:
        return NumberField(
            f"weight {name}",
            tr("Weight on {name}", name=model.quantities[name].symbol),
            lambda setup: setup.linear.weight_of(name),
            lambda setup, text: replace(
                setup, linear=setup.linear.changed(setup.model, {"weights": {name: text}}, unnamed)
            ),
            span=(0.01, 1e4),
            logarithmic=True,
        )

    return [*map(weight, model.states[:MOST_STATES]), declared_fields(model)["effort_weight"]]


def linear_fields(model: Model) -> dict[str, list[Field]]:
    """All of them, by heading."""
    fields = declared_fields(model)
    feedback, steady = fields.pop("feedback"), fields.pop("steady_gain")
    common = fields.pop("position_weight"), fields.pop("velocity_weight")
    del fields["effort_weight"]  # It stands with the other weights.
    closed = [replace(each, applies=lambda setup: setup.linear.feedback) for each in (steady, *weight_fields(model))]
    pushes = [*offset_fields(model), fields.pop("input_error")]
    return {
        tr("Push it off the path"): pushes if model.input_names else pushes[:-1],
        tr("Linear models"): [*fields.values(), *track_fields()],
        tr("Feedback"): [feedback, *closed, *common] if model.input_names else [],
    }


def linear_groups(model: Model, without: Container[str] = ()) -> dict[str, list[Field]]:
    """As the form has them. Most are folded away."""
    fields = (each for group in linear_fields(model).values() for each in group)
    rest = {each.key: each for each in fields if each.key not in without and each.key not in _NOT_IN_THE_FORM}
    first = *(OFFSET + state for state in offered_offsets(model)), "feedback", "effort_weight"
    heading = tr("Start off the path") if model.path else tr("Start with an offset")
    return {
        heading: [rest.pop(key) for key in first if key in rest],
        tr("LTV model"): [rest.pop("snapshots")],
        tr("More of the LTV model"): Folded(rest.values()),
    }
