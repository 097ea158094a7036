"""The fields of a set-up: how each is named, read and changed. The form shows all, and a presentation any few."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from odegui.lab import pipeline
from odegui.lab.guesses import usual_span
from odegui.lab.methods import long_method_name, usual_step, with_method
from odegui.lab.setup import Setup, sweepable
from odegui.lab.sweep_options import MOST_RUNS, Axis
from odegui.lab.varying import varied_caption, varied_quantity
from odegui.linear.options import INTERPOLATIONS
from odegui.linear.riccati import MOST_STATES
from odegui.model.format.schema import Range
from odegui.model.language.tokens import plain_name
from odegui.model.model import Model
from odegui.model.quantities import Quantity, read_number
from odegui.model.runtime.bound import EventChange
from odegui.numbers import round_step
from odegui.problem import NOWHERE, Problem, tr
from odegui.solve.options import AUTOMATIC, METHODS


@dataclass(frozen=True)
class Field:
    """Two fields are equal if they look the same, so that a row of the form can outlast an edit of the model."""

    key: str
    caption: str
    read: Callable[[Setup], Any] = field(compare=False)
    write: Callable[[Setup, Any], Setup] = field(compare=False)
    applies: Callable[[Setup], bool] = field(compare=False, default=lambda setup: True, kw_only=True)
    """Whether it has any effect in that set-up."""


@dataclass(frozen=True)
class NumberField(Field):
    """It reads a number or None, and writes the text that was typed."""

    unit: str = ""
    span: Range | None = None
    """The range of its slider, if it has one."""
    whole: bool = False
    placeholder: str = ""
    logarithmic: bool = False
    is_start: bool = False
    """Until it is set, a start follows the parameters, so only the run knows its value."""
    quantity: str = ""
    """The name of the model's quantity that it sets, if any."""


@dataclass(frozen=True)
class ChoiceField(Field):
    options: Mapping[Any, str]
    """The name of each value."""


@dataclass(frozen=True)
class SwitchField(Field):
    """It is on or off."""


def _start(model: Model) -> list[float]:
    """The model's own start."""
    try:
        return pipeline.bind(replace(Setup.standard(model), model=model, values=model.sizes)).start
    except Problem:  # The run will report it.
        return [0.0] * len(model.states)


