"""Figures of the long run, which a run that is short, or slight beside its offset, must not falsify."""

import math

import pytest
from helpers import run_of
from pytest import approx
from scipy.special import ellipkm1

from odegui.measures.kinds import read_measure
from odegui.solve.options import SolverOptions
from odegui.tools.sweep.measuring import measure_run

LORENZ = "x' = 10 (y - x); y' = x (28 - z) - y; z' = x y - 8/3 z; x(0) = 1; y(0) = 1; z(0) = 1"


def measured(equations, measure, t_end, skip=None, method="DOP853"):
    run = run_of(equations, t_end=t_end, method=method)
    return measure_run(run, SolverOptions(method), read_measure(run.model, measure), skip, lambda: None)


@pytest.mark.parametrize("rate", [1e-7, 1, 1e7])
@pytest.mark.parametrize(
    ("equations", "t_end", "exponent"),
    [
        ("x' = k x (1 - x/1e6)/2; x(0) = 1", 2, -0.5),
        ("x' = k x (1 - x/1e6)/2; x(0) = 1", 40, -0.5),
        ("x'' = -9.8 k^2 sin(x) - 0.1 k x'; x(0) = 3; x'(0) = 0", 10, -0.05),
        ("S' = -3 k S I; I' = k (3 S I - I); S(0) = 1; I(0) = 1e-6", 30, 0),
        ("x'' = 0.0004 k^2 x; x(0) = 1; x'(0) = 0", 60, 0.02),
        ("x' = k (x - x^3); x(0) = 1e-9", 15, -2),
        ("x' = -k x^3; x(0) = 1", 10, 0),
    ],
)
@pytest.mark.one_in(4)
def test_a_transient_has_the_exponent_of_where_it_leads(equations, t_end, exponent, rate):
    found = measured(f"{equations}; k = {rate}", "lyapunov", t_end / rate)
    assert found.result / rate == approx(exponent, abs=1e-6)


@pytest.mark.parametrize("t_end", [3, 10, 30])
def test_a_short_run_of_lorenz_is_solved_further(t_end):
    assert measured(LORENZ, "lyapunov", t_end).result == approx(0.906, rel=0.1)


def test_a_motion_that_blows_up_later_has_no_exponent():
    assert "cannot be followed past t = 1" in measured("x' = x^2; x(0) = 1", "lyapunov", 0.5).failure


@pytest.mark.parametrize("fast", [1e3, 1e6, 1e13])
def test_a_slow_growth_beside_a_fast_decay_does_not_settle(fast):
    equations = f"x' = {fast} (1 + z - x); z' = 0.1 z; x(0) = 0; z(0) = 1e-9"
    assert "has not settled" in measured(equations, "settling:x", 10, method="Radau").absence


@pytest.mark.parametrize(("measure", "figure"), [("period:p", math.tau / 100), ("frequency:p", 100 / math.tau)])
def test_a_slight_swing_on_a_large_offset_is_timed(measure, figure):
    equations = "p'' = -1e4 (p - 101325); p(0) = 101325.0001; p'(0) = 0"
    assert measured(equations, measure, 1).result == approx(figure, rel=1e-4)


@pytest.mark.parametrize(
    ("equations", "method"),
    [
        ("x'' = -x; x(0) = 1; x'(0) = 0; q = x^2 + x'^2", "DOP853"),
        ("q' = 10 (1 - q); q(0) = 0", "DOP853"),
        ("q'' = -10 q' - 100 (q - 1); q(0) = 0; q'(0) = 0", "RK45"),
    ],
)
def test_the_solver_s_error_is_no_swing(equations, method):
    assert measured(equations, "period:q", 40, 20, method).absence == "q does not swing."


@pytest.mark.parametrize("t_end", [10, 50, 100])
@pytest.mark.parametrize(("w", "depth", "damping"), [(1, 0.02, 0.007), (3.132, 0.02, 0.02), (1, 0.01, 0.007)])
def test_a_weak_parametric_resonance_has_its_rate(w, depth, damping, t_end):
    equations = f"x'' = -{damping} x' - {w}^2 (1 + {depth} cos({2 * w} t)) x; x(0) = 0.1; x'(0) = 0"
    assert measured(equations, "lyapunov", t_end).result == approx(depth * w / 4 - damping / 2, rel=0.01)


@pytest.mark.parametrize(
    ("acceleration", "t_end", "exponent"),
    [
        ("0.001 (1 - x^2) x' - x", 200, 0),
        ("-0.001 x' - 9.81 sin(x)", 40, -0.0005),
        ("sin(0.7 t) - 0.0002 x' - x", 10, -0.0001),
    ],
)
@pytest.mark.one_in(3)
def test_a_slight_damping_has_its_exponent(acceleration, t_end, exponent):
    assert measured(f"x'' = {acceleration}; x(0) = 0.1; x'(0) = 0", "lyapunov", t_end).result == approx(exponent)


@pytest.mark.parametrize("acceleration", ["0.001 (1 - x^2) x' - x", "-0.001 x' - 9.81 sin(x)"])
def test_a_run_far_too_short_for_its_damping_has_no_exponent(acceleration):
    assert "too short" in measured(f"x'' = {acceleration}; x(0) = 0.5; x'(0) = 0", "lyapunov", 10).failure


@pytest.mark.parametrize("start", [math.radians(179.9), math.radians(179.99), 3.141545])
def test_a_pendulum_released_near_the_top_has_its_period(start):
    found = measured(f"x'' = -9.81 sin(x); x(0) = {start}; x'(0) = 0", "period:x", 60)
    assert found.result == approx(4 * ellipkm1(math.cos(start / 2) ** 2) / math.sqrt(9.81), rel=1e-4)


def test_a_period_that_the_solver_s_drift_decides_is_not_given():
    assert "solver's" in measured("x'' = -9.81 sin(x); x(0) = 3.14159; x'(0) = 0", "period:x", 60).absence


@pytest.mark.parametrize("drive", ["u = sin(w t)", "u = sign(sin(w t))", "u'' = -w^2 u; u(0) = 0; u'(0) = w"])
@pytest.mark.parametrize(("w", "t_end"), [(0.5, 100), (0.49, 60)])
def test_a_driven_swing_has_no_period_until_its_transient_is_over(drive, w, t_end):
    equations = f"x'' = u - 0.02 x' - x; x(0) = 0; x'(0) = 0; w = {w}; {drive}"
    assert "not yet" in measured(equations, "period:x", t_end).absence
    assert measured(equations, "period:x", 1500).result == approx(math.tau / w, rel=1e-5)
