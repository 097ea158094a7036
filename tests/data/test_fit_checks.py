"""A fit is checked before it is shown: against the data's scatter, other minima, and the cost itself."""

import re

import numpy as np
import pytest
from helpers import model_of
from pytest import approx
from scipy.optimize import curve_fit

from odegui import fit
from odegui.progress import unwatched
from odegui.setup.setup import Setup
from odegui.tools.fit.effort import Effort
from odegui.tools.fit.rhythm import spectrum


@pytest.fixture
def fitted(tmp_path):
    def fit_to(t, x, equations, **guess):
        rows = "\n".join(f"{time!r},{value!r}" for time, value in np.column_stack([t, x]).tolist())
        (path := tmp_path / "data.csv").write_text(f"t,x\n{rows}")
        given = "; ".join(f"{name} = {float(value)!r}" for name, value in guess.items())
        return fit(model_of(f"{equations}; {given}"), path, free=list(guess), match={"x": "x"})

    return fit_to


def dying_swing(t, w, b, a):
    slowed = np.sqrt(w**2 - b**2 / 4)
    return a * np.exp(-b * t / 2) * (np.cos(slowed * t) + b / (2 * slowed) * np.sin(slowed * t))


SWING = "x'' = -w^2 x; x(0) = 1; x'(0) = 0"
# The equations, their closed form, and for each value: its truth, and its powers of the units of x and t.
KINDS = {
    "dying swing": (
        "x'' = -w^2 x - b x'; x(0) = a; x'(0) = 0",
        dying_swing,
        {"w": (50, 0, -1), "b": (3, 0, -1), "a": (1, 1, 0)},
    ),
    "swing on a ramp": (
        "x' = v + a w cos(w t); x(0) = 0",
        lambda t, v, a, w: v * t + a * np.sin(w * t),
        {"v": (30, 1, -1), "a": (1, 1, 0), "w": (40, 0, -1)},
    ),
    "cooling": (
        "x' = -k (x - c); x(0) = a",
        lambda t, k, c, a: c + (a - c) * np.exp(-k * t),
        {"k": (4, 0, -1), "c": (300, 1, 0), "a": (301, 1, 0)},
    ),
}


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.one_in(12)
def test_a_poor_start_and_few_points_in_any_units_give_what_scipy_gives_from_the_truth(fitted, kind, seed):
    (equations, form, facts), random = KINDS[kind], np.random.default_rng(seed)
    truth, powers = np.array([each[0] for each in facts.values()]), np.array([each[1:] for each in facts.values()])
    t = np.linspace(0, 1, 30) if seed % 2 else np.sort(random.uniform(0, 1, 30))
    x = form(t, *truth) + random.normal(0, 0.01, len(t))
    best, covariance = curve_fit(form, t, x, truth, xtol=1e-13, ftol=1e-13)
    size, span = units = 10 ** random.uniform(-7, 7, 2)
    scales = (units**powers).prod(axis=1)
    guess = truth * scales * 10 ** random.uniform(-0.6, 0.6, len(truth))
    found = fitted(t * span, x * size, equations, **dict(zip(facts, guess, strict=True)))
    errors = np.sqrt(covariance.diagonal())
    assert (np.array([*found.values.values()]) / scales - best) / errors == approx(0, abs=0.02)
    assert np.array([*found.errors.values()]) / scales == approx(errors, rel=0.01)
    assert found.warnings == []


def five_points_a_swing():
    t = np.arange(80) * 0.25
    return t, np.cos(5 * t) + np.random.default_rng(0).normal(0, 0.02, len(t))


@pytest.mark.parametrize("w", [0.3, 4.4, 9])
def test_a_swing_with_five_points_is_found(fitted, w):
    assert fitted(*five_points_a_swing(), SWING, w=w).values["w"] == approx(5, abs=0.002)


def test_a_swing_that_is_too_fast_for_the_points_has_no_error_and_its_slower_twin_is_named(fitted):
    found = fitted(*five_points_a_swing(), SWING, w=20.1)
    assert found.values["w"] == approx(8 * np.pi - 5, abs=0.002)
    assert found.errors["w"] is None
    assert "w = 5 as well" in found.warnings[0]


@pytest.mark.parametrize("equations", ["x' = -k x; x(0) = 1", "x'' = -k x; x(0) = 0.5; x'(0) = 0"])
def test_a_curve_that_misses_is_said_to_and_has_no_error(fitted, equations):
    found = fitted(*five_points_a_swing(), equations, k=20)
    assert "misses" in found.warnings[-1]
    assert found.errors["k"] is None


def test_eight_points_show_that_a_line_misses_a_decay(fitted):
    t = np.linspace(0, 3, 8)
    found = fitted(t, np.exp(-t) + np.random.default_rng(0).normal(0, 0.003, 8), "x' = -k; x(0) = a", k=1, a=1)
    assert found.errors == {"k": None, "a": None}


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.one_in(12)
def test_noise_however_large_is_no_pattern_and_a_line_has_its_textbook_error(fitted, seed):
    random = np.random.default_rng(seed)
    t = np.sort(random.uniform(0, 1, random.integers(5, 200)))
    x = 2 * t + random.normal(0, 10 ** random.uniform(-3, 0.5), len(t))
    slope = t @ x / (t @ t)
    found = fitted(t, x, "x' = v; x(0) = 0", v=1)
    assert found.errors["v"] == approx(np.sqrt(((x - slope * t) ** 2).sum() / (len(t) - 1) / (t @ t)), rel=1e-4)
    assert found.warnings == []


