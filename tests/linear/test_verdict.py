"""The comparison's sentence, against linear models that are built and solved with SciPy alone."""

import re

import numpy as np
import pytest
from helpers import model_of
from pytest import approx
from scipy.integrate import solve_ivp
from scipy.interpolate import make_interp_spline

from odegui import load
from odegui.linear.options import TRACKS
from odegui.problem import Problem
from odegui.progress import unwatched
from odegui.setup.setup import Setup
from odegui.setup.solving import solve
from odegui.tools.linear.comparison import COMPARISON
from odegui.tools.linear.options import POINT
from odegui.tools.linear.verdict import verdict

METRES = {"km": 1e3, "m": 1, "mm": 1e-3, "µm": 1e-6, "nm": 1e-9, "pm": 1e-12}


def verdict_on(setup, name):
    return verdict(COMPARISON.work((solve(setup, None, unwatched), False, False), None, unwatched), name)


def said(setup, name="x"):
    return verdict_on(setup, name).answer.replace("\xa0", " ")


def stated_metres(answer):
    """By the name of each model."""
    found = re.findall(r"([\d.e−]+)\xa0(\w?m)\b(?! off|/)(?: for (\w+))?", answer)
    return {name or "LTV": float(number.replace("−", "-")) * METRES[unit] for number, unit, name in found}


def by_scipy(f, start, offset, t_end, point, sizes):
    """The largest distances of the LTV and the frozen model's points from the nonlinear one's, and its extent."""
    times, taken = np.linspace(0, t_end, 4001), np.linspace(0, t_end, 50)

    def solved(rates, x, at):
        return solve_ivp(rates, (0, t_end), x, "DOP853", at, rtol=1e-8, atol=1e-10 * np.array(sizes)).y

    x0 = solved(f, start, taken).T
    A = [
        np.transpose([f(t, x + 1e-30j * way).imag / 1e-30 for way in np.eye(len(x))])
        for t, x in zip(taken, x0, strict=True)
    ]
    parts = np.array(A), x0, np.array([f(t, x) for t, x in zip(taken, x0, strict=True)])
    A_at, x0_at, dx0_at = (make_interp_spline(taken, each, k=1) for each in parts)
    models = {
        "LTV": lambda t, x: dx0_at(t) + A_at(t) @ (x - x0_at(t)),
        "Frozen": lambda t, x: parts[2][0] + A[0] @ (x - x0[0]),
    }
    true = point(solved(f, start + offset, times))
    gaps = {name: point(solved(rates, start + offset, times)) - true for name, rates in models.items()}
    return {name: np.linalg.norm(gap, axis=0).max() for name, gap in gaps.items()}, np.linalg.norm(np.ptp(true, axis=1))


def is_rounded(true):
    """To two digits, with a hundredth of the last to spare."""
    return approx(true, rel=0, abs=0.51 * 10 ** (np.floor(np.log10(true)) - 1))


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.one_in(4)
def test_the_gaps_of_a_stiffening_spring_in_any_units(seed):
    random = np.random.default_rng(seed)
    L, w = (10 ** random.uniform([-9, -6], [5, 6])).tolist()
    far, push = L * float(random.choice([0, 300])), L * float(10 ** random.uniform(-2, -0.4))
    equations = (
        f"x'' = -w^2 (x - c) (1 + (x - c)^2/L^2/4) - 0.2 w x'; w = {w}; L = {L}; c = {far}; x(0) = c + L; x'(0) = 0"
    )
    model = model_of(equations, rest=f't_end = {6 / w}\nquantities.x.unit = "m"')
    found = verdict_on(Setup.of(model).with_push({"x": push}, show=("nonlinear", "ltv", "frozen")), "x")

    def f(t, x):
        return np.array([x[1], -(w**2) * x[0] * (1 + x[0] ** 2 / L**2 / 4) - 0.2 * w * x[1]])

    gaps, extent = by_scipy(f, np.array([L, 0]), np.array([push, 0]), 6 / w, lambda x: x[:1], [L, L * w])
    assert stated_metres(found.answer) == {name: is_rounded(gap) for name, gap in gaps.items()}
    assert ("within" in found.answer) == (min(gaps.values()) <= extent / 100)
    assert found.agrees == (max(gaps.values()) <= extent / 100)


