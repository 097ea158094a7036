"""The fields of one run: its values, its time, its table, its events and its solver."""

import math
from dataclasses import replace

from odegui.model.language.syntax import AXES
from odegui.model.language.tokens import plain_name
from odegui.model.model import Model
from odegui.model.quantities import default_symbol, read_number
from odegui.model.runtime.bound import EventChange
from odegui.model.symbolic.matrices import places_in
from odegui.problem import NOWHERE, Problem, tr
from odegui.setup import pipeline
from odegui.setup.field_kinds import ChoiceField, ComponentsField, Field, NumberField, SwitchField
from odegui.setup.guesses import usual_span
from odegui.setup.methods import long_method_name, methods_for, usual_step, with_method
from odegui.setup.setup import ASSUMED, Setup
from odegui.solve.options import AUTOMATIC


def own_start(model: Model) -> list[float]:
    """The model's own start."""
    try:
        return pipeline.bind(replace(Setup.standard(model), model=model, values=model.sizes)).start
    except Problem:  # The run will report it.
        return [0.0] * len(model.states)


def _quantity_field(model: Model, name: str, usual: float) -> NumberField:
    quantity, (low, high) = model.quantities[name], usual_span(model, name, usual)
    return NumberField(
        name,
        quantity.start_label or quantity.caption,
        lambda setup: setup.values.get(name, usual) * quantity.factor,
        lambda setup, text: setup.with_values({name: quantity.typed(text)}),
        quantity.shown_unit,
        (low * quantity.factor, high * quantity.factor),
        quantity.whole,
        applies=lambda setup: not quantity.hidden or name in setup.values,
        quantity=name,
    )


def parameter_fields(model: Model) -> list[Field]:
    def switch(name: str, usual: float) -> Field:
        return SwitchField(
            name,
            model.quantities[name].label or model.quantities[name].symbol,
            lambda setup: bool(setup.values.get(name, usual)),
            lambda setup, is_on: setup.with_values({name: float(is_on)}),
        )

    return [
        switch(name, usual) if model.quantities[name].is_switch else _quantity_field(model, name, usual)
        for name, usual in model.parameters.items()
    ]


def assumption_fields(model: Model) -> list[Field]:
    """An empty one stands for the true value."""

    def assumed(true: NumberField) -> Field:
        name, quantity = true.key, model.quantities[true.key]
        return NumberField(
            ASSUMED + name,
            tr("Assumed {name}", name=quantity.symbol),
            lambda setup: setup.assumed[name] * quantity.factor if name in setup.assumed else None,
            lambda setup, text: setup.with_assumed({name: text.strip() and quantity.typed(text)}),
            true.unit,
            true.span,
            placeholder=tr("true"),
        )

    true_ones = parameter_fields(model) if model.path else []
    return [assumed(each) for each in true_ones if isinstance(each, NumberField) and each.key not in model.sizes]


def start_fields(model: Model) -> list[Field]:
    starts = zip(model.states, own_start(model), strict=True)
    return [replace(_quantity_field(model, name, usual), is_start=True) for name, usual in starts]


def _vector_field(model: Model, whole: str, parts: list[NumberField]) -> ComponentsField:
    quantity, (rows, columns) = model.quantities[parts[0].key], model.shapes[whole.rstrip("'")]
    names = AXES if columns == 1 else ["".join(map(str, place)) for place in places_in((rows, columns))]
    axes = dict(zip(model.components(whole), names, strict=False))
    labels = {model.quantities[each.key].label for each in parts}
    return ComponentsField(
        whole,
        f"{quantity.label if len(labels) == 1 else ''} {default_symbol(whole)}".strip(),
        lambda setup: [each.read(setup) for each in parts],
        lambda setup, _: setup,
        tuple(replace(each, axis=axes[each.key]) for each in parts),
        rows if columns == 1 else columns if len(parts) == rows * columns else min(len(parts), columns),
        applies=lambda setup: any(each.applies(setup) for each in parts),
    )


def _with_vectors(model: Model, described: list[Field]) -> list[Field]:
    """The components of a small vector or matrix become one field, where the first of them stood."""
    parts: dict[str, list[NumberField]] = {}
    for each in described:
        if isinstance(each, NumberField) and each.key in model.small_wholes:
            parts.setdefault(model.small_wholes[each.key], []).append(each)
    wholes = {each.key: _vector_field(model, whole, own) for whole, own in parts.items() for each in own}
    return list({field.key: field for field in (wholes.get(each.key, each) for each in described)}.values())


