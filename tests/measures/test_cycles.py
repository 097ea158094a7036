import json
import math

import numpy as np
import pytest
from helpers import model_of
from pytest import approx
from scipy.integrate import solve_ivp
from scipy.special import ellipk, mathieu_a, mathieu_b

from odegui import Problem, cycle, load, sweep
from odegui.cli.main import main

MATHIEU = "x'' + (a - 2 q cos(2 t)) x = 0; x(0) = 0.1; x'(0) = 0; a = 1; q = 0.5"


def ring(growth, unit=1.0, size=1.0, start=0.5):
    """Its orbit is a circle, from which an offset grows at the rate -2 growth."""
    pull = f"{growth} (1 - (x^2 + y^2)/{size**2})"
    laws = f"{unit} x' = {pull} x - y; {unit} y' = {pull} y + x; x(0) = {start * size}; y(0) = 0"
    return model_of(laws, rest=f"t_end = {30 * unit}")


@pytest.mark.parametrize(("unit", "size"), [(1, 1), (1e-8, 1e11), (4e6, 1e-13)])
@pytest.mark.parametrize("growth", [3, 0.02, -0.05, -0.4])
@pytest.mark.one_in(4)
def test_a_circle_stable_or_not_in_any_units(growth, unit, size):
    found = cycle(ring(growth, unit, size))
    assert found.period == approx(2 * math.pi * unit, rel=1e-9)
    assert math.hypot(*found.state.values()) == approx(size, rel=1e-8)
    assert found.multipliers == approx(sorted([1, math.exp(-4 * math.pi * growth)]), rel=1e-6, abs=0)
    assert found.stability == ("stable" if growth > 0 else "unstable")


def test_a_free_swing_and_a_whirl_belong_to_families():
    swing = cycle(model_of("x'' = -sin(x); x(0) = 2; x'(0) = 0", rest="t_end = 30"))
    assert (swing.period, swing.multipliers) == (approx(4 * ellipk(math.sin(1) ** 2), rel=1e-7), [1, 1])
    whirl = cycle(model_of("x'' = -sin(x); x(0) = 0; x'(0) = 3"))
    assert (whirl.period, whirl.stability) == (approx(4 / 3 * ellipk(4 / 9), rel=1e-7), "marginal")


def test_the_shortest_orbit_in_the_lorenz_attractor():
    """Viswanath (2003) gives its period and its multiplier."""
    laws = "x' = 10 (y - x); y' = x (28 - z) - y; z' = x y - 8/3 z; x(0) = -13.76; y(0) = -19.58; z(0) = 27"
    found = cycle(model_of(laws, rest="t_end = 2"))
    assert found.period == approx(1.558652210, rel=1e-8)
    assert found.multipliers[1:] == approx([1, 4.712947], rel=1e-6)
    assert np.prod(found.multipliers) == approx(math.exp(-41 / 3 * found.period), rel=1e-6)


def test_the_three_body_orbit_is_marginal():
    """Shampine and Gordon (1975) give its period."""
    found = cycle(load("orbit"))
    assert (found.period, found.stability) == (approx(6.19216933131963970674, rel=1e-7), "marginal")


def test_an_orbit_with_a_reset():
    """A ball gets back the same speed at each bounce, and half of any more."""
    bounce = {"when": "y", "direction": "falling", "reset": "y' = 1 - y'/2"}
    found = cycle(model_of("y'' = -4; y(0) = 1; y'(0) = 0", bounce))
    assert (found.period, found.multipliers) == (approx(1), approx([0.5, 1]))


def test_an_orbit_that_sticks_forgets_an_offset():
    found = cycle(load("stickslip"))
    assert (found.multipliers[0], found.stability) == (0, "stable")


def test_a_clock_is_a_drive():
    model = model_of("x' = -x; x(0) = 0", {"every": 0.5, "reset": "x = x/2 + 1"})
    assert cycle(model, period=0.5).multipliers == approx([math.exp(-0.5) / 2])


def test_the_two_cycle_of_the_logistic_map():
    model = model_of("x[n+1] = r x[n] (1 - x[n]); x[0] = 0.2; r = 3.2")
    assert (cycle(model).period, cycle(model).multipliers) == (2, approx([4 + 6.4 - 3.2**2]))
    assert cycle(model, {"r": 3.6}, period=2).multipliers == approx([4 + 7.2 - 3.6**2])


def monodromy(a, q):
    def rates(t, x):
        return [x[1], (2 * q * math.cos(2 * t) - a) * x[0]]

    return np.array([solve_ivp(rates, (0, math.pi), x, "DOP853", rtol=1e-12, atol=1e-14).y[:, -1] for x in np.eye(2)])


@pytest.mark.parametrize("count", [3, 24])
def test_the_largest_multiplier_gives_mathieus_chart(count):
    values = np.random.default_rng(count).uniform(-0.5, 2.2, count).tolist()
    largest = sweep(model_of(MATHIEU), "a", values, "multiplier")
    assert largest == approx([np.abs(np.linalg.eigvals(monodromy(a, 0.5))).max() for a in values], rel=1e-7)
    is_unstable = [a < mathieu_a(0, 0.5) or mathieu_b(1, 0.5) < a < mathieu_a(1, 0.5) for a in values]
    assert [each > 1 for each in largest] == is_unstable


def test_a_sweep_of_the_drives_own_frequency():
    model = model_of("x'' + 0.2 x' + x = cos(w t); x(0) = 0; x'(0) = 0; w = 1")
    rates = np.linspace(0.5, 3, 12)
    assert sweep(model, "w", rates, "multiplier") == approx(np.exp(-0.2 * math.pi / rates), rel=1e-7)


def test_a_driven_model_needs_its_period():
    with pytest.raises(Problem, match=r"repeat after 3\.14159"):
        cycle(model_of(MATHIEU))
    assert cycle(model_of(MATHIEU), period=3.1416).period == approx(math.pi, rel=1e-14)
    assert cycle(model_of(MATHIEU), period=3) is None


@pytest.mark.parametrize("laws", ["x'' = -x - 0.1 x'", "x'' = -x + 0.001 x'", "x'' = 1", "x'' = 1 - x"])
def test_without_an_orbit_the_command_fails(laws, tmp_path, capsys):
    (path := tmp_path / "model.toml").write_text(f"""equations = "{laws}; x(0) = 1; x'(0) = 0"\nt_end = 30""")
    assert main(["cycle", str(path), "--json"]) == 1
    told = capsys.readouterr()
    assert "no periodic orbit" in told.err
    assert json.loads(told.out)["period"] is None