@pytest.mark.parametrize("seed", range(3))
def test_the_gap_between_the_arms_tips(seed):
    random, setup = np.random.default_rng(seed), Setup.of(load("arm"))
    offset = np.array([0, random.uniform(-0.3, 0.3), random.uniform(-0.05, 0.05), 0]) * bool(seed)
    states, times = ("theta1", "theta2", "theta1'", "theta2'"), np.linspace(0, 5, 2001)
    planned = solve(setup, None, unwatched).run.sample(times)
    torques = make_interp_spline(times, np.transpose([planned["tau1"], planned["tau2"]]), k=5)
    taken, dense = np.linspace(0, 5, 50), np.linspace(0, 5, 1001)

    def f(x, u):
        (_, angle, a, b), (alpha, beta, delta) = x, (0.4425, 0.09, 0.105)
        M = [[alpha + 2 * beta * np.cos(angle), delta + beta * np.cos(angle)], [delta + beta * np.cos(angle), delta]]
        return np.array([a, b, *np.linalg.solve(M, u + beta * np.sin(angle) * np.array([b * (2 * a + b), -a * a]))])

    def tips(rates, x):
        a, b = solve_ivp(rates, (0, 5), x, "LSODA", dense, rtol=1e-9, atol=1e-11).y[:2]
        return 0.3 * (np.exp(1j * a) + np.exp(1j * (a + b)))

    def snapshot(x, u):
        slopes = [f(x + way[:4], u + way[4:]).imag / 1e-30 for way in 1e-30j * np.eye(6)]
        return np.concatenate([f(x, u), x, u, np.transpose(slopes).ravel()])

    x0 = make_interp_spline(times, np.transpose([planned[each] for each in states]), k=5)(taken)
    between = make_interp_spline(taken, [snapshot(x, u) for x, u in zip(x0, torques(taken), strict=True)], k=1)

    def ltv(t, x):
        now = between(t)
        return now[:4] + now[10:].reshape(4, 6) @ (np.append(x, torques(t)) - now[4:10])

    gap = np.abs(tips(ltv, x0[0] + offset) - tips(lambda t, x: f(x, torques(t)), x0[0] + offset)).max()
    found = verdict_on(setup.with_push(dict(zip(states, offset.tolist(), strict=True))), POINT)
    assert stated_metres(found.answer) == {"LTV": is_rounded(gap)}


@pytest.mark.parametrize("step", [0.05, 0.3])
def test_tustins_gap_is_that_of_the_trapezoidal_rule_at_its_samples(step):
    model = model_of("x' = -x; x(0) = 0", rest='t_end = 3\nquantities.x.unit = "m"')
    found = verdict_on(Setup.of(model).with_push({"x": 2}, sample_time=step, show=("discrete",)), "x")
    k = np.arange(round(3 / step) + 1)
    gap = 2 * np.abs(((1 - step / 2) / (1 + step / 2)) ** k - np.exp(-step * k)).max()
    assert stated_metres(found.answer) == {"Tustin": is_rounded(gap)}


def test_the_condition_names_all_that_is_changed():
    setup = Setup.of(load("arm")).with_assumed({"m2": 2.1}).with_linear(snapshots=80)
    pushes = Setup.of(
        model_of("x' = u; x(0) = 0", rest="inputs.u = 0\nlinear.pushes = [{ t = 1, lasts = 0.2, impulse = { u = 1 } }]")
    )
    setup = setup.with_push({"theta2": 0.1, "theta1'": -0.02}, feedback=True, input_error=0.05)
    assert said(setup, POINT).startswith(
        "Started 0.1 rad and −0.02 rad/s off, with inputs 5% off, a plan for other values, feedback and 80 snapshots, "
    )
    assert "with a push on the way" in said(pushes)


