import math

import numpy as np
import pytest
from helpers import BOUNCE, model_of, run_of
from pytest import approx
from scipy.special import ellipk

from odegui import Problem, load, simulate, sweep
from odegui.linear.transition import carried_along

SPRING = "x'' = -w^2 x; x(0) = 0; x'(0) = w; w = 1"
BALL = "y'' = -g; y(0) = 1; y'(0) = 0; g = 2; e = 0.5; E = g y + y'^2/2", BOUNCE | {"reset": "y' = -e y'"}


def one(model, measure, **options):
    name = next(iter(model.parameters))
    return sweep(model, name, [model.parameters[name]], measure, **options)[0]


@pytest.mark.parametrize("method", ["DOP853", "RK45", "Radau"])
@pytest.mark.one_in(3)
def test_the_measures_are_of_the_motion_and_not_of_samples(method):
    model = model_of(f"{SPRING}; u = 3 + x; size = abs(x); up = step(x); tip = -abs(x - 0.3)", rest="t_end = 20")
    expected = {
        "final:x": math.sin(20),
        "max:u": 4,
        "min:u": 2,
        "amplitude:u": 1,
        "period:u": math.tau,
        "mean:x": (1 - math.cos(20)) / 20,
        "mean:size": (13 - math.cos(20)) / 20,
        "mean:up": (20 - 3 * math.pi) / 20,
        "max:tip": 0,
    }
    assert {key: one(model, key, method=method) for key in expected} == approx(expected, abs=1e-7)


def test_the_highest_of_many_nearly_equal_peaks_is_found():
    model = model_of("x' = a; x(0) = 0; a = 0; u = sin(40 t) (1 - 1e-6 (t - 7)^2)", rest="t_end = 20")
    nearest = (round((280 - math.pi / 2) / math.tau) * math.tau + math.pi / 2) / 40
    assert one(model, "max:u") == approx(1 - 1e-6 * (nearest - 7) ** 2, abs=1e-11)


def test_the_transient_is_left_out():
    model = model_of("x'' + 0.4 x' + x = cos(w t); x(0) = 9; x'(0) = 0; w = 1", rest="t_end = 140")
    w = np.array([0.5, 1, 1.5])
    assert sweep(model, "w", w, "amplitude:x", skip=100) == approx(1 / np.hypot(1 - w**2, 0.4 * w))
    assert sweep(model, "w", w, "period:x", skip=100) == approx(math.tau / w)
    with pytest.raises(Problem, match="leaves nothing"):
        sweep(model, "w", w, "max:x", skip=140)


def test_a_wide_swing_is_slower():
    starts = np.array([0.5, 2.5])
    periods = sweep(load("pendulum"), "theta(0)", starts, "period:theta")
    assert periods == approx(4 * ellipk(np.sin(starts / 2) ** 2) / math.sqrt(9.81))


def test_events_and_what_comes_just_before_and_after_them():
    model = model_of(*BALL, rest="t_end = 2.6")
    assert (one(model, "time:bounce"), one(model, "time:bounce", skip=1.5)) == approx((1, 2))
    assert (one(model, "last:bounce"), one(model, "count:bounce")) == approx((2.5, 3))
    assert one(model, "at:bounce:y'") == approx([-2, -1, -0.5])
    assert one(model, "at:bounce:E", skip=1.5) == approx([0.5, 0.125])
    assert (one(model, "min:y'"), one(model, "max:y'")) == approx((-2, 1))


def test_what_has_no_value_is_none():
    model = model_of("x' = a x^2; x(0) = 1; a = 1", {"name": "far", "when": "x > 2"}, rest="t_end = 2")
    assert sweep(model, "a", [0.25, 1], "final:x") == [approx(2), None]
    assert sweep(model, "a", [0, 1], "time:far") == [None, approx(0.5)]
    assert sweep(model, "a", [0, 0.1], "period:x") == [None, None]
    assert sweep(model, "a", [0], "at:far:x") == [[]]
    assert sweep(load("pendulum"), "L", [0, 1], "max:theta") == [None, approx(1)]
    assert sweep(load("ball"), "e", [0.1], "max:y", skip=29) == [None]


@pytest.mark.parametrize(("method", "order"), [("Euler", 1), ("RK4", 4)])
def test_the_error_against_the_step_shows_the_order(method, order):
    model = model_of("x' = -k x; x(0) = 1; k = 1", rest="t_end = 1")
    coarse, fine = sweep(model, "step", [0.02, 0.01], "error:x", method=method, step=0.1)
    assert math.log2(coarse / fine) == approx(order, abs=0.03)
    with pytest.raises(Problem, match="no tolerance"):
        sweep(model, "rtol", [1e-3], "error:x", method=method, step=0.1)


def test_a_tighter_tolerance_gives_a_smaller_error():
    loose, tight = sweep(load("lorenz"), "rtol", [1e-4, 1e-10], "error:x", t_end=3)
    assert tight < 1e-7 < loose


def test_a_model_s_own_name_wins_and_a_size_can_be_swept_by_a_script():
    assert sweep(model_of("x' = rtol; x(0) = 0; rtol = 1", rest="t_end = 1"), "rtol", [3], "final:x") == approx([3])
    model = model_of("x[i]' = N for i in 1..N\nx[i](0) = 0 for i in 1..N\nN = 2", rest="t_end = 1")
    assert sweep(model, "N", [2, 3], "final:x[3]") == [None, approx(3)]


