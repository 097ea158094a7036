"""Bodies land, rest, slide and lift off, by the event lines that make them bounce."""

import math

import numpy as np
import pytest
from helpers import ADAPTIVE, BOUNCE, FIXED, names, run_of, times
from pytest import approx

from odegui import Outcome

FLOOR = BOUNCE | {"reset": "y' = -y'/2"}
LANDING = "x'' = 0; y'' = -2; x(0) = 0; x'(0) = 2; y(0) = 1; y'(0) = 0; N = y'' + 2"
DOME = "x'' = 0; y'' = -1; x(0) = 0; y(0) = 1; x'(0) = 0.5; y'(0) = 0; d = x x' + y y'; N = x x'' + y (y'' + 1)"
ON_THE_DOME = {"when": "x^2 + y^2 < 1", "reset": "x' = x' - d x; y' = y' - d y"}


def closeness(method):
    return 0.05 if "Euler" in method else 1e-3 if method in ("Heun", "Verlet") else 1e-6


@pytest.mark.parametrize("method", ADAPTIVE + FIXED)
def test_a_ball_that_stops_bouncing_slides_on(method):
    run = run_of(LANDING, BOUNCE | {"reset": "y' = 0"} if "Euler" in method else FLOOR, method=method, t_end=5)
    assert run.outcome is Outcome.FINISHED
    assert run.end_state == approx({"x": 10, "x'": 2, "y": 0, "y'": 0}, abs=1e-9)
    assert run.sample([0.5, 4])["N"] == approx([0, 2])
    assert run.contacts == {0: [(approx(1 if "Euler" in method else 3, abs=0.02), 5)]}


@pytest.mark.parametrize("method", ADAPTIVE + FIXED)
def test_a_block_leaves_a_dome_where_the_reaction_would_pull(method):
    run = run_of(DOME, ON_THE_DOME, {"when": "y < 0", "stop": True}, method=method)
    [(first, last)] = run.contacts[0]
    assert first == 0
    assert run.sample([last])["y"] == approx(0.75, abs=closeness(method))
    assert run.end_state["x"] == approx(1.1675818931724646, abs=closeness(method))


@pytest.mark.parametrize("method", [*ADAPTIVE, "RK4"])
def test_a_rocket_lifts_off_when_its_thrust_beats_its_weight(method):
    run = run_of("y'' = t - 2; y(0) = 0; y'(0) = 0", BOUNCE | {"reset": "y' = 0"}, method=method, t_end=5)
    assert run.contacts[0][0][1] == approx(2)
    assert run.end_state["y"] == approx(4.5, abs=1e-6)


def test_friction_goes_by_the_normal_force_and_the_run_ends_when_nothing_can_move():
    equations = "x'' = -N/4 sign(x'); y'' = -2; N = y'' + 2; x(0) = 0; x'(0) = 1; y(0) = 1; y'(0) = 0"
    run = run_of(equations, BOUNCE | {"reset": "y' = 0"})
    assert (run.outcome, run.t_end, run.end_state["x"]) == (Outcome.ZENO, approx(3), approx(2))
    assert "nothing can move" in run.message


@pytest.mark.parametrize(
    "event",
    [
        {"when": "y", "direction": "falling", "only_if": "x < 8"},
        {"when": "y", "only_if": "y' < 0 and x < 8"},
        {"when": "y < 0 and x < 8"},
        {"when": "y = 0 and y' < 0 and x < 8"},
    ],
)
def test_a_ball_falls_off_the_edge_of_a_table(event):
    run = run_of(LANDING, event | {"reset": "y' = -y'/2"}, t_end=5)
    assert run.contacts[0][-1][1] == approx(4)
    assert run.end_state["y"] == approx(-1, abs=1e-6)


