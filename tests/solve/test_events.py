"""The event rules of docs/events.md, in order. Every expected value is a closed form."""

import math

import numpy as np
import pytest
from helpers import ADAPTIVE, BOUNCE, FIXED, names, run_of, times
from pytest import approx
from scipy.integrate import solve_ivp

from odegui import Outcome, Problem

CLOCK = "x' = 1; x(0) = 0"
SINE = "x'' = -x; x(0) = 0; x'(0) = 1"
DROP = "y'' = -2; y(0) = 1; y'(0) = 0"
every_method = pytest.mark.parametrize("method", ADAPTIVE + FIXED)
accurate_methods = pytest.mark.parametrize("method", [*ADAPTIVE, "RK4"])


@every_method
@pytest.mark.parametrize(
    ("when", "expected"),
    [
        ("(x - 7)^2 - 0.01", [6.9, 7.1]),
        ("(t - 3)(t - 3.001)(t - 3.002)", [3, 3.001, 3.002]),
        ("(x - 4)^3", [4]),
        ("cos(20t)", [(k + 0.5) * math.pi / 20 for k in range(64)]),
        ("tan(x) - 1", [math.pi / 4 + k * math.pi for k in range(3)]),
        ("1/(x - 5)", []),
        ("atan(1/(x - 5.5))", []),
        ("sign(x - 2)", []),
        ("mod(x, 3) - 1.5", [1.5, 4.5, 7.5]),
        ("atan2(sin(x + 1), cos(x + 1))", [2 * math.pi - 1]),
        ("max(0, 1 - 1000 abs(t - 5.3)) - 0.5", [5.2995, 5.3005]),
        ("if(4.2 < t < 4.2001, 1, -1) > 0", [4.2]),
        ("1/(x - 5.5) > 0", [5.5]),
        ("floor(x) >= 3", [3]),
        ("floor(x) > 3", [4]),
        ("step(t - 2) > 0", [2]),
        ("log(x - 2)", [3]),
        ("sqrt(6 - x) = 1", [5]),
        ("t = 10", [10]),
        ("t = 1", [1]),
        ("t^2 - 6t + 9", []),
        ("sin(t)^2 + cos(t)^2 - 1", []),
        ("1e-30 (x - 2)", [2]),
        ("1e30 (x - 2)", [2]),
    ],
)
@pytest.mark.one_in(3)
def test_every_zero_is_found_and_nothing_else(method, when, expected):
    run = run_of(CLOCK, {"when": when}, method=method, step=0.25 if method in FIXED else None)
    assert run.outcome is Outcome.FINISHED
    assert times(run) == approx(expected, abs=1e-9)


def test_close_roots_are_found_at_the_start_of_a_vast_step():
    run = run_of(CLOCK, {"when": "(t - 7)^2 - 1e-4"}, method="Euler", step=1e8, t_end=1e8)
    assert times(run) == approx([6.99, 7.01])


@every_method
def test_time_not_file_order_picks_the_stop(method):
    late, early = {"name": "late", "when": "x = 7"}, {"name": "early", "when": "(x - 5)(x - 6)"}
    run = run_of(CLOCK, late | {"stop": True}, early | {"stop": True}, method=method)
    assert (names(run), run.outcome, run.t_end) == (["early"], Outcome.EVENT, approx(5))


@pytest.mark.parametrize("scale", [1e-18, 1e-6, 1, 1e9])
def test_a_stop_is_found_at_any_time_scale(scale):
    run = run_of(f"y'' = -2/{scale}^2; y(0) = 1; y'(0) = 0", {"when": "y", "stop": True}, t_end=3 * scale)
    assert times(run) == approx([scale], rel=1e-9, abs=0)


def test_a_stop_in_the_first_step_counts():
    run = run_of("y'' = -2; y(0) = 1e-12; y'(0) = 0", {"when": "y", "stop": True})
    assert times(run) == approx([1e-6], rel=1e-7)


@accurate_methods
def test_a_graze_fires_twice_and_a_touch_not_at_all(method):
    graze, touch = {"name": "graze", "when": "x = 0.99999"}, {"name": "touch", "when": "x = 1"}
    run = run_of(SINE, graze, touch, method=method, t_end=6)
    assert times(run) == approx([math.asin(0.99999), math.pi - math.asin(0.99999)], abs=1e-4)


