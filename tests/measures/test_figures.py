"""Periods, spectra, exponents and step figures against closed forms and SciPy, in units that are drawn at random."""

import math

import numpy as np
import pytest
from helpers import BOUNCE, model_of, run_of
from pytest import approx
from scipy import signal
from scipy.integrate import solve_ivp
from scipy.special import ellipk

from odegui import load, simulate
from odegui.measures.kinds import read_measure
from odegui.measures.settling import response_of
from odegui.measures.spectrum import spectrum_of
from odegui.measures.waveform import Waveform
from odegui.solve.options import SolverOptions
from odegui.tools.sweep.measuring import measure_run

SEEDS = range(6)
SLOW = "x' = -x; x(0) = 1"
SWING = "x'' = w^2 (goal - x) - 2 z w x'; x(0) = 0; x'(0) = 0; w = 1; z = 0.5; goal = 1"


def measured(run, measure, skip=None):
    return measure_run(run, SolverOptions(), read_measure(run.model, measure), skip, lambda: None)


def result(run, measure, skip=None):
    return measured(run, measure, skip).result


def scales(seed):
    """A generator, a rate and a size."""
    random = np.random.default_rng(seed)
    return random, *(10 ** random.uniform(-9, 9, 2)).tolist()


@pytest.mark.parametrize("seed", SEEDS)
def test_a_dying_swing_has_the_time_between_its_peaks(seed):
    random, w, goal = scales(seed)
    z = 10 ** random.uniform(-3, -0.2)
    run = run_of(SWING, values={"w": w, "z": z, "goal": goal}, t_end=random.uniform(25, 200) / w)
    assert result(run, "period:x") * w == approx(math.tau / math.sqrt(1 - z**2), rel=1e-5)