def by_family(model: Model, described: list[Field]) -> dict[str, list[Field]]:
    """Under the name of each family, the fields of its members and their rates. The others are under ""."""
    families: dict[str, list[Field]] = {"": []}
    for each in _with_vectors(model, described):
        families.setdefault(each.key.partition("[")[0] if "[" in each.key else "", []).append(each)
    return families


def time_fields(model: Model) -> list[Field]:
    span, unit = model.t_end - model.t_start, model.file.time_unit
    reach = model.t_start + span / 20, model.t_start + 3 * span

    def write(setup: Setup, text: str) -> Setup:
        """Changes keep their laps, on which the last digits of an attempt depend."""
        return (setup if setup.changes else replace(setup, lap=None)).with_t_end(text)

    if model.is_map:
        reach = model.t_start + 1, reach[1]
        return [NumberField("t_end", tr("Last step"), lambda setup: setup.t_end, write, "", reach, True)]
    return [NumberField("t_end", tr("End time"), lambda setup: setup.t_end, write, unit, reach)]


def event_fields(model: Model, index: int) -> list[Field]:
    """Whether the event stops the run, and then its direction, if that can be chosen."""
    rule = model.events[index]

    def stops(setup: Setup) -> bool:
        stop = setup.events.get(index, EventChange()).stop
        return bool(rule.stop) if stop is None else stop

    def direction(setup: Setup) -> int:
        way = setup.events.get(index, EventChange()).direction
        return rule.direction if way is None else way

    stop = SwitchField(
        f"stop {rule.key}", tr("Stop at {name}", name=rule.name), stops, lambda it, on: it.with_event(index, stop=on)
    )
    if rule.function is None or rule.true_at_zero is not None:
        return [stop]
    caption, ways = tr("Direction of {name}", name=rule.name), {1: tr("rising"), -1: tr("falling"), 0: tr("either way")}
    return [
        stop,
        ChoiceField(f"direction {rule.key}", caption, direction, lambda it, to: it.with_event(index, to), ways),
    ]


def solver_fields(model: Model) -> list[Field]:
    def write_rtol(setup: Setup, text: str) -> Setup:
        return setup.with_solver(rtol=read_number(text, NOWHERE))

    def write_atol(setup: Setup, text: str) -> Setup:
        is_automatic = plain_name(text).lower() in ("", AUTOMATIC, tr("auto"))
        return setup.with_solver(atol=AUTOMATIC if is_automatic else read_number(text, NOWHERE))

    def read_max_step(setup: Setup) -> float | None:
        return setup.solver.max_step if setup.solver.max_step < math.inf else None

    def write_max_step(setup: Setup, text: str) -> Setup:
        return setup.with_solver(max_step=read_number(text, NOWHERE) if text.strip() else math.inf)

    methods, unit = {method: long_method_name(method) for method in methods_for(model)}, model.file.time_unit
    adaptive = [
        NumberField(
            "rtol", tr("Relative tolerance"), lambda it: it.solver.rtol, write_rtol, "", (1e-12, 0.1), logarithmic=True
        ),
        NumberField("atol", tr("Absolute tolerance"), lambda it: it.solver.atol, write_atol, placeholder=tr("auto")),
        NumberField("max_step", tr("Largest step"), read_max_step, write_max_step, unit, placeholder=tr("any")),
    ]
    seeds = [seed_field()] if model.has_noise else []
    if model.is_map:
        return [*seeds]
    return [
        *seeds,
        ChoiceField("method", tr("Method"), lambda setup: setup.solver.method, with_method, methods),
        *(replace(each, applies=lambda setup: not setup.solver.fixed_step) for each in adaptive),
        replace(step_field(model), applies=lambda setup: setup.solver.fixed_step),
    ]


def seed_field() -> NumberField:
    def write(setup: Setup, text: str) -> Setup:
        return setup.with_solver(seed=text)

    return NumberField("seed", tr("Seed of the noise"), lambda setup: setup.solver.seed, write, "", (0, 100), True)


def step_field(model: Model) -> NumberField:
    def write(setup: Setup, text: str) -> Setup:
        return setup.with_step(read_number(text, NOWHERE))

    span, unit = model.t_end - model.t_start, model.file.time_unit
    return NumberField("step", tr("Fixed step"), usual_step, write, unit, (span / 1e4, span / 10), logarithmic=True)
