"""What a run has yet to do counts, however slow or slight its beginnings are."""

import math

import pytest
from helpers import model_of, run_of
from pytest import approx

import odegui
from odegui.measures.kinds import read_measure
from odegui.solve.options import SolverOptions
from odegui.tools.sweep.measuring import measure_run


def measured(equations, measure, t_end, *events):
    run = run_of(equations, *events, t_end=t_end)
    return measure_run(run, SolverOptions(), read_measure(run.model, measure), None, lambda: None)


IN_THE_OUTPUT = "a' = step(t - 1) - a; y = a - c b + 0.001 sin(20 t)"
IN_A_STATE = "a' = step(t - 1) - a + 0.02 sin(20 t); y = a - c b"


def lagged(equations, share, lag):
    return f"{equations}; b' = (a - b)/{lag}; a(0) = 0; b(0) = 0; c = {share}"


@pytest.mark.parametrize("share", [0.3, -0.3])
@pytest.mark.parametrize(("equations", "lag"), [(IN_THE_OUTPUT, 1e4), (IN_THE_OUTPUT, 1e9), (IN_A_STATE, 1e5)])
def test_a_creep_under_a_ripple_has_not_settled(equations, lag, share):
    assert "has not settled" in measured(lagged(equations, share, lag), "settling:y", 30).absence


@pytest.mark.parametrize("t_end", [12, 15, 20, 30, 100])
@pytest.mark.parametrize("equations", [IN_THE_OUTPUT, IN_A_STATE])
def test_a_ripple_alone_leaves_the_settling_time(equations, t_end):
    assert measured(lagged(equations, 0, 1), "settling:y", t_end).result == approx(math.log(50), abs=0.06)


@pytest.mark.parametrize("rate", [1e-6, 1, 1e6])
@pytest.mark.parametrize(
    ("equations", "exponent"),
    [
        ("x' = k x (1 - x/6e23)/2; x(0) = 1", -0.5),
        ("x'' = k^2 sin(x) - k x'/2; x(0) = 1e-16; x'(0) = 0", -0.25),
        ("x' = k (x - x^3); x(0) = 1e-60", -2),
        ("x' = k min(x, 1e20 - 2 x); x(0) = 1", -2),
    ],
)
def test_a_run_that_is_leaving_an_equilibrium_has_the_exponent_of_where_it_leads(equations, exponent, rate):
    assert measured(f"{equations}; k = {rate}", "lyapunov", 20 / rate).result / rate == approx(exponent, rel=1e-3)


def test_a_map_that_is_leaving_a_fixed_point_has_the_exponent_of_where_it_leads():
    found = measured("x' = 0; x(0) = 1e-30", "lyapunov", 40, {"every": 1, "reset": "x = 2.5 x (1 - x)"})
    assert found.result == approx(math.log(0.5), rel=0.02)


@pytest.mark.parametrize(
    ("equations", "events", "exponent"),
    [
        ("x' = (1 + cos(20 t)) x; x(0) = 1", [], 1),
        ("x' = 0; x(0) = 1", [{"every": 1, "reset": "x = 2 x"}], math.log(2)),
        ("x' = x - x^3; x(0) = 0", [], 1),
    ],
)
def test_a_growth_that_nothing_will_limit_keeps_its_exponent(equations, events, exponent):
    assert measured(equations, "lyapunov", 40, *events).result == approx(exponent, rel=0.02)


@pytest.mark.parametrize(("acidity", "total", "t_end"), [(1.8e-5, 0.1, 1e-6), (1.8e-4, 1, 1e-6), (6e-10, 0.01, 1e-3)])
def test_a_weak_acid_keeps_its_charge(acidity, total, t_end):
    model = model_of(
        f"H' = w + r; O' = w; A' = r; HA' = -r; w = 1e11 (1e-14 - H O); r = 1e10 ({acidity} HA - H A); "
        f"H(0) = 1e-7; O(0) = 1e-7; A(0) = 0; HA(0) = {total}",
        rest=f"t_end = {t_end}",
    )
    found = [each.state["H"] for each in odegui.equilibria(model).equilibria if each.stability == "stable"]
    assert found == approx([math.sqrt(acidity**2 / 4 + acidity * total + 1e-14) - acidity / 2], rel=1e-4)
