"""Transfer functions in the equations, against closed forms and python-control."""

import math

import control
import numpy as np
import pytest
from helpers import model_of, run_of
from pytest import approx

from odegui import Problem, simulate

STEP = 'inputs.r = "step(t)"'
T = np.linspace(0.05, 5, 12)


def response(equations, name="y"):
    return run_of(equations, rest=STEP, t_end=5).sample(T)[name]


@pytest.mark.parametrize(
    ("equations", "expected"),
    [
        ("y = 1/(s + 1) r", 1 - np.exp(-T)),
        ("y = r/(s + 1)", 1 - np.exp(-T)),
        ("y = r G(s); G(p) = 1/(p + 1)", 1 - np.exp(-T)),
        ("y = (s + 1)^-1 r", 1 - np.exp(-T)),
        ("y = a/(s + a) k; a = 2; k = 3", 3 - 3 * np.exp(-2 * T)),
        ("y = s/(s + 1) r", np.exp(-T)),
        ("y = (2 + 3/s + s/(1 + s/2)) r", 2 + 3 * T + 2 * np.exp(-2 * T)),
        ("y = (s + 1) (1/(s + 1)^2 r)", 1 - np.exp(-T)),
        ("y = G(s)/(1 + G(s)) r; G(s) = 1/(s - 0.5)", 2 - 2 * np.exp(-T / 2)),
        ("y = t/s r", T**2),
        ("y = 1/s t r", T**2 / 2),
        ("y = 1/s t 1/s r", T**3 / 3),
        ("y = (2 + t) (r/(s + 1))", (2 + T) * (1 - np.exp(-T))),
        ("y = (r/(s + 1)) (1/(s + 1) r)", (1 - np.exp(-T)) ** 2),
        ("y = 0/(s + 1) r", 0 * T),
        ("y = sat(1/s r, 0, 2) + 1", 1 + np.minimum(T, 2)),
        ("y' = 1/s r; y(0) = 1", 1 + T**2 / 2),
        ("y = 1/s r(t - 1)", np.maximum(T - 1, 0)),
        ("y = (s + 2)/(s + 1) u; u = r - y", 2 / 3 - np.exp(-1.5 * T) / 6),
        ("y = exp(-2 s)/(s + 1) r", (T > 2) * (1 - np.exp(2 - T))),
        ("y = e^(-s L) s/(s + 1) r; L = 2", (T > 2) * np.exp(2 - T)),
        ("y = (1 - exp(-s))/s r", np.minimum(T, 1)),
        ("y = exp(-s) x; x' = -x; x(0) = 1", (T > 1) * np.exp(1 - T)),
        ("y = exp(-L s) x; x' = -x; x(0) = 1; L = 0", np.exp(-T)),
        ("y = exp(-s) u; u = (r - y)/2", (1 - (-0.5) ** np.floor(T)) / 3),
    ],
)
def test_a_block_has_the_response_of_the_closed_form(equations, expected):
    is_off_a_jump = np.abs(T - np.round(T)) > 1e-9
    assert response(equations)[is_off_a_jump] == approx(expected[is_off_a_jump], rel=1e-6, abs=1e-7)


def polynomial(coefficients):
    return " + ".join(f"({each!r}) s^{power}" for power, each in enumerate(coefficients[::-1].tolist()))


@pytest.mark.parametrize("seed", range(12))
def test_a_random_loop_moves_as_python_control_says(seed):
    draw = np.random.default_rng(seed)
    speed, size = 10.0 ** draw.uniform(-4, 4, 2)
    poles, zeros = -draw.uniform(0.2, 4, draw.integers(2, 5)), -draw.uniform(0.5, 4, draw.integers(0, 3))
    plant, law = control.zpk(zeros, poles, 1), control.tf([1, 1.5], [0.2, 1]) * draw.uniform(0.2, 2)
    G, C = (f"({polynomial(it.num[0][0] * 1.0)})/({polynomial(it.den[0][0] * 1.0)})" for it in (plant, law))
    text = f"P(s) = {G}; Q(s) = {C}; y = k P(s/w) u; u = Q(s/w)/k (r - y); k = {size.item()!r}; w = {speed.item()!r}"
    times = np.linspace(0, 6, 25)
    found = run_of(text, rest=STEP, t_end=6 / speed).sample(times[1:] / speed)["y"]
    assert found == approx(control.step_response(control.feedback(plant * law), times).outputs[1:], rel=1e-5, abs=1e-7)


@pytest.mark.parametrize(
    ("equations", "says"),
    [
        ("y = (s^2 + 1)/(s + 1) r", "line 2: .*more zeros than poles"),
        ("y = (1 + 2 s) r", "more zeros than poles"),
        ("G = 1/(s + 1); y = G r", "multiplies no signal"),
        ("y = 1/(s + 1) r; y(0) = 1", "starts at rest"),
        ("y = 1/sqrt(s + 1) r", "ratio of polynomials"),
        ("y = 1/(s + 1)^0.5 r", "whole number"),
        ("y = 1/(s + 1)^99 r", "at most 20"),
        ("y = 1/(1 + exp(-s)) r", "divide by a dead time"),
        ("y = exp(s)/(s + 1) r", "minus sign"),
        ("y = 1/(s + a) r", "a is not defined"),
        ("y = K/(s + 1) r", "K is not defined"),
        ("y = 1/(s + 1) u", "u is not defined"),
        ("x' = s (1 - x); x(0) = 0", "s is not defined"),
        ("x'' = -g; x(0) = 0; x'(0) = 0; m = 1; g = 9.8 m/s^2", "is a unit"),
    ],
)
def test_what_is_no_block_is_refused_by_its_cause(equations, says):
    with pytest.raises(Problem, match=says):
        response(equations)


def test_an_s_of_the_models_own_stays_a_name():
    assert simulate(model_of("x' = -x/s; x(0) = 1; s = 2"), t_end=2).end_state["x"] == approx(1 / math.e)
    rod = run_of("x'' = -x/s; y'' = -y/s - 1; x^2 + y^2 = 1; x(0) = 0; y(0) = -1; x'(0) = 0; y'(0) = 0; s(0) = 1")
    assert rod.end_state["s"] == approx(1)
    tension = run_of("x'' = -s x; y'' = -s y - 9; x^2 + y^2 = 1; x(0) = 0; y(0) = -1; x'(0) = 0; y'(0) = 0")
    assert tension.curves["s"] == approx(9)