@pytest.mark.parametrize(
    ("equations", "exponent"),
    [
        ("x'' = -x - a x'; x(0) = 1; x'(0) = 0; a = 0.4", -0.2),
        ("x' = a x (1 - x); x(0) = 0; a = 3", 3),
        ("x' = a x (1 - x); x(0) = 0.1; a = 3", -3),
        ("x'' = a (1 - x^2) x' - x; x(0) = 2; x'(0) = 0; a = 1", 0),
    ],
)
def test_lyapunov_exponents(equations, exponent):
    assert one(model_of(equations), "lyapunov", skip=50, t_end=600) == approx(exponent, abs=0.003)


def test_the_exponents_of_lorenz_of_a_stiff_decay_and_of_a_map():
    assert one(load("lorenz"), "lyapunov", skip=20, t_end=1000) == approx(0.906, abs=0.03)
    assert one(model_of("x' = -a (x - 1); x(0) = 0; a = 1e6"), "lyapunov", method="Radau") == approx(-1e6)
    logistic = model_of("x' = 0; x(0) = 0.3; r = 4", {"every": 1, "reset": "x = r x (1 - x)"})
    assert one(logistic, "lyapunov", t_end=500.5) == approx(math.log(2), abs=0.01)


@pytest.mark.parametrize(
    "model",
    [
        BALL,
        ("y'' = -sin(y) + cos(t); y(0) = 1; y'(0) = 0",),
        ("y'' = -2 sign(y - sin(t)/5); y(0) = 1; y'(0) = 0",),
        ("y'' = -2; y(0) = 1; y'(0) = 0", {"when": "y < sin(3t)/9", "reset": "y' = cos(3t)/2 - y'/2"}),
    ],
)
def test_an_offset_is_carried_along_as_a_nearby_run_is(model):
    times, nudge = np.array([0, 0.7, 1.3, 1.6]), 1e-6
    run = run_of(*model, t_end=1.6, rtol=1e-12)
    carried = carried_along(run, np.eye(2), times, lambda: None)
    for column, start in enumerate([{"y": 1 + nudge}, {"y'": nudge}]):
        near = simulate(run.model, start, t_end=1.6, rtol=1e-12)
        assert (
            approx((near.motion.states(times) - run.motion.states(times)) / nudge, abs=1e-4) == carried[:, :, column].T
        )


@pytest.mark.parametrize(
    ("measure", "says"),
    [
        ("maximum:y", "Choose one of"),
        ("max", "as max:x"),
        ("at:y", "as at:EVENT:x"),
        ("lyapunov:y", "as lyapunov"),
        ("max:z", "no quantity z"),
        ("time:bounse", "Did you mean bounce"),
    ],
)
def test_a_bad_measure_says_what_to_write(measure, says):
    with pytest.raises(Problem, match=says):
        sweep(load("ball"), "e", [0.5], measure)


def test_noise_has_no_period_and_a_fast_definition_has_its_own():
    assert one(model_of("x' = -a x; x(0) = 1; a = 5"), "period:x", skip=50, t_end=100) is None
    assert one(model_of("x' = a; x(0) = 0; a = 1; u = sin(100 pi t)"), "period:u", t_end=30) == approx(0.02)


def test_a_quantity_that_jumps_at_an_event_is_read_before_it():
    model = model_of(
        "x'' = -a sign(x); x(0) = 1; x'(0) = 0; a = 1; u = x''", {"name": "down", "when": "x", "direction": "falling"}
    )
    assert one(model, "at:down:u") == [-1, -1]


def test_every_peak_is_listed():
    model = model_of("x'' = -x - a x'; x(0) = 1; x'(0) = 0; a = 0.2", rest="t_end = 14")
    assert one(model, "peaks:x") == approx(np.exp(-0.1 * math.tau / math.sqrt(0.99) * np.array([1, 2])))


@pytest.mark.parametrize("count", [1, 9])
@pytest.mark.parametrize("unit", [1e-6, 1, 1e5])
def test_a_rocket_that_waits_on_the_ground_lands_only_after_its_flight(unit, count):
    rocket = f"y'' = {unit} (if(1 < t < 2, F, 0) - 9.8); y(0) = 0; y'(0) = 0; F = 15"
    model = model_of(rocket, {"name": "lands", "when": "y < 0", "reset": "y' = -0.5 y'"}, rest="t_end = 8")
    speeds = np.linspace(5.2, 12, count)
    flights = (speeds + np.sqrt(speeds**2 + 9.8 * speeds)) / 9.8
    assert sweep(model, "F", 9.8 + speeds, "time:lands") == approx(2 + flights, rel=1e-8)
    assert sweep(model, "F", [5], "time:lands") == [None]


@pytest.mark.parametrize("count", [1, 9])
@pytest.mark.parametrize("dose", [-3e4, 1e-7, 1])
def test_a_reset_at_the_very_end_counts_among_the_extremes(dose, count):
    model = model_of("c' = -k c; c(0) = 0; k = 0.02", {"every": 8, "reset": f"c = c + {dose}"}, rest="t_end = 48")
    rates = np.linspace(0.02, 0.1, count)
    last = dose * np.exp(-8 * rates[:, None] * np.arange(6)).sum(axis=1)
    assert sweep(model, "k", rates, "max:c" if dose > 0 else "min:c") == approx(last, rel=1e-8)
    assert sweep(model, "k", rates, "amplitude:c") == approx(abs(last) / 2, rel=1e-8)
