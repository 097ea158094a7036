"""Changes in mid-run as a file has them, and as they are told."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

from odegui.model.format.schema import MOST_CHANGES, ChangeTable, Text
from odegui.model.language.tokens import plain_name
from odegui.model.model import Model
from odegui.model.quantities import read_number
from odegui.model.runtime.changes import Change, Changes
from odegui.model.symbolic.expr import variables_in
from odegui.problem import Place, Problem, tr, with_suggestion

_PLACE = Place(field="changes")


def _why_not(model: Model, name: str) -> str:
    """Why a state, a parameter or an input cannot change in mid-run. Empty if it can."""
    if name in model.sizes:
        return tr("{name} sets the size of the model, and cannot change in mid-run.", name=name)
    if any(rule.stop == name for rule in model.events):
        return tr("{name} counts events from the start, and cannot change in mid-run.", name=name)
    if name in model.scope.delayed:
        return tr("{name} acts with a delay, and cannot change in mid-run.", name=name)
    rated = {each.name for formula in model.inputs.values() for each in formula.varying if each.order}
    if name in model.inputs_with_rates | rated:
        return tr("Solving the equations takes the rate of {name}, so it cannot jump.", name=name)
    return ""


def can_be_held(model: Model) -> tuple[str, ...]:
    """The inputs that can be given a value."""
    return tuple(name for name in model.input_names if not _why_not(model, name))


@lru_cache(maxsize=8)
def acting_in_mid_run(model: Model) -> set[str]:
    """The parameters that can change, other than those that only shape the start."""
    parts = [*model.dynamics.rates, *model.inputs.values(), *(each.function for each in model.dynamics.invariants)]
    for rule in model.events:
        parts += [*filter(None, (rule.function, rule.period, rule.only_if)), *rule.reset.values()]
    moving = [each for each in model.scope.definitions.values() if each.varying]
    used = {each.name for each in variables_in([*parts, *moving])}
    return {name for name in model.parameters if name in used and not _why_not(model, name)}


def _name(model: Model, key: str) -> str:
    name, known = model.input_for(plain_name(key)), [*model.states, *model.parameters, *model.input_names]
    if name not in known:
        message = tr("A change sets states, parameters and inputs, and {name} is none of them.", name=key)
        raise Problem(with_suggestion(message, name, known), _PLACE)
    if reason := _why_not(model, name):
        raise Problem(reason, _PLACE)
    return name


def checked_change(model: Model, t: Text, values: Mapping[str, Text], names: dict[str, str] | None = None) -> Change:
    """`names` remembers the keys that have been understood."""
    names, checked = {} if names is None else names, {}
    if (t := read_number(t, _PLACE)) < model.t_start:
        raise Problem(
            tr("The change at t = {t:g} lies before the start at {start:g}.", t=t, start=model.t_start), _PLACE
        )
    for key, text in values.items():
        name = names[key] = names.get(key) or _name(model, key)
        checked[name] = read_number(text, Place(field=name))
        model.quantities[name].check(checked[name], Place(field=name))
    return t, checked


def within_the_limit(changes: Changes) -> Changes:
    if len(changes) > MOST_CHANGES:
        message = tr("A run can have {limit:,} changes. Remove them, or go back in time.", limit=MOST_CHANGES)
        raise Problem(message, _PLACE)
    return changes


def read_changes(model: Model, tables: Iterable[ChangeTable]) -> list[Change]:
    names: dict[str, str] = {}
    return [checked_change(model, each.t, each.set, names) for each in tables]


def changes_that_fit(model: Model, tables: Iterable[Mapping[str, Any]]) -> list[dict[str, Any]]:
    """Without the values that an edited model no longer takes."""
    names: dict[str, str] = {}

    def fits(t: Text, key: str, value: Text) -> bool:
        with suppress(Problem):
            return bool(checked_change(model, t, {key: value}, names))
        return False

    return [{**each, "set": {key: x for key, x in each["set"].items() if fits(each["t"], key, x)}} for each in tables]


def changes_as_tables(changes: Changes) -> list[dict[str, Any]]:
    return [{"t": t, "set": values} for t, values in changes.listed()]


def change_in_words(model: Model, values: Mapping[str, float]) -> str:
    quantities = [(model.quantities[name], value) for name, value in values.items()]
    return ", ".join(f"{quantity.symbol} = {quantity.stated(value, 3)}" for quantity, value in quantities).replace(
        "= -", "= −"
    )
