"""The numbers that make up a linear model at one time."""

import numpy as np

from odegui.arrays import Array
from odegui.linear.comparison import Comparison
from odegui.linear.feedback import affine_inputs

FORMULAS = {
    "ltv": "x′ = dx₀ + A (x − x₀) + B (u − u₀)",
    "discrete": "z[k+1] = dx₀ + A (z − x₀) + B (u − u₀)\nx[k] = y₀ + C (z − x₀) + D (u − u₀)\nz[0] = z₀ = x − (Ts/2) ẋ",
}


class LinearNumbers:
    def __init__(self, comparison: Comparison, model: str) -> None:
        """`model` is a key of FORMULAS."""
        self._comparison, self._model = comparison, model
        self._between = comparison.all_snapshots.between(comparison.options.interpolation)

    def at(self, t: float) -> dict[str, Array]:
        """Those of the discrete model are from its nearest snapshot. What has no entries is left out."""
        both = self._comparison
        t = min(t, float(both.snapshots.t[-1]))
        if self._model == "ltv":
            numbers = dict(zip(("A", "B", "x0", "u0", "dx0"), self._between.at(t), strict=True))
        else:
            tustin = vars(both.discrete.tustin)
            nearest = np.abs(tustin["t"] - t).argmin()
            numbers = {name: values[nearest] for name, values in tustin.items() if name != "t"}
            numbers["z0"] = both.discrete.z0
        if both.options.feedback:
            numbers["K"] = -affine_inputs(both.ltv.bound, np.array([t]))[1][0]
        return {name: values for name, values in numbers.items() if values.size}


def as_matlab(numbers: dict[str, Array]) -> str:
    """Assignments at full precision, with vectors as columns."""

    def written(values: Array) -> str:
        return "; ".join(", ".join(map(repr, row)) for row in values.reshape(len(values), -1).tolist())

    return "".join(f"{name} = [{written(values)}];\n" for name, values in numbers.items())
