"""Each piece of advice from a run is followed, and must lead to the right answer."""

import math
import re

import pytest
from helpers import ADAPTIVE, model_of, run_of, times
from pytest import approx

from odegui import Outcome, Problem, linearize, simulate


def told(run, advice):
    assert run.outcome is Outcome.FAILED
    assert advice in run.message
    return run.message


@pytest.mark.parametrize("method", ADAPTIVE)
def test_a_limit_is_written_in_place_of_zero_over_zero(method):
    lane_emden = "θ'' = -θ - {}; θ(0) = 1; θ'(0) = 0"
    message = told(run_of(lane_emden.format("2θ'/t"), method=method), "is 0/0")
    guarded = re.search(r"Write (.*), with the term's limit", message)[1].replace("…", "-2/3")
    run = run_of(lane_emden.format(guarded), {"name": "surface", "when": "θ", "stop": True}, method=method)
    assert run.t_end == approx(math.pi, rel=1e-6)


@pytest.mark.parametrize("method", ADAPTIVE)
@pytest.mark.parametrize(
    ("equations", "end"),
    [
        ("h' = -sqrt(h); h(0) = 4", 4),
        ("x'' = -2x'/s; y'' = -2y'/s; s = sqrt(x'^2 + y'^2); x(0) = 0; y(0) = 0; x'(0) = 3; y'(0) = 4", 2.5),
        ("x' = -1; x(0) = 1; y' = log(x); y(0) = 0", 1),
    ],
)
def test_the_advised_event_ends_the_run_where_the_equations_do(equations, end, method):
    run = run_of(equations, method=method)
    if run.outcome is Outcome.FINISHED:  # The tank may simply stay empty.
        assert run.end_state == approx({"h": 0}, abs=1e-9)
        return
    edge = re.search(r'when = "(.*)" and stop = true', told(run, "To end the run there"))[1]
    run = run_of(equations, {"name": "edge", "when": edge, "stop": True}, method=method)
    assert run.outcome is Outcome.EVENT
    assert run.t_end == approx(end, rel=1e-3)


def test_a_blow_up_is_avoided_by_the_time_span_or_an_event():
    equations = "y' = y^2; y(0) = 1"
    told(run_of(equations), "end the run before then with the time span or an event")
    assert run_of(equations, t_end=0.9).end_state["y"] == approx(10)
    assert run_of(equations, {"name": "big", "when": "y > 100", "stop": True}).t_end == approx(0.99)


def test_a_fixed_step_that_blows_up_is_told_from_a_true_blow_up():
    unstable, truly = "y' = -y^3; y(0) = 20", "y' = y^2; y(0) = 1"
    for equations in (unstable, truly):
        told(run_of(equations, method="Euler"), "Try a smaller step, or the method DOP853")
    assert run_of(unstable, method="Euler", step=0.001).outcome is Outcome.FINISHED
    assert run_of(unstable, method="DOP853").outcome is Outcome.FINISHED
    told(run_of(truly, method="DOP853"), "blows up")


@pytest.mark.parametrize("options", [{"method": "Euler", "step": 1e-9}, {"max_step": 1e-9}])
def test_a_hopeless_step_is_refused_before_the_start_with_one_that_works(options):
    run = run_of("x' = -x; x(0) = 1", t_end=2, **options)
    enough = float(re.search(r"Try a .*step.* of (\S+) or more", told(run, "limit of 500,000 steps"))[1])
    assert run.steps == 0
    assert 2 / enough < 500_000
    assert run_of("x' = -x; x(0) = 1", t_end=1e-6, **options).outcome is Outcome.FINISHED


def test_a_step_that_is_lost_in_a_late_start_is_found_nearer_to_zero():
    told(run_of("x' = -1e6 x; x(1e9) = 1", t_end=1e9 + 0.01), "Start nearer to t = 0")
    assert run_of("x' = -1e6 x; x(0) = 1", t_end=0.01).outcome is Outcome.FINISHED


@pytest.mark.slow
def test_an_event_that_is_too_fast_is_followed_with_shorter_steps():
    equations, event = "x' = 1; x(0) = 0", {"name": "buzz", "when": "sin(3e5 x) - 2 cos(x)"}
    told(run_of(equations, event, t_end=1), "Try a smaller largest step")
    assert run_of(equations, event, t_end=1, max_step=1e-3).outcome is Outcome.FINISHED


def test_a_set_atol_that_hides_a_state_is_set_to_auto():
    circuit = model_of("q'' = -q; q(0) = 1e-15; q'(0) = 0", {"name": "zero", "when": "q"}, rest="[solver]\natol = 1e-9")
    assert "hides the motion of q" in simulate(circuit).warnings[0]
    mended = simulate(circuit, atol="auto")
    assert mended.warnings == []
    assert times(mended) == approx([math.pi / 2, 3 * math.pi / 2, 5 * math.pi / 2])


@pytest.mark.parametrize("when", ["t = 0", "x > -1"])
def test_at_start_is_added_as_advised(when):
    event = {"name": "dose", "when": when}
    assert "at_start = true" in run_of("x' = 1; x(0) = 0", event).warnings[0]
    mended = run_of("x' = 1; x(0) = 0", {**event, "at_start": True})
    assert times(mended) == [0]
    assert mended.warnings == []


def test_a_function_that_only_jumps_becomes_a_comparison():
    assert "Write a comparison" in run_of("x' = 1; x(0) = 0", {"name": "a", "when": "floor(x) = 3"}).warnings[0]
    assert times(run_of("x' = 1; x(0) = 0", {"name": "a", "when": "floor(x) >= 3"})) == approx([3])


def test_a_sample_time_without_a_solution_is_made_shorter():
    growth = model_of("x' = 4x; x(0) = 1")
    with pytest.raises(Problem, match="Choose a shorter one"):
        linearize(growth, sample_time=0.5)
    assert linearize(growth, sample_time=0.25).discrete.t_end == approx(10)


@pytest.mark.parametrize(
    ("name", "ours"),
    [("ode45", "RK45"), ("ode23", "RK23"), ("ode89", "DOP853"), ("ode113", "LSODA"), ("ode15s", "BDF")],
)
def test_matlabs_names_choose_the_nearest_method(name, ours):
    assert run_of("x' = -x; x(0) = 1", method=name).end_state == run_of("x' = -x; x(0) = 1", method=ours).end_state
