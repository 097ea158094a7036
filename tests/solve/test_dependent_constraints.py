"""Constraints and contacts that depend on each other: for an instant, for good, or while a body lies flat."""

import math

import numpy as np
import pytest
from helpers import model_of, run_of
from pytest import approx
from scipy.integrate import solve_ivp

import odegui
from odegui import Outcome, Problem

PARALLELOGRAM = """
x1'' = -T1 x1 - T3 (x1 - x2); y1'' = -T1 y1 - T3 (y1 - y2) - g
m x2'' = -T2 (x2 - 2 L) + T3 (x1 - x2); m y2'' = -T2 y2 + T3 (y1 - y2) - g
x1^2 + y1^2 = L^2; (x2 - 2 L)^2 + y2^2 = L^2; (x1 - x2)^2 + (y1 - y2)^2 = 4 L^2
x1(0) = 0; y1(0) = -L; x2(0) = 2 L; y2(0) = -L; x1'(0) = w L; y1'(0) = 0; x2'(0) = w L; y2'(0) = 0
g = 9.8; w = 5; L = 1; m = 1
"""
SLIDER_CRANK = """
x'' = -T x - S (x - s); y'' = -T y - S y; s'' = S (x - s)
x^2 + y^2 = 1; (x - s)^2 + y^2 = 1
x(0) = 0.8; y(0) = 0.6; s(0) = 1.6; x'(0) = -0.6 w; y'(0) = 0.8 w; s'(0) = -1.2 w; w = 1
"""


def angle_at(t, acceleration, start):
    return solve_ivp(lambda _, q: [q[1], acceleration(*q)], (0, t), start, "DOP853", rtol=1e-11, atol=1e-11).y[0, -1]


@pytest.mark.parametrize(("method", "count"), [("DOP853", 25), ("RK45", 5), ("Radau", 1)])
def test_a_parallelogram_swings_through_its_flat_pose(method, count):
    model, random = model_of(PARALLELOGRAM), np.random.default_rng(1)
    for _ in range(count):
        length, unit, w, m = *10 ** random.uniform(-3, 3, 2), random.uniform(4.6, 8), random.uniform(1, 2)
        values = {"L": length, "g": 9.8 * length / unit**2, "w": w / unit, "m": m}
        run = odegui.simulate(model, values, t_end=3 * unit, method=method)
        angle = angle_at(3, lambda a, _, m=m: -2 * 9.8 / (1 + m) * math.sin(a), [0, w])
        reached = [run.end_state[name] / length for name in ("x1", "y2")]
        assert reached == approx([math.sin(angle), -math.cos(angle)], abs=1e-5), values


def test_a_crank_as_long_as_its_rod_drives_the_slider_through_the_pivot():
    model = model_of(SLIDER_CRANK)
    for w in np.random.default_rng(2).uniform(0.5, 3, 10):
        run = odegui.simulate(model, {"w": w}, t_end=6)
        angle = angle_at(6, lambda a, v: -2 * math.sin(2 * a) * v * v / (1 + 4 * math.sin(a) ** 2), [math.asin(0.6), w])
        assert run.end_state["s"] == approx(2 * math.cos(angle), abs=1e-5), w


@pytest.mark.parametrize("start", [0.5, 0.5001])
def test_a_constraint_that_the_others_imply_is_refused_at_its_line(start):
    equations = f"a = b\n1e6 (b - c) = 0\na - c = 0\na(0) = {start}; b(0) = 0.5; c(0) = 0.5"
    with pytest.raises(Problem, match="follows from") as refusal:
        run_of(
            equations.replace("a = b", "a - b = 0") + "; a'(0) = 0; b'(0) = 0; c'(0) = 0",
            rest="""lagrangian = "(a'^2 + b'^2 + c'^2)/2 + cos(a) + cos(b) + cos(c)" """,
        )
    assert refusal.value.place.line == 4


def test_constraints_that_contradict_each_other_are_not_called_redundant():
    equations = "x'' = A + B; y'' = A + B; x + y = 1; x + y = 2; x(0) = 1; y(0) = 0; x'(0) = 0; y'(0) = 0"
    with pytest.raises(Problem, match="No start"):
        run_of(equations)


def foot_at(*arms):
    """Under a body of mass 1, whose moments of inertia are a third."""
    tilts = dict(zip("ab", arms, strict=False))
    height, speed = ("y" + mark + "".join(f" + ({r})*{a}{mark}" for a, r in tilts.items()) for mark in ("", "'"))
    impulse = f"1.3 ({speed})/{1 + 3 * sum(r * r for r in arms)}"
    reset = "; ".join([f"y' = y' - {impulse}", *(f"{a}' = {a}' - ({3 * r})*{impulse}" for a, r in tilts.items())])
    return {"when": f"{height} < 0", "reset": reset}


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.one_in(4)
def test_a_plank_settles_on_many_feet_and_is_lifted_off_them(seed):
    random = np.random.default_rng(seed)
    feet = random.permutation([-1, 1, *random.choice([0, 0.3, -0.7], 1 + seed % 2, replace=False)]).tolist()
    equations = f"y'' = -9.8 + 15 step(t - 5); a'' = 0; y(0) = 1; a(0) = {random.uniform(-0.2, 0.2)}"
    run = run_of(equations + "; y'(0) = 0; a'(0) = 0", *map(foot_at, feet), t_end=6)
    assert run.outcome is Outcome.FINISHED
    assert run.end_state["y"] == approx(2.6, abs=1e-5)


@pytest.mark.parametrize("feet", [(0, -1, 1), (-1, 0, 1), (1, -1, 0)])
def test_a_plank_on_three_feet_bears_a_load_that_shifts(feet):
    equations = "y'' = -9.8 + 15 step(t - 5); a'' = 20 sin(3 t) step(5 - t); y(0) = 0; a(0) = 0; y'(0) = 0; a'(0) = 0"
    run = run_of(equations, *map(foot_at, feet), t_end=6)
    assert np.abs(run.sample(np.linspace(0, 5, 50))["a"]).max() < 1e-7
    assert run.end_state["y"] == approx(2.6, abs=1e-5)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.one_in(3)
def test_a_table_settles_on_four_legs(seed):
    legs = np.random.default_rng(seed).permutation([(1, 1), (1, -1), (-1, 1), (-1, -1)]).tolist()
    equations = "y'' = -9.8 + 15 step(t - 5); a'' = 0; b'' = 0; y(0) = 1; a(0) = 0.1; b(0) = 0.03"
    run = run_of(equations + "; y'(0) = 0; a'(0) = 0; b'(0) = 0", *(foot_at(*leg) for leg in legs), t_end=6)
    assert run.outcome is Outcome.FINISHED
    assert run.end_state["y"] == approx(2.6, abs=1e-5)