def test_a_rate_that_the_data_bound_on_one_side_only_has_no_error(fitted):
    found = fitted(np.arange(8), [1, 0.012, -0.02, 0.015, 0.01, -0.02, 0.02, -0.01], "x' = -k x; x(0) = 1", k=1)
    assert found.errors["k"] is None
    assert "too unevenly" in found.warnings[0]


def test_an_error_allows_for_points_that_scatter_more(fitted):
    t, random = np.linspace(0, 10, 400), np.random.default_rng(0)
    noise, effect = 0.05 * np.exp(-t), np.exp(-t)
    found = fitted(t, np.exp(-t) + random.normal(0, noise), "x' = -x; x(0) = a", a=2)
    assert found.errors["a"] == approx(np.linalg.norm(noise * effect) / (effect @ effect), rel=0.3)


@pytest.mark.slow
def test_a_swing_that_is_found_in_mere_noise_has_no_error(fitted):
    found = fitted(
        np.arange(30), np.random.default_rng(1).normal(size=30), "x'' = -w^2 x; x(0) = a; x'(0) = 0", w=1, a=1
    )
    assert "Mere noise" in found.warnings[-1]
    assert found.errors["w"] is None


def test_each_quantity_counts_with_its_own_scatter(tmp_path):
    t, noise = np.linspace(0, 1, 200), np.random.default_rng(0).normal(size=(2, 200))
    rows = np.column_stack([t, t + 0.01 * noise[0], 1000 * t + 30 * noise[1]])
    np.savetxt(path := tmp_path / "a.csv", rows, delimiter=",", header="t,x,y", comments="")
    found = fit(model_of("x' = v; x(0) = 0; y = 1000 x; v = 2"), path, free="v", match={"x": "x", "y": "y"})
    assert found.errors["v"] == approx(0.03 / np.linalg.norm(t), rel=0.1)


def test_the_spectrum_of_uneven_points_is_scipy_s():
    from scipy.signal import lombscargle

    t, values = np.sort(np.random.default_rng(0).uniform(3, 9, (2, 40)))
    frequencies, shares = spectrum(t, values := np.sin(7 * values))
    assert shares == approx(lombscargle(t, values, frequencies, normalize=True, floating_mean=True), abs=1e-9)


COOLING = "x' = -k (x - 20); x(0) = 90"


@pytest.mark.parametrize("start", [90, 90.001])
def test_a_fixed_start_is_no_spare_point(fitted, start):
    found = fitted([0, 10], [start, 62.5], COOLING, k=0.03)
    assert found.values["k"] == approx(np.log(70 / 42.5) / 10)
    assert found.errors["k"] is None
    assert "needs more points" in found.warnings[0]


def test_a_row_that_only_repeats_the_start_leaves_the_error_as_it_is(fitted):
    with_it, without = (fitted([0, 10, 20][n:], [90, 62.5, 45.5][n:], COOLING, k=0.03) for n in (0, 1))
    assert with_it.errors == approx(without.errors, rel=1e-4)


def after_a_dose(span):
    t = np.array([0.25, 0.5, 1, 2, 4, 6, 8, 12])
    level = 100 / 8 * 1.2 / (1.2 - 0.15) * (np.exp(-0.15 * t) - np.exp(-1.2 * t))
    return t * span, level + np.random.default_rng(0).normal(0, 0.03, len(t))


def numbers_in(remark):
    return [float(each) for each in re.findall(r"= ([-+.\de]*\d)", remark)]


@pytest.mark.parametrize("span", [1, 60])
def test_the_twin_in_which_two_rates_change_places_is_named(fitted, span):
    equations = "A' = -ka A; x' = ka A/V - ke x; A(0) = 100; x(0) = 0"
    found = fitted(*after_a_dose(span), equations, ka=0.2 / span, ke=0.5 / span, V=3)
    ka, ke, volume = found.values.values()
    assert numbers_in(*found.warnings) == approx([ke, ka, volume * ke / ka], rel=1e-3)


def test_a_twin_that_is_no_mere_swap_is_named(fitted):
    found = fitted(*after_a_dose(1), "A' = -ka A; x' = (ka A - C x)/V; A(0) = 100; x(0) = 0", ka=1, C=1, V=5)
    ka, clearance, volume = found.values.values()
    assert numbers_in(*found.warnings) == approx([clearance / volume, clearance / ka], rel=1e-3)


@pytest.mark.parametrize("phase", ["p", "2 pi p", "p pi/180"])
@pytest.mark.one_in(3)
def test_signs_and_whole_turns_are_no_twins(fitted, phase):
    t = np.linspace(0, 6, 40)
    x = np.sin(2 * t + 2.5) - np.sin(2.5) + np.random.default_rng(0).normal(0, 0.02, len(t))
    start = {"p": 2.4, "2 pi p": 0.4, "p pi/180": 140}[phase]
    assert fitted(t, x, f"x' = a cos(w t + {phase}); x(0) = 0", a=2, w=2, p=start).warnings == []


def test_a_search_that_is_cut_short_says_so(fitted, monkeypatch):
    monkeypatch.setattr("odegui.tools.fit.searching._LEAST_EFFORT", 1)
    monkeypatch.setattr("odegui.tools.fit.searching._TIMES_THE_FIRST", 0)
    assert "limit of work" in fitted(*five_points_a_swing(), "x' = -k x; x(0) = 1", k=20).warnings[-1]


def test_waiting_for_the_compiler_is_no_work():
    setup, effort = Setup.of(model_of("x' = -x + 0.1234 sin(x)^3; x(0) = 1")), Effort(unwatched)
    effort.run(setup, 1)
    first = effort.spent
    effort.run(setup, 1)
    assert effort.spent == 2 * first