@pytest.mark.parametrize("reset", ["y' = abs(y')/2", "y' = if(y' < 0, -y'/2, y')", "y = 0; y' = -y'/2; n = n + 1"])
def test_any_way_of_writing_the_bounce_gives_the_reaction(reset):
    run = run_of(LANDING + ("; n(0) = 0" if "n =" in reset else ""), BOUNCE | {"reset": reset}, t_end=5)
    assert run.outcome is Outcome.FINISHED
    assert run.sample([4])["N"] == approx(2)


def test_a_kick_lifts_a_resting_ball_which_lands_again():
    run = run_of("y'' = -2; y(0) = 0; y'(0) = 0", BOUNCE | {"reset": "y' = 0"}, {"every": "4", "reset": "y' = 1"})
    assert np.ravel(run.contacts[0]) == approx([0, 4, 5, 8, 9, 10], abs=1e-6)
    assert run.sample([4.5])["y"] == approx(0.25)


@pytest.mark.parametrize("kept", [0.5, 0.3, 0.1])
def test_two_balls_come_to_rest_one_on_the_other(kept):
    equations = "y'' = -2; Y'' = -2; y(0) = 0.5; y'(0) = 0; Y(0) = 4; Y'(0) = 0; x' = 1; x(0) = 0; N = y'' + Y'' + 4"
    swap = f"y' = {kept} y' + {1 - kept} Y'; Y' = {1 - kept} y' + {kept} Y'"
    meet = {"when": "Y - y - 1", "direction": "falling", "reset": swap}
    run = run_of(equations, FLOOR, meet, t_end=12)
    assert run.outcome is Outcome.FINISHED
    assert (run.end_state["y"], run.end_state["Y"], *run.sample([12])["N"]) == approx((0, 1, 4), abs=1e-6)


def test_a_ball_comes_to_rest_in_a_corner():
    equations = "x'' = -1; y'' = -2; x(0) = 3; x'(0) = 0; y(0) = 1; y'(0) = 0"
    run = run_of(equations, FLOOR, {"when": "x < 0", "reset": "x' = -x'/2"}, t_end=20)
    assert (run.outcome, run.t_end) == (Outcome.ZENO, approx(3 * math.sqrt(6), abs=1e-4))


def test_a_condition_on_the_normal_force_fires_when_contact_makes_it_jump():
    run = run_of(LANDING, BOUNCE | {"reset": "y' = 0"}, {"name": "loaded", "when": "N > 1"}, t_end=3)
    assert times(run, "loaded") == approx([1])


def test_a_relay_without_hysteresis_is_no_barrier():
    off, on = {"when": "T > 1", "reset": "u = 0"}, {"when": "T < 1", "reset": "u = 1"}
    run = run_of("T' = u - 0.5; T(0) = 0; u(0) = 1", off, on)
    assert (run.outcome, run.t_end, run.contacts) == (Outcome.ZENO, approx(2), {})
    assert "no reaction" in run.message


def test_a_pendulum_in_x_and_y_rests_against_a_wall():
    equations = "x'' = -T x; y'' = -T y - 1; x^2 + y^2 = 1; x(0) = 1; y(0) = 0; x'(0) = 0; y'(0) = 0"
    run = run_of(equations, {"when": "x < 0.6", "reset": "x' = -x'/2; y' = -y'/2"}, t_end=30)
    assert (run.outcome, run.end_state["x"], run.end_state["y"]) == (Outcome.ZENO, approx(0.6), approx(-0.8))


@pytest.mark.parametrize("method", ["DOP853", "Radau", "RK4"])
def test_several_blocks_stick_at_once(method):
    equations = "a'' = -2 sign(a'); b'' = -2 sign(b') + 4 step(t - 3); a(0) = 0; a'(0) = 2; b(0) = 5; b'(0) = 4"
    run = run_of(equations, method=method, t_end=6)
    assert (run.end_state["a"], run.end_state["b"]) == approx((1, 18))
    assert names(run) == []