def _quantity_field(model: Model, name: str, usual: float) -> NumberField:
    quantity, (low, high) = model.quantities[name], usual_span(model, name, usual)
    return NumberField(
        name,
        quantity.caption,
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
            f"assume {name}",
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
    starts = zip(model.states, _start(model), strict=True)
    return [replace(_quantity_field(model, name, usual), is_start=True) for name, usual in starts]


def by_family(described: list[Field]) -> dict[str, list[Field]]:
    """Under the name of each family, the fields of its members and their rates. The others are under ""."""
    families: dict[str, list[Field]] = {"": []}
    for each in described:
        families.setdefault(each.key.partition("[")[0] if "[" in each.key else "", []).append(each)
    return families


def time_fields(model: Model) -> list[Field]:
    span, unit = model.t_end - model.t_start, model.file.time_unit
    reach = model.t_start + span / 20, model.t_start + 3 * span
    return [NumberField("t_end", tr("End time"), lambda setup: setup.t_end, Setup.with_t_end, unit, reach)]


def data_fields(model: Model) -> list[Field]:
    if model.file.data is None:
        return []
    shift, span, unit = model.file.data.shift, (model.t_start, model.t_end), model.file.time_unit
    reach = round_step((model.t_end - model.t_start) / 5)

    def field(key: str, caption: str, span: Range, placeholder: str = "") -> Field:
        def write(setup: Setup, text: str) -> Setup:
            return setup.with_data(**{key: text})

        return NumberField(
            f"data {key}", caption, lambda it: getattr(it.data, key), write, unit, span, False, placeholder
        )

    return [
        field("shift", tr("Shift the time"), (shift - reach, shift + reach)),
        field("first", tr("Use points from"), span, tr("first")),
        field("last", tr("Use points until"), span, tr("last")),
    ]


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
    def is_adaptive(setup: Setup) -> bool:
        return not setup.solver.fixed_step

    def write_rtol(setup: Setup, text: str) -> Setup:
        return setup.with_solver(rtol=read_number(text, NOWHERE))

    def write_atol(setup: Setup, text: str) -> Setup:
        is_automatic = plain_name(text).lower() in ("", AUTOMATIC, tr("auto"))
        return setup.with_solver(atol=AUTOMATIC if is_automatic else read_number(text, NOWHERE))

    def read_max_step(setup: Setup) -> float | None:
        return setup.solver.max_step if setup.solver.max_step < math.inf else None

    def write_max_step(setup: Setup, text: str) -> Setup:
        return setup.with_solver(max_step=read_number(text, NOWHERE) if text.strip() else math.inf)

    methods, unit = {method: long_method_name(method) for method in METHODS}, model.file.time_unit
    adaptive = [
        NumberField(
            "rtol", tr("Relative tolerance"), lambda it: it.solver.rtol, write_rtol, "", (1e-12, 0.1), logarithmic=True
        ),
        NumberField("atol", tr("Absolute tolerance"), lambda it: it.solver.atol, write_atol, placeholder=tr("auto")),
        NumberField("max_step", tr("Largest step"), read_max_step, write_max_step, unit, placeholder=tr("any")),
    ]
    return [
        ChoiceField("method", tr("Method"), lambda setup: setup.solver.method, with_method, methods),
        *(replace(each, applies=is_adaptive) for each in adaptive),
        replace(step_field(model), applies=lambda setup: setup.solver.fixed_step),
    ]


def step_field(model: Model) -> NumberField:
    def write(setup: Setup, text: str) -> Setup:
        return setup.with_step(read_number(text, NOWHERE))

    span, unit = model.t_end - model.t_start, model.file.time_unit
    return NumberField("step", tr("Fixed step"), usual_step, write, unit, (span / 1e4, span / 10), logarithmic=True)


def axis_fields(model: Model, is_up: bool = False) -> list[Field]:
    """What a sweep varies, and from where to where. With `is_up`, the second value of a map."""
    group, change = ("map", Setup.with_map) if is_up else ("sweep", Setup.with_sweep)

    def axis(setup: Setup) -> Axis:
        return setup.sweep.up if is_up else setup.sweep.across

    def end(key: str, caption: str) -> Field:
        """In the unit that the varied quantity is shown in."""

        def read(setup: Setup) -> float:
            return float(getattr(axis(setup), key)) * varied_quantity(setup.model, axis(setup).vary).factor

        def write(setup: Setup, text: str) -> Setup:
            return change(setup, None, **{key: varied_quantity(setup.model, axis(setup).vary).typed(text)})

        return NumberField(f"{group} {key}", caption, read, write)

    names = {name: varied_caption(model, name) for name in sweepable(model)}
    vary = ChoiceField(f"{group} vary", tr("and") if is_up else tr("Vary"), lambda it: axis(it).vary, change, names)
    return [vary, end("first", tr("From")), end("last", tr("To"))]


def _sweep_number(key: str, caption: str, placeholder: str = "") -> Field:
    def write(setup: Setup, text: str) -> Setup:
        return setup.with_sweep(None, **{key: text})

    return NumberField(f"sweep {key}", caption, lambda it: getattr(it.sweep, key), write, placeholder=placeholder)


def sweep_fields(model: Model) -> list[Field]:
    return [
        *axis_fields(model),
        _sweep_number("runs", tr("Runs")),
        _sweep_number("skip", tr("Skip to t ="), tr("auto")),
        _sweep_number("target", tr("Target"), tr("none")),
    ]


def survey_fields(model: Model) -> list[Field]:
    """Those that only a diagram or a map has."""
    return [
        _sweep_number("diagram_runs", tr("Runs")),
        *axis_fields(model, is_up=True),
        _sweep_number("map_size", tr("Runs a side")),
    ]


def cloud_fields() -> list[Field]:
    def write_radius(setup: Setup, text: str) -> Setup:
        return setup.with_cloud(radius=read_number(text, NOWHERE) / 100)

    def write_count(setup: Setup, text: str) -> Setup:
        return setup.with_cloud(count=text)

    return [
        NumberField(
            "cloud count", tr("Starts in the cloud"), lambda it: it.cloud.count, write_count, "", (10, MOST_RUNS), True
        ),
        NumberField(
            "cloud radius",
            tr("Cloud's radius"),
            lambda it: 100 * it.cloud.radius,
            write_radius,
            "%",
            (0.01, 30),
            logarithmic=True,
        ),
    ]


def _linear_number(key: str, caption: str, unit: str = "", span: Range | None = None, scale: float = 1) -> NumberField:
    def write(setup: Setup, text: str) -> Setup:
        change = setup.with_push if key == "input_error" else setup.with_linear
        return change(None, **{key: read_number(text, NOWHERE) / scale})

    def read(setup: Setup) -> float:
        return float(getattr(setup.linear.fitted(setup.t_end - setup.model.t_start), key)) * scale

    return NumberField(key, caption, read, write, unit, span)


def threshold_field() -> NumberField:
    return _linear_number("threshold", tr("Threshold"))


def offset_fields(model: Model) -> list[Field]:
    def offset(quantity: Quantity, start: float) -> Field:
        low, high = quantity.span(start)
        reach = 0.5 if 1 <= high - low <= 10 else round_step((high - low) / 20)
        return NumberField(
            f"offset {quantity.name}",
            tr("Offset of {name}", name=quantity.symbol),
            lambda setup: setup.linear.offset.get(quantity.name, 0.0) * quantity.factor,
            lambda setup, text: setup.with_push({quantity.name: quantity.typed(text)}),
            quantity.shown_unit,
            (-reach * quantity.factor, reach * quantity.factor),
        )

    offsets = [offset(model.quantities[name], x) for name, x in zip(model.states, _start(model), strict=True)]
    if model.input_names:
        offsets.append(_linear_number("input_error", tr("Inputs off by"), "%", (-20, 20), 100))
    return offsets


def sampling_fields(model: Model) -> list[Field]:
    span, ways = model.t_end - model.t_start, dict(zip(INTERPOLATIONS, (tr("linear"), tr("cubic")), strict=True))
    return [
        replace(_linear_number("snapshots", tr("Snapshots"), span=(2, 200)), whole=True),
        _linear_number("sample_time", tr("Sample time"), model.file.time_unit, (span / 1000, span / 20)),
        ChoiceField(
            "interpolation",
            tr("Interpolation"),
            lambda setup: setup.linear.interpolation,
            lambda setup, how: setup.with_linear(interpolation=how),
            ways,
        ),
    ]


def usual_step_size(model: Model, name: str) -> float:
    """For an input 1, and for a parameter about a tenth of its slider."""
    return (
        round_step(float(np.ptp(usual_span(model, name, model.parameters[name]))) / 15)
        if name in model.parameters
        else 1.0
    )


def step_size_field(model: Model, name: str) -> Field:
    """For the plant's input of that name."""
    quantity, usual = model.quantities[name], usual_step_size(model, name)
    return NumberField(
        "step_size",
        tr("Step of {name}", name=quantity.symbol),
        lambda setup: (setup.linear.step_size or usual) * quantity.factor,
        lambda setup, text: setup.with_linear(step_size=read_number(quantity.typed(text), NOWHERE)),
        quantity.shown_unit,
        (usual * quantity.factor / 100, usual * quantity.factor * 10),
        logarithmic=True,
    )


def weight_fields(model: Model) -> list[NumberField]:
    """Those of an LQR: one for each state, and then that on the effort."""

    def weight(name: str) -> NumberField:
        return NumberField(
            f"weight {name}",
            tr("Weight on {name}", name=model.quantities[name].symbol),
            lambda setup: setup.linear.weight_of(name),
            lambda setup, text: setup.with_linear(weights={name: read_number(text, NOWHERE)}),
            span=(0.01, 1e4),
        )

    effort = _linear_number("effort_weight", tr("Weight on effort"), span=(0.01, 1e3))
    return [replace(each, logarithmic=True) for each in (*map(weight, model.states[:MOST_STATES]), effort)]


def _is_closed(setup: Setup) -> bool:
    return setup.linear.feedback


def _common_weight_fields(model: Model) -> list[Field]:
    """They hold for the states that have no weight of their own. Only a presentation offers them."""
    weights = [
        _linear_number("position_weight", tr("Weight on positions"), span=(0.1, 1e4)),
        _linear_number("velocity_weight", tr("Weight on velocities"), span=(0.01, 100)),
    ]
    return [replace(each, logarithmic=True) for each in weights] if model.input_names else []


def feedback_fields(model: Model) -> list[Field]:
    if not model.input_names:
        return []
    steady = SwitchField(
        "steady_gain",
        tr("Steady-state gain"),
        lambda it: it.linear.steady_gain,
        lambda it, on: it.with_linear(steady_gain=on),
    )
    return [
        SwitchField("feedback", tr("Close the loop (LQR)"), _is_closed, lambda it, on: it.with_push(feedback=on)),
        *(replace(each, applies=_is_closed) for each in (steady, *weight_fields(model))),
    ]


def field_groups(model: Model) -> dict[str, list[Field]]:
    """Every field, under the heading that the window gives it."""
    return {
        tr("Parameters"): parameter_fields(model),
        tr("Start"): start_fields(model),
        tr("What the plan assumes"): assumption_fields(model),
        tr("Time span"): time_fields(model),
        tr("Measurements"): data_fields(model),
        tr("Events"): [each for index in range(len(model.events)) for each in event_fields(model, index)],
        tr("Solver"): solver_fields(model),
        tr("Push it off the path"): offset_fields(model),
        tr("Linear models"): [*sampling_fields(model), threshold_field()],
        tr("Feedback"): [*feedback_fields(model), *_common_weight_fields(model)],
        tr("Sweep"): sweep_fields(model),
        tr("Cloud"): cloud_fields(),
    }


def linear_groups(model: Model) -> dict[str, list[Field]]:
    """The fields that push and steer a run and shape its linear models, by heading."""
    return {
        tr("Push it off the path"): offset_fields(model),
        tr("Linear models"): sampling_fields(model),
        tr("Feedback"): feedback_fields(model),
    }


def all_fields(model: Model) -> dict[str, Field]:
    """By key. A quantity of the model goes before a setting of the same name."""
    return {each.key: each for group in reversed(field_groups(model).values()) for each in group}
