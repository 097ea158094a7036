"""What a fit has found, as it is read."""

from odegui.model.model import Model
from odegui.numbers import give_or_take, short
from odegui.tools.fit.least_squares import Fit


def fitted_values(model: Model, found: Fit) -> str:
    """A line breaks only between two values."""

    def stated(name: str, value: float) -> str:
        quantity, error = model.quantities[name], found.errors[name]
        value, error = value * quantity.factor, error and error * quantity.factor
        number = f"{short(value, 4)} ± ?" if error is None else give_or_take(value, error)
        return f"{model.value_symbol(name)} = {number} {quantity.shown_unit}".strip().replace(" ", "\u00a0")

    return ",   ".join(stated(name, value) for name, value in found.values.items())
