"""Events where tolerances are loose, values lie far from zero, or the motion sticks."""

import pytest
from helpers import ADAPTIVE, BOUNCE, run_of, times
from pytest import approx

from odegui import Outcome
from odegui.setup import pipeline
from odegui.setup.setup import Setup
from odegui.solve.native import job

EXACT = [*ADAPTIVE, "RK4"]


@pytest.mark.parametrize("method", [*EXACT, "SymplecticEuler"])
@pytest.mark.parametrize(("height", "e"), [(1, 0.8), (1, 0), (0, 0.8)])
def test_a_guard_on_the_velocity_does_not_let_a_ball_through(method, height, e):
    bounce = BOUNCE | {"only_if": "y' < 0", "reset": f"y' = -{e} y'"}
    run = run_of(f"y'' = -9.8; y(0) = {height}; y'(0) = 0", bounce, method=method)
    assert run.curves["y"].min() > -1e-6
    if method != "SymplecticEuler":
        assert (run.outcome, run.t_end) == (Outcome.ZENO, approx((height / 4.9) ** 0.5 * (1 + e) / (1 - e), abs=2e-3))


def test_a_guard_that_is_false_at_the_crossing_lets_it_through():
    run = run_of("y'' = -1; y(0) = 0; y'(0) = 0", BOUNCE | {"only_if": "t > 0.001", "reset": "y' = -y'"})
    assert (run.events, run.end_state["y"]) == ([], approx(-50))


@pytest.mark.parametrize("method", EXACT)
def test_a_thermostat_in_kelvin_switches_at_loose_tolerances(method):
    run = run_of("T' = if(T < 293, 2, 0) - 0.1(T - 283); T(0) = 292", rtol=1e-3, t_end=100, method=method)
    assert run.end_state["T"] == approx(293, abs=0.01)


@pytest.mark.parametrize("method", EXACT)
def test_a_crossing_that_stays_across_within_the_noise_fires(method):
    off = {"when": "T > 294", "reset": "on = 0"}
    run = run_of("T' = 13 on - (T - 283); T(0) = 293; on(0) = 1", off, rtol=1e-4, method=method)
    assert times(run) == [approx(0.405, abs=0.03)]


@pytest.mark.parametrize("method", ["DOP853", "RK45", "Radau", "RK4"])
@pytest.mark.parametrize(("floor", "rtol"), [(10, 1e-3), (6371000, 1e-9)])
def test_an_elastic_ball_far_from_zero_never_comes_to_rest(method, floor, rtol):
    bounce = BOUNCE | {"when": f"y - {floor}", "reset": "y' = -y'"}
    run = run_of(f"y'' = -9.8; y(0) = {floor + 0.5}; y'(0) = 0", bounce, rtol=rtol, method=method)
    assert (run.outcome, len(run.events)) == (Outcome.FINISHED, 16)


def test_a_quick_clock_at_a_late_start_is_no_pile_up():
    run = run_of("x' = 1; x(1.7e9) = 0", {"every": "2e-4", "reset": "x = 0"}, t_end=1.7e9 + 0.0101)
    assert (run.outcome, len(run.events)) == (Outcome.FINISHED, 50)


def test_progress_is_reported_inside_a_step_full_of_crossings(monkeypatch):
    monkeypatch.setattr(job, "_ADDITIONS_IN_A_CALL", 200_000)
    reports = []
    run = run_of("x' = 1; x(0) = 0", {"when": "sin(200 pi t)"})
    pipeline.run(Setup.of(run.model), reports.append)
    assert len(reports) > 3 * run.steps


@pytest.mark.parametrize("method", EXACT)
@pytest.mark.parametrize(("when", "count"), [("x >= 1", 1), ("x > 1", 0), ("x = 1", 1)])
def test_where_the_motion_sticks_a_comparison_fires_once_if_it_is_true(method, when, count):
    run = run_of("x' = if(x < 1, 1, 0); x(0) = 0; n(0) = 0", {"when": when, "reset": "n = n + 1"}, method=method)
    assert (run.outcome, run.end_state["n"]) == (Outcome.FINISHED, count)


@pytest.mark.parametrize(("push", "expected"), [("0", []), ("-2 step(t - 3)", [3]), ("-2", [1 / 3])])
def test_a_block_that_stops_has_not_reversed(push, expected):
    run = run_of(f"x'' = {push} - sign(x'); x(0) = 0; x'(0) = 1", {"when": "x' < 0"})
    assert times(run) == approx(expected)


@pytest.mark.parametrize("method", EXACT)
@pytest.mark.parametrize(("when", "left"), [("sqrt(h) = 0.001", 1e-6), ("log(h) + 14", 8.315287e-7)])
def test_a_zero_beside_the_edge_of_its_functions_domain(method, when, left):
    run = run_of("h' = -1; h(0) = 1", {"when": when, "stop": True}, method=method)
    assert run.end_state["h"] == approx(left, rel=1e-5)


@pytest.mark.parametrize("method", EXACT)
@pytest.mark.parametrize("flow", ["sqrt(abs(a - b))", "sqrt(2 * 9.8 |b - a|)", "|a - b|^0.6"])
def test_two_tanks_level_out(method, flow):
    run = run_of(f"a' = -q; b' = q; q = sign(a - b) {flow}; a(0) = 2; b(0) = 1", method=method)
    assert (run.outcome, run.end_state["a"]) == (Outcome.FINISHED, approx(1.5, abs=2e-3 if method == "RK4" else 1e-7))


def test_levelled_tanks_follow_a_later_inflow():
    run = run_of("a' = -q; b' = q + step(t - 3); q = sign(a - b) sqrt(abs(a - b)); a(0) = 2; b(0) = 1", t_end=30)
    assert run.end_state == approx({"a": 15 - 1 / 8, "b": 15 + 1 / 8})


def test_a_named_comparison_fires():
    assert times(run_of("x' = 1; x(0) = 0; hot = x > 3", {"when": "hot"})) == approx([3])


@pytest.mark.parametrize(
    ("when", "says"), [("floor(x) = 3", "only jumps"), ("x >= 0", "already true"), ("x > 0", None)]
)
def test_an_event_that_cannot_fire_as_meant_gets_a_warning(when, says):
    warnings = run_of("x' = 1; x(0) = 0", {"when": when}).warnings
    assert [says in each for each in warnings] == ([True] if says else [])


@pytest.mark.parametrize(
    ("equations", "says"),
    [("x' = -1e6 x; x(1e9) = 1", "rounding of t"), ("exp(-3t) x' = exp(-3t)/(5 - t); x(0) = 0", "blow")],
)
def test_a_failure_names_its_true_cause(equations, says):
    assert says in run_of(equations).message


def test_only_if_sees_an_earlier_reset_on_the_same_surface():
    bounce = {"name": "bounce", "when": "y", "direction": "falling", "only_if": "y' < -1", "reset": "y' = -y'/2"}
    landing = {"name": "landing", "when": "y", "direction": "falling", "only_if": "y' < 0", "reset": "y' = 0"}
    run = run_of("y'' = -8; y(0) = 1; y'(0) = 0", bounce, landing, t_end=1.1)
    assert [event.name for event in run.events] == ["bounce", "bounce"]
