import math

import numpy as np
import pytest
from helpers import model_of, run_of
from pytest import approx
from scipy import stats

from odegui import Problem, sweep
from odegui.solve.native.noise import draw

DRAG = "v' = -k v + a noise(t); v(0) = 0; k = 1; a = 1"


def test_a_finer_cell_adds_detail_to_the_same_path():
    coarse, fine = (draw(5, 1, cell, (np.arange(64 / cell) + 0.5) * cell) * cell for cell in (1.0, 1 / 256))
    assert fine.reshape(64, -1).sum(axis=1) == approx(coarse, abs=1e-6)
    deviates = fine * 16
    assert stats.kstest(deviates, "norm").pvalue > 0.01
    assert np.abs([np.corrcoef(deviates[lag:], deviates[:-lag])[0, 1] for lag in (1, 2, 3, 4)]).max() < 0.03


@pytest.mark.parametrize(("k", "a"), [(1, 1), (3e8, 1e-7), (2e-6, 5e9)])
def test_the_variance_under_drag_in_any_units(k, a):
    run = run_of(DRAG, values={"k": k, "a": a}, t_end=5000 / k)
    assert run.sample(np.linspace(10, 5000, 9000) / k)["v"].var() == approx(a**2 / (2 * k), rel=0.06)


def test_a_factor_that_depends_on_the_state_follows_the_ordinary_chain_rule():
    run = run_of("w' = n; x' = x n/2; n = noise(t); w(0) = 0; x(0) = 1")
    assert run.end_state["x"] == approx(math.exp(run.end_state["w"] / 2), rel=1e-5)


@pytest.mark.slow
def test_each_noise_is_a_source_of_its_own():
    run = run_of("x[i]' = noise(t) for i in 1..150; x[i](0) = 0 for i in 1..150", t_end=4)
    assert np.var(list(run.end_state.values())) == approx(4, rel=0.3)


def test_a_run_repeats_and_keeps_its_noise_while_values_change():
    def v(**options):
        return run_of(DRAG, **options).sample(np.arange(1, 10))["v"]

    assert v().tolist() == v(seed=0).tolist() != v(seed=1).tolist()
    assert v(values={"a": 3}) == approx(3 * v(), rel=1e-4)
    assert v(t_end=200) == approx(v(), abs=0.15)


@pytest.mark.slow
def test_a_state_that_only_a_switch_holds_in():
    """Its density is exp(-2 |x|), so its variance is a half."""
    model = model_of("x' = -sign(x) + a noise(t); x(0) = 0; a = 1; square = x^2")
    assert sweep(model, "a", [1], "mean:square", t_end=3000) == approx([0.5], rel=0.2)


def test_a_map_draws_one_deviate_in_each_step():
    run = run_of("x[n+1] = x[n]/2 + noise(n); x[0] = 0", t_end=20000)
    assert run.sample(run.t)["x"].var() == approx(4 / 3, rel=0.04)


@pytest.mark.parametrize(
    ("equations", "words"),
    [
        ("x' = noise(t)^2", "can only be added"),
        ("x' = sat(noise(t), -1, 1)", "can only be added"),
        ("x' = n'; n = noise(t)", "has no rate"),
        ("x' = noise(2 t)", "Write noise"),
    ],
)
def test_what_has_no_meaning_is_refused(equations, words):
    with pytest.raises(Problem, match=words):
        model_of(f"{equations}; x(0) = 0")


def test_limits_are_told():
    with pytest.raises(Problem, match="Shorten the run"):
        run_of(DRAG, t_end=1e7)
    with pytest.raises(Problem, match="With noise, the method"):
        run_of(DRAG, method="Euler")
    with pytest.raises(Problem, match="whole number"):
        run_of(DRAG, seed=1.5)


def test_noise_is_a_free_name():
    assert run_of("x' = noise; x(0) = 0; noise = 2").end_state["x"] == approx(20)
