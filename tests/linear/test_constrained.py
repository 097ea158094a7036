"""A bob on a rod, written in x and y, against the same pendulum's angle as SciPy solves it."""

import numpy as np
import pytest
from helpers import model_of
from pytest import approx
from scipy.integrate import solve_ivp
from scipy.linalg import solve_continuous_are

from odegui import linearize


def rod(length=1.0, g=9.0, angle=0.0, t_end=4.0, rest=""):
    x, y = length * np.sin(angle), -length * np.cos(angle)
    equations = (
        f"x'' = -T x + u; y'' = -T y - {g}; x^2 + y^2 = {length}^2; x(0) = {x}; y(0) = {y}; x'(0) = 0; y'(0) = 0"
    )
    return model_of(equations, rest=f"t_end = {t_end}\n[inputs]\nu = 0\n{rest}")


@pytest.mark.parametrize("seed", range(6))
def test_an_offset_is_carried_along_as_the_angles_is(seed):
    random = np.random.default_rng(seed)
    length, rate, angle = 10 ** random.uniform(-4, 4), 10 ** random.uniform(-2, 2), random.uniform(0.2, 1.3)
    model = rod(length, length * rate**2, angle, 8 / rate)
    both = linearize(model, offset={"x": 1e-3 * length}, snapshots=1000, interpolation="cubic")
    x, y = (both.nonlinear.sample([0])[name][0] for name in "xy")
    assert np.hypot(x, y) == approx(length, rel=1e-12)
    turn = np.arctan2(x, -y) - angle
    assert both.offset == approx({"x": x - length * np.sin(angle), "y": y + length * np.cos(angle)})

    def rates(_, z):
        return [z[1], -(rate**2) * np.sin(z[0]), z[3], -(rate**2) * np.cos(z[0]) * z[2]]

    times = np.linspace(0, 8 / rate, 30)
    theta, _, carried, _ = solve_ivp(rates, times[[0, -1]], [angle, 0, 1, 0], t_eval=times, rtol=1e-11, atol=1e-13).y
    away = (both.ltv.sample(times)["x"] - length * np.sin(theta)) / (length * turn)
    assert away == approx(np.cos(theta) * carried, abs=0.01)


def test_an_offset_along_the_rod_comes_to_nothing_and_a_note_says_so():
    both = linearize(rod(), offset={"y": 0.2})
    assert both.offset == {}
    assert both.notes == ["To meet the constraints, the offset has become 0."]
    assert both.ltv.sample([3])["y"] == approx(-1)


def test_the_steady_gain_is_that_of_the_free_motion():
    both = linearize(rod(rest="[linear]\nsteady_gain = true"), offset={"x": 0.01}, feedback=True)
    Q = np.diag([both.options.weight_of("x"), both.options.weight_of("x'")])
    P = solve_continuous_are([[0, 1], [-9, 0]], [[0], [1]], Q, [[both.options.effort_weight]])
    K = P[1] / both.options.effort_weight
    gains = dict(zip(both.ltv.model.states, both.snapshots.K[0, 0], strict=True))
    assert gains == approx({"x": K[0], "x'": K[1], "y": 0, "y'": 0})


def test_feedback_along_the_run_is_that_of_the_free_motion():
    options = {"offset": {"x": 1e-3}, "feedback": True}
    free = model_of("x'' = -9 x + u; x(0) = 0; x'(0) = 0", rest="t_end = 4\n[inputs]\nu = 0")
    tied, free = (linearize(each, **options).nonlinear.sample(np.linspace(0, 4, 20))["x"] for each in (rod(), free))
    assert tied == approx(free, abs=2e-6)
