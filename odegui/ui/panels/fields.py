"""The numbers of a set-up that the form offers."""

import math
from dataclasses import replace

from odegui.lab import pipeline
from odegui.lab.analyses.accuracy import usual_step
from odegui.lab.setup import Setup
from odegui.model.language.tokens import plain_name
from odegui.model.quantities import Quantity, read_number
from odegui.problem import NOWHERE, Problem, tr
from odegui.solve.options import AUTOMATIC
from odegui.ui.panels.rows import NumberField
from odegui.ui.state.document import Document

_MOST_PRESENTED = 3


def _value_field(quantity: Quantity, caption: str, usual: float) -> NumberField:
    name = quantity.name
    return NumberField(
        name,
        caption,
        lambda setup: setup.values.get(name, usual),
        lambda setup, text: setup.with_values({name: text}),
        quantity.unit,
        quantity.span(usual),
        quantity.whole,
    )


def parameter_fields(document: Document) -> list[NumberField]:
    quantities = document.model.quantities
    return [
        _value_field(quantities[name], quantities[name].caption, value)
        for name, value in document.model.parameters.items()
    ]


def start_fields(document: Document, usual: list[float]) -> list[NumberField]:
    """A start that has not been set shows what the parameters make it."""
    model = document.model

    def field(index: int, name: str) -> NumberField:
        def read(setup: Setup) -> float:
            return setup.values.get(name, (document.run.bound.start if document.run else usual)[index])

        quantity = model.quantities[name]
        return replace(_value_field(quantity, quantity.caption, usual[index]), read=read)

    return [field(index, name) for index, name in enumerate(model.states)]


def time_field(document: Document) -> NumberField:
    model = document.model
    span = model.t_end - model.t_start
    reach = model.t_start + span / 20, model.t_start + 3 * span
    return NumberField(
        "t_end", tr("End time"), lambda setup: setup.t_end, Setup.with_t_end, model.file.time_unit, reach
    )


def solver_fields(document: Document) -> list[NumberField]:
    def relative(setup: Setup, text: str) -> Setup:
        return setup.with_solver(rtol=read_number(text, NOWHERE))

    def absolute(setup: Setup, text: str) -> Setup:
        is_automatic = plain_name(text).lower() in ("", AUTOMATIC, tr("auto"))
        return setup.with_solver(atol=AUTOMATIC if is_automatic else read_number(text, NOWHERE))

    def largest_step(setup: Setup, text: str) -> Setup:
        return setup.with_solver(max_step=read_number(text, NOWHERE) if text.strip() else math.inf)

    unit = document.model.file.time_unit
    return [
        NumberField("rtol", tr("Relative tolerance"), lambda setup: setup.solver.rtol, relative),
        NumberField(
            "atol", tr("Absolute tolerance"), lambda setup: setup.solver.atol, absolute, placeholder=tr("auto")
        ),
        NumberField(
            "max_step",
            tr("Largest step"),
            lambda setup: setup.solver.max_step if setup.solver.max_step < math.inf else None,
            largest_step,
            unit,
            placeholder=tr("any"),
        ),
        step_field(document),
    ]


def step_field(document: Document) -> NumberField:
    """Of the fixed-step methods, whether one is the current method or laid over it."""

    def write(setup: Setup, text: str) -> Setup:
        solver = replace(setup.solver, step=read_number(text, NOWHERE))
        solver.check()
        return replace(setup, solver=solver)

    return NumberField("step", tr("Fixed step"), usual_step, write, document.model.file.time_unit)


def sweep_fields() -> list[NumberField]:
    def option(key: str, caption: str) -> NumberField:
        return NumberField(
            f"sweep {key}",
            caption,
            lambda setup: getattr(setup.sweep, key),
            lambda setup, text: setup.with_sweep(None, **{key: text}),
        )

    return [option("first", tr("From")), option("last", tr("To")), option("runs", tr("Runs"))]


def usual_start(document: Document) -> list[float]:
    try:
        return pipeline.bind(document.standard).start
    except Problem:  # the run will report it
        return [0.0] * len(document.model.states)


def presented_fields(document: Document) -> list[NumberField]:
    """Those that the model marks, or else its first parameters."""
    parameters = parameter_fields(document)
    every = [*parameters, *start_fields(document, usual_start(document))]
    return [field for field in every if document.model.quantities[field.key].present][:_MOST_PRESENTED] or parameters[
        :3
    ]