@pytest.mark.parametrize("seed", SEEDS)
def test_harmonics_repeat_with_their_fundamental_and_unrelated_tones_never(seed):
    random, w, size = scales(seed)
    first, second = random.permutation([2, 3, 5, 7])[:2].tolist()
    tones = "x' = a w (cos(m w t) + b cos(n w t + 1)); x(0) = 0; a = 1; b = 1; w = 1; m = 1; n = 1"
    values, t_end = {"a": size, "b": random.uniform(0.1, 3), "w": w, "m": first}, random.uniform(20, 60) / w
    assert result(run_of(tones, values=values | {"n": second}, t_end=t_end), "period:x") * w == approx(math.tau)
    assert (
        "does not repeat"
        in measured(run_of(tones, values=values | {"n": second**0.5}, t_end=t_end), "period:x").absence
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_a_pendulum_has_its_period_whether_it_swings_or_goes_round(seed):
    random, w, _ = scales(seed)
    k = random.uniform(0.1, 0.95) ** (-1) ** seed
    run = run_of("x'' = -w^2 sin(x); x(0) = 0; x'(0) = 2 k w; w = 1; k = 1", values={"w": w, "k": k}, t_end=40 / w)
    assert result(run, "period:x") * w == approx(4 * ellipk(k**2) if k < 1 else 2 * ellipk(k**-2) / k)


@pytest.mark.parametrize(
    ("definition", "period"),
    [
        ("sin(t) + 1e-4 sin(t/3)", 3 * math.tau),
        ("sin(t)^3 + x", math.tau),
        ("mod(t, 1.3)", 1.3),
        ("exp(-(sin(t)/1e-4)^2)", math.pi),
        ("sin(20 pi t) step(sin(pi t/14))", 28),
        ("sin(t) + 0.01 sin(pi t)", math.nan),
        ("sin(t) + 0.01 t", math.nan),
        ("sin(t) step(10 - t)", math.nan),
        ("sin(t) - sin(1.1 t) step(64 - t) - sin(t) step(t - 64)", math.nan),
    ],
)
def test_the_period_of_awkward_waves(definition, period):
    assert result(run_of(f"{SLOW}; u = {definition}", t_end=97), "period:u") == approx(period, nan_ok=True)


@pytest.mark.parametrize(("r", "period"), [(3.2, 2), (3.5, 4), (3.56, 8), (3.83, 3), (3.9, math.nan)])
def test_the_period_doubles_on_the_way_to_chaos(r, period):
    run = run_of("x' = 0; x(0) = 0.3", {"every": 1, "reset": f"x = {r} x (1 - x)"}, t_end=200)
    assert result(run, "period:x") == approx(period, nan_ok=True)


def test_a_limit_cycle_has_its_period_soon_after_the_transient():
    def rates(_, x):
        return x[1], (1 - x[0] ** 2) * x[1] - x[0]

    zeros = solve_ivp(rates, (0, 60), (0.5, 0), "DOP853", rtol=1e-10, atol=1e-12, events=lambda _, x: x[0]).t_events[0]
    run = run_of("x'' = (1 - x^2) x' - x; x(0) = 0.5; x'(0) = 0", t_end=30)
    assert result(run, "period:x") == approx(zeros[-1] - zeros[-3], rel=1e-6)


def test_a_ball_has_a_period_only_if_it_loses_nothing():
    def ball(e):
        return measured(run_of("y'' = -2; y(0) = 1; y'(0) = 0", BOUNCE | {"reset": f"y' = -{e} y'"}), "period:y")

    assert ball(1).result == approx(2)
    assert ball(0.9).warnings == ["y dies away, but the time between its peaks keeps changing."]


@pytest.mark.parametrize("seed", SEEDS)
def test_tones_far_faster_than_the_states_have_their_frequencies_and_amplitudes(seed):
    random, rate, size = scales(seed)
    tones = np.column_stack([random.uniform([20, 400], [300, 2500]) * rate, [size, size * random.uniform(0.1, 0.9)]])
    tones[:, 0] = random.permutation(tones[:, 0])
    wave = " + ".join(f"{height!r} sin(2 pi {f!r} t + 1)" for f, height in tones.tolist())
    run = run_of(f"x' = -{rate!r} x; x(0) = 1; u = {wave}", t_end=1 / rate)
    assert np.array(spectrum_of(Waveform(run, "u", 0)).peaks) / tones == approx(1, rel=1e-4)


@pytest.mark.parametrize(
    ("definition", "frequency"),
    [
        ("sin(2 pi 409.6 t)", 409.6),
        ("mod(t, 0.05)", 20),
        ("step(0.001 - mod(t, 1))", 1),
        ("t + 0.1 sin(6 pi t)", 3),
        ("2 x", math.nan),
        ("exp(-100 (t - 5)^2)", math.nan),
        ("sin(1e7 t)", math.nan),
    ],
)
def test_the_strongest_frequency(definition, frequency):
    assert result(run_of(f"{SLOW}; u = {definition}"), "frequency:u") == approx(frequency, rel=1e-3, nan_ok=True)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_exponent_of_a_linear_system_is_its_eigenvalue_in_any_units(seed):
    random, rate, _ = scales(seed)
    matrix, units = random.normal(size=(3, 3)) - 0.5 * np.eye(3), 10 ** random.uniform(-9, 9, 3)
    rows = (rate * matrix * units[:, None] / units).tolist()
    laws = [f"{name}' = ({a!r}) x + ({b!r}) y + ({c!r}) z" for name, (a, b, c) in zip("xyz", rows, strict=True)]
    starts = [f"{name}(0) = {size!r}" for name, size in zip("xyz", (units * (seed % 2)).tolist(), strict=True)]
    exponent = result(run_of("; ".join(laws + starts), t_end=40 / rate), "lyapunov")
    assert exponent / rate == approx(np.linalg.eigvals(matrix).real.max(), abs=0.01)


@pytest.mark.parametrize("seed", range(3))
def test_the_exponent_of_a_shaken_pendulum_at_rest_is_floquet_s(seed):
    random = np.random.default_rng(seed)
    w, reach = random.uniform(100, 300), random.uniform(2, 7)

    def rates(t, x):
        return np.append(x[2:], (9.8 - reach * w * np.cos(w * t)) * x[:2] - x[2:])

    once = solve_ivp(rates, (0, math.tau / w), np.eye(2).ravel(), rtol=1e-11, atol=1e-13).y[:, -1].reshape(2, 2)
    run = run_of(f"a'' = -a' + (9.8 - {reach * w} cos({w} t)) sin(a); a(0) = 0; a'(0) = 0", t_end=20)
    assert result(run, "lyapunov", 2) == approx(np.log(np.abs(np.linalg.eigvals(once)).max()) * w / math.tau, abs=0.03)


def test_an_orderly_motion_is_not_taken_for_chaos():
    assert result(run_of("x'' = -sin(x); x(0) = 2; x'(0) = 0", t_end=30), "lyapunov") == 0
    assert "too short" in measured(simulate(load("kepler")), "lyapunov").failure


def test_an_exponent_passes_through_resets_or_is_refused():
    fires, marker = {"when": "x > 1", "reset": "x = 0"}, {"name": "marker", "every": math.log(2)}
    assert result(run_of("x' = 2 - x; x(0) = 0", marker, fires, t_end=30), "lyapunov") == approx(0, abs=0.01)
    twins = run_of("x' = 2 - x; y' = 2 - y; x(0) = 0; y(0) = 0", fires, {"when": "y > 1", "reset": "y = 0"})
    assert "two at once" in measured(twins, "lyapunov").failure
    assert "wiped out" in measured(run_of(SLOW, {"every": 1, "reset": "x = 1"}), "lyapunov").failure


@pytest.mark.parametrize("drive", ["", "+ 1e-40 goal w^2 sin(w t)"], ids=["from the equations", "from the tail"])
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.one_in(4)
def test_overshoot_and_settling_are_scipy_s_or_none(seed, drive):
    random, w, goal = scales(seed)
    z, lag = random.uniform(0.1, 0.6), random.uniform(0.05, 0.8)
    t, y = signal.step(([1], np.polymul([lag, 1], [1, 2 * z, 1])), T=np.linspace(0, 50, 10_001))
    outside = np.flatnonzero(np.abs(y - 1) > 0.02)[-1]
    model = model_of(
        f"x'' = w^2 (u - x) - {2 * z} w x' {drive}; u' = w (goal - u)/{lag}; x(0) = 0; x'(0) = 0; u(0) = 0\n"
        f"w = {w!r}; goal = {goal!r}"
    )
    short, long = (simulate(model, t_end=share * t[outside] / w) for share in (random.uniform(0.5, 0.99), 3))
    assert result(long, "settling:x") * w == approx(t[outside], abs=0.02)
    assert result(long, "overshoot:x") == approx(100 * (y.max() - 1), abs=0.01)
    assert "has not settled" in measured(short, "settling:x").absence
    assert "has not settled" in measured(short, "overshoot:x").absence


@pytest.mark.parametrize(
    ("equations", "t_end", "settling"),
    [
        ("x' = 1 - x; x(0) = 0", 4, math.log(50)),
        ("x' = step(t - 5) - x; x(0) = 0", 10, math.log(50)),
        ("x' = y - x; y' = x - y; x(0) = 0; y(0) = 2", 3, math.log(50) / 2),
        ("x' = 1 - x; y' = y; x(0) = 0; y(0) = 1", 6, math.log(50)),
        ("x' = -x^2; x(0) = 1", 60, 49),
        ("x' = sign(1 - x); x(0) = 0", 5, 0.98),
        ("a' = 0.9 - a; b' = (0.1 - b)/1000; a(0) = 0; b(0) = 0; x = a + b", 20, math.nan),
        ("a' = 1 - a; b' = b/20; a(0) = 0; b(0) = 1e-6; x = a + b", 20, math.nan),
        ("x' = 1/(1 + t); x(0) = 0", 1e9, math.nan),
        ("x'' = -x - x'; x(0) = 0; x'(0) = 1", 50, math.nan),
    ],
)
def test_settling_is_toward_the_true_rest_and_counts_from_the_step(equations, t_end, settling):
    assert result(run_of(equations, t_end=t_end), "settling:x") == approx(settling, rel=1e-5, nan_ok=True)


def test_an_overshoot_that_comes_after_the_run_is_not_taken_for_none():
    assert "not reached its peak" in measured(run_of(SWING, values={"z": 0.8}, t_end=4), "overshoot:x").absence


def test_an_unstable_loop_that_ends_within_the_band_has_not_settled():
    run = simulate(load("pid"), {"Kp": 18, "Kd": 0.5})
    assert response_of(run, "z", "r").figures.settling_time is None
    assert response_of(run, "z", "r").figures.overshoot is None


@pytest.mark.parametrize("sampled", [0, 1])
def test_a_graph_and_a_sweep_give_the_same_figures(sampled):
    run = simulate(load("pid"), {"sampled": sampled})
    figures = response_of(run, "z", "r").figures
    assert result(run, "settling:z") == approx(figures.settling_time, rel=1e-3)
    assert result(run, "overshoot:z") == approx(figures.overshoot, rel=1e-3)


@pytest.mark.parametrize(
    ("pulse", "area"),
    [("exp(-s^2)", math.sqrt(math.pi)), ("1/(1 + s^2)", math.pi), ("1/cosh(s)^2", 2), ("step(1 - s^2)", 2)],
)
def test_a_narrow_pulse_has_its_height_and_its_area(pulse, area):
    random = np.random.default_rng(len(pulse))
    width = 10 ** random.uniform(-7, -5)
    run = run_of(f"{SLOW}; s = (t - {random.uniform(1, 9)})/{width}; u = {pulse}")
    assert result(run, "max:u") == approx(1)
    assert result(run, "peaks:u") == approx([1])
    assert result(run, "mean:u") == approx(area * width / 10, rel=1e-4)


@pytest.mark.parametrize(
    ("definition", "measure", "says"),
    [
        ("tan(t)", "max:u", "grows without bound"),
        ("1/(t - 2.2)", "mean:u", "grows without bound near t = 2.2"),
        ("sqrt(t - 2)", "mean:u", "has no value"),
        ("sqrt(2 - t)", "final:u", "has no value"),
    ],
)
def test_a_figure_that_does_not_exist_says_why(definition, measure, says):
    assert says in measured(run_of(f"{SLOW}; u = {definition}"), measure).warnings[0]


def test_the_solver_s_error_is_no_swing():
    loose = SolverOptions(rtol=1e-6)
    resting = run_of("x' = 1 - x; x(0) = 0", t_end=1000, rtol=loose.rtol)
    assert math.isnan(measure_run(resting, loose, read_measure(resting.model, "period:x"), None, lambda: None).result)
    drifting = run_of("x'' = -x; x(0) = 1; x'(0) = 0; u = x^2 + x'^2 - 1", t_end=60)
    assert measured(drifting, "frequency:u").absence == "u does not swing."


def test_a_swing_that_is_struck_again_dies_again():
    run = run_of("x'' = -x - 0.2 x' + step(t - 50); x(0) = 1; x'(0) = 0", t_end=100)
    assert result(run, "period:x") == approx(math.tau / math.sqrt(0.99))


def test_a_ball_that_lies_still_has_settled():
    run = run_of("y'' = -2; y(0) = 1; y'(0) = 0", BOUNCE | {"reset": "y' = -y'/2"}, t_end=3.2)
    assert result(run, "settling:y") == approx(2.25 + math.sqrt(1 / 16 - 0.02))


@pytest.mark.parametrize("weight", [0, 0.1])
def test_a_sweep_and_a_graph_count_the_settling_time_from_the_same_step(weight):
    run = simulate(load("pid"), {"load": weight}, t_end=40)
    in_a_sweep, on_a_graph = (response_of(run, "z", wanted) for wanted in (None, "r"))
    assert in_a_sweep.t_start == approx(1)
    assert in_a_sweep.figures.settling_time == approx(on_a_graph.figures.settling_time, rel=1e-4)


@pytest.mark.parametrize("second", [-0.6, -0.5, -0.33, -0.05, 0.1, 2])
def test_a_second_step_is_no_overshoot(second):
    run = run_of(f"x' = step(t - 1) + ({second}) step(t - 30) - x; x(0) = 0", t_end=60)
    figures = response_of(run, "x").figures
    assert figures.overshoot == approx(0, abs=1e-4)
    assert figures.settling_time == approx(math.log(50), rel=1e-4)
