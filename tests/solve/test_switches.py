import math

import pytest
from helpers import ADAPTIVE, FIXED, run_of, times
from pytest import approx

from odegui import Outcome

accurate_methods = pytest.mark.parametrize("method", [*ADAPTIVE, "RK4"])


@accurate_methods
@pytest.mark.parametrize(
    ("rate", "area"),
    [
        ("if(5 < t < 5.001, 1000, 0)", 1),
        ("1000 (step(t - 5) - step(t - 5.001))", 1),
        ("100 max(0, 1 - 100 abs(t - 5))", 1),
        ("floor(t)", 45),
        ("floor(-t)", -55),
        ("mod(t, 2)", 10),
        ("if(mod(t, 2) < 0.001, 1000, 0)", 5),
        ("sign(sin(pi t))", 0),
        ("min(t, 2, 10 - t)", 16),
        ("sqrt(abs(t - 1))", 56 / 3),
        ("if(t > 1, sqrt(t - 1), 0)", 18),
        ("if(t > 1 and sqrt(t - 1) > 2, 1, 0)", 5),
        ("if(x < 1, 1, 0)", 1),
        ("sign(x)", 0),
    ],
)
@pytest.mark.one_in(3)
def test_no_pulse_or_corner_is_stepped_over(method, rate, area):
    run = run_of(f"x' = {rate}; x(0) = 0", method=method)
    assert (run.outcome, run.events) == (Outcome.FINISHED, [])
    assert run.end_state["x"] == approx(area, abs=1e-4 if method == "RK4" else 2e-6)


def test_a_pulse_in_an_input_is_located():
    run = run_of("x' = u; x(0) = 0", rest='[inputs]\nu = "if(3 < t < 3.0001, 1e4, 0)"')
    assert run.end_state["x"] == approx(1)


@pytest.mark.parametrize("method", ADAPTIVE + FIXED)
@pytest.mark.parametrize("friction", ["sign(x')", "if(x' > 0, 1, -1)", "if(x' > 0, 1, if(0 > x', -1, 0))"])
def test_a_block_sticks_at_its_second_turn(method, friction):
    run = run_of(f"x'' = -x - F; F = {friction}; x(0) = 4.5; x'(0) = 0", method=method)
    assert run.outcome is Outcome.FINISHED
    assert run.end_state == approx(
        {"x": 0.5, "x'": 0}, abs=0.2 if "Euler" in method else 1e-3 if method in ("Heun", "Verlet") else 1e-6
    )
    assert run.sample([9])["F"] == approx(-run.end_state["x"])


@accurate_methods
@pytest.mark.parametrize("start", [0, 1000])
def test_a_block_slips_when_the_pull_beats_the_friction(method, start):
    run = run_of(f"x'' = t - {start} - sign(x'); x({start}) = 0; x'({start}) = 0", method=method, t_end=start + 3)
    assert run.end_state == approx({"x": 4 / 3, "x'": 2}, abs=1e-6)


def test_a_kick_frees_a_stuck_block():
    kick = {"when": "t = 1", "reset": "x' = 2"}
    assert run_of("x'' = -sign(x'); x(0) = 0; x'(0) = 0", kick).end_state == approx({"x": 2, "x'": 0}, abs=1e-9)


def test_a_sudden_pull_frees_a_stuck_block():
    run = run_of("x'' = if(1 < t < 2, 3, 0) - sign(x'); x(0) = 0; x'(0) = 0")
    assert run.end_state == approx({"x": 3, "x'": 0}, abs=1e-9)


@accurate_methods
def test_motion_slides_along_a_curved_switch_and_events_go_on(method):
    equations = "x' = -y - s x; y' = x - s y; s = sign(x^2 + y^2 - 1); x(0) = 2; y(0) = 0"
    run = run_of(equations, {"when": "y", "direction": "rising"}, method=method)
    assert run.end_state == approx({"x": math.cos(10), "y": math.sin(10)}, abs=1e-6)
    assert times(run) == approx([2 * math.pi])


def test_a_belt_drags_a_block_in_a_stick_slip_cycle():
    run = run_of("x'' = -x - sign(x' - 0.5); x(0) = 0; x'(0) = 0.5", t_end=2 + math.pi / 2)
    assert run.sample([1])["x"] == approx(0.5)
    assert run.end_state == approx({"x": 1.5, "x'": 0}, abs=1e-7)


def test_motion_slides_along_a_step_of_floor():
    assert run_of("x' = 2.5 - floor(x); x(0) = 0").end_state["x"] == approx(3)


def test_a_switch_on_a_state_that_holds_still_is_exact_at_zero():
    run = run_of("x' = if(n >= 1, 1, 0) + sign(n - 1); x(0) = 0; n(0) = 0", {"every": "4", "reset": "n = n + 1"})
    assert run.end_state["x"] == approx(-4 + 4 + 2 * 2)


def test_the_motion_slides_along_two_switches_at_once():
    run = run_of("x' = -sign(x); y' = -sign(y); x(0) = 1; y(0) = 2")
    assert run.outcome is Outcome.FINISHED
    assert run.end_state == approx({"x": 0, "y": 0}, abs=1e-9)


def test_switchings_that_pile_up_end_the_run():
    run = run_of("x'' = -2 sign(x) - sign(x'); x(0) = 1; x'(0) = 0")
    quarter = math.sqrt(2) * (1 + 1 / 3)
    assert (run.outcome, run.t_end) == (Outcome.ZENO, approx(quarter / (1 - 1 / math.sqrt(3)), abs=1e-4))


def test_a_corner_does_not_end_a_motion_that_dies_away():
    run = run_of("x'' = -x - x' - |x'| x' - 0.1 |x|; x(0) = 1; x'(0) = 0", t_end=200)
    assert (run.outcome, run.end_state["x"]) == (Outcome.FINISHED, approx(0, abs=1e-9))
