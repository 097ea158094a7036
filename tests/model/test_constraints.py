"""Equations among the states, and equations that are not linear in their unknown."""

import math

import numpy as np
import pytest
from helpers import ADAPTIVE, FIXED, model_of, run_of, times
from pytest import approx

import odegui
from odegui import Problem
from odegui.setup import pipeline
from odegui.setup.dragging import dragged
from odegui.setup.setup import Setup

STARTS = "x(0) = 1; y(0) = 0; x'(0) = 0; y'(0) = 0"
ROD = f"x'' = -T x/L; y'' = -T y/L - g; x^2 + y^2 = L^2; {STARTS}; L = 1; g = 9.81; r = sqrt(x^2 + y^2)"
ANGLE = run_of("a'' = -9.81 sin(a); a(0) = pi/2; a'(0) = 0", t_end=3).end_state["a"]


@pytest.mark.parametrize("method", ADAPTIVE + FIXED)
def test_a_pendulum_keeps_its_length_and_tells_its_tension(method):
    run = run_of(ROD, method=method, t_end=3, **({"step": 0.001} if method in FIXED else {}))
    close = 0.2 if "Euler" in method else 1e-3 if method in ("Heun", "Verlet") else 1e-5
    assert run.end_state["x"] == approx(math.sin(ANGLE), abs=close)
    assert run.sample([3])["T"] == approx(3 * 9.81 * math.cos(ANGLE), rel=close)
    assert run.sample(run.motion.ends)["r"] == approx(1, abs=1e-7)
    assert run.warnings == []


def test_a_long_and_loose_run_does_not_drift():
    run = run_of(ROD, rtol=1e-5, t_end=500)
    assert run.sample(run.motion.ends)["r"] == approx(1, abs=1e-8)
    assert run.curves["r"] == approx(1, abs=2e-4)


def test_a_start_that_misses_goes_to_the_nearest_that_meets_the_constraint():
    ellipse = "x'' = -T x; y'' = -4 T y; x^2 + 4 y^2 = 4; x(0) = 2; y(0) = 1; x'(0) = 1; y'(0) = 0"
    run = run_of(ellipse)
    angles = np.linspace(0, math.pi / 2, 200_001)
    nearest = angles[np.hypot(2 * np.cos(angles) - 2, np.sin(angles) - 1).argmin()]
    x, y, u, v = run.bound.start
    assert (x, y) == approx((2 * math.cos(nearest), math.sin(nearest)), abs=1e-4)
    assert x * u + 4 * y * v == approx(0, abs=1e-12)
    assert "moved" in run.warnings[0]


def test_a_lagrangian_is_given_its_multiplier():
    run = run_of(f"x^2 + y^2 = 1; {STARTS}", rest="lagrangian = \"(x'^2 + y'^2)/2 - 9.81 y\"", t_end=3)
    assert run.end_state["x"] == approx(math.sin(ANGLE), abs=1e-6)
    assert run.sample([3])["lambda"] == approx(-3 * 9.81 * math.cos(ANGLE) / 2)


def test_a_constraint_on_velocities_lets_a_disc_roll():
    rest = "lagrangian = \"x'^2/2 + a'^2/4 + x\""
    run = run_of("x' = a'; x(0) = 0; x'(0) = 0; a(0) = 0; a'(0) = 0", rest=rest, t_end=3)
    assert run.end_state["x"] == approx(3)


@pytest.mark.parametrize(("guess", "end"), [(0.5, 4), (-3, 0.25)])
def test_a_guess_picks_the_branch_and_the_true_states_stay(guess, end):
    run = run_of(f"x'^2 = x; x(0) = 1; x'(0) = {guess}", t_end=2 if guess > 0 else 1)
    assert run.bound.start == approx([1, math.copysign(1, guess)])
    assert (run.end_state["x"], run.warnings) == (approx(end), [])


def test_an_algebraic_unknown_follows_a_jump_and_a_reset():
    equations = "x' = 0 z; z^3 + z = x + 8 step(t - 1); x(0) = 2; z(0) = 5"
    run = run_of(equations, {"when": "t = 2", "reset": "x = 22"}, {"name": "high", "when": "z > 2.5"}, t_end=3)
    assert run.sample([0.5, 1.001, 2.001])["z"] == approx([1, 2, 3])
    assert times(run, "high") == approx([2])


@pytest.mark.parametrize(
    ("equations", "says"),
    [
        ("x'^2 = x; x(0) = 1", r"guess, as in x'\(0\)"),
        ("x' = -z; z^3 + z = x; x(0) = 1", r"guess, as in z\(0\)"),
        ("x'' = -T x\nx^2 + 1 = 0\nx(0) = 1; x'(0) = 0", "line 3: No start"),
        ("x' = -x; x(0) = 1; x'(0) = 0", "cannot be an initial value"),
    ],
)
def test_refusals(equations, says):
    with pytest.raises(Problem, match=says):
        run_of(equations)


def test_dragging_keeps_to_the_constraint():
    model = model_of(ROD)
    setup = dragged(Setup.of(model), model.scenes[0].handles[0], np.array([0.9, -1.2]), np.array([0.001, 0.001]))
    run = odegui.simulate(model, setup.values)
    assert (run.bound.start[:2], run.warnings) == (approx([0.6, -0.8], abs=0.01), [])


@pytest.mark.parametrize(
    ("equations", "root"),
    [
        ("z = 1e-12 (exp((x - z)/0.025) - 1); x(0) = 12; z(0) = 0", 11.24872),
        ("atan(z) = x; x(0) = 0.5; z(0) = 3", math.tan(0.5)),
        ("z^3 + z = x; x(0) = 2; z(0) = 0; p' = 0; p(0) = 1e15", 1),
    ],
)
def test_a_poor_guess_is_corrected_until_the_equation_holds(equations, root):
    assert run_of(f"x' = -z; {equations}", t_end=0.1).sample([0])["z"] == approx(root, rel=1e-5)


@pytest.mark.parametrize("length", [1e-3, 1.5, 4e4])
def test_a_dragged_bob_follows_the_pointer_round_its_circle(length):
    model, random, pixel, angle = odegui.load("tension"), np.random.default_rng(5), length / 400, 0.0
    setup = Setup.of(model).with_values({"L": length})
    for _ in range(40):
        angle += random.normal() * 10 ** random.uniform(-2, -0.3)
        way = np.array([np.cos(angle), np.sin(angle)])
        pointer = length * random.choice([1, random.uniform(0.9, 1.1), random.uniform(0.5, 2)]) * way
        setup = dragged(setup, model.scenes[0].handles[0], pointer, np.array([pixel, pixel]))
        assert pipeline.bind(setup).start[:2] == approx(length * way, abs=1.5 * pixel)


def test_a_missing_length_is_asked_for_and_not_the_tension():
    with pytest.raises(Problem, match="L is not defined"):
        model_of(ROD.replace("L = 1; ", ""))
