"""The values that a student can set to any number. Each goes by the key of its field, and is in the model's unit."""

from collections.abc import Mapping
from dataclasses import replace

from odegui.model.format.schema import Range
from odegui.model.model import Model
from odegui.model.quantities import Quantity
from odegui.model.symbolic.expr import Kind, variables_in
from odegui.page.shelf import Json
from odegui.page.showing import Showing
from odegui.setup.field_kinds import OFFSET, Field, NumberField
from odegui.setup.setup import ASSUMED, Setup


def quantity_of(model: Model, name: str) -> Quantity:
    if name.startswith(OFFSET):
        return replace(model.quantities[name.removeprefix(OFFSET)], above=None, at_least=None, whole=False)
    return model.quantities[name.removeprefix(ASSUMED)]


def span_of(field: Field, setup: Setup) -> Range:
    """In the model's own unit."""
    factor = quantity_of(setup.model, field.key).factor
    low, high = (field.span if isinstance(field, NumberField) else None) or (0.0, factor)
    return low / factor, high / factor


def with_free(setup: Setup, values: Mapping[str, float]) -> Setup:
    def those_of(prefix: str) -> dict[str, float]:
        return {name.removeprefix(prefix): x for name, x in values.items() if name.startswith(prefix)}

    plain = {name: x for name, x in values.items() if name in setup.model.quantities}
    setup, offsets = setup.with_values(plain).with_assumed(those_of(ASSUMED)), those_of(OFFSET)
    return setup.with_push(offsets) if offsets else setup


def may_be_free(showing: Showing) -> set[str]:
    """Those that change nothing but the numbers that the kernel starts from. A trial has the last word."""
    setup, model = showing.setup, showing.setup.model
    offsets = {OFFSET + state for state in model.states}
    if showing.compared:  # The linear models are taken along a run, which only an offset leaves as it is.
        return offsets
    if setup.push and setup.push.feedback:  # So is a gain. It is designed for the assumed values, if there are any.
        return offsets | set(setup.assumed)
    if showing.portrait or showing.rests:  # They follow from the equations alone.
        reads_its_start = any(each.kind is Kind.START for each in variables_in(showing.main.bound.compiled.live_rates))
        return set() if reads_its_start else offsets | set(model.states)
    events = zip(model.events, showing.main.system.events, strict=True)
    would_switch_a_stop_on = {rule.stop for rule, event in events if not event.stop}
    parameters = {name for name in model.parameters if name not in model.sizes and name not in would_switch_a_stop_on}
    return {*offsets, *model.states, *parameters, *(ASSUMED + name for name in parameters if model.path)}


def limits_of(model: Model, name: str) -> Json:
    quantity = quantity_of(model, name)
    whole = quantity.whole or quantity.is_switch
    at_least, at_most = (0, 1) if quantity.is_switch else (quantity.at_least, None)
    low, high = quantity.span(0.0)
    limits = {"above": quantity.above, "atLeast": at_least, "atMost": at_most, "whole": whole}
    return {"name": name, "size": high - low, **limits}
