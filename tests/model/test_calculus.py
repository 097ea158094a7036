import numpy as np
import pytest
from helpers import model_of

from odegui import load
from odegui.model.functions import SMOOTH_FUNCTIONS
from odegui.model.language.syntax import Phrase
from odegui.model.typeset.mass_form import mass_form
from odegui.problem import NOWHERE
from odegui.setup import pipeline
from odegui.setup.setup import Setup

ARGUMENTS = {"atan2": "x, y", "acosh": "x + 2y"}


def assert_jacobian_matches_differences(model):
    bound = pipeline.bind(Setup.of(model))
    system, x = bound.system({}), np.array(bound.start) + 0.1
    differences = [
        np.subtract(system.rates.at(0.3, x + shift, ()), system.rates.at(0.3, x - shift, ())) / 2e-6
        for shift in 1e-6 * np.eye(len(x))
    ]
    assert system.jacobian.at(0.3, x.tolist(), ()) == pytest.approx(np.ravel(differences, "F"), rel=1e-6, abs=1e-7)


@pytest.mark.parametrize("function", SMOOTH_FUNCTIONS)
def test_the_slope_of_each_function(function):
    call = f"{function}({ARGUMENTS.get(function, 'x y')})"
    assert_jacobian_matches_differences(model_of(f"x' = {call}; y' = x^y/(x - y); x(0) = 0.3; y(0) = 0.6"))


@pytest.mark.parametrize("name", ["baton", "orbit", "arm"])
def test_jacobians_go_through_the_mass_matrix(name):
    assert_jacobian_matches_differences(load(name))


@pytest.mark.parametrize(
    "model",
    [
        *map(load, ["baton", "ball", "orbit", "arm"]),
        model_of("2(x'' + x)/3 = -(y' - T) t; y' = T; x'' + T = 1; x(0) = 1; x'(0) = 0; y(0) = 0", rest="t_end = 0.2"),
    ],
)
def test_the_written_mass_form_is_true(model):
    run, form = pipeline.run(Setup.of(model)), mass_form(model)
    matrix, forces = form.written

    def values(nodes):
        expressions = [model.scope.lower(Phrase(node, NOWHERE)) for node in nodes]
        return run.evaluate(object(), lambda: expressions, np.array([0.15]))[:, 0]

    written = np.array([values(row) for row in matrix])
    shown = run.evaluate("M", lambda: [entry for row in form.matrix for entry in row], np.array([0.15]))
    assert written.ravel() == pytest.approx(shown[:, 0])
    assert written @ values(form.unknowns) == pytest.approx(values(forces))