@pytest.mark.parametrize("method", ADAPTIVE)
@pytest.mark.parametrize(("start", "rest"), [(1, 0), (1e6, 0), (6, 5)])
@pytest.mark.one_in(5)
def test_noise_around_a_resting_value_is_no_crossing(method, start, rest):
    assert run_of(f"x' = {rest} - x; x(0) = {start}", {"when": f"x = {rest}"}, method=method, t_end=200).events == []


def test_a_crossing_just_before_the_end_is_listed():
    assert times(run_of(SINE, {"when": "x = 0.5"}, t_end=math.pi / 6 + 1e-8)) == approx([math.pi / 6])


def test_an_event_may_use_derivatives_that_the_equations_give():
    run = run_of(SINE, {"name": "a", "when": "x''"}, {"name": "b", "when": "x'''"}, t_end=4)
    assert list(zip(names(run), times(run), strict=True)) == [("b", approx(math.pi / 2)), ("a", approx(math.pi))]


@accurate_methods
def test_a_jump_is_no_zero_but_can_make_a_comparison_true(method):
    events = [
        BOUNCE | {"reset": "y' = -y'; n = n + 1"},
        {"name": "rise", "when": "y'", "direction": "rising"},
        {"name": "enough", "when": "n >= 2", "stop": True},
    ]
    run = run_of(DROP + "; n(0) = 0", *events, method=method)
    assert names(run) == ["bounce", "bounce", "enough"]
    assert times(run) == approx([1, 3, 3], abs=1e-6)


def test_a_switch_in_the_equations_can_make_a_comparison_true():
    run = run_of("x' = if(t > 2, 1, -1); x(0) = 0", {"name": "true", "when": "x' > 0"}, {"when": "x'"})
    assert (names(run), times(run)) == (["true"], approx([2]))


def test_a_comparison_fires_when_it_leaves_a_rest_at_zero():
    assert times(run_of("x' = step(t - 2); x(0) = 0", {"when": "x > 0"})) == approx([2])


def test_a_comparison_that_holds_at_the_start_gets_a_warning_and_fires_later():
    run = run_of(SINE, {"name": "low", "when": "x < 0.5"}, t_end=3)
    assert "low" in run.warnings[0]
    assert times(run) == approx([5 * math.pi / 6])


@accurate_methods
def test_a_zero_at_the_start_is_no_event(method):
    assert times(run_of("y'' = -2; y(0) = 0; y'(0) = 3", {"when": "y", "stop": True}, method=method)) == approx([3])
    assert times(run_of("y'' = -2; y(0) = 0; y'(0) = -1", BOUNCE | {"stop": True}, method=method)) == []
    counter = BOUNCE | {"reset": "n = n + 1"}
    assert times(run_of("y'' = -2; y(0) = 0; y'(0) = 0; n(0) = 0", counter, method=method)) == []
    assert times(run_of("x' = 1; x(0) = 0.1 + 0.2", {"when": "0.3 - x"}, {"when": "x - 0.3"}, method=method)) == []


@accurate_methods
def test_a_ball_thrown_at_the_floor_bounces_at_once(method):
    run = run_of("y'' = -2; y(0) = 0; y'(0) = -2", BOUNCE | {"reset": "y' = -y'"}, method=method, t_end=5)
    assert times(run) == approx([0, 2, 4], abs=1e-6)
    assert run.sample([0, 1e-6])["y'"] == approx([-2, 2], abs=1e-5)


@every_method
@pytest.mark.parametrize("floor", [0, 1000])
def test_a_ball_laid_on_the_floor_rests_there(method, floor):
    bounce = BOUNCE | {"when": f"y = {floor}", "reset": "y' = -0.9 y'"}
    run = run_of(f"y'' = -2; y(0) = {floor}; y'(0) = 0", bounce, method=method)
    assert run.outcome is Outcome.ZENO or (method == "Euler" and run.end_state["y"] >= floor)
    assert run.end_state["y"] == approx(floor, abs=1e-2 if method == "Euler" else 1e-9)


