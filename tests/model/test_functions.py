"""Each row of the table of functions is held against Python's own function of that name, or one that is given here."""

import math
import re
from pathlib import Path

import numpy as np
import pytest
from helpers import run_of

from odegui.model.functions import FUNCTIONS, OF_VECTORS
from odegui.model.symbolic.calculus import jacobian
from odegui.solve.native import formulas

NOT_IN_MATH = {
    "abs": abs,
    "min": min,
    "max": max,
    "ln": math.log,
    "sign": np.sign,
    "step": lambda u: float(u > 0),
    "round": lambda u: math.copysign(math.floor(abs(u) + 0.5), u),
    "mod": lambda u, v: u % v,
    "sat": lambda u, low, high: high if u > high else max(u, low),
    "if": lambda test, then, otherwise: then if test else otherwise,
}
RANDOM = np.random.default_rng(0)
POINTS = RANDOM.uniform(0.1, 3, (200, 3)) * RANDOM.choice([-1, 1], (200, 3))
"""None is near zero, where the jumps of mod lie closer together than a nudge."""
NUDGE = 1e-6


def expected(function, point):
    """The value, and the slope by each argument. They are NaN where the function has no value."""
    try:
        sides = [(function(*point + nudge), function(*point - nudge)) for nudge in NUDGE * np.eye(len(point))]
        return [function(*point), *((after - before) / (2 * NUDGE) for after, before in sides)]
    except ValueError:
        return [math.nan] * (1 + len(point))


@pytest.mark.parametrize("name", [name for name in FUNCTIONS if name not in ("sum", "noise", *OF_VECTORS)])
def test_the_value_and_the_slopes_on_both_engines(name, monkeypatch):
    count = FUNCTIONS[name].arity or 3
    arguments, points, times = "uvw"[:count], POINTS[:, :count], np.zeros(len(POINTS))
    states = "".join(f"{each}' = 0; {each}(0) = 0.5; " for each in arguments)
    bound = run_of(f"{states}f = {name}({', '.join(arguments)})").bound
    f = bound.compiled.named("f")
    function = bound.function("tested", lambda: [f, *jacobian([f], bound.compiled.states)])
    reference = NOT_IN_MATH.get(name) or getattr(math, name)
    wanted = np.array([expected(reference, point) for point in points])
    has_value = ~np.isnan(wanted[:, 0])
    assert has_value.sum() > 50

    monkeypatch.setattr(formulas, "_WORTH_SAMPLING", 0)
    on_floats = np.array([function.at(0.0, point, ()) for point in points.tolist()])
    on_arrays = function.over(times, points.T, ()).T
    in_kernel = formulas.sample(bound.program, function, times, points.T).T
    for found in on_floats, on_arrays, in_kernel:
        np.testing.assert_allclose(found[:, 0], wanted[:, 0], rtol=1e-14)
        np.testing.assert_allclose(found[has_value, 1:], wanted[has_value, 1:], rtol=1e-6, atol=1e-8)


def test_the_manual_names_each_function():
    manual = (Path(__file__).parents[2] / "docs" / "model-files.md").read_text(encoding="utf-8")
    named = {word for code in re.findall(r"`([^`\n]*)`", manual) for word in re.findall(r"\w+", code)}
    assert set(FUNCTIONS) <= named