@pytest.mark.parametrize("seed", range(12))
def test_on_a_wavy_floor_nothing_sinks_no_energy_is_gained_and_no_reaction_pulls(seed):
    random = np.random.default_rng(seed)
    a, k, e, height, speed = random.uniform([0.05, 0.5, 0, 0, -2], [0.4, 2, 0.5, 1, 2]).round(3)
    equations = f"""x'' = 0; y'' = -1; x(0) = 0; x'(0) = {speed}; y(0) = {height}; y'(0) = 0
        gap = y - {a} sin({k} x); s = {a * k} cos({k} x); j = {1 + e} (y' - s x')/(1 + s^2)
        E = (x'^2 + y'^2)/2 + y; N = y'' + 1"""
    run = run_of(equations, {"when": "gap < 0", "reset": "x' = x' + j s; y' = y' - j"}, t_end=12)
    assert run.outcome is Outcome.FINISHED
    assert run.contacts
    assert run.curves["gap"].min() > -1e-7
    assert np.diff(run.curves["E"]).max() < 1e-7
    assert run.curves["N"].min() > -1e-7


ALONG = "x'' = 0; y'' = -1; x(0) = -1; x'(0) = 1; y(0) = 0; y'(0) = 0"


@pytest.mark.parametrize("method", ["DOP853", "Radau", "RK4"])
@pytest.mark.parametrize(
    ("equations", "gap", "reset", "height"),
    [
        ("y'' = -1; y(0) = 0; y'(0) = 1; p = min(t, 1)", "y - p", "y' = p'", 1.375),
        (ALONG, "y + step(x)", "y' = 0", -0.125),
        (ALONG + "; s = -step(x); d = (y' - s x')/(1 + s^2)", "y + max(x, 0)", "x' = x' + d s; y' = y' - d", -0.125),
    ],
    ids=["a lift stops", "a step down", "a ramp down"],
)
def test_a_body_flies_off_at_a_kink(equations, gap, reset, height, method):
    run = run_of(equations, {"when": gap, "direction": "falling", "reset": reset}, t_end=1.5, method=method)
    assert run.end_state["y"] == approx(height, abs=1e-6)


def test_a_block_slides_to_and_fro_in_a_sharp_valley():
    equations = "x'' = 0; y'' = -1; x(0) = 1; y(0) = 0.5; x'(0) = 0; y'(0) = 0; s = sign(x)/2; d = (y' - s x')/1.25"
    run = run_of(equations, {"when": "y < abs(x)/2", "reset": "x' = x' + d s; y' = y' - d"}, t_end=12)
    assert run.sample([3])["x"] == approx(-0.2932, abs=1e-3)
    assert (run.outcome, run.t_end) == (Outcome.ZENO, approx(4 * math.sqrt(5), abs=0.01))


@pytest.mark.parametrize("normal", ["N", "(x''/2 + y'' + 1)/1.25"])
def test_friction_on_an_incline_goes_by_the_normal_force_however_that_is_written(normal):
    equations = f"""x'' = -0.2 {normal} s; y'' = -1 + 0.1 {normal} s; x(0) = 0; x'(0) = 0; y(0) = 0; y'(0) = 0
        s = sign(x' - y'/2); d = (x'/2 + y')/1.25; N = (x''/2 + y'' + 1)/1.25"""
    run = run_of(equations, {"when": "y + x/2 < 0", "reset": "x' = x' - d/2; y' = y' - d"}, t_end=5)
    assert run.end_state["x"] == approx(3, abs=1e-5)


@pytest.mark.parametrize("method", ["DOP853", "LSODA", *FIXED])
def test_a_ball_that_a_shaken_table_throws_off_never_ends_up_below_it(method):
    equations = "y'' = -9.81; z = 0.003 sin(62 t); y(0) = 0.001; y'(0) = 0; gap = y - z"
    hit = {"when": "y = z", "reset": "y' = z' - 0.2 (y' - z')"}
    run = run_of(equations, hit, method=method, t_end=0.3, **({"step": 1e-4} if method in FIXED else {}))
    assert run.outcome is Outcome.FINISHED
    assert run.curves["gap"].min() > -1e-7