@pytest.mark.parametrize(
    ("equations", "when", "settings", "t"),
    [
        ("r'' = -9.8; r(0) = 6371100; r'(0) = 0", "r - 6371000", {"rtol": 1e-6, "t_end": 5}, (200 / 9.8) ** 0.5),
        ("r'' = -9.8; r(0) = 6371000.049; r'(0) = 0", "r - 6371000", {"t_end": 0.11}, 0.1),
        ("x' = 0.01; x(0) = 293.1", "x - 293.15", {"rtol": 1e-4, "t_end": 10}, 5),
        ("x' = 0.01; x(0) = 293.1", "x > 293 and t > 7", {"rtol": 1e-4, "t_end": 10}, 7),
        ("x' = 0.001; x(0) = 0", "x - 0.005", {"atol": 1e-3, "t_end": 10}, 5),
    ],
)
def test_a_motion_that_stays_within_the_band_of_noise_has_its_event(equations, when, settings, t):
    assert times(run_of(equations, {"when": when}, **settings)) == approx([t], rel=1e-5)


@every_method
def test_an_impact_runs_through_a_cradle_in_one_instant(method):
    balls = "; ".join(f"b{i}'' = 0; b{i}(0) = {0.1 * i if i else -1}; b{i}'(0) = {0 if i else 1}" for i in range(5))
    impacts = [
        {"when": f"b{i + 1} - b{i} - 0.1", "direction": -1, "reset": f"b{i}' = b{i + 1}'; b{i + 1}' = b{i}'"}
        for i in reversed(range(4))
    ]
    run = run_of(balls, *impacts, method=method, t_end=2)
    assert times(run) == approx([1] * 4)
    assert len(set(times(run))) == 1
    assert [run.end_state[f"b{i}'"] for i in range(5)] == approx([0, 0, 0, 0, 1])


@every_method
def test_events_at_one_instant_fire_in_file_order_and_a_stop_comes_last(method):
    events = [
        {"name": "stop", "when": "x = 0.9", "stop": True},
        {"name": "double", "when": "y = 2.1", "reset": "n = 2n"},
        {"name": "add", "every": "3", "reset": "n = n + 1"},
    ]
    run = run_of("x' = 0.3; y' = 0.7; x(0) = 0; y(0) = 0; n(0) = 5", *events, method=method)
    assert (names(run), run.end_state["n"], run.outcome) == (["stop", "double", "add"], 11, Outcome.EVENT)


def test_markers_at_one_instant_are_listed_in_file_order():
    events = [{"name": str(k), "when": f"{k} x = {k} * 0.7"} for k in (7, 3, 11, 1)]
    assert names(run_of(CLOCK, *events)) == ["7", "3", "11", "1"]


def test_the_assignments_of_a_reset_read_the_old_values():
    run = run_of("a' = 0; b' = 0; a(0) = 1; b(0) = 2", {"when": "t = 1", "reset": "a = b; b = a"})
    assert run.end_state == {"a": 2, "b": 1}


@accurate_methods
def test_a_reset_fires_once_per_crossing(method):
    assert times(run_of(DROP, {"when": "y", "reset": "y' = -y'"}, method=method, t_end=6)) == approx([1, 3, 5], 1e-6)
    into_water = run_of(DROP, BOUNCE | {"reset": "y' = y'/2"}, method=method, t_end=2)
    assert (times(into_water), into_water.end_state["y"]) == (approx([1]), approx(-2))


def test_a_barrier_is_passed_once_only_if_fails():
    run = run_of(DROP, BOUNCE | {"reset": "y' = -y'", "only_if": "t < 4"}, t_end=6)
    assert (times(run), run.end_state["y"]) == (approx([1, 3]), approx(-3))


def test_stop_counts_only_the_crossings_that_fire():
    run = run_of(SINE, {"when": "x", "only_if": "t > 4", "stop": 2}, t_end=20)
    assert times(run) == approx([2 * math.pi, 3 * math.pi])


@accurate_methods
@pytest.mark.parametrize(("e", "rest"), [(0, 1), (0.5, 3), (0.8, 9)])
def test_bounces_that_pile_up_end_the_run(method, e, rest):
    run = run_of(DROP, BOUNCE | {"reset": f"y' = -{e} y'"}, method=method, t_end=12)
    assert (run.outcome, run.t_end) == (Outcome.ZENO, approx(rest, abs=1e-3))
    assert "came to rest" in run.message
    assert e or len(run.events) == 1


