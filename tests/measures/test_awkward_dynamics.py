"""Maps, delays, noise and cycles where a size, a jump or a change could mislead."""

import math

import numpy as np
import pytest
from helpers import model_of, run_of
from pytest import approx
from scipy.special import ellipk

from odegui import Problem, cycle, equilibria, simulate, sweep
from odegui.measures.settling import response_of
from odegui.measures.waveform import NoResult
from odegui.setup.versions import have_same_laws


@pytest.mark.parametrize(
    ("law", "t_end", "period", "x"),
    [
        ("x'' = x + cos(t); x(0) = 0.1; x'(0) = 0", 30, math.tau, -0.5),
        ("x' = x + sin(t); x(0) = 0", 30, math.tau, -0.5),
        ("x[n+1] = 2 x[n] + 1; x[0] = 0", 100, None, -1),
        ("x[n+1] = 1.1 x[n] - 100; x[0] = 1100", 360, None, 1000),
        ("x[n+1] = x[n]/2 + 1; x[0] = 1e11", 100, None, 2),
    ],
)
def test_an_orbit_that_is_tiny_beside_the_run_is_closed_in_its_own_size(law, t_end, period, x):
    assert cycle(model_of(law), t_end=t_end, period=period).state["x"] == approx(x)


def test_a_cycle_in_polar_form():
    found = cycle(model_of("r' = r (1 - r^2); theta' = 1; x = r cos(theta); r(0) = 0.5; theta(0) = 0"), t_end=30)
    assert found.period == approx(math.tau)
    assert found.multipliers == approx([math.exp(-4 * math.pi), 1], rel=1e-4)


def test_a_swing_from_beside_the_top_is_a_cycle():
    found = cycle(model_of("x'' = -sin(x); x(0) = 3.14; x'(0) = 0"), t_end=100)
    assert found.period == approx(4 * ellipk(math.sin(1.57) ** 2), rel=1e-3)


def test_a_cycle_of_one_state_is_stable():
    assert cycle(model_of("x' = 1.5 - sin(x); x(0) = 0"), t_end=30).stability == "stable"


def test_a_map_that_wraps_has_its_multipliers_on_the_seam():
    law = "p[n+1] = mod(p[n] + sin(x[n]), 2 pi); x[n+1] = mod(x[n] + p[n+1], 2 pi); x[0] = 3; p[0] = 0"
    found = equilibria(model_of(law), within={"x": (-1, 4), "p": (-1, 1)}).equilibria
    assert [each.kind for each in found] == ["saddle", "centre"]
    assert found[0].eigenvalues == approx([(3 - 5**0.5) / 2, (3 + 5**0.5) / 2])
    tripling = equilibria(model_of("x[n+1] = mod(3 x[n], 1); x[0] = 0.123")).equilibria
    assert [(each.state["x"], *each.eigenvalues) for each in tripling] == [(0, 3), (0.5, 3)]


def test_two_real_multipliers_that_leave_together_make_no_torus():
    found = equilibria(model_of("x[n+1] = r x[n-1]; x[0] = 0.3; x[1] = 0.4; r = 0.5"), vary={"r": (-1.5, 1.5)})
    assert [(each.kind, round(each.value, 6)) for each in found.bifurcations] == [("torus", -1), ("flip", 1)]


def test_a_maps_period_goes_by_its_swing():
    assert sweep(model_of("x[n+1] = a - x[n]; x[0] = 1000.0001; a = 1"), "a", [2000], "period:x") == [2]
    assert sweep(model_of("x[n+1] = x[n] + a; x[0] = 1e7; a = 1"), "a", [1], "period:x") == [None]


@pytest.mark.parametrize("law", ["x[n+1] = 1.5 - x[n]/2; x[0] = 0", "x' = 1 - x + 1e-5 noise(t); x(0) = 0"])
def test_a_map_and_noise_have_no_overshoot(law):
    with pytest.raises(NoResult, match="does not apply"):
        response_of(run_of(law, t_end=30), "x")


def test_white_noise_itself_has_no_largest_value():
    with pytest.raises(Problem, match="Filter it"):
        sweep(model_of("x' = -k x + w; w = noise(t); x(0) = 0; k = 1"), "k", [1], "max:w")


def test_a_history_belongs_to_its_state_and_cannot_be_changed_later():
    law = "x' = y(t - 1); y' = -x(t - 1); x(0) = 1; y(0) = 0; a = 5; "
    assert not have_same_laws(model_of(law + "x(t) = a for t < 0"), model_of(law + "y(t) = a for t < 0"))
    with pytest.raises(Problem, match="acts with a delay"):
        simulate(model_of(law + "x(t) = a for t < 0"), changes=[{"t": 0.5, "set": {"a": 1}}])


def test_the_time_to_leave_an_interval_does_not_depend_on_the_end_time():
    model = model_of("x' = noise(t); x(0) = 0", {"when": "x^2 - 1", "stop": True})
    near, far = ([simulate(model, seed=seed, t_end=t_end).t_end for seed in range(80)] for t_end in (20, 10_000))
    assert np.mean(far) == approx(np.mean(near), rel=0.05)
    assert np.mean(far) == approx(1, abs=3 * math.sqrt(2 / 3 / 80))


def test_noise_keeps_its_variance_after_a_change():
    run = simulate(model_of("x' = -k x + noise(t); x(0) = 0; k = 1"), t_end=20, changes=[{"t": 5, "set": {"k": 200}}])
    assert run.sample(np.linspace(6, 20, 20_000))["x"].var() == approx(1 / 400, rel=0.08)


def test_noise_keeps_its_variance_under_a_quick_factor():
    run = run_of("x' = noise(t) sin(300 t); x(0) = 0", t_end=20)
    assert np.diff(run.sample(np.linspace(0, 20, 1001))["x"]).var() == approx(0.01, rel=0.15)
