import math

import numpy as np
import pytest
from helpers import ADAPTIVE, model_of, run_of, times
from numpy.polynomial import Polynomial
from pytest import approx
from scipy.integrate import solve_ivp

from odegui import Outcome, Problem, sweep


def by_steps(count, rate=1.0):
    """The exact solution of x' = -rate x(t - 1) with the history 1, as a polynomial for each unit of time."""
    pieces = [Polynomial([1.0])]
    for _ in range(count):
        pieces.append(pieces[-1](1) - rate * pieces[-1].integ())
    return lambda t: pieces[min(int(t), count - 1) + 1](t - min(int(t), count - 1))


@pytest.mark.parametrize(("unit", "size"), [(1, 1), (1e-9, 1e12), (3e7, 1e-15)])
def test_the_kinks_cost_no_accuracy_in_any_units(unit, size):
    run, t = run_of(f"x' = -x(t - d)/d; x(0) = {size}; d = {unit}", t_end=12 * unit), np.linspace(0, 12, 97)
    assert run.sample(t * unit)["x"] / size == approx(list(map(by_steps(12), t)), abs=2e-9)


@pytest.mark.parametrize("method", [*ADAPTIVE, "RK4"])
def test_every_method_follows_a_delay(method):
    assert run_of("x' = -x(t - 1); x(0) = 1", method=method).end_state["x"] == approx(by_steps(10)(10), abs=2e-7)


def stepwise(rates, history, x, lags, t_end):
    """The method of steps, with SciPy. Each piece ends where a kink comes back."""
    kinks = {round(a * lags[0] + b * lags[-1], 12) for a in range(40) for b in range(40)}
    edges, pieces = sorted({t_end, *(t for t in kinks if t < t_end)}), []

    def at(t, middle):
        return history(t) if middle < 0 else next(each for each in pieces if each.t_max >= t - 1e-11)(t)

    for first, last in zip(edges, edges[1:], strict=False):  # noqa: RUF007

        def f(t, x, middle=(first + last) / 2):
            return rates(t, x, *(at(t - lag, middle - lag) for lag in lags))

        solved = solve_ivp(f, (first, last), x, "DOP853", rtol=1e-12, atol=1e-14, dense_output=True)
        pieces.append(solved.sol)
        x = solved.y[:, -1]
    return x


@pytest.mark.parametrize("seed", range(4))
def test_seeded_models_with_two_lags_and_a_jump_at_the_start(seed):
    a, b, c, first, second = np.random.default_rng(seed).uniform(0.4, 1.3, 5).round(3).tolist()
    text = f"x'' = -{a} sin(x(t - {first})) - {b} x'(t - {second}) + {c} u(t - {second}); u = x^2 cos(t)"
    run = run_of(f"{text}; x(t) = cos(2 t) for t < 0; x(0) = 0.3; x'(0) = 0.1", t_end=5)

    def rates(t, x, early, late):
        return [x[1], -a * math.sin(early[0]) - b * late[1] + c * late[0] ** 2 * math.cos(t - second)]

    exact = stepwise(rates, lambda t: [math.cos(2 * t), -2 * math.sin(2 * t)], [0.3, 0.1], [first, second], 5)
    assert list(run.end_state.values()) == approx(exact, rel=1e-7, abs=1e-8)


def test_a_history_gives_the_start_and_a_delayed_definition_its_values():
    run = run_of("x' = -x(t - pi/2); x(t) = cos(t) for t < 0; y = x(t - 1); z = y(t - 2); w = y'")
    t = np.linspace(0, 10, 41)
    values = run.sample(t)
    assert values["x"] == approx(np.cos(t), abs=1e-8)
    assert values["z"] == approx(np.cos(t - 3), abs=1e-8)
    assert values["w"] == approx(-np.sin(t - 1), abs=1e-6)


def test_a_delayed_relay_switches_on_time():
    run = run_of("x' = -sign(x(t - 1)); x(0) = 0.5", {"when": "x(t - 0.25)"})
    assert times(run) == approx([0.75, 2.75, 4.75, 6.75, 8.75], abs=1e-9)
    assert run.sample([1.5, 3.5])["x"] == approx([-1, 1], abs=1e-9)


def test_the_jumps_of_a_reset_come_back_also_through_a_switch():
    run = run_of("u(0) = 0; y' = sat(u(t - 0.45), -5, 1.5); y(0) = 0", {"every": 1, "reset": "u = u + 1"}, t_end=4)
    assert run.end_state["y"] == approx(1 + 1.5 * 1.55, abs=1e-9)


def test_a_neutral_equation():
    run = run_of("x' = x'(t - 1)/2 + 1; x(0) = 0", t_end=12)
    assert run.end_state["x"] == approx(sum(2 - 0.5**k for k in range(12)), rel=1e-9)


def test_a_state_that_waits_for_its_delay():
    run = run_of("x' = 1 - x; y' = x(t - 2) - y; x(0) = 0; y(0) = 0")
    assert run.sample([1.9, 5])["y"] == approx([0, 1 - 4 * math.exp(-3)], abs=1e-9)


def test_a_change_in_mid_run_keeps_the_past():
    run = run_of("x' = -k x(t - 1); x(0) = 1; k = 1", changes=[{"t": 2.3, "set": {"k": 1.0 + 1e-15}}])
    assert run.end_state["x"] == approx(by_steps(10)(10), abs=1e-9)
    kicked = run_of("x' = 0 x; y' = x(t - 1); x(0) = 0; y(0) = 0", changes=[{"t": 2, "set": {"x": 1}}], t_end=5)
    assert kicked.end_state["y"] == approx(2, abs=1e-9)


def test_a_delay_can_be_swept_down_to_zero():
    results = sweep(model_of("x' = -x(t - d); x(0) = 1; d = 1"), "d", [0, 1, -1], "final:x", t_end=3)
    assert results == [approx(math.exp(-3)), approx(by_steps(3)(3)), None]


def test_the_period_of_a_delayed_oscillation():
    model = model_of("x' = -a sign(x(t - d)); x(0) = 0.5; d = 1; a = 1")
    assert sweep(model, "d", [0.5, 1.25], "period:x", t_end=40) == approx([2, 5])


def test_limits_are_told_at_once():
    run = run_of("x' = -x(t - 1e-9); x(0) = 1")
    assert run.outcome is Outcome.FAILED
    assert "longer than the delay" in run.message
    with pytest.raises(Problem, match="no longer than the delay"):
        run_of("x' = -x(t - 0.1); x(0) = 1", method="RK4", step=0.5)


@pytest.mark.parametrize(
    ("equations", "words"),
    [
        ("x' = -x(t - x)", "must be constant"),
        ("x' = -x(2 t)", "must be constant"),
        ("x' = -x(t - 1); x(t) = x for t < 0", "formula of t"),
        ("x' = -x(t - 1); x(t) = 1 for t < 3", "ends at the start"),
        ("x' = -u(t - 1); u = x; u(t) = 0 for t < 0", "u is no state"),
    ],
)
def test_what_cannot_be_delayed_is_refused(equations, words):
    with pytest.raises(Problem, match=words):
        model_of(f"{equations}; x(0) = 1")