def test_a_pile_up_of_timed_events_ends_the_run():
    halving = {"when": "t = next", "reset": "next = next + gap/2; gap = gap/2"}
    run = run_of(CLOCK + "; next(0) = 1; gap(0) = 1", halving)
    assert (run.outcome, run.t_end) == (Outcome.ZENO, approx(2))


def test_a_ball_comes_to_rest_on_a_moving_plate():
    bounce = {"when": "y - p", "direction": -1, "reset": "y' = p' - (y' - p')/2"}
    run = run_of(DROP + "; p = 0.1 sin(t)", bounce)
    samples = run.sample(np.linspace(0, run.t_end, 2000))
    assert run.outcome is Outcome.FINISHED
    assert samples["y"][-1] == approx(samples["p"][-1])
    assert (samples["y"] - samples["p"]).min() > -1e-9


@every_method
@pytest.mark.parametrize("middle", [0, 1e6])
def test_many_events_are_no_pile_up(method, middle):
    up, down = {"when": f"x > {middle} + 0.01", "reset": "s = -1"}, {"when": f"x < {middle} - 0.01", "reset": "s = 1"}
    run = run_of(f"x' = s; x(0) = {middle}; s(0) = 1", up, down, method=method, t_end=1)
    assert (run.outcome, len(run.events)) == (Outcome.FINISHED, 50)


@every_method
@pytest.mark.parametrize("start", [0, -7.5, 1e6])
def test_every_counts_from_the_start(method, start):
    run = run_of(f"c' = 0; c({start}) = 0", {"every": "1.5", "reset": "c = c + 1"}, method=method, t_end=start + 4.5)
    assert times(run) == approx([start + 1.5, start + 3, start + 4.5], abs=1e-9)
    assert run.end_state["c"] == 3
    assert run.sample([start + 3])["c"] == 1


@accurate_methods
@pytest.mark.parametrize("root", ["sqrt(h)", "sqrt(max(h, 0))", "if(h > 0, sqrt(h), 0)", "sqrt(abs(h))", "h^0.5"])
def test_an_event_at_the_edge_of_the_domain_fires(method, root):
    run = run_of(f"h' = -{root}; h(0) = 1", {"when": "h", "stop": True}, method=method, t_end=3)
    assert (run.outcome, times(run)) == (Outcome.EVENT, approx([2], abs=1e-2 if method == "RK4" else 1e-3))


@pytest.mark.parametrize("method", ["DOP853", "RK45", "Radau", "BDF", "LSODA"])
@pytest.mark.parametrize(("level", "side"), [("max(h, 0)", 1), ("max(0, -h)", -1), ("-min(h, 0)", -1)])
def test_a_tank_that_has_run_dry_fills_again_with_its_inflow(method, level, side):
    def rate(t, h):
        return max(np.sin(t), 0) - np.sqrt(np.maximum(h, 0))

    run = run_of(f"h' = {side} (max(sin(t), 0) - sqrt({level})); h(0) = 0", method=method, t_end=15)
    expected = solve_ivp(rate, (4 * np.pi, 15), [0.0], rtol=1e-10, atol=1e-14).y[0, -1]  # It is dry by then.
    assert run.t_end == 15
    assert side * run.end_state["h"] == approx(expected, rel=1e-6)


def test_a_tank_is_refilled_each_time_that_it_runs_dry():
    run = run_of("h' = -sqrt(h); h(0) = 1", {"when": "h <= 0", "reset": "h = 1"}, t_end=7)
    assert times(run) == approx([2, 4, 6], abs=1e-3)


@pytest.mark.parametrize(
    ("equations", "words"),
    [("y'' = -1; y(0) = 2", "initial value y'\\(0\\) is missing"), ("y' = -1; y(0) = 2", "y' cannot be reset")],
)
def test_a_reset_of_a_rate_that_is_no_state_names_the_true_cause(equations, words):
    with pytest.raises(Problem, match=words):
        run_of(equations, {"when": "y = 0", "reset": "y' = -y'"})
