"""A set-up as the table that a preset, or a saved file's [current], holds."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

import msgspec

from odegui.model.format.schema import SetupTable
from odegui.model.model import Model
from odegui.model.runtime.bound import EventChange
from odegui.problem import Key, Problem
from odegui.setup.change_tables import changes_as_tables, changes_that_fit
from odegui.setup.pipeline import bind
from odegui.setup.setup import Setup
from odegui.solve.options import AUTOMATIC

TableData = dict[str, Any]
_WAYS = {1: "rising", -1: "falling", 0: "either"}


def table_of(setup: Setup) -> TableData:
    """Only what differs from the model's standard set-up."""
    model, usual = setup.model, Setup.standard(setup.model)
    solver = {key: value for key, value in vars(setup.solver).items() if value != getattr(usual.solver, key)}
    if "atol" in solver and solver["atol"] is None:
        solver["atol"] = AUTOMATIC
    linear = setup.linear.as_table(usual.linear)
    if "offset" in linear:  # Offsets add to the model's own, so one that is gone must be named.
        linear["offset"] = {name: 0.0 for name in usual.linear.offset if name in model.states} | linear["offset"]
    events: TableData = {model.events[index].key: {} for index in setup.events}
    for index, change in setup.events.items():
        own = events[model.events[index].key]
        own |= {} if change.direction is None else {"direction": _WAYS[change.direction]}
        own |= {} if change.stop is None else {"stop": change.stop}
    path = dict(vars(setup.route)) if setup.route else {}
    if setup.elbow != usual.elbow:
        path["elbow"] = "positive" if setup.elbow > 0 else "negative"
    parts = {
        "values": dict(setup.values),
        "solver": solver,
        "events": events,
        "linear": linear,
        "path": path,
        "assume": dict(setup.assumed),
        "data": setup.data.as_table(usual.data),
        "lap": setup.lap,
        "changes": changes_as_tables(setup.changes),
    }
    table: TableData = {key: part for key, part in parts.items() if part}
    table |= {} if setup.t_end == usual.t_end else {"t_end": setup.t_end}
    return dict(msgspec.to_builtins(table, enc_hook=float))


def _given(model: Model, name: str) -> object:
    return model.parameters.get(name, model.starts.get(name))


def set_values(setup: Setup) -> dict[str, tuple[object, float]]:
    """For each value that has been set, what the model's file gives for it, and what it has been set to."""
    return {name: (_given(setup.model, name), value) for name, value in setup.values.items()}


def _timing(model: Model) -> object:
    return model.file.data and (model.file.data.table, model.file.data.shift)


def carried_over(setup: Setup, model: Model, dormant: Mapping[str, tuple[object, float]]) -> Setup:
    """The same choices for an edited model, but for the values that the edit itself has changed.

    `dormant` holds what `set_values` gave for earlier versions. A name that comes back unchanged gets its value again.
    """
    old, table = setup.model, table_of(setup)
    known = {name: each for name, each in dormant.items() if _given(old, name) is None} | set_values(setup)
    table["values"] = {name: value for name, (given, value) in known.items() if given == _given(model, name)}
    if old.t_end != model.t_end:
        table.pop("t_end", None)
    if old.t_end != model.t_end and not setup.changes:
        table.pop("lap", None)
    if _timing(old) != _timing(model):
        table.pop("data", None)
    return with_what_fits(model, table)


def with_the_same_run(setup: Setup, model: Model) -> Setup:
    """For another version of its model, with the same laws. What that version has changed is spelt out."""
    old, table = setup.model, table_of(setup)
    values = {name: x for name, x in old.parameters.items() if x != model.parameters[name]}
    if starts := [name for name in old.states if old.starts[name] is not model.starts[name]]:
        with suppress(Problem):
            values |= {name: x for name, x in bind(setup).starts.items() if name in starts}
    table |= {"values": values | dict(setup.values), "t_end": setup.t_end}
    kept = replace(with_what_fits(model, table), solver=setup.solver)
    for index, rule in enumerate(old.events):
        change = setup.events.get(index, EventChange())
        with suppress(Problem):
            kept = kept.with_event(
                index,
                rule.direction if change.direction is None else change.direction,
                bool(rule.stop) if change.stop is None else change.stop,
            )
    return kept


def parts_of(table: TableData) -> Iterator[tuple[Key, SetupTable]]:
    """The smallest pieces of a set-up's table that can stand alone, and where each is in it."""
    for key in filter(table.__contains__, SetupTable.__struct_fields__):
        if key in ("values", "assume", "events"):
            yield from (((key, name), msgspec.convert({key: {name: x}}, SetupTable)) for name, x in table[key].items())
        else:
            yield (key,), msgspec.convert({key: table[key]}, SetupTable)


def with_what_fits(model: Model, table: TableData) -> Setup:
    setup = Setup.standard(model)
    for _, part in parts_of(table | {"changes": changes_that_fit(model, table.get("changes", ()))}):
        with suppress(Problem):
            setup = setup.with_table(part)
    return setup
