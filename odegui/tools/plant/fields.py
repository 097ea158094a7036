"""The size of the plant's step."""

import numpy as np

from odegui.model.model import Model
from odegui.model.quantities import read_number
from odegui.numbers import round_step
from odegui.problem import NOWHERE, tr
from odegui.setup.field_kinds import Field, NumberField
from odegui.setup.guesses import usual_span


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