def test_an_angle_in_degrees_is_stated_in_degrees():
    model = model_of("x' = -sin(x); x(0) = 0", rest="t_end = 9\nquantities.x.degrees = true")
    times = np.linspace(0, 9, 9001)
    gap = np.degrees(np.abs(2 * np.arctan(np.exp(-times)) - np.pi / 2 * np.exp(-times)).max())
    expected = f"Started 90° off, the curves of x part by {gap:.2g}°."
    assert said(Setup.of(model).with_push({"x": np.pi / 2})) == expected


def test_a_linear_model_gets_no_figure_for_the_solvers_error():
    setup = Setup.of(model_of("x'' = -x; x(0) = 1; x'(0) = 0")).with_push({"x": 0.5})
    assert said(setup).endswith("stay within the solver's accuracy.")
    assert said(setup.with_solver(rtol=0.05)).endswith("may be the solver's own error.")


def test_a_model_that_runs_away_is_said_to_with_the_time():
    model = model_of("x' = x - x^3; x(0) = 0", rest="t_end = 30")
    found = verdict_on(Setup.of(model).with_push({"x": 0.1}), "x")
    t = float(re.fullmatch(r"Started with x off by 0.1, LTV runs away from t = ([\d.]+)\.", found.answer)[1])
    assert 0.1 * np.exp(t) - (1 + 99 * np.exp(-2 * t)) ** -0.5 == approx(0.9, rel=0.02)
    assert not found.agrees


def test_a_nonlinear_run_that_blows_up_gets_no_figure():
    setup = Setup.of(model_of("x' = x^2; x(0) = 0")).with_push({"x": 0.5}, show=TRACKS)
    assert said(setup).endswith("the nonlinear run breaks down at t = 2.")


def test_a_quantity_that_the_linear_model_loses_is_said_to():
    model = model_of("x' = -x^2; x(0) = 1; r = sqrt(x - 0.45)", rest="t_end = 1.2")
    assert "breaks down" not in said(Setup.of(model).with_linear(show=("frozen",)), "r")
    model = model_of("x' = -x^2; x(0) = 1; r = sqrt(0.5 - x)", rest="t_end = 2")
    assert said(Setup.of(model).with_linear(show=("frozen",)), "r").endswith("Frozen breaks down at t = 1.")


def test_a_comparison_that_ends_at_a_reset_says_so():
    assert "until t = 4.08 s" in said(Setup.of(load("ball")), "y")


def test_a_file_may_offer_only_the_offsets_of_states():
    with pytest.raises(Problem, match="no quantity k"):
        model_of("x' = -k x; k = 1; x(0) = 1", rest='linear.offset_sliders = [{ state = "k" }]')


def test_a_comparison_ends_where_the_nonlinear_run_is_reset():
    assert "until t = 3.06 s" in said(Setup.of(load("ball")).with_linear(offset={"y'": -5}), "y")


def test_the_gap_in_a_conserved_quantity_is_held_against_its_size():
    spring = Setup.of(model_of("x'' = -x; x(0) = 1; x'(0) = 0; E = (x^2 + x'^2)/2")).with_linear(offset={"x": 0.5})
    assert verdict_on(spring, "E").agrees
    assert "runs away" not in said(Setup.of(load("pendulum")), "energy")


@pytest.mark.parametrize(("t_end", "are_named"), [(40, True), (2, False)])
def test_snapshots_are_named_where_they_and_not_the_offset_part_the_curves(t_end, are_named):
    model = model_of("x'' = -9.81 sin(x) - 0.4 x' + 0.5 cos(3 t); x(0) = 1; x'(0) = 0", rest=f"t_end = {t_end}")
    assert ("50 snapshots" in said(Setup.of(model).with_push({"x": 0.3}))) == are_named


def test_the_sentence_gives_the_offset_that_the_constraints_leave():
    setup = Setup.of(load("tension")).with_push({"x": 0.3})
    assert said(setup).startswith("Started with no offset")
