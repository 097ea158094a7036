import math

import numpy as np
import pytest
from helpers import ADAPTIVE, FIXED, run_of
from pytest import approx

from odegui import Outcome, load, simulate
from odegui.setup import pipeline
from odegui.setup.setup import Setup
from odegui.solve import course, stretch

every_method = pytest.mark.parametrize("method", ADAPTIVE + FIXED)


def assert_failed(run, *words):
    assert run.outcome is Outcome.FAILED
    assert all(word in run.message for word in words), run.message
    assert np.isfinite(list(run.end_state.values())).all()
    assert np.isfinite([run.curves[state] for state in run.model.states]).all()


@every_method
def test_a_blow_up_keeps_what_was_reached(method):
    run = run_of("x' = x^2; x(0) = 1", method=method, t_end=2, rtol=1e-7)
    assert_failed(run, "blows up")
    assert run.t_end == approx(1, abs=0.2 if method in FIXED else 1e-4)
    assert run.sample([0.5])["x"] == approx(2, rel=0.02)


@pytest.mark.parametrize("method", ["DOP853", "LSODA", "RK4"])
def test_growth_past_any_float_is_a_blow_up(method):
    assert_failed(run_of("x' = 10x; x(0) = 1e250", method=method, t_end=100), "blows up")


@every_method
@pytest.mark.parametrize("rate", ["sqrt(x)", "log(x)", "x^0.5", "asin(2x)", "1/(x + 1)"])
def test_no_value_at_the_start(method, rate):
    run = run_of(f"x' = {rate}; x(0) = -1", method=method)
    assert_failed(run, "t = 0:")
    assert run.sample([0])["x"] == -1


@every_method
def test_no_value_later_on(method):
    run = run_of("x' = sqrt(1 - t); x(0) = 0", method=method)
    assert_failed(run, "no value")
    assert run.t_end == approx(1, abs=0.011 if "Euler" in method else 1e-9)


@pytest.mark.parametrize("method", ADAPTIVE)
def test_a_collision_ends_the_run(method):
    run = run_of("x'' = -1/x^2; x(0) = 1; x'(0) = 0", method=method, rtol=1e-7)
    assert_failed(run, "up")
    assert run.t_end == approx(math.pi / 8**0.5, abs=1e-4)


@pytest.mark.parametrize(
    ("equations", "when"),
    [
        ("m x'' = 1; m = 0; x(0) = 0; x'(0) = 0", 0),
        ("0.1 a' + 0.2 b' = 1; 0.3 a' + 0.6 b' = 1; a(0) = 0; b(0) = 0", 0),
        ("(1 - t) x' = 1; x(0) = 0", 1),
        ("a' + b' = 1; a' + t b' = 2; a(0) = 0; b(0) = 0", 1),
    ],
)
def test_a_singular_mass_matrix_is_named(equations, when):
    run = run_of(equations)
    assert_failed(run, "singular")
    assert run.t_end == approx(when, abs=1e-6)


def test_a_reset_without_a_value():
    assert_failed(run_of("x' = 1; x(0) = 0", {"name": "kick", "when": "x = 1", "reset": "x = log(-x)"}), "log(-x), on")


def test_stiffness_is_named_and_the_advice_works():
    stiff = "x' = -1e8 (x - cos(t)); x(0) = 1"
    assert_failed(run_of(stiff, method="RK45"), "too stiff", "Radau")
    assert run_of(stiff, method="Radau").end_state["x"] == approx(math.cos(10))


def test_the_limit_on_steps(monkeypatch):
    monkeypatch.setattr(stretch, "MAX_STEPS", 300)
    run = run_of("x' = 1; x(0) = 0", method="Euler", step=0.001)
    assert_failed(run, "steps", "larger step")
    assert (run.steps, run.t_end) == (300, approx(0.3))


@pytest.mark.parametrize("options", [{"method": "Euler", "step": 1e-9}, {"max_step": 1e-9}])
def test_steps_that_cannot_reach_the_end_are_refused_before_the_first(options):
    run = simulate(load("ball"), **options)
    assert_failed(run, "500,000 steps")
    assert run.steps == 0


def test_a_vast_time_span_is_no_obstacle_if_an_event_ends_the_run_in_time():
    run = simulate(load("apple"), method="RK4", step=0.01, t_end=1e9)
    assert (run.outcome, run.t_end) == (Outcome.EVENT, approx(math.acosh(math.e)))


@pytest.mark.parametrize(
    ("equations", "term", "line"),
    [
        ("x(0) = 0\nx' = 1 + sqrt(1 - t)", "sqrt(1 - t)", 3),
        ("x(0) = 1\nx' = -1 + 0.1 pull\npull = if(x > 5, log(x - 5), x^0.5)", "x^0.5", 4),
        ("x' = asin(t/2)\nx(0) = 0", "asin(t/2)", 2),
        ("x(0) = 0; y(0) = 0\nx' + y' = 1\nx' - y' = ln(x)", "ln(x)", 4),
    ],
)
def test_the_term_without_a_value_is_named_with_its_line(equations, term, line):
    assert_failed(run_of(equations), f"{term}, on line {line}, has no value")


def test_the_term_may_stand_in_an_input_or_a_lagrangian():
    assert_failed(run_of("x' = u; x(0) = 0", rest='[inputs]\nu = "sin(t)/t"'), "sin(t)/t, on line 5, is 0/0")
    run = run_of("x(0) = 0; x'(0) = 0", rest='lagrangian = "x\'^2/2 - sqrt(x)"')
    assert_failed(run, "sqrt(x), on line 4")


def test_the_limit_on_memory(monkeypatch):
    monkeypatch.setattr(stretch, "MAX_BYTES", 10_000)
    assert_failed(run_of("x' = 1; x(0) = 0", method="Euler", step=0.001), "memory")


@pytest.mark.parametrize("event", [{"every": "1e-12"}, {"when": "sin(1e9 t)"}, {"every": "0.01", "reset": "x = 0"}])
def test_the_limit_on_events(monkeypatch, event):
    for module in (stretch, course):
        monkeypatch.setattr(module, "MAX_EVENTS", 200)
    run = run_of("x' = 1; x(0) = 0", event)
    assert_failed(run, "events")
    assert (len(run.events), run.t_end) == (200, run.events[-1].t)


def test_a_run_is_cancelled_by_its_progress_report():
    def cancel_halfway(share):
        if share > 0.5:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        pipeline.run(Setup.of(load("orbit")), cancel_halfway)
